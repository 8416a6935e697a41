"""The board at playing size: a page that shows how it goes together, then its tiles."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from designer.base.theme import Theme, faded
from designer.canvas.renderer import Renderer
from designer.printing.blocks import Column, Heading, Item
from designer.printing.columns import columns_of, fill_balanced, sliced
from designer.printing.coordinates import RULER, paint_in_squares, paint_rulers
from designer.printing.page import Page, outline, pen, rule
from designer.printing.sheets import Sheets
from designer.printing.text import POINT, SMALLEST, Style, write
from designer.printing.tiling import Tile, Tiling, tile_name, usable
from engine.analysis.findings.wording import counted

_NEAR, _FAR = 1.0, 5.0  # where a mark begins and ends, outside the tile


def _scaled(box: QRectF, factor: float) -> QRectF:
    return QRectF(box.topLeft() * factor, box.size() * factor)


def _paint_ruler(painter: QPainter, at: QPointF, length: int, theme: Theme) -> None:
    """To check that the printer has not scaled the page."""
    rule(painter, QLineF(at, at + QPointF(length, 0)), theme.text)
    for step in range(0, length + 1, 10):
        rule(painter, QLineF(at + QPointF(step, 0), at + QPointF(step, -2 if step % 50 == 0 else -1.2)), theme.text)
    write(painter, QRectF(at.x() + length + 1.5, at.y() - 3, 20, 4), f"{length} mm", Style(SMALLEST, theme.muted))


def _paint_marks(painter: QPainter, own: QRectF, printed: QRectF, theme: Theme) -> None:
    """Solid marks at the left and top, to cut along. Dashed ones where the next tiles' cut edges go."""
    for x, y, dashed in ((own.left(), own.top(), False), (own.right(), own.bottom(), True)):
        painter.setPen(pen(theme.text, 0.2, dashed=dashed))
        painter.drawLine(QLineF(x, printed.top() - _FAR, x, printed.top() - _NEAR))
        painter.drawLine(QLineF(x, printed.bottom() + _NEAR, x, printed.bottom() + _FAR - 1))
        painter.drawLine(QLineF(printed.left() - _FAR, y, printed.left() - _NEAR, y))
        painter.drawLine(QLineF(printed.right() + _NEAR, y, printed.right() + _FAR, y))


def _paint_page(sheets: Sheets[Any], tiling: Tiling, tiles: Sequence[Tile], painter: QPainter) -> None:
    area = usable(tiling.paper)
    for tile in tiles:
        size = tile.squares.size() * tiling.square + QSizeF(tiling.overlap, tiling.overlap)
        painter.save()
        if len(tiles) == 1:
            painter.translate(area.center() - QPointF(size.width(), size.height()) / 2)
        else:
            painter.translate(tile.placing.x + size.height() * tile.placing.turned, tile.placing.y)
            painter.rotate(90 * tile.placing.turned)
        _paint_tile(sheets, tiling, tile, painter)
        painter.restore()
    _paint_ruler(painter, QPointF(area.left() + 3, area.bottom() + 3.6), 50, sheets.theme)


def _paint_tile(sheets: Sheets[Any], tiling: Tiling, tile: Tile, painter: QPainter) -> None:
    """With its top left corner at 0, 0."""
    theme, renderer, square, overlap = sheets.theme, sheets.board, tiling.square, tiling.overlap
    squares = tile.squares
    own = QRectF(QPointF(), squares.size() * square)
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
    if len(tiling.tiles) == 1:
        return
    _paint_marks(painter, own, printed, theme)
    near = [f"{side} {tile_name(other.cell)}" for side, other in _neighbours(tile, tiling)]
    line = QRectF(own.left() + 1, printed.top() - _FAR, own.width() - 2, _FAR - _NEAR)
    name = f"Tile {tile_name(tile.cell)}" if line.width() > 14 else tile_name(tile.cell)
    write(painter, line, name, Style(10, theme.text, bold=True, display=True), shrink=0.5)
    if line.width() > 40:
        write(painter, line.adjusted(14, 0, 0, 0), " · ".join(near), Style(SMALLEST, theme.muted), "right", shrink=0.7)


def _neighbours(tile: Tile, tiling: Tiling) -> Iterator[tuple[str, Tile]]:
    """Those that it meets, which a trimmed tile may not do on every side."""
    for side, (dx, dy) in {"left": (-1, 0), "above": (0, -1), "right": (1, 0), "below": (0, 1)}.items():
        reach = tile.squares.translated(dx, dy)
        yield from ((side, other) for other in tiling.tiles if other is not tile and other.squares.intersects(reach))


def _corners(cell: QRectF, width: float, height: float) -> list[QRectF]:
    lefts, tops = (cell.left(), cell.right() - width), (cell.top(), cell.bottom() - height)
    return [QRectF(left, top, width, height) for top in tops for left in lefts]


def _places_under(renderer: Renderer[Any], box: QRectF) -> int:
    points = (box.topLeft(), box.topRight(), box.center(), box.bottomLeft(), box.bottomRight())
    return sum(renderer.place_at(point) is not None for point in points)


def _paint_plan(sheets: Sheets[Any], tiling: Tiling, area: QRectF, painter: QPainter) -> None:
    theme, renderer = sheets.theme, sheets.board
    boxes = {tile.cell: _scaled(tile.squares, renderer.UNIT) for tile in tiling.tiles}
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
    theme, bounds = sheets.theme, sheets.board.bounds()
    width, height = (side / sheets.board.UNIT * tiling.square / 10 for side in (bounds.width(), bounds.height()))
    banner = sheets.frame("Board").banner
    banner.paint(
        painter,
        f"{counted(len(tiling.tiles), 'tile')} on {counted(len(tiling.pages), 'page')} · {width:.0f} × {height:.0f} cm",
    )
    steps = [
        ("Print at actual size,", f"on one side. A {sheets.SQUARE_NAME} is {tiling.square:g} mm: check the ruler."),
        ("Cut", "each tile along the solid marks, at its left and its top. Small ones share a page."),
        ("Lay", f"each cut edge on its neighbour’s dashed marks. They overlap by {tiling.overlap:g} mm."),
        ("Glue or tape", "row by row, from the top left. Blank parts are not printed."),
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
    """A board that is all on one tile needs no plan."""
    tiling = sheets.tiling
    pages = [Page(_title(tiles), tiling.paper, partial(_paint_page, sheets, tiling, tiles)) for tiles in tiling.pages]
    guide = Page("Board plan", sheets.paper, partial(_paint_guide, sheets, tiling))
    return [guide, *pages] if len(tiling.tiles) > 1 else pages


def _title(tiles: Sequence[Tile]) -> str:
    return f"Tile{'s' * (len(tiles) > 1)} {', '.join(tile_name(tile.cell) for tile in tiles)}"
