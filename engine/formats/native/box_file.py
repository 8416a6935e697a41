"""The file that lists a designer's tiles and doors."""

from pathlib import Path

from engine.core.data import from_data, to_data
from engine.core.errors import DataError, FileError
from engine.core.model import FORMAT
from engine.formats.files import MEGABYTE, read_bytes
from engine.formats.json_text import parse_json
from engine.formats.native.limits import file_text, write_checked
from engine.formats.native.migration import migrated
from engine.stealers.box.tiles import STARTING_BOX, Box


def load_box(path: Path | str | None = None) -> Box:
    """Without a file, the starting inventory."""
    if path is None:
        return STARTING_BOX
    try:
        data = migrated(parse_json(read_bytes(Path(path), MEGABYTE), path), "box")
        return from_data(Box, {key: value for key, value in data.items() if key != "format"})
    except DataError as failure:
        raise FileError(path, failure) from None


def save_box(box: Box, path: Path | str) -> None:
    write_checked(Path(path), lambda: file_text({"format": FORMAT, **to_data(box)}))
