"""Intruder, as the registry hands it out."""

from collections.abc import Iterable, Mapping, Sequence

from engine.core.briefing import ending_text
from engine.core.changes import Change, Stock
from engine.core.editions import Edition
from engine.core.expansion import counter_choices
from engine.core.game import Game, Removal, Restriction, Side
from engine.core.model import Secret
from engine.core.objectives import Effect
from engine.core.observer import FloorPlan, Observer
from engine.core.preferences import NO_SHORTCUTS, Shortcuts
from engine.core.problems import Problem
from engine.intruder.continuation import IntruderContinuation
from engine.intruder.edits.change_kinds import KINDS
from engine.intruder.observer import IntruderObserver, floor_plan
from engine.intruder.scenario import roster, ship, wording
from engine.intruder.scenario.checks import check
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import BringCounter, Trigger
from engine.intruder.scenario.presets import PRESETS
from engine.intruder.scenario.secrets import without_traces
from engine.intruder.setup import IntruderSetup

_REASONS = {
    "stowaway": "An Intruder stowed away aboard a shuttle.",
    "crew-lost": "Every crew member is dead.",
    "captured": "The ship is clear, and an Intruder has been frozen alive.",
    "killed": "Every Intruder has been killed.",
    "evacuated": "The survivors got away, and the ship is lost.",
    "turn-limit": "The turn limit passed with the hunt undecided.",
}
_RESTRICTIONS = (
    Restriction("no-capture", 0, "Never capture"),
    Restriction("no-build", 0, "Never build"),
    Restriction("no-evacuate", 0, "Never evacuate"),
)


class Intruder(Game[Scenario]):
    id = "intruder"
    title = "Intruder"
    blurb = "A solitaire hunt through a ship of rooms, for an alien that keeps growing."
    sides = (Side("crew", "Crew", "the crew win"), Side("intruder", "Intruder", "the Intruder wins", decides=False))
    playtest_budget = 2000
    levers = (
        "rules.intruders.most",
        "start_stage",
        "rules.stages.1.grows_on",
        "rules.stages.2.kills_on",
        "rules.stages.3.kills_on",
        "rules.costs.points",
        "pool.intruder",
        "rules.intruders.hides_among",
    )
    suggest_games = 200_000
    change_kinds = KINDS
    scenario_type = Scenario
    trigger_type = Trigger

    def new_scenario(self) -> Scenario:
        return Scenario()

    def check_parts(self, scenario: Scenario) -> list[Problem]:
        return check(scenario)

    def build(self, scenario: Scenario, shortcuts: Shortcuts = NO_SHORTCUTS) -> IntruderSetup:
        return IntruderSetup(scenario, shortcuts)

    def choices(self, scenario: Scenario, ref: str) -> Mapping[str, str]:
        rules = scenario.rules
        match ref:
            case "room":
                return ship.room_choices(scenario)
            case "item":
                return {item: wording.item_title(rules, item) for item in rules.items}
            case "role":
                return {role: wording.role_title(rules, role) for role in rules.roles}
            case "power":
                return {power: wording.power_title(rules, power) for power in rules.powers}
            case "person":
                return roster.person_titles(scenario)
            case "named":
                return {name: name for name in roster.counter_names(scenario)}
        return {name: name for name in counter_choices(scenario) if ref == "counter"}

    def editions(self) -> Sequence[Edition[Scenario]]:
        return PRESETS

    def restrictions(self, scenario: Scenario) -> Sequence[Restriction]:
        return _RESTRICTIONS

    def removals(self, scenario: Scenario) -> Sequence[Removal[Scenario]]:
        # The edits are imported late, since they need numpy and the window starts without it.
        from engine.intruder.edits.removals import removals

        return removals(scenario)

    def continuation(self, scenario: Scenario) -> IntruderContinuation:
        return IntruderContinuation(scenario)

    def changes(self, scenario: Scenario) -> Iterable[Change[Scenario]]:
        from engine.intruder.edits.map_changes import map_changes
        from engine.intruder.edits.piece_changes import piece_changes

        return (*map_changes(scenario), *piece_changes(scenario))

    def stocks(self, scenario: Scenario) -> Iterable[Stock[Scenario]]:
        from engine.intruder.edits.piece_changes import stocks

        return stocks(scenario)

    def floor_plan(self, scenario: Scenario) -> FloorPlan:
        return floor_plan(scenario)

    def observer(self, scenario: Scenario) -> Observer:
        return IntruderObserver(scenario)

    def usual_secret(self, scenario: Scenario, effect: Effect) -> Secret | None:
        return Secret() if isinstance(effect, BringCounter) else super().usual_secret(scenario, effect)

    def without_traces(self, known: Scenario, whole: Scenario) -> Scenario:
        return without_traces(known, whole)

    def place_name(self, scenario: Scenario, place: str) -> str:
        return ship.room_title(scenario, place)

    def own_endings(self, scenario: Scenario) -> Sequence[str]:
        hunt = [] if scenario.stages else ["The crew win when every Intruder is dead, frozen or vented."]
        loss = "The crew lose when all of them are dead, or an Intruder stows away."
        return [*hunt, f"{loss} If the last of them get away without winning, it is a draw."]

    def reason_text(self, scenario: Scenario, reason: str) -> str:
        return _REASONS.get(reason) or ending_text(scenario, reason) or reason


GAME = Intruder()
