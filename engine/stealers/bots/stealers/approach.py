"""A distance field with tolls, such as that to the best way of attacking: round to a flank, and out of overwatch."""

from typing import Final, final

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
        self.geometry: Final = geometry
        self._unreached: Final = filled(squares, UNREACHABLE)
        self._steps: Final = filled(squares, AP)
        self.togo = self._unreached[:]
        self.tolls = self._steps[:]  # for a step onto each square
        self._is_queued: Final = filled(squares, 0)
        self._ring: Final = filled(squares + 1, 0)
        self._tail: i64 = 0

    def clear(self) -> None:
        self.togo, self.tolls = self._unreached[:], self._steps[:]

    def add_goal(self, square: i64, togo: i64) -> None:
        if togo < self.togo[square] and square != self.geometry.board.wall:
            self.togo[square] = togo
            if not self._is_queued[square]:
                self._is_queued[square] = 1
                self._ring[self._tail] = square
                self._tail += 1

    def spread(self, cells: vec[i64], door: i64, crowd: i64, marine: i64) -> None:
        """Bellman-Ford with a queue. The numbers are the tolls for a closed door, another Stealer and a Marine."""
        togo, tolls, ring, is_queued, links = self.togo, self.tolls, self._ring, self._is_queued, self.geometry.links(0)
        board, has_blockers = self.geometry.board, self.geometry.tables.has_blockers
        head, tail = i64(0), self._tail
        self._tail = 0
        while head != tail:
            square = ring[head]
            head = head + 1 if head + 1 < len(ring) else i64(0)
            is_queued[square] = 0
            cost, cell = togo[square] + tolls[square], cells[square]
            if cell & (CLOSED_DOOR | PIECE | TRAP):
                if cell & TRAP:
                    continue
                cost += door if cell & CLOSED_DOOR else marine if cell & MARINE else crowd
            slot = square * LINK_SLOTS
            while links[slot] != NO_LINK:
                direction, onward = link_direction(links[slot]), link_end(links[slot])
                slot += 1
                if has_blockers and is_squeezed(board, cells, square, direction, WALL | BLOCKED):
                    continue
                total = cost + HELD_LADDER if direction == BY_LADDER and cell & MARINE else cost
                joins = i64(total < togo[onward]) & ~is_queued[onward]  # not a branch, which would be mispredicted
                togo[onward] = min(total, togo[onward])
                is_queued[onward] |= joins
                ring[tail] = onward
                tail = tail + joins if tail + joins < len(ring) else i64(0)
