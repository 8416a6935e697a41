"""The counter sheet. Each page of fronts is followed by its backs, mirrored for printing on both sides."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QLineF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from designer.base.theme import mixed
from designer.printing.page import Page, body_of, outline, rule
from designer.printing.sheets import Sheets, Token, TokenFace
from designer.printing.text import POINT, Style, width_of, write

# Colour runs this far past a counter's edge, since no printer lays two sides exactly on each other.
BLEED = 1.0
_HEAD = 31.0
_MARK = 2.5
_CAPTION = 6.5  # points at least, where the counter is large enough


@dataclass(frozen=True)
class Grid:
    """Where counters of `side` millimetres lie on a page."""

    paper: QSizeF
    side: float

    @property
    def pitch(self) -> float:
        return self.side + 2 * BLEED

    @property
    def columns(self) -> int:
        return int((body_of(self.paper).width() - 2 * _MARK) // self.pitch)

    @property
    def per_page(self) -> int:
        return self.columns * int((body_of(self.paper).height() - _HEAD - _MARK) // self.pitch)

    def cell(self, number: int, *, back: bool = False) -> QRectF:
        row, column = divmod(number, self.columns)
        column = self.columns - 1 - column if back else column
        left = (self.paper.width() - self.columns * self.pitch) / 2 + column * self.pitch
        return QRectF(left + BLEED, body_of(self.paper).top() + _HEAD + row * self.pitch + BLEED, self.side, self.side)


def _caption_lines(caption: str, style: Style, width: float) -> list[str]:
    """Two lines rather than type too small to read."""
    words = caption.split()
    if len(words) < 2 or width_of(caption, style) * 0.9 <= width:
        return [caption] * bool(words)
    halves = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)))
    return min(halves, key=lambda lines: max(width_of(line, style) for line in lines))


def _paint_face(painter: QPainter, cell: QRectF, face: TokenFace, sheets: Sheets[Any]) -> None:
    theme, side = sheets.theme, cell.width()
    if not theme.saves_ink:
        painter.fillRect(cell.adjusted(-BLEED, -BLEED, BLEED, BLEED), QColor(mixed(theme.space, face.colour, 0.17)))
    style = Style(max(side * 0.13, min(side * 0.17, _CAPTION * POINT)) / POINT, theme.text, True, display=True)
    lines, pitch = _caption_lines(face.caption, style, side * 0.92), style.size * POINT * 1.05
    size = side * 0.87 - len(lines) * pitch - side * 0.03
    top = cell.top() + side * (0.06 if face.caption else 0.08)
    painter.save()
    face.paint(painter, QRectF(cell.center().x() - size / 2, top, size, size))
    painter.restore()
    for number, line in enumerate(lines):
        words = QRectF(cell.left() + side * 0.04, top + size + side * 0.02 + number * pitch, side * 0.92, pitch)
        write(painter, words, line, style, "centre", 0.7)


def _paint_cut_marks(painter: QPainter, grid: Grid, count: int, colour: str) -> None:
    area = grid.cell(0).united(grid.cell(grid.columns - 1)).united(grid.cell(count - 1))
    near, far = BLEED + 0.5, BLEED + _MARK
    for cell in map(grid.cell, range(min(count, grid.columns))):
        for x in (cell.left(), cell.right()):
            rule(painter, QLineF(x, area.top() - far, x, area.top() - near), colour)
            rule(painter, QLineF(x, area.bottom() + near, x, area.bottom() + far), colour)
    for cell in map(grid.cell, range(0, count, grid.columns)):
        for y in (cell.top(), cell.bottom()):
            rule(painter, QLineF(area.left() - far, y, area.left() - near, y), colour)
            rule(painter, QLineF(area.right() + near, y, area.right() + far, y), colour)


def _paint(sheets: Sheets[Any], title: str, grid: Grid, tokens: Sequence[Token], back: bool, painter: QPainter) -> None:
    theme = sheets.theme
    banner = sheets.frame(f"{title}s, {'backs' if back else 'fronts'}").banner
    banner.paint(painter, f"{grid.side:g} mm")
    advice = "Print this page and the next on the two sides of one sheet, flipped on the long edge. Cut on this side."
    if back:
        advice = "This page goes on the back of the one before it. Or print it apart, and glue the two back to back."
    box = QRectF(banner.box.left(), banner.box.bottom() + 1, banner.box.width(), 5)
    write(painter, box, advice, Style(8, theme.muted), shrink=0.7)
    for number, token in enumerate(tokens):
        _paint_face(painter, grid.cell(number, back=back), token.back if back else token.front, sheets)
    if not back:
        for number in range(len(tokens)):
            outline(painter, grid.cell(number), theme.seam, 0.12)
        _paint_cut_marks(painter, grid, len(tokens), theme.text)


def _pages(sheets: Sheets[Any], kinds: Iterable[Token], title: str) -> list[Page]:
    grid = Grid(sheets.paper, sheets.token_side)
    tokens = [token for token in kinds for _ in range(token.count)]
    return [
        Page(name, sheets.paper, partial(_paint, sheets, title, grid, tokens[start : start + grid.per_page], back))
        for start in range(0, len(tokens), grid.per_page)
        for name, back in ((f"{title}s", False), (f"{title} backs", True))
    ]


def counter_pages(sheets: Sheets[Any]) -> list[Page]:
    return _pages(sheets, sheets.tokens(), "Counter")


def secret_counter_pages(sheets: Sheets[Any]) -> list[Page]:
    return _pages(sheets, sheets.secret_tokens(), "Secret counter")
