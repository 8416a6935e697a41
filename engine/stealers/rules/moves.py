"""Moves as numbers: a verb, the number of the piece that acts, and one more number."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.rules.directions import node_of

# Actions of a piece. The last number is a direction for MOVE and DOOR, a facing for TURN, a square for SHOOT and FLAME.
MOVE: Final[i64] = 0
TURN: Final[i64] = 1
DOOR: Final[i64] = 2
ATTACK: Final[i64] = 3
SHOOT: Final[i64] = 4
FLAME: Final[i64] = 5
OVERWATCH: Final[i64] = 6
UNJAM: Final[i64] = 7
SELF_DESTRUCT: Final[i64] = 8
EXIT: Final[i64] = 9
ENTER: Final[i64] = 10
CONVERT: Final[i64] = 11
# Decisions that are no action. Their number is a square and a facing, an entry point, a square, or a facing.
DEPLOY: Final[i64] = 12
REINFORCE: Final[i64] = 13
PLACE: Final[i64] = 14
FACE: Final[i64] = 15
# These two are whole moves as they stand.
PASS: Final[i64] = 16
END: Final[i64] = 17

VERBS: Final = (
    "move",
    "turn",
    "door",
    "attack",
    "shoot",
    "flame",
    "overwatch",
    "unjam",
    "self-destruct",
    "exit",
    "enter",
    "convert",
    "deploy",
    "reinforce",
    "place",
    "face",
    "pass",
    "end",
)


def action(verb: i64, piece: i64, detail: i64) -> i64:
    return verb | (detail << 5) | (piece << 24)


def choice(verb: i64, detail: i64) -> i64:
    return verb | (detail << 5)


def deployment(square: i64, facing: i64) -> i64:
    return choice(DEPLOY, node_of(square, facing))


def verb_of(move: i64) -> i64:
    return move & 31


def detail_of(move: i64) -> i64:
    return (move >> 5) & 0x7FFFF


def piece_of(move: i64) -> i64:
    return move >> 24


def is_action(move: i64) -> bool:
    return verb_of(move) <= CONVERT
