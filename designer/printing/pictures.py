"""The map alone, as PNG and SVG, and for a virtual tabletop."""

import math
from typing import Any

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from designer.base.text import one_line
from designer.base.theme import DARK, Theme
from designer.canvas.renderer import SMOOTH, Renderer, renderer_for
from designer.printing.options import PIXELS_PER_SQUARE
from engine.core.model import Scenario
from engine.formats import vtt
from engine.secrets import PLAYERS

THUMBNAIL = QSize(640, 400)
_MOST_PIXELS, _LONGEST_SIDE = 40_000_000, 16_000
_MARGIN = 16


def _new_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def _png(image: QImage) -> bytes:
    for set_density in (image.setDotsPerMeterX, image.setDotsPerMeterY):
        set_density(3780)  # or else the screen's would get into the file
    buffer = _new_buffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def thumbnail(scenario: Scenario) -> bytes:
    return _png(renderer_for(scenario, DARK, PLAYERS).picture(THUMBNAIL, _MARGIN))


def _most_pixels(width: float, height: float) -> float:
    """The most pixels to a unit at which a picture of this size stays within the limits."""
    return min(math.sqrt(_MOST_PIXELS / width / height), _LONGEST_SIDE / max(width, height))


def map_png(renderer: Renderer[Any], pixels: int = PIXELS_PER_SQUARE) -> bytes:
    """With so many pixels to a square, or fewer if the picture would be huge."""
    size = renderer.bounds().size()
    scale = min(pixels / renderer.UNIT, _most_pixels(size.width(), size.height()))
    return _png(renderer.picture((size * scale).toSize() + QSize(2 * _MARGIN + 1, 2 * _MARGIN), _MARGIN))


def map_vtt(scenario: Scenario, theme: Theme, pixels: int = PIXELS_PER_SQUARE) -> bytes:
    """The board with no pieces, cut at the edges of squares so that the tabletop's grid fits it."""
    board = vtt.board_of(scenario)
    renderer = renderer_for(board, theme)
    unit, bounds = renderer.UNIT, renderer.bounds()
    squares = QRectF(bounds.topLeft() / unit, bounds.size() / unit).toAlignedRect()
    width, height = squares.width(), squares.height()
    frame = vtt.Frame(squares.x(), squares.y(), width, height, max(1, min(pixels, int(_most_pixels(width, height)))))
    image = QImage(width * frame.pixels, height * frame.pixels, QImage.Format.Format_RGB32)
    image.fill(QColor(theme.space))
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(frame.pixels / unit, frame.pixels / unit)
        painter.translate(-frame.left * unit, -frame.top * unit)
        renderer.paint_board(painter, bounds)
    return vtt.vtt_file(board, frame, _png(image))


def map_svg(renderer: Renderer[Any]) -> bytes:
    whole = QRectF()
    whole.setSize(renderer.bounds().size() + QSizeF(2 * _MARGIN, 2 * _MARGIN))
    buffer = _new_buffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(whole.size().toSize())
    generator.setViewBox(whole)
    generator.setTitle(one_line(renderer.scenario.title))
    generator.setDescription("A map made with Deckplan")
    with QPainter(generator) as painter:
        painter.fillRect(whole, QColor(renderer.theme.space))
        renderer.paint_fitted(painter, whole.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))
    return bytes(buffer.data().data())
