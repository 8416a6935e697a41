"""A bot's own copy of what stands on each square. It may lift a piece or swing a door there, and never on the board."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.tasks import Trap
from engine.stealers.rules.board import NONE, PIECE, Board
from engine.stealers.rules.directions import is_diagonal, rotated
from engine.stealers.rules.position import Piece, Position

# Marks that only a copy has, above all that the rules keep in a cell.
SCREENED_SHIFT: Final[i64] = 54  # from this bit, the facings in which a Marine stands within two squares
MARINE: Final[i64] = 1 << 58
ON_OVERWATCH: Final[i64] = 1 << 59
TRAP: Final[i64] = 1 << 60  # for the lifted piece
NO_STOPPING: Final[i64] = 1 << 61


def copy_cells(position: Position) -> vec[i64]:
    cells = position.cells[:]
    for marine in position.marines:
        cells[marine.square] |= MARINE | ON_OVERWATCH if marine.overwatch else MARINE
    return cells


def copy_without(position: Position, piece: Piece, traps: list[Trap], own_place: i64) -> vec[i64]:
    """As the piece finds the board: without itself, and with the squares that it must keep off.

    `own_place` is the number of the task that it runs, whose region is no trap to it.
    """
    cells = copy_cells(position)
    if piece.square != NONE:
        cells[piece.square] &= ~(PIECE | MARINE | ON_OVERWATCH)
    for trap in traps:
        if trap.number != own_place and trap.catches(piece):
            for square in trap.squares:
                cells[square] |= NO_STOPPING if trap.may_be_crossed else TRAP
    return cells


def is_squeezed(board: Board, cells: vec[i64], square: i64, direction: i64, obstacles: i64) -> bool:
    """S3: a diagonal step between two obstacles."""
    if not is_diagonal(direction) or not cells[board.beside(square, rotated(direction, -1))] & obstacles:
        return False
    return cells[board.beside(square, rotated(direction, 1))] & obstacles != 0


def pieces_in(board: Board, cells: vec[i64], section: i64) -> i64:
    pieces: i64 = 0
    for square in board.sections[section]:
        pieces += i64(cells[square] & PIECE != 0)
    return pieces
