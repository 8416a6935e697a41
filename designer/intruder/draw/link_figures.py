"""Links as figures: each kind has a line of its own, and a plate shows its lock and its direction."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from designer.base.theme import Theme, mixed
from designer.intruder.draw.art import paint_glyph, polygon, square_at
from designer.intruder.draw.figures import HALF_HEIGHT, HALF_WIDTH, NAMES_FROM, Extent, Point

# How wide a straight and a bending passage are, and how far one runs on under a room, to meet a rounded corner.
_WIDE, _NARROW, _TUCK = 26, 15, 24
_FLAT = Qt.PenCapStyle.FlatCap


def doorway(route: Sequence[Point]) -> tuple[QPointF, QPointF]:
    """Where a route passes through its first room's wall, and the unit step along it."""
    (x, y), (next_x, next_y) = route[:2]
    length = math.hypot(next_x - x, next_y - y) or 1
    right, down = (next_x - x) / length, (next_y - y) / length
    reach = 1 / max(abs(right) / HALF_WIDTH, abs(down) / HALF_HEIGHT, 1e-3)
    return QPointF(x + right * reach, y + down * reach), QPointF(right, down)


@lru_cache(maxsize=16_384)
def _route_extent(route: tuple[Point, ...]) -> Extent:
    xs, ys = zip(*route, strict=True)
    return min(xs) - 20, min(ys) - 20, max(xs) + 20, max(ys) + 20


class LinkFigure(NamedTuple):
    """`route` runs from one room's middle to the other's. A door is `barred` while a room behind it is locked.

    `state` is that of the link's own lock, as a view has it.
    """

    route: tuple[Point, ...]
    kind: str
    barred: bool = False
    state: str = "open"
    one_way: bool = False

    def extent(self) -> Extent:
        return _route_extent(self.route)

    def visible_route(self) -> list[QPointF]:
        """From wall to wall."""
        bends = [QPointF(*point) for point in self.route[1:-1]]
        return [doorway(self.route)[0], *bends, doorway(self.route[::-1])[0]]

    def plate_rect(self) -> QRectF:
        legs = _link_lines(self.route, self.barred)[0]
        middle = legs[len(legs) // 2].center()
        return square_at(middle.x(), middle.y(), 25)

    def paint(self, painter: QPainter, theme: Theme, zoom: float) -> None:
        legs, bars = _link_lines(self.route, self.barred)
        *passage, door = _link_pens(self.kind, theme, zoom >= NAMES_FROM, len(legs) > 1, self.barred)
        for pen in passage:
            painter.setPen(pen)
            painter.drawLines(legs)
        if door.style() != Qt.PenStyle.NoPen:
            painter.setPen(door)
            painter.drawLines(bars)
        if zoom >= NAMES_FROM and (self.one_way or self.state != "open"):
            self._paint_plate(painter, legs[len(legs) // 2], theme)

    def _paint_plate(self, painter: QPainter, leg: QLineF, theme: Theme) -> None:
        middle, has_lock = leg.center(), self.state != "open"
        colour = {"open": theme.text, "locked": theme.accent, "unlocked": theme.good}.get(self.state, theme.error)
        painter.setPen(QPen(QColor(colour if has_lock else theme.space), 1.5))
        painter.setBrush(QColor(theme.space if has_lock else colour))
        if self.one_way:
            tail = ((3, 14), (-12, 14), (-12, -14), (3, -14)) if has_lock else ((-10, 13), (-4, 0), (-10, -13))
            turned = QTransform().translate(middle.x(), middle.y()).rotate(-leg.angle())
            painter.drawPath(turned.map(polygon((13, 0), *tail)))
        else:
            painter.drawEllipse(middle, 12, 12)
        if has_lock:
            paint_glyph(painter, square_at(middle.x(), middle.y(), 15), self.state, colour)


def _dashed(colour: str, width: float, dash: float, gap: float) -> QPen:
    pen = QPen(QColor(colour), width, Qt.PenStyle.CustomDashLine, _FLAT)
    pen.setDashPattern([dash / width, gap / width])
    return pen


@cache
def _link_pens(kind: str, theme: Theme, near: bool, bends: bool, barred: bool) -> tuple[QPen, ...]:
    """For the passage, from the bottom up, and last for its door."""
    no_door = QPen(Qt.PenStyle.NoPen)
    if kind == "duct":
        return _dashed(theme.sides[1], 6, 6.6, 4.2), no_door
    if kind == "shaft":
        return QPen(QColor(theme.sides[1]), 15, c=_FLAT), QPen(QColor(theme.space), 8, c=_FLAT), no_door
    if kind == "crawlway":
        return (
            QPen(QColor(theme.seam), 15, c=_FLAT),
            QPen(QColor(theme.floor), 11, c=_FLAT),
            _dashed(theme.door, 5, 5, 3),
            no_door,
        )
    if kind == "ladder":
        return QPen(QColor(theme.door), 22, c=_FLAT), _dashed(theme.space, 16, 5.5, 2.5), no_door
    if not near:
        return QPen(QColor(mixed(theme.door, theme.seam, 0.4)), 14, c=_FLAT), no_door
    width, cap = (_NARROW, Qt.PenCapStyle.RoundCap) if bends else (_WIDE, _FLAT)
    door = QPen(QColor(theme.error if barred else theme.door), 4 if barred else 7, c=_FLAT)
    return QPen(QColor(theme.seam), width, c=cap), QPen(QColor(theme.floor), width - 5, c=cap), door


@lru_cache(maxsize=4096)
def _link_lines(route: tuple[Point, ...], barred: bool) -> tuple[list[QLineF], list[QLineF]]:
    """The passage, from just under one room's wall to just under the other's, and the bars of its door."""
    (start, outwards), (end, inwards) = doorway(route), doorway(route[::-1])
    points = [start - outwards * _TUCK, *(QPointF(*point) for point in route[1:-1]), end - inwards * _TUCK]
    legs = [QLineF(one, other) for one, other in pairwise(points)]
    leg = legs[len(legs) // 2]
    middle, along = leg.center(), (leg.p2() - leg.p1()) / (leg.length() or 1)
    across = QPointF(-along.y(), along.x()) * ((_NARROW if len(legs) > 1 else _WIDE) / 2 + 3)
    shifts = (along * 3.5, along * -3.5) if barred else (QPointF(),)
    return legs, [QLineF(middle + shift - across, middle + shift + across) for shift in shifts]
