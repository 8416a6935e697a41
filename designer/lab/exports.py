"""Charts and heat maps as pictures. Nothing here needs a window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from designer.base.text import one_line
from designer.base.theme import LIGHT, Theme
from designer.canvas.renderer import SMOOTH, renderer_for
from designer.lab.heat import LEGEND_HEIGHT, HeatOverlay
from engine.analysis.findings.html_report import report_html
from engine.analysis.findings.model import HeatMap, Report
from engine.core.errors import FileError
from engine.formats.files import write_atomically

Drawing = Callable[[QPainter, QRectF], None]

PICTURE_FILTERS = "PNG picture (*.png);;SVG drawing (*.svg)"
_SHARPNESS = 2
_MARGIN, _HEADING, _FOOT = 14, 26, 22


def _png(size: QSize, draw: Drawing) -> bytes:
    image = QImage(size * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        draw(painter, QRectF(0, 0, size.width(), size.height()))
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _svg(size: QSize, draw: Drawing, title: str) -> bytes:
    buffer, generator, area = QBuffer(), QSvgGenerator(), QRectF(0, 0, size.width(), size.height())
    generator.setOutputDevice(buffer)
    generator.setSize(size)
    generator.setViewBox(area)
    generator.setResolution(QImage(1, 1, QImage.Format.Format_RGB32).logicalDpiX())
    generator.setTitle(title)
    generator.setDescription("")
    with QPainter(generator) as painter:
        draw(painter, area)
    return bytes(buffer.data().data())


def save_picture(path: Path, title: str, foot: str, theme: Theme, size: QSize, draw: Drawing) -> None:
    """The drawing, under its title and over a `foot` that names the bots and the number of games."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise FileError(path, "the name must end in .png or .svg, which says what to write")
    title, foot = one_line(title), one_line(foot)

    def framed(painter: QPainter, area: QRectF) -> None:
        painter.fillRect(area, QColor(theme.panel))
        inner, font = area.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN), QFont()
        painter.save()
        draw(painter, inner.adjusted(0, _HEADING, 0, -_FOOT))
        painter.restore()
        for text, colour, pixels, where in (
            (title, theme.text, 15, Qt.AlignmentFlag.AlignTop),
            (foot, theme.muted, 11, Qt.AlignmentFlag.AlignBottom),
        ):
            font.setPixelSize(pixels)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, int(inner.width()))
            painter.drawText(inner, where, shown)

    whole = size + QSize(2 * _MARGIN, 2 * _MARGIN + _HEADING + _FOOT)
    write_atomically(path, _png(whole, framed) if path.suffix.lower() == ".png" else _svg(whole, framed, title))


def heat_drawing(report: Report, heat: HeatMap, theme: Theme, width: int) -> tuple[QSize, Drawing]:
    renderer = renderer_for(report.trial.scenario, theme)
    overlay, bounds = HeatOverlay(heat, renderer), renderer.bounds()
    below = LEGEND_HEIGHT + 12

    def draw(painter: QPainter, area: QRectF) -> None:
        painter.fillRect(area, QColor(theme.space))
        room = area.adjusted(8, 8, -8, -below)
        renderer.paint_fitted(painter, room)
        scale = min(room.width() / bounds.width(), room.height() / bounds.height())
        painter.save()
        painter.translate(room.center())
        painter.scale(scale, scale)
        painter.translate(-bounds.center())
        overlay.paint(painter, bounds)
        painter.restore()
        overlay.paint_on_glass(painter, area)

    return QSize(width, round(width * min(1.2, bounds.height() / bounds.width())) + below), draw


def paint_heat_map(report: Report, heat: HeatMap) -> bytes:
    """For the HTML report."""
    return _png(*heat_drawing(report, heat, LIGHT, 560))


def illustrated_html(*reports: Report) -> str:
    """The HTML report with its heat maps drawn in. It needs a QGuiApplication."""
    return report_html(*reports, paint=paint_heat_map)
