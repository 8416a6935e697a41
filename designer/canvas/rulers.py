"""The numbers of a board's columns and rows, along its top and left edges."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from designer.base.theme import Theme, faded

# Pixels that the rulers take, left of the map and above it.
RULER_WIDTH, RULER_HEIGHT = 22, 15
_STEPS = (1, 2, 5, 10, 20, 50)


class Grid(NamedTuple):
    """The columns and rows that hold floor."""

    columns: range
    rows: range


def numbered(lines: range, side: float, least_gap: float) -> range:
    """Every column or row or, where squares of this `side` are too small for that, every 2nd, 5th, 10th…"""
    every = next((step for step in _STEPS if step * side >= least_gap), _STEPS[-1])
    return range(math.ceil(lines.start / every) * every, lines.stop, every)


def paint_rulers(painter: QPainter, grid: Grid, origin: QRectF, drawn: QRectF, viewport: QRectF, theme: Theme) -> None:
    """In pixels: `origin` is the square 0,0 and `drawn` the whole map. A ruler stays in sight as the map scrolls."""
    side, font = origin.width(), painter.font()
    font.setPixelSize(11)
    painter.setFont(font)
    painter.setPen(QColor(theme.muted))
    left, top = max(drawn.left() - RULER_WIDTH, viewport.left()), max(drawn.top() - RULER_HEIGHT, viewport.top())
    across = QRectF(left + RULER_WIDTH, top, drawn.right() - left - RULER_WIDTH, RULER_HEIGHT)
    down = QRectF(left, top + RULER_HEIGHT, RULER_WIDTH, drawn.bottom() - top - RULER_HEIGHT)
    if across.isEmpty() or down.isEmpty():
        return
    for band in (across, down):
        painter.fillRect(band & viewport, faded(theme.space, 0.85))
    for column in numbered(grid.columns, side, 24 if grid.columns.stop > 100 else 18):
        box = QRectF(origin.center().x() + column * side - RULER_WIDTH / 2, top, RULER_WIDTH, RULER_HEIGHT)
        if across.left() <= box.center().x() <= viewport.right():
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(column))
    for row in numbered(grid.rows, side, 12):
        box = QRectF(left, origin.center().y() + row * side - RULER_HEIGHT / 2, RULER_WIDTH - 3, RULER_HEIGHT)
        if down.top() <= box.center().y() <= viewport.bottom():
            painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, str(row))
