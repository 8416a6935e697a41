"""A Tiled map in the shape of Tiled's JSON format, whichever format it came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
)
from pydantic_core import PydanticUseDefault

from engine.core.data import shown
from engine.core.errors import DataError
from engine.formats.foreign import Warnings

MAX_GROUP_DEPTH = 32

# The top bits of a tile's number (its gid) say how it is flipped. The fourth is for hexagonal maps.
FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
TILE_BITS = (1 << 28) - 1
MAX_GID = (1 << 32) - 1

Pixels = Annotated[float, Field(ge=-1e9, le=1e9)]
Position = Annotated[int, Field(ge=-(10**7), le=10**7)]
Extent = Annotated[int, Field(ge=0, le=10**7)]


class Property(NamedTuple):
    name: str
    value: str


Properties = dict[str, Property]


def property_key(name: str) -> str:
    """The same for `turn_limit`, `Turn Limit` and `turnLimit`."""
    return re.sub(r"[\s._-]", "", name).casefold()


def _by_key(properties: object) -> object:
    """Tiled has written a list since 1.2, and an object before."""
    if isinstance(properties, list) and all(isinstance(it, dict) for it in properties):
        properties = {str(it.get("name")): it.get("value", "") for it in properties}
    if isinstance(properties, dict):
        texts = {name: "" if value is None else str(value) for name, value in properties.items()}
        return {property_key(name): Property(name, text) for name, text in texts.items()}
    return properties


def _listed(tiles: object) -> object:
    if isinstance(tiles, dict) and all(isinstance(tile, dict) for tile in tiles.values()):
        return [tile | {"id": number} for number, tile in tiles.items()]
    return tiles


class Lenient(BaseModel):
    """As in Tiled, a value that cannot be read is its default. Read one with `validated`, which warns of it."""

    model_config = ConfigDict(extra="ignore", defer_build=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(cls, value: object, read: ValidatorFunctionWrapHandler, info: ValidationInfo) -> object:
        try:
            return read(value)
        except ValidationError:
            if cls.model_fields[str(info.field_name)].is_required() or not isinstance(info.context, Warnings):
                raise
            owner = info.data.get("name") or info.data.get("id")
            where = f"{info.field_name} of {shown(owner)}" if owner else info.field_name
            info.context.note("left out values that cannot be read", f"{where} is {shown(value)}")
            raise PydanticUseDefault from None


class Point(Lenient):
    x: Pixels = 0
    y: Pixels = 0


class Part(Lenient):
    id: int = 0
    name: str = ""
    type: str = ""
    class_name: str = Field(default="", alias="class")
    properties: Annotated[Properties, BeforeValidator(_by_key)] = {}

    @property
    def role(self) -> str:
        """Its class, spelt as ours are. Tiled 1.9 writes `class` where the others write `type`."""
        return re.sub(r"[\s_]+", "-", (self.class_name or self.type).strip().lower())


class Tile(Part):
    """In a collection of images it has a size of its own: that of its image, or of the part that it shows."""

    id: int = -1
    width: Extent = 0
    height: Extent = 0
    imagewidth: Extent = 0
    imageheight: Extent = 0


class Tileset(Part):
    firstgid: Annotated[int, Field(ge=1, le=TILE_BITS)] = 1
    source: str = ""
    tilewidth: Extent = 0
    tileheight: Extent = 0
    tileoffset: Point = Field(default_factory=Point)
    tilerendersize: str = "tile"
    objectalignment: str = "unspecified"
    tiles: Annotated[list[Tile], BeforeValidator(_listed)] = []

    @cached_property
    def tiles_by_id(self) -> dict[int, Tile]:
        return {tile.id: tile for tile in self.tiles}


@dataclass(frozen=True)
class TileArt:
    """What a gid stands for."""

    tileset: Tileset
    tile: Tile

    def size(self, square: tuple[float, float]) -> tuple[float, float]:
        tile, tileset = self.tile, self.tileset
        width = tile.width or tile.imagewidth or tileset.tilewidth or square[0]
        return width, tile.height or tile.imageheight or tileset.tileheight or square[1]

    @property
    def properties(self) -> Properties:
        return self.tileset.properties | self.tile.properties


def art_of(gid: int, tilesets: list[Tileset]) -> TileArt:
    number = gid & TILE_BITS
    owner = max((it for it in tilesets if it.firstgid <= number), key=lambda it: it.firstgid, default=None) or Tileset()
    return TileArt(owner, owner.tiles_by_id.get(number - owner.firstgid) or Tile())


class Text(Lenient):
    text: str = ""
    pixelsize: Extent = 16
    halign: str = "left"
    valign: str = "top"


class MapObject(Part):
    template: str = ""
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    visible: bool = True
    opacity: float = 1
    gid: Annotated[int, Field(ge=0, le=MAX_GID)] = 0
    text: Text | None = None
    point: bool = False
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Point] = []
    polyline: list[Point] = []


class Template(Lenient):
    """Its object's gid counts in its own tileset, which the map need not have."""

    object: MapObject
    tileset: Tileset | None = None


class Chunk(Part):
    x: Position = 0
    y: Position = 0
    width: Extent = 0
    height: Extent = 0
    data: list[object] | str | None = None


class Layer(Chunk):
    encoding: str = ""
    compression: str = ""
    visible: bool = True
    opacity: float = 1
    tintcolor: str = ""
    offsetx: Pixels = 0
    offsety: Pixels = 0
    parallaxx: float = 1
    parallaxy: float = 1
    chunks: list[Chunk] = []
    objects: list[MapObject] = []
    layers: list["Layer"] = []

    @property
    def role(self) -> str:
        """A layer's `type` says what it holds, so only `class` counts."""
        return super().role if self.class_name else ""

    @property
    def is_shown(self) -> bool:
        is_tinted_away = len(self.tintcolor) == len("#AARRGGBB") and self.tintcolor.startswith("#00")
        return self.visible and self.opacity > 0 and not is_tinted_away

    def inside(self, group: "Layer") -> "Layer":
        """With all that it inherits, and named `group/layer`."""
        inherited = {
            "name": f"{group.name}/{self.name}",
            "class_name": self.class_name or group.class_name,
            "properties": group.properties | self.properties,
            "visible": self.visible and group.is_shown,
            "offsetx": group.offsetx + self.offsetx,
            "offsety": group.offsety + self.offsety,
            "parallaxx": group.parallaxx * self.parallaxx,
            "parallaxy": group.parallaxy * self.parallaxy,
        }
        return self.model_copy(update=inherited)


class Map(Part):
    orientation: str = "orthogonal"
    tilewidth: int = Field(ge=1, le=100_000)
    tileheight: int = Field(ge=1, le=100_000)
    infinite: bool = False
    tilesets: list[Tileset] = []
    layers: list[Layer]


L = TypeVar("L", bound=Lenient)


def validated(model: type[L], data: object, warnings: Warnings) -> L:
    """Raises DataError only for a value that has no default."""
    try:
        return model.model_validate(data, context=warnings)
    except ValidationError as failure:
        first = failure.errors()[0]
        where = ".".join(map(str, first["loc"][:12]))
        if first["type"] == "missing":
            raise DataError(where, "this is missing") from None
        cause = re.sub(r"dictionary or instance of \w+", "object", first["msg"]).replace("Input should", "it should")
        raise DataError(where, f"{shown(first['input'])} does not fit: {cause}") from None


def leaves(layers: list[Layer], group: Layer | None = None, depth: int = 0) -> Iterator[Layer]:
    """The layers inside all groups, from the bottom up."""
    if depth > MAX_GROUP_DEPTH:
        raise DataError("layers", f"groups are nested more than {MAX_GROUP_DEPTH} deep")
    for own in layers:
        layer = own.inside(group) if group else own
        yield from leaves(layer.layers, layer, depth + 1) if layer.type == "group" else (layer,)
