"""Divides a board among as few pages as can be.

Cuts fall between squares. Blank tiles are left out, and tiles with little on them are trimmed and share a page.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from designer.canvas.renderer import SMOOTH, Renderer
from designer.printing.options import SMALLEST_FITTED_SQUARE
from designer.printing.packing import Placing, packed
from engine.core.errors import DeckplanError

# Around a tile: what a printer cannot reach, and the marks. Under it: the footer too.
SIDE, EDGE, FOOT = 8.5, 10.0, 17.0
_GAP = 11.0  # between tiles on one page, for their marks
_PIXELS = 6  # to a square, in the picture that shows where there is ink
_WIDEST = 600  # squares
_MOST_SHIFTS = 10
_MOST_TILES_TRIED = 1500  # over all the grids whose tiles are packed
_STEPS_PER_MM = 2  # of a fitted square

Cell = tuple[int, int]


@dataclass(frozen=True)
class Tile:
    """The `squares` that are printed of a `cell` of the grid, and where on their page."""

    cell: Cell
    squares: QRectF
    placing: Placing


@dataclass(frozen=True)
class Tiling:
    """`square` and `overlap` are in millimetres."""

    paper: QSizeF
    square: float
    overlap: float
    pages: tuple[tuple[Tile, ...], ...]

    @property
    def tiles(self) -> list[Tile]:
        return [tile for page in self.pages for tile in page]

    def fits_on(self, pages: int) -> bool:
        """Whoever asks for one page wants nothing to cut."""
        return len(self.pages if pages > 1 else self.tiles) <= pages


def tile_name(cell: Cell) -> str:
    """As a spreadsheet names its cells."""
    column, letters = cell[0] + 1, ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{cell[1] + 1}"


def usable(paper: QSizeF) -> QRectF:
    return QRectF(SIDE, EDGE, paper.width() - 2 * SIDE, paper.height() - EDGE - FOOT)


@dataclass(frozen=True)
class _Grid:
    """Its cells are `across` by `down` squares, and it begins `dx`, `dy` before the board."""

    paper: QSizeF
    across: int
    down: int
    dx: int
    dy: int


class Ink:
    """Where a board draws anything."""

    def __init__(self, renderer: Renderer[Any]) -> None:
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
        self._pixels, self._corner = alpha > 0, (left, top)

    def _squares(self, overlap: float = 0) -> "_Squares":
        """Those to print. Ink within the `overlap` of such a square, given as a share of it, needs no square."""
        rim, pixels = min(int(overlap * _PIXELS + 1e-6), _PIXELS - 1), self._pixels
        inner = pixels[:, rim:, :, rim:].any(axis=(1, 3))
        padded = np.pad(inner, ((1, 0), (1, 0)))
        above, beside, diagonal = padded[:-1, 1:], padded[1:, :-1], padded[:-1, :-1]
        top = pixels[:, :rim, :, rim:].any(axis=(1, 3)) & ~above
        left = pixels[:, rim:, :, :rim].any(axis=(1, 3)) & ~beside
        corner = pixels[:, :rim, :, :rim].any(axis=(1, 3)) & ~(above | beside | diagonal)
        ys, xs = np.nonzero(inner | top | left | corner)
        return _Squares(xs + self._corner[0], ys + self._corner[1])

    def tiling(self, paper: QSizeF, square: float, overlap: float) -> Tiling:
        """Upright or on its side, and shifted by whole squares, whichever takes the fewest pages and then tiles."""
        if not self._pixels.any():
            return Tiling(paper, square, overlap, ())
        whole = self._squares()
        for size in (paper, paper.transposed()):
            if whole.width * square <= usable(size).width() and whole.height * square <= usable(size).height():
                return whole.tiled(_Grid(size, whole.width, whole.height, 0, 0), square, 0)  # it needs no overlap
        squares = self._squares(overlap / square)
        ranked = sorted(_grids(paper, square, overlap), key=squares.rank)
        tried = ranked[: max(1, _MOST_TILES_TRIED // squares.rank(ranked[0])[0])]
        return min((squares.tiled(grid, square, overlap) for grid in tried), key=lambda tiling: len(tiling.pages))

    def fitted(self, paper: QSizeF, square: float, overlap: float, pages: int) -> Tiling:
        """With squares of this size, or as little smaller as bisection finds to fit on so many pages."""
        if (best := self.tiling(paper, square, overlap)).fits_on(pages):
            return best
        best = self.tiling(paper, SMALLEST_FITTED_SQUARE, overlap)
        if not best.fits_on(pages):
            raise DeckplanError(
                f"the board needs {max(2, len(best.pages))} pages even with the smallest squares, of {best.square:g} mm"
            )
        fits, too_large = SMALLEST_FITTED_SQUARE * _STEPS_PER_MM, math.ceil(square * _STEPS_PER_MM)
        while too_large - fits > 1:
            middle = (fits + too_large) // 2
            if (tried := self.tiling(paper, middle / _STEPS_PER_MM, overlap)).fits_on(pages):
                fits, best = middle, tried
            else:
                too_large = middle
        return best


class _Squares:
    """The squares to print, counted from the corner of the box round them."""

    def __init__(self, xs: NDArray[np.int64], ys: NDArray[np.int64]) -> None:
        self._origin = int(xs.min()), int(ys.min())
        self._xs, self._ys = xs - xs.min(), ys - ys.min()
        self.width, self.height = int(self._xs.max()) + 1, int(self._ys.max()) + 1

    def _cells(self, grid: _Grid) -> NDArray[np.int64]:
        """A number for the cell of each inked square, in reading order."""
        rows, columns = (self._ys + grid.dy) // grid.down, (self._xs + grid.dx) // grid.across
        return np.asarray(rows * _WIDEST + columns, np.int64)

    def rank(self, grid: _Grid) -> tuple[int, int]:
        """The number of tiles, and how far the board lies from the middle of them."""
        right = (-self.width - grid.dx) % grid.across
        below = (-self.height - grid.dy) % grid.down
        return len(np.unique(self._cells(grid))), abs(grid.dx - right) + abs(grid.dy - below)

    def tiled(self, grid: _Grid, square: float, overlap: float) -> Tiling:
        numbers = self._cells(grid)
        order = np.argsort(numbers, kind="stable")
        used, starts = np.unique(numbers[order], return_index=True)
        xs, ys = self._xs[order], self._ys[order]
        edges = [extreme.reduceat(axis, starts).tolist() for extreme in (np.minimum, np.maximum) for axis in (xs, ys)]
        trimmed = [QRect(x, y, right - x + 1, bottom - y + 1) for x, y, right, bottom in zip(*edges, strict=True)]
        sizes = [QSizeF(box.width() * square + overlap, box.height() * square + overlap) for box in trimmed]
        pages: dict[int, list[Tile]] = {}
        for number, box, placing in zip(used.tolist(), trimmed, packed(sizes, usable(grid.paper), _GAP), strict=True):
            row, column = divmod(number, _WIDEST)
            tile = Tile((column, row), QRectF(box.translated(*self._origin)), placing)
            pages.setdefault(placing.page, []).append(tile)
        return Tiling(grid.paper, square, overlap, tuple(map(tuple, pages.values())))


def _grids(paper: QSizeF, square: float, overlap: float) -> Iterator[_Grid]:
    for size in (paper, paper.transposed()):
        across, down = (int((side - overlap) // square) for side in (usable(size).width(), usable(size).height()))
        shifts = (range(0, side, math.ceil(side / _MOST_SHIFTS)) for side in (across, down))
        yield from (_Grid(size, across, down, dx, dy) for dx, dy in itertools.product(*shifts))
