"""Rooms and decks as figures: plain values that know their extent and can paint themselves."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, Protocol

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from designer.base.theme import Theme, mixed
from designer.intruder.draw.art import font, kind_colour, paint_glyph, paint_piece, polygon, square_at
from designer.intruder.draw.pieces import CROWD, Token

Point = tuple[float, float]
# Left, top, right, bottom.
Extent = tuple[float, float, float, float]

STEP = 72.0
HALF_WIDTH, HALF_HEIGHT = 58.0, 55.0
# Below these zooms the writing, and then the icons, could not be read.
NAMES_FROM, _ICONS_FROM = 0.3, 0.14
_SMALL_PIXELS = 24
_BADGE = 12.5
_NAME_WIDTH, _LINE = 106.0, 18.0
_FLAT = Qt.PenCapStyle.FlatCap


@cache
def outline(kind: str) -> QPainterPath:
    """A room's walls, about its middle."""
    w, h = HALF_WIDTH, HALF_HEIGHT
    path = QPainterPath()
    if kind in ("room", "corridor", "airlock"):
        radius = {"room": 5, "corridor": 24, "airlock": 14}[kind]
        path.addRoundedRect(QRectF(-w, -h, 2 * w, 2 * h), radius, radius)
        return path
    top, foot = {"command": (16, 4), "shuttle": (4, 22)}.get(kind, (11, 11))
    right = ((w - top, -h), (w, top - h), (w, h - foot), (w - foot, h))
    return polygon(*right, *((-x, y) for x, y in reversed(right)))


@lru_cache(maxsize=4096)
def _name_lines(title: str, most_lines: int) -> tuple[int, tuple[str, ...]]:
    """The largest writing in which a name fits, and its lines."""
    words = title.split() or [""]
    ways: list[tuple[str, ...]] = [(" ".join(words),)]
    if most_lines > 1:
        ways += [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    for size in range(17, 12, -1):
        metrics = QFontMetricsF(font(size, QFont.Weight.Medium))
        widths = {lines: max(map(metrics.horizontalAdvance, lines)) for lines in ways}
        best = ways[0] if widths[ways[0]] <= _NAME_WIDTH else min(ways, key=widths.__getitem__)
        if widths[best] <= _NAME_WIDTH:
            break
    return size, tuple(metrics.elidedText(line, Qt.TextElideMode.ElideRight, _NAME_WIDTH + 1) for line in best)


@cache
def _room_colours(kind: str, theme: Theme) -> tuple[QColor, QColor, str]:
    """The floor, the walls and the icon."""
    tint = kind_colour(kind, theme)
    if kind == "corridor":
        floor = theme.floor if theme.saves_ink else mixed(theme.floor, theme.space, 0.4)
        return QColor(floor), QColor(theme.seam), mixed(floor, tint, 0.55)
    if kind == "room":
        return QColor(theme.floor), QColor(theme.wall), mixed(theme.floor, tint, 0.7)
    floor = mixed(theme.floor, tint, 0 if theme.saves_ink else 0.14)
    return QColor(floor), QColor(mixed(tint, theme.wall, 0.2)), tint


@cache
def _floor_plates() -> list[QLineF]:
    across = [QLineF(-HALF_WIDTH + 6, y, HALF_WIDTH - 6, y) for y in (-11, 11, 33)]
    return across + [QLineF(x, -11, x, HALF_HEIGHT - 4) for x in (-33, -11, 11, 33)]


class RoomFigure(NamedTuple):
    """`lock` is "locked", "unlocked" or "". `note` is written across its lower wall. A `spent` bay has no shuttle."""

    x: float
    y: float
    kind: str
    title: str
    lock: str = ""
    tokens: tuple[Token, ...] = ()
    note: str = ""
    spent: bool = False
    # Its name stands at the very top, to leave the floor to real counters.
    is_printed: bool = False

    def extent(self) -> Extent:
        return self.x - STEP, self.y - STEP, self.x + STEP, self.y + STEP

    @property
    def _is_crowded(self) -> bool:
        return len(self.tokens) > CROWD or self.is_printed

    def _name(self) -> tuple[QFont, tuple[str, ...], float]:
        """The name's font and lines, and the top of the first, from the room's middle."""
        size, lines = _name_lines(self.title, 1 if len(self.tokens) > CROWD else 2)
        return font(size, QFont.Weight.Medium), lines, -50 if self._is_crowded else -32 - _LINE / 2 * len(lines)

    def name_rect(self) -> QRectF:
        writing, lines, top = self._name()
        width = max(map(QFontMetricsF(writing).horizontalAdvance, lines)) + 6
        return QRectF(self.x - width / 2, self.y + top, width, _LINE * len(lines))

    def paint(self, painter: QPainter, theme: Theme, zoom: float) -> None:
        floor, wall, tint = _room_colours(self.kind, theme)
        painter.translate(self.x, self.y)
        painter.setPen(QPen(wall, 3 if zoom >= NAMES_FROM else 0))
        painter.setBrush(floor)
        painter.drawPath(outline(self.kind))
        if zoom >= NAMES_FROM:
            self._paint_details(painter, theme, floor)
        is_special = self.kind not in ("room", "corridor")
        if not self.tokens and not self.spent and zoom >= (_ICONS_FROM if is_special else NAMES_FROM):
            square = square_at(0, 20, 44 if is_special else 32) if zoom >= NAMES_FROM else square_at(0, 0, 76)
            paint_glyph(painter, square, f"room-{self.kind}", tint)
        elif is_special and not self.spent and zoom >= NAMES_FROM:
            _paint_badge(painter, -HALF_WIDTH, f"room-{self.kind}", tint, theme)
        if self.lock and zoom >= NAMES_FROM:
            _paint_badge(painter, HALF_WIDTH, self.lock, theme.accent if self.lock == "locked" else theme.good, theme)
        for token in self.tokens:
            self._paint_token(painter, token, theme, zoom)
        if self.note and zoom >= NAMES_FROM:
            self._paint_note(painter, theme)
        painter.translate(-self.x, -self.y)

    def _paint_details(self, painter: QPainter, theme: Theme, floor: QColor) -> None:
        if self.kind == "airlock":
            painter.setPen(QPen(QColor(theme.space), 3.4, Qt.PenStyle.DotLine, _FLAT))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPath(outline(self.kind))
        if self.kind != "corridor" and not self._is_crowded and not theme.saves_ink:
            painter.setPen(QPen(QColor(mixed(floor.name(), theme.wall, 0.07)), 1))
            painter.drawLines(_floor_plates())
        writing, lines, top = self._name()
        painter.setFont(writing)
        painter.setPen(QColor(mixed(theme.text, theme.muted, 0.6) if self.kind == "corridor" else theme.text))
        for index, line in enumerate(lines):
            area = QRectF(-STEP, top + _LINE * index, 2 * STEP, _LINE)
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, line)

    def _paint_note(self, painter: QPainter, theme: Theme) -> None:
        area = QRectF(-STEP + 4, HALF_HEIGHT - 3, 2 * STEP - 8, 18)
        painter.setFont(font(14))
        painter.fillRect(painter.boundingRect(area, Qt.AlignmentFlag.AlignCenter, self.note), QColor(theme.space))
        painter.setPen(QColor(theme.accent))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.note)

    @staticmethod
    def _paint_token(painter: QPainter, token: Token, theme: Theme, zoom: float) -> None:
        look = token.piece.look
        if zoom >= NAMES_FROM:
            paint_piece(
                painter, square_at(token.x, token.y, token.side), look, theme, small=token.side * zoom < _SMALL_PIXELS
            )
        else:
            colour = {"crew": theme.sides[0], "counter": theme.sides[1]}.get(look.family, theme.accent)
            painter.fillRect(square_at(token.x, token.y - 12, token.side * 0.8), QColor(colour))


def padlock_rect(x: float, y: float) -> QRectF:
    """Of the room whose middle is there."""
    return square_at(x + HALF_WIDTH, y - HALF_HEIGHT, 2 * _BADGE)


def _paint_badge(painter: QPainter, x: float, glyph: str, colour: str, theme: Theme) -> None:
    painter.setPen(QPen(QColor(colour), 1.5))
    painter.setBrush(QColor(theme.space))
    painter.drawEllipse(QPointF(x, -HALF_HEIGHT), _BADGE, _BADGE)
    paint_glyph(painter, square_at(x, -HALF_HEIGHT, 17), glyph, colour)


class DeckFloor(NamedTuple):
    """The tint under a room of a labelled deck. Neighbours' tints join up."""

    x: float
    y: float
    number: int

    def extent(self) -> Extent:
        return self.x - STEP, self.y - STEP, self.x + STEP, self.y + STEP

    def paint(self, painter: QPainter, theme: Theme, zoom: float) -> None:
        if not theme.saves_ink:
            tint = mixed(theme.space, _deck_colour(self.number, theme), 0.13)
            painter.fillRect(square_at(self.x, self.y, 2 * STEP + 1), QColor(tint))


class DeckLabel(NamedTuple):
    """It stands over the room whose middle is at `x`, `y`."""

    x: float
    y: float
    number: int
    title: str

    def rect(self) -> QRectF:
        width = QFontMetricsF(font(18)).horizontalAdvance(self.title.upper()) + 14
        return QRectF(self.x - 42, self.y - STEP - 13, width, 22)

    def extent(self) -> Extent:
        area = self.rect()
        return area.left(), area.top(), area.right(), area.bottom()

    def paint(self, painter: QPainter, theme: Theme, zoom: float) -> None:
        colour = QColor(_deck_colour(self.number, theme))
        painter.setPen(QPen(colour, 1.5))
        painter.setBrush(QColor(theme.space))
        painter.drawRoundedRect(self.rect(), 4, 4)
        painter.setFont(font(18))
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.title.upper())


def _deck_colour(number: int, theme: Theme) -> str:
    colours = (theme.sides[0], theme.accent, theme.good, theme.muted)
    return colours[number % len(colours)]


class Figure(Protocol):
    def extent(self) -> Extent: ...

    def paint(self, painter: QPainter, theme: Theme, zoom: float) -> None: ...


def within(figures: Sequence[Figure], area: QRectF) -> list[Figure]:
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
    return [
        figure
        for figure in figures
        if (extent := figure.extent())[0] <= right and extent[2] >= left and extent[1] <= bottom and extent[3] >= top
    ]


def paint_figures(painter: QPainter, figures: Sequence[Figure], area: QRectF, theme: Theme, zoom: float) -> None:
    for figure in within(figures, area):
        figure.paint(painter, theme, zoom)
