"""The cells of a tile layer, from any of Tiled's encodings."""

import base64
import io
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.core.data import shown
from engine.core.errors import DataError
from engine.formats.tiled.model import MAX_GID, TILE_BITS, Chunk, Layer

MAX_CELLS = 16_000_000


@dataclass(frozen=True)
class Cells:
    """The cells of a layer that hold a tile."""

    xs: NDArray[np.int32]
    ys: NDArray[np.int32]
    gids: NDArray[np.uint32]

    def holding(self, tiles: Iterable[int], *, invert: bool = False) -> "Cells":
        kept = np.isin(self.gids & TILE_BITS, list(tiles), invert=invert)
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


def cells_of(layer: Layer, bad_cells: list[object]) -> Cells:
    """A cell that holds no tile number is empty, and `bad_cells` gains what it held. Raises DataError."""
    none = np.zeros(0, np.int32)
    xs, ys, gids = [none], [none], [np.zeros(0, np.uint32)]
    for chunk in _chunks_of(layer):
        try:
            numbers = _numbers(layer, chunk, bad_cells)
        except ValueError as failure:
            raise DataError(f"layer {shown(layer.name)}", str(failure)) from None
        filled = np.flatnonzero(numbers & TILE_BITS).astype(np.int32)
        if len(filled):
            xs.append(chunk.x + filled % chunk.width)
            ys.append(chunk.y + filled // chunk.width)
            gids.append(numbers[filled])
    return Cells(np.concatenate(xs), np.concatenate(ys), np.concatenate(gids))


def _gid(cell: object, bad_cells: list[object]) -> int:
    text = str(cell)
    if text.isdecimal() and (gid := int(text)) <= MAX_GID:
        return gid
    bad_cells.append(cell)
    return 0


def _numbers(layer: Layer, chunk: Chunk, bad_cells: list[object]) -> NDArray[np.uint32]:
    size, data = chunk.width * chunk.height, chunk.data
    if layer.encoding not in ("", "csv", "base64"):
        raise ValueError(f"unknown encoding {shown(layer.encoding)}")
    if isinstance(data, str) and layer.encoding == "base64":
        packed = _unpacked(data, layer.compression, 4 * size + 4)
        numbers = np.frombuffer(packed, "<u4", len(packed) // 4)
    else:
        listed = data.replace(",", " ").split() if isinstance(data, str) else data or []
        try:
            numbers = np.array(listed, np.uint32).reshape(len(listed))
        except (TypeError, ValueError, OverflowError):  # many times slower, so only to find the bad ones
            numbers = np.fromiter((_gid(cell, bad_cells) for cell in listed), np.uint32)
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
