"""The text of a sheet, as blocks. For a given column a block yields slices, between which the column may break."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from designer.base.text import one_line
from designer.base.theme import Theme, mixed
from designer.canvas.renderer import Symbol
from designer.printing.page import Paint, outline, rule
from designer.printing.text import SMALLEST, Paragraph, Style, width_of, write

_TALLEST_ROW = 12  # lines
_LONGEST_TALLY = 100
_TICK = 6.5  # mm


@dataclass(frozen=True)
class Slice:
    """A line or row, painted from (0, 0). `gap` is the space above it. At a column's top `header` replaces the gap."""

    height: float
    paint: Paint
    gap: float = 0
    keep_with_next: bool = False
    header: "Slice | None" = None
    is_heading: bool = False


@dataclass(frozen=True)
class Column:
    """A column's width, and the size of its body text."""

    width: float
    size: float
    theme: Theme

    @property
    def body(self) -> Style:
        return Style(self.size, self.theme.text)

    @property
    def line(self) -> float:
        return self.body.line_height


class Block(Protocol):
    def slices(self, column: Column) -> Iterator[Slice]: ...


class Changed(str):
    """A table's cell that stands out, because the scenario has changed it."""


def _lines(paragraph: Paragraph, gap: float, indent: float = 0, beside: Paint | None = None) -> Iterator[Slice]:
    """A slice for each line, kept together so as to leave no widow or orphan."""

    def paint(number: int, painter: QPainter) -> None:
        paragraph.paint_line(painter, number, indent)
        if beside and number == 0:
            beside(painter)

    for number in range(paragraph.lines):
        kept = number in (0, paragraph.lines - 2) and number < paragraph.lines - 1
        yield Slice(paragraph.style.line_height, partial(paint, number), 0 if number else gap, kept)


@dataclass(frozen=True)
class Heading:
    text: str
    colour: str = ""

    def slices(self, column: Column) -> Iterator[Slice]:
        style = Style(column.size * 1.3, self.colour or column.theme.text, bold=True, display=True)
        box = QRectF(0, 0, column.width, style.line_height)

        def paint(painter: QPainter) -> None:
            write(painter, box, self.text.upper(), style)
            rule(painter, QLineF(box.bottomLeft(), box.bottomRight()), column.theme.border)
            rule(painter, QLineF(0, box.bottom(), 10, box.bottom()), self.colour or column.theme.door, 0.6)

        yield Slice(box.height() + 0.3, paint, column.line * 0.9, keep_with_next=True, is_heading=True)


@dataclass(frozen=True)
class Prose:
    """Each line of `text` is a paragraph. A `note` is small and grey."""

    text: str
    note: bool = False

    def slices(self, column: Column) -> Iterator[Slice]:
        style = Style(max(column.size * 0.86, SMALLEST), column.theme.muted) if self.note else column.body
        for line in filter(one_line, self.text.splitlines()):
            yield from _lines(Paragraph(line, style, column.width), column.line * 0.35)


@dataclass(frozen=True)
class Item:
    """A point in a list, under a square of `colour` or its `number`. `lead` is in bold."""

    lead: str
    text: str
    colour: str = ""
    number: int | None = None

    def slices(self, column: Column) -> Iterator[Slice]:
        line, colour = column.line, self.colour or column.theme.seam
        indent = line * (0.8 if self.number is None else 1.1)

        def bullet(painter: QPainter) -> None:
            if self.number is None:
                painter.fillRect(QRectF(0, line * 0.32, line * 0.36, line * 0.36), QColor(colour))
            else:
                style = Style(column.size * 1.1, self.colour or column.theme.accent, bold=True, display=True)
                write(painter, QRectF(0, 0, indent * 0.9, line), str(self.number), style, shrink=0.4)

        paragraph = Paragraph(self.text, column.body, column.width - indent, self.lead)
        yield from _lines(paragraph, line * 0.3, indent, bullet)


@dataclass(frozen=True)
class Unit:
    """A counter's picture, with a line about it."""

    symbol: Callable[[QPainter, QRectF], None]
    lead: str
    text: str = ""

    def slices(self, column: Column) -> Iterator[Slice]:
        side = column.line * 1.6
        paragraph = Paragraph(self.text, column.body, column.width - side - 2, self.lead)
        picture = QRectF(0, 0, side, side)

        def paint(painter: QPainter) -> None:
            self.symbol(painter, picture)
            paragraph.paint(painter, side + 2, max(0, (side - paragraph.height) / 2))

        if paragraph.lines <= 4:
            yield Slice(max(side, paragraph.height), paint, column.line * 0.25)
        else:
            yield from _lines(paragraph, column.line * 0.25, side + 2, lambda painter: self.symbol(painter, picture))


@dataclass(frozen=True)
class Pictures:
    """Rows of pictures `lines` high, each over its title, or else before it."""

    symbols: Sequence[Symbol]
    lines: float
    titles_below: bool = False

    def slices(self, column: Column) -> Iterator[Slice]:
        side = column.line * self.lines
        style = Style(max(column.size * 0.86, SMALLEST), column.theme.text)
        rows: list[list[tuple[float, float, Symbol]]] = [[]]
        x = 0.0
        for symbol in self.symbols:
            words = min(width_of(one_line(symbol.title), style) + 0.3, 45)
            width = max(side, words) if self.titles_below else side + 1.3 + words
            if rows[-1] and x + width > column.width:
                rows.append([])
                x = 0
            rows[-1].append((x, width, symbol))
            x += width + (2.2 if self.titles_below else 4.5)

        def paint(row: list[tuple[float, float, Symbol]], painter: QPainter) -> None:
            for left, width, symbol in row:
                painter.save()
                symbol.paint(painter, QRectF(left + (width - side) / 2 * self.titles_below, 0, side, side))
                painter.restore()
                if self.titles_below:
                    write(painter, QRectF(left, side, width, column.line), symbol.title, style, "centre")
                else:
                    write(painter, QRectF(left + side + 1.3, 0, width - side - 1.3, side), symbol.title, style)

        for row in filter(None, rows):
            yield Slice(side + column.line * self.titles_below, partial(paint, row), column.line * 0.4)


@dataclass(frozen=True)
class Table:
    """The first `labels` columns are set to the left, and the others are centred."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1

    def _widths(self, total: float, body: Style, head: Style) -> list[float]:
        """Every column gets its longest word if it can, and what is left goes where lines would break."""
        least, most = [], []
        for title, *cells in zip(self.header, *self.rows, strict=True):
            texts = [(title, head), *((cell, replace(body, bold=True)) for cell in set(cells))]
            words = [width_of(word, style) for text, style in texts for word in text.split()]
            least.append(min(max(words, default=0), total / 3) + 2.2)
            most.append(max([least[-1], *(min(width_of(text, style), total) + 2.2 for text, style in texts[1:])]))
        if sum(most) <= total:
            return [width + (total - sum(most)) / len(most) for width in most]
        if sum(least) >= total:
            return [width * total / sum(least) for width in least]
        share = (total - sum(least)) / (sum(most) - sum(least))
        return [low + (high - low) * share for low, high in zip(least, most, strict=True)]

    def _row(self, cells: Sequence[str], widths: list[float], style: Style, fill: str, theme: Theme) -> Slice:
        texts = [
            Paragraph(
                cell,
                replace(style, bold=True, colour=theme.error) if isinstance(cell, Changed) else style,
                width - 2,
                align="left" if number < self.labels else "centre",
            )
            for number, (cell, width) in enumerate(zip(cells, widths, strict=True))
        ]
        height = min(max(text.lines for text in texts), _TALLEST_ROW) * style.line_height + 1

        def paint(painter: QPainter) -> None:
            if fill and not theme.saves_ink:
                painter.fillRect(QRectF(0, 0, sum(widths), height), QColor(fill))
            rule(painter, QLineF(0, height, sum(widths), height), theme.border, 0.15)
            for number, text in enumerate(texts):
                text.paint(painter, sum(widths[:number]) + 1, max(0.5, (height - text.height) / 2), _TALLEST_ROW)

        return Slice(height, paint)

    def slices(self, column: Column) -> Iterator[Slice]:
        theme = column.theme
        body, head = Style(column.size * 0.92, theme.text), Style(column.size * 0.86, theme.text, bold=True)
        widths = self._widths(column.width, body, head)
        header = self._row(self.header, widths, head, theme.floor, theme)
        yield replace(header, gap=column.line * 0.35, keep_with_next=True)
        for number, cells in enumerate(self.rows):
            row = self._row(cells, widths, body, mixed(theme.space, theme.floor, 0.35) if number % 2 else "", theme)
            yield replace(row, header=header, keep_with_next=number < len(self.rows) - 1 and len(self.rows) <= 12)


@dataclass(frozen=True)
class Track:
    """Boxes to move a counter along, each with a figure and perhaps a word."""

    boxes: Sequence[tuple[str, str]]
    side: float = 18

    def slices(self, column: Column) -> Iterator[Slice]:
        theme, side, per_row = column.theme, self.side, int((column.width + 1.5) // (self.side + 1.5))

        def paint(row: Sequence[tuple[str, str]], painter: QPainter) -> None:
            for number, (figure, word) in enumerate(row):
                box = QRectF(number * (side + 1.5), 0, side, side)
                if word and not theme.saves_ink:
                    painter.fillRect(box, QColor(mixed(theme.space, theme.door, 0.15)))
                outline(painter, box, theme.seam, 0.25)
                style = Style(side * 1.1, theme.seam, True, display=True)
                write(painter, box.adjusted(0, 0, 0, -2 * bool(word)), figure, style, "centre")
                write(
                    painter, box.adjusted(0, side - 6, 0, 0), word.upper(), Style(SMALLEST, theme.text), "centre", 0.8
                )

        for start in range(0, len(self.boxes), per_row):
            yield Slice(side, partial(paint, self.boxes[start : start + per_row]), 2)


@dataclass(frozen=True)
class Ticks:
    """A line of words over boxes that count down from `count`. A long count has one box for several."""

    lead: str
    text: str
    count: int

    def slices(self, column: Column) -> Iterator[Slice]:
        each = -(-self.count // _LONGEST_TALLY)
        words = Paragraph(self.text + f", {each} to a box" * (each > 1), column.body, column.width, self.lead)
        yield from (replace(line, keep_with_next=True) for line in _lines(words, column.line * 0.3))
        boxes = Track([(str(left), "") for left in range(self.count, 0, -each)], _TICK)
        yield from (replace(row, gap=0.8) for row in boxes.slices(column))


def tally(count: int) -> Track:
    """Small boxes from 1 to `count`, to tick off."""
    return Track([(str(number), "") for number in range(1, min(count, _LONGEST_TALLY) + 1)], 7.8)
