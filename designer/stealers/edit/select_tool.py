"""Click and rubber band, dragging what is selected, and a paste that floats until it is put down."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from designer.canvas.edit_tools import SelectTool
from designer.canvas.tool import Pointer
from designer.stealers.draw.art import line_pen, square_at
from designer.stealers.edit.base_tools import paint_clip
from designer.stealers.edit.map_editor import MapEditor
from designer.stealers.edit.overlays import paint_selection
from engine.core.edits import Cut
from engine.stealers.edits import clipboard, entries_and_exits, moving
from engine.stealers.edits.board import Edited
from engine.stealers.edits.geometry import Motion
from engine.stealers.edits.selection import Selection
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.sections import section_at
from engine.stealers.scenario.squares import Square

_HINT = "Click or drag a box; Shift adds, Ctrl takes away. Drag the selection to move it. Double-click for a section."
_PASTING_HINT = "Click to put the copy down. Z rotates it; X and Y flip it; Escape drops it."


class Select(SelectTool[MapEditor, StealersScenario, Selection]):
    group, hint, step, selects = "Draw", _HINT, "Move", True

    # Where the mouse last was, even if it has left the map.
    _point = QPointF()
    _carried_to: Square | None = None
    _floating: StealersScenario | None = None
    _cut: Cut[StealersScenario, Selection] | None = None
    _turned = Motion()

    @property
    def is_busy(self) -> bool:
        return self.is_pressed or self._floating is not None

    # Pasting

    def float_clip(
        self, clip: StealersScenario | None, point: QPointF, cut: Cut[StealersScenario, Selection] | None = None
    ) -> None:
        self._floating, self._cut, self._turned, self._point = clip, cut, Motion(), point
        self.hint = _HINT if clip is None else _PASTING_HINT
        self.editor.changed.emit()
        self.editor.view.refresh()

    def turn(self, motion: Motion) -> bool:
        self._turned = self._turned.then(motion)
        return self.is_busy

    def _landing(self, clip: StealersScenario) -> Motion:
        return self._turned.centred(clipboard.footprint(clip), square_at(self._point))

    def _put_down(self, clip: StealersScenario) -> None:
        paste = partial(clipboard.paste, clip=clip, motion=self._landing(clip), cut=self._cut)
        if self.editor.apply("Paste", paste, select=True):
            self.cancel()

    # The mouse

    def press(self, pointer: Pointer) -> None:
        self._point, self._carried_to = pointer.point, None
        if self._floating is not None:
            self._put_down(self._floating)
            return
        super().press(pointer)
        picked = self.editor.pick(pointer.point)
        if not (self.is_adding or picked.floor or self.editor.selection.covers(picked)):
            self.editor.select(picked)

    def move(self, pointer: Pointer) -> None:
        self._point = self.editor.point(pointer)
        super().move(pointer)

    def lift(self) -> bool:
        picked = self.editor.pick(self.start.point)
        return bool(picked) and not self.is_adding and self.editor.selection.covers(picked)

    def _moved(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        (x, y), (to_x, to_y) = square_at(self.start.point), self.editor.square(pointer)
        index = moving.way_index(scenario, self.editor.selection)
        if index is not None and (x, y) != (to_x, to_y):
            return entries_and_exits.move_way(scenario, index, (to_x, to_y), self.editor.lean(pointer))
        return moving.move(scenario, self.editor.selection, Motion((to_x - x, to_y - y)))

    def carry(self, pointer: Pointer) -> None:
        """Where it is refused, the selection goes back to its own place."""
        if (square := self.editor.square(pointer)) != self._carried_to:
            self._carried_to = square
            if not self.preview(partial(self._moved, pointer=pointer)):
                self.preview(partial(Edited, selection=self.editor.selection))

    def outcome(self, pointer: Pointer) -> Selection:
        """Ctrl takes a box away, and a thing that is toggled off takes its floor with it."""
        selection = self.editor.selection
        if self.is_dragged and self.start.ctrl and not self.start.shift:
            return selection - self.editor.pick_between(self.start.point, pointer.point)
        chosen = super().outcome(pointer)
        if self.is_adding and not self.is_dragged and selection.covers(found := self.editor.pick(self.start.point)):
            return chosen - Selection.of_floor(thing.at for thing in found.things)
        return chosen

    def nudge(self, right: int, down: int, *, fine: bool) -> bool:
        move = partial(moving.move, selection=self.editor.selection, motion=Motion((right, down)))
        self.editor.apply("Move", move, select=True)
        return True

    def double_click(self, pointer: Pointer) -> None:
        editor, picked = self.editor, self.editor.pick(pointer.point)
        if picked.floor:
            section = Selection.of_floor(section_at(editor.scenario, editor.square(pointer)))
            editor.select(editor.selection | section if pointer.shift else section)
        elif picked:
            editor.select(picked)
            editor.naming_asked.emit()

    def cancel(self) -> None:
        super().cancel()
        if self._floating is not None:
            self.float_clip(None, self._point)

    def key_press(self, event: QKeyEvent) -> bool:
        if self._floating is not None and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._put_down(self._floating)
            return True
        return super().key_press(event)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        editor = self.editor
        if self._floating is not None:
            paint_clip(painter, editor, self._floating, self._landing(self._floating))
        elif self.is_dragged and not self.is_moving:
            paint_selection(painter, editor.renderer, self.outcome(Pointer(self._point, None)))
            self.paint_box(painter, self._point, line_pen(painter, editor.theme.selection, 1 / editor.view.zoom))
        elif self.pointer and not self.is_pressed:
            painter.setOpacity(0.35)
            paint_selection(painter, editor.renderer, editor.pick(self._point))
