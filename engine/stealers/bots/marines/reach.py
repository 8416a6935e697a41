"""Every node that a Marine can get to with the points that he has, and the cheapest way to each."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.board_copy import TRAP, is_squeezed
from engine.stealers.bots.geometry import BY_LADDER, LINK_SLOTS, NO_LINK, Geometry, filled, link_direction, link_end
from engine.stealers.rules.board import BLOCKED, CLOSED_DOOR, FIRE, LOCKED, NONE, OBSTACLE, PIECE
from engine.stealers.rules.directions import (
    EVERY_FACING,
    FACINGS,
    bearing,
    facing_of,
    has_facing,
    is_forward,
    node_of,
    square_of,
    turned,
)
from engine.stealers.rules.position import Piece, Position

LONGEST_MOVE: Final[i64] = 24
OUT_OF_REACH: Final[i64] = 999

_SIDEWAYS: Final[i64] = 2  # a bearing
_QUEUE: Final[i64] = 16384
_MOST_FREE_SHOTS: Final[i64] = 3


@final
class Reach:
    def __init__(self, geometry: Geometry) -> None:
        squares = geometry.board.size + 1
        self._useful_facings: Final = geometry.useful_facings
        self.costs: Final = filled(squares * FACINGS, OUT_OF_REACH)
        self.before: Final = filled(squares * FACINGS, NONE)
        self.squares: Final = filled(squares, 0)  # the first `count` have a node in reach
        self.count: i64 = 0
        self._is_listed: Final = filled(squares, 0)
        self._queue: Final = filled(min(squares * FACINGS * 4, _QUEUE) + LINK_SLOTS + FACINGS, 0)

    def _forget(self) -> None:
        costs = self.costs
        for index in range(self.count):
            square = self.squares[index]
            self._is_listed[square] = 0
            for facing in range(FACINGS):
                costs[node_of(square, facing)] = OUT_OF_REACH

    def explore(self, position: Position, cells: vec[i64], marine: Piece, points: i64, links: vec[i64]) -> None:
        """`cells` is a copy without him. He opens the doors that he goes through."""
        self._forget()
        costs, before, squares, is_listed, queue = self.costs, self.before, self.squares, self._is_listed, self._queue
        board, step_costs, door = position.board, marine.kind.step_costs, position.numbers.door
        turn, about_turn = max(marine.kind.turn, i64(marine.finished)), max(marine.kind.about_turn, 1)
        never_sidles = step_costs[_SIDEWAYS] > LONGEST_MOVE and about_turn <= 2 * turn
        start = node_of(marine.square, marine.facing)
        costs[start] = 0
        before[start] = NONE
        queue[0] = start
        squares[0] = marine.square
        is_listed[marine.square] = 1
        count: i64 = 1
        head: i64 = 0
        tail: i64 = 1
        while head < tail and tail < len(queue) - LINK_SLOTS - FACINGS:
            node = queue[head]
            head += 1
            square, facing, spent = square_of(node), facing_of(node), costs[node]
            barred = PIECE | TRAP | BLOCKED if cells[square] & FIRE else PIECE | TRAP | BLOCKED | FIRE
            slot = square * LINK_SLOTS
            while links[slot] != NO_LINK:
                direction, onward = link_direction(links[slot]), link_end(links[slot])
                slot += 1
                cost = spent + (marine.kind.climb if direction == BY_LADDER else step_costs[bearing(facing, direction)])
                if cost > points or cells[onward] & barred:
                    continue
                if cells[onward] & CLOSED_DOOR:
                    cost += door
                    if (
                        cost > points
                        or not is_forward(facing, direction)
                        or cells[onward] & LOCKED
                        or direction == BY_LADDER
                    ):
                        continue
                reached = node_of(onward, facing)
                if cost >= costs[reached] or is_squeezed(board, cells, square, direction, OBSTACLE):
                    continue
                costs[reached] = cost
                before[reached] = node
                if not is_listed[onward]:
                    is_listed[onward] = 1
                    squares[count] = onward
                    count += 1
                if cost < points:
                    queue[tail] = reached
                    tail += 1
            if square_of(before[node]) == square:
                continue  # two turns in a row are never better than one
            useful = self._useful_facings[square] if never_sidles else EVERY_FACING
            for quarters in range(i64(1), FACINGS):
                if not has_facing(useful, turned(facing, quarters)):
                    continue
                cost = spent + (about_turn if quarters == 2 else turn)
                if node == start and cost == 0 and marine.just_turned:
                    cost = position.numbers.repeated_turn
                reached = node_of(square, turned(facing, quarters))
                if cost <= points and cost < costs[reached]:
                    costs[reached] = cost
                    before[reached] = node
                    if cost < points:
                        queue[tail] = reached
                        tail += 1
        self.count = count

    def path_to(self, node: i64) -> vec[i64]:
        """Backward: the last node first, and without the start."""
        path = vec[i64]()
        while self.before[node] != NONE:
            path = append(path, node)
            node = self.before[node]
        return path

    def opens_a_door(self, cells: vec[i64], node: i64) -> bool:
        while node != NONE and not cells[square_of(node)] & CLOSED_DOOR:
            node = self.before[node]
        return node != NONE

    def steps_into(self, node: i64) -> i64:
        """How many steps in a row end the way to this node: each gives a free shot."""
        before = self.before
        steps: i64 = 0
        while steps < _MOST_FREE_SHOTS and before[node] != NONE and square_of(before[node]) != square_of(node):
            node = before[node]
            steps += 1
        return steps
