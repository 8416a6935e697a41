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
from engine.core.runtime.triggers import UNBOUNDED, Deed, Quantity
from engine.core.text import the
from engine.intruder.rules import terms
from engine.intruder.rules import triggers as run
from engine.intruder.rules.narration import ITEM_WORDS
from engine.intruder.scenario.terms import CounterKind, ItemKind, Role, RoomId

Moment = Literal["always", "setup", "turn-start", "turn-end"]

ROLE_NOUNS = {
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


def _item_words(item: ItemKind) -> str:
    return ITEM_WORDS[terms.ITEMS.index(item)]


def item_noun(item: ItemKind) -> str:
    return _item_words(item).partition(" ")[2]


def _room_number(wiring: Wiring, room: str | None) -> int:
    """A wiring's tables are the rooms' numbers."""
    return int(wiring.tables[room] if room else terms.NOWHERE)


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
    has_opposite = False
    test: Literal["countdown"] = "countdown"

    def sentence(self) -> str:
        return f"the countdown is running and its box is {self.amount()}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.Countdown()


class CrewIn(Compared):
    label = "Crew in a room"
    test: Literal["crew"] = "crew"
    room: RoomId | None = Field(None, title="Room", description="With none, anywhere aboard.")
    role: Role | None = Field(None, title="Role", description="With none, anyone.")

    def sentence(self) -> str:
        return self._clause("is", "are")

    def past(self) -> str:
        return self._clause("has been", "have been")

    def _clause(self, one: str, many: str) -> str:
        noun, plural = ROLE_NOUNS[self.role]
        return f"{_counted(self, noun, one, many, plural)} {_where(self.room)}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.CrewIn(_room_number(wiring, self.room), terms.ROLES.index(self.role) if self.role else run.ANY_ROLE)


class ItemIn(Compared):
    """Counts what lies there and what the crew there hold."""

    label = "An item in a room"
    test: Literal["item"] = "item"
    item: ItemKind = Field("cage", title="Item")
    room: RoomId | None = Field(None, title="Room", description="With none, anywhere aboard.")

    def sentence(self) -> str:
        return f"{_counted(self, item_noun(self.item), 'is', 'are')} {_where(self.room)}"

    def past(self) -> str:
        return f"{_counted(self, item_noun(self.item), 'has been', 'have been')} {_where(self.room)}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.ItemIn(_room_number(wiring, self.room), terms.ITEMS.index(self.item))


class InSight(Compared):
    label = "A face-up Intruder in a room"
    test: Literal["in-sight"] = "in-sight"
    room: RoomId | None = Field(None, title="Room", description="With none, anywhere aboard.")
    controlled: bool = Field(False, title="Only if controlled", description="Asleep, caged or prodded.")

    def sentence(self) -> str:
        how = "under control" if self.controlled else "face up"
        return f"{_counted(self, 'Intruder', 'is', 'are')} {how} {_where(self.room)}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.InSight(_room_number(wiring, self.room), self.controlled)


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

    def build(self, wiring: Wiring) -> Deed:
        return run.StartCountdown(self.box)


class BringCounter(Effect):
    label = "Bring in a counter"
    do: Literal["bring-counter"] = "bring-counter"
    room: RoomId = Field("room", title="Room")
    kind: Annotated[CounterKind | None, Secret(unless="face_up")] = Field(
        None, title="Kind", description="With none, it is drawn from the not-used box."
    )
    face_up: bool = Field(False, title="Face up")

    def sentence(self) -> str:
        names = {"intruder": "an Intruder", "animal": "an animal", "dummy": "a dummy"}
        what = names[self.kind] if self.kind else "a counter from the not-used box"
        return f"{what} appears face {'up' if self.face_up else 'down'} {_where(self.room)}"

    def build(self, wiring: Wiring) -> Deed:
        kind = terms.COUNTER_KINDS.index(self.kind) if self.kind else terms.UNKNOWN
        return run.BringCounter(_room_number(wiring, self.room), kind, self.face_up)


class BringItem(Effect):
    label = "Bring in an item"
    do: Literal["bring-item"] = "bring-item"
    item: ItemKind = Field("blaster", title="Item")
    room: RoomId = Field("room", title="Room")

    def sentence(self) -> str:
        return f"{_item_words(self.item)} appears {_where(self.room)}"

    def build(self, wiring: Wiring) -> Deed:
        return run.BringItem(_room_number(wiring, self.room), terms.ITEMS.index(self.item))


AnyEffect = Annotated[
    Win | Lose | Draw | SetCounter | AddToCounter | StartCountdown | BringCounter | BringItem | Message,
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

    when: Moment = Field("always", title="When")
    condition: Condition | None = Field(None, title="If")
    effects: tuple[AnyEffect, ...] = Field((), title="Then", max_length=1000)
