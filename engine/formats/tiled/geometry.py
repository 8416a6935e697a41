"""Where Tiled draws a tile or an object, and which squares that covers."""

import math
from dataclasses import dataclass
from itertools import pairwise, starmap

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from engine.formats.tiled.model import FLIPPED_ACROSS, FLIPPED_DIAGONALLY, FLIPPED_DOWN, MapObject, Text, TileArt
from engine.stealers.scenario.squares import AHEAD, FACINGS, Facing, Square

Size = tuple[float, float]

# In squares. It settles a middle that lies exactly on an edge, whatever the rounding of a rotation.
_NUDGE = 1e-6
# In font sizes. Without the font, the size of a text can only be estimated.
_LETTER_WIDTH, _LINE_HEIGHT = 0.55, 1.2


@dataclass(frozen=True)
class Grid:
    """A square's size in pixels, and how far a layer is shifted against the floor layer."""

    square: Size
    shift: Size

    def in_squares(self, pixels: BaseGeometry) -> BaseGeometry:
        return shapely.transform(pixels, lambda points: (points + self.shift) / self.square)


def turned(facing: Facing, gid: int, rotation: float) -> Facing:
    """Where a picture that faces this way points after its tile's flips and its object's rotation."""
    dx, dy = reversed(AHEAD[facing]) if gid & FLIPPED_DIAGONALLY else AHEAD[facing]
    ahead = (-dx if gid & FLIPPED_ACROSS else dx, -dy if gid & FLIPPED_DOWN else dy)
    flipped = next(number for number, way in enumerate(FACINGS) if AHEAD[way] == ahead)
    return FACINGS[(flipped + round(rotation / 90)) % len(FACINGS)]


def _box(left: float, top: float, width: float, height: float) -> BaseGeometry:
    corners = [(left + across, top + down) for across in (0, width) for down in (0, height)]
    return shapely.multipoints(corners).convex_hull  # a line or a point, where a side has no length


def _share(alignment: str, start: str, end: str) -> float:
    return 0 if start in alignment else 1 if end in alignment else 0.5


def _tile_box(art: TileArt, size: Size, square: Size, alignment: str) -> BaseGeometry:
    """Around the point that it is anchored at. A tileset's offset grows with the picture."""
    (width, height), (own_width, own_height) = size, art.size(square)
    left = art.tileset.tileoffset.x * width / own_width - width * _share(alignment, "left", "right")
    top = art.tileset.tileoffset.y * height / own_height - height * _share(alignment, "top", "bottom")
    return _box(left, top, width, height)


def painted_tile(art: TileArt, gid: int, square: Size) -> BaseGeometry:
    """In pixels, for the cell 0,0. A tile larger than its cell reaches up and to the right."""
    size = square if art.tileset.tilerendersize == "grid" else art.size(square)
    left, _, _, bottom = _tile_box(art, size, square, "bottomleft").bounds
    is_on_its_side = gid & FLIPPED_DIAGONALLY and size != square
    width, height = reversed(size) if is_on_its_side else size
    return _box(left, square[1] + bottom - height, width, height)


def _text_box(text: Text, width: float, height: float) -> BaseGeometry:
    """The part of its object's box that the words fill."""
    lines = text.text.splitlines() or [""]
    wide = min(width, max(map(len, lines)) * text.pixelsize * _LETTER_WIDTH)
    high = min(height, len(lines) * text.pixelsize * _LINE_HEIGHT)
    across, down = _share(text.halign.replace("justify", "left"), "left", "right"), _share(text.valign, "top", "bottom")
    return _box((width - wide) * across, (height - high) * down, wide, high)


def _unrotated(shape: MapObject, art: TileArt | None, square: Size) -> BaseGeometry:
    width, height = shape.width, shape.height
    if art:
        size = (width or art.size(square)[0], height or art.size(square)[1])
        return _tile_box(art, size, square, art.tileset.objectalignment.replace("unspecified", "bottomleft"))
    if points := [(point.x, point.y) for point in shape.polygon or shape.polyline]:
        return (
            shapely.Polygon(points) if shape.polygon and len(points) > 2 else shapely.LineString([points[0], *points])
        )
    if shape.point:
        return shapely.Point(0, 0)
    if shape.text:
        return _text_box(shape.text, width, height)
    if shape.ellipse and width and height:
        return affinity.scale(shapely.Point(width / 2, height / 2).buffer(1, quad_segs=32), width / 2, height / 2)
    if shape.capsule and (radius := min(width, height) / 2) > 0:
        return _box(radius, radius, width - 2 * radius, height - 2 * radius).buffer(radius)
    return _box(0, 0, width, height)


def drawn_object(shape: MapObject, art: TileArt | None, square: Size) -> BaseGeometry:
    """In its layer's pixels. It is rotated clockwise about its own position."""
    cos, sin = math.cos(math.radians(shape.rotation)), math.sin(math.radians(shape.rotation))
    return affinity.affine_transform(_unrotated(shape, art, square), [cos, -sin, sin, cos, shape.x, shape.y])


def middle_of(shape: BaseGeometry) -> Square:
    left, top, right, bottom = shape.bounds
    return math.floor((left + right) / 2 + _NUDGE), math.floor((top + bottom) / 2 + _NUDGE)


def cost_of(shape: BaseGeometry) -> float:
    """About how many squares `squares_under` has to look at."""
    left, top, right, bottom = shape.bounds
    return (right - left + 1) * (bottom - top + 1) + shape.length


def _along(start: Size, end: Size) -> set[Square]:
    """One square in each column whose middle the line passes, or in each row if it is steep."""
    (x0, y0), (x1, y1) = start, end
    if abs(y1 - y0) > abs(x1 - x0):
        return {(x, y) for y, x in _along((y0, x0), (y1, x1))}
    columns = range(math.ceil(min(x0, x1) - 0.5 - _NUDGE), math.floor(max(x0, x1) - 0.5 + _NUDGE) + 1)
    slope = (y1 - y0) / (x1 - x0) if x1 != x0 else 0
    return {(x, math.floor(y0 + (x + 0.5 - x0) * slope + _NUDGE)) for x in columns}


def _centre_line(shape: BaseGeometry) -> list[Size]:
    """Of a line, or of a shape so thin that it could pass between the squares' middles. Other shapes have none."""
    frame = shapely.oriented_envelope(shape) if isinstance(shape, shapely.Polygon) else shape
    points = shapely.get_coordinates(frame)
    if isinstance(frame, shapely.Polygon):
        a, b, c, d = points[:4]
        if min(math.dist(a, b), math.dist(b, c)) > 1 - _NUDGE:
            return []
        points = np.array([a + b, c + d] if math.dist(a, b) < math.dist(b, c) else [b + c, d + a]) / 2
    return [(x, y) for x, y in points.tolist()]


def squares_under(shape: BaseGeometry) -> set[Square]:
    """Those whose middles it covers, and those along it if it is thin. Failing both, the one under its own middle."""
    left, top, right, bottom = map(math.floor, shape.bounds)
    xs, ys = np.mgrid[left : right + 1, top : bottom + 1]
    shapely.prepare(shape)
    inside = shapely.contains_xy(shape, xs + 0.5 + _NUDGE, ys + 0.5 - _NUDGE)
    squares = set(zip(xs[inside].tolist(), ys[inside].tolist(), strict=True))
    return squares.union(*starmap(_along, pairwise(_centre_line(shape)))) or {middle_of(shape)}
