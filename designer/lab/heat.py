"""A heat map over the map, with its legend."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from designer.base.theme import Theme, faded, mixed
from designer.canvas.renderer import Renderer
from designer.canvas.tool import Overlay, Pointer
from engine.analysis.findings.model import HeatMap
from engine.analysis.findings.wording import counted, percent
from engine.analysis.quality.measures import USED
from engine.core.text import capital

LEGEND_HEIGHT = 46

_Align = Qt.AlignmentFlag
_RAMP_WIDTH = 190
# The hottest place outshines the rest when it has this many times the average.
_OUTSHINES = 6


def heat_colour(theme: Theme, heat: float) -> QColor:
    """From a faint glow, through fire, to yellow on a dark floor and to deep red on a light one."""
    cool, peak = ("#b3261e", "#ffe066") if theme.is_dark else ("#ffc23d", "#8a0f14")
    colour = mixed(cool, theme.fire, 2 * heat) if heat < 0.5 else mixed(theme.fire, peak, 2 * heat - 1)
    return faded(colour, min(0.88, 0.08 + 1.3 * heat))


def _all_but_labels(renderer: Renderer[Any]) -> QPainterPath:
    labels, margin = QPainterPath(), renderer.UNIT
    labels.setFillRule(Qt.FillRule.WindingFill)
    for rect in renderer.label_rects():
        labels.addRect(rect)
    rest = labels.simplified()  # which fills by odd and even, so that a rectangle round it all turns it inside out
    rest.addRect(renderer.bounds().adjusted(-margin, -margin, margin, margin))
    return rest


class HeatOverlay(Overlay):
    """A square is filled. A room, whose name must stay readable, gets a rim and its figure.

    Where one hot spot would outshine all the rest, heat grows with the square root of a count.
    """

    def __init__(self, heat: HeatMap, renderer: Renderer[Any], *, stale: bool = False) -> None:
        self.heat, self.renderer, self.stale = heat, renderer, stale
        self._most = max((count.total for count in heat.counts.values()), default=0)
        self._total = heat.total
        self._power = 0.5 if self._most * len(heat.counts) > _OUTSHINES * self._total else 1
        self._shapes = [(renderer.shape(place), count.total) for place, count in heat.counts.items()]
        self._clear_of_labels = _all_but_labels(renderer)

    def _hatching(self) -> QBrush:
        return QBrush(QColor(self.renderer.theme.error), Qt.BrushStyle.BDiagPattern)

    def _per_hundred(self, total: float) -> str:
        rate = 100 * total / self.heat.games
        return f"{rate:,.0f}" if rate >= 9.95 else f"{rate:.1f}".removesuffix(".0") if rate >= 0.1 else "<0.1"

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        theme, hatching = self.renderer.theme, self._hatching()
        zoom = painter.transform().m11()
        hatching.setTransform(QTransform.fromScale(1 / zoom, 1 / zoom))
        painter.setOpacity(0.4 if self.stale else 1)
        painter.setClipPath(self._clear_of_labels, Qt.ClipOperation.IntersectClip)
        for shape, total in self._shapes:
            bounds = shape.boundingRect()
            if not bounds.adjusted(-30, -30, 30, 30).intersects(exposed):
                continue
            if self.heat.unused:
                painter.fillPath(shape, faded(theme.error, 0.25))
                painter.fillPath(shape, hatching)
            elif total > 0 and min(bounds.width(), bounds.height()) > 1.5 * self.renderer.UNIT:
                self._paint_room(painter, shape, total)
            elif total > 0:
                painter.fillPath(shape, heat_colour(theme, (total / self._most) ** self._power))

    def _paint_room(self, painter: QPainter, shape: QPainterPath, total: int) -> None:
        theme, heat, bounds = self.renderer.theme, (total / self._most) ** self._power, shape.boundingRect()
        colour = heat_colour(theme, heat)
        painter.fillPath(shape, faded(theme.fire, 0.5 * heat))
        painter.strokePath(
            shape,
            QPen(colour, 4 + 10 * heat, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin),
        )
        font, text = QFont(), self._per_hundred(total)
        font.setPixelSize(round(bounds.height() / 5))
        font.setBold(True)
        badge = QRectF(0, 0, QFontMetricsF(font).horizontalAdvance(text) + 14, font.pixelSize() + 6)
        badge.moveTopLeft(QPointF(bounds.center().x() + 19, bounds.bottom() - 4))  # clear of pieces, and of a door
        painter.setFont(font)
        painter.setPen(QPen(colour, 2))
        painter.setBrush(QColor(theme.field))
        painter.drawRoundedRect(badge, 8, 8)
        painter.setPen(QColor(theme.text))
        painter.drawText(badge, _Align.AlignCenter, text)

    def caption(self) -> str:
        heat = self.heat
        if heat.unused:
            text = (
                f"Used in under {percent(USED)} of {counted(heat.games, 'game')}: {counted(len(heat.counts), 'place')}"
            )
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
            gradient.setColorAt(step / 10, heat_colour(theme, step / 10))
        painter.fillRect(ramp, QColor(theme.floor))
        painter.fillRect(ramp, gradient)
        painter.setPen(QColor(theme.muted))
        under = ramp.translated(QPointF(0, 9)).adjusted(0, 0, 0, 7)
        painter.drawText(under, _Align.AlignLeft, "0")
        painter.drawText(under, _Align.AlignHCenter, self._per_hundred(self._most * 0.5 ** (1 / self._power)))
        painter.drawText(under, _Align.AlignRight, self._per_hundred(self._most))

    def tip(self, pointer: Pointer) -> str | None:
        heat, count = self.heat, self.heat.counts.get(pointer.place or "")
        if count is None:
            return f"No {heat.what} here" if pointer.place and not heat.unused else None
        if heat.unused:
            return f"Used in under {percent(USED)} of {counted(heat.games, 'game')}"
        return (
            f"{capital(heat.what)} here: {count.total:,} ({percent(count.total / max(1, self._total))} of all)\n"
            f"In {percent(count.games / heat.games)} of games. Click to see some."
        )
