"""A scenario's values by dotted path, such as `blips.per_turn`: for `--set`, sweeps and forms."""

import json
from typing import Any, TypeVar

from engine.core.data import field_data, joined, unknown, with_field
from engine.core.errors import DataError
from engine.core.fields import Shape, default_of, shapes
from engine.core.model import Model, Source, Sourced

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


def default_at(root: Model, path: str) -> Any:
    """What `path` would hold in a file that left it out. In an entry of the designer's own, its model's default."""
    keys = path.split(".")
    holder: Any = root
    default: Any = None
    shape = Shape("model", options=(type(root),))
    for key in keys:
        if isinstance(holder, Model):
            default = getattr(default, key) if type(default) is type(holder) else default_of(type(holder), key)
        else:
            default = (
                {str(name): entry for name, entry in default.items()}.get(key) if isinstance(default, dict) else None
            )
        holder, shape = _step(holder, shape, key, path)
    return default


def source_at(root: Model, path: str) -> tuple[str, Source] | None:
    """The rule that the value at `path` belongs to, and where its default comes from."""
    keys = path.split(".")
    for length in range(len(keys), 0, -1):
        if mark := look_up(root, ".".join(keys[:length]))[1].mark(Sourced):
            return mark.rule, dict(mark.exceptions).get(".".join(keys[length:]), mark.source)
    return None


def with_value(root: M, path: str, value: Any) -> M:
    """`root` with a JSON value or a model at `path`, validated. Raises DataError."""
    look_up(root, path)
    name = path.partition(".")[0]
    data = {name: field_data(root, name)}
    *parents, last = path.split(".")
    holder: Any = data
    for key in parents:
        holder = holder[int(key) if isinstance(holder, list) else key]
    holder[int(last) if isinstance(holder, list) else last] = value
    changed = with_field(root, name, data[name])
    # A model is taken as it is, so its own limits and its depth in the whole are only tested when it is read as data.
    return (
        with_field(root, name, field_data(changed, name)) if isinstance(value, Model | tuple | list | dict) else changed
    )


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
