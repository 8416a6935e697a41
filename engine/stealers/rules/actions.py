"""What all actions share: one piece acts at a time, and pays for it (S8, S9)."""

from mypy_extensions import i64

from engine.stealers.rules.board import NONE
from engine.stealers.rules.moves import ACTIONS, TURN, UNJAM
from engine.stealers.rules.narration import tell_of_piece
from engine.stealers.rules.position import Piece, Position, is_interrupt
from engine.stealers.rules.shooting import has_free_shot
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import MARINES
from engine.stealers.rules.verb import Action


def is_free_shot(position: Position, piece: Piece, verb: Action) -> bool:
    return verb.is_shot and has_free_shot(position, piece)


def _price(position: Position, piece: Piece, verb: Action, detail: i64) -> i64:
    """S8: a finished piece acts only on CP, so nothing but the free shot is free to it."""
    if is_free_shot(position, piece, verb):
        return 0
    cost = verb.cost(position, piece, detail)
    return max(cost, 1) if piece.finished else cost


def price_of(position: Position, piece: Piece, verb: i64, detail: i64) -> i64:
    """What this piece would pay now, in AP and CP together."""
    return _price(position, piece, ACTIONS[verb], detail)


def _why_not_paying(piece: Piece, price: i64, cp: i64) -> str | None:
    if piece.side == MARINES:
        if price <= piece.ap + cp:
            return None
        if piece.finished:
            return "This Marine is finished: he acts only on command points, and too few are left (S8, S9)."
        return "This Marine has too few action points left, even with the command points (S9)."
    if piece.finished:
        return "This piece is finished, since another has acted after it (S8)."
    return None if price <= piece.ap else "This piece has too few action points left (S11)."


def why_not_verb(position: Position, piece: Piece, verb: Action, detail: i64, cp: i64) -> str | None:
    """For a piece whose side may act now, with so many CP to spend."""
    if piece.square == NONE and not verb.for_lurkers:
        return "A lurker can only enter or convert (S16)."
    reason = verb.why_not(position, piece, detail)
    return reason if reason is not None else _why_not_paying(piece, _price(position, piece, verb, detail), cp)


def why_not_action(position: Position, piece: Piece, verb: i64, detail: i64, cp: i64) -> str | None:
    return why_not_verb(position, piece, ACTIONS[verb], detail, cp)


def _activate(position: Position, piece: Piece) -> None:
    """S8: when another piece of its side acts, the active one is finished. S29: an interrupt leaves it active."""
    if position.active != piece.number and not is_interrupt(position, piece):
        if position.active != NONE:
            position.pieces[position.active].finish()
        position.active = piece.number


def _pay(state: GameState, piece: Piece, price: i64) -> None:
    """S9: AP are used first, and CP pay the rest."""
    cp = price - piece.ap
    if cp <= 0:
        piece.ap -= price
        return
    piece.ap = 0
    state.cp -= cp
    state.position.cp_spent += cp
    if state.log is not None:
        tell_of_piece(state, piece, f"{'interrupts for' if is_interrupt(state.position, piece) else 'spends'} {cp} CP")


def act(state: GameState, piece: Piece, verb: Action, detail: i64) -> None:
    position = state.position
    price = _price(position, piece, verb, detail)
    _activate(position, piece)
    _pay(state, piece, price)
    position.actor = piece.number
    if verb.number != UNJAM or not position.numbers.unjam_keeps_overwatch:
        piece.overwatch = False  # S25, S46
    piece.guard = False  # S44
    if not verb.keeps_aim:
        piece.aim = NONE
    if price > 0:  # S12. A free action does not part two turns, or the pair could be repeated for ever.
        piece.just_turned = False
        piece.just_switched = False
    start = piece.square
    verb.apply(state, piece, detail)
    position.last_verb = verb.number
    position.acted_on = start if piece.square == NONE else piece.square
    turn_counts = verb.number == TURN and position.numbers.turn_and_shoot and piece.side == MARINES  # S46
    position.stepper = piece.number if verb.is_step or turn_counts else NONE
