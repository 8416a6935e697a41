"""The cheapest ways for a piece to reach each square, door and enemy, found by asking the rules."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from engine.core.runtime.state import State
from engine.stealers.previews import ANY_CP, position_of
from engine.stealers.rules import actions, legal, moves, notation, shooting
from engine.stealers.rules.board import CLOSED_DOOR, NONE
from engine.stealers.rules.directions import DIRECTIONS, FACINGS, is_diagonal
from engine.stealers.rules.position import TO_ACT, Position
from engine.stealers.rules.tables import MARINES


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


# A square, a facing, and whether the last action was a turn (S12).
_Stance = tuple[int, int, bool]


class _Search:
    """Dijkstra's search over stances. It moves the piece on a copy of the position, and asks the rules at each."""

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
        for direction in sorted(
            range(DIRECTIONS), key=is_diagonal
        ):  # straight steps first, so that routes do not zigzag
            if stepped := self._after(route, moves.MOVE, direction):
                square = self.position.board.beside(piece.square, direction)
                yield replace(stepped, squares=(*route.squares, self.places[square])), (square, piece.facing, False)
        if climbed := self._after(route, moves.CLIMB, 0):
            square = self.position.board.ladders[piece.square]
            yield replace(climbed, squares=(*route.squares, self.places[square])), (square, piece.facing, False)
        for facing in range(FACINGS):
            if turned := self._after(route, moves.TURN, facing):
                yield turned, (piece.square, facing, True)

    def _under_fire(self, route: Route, square: int) -> Route:
        if self.piece.side == MARINES or self.piece.is_blip:
            return route
        shots = sum(shooting.covers(self.position, marine, square) for marine in self.position.marines)
        return replace(route, shots=route.shots + shots)

    def _note_doors_and_attacks(self, route: Route, reach: Reach) -> None:
        position, piece = self.position, self.piece
        for direction in range(DIRECTIONS):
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
                self._note_doors_and_attacks(route, reach)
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
    position = position_of(state)
    if state.is_over() or legal.why_not_acting(position, position.pieces[piece], moves.MOVE) is not None:
        return Reach({}, {}, {})
    return _Search(position, piece, cp).run(None if position.decision == TO_ACT else 1)
