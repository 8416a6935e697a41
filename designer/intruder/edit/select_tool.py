"""Selects, and moves rooms and pieces."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from designer.canvas.edit_tools import SelectTool
from designer.canvas.tool import Pointer
from designer.intruder.draw.art import paint_piece, square_at
from designer.intruder.draw.marks import mark_room, mark_selection, screen_pen
from designer.intruder.edit.map_editor import MapEditor, spot_at
from engine.intruder.edits.moving import Lifted, move_pieces
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario.grid import CELL, Spot, snapped
from engine.intruder.scenario.model import Scenario

_FINE_STEP = 0.25


class Select(SelectTool[MapEditor, Scenario, Selection]):
    group, step = "Ship", "Move rooms"
    hint = "click, or drag a box; Shift adds. Drag rooms (Ctrl: off the grid) or pieces. Double-click to rename."

    _grabbed = Selection()
    _lifted: Lifted | None = None
    _shift: Spot = (0, 0)

    def begin(self) -> None:
        self._grabbed, self._lifted, self._shift = self.editor.pick(self.start.point), None, (0, 0)
        if not (self.is_adding or self.editor.selection.covers(self._grabbed)):
            self.editor.select(self._grabbed)

    def lift(self) -> bool:
        editor, grabbed = self.editor, self._grabbed
        if not grabbed or grabbed.links:
            return False
        if not editor.selection.covers(grabbed):
            editor.select(editor.selection | grabbed if self.start.shift else grabbed)
        if grabbed.rooms:
            self._lifted = Lifted(editor.scenario, editor.selection.rooms)
        return True

    def carry(self, pointer: Pointer) -> None:
        """The room under the mouse snaps to the grid. Over other rooms, they all wait at the last free place."""
        if (lifted := self._lifted) is None:  # pieces move only when they are dropped
            return
        (x, y), (right, down) = lifted.spots[min(self._grabbed.rooms)], spot_at(pointer.point - self.start.point)
        to_x, to_y = snapped((x + right, y + down), _FINE_STEP if pointer.ctrl else CELL)
        shift = (to_x - x, to_y - y)
        if shift != self._shift and lifted.fits(shift):
            self._shift = shift
            self.preview(lambda _scenario: lifted.moved(shift))

    def release(self, pointer: Pointer) -> None:
        if self.is_moving and self._lifted is None and pointer.place:
            self.editor.apply(
                "Move pieces", partial(move_pieces, selection=self.editor.selection, room_id=pointer.place)
            )
        super().release(pointer)

    def double_click(self, pointer: Pointer) -> None:
        self.editor.select(self.editor.pick(pointer.point, whole_stack=True))
        if self.editor.selection:
            self.editor.naming_asked.emit()

    def nudge(self, right: int, down: int, *, fine: bool) -> bool:
        if rooms := sorted(self.editor.selection.rooms):
            step, merge = 1 if fine else CELL, f"nudge {rooms}"
            self.editor.apply(
                "Move rooms", lambda old: Lifted(old, rooms).nudged(right * step, down * step), merge=merge
            )
            self.editor.view.keep_in_sight(rooms)
        return bool(rooms)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        editor, plan, theme, pointer = self.editor, self.editor.renderer, self.editor.theme, self.pointer
        if pointer is None:
            return
        if not self.is_dragged:
            mark_selection(painter, plan, editor.pick(pointer.point) - editor.selection, theme.accent, 0)
        elif not self.is_moving:
            mark_selection(painter, plan, editor.pick_between(self.start.point, pointer.point), theme.accent)
            self.paint_box(painter, pointer.point, screen_pen(theme.selection, 1, Qt.PenStyle.DashLine))
        elif self._lifted is None and (piece := plan.piece_at(self.start.point)):
            mark_room(painter, plan, pointer.place or "", theme.accent)
            paint_piece(
                painter, square_at(pointer.point.x(), pointer.point.y(), 44), piece.look._replace(number=1), theme
            )
