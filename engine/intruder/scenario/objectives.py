"""The words of Intruder's triggers (I24), and how each reads as a sentence."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from engine.core import objectives as core
from engine.core.model import Secret
from engine.core.objectives import (
    AddToCounter,
    Compared,
    CounterIs,
    Draw,
    Effect,
    Ending,
    Message,
    SetCounter,
    TurnIs,
    Wiring,
)
from engine.core.runtime.triggers import UNBOUNDED, Quantity, RuleEffect
from engine.core.text import in_words, the
from engine.intruder.rules import terms
from engine.intruder.rules import triggers as run
from engine.intruder.scenario.conditions import DieRoll, HasPower, NamedIs, PersonIs, Stowaway, Unmasked
from engine.intruder.scenario.effects import AddCrew, AddScore, GrantPower, Grow, KillCrew, LockLink, MoveCrew, Unmask
from engine.intruder.scenario.kinds import ITEMS
from engine.intruder.scenario.numbering import numbers_of
from engine.intruder.scenario.terms import CounterKind, ItemId, RoleId, RoomId

Moment = Literal["always", "setup", "turn-start", "turn-end"]

_ROLE_NOUNS = {
    None: ("crew member", "of the crew"),
    "command": ("Command officer", "Command officers"),
    "science": ("Science officer", "Science officers"),
    "engineer": ("Engineer", "Engineers"),
}


def _counted(condition: Compared, noun: str, one: str, many: str, plural: str = "") -> str:
    """With the verb `one` or `many`."""
    subject, is_plural = condition.counting(noun, plural)
    return f"{subject} {many if is_plural else one}"


def _where(room: str | None) -> str:
    return f"in {the(room)}" if room else "aboard"


def role_nouns(role: str | None) -> tuple[str, str]:
    """For one, and for several."""
    return _ROLE_NOUNS.get(role and role.lower(), (f"{role}", f"{role}s"))


def item_noun(item: str) -> str:
    """`Scenario.titled` has put an item's name in place of its id, unless the sentence is made without a scenario."""
    return ITEMS[item].name.lower() if item in ITEMS else item


class StageIs(Compared):
    label = "The life stage"
    test: Literal["stage"] = "stage"

    def sentence(self) -> str:
        return f"the life stage is {self.amount()}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.LifeStage()


class Deaths(Compared):
    label = "Deaths among the crew"
    test: Literal["deaths"] = "deaths"

    def sentence(self) -> str:
        return f"{_counted(self, 'crew member', 'is', 'are', 'of the crew')} dead"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.Deaths()


class Escaped(Compared):
    label = "Crew who got away"
    test: Literal["escaped"] = "escaped"

    def sentence(self) -> str:
        return f"{_counted(self, 'crew member', 'has', 'have', 'of the crew')} got away"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.Escaped()


class IntrudersBeaten(Compared):
    label = "Intruders killed or frozen"
    test: Literal["intruders"] = "intruders"
    fate: Literal["killed", "frozen", "killed-or-frozen"] = Field(
        "killed-or-frozen", title="Fate", description="One that is vented counts as killed."
    )

    def sentence(self) -> str:
        return f"{_counted(self, 'Intruder', 'has', 'have')} been {self.fate.replace('-', ' ')}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.Beaten("killed" in self.fate, "frozen" in self.fate)


class ShipClear(core.Condition):
    label = "No Intruder is left"
    test: Literal["ship-clear"] = "ship-clear"

    def sentence(self) -> str:
        return "no Intruder is left"

    def denial(self) -> str:
        return "an Intruder is left"

    def build(self, wiring: Wiring) -> Quantity:
        left = run.IntrudersLeft()
        left.low, left.high = -UNBOUNDED, 0
        return left


class Stowed(Compared):
    label = "Animals stowed"
    test: Literal["stowed"] = "stowed"

    def sentence(self) -> str:
        return f"{_counted(self, 'animal', 'has', 'have')} been stowed"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.Stowed()


class ScoreIs(Compared):
    label = "The score"
    test: Literal["score"] = "score"

    def sentence(self) -> str:
        return f"the score is {self.amount()}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.Score()


class CountdownIs(Compared):
    """Never holds while the countdown is off."""

    label = "The countdown"
    test: Literal["countdown"] = "countdown"

    def sentence(self) -> str:
        return f"the countdown is running and its box is {self.amount()}"

    def denial(self) -> str:
        return f"the countdown is not running with its box {self.amount()}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.Countdown()


class CrewIn(Compared):
    label = "Crew in a room"
    test: Literal["crew"] = "crew"
    room: RoomId | None = Field(None, title="Room", description="With none, anywhere aboard.")
    role: RoleId | None = Field(None, title="Role", description="With none, anyone.")

    def sentence(self) -> str:
        return self._clause("is", "are")

    def past(self) -> str:
        return self._clause("has been", "have been")

    def _clause(self, one: str, many: str) -> str:
        noun, plural = role_nouns(self.role)
        return f"{_counted(self, noun, one, many, plural)} {_where(self.room)}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.CrewIn(numbers_of(wiring).room(self.room), numbers_of(wiring).role(self.role))


class ItemIn(Compared):
    """Counts what lies there and what the crew there hold."""

    label = "An item in a room"
    test: Literal["item"] = "item"
    item: ItemId = Field("cage", title="Item")
    room: RoomId | None = Field(None, title="Room", description="With none, anywhere aboard.")

    def sentence(self) -> str:
        return f"{_counted(self, item_noun(self.item), 'is', 'are')} {_where(self.room)}"

    def past(self) -> str:
        return f"{_counted(self, item_noun(self.item), 'has been', 'have been')} {_where(self.room)}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.ItemIn(numbers_of(wiring).room(self.room), numbers_of(wiring).items[self.item])


class InSight(Compared):
    label = "A face-up Intruder in a room"
    test: Literal["in-sight"] = "in-sight"
    room: RoomId | None = Field(None, title="Room", description="With none, anywhere aboard.")
    controlled: bool = Field(False, title="Only if controlled", description="Asleep, caged or prodded.")

    def sentence(self) -> str:
        how = "under control" if self.controlled else "face up"
        return f"{_counted(self, 'Intruder', 'is', 'are')} {how} {_where(self.room)}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.InSight(numbers_of(wiring).room(self.room), self.controlled)


class AllOf(core.AllOf):
    of: tuple["Condition", ...] = ()


class AnyOf(core.AnyOf):
    of: tuple["Condition", ...] = ()


class Not(core.Not):
    of: "Condition" = TurnIs()


Condition = Annotated[
    TurnIs
    | StageIs
    | Deaths
    | Escaped
    | IntrudersBeaten
    | ShipClear
    | Stowed
    | ScoreIs
    | CountdownIs
    | CrewIn
    | ItemIn
    | InSight
    | PersonIs
    | NamedIs
    | Unmasked
    | HasPower
    | Stowaway
    | DieRoll
    | CounterIs
    | AllOf
    | AnyOf
    | Not,
    Field(discriminator="test"),
]


class Win(Ending):
    label = "The crew win"
    winner = 0
    do: Literal["win"] = "win"

    def sentence(self) -> str:
        return "the crew win"


class Lose(Ending):
    label = "The crew lose"
    winner = 1
    do: Literal["lose"] = "lose"

    def sentence(self) -> str:
        return "the crew lose"


class StartCountdown(Effect):
    """Does nothing to a countdown that is already running."""

    label = "Start the countdown"
    do: Literal["start-countdown"] = "start-countdown"
    box: int = Field(0, ge=0, le=98, title="At box")

    def sentence(self) -> str:
        return f"the countdown starts at box {self.box}"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.StartCountdown(self.box)


class BringCounter(Effect):
    label = "Bring in a counter"
    do: Literal["bring-counter"] = "bring-counter"
    room: RoomId = Field("room", title="Room")
    kind: Annotated[CounterKind | None, Secret(unless="face_up")] = Field(
        None, title="Kind", description="With none, it is drawn from the not-used box."
    )
    face_up: bool = Field(False, title="Face up")
    name: str = Field("", title="Name", description="It needs a kind, and comes only once.", max_length=200)

    def sentence(self) -> str:
        names = {"intruder": "an Intruder", "animal": "an animal", "dummy": "a dummy"}
        what = names[self.kind] if self.kind else "a counter from the not-used box"
        what += f", {self.name}," if self.name else ""
        return f"{what} appears face {'up' if self.face_up else 'down'} {_where(self.room)}"

    def build(self, wiring: Wiring) -> RuleEffect:
        kind = terms.COUNTER_KINDS.index(self.kind) if self.kind else terms.UNKNOWN
        return run.BringCounter(
            numbers_of(wiring).room(self.room), kind, self.face_up, numbers_of(wiring).name(self.name)
        )


class BringItem(Effect):
    label = "Bring in an item"
    do: Literal["bring-item"] = "bring-item"
    item: ItemId = Field("blaster", title="Item")
    room: RoomId = Field("room", title="Room")

    def sentence(self) -> str:
        return f"{in_words(1, item_noun(self.item))} appears {_where(self.room)}"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.BringItem(numbers_of(wiring).room(self.room), numbers_of(wiring).items[self.item])


AnyEffect = Annotated[
    Win
    | Lose
    | Draw
    | SetCounter
    | AddToCounter
    | StartCountdown
    | BringCounter
    | BringItem
    | KillCrew
    | MoveCrew
    | AddCrew
    | Unmask
    | LockLink
    | Grow
    | GrantPower
    | AddScore
    | Message,
    Field(discriminator="do"),
]


class Trigger(core.Trigger):
    moments: ClassVar[dict[str, str]] = {
        "always": "after every move and phase",
        "setup": "as the game begins",
        "turn-start": "at the start of a turn",
        "turn-end": "at the end of a turn",
    }
    always = "always"
    set_up = "setup"

    when: Moment = Field("always", title="When")
    condition: Condition | None = Field(None, title="If")
    effects: tuple[AnyEffect, ...] = Field((), title="Then", max_length=1000)
