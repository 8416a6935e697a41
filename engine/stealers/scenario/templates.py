"""The steps and provisos of a Stealers mission (S31), each with the way to lose it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from engine.core import stages as core
from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.core.model import Name, Ref, Word
from engine.core.objectives import AddToCounter, CounterIs, Message, SetCounter
from engine.core.stages import MAX_STEPS, Failure, Goal, Turns, Vocabulary
from engine.core.text import in_words, listed, the
from engine.stealers.rules.narration import kind_noun, singled_out
from engine.stealers.scenario.equipment_objectives import ObjectId, ObjectIs, PlaceObject, object_is
from engine.stealers.scenario.objectives import (
    AllOf,
    AnyOf,
    Blockade,
    BringIn,
    Burns,
    Condition,
    Count,
    Effect,
    Kills,
    MarinesWin,
    Moment,
    Not,
    SetAmmo,
    StealersWin,
    Trigger,
    Whereabouts,
)
from engine.stealers.scenario.squares import Square, place_of

if TYPE_CHECKING:
    from engine.stealers.scenario.model import StealersScenario

RegionName = Annotated[Name, Ref("region")]
PieceName = Annotated[str, Field(min_length=1, max_length=60), Ref("piece")]
_VOCABULARY = Vocabulary(Trigger, AllOf, AnyOf, Not, MarinesWin(), StealersWin())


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


def no_flamer_left(scenario: "StealersScenario") -> Trigger:
    return stealers_win("no-flamer-left", _none_on_board(_flamers(scenario), has_ammo=True))


def _flamers(scenario: "StealersScenario") -> list[str]:
    """The kinds of Marine with a flamer that the mission has, or may get."""
    rules = scenario.rules
    arrivals = (part for _, part in walk((scenario.objectives, scenario.stages)) if isinstance(part, BringIn))
    kinds = dict.fromkeys([*(piece.kind for piece in scenario.pieces), *(arrival.kind for arrival in arrivals)])
    marines = (kind for kind in kinds if rules.side_of(kind) == "marines")
    return [kind for kind in marines if any(each.target == "section" for each in rules.weapons_of(kind))] or ["flamer"]


def _none_on_board(kinds: Sequence[str], *, has_ammo: bool) -> Condition:
    return all_of([Count(kind=kind, has_ammo=has_ammo, compare="at-most", n=0) for kind in kinds])


def _object_failure(reason: str, lost: ObjectIs) -> Failure:
    def is_placed(effect: object) -> bool:
        return isinstance(effect, PlaceObject) and effect.object == lost.object

    return Failure(reason, lost, lost.sentence(), is_remedy=is_placed)


class Step(core.Step):
    vocabulary = _VOCABULARY

    effects: tuple[Message | Effect, ...] = Field((), max_length=100, title="When it is done")

    def apply(self, scenario: "StealersScenario") -> "StealersScenario":
        """Add it as plain triggers: one more way to win, beside any others. Those of the same names are replaced."""
        alone = scenario.replace(objectives=(), stages=(core.Stage(steps=(self,)),), throughout=())
        added = {(trigger.name, trigger.when): trigger for trigger in triggers_of(alone)}
        kept = (old for old in scenario.objectives if (old.name, old.when) not in added)
        turn_limit = max(scenario.turn_limit, self.turns_needed())
        return scenario.replace(objectives=(*kept, *added.values()), turn_limit=turn_limit)


class Proviso(core.Proviso):
    vocabulary = _VOCABULARY


class MarinesNeeded(core.Objective):
    """The fields and words of a template that needs so many Marines, perhaps of one sort."""

    marines: int = Field(1, ge=1, le=99, title="Marines needed")
    kind: Annotated[Word | None, Ref("kind")] = Field(None, title="Of kind", description="Leave it empty for any.")
    squad: Annotated[Name | None, Ref("squad")] = Field(None, title="Of squad", description="Leave it empty for any.")
    piece: PieceName | None = Field(None, title="Named", description="Leave it empty for anyone.")

    @model_validator(mode="before")
    @classmethod
    def _a_name_is_one_marine(cls, data: Any) -> Any:
        return {"marines": 1, **data} if isinstance(data, dict) and data.get("piece") else data

    def with_choice(self, name: str, value: object) -> Self:
        chosen = self.replace(marines=1, kind=None, squad=None) if name == "piece" and value else self
        return chosen.replace(**{name: value})

    def is_anyone(self) -> bool:
        return self.marines == 1 and not (self.kind or self.squad or self.piece)

    def noun(self, many: bool) -> str:
        return singled_out(kind_noun(self.kind or "marine", many), self.squad or "", self.piece or "")

    def who(self) -> str:
        """As in "three Marines", "a sergeant" or "Holt"."""
        is_named = self.piece and self.marines == 1
        return str(self.piece) if is_named else in_words(self.marines, self.noun(False), self.noun(True))

    def count(self, where: Whereabouts, region: str | None = None) -> Count:
        sort = Count(side="marines", kind=self.kind, squad=self.squad, piece=self.piece)
        return sort.replace(where=where, region=region, n=self.marines)

    def too_few(self, scenario: "StealersScenario", reason: str, where: Whereabouts) -> Failure | None:
        """Losing the last Marine of all needs no trigger."""
        if self.is_anyone():
            return None
        if self.marines > 1:
            clause = f"fewer than {self.who()} are left"
        else:
            clause = f"{self.piece} is lost" if self.piece else f"no {self.noun(False)} is left"
        left = self.count(where).replace(compare="at-most", n=self.marines - 1)
        return Failure(reason, left, clause, is_remedy=partial(self._brings_one, scenario))

    def _brings_one(self, scenario: "StealersScenario", effect: object) -> bool:
        if not isinstance(effect, BringIn) or scenario.rules.side_of(effect.kind) != "marines":
            return False
        return (
            self.kind in (None, effect.kind)
            and self.squad in (None, effect.squad)
            and self.piece in (None, effect.name)
        )


class Reach(MarinesNeeded, Step):
    label = "Reach a place"
    hint = "Marines must stand in a place, if only for a moment."
    reason = "place-reached"
    unit = "there"
    step: Literal["reach"] = "reach"
    region: RegionName = Field("target", title="Place")

    def task(self) -> str:
        return f"reach {the(self.region)}" if self.is_anyone() else f"get {self.who()} to {the(self.region)}"

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(self.count("region", self.region))

    def failure(self, scenario: "StealersScenario") -> Failure | None:
        return self.too_few(scenario, "too-few-to-reach", "board")


class Visit(MarinesNeeded, Step):
    label = "Visit several places"
    hint = "Marines must reach each of some places, in any order."
    reason = "places-visited"
    unit = "visited"
    step: Literal["visit"] = "visit"
    regions: tuple[RegionName, ...] = Field(("target",), min_length=1, max_length=MAX_STEPS, title="Places")

    def task(self) -> str:
        places = listed([the(region) for region in dict.fromkeys(self.regions)])
        return f"visit {places}" + ("" if self.is_anyone() else f" with {self.who()}")

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(each=tuple(self.count("region", region) for region in dict.fromkeys(self.regions)))

    def failure(self, scenario: "StealersScenario") -> Failure | None:
        return self.too_few(scenario, "too-few-to-visit", "board")


class HoldPlace(MarinesNeeded, Step):
    label = "Hold a place"
    hint = "Marines must stand in a place at several ends of turn in a row."
    reason = "place-held"
    unit = "turns"
    step: Literal["hold"] = "hold"
    region: RegionName = Field("target", title="Place")
    turns: Turns = Field(3, title="Ends of turn in a row")

    def task(self) -> str:
        holders = "" if self.is_anyone() else f" with {self.who()}"
        time = "until a turn ends" if self.turns == 1 else f"for {in_words(self.turns, 'turn')} in a row"
        return f"hold {the(self.region)}{holders} {time}"

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(self.count("region", self.region), turns_held=self.turns)

    def failure(self, scenario: "StealersScenario") -> Failure | None:
        return self.too_few(scenario, "too-few-to-hold", "board")


class BurnTarget(Step):
    label = "Burn a target"
    hint = "The Marines must set a place on fire. They lose when no flamer has a shot left."
    reason = "target-burnt"
    step: Literal["burn"] = "burn"
    region: RegionName = Field("target", title="Target", description="Any square of it will do.")

    def task(self) -> str:
        return f"burn {the(self.region)}"

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(Burns(region=self.region))

    def failure(self, scenario: "StealersScenario") -> Failure | None:
        flamers = _flamers(scenario)

        def brings_one(effect: object) -> bool:
            return isinstance(effect, BringIn) and effect.kind in flamers

        def refuels(effect: object) -> bool:
            return brings_one(effect) or (
                isinstance(effect, SetAmmo) and effect.to > 0 and effect.kind in (None, *flamers)
            )

        empty = Failure("no-flamer-left", _none_on_board(flamers, has_ammo=True), "no flamer has a shot left")
        gone = empty._replace(condition=_none_on_board(flamers, has_ammo=False), is_remedy=brings_one)
        return empty._replace(is_remedy=refuels, worse=gone)


class KillPiece(Step):
    label = "Kill a named piece"
    hint = "The Marines must kill one Stealer in particular."
    reason = "target-killed"
    step: Literal["kill"] = "kill"
    piece: PieceName = Field("target", title="Target")

    def task(self) -> str:
        return f"kill {self.piece}"

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(Count(piece=self.piece, where="dead"))


class KillQuota(Step):
    label = "Kill quota"
    hint = "The Marines must make enough kills. Those made in earlier stages do not count."
    reason = "quota-met"
    unit = "killed"
    step: Literal["kill-quota"] = "kill-quota"
    kills: int = Field(20, ge=1, le=9999, title="Kills", description="A burnt blip counts all that it hid.")

    def task(self) -> str:
        return f"kill {in_words(self.kills, 'Stealer')}"

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(Kills(n=self.kills), is_tally=True)


class Escape(MarinesNeeded, Step):
    label = "Escape"
    hint = "Enough Marines must leave by an exit. Those who left in earlier stages do not count."
    reason = "escaped"
    unit = "out"
    step: Literal["escape"] = "escape"
    marines: int = Field(3, ge=1, le=99, title="Marines who must leave", description="By any exit.")

    def task(self) -> str:
        return f"get {self.who()} out"

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(self.count("exited"), is_tally=True)

    def failure(self, scenario: "StealersScenario") -> Failure | None:
        now, before = (self.too_few(scenario, "too-few-to-escape", where) for where in ("alive", "board"))
        if now is None or before is None:
            return None
        clause = f"fewer than {self.who()} can still get out" if self.marines > 1 else now.clause
        return now._replace(clause=clause, beforehand=before.condition, includes_tally=True)


class Survive(MarinesNeeded, Step):
    label = "Survive some turns"
    hint = "Enough Marines must live through so many turns, counted from when the stage begins."
    reason = "survived"
    unit = "turns"
    step: Literal["survive"] = "survive"
    marines: int = Field(1, ge=1, le=99, title="Marines who must live")
    turns: Turns = Field(10, title="Turns", description="The turn in which the stage begins is the first.")

    def task(self) -> str:
        time = "until the turn ends" if self.turns == 1 else f"for {in_words(self.turns, 'turn')}"
        return f"survive {time}" if self.is_anyone() else f"keep {self.who()} alive {time}"

    def turns_needed(self) -> int:
        return max(self.turns, super().turns_needed())

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(turns_held=self.turns, provided=None if self.is_anyone() else self.count("alive"))

    def failure(self, scenario: "StealersScenario") -> Failure | None:
        return self.too_few(scenario, "too-few-survive", "alive")


class Blockading(Step):
    label = "Blockade"
    hint = "At the end of a phase, every open entry point must have a Marine near it."
    reason = "blockade"
    step: Literal["blockade"] = "blockade"
    distance: int = Field(6, ge=0, le=256, title="A Marine within", description="Steps from each entry square.")

    def task(self) -> str:
        return f"end a phase with a Marine within {self.distance} squares of every open entry point"

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(Blockade(distance=self.distance), moments=("marines-end", "turn-end"))


class Protect(Proviso):
    label = "Protect a named piece"
    hint = "The Marines lose as soon as one of them in particular dies."
    proviso: Literal["protect"] = "protect"
    piece: PieceName = Field("target", title="Who")

    def task(self) -> str:
        return f"keep {self.piece} alive"

    def failure(self, scenario: "StealersScenario") -> Failure:
        return Failure("not-protected", Count(piece=self.piece, where="dead"), f"{self.piece} dies")


class CarryOut(Step):
    label = "Carry an object out"
    hint = "A Marine must leave by an exit with an object. The Marines lose if it is destroyed."
    reason = "carried-out"
    step: Literal["carry-out"] = "carry-out"
    object: ObjectId = Field("object", title="Object")

    def task(self) -> str:
        return f"carry {the(self.object)} out by an exit"

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(object_is(self.object, "exited"))

    def failure(self, scenario: "StealersScenario") -> Failure | None:
        if not any(thing.id == self.object and thing.hits for thing in scenario.objects):
            return None
        return _object_failure("object-lost", object_is(self.object, "destroyed"))


class Destroy(Step):
    label = "Destroy an object"
    hint = "An object must be destroyed, in close combat or by fire."
    reason = "object-destroyed"
    step: Literal["destroy"] = "destroy"
    object: ObjectId = Field("object", title="Object", description="It needs hits.")

    def task(self) -> str:
        return f"destroy {the(self.object)}"

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(object_is(self.object, "destroyed"))

    def failure(self, scenario: "StealersScenario") -> Failure | None:
        if not scenario.exits or not any(thing.id == self.object and thing.portable for thing in scenario.objects):
            return None
        return _object_failure("object-gone", object_is(self.object, "exited"))


class UseConsole(Step):
    label = "Use the console"
    hint = "A Marine must stand on a square and spend AP there. The console works only during this stage."
    reason = "console-used"
    step: Literal["use-console"] = "use-console"
    at: Square = Field((0, 0), title="Console's square")
    ap: int = Field(2, ge=0, le=99, title="AP to use it")

    def task(self) -> str:
        return f"use the console at {place_of(self.at)}"

    def goal(self, scenario: "StealersScenario") -> Goal:
        return Goal(moments=("use",), details={"at": self.at, "ap": self.ap})


class ProtectObject(Proviso):
    label = "Protect an object"
    hint = "The Marines lose as soon as an object is destroyed or, if you choose, harmed."
    proviso: Literal["protect-object"] = "protect-object"
    object: ObjectId = Field("object", title="Object", description="It needs hits.")
    unharmed: bool = Field(False, title="Not even one hit")

    def task(self) -> str:
        return f"keep {the(self.object)} unharmed" if self.unharmed else f"protect {the(self.object)}"

    def failure(self, scenario: "StealersScenario") -> Failure:
        lost = object_is(self.object, "harmed" if self.unharmed else "destroyed")
        return Failure("object-lost", lost, lost.sentence())


class KeepOut(Proviso):
    label = "Keep the Stealers out"
    hint = "The Marines lose as soon as a Stealer or blip stands in a place."
    proviso: Literal["keep-out"] = "keep-out"
    region: RegionName = Field("target", title="Place")

    def task(self) -> str:
        return f"keep the Stealers out of {the(self.region)}"

    def failure(self, scenario: "StealersScenario") -> Failure:
        inside = Count(side="stealers", where="region", region=self.region)
        return Failure("overrun", inside, f"a Stealer or blip gets into {the(self.region)}")


class LoseNoMore(Proviso):
    label = "Limit the deaths"
    hint = "The Marines lose as soon as too many of them are dead."
    proviso: Literal["lose-no-more"] = "lose-no-more"
    deaths: int = Field(2, ge=0, le=999, title="Deaths allowed")

    def task(self) -> str:
        return f"lose no more than {in_words(self.deaths, 'Marine', one='one')}" if self.deaths else "lose nobody"

    def failure(self, scenario: "StealersScenario") -> Failure:
        dead = Count(side="marines", where="dead", n=self.deaths + 1)
        return Failure("too-many-dead", dead, f"{in_words(dead.n, 'Marine dies', 'Marines die')}")


# In the order of the menu.
AnyStep = Annotated[
    Reach
    | Visit
    | HoldPlace
    | BurnTarget
    | KillPiece
    | KillQuota
    | Escape
    | Survive
    | Blockading
    | CarryOut
    | Destroy
    | UseConsole,
    Field(discriminator="step"),
]
AnyProviso = Annotated[Protect | KeepOut | LoseNoMore | ProtectObject, Field(discriminator="proviso")]


class Stage(core.Stage):
    steps: tuple[AnyStep, ...] = Field(min_length=1, max_length=MAX_STEPS, title="Steps")
