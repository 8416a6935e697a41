"""The two ways in which a tool edits: by dragging with a live preview, or by clicking with a ghost."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from designer.canvas.tool import Pointer, Tool
from designer.stealers.draw.art import paint_area, rect_of
from designer.stealers.draw.renderer import StealersRenderer
from designer.stealers.edit.bench import Bench
from engine.stealers.edits.finishing import Edited, Refused
from engine.stealers.edits.geometry import Motion, box_of, line
from engine.stealers.edits.relocation import carried
from engine.stealers.edits.rows import rows_of, tiles_of
from engine.stealers.edits.selection import Selection
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import Square

GHOST_OPACITY = 0.65


def span_rect(start: Square, end: Square) -> QRectF:
    return rect_of(start) | rect_of(end)


def paint_clip(painter: QPainter, bench: Bench, clip: StealersScenario, motion: Motion) -> None:
    """A stamp or a copy, where `motion` would put it."""
    tiles = {motion(square): tile for square, tile in tiles_of(clip).items()}
    left, top, _, _ = box_of(tiles or [(0, 0)])
    moved = carried(clip, None, motion.then(Motion((-left, -top)))).replace(rows=rows_of(tiles, (-left, -top)))
    ghost = StealersRenderer(moved, bench.theme)
    painter.save()
    painter.translate(rect_of((left, top)).topLeft())
    painter.setOpacity(GHOST_OPACITY)
    ghost.paint(painter, ghost.bounds())
    painter.restore()
    paint_area(painter, tiles, bench.theme.accent, 0.1, 2)


class MapTool(Tool):
    """`hover` is the square under the mouse."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.hover: Square | None = None

    @property
    def is_busy(self) -> bool:
        return False

    def turn(self, motion: Motion) -> bool:
        """Rotate or flip what is about to be placed. False if that is nothing."""
        return False

    def leave(self) -> None:
        self.hover = None

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and not self.is_busy:
            self.bench.select(Selection())
        return False


class DragTool(MapTool):
    """`trail` is every square that the mouse has passed over, and `keys` the pointer that began the drag.

    A drag that runs into a limit keeps what it had made before.
    """

    selects = False

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.trail: list[Square] = []
        self.keys: Pointer | None = None
        self._made: Edited | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self.trail)

    def edit(self, scenario: StealersScenario, keys: Pointer) -> Edited:
        raise NotImplementedError

    def step_name(self, keys: Pointer) -> str:
        raise NotImplementedError

    def begin(self, pointer: Pointer) -> None:
        self.bench.select(Selection())

    def press(self, pointer: Pointer) -> None:
        self.trail, self.keys = [self.bench.square(pointer)], pointer
        self.begin(pointer)
        self.show(pointer)

    def move(self, pointer: Pointer) -> None:
        self.hover = self.bench.square(pointer)
        if self.keys and self.hover != self.trail[-1]:
            self.trail += line(self.trail[-1], self.hover)[1:]
            self.show(self.keys)

    def show(self, keys: Pointer) -> None:
        if made := self.bench.attempt(lambda scenario: self.edit(scenario, keys)):
            self._made = made
            self.bench.preview(made)

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        if self.keys and self._made:
            self.bench.commit(self._made, self.step_name(self.keys), select=self.selects)
        self.cancel()
        self.hover = None

    def cancel(self) -> None:
        if self.trail:
            self.bench.document.drop_preview()
        self.trail, self.keys, self._made = [], None, None

    def colour(self) -> str:
        return self.bench.theme.accent

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        painter.translate(self.bench.preview_offset)
        if self.hover is not None:
            paint_area(painter, [self.hover], self.colour(), 0.2, 2)


class ClickTool(MapTool):
    """Shows what a click would place, or a red square where it would be refused."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.pointer: Pointer | None = None
        self._pressed = False

    @property
    def is_busy(self) -> bool:
        return self._pressed

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        raise NotImplementedError

    def step_name(self) -> str:
        return f"Add {self.title.lower()}"

    def paint_ghost(self, painter: QPainter, edited: Edited, pointer: Pointer) -> None:
        raise NotImplementedError

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer

    def press(self, pointer: Pointer) -> None:
        self.pointer, self._pressed = pointer, True

    def double_click(self, pointer: Pointer) -> None:
        """Its first click has placed the thing already."""

    def release(self, pointer: Pointer) -> None:
        if self._pressed:
            self.bench.select(Selection())
            self.place(pointer)
        self.cancel()

    def place(self, pointer: Pointer) -> None:
        self.bench.apply(lambda scenario: self.edit(scenario, pointer), self.step_name())

    def leave(self) -> None:
        self.pointer = None

    def cancel(self) -> None:
        self.pointer, self._pressed = None, False

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer is None:
            return
        try:
            edited = self.edit(self.bench.scenario, self.pointer)
        except Refused:
            paint_area(painter, [self.bench.square(self.pointer)], self.bench.theme.error, 0.1, 1.5, dashed=True)
        else:
            painter.setOpacity(GHOST_OPACITY)
            self.paint_ghost(painter, edited, self.pointer)
