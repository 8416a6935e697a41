"""Cardboard tiles: one on its own, and a map laid from them."""

from collections.abc import Collection

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from designer.base.theme import Theme, mixed
from designer.canvas.renderer import SMOOTH
from designer.stealers.draw.art import UNIT, paint_area, part_of, rect_of
from engine.stealers.box.layout import Layout, Tile
from engine.stealers.box.straights import LENGTHS
from engine.stealers.box.tiles import KINDS, TileId
from engine.stealers.scenario.squares import Square


def _colour(kind: TileId | None, theme: Theme) -> str:
    if kind is None or kind in LENGTHS:
        return theme.sides[2]
    return theme.good if kind.startswith("room") else theme.sides[0]


def _paint_hatching(painter: QPainter, squares: Collection[Square], theme: Theme) -> None:
    half, lines = UNIT / 2, []
    for x, y in (rect_of(square).topLeft().toTuple() for square in squares):
        lines += [QLineF(x, y + half, x + half, y), QLineF(x, y + UNIT, x + UNIT, y)]
        lines.append(QLineF(x + half, y + UNIT, x + UNIT, y + half))
    painter.setPen(QPen(QColor(theme.error), 3, c=Qt.PenCapStyle.FlatCap))
    painter.drawLines(lines)


def _paint_tile(painter: QPainter, tile: Tile, theme: Theme, opacity: float) -> None:
    colour = theme.error if tile.short else _colour(tile.kind, theme)
    paint_area(painter, tile.squares, colour, 0 if theme.saves_ink else opacity * (0.5 if tile.short else 1))
    if tile.short:
        _paint_hatching(painter, tile.squares, theme)


def paint_layout(painter: QPainter, layout: Layout, theme: Theme) -> None:
    """Each tile is outlined. What the box lacks is hatched, or for a door ringed."""
    for tile in layout.tiles:
        _paint_tile(painter, tile, theme, 0.4)
    for tile in layout.tiles:
        paint_area(painter, tile.squares, theme.text, 0, 5)
    painter.setPen(QPen(QColor(theme.error), 5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for door in layout.short_doors:
        painter.drawEllipse(part_of(rect_of(door), 0.5, 0.5, 1.2))


def paint_squares(painter: QPainter, squares: Collection[Square], theme: Theme) -> None:
    """A faint grid, by which to count a tile's squares."""
    painter.setPen(QPen(QColor(mixed(theme.seam, theme.space, 0.3)), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRects([rect_of(square) for square in squares])


def paint_kind(kind: TileId, theme: Theme, painter: QPainter, box: QRectF) -> None:
    """In the middle of a square `box`. All kinds have one scale."""
    rows, squares = KINDS[kind].rows, tuple(KINDS[kind].squares)
    scale = box.width() / (max(len(rows[0]), 5) * UNIT + 8)
    painter.save()
    painter.setRenderHints(SMOOTH)
    painter.translate(box.center())
    painter.scale(scale, scale)
    painter.translate(-len(rows[0]) * UNIT / 2, -len(rows) * UNIT / 2)
    _paint_tile(painter, Tile(kind, squares), theme, 0.55)
    paint_squares(painter, squares, theme)
    paint_area(painter, squares, theme.text, 0, 6)
    painter.restore()
