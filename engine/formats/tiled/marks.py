"""What a map's visible layers show, as marks on squares. Tiles and objects are known by their class."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from engine.core.data import shown, unknown
from engine.core.errors import DataError
from engine.formats.tiled import geometry
from engine.formats.tiled.cells import Cells, cells_of
from engine.formats.tiled.model import Layer, MapObject, Properties, TileArt, art_of, property_key
from engine.formats.tiled.source import MapSource
from engine.formats.tiled.writer import FLOOR_LAYER, OBJECT_KEYS, SECTIONS_LAYER, WHOLE
from engine.stealers.scenario.squares import CLOSED_DOOR, FLOOR, MAX_FLOOR, OPEN_DOOR, WALL, Facing, Square

TERRAIN = {"floor": FLOOR, "wall": WALL, "door": CLOSED_DOOR, "closed-door": CLOSED_DOOR, "open-door": OPEN_DOOR}
AREAS = ("section", "region", "zone")
FURNISHINGS = {"object", "crate", "ladder", "console", "lock"}
# These take every square that they cover. Anything else stands on the square under its middle.
_SPREADING = {*TERRAIN, *AREAS, "entry", "exit"}
_GROUND = {"floor", "wall"}
_MOST_SQUARES = 1_000_000
_MOST_FLOOR_TILES = 100_000  # more than a board holds, since walls may cover most of them
_FACING_WORDS: dict[Facing, str] = {
    "N": "n north up top",
    "E": "e east right",
    "S": "s south down bottom",
    "W": "w west left",
}
_FACING_KEYS = ("facing", "side")
PIECE_KEYS = ("kind", "value", "ammo", "second_ammo", "reloads", "fired", "psi", "squad")
_PIECE_KEYS = tuple(map(property_key, PIECE_KEYS))
_KEYS_BY_ROLE = {
    "entry": (*_FACING_KEYS, "shut"),
    "exit": _FACING_KEYS,
    "zone": ("per_section",),
    "object": OBJECT_KEYS,
    "crate": OBJECT_KEYS,
    "console": ("ap", "used_by"),
}


@dataclass(frozen=True)
class Mark:
    """A tile or object of a class that we know. `squares` are counted from the corner of the floor layer's grid."""

    role: str
    squares: Collection[Square]
    facing: Facing
    name: str
    properties: Properties
    object_id: int = 0


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _classed_tiles(source: MapSource, roles: Collection[str]) -> list[int]:
    return [it.firstgid + tile.id for it in source.tilesets for tile in it.tiles if tile.role in roles and tile.id >= 0]


def _could_be_floor(source: MapSource, layer: Layer) -> bool:
    try:
        return (
            layer.role != "wall" and len(cells_of(layer, []).holding(_classed_tiles(source, ["wall"]), invert=True)) > 0
        )
    except DataError:
        return True  # it may well be the floor, and then its damage must be told


def floor_candidates(source: MapSource) -> list[Layer]:
    """The tile layers. First comes the default: an export's own, or the lowest visible one with more than walls."""

    def rank(layer: Layer) -> tuple[bool, bool, bool]:
        is_own = WHOLE in source.map.properties and layer.name == FLOOR_LAYER
        return not is_own, not _could_be_floor(source, layer), not layer.is_shown

    return sorted((layer for layer in source.layers if layer.type == "tilelayer"), key=rank)


def _chosen_floor(source: MapSource, name: str | None) -> Layer:
    layers = floor_candidates(source)
    if not layers:
        raise DataError("layers", "the map has no tile layer to take as the floor")
    if name is None:
        return layers[0]
    for spelt in (str, lambda text: text.rpartition("/")[2], lambda text: text.rpartition("/")[2].lower()):
        for layer in layers:
            if spelt(layer.name) in (name, name.lower()):
                return layer
    names = ", ".join(shown(layer.name) for layer in layers[:20])
    raise DataError("", f"{unknown('tile layer', name, ())}; the map has {names}")


class MarkReader:
    """`kinds` are the kinds of piece that a class may name."""

    def __init__(self, source: MapSource, floor_layer: str | None, kinds: Iterable[str]) -> None:
        self._source, self._warnings = source, source.warnings
        self.floor = _chosen_floor(source, floor_layer)
        self._is_only_floor = floor_layer is not None  # a layer that was picked by name may be one deck of several
        self._pieces = {"piece", *kinds} - _SPREADING - FURNISHINGS
        self._roles = _SPREADING | FURNISHINGS | self._pieces
        self._square = source.map.tilewidth, source.map.tileheight
        self._squares_left: float = _MOST_SQUARES

    def marks(self) -> Iterator[Mark]:
        """The floor layer's first, and then the others' from the bottom up. Raises DataError."""
        if not self.floor.is_shown:
            self._warnings.add(f"the floor is the layer {shown(self.floor.name)}, although it is hidden")
        yield from self._floor_layer()
        roles = self._roles - _GROUND  # the floor covers walls that lie below it
        for layer in self._source.layers:
            if layer is self.floor:
                roles |= _GROUND
            elif not layer.is_shown and layer.name.rpartition("/")[2] != SECTIONS_LAYER:
                self._warnings.note("left out hidden layers", shown(layer.name))
            elif layer.type == "tilelayer":
                yield from self._other_tile_layer(layer, roles - {"floor"} if self._is_only_floor else roles)
            elif layer.type == "objectgroup":
                yield from self._object_layer(layer, roles | {"label", "trigger-square"})
            else:
                self._warnings.add(f"left out the image layer {shown(layer.name)}")

    def _grid(self, layer: Layer) -> geometry.Grid:
        floor = self.floor
        if (layer.parallaxx, layer.parallaxy) != (floor.parallaxx, floor.parallaxy):
            self._warnings.note("left out the parallax of the layers", shown(layer.name))
        self._note_unread(layer.properties, (*_FACING_KEYS, *_PIECE_KEYS, "shut"))
        return geometry.Grid(self._square, (layer.offsetx - floor.offsetx, layer.offsety - floor.offsety))

    def _note_unread(self, properties: Properties, read: Collection[str]) -> None:
        for key, (name, _) in properties.items():
            if key not in read:
                self._warnings.note("left out the properties", shown(name))

    def _facing_in(self, properties: Properties) -> Facing | None:
        for name, value in (properties[key] for key in _FACING_KEYS if key in properties):
            for facing, words in _FACING_WORDS.items():
                if value.strip().lower() in words.split():
                    return facing
            if value.strip():
                self._warnings.note("left out facings that are not N, E, S or W", f"{name} is {shown(value)}")
        return None

    def _mark(self, role: str, squares: set[Square], layer: Layer, shape: MapObject, art: TileArt | None) -> Mark:
        """A tile's or layer's `facing` says how the picture is drawn, so it turns with it. An object's own is final."""
        from_tile = art.properties if art else {}
        drawn = self._facing_in(from_tile) or self._facing_in(layer.properties) or "N"
        facing = self._facing_in(shape.properties) or geometry.turned(drawn, shape.gid, shape.rotation)
        read = (
            (*_FACING_KEYS, *_PIECE_KEYS) if role in self._pieces else [*map(property_key, _KEYS_BY_ROLE.get(role, ()))]
        )
        self._note_unread(from_tile | shape.properties, read)
        name = shape.text.text if shape.text and role == "label" else shape.name
        return Mark(role, squares, facing, name, layer.properties | from_tile | shape.properties, shape.id)

    def _cells(self, layer: Layer) -> Cells:
        bad_cells: list[object] = []
        cells = cells_of(layer, bad_cells)
        for cell in bad_cells[:100]:
            self._warnings.note(
                f"left out cells of the layer {shown(layer.name)} that hold no tile number", shown(cell)
            )
        return cells

    def _floor_layer(self) -> Iterator[Mark]:
        """Whatever is painted here stands on floor."""
        cells = self._cells(self.floor).holding(_classed_tiles(self._source, ["wall"]), invert=True)
        if len(cells) > _MOST_FLOOR_TILES:
            cause = f"it has {len(cells):,} tiles, and the limit is {MAX_FLOOR:,} floor squares"
            raise DataError(f"layer {shown(self.floor.name)}", cause)
        for mark in self._tiles(self.floor, cells, self._roles, "floor"):
            if mark.role not in TERRAIN:
                yield Mark("floor", mark.squares, "N", "", {})
            yield mark

    def _other_tile_layer(self, layer: Layer, roles: set[str]) -> Iterator[Mark]:
        try:
            cells = self._cells(layer)
        except DataError as failure:
            self._warnings.add(f"left out the {failure}")
            return
        known = cells if layer.role in roles else cells.holding(_classed_tiles(self._source, roles))
        yield from self._tiles(layer, known, roles, layer.role)
        if others := len(cells) - len(known):
            tiles = _counted(others, "tile")
            self._warnings.add(f"left out {tiles} of the layer {shown(layer.name)}, which is not the floor")

    def _spend(self, squares: float, layer: Layer) -> None:
        self._squares_left -= squares
        if self._squares_left < 0:
            cause = f"the tiles so far cover more than the limit of {_MOST_SQUARES:,} squares"
            raise DataError(f"layer {shown(layer.name)}", cause)

    def _tiles(self, layer: Layer, cells: Cells, roles: set[str], default_role: str) -> Iterator[Mark]:
        grid = self._grid(layer)
        self._spend(len(cells), layer)
        at_corner: dict[int, Mark] = {}  # each gid's mark, as if it were painted on 0,0
        for x, y, gid in cells:
            if gid not in at_corner:
                art = art_of(gid, self._source.tilesets)
                role = art.tile.role if art.tile.role in roles else default_role
                drawn = grid.in_squares(geometry.painted_tile(art, gid, self._square))
                self._spend(geometry.cost_of(drawn), layer)
                squares = geometry.squares_under(drawn) if role in _SPREADING else {geometry.middle_of(drawn)}
                shape = MapObject(gid=gid, name=layer.name if role in AREAS else "")
                at_corner[gid] = self._mark(role, squares, layer, shape, art)
            mark = at_corner[gid]
            self._spend(len(mark.squares) - 1, layer)
            yield Mark(mark.role, [(x + a, y + b) for a, b in mark.squares], mark.facing, mark.name, mark.properties)

    def _object_layer(self, layer: Layer, roles: set[str]) -> Iterator[Mark]:
        grid = self._grid(layer)
        unread: Counter[str] = Counter()
        for shape, art in filter(None, map(self._source.resolved, layer.objects)):
            role = shape.role or (art.tile.role if art else "") or ("label" if shape.text else layer.role)
            if not shape.visible or shape.opacity <= 0:
                self._warnings.note("left out hidden objects", shown(shape.name or f"{role or 'object'} {shape.id}"))
                continue
            if role not in roles:
                unread[
                    f"{role} below the floor" if role in _GROUND else f"class {shown(role)}" if role else "no class"
                ] += 1
                continue
            drawn = grid.in_squares(geometry.drawn_object(shape, art, self._square))
            if role not in _SPREADING:
                yield self._mark(role, {geometry.middle_of(drawn)}, layer, shape, art)
            elif (cost := geometry.cost_of(drawn)) > self._squares_left:
                unread[f"{role} that is too large"] += 1
            else:
                self._squares_left -= cost
                yield self._mark(role, geometry.squares_under(drawn), layer, shape, art)
        if unread:
            sorts = ", ".join(f"{sort}: {number}" for sort, number in unread.most_common(10))
            objects = _counted(unread.total(), "object")
            self._warnings.add(f"left out {objects} of the layer {shown(layer.name)} ({sorts})")
