"""Stealers, as the registry hands it out."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from engine.core.briefing import ending_text
from engine.core.changes import Change, Stock
from engine.core.editions import Edition
from engine.core.expansion import counter_choices
from engine.core.game import Game, Removal, Restriction, Setup, Side
from engine.core.goals.causes import Explainer
from engine.core.model import Secret
from engine.core.objectives import Effect
from engine.core.observer import FloorPlan, Observer
from engine.core.preferences import NO_SHORTCUTS, Shortcuts
from engine.core.problems import Problem
from engine.stealers.continuation import StealersContinuation
from engine.stealers.edits.changes import KINDS, changes
from engine.stealers.edits.piece_changes import stocks
from engine.stealers.edits.removals import piece_removals, removals
from engine.stealers.observer import StealersObserver, floor_plan
from engine.stealers.scenario.checks import check
from engine.stealers.scenario.editions import THIRD_EDITION
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.objective_checks import cause_of
from engine.stealers.scenario.objectives import BringIn, Trigger
from engine.stealers.scenario.secrets import without_traces
from engine.stealers.scenario.sections import kind_at
from engine.stealers.scenario.squares import CLOSED_DOOR, OPEN_DOOR, square_of
from engine.stealers.scenario.survey import Survey
from engine.stealers.setup import StealersSetup


class Stealers(Game[StealersScenario]):
    id = "stealers"
    title = "Stealers"
    blurb = "A squad of slow, well-armed Marines against a swarm of hidden blips, on a square grid."
    sides = (Side("marines", "Marines", "the Marines win"), Side("stealers", "Stealers", "the Stealers win"))
    playtest_budget = 500
    levers = (
        "blips.per_turn",
        "blips.start",
        "rules.command_points.max",
        "rules.command_points.min",
        "rules.weapons.flamer.ammo",
        "rules.kinds.stealer.ap",
        "rules.lurking.wait_distance",
        "turn_limit",
    )
    suggest_games = 50_000
    change_kinds = KINDS
    scenario_type = StealersScenario
    trigger_type = Trigger

    def new_scenario(self) -> StealersScenario:
        return StealersScenario(rows=())

    def check_parts(self, scenario: StealersScenario) -> list[Problem]:
        return check(scenario)

    def explainer(self, scenario: StealersScenario) -> Explainer:
        return partial(cause_of, Survey(scenario))

    def build(self, scenario: StealersScenario, shortcuts: Shortcuts = NO_SHORTCUTS) -> Setup:
        return StealersSetup(scenario, shortcuts)

    def choices(self, scenario: StealersScenario, ref: str) -> Mapping[str, str]:
        names = {
            "region": [region.name for region in scenario.regions],
            "zone": [zone.name for zone in scenario.zones],
            "entry": [entry.id for entry in scenario.entries],
            "squad": [squad.name for squad in scenario.squads],
            "piece": [piece.name for piece in scenario.named_pieces()],
            "object": [thing.id for thing in scenario.objects],
            "kind": list(scenario.rules.kinds),
            "weapon": list(scenario.rules.weapons),
            "counter": counter_choices(scenario),
        }
        return {name: name for name in names.get(ref, ())}

    def restrictions(self, scenario: StealersScenario) -> Sequence[Restriction]:
        return [
            Restriction("no-overwatch", 0, "No overwatch"),
            Restriction("no-cp", 0, "No command points"),
            Restriction("flame-objective-only", 0, "No flame but at the objective"),
            Restriction("no-blips-on-board", 1, "No blips on the board"),
            *(Restriction(f"no-entry:{entry.id}", 1, f"Never entry point {entry.id}") for entry in scenario.entries),
        ]

    def removals(self, scenario: StealersScenario) -> Sequence[Removal[StealersScenario]]:
        return [*removals(scenario), *piece_removals(scenario)]

    def continuation(self, scenario: StealersScenario) -> StealersContinuation:
        return StealersContinuation(scenario)

    def changes(self, scenario: StealersScenario) -> Iterable[Change[StealersScenario]]:
        return changes(scenario)

    def stocks(self, scenario: StealersScenario) -> Iterable[Stock[StealersScenario]]:
        return stocks(scenario)

    def floor_plan(self, scenario: StealersScenario) -> FloorPlan:
        return floor_plan(scenario)

    def observer(self, scenario: StealersScenario) -> Observer:
        return StealersObserver(scenario)

    def usual_secret(self, scenario: StealersScenario, effect: Effect) -> Secret | None:
        if isinstance(effect, BringIn) and scenario.rules.side_of(effect.kind) != "marines":
            return Secret("stealers")
        return super().usual_secret(scenario, effect)

    def without_traces(self, known: StealersScenario, whole: StealersScenario) -> StealersScenario:
        return without_traces(known, whole)

    def place_name(self, scenario: StealersScenario, place: str) -> str:
        square = square_of(place)
        if square is None:
            return f"entry point {place.removeprefix('@')}"
        what = "door" if scenario.tile(square) in (CLOSED_DOOR, OPEN_DOOR) else kind_at(scenario, square) or "wall"
        return f"the {what} at {place}"

    def editions(self) -> Sequence[Edition[StealersScenario]]:
        return [THIRD_EDITION]

    def own_endings(self, scenario: StealersScenario) -> Sequence[str]:
        return ["The Stealers win when no Marine is left on the board."]

    def reason_text(self, scenario: StealersScenario, reason: str) -> str:
        if text := ending_text(scenario, reason):
            return text
        results = {side.id: f"and {side.wins} at the turn limit" for side in self.sides}
        result = results.get(scenario.at_turn_limit, "with the game undecided")
        return {
            "wiped-out": "No Marine is left on the board.",
            "turn-limit": f"Turn {scenario.turn_limit}, the last, ended {result}.",
        }.get(reason, f"The objective “{reason}” ended the game.")


GAME = Stealers()
