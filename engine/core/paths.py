"""A scenario's values by dotted path, such as `blips.per_turn`: for `--set`, sweeps and forms."""

import json
from typing import Any, TypeVar

from engine.core.data import from_data, joined, to_data, unknown
from engine.core.errors import DataError
from engine.core.fields import Shape, shapes
from engine.core.model import Model

M = TypeVar("M", bound=Model)


def _step(value: Any, shape: Shape, key: str, where: str) -> tuple[Any, Shape]:
    if isinstance(value, Model):
        known = shapes(type(value))
        if key not in known:
            raise DataError(where, unknown("key", key, known))
        return getattr(value, key), known[key]
    if isinstance(value, dict):
        entries = {str(name): entry for name, entry in value.items()}
        if key not in entries and shape.parts[1].form == "model":
            raise DataError(where, unknown("key", key, entries))
        return entries.get(key), shape.parts[1]
    if isinstance(value, tuple):
        if not key.isdecimal() or int(key) >= len(value):
            raise DataError(where, f"there are {len(value)} entries here, numbered from 0")
        return value[int(key)], shape.part(int(key))
    raise DataError(where, "there is nothing inside this value")


def look_up(root: Model, path: str) -> tuple[Any, Shape]:
    """The value at `path`, and what may stand there. Raises DataError."""
    value: Any = root
    shape, where = Shape("model", options=(type(root),)), ""
    for key in path.split("."):
        where = joined(where, key)
        value, shape = _step(value, shape, key, where)
    return value, shape


def with_value(root: M, path: str, value: Any) -> M:
    """`root` with a JSON value or a model at `path`, validated. Raises DataError."""
    look_up(root, path)
    data = to_data(root, whole=True)
    *parents, last = path.split(".")
    holder: Any = data
    for key in parents:
        holder = holder[int(key) if isinstance(holder, list) else key]
    holder[int(last) if isinstance(holder, list) else last] = value
    return from_data(type(root), data)


def parse_value(root: Model, path: str, text: str) -> Any:
    """A value as typed on the command line: JSON, or else plain text."""
    _, shape = look_up(root, path)
    if shape.form == "text" and not (shape.optional and text == "null"):
        return text
    try:
        return json.loads(text.lower() if shape.form == "bool" else text)
    except (ValueError, RecursionError):
        return text


def with_setting(root: M, setting: str) -> M:
    """Apply `PATH=VALUE`."""
    path, equals, text = setting.partition("=")
    if not equals:
        raise DataError(setting, "expected PATH=VALUE, as in turn_limit=20")
    return with_value(root, path.strip(), parse_value(root, path.strip(), text.strip()))
