"""One piece acts at a time, and pays for it (S8, S9)."""

from mypy_extensions import i64

from engine.stealers.rules.board import NONE
from engine.stealers.rules.narration import tell_payment
from engine.stealers.rules.position import STEALERS_PHASE, Piece, Position
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import MARINES


def price_for(piece: Piece, cost: i64) -> i64:
    """S8: a finished piece acts only on CP, so nothing is free to it."""
    return max(cost, 1) if piece.finished else cost


def why_not_paying(piece: Piece, price: i64, cp: i64) -> str | None:
    if piece.side == MARINES:
        if price <= piece.ap + cp:
            return None
        if piece.finished:
            return "This Marine is finished: he acts only on command points, and too few are left (S8, S9)."
        return "This Marine has too few action points left, even with the command points (S9)."
    if piece.finished:
        return "This piece is finished, since another has acted after it (S8)."
    return None if price <= piece.ap else "This piece has too few action points left (S11)."


def finish(piece: Piece) -> None:
    piece.finished = True
    piece.ap = 0


def is_interrupt(position: Position, piece: Piece) -> bool:
    return piece.side == MARINES and position.phase == STEALERS_PHASE


def activate(position: Position, piece: Piece) -> None:
    """S8: when another piece of its side acts, the active one is finished. S29: an interrupt leaves it active."""
    if position.active != piece.number and not is_interrupt(position, piece):
        if position.active != NONE:
            finish(position.pieces[position.active])
        position.active = piece.number


def pay(state: GameState, piece: Piece, price: i64) -> None:
    """S9: AP are used first, and CP pay the rest."""
    cp = price - piece.ap
    if cp <= 0:
        piece.ap -= price
        return
    piece.ap = 0
    state.cp -= cp
    state.position.cp_spent += cp
    if state.log is not None:
        tell_payment(state, piece, cp, is_interrupt(state.position, piece))
