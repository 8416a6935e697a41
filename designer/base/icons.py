"""Stock icons, from the Material Design font that QtAwesome ships.

The package itself is never imported: it loads all of Qt's classes and ten fonts, a quarter of the window's start-up.
"""

import json
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QImage, QPainter, QPixmap

from designer.base.theme import DARK, Theme, mixed

_GLYPH_SHARE = 0.875


def _font_file(pattern: str) -> Path:
    package = find_spec("qtawesome")
    assert package is not None and package.origin is not None
    return next(Path(package.origin).parent.glob(f"fonts/materialdesignicons6-{pattern}"))


@cache
def _family() -> str:
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(_font_file("*.ttf"))))[0]


@cache
def _code_points() -> dict[str, str]:
    points: dict[str, str] = json.loads(_font_file("*.json").read_bytes())
    return points


def _draw(painter: QPainter, rect: QRect, glyph: str, colour: str) -> None:
    font = QFont(_family())
    font.setPixelSize(max(1, round(_GLYPH_SHARE * rect.height())))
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
    return QIcon(_Glyph(chr(int(_code_points()[name.removeprefix("mdi6.")], 16)), colour))


def icon(name: str | QIcon, colour: str | None = None) -> QIcon:
    """A Material Design icon, such as `mdi6.brush`. With no `colour` it follows the theme."""
    if isinstance(name, QIcon):
        return name
    return _stock_icon(name, colour) if name else QIcon()
