"""What a move would cost and do, and its exact odds, for a player who has not made it yet.

Every answer comes from asking the rules themselves, and none depends on a secret but the `cp` that it is given.
"""

from dataclasses import dataclass
from fractions import Fraction

from engine.core.errors import IllegalMove
from engine.core.runtime.state import State
from engine.stealers.rules import actions, blips, fire, legal, moves, notation, odds, shooting, sight
from engine.stealers.rules.board import FACING_NAMES, PIECE
from engine.stealers.rules.directions import (
    FACINGS,
    direction_of,
    rotated,
)
from engine.stealers.rules.interface import StealersState
from engine.stealers.rules.position import Piece, Position

# More CP than any rule can ask for: with these, no move is refused for its cost.
ANY_CP = 999


@dataclass(frozen=True)
class Fight:
    """From the attacker's side. A door never wins."""

    wins: Fraction
    ties: Fraction
    loses: Fraction


def position_of(state: State) -> Position:
    assert isinstance(state, StealersState)
    return state.position


def _square(position: Position, place: str) -> int:
    x, y = place.split(",")
    return position.board.numbers[int(x), int(y)]


def _piece_at(position: Position, place: str) -> Piece:
    return position.piece_on(_square(position, place))


# Costs and refusals


def refusal(state: State, move: str, cp: int) -> str:
    """Why the move could not be made with so many CP, or nothing."""
    position = position_of(state)
    try:
        return legal.why_not_move(position, cp, notation.read_move(position, move)) or ""
    except IllegalMove as refused:
        return str(refused)


def price(state: State, move: str) -> tuple[int, int] | None:
    """The AP and the CP of an action, if nothing but paying can bar it."""
    if refusal(state, move, ANY_CP):
        return None
    position = position_of(state)
    number = notation.read_move(position, move)
    piece = position.pieces[moves.piece_of(number)]
    cost = actions.price_of(position, piece, moves.verb_of(number), moves.detail_of(number))
    return min(cost, piece.ap), max(0, cost - piece.ap)


def must_wait(state: State, entry: str) -> bool:
    """Whether a blip that is placed there now cannot enter this turn (S15)."""
    position = position_of(state)
    names = [known.name for known in position.tables.entries]
    return state.phase_name() != "setup" and blips.must_wait(position, names.index(entry))


# Odds


def shot_odds(state: State, shooter: str, target: str) -> Fraction:
    """The chance that a shot kills, with sustained fire (S22 to S24), or that fire kills one piece in it (S27)."""
    position = position_of(state)
    piece = _piece_at(position, shooter)
    weapon = piece.kind.weapon
    aimed = weapon.shoots and not shooting.has_free_shot(position, piece)
    bonus = shooting.sustained_bonus(position, piece, _square(position, target)) if aimed else 0
    return odds.kill_chance(weapon, bonus)


def fight_odds(state: State, attacker: int, target: str) -> Fight:
    """For the piece with this `id`, against the piece or the door on `target` (S21)."""
    position = position_of(state)
    own = position.pieces[attacker].kind
    if not position.holds(_square(position, target), PIECE):
        breaks = odds.break_chance(own)
        return Fight(breaks, 1 - breaks, Fraction(0))
    other = _piece_at(position, target).kind
    wins, loses = odds.win_chance(own, other), odds.win_chance(other, own)
    return Fight(wins, 1 - wins - loses, loses)


# Sight and fire


def would_burn(state: State, target: str) -> list[str]:
    position = position_of(state)
    return [position.board.places[square] for square in fire.spread_from(position, _square(position, target))]


def section_of(state: State, place: str) -> list[str]:
    board = position_of(state).board
    return [board.places[square] for square in board.sections[board.section_of[_square(position_of(state), place)]]]


def watched(state: State) -> tuple[set[str], set[str]]:
    """The squares that a Marine sees, and those that overwatch covers."""
    position = position_of(state)
    places = position.board.places
    seen = [square for square in range(len(places)) if sight.is_seen(position, square)]
    covered = (square for square in seen if any(shooting.covers(position, m, square) for m in position.marines))
    return {places[square] for square in seen}, {places[square] for square in covered}


def facing_the_marines(state: State, place: str) -> str:
    """The facing that looks along the shortest way to a Marine."""
    position = position_of(state)
    board, square = position.board, _square(position, place)
    fields = [board.steps_from(marine.square) for marine in position.marines]

    def steps(facing: int, eighths: int) -> int:
        beside = board.beside(square, rotated(direction_of(facing), eighths))
        return min((int(field[beside]) for field in fields), default=0)

    return FACING_NAMES[min(range(FACINGS), key=lambda f: (steps(f, 0), min(steps(f, -1), steps(f, 1))))]
