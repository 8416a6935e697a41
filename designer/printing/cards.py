"""What keeps secrets at a table: a page for each side's eyes alone, and fold-over cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from designer.base.theme import Theme
from designer.printing.blocks import Block, Column, Prose, Slice
from designer.printing.columns import Band, Placed, fill, sliced, titled_pages
from designer.printing.page import Page, outline, pen
from designer.printing.sheets import Secret, Sheets
from designer.printing.text import Style, write
from engine.secrets import PLAYERS, copies

_PAD, _HEAD = 4.0, 6.0
# Of a card's two parts, so that it fits on a page.
_TALLEST_OUTSIDE, _TALLEST_INSIDE = 60.0, 130.0
_SHORTEST_INSIDE = 26.0  # or it would be hard to fold


def _paint_card(title: str, outside: Placed, inside: Placed, flap: QRectF, theme: Theme, painter: QPainter) -> None:
    outline(painter, QRectF(0, 0, flap.width(), flap.bottom()), theme.text, 0.25)
    head = QRectF(_PAD, 2, flap.width() - 2 * _PAD, _HEAD - 1)
    write(painter, head, title.upper(), Style(10, theme.accent, bold=True, display=True))
    outside.paint(painter)
    painter.setPen(pen(theme.seam, 0.2))
    painter.drawLine(QLineF(flap.topLeft(), flap.topRight()))
    painter.setPen(pen(theme.text, 0.3, dashed=True))
    for left in (0, flap.right() - _PAD + 1):
        painter.drawLine(QLineF(left, flap.center().y(), left + _PAD - 1, flap.center().y()))
    painter.translate(0, flap.center().y() - inside.bottom / 2)
    inside.paint(painter)


@dataclass(frozen=True)
class _Card:
    """Its foot folds up to the line under the moment, and so covers the secret. A long secret takes several cards."""

    number: int
    secret: Secret

    def slices(self, column: Column) -> Iterator[Slice]:
        inner = Column(column.width - 2 * _PAD, column.size, column.theme)
        moment, words = sliced(self.secret.outside, inner), sliced(self.secret.inside, inner)
        frame, title = QRectF(_PAD, _HEAD + 2, inner.width, _TALLEST_OUTSIDE), f"Card {self.number}"
        outside, start = fill(moment, [frame]), 0
        if outside.end < len(moment):
            yield from sliced([Prose(f"When to open card {self.number}:"), *self.secret.outside], column)
            outside = fill(sliced([Prose("Open it at the moment that stands before it.")], inner), [frame])
        while start < len(words):
            inside = fill(words, [QRectF(_PAD, 0, inner.width, _TALLEST_INSIDE)], start)
            flap = QRectF(0, outside.bottom + 2, column.width, max(inside.bottom + 2 * _PAD, _SHORTEST_INSIDE))
            yield Slice(flap.bottom(), partial(_paint_card, title, outside, inside, flap, column.theme), gap=4)
            title, start = f"Card {self.number}, continued", inside.end


def card_pages(sheets: Sheets[Any]) -> list[Page]:
    cards = [_Card(number, secret) for number, secret in enumerate(sheets.secrets(), 1)]
    if not cards:
        return []
    advice = (
        "Cut out each card without reading below its line. Fold it at the dashes, so that its foot meets the line "
        f"and only its moment shows. {sheets.WHO_KEEPS_CARDS} Open a card at its moment, and read it out."
    )
    return titled_pages(sheets.frame("Secret cards"), [Band([Prose(advice)], 1), Band(cards)], [9])


def briefing_pages(sheets: Sheets[Any]) -> list[Page]:
    """Only the copy that two players share needs them: any other has its briefing on the mission sheet."""
    pages = []
    for side in sheets.game.sides:
        if sheets.options.copy == PLAYERS and side.id in copies(sheets.game):
            blocks: Sequence[Block] = sheets.briefing(side.id)
            if blocks:
                pages += titled_pages(sheets.frame(f"For the {side.title} only"), [Band(blocks, 1)], [11])
    return pages
