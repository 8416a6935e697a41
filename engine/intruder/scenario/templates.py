"""The steps and provisos of an Intruder mission (I24), each with the way to lose it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from engine.core import stages as core
from engine.core.objectives import Message
from engine.core.stages import MAX_STEPS, Failure, Goal, Turns, Vocabulary
from engine.core.text import in_words, listed, the
from engine.intruder.scenario.conditions import NamedIs, PersonIs, Unmasked
from engine.intruder.scenario.objectives import (
    AllOf,
    AnyEffect,
    AnyOf,
    BringCounter,
    Condition,
    CrewIn,
    Deaths,
    Escaped,
    IntrudersBeaten,
    ItemIn,
    Lose,
    Not,
    ShipClear,
    Stowed,
    Trigger,
    Win,
    item_noun,
    role_nouns,
)
from engine.intruder.scenario.people import capabilities
from engine.intruder.scenario.terms import CounterName, ItemId, PersonId, RoleId, RoomId
from engine.intruder.scenario.wording import person_title

_VOCABULARY = Vocabulary(Trigger, AllOf, AnyOf, Not, Win(), Lose())


class Step(core.Step):
    vocabulary = _VOCABULARY

    effects: tuple[Message | AnyEffect, ...] = Field((), max_length=100, title="When it is done")


class Proviso(core.Proviso):
    vocabulary = _VOCABULARY


def _too_few_aboard(scenario: Any, needed: int, role: str | None) -> Condition:
    """Even with those whom triggers have yet to bring."""
    few = CrewIn().replace(role=role, compare="at-most", n=needed - 1)
    awaited = [person.id for person in scenario.newcomers() if role in (None, person.role)]
    if not awaited:
        return few
    arrivals = (
        AnyOf(of=tuple(PersonIs().replace(person=person, status=status) for status in ("aboard", "dead", "escaped")))
        for person in awaited
    )
    with_all = AllOf(of=(few, *arrivals))
    return AnyOf(of=(with_all, few.replace(n=few.n - len(awaited)))) if few.n >= len(awaited) else with_all


class CrewNeeded(core.Objective):
    """The fields and words of a template that needs so many of the crew, perhaps of one role."""

    crew: int = Field(1, ge=1, le=99, title="Crew needed")
    role: RoleId | None = Field(None, title="Of role", description="With none, anyone.")

    def is_anyone(self) -> bool:
        return self.crew == 1 and not self.role

    def who(self) -> str:
        return in_words(self.crew, *role_nouns(self.role))

    def count(self, room: str | None) -> CrewIn:
        return CrewIn().replace(room=room, role=self.role, n=self.crew)

    def failure(self, scenario: Any) -> Failure | None:
        """Losing the last of the crew needs no trigger."""
        if self.is_anyone():
            return None
        clause = f"fewer than {self.who()} are" if self.crew > 1 else f"no {role_nouns(self.role)[0]} is"
        return Failure("too-few-left", _too_few_aboard(scenario, self.crew, self.role), f"{clause} left aboard")


def _brings_an_intruder(effect: object) -> bool:
    return isinstance(effect, BringCounter) and effect.kind == "intruder"


def _has_shuttle(scenario: Any) -> bool:
    return any(room.kind == "shuttle" for room in scenario.rooms)


def _none_to_stow(scenario: Any) -> Failure | None:
    """Once all who may stow an animal are lost, newcomers included. With nobody to begin with, `check` says so."""
    rules, everyone = scenario.rules, (*scenario.crew, *scenario.newcomers())
    able = [person for person in everyone if "stow" in capabilities(rules, person.role, person.differs).abilities]
    if not able:
        return None
    ends = ("dead", "escaped") if _has_shuttle(scenario) else ("dead",)
    lost = [AnyOf(of=tuple(PersonIs().replace(person=person.id, status=end) for end in ends)) for person in able]
    names = listed([person_title(rules, person) for person in able])
    verb = listed([word + "s" * (len(able) == 1) for word in ("die", "leave")[: len(ends)]], "or")
    return Failure("none-to-stow", AllOf(of=tuple(lost)), f"{names}, who alone can stow an animal, {verb} too soon")


class Reach(CrewNeeded, Step):
    label = "Reach a room"
    hint = "Some of the crew must stand in a room, if only for a moment."
    reason = "room-reached"
    unit = "there"
    step: Literal["reach"] = "reach"
    room: RoomId = Field("room", title="Room")

    def task(self) -> str:
        return f"reach {the(self.room)}" if self.is_anyone() else f"get {self.who()} to {the(self.room)}"

    def goal(self, scenario: Any) -> Goal:
        return Goal(self.count(self.room))


class Visit(CrewNeeded, Step):
    label = "Visit several rooms"
    hint = "The crew must reach each of some rooms, in any order."
    reason = "rooms-visited"
    unit = "visited"
    step: Literal["visit"] = "visit"
    rooms: tuple[RoomId, ...] = Field(("room",), min_length=1, max_length=MAX_STEPS, title="Rooms")

    def task(self) -> str:
        rooms = listed([the(room) for room in dict.fromkeys(self.rooms)])
        return f"visit {rooms}" + ("" if self.is_anyone() else f" with {self.who()}")

    def goal(self, scenario: Any) -> Goal:
        return Goal(each=tuple(self.count(room) for room in dict.fromkeys(self.rooms)))


class HoldRoom(CrewNeeded, Step):
    label = "Hold a room"
    hint = "Some of the crew must be in a room at several ends of turn in a row."
    reason = "room-held"
    unit = "turns"
    step: Literal["hold"] = "hold"
    room: RoomId = Field("room", title="Room")
    turns: Turns = Field(3, title="Ends of turn in a row")

    def task(self) -> str:
        time = "until a turn ends" if self.turns == 1 else f"for {in_words(self.turns, 'turn')} in a row"
        return f"keep {self.who()} in {the(self.room)} {time}"

    def goal(self, scenario: Any) -> Goal:
        return Goal(self.count(self.room), turns_held=self.turns)


class Fetch(Step):
    label = "Fetch an item"
    hint = "The crew must bring items to a room, where they may lie or be carried."
    reason = "fetched"
    unit = "there"
    step: Literal["fetch"] = "fetch"
    item: ItemId = Field("gas", title="Item")
    count: int = Field(1, ge=1, le=99, title="How many")
    room: RoomId = Field("room", title="To room")

    def task(self) -> str:
        return f"bring {in_words(self.count, item_noun(self.item))} to {the(self.room)}"

    def goal(self, scenario: Any) -> Goal:
        return Goal(ItemIn(item=self.item, room=self.room, n=self.count))


class Rescue(Step):
    label = "Rescue animals"
    hint = "The crew must catch animals and stow them. Those stowed in earlier stages do not count."
    reason = "rescued"
    unit = "stowed"
    step: Literal["rescue"] = "rescue"
    animals: int = Field(1, ge=1, le=99, title="Animals")

    def task(self) -> str:
        return f"catch and stow {in_words(self.animals, 'animal')}"

    def goal(self, scenario: Any) -> Goal:
        return Goal(Stowed(n=self.animals), is_tally=True)

    def failure(self, scenario: Any) -> Failure | None:
        return _none_to_stow(scenario)


class RescueNamed(Step):
    label = "Rescue a named animal"
    hint = "The crew must catch a named counter, and stow it or take it away by shuttle."
    reason = "pet-rescued"
    step: Literal["rescue-named"] = "rescue-named"
    name: CounterName = Field("the cat", title="Counter")
    until: Literal["caught", "stowed", "escaped", "rescued"] = Field(
        "rescued", title="Until it is", description="Rescued is stowed, or carried off in a shuttle."
    )

    def task(self) -> str:
        return {
            "caught": f"catch {self.name}",
            "stowed": f"catch and stow {self.name}",
            "escaped": f"take {self.name} away by shuttle",
            "rescued": f"stow {self.name} in a lab or take it away by shuttle",
        }[self.until]

    def goal(self, scenario: Any) -> Goal:
        return Goal(NamedIs(name=self.name, state=self.until))

    def failure(self, scenario: Any) -> Failure:
        can_leave, fates = _has_shuttle(scenario), {"gone": ["vented", "frozen"]}
        if can_leave and self.until in ("caught", "stowed"):
            fates["escaped"] = ["taken away"]
        if self.until in ("caught", "escaped"):
            fates["stowed"] = ["stowed"]
        states = ("gone", "rescued") if self.until == "caught" else fates  # so a rescue in an earlier stage is seen
        ways: list[Any] = [NamedIs(name=self.name).replace(state=state) for state in states]
        clause = f"{self.name} is {listed([word for words in fates.values() for word in words], 'or')}"
        needs_stowing = self.until == "stowed" or (self.until == "rescued" and not can_leave)
        if needs_stowing and (stuck := _none_to_stow(scenario)):
            unstowed = Not(of=NamedIs(name=self.name, state="stowed"))
            ways.append(AllOf().replace(of=(stuck.condition, unstowed)))
            clause += f", or {stuck.clause}"
        return Failure("pet-lost", AnyOf(of=tuple(ways)) if len(ways) > 1 else ways[0], clause)


class RescuePerson(Step):
    label = "Rescue or escort a person"
    hint = "One person must get to a room, or away by shuttle."
    reason = "person-rescued"
    step: Literal["rescue-person"] = "rescue-person"
    person: PersonId = Field("c1", title="Person")
    room: RoomId | None = Field(None, title="To room", description="With none, away by shuttle.")

    def task(self) -> str:
        return f"get {self.person} " + (f"to {the(self.room)}" if self.room else "away by shuttle")

    def goal(self, scenario: Any) -> Goal:
        return Goal(PersonIs(person=self.person, status="aboard" if self.room else "escaped", room=self.room))

    def failure(self, scenario: Any) -> Failure:
        dead = PersonIs(status="dead").replace(person=self.person)
        if self.room and _has_shuttle(scenario):
            lost = AnyOf(of=(dead, dead.replace(status="escaped")))
            return Failure("person-lost", lost, f"{self.person} dies or leaves the ship")
        return Failure("person-lost", dead, f"{self.person} dies")


class FindTheTraitor(Step):
    label = "Unmask the secret person"
    hint = "A trigger of yours must unmask the person who was secretly drawn."
    reason = "unmasked"
    step: Literal["unmask"] = "unmask"

    def task(self) -> str:
        return "unmask the one among you who is not what he seems"

    def goal(self, scenario: Any) -> Goal:
        return Goal(Unmasked())


class ClearShip(Step):
    label = "Clear the ship"
    hint = "The crew must kill or freeze every Intruder. With a deadline, it is a race against the clock."
    reason = "ship-cleared"
    step: Literal["clear-ship"] = "clear-ship"

    def task(self) -> str:
        return "kill or freeze every Intruder"

    def goal(self, scenario: Any) -> Goal:
        return Goal(ShipClear())


class TakeItAlive(Step):
    label = "Take it alive"
    hint = "The crew must freeze an Intruder. They lose when none is left to freeze."
    reason = "taken-alive"
    unit = "frozen"
    step: Literal["take-it-alive"] = "take-it-alive"
    intruders: int = Field(1, ge=1, le=99, title="Intruders to freeze")

    def task(self) -> str:
        return f"freeze {in_words(self.intruders, 'Intruder')} alive"

    def goal(self, scenario: Any) -> Goal:
        return Goal(IntrudersBeaten(fate="frozen", n=self.intruders), is_tally=True)

    def failure(self, scenario: Any) -> Failure | None:
        return Failure("specimen-lost", ShipClear(), "no Intruder is left to freeze", is_remedy=_brings_an_intruder)


class Evacuate(Step):
    label = "Get away"
    hint = "Enough of the crew must leave by shuttle. Those who left in earlier stages do not count."
    reason = "got-away"
    unit = "away"
    step: Literal["evacuate"] = "evacuate"
    crew: int = Field(3, ge=1, le=99, title="Crew who must leave")

    def task(self) -> str:
        return f"get {in_words(self.crew, *role_nouns(None))} away by shuttle"

    def goal(self, scenario: Any) -> Goal:
        return Goal(Escaped(n=self.crew), is_tally=True)

    def failure(self, scenario: Any) -> Failure | None:
        if self.crew == 1:
            return None
        return Failure(
            "too-few-to-leave",
            Deaths(n=max(len(scenario.crew) + len(scenario.newcomers()) - self.crew + 1, 0)),
            f"fewer than {in_words(self.crew, *role_nouns(None))} are left to get away",
            beforehand=_too_few_aboard(scenario, self.crew, None),
        )


class Survive(Step):
    label = "Survive some turns"
    hint = "The crew must live through so many turns, counted from when the stage begins."
    reason = "survived"
    unit = "turns"
    step: Literal["survive"] = "survive"
    turns: Turns = Field(10, title="Turns", description="The turn in which the stage begins is the first.")

    def task(self) -> str:
        return "survive " + ("until the turn ends" if self.turns == 1 else f"for {in_words(self.turns, 'turn')}")

    def turns_needed(self) -> int:
        return max(self.turns, super().turns_needed())

    def goal(self, scenario: Any) -> Goal:
        return Goal(turns_held=self.turns)


class LoseNoMore(Proviso):
    label = "Limit the deaths"
    hint = "The crew lose as soon as too many of them are dead."
    proviso: Literal["lose-no-more"] = "lose-no-more"
    deaths: int = Field(3, ge=0, le=999, title="Deaths allowed")

    def task(self) -> str:
        most = in_words(self.deaths, "of the crew", "of the crew", one="one")
        return f"lose no more than {most}" if self.deaths else "lose nobody"

    def failure(self, scenario: Any) -> Failure:
        clause = in_words(self.deaths + 1, "crew member dies", "of the crew die")
        return Failure("too-many-dead", Deaths(n=self.deaths + 1), clause)


class Protect(Proviso):
    label = "Keep a person alive"
    hint = "The crew lose as soon as this person is dead."
    proviso: Literal["protect"] = "protect"
    person: PersonId = Field("c1", title="Person")

    def task(self) -> str:
        return f"keep {self.person} alive"

    def failure(self, scenario: Any) -> Failure:
        return Failure("person-lost", PersonIs(status="dead").replace(person=self.person), f"{self.person} dies")


class KillNone(Proviso):
    label = "Kill no Intruder"
    hint = "The crew lose as soon as an Intruder is killed or vented."
    proviso: Literal["kill-none"] = "kill-none"

    def task(self) -> str:
        return "kill no Intruder"

    def failure(self, scenario: Any) -> Failure:
        return Failure("specimen-destroyed", IntrudersBeaten(fate="killed"), "an Intruder is killed or vented")


# In the order of the menu.
AnyStep = Annotated[
    Reach
    | Visit
    | HoldRoom
    | Fetch
    | Rescue
    | RescueNamed
    | RescuePerson
    | FindTheTraitor
    | ClearShip
    | TakeItAlive
    | Evacuate
    | Survive,
    Field(discriminator="step"),
]
AnyProviso = Annotated[LoseNoMore | Protect | KillNone, Field(discriminator="proviso")]


class Stage(core.Stage):
    steps: tuple[AnyStep, ...] = Field(min_length=1, max_length=MAX_STEPS, title="Steps")
