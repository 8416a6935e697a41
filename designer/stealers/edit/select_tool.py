"""Click and rubber band, dragging what is selected, and a paste that floats until it is put down."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from designer.base.theme import faded
from designer.canvas.tool import Pointer
from designer.stealers.draw.art import line_pen, square_at
from designer.stealers.edit.base_tools import MapTool, paint_clip
from designer.stealers.edit.bench import Bench
from designer.stealers.edit.overlays import paint_selection
from engine.stealers.edits import clipboard, entries_and_exits
from engine.stealers.edits.finishing import Edited
from engine.stealers.edits.geometry import Motion
from engine.stealers.edits.selection import Selection
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.sections import section_at

_NUDGES: dict[int, Motion] = {
    Qt.Key.Key_Left: Motion((-1, 0)),
    Qt.Key.Key_Right: Motion((1, 0)),
    Qt.Key.Key_Up: Motion((0, -1)),
    Qt.Key.Key_Down: Motion((0, 1)),
}
_DRAG_PIXELS = 5
_HINT = "Click or drag a box; Shift adds, Ctrl takes away. Drag the selection to move it. Double-click for a section."
_PASTING_HINT = "Click to put the copy down. Z rotates it; X and Y flip it; Escape drops it."


class SelectTool(MapTool):
    id, title, icon, key, group = "select", "Select", "mdi6.cursor-default-outline", "R | S", "Draw"
    hint = _HINT
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._pressed: Pointer | None = None
        self._point = QPointF()
        self._dragged = self._moving = False
        self._made: Edited | None = None
        self._floating: StealersScenario | None = None
        self._turned = Motion()

    @property
    def is_busy(self) -> bool:
        return self._pressed is not None or self._floating is not None

    # Pasting

    def float_clip(self, clip: StealersScenario | None, point: QPointF) -> None:
        self._floating, self._turned, self._point = clip, Motion(), point
        self.hint = _HINT if clip is None else _PASTING_HINT
        self.bench.changed.emit()
        self.bench.view.refresh()

    def turn(self, motion: Motion) -> bool:
        self._turned = self._turned.then(motion)
        return self.is_busy

    def _landing(self, clip: StealersScenario) -> Motion:
        return self._turned.centred(clipboard.footprint(clip), square_at(self._point))

    def _put_down(self, clip: StealersScenario) -> None:
        if self.bench.apply(
            lambda scenario: clipboard.paste(scenario, clip, self._landing(clip)), "Paste", select=True
        ):
            self.cancel()

    # The mouse

    def press(self, pointer: Pointer) -> None:
        self._point = pointer.point
        if self._floating is not None:
            self._put_down(self._floating)
            return
        picked, self._pressed = self.bench.pick(pointer.point), pointer
        if picked and not (pointer.shift or pointer.ctrl):
            if not picked.floor and not self.bench.selection.covers(picked):
                self.bench.select(picked)
            self._moving = self.bench.selection.covers(picked)

    def _moved(self, scenario: StealersScenario, start: QPointF, pointer: Pointer) -> Edited:
        (x, y), (to_x, to_y) = square_at(start), self.bench.square(pointer)
        index = clipboard.way_index(scenario, self.bench.selection)
        if index is not None and (x, y) != (to_x, to_y):
            return entries_and_exits.move_way(scenario, index, (to_x, to_y), self.bench.lean(pointer))
        return clipboard.move(scenario, self.bench.selection, Motion((to_x - x, to_y - y)))

    def move(self, pointer: Pointer) -> None:
        square, self._point = self.bench.square(pointer), self.bench.point(pointer)
        arrived, self.hover = square != self.hover, square
        if self._pressed is None:
            return
        start = self._pressed.point
        self._dragged |= (self._point - start).manhattanLength() * self.bench.view.zoom > _DRAG_PIXELS
        if self._moving and arrived:
            self._made = self.bench.attempt(lambda scenario: self._moved(scenario, start, pointer))
            self.bench.preview(self._made or Edited(self.bench.scenario))

    def _boxed(self, pressed: Pointer) -> Selection:
        bench = self.bench
        if self._dragged:
            found = Selection.between(bench.scenario, square_at(pressed.point), square_at(self._point))
        else:
            found = bench.pick(pressed.point)
            if pressed.shift or pressed.ctrl:
                whole = Selection.of_floor({thing.at for thing in found.things} & bench.selection.floor)
                return bench.selection - found - whole if bench.selection.covers(found) else bench.selection | found
        return bench.selection | found if pressed.shift else bench.selection - found if pressed.ctrl else found

    def release(self, pointer: Pointer) -> None:
        if (pressed := self._pressed) is None:
            return
        self.move(pointer)
        if not (self._moving and self._dragged):
            self.bench.select(self._boxed(pressed))
        elif self._made:
            self.bench.commit(self._made, "Move", select=True)
        self.cancel()

    def double_click(self, pointer: Pointer) -> None:
        bench, picked = self.bench, self.bench.pick(pointer.point)
        if picked.floor:
            section = Selection.of_floor(section_at(bench.scenario, bench.square(pointer)))
            bench.select(bench.selection | section if pointer.shift else section)
        elif picked:
            bench.select(picked)
            bench.naming_asked.emit()

    def cancel(self) -> None:
        if self._moving:
            self.bench.document.drop_preview()
        self._pressed, self._made, self._dragged, self._moving = None, None, False, False
        if self._floating is not None:
            self.float_clip(None, self._point)

    def key_press(self, event: QKeyEvent) -> bool:
        if self._floating is not None and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._put_down(self._floating)
            return True
        if event.key() in _NUDGES and self.bench.selection and not self.is_busy:
            selection, motion = self.bench.selection, _NUDGES[event.key()]
            self.bench.apply(lambda scenario: clipboard.move(scenario, selection, motion), "Move", select=True)
            return True
        return super().key_press(event)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        bench = self.bench
        if self._floating is not None:
            paint_clip(painter, bench, self._floating, self._landing(self._floating))
        elif self._pressed and self._dragged and not self._moving:
            paint_selection(painter, bench.renderer, self._boxed(self._pressed))
            painter.setPen(line_pen(painter, bench.theme.selection, 1 / bench.view.zoom))
            painter.setBrush(faded(bench.theme.selection, 0.06))
            painter.drawRect(QRectF(self._pressed.point, self._point).normalized())
        elif self.hover is not None and not self._pressed:
            painter.setOpacity(0.35)
            paint_selection(painter, bench.renderer, bench.pick(self._point))
