"""The bar of win shares: the first side from the left, the second from the right, and draws between."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from designer.base.context import Context
from designer.base.theme import Theme, faded, mixed
from designer.base.widgets import plain_tip
from designer.canvas.renderer import SMOOTH
from engine.analysis.findings.wording import INTERVAL_NOTE, percent, plus_minus, shares, side_title, with_span
from engine.analysis.running.summary import Summary
from engine.core.game import Game
from engine.core.runtime.state import DRAW

_Align = Qt.AlignmentFlag


def paint_shares(painter: QPainter, area: QRectF, summary: Summary | None, theme: Theme, *, stale: bool) -> None:
    """A whisker over the first side's edge is its interval. Stale shares are grey and hatched."""
    outline = QPainterPath()
    outline.addRoundedRect(area, 3, 3)
    painter.save()
    painter.setRenderHints(SMOOTH)
    painter.fillPath(outline, QColor(theme.border))
    if summary and summary.games:
        left = area.left()
        for winner in (0, DRAW, 1):
            part = QPainterPath()
            part.addRect(left, area.top(), area.width() * summary.rate(winner).value, area.height())
            colour = mixed(theme.sides[winner], theme.border, 0.75 if stale else 0)
            painter.fillPath(outline.intersected(part), QColor(colour))
            left += area.width() * summary.rate(winner).value
        if stale:
            painter.fillPath(outline, QBrush(faded(theme.window, 0.9), Qt.BrushStyle.BDiagPattern))
        else:
            low, high = (area.left() + area.width() * end for end in summary.rate(0).interval)
            y, ink = area.center().y(), "#10151b" if theme.is_dark else "#ffffff"
            painter.setPen(QPen(QColor(ink), 1.5))
            painter.drawLine(QPointF(low, y), QPointF(high, y))
            for x in (low, high):
                painter.drawLine(QPointF(x, y - 2.5), QPointF(x, y + 2.5))
    painter.setPen(QPen(QColor(theme.muted), 1))
    for y in (area.top() - 3.5, area.bottom() + 1.5):  # where an even game would part
        painter.drawLine(QPointF(area.center().x(), y), QPointF(area.center().x(), y + 2))
    painter.restore()


def shares_tip(game: Game[Any], summary: Summary) -> str:
    lines = [f"{side_title(game, winner)}: {with_span(summary.rate(winner))}" for winner in (0, 1, DRAW)]
    return "\n".join(lines if summary.rate(DRAW).count else lines[:2])


class ShareBar(QWidget):
    """The bar, with each side's figure over its end, and the draws under it."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._game: Game[Any] | None = None
        self._summary: Summary | None = None
        self._stale = False
        self.setMinimumWidth(220)
        context.theme_changed.connect(self.update)

    def set_summary(self, game: Game[Any], summary: Summary | None, *, stale: bool = False) -> None:
        self._game, self._summary, self._stale = game, summary if summary and summary.games else None, stale
        self.setToolTip(plain_tip(f"{shares_tip(game, self._summary)}\n\n{INTERVAL_NOTE}") if self._summary else "")
        self.setAccessibleName(shares(game, self._summary) if self._summary else "No games yet")
        self.setFixedHeight(self.fontMetrics().height() * (2 if summary and summary.wins.draws else 1) + 24)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, bar = self._context.theme, QRectF(0, self.fontMetrics().height() + 5, self.width(), 14)
        with QPainter(self) as painter:
            paint_shares(painter, bar, self._summary, theme, stale=self._stale)
            if not (self._game and self._summary):
                return
            font = self.font()
            font.setBold(True)
            painter.setFont(font)
            below = _Align.AlignHCenter | _Align.AlignBottom
            for winner, where in ((0, _Align.AlignLeft), (1, _Align.AlignRight), (DRAW, below)):
                rate = self._summary.rate(winner)
                if winner != DRAW or rate.count:
                    text = f"{side_title(self._game, winner)} {percent(rate.value)} {plus_minus(rate.margin)}"
                    painter.setPen(QColor(theme.muted if self._stale or winner == DRAW else theme.sides[winner]))
                    painter.drawText(self.rect(), where, text)
