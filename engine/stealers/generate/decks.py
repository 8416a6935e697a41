"""Boards such as a designer would lay from tiles: loops of corridor on an uneven grid, with rooms and ways in.

Each cell of the grid holds a room, a junction, a corner or a piece of corridor. Rooms have one exit, two on adjacent
sides, or three, as the cardboard ones do, and the grid is spaced so that no straight is a single square. Every branch
ends in a room, an entry point, an exit or a boarding tube.
"""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from engine.core.errors import DeckplanError
from engine.core.loops import Cell
from engine.stealers.box.layout import fits
from engine.stealers.box.tiles import Box, TileId
from engine.stealers.edits.geometry import beyond, box_of, line, rectangle, turned
from engine.stealers.generate.sketches import FEWEST_ROOMS, SIZES, Branch, DoesNotFit, Size, Sketch
from engine.stealers.scenario.model import Entry, Exit, StealersScenario
from engine.stealers.scenario.squares import CLOSED_DOOR, FACINGS, FLOOR, WALL, Facing, Square, reading_order

Room = tuple[Square, ...]  # in reading order


_SPACINGS = (3, 4, 4, 5, 5, 6, 6, 7)
_SKETCHES_TRIED, _SPACINGS_TRIED = 1500, 12
_SHORT_STRAIGHTS: dict[int, TileId] = {2: "straight-2", 3: "straight-3"}
_ROOM_TILES: dict[int, TileId] = {1: "room-1", 2: "room-2-adjacent", 3: "room-3"}  # by their exits
_ODDS_OF_A_TWO = 0.15
_STUBS = (0, 0, 3, 3, 4)
_ROOM_DOORS, _CORRIDOR_DOORS = 0.8, 0.25


class Tube(NamedTuple):
    """Where a squad boards: its squares from the inside outward, and the side on which it leaves the deck."""

    squares: tuple[Square, ...]
    side: Facing


@dataclass(frozen=True)
class Deck:
    """The first of the `rooms` is the farthest from the tubes, and the second lies on the way, with several exits."""

    rows: tuple[str, ...]
    entries: tuple[Entry, ...]
    exits: tuple[Exit, ...]
    tubes: tuple[Tube, ...]
    rooms: tuple[Room, ...]
    junctions: tuple[Square, ...]


class _Floor:
    """A sketch laid out in squares, with one choice of spacings."""

    def __init__(self, sketch: Sketch, tube_length: int, rng: random.Random) -> None:
        self.sketch, self.rng = sketch, rng
        left, top, right, bottom = box_of(sketch.graph)
        xs = list(accumulate((self._spacing(0, x) for x in range(left, right)), initial=0))
        ys = list(accumulate((self._spacing(1, y) for y in range(top, bottom)), initial=0))
        self.centres = {cell: (xs[cell[0] - left], ys[cell[1] - top]) for cell in sketch.graph}
        self.tiles: dict[Square, str] = {}
        self.joints: set[frozenset[Square]] = set()  # the squares that are meant to touch
        self.lengths: Counter[int] = Counter()  # of straights and branches
        self.straights: list[list[Square]] = []
        for cell in sketch.graph:
            if sketch.is_tile(cell):
                for side in sketch.sides(cell):
                    self._run(cell, side)
        self.rooms = [self._room(self.centres[cell]) for cell in sketch.rooms]
        self.tubes = [Tube(tuple(self._stub(tube, tube_length)[-tube_length:]), tube.side) for tube in sketch.tubes]
        self.exits = [(self._stub(way, rng.choice(_STUBS[-2:]))[-1], way.side) for way in sketch.exits]
        self.entries = [(self._stub(way, rng.choice(_STUBS))[-1], way.side) for way in sketch.entries]
        self._check_clearance()

    def _spacing(self, axis: int, before: int) -> int:
        """From one column or row to the next. Straights of two are scarce in a box, so they are made rare."""
        sketch = self.sketch
        across = [(a, b) for a, b in sketch.graph.edges if {a[axis], b[axis]} == {before, before + 1}]
        taken = [sketch.arm(a) + sketch.arm(b) + 1 for a, b in across if sketch.is_tile(a) and sketch.is_tile(b)]
        fitting = [gap for gap in _SPACINGS if all(gap == length or gap > length + 1 for length in taken)]
        return self.rng.choices(fitting, [_ODDS_OF_A_TWO ** taken.count(gap - 2) for gap in fitting])[0]

    def _lay(self, squares: list[Square]) -> None:
        self.tiles.update(dict.fromkeys(squares, FLOOR))
        self.joints.update(map(frozenset, pairwise(squares)))

    def _run(self, cell: Cell, side: Facing) -> None:
        """The corridor from one tile to the next."""
        sketch, other = self.sketch, beyond(cell, side)
        while sketch.is_straight(other):
            other = beyond(other, side)
        if other in sketch.ends or other < cell:
            return
        squares = line(self.centres[cell], self.centres[other])
        length = len(squares) - sketch.arm(cell) - sketch.arm(other) - 2
        if length < 0 or length == 1:
            raise DoesNotFit
        self._lay(squares)
        self.lengths[length] += 1
        self.straights.append(squares[sketch.arm(cell) + 1 :][:length])

    def _room(self, centre: Square) -> Room:
        room = tuple(rectangle((centre[0] - 1, centre[1] - 1), (centre[0] + 1, centre[1] + 1)))
        for x, y in zip(range(centre[0] - 1, centre[0] + 2), range(centre[1] - 1, centre[1] + 2), strict=True):
            self._lay([square for square in room if square[0] == x])
            self._lay([square for square in room if square[1] == y])
        return room

    def _stub(self, branch: Branch, length: int) -> list[Square]:
        start = self.centres[branch.cell]
        if length == 0 and branch.cell in self.sketch.rooms:  # or its door would stand on the entry square
            length = _STUBS[-1]
        self.lengths[length] += 1
        squares = line(start, beyond(start, branch.side, self.sketch.arm(branch.cell) + length))
        self._lay(squares)
        return squares

    def _check_clearance(self) -> None:
        """Nothing touches by accident, and there is open space beyond each way in or out."""
        for square in self.tiles:
            for other in (beyond(square, "E"), beyond(square, "S")):
                if other in self.tiles and frozenset((square, other)) not in self.joints:
                    raise DoesNotFit
        ways = [*self.entries, *self.exits, *((tube.squares[-1], tube.side) for tube in self.tubes)]
        outside = [at for end, side in ways for at in _space_beyond(end, side)]
        if len(set(outside)) < len(outside) or not self.tiles.keys().isdisjoint(outside):
            raise DoesNotFit

    def hang_doors(self) -> None:
        sketch = self.sketch
        for cell in sketch.rooms:
            for side in sketch.sides(cell):
                if cell == sketch.rooms[0] or self.rng.random() < _ROOM_DOORS:
                    self._door(beyond(self.centres[cell], side, 2))
        for straight in self.straights:
            if len(straight) > 2 and self.rng.random() < _CORRIDOR_DOORS:
                self._door(straight[len(straight) // 2])

    def _door(self, square: Square) -> None:
        if all(self.tiles.get(beyond(square, side, steps)) != CLOSED_DOOR for side in FACINGS for steps in (1, 2)):
            self.tiles[square] = CLOSED_DOOR

    def deck(self) -> Deck:
        left, top, right, bottom = box_of(self.tiles)

        def placed(square: Square) -> Square:
            return square[0] - left, square[1] - top

        entries = sorted(self.entries, key=lambda entry: reading_order(entry[0]))
        return Deck(
            tuple(
                "".join(self.tiles.get((x, y), WALL) for x in range(left, right + 1)) for y in range(top, bottom + 1)
            ),
            tuple(Entry(id=chr(ord("A") + n), at=placed(at), side=side) for n, (at, side) in enumerate(entries)),
            tuple(Exit(at=placed(at), side=side) for at, side in self.exits),
            tuple(Tube(tuple(map(placed, tube.squares)), tube.side) for tube in self.tubes),
            tuple(tuple(map(placed, room)) for room in self.rooms),
            tuple(placed(self.centres[cell]) for cell in self.sketch.loop_cells),
        )


def _space_beyond(end: Square, side: Facing) -> list[Square]:
    """Where lurking blips are drawn."""
    return list(rectangle(beyond(beyond(end, side), turned(side, 1)), beyond(beyond(end, side, 2), turned(side, -1))))


def _within(size: Size, box: Box) -> Size:
    """With the fewest loops, and rooms to spare, since not every mix of exits makes a deck."""
    rooms = sum(map(box.count, _ROOM_TILES.values()))
    fewest, most = min(size.rooms[0], rooms - 2), min(size.rooms[1], rooms - 1)
    loops = size.loops[0]
    return size._replace(loops=(loops, loops), rooms=(max(FEWEST_ROOMS, fewest), max(FEWEST_ROOMS, most)))


def _has_rooms_for(sketch: Sketch, box: Box) -> bool:
    needed = Counter(_ROOM_TILES[len(sketch.sides(cell))] for cell in sketch.rooms)
    return all(count <= box.count(kind) for kind, count in needed.items())


def _has_short_straights_for(floor: _Floor, box: Box) -> bool:
    """A quick test that spares the solver most decks: these lengths cannot be made from other tiles."""
    return all(floor.lengths[length] <= box.count(kind) for length, kind in _SHORT_STRAIGHTS.items())


def draw_deck(rng: random.Random, size: str, *, tubes: int, tube_length: int, has_exit: bool, box: Box | None) -> Deck:
    """Raises DeckplanError if the `box` can lay none."""
    limits = SIZES[size] if box is None else _within(SIZES[size], box)
    for _ in range(_SKETCHES_TRIED):
        try:
            sketch = Sketch(rng, limits, tubes, has_exit)
        except DoesNotFit:
            continue
        if box and not _has_rooms_for(sketch, box):
            continue
        for _ in range(_SPACINGS_TRIED):
            try:
                floor = _Floor(sketch, tube_length, rng)
            except DoesNotFit:
                continue
            if box and not _has_short_straights_for(floor, box):
                continue
            floor.hang_doors()
            deck = floor.deck()
            if box is None or fits(StealersScenario(rows=deck.rows, entries=deck.entries, exits=deck.exits), box):
                return deck
            break
    raise DeckplanError(
        f"no {size} map was found that your box can lay; choose a smaller size, or add tiles to the box"
    )
