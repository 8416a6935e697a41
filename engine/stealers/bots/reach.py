"""Every node that a Marine can get to with the points that he has, and the cheapest way to each."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.atlas import filled
from engine.stealers.rules.board import CLOSED_DOOR, FIRE, NONE, OBSTACLE, PIECE
from engine.stealers.rules.position import Piece, Position

LONGEST_MOVE: Final[i64] = 14
OUT_OF_REACH: Final[i64] = 99

_QUEUE: Final[i64] = 16384


@final
class Reach:
    def __init__(self, squares: i64) -> None:
        self.costs = filled(squares * 4, OUT_OF_REACH)
        self.before = filled(squares * 4, NONE)
        self.squares = filled(squares, 0)  # those that have a node in reach
        self.count: i64 = 0
        self._listed = filled(squares, 0)
        self._queue = filled(_QUEUE, 0)

    def _forget(self) -> None:
        costs, squares, listed = self.costs, self.squares, self._listed
        for index in range(self.count):
            square = squares[index]
            listed[square] = 0
            for node in range(square * 4, square * 4 + 4):
                costs[node] = OUT_OF_REACH

    def explore(self, position: Position, marine: Piece, points: i64, links: vec[i64]) -> None:
        """The Marine must have been lifted out of `position.cells`. He opens the doors that he goes through."""
        self._forget()
        costs, before, squares, listed, queue = self.costs, self.before, self.squares, self._listed, self._queue
        cells, near, step_costs = position.cells, position.board.near, marine.kind.step_costs
        turn, about_turn, door = max(marine.kind.turn, 1), max(marine.kind.about_turn, 1), position.numbers.door
        start = marine.square * 4 + marine.facing
        costs[start] = 0
        before[start] = NONE
        queue[0] = start
        squares[0] = marine.square
        listed[marine.square] = 1
        count: i64 = 1
        head: i64 = 0
        tail: i64 = 1
        while head < tail and tail < _QUEUE - 12:
            node = queue[head]
            head += 1
            square, facing, spent = node >> 2, node & 3, costs[node]
            barred = PIECE if cells[square] & FIRE else PIECE | FIRE
            slot = square * 9
            while links[slot] >= 0:
                link = links[slot]
                slot += 1
                eighths = (link - facing * 2) & 7
                cost = spent + step_costs[eighths]
                onward = link >> 3
                if cost > points or cells[onward] & barred:
                    continue
                if cells[onward] & CLOSED_DOOR:
                    cost += door
                    if cost > points or (eighths + 1) & 7 > 2:
                        continue
                reached = onward * 4 + facing
                if cost >= costs[reached]:
                    continue
                if link & 1 and cells[near[square * 8 + (link & 7) - 1]] & OBSTACLE:  # noqa: SIM102
                    if cells[near[square * 8 + ((link + 1) & 7)]] & OBSTACLE:
                        continue
                costs[reached] = cost
                before[reached] = node
                if not listed[onward]:
                    listed[onward] = 1
                    squares[count] = onward
                    count += 1
                if cost < points:
                    queue[tail] = reached
                    tail += 1
            if before[node] >> 2 == square:
                continue  # he has only just turned
            for turns in range(i64(1), i64(4)):
                cost = spent + (about_turn if turns == 2 else turn)
                reached = square * 4 + ((facing + turns) & 3)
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

    def strides_into(self, node: i64) -> i64:
        """How many steps, up to 3, end the way to this node: each gives a free shot."""
        before = self.before
        strides: i64 = 0
        while strides < 3 and before[node] != NONE and before[node] >> 2 != node >> 2:
            node = before[node]
            strides += 1
        return strides
