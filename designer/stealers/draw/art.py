"""Squares in scene units, and the SVG art and lettering that stand on them."""

import math
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPaintEngine, QPainter, QPen
from PySide6.QtSvg import QSvgRenderer

from designer.base.assets import RESOURCES
from designer.base.text import isolated
from designer.base.theme import Theme, faded, mixed
from designer.canvas.renderer import SMOOTH, Renderer
from engine.stealers.scenario.squares import Square

UNIT = Renderer.UNIT
ANGLES = {"N": 0.0, "E": 90.0, "S": 180.0, "W": 270.0}
_LARGEST_SPRITE = 128


class Tint(NamedTuple):
    """The art is drawn in six named colours, which a tint replaces."""

    teal: str  # the body
    navy: str  # its shading
    gray: str  # an emblem on it
    olive: str  # a hollow in it
    black: str  # outlines
    white: str  # the nose, which must stand out from the floor


@cache
def tint_of(colour: str, theme: Theme) -> Tint:
    dark, shade = mixed(colour, "#05080c", 0.85), mixed(colour, "#05080c", 0.45)
    if theme.saves_ink:
        return Tint(mixed(colour, "#ffffff", 0.75), colour, dark, "#ffffff", dark, dark)
    if theme.is_dark:
        return Tint(colour, shade, dark, mixed(colour, "#05080c", 0.78), dark, "#f4f8fc")
    return Tint(colour, shade, "#ffffff", "#ffffff", dark, "#ffd75e")


def rect_of(square: Square) -> QRectF:
    return QRectF(square[0] * UNIT, square[1] * UNIT, UNIT, UNIT)


def square_at(point: QPointF) -> Square:
    return math.floor(point.x() / UNIT), math.floor(point.y() / UNIT)


def part_of(rect: QRectF, x: float, y: float, size: float) -> QRectF:
    """A square centred at `x`, `y`; all three are shares of `rect`."""
    side = size * min(rect.width(), rect.height())
    return QRectF(rect.x() + x * rect.width() - side / 2, rect.y() + y * rect.height() - side / 2, side, side)


@lru_cache(maxsize=256)
def _strips_and_outline(squares: frozenset[Square]) -> tuple[list[QRectF], list[QLineF]]:
    strips, lines = [], []
    for x, y in squares:
        left, top = x * UNIT, y * UNIT
        if (x, y - 1) not in squares:
            lines.append(QLineF(left, top, left + UNIT, top))
        if (x, y + 1) not in squares:
            lines.append(QLineF(left, top + UNIT, left + UNIT, top + UNIT))
        if (x - 1, y) not in squares:
            length = 1
            while (x + length, y) in squares:
                length += 1
            strips.append(QRectF(left, top, length * UNIT, UNIT))
            lines += [QLineF(edge, top, edge, top + UNIT) for edge in (left, left + length * UNIT)]
    return strips, lines


def pixel_scale(painter: QPainter) -> float | None:
    """Pixels to a scene unit, or None where the output is vectors or the map is turned."""
    transform = painter.deviceTransform()
    upright = not transform.isRotating() and transform.m11() > 0
    return transform.m11() if upright and painter.paintEngine().type() == QPaintEngine.Type.Raster else None


def line_pen(painter: QPainter, colour: str | QColor, width: float, dashes: tuple[float, ...] = ()) -> QPen:
    """On pixels its width is a whole number of them, so that level and upright lines are even and sharp."""
    if scale := pixel_scale(painter):
        width = max(1, round(width * scale)) / scale
    pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.SquareCap)
    if dashes:
        pen.setDashPattern([dash / width for dash in dashes])
    return pen


def paint_area(
    painter: QPainter, squares: Collection[Square], colour: str, opacity: float, width: float = 0, dashed: bool = False
) -> None:
    """Tints the squares, and outlines them if given a `width`."""
    strips, outline = _strips_and_outline(frozenset(squares))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if opacity:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(colour, opacity))
        painter.drawRects(strips)
    if width:
        painter.setPen(line_pen(painter, colour, width, (7, 5) if dashed else ()))
        painter.drawLines(outline)
    painter.restore()


@cache
def _source(name: str) -> str:
    return (RESOURCES / "stealers" / f"{name}.svg").read_text(encoding="utf-8")


@lru_cache(maxsize=200)
def _tinted(name: str, tint: Tint) -> QByteArray:
    text = _source(name)
    for placeholder, colour in tint._asdict().items():
        text = text.replace(f'"{placeholder}"', f'"{colour}"')
    return QByteArray(text.encode())


def draw_art(painter: QPainter, rect: QRectF, name: str, tint: Tint, angle: float = 0.0) -> None:
    painter.save()
    painter.translate(rect.center())
    painter.rotate(angle)
    QSvgRenderer(_tinted(name, tint)).render(painter, rect.translated(-rect.center()))
    painter.restore()


@lru_cache(maxsize=300)
def _sprite(
    draw: Callable[..., None], details: tuple[Hashable, ...], width: float, height: float, scale: float
) -> QImage:
    margin = 0.5 * min(width, height)  # for badges and arrows, which stick out
    size = QSize(math.ceil((width + margin) * scale), math.ceil((height + margin) * scale))
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.translate(size.width() / 2, size.height() / 2)
        painter.scale(scale, scale)
        draw(painter, QRectF(-width / 2, -height / 2, width, height), *details)
    return image


def paint_cached(painter: QPainter, rects: Sequence[QRectF], draw: Callable[..., None], *details: Hashable) -> None:
    """`draw(painter, rect, *details)` for rectangles of one size. Pixels get a cached picture; print gets vectors."""
    if not rects:
        return
    scale, width, height = pixel_scale(painter), rects[0].width(), rects[0].height()
    if scale is None or not 0 < min(width, height) * scale <= _LARGEST_SPRITE:
        for rect in rects:
            painter.save()
            draw(painter, rect, *details)
            painter.restore()
        return
    image = _sprite(draw, details, round(width, 2), round(height, 2), scale)
    target = QRectF(0, 0, image.width() / scale, image.height() / scale)
    for rect in rects:
        target.moveCenter(rect.center())
        painter.drawImage(target, image)


def paint_art(painter: QPainter, rect: QRectF, name: str, tint: Tint, angle: float = 0.0) -> None:
    """The art faces north until turned by `angle`."""
    paint_cached(painter, [rect], draw_art, name, tint, angle)


@cache
def _lettering() -> tuple[QFont, QFontMetricsF]:
    font = QFont()
    font.setPixelSize(32)
    font.setBold(True)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font, QFontMetricsF(font)


def text_width(text: str, size: float) -> float:
    return _lettering()[1].horizontalAdvance(text) * size / 32


def paint_text(painter: QPainter, rect: QRectF, text: str, colour: str, size: float) -> None:
    """One line in the middle of `rect`, smaller than `size` if it would not fit."""
    font, metrics = _lettering()
    width = metrics.horizontalAdvance(text)
    scale = min(size / 32, rect.width() / max(width, 1))
    painter.save()
    painter.translate(rect.center())
    painter.scale(scale, scale)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(QPointF(-width / 2, metrics.capHeight() / 2), isolated(text))
    painter.restore()


def tag_rect(centre: QPointF, text: str, size: float) -> QRectF:
    width, height = max(text_width(text, size) + size * 0.8, size * 1.4), size * 1.4
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def paint_tag(painter: QPainter, centre: QPointF, text: str, colour: str, ground: str, size: float) -> None:
    """Words on a small plate, to be read over anything."""
    rect = tag_rect(centre, text, size)
    painter.setPen(QPen(QColor(colour), size / 12))
    painter.setBrush(faded(ground, 0.92))
    painter.drawRoundedRect(rect, size / 3, size / 3)
    paint_text(painter, rect, text, colour, size)
