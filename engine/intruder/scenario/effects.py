"""Effects on the crew, links, the Intruder and the score (I24)."""

from typing import Literal

from pydantic import Field

from engine.core.objectives import Effect, Wiring
from engine.core.runtime.triggers import RuleEffect
from engine.core.text import in_words, the
from engine.intruder.rules import effects as run
from engine.intruder.rules import terms
from engine.intruder.scenario.numbering import numbers_of
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.terms import LinkState, PersonId, Points, PowerId, RoleId, RoomId


class OnCrew(Effect):
    """It befalls those aboard who fit all that is given."""

    person: PersonId | None = Field(None, title="Person", description="With none, anyone.")
    beside: PersonId | None = Field(None, title="In a room with", description="Others who are with this person.")
    room: RoomId | None = Field(None, title="In room", description="With none, anywhere aboard.")
    role: RoleId | None = Field(None, title="Of role")
    count: int | None = Field(1, ge=1, le=99, title="How many", description="Drawn at random. With none, all.")

    def who(self, one: str, many: str) -> str:
        """With the verb that agrees."""
        narrowed = (f" in {the(self.room)}" if self.room else "") + (f" with {self.beside}" if self.beside else "")
        if self.person:
            is_so = (f" {self.role}" if self.role else "") + narrowed
            return f"{self.person}{f', if{is_so},' if is_so else ''} {one}"
        crew = f"of the {self.role} crew" if self.role else "of the crew"
        if self.count is None:
            return f"all {crew}{narrowed} {many}"
        some = in_words(self.count, crew, crew, one="one")
        return f"{some}{narrowed}, drawn at random, {one if self.count == 1 else many}"

    def chosen(self, wiring: Wiring) -> run.Chosen:
        numbers = numbers_of(wiring)
        person, beside = numbers.person(self.person), numbers.person(self.beside)
        return run.Chosen(person, beside, numbers.room(self.room), numbers.role(self.role), self.count or run.ALL)


class KillCrew(OnCrew):
    label = "Kill crew"
    do: Literal["kill-crew"] = "kill-crew"

    def sentence(self) -> str:
        return self.who("dies", "die")

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.KillCrew(self.chosen(wiring))


class MoveCrew(OnCrew):
    label = "Move crew"
    do: Literal["move-crew"] = "move-crew"
    to: RoomId = Field("room", title="To room", description="Whatever lies between.")

    def sentence(self) -> str:
        return f"{self.who('is', 'are')} moved to {the(self.to)}"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.MoveCrew(self.chosen(wiring), numbers_of(wiring).room(self.to))


class AddCrew(Effect):
    """Each person comes only once."""

    label = "Add to the crew"
    do: Literal["add-crew"] = "add-crew"
    newcomer: CrewMember = Field(CrewMember(id="newcomer", role="engineer", room="room"), title="Newcomer")

    def sentence(self) -> str:
        person = self.newcomer
        return f"{person.name or person.id} ({person.role}) joins the crew in {the(person.room)}"

    def build(self, wiring: Wiring) -> RuleEffect:
        numbers, person = numbers_of(wiring), self.newcomer
        items = [numbers.items[item] for item in person.items]
        return run.AddCrew(numbers.person(person.id), numbers.room(person.room), items)


class Unmask(Effect):
    label = "Unmask the secret person"
    do: Literal["unmask"] = "unmask"

    def sentence(self) -> str:
        return "the secret person is unmasked"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.Unmask()


class LockLink(Effect):
    label = "Lock or open a link"
    do: Literal["lock-link"] = "lock-link"
    one: RoomId = Field("room", title="Between")
    other: RoomId = Field("room", title="And")
    state: LinkState = Field(
        "barred", title="Becomes", description="A lock yields to its key, a seal to work, and a bar to nothing."
    )

    def sentence(self) -> str:
        state = "opened" if self.state == "open" else self.state
        return f"the way between {the(self.one)} and {the(self.other)} is {state}"

    def build(self, wiring: Wiring) -> RuleEffect:
        links = numbers_of(wiring).links[frozenset((self.one, self.other))]
        return run.SetLinks(links, terms.LINK_STATES.index(self.state))


class Grow(Effect):
    label = "The Intruder grows"
    do: Literal["grow"] = "grow"
    stages: int = Field(1, ge=1, le=8, title="Stages", description="Never beyond the last.")

    def sentence(self) -> str:
        return f"the Intruder grows {in_words(self.stages, 'stage')}"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.Grow(self.stages)


class GrantPower(Effect):
    label = "Grant a power"
    do: Literal["grant-power"] = "grant-power"
    power: PowerId = Field("fast-reflexes", title="Power")

    def sentence(self) -> str:
        return f"the Intruder gains the power “{self.power}”"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.GrantPower(numbers_of(wiring).powers[self.power])


class AddScore(Effect):
    label = "Add to the score"
    do: Literal["add-score"] = "add-score"
    amount: Points = Field(1, title="Points")

    def sentence(self) -> str:
        return f"the score goes {'down' if self.amount < 0 else 'up'} by {abs(self.amount)}"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.AddScore(self.amount)
