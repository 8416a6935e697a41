"""The numbers of a board's squares on paper, since objectives and findings name them."""

from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from designer.canvas.renderer import Renderer
from designer.canvas.rulers import numbered
from designer.printing.text import SMALLEST, Style, write

RULER = 3.5  # mm, left of a map and above it


def paint_rulers(painter: QPainter, renderer: Renderer[Any], to_page: QTransform, drawn: QRectF) -> None:
    """Along the top and left of `drawn`, the map's place on the page."""
    if (grid := renderer.grid()) is None:
        return
    origin, style = to_page.mapRect(QRectF(0, 0, renderer.UNIT, renderer.UNIT)), Style(SMALLEST, renderer.theme.muted)
    side, middle = origin.width(), origin.center()
    for column in numbered(grid.columns, side, 4.2):
        write(painter, QRectF(middle.x() + column * side - 4, drawn.top() - RULER, 8, 3), str(column), style, "centre")
    for row in numbered(grid.rows, side, 3):
        write(painter, QRectF(drawn.left() - 7, middle.y() + row * side - 1.5, 6, 3), str(row), style, "right")


def paint_in_squares(painter: QPainter, renderer: Renderer[Any], to_page: QTransform, squares: QRectF) -> None:
    """On a tile of the board each square carries its own, since the tile's margins are cut off or covered."""
    if renderer.grid() is None:
        return
    unit = renderer.UNIT
    for row in range(round(squares.top()), round(squares.bottom()) + 1):
        for column in range(round(squares.left()), round(squares.right()) + 1):
            square = QRectF(column * unit, row * unit, unit, unit)
            if renderer.place_at(square.center()) == (place := f"{column},{row}"):
                box = to_page.mapRect(square.adjusted(unit * 0.17, unit * 0.04, 0, -unit * 0.82))
                write(painter, box, place, Style(round(box.height() * 1.6, 1), renderer.theme.muted))
