"""The words of a trigger for objects, dice, actions, locks and deaths (S31). `objectives` lists them with the rest."""

from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, create_model

from engine.core import objectives as core
from engine.core.model import Id, Name, Ref, Word
from engine.core.objectives import Wiring
from engine.core.runtime.triggers import Quantity, RuleEffect, Test
from engine.core.text import in_words, the
from engine.stealers.rules import equipment_triggers as run
from engine.stealers.rules import moves, position
from engine.stealers.rules.consoles import DieRoll
from engine.stealers.rules.narration import kind_noun
from engine.stealers.scenario.lookup import lookup_of
from engine.stealers.scenario.squares import SideId, Square, place_of

ObjectId = Annotated[Id, Ref("object")]
ObjectState = Literal["carried", "loose", "harmed", "destroyed", "exited", "region"]
_STATES: dict[ObjectState, tuple[int, str, str]] = {
    "carried": (position.CARRIED, "is carried", "is not carried"),
    "loose": (position.LOOSE, "lies loose", "does not lie loose"),
    "harmed": (run.HARMED, "is harmed", "is not harmed"),
    "destroyed": (position.DESTROYED, "is destroyed", "is not destroyed"),
    "exited": (position.EXITED, "has been carried out", "has not been carried out"),
    "region": (run.ANY_STATUS, "is", "is not"),
}

ActionName = Literal[
    "move", "turn", "door", "attack", "shoot", "flame", "overwatch", "unjam", "self-destruct", "exit", "enter",
    "convert", "reload", "full-auto", "switch", "take", "drop", "hand", "use", "climb", "guard",
]  # fmt: skip
_ACTION_WORDS: dict[ActionName, str] = {
    "move": "stepped",
    "turn": "turned",
    "door": "opened or closed a door",
    "attack": "attacked",
    "shoot": "shot",
    "flame": "fired a flamer",
    "overwatch": "gone on overwatch",
    "unjam": "cleared a jam",
    "self-destruct": "self-destructed",
    "exit": "left by an exit",
    "enter": "entered the board",
    "convert": "converted",
    "reload": "reloaded",
    "full-auto": "fired on full auto",
    "switch": "switched weapons",
    "take": "taken an object",
    "drop": "dropped an object",
    "hand": "handed over an object",
    "use": "used a console",
    "climb": "climbed a ladder",
    "guard": "gone on guard",
}


def _noun(side: SideId | None, kind: str | None) -> str:
    return kind_noun(kind) if kind else {"marines": "Marine", "stealers": "Stealer or blip", None: "piece"}[side]


class _AboutObject(core.Condition):
    object: ObjectId = Field(default="object", title="Object")


# The file's key is `is`, which no Python attribute can be called.
if TYPE_CHECKING:
    _WithIs = _AboutObject
else:
    _WithIs = create_model("_WithIs", __base__=_AboutObject, **{"is": (ObjectState, Field("carried", title="Is"))})


class ObjectIs(_WithIs):
    """One that has lost a hit stays harmed, also once it is destroyed or carried out. Make one with `object_is`."""

    label = "An object"
    test: Literal["object"] = "object"
    region: Annotated[Name | None, Ref("region")] = Field(
        default=None, title="In region", description="Carried or loose. Leave it empty for anywhere."
    )

    @property
    def state(self) -> ObjectState:
        state: ObjectState = dict(self)["is"]
        return state

    def with_choice(self, name: str, value: object) -> Self:
        """What is off the board is in no region."""
        if name == "is" and value in ("destroyed", "exited"):
            return self.replace(**{"is": value, "region": None})
        if name == "region" and value and self.state in ("destroyed", "exited"):
            return self.replace(**{"is": "region", "region": value})
        return super().with_choice(name, value)

    def _clause(self, words: str) -> str:
        where = f" in {the(self.region or '?')}" if self.region or self.state == "region" else ""
        return f"{the(self.object)} {words}{where}"

    def sentence(self) -> str:
        return self._clause(_STATES[self.state][1])

    def denial(self) -> str:
        return self._clause(_STATES[self.state][2])

    def build(self, wiring: Wiring) -> Test:
        lookup = lookup_of(wiring)
        return run.ObjectIs(lookup.objects.index(self.object), _STATES[self.state][0], lookup.region(self.region))


def object_is(name: str, state: ObjectState, region: str | None = None) -> ObjectIs:
    return ObjectIs.model_validate({"object": name, "is": state, "region": region})


class Roll(core.Compared):
    """The die is rolled each time that the trigger is tested and the conditions before this one leave it open."""

    label = "A die roll"
    test: Literal["roll"] = "roll"
    n: int = Field(default=4, ge=1, le=6, title="Number")

    def sentence(self) -> str:
        return f"a die rolls {self.amount()}"

    def quantity(self, wiring: Wiring) -> Quantity:
        return DieRoll()


class ActionWas(core.Condition):
    """It holds only after every action. The piece is where the action left it, or else where it last stood."""

    label = "The action just taken"
    test: Literal["action"] = "action"
    action: ActionName = Field(default="flame", title="Action")
    side: SideId | None = Field(default=None, title="By side", description="Leave it empty for both.")
    kind: Annotated[Word | None, Ref("kind")] = Field(
        default=None, title="By kind", description="Leave it empty for any."
    )
    region: Annotated[Name | None, Ref("region")] = Field(
        default=None, title="In region", description="Where the piece stands. Leave it empty for anywhere."
    )

    def _clause(self, count: int) -> str:
        where = f" in {the(self.region)}" if self.region else ""
        noun = _noun(self.side, self.kind)
        return f"{in_words(count, noun, noun)}{where} has just {_ACTION_WORDS[self.action]}"

    def sentence(self) -> str:
        return self._clause(1)

    def denial(self) -> str:
        return self._clause(0)

    def build(self, wiring: Wiring) -> Test:
        lookup = lookup_of(wiring)
        verb = next(verb.number for verb in moves.ACTIONS if verb.name == self.action)
        return run.ActionTaken(verb, lookup.selection(self.side, self.kind, False, None), lookup.region(self.region))


class PlaceObject(core.Effect):
    """It is taken from wherever it is, and comes back whole if it was destroyed."""

    label = "Place an object"
    do: Literal["place-object"] = "place-object"
    object: ObjectId = Field(default="object", title="Object")
    at: Square = Field(default=(0, 0), title="On square", description="If it has no room, the nearest that has.")

    def sentence(self) -> str:
        return f"{the(self.object)} is placed at {place_of(self.at)}"

    def build(self, wiring: Wiring) -> RuleEffect:
        lookup = lookup_of(wiring)
        return run.PlaceObject(lookup.objects.index(self.object), lookup.board.numbers[self.at])


class RemoveObject(core.Effect):
    """It does not count as destroyed."""

    label = "Remove an object"
    do: Literal["remove-object"] = "remove-object"
    object: ObjectId = Field(default="object", title="Object")

    def sentence(self) -> str:
        return f"{the(self.object)} is removed"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.RemoveObject(lookup_of(wiring).objects.index(self.object))


class LockDoor(core.Effect):
    """No piece opens or closes a locked door. It can still be broken, or worked by a trigger."""

    label = "Lock or unlock a door"
    do: Literal["lock-door"] = "lock-door"
    at: Square = Field(default=(0, 0), title="Door")
    to: Literal["locked", "unlocked"] = Field(default="locked", title="To")

    def sentence(self) -> str:
        return f"the door at {place_of(self.at)} is {self.to}"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.LockDoor(lookup_of(wiring).board.numbers[self.at], self.to == "locked")


class Kill(core.Effect):
    """Stealers that die so count as kills."""

    label = "Kill the pieces in a region"
    do: Literal["kill"] = "kill"
    region: Annotated[Name, Ref("region")] = Field(default="target", title="Region")
    side: SideId | None = Field(default=None, title="Side", description="Leave it empty for both.")
    kind: Annotated[Word | None, Ref("kind")] = Field(default=None, title="Kind", description="Leave it empty for any.")

    def sentence(self) -> str:
        return f"every {_noun(self.side, self.kind)} in {the(self.region)} dies"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.KillPieces(lookup_of(wiring).selection(self.side, self.kind, False, self.region))
