"""The deck itself: hull, floor, grid, seams and walls, as a few long rectangles and lines."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from designer.base.theme import Theme, mixed
from designer.stealers.draw.art import UNIT, line_pen, pixel_scale, square_at
from engine.stealers.edits.rows import BLANK
from engine.stealers.scenario.sections import Section, division_of
from engine.stealers.scenario.squares import Square

HULL = 9.0
_BITS = str.maketrans("#.+/", "0111")
_RUN = re.compile("1+")
_PLATES_FROM = 26  # pixels to a square

# Which squares of a row or column are meant, as bits, and the square that the lowest bit stands for.
_Pattern = tuple[int, int]


@dataclass(frozen=True)
class Deck:
    floor: list[QRectF]
    hull: list[QRectF]
    grid: list[QLineF]
    walls: list[QLineF]
    extent: QRectF


def _pattern(bits: int, shift: int) -> _Pattern:
    skipped = max(0, (bits & -bits).bit_length() - 1)
    return bits >> skipped, skipped - shift if bits else 0


@lru_cache(maxsize=2048)
def _runs(pattern: _Pattern) -> list[tuple[float, float]]:
    bits, first = pattern
    return [((first + run.start()) * UNIT, (first + run.end()) * UNIT) for run in _RUN.finditer(f"{bits:b}"[::-1])]


# A stroke changes one row and one column at a time, so each line of the deck is cached by itself.
@lru_cache(maxsize=2048)
def _lines(index: int, pattern: _Pattern, level: bool) -> list[QLineF]:
    at = index * UNIT
    if level:
        return [QLineF(start, at, end, at) for start, end in _runs(pattern)]
    return [QLineF(at, start, at, end) for start, end in _runs(pattern)]


@lru_cache(maxsize=1024)
def _strips(y: int, pattern: _Pattern, margin: float) -> list[QRectF]:
    top, height = y * UNIT - margin, UNIT + 2 * margin
    return [QRectF(start - margin, top, end - start + 2 * margin, height) for start, end in _runs(pattern)]


@lru_cache(maxsize=8)
def deck_of(rows: tuple[str, ...], shift: Square) -> Deck:
    """With its squares moved back by `shift`, so that cached lines still serve while a stroke grows the board."""
    width, (dx, dy) = max(map(len, rows), default=0), shift
    text = "".join(row.ljust(width, "#") for row in rows).translate(_BITS)
    across = [int(text[y * width : (y + 1) * width][::-1] or "0", 2) for y in range(len(rows))]
    down = [int(text[x::width][::-1], 2) for x in range(width)]
    deck = Deck([], [], [], [], QRectF())
    for y, bits in enumerate(across, -dy):
        deck.floor.extend(_strips(y, _pattern(bits, dx), 0))
        deck.hull.extend(_strips(y, _pattern(bits, dx), HULL))
    for masks, level, first, along in ((across, True, -dy, dx), (down, False, -dx, dy)):
        for index, (before, after) in enumerate(pairwise([0, *masks, 0]), first):
            deck.walls.extend(_lines(index, _pattern(before ^ after, along), level))
            deck.grid.extend(_lines(index, _pattern(before & after, along), level))
    if deck.floor:
        xs = [x for x, bits in enumerate(down, -dx) if bits]
        deck.extent.setCoords(xs[0] * UNIT, deck.floor[0].top(), (xs[-1] + 1) * UNIT, deck.floor[-1].bottom())
    return deck


@dataclass(frozen=True)
class Seams:
    """The lines between sections, from the top down, and the two squares beside each.

    `shift` is how far a preview of an edit has since renumbered the squares.
    """

    lines: list[QLineF]
    between: Sequence[tuple[int, int, int, int]] = ()
    shift: Square = (0, 0)

    def near(self, exposed: QRectF) -> "Seams":
        around = exposed.adjusted(-UNIT, -UNIT, UNIT, UNIT)
        first, last = (bisect_left(self.lines, y, key=QLineF.y1) for y in (around.top(), around.bottom()))
        return Seams([line for line in self.lines[first:last] if around.contains(line.p1())])

    def kept_on(self, rows: tuple[str, ...], shift: Square) -> "Seams":
        """Those that still have floor on both sides in these rows, whose squares are renumbered by `shift`."""
        (dx, dy), width = shift, max(map(len, rows), default=0)
        text, height = "".join(row.ljust(width, "#") for row in rows), len(rows)
        origin = dy * width + dx
        lines = [
            line
            for line, (x, y, next_x, next_y) in zip(self.lines, self.between, strict=True)
            if -dx <= x
            and -dy <= y
            and next_x + dx < width
            and next_y + dy < height
            and text[origin + y * width + x] != "#" != text[origin + next_y * width + next_x]
        ]
        return Seams(lines, (), shift)


@lru_cache(maxsize=8)
def seams_of(rows: tuple[str, ...], sections: tuple[Section, ...]) -> Seams:
    owner = division_of(BLANK.replace(rows=rows, sections=sections)).numbers
    lines, between = [], []
    for (x, y), number in sorted(owner.items(), key=lambda owned: owned[0][1]):
        if owner.get((x - 1, y), number) != number:
            lines.append(QLineF(x * UNIT, y * UNIT, x * UNIT, (y + 1) * UNIT))
            between.append((x - 1, y, x, y))
        if owner.get((x, y - 1), number) != number:
            lines.append(QLineF(x * UNIT, y * UNIT, (x + 1) * UNIT, y * UNIT))
            between.append((x, y - 1, x, y))
    return Seams(lines, between)


@lru_cache(maxsize=600)
def _plates(y: int, left: int, row: str) -> list[QRectF]:
    return [QRectF(x * UNIT + 6, y * UNIT + 6, UNIT - 12, UNIT - 12) for x, tile in enumerate(row, left) if tile != "#"]


def _part_of_deck(rows: tuple[str, ...], exposed: QRectF) -> Deck:
    """For a page, which stores even what is clipped away. The false walls where it is cut lie outside `exposed`."""
    left, top = (max(0, at - 1) for at in square_at(exposed.topLeft()))
    right, bottom = (max(0, at + 2) for at in square_at(exposed.bottomRight()))
    return deck_of(tuple(row[left:right] for row in rows[top:bottom]), (-left, -top))


def paint_deck(painter: QPainter, exposed: QRectF, rows: tuple[str, ...], seams: Seams, theme: Theme) -> None:
    if pixel_scale(painter) is None and seams.shift == (0, 0):
        deck, seams = _part_of_deck(rows, exposed), seams.near(exposed)
    else:
        deck = deck_of(rows, seams.shift)
    dx, dy = seams.shift
    painter.save()
    painter.translate(dx * UNIT, dy * UNIT)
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
        left, right = max(0, int(exposed.left() // UNIT)), max(0, int(exposed.right() // UNIT) + 1)
        for y in range(max(0, int(exposed.top() // UNIT)), min(len(rows), int(exposed.bottom() // UNIT) + 1)):
            painter.drawRects(_plates(y - dy, left - dx, rows[y][left:right]))
    painter.setPen(line_pen(painter, mixed(theme.grid, theme.seam, 0.15), 1))
    painter.drawLines(deck.grid)
    if theme.is_paper:  # a map on a sheet is small, and whoever builds the board from it must see the seams
        painter.setPen(line_pen(painter, mixed(theme.seam, theme.wall, 0.4), 4.5, (7.5, 6)))
    else:
        painter.setPen(line_pen(painter, theme.seam, 2.4))
    painter.drawLines(seams.lines)
    painter.setPen(line_pen(painter, theme.wall, 3.2))
    painter.drawLines(deck.walls)
    painter.restore()
