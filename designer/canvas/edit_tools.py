"""The bases of Design mode's tools: one that edits by a click, one by a drag, and the one that selects."""

from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPen

from designer.base.theme import faded
from designer.canvas.editor import AnyEditor, Chosen, Edit, Editor
from designer.canvas.tool import Pointer, Tool
from engine.core.edits import Edited, Refused
from engine.core.model import Scenario

E = TypeVar("E", bound=AnyEditor)
S = TypeVar("S", bound=Scenario)

# The mouse must go this far before a click becomes a drag.
_DRAG_PIXELS = 5
ARROW_KEYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class EditTool(Tool, Generic[E]):
    """`pointer` is the mouse while it is over the map. `start` is where the button last went down."""

    cursor = Qt.CursorShape.CrossCursor
    # The name of its undo step, if that is not "Add" and its title.
    step = ""
    # What it makes is selected afterwards.
    selects = False

    def __init__(self, editor: E) -> None:
        self.editor = editor
        self.pointer: Pointer | None = None
        self.start = Pointer(QPointF(), None)
        self.is_pressed = False

    @property
    def is_busy(self) -> bool:
        """Something is half done, which Escape would drop."""
        return self.is_pressed

    def step_name(self) -> str:
        return self.step or f"Add {self.title.lower()}"

    def press(self, pointer: Pointer) -> None:
        self.pointer = self.start = pointer
        self.is_pressed = True

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer

    def leave(self) -> None:
        self.pointer = None

    def cancel(self) -> None:
        self.is_pressed = False

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() != Qt.Key.Key_Escape or self.is_busy:
            return False
        self.editor.escape()
        return True


class ClickTool(EditTool[E], Generic[E, S]):
    """Makes its edit as the button comes up. Until then it shows what that would place, or that it would be refused."""

    GHOST_OPACITY = 0.65

    def edit(self, scenario: S, pointer: Pointer) -> S | Edited[S, Any]:
        raise NotImplementedError

    def paint_ghost(self, painter: QPainter, scenario: S, pointer: Pointer) -> None:
        """`scenario` is what the click would make."""

    def place(self, pointer: Pointer) -> bool:
        return self.editor.apply(self.step_name(), partial(self.edit, pointer=pointer), select=self.selects)

    def double_click(self, pointer: Pointer) -> None:
        """Its first click has placed the thing already."""

    def release(self, pointer: Pointer) -> None:
        if self.is_pressed:
            self.editor.select(self.editor.nothing)
            self.place(pointer)
        self.cancel()

    def cancel(self) -> None:
        self.pointer, self.is_pressed = None, False

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer is None:
            return
        try:
            edited = self.editor.result(partial(self.edit, pointer=self.pointer))
        except Refused:
            self.editor.paint_refusal(painter, self.pointer)
        else:
            painter.setOpacity(self.GHOST_OPACITY)
            self.paint_ghost(painter, edited.scenario, self.pointer)


class DragTool(EditTool[E], Generic[E, S]):
    """All that it previews between a press and its release becomes one undo step.

    A drag that runs into a refusal keeps what it had made before.
    """

    _made: Edited[S, Any] | None = None

    def begin(self) -> None:
        """The button has gone down, at `start`."""

    def drag(self, pointer: Pointer) -> None:
        """The mouse is here with its button down. Call `preview` or `extend`."""

    def preview(self, edit: Edit[S, Any], onto: S | None = None) -> bool:
        """Show this edit in place of the drag's earlier ones. False if it is refused."""
        if made := self.editor.attempt(edit, onto):
            self._made = made
            self.editor.preview(made)
        return made is not None

    def extend(self, edit: Edit[S, Any]) -> bool:
        """Show this edit on top of the drag's earlier ones."""
        return self.preview(edit, self.editor.document.shown)

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        self.begin()
        self.drag(pointer)

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if self.is_pressed:
            self.drag(pointer)

    def release(self, pointer: Pointer) -> None:
        if self.pointer is None or self.pointer.point != pointer.point:
            self.move(pointer)
        if self._made:
            self.editor.commit(self.step_name(), self._made, select=self.selects)
        self.cancel()

    def cancel(self) -> None:
        if self._made:
            self.editor.document.drop_preview()
        self.is_pressed, self._made = False, None


class SelectTool(DragTool[E, S], Generic[E, S, Chosen]):
    """A click picks, and Shift or Ctrl toggles. A drag moves the selection if it began on that, or else draws a box."""

    id, title, icon, key = "select", "Select", "mdi6.cursor-default-outline", "R | S"
    cursor = Qt.CursorShape.ArrowCursor

    # The mouse has gone far enough for a drag, which either moves the selection or draws a box.
    is_dragged = is_moving = False

    def lift(self) -> bool:
        """A drag is starting. True if it moves the selection."""
        raise NotImplementedError

    def carry(self, pointer: Pointer) -> None:
        """Preview the selection, moved from `start` to here."""
        raise NotImplementedError

    def nudge(self, right: int, down: int, *, fine: bool) -> bool:
        """An arrow key was pressed, with Shift if `fine`. True if it was used."""
        raise NotImplementedError

    @property
    def is_adding(self) -> bool:
        return self.start.shift or self.start.ctrl

    def drag(self, pointer: Pointer) -> None:
        distance = QLineF(self.start.point, self.editor.point(pointer)).length() * self.editor.view.zoom
        if not self.is_dragged and distance > _DRAG_PIXELS:
            self.is_dragged, self.is_moving = True, self.lift()
        if self.is_moving:
            self.carry(pointer)

    def outcome(self, pointer: Pointer) -> Chosen:
        """The selection that this click or box leaves, if it ends here."""
        editor: Editor[S, Chosen] = self.editor
        found = (
            editor.pick_between(self.start.point, pointer.point) if self.is_dragged else editor.pick(self.start.point)
        )
        if not self.is_adding:
            return found
        is_toggled_off = not self.is_dragged and editor.selection.covers(found)
        return editor.selection - found if is_toggled_off else editor.selection | found

    def release(self, pointer: Pointer) -> None:
        if self.is_pressed:
            self.move(pointer)
            if self.is_moving:
                super().release(pointer)
            else:
                self.editor.select(self.outcome(pointer))
                self.cancel()

    def cancel(self) -> None:
        super().cancel()
        self.is_dragged = self.is_moving = False

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() in ARROW_KEYS and self.editor.selection and not self.is_busy:
            fine = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            return self.nudge(*ARROW_KEYS[event.key()], fine=fine)
        return super().key_press(event)

    def paint_box(self, painter: QPainter, corner: QPointF, pen: QPen) -> None:
        painter.setPen(pen)
        painter.setBrush(faded(self.editor.theme.selection, 0.06))
        painter.drawRect(QRectF(self.start.point, corner).normalized())
