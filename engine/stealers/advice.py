"""What a player may want to know before he moves: where a piece can go, at what cost, and the exact odds.

Every answer comes from asking the rules themselves, and none depends on a secret but the `cp` that it is given.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count

from engine.core.errors import IllegalMove
from engine.core.runtime.state import State
from engine.stealers.rules import actions, blips, fire, legal, moves, notation, odds, shooting, sight
from engine.stealers.rules.board import CLOSED_DOOR, FACING_NAMES, NONE, PIECE
from engine.stealers.rules.directions import (
    FACINGS,
    direction_of,
    rotated,
)
from engine.stealers.rules.interface import StealersState
from engine.stealers.rules.position import TO_ACT, Piece, Position
from engine.stealers.rules.tables import MARINES

# More CP than any rule can ask for: with these, only paying can never be the reason for a refusal.
ANY_CP = 999


@dataclass(frozen=True)
class Route:
    """`moves` take a piece over `squares`, past so many overwatch `shots`. Of the `cost`, AP do not cover `cp`."""

    moves: tuple[str, ...] = ()
    squares: tuple[str, ...] = ()
    cost: int = 0
    cp: int = 0
    shots: int = 0


@dataclass(frozen=True)
class Reach:
    """The cheapest way to each square; and to each closed door to open it, and each enemy to attack it."""

    squares: dict[str, Route]
    doors: dict[str, Route]
    attacks: dict[str, Route]


@dataclass(frozen=True)
class Fight:
    """From the attacker's side. A door never wins."""

    wins: Fraction
    ties: Fraction
    loses: Fraction


def _position(state: State) -> Position:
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
    position = _position(state)
    try:
        return legal.why_not_move(position, cp, notation.read_move(position, move)) or ""
    except IllegalMove as refused:
        return str(refused)


def price(state: State, move: str) -> tuple[int, int] | None:
    """The AP and the CP of an action, if nothing but paying can bar it."""
    if refusal(state, move, ANY_CP):
        return None
    position = _position(state)
    number = notation.read_move(position, move)
    piece = position.pieces[moves.piece_of(number)]
    cost = actions.price_of(position, piece, moves.verb_of(number), moves.detail_of(number))
    return min(cost, piece.ap), max(0, cost - piece.ap)


def must_wait(state: State, entry: str) -> bool:
    """Whether a blip that is placed there now cannot enter this turn (S15)."""
    position = _position(state)
    names = [known.name for known in position.tables.entries]
    return state.phase_name() != "setup" and blips.must_wait(position, names.index(entry))


# Odds


def shot_odds(state: State, shooter: str, target: str) -> Fraction:
    """The chance that a shot kills, with sustained fire (S22 to S24), or that fire kills one piece in it (S27)."""
    position = _position(state)
    piece = _piece_at(position, shooter)
    weapon = piece.kind.weapon
    aimed = weapon.shoots and not shooting.has_free_shot(position, piece)
    bonus = shooting.sustained_bonus(position, piece, _square(position, target)) if aimed else 0
    return odds.kill_chance(weapon, bonus)


def fight_odds(state: State, attacker: int, target: str) -> Fight:
    """For the piece with this `id`, against the piece or the door on `target` (S21)."""
    position = _position(state)
    own = position.pieces[attacker].kind
    if not position.holds(_square(position, target), PIECE):
        breaks = odds.break_chance(own)
        return Fight(breaks, 1 - breaks, Fraction(0))
    other = _piece_at(position, target).kind
    wins, loses = odds.win_chance(own, other), odds.win_chance(other, own)
    return Fight(wins, 1 - wins - loses, loses)


# Sight and fire


def would_burn(state: State, target: str) -> list[str]:
    position = _position(state)
    return [position.board.places[square] for square in fire.spread_from(position, _square(position, target))]


def section_of(state: State, place: str) -> list[str]:
    board = _position(state).board
    return [board.places[square] for square in board.sections[board.section_of[_square(_position(state), place)]]]


def watched(state: State) -> tuple[set[str], set[str]]:
    """The squares that a Marine sees, and those that overwatch covers."""
    position = _position(state)
    places = position.board.places
    seen = [square for square in range(len(places)) if sight.is_seen(position, square)]
    covered = (square for square in seen if any(shooting.covers(position, m, square) for m in position.marines))
    return {places[square] for square in seen}, {places[square] for square in covered}


def facing_the_marines(state: State, place: str) -> str:
    """The facing that looks along the shortest way to a Marine."""
    position = _position(state)
    board, square = position.board, _square(position, place)
    fields = [board.steps_from(marine.square) for marine in position.marines]

    def steps(facing: int, eighths: int) -> int:
        beside = board.beside(square, rotated(direction_of(facing), eighths))
        return min((int(field[beside]) for field in fields), default=0)

    return FACING_NAMES[min(range(FACINGS), key=lambda f: (steps(f, 0), min(steps(f, -1), steps(f, 1))))]


# Routes

# A square, a facing, and whether the last action was a turn (S12).
_Stance = tuple[int, int, bool]


class _Search:
    """Walks a stand-in over a copy of the position, cheapest first, and asks the rules at every stance."""

    def __init__(self, position: Position, number: int, cp: int) -> None:
        self.position = position.clone()
        self.piece = self.position.pieces[number]
        self.ap = self.piece.ap
        self.budget = self.ap + (cp if self.piece.side == MARINES else 0)
        self.places = position.board.places

    def _take(self, stance: _Stance) -> None:
        piece = self.piece
        if piece.square != NONE:
            self.position.lift(piece)
        self.position.put(piece, stance[0])
        piece.facing, piece.just_turned = stance[1:]

    def _after(self, route: Route, verb: int, detail: int) -> Route | None:
        """`route` and one more action, if the rules and the budget allow it."""
        position, piece = self.position, self.piece
        if actions.why_not_action(position, piece, verb, detail, ANY_CP) is not None:
            return None
        cost = route.cost + actions.price_of(position, piece, verb, detail)
        move = notation.move_text(position, moves.action(verb, piece.number, detail))
        longer = replace(route, moves=(*route.moves, move), cost=cost, cp=max(0, cost - self.ap))
        return longer if cost <= self.budget else None

    def _onward(self, route: Route) -> Iterator[tuple[Route, _Stance]]:
        piece = self.piece
        if piece.square == NONE:
            entry = self.position.tables.entries[piece.entry]
            if entered := self._after(route, moves.ENTER, 0):
                piece.entry = NONE
                yield replace(entered, squares=(self.places[entry.square],)), (entry.square, entry.inward, False)
            return
        for direction in (0, 2, 4, 6, 1, 3, 5, 7):  # straight lines look more like what was meant
            if stepped := self._after(route, moves.MOVE, direction):
                square = self.position.board.beside(piece.square, direction)
                yield replace(stepped, squares=(*route.squares, self.places[square])), (square, piece.facing, False)
        for facing in range(4):
            if turned := self._after(route, moves.TURN, facing):
                yield turned, (piece.square, facing, True)

    def _under_fire(self, route: Route, square: int) -> Route:
        if self.piece.side == MARINES or self.piece.is_blip:
            return route
        shots = sum(shooting.covers(self.position, marine, square) for marine in self.position.marines)
        return replace(route, shots=route.shots + shots)

    def _note_deeds(self, route: Route, reach: Reach) -> None:
        position, piece = self.position, self.piece
        for direction in range(8):
            door = position.board.beside(piece.square, direction)
            if position.holds(door, CLOSED_DOOR) and (opened := self._after(route, moves.DOOR, direction)):
                reach.doors.setdefault(self.places[door], opened)
        if attacked := self._after(route, moves.ATTACK, 0):
            reach.attacks.setdefault(self.places[position.ahead_of(piece)], attacked)

    def run(self, most_actions: int | None) -> Reach:
        piece, reach, order = self.piece, Reach({}, {}, {}), count()
        start: _Stance = (piece.square, piece.facing, piece.just_turned)
        queue, done = [((0, 0, 0, next(order)), Route(), start)], set()
        while queue:
            _, route, stance = heapq.heappop(queue)
            if stance in done:
                continue
            done.add(stance)
            if stance[0] != start[0]:
                reach.squares.setdefault(self.places[stance[0]], route)
            if len(route.moves) == most_actions:
                continue
            if stance[0] != NONE:
                self._take(stance)
                self._note_deeds(route, reach)
            for onward, reached in list(self._onward(route)):
                if reached not in done:
                    self._take(reached)
                    longer = self._under_fire(onward, reached[0])
                    heapq.heappush(
                        queue, ((longer.cost, longer.shots, len(longer.moves), next(order)), longer, reached)
                    )
        return reach


def reach_of(state: State, piece: int, cp: int) -> Reach:
    """For the piece with this `id`, which may be lurking. Of equally cheap routes, the one that draws least fire."""
    position = _position(state)
    if state.is_over() or legal.why_not_acting(position, position.pieces[piece], moves.MOVE) is not None:
        return Reach({}, {}, {})
    return _Search(position, piece, cp).run(None if position.decision == TO_ACT else 1)
