"""What matters, on the map: each part whose loss makes a clear difference carries its figure."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from designer.base.theme import faded
from designer.canvas.renderer import Renderer
from designer.canvas.tool import Overlay, Pointer
from engine.analysis.findings.model import Mark
from engine.analysis.findings.wording import signed


class EffectOverlay(Overlay):
    """`marks` has the largest first. The one that is `pointed` at in its chart is lit up."""

    def __init__(self, marks: Sequence[Mark], renderer: Renderer[Any]) -> None:
        self.renderer = renderer
        self.pointed: Mark | None = None
        self._clear = [mark for mark in marks if mark.places and not mark.faint]

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        theme, zoom, font = self.renderer.theme, painter.transform().m11(), QFont()
        painter.setPen(QPen(QColor(theme.selection), 2 / zoom))
        painter.setBrush(faded(theme.accent, 0.3))
        for place in self.pointed.places if self.pointed else ():
            painter.drawPath(self.renderer.shape(place))
        font.setPixelSize(11)
        font.setBold(True)
        painter.setFont(font)
        painter.scale(1 / zoom, 1 / zoom)  # a figure keeps its size, to be read at any zoom
        taken: list[QRectF] = []
        for mark in self._clear:
            text = signed(mark.value, 0)
            badge = QRectF(0, 0, QFontMetricsF(font).horizontalAdvance(text) + 10, 16)
            badge.moveCenter(sum(map(self.renderer.centre, mark.places), QPointF()) * (zoom / len(mark.places)))
            if not any(badge.intersects(other) for other in taken):
                taken.append(badge)
                painter.setPen(QPen(QColor(theme.space), 1.5))
                painter.setBrush(QColor(theme.sides[mark.side or 0]))
                painter.drawRoundedRect(badge, 8, 8)
                painter.setPen(QColor(theme.field))
                painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)

    def tip(self, pointer: Pointer) -> str | None:
        return "\n".join(mark.tip for mark in self._clear if pointer.place in mark.places) or None
