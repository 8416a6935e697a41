"""Who sees what (S4, S5). A line is walked when it is asked for, and the first thing in its way ends the walk."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from engine.stealers.rules.board import OPAQUE, WALL, Board, magnitude
from engine.stealers.rules.directions import (
    EAST,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    direction_of,
)
from engine.stealers.rules.position import Piece, Position

_OPEN: Final[u8] = 1
_HIDDEN: Final[u8] = 2


def line_is_clear(board: Board, cells: vec[i64], start: i64, end: i64, blockers: i64) -> bool:
    """S5: no square that the line between the centres crosses blocks it, nor both squares beside a corner on it."""
    dx = board.xs[end] - board.xs[start]
    dy = board.ys[end] - board.ys[start]
    across = EAST if dx > 0 else WEST
    down = SOUTH if dy > 0 else NORTH
    slant = (SOUTH_EAST if dx > 0 else SOUTH_WEST) if dy > 0 else (NORTH_EAST if dx > 0 else NORTH_WEST)
    width, height = magnitude(dx), magnitude(dy)
    # Below 0 the line next leaves its square by a side, above 0 by the top or bottom, and at 0 through the corner.
    lean = height - width
    square = start
    while square != end:
        if lean < 0:
            square = board.beside(square, across)
            lean += 2 * height
        elif lean > 0:
            square = board.beside(square, down)
            lean -= 2 * width
        else:
            if cells[board.beside(square, across)] & blockers and cells[board.beside(square, down)] & blockers:
                return False
            square = board.beside(square, slant)
            lean += 2 * (height - width)
        if square != end and cells[square] & blockers:
            return False
    return True


def depth_and_breadth(board: Board, square: i64, facing: i64, target: i64) -> tuple[i64, i64]:
    """How far the target lies in front of a piece with this facing, and how far to either side."""
    dx = board.xs[target] - board.xs[square]
    dy = board.ys[target] - board.ys[square]
    direction = direction_of(facing)
    if direction == EAST or direction == WEST:
        return (dx if direction == EAST else -dx), magnitude(dy)
    return (dy if direction == SOUTH else -dy), magnitude(dx)


def in_arc(board: Board, square: i64, facing: i64, target: i64) -> bool:
    """S4: the fire arc is the front quarter, its edges included."""
    depth, breadth = depth_and_breadth(board, square, facing, target)
    return depth > 0 and depth >= breadth


def in_line(position: Position, start: i64, end: i64) -> bool:
    return line_is_clear(position.board, position.cells, start, end, OPAQUE)


def sees(position: Position, marine: Piece, square: i64) -> bool:
    """S4: he sees the half of the board in front of him, his own row or column included."""
    depth = depth_and_breadth(position.board, marine.square, marine.facing, square)[0]
    return depth >= 0 and in_line(position, marine.square, square)


def can_aim_at(position: Position, piece: Piece, square: i64, reach: i64) -> bool:
    """The square is in sight, in the fire arc and in range."""
    depth, breadth = depth_and_breadth(position.board, piece.square, piece.facing, square)
    return depth > 0 and depth >= breadth and depth <= reach and in_line(position, piece.square, square)


def is_seen(position: Position, square: i64) -> bool:
    """Walls hide it from most Marines, and that is remembered."""
    board = position.board
    known = board.sightlines_from(square)
    for marine in position.marines:
        if known[marine.square] == _HIDDEN:
            continue
        if known[marine.square] != _OPEN:
            known[marine.square] = _OPEN if line_is_clear(board, board.cells, marine.square, square, WALL) else _HIDDEN
        if sees(position, marine, square):
            return True
    return False


def is_seen_with(position: Position, square: i64, changed: i64, toggled: i64) -> bool:
    """Whether a Marine would see `square` if the `toggled` things on the square `changed` came or went."""
    position.cells[changed] ^= toggled
    seen = is_seen(position, square)
    position.cells[changed] ^= toggled
    return seen


def is_beside_marine(position: Position, square: i64) -> bool:
    for marine in position.marines:
        if position.board.range_between(marine.square, square) <= 1:
            return True
    return False
