"""Type on a page. Places are in millimetres and sizes in points, and all text is plain text."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QRawFont, QTextCharFormat, QTextLayout, QTextOption

from designer.base.text import in_english, isolated, one_line

POINT = 25.4 / 72
LEADING = 1.32
SMALLEST = 7.0  # points, for a caption on a page
# A font's size is a whole number of pixels, so type is set at this many to the millimetre, whatever it is drawn on.
_FINE = 40
_BODY = ["Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "Nimbus Sans", "Arial", "DejaVu Sans"]
_DISPLAY = ["Bahnschrift", "Avenir Next Condensed", "Roboto Condensed", "Nimbus Sans Narrow", "Arial Narrow", *_BODY]

Align = Literal["left", "centre", "right"]
_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}
_INVISIBLE = ("Cc", "Cf", "Zs", "Zl", "Zp")  # Unicode categories: controls, formatting marks and spaces


@dataclass(frozen=True)
class Style:
    size: float
    colour: str
    bold: bool = False
    italic: bool = False
    display: bool = False

    @property
    def line_height(self) -> float:
        return self.size * POINT * LEADING


@cache
def _font(style: Style) -> QFont:
    font = QFont(_DISPLAY if style.display else _BODY)
    font.setStyleHint(QFont.StyleHint.SansSerif)
    font.setPixelSize(max(1, round(style.size * POINT * _FINE)))
    font.setBold(style.bold)
    font.setItalic(style.italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # a search of the PDF would miss "fl" as one letter
    return font


@cache
def _has_glyph(character: str) -> bool:
    """Whether any installed font can draw it."""
    if character.isascii() or unicodedata.category(character) in _INVISIBLE:
        return True
    return QFontMetricsF(_font(Style(10, ""))).inFontUcs4(ord(character))


def missing_characters(text: str) -> list[str]:
    return [character for character in dict.fromkeys(text) if not _has_glyph(character)]


def _printable(text: str) -> str:
    """On one line, with an empty box for each character that no font has."""
    text = one_line(text)
    return text if text.isascii() else "".join(c if _has_glyph(c) else "\N{WHITE SQUARE}" for c in text)


def _style_for(text: str, style: Style) -> Style:
    """Upright if the italic lacks a letter, since Qt does not look for it in the same family's upright."""
    if not style.italic:
        return style
    italic = QRawFont.fromFont(_font(style))
    return replace(style, italic=all(italic.supportsCharacter(ord(character)) for character in set(text)))


def width_of(text: str, style: Style) -> float:
    return QFontMetricsF(_font(style)).horizontalAdvance(text) / _FINE


def write(painter: QPainter, box: QRectF, text: str, style: Style, align: Align = "left", shrink: float = 1.0) -> None:
    """One line, midway up `box`. Too long a one shrinks to as little as `shrink` of its size, and is then cut short."""
    text = isolated(_printable(text)[:500])
    style = _style_for(text, style)
    if (width := width_of(text, style)) > box.width():
        style = replace(style, size=round(style.size * max(shrink, 0.97 * box.width() / width), 1))
        text = QFontMetricsF(_font(style)).elidedText(text, Qt.TextElideMode.ElideRight, box.width() * _FINE)
    painter.save()
    painter.translate(box.left() + _SHARE[align] * (box.width() - width_of(text, style)), box.center().y())
    painter.scale(1 / _FINE, 1 / _FINE)
    painter.setFont(_font(style))
    painter.setPen(QColor(style.colour))
    painter.drawText(QPointF(0, 0.35 * style.size * POINT * _FINE), text)
    painter.restore()


def _formats(text: str, lead: str) -> list[QTextLayout.FormatRange]:
    """A bold lead, and daggers raised, so that 5† is not read as 5+."""
    bold, raised = QTextCharFormat(), QTextCharFormat()
    bold.setFontWeight(QFont.Weight.Bold)
    raised.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
    spans = [(0, _length(lead), bold)] if lead else []
    spans += [(_length(text[: dagger.start()]), 1, raised) for dagger in re.finditer("[†‡]", text[:2000])]
    ranges = []
    for span in spans:
        ranges.append(QTextLayout.FormatRange())
        ranges[-1].start, ranges[-1].length, ranges[-1].format = span
    return ranges


def _length(text: str) -> int:
    """In UTF-16 code units, as Qt counts."""
    return len(text.encode("utf-16-le")) // 2


class Paragraph:
    """Text broken into lines of at most `width`. A `lead` goes before it in bold, and makes it a sentence of ours."""

    def __init__(self, text: str, style: Style, width: float, lead: str = "", align: Align = "left") -> None:
        self.style, self._width, self._align = style, width, align
        lead, text = in_english(_printable(lead)), (in_english if lead else isolated)(_printable(text))
        whole = f"{lead} {text}".strip().replace(" × ", "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}")
        self._layout = QTextLayout(whole, _font(_style_for(whole, style)))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._layout.setFormats(_formats(whole, lead))
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width * _FINE)
        self._layout.endLayout()
        self.lines = self._layout.lineCount()
        self.height = self.lines * style.line_height

    def paint_line(self, painter: QPainter, number: int, x: float = 0, y: float = 0) -> None:
        line = self._layout.lineAt(number)
        indent = _SHARE[self._align] * (self._width - line.naturalTextWidth() / _FINE)
        painter.save()
        painter.translate(x + indent, y + self.style.size * POINT * (LEADING / 2 + 0.35))
        painter.scale(1 / _FINE, 1 / _FINE)
        painter.setPen(QColor(self.style.colour))
        line.draw(painter, QPointF(0, -line.ascent()))
        painter.restore()

    def paint(self, painter: QPainter, x: float = 0, y: float = 0, most: int | None = None) -> None:
        for number in range(min(self.lines, most or self.lines)):
            self.paint_line(painter, number, x, y + number * self.style.line_height)
