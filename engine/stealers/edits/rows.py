"""A board's rows as a table of floor squares, and back."""

import re
from collections.abc import Mapping
from functools import lru_cache

from engine.stealers.edits.geometry import box_of
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import CLOSED_DOOR, OPEN_DOOR, WALL, Square

Tiles = Mapping[Square, str]

BLANK = StealersScenario(rows=())
_DOOR = re.compile(f"[{CLOSED_DOOR}{OPEN_DOOR}]")


@lru_cache(maxsize=4)
def _tiles(rows: tuple[str, ...]) -> dict[Square, str]:
    return {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != WALL}


def tiles_of(scenario: StealersScenario) -> dict[Square, str]:
    """The caller's own copy."""
    return _tiles(scenario.rows).copy()


def doors_of(scenario: StealersScenario) -> Tiles:
    return {(door.start(), y): door[0] for y, row in enumerate(scenario.rows) for door in _DOOR.finditer(row)}


def door_angle(scenario: StealersScenario, square: Square) -> float:
    """A door stands across the way through it: 0 for a passage from north to south."""
    x, y = square
    across = (scenario.tile((x - 1, y)) != WALL) + (scenario.tile((x + 1, y)) != WALL)
    return 90.0 if across > (scenario.tile((x, y - 1)) != WALL) + (scenario.tile((x, y + 1)) != WALL) else 0.0


def rows_of(tiles: Tiles, shift: Square = (0, 0)) -> tuple[str, ...]:
    if not tiles:
        return ()
    (_, _, right, bottom), (dx, dy) = box_of(tiles), shift
    grid = [[WALL] * (right + dx + 1) for _ in range(bottom + dy + 1)]
    for (x, y), tile in tiles.items():
        grid[y + dy][x + dx] = tile
    return tuple(map("".join, grid))
