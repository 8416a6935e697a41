"""Where on a board a door, an entry point or a passage would look as if a designer had put it."""

from collections.abc import Iterator
from functools import cached_property

from engine.stealers.edits.entries_and_exits import ways_of
from engine.stealers.edits.geometry import beyond, parts_of, turned
from engine.stealers.edits.relocation import in_order
from engine.stealers.edits.rows import tiles_of
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.sections import Section, division_of
from engine.stealers.scenario.squares import FACINGS, FLOOR, Facing, Square

_LONGEST_TUNNEL = 7
# A lurking area is drawn this far out from its wall.
_LURKING_DEPTH = 2


class Sites:
    def __init__(self, scenario: StealersScenario) -> None:
        self.scenario, self.tiles = scenario, tiles_of(scenario)
        ways = ways_of(scenario)
        self._outside = {beyond(way.at, way.side, steps) for way in ways for steps in range(1, _LURKING_DEPTH + 1)}
        self.taken = {way.at for way in ways} | {piece.at for piece in scenario.pieces if piece.at}
        self.taken |= {thing.at for thing in scenario.objects if thing.at}
        self.taken |= {console.at for console in scenario.consoles() if console.at}
        self.taken |= {end for ladder in scenario.ladders for end in ladder}
        self.marked = {square for area in (*scenario.regions, *scenario.zones) for square in area.squares}

    def openings(self, square: Square) -> list[Facing]:
        return [side for side in FACINGS if beyond(square, side) in self.tiles]

    def is_bare(self, square: Square) -> bool:
        return self.tiles.get(square) == FLOOR and square not in self.taken and square not in self.marked

    def axis_of(self, square: Square) -> Facing | None:
        """The way that a straight corridor runs through the square."""
        openings = self.openings(square)
        return openings[0] if len(openings) == 2 and openings[1] == turned(openings[0], 2) else None

    def can_dig(self, squares: list[Square], joining: set[Square]) -> bool:
        """Whether these are wall, and touch no floor but that which they are `joining`. No square is renumbered."""
        touching = {beyond(square, side) for square in squares for side in FACINGS}
        is_free = all(min(at) >= 0 and at not in self.tiles and at not in self._outside for at in squares)
        return is_free and touching & self.tiles.keys() <= joining

    @cached_property
    def doorways(self) -> list[Square]:
        return [
            square
            for square in self.tiles
            if self.is_bare(square) and self.axis_of(square)
            if all(self.tiles[beyond(square, side)] == FLOOR for side in self.openings(square))
        ]

    @cached_property
    def gateways(self) -> list[tuple[Square, Facing]]:
        """For an entry point or an exit: each dead end, and every third stretch of wall with space behind it."""
        found = []
        for square in filter(self.is_bare, self.tiles):
            openings = self.openings(square)
            sides = [turned(openings[0], 2)] if len(openings) == 1 else FACINGS if sum(square) % 3 == 0 else ()
            found += [(square, side) for side in sides if self.has_space_behind(square, side)][:1]
        return found

    def has_space_behind(self, square: Square, side: Facing) -> bool:
        behind = [beyond(square, side, steps) for steps in range(1, _LURKING_DEPTH + 1)]
        around = {beyond(at, turned(side, quarters)) for at in behind for quarters in (1, 3)}.union(behind)
        return around.isdisjoint(self.tiles) and around.isdisjoint(self._outside)

    @cached_property
    def rooms(self) -> list[Section]:
        """Without their doors."""
        division = division_of(self.scenario)
        rooms = (section for section, kind in zip(division.sections, division.kinds, strict=True) if kind == "room")
        return [tuple(square for square in room if self.tiles[square] == FLOOR) for room in rooms]

    def tunnels(self) -> Iterator[tuple[Square, list[Square], Square]]:
        """Straight runs of wall between two squares of plain floor."""
        across: tuple[Facing, ...] = ("E", "S")
        for start, side in ((square, side) for square in self.tiles for side in across):
            ahead = (steps for steps in range(1, _LONGEST_TUNNEL + 2) if beyond(start, side, steps) in self.tiles)
            if (length := next(ahead, 0)) > 1:
                *run, end = (beyond(start, side, steps) for steps in range(1, length + 1))
                if self.tiles[start] == self.tiles[end] == FLOOR and self.can_dig(run, {start, end}):
                    yield start, run, end

    def corridors(self) -> Iterator[Section]:
        """From one room or junction to the next, with nothing in them but doors."""
        in_rooms = {square for room in self.rooms for square in room}
        narrow = (square for square in self.tiles if square not in in_rooms and len(self.openings(square)) <= 2)
        for part in parts_of(narrow):
            if self.taken.isdisjoint(part) and self.marked.isdisjoint(part):
                yield in_order(part)

    def bends(self) -> Iterator[tuple[Square, list[Square]]]:
        """A square of straight corridor, and the way round it."""
        for square in self.doorways:
            along = self.axis_of(square)
            assert along is not None
            ends = [beyond(square, along), beyond(square, along, -1)]
            if all(self.axis_of(end) and self.is_bare(end) for end in ends):
                for side in (turned(along, 1), turned(along, 3)):
                    detour = [beyond(at, side) for at in (ends[0], square, ends[1])]
                    if self.can_dig(detour, {square, *ends}):
                        yield square, detour
