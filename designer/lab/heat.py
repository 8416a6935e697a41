"""A heat map over the map, with its legend."""

from math import sqrt
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QLinearGradient, QPainter, QPen, QTransform

from designer.canvas.renderer import Renderer
from designer.canvas.theme import Theme, faded, mixed
from designer.canvas.tool import Overlay, Pointer
from engine.analysis.reports.model import HeatMap
from engine.analysis.wording import amount, capital, counted, percent

LEGEND_HEIGHT = 46

_Align = Qt.AlignmentFlag
_RAMP_WIDTH = 190


def heat_colour(theme: Theme, side: int | None, heat: float) -> QColor:
    """From a hint of the side's colour, through that colour, to its brightest (on a light floor, its darkest)."""
    base = theme.fire if side is None else theme.sides[side]
    peak = ("#ffe680" if side is None else "#ffffff") if theme.is_dark else "#000000"
    return faded(mixed(base, peak, max(0, heat - 0.6) * (1.5 if theme.is_dark else 0.9)), min(0.86, 0.06 + 1.15 * heat))


class HeatOverlay(Overlay):
    """Heat grows with the square root of a count, so that one hot spot does not hide all the rest."""

    def __init__(self, heat: HeatMap, renderer: Renderer[Any], *, stale: bool = False) -> None:
        self.heat, self.renderer, self.stale = heat, renderer, stale
        self._most = max((count.total for count in heat.counts.values()), default=0)
        self._total = heat.total
        self._shapes = [(renderer.shape(place), count.total) for place, count in heat.counts.items()]

    def _hatching(self) -> QBrush:
        return QBrush(QColor(self.renderer.theme.error), Qt.BrushStyle.BDiagPattern)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        theme, hatching = self.renderer.theme, self._hatching()
        zoom = painter.transform().m11()
        hatching.setTransform(QTransform.fromScale(1 / zoom, 1 / zoom))
        painter.setOpacity(0.4 if self.stale else 1)
        for shape, total in self._shapes:
            if not shape.boundingRect().intersects(exposed):
                continue
            if self.heat.unused:
                painter.fillPath(shape, faded(theme.error, 0.25))
                painter.fillPath(shape, hatching)
            elif total > 0:
                painter.fillPath(shape, heat_colour(theme, self.heat.side, sqrt(total / self._most)))

    def caption(self) -> str:
        heat = self.heat
        if heat.unused:
            text = f"Never used in {counted(heat.games, 'game')}: {counted(len(heat.counts), 'place')}"
            text = text if heat.counts else f"Every place is used, in {counted(heat.games, 'game')}"
        else:
            text = f"{capital(heat.what)} in 100 games" if self._most else f"No {heat.what} in these games"
        return text + " (out of date)" * self.stale

    def paint_on_glass(self, painter: QPainter, viewport: QRectF) -> None:
        theme, font = self.renderer.theme, QFont()
        font.setPixelSize(11)
        painter.setFont(font)
        has_ramp = self._most > 0
        swatch = 20 if self.heat.unused and self.heat.counts else 0
        width = max(_RAMP_WIDTH * has_ramp, QFontMetricsF(font).horizontalAdvance(self.caption()) + swatch + 2)
        height = LEGEND_HEIGHT if has_ramp else 24
        box = QRectF(viewport.left() + 6, viewport.bottom() - height - 6, width + 16, height)
        painter.setPen(QPen(QColor(theme.border), 1))
        painter.setBrush(faded(theme.panel, 0.93))
        painter.drawRoundedRect(box, 5, 5)
        painter.setPen(QColor(theme.text))
        painter.drawText(QRectF(box.left() + 8 + swatch, box.top() + 4, width, 16), _Align.AlignVCenter, self.caption())
        if swatch:
            key = QRectF(box.left() + 8, box.top() + 5, 14, 14)
            painter.fillRect(key, faded(theme.error, 0.25))
            painter.fillRect(key, self._hatching())
        if has_ramp:
            self._paint_ramp(painter, QRectF(box.left() + 8, box.top() + 21, width, 8))

    def _paint_ramp(self, painter: QPainter, ramp: QRectF) -> None:
        theme, gradient = self.renderer.theme, QLinearGradient(ramp.topLeft(), ramp.topRight())
        for step in range(11):
            gradient.setColorAt(step / 10, heat_colour(theme, self.heat.side, step / 10))
        painter.fillRect(ramp, QColor(theme.floor))
        painter.fillRect(ramp, gradient)
        painter.setPen(QColor(theme.muted))
        most, under = 100 * self._most / self.heat.games, ramp.translated(QPointF(0, 9)).adjusted(0, 0, 0, 7)
        for where, text in (
            (_Align.AlignLeft, "0"),
            (_Align.AlignHCenter, amount(most / 4)),
            (_Align.AlignRight, amount(most)),
        ):
            painter.drawText(under, where, text)

    def tip(self, pointer: Pointer) -> str | None:
        heat, count = self.heat, self.heat.counts.get(pointer.place or "")
        if count is None:
            return f"No {heat.what} here" if pointer.place and not heat.unused else None
        if heat.unused:
            return f"Never used in {counted(heat.games, 'game')}"
        return (
            f"{capital(heat.what)} here: {count.total:,} ({percent(count.total / max(1, self._total))} of all)\n"
            f"In {percent(count.games / heat.games)} of games. Click to see some."
        )
