"""Keeps the last picture that was put on the screen, so that the next repaints only the figures that differ."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from designer.canvas.renderer import SMOOTH
from designer.canvas.theme import Theme
from designer.intruder.figures import Figure, paint_figures

# With more changes than this, one patch round them all is quicker than a patch for each.
_MOST_PATCHES = 3


class Backdrop:
    def __init__(self) -> None:
        self._image = QImage()
        self._camera: tuple[QTransform, QSize, float, Theme] | None = None
        self._figures: Sequence[Figure] = ()
        self._figure_set: set[Figure] = set()

    def paint(self, painter: QPainter, figures: Sequence[Figure], theme: Theme) -> None:
        """Fills the whole of the painter's device."""
        device, transform = painter.device(), painter.worldTransform()
        size, ratio = QSize(device.width(), device.height()), device.devicePixelRatioF()
        patches = []
        if self._camera != (transform, size, ratio, theme):
            self._camera = (transform, size, ratio, theme)
            self._image = QImage(size * ratio, QImage.Format.Format_RGB32)
            self._image.setDevicePixelRatio(ratio)
            self._figure_set = set(figures)
            patches = [QRect(QPoint(), size)]
        elif figures is not self._figures:
            before, self._figure_set = self._figure_set, set(figures)
            patches = _patches(before ^ self._figure_set, transform)
        self._figures = figures
        for patch in patches:
            self._repaint(patch, transform, theme)
        painter.save()
        painter.resetTransform()
        painter.drawImage(0, 0, self._image)
        painter.restore()

    def _repaint(self, patch: QRect, transform: QTransform, theme: Theme) -> None:
        with QPainter(self._image) as painter:
            painter.setClipRect(patch)
            painter.fillRect(patch, QColor(theme.space))
            painter.setRenderHints(SMOOTH)
            painter.setWorldTransform(transform)
            paint_figures(
                painter, self._figures, transform.inverted()[0].mapRect(QRectF(patch)), theme, transform.m11()
            )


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
