"""Ready-made objectives, each with the way to lose it. Being wiped out loses every one of them (S31)."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from engine.core.game import Template
from engine.core.model import Model, Name, Ref, Word
from engine.core.objectives import AddToCounter, CounterIs, SetCounter
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.objectives import (
    AllOf,
    AnyOf,
    Blockade,
    Burns,
    Condition,
    Count,
    Kills,
    MarinesWin,
    Moment,
    Not,
    StealersWin,
    Trigger,
)

Turns = Annotated[int, Field(ge=1, le=9999)]
Marines = Annotated[int, Field(ge=1, le=99)]
_DEADLINE = "The Stealers win at the end of this turn. Leave it empty for none."


def marines_win(name: str, condition: Condition | None, when: Moment = "action") -> Trigger:
    return Trigger(name=name, when=when, condition=condition, effects=(MarinesWin(),))


def stealers_win(name: str, condition: Condition | None, when: Moment = "action") -> Trigger:
    return Trigger(name=name, when=when, condition=condition, effects=(StealersWin(),))


def all_of(conditions: Sequence[Condition]) -> Condition:
    return conditions[0] if len(conditions) == 1 else AllOf(of=tuple(conditions))


def any_of(conditions: Sequence[Condition]) -> Condition:
    return conditions[0] if len(conditions) == 1 else AnyOf(of=tuple(conditions))


def holding(held: Condition, turns: int) -> list[Trigger]:
    """The Marines win once `held` has been so at this many ends of turn in a row."""
    counter = "turns held"
    return [
        Trigger(name="holding", when="turn-end", condition=held, effects=(AddToCounter(counter=counter),)),
        Trigger(name="hold-broken", when="turn-end", condition=Not(of=held), effects=(SetCounter(counter=counter),)),
        marines_win("place-held", CounterIs(counter=counter, n=turns), "turn-end"),
    ]


def no_flamer_left(scenario: StealersScenario) -> Trigger:
    rules = scenario.rules
    kinds = dict.fromkeys(piece.kind for piece in scenario.pieces if rules.side_of(piece.kind) == "marines")
    flamers = [kind for kind in kinds if (weapon := rules.weapon_of(kind)) and weapon.target == "section"]
    spent = [Count(kind=kind, has_ammo=True, compare="at-most", n=0) for kind in flamers or ["flamer"]]
    return stealers_win("no-flamer-left", all_of(spent))


def _too_few(name: str, needed: int, kind: str | None = None) -> list[Trigger]:
    """Those who have left by an exit still count. Losing the last Marine of all needs no trigger."""
    left = Count(side="marines", kind=kind, where="alive", compare="at-most", n=needed - 1)
    return [stealers_win(name, left)] if needed > 1 or kind else []


def _deadline(turn: int | None) -> list[Trigger]:
    return [stealers_win("out-of-time", None, "turn-end").replace(turn=turn)] if turn else []


class Objective(Model):
    """A template's form."""

    def triggers(self, scenario: StealersScenario) -> list[Trigger]:
        raise NotImplementedError

    def apply(self, scenario: StealersScenario) -> StealersScenario:
        """Triggers of the same names are replaced, and the game is made long enough for the new ones."""
        added = self.triggers(scenario)
        names = {trigger.name for trigger in added}
        kept = (old for old in scenario.objectives if old.name not in names)
        turn_limit = max(scenario.turn_limit, *(trigger.turn or 0 for trigger in added))
        return scenario.replace(objectives=(*kept, *added), turn_limit=turn_limit)


class BurnTarget(Objective):
    region: Annotated[Name, Ref("region")] = Field("target", title="Target", description="Any square of it will do.")
    by_turn: Turns | None = Field(None, title="By turn", description=_DEADLINE)

    def triggers(self, scenario: StealersScenario) -> list[Trigger]:
        burnt = marines_win("target-burnt", Burns(region=self.region))
        return [burnt, no_flamer_left(scenario), *_deadline(self.by_turn)]


class KillQuota(Objective):
    kills: int = Field(20, ge=1, le=9999, title="Kills", description="A burnt blip counts all that it hid.")
    by_turn: Turns | None = Field(None, title="By turn", description=_DEADLINE)

    def triggers(self, scenario: StealersScenario) -> list[Trigger]:
        return [marines_win("quota-met", Kills(n=self.kills)), *_deadline(self.by_turn)]


class Escape(Objective):
    marines: Marines = Field(3, title="Marines who must leave", description="By any exit.")
    by_turn: Turns | None = Field(None, title="By turn", description=_DEADLINE)

    def triggers(self, scenario: StealersScenario) -> list[Trigger]:
        escaped = marines_win("escaped", Count(side="marines", where="exited", n=self.marines))
        return [escaped, *_too_few("too-few-to-escape", self.marines), *_deadline(self.by_turn)]


class HoldPlace(Objective):
    region: Annotated[Name, Ref("region")] = Field("target", title="Place")
    turns: Turns = Field(3, title="Ends of turn in a row")
    marines: Marines = Field(1, title="Marines needed there")
    kind: Annotated[Word | None, Ref("kind")] = Field(None, title="Of kind", description="Leave it empty for any.")
    by_turn: Turns | None = Field(None, title="By turn", description=_DEADLINE)

    def triggers(self, scenario: StealersScenario) -> list[Trigger]:
        held = Count(side="marines", kind=self.kind, where="region", region=self.region, n=self.marines)
        too_few = _too_few("too-few-to-hold", self.marines, self.kind)
        return [*holding(held, self.turns), *too_few, *_deadline(self.by_turn)]


class Survive(Objective):
    turns: Turns = Field(10, title="Turns", description="The Marines win at the end of this turn.")
    marines: Marines = Field(1, title="Marines who must live")

    def triggers(self, scenario: StealersScenario) -> list[Trigger]:
        survived = marines_win("survived", None, "turn-end").replace(turn=self.turns)
        return [survived, *_too_few("too-few-survive", self.marines)]


class Blockading(Objective):
    distance: int = Field(6, ge=0, le=256, title="A Marine within", description="Steps from each entry square.")
    by_turn: Turns | None = Field(None, title="By turn", description=_DEADLINE)

    def triggers(self, scenario: StealersScenario) -> list[Trigger]:
        moments: tuple[Moment, ...] = ("marines-end", "turn-end")
        guarded = [marines_win("blockade", Blockade(distance=self.distance), when) for when in moments]
        return [*guarded, *_deadline(self.by_turn)]


def _apply(scenario: StealersScenario, form: Objective) -> StealersScenario:
    return form.apply(scenario)


TEMPLATES: tuple[Template[StealersScenario], ...] = (
    Template(
        "burn",
        "Burn a target",
        "The Marines must set a place on fire. They lose when no flamer with ammunition is left.",
        BurnTarget,
        _apply,
    ),
    Template("kill-quota", "Kill quota", "The Marines must make enough kills before they fall.", KillQuota, _apply),
    Template(
        "escape",
        "Escape",
        "Enough Marines must leave by an exit. They lose when too few are left to do it.",
        Escape,
        _apply,
    ),
    Template(
        "hold",
        "Hold a place",
        "Marines must stand in a place at several ends of turn in a row. They lose when too few are left to do it.",
        HoldPlace,
        _apply,
    ),
    Template("survive", "Survive n turns", "Enough Marines must live to the end of a turn.", Survive, _apply),
    Template(
        "blockade",
        "Blockade",
        "At the end of a phase, every open entry point must have a Marine near it.",
        Blockading,
        _apply,
    ),
)
