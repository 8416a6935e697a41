"""Keeps the last picture that was put on the screen, so that the next repaints only the figures that differ."""

import math
from collections.abc import Iterable, Sequence
from typing import cast

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QRegion, QTransform

from designer.base.theme import Theme
from designer.canvas.renderer import SMOOTH
from designer.intruder.draw.figures import NAMES_FROM, STEP, Figure, RoomFigure, within

# With more changes than this, one patch round them all is quicker than a patch for each.
_MOST_PATCHES = 3
_MOST_SPRITE_PIXELS = 8_000_000


class ScreenCache:
    def __init__(self) -> None:
        self._image = QImage()
        self._drawn_for: tuple[float, QSize, float, Theme] | None = None
        self._transform = QTransform()
        self._figures: Sequence[Figure] = ()
        self._figure_set: set[Figure] = set()
        self._sprites: dict[RoomFigure, QImage] = {}

    def paint(self, painter: QPainter, figures: Sequence[Figure], theme: Theme) -> None:
        """Fills the whole of the painter's device."""
        device, transform = painter.device(), painter.worldTransform()
        size, ratio = QSize(device.width(), device.height()), device.devicePixelRatioF()
        patches = []
        if figures is not self._figures:
            before, self._figures, self._figure_set = self._figure_set, figures, set(figures)
            patches = _patches(before ^ self._figure_set, transform)
        if self._drawn_for != (drawn_for := (transform.m11(), size, ratio, theme)):
            self._drawn_for, self._sprites = drawn_for, {}
            self._image = QImage(size * ratio, QImage.Format.Format_RGB32)
            self._image.setDevicePixelRatio(ratio)
            patches = [QRect(QPoint(), size)]
        elif transform != self._transform:
            patches += self._scroll(
                QPointF(transform.dx() - self._transform.dx(), transform.dy() - self._transform.dy()), size
            )
        self._transform = transform
        for patch in patches:
            self._repaint(patch.intersected(QRect(QPoint(), size)), theme)
        painter.save()
        painter.resetTransform()
        painter.drawImage(0, 0, self._image)
        painter.restore()

    def _scroll(self, shift: QPointF, size: QSize) -> list[QRect]:
        """Moves the picture, and gives what that lays bare."""
        whole, pixels = QRect(QPoint(), size), shift * self._image.devicePixelRatio()
        if pixels != QPointF(pixels.toPoint()):
            return [whole]
        self._image = self._image.copy(self._image.rect().translated(-pixels.toPoint()))
        bare = QRegion(whole).subtracted(whole.translated(shift.toPoint()).adjusted(1, 1, -1, -1))
        return list(cast(Iterable[QRect], bare))  # the stubs do not know that a region iterates

    def _repaint(self, patch: QRect, theme: Theme) -> None:
        if patch.isEmpty():
            return
        transform, ratio = self._transform, self._image.devicePixelRatio()
        shown = within(self._figures, transform.inverted()[0].mapRect(QRectF(patch)))
        with QPainter(self._image) as painter:
            painter.setClipRect(patch)
            painter.fillRect(patch, QColor(theme.space))
            painter.setRenderHints(SMOOTH)
            painter.setWorldTransform(transform)
            for figure in shown:
                if not isinstance(figure, RoomFigure):
                    figure.paint(painter, theme, transform.m11())
            painter.resetTransform()
            zoom, left, top = transform.m11(), transform.dx(), transform.dy()
            for figure in shown:
                if isinstance(figure, RoomFigure):
                    x, y = (round((at - STEP) * zoom * ratio) / ratio for at in (figure.x, figure.y))
                    painter.drawImage(QPointF(left + x, top + y), self._sprite(figure, theme, zoom, ratio))

    def _sprite(self, room: RoomFigure, theme: Theme, zoom: float, ratio: float) -> QImage:
        """A room looks the same wherever it stands, and from afar whatever it is called."""
        room = RoomFigure(STEP, STEP, room.kind, room.title if zoom >= NAMES_FROM else "", *room[4:])
        if room not in self._sprites:
            side = math.ceil(2 * STEP * zoom * ratio)
            if len(self._sprites) * side * side > _MOST_SPRITE_PIXELS:
                self._sprites.clear()
            sprite = self._sprites[room] = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
            sprite.setDevicePixelRatio(ratio)
            sprite.fill(0)
            with QPainter(sprite) as painter:
                painter.setRenderHints(SMOOTH)
                painter.scale(zoom, zoom)
                room.paint(painter, theme, zoom)
        return self._sprites[room]


def _patches(changed: set[Figure], transform: QTransform) -> list[QRect]:
    patches = []
    for figure in changed:
        left, top, right, bottom = figure.extent()
        area = transform.mapRect(QRectF(left, top, right - left, bottom - top))
        patches.append(area.toAlignedRect().adjusted(-2, -2, 2, 2))
    if len(patches) <= _MOST_PATCHES:
        return patches
    whole = QRect()
    for patch in patches:
        whole = whole.united(patch)
    return [whole]
