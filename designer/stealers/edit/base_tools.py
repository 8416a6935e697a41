"""What the tools on the board share: a drag over squares, and the ghost of a stamp or copy."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.canvas.edit_tools import ClickTool, DragTool
from designer.canvas.tool import Pointer
from designer.stealers.draw.art import paint_area, rect_of
from designer.stealers.draw.renderer import StealersRenderer
from designer.stealers.edit.map_editor import MapEditor
from engine.stealers.edits.board import Edited
from engine.stealers.edits.geometry import Motion, box_of, line
from engine.stealers.edits.relocation import carried
from engine.stealers.edits.rows import rows_of, tiles_of
from engine.stealers.edits.selection import Selection
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import Square

PlacingTool = ClickTool[MapEditor, StealersScenario]


def span_rect(start: Square, end: Square) -> QRectF:
    return rect_of(start) | rect_of(end)


def paint_clip(painter: QPainter, editor: MapEditor, clip: StealersScenario, motion: Motion) -> None:
    """A stamp or a copy, where `motion` would put it."""
    tiles = {motion(square): tile for square, tile in tiles_of(clip).items()}
    left, top, _, _ = box_of(tiles or [(0, 0)])
    moved = carried(clip, None, motion.then(Motion((-left, -top)))).replace(rows=rows_of(tiles, (-left, -top)))
    ghost = StealersRenderer(moved, editor.theme)
    painter.save()
    painter.translate(rect_of((left, top)).topLeft())
    painter.setOpacity(ClickTool.GHOST_OPACITY)
    ghost.paint(painter, ghost.bounds())
    painter.restore()
    paint_area(painter, tiles, editor.theme.accent, 0.1, 2)


@runtime_checkable
class Turning(Protocol):
    """A tool that takes the keys for rotating and flipping."""

    def turn(self, motion: Motion) -> bool:
        """Rotate or flip what is about to be placed. False if that is nothing."""


class TrailTool(DragTool[MapEditor, StealersScenario]):
    """`trail` is every square that the drag has passed over. `edit` is previewed each time that it grows."""

    trail: Sequence[Square] = ()

    @property
    def hover(self) -> Square | None:
        """The square under the mouse."""
        return self.trail[-1] if self.trail else self.editor.square(self.pointer) if self.pointer else None

    def edit(self, scenario: StealersScenario) -> Edited:
        raise NotImplementedError

    def begin(self) -> None:
        if not self.selects:
            self.editor.select(Selection())

    def drag(self, pointer: Pointer) -> None:
        square = self.editor.square(pointer)
        if not self.trail or square != self.trail[-1]:
            self.trail = [*self.trail, *line(self.trail[-1], square)[1:]] if self.trail else self.first_squares(square)
            self.follow_trail()

    def first_squares(self, pressed: Square) -> list[Square]:
        return [pressed]

    def follow_trail(self) -> None:
        self.preview(self.edit)

    def cancel(self) -> None:
        super().cancel()
        self.trail, self.pointer = (), None

    def colour(self) -> str:
        return self.editor.theme.accent

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        painter.translate(self.editor.preview_offset)
        if self.hover is not None:
            paint_area(painter, [self.hover], self.colour(), 0.2, 2)
