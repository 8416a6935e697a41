"""Stock icons, from QtAwesome's Material Design font. They follow the theme without being made again."""

from functools import cache, lru_cache

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QIconEngine, QImage, QPainter, QPixmap

# isort: split
import qtawesome  # type: ignore[import-untyped]  # after PySide6, or it may pick another Qt

from designer.base.theme import DARK, Theme, mixed

_GLYPH_SHARE = 0.875


def _draw(painter: QPainter, rect: QRect, glyph: str, colour: str) -> None:
    font = qtawesome.font("mdi6", max(1, round(_GLYPH_SHARE * rect.height())))
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    painter.save()
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, glyph)
    painter.restore()


@lru_cache(maxsize=1024)
def _image(glyph: str, colour: str, width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    if not image.isNull():  # Qt asks for a button's icon even when the button has no room for one
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            _draw(painter, QRect(QPoint(), image.size()), glyph, colour)
    return image


class _Glyph(QIconEngine):
    theme = DARK

    def __init__(self, glyph: str, colour: str | None) -> None:
        super().__init__()
        self._glyph, self._colour = glyph, colour

    def _ink(self, mode: QIcon.Mode) -> str:
        if mode == QIcon.Mode.Disabled:
            return mixed(self.theme.muted, self.theme.window, 0.45)
        return self._colour or self.theme.text

    def clone(self) -> QIconEngine:
        return _Glyph(self._glyph, self._colour)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        _draw(painter, rect, self._glyph, self._ink(mode))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return QPixmap.fromImage(_image(self._glyph, self._ink(mode), size.width(), size.height()))


def recolour_icons(theme: Theme) -> None:
    _Glyph.theme = theme


@cache
def _stock_icon(name: str, colour: str | None) -> QIcon:
    return QIcon(_Glyph(qtawesome.charmap(name), colour))


def icon(name: str | QIcon, colour: str | None = None) -> QIcon:
    """A Material Design icon, such as `mdi6.brush`. With no `colour` it follows the theme."""
    if isinstance(name, QIcon):
        return name
    return _stock_icon(name, colour) if name else QIcon()
