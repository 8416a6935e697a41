"""Directions, facings and nodes.

Directions run clockwise from north, 0 to 7, and facings from 0 to 3. A node is a square and a facing in one number.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

DIRECTIONS: Final[i64] = 8
FACINGS: Final[i64] = 4
EVERY_FACING: Final[i64] = (1 << FACINGS) - 1  # as a set

NORTH: Final[i64] = 0
NORTH_EAST: Final[i64] = 1
EAST: Final[i64] = 2
SOUTH_EAST: Final[i64] = 3
SOUTH: Final[i64] = 4
SOUTH_WEST: Final[i64] = 5
WEST: Final[i64] = 6
NORTH_WEST: Final[i64] = 7
# The directions of a square's neighbours, in reading order (S1).
READING_ORDER: Final = vec[i64]([NORTH_WEST, NORTH, NORTH_EAST, WEST, EAST, SOUTH_WEST, SOUTH, SOUTH_EAST])


def direction_of(facing: i64) -> i64:
    return facing * 2


def rotated(direction: i64, eighths: i64) -> i64:
    """Clockwise, or the other way for a negative number."""
    return (direction + eighths) & 7


def is_diagonal(direction: i64) -> bool:
    return direction & 1 == 1


def turned(facing: i64, quarters: i64) -> i64:
    """Clockwise, or the other way for a negative number."""
    return (facing + quarters) & 3


def opposite(facing: i64) -> i64:
    return turned(facing, 2)


def bearing(facing: i64, direction: i64) -> i64:
    """The direction as a piece with this facing has it: 0 is straight ahead, 2 to its right, 4 behind."""
    return rotated(direction, -direction_of(facing))


def is_forward(facing: i64, direction: i64) -> bool:
    """Towards one of the front three squares."""
    return rotated(bearing(facing, direction), 1) <= 2


def is_sideways(facing: i64, direction: i64) -> bool:
    return bearing(facing, direction) == 2 or bearing(facing, direction) == 6


def with_facing(facings: i64, facing: i64) -> i64:
    """`facings` is a set, with a bit for each; 0 is the empty one."""
    return facings | (1 << facing)


def has_facing(facings: i64, facing: i64) -> bool:
    return (facings >> facing) & 1 == 1


def node_of(square: i64, facing: i64) -> i64:
    return square * FACINGS + facing


def square_of(node: i64) -> i64:
    return node >> 2


def facing_of(node: i64) -> i64:
    return node & 3
