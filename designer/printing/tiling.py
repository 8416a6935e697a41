"""Divides a board among as few pages as can be. Cuts fall between squares, and blank pages are left out."""

import itertools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from designer.canvas.renderer import SMOOTH, Renderer
from engine.core.errors import DeckplanError

# Around a tile: what a printer cannot reach, and the marks. Under it: the footer too.
SIDE, EDGE, FOOT = 8.5, 10.0, 17.0
_PIXELS = 6  # to a square, in the picture that shows where there is ink
_WIDEST = 600  # squares
_MOST_SHIFTS = 10


@dataclass(frozen=True)
class Tiling:
    """A tile is `across` by `down` squares. Tile (0, 0) begins at the square `origin`."""

    paper: QSizeF
    across: int
    down: int
    origin: tuple[int, int]
    tiles: tuple[tuple[int, int], ...]

    def squares(self, tile: tuple[int, int]) -> QRectF:
        left, top = self.origin[0] + tile[0] * self.across, self.origin[1] + tile[1] * self.down
        return QRectF(left, top, self.across, self.down)


def tile_name(tile: tuple[int, int]) -> str:
    """As a spreadsheet names its cells."""
    column, letters = tile[0] + 1, ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{tile[1] + 1}"


def _inked(renderer: Renderer[Any]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The x and the y of each square on which the board draws anything."""
    bounds, unit = renderer.bounds(), renderer.UNIT
    left, top = math.floor(bounds.left() / unit), math.floor(bounds.top() / unit)
    width, height = math.ceil(bounds.right() / unit) - left, math.ceil(bounds.bottom() / unit) - top
    if max(width, height) > _WIDEST:
        raise DeckplanError(
            f"the board is {width:,} by {height:,} steps, and at most {_WIDEST} each way can be printed at playing "
            "size; move its parts closer together, or leave the board out"
        )
    image = QImage(width * _PIXELS, height * _PIXELS, QImage.Format.Format_RGBA8888_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(_PIXELS / unit, _PIXELS / unit)
        painter.translate(-left * unit, -top * unit)
        renderer.paint_board(painter, bounds)
    alpha = np.frombuffer(image.constBits(), np.uint8)[3::4].reshape(height, _PIXELS, width, _PIXELS)
    ys, xs = np.nonzero(alpha.any(axis=(1, 3)))
    return xs + left, ys + top


def tiling_of(renderer: Renderer[Any], paper: QSizeF, square: float, overlap: float) -> Tiling:
    """Upright or on its side, and shifted by whole squares, whichever takes the fewest pages."""
    xs, ys = _inked(renderer)
    if not len(xs):
        return Tiling(paper, 1, 1, (0, 0), ())
    left, top = int(xs.min()), int(ys.min())
    xs, ys = xs - left, ys - top
    found = []
    for size in (paper, paper.transposed()):
        across = int((size.width() - 2 * SIDE - overlap) // square)
        down = int((size.height() - EDGE - FOOT - overlap) // square)
        for dx, dy in itertools.product(range(min(across, _MOST_SHIFTS)), range(min(down, _MOST_SHIFTS))):
            used = np.unique((ys + dy) // down * _WIDEST + (xs + dx) // across)
            # Among equals, the board lies nearest to the middle of its pages.
            lopsided = abs(dx - (-int(xs.max()) - 1 - dx) % across) + abs(dy - (-int(ys.max()) - 1 - dy) % down)
            found.append((len(used), lopsided, size, across, down, (left - dx, top - dy), used))
    _, _, size, across, down, origin, used = min(found, key=lambda choice: choice[:2])
    return Tiling(size, across, down, origin, tuple((int(n) % _WIDEST, int(n) // _WIDEST) for n in used))
