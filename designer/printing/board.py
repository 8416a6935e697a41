"""The board at playing size: a page that shows how it goes together, then its tiles."""

from functools import partial
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from designer.base.theme import Theme, faded
from designer.canvas.renderer import Renderer
from designer.printing.blocks import Column, Heading, Item
from designer.printing.columns import columns_of, fill_balanced, sliced
from designer.printing.coordinates import RULER, paint_in_squares, paint_rulers
from designer.printing.page import Page, outline, pen, rule
from designer.printing.sheets import Sheets
from designer.printing.text import POINT, Style, write
from designer.printing.tiling import EDGE, FOOT, Tiling, tile_name, tiling_of
from engine.analysis.findings.wording import counted

_NEAR, _FAR = 1.0, 5.0  # where a mark begins and ends, outside the tile


def _scaled(box: QRectF, factor: float) -> QRectF:
    return QRectF(box.topLeft() * factor, box.size() * factor)


def _paint_ruler(painter: QPainter, at: QPointF, length: int, theme: Theme) -> None:
    """To check that the printer has not scaled the page."""
    rule(painter, QLineF(at, at + QPointF(length, 0)), theme.text)
    for step in range(0, length + 1, 10):
        rule(painter, QLineF(at + QPointF(step, 0), at + QPointF(step, -2 if step % 50 == 0 else -1.2)), theme.text)
    write(painter, QRectF(at.x() + length + 1.5, at.y() - 3, 20, 4), f"{length} mm", Style(6.5, theme.muted))


def _paint_marks(painter: QPainter, own: QRectF, printed: QRectF, theme: Theme) -> None:
    """Solid marks at the left and top, to cut along. Dashed ones where the next tiles' cut edges go."""
    for x, y, dashed in ((own.left(), own.top(), False), (own.right(), own.bottom(), True)):
        painter.setPen(pen(theme.text, 0.2, dashed=dashed))
        painter.drawLine(QLineF(x, printed.top() - _FAR, x, printed.top() - _NEAR))
        painter.drawLine(QLineF(x, printed.bottom() + _NEAR, x, printed.bottom() + _FAR - 1))
        painter.drawLine(QLineF(printed.left() - _FAR, y, printed.left() - _NEAR, y))
        painter.drawLine(QLineF(printed.right() + _NEAR, y, printed.right() + _FAR, y))


def _paint_tile(sheets: Sheets[Any], tiling: Tiling, tile: tuple[int, int], painter: QPainter) -> None:
    theme, renderer, square, overlap = sheets.theme, sheets.board, sheets.options.square, sheets.options.overlap
    squares = tiling.squares(tile)
    own = QRectF(QPointF(), squares.size() * square)
    own.moveTo((tiling.paper.width() - own.width() - overlap) / 2, 0)
    own.moveTop(EDGE + (tiling.paper.height() - EDGE - FOOT - own.height() - overlap) / 2)
    printed = own.adjusted(0, 0, overlap, overlap)
    scale = square / renderer.UNIT
    to_page = QTransform().translate(own.left(), own.top()).scale(scale, scale)
    to_page.translate(-squares.left() * renderer.UNIT, -squares.top() * renderer.UNIT)
    painter.save()
    painter.setClipRect(printed, Qt.ClipOperation.IntersectClip)
    painter.save()
    painter.setTransform(to_page, True)
    renderer.paint_board(painter, to_page.inverted()[0].mapRect(printed))
    painter.restore()
    paint_in_squares(painter, renderer, to_page, squares)
    painter.restore()
    _paint_marks(painter, own, printed, theme)
    column, row = tile
    around = {"left": (column - 1, row), "above": (column, row - 1), "right": (column + 1, row)}
    around["below"] = (column, row + 1)
    near = [f"{side} {tile_name(other)}" for side, other in around.items() if other in tiling.tiles]
    line = QRectF(own.left() + 3, printed.top() - _FAR, own.width() - 6, _FAR - _NEAR)
    write(painter, line, f"Tile {tile_name(tile)}", Style(10, theme.text, bold=True, display=True))
    write(painter, line.adjusted(18, 0, 0, 0), "  ·  ".join(near), Style(7, theme.muted), "right")
    _paint_ruler(painter, QPointF(own.left() + 3, printed.bottom() + 3.6), 50, theme)


def _corners(cell: QRectF, width: float, height: float) -> list[QRectF]:
    lefts, tops = (cell.left(), cell.right() - width), (cell.top(), cell.bottom() - height)
    return [QRectF(left, top, width, height) for top in tops for left in lefts]


def _places_under(renderer: Renderer[Any], box: QRectF) -> int:
    points = (box.topLeft(), box.topRight(), box.center(), box.bottomLeft(), box.bottomRight())
    return sum(renderer.place_at(point) is not None for point in points)


def _paint_plan(sheets: Sheets[Any], tiling: Tiling, area: QRectF, painter: QPainter) -> None:
    theme, renderer = sheets.theme, sheets.board
    boxes = {tile: _scaled(tiling.squares(tile), renderer.UNIT) for tile in tiling.tiles}
    whole = QRectF()
    for box in boxes.values():
        whole |= box
    scale = min(area.width() / whole.width(), area.height() / whole.height())
    to_page = QTransform().translate(area.center().x(), area.top()).scale(scale, scale)
    to_page.translate(-whole.center().x(), -whole.top())
    painter.save()
    painter.setTransform(to_page, True)
    renderer.paint_board(painter, whole)
    painter.restore()
    paint_rulers(painter, renderer, to_page, to_page.mapRect(whole))
    to_map = to_page.inverted()[0]
    for tile, box in boxes.items():
        cell = to_page.mapRect(box)
        outline(painter, cell, theme.accent, min(0.35, cell.width() / 30))
        height = min(5.0, cell.height() * 0.45)
        corners = _corners(cell, min(height * 1.7, cell.width()), height)
        tag = min(corners, key=lambda corner: _places_under(renderer, to_map.mapRect(QRectF(corner))))
        painter.fillRect(tag, faded(theme.space, 0.85) if theme.saves_ink else QColor(theme.accent))
        style = Style(height * 0.7 / POINT, theme.text if theme.saves_ink else theme.space, bold=True, display=True)
        write(painter, tag, tile_name(tile), style, "centre", shrink=0.4)


def _paint_guide(sheets: Sheets[Any], tiling: Tiling, painter: QPainter) -> None:
    theme, options, bounds = sheets.theme, sheets.options, sheets.board.bounds()
    width, height = (side / sheets.board.UNIT * options.square / 10 for side in (bounds.width(), bounds.height()))
    banner = sheets.frame("Board").banner
    banner.paint(painter, f"{counted(len(tiling.tiles), 'tile')} · {width:.0f} × {height:.0f} cm")
    steps = [
        ("Print at actual size,", f"on one side. A {sheets.SQUARE_NAME} is {options.square:g} mm: check the ruler."),
        ("Cut", "each tile along the solid marks, at its left and its top."),
        ("Lay", f"each cut edge on its neighbour’s dashed marks. They overlap by {options.overlap:g} mm."),
        ("Glue or tape", "row by row, from the top left. Blank tiles are not printed."),
    ]
    area = QRectF(sheets.body)
    area.setTop(banner.box.bottom() + 4)
    heading = fill_balanced(sliced([Heading("Putting it together")], Column(area.width(), 9, theme)), area, 1)
    area.setTop(heading.bottom + 2)
    items = [Item(lead, text, number=number) for number, (lead, text) in enumerate(steps, 1)]
    text = fill_balanced(sliced(items, Column(columns_of(area, 2)[0].width(), 9, theme)), area, 2)
    heading.paint(painter)
    text.paint(painter)
    _paint_ruler(painter, QPointF(area.left(), text.bottom + 6), 100, theme)
    area.setTop(text.bottom + 12)
    _paint_plan(sheets, tiling, area.adjusted(RULER, RULER, 0, 0), painter)


def board_pages(sheets: Sheets[Any]) -> list[Page]:
    tiling = tiling_of(sheets.board, sheets.paper, sheets.options.square, sheets.options.overlap)
    tiles = [
        Page(f"Tile {tile_name(tile)}", tiling.paper, partial(_paint_tile, sheets, tiling, tile))
        for tile in tiling.tiles
    ]
    guide = Page("Board plan", sheets.paper, partial(_paint_guide, sheets, tiling))
    return [guide, *tiles] if tiles else []
