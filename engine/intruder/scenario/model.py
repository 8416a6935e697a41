"""An Intruder scenario. Whatever makes a game impossible to run still loads: that is for the checks to report."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core import model
from engine.core.model import AlwaysWritten, Id, Model, Secret, Sourced, Text
from engine.core.references import with_references
from engine.core.stages import MAX_STAGES, MAX_STEPS, RetestTriggers
from engine.intruder.scenario.objectives import Trigger
from engine.intruder.scenario.ruleset import Rules
from engine.intruder.scenario.templates import AnyProviso, Stage
from engine.intruder.scenario.terms import CounterKind, ItemKind, LinkKind, Power, Role, RoomId, RoomKind

MAX_ROOMS = 1000
MAX_LINKS = 10_000
MAX_PIECES = 1000

Coordinate = Annotated[int, Field(ge=-100_000, le=100_000)] | Annotated[float, Field(ge=-100_000, le=100_000)]
Count = Annotated[int, Field(ge=0, le=MAX_PIECES), AlwaysWritten()]

POWERS: tuple[Power, ...] = (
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

    @property
    def title(self) -> str:
        return self.name or self.id


class Link(Model):
    between: tuple[RoomId, RoomId] = Field(title="Between")
    kind: Annotated[LinkKind, AlwaysWritten()] = Field("door", title="Kind", description="Only counters use a duct.")


class CrewMember(Model):
    id: Id = Field(title="Id")
    name: str = Field("", title="Name", max_length=200)
    role: Role = Field(title="Role")
    room: RoomId = Field(title="Room")
    items: tuple[ItemKind, ...] = Field((), title="Items", max_length=40)


class Item(Model):
    kind: ItemKind = Field(title="Kind")
    room: RoomId = Field(title="Room")


class Counter(Model):
    room: RoomId = Field(title="Room")
    kind: Annotated[CounterKind | None, Secret(unless="face_up")] = Field(
        None, title="Kind", description="With none, it is dealt from the pool."
    )
    face_up: bool = Field(False, title="Face up")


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
    start_stage: Annotated[int, AlwaysWritten(), Sourced("I6", "house")] = Field(
        1,
        ge=1,
        le=9,
        title="Starting life stage",
        description="It begins with the unknown powers of all stages so far.",
    )
    known_powers: Annotated[tuple[Power, ...], AlwaysWritten(), Sourced("I7", "house")] = Field(
        (), title="Known powers", description="What it has from the start, on top of the unknown ones.", max_length=100
    )
    powers: Annotated[tuple[Power, ...], AlwaysWritten(), Sourced("I7", "house")] = Field(
        POWERS, title="Deck of powers", description="Unknown powers are drawn from it.", max_length=100
    )
    turn_limit: Annotated[int, AlwaysWritten(), Sourced("I14", "house")] = Field(
        60, ge=1, le=9999, title="Turn limit", description="After this turn an undecided game is a draw."
    )
    stages: tuple[Stage, ...] = Field(default=(), max_length=MAX_STAGES, title="Stages")
    throughout: tuple[AnyProviso, ...] = Field(default=(), max_length=MAX_STEPS, title="Throughout")
    objectives: tuple[Trigger, ...] = Field((), title="Objectives", max_length=1000)
    retest_triggers: RetestTriggers = True
    rules: Rules = Field(default_factory=Rules, title="Rules")

    def titled(self, part: model.M) -> model.M:
        titles = {room.id: room.title for room in reversed(self.rooms)}
        return with_references(part, "room", lambda room: titles.get(room, room))
