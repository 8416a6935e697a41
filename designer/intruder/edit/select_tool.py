"""Selects, and moves rooms and pieces."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from designer.base.theme import faded
from designer.canvas.tool import Pointer, Tool
from designer.intruder.draw.art import Look, paint_piece, square_at
from designer.intruder.draw.marks import mark_room, mark_selection, screen_pen
from designer.intruder.edit.bench import Bench, spot_at
from designer.intruder.keys import ARROWS
from engine.intruder.edits.selection import Lifted, Selection, move_pieces
from engine.intruder.scenario.grid import CELL, Spot, snapped

_DRAG_PIXELS = 5
_FINE_STEP = 0.25


class SelectTool(Tool):
    id = "select"
    title = "Select"
    icon = "mdi6.cursor-default-outline"
    key = "R | S"
    group = "Ship"
    hint = "click, or drag a box; Shift adds. Drag rooms (Ctrl: off the grid) or pieces. Double-click to rename."

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self._pointer: Pointer | None = None
        self._pressed: Pointer | None = None
        self._grabbed = Selection()
        self._carried: Look | None = None
        self._lifted: Lifted | None = None
        self._shift: Spot = (0, 0)
        self._dragging = False

    def press(self, pointer: Pointer) -> None:
        bench = self.bench
        self._pressed = self._pointer = pointer
        self._grabbed = bench.thing_at(pointer.point)
        piece = bench.plan.piece_at(pointer.point)
        self._carried = piece.look._replace(number=1) if piece else None
        if self._grabbed - bench.selection and not (pointer.shift or pointer.ctrl):
            bench.select(self._grabbed)

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer
        if self._pressed is None:
            return
        if (
            not self._dragging
            and QLineF(self._pressed.point, pointer.point).length() * self.bench.view.zoom > _DRAG_PIXELS
        ):
            self._begin_drag(self._pressed)
        if self._lifted:
            self._drag_rooms(self._lifted, pointer.point - self._pressed.point, _FINE_STEP if pointer.ctrl else CELL)

    def _begin_drag(self, pressed: Pointer) -> None:
        bench, self._dragging = self.bench, True
        if self._grabbed.links:
            self._grabbed = Selection()
        if self._grabbed - bench.selection:
            bench.select(bench.selection | self._grabbed if pressed.shift else self._grabbed)
        if self._grabbed.rooms:
            self._lifted = Lifted(bench.scenario, bench.selection.rooms)

    def _drag_rooms(self, lifted: Lifted, travel: QPointF, step: float) -> None:
        """The room under the mouse snaps to the grid. Over other rooms, they all wait at the last free place."""
        (x, y), (right, down) = lifted.spots[next(iter(self._grabbed.rooms))], spot_at(travel)
        to_x, to_y = snapped((x + right, y + down), step)
        shift = (to_x - x, to_y - y)
        if shift != self._shift and lifted.fits(shift):
            self._shift = shift
            self.bench.document.preview(lifted.moved(shift))

    def release(self, pointer: Pointer) -> None:
        bench, pressed, grabbed = self.bench, self._pressed, self._grabbed
        if pressed is None:
            return
        adds = pressed.shift or pressed.ctrl
        if not self._dragging:
            toggled = bench.selection | grabbed if grabbed - bench.selection else bench.selection - grabbed
            bench.select(toggled if adds else grabbed)
        elif self._lifted:
            bench.document.edit(bench.document.shown, "Move rooms")
        elif not grabbed:
            boxed = self._boxed(QRectF(pressed.point, pointer.point).normalized())
            bench.select(bench.selection | boxed if adds else boxed)
        elif room := pointer.place:
            bench.edit("Move pieces", lambda scenario: move_pieces(scenario, bench.selection, room))
        self._let_go()

    def _boxed(self, box: QRectF) -> Selection:
        plan = self.bench.plan
        return Selection.of(
            rooms=[room for room in plan.centres if box.intersects(square_at(*plan.centres[room], 100))]
        )

    def double_click(self, pointer: Pointer) -> None:
        self.bench.select(self.bench.thing_at(pointer.point, whole_stack=True))
        if self.bench.selection:
            self.bench.naming_asked.emit()

    def key_press(self, event: QKeyEvent) -> bool:
        bench = self.bench
        if self._pressed is not None or not bench.selection:
            return False
        if event.key() == Qt.Key.Key_Escape:
            bench.select(Selection())
        elif event.key() in ARROWS and bench.selection.rooms:
            step = 1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else CELL
            right, down = (step * way for way in ARROWS[event.key()])
            rooms = bench.selection.rooms
            bench.edit("Move rooms", lambda old: Lifted(old, rooms).nudged(right, down), f"nudge {sorted(rooms)}")
            bench.view.keep_in_sight(list(rooms))
        else:
            return False
        return True

    def leave(self) -> None:
        self._pointer = None

    def _let_go(self) -> None:
        self._pressed, self._lifted, self._dragging, self._shift = None, None, False, (0, 0)

    def cancel(self) -> None:
        self._let_go()
        self.bench.document.drop_preview()

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        bench, pointer = self.bench, self._pointer
        if pointer is None or self._lifted:
            return
        if not (self._dragging and self._pressed):
            mark_selection(painter, bench.plan, bench.thing_at(pointer.point) - bench.selection, bench.theme.accent, 0)
        elif self._carried:
            mark_room(painter, bench.plan, pointer.place or "", bench.theme.accent)
            paint_piece(painter, square_at(pointer.point.x(), pointer.point.y(), 44), self._carried, bench.theme)
        else:
            box = QRectF(self._pressed.point, pointer.point).normalized()
            mark_selection(painter, bench.plan, self._boxed(box), bench.theme.accent)
            painter.setPen(screen_pen(bench.theme.selection, 1, Qt.PenStyle.DashLine))
            painter.setBrush(faded(bench.theme.selection, 0.06))
            painter.drawRect(box)
