"""What Playtest mode lays over the map: the last dice, a refusal, a hint's arrow."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPen

from designer.base.theme import Theme, faded, mixed
from designer.canvas.tool import Overlay
from designer.canvas.view import MapView
from designer.playtest.widgets.dice import dice_width, paint_dice
from engine.core.events import Event

_DIE = 24
_REFUSAL_MS = 5000


def paint_plate(painter: QPainter, rect: QRectF, theme: Theme, edge: str = "") -> None:
    """The backing of a message over the map."""
    painter.setPen(QPen(QColor(edge or theme.border), 1))
    painter.setBrush(faded(mixed(theme.panel, edge or theme.panel, 0.12), 0.95))
    painter.drawRoundedRect(rect, 6, 6)
    painter.setPen(QColor(theme.text))


class FeedbackOverlay(Overlay):
    """`lit` places are those of a button under the mouse. `pointed` are a hint's, from the actor to the target."""

    def __init__(self, view: MapView) -> None:
        self._view = view
        view.foot = _DIE - 8
        self.roll: Event | None = None
        self.refusal = ""
        self.lit: Sequence[str] = ()
        self.pointed: Sequence[str] = ()
        self._fade = QTimer(view, singleShot=True, interval=_REFUSAL_MS)
        self._fade.timeout.connect(lambda: self.refuse(""))

    def refuse(self, reason: str) -> None:
        self.refusal = reason
        (self._fade.start if reason else self._fade.stop)()
        self._view.refresh()

    def light(self, places: Sequence[str]) -> None:
        self.lit = places
        self._view.refresh()

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        renderer = self._view.renderer
        for places, colour in ((self.lit, renderer.theme.accent), (self.pointed, renderer.theme.good)):
            painter.setPen(QPen(QColor(colour), 2.5 / self._view.zoom, c=Qt.PenCapStyle.RoundCap))
            painter.setBrush(faded(colour, 0.2))
            for place in places:
                painter.drawPath(renderer.shape(place))
        if len(set(self.pointed)) > 1:
            shaft = QLineF(renderer.centre(self.pointed[-1]), renderer.centre(self.pointed[0]))
            painter.drawLine(shaft)
            for turn in (-30, 30):
                painter.drawLine(QLineF.fromPolar(10 / self._view.zoom, shaft.angle() + turn).translated(shaft.p1()))

    def paint_on_glass(self, painter: QPainter, viewport: QRectF) -> None:
        if self.roll is not None:
            self._paint_roll(painter, viewport, self.roll)
        if self.refusal:
            room = QRectF(0, 0, min(480, viewport.width() - 48), viewport.height())
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
            words = painter.boundingRect(room, flags, self.refusal)
            words.moveCenter(QPointF(viewport.center().x(), viewport.bottom() - 48 - words.height() / 2))
            theme = self._view.renderer.theme
            paint_plate(painter, words.adjusted(-12, -8, 12, 8), theme, theme.error)
            painter.drawText(words, flags, self.refusal)

    def _paint_roll(self, painter: QPainter, viewport: QRectF, roll: Event) -> None:
        """One low line, so that it hides little of the map."""
        theme, metrics = self._view.renderer.theme, painter.fontMetrics()
        tray = round(dice_width(roll, _DIE)) + 8
        text = metrics.elidedText(roll.text, Qt.TextElideMode.ElideRight, round(viewport.width()) - tray - 20)
        plate = QRectF(4, viewport.bottom() - _DIE - 10, tray + metrics.horizontalAdvance(text) + 10, _DIE + 6)
        paint_plate(painter, plate, theme)
        painter.drawText(plate.adjusted(tray, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
        paint_dice(painter, QRectF(plate.left() + 4, plate.top() + 3, _DIE, _DIE), roll, theme)
