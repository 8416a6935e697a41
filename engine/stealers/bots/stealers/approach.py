"""A distance field to the best way of attacking: round to a flank, out of overwatch, and away from the queue."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.board_copy import MARINE, TRAP, is_squeezed
from engine.stealers.bots.geometry import BY_LADDER, LINK_SLOTS, NO_LINK, Geometry, filled, link_direction, link_end
from engine.stealers.bots.routes import AP, HELD_LADDER, UNREACHABLE
from engine.stealers.rules.board import BLOCKED, CLOSED_DOOR, PIECE, WALL


@final
class ApproachField:
    """Call `clear`, add the tolls and the goals, and then `spread`. `togo` is in hundredths of an AP."""

    def __init__(self, geometry: Geometry) -> None:
        squares = geometry.board.size + 1
        self.geometry = geometry
        self._unreached = filled(squares, UNREACHABLE)
        self._steps = filled(squares, AP)
        self.togo = self._unreached[:]
        self.tolls = self._steps[:]  # for a step onto each square
        self._is_queued = filled(squares, 0)
        self._ring = filled(squares + 1, 0)
        self._head: i64 = 0
        self._tail: i64 = 0

    def clear(self) -> None:
        self.togo, self.tolls = self._unreached[:], self._steps[:]

    def add_goal(self, square: i64, togo: i64) -> None:
        if togo < self.togo[square] and square != self.geometry.board.wall:
            self.togo[square] = togo
            if not self._is_queued[square]:
                self._is_queued[square] = 1
                self._ring[self._tail] = square
                self._tail = self._tail + 1 if self._tail + 1 < len(self._ring) else i64(0)

    def spread(self, cells: vec[i64], door: i64, crowd: i64, marine: i64) -> None:
        """Bellman-Ford with a queue. The numbers are the tolls for a closed door, another Stealer and a Marine."""
        togo, tolls, ring, links = self.togo, self.tolls, self._ring, self.geometry.links(0)
        board, has_blockers = self.geometry.board, self.geometry.tables.has_blockers
        while self._head != self._tail:
            square = ring[self._head]
            self._head = self._head + 1 if self._head + 1 < len(ring) else i64(0)
            self._is_queued[square] = 0
            cost, cell = togo[square] + tolls[square], cells[square]
            if cell & (CLOSED_DOOR | PIECE | TRAP):
                if cell & TRAP:
                    continue
                cost += door if cell & CLOSED_DOOR else marine if cell & MARINE else crowd
            slot = square * LINK_SLOTS
            while links[slot] != NO_LINK:
                link, onward = links[slot], link_end(links[slot])
                slot += 1
                if cost < togo[onward] and not (
                    has_blockers and is_squeezed(board, cells, square, link_direction(link), WALL | BLOCKED)
                ):
                    is_held = cell & MARINE != 0 and link_direction(link) == BY_LADDER
                    self.add_goal(onward, cost + HELD_LADDER if is_held else cost)
