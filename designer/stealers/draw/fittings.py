"""What is fixed to the deck: doors, entry points with their lurking areas, exits, and markings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform

from designer.base.theme import Theme, faded, mixed
from designer.stealers.draw.art import (
    ANGLES,
    UNIT,
    draw_art,
    paint_art,
    paint_cached,
    paint_text,
    part_of,
    rect_of,
    tint_of,
)
from engine.core.fields import walk
from engine.stealers.edits.geometry import beyond
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.objectives import Burns, Count, Trigger
from engine.stealers.scenario.squares import WALL, Facing, Square

# Outlines of a lurking area that lies to the north, from the middle of the wall that it opens through.
_ARROW = QPolygonF([QPointF(x, y) for x, y in ((-17, -25), (17, -25), (17, -6), (0, 9), (-17, -6))])
_ARROW_DEPTH = 27.0


@dataclass(frozen=True)
class Bay:
    """A lurking area: `depth` squares to the `side` of the entry square `at`."""

    at: Square
    side: Facing
    depth: int = 2

    def _frame(self) -> QTransform:
        centre = rect_of(self.at).center()
        return QTransform().translate(centre.x(), centre.y()).rotate(ANGLES[self.side]).translate(0, -UNIT / 2)

    def rect(self) -> QRectF:
        return rect_of(beyond(self.at, self.side)) | rect_of(beyond(self.at, self.side, self.depth))

    def slot(self, index: int, count: int) -> QRectF:
        """Where a lurker stands; the queue begins at the arrow."""
        start = _ARROW_DEPTH if self.depth > 1 else UNIT / 2
        length, width = self.depth * UNIT - start - 2, UNIT - 4
        if count == 3 and self.depth > 1:  # a full queue of blips is larger in a zigzag
            size, step = 27.0, (length - 27.0) / 2
            return self._frame().mapRect(
                QRectF(index % 2 * (width - size) - width / 2, -start - size - index * step, size, size)
            )
        size, abreast = max((min(width / n, length / math.ceil(max(count, 1) / n)), n) for n in range(1, 9))
        rank, file = divmod(index, abreast)
        return self._frame().mapRect(QRectF((file - abreast / 2) * size, -start - (rank + 1) * size, size, size))

    def paint(self, painter: QPainter, name: str, theme: Theme, *, shut: bool = False) -> None:
        paint_cached(painter, [self.rect()], _draw_bay, self.side, self.depth, name, theme, shut)

    def draw(self, painter: QPainter, name: str, theme: Theme, shut: bool) -> None:
        colour = theme.sides[2 if shut else 1]
        tint = tint_of(colour, theme)
        painter.setPen(QPen(faded(colour, 0.8), 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(QColor(mixed(theme.space, colour, 0 if theme.saves_ink else 0.13)))
        painter.drawRoundedRect(self.rect().adjusted(2, 2, -2, -2), 7, 7)
        frame = self._frame()
        painter.setPen(QPen(QColor(tint.black), 1.5, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(QColor(tint.teal))
        painter.drawPolygon(frame.map(_ARROW))
        paint_text(painter, frame.mapRect(QRectF(-13, -25, 26, 26)), name[:6], tint.gray, 19)
        if shut:
            painter.setPen(QPen(QColor(theme.error), 6, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(frame.map(QPointF(-20, 4)), frame.map(QPointF(20, 4)))


def _draw_bay(painter: QPainter, rect: QRectF, side: Facing, depth: int, name: str, theme: Theme, shut: bool) -> None:
    bay = Bay((0, 0), side, depth)
    painter.translate(rect.center() - bay.rect().center())
    bay.draw(painter, name, theme, shut)


def bays_of(scenario: StealersScenario) -> dict[str, Bay]:
    """A lurking area is two squares deep where there is room."""
    taken = {beyond(way.at, way.side) for way in scenario.entries}
    taken |= {beyond(way.at, way.side) for way in scenario.exits}
    bays = {}
    for entry in scenario.entries:
        far = beyond(entry.at, entry.side, 2)
        bays[entry.id] = Bay(entry.at, entry.side, 1 if far in taken or scenario.tile(far) != WALL else 2)
        taken.add(far)
    return bays


def paint_exit(painter: QPainter, at: Square, side: Facing, theme: Theme, *, locked: bool = False) -> None:
    outside, colour = rect_of(beyond(at, side)), theme.error if locked else theme.good
    painter.setPen(QPen(faded(colour, 0.8), 1.5))
    painter.setBrush(QColor(mixed(theme.space, colour, 0 if theme.saves_ink else 0.15)))
    painter.drawRoundedRect(outside.adjusted(2, 2, -2, -2), 7, 7)
    art, angle = ("lock", 0.0) if locked else ("exit", ANGLES[side])
    paint_art(painter, part_of(outside, 0.5, 0.38, 0.56), art, tint_of(colour, theme)._replace(teal=colour), angle)
    paint_text(painter, part_of(outside, 0.5, 0.79, 0.8), "EXIT", colour, 14)


def paint_doors(painter: QPainter, rects: Sequence[QRectF], state: str, theme: Theme, angle: float) -> None:
    paint_cached(
        painter, rects, draw_art, f"door-{state}", tint_of(theme.door, theme)._replace(white=theme.wall), angle
    )


def paint_door(painter: QPainter, rect: QRectF, state: str, theme: Theme, angle: float = 0.0) -> None:
    """`state` is `closed`, `open` or `broken`."""
    paint_doors(painter, [rect], state, theme, angle)


def paint_flames(painter: QPainter, rect: QRectF, theme: Theme) -> None:
    painter.fillRect(rect, faded(theme.fire, 0.12 if theme.saves_ink else 0.35))
    tint = tint_of(theme.fire, theme)._replace(gray=theme.fire, teal="#ffd75e")
    paint_art(painter, part_of(rect, 0.5, 0.5, 0.72), "flame", tint)


def paint_marker(painter: QPainter, rect: QRectF, emblem: str, theme: Theme) -> None:
    """An objective's sights, round a `flame` or a `flag`."""
    colour = theme.fire if emblem == "flame" else theme.good
    tint = tint_of(colour, theme)._replace(teal=colour, gray=colour)
    paint_art(painter, part_of(rect, 0.5, 0.5, 0.9), "target", tint)
    paint_art(painter, part_of(rect, 0.5, 0.5, 0.4), emblem, tint._replace(teal=theme.floor))


@lru_cache(maxsize=8)
def markers_of(objectives: tuple[Trigger, ...]) -> dict[str, str]:
    """The emblem of each region that an objective turns on."""
    parts = [part for _, part in walk(objectives)]
    held = {part.region: "flag" for part in parts if isinstance(part, Count) and part.region and part.where == "region"}
    return held | {part.region: "flame" for part in parts if isinstance(part, Burns)}


def middle_of(squares: Sequence[Square]) -> Square:
    """The one of them that is nearest to their centre."""
    x, y = (sum(axis) / len(squares) for axis in zip(*squares, strict=True))
    return min(squares, key=lambda square: (square[0] - x) ** 2 + (square[1] - y) ** 2)
