"""The mission sheet: one page, unless its words would not fit there even in small type."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from designer.base.text import one_line
from designer.base.theme import mixed
from designer.printing.blocks import Column, Heading, Pictures, Prose, Slice
from designer.printing.columns import GUTTER, Placed, columns_of, fill, fill_balanced, sliced
from designer.printing.page import Banner, Page, outline, rule
from designer.printing.sheets import Sheets
from designer.printing.text import SMALLEST, Style, write

# Sizes of type, each with the least height of map for which it is worth keeping.
_SIZES = ((9.5, 115), (9.0, 105), (8.5, 95), (8.0, 85), (7.5, 72), (7.0, 55))
_OVERFLOW_SIZE, _OVERFLOW_MAP = 8.5, 110
_FACTS_HEIGHT = 13.0
_LARGEST_UNIT = 16.0  # mm to a square
_PAD = 3.0
_MOST_SYMBOLS = 30


@dataclass(frozen=True)
class _Layout:
    panel: QRectF
    map: QRectF
    legend: Placed
    text: Placed
    slices: Sequence[Slice]

    @property
    def fits(self) -> bool:
        return self.text.end == len(self.slices)


class _MissionSheet:
    def __init__(self, sheets: Sheets[Any]) -> None:
        self.sheets, self.theme = sheets, sheets.theme
        scenario, heading = sheets.scenario, f"{sheets.game.title} · Mission sheet"
        self.banner = Banner(sheets.body, self.theme, heading, sheets.title, one_line(scenario.summary), 27)
        self.area = QRectF(sheets.body)
        self.area.setTop(self.banner.box.bottom() + _FACTS_HEIGHT + 1)
        self.bounds = sheets.renderer.bounds()
        self.symbols = sheets.renderer.legend()[:_MOST_SYMBOLS]
        self.blocks = list(sheets.mission())
        if scenario.notes.strip():
            self.blocks += [Heading("Designer’s notes"), Prose(scenario.notes)]

    def _scale(self, frame: QRectF) -> float:
        fitted = min(frame.width() / self.bounds.width(), frame.height() / self.bounds.height())
        return min(fitted, _LARGEST_UNIT / self.sheets.renderer.UNIT)

    def _layouts(self, size: float, *, beside: bool) -> Iterator[_Layout]:
        """With ever smaller maps, which stand `beside` the first column or else above both."""
        left, right = columns_of(self.area, 2)
        slices = sliced(self.blocks, Column(left.width(), size, self.theme))
        across = right if beside else self.area
        inner = across.adjusted(_PAD, _PAD, -_PAD, -_PAD)
        legend = sliced([Pictures(self.symbols, 1.45)], Column(inner.width(), min(size, 8.5), self.theme))
        legend_height = sum(part.height + part.gap for part in legend)
        tallest = min(self._scale(inner) * self.bounds.height() + 6, inner.height() - legend_height)
        for height in range(max(round(tallest), 30), 29, -2):
            frame = QRectF(inner.left(), inner.top(), inner.width(), height)
            key = fill(legend, [QRectF(inner.left(), frame.bottom() + 2, inner.width(), legend_height + 1)])
            panel = QRectF(across.left(), across.top(), across.width(), height + legend_height + 2 * _PAD)
            below = QRectF(across)
            below.setTop(panel.bottom() + GUTTER / 2)
            text = fill(slices, [left, below]) if beside else fill_balanced(slices, below, 2)
            yield _Layout(panel, frame, key, text, slices)

    def layout(self) -> _Layout:
        """The largest type that leaves room for a good map."""
        for size, least in _SIZES:
            found = []
            for beside in (False, True):
                for number, layout in enumerate(self._layouts(size, beside=beside)):
                    if number and layout.map.height() < least:
                        break
                    if layout.fits:
                        found.append(layout)
                        break
            above = self._scale(QRectF(0, 0, self.area.width() - 2 * _PAD, least - 4))
            if good := [layout for layout in found if self._scale(layout.map) >= above * 0.85]:
                return max(good, key=lambda layout: self._scale(layout.map))
            if layout.text.end < len(layout.slices) / 2:
                break
        return next(
            tried for tried in self._layouts(_OVERFLOW_SIZE, beside=False) if tried.map.height() <= _OVERFLOW_MAP
        )

    def _paint_facts(self, painter: QPainter) -> None:
        facts, box, theme = self.sheets.facts(), self.banner.box, self.theme
        width = box.width() / len(facts)
        for number, (figure, name) in enumerate(facts):
            cell = QRectF(box.left() + number * width, box.bottom() + 1.8, width, _FACTS_HEIGHT - 3.2)
            big = Style(15, theme.text, bold=True, display=True)
            write(painter, cell.adjusted(2, 0, -2, -3.6), figure, big, "centre", shrink=0.5)
            write(painter, cell.adjusted(2, 6, -2, 0), name.upper(), Style(SMALLEST, theme.muted), "centre", shrink=0.7)
            if number:
                rule(painter, QLineF(cell.topLeft(), cell.bottomLeft()), theme.border)

    def paint(self, layout: _Layout, painter: QPainter) -> None:
        author, theme = one_line(self.sheets.scenario.author), self.theme
        self.banner.paint(painter, author and f"by {author}")
        self._paint_facts(painter)
        if not theme.saves_ink:
            key = QRectF(layout.panel)
            key.setTop(layout.map.bottom() + 0.8)
            painter.fillRect(key, QColor(mixed(theme.space, theme.floor, 0.3)))
        outline(painter, layout.panel, theme.border, 0.25)
        target = QRectF(layout.map.adjusted(0, 0, 0, -1))
        spare = max(0, (target.width() - self._scale(target) * self.bounds.width()) / 2 - 4)
        self.sheets.paint_map(painter, target.adjusted(spare, 0, -spare, 0))
        layout.legend.paint(painter)
        layout.text.paint(painter)


def mission_pages(sheets: Sheets[Any]) -> list[Page]:
    sheet = _MissionSheet(sheets)
    layout = sheet.layout()
    pages, end = [Page("Mission sheet", sheets.paper, partial(sheet.paint, layout))], layout.text.end
    while end < len(layout.slices):
        more = fill_balanced(layout.slices, sheets.body, 2, end)
        pages.append(Page("Mission sheet, continued", sheets.paper, more.paint))
        end = more.end
    return pages
