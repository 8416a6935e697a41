"""Holds what is written, and each edit, to the limits of what can be opened again."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.core.data import field_data, to_data, with_field
from engine.core.errors import DataError, FileError
from engine.core.model import Model
from engine.formats.files import MAX_FILE, MEGABYTE, write_atomically
from engine.formats.json_text import format_json

# A file's spaces and line breaks never make it this many times as long as compact JSON.
_MOST_PADDING = 4
_NOT_TEXT = "it holds half of a character, which cannot be saved"


def file_text(data: dict[str, Any]) -> str:
    """`data` as a JSON file. Raises DataError if it is too large to be read, or is not text."""
    text = format_json(data)
    try:
        size = len(text.encode())
    except UnicodeEncodeError:
        raise DataError("", _NOT_TEXT) from None
    if size > MAX_FILE:
        raise DataError("", f"the file would be larger than the limit of {MAX_FILE // MEGABYTE} MB")
    return text


def write_checked(path: Path, text_of: Callable[[], str]) -> None:
    """Write a text whose making may raise DataError. Raises FileError."""
    try:
        write_atomically(path, text_of())
    except DataError as failure:
        raise FileError(path, f"cannot be written: {failure}") from None


def check_size(value: Model) -> None:
    """Raises DataError. Only a value that may be near the limit is written out in full."""
    try:
        is_small = len(value.model_dump_json(warnings=False, serialize_as_any=True).encode()) * _MOST_PADDING < MAX_FILE
    except ValueError:  # `file_text` names the cause
        is_small = False
    if not is_small:
        file_text(to_data(value))


def check_edit(before: Model, after: Model) -> None:
    """Raises DataError if `after` could not be opened. Only the fields that differ from `before` are read again."""
    old = dict(before)
    for name, value in after:
        if value != old[name]:
            with_field(after, name, field_data(after, name))
    check_size(after)
