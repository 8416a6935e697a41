"""Conditions on a person, a named counter, a die, a power and a stowaway (I24)."""

from typing import Literal

from pydantic import Field

from engine.core.objectives import Condition, Wiring
from engine.core.runtime.triggers import Test
from engine.core.text import the
from engine.intruder.rules import conditions as run
from engine.intruder.rules import terms
from engine.intruder.scenario.numbering import numbers_of
from engine.intruder.scenario.terms import CounterName, PersonId, PowerId, RoomId

# The words for when it is so, and for when it is not.
_PERSON_STATES = {"dead": ("is dead", "is alive"), "escaped": ("has got away", "has not got away")}
_COUNTER_STATES = {
    "found": ("has been found", "has not been found"),
    "caught": ("is caught", "is not caught"),
    "stowed": ("has been stowed", "has not been stowed"),
    "escaped": ("has got away", "has not got away"),
    "rescued": ("has been stowed or has got away", "has neither been stowed nor got away"),
    "gone": ("has been killed, vented or frozen", "has not been killed, vented or frozen"),
}


class PersonIs(Condition):
    label = "A person"
    test: Literal["person"] = "person"
    person: PersonId = Field("c1", title="Person")
    status: Literal["aboard", "dead", "escaped"] = Field("aboard", title="Is")
    room: RoomId | None = Field(None, title="In room", description="While aboard. With none, anywhere.")
    company: Literal["any", "alone", "one-other", "not-alone"] = Field(
        "any", title="Company", description="While aboard."
    )

    def _clause(self, verb: str, *, denied: bool = False) -> str:
        if self.status != "aboard":
            return f"{self.person} {_PERSON_STATES[self.status][denied]}"
        how = run.company_words(*run.COMPANIES[self.company]) + (f" in {the(self.room)}" if self.room else "")
        return f"{self.person} {verb} {how.lstrip() or 'aboard'}"

    def sentence(self) -> str:
        return self._clause("is")

    def past(self) -> str:
        return self._clause("has been")

    def denial(self) -> str:
        return self._clause("is not", denied=True)

    def build(self, wiring: Wiring) -> Test:
        numbers, is_aboard = numbers_of(wiring), self.status == "aboard"
        least, most = run.COMPANIES[self.company if is_aboard else "any"]
        room = numbers.room(self.room if is_aboard else None)
        return run.PersonIs(numbers.person(self.person), terms.STATUSES.index(self.status), room, least, most)


class Unmasked(Condition):
    label = "The secret person is unmasked"
    test: Literal["unmasked"] = "unmasked"

    def sentence(self) -> str:
        return "the secret person has been unmasked"

    def denial(self) -> str:
        return "the secret person is still unknown"

    def build(self, wiring: Wiring) -> Test:
        return run.Unmasked()


class NamedIs(Condition):
    label = "A named counter"
    test: Literal["named"] = "named"
    name: CounterName = Field("the cat", title="Counter")
    state: Literal["found", "caught", "stowed", "escaped", "rescued", "gone"] = Field(
        "rescued",
        title="Is",
        description="Found is face up or caught. Rescued is stowed, or carried off in a shuttle. Gone is killed, "
        "vented or frozen.",
    )
    room: RoomId | None = Field(None, title="In room", description="While found or caught. With none, anywhere.")

    def _room(self) -> str | None:
        return self.room if self.state in ("found", "caught") else None

    def sentence(self) -> str:
        room = self._room()
        return f"{self.name} {_COUNTER_STATES[self.state][0]}" + (f" and is in {the(room)}" if room else "")

    def denial(self) -> str:
        room = self._room()
        return f"{self.name} {_COUNTER_STATES[self.state][1]}" + (f" in {the(room)}" if room else "")

    def build(self, wiring: Wiring) -> Test:
        numbers = numbers_of(wiring)
        return run.NamedIs(numbers.name(self.name), run.NAMED_STATES.index(self.state), numbers.room(self._room()))


class DieRoll(Condition):
    label = "A die roll"
    test: Literal["roll"] = "roll"
    on: int = Field(3, ge=1, le=6, title="Holds on", description="A die is rolled each time that this is tested.")

    def sentence(self) -> str:
        return "a die shows 1" if self.on == 1 else f"a die shows {self.on} or less"

    def denial(self) -> str:
        return f"a die shows more than {self.on}"

    def build(self, wiring: Wiring) -> Test:
        return run.DieRoll(self.on)


class HasPower(Condition):
    label = "The Intruder has a power"
    test: Literal["power"] = "power"
    power: PowerId = Field("multiplies", title="Power", description="One that is not yet determined does not count.")

    def sentence(self) -> str:
        return f"the Intruder is known to have the power “{self.power}”"

    def denial(self) -> str:
        return f"the Intruder is not known to have the power “{self.power}”"

    def build(self, wiring: Wiring) -> Test:
        return run.HasPower(numbers_of(wiring).powers[self.power])


class Stowaway(Condition):
    """A trigger with it is tried before the stowaway ends the game, and so may end it otherwise."""

    label = "An Intruder has stowed away"
    test: Literal["stowaway"] = "stowaway"

    def sentence(self) -> str:
        return "an Intruder has stowed away"

    def denial(self) -> str:
        return "no Intruder has stowed away"

    def build(self, wiring: Wiring) -> Test:
        return run.Stowaway()
