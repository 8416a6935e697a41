"""A Tiled map in the shape of Tiled's JSON format, whichever format it came from, and the decoding of its tiles."""

import base64
import io
import math
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from engine.core.data import shown
from engine.core.errors import DataError

MAX_CELLS = 16_000_000
MAX_GROUP_DEPTH = 32

# The top bits of a tile's number say how it is flipped. The fourth is for hexagonal maps.
FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
TILE_BITS = (1 << 28) - 1

Pixels = Annotated[float, Field(ge=-1e9, le=1e9)]
Position = Annotated[int, Field(ge=-(10**7), le=10**7)]
Extent = Annotated[int, Field(ge=0, le=10**7)]


def _by_name(properties: Any) -> Any:
    """Tiled has written a list since 1.2, and an object before."""
    if isinstance(properties, list) and all(isinstance(it, dict) for it in properties):
        return {str(it.get("name")): it.get("value", "") for it in properties}
    return properties


def _listed(tiles: Any) -> Any:
    if isinstance(tiles, dict) and all(isinstance(tile, dict) for tile in tiles.values()):
        return [tile | {"id": number} for number, tile in tiles.items()]
    return tiles


class Part(BaseModel):
    model_config = ConfigDict(extra="ignore", defer_build=True)

    name: str = ""
    type: str = ""
    class_name: str = Field(default="", alias="class")
    properties: Annotated[dict[str, Any], BeforeValidator(_by_name)] = {}

    @property
    def role(self) -> str:
        """Tiled 1.9 writes `class` where the others write `type`."""
        return (self.class_name or self.type).strip().lower()


class Tile(Part):
    id: int


class Tileset(Part):
    firstgid: int = 1
    source: str = ""
    objectalignment: str = "unspecified"
    tiles: Annotated[list[Tile], BeforeValidator(_listed)] = []


class Words(Part):
    text: str = ""


class Shape(Part):
    """An object of an object layer."""

    id: int = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: int = 0
    text: Words | None = None
    ellipse: bool = False
    polygon: Any = None
    polyline: Any = None

    @property
    def is_box(self) -> bool:
        return not self.ellipse and self.polygon is None and self.polyline is None

    def point(self, across: float, down: float) -> tuple[float, float]:
        """The point at these shares of its width and height from its origin, about which it is rotated."""
        cos, sin = math.cos(math.radians(self.rotation)), math.sin(math.radians(self.rotation))
        dx, dy = across * self.width, down * self.height
        return self.x + dx * cos - dy * sin, self.y + dx * sin + dy * cos


class Chunk(Part):
    x: Position = 0
    y: Position = 0
    width: Extent = 0
    height: Extent = 0
    data: Any = None


class Layer(Chunk):
    encoding: str = ""
    compression: str = ""
    offsetx: Pixels = 0
    offsety: Pixels = 0
    chunks: list[Chunk] = []
    objects: list[Shape] = []
    layers: list["Layer"] = []


class Map(Part):
    orientation: str = "orthogonal"
    tilewidth: int = Field(ge=1, le=100_000)
    tileheight: int = Field(ge=1, le=100_000)
    infinite: bool = False
    tilesets: list[Tileset] = []
    layers: list[Layer]


P = TypeVar("P", bound=Part)


def validated(part: type[P], data: Any) -> P:
    try:
        return part.model_validate(data)
    except ValidationError as failure:
        first = failure.errors()[0]
        where = ".".join(map(str, first["loc"][:12]))
        if first["type"] == "missing":
            raise DataError(where, "this is missing") from None
        cause = re.sub(r"dictionary or instance of \w+", "object", first["msg"]).replace("Input should", "it should")
        raise DataError(where, f"{shown(first['input'])} does not fit: {cause}") from None


def leaves(layers: list[Layer], group: Layer | None = None, depth: int = 0) -> Iterator[Layer]:
    """The layers inside all groups, from the bottom up. Each has its groups' offsets, and is named `group/layer`."""
    if depth > MAX_GROUP_DEPTH:
        raise DataError("layers", f"groups are nested more than {MAX_GROUP_DEPTH} deep")
    for layer in layers:
        if group:
            placed = {"offsetx": group.offsetx + layer.offsetx, "offsety": group.offsety + layer.offsety}
            layer = layer.model_copy(update=placed | {"name": f"{group.name}/{layer.name}"})
        yield from leaves(layer.layers, layer, depth + 1) if layer.type == "group" else (layer,)


@dataclass(frozen=True)
class Cells:
    """The cells of a layer that hold a tile."""

    xs: NDArray[np.int32]
    ys: NDArray[np.int32]
    gids: NDArray[np.uint32]

    def holding(self, tiles: list[int], *, invert: bool = False) -> "Cells":
        kept = np.isin(self.gids & TILE_BITS, tiles, invert=invert)
        return Cells(self.xs[kept], self.ys[kept], self.gids[kept])

    def __len__(self) -> int:
        return len(self.gids)

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.xs.tolist(), self.ys.tolist(), self.gids.tolist(), strict=True)


def _chunks_of(layer: Layer) -> list[Chunk]:
    return layer.chunks if layer.chunks or layer.data is None else [layer]


def refuse_huge(layers: list[Layer]) -> None:
    """Before anything is unpacked."""
    cells = sum(chunk.width * chunk.height for layer in layers for chunk in _chunks_of(layer))
    if cells > MAX_CELLS:
        raise DataError("layers", f"the tile layers have {cells:,} cells, and the limit is {MAX_CELLS:,}")


def cells_of(layer: Layer) -> Cells:
    none = np.zeros(0, np.int32)
    xs, ys, gids = [none], [none], [np.zeros(0, np.uint32)]
    for chunk in _chunks_of(layer):
        try:
            numbers = _numbers(layer, chunk)
        except ValueError as failure:
            raise DataError(f"layer {shown(layer.name)}", str(failure)) from None
        filled = np.flatnonzero(numbers & TILE_BITS).astype(np.int32)
        if len(filled):
            xs.append(chunk.x + filled % chunk.width)
            ys.append(chunk.y + filled // chunk.width)
            gids.append(numbers[filled])
    return Cells(np.concatenate(xs), np.concatenate(ys), np.concatenate(gids))


def _numbers(layer: Layer, chunk: Chunk) -> NDArray[np.uint32]:
    size, data = chunk.width * chunk.height, chunk.data
    if layer.encoding not in ("", "csv", "base64"):
        raise ValueError(f"unknown encoding {shown(layer.encoding)}")
    if isinstance(data, str) and layer.encoding == "base64":
        packed = _unpacked(data, layer.compression, 4 * size + 4)
        numbers = np.frombuffer(packed, "<u4", len(packed) // 4)
    else:
        try:
            listed = data.replace(",", " ").split() if isinstance(data, str) else data
            numbers = np.fromiter(map(int, listed), np.uint32)
        except (TypeError, ValueError, OverflowError):
            raise ValueError("its data is not a list of tile numbers") from None
    if len(numbers) != size:
        held = "more" if len(numbers) > size else f"only {len(numbers):,}"
        raise ValueError(f"it is {chunk.width}×{chunk.height}, which is {size:,} tiles, but its data holds {held}")
    return numbers


def _unpacked(text: str, compression: str, most: int) -> bytes:
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise ValueError("its data is not valid base64") from None
    if compression == "":
        return packed
    damaged = ValueError(f"its {compression} data is damaged")
    if compression in ("zlib", "gzip"):
        try:
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)
        except zlib.error:
            raise damaged from None
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed)).read(most)
        except zstandard.ZstdError:
            raise damaged from None
    raise ValueError(f"unknown compression {shown(compression)}")
