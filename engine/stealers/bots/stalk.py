"""A closer look than `Prowl` takes, by square and facing: it finds the ways in that need no turn under fire."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.atlas import filled
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.odds import ONE, SHIFT
from engine.stealers.bots.prowl import AP_WORTH, LONGEST_MOVE, Prowl, safety_of
from engine.stealers.rules.board import CLOSED_DOOR, FIRE, NONE, OBSTACLE, PIECE
from engine.stealers.rules.movement import is_squeezed
from engine.stealers.rules.position import Piece, Position

_QUEUE: Final[i64] = 8192


@final
class Stalk:
    """A node is four times a square, plus a facing. What the Marines have of each square is left in `prowl.watch`."""

    def __init__(self, lore: Lore) -> None:
        nodes = (lore.tables.board.size + 1) * 4
        self.prowl = Prowl(lore)
        self.spent = filled(nodes, NONE)  # `NONE` for a node out of reach
        self.alive = filled(nodes, 0)
        self._before = filled(nodes, NONE)
        self._queue = filled(_QUEUE, 0)
        self._queued: i64 = 0

    def _offer(self, node: i64, cost: i64, chance: i64, before: i64) -> None:
        known = self.spent[node]
        if known == NONE or chance - cost * AP_WORTH > self.alive[node] - known * AP_WORTH:
            self.spent[node], self.alive[node], self._before[node] = cost, chance, before
            self._queue[self._queued] = node
            self._queued += 1

    def explore(self, position: Position, stealer: Piece, start: i64, points: i64, links: vec[i64]) -> None:
        """The Stealer must have been lifted out of `position.cells`. `points` are those left on the node `start`."""
        for index in range(self._queued):
            self.spent[self._queue[index]] = NONE
        self._queued = 0
        self.prowl.forget()
        first = self.prowl.look_at(position, start >> 2)
        self._offer(start, 0, safety_of(first) if stealer.square == NONE else ONE, NONE)
        points = min(points, LONGEST_MOVE)
        head: i64 = 0
        while head < self._queued and self._queued < _QUEUE - 8:
            node = self._queue[head]
            head += 1
            if self._before[node] >> 2 != node >> 2:  # two turns in a row are never better than one
                self._turn_on(position, stealer, node, points, node == start and stealer.just_turned)
            cost = self.spent[node] + stealer.kind.step_costs[0]
            if cost <= points:
                self._step_from(position, node, cost, points, links)

    def _turn_on(self, position: Position, stealer: Piece, node: i64, points: i64, again: bool) -> None:
        chance = self.alive[node] * safety_of(self.prowl.watch[node >> 2]) >> SHIFT
        for quarters in range(i64(1), i64(4)):
            cost = stealer.kind.about_turn if quarters == 2 else stealer.kind.turn
            cost = self.spent[node] + (position.numbers.repeated_turn if again and cost == 0 else cost)
            if cost <= points:
                self._offer((node & ~3) | ((node + quarters) & 3), cost, chance, node)

    def _step_from(self, position: Position, node: i64, so_far: i64, points: i64, links: vec[i64]) -> None:
        cells, prowl = position.cells, self.prowl
        square, facing = node >> 2, node & 3
        barred = PIECE if cells[square] & FIRE else PIECE | FIRE
        slot = square * 9
        while links[slot] >= 0:
            onward, direction = links[slot] >> 3, links[slot] & 7
            slot += 1
            if (direction - facing * 2 + 1) & 7 > 2 or cells[onward] & barred:
                continue
            cost = so_far + position.numbers.door if cells[onward] & CLOSED_DOOR else so_far
            if cost > points or is_squeezed(position, square, direction, OBSTACLE):
                continue
            safety = safety_of(prowl.watch[onward] or prowl.look_at(position, onward))
            chance = self.alive[node] * safety >> SHIFT
            if cells[onward] & CLOSED_DOOR:
                chance = chance * safety >> SHIFT
            self._offer(onward * 4 + facing, cost, chance, node)

    def path_to(self, node: i64) -> vec[i64]:
        """As `Prowl.path_to`."""
        path = vec[i64]()
        while self._before[node] != NONE:
            if self._before[node] >> 2 != node >> 2:
                path = append(path, (node >> 2) * 8 + (node & 3))
            node = self._before[node]
        return path
