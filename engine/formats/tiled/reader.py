"""What a Tiled map shows, as the parts of a Stealers scenario. Tiles and objects are known by their class."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from engine.core.data import shown, unknown
from engine.core.errors import DataError
from engine.formats.tiled import model as tiled_map
from engine.formats.tiled.model import TILE_BITS, Cells, Layer, Map, Shape
from engine.stealers.scenario.ruleset import KINDS
from engine.stealers.scenario.squares import (
    AHEAD,
    CLOSED_DOOR,
    FACINGS,
    FLOOR,
    MAX_FLOOR,
    MAX_PIECES,
    MAX_SIDE,
    OPEN_DOOR,
    WALL,
    Facing,
    Square,
    reading_order,
    square_of,
)

_DOORS = {"door": CLOSED_DOOR, "closed-door": CLOSED_DOOR, "open-door": OPEN_DOOR}
_COUNTERS = {"entry", "exit", "piece", *KINDS}
_AREAS = ("section", "region", "zone")
_MOST_AREA_SQUARES = 1_000_000


@dataclass
class Drawing:
    """Plain values, as a scenario file would hold them. Each piece is paired with its object's id."""

    rows: list[str] = field(default_factory=list)
    entries: list[dict[str, Any]] = field(default_factory=list)
    exits: list[dict[str, Any]] = field(default_factory=list)
    labels: list[dict[str, Any]] = field(default_factory=list)
    pieces: list[tuple[int, dict[str, Any]]] = field(default_factory=list)
    areas: dict[str, dict[str, list[Square]]] = field(default_factory=lambda: {role: {} for role in _AREAS})
    # Where each square that a trigger names is now.
    markers: dict[Square, Square] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def tile_layers(tiled: Map) -> list[Layer]:
    return [layer for layer in tiled_map.leaves(tiled.layers) if layer.type == "tilelayer"]


def _chosen(layers: list[Layer], name: str | None) -> Layer:
    if not layers:
        raise DataError("layers", "the map has no tile layer to take as the floor")
    if name is None:
        return layers[0]
    for spelt in (str, lambda text: text.rpartition("/")[2], lambda text: text.rpartition("/")[2].lower()):
        for layer in layers:
            if spelt(layer.name) in (name, name.lower()):
                return layer
    names = [layer.name for layer in layers]
    raise DataError("", f"{unknown('tile layer', name, ())}; the map has {', '.join(map(shown, names[:20]))}")


def _facing(gid: int, rotation: float = 0) -> Facing:
    """Of a tile that is drawn facing north."""
    dx, dy = (-1, 0) if gid & tiled_map.FLIPPED_DIAGONALLY else (0, -1)
    ahead = (-dx if gid & tiled_map.FLIPPED_ACROSS else dx, -dy if gid & tiled_map.FLIPPED_DOWN else dy)
    flipped = next(number for number, facing in enumerate(FACINGS) if AHEAD[facing] == ahead)
    return FACINGS[(flipped + round(rotation / 90)) % 4]


class _Reader:
    def __init__(self, tiled: Map, floor_layer: str | None) -> None:
        self.map = tiled
        self.drawing = Drawing()
        self.tilesets = sorted(tiled.tilesets, key=lambda tileset: tileset.firstgid)
        tiles = {tileset.firstgid + tile.id: tile for tileset in self.tilesets for tile in tileset.tiles}
        self.tiles = {gid: tile for gid, tile in tiles.items() if 0 < gid <= TILE_BITS}
        self.layers = list(tiled_map.leaves(tiled.layers))
        tiled_map.refuse_huge(self.layers)
        self.floor = _chosen([layer for layer in self.layers if layer.type == "tilelayer"], floor_layer)
        self.origin: Square = (0, 0)
        self.grid: list[list[str]] = []
        self.area_squares = 0

    def read(self) -> Drawing:
        floor = tiled_map.cells_of(self.floor)
        self._lay_floor(floor.holding(self._tiles_of("wall"), invert=True))
        for layer in self.layers:
            if layer.type == "tilelayer":
                self._read_tiles(layer, floor if layer is self.floor else tiled_map.cells_of(layer))
            elif layer.type == "objectgroup":
                self._read_objects(layer)
            else:
                self._leave_out(f"the image layer {shown(layer.name)}")
        self.drawing.rows = list(map("".join, self.grid))
        for named in self.drawing.areas.values():
            named.update({name: sorted(set(squares), key=reading_order) for name, squares in named.items()})
        return self.drawing

    def _leave_out(self, what: str) -> None:
        self.drawing.warnings.append(f"left out {what}")

    def _tiles_of(self, *roles: str) -> list[int]:
        return [gid for gid, tile in self.tiles.items() if tile.role in roles]

    def _lay_floor(self, cells: Cells) -> None:
        where = f"layer {shown(self.floor.name)}"
        if len(cells) > MAX_FLOOR:
            raise DataError(where, f"it has {len(cells):,} tiles, and the limit is {MAX_FLOOR:,} floor squares")
        width, height = self.floor.width, self.floor.height
        if self.map.infinite or self.floor.chunks or max(width, height) > MAX_SIDE or self.floor.x or self.floor.y:
            xs, ys = cells.xs.tolist(), cells.ys.tolist()
            self.origin = (min(xs, default=0), min(ys, default=0))
            width, height = max(xs, default=0) - self.origin[0] + 1, max(ys, default=0) - self.origin[1] + 1
        if max(width, height) > MAX_SIDE:
            raise DataError(where, f"its tiles span {width}×{height} squares, and the limit is {MAX_SIDE}×{MAX_SIDE}")
        self.grid = [[WALL] * width for _ in range(height)]
        for x, y, _ in cells:
            self.grid[y - self.origin[1]][x - self.origin[0]] = FLOOR

    def _in_squares(self, layer: Layer, x: float, y: float) -> tuple[float, float]:
        """From a layer's pixels to the board's squares."""
        return (
            (x + layer.offsetx - self.floor.offsetx) / self.map.tilewidth - self.origin[0],
            (y + layer.offsety - self.floor.offsety) / self.map.tileheight - self.origin[1],
        )

    def _square(self, layer: Layer, x: float, y: float) -> Square:
        across, down = self._in_squares(layer, x, y)
        return math.floor(across), math.floor(down)

    def _read_tiles(self, layer: Layer, cells: Cells) -> None:
        """Doors and counters may be painted on any tile layer."""
        known = cells.holding(self._tiles_of(*_DOORS, *_COUNTERS))
        if len(known) > MAX_FLOOR + MAX_PIECES:
            raise DataError(f"layer {shown(layer.name)}", f"its {len(known):,} doors and pieces are too many")
        for x, y, gid in known:
            at = self._square(layer, (x + 0.5) * self.map.tilewidth, (y + 0.5) * self.map.tileheight)
            tile = self.tiles[gid & TILE_BITS]
            self._put(tile.role, at, _facing(gid), Shape(properties=tile.properties))
        if layer is not self.floor and (others := len(cells) - len(known)):
            self._leave_out(f"{_counted(others, 'tile')} of the layer {shown(layer.name)}, which is not the floor")

    def _read_objects(self, layer: Layer) -> None:
        unread: Counter[str] = Counter()
        for shape in layer.objects:
            tile = self.tiles.get(shape.gid & TILE_BITS)
            if tile:
                shape = shape.model_copy(update={"properties": tile.properties | shape.properties})
            role = shape.role or (tile.role if tile else "") or ("label" if shape.text else "")
            if role in _AREAS and shape.is_box:
                name = shape.name.strip() or f"{role} {shape.id}"
                self.drawing.areas[role].setdefault(name, []).extend(self._covered(layer, shape))
            elif role in _AREAS:
                unread[f"{role} that is no rectangle"] += 1
            elif not self._put(role, self._middle(layer, shape), _facing(shape.gid, shape.rotation), shape):
                unread[f"class {shown(role)}" if role else "no class"] += 1
        if unread:
            sorts = ", ".join(f"{sort}: {number}" for sort, number in unread.most_common(10))
            self._leave_out(f"{_counted(unread.total(), 'object')} of the layer {shown(layer.name)} ({sorts})")

    def _point(self, shape: Shape, across: float, down: float) -> tuple[float, float]:
        """At these shares of its box. A tile's origin is where its tileset says, and by default its bottom left."""
        if shape.gid:
            owners = [it for it in self.tilesets if it.firstgid <= shape.gid & TILE_BITS]
            corner = owners[-1].objectalignment.replace("unspecified", "bottomleft") if owners else "bottomleft"
            across -= 0 if "left" in corner else 1 if "right" in corner else 0.5
            down -= 0 if "top" in corner else 1 if "bottom" in corner else 0.5
        return shape.point(across, down)

    def _middle(self, layer: Layer, shape: Shape) -> Square:
        return self._square(layer, *self._point(shape, 0.5, 0.5))

    def _covered(self, layer: Layer, shape: Shape) -> Iterator[Square]:
        """The squares whose middles lie in its bounds, or else the square that its own middle is on."""
        corners = [self._in_squares(layer, *self._point(shape, across, down)) for across in (0, 1) for down in (0, 1)]
        xs, ys = (range(math.ceil(min(axis) - 0.5), math.ceil(max(axis) - 0.5)) for axis in zip(*corners, strict=True))
        self.area_squares += len(xs) * len(ys)
        if self.area_squares > _MOST_AREA_SQUARES:
            raise DataError(f"layer {shown(layer.name)}", f"rectangles cover more than {_MOST_AREA_SQUARES:,} squares")
        return ((x, y) for y in ys for x in xs) if xs and ys else iter([self._middle(layer, shape)])

    def _put(self, role: str, at: Square, facing: Facing, shape: Shape) -> bool:
        """False for what Deckplan has no use for."""
        drawing, own = self.drawing, shape.properties
        if role in _DOORS and 0 <= at[1] < len(self.grid) and 0 <= at[0] < len(self.grid[0]):
            self.grid[at[1]][at[0]] = _DOORS[role]
        elif role == "entry":
            shut = str(own.get("shut")).lower() == "true"
            drawing.entries.append({"id": shape.name, "at": at, "side": own.get("side", facing), "shut": shut})
        elif role == "exit":
            drawing.exits.append({"at": at, "side": own.get("side", facing)})
        elif role in _COUNTERS:
            piece = {"kind": "marine" if role == "piece" else role, "at": at, "facing": facing, "name": shape.name}
            drawing.pieces.append(
                (shape.id, piece | {k: own[k] for k in ("kind", "facing", "value", "ammo") if k in own})
            )
        elif role == "label":
            drawing.labels.append({"text": (shape.text.text if shape.text else shape.name)[:200], "at": at})
        elif role == "trigger-square" and (named := square_of(shape.name)):
            drawing.markers[named] = at
        else:
            return False
        return True


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def drawing_of(tiled: Map, floor_layer: str | None) -> Drawing:
    """Raises DataError."""
    return _Reader(tiled, floor_layer).read()
