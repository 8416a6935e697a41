"""A roll of up to 15 dice, packed into one number so that rolling makes no object: four bits count each face."""

from typing import Final

from mypy_extensions import i64

NO_DICE: Final[i64] = 0
_BITS: Final[i64] = 4
_MOST_ALIKE: Final[i64] = 15


def with_die(roll: i64, face: i64) -> i64:
    return roll + (1 << (face * _BITS))


def without_die(roll: i64, face: i64) -> i64:
    return roll - (1 << (face * _BITS))


def showing(roll: i64, face: i64) -> i64:
    """How many dice show this face."""
    return (roll >> (face * _BITS)) & _MOST_ALIKE


def reaching(roll: i64, score: i64) -> i64:
    """How many dice show `score` or more."""
    found: i64 = 0
    for face in range(max(score, 1), i64(7)):
        found += showing(roll, face)
    return found


def highest(roll: i64) -> i64:
    """0 for no dice."""
    face: i64 = 6
    while face > 0 and showing(roll, face) == 0:
        face -= 1
    return face


def lowest(roll: i64) -> i64:
    """0 for no dice."""
    for face in range(i64(1), i64(7)):
        if showing(roll, face) > 0:
            return face
    return 0


def has_alike(roll: i64, dice: i64) -> bool:
    """With 2, whether there is a double; with 3, a triple."""
    while roll != NO_DICE:
        if roll & _MOST_ALIKE >= dice:
            return True
        roll >>= _BITS
    return False
