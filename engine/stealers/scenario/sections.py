"""The division of the floor into sections (S1). It is part of the file format: a change here changes saved scenarios.

Listed sections come first; a square listed twice belongs to the first. The rest is divided by the shape of the whole
floor, where "touch" means edge to edge:

1. A square of any 2×2 block of floor without a door is a room square. Room squares that touch make a room.
2. A door that touches exactly one room belongs to that room.
3. Any other square that touches three or four floor squares is the hub of a junction. The junction also takes each
   square that touches this hub and no other, unless a room has it.
4. Listed squares are taken out, and a room or junction that falls apart makes one section of each part.
5. What is left makes chains, which may bend. Each is cut into the fewest runs of at most 5 squares whose lengths
   read the same from both ends: 6 is 3+3, 7 is 2+3+2, 11 is 4+3+4.

So a mirrored or rotated board divides the same way. Only a ring with no junction has no ends: it is opened at its
first square in reading order, and followed eastward.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import FLOOR, MAX_SIDE, WALL, Square

LONGEST_RUN = 5

Section = tuple[Square, ...]
SectionKind = Literal["room", "junction", "corridor"]

# Squares are numbered in reading order here, with a spare column so that rows do not touch.
_ROW = 2 * MAX_SIDE
_EDGES = (1, _ROW, -1, -_ROW)


@dataclass(frozen=True)
class Division:
    """The first `listed` sections are the scenario's own. `numbers` gives the section of each floor square."""

    sections: tuple[Section, ...]
    kinds: tuple[SectionKind, ...]
    listed: int
    numbers: Mapping[Square, int]


def sections_of(scenario: StealersScenario) -> tuple[Section, ...]:
    """The listed sections, then the others by their first square. Each is in reading order, and none is empty."""
    return division_of(scenario).sections


def division_of(scenario: StealersScenario) -> Division:
    return _divide(scenario.rows, scenario.sections)


def section_at(scenario: StealersScenario, square: Square) -> Section:
    """Empty for a wall."""
    division = division_of(scenario)
    return division.sections[division.numbers[square]] if square in division.numbers else ()


def kind_at(scenario: StealersScenario, square: Square) -> SectionKind | None:
    """What the square's section looks like. None for a wall."""
    division = division_of(scenario)
    return division.kinds[division.numbers[square]] if square in division.numbers else None


@lru_cache(maxsize=16)
def _divide(rows: tuple[str, ...], listed: tuple[Section, ...]) -> Division:
    squares = {y * _ROW + x: (x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != WALL}
    floor = set(squares)
    doors = {cell for cell, (x, y) in squares.items() if rows[y][x] != FLOOR}
    inside = _room_squares(floor - doors)
    rooms = _with_their_doors(list(_parts(inside)), doors)
    passages = floor.difference(*rooms)
    hubs = {cell for cell in passages if sum(cell + edge in floor for edge in _EDGES) > 2}
    junctions = _with_their_arms(hubs, passages)

    free = set(floor)
    own = []
    for section in listed:
        if cells := free.intersection(y * _ROW + x for x, y in section if 0 <= x < MAX_SIDE):
            own.append(sorted(cells))
            free -= cells
    found: list[list[int]] = []
    for shape in (*rooms, *junctions):
        found += [sorted(part) for part in ([shape] if shape <= free else _parts(shape & free))]
    for chain in _parts(free.difference(*found)):
        found += [sorted(run) for run in _runs(_end_to_end(chain))]

    every = own + sorted(found)
    sections = tuple(tuple(squares[cell] for cell in cells) for cells in every)
    numbers = {square: number for number, section in enumerate(sections) for square in section}
    return Division(sections, tuple(_kind(cells, inside, hubs) for cells in every), len(own), numbers)


def _room_squares(plain: set[int]) -> set[int]:
    pairs = {cell for cell in plain if cell + 1 in plain}
    corners = [cell for cell in pairs if cell + _ROW in pairs]
    return {corner + offset for offset in (0, 1, _ROW, _ROW + 1) for corner in corners}


def _parts(cells: set[int]) -> Iterator[set[int]]:
    """The groups of squares that touch."""
    left = set(cells)
    while left:
        part = [left.pop()]
        for cell in part:
            for edge in _EDGES:
                if cell + edge in left:
                    left.remove(cell + edge)
                    part.append(cell + edge)
        yield set(part)


def _with_their_doors(rooms: list[set[int]], doors: set[int]) -> list[set[int]]:
    room_of = {cell: number for number, room in enumerate(rooms) for cell in room}
    for door in doors:
        touched = {room_of[door + edge] for edge in _EDGES if door + edge in room_of}
        if len(touched) == 1:
            rooms[touched.pop()].add(door)
    return rooms


def _with_their_arms(hubs: set[int], passages: set[int]) -> list[set[int]]:
    claims = Counter(hub + edge for hub in hubs for edge in _EDGES)
    arms = {cell for cell, count in claims.items() if count == 1 and cell in passages and cell not in hubs}
    return [{hub, *(hub + edge for edge in _EDGES if hub + edge in arms)} for hub in hubs]


def _end_to_end(chain: set[int]) -> list[int]:
    ends = (cell for cell in chain if sum(cell + edge in chain for edge in _EDGES) < 2)
    path = [next(ends, min(chain))]
    left = chain - {path[0]}
    while left:
        path.append(next(path[-1] + edge for edge in _EDGES if path[-1] + edge in left))
        left.remove(path[-1])
    return path


def _runs(path: Sequence[int]) -> list[Sequence[int]]:
    """Cut `i` of `count` falls at i/count of the length, rounded; a half is rounded toward the nearer end."""
    length = len(path)
    count = -(-length // LONGEST_RUN)
    if length % 2 == 1 and count % 2 == 0:
        count += 1
    cuts = {(2 * i * length + count - 1) // (2 * count) for i in range(count // 2 + 1)}
    return [path[start:end] for start, end in pairwise(sorted(cuts | {length - cut for cut in cuts}))]


def _kind(cells: list[int], inside: set[int], hubs: set[int]) -> SectionKind:
    if not inside.isdisjoint(cells):
        return "room"
    return "corridor" if hubs.isdisjoint(cells) else "junction"
