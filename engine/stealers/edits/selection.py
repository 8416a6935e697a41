"""What can be picked on the map."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from engine.stealers.edits.geometry import Motion, beyond, within
from engine.stealers.edits.rows import doors_of, tiles_of
from engine.stealers.scenario.model import Entry, Exit, Region, StealersScenario
from engine.stealers.scenario.squares import WALL, Facing, Square

AreaKind = Literal["region", "zone"]
AREA_KINDS: tuple[AreaKind, ...] = ("region", "zone")


class Thing(NamedTuple):
    """An entry point or exit is known by its square and side, and all else by its square. A `ladder` is one end."""

    kind: Literal["piece", "door", "label", "entry", "exit", "object", "ladder", "console"]
    at: Square
    side: Facing | None = None

    def moved(self, motion: Motion) -> "Thing":
        return Thing(self.kind, motion(self.at), motion.face(self.side) if self.side else None)


def way_thing(way: Entry | Exit) -> Thing:
    return Thing("entry" if isinstance(way, Entry) else "exit", way.at, way.side)


def things_in(scenario: StealersScenario) -> Iterator[Thing]:
    yield from (Thing("piece", piece.at) for piece in scenario.pieces if piece.at is not None)
    yield from (Thing("label", label.at) for label in scenario.labels)
    yield from (Thing("door", door) for door in doors_of(scenario))
    yield from map(way_thing, scenario.entries)
    yield from map(way_thing, scenario.exits)
    yield from (Thing("object", thing.at) for thing in scenario.objects if thing.at is not None)
    yield from (Thing("ladder", end) for ladder in scenario.ladders for end in ladder)
    yield from (Thing("console", console.at) for console in scenario.consoles() if console.at is not None)


def areas_in(scenario: StealersScenario, kind: AreaKind) -> tuple[Region, ...]:
    return scenario.regions if kind == "region" else scenario.zones


@dataclass(frozen=True)
class Selection:
    """`floor` brings along all that stands on it. `things` and `areas` are picked without their floor."""

    floor: frozenset[Square] = frozenset()
    things: frozenset[Thing] = frozenset()
    areas: frozenset[tuple[AreaKind, str]] = frozenset()

    @classmethod
    def of(cls, *things: Thing) -> "Selection":
        return cls(things=frozenset(things))

    @classmethod
    def of_floor(cls, squares: Iterable[Square]) -> "Selection":
        return cls(frozenset(squares))

    @classmethod
    def of_area(cls, kind: AreaKind, name: str) -> "Selection":
        return cls(areas=frozenset([(kind, name)]))

    @classmethod
    def everything(cls, scenario: StealersScenario) -> "Selection":
        floor = frozenset(scenario.floor())
        return cls(floor, frozenset(thing for thing in things_in(scenario) if thing.at not in floor))

    @classmethod
    def between(cls, scenario: StealersScenario, start: Square, end: Square) -> "Selection":
        """The floor in a rectangle, and what lies off the floor there: labels, lurking areas and exits."""
        floor = frozenset(within(tiles_of(scenario), start, end))
        off_floor = (
            thing
            for thing in things_in(scenario)
            if thing.at not in floor and within([beyond(thing.at, thing.side) if thing.side else thing.at], start, end)
        )
        return cls(floor, frozenset(off_floor))

    def __bool__(self) -> bool:
        return bool(self.floor or self.things or self.areas)

    def __or__(self, other: "Selection") -> "Selection":
        return Selection(self.floor | other.floor, self.things | other.things, self.areas | other.areas)

    def __sub__(self, other: "Selection") -> "Selection":
        return Selection(self.floor - other.floor, self.things - other.things, self.areas - other.areas)

    def holds(self, thing: Thing) -> bool:
        return thing.at in self.floor or thing in self.things

    def covers(self, other: "Selection") -> bool:
        return other.floor <= self.floor and other.areas <= self.areas and all(map(self.holds, other.things))

    @cached_property
    def loose(self) -> list[Thing]:
        """The things whose floor is not selected."""
        return sorted(thing for thing in self.things if thing.at not in self.floor)

    def squares(self, scenario: StealersScenario) -> set[Square]:
        marked = (
            square
            for kind, name in self.areas
            for area in areas_in(scenario, kind)
            if area.name == name
            for square in area.squares
        )
        return {*self.floor, *(thing.at for thing in self.things), *marked}

    def moved(self, motion: Motion) -> "Selection":
        things = frozenset(thing.moved(motion) for thing in self.things)
        return Selection(frozenset(map(motion, self.floor)), things, self.areas)

    def still_in(self, scenario: StealersScenario) -> "Selection":
        return Selection(
            frozenset(square for square in self.floor if scenario.tile(square) != WALL),
            self.things.intersection(things_in(scenario)) if self.things else self.things,
            self.areas & {(kind, area.name) for kind in AREA_KINDS for area in areas_in(scenario, kind)},
        )
