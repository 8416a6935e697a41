"""What matters, on the map: each part whose loss makes a clear difference carries its figure."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTransform

from designer.base.theme import faded
from designer.canvas.renderer import Renderer
from designer.canvas.tool import Overlay, Pointer
from engine.analysis.findings.model import Mark
from engine.analysis.findings.wording import signed

# In pixels, since a figure keeps its size, to be read at any zoom.
_HEIGHT, _STEP, _FURTHEST, _DOT = 15, 6, 36, 2.5
_COVERING = 120  # how far a badge would go rather than lie wholly on other places or on words
_OFFSETS = [QPointF(x, y) for y, x in product(range(-_FURTHEST, _FURTHEST + 1, _STEP), repeat=2)]


def _font() -> QFont:
    font = QFont()
    font.setPixelSize(11)
    font.setBold(True)
    return font


def _area(rect: QRectF) -> float:
    return rect.width() * rect.height()


def _clearest(home: QRectF, bounds: QRectF, things: Sequence[QRectF], taken: Sequence[QRectF]) -> QRectF | None:
    """Near `home`, within `bounds`, off what is `taken`, and as far as it can be off the `things`."""
    near = list(filter(home.adjusted(-_FURTHEST, -_FURTHEST, _FURTHEST, _FURTHEST).intersects, things))

    def cost(rect: QRectF) -> float:
        covered = sum(_area(rect & thing) for thing in near)
        return QLineF(home.center(), rect.center()).length() + _COVERING * covered / _area(rect)

    inside = filter(bounds.contains, map(home.translated, _OFFSETS))
    return min((rect for rect in inside if not any(map(rect.intersects, taken))), key=cost, default=None)


class EffectOverlay(Overlay):
    """`marks` has the largest first. The one that is `pointed` at in its chart is lit up."""

    def __init__(self, marks: Sequence[Mark], renderer: Renderer[Any]) -> None:
        self.renderer = renderer
        self.pointed: Mark | None = None
        self._clear = [mark for mark in marks if mark.places and not mark.faint]
        self.badges = lru_cache(maxsize=1)(self._lay_out)

    def _lay_out(self, zoom: float) -> list[tuple[Mark, QPointF, QRectF]]:
        """In pixels, where each mark is and where its badge stands: aside, unless its place is large enough."""
        renderer, scale, metrics = self.renderer, QTransform.fromScale(zoom, zoom), QFontMetricsF(_font())
        places = {place: scale.mapRect(renderer.shape(place).boundingRect()) for place in renderer.places()}
        words = [scale.mapRect(rect) for rect in renderer.label_rects()]
        bounds = scale.mapRect(renderer.bounds()).adjusted(0, 0, 0, 3 * _HEIGHT)  # rulers lie above and to the left
        badges: list[tuple[Mark, QPointF, QRectF]] = []
        for mark in self._clear:
            home = QRectF(0, 0, metrics.horizontalAdvance(signed(mark.value, 0)) + 6, _HEIGHT)
            home.moveCenter(sum(map(renderer.centre, mark.places), QPointF()) * (zoom / len(mark.places)))
            others = [rect for place, rect in places.items() if place not in mark.places or rect.width() < home.width()]
            if badge := _clearest(home, bounds, others + words, [taken for _, _, taken in badges]):
                badges.append((mark, home.center(), badge))
        return badges

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        theme, zoom = self.renderer.theme, painter.transform().m11()
        painter.setPen(QPen(QColor(theme.selection), 2 / zoom))
        painter.setBrush(faded(theme.accent, 0.3))
        for place in self.pointed.places if self.pointed else ():
            painter.drawPath(self.renderer.shape(place))
        badges = self.badges(zoom) if self._clear else []
        painter.setFont(_font())
        painter.scale(1 / zoom, 1 / zoom)
        painter.setPen(QPen(QColor(theme.text), 1.2))
        for mark, spot, badge in badges:
            painter.setBrush(QColor(theme.sides[mark.side or 0]))
            painter.drawLine(spot, badge.center())
            painter.drawEllipse(spot, _DOT, _DOT)
        for mark, _, badge in badges:
            painter.setPen(QPen(QColor(theme.space), 1))
            painter.setBrush(QColor(theme.sides[mark.side or 0]))
            painter.drawRoundedRect(badge, 5, 5)
            painter.setPen(QColor(theme.field))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, signed(mark.value, 0))

    def tip(self, pointer: Pointer) -> str | None:
        return "\n".join(mark.tip for mark in self._clear if pointer.place in mark.places) or None
