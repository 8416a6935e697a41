"""What a move would cost and do, and its exact odds, for a player who has not made it yet.

Every answer comes from asking the rules themselves, and none depends on a secret but the `cp` that it is given.
"""

from dataclasses import dataclass
from fractions import Fraction

from engine.core.errors import IllegalMove
from engine.core.runtime.state import State
from engine.stealers.rules import actions, blips, combat, fire, legal, moves, notation, odds, shooting, sight, weapons
from engine.stealers.rules.board import CLOSED_DOOR, FACING_NAMES, PIECE
from engine.stealers.rules.directions import (
    FACINGS,
    direction_of,
    rotated,
)
from engine.stealers.rules.interface import StealersState
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.tables import Kind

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
    weapon = piece.weapon
    aimed = weapon.shoots and not shooting.has_free_shot(position, piece)
    bonus = shooting.sustained_bonus(position, piece, _square(position, target)) if aimed else 0
    return odds.kill_chance(weapon, bonus, _kind_at(position, _square(position, target)))


def _kind_at(position: Position, square: int) -> Kind | None:
    return position.piece_on(square).kind if position.holds(square, PIECE) else None


def full_auto_odds(state: State, shooter: str) -> dict[str, Fraction]:
    """For each square of the first pass, Marines' too, the chance that this pass destroys what is there (S34)."""
    position = position_of(state)
    piece = _piece_at(position, shooter)
    return {
        position.board.places[square]: odds.full_auto_chance(piece.weapon, _kind_at(position, square))
        for square in weapons.full_auto_targets(position, piece)
    }


def burst_odds(state: State, shooter: str, *, full_auto: bool = False) -> Fraction:
    """The chance that his next shot, or a full auto, bursts his weapon (S33)."""
    piece = _piece_at(position_of(state), shooter)
    return odds.burst_chance(piece.weapon, piece.fired + (piece.weapon.full_auto_rounds if full_auto else 1))


def fight_odds(state: State, attacker: int, target: str, origin: str | None = None) -> Fight:
    """For the piece with this `id`, against the piece, door or object on `target`, before any psi (S21, S35 to S44).

    It attacks from `origin`, or else from where it stands.
    """
    position = position_of(state)
    own, square = position.pieces[attacker], _square(position, target)
    if not position.holds(square, PIECE):
        hits = odds.strike_chance(own.kind, combat.score_needed(position, own.kind, square))
        breaks = odds.break_chance(own.kind) if position.holds(square, CLOSED_DOOR) else hits
        return Fight(breaks, 1 - breaks, Fraction(0))
    other = position.piece_on(square)
    is_faced = position.ahead_of(other) == (_square(position, origin) if origin else own.square)
    wins, loses = odds.fight_chances(own.kind, other.kind, is_faced, other.guard)
    return Fight(wins, 1 - wins - loses, loses)


def psi_results(state: State) -> dict[int, str]:
    """At a `psi` decision: what spending none comes to, then each least amount that comes to more (S37)."""
    position = position_of(state)
    fight, fighter = position.combat, position.pieces[position.subject]
    assert fight is not None
    is_attacker = fighter.number == position.actor
    margin = fight.attack - fight.defence if is_attacker else fight.defence - fight.attack
    if not position.holds(fight.square, PIECE):
        lost, tied, won = "fail", "fail", "hit"
    elif fight.strikes_back:
        lost, tied, won = "die", "tie", "kill"
    else:
        lost, tied, won = ("fail", "fail", "kill") if is_attacker else ("die", "live", "live")
    least: dict[str, int] = {}
    for points in range(fighter.psi + 1):
        least.setdefault(won if margin + points > 0 else lost if margin + points < 0 else tied, points)
    return {points: result for result, points in least.items()}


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
