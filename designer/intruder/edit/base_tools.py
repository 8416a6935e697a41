"""The stroke that most tools are built on, and the eraser."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from designer.canvas.tool import Pointer, Tool
from designer.intruder.draw.marks import mark_selection
from designer.intruder.edit.bench import Bench, Edit
from designer.intruder.edit.palette import Palette
from engine.intruder.edits.selection import Selection, delete


class StrokeTool(Tool):
    """Whatever is done between a press and its release is previewed, and becomes one undo step."""

    step_name = ""
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.pointer: Pointer | None = None
        self.stroking = False

    def apply(self, edit: Edit) -> bool:
        edited = self.bench.tried(edit, self.bench.document.shown)
        if edited is not None:
            self.bench.document.preview(edited)
        return edited is not None

    def touch(self, pointer: Pointer) -> None:
        """The mouse is here with its button down."""

    def press(self, pointer: Pointer) -> None:
        self.stroking = True
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if self.stroking:
            self.touch(pointer)

    def release(self, pointer: Pointer) -> None:
        if self.stroking:
            self.stroking = False
            self.bench.document.edit(self.bench.document.shown, self.step_name)

    def leave(self) -> None:
        self.pointer = None

    def cancel(self) -> None:
        self.stroking = False
        self.bench.document.drop_preview()

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and not self.stroking:
            self.bench.tool_asked.emit("select")
            return True
        palette = self.options()
        return isinstance(palette, Palette) and palette.pick_number(event.key())


class EraseTool(StrokeTool):
    id = "erase"
    title = "Erase"
    icon = "mdi6.eraser"
    key = "E"
    group = "Ship"
    hint = "click a piece, a door, a duct or a room. A drag erases only the sort of thing that it began on."
    step_name = "Erase"

    _sort = ""
    _erased_in: str | None = None

    def press(self, pointer: Pointer) -> None:
        self._sort, self._erased_in = "", None
        self.bench.select(Selection())
        super().press(pointer)

    def double_click(self, pointer: Pointer) -> None:
        """A hasty second click on the last piece must not take the room too."""
        if self.bench.plan.piece_at(pointer.point):
            self.press(pointer)

    def touch(self, pointer: Pointer) -> None:
        thing = self.bench.thing_at(pointer.point)
        if self._sort == "rooms" and pointer.place:
            thing = Selection.of(rooms=[pointer.place])
        sort = "rooms" if thing.rooms else "links" if thing.links else "pieces"
        # When a piece goes, another slides under the mouse.
        if thing and self._sort in ("", sort) and not (sort == "pieces" and pointer.place == self._erased_in):
            self._sort, self._erased_in = sort, pointer.place
            self.apply(partial(delete, selection=thing))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer and not self.stroking:
            mark_selection(
                painter, self.bench.plan, self.bench.thing_at(self.pointer.point), self.bench.theme.error, 0.25
            )
