"""An Intruder scenario. Whatever makes a game impossible to run still loads: that is for the checks to report."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from engine.core import model
from engine.core.model import AlwaysWritten, Id, Model, Name, Secret, Sourced, Text
from engine.core.references import with_references
from engine.core.stages import MAX_STAGES, MAX_STEPS, RetestTriggers
from engine.intruder.scenario import wording
from engine.intruder.scenario.effects import AddCrew
from engine.intruder.scenario.kinds import Roles
from engine.intruder.scenario.objectives import Trigger
from engine.intruder.scenario.people import CrewMember, SecretPerson
from engine.intruder.scenario.ruleset import Rules
from engine.intruder.scenario.templates import AnyProviso, Stage
from engine.intruder.scenario.terms import CounterKind, ItemId, LinkKind, LinkState, PowerId, RoomId, RoomKind, Some

MAX_ROOMS = 1000
MAX_LINKS = 10_000
MAX_PIECES = 1000
MAX_NAMED = 100

Coordinate = Annotated[int, Field(ge=-100_000, le=100_000)] | Annotated[float, Field(ge=-100_000, le=100_000)]
Count = Annotated[int, Field(ge=0, le=MAX_PIECES), AlwaysWritten()]

POWERS: tuple[PowerId, ...] = (
    "fast-reflexes",
    "blaster-resistant",
    "gas-immune",
    "fire-immune",
    "multiplies",
    "dart-immune",
    "none",
    "none",
)


class Room(Model):
    id: Id = Field(title="Id", description="One word, by which moves and objectives name the room.")
    name: str = Field("", title="Name", max_length=200)
    kind: Annotated[RoomKind, AlwaysWritten()] = Field("room", title="Kind")
    at: tuple[Coordinate, Coordinate] | None = Field(None, title="Position")
    exits: tuple[RoomId | None, ...] | None = Field(
        None, title="Exits", description="Where a counter goes on each of the six die faces. Empty is stay."
    )
    deck: Annotated[str, Sourced("I30", "house")] = Field(
        "", title="Deck", description="The label of its deck on the map.", max_length=60
    )

    @property
    def title(self) -> str:
        return self.name or self.id


class Link(Model):
    between: tuple[RoomId, RoomId] = Field(title="Between")
    kind: Annotated[LinkKind, AlwaysWritten()] = Field(
        "door",
        title="Kind",
        description="Only counters use a duct, and only an Intruder a shaft. Crew pay more for a crawlway or ladder.",
    )
    one_way: Annotated[bool, Sourced("I30", "house")] = Field(
        False, title="One way", description="From its first room to its second."
    )
    state: Annotated[LinkState, Sourced("I30", "house")] = Field(
        "open", title="Starts", description="A lock yields to its key, a seal to work, and a bar only to a trigger."
    )
    unlocked_by: Annotated[Roles, Sourced("I30", "house")] = Field(
        (), title="Unlocked by", description="With none, anyone."
    )
    cost: Annotated[Some | None, Sourced("I30", "house")] = Field(
        None, title="Points to pass", description="With none, as the rules say of its kind."
    )


class Item(Model):
    kind: ItemId = Field(title="Kind")
    room: RoomId = Field(title="Room")


class Counter(Model):
    room: RoomId = Field(title="Room")
    kind: Annotated[CounterKind | None, Secret(unless="face_up")] = Field(
        None, title="Kind", description="With none, it is dealt from the pool."
    )
    face_up: bool = Field(False, title="Face up")
    name: Annotated[str, Secret(unless="face_up"), Sourced("I31", "house")] = Field(
        "", title="Name", description="Objectives can ask for it by name. It needs a kind.", max_length=200
    )


class Pool(Model):
    intruder: Count = Field(1, title="Intruders", description="All of them are dealt.")
    animal: Count = Field(6, title="Animals")
    dummy: Count = Field(8, title="Dummies")


class Briefing(Model):
    crew: Text = Field("", title="Briefing for the crew")


class Scenario(model.Scenario):
    game: Literal["intruder"] = "intruder"
    briefing: Briefing = Field(Briefing(), title="Briefing")
    rooms: Annotated[tuple[Room, ...], AlwaysWritten()] = Field((), title="Rooms", max_length=MAX_ROOMS)
    links: Annotated[tuple[Link, ...], AlwaysWritten()] = Field((), title="Links", max_length=MAX_LINKS)
    crew: Annotated[tuple[CrewMember, ...], AlwaysWritten()] = Field((), title="Crew", max_length=MAX_PIECES)
    items: Annotated[tuple[Item, ...], AlwaysWritten()] = Field((), title="Items", max_length=MAX_PIECES)
    counters: Annotated[tuple[Counter, ...], AlwaysWritten()] = Field((), title="Counters", max_length=MAX_PIECES)
    pool: Annotated[Pool, AlwaysWritten(), Sourced("I5", "house")] = Field(
        Pool(),
        title="Pool",
        description="Counters placed without a kind are dealt from it. The rest lies in the not-used box.",
    )
    named_animals: Annotated[tuple[Name, ...], Sourced("I31", "house")] = Field(
        (), title="Named animals", description="They join the pool, and all are dealt.", max_length=MAX_NAMED
    )
    start_stage: Annotated[int, AlwaysWritten(), Sourced("I6", "house")] = Field(
        1,
        ge=1,
        le=9,
        title="Starting life stage",
        description="It begins with the unknown powers of all stages so far.",
    )
    known_powers: Annotated[tuple[PowerId, ...], AlwaysWritten(), Sourced("I7", "house")] = Field(
        (), title="Known powers", description="What it has from the start, on top of the unknown ones.", max_length=100
    )
    powers: Annotated[tuple[PowerId, ...], AlwaysWritten(), Sourced("I7", "house")] = Field(
        POWERS, title="Deck of powers", description="Unknown powers are drawn from it.", max_length=100
    )
    turn_limit: Annotated[int, AlwaysWritten(), Sourced("I14", "house")] = Field(
        60, ge=1, le=9999, title="Turn limit", description="After this turn an undecided game is a draw."
    )
    secret_person: Annotated[SecretPerson | None, Sourced("I32", "house")] = Field(
        None, title="Secret person", description="One of the crew, drawn at set-up and known only to the triggers."
    )
    stages: tuple[Stage, ...] = Field(default=(), max_length=MAX_STAGES, title="Stages")
    throughout: tuple[AnyProviso, ...] = Field(default=(), max_length=MAX_STEPS, title="Throughout")
    objectives: tuple[Trigger, ...] = Field((), title="Objectives", max_length=1000)
    retest_triggers: RetestTriggers = True
    rules: Rules = Field(default_factory=Rules, title="Rules")

    def pool_size(self) -> int:
        return self.pool.intruder + self.pool.animal + self.pool.dummy + len(self.named_animals)

    def newcomers(self) -> list[CrewMember]:
        """Those whom triggers and steps bring. Several may bring the same one."""
        steps = (step for stage in self.stages for step in stage.steps)
        effects = (effect for owner in (*self.objectives, *steps) for effect in owner.effects)
        return list({each.newcomer.id: each.newcomer for each in effects if isinstance(each, AddCrew)}.values())

    def titled(self, part: model.M) -> model.M:
        rules, secret = self.rules, self.secret_person
        people = {person.id: wording.person_title(rules, person) for person in (*self.newcomers(), *self.crew)}
        people |= {secret.id: secret.name} if secret else {}
        rooms = {room.id: room.title for room in reversed(self.rooms)}
        part = with_references(part, "room", lambda room: rooms.get(room, room))
        part = with_references(part, "person", lambda person: people.get(person, person))
        part = with_references(part, "item", partial(wording.item_noun, rules))
        part = with_references(part, "power", partial(wording.power_title, rules))
        return with_references(part, "role", partial(wording.role_title, rules))
