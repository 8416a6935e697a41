"""Locking places on the map, so that Suggest leaves them as they are."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from designer.canvas.tool import Pointer, Tool
from designer.canvas.view import MapView
from designer.lab.suggest.ghosts import outline_of


class LockTool(Tool):
    """A stroke locks what it crosses, or unlocks it if it begins on a locked place."""

    def __init__(self, view: MapView, locked: set[str], changed: Callable[[], None]) -> None:
        self._view, self._locked, self._changed = view, locked, changed
        self._is_locking = True

    def press(self, pointer: Pointer) -> None:
        self._is_locking = pointer.place not in self._locked
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if pointer.held and pointer.place:
            (self._locked.add if self._is_locking else self._locked.discard)(pointer.place)
            self._changed()

    def paint_on_glass(self, painter: QPainter, viewport: QRectF) -> None:
        colour = QColor(self._view.renderer.theme.warning)
        painter.setPen(QPen(colour, 1.5))
        painter.setBrush(QBrush(colour, Qt.BrushStyle.BDiagPattern))
        painter.drawPath(self._view.viewportTransform().map(outline_of(self._view.renderer, sorted(self._locked))))

    def tip(self, pointer: Pointer) -> str | None:
        if pointer.place is None:
            return None
        return "Locked. Click to unlock it." if pointer.place in self._locked else "Click or drag to lock it."
