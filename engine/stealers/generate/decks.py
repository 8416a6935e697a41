"""Boards such as a designer would draw: rooms and junctions on an uneven lattice, joined by corridors."""

import random
from dataclasses import dataclass
from itertools import accumulate, pairwise

import networkx as nx

from engine.stealers.edits.geometry import beyond, line, rectangle
from engine.stealers.scenario.model import Entry, Exit
from engine.stealers.scenario.squares import CLOSED_DOOR, FLOOR, WALL, Facing, Square

_LOCK_LENGTH = 7
_LONGEST_STUB = 4


@dataclass(frozen=True)
class Deck:
    """The squad boards by the `lock` in the west. The `far` room is in the east, with the exit behind it."""

    rows: tuple[str, ...]
    entries: tuple[Entry, ...]
    exit: Exit
    lock: tuple[Square, ...]  # from the inside outward
    home: Square  # where the lock joins the deck
    middle: tuple[Square, ...]
    far: tuple[Square, ...]
    other_far: tuple[Square, ...]


def _room(centre: Square) -> tuple[Square, ...]:
    return tuple(rectangle((centre[0] - 1, centre[1] - 1), (centre[0] + 1, centre[1] + 1)))


def _corridors(wide: int, high: int, rng: random.Random) -> list[tuple[Square, Square]]:
    """A spanning tree of the lattice, and some of its other edges for loops."""
    lattice = nx.grid_2d_graph(wide, high)
    for edge in lattice.edges.values():
        edge["weight"] = rng.random()
    tree, loops = nx.minimum_spanning_tree(lattice), rng.uniform(0.45, 0.9)
    return [(a, b) for a, b, edge in lattice.edges(data=True) if tree.has_edge(a, b) or edge["weight"] < loops]


def draw_deck(rng: random.Random) -> Deck:
    wide, high = rng.randint(3, 4), rng.randint(2, 3)
    xs = list(accumulate((rng.randint(4, 8) for _ in range(wide - 1)), initial=_LOCK_LENGTH + 1))
    ys = list(accumulate((rng.randint(4, 7) for _ in range(high - 1)), initial=_LONGEST_STUB + 1))
    centres = {(column, row): (x, y) for column, x in enumerate(xs) for row, y in enumerate(ys)}
    start, middle = (0, rng.randrange(high)), (rng.randint(1, wide - 2), high // 2)
    far, other_far = ((wide - 1, row) for row in rng.sample(range(high), 2))
    rooms = {cell for cell in centres if rng.random() < 0.25} | {middle, far, other_far}

    tiles = {
        square: FLOOR for cell, centre in centres.items() for square in (_room(centre) if cell in rooms else [centre])
    }
    for first, second in _corridors(wide, high, rng):
        corridor = line(centres[first], centres[second])
        tiles |= dict.fromkeys(corridor, FLOOR)
        for cell, doorway in ((first, corridor[2]), (second, corridor[-3])):
            if rng.random() < (0.8 if cell in rooms else 0.1):
                tiles[doorway] = CLOSED_DOOR
        for one, following in pairwise(corridor):
            if tiles[one] == tiles[following] == CLOSED_DOOR:
                tiles[following] = FLOOR

    def stub(cell: Square, side: Facing, length: int) -> list[Square]:
        squares = [beyond(centres[cell], side, step) for step in range(1, length + 1)]
        tiles.update(dict.fromkeys(squares, FLOOR))
        return squares

    edges: tuple[tuple[int, Facing], ...] = ((0, "N"), (high - 1, "S"))
    mouths = [((column, row), side) for column in range(wide) for row, side in edges]
    mouths = [(cell, side) for cell, side in mouths if cell not in (start, far)]
    entries = tuple(
        Entry(id=name, at=stub(cell, side, rng.randint(2, _LONGEST_STUB) + (cell in rooms))[-1], side=side)
        for name, (cell, side) in zip("ABCDE", rng.sample(mouths, min(rng.randint(3, 5), len(mouths))), strict=False)
    )
    way_out, lock = Exit(at=stub(far, "E", 3)[-1], side="E"), tuple(stub(start, "W", _LOCK_LENGTH))
    width, height = (1 + max(square[axis] for square in tiles) for axis in (0, 1))
    rows = tuple("".join(tiles.get((x, y), WALL) for x in range(width)) for y in range(height))
    return Deck(
        rows, entries, way_out, lock, centres[start], *(_room(centres[cell]) for cell in (middle, far, other_far))
    )
