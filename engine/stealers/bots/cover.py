"""How well a square will shelter a cunning Stealer through the Marines' next phase."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.hive import Hive
from engine.stealers.bots.prowl import BESIDE_MARINE, SEEN
from engine.stealers.rules.board import NONE, PIECE, SOLID
from engine.stealers.rules.position import Piece
from engine.stealers.rules.sight import line_is_clear

_AT_HIS_THROAT: Final[i64] = 60  # for standing next to a Marine, who must then spend his turn on it
_IN_WAIT_WITHIN: Final[i64] = 3
_BUNCHED_WITHIN: Final[i64] = 9


@final
class Cover:
    def __init__(self, hive: Hive) -> None:
        self.hive = hive
        self.position = hive.position
        self.surveyed_for: i64 = NONE
        self.under_flame = vec[i64]()  # sections

    def survey(self) -> None:
        """Again in each turn, and whenever a Marine dies."""
        marines = self.position.marines
        mark = self.hive.seat.turn() << 16 | len(marines)
        if mark != self.surveyed_for and self.hive.style.in_flame != 0:
            self.surveyed_for = mark
            self.under_flame = vec[i64]()
            for marine in marines:
                if marine.kind.weapon.burns and marine.ammo > 0:
                    self._look_along(marine)

    def _look_along(self, flamer: Piece) -> None:
        """Stealers hide nothing from him, since the bolters will have cleared the way."""
        position, board = self.position, self.position.board
        cells = position.cells[:]
        for piece in position.swarm:
            cells[piece.square] &= ~PIECE
        view = self.hive.atlas.view_from(flamer.square)
        for square in range(board.size):
            if i64(view[square]) & (1 << flamer.facing):
                section = board.section_of[square]
                if (
                    section != board.section_of[flamer.square]
                    and section not in self.under_flame
                    and board.range_between(square, flamer.square) <= flamer.kind.weapon.range
                    and line_is_clear(board, cells, flamer.square, square, SOLID)
                ):
                    self.under_flame = append(self.under_flame, section)

    def worth_of(self, square: i64, watch: i64) -> i64:
        """`watch` is what the Marines have of the square, as `Prowl` gives it."""
        hive, position, style = self.hive, self.position, self.hive.style
        gap, section = hive.gap(square), position.board.section_of[square]
        worth = _AT_HIS_THROAT if watch & BESIDE_MARINE else i64(0)
        if not watch & SEEN:
            worth += style.in_wait if gap <= _IN_WAIT_WITHIN else i64(0)
            worth -= style.in_line if self._is_in_line(square) else i64(0)
        if section in self.under_flame:
            worth -= style.in_flame
        if style.bunched != 0 and gap <= _BUNCHED_WITHIN:
            for other in position.board.sections[section]:
                if position.holds(other, PIECE):
                    worth -= style.bunched
        return worth

    def _is_in_line(self, square: i64) -> bool:
        view = self.hive.atlas.view_from(square)
        for marine in self.position.marines:
            if view[marine.square] != 0:
                return True
        return False
