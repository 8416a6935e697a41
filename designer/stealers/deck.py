"""The deck itself: hull, floor, grid, seams and walls, as a few long rectangles and lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from designer.canvas.theme import Theme, mixed
from designer.stealers.art import UNIT, line_pen, pixel_scale
from engine.stealers.squares import Square

HULL = 9.0
_BITS = str.maketrans("#.+/", "0111")
_RUN = re.compile("1+")
_PLATES_FROM = 26  # pixels to a square


@dataclass(frozen=True)
class Deck:
    floor: list[QRectF]
    hull: list[QRectF]
    grid: list[QLineF]
    walls: list[QLineF]
    extent: QRectF


def _runs(bits: int) -> Iterator[tuple[float, float]]:
    return ((run.start() * UNIT, run.end() * UNIT) for run in _RUN.finditer(f"{bits:b}"[::-1]))


def _edges(lines: Iterable[str]) -> Iterator[tuple[float, int, int]]:
    """Each line between two rows of bits: where it lies, where it is wall, and where it parts floor from floor."""
    before = 0
    for index, line in enumerate([*lines, ""]):
        bits = int(line[::-1] or "0", 2)
        yield index * UNIT, bits ^ before, bits & before
        before = bits


@lru_cache(maxsize=8)
def deck_of(rows: tuple[str, ...]) -> Deck:
    width = max(map(len, rows), default=0)
    lines = [row.translate(_BITS).ljust(width, "0") for row in rows]
    floor = [
        QRectF(run.start() * UNIT, y * UNIT, len(run[0]) * UNIT, UNIT)
        for y, line in enumerate(lines)
        for run in _RUN.finditer(line)
    ]
    grid, walls = [], []
    for y, wall, inner in _edges(lines):
        walls += [QLineF(start, y, end, y) for start, end in _runs(wall)]
        grid += [QLineF(start, y, end, y) for start, end in _runs(inner)]
    for x, wall, inner in _edges(map("".join, zip(*lines, strict=True))):
        walls += [QLineF(x, start, x, end) for start, end in _runs(wall)]
        grid += [QLineF(x, start, x, end) for start, end in _runs(inner)]
    extent = QRectF()
    for run in floor:
        extent |= run
    return Deck(floor, [run.adjusted(-HULL, -HULL, HULL, HULL) for run in floor], grid, walls, extent)


def seams_between(sections: Sequence[Sequence[Square]]) -> list[QLineF]:
    owner = {square: index for index, section in enumerate(sections) for square in section}
    lines = []
    for (x, y), index in owner.items():
        if owner.get((x - 1, y), index) != index:
            lines.append(QLineF(x * UNIT, y * UNIT, x * UNIT, (y + 1) * UNIT))
        if owner.get((x, y - 1), index) != index:
            lines.append(QLineF(x * UNIT, y * UNIT, (x + 1) * UNIT, y * UNIT))
    return lines


@lru_cache(maxsize=600)
def _plates(y: int, row: str) -> list[QRectF]:
    return [QRectF(x * UNIT + 6, y * UNIT + 6, UNIT - 12, UNIT - 12) for x, tile in enumerate(row) if tile != "#"]


def paint_deck(painter: QPainter, exposed: QRectF, rows: tuple[str, ...], seams: list[QLineF], theme: Theme) -> None:
    deck = deck_of(rows)
    painter.save()
    # All is level or upright: without smoothing it is both sharper and several times faster.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    if not theme.saves_ink:
        painter.setBrush(QColor(mixed(theme.space, theme.wall, 0.085 if theme.is_dark else 0.16)))
        painter.drawRects(deck.hull)
    painter.setBrush(QColor(theme.floor))
    painter.drawRects(deck.floor)
    if not theme.saves_ink and (pixel_scale(painter) or 1) * UNIT >= _PLATES_FROM:
        painter.setBrush(QColor(mixed(theme.floor, theme.grid, 0.3)))
        for y in range(max(0, int(exposed.top() // UNIT)), min(len(rows), int(exposed.bottom() // UNIT) + 1)):
            painter.drawRects(_plates(y, rows[y]))
    grid = mixed(theme.grid, theme.seam, 0.15)
    for lines, colour, width in ((deck.grid, grid, 1), (seams, theme.seam, 2.4), (deck.walls, theme.wall, 3.2)):
        painter.setPen(line_pen(painter, colour, width))
        painter.drawLines(lines)
    painter.restore()
