"""The tileset that an exported map brings along. Whatever has a facing is drawn facing north."""

import io
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

TILE = 48
# Each tile's class, in order. A door is drawn across a corridor that runs north.
TILES = (
    "floor",
    "closed-door",
    "open-door",
    "entry",
    "exit",
    "marine",
    "sergeant",
    "flamer",
    "stealer",
    "blip",
    "object",
    "crate",
    "ladder",
    "console",
    "lock",
)

_SAMPLES = 4
_FLOOR, _GRID, _DARK, _LIGHT = "#33414f", "#64798f", "#10151b", "#ffffff"
_AMBER, _FIRE, _BLUE, _PINK, _GREEN = "#f2b134", "#ff6b2c", "#56b4e9", "#d98bc0", "#4cc79a"

Mask = NDArray[np.bool_]


def _paint_layers(tile: str, x: NDArray[np.float64], y: NDArray[np.float64]) -> Iterator[tuple[Mask, str]]:
    """The paint of a tile, from the bottom up. `x` is the distance from its middle line; `y` runs from -1 to 1."""
    radius = np.hypot(x, y)
    if tile in ("floor", "closed-door", "open-door"):
        yield x < 2, _GRID
        yield np.maximum(x, abs(y)) < 0.96, _FLOOR
        if tile != "floor":
            yield (abs(y) < 0.22) & (x > (0.03 if tile == "closed-door" else 0.66)), _AMBER
    elif tile == "entry":
        for tip in (-0.45, -0.05):
            yield (x < 0.55) & (abs(y + 0.8 * x - tip + 0.12) < 0.12), _PINK
    elif tile == "exit":
        yield ((y + 0.92 > x) & (y < -0.35)) | ((x < 0.2) & (abs(y + 0.1) < 0.3)), _GREEN
    elif tile == "object":
        yield x + abs(y) < 0.55, _AMBER
        yield x + abs(y) < 0.22, _DARK
    elif tile == "crate":
        yield np.maximum(x, abs(y)) < 0.82, _GRID
        yield (np.maximum(x, abs(y)) < 0.68) & (abs(x - abs(y)) > 0.12), _DARK
    elif tile == "ladder":
        yield (abs(y) < 0.8) & ((abs(x - 0.42) < 0.07) | ((x < 0.42) & (abs(abs(y) % 0.4 - 0.2) < 0.06))), _LIGHT
    elif tile == "console":
        yield ((x < 0.62) & (abs(y + 0.15) < 0.42)) | ((x < 0.36) & (abs(y - 0.48) < 0.08)), _GREEN
        yield (x < 0.5) & (abs(y + 0.15) < 0.3), _DARK
    elif tile == "lock":
        yield ((abs(np.hypot(x, y + 0.12) - 0.24) < 0.07) & (y < 0)) | ((x < 0.38) & (abs(y - 0.2) < 0.28)), _LIGHT
        yield np.hypot(x, y - 0.2) < 0.1, _DARK
    elif tile == "blip":
        yield radius < 0.7, _PINK
        yield (abs(radius - 0.44) < 0.1) | (radius < 0.14), _DARK
    elif tile == "stealer":
        yield (y + 0.9 > 2.1 * x) & (y < 0.35 + 0.6 * x), _PINK
        yield np.hypot(x - 0.14, y + 0.1) < 0.08, _DARK
    else:
        yield (np.hypot(x, y - 0.1) < 0.66) | ((y + 0.95 > 1.2 * x) & (y < -0.35)), _BLUE
        if tile == "sergeant":
            yield (x < 0.38) & (abs(abs(y - 0.6 * x) - 0.15) < 0.08), _DARK
        else:
            yield np.hypot(x, y - 0.1) < 0.36, _DARK
            yield np.hypot(x, y - 0.1) < (0.28 if tile == "flamer" else 0.1), _FIRE if tile == "flamer" else _LIGHT


def _pixels(tile: str) -> NDArray[np.uint8]:
    """At `_SAMPLES` times the tile's size, for smooth edges."""
    size = TILE * _SAMPLES
    y, x = (np.mgrid[:size, :size] + 0.5) * 2 / size - 1
    pixels = np.zeros((size, size, 4), np.uint8)
    for mask, colour in _paint_layers(tile, abs(x), y):
        pixels[mask] = (*bytes.fromhex(colour[1:]), 255)
    return pixels


@cache
def tileset_png() -> bytes:
    """One row of tiles."""
    from PIL import Image  # only an export needs it

    png = io.BytesIO()
    Image.fromarray(np.hstack([_pixels(tile) for tile in TILES])).reduce(_SAMPLES).save(png, "PNG")
    return png.getvalue()
