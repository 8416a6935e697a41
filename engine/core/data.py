"""Models to and from plain JSON values.

A table of rules may be given in part: a model, or an entry of a table of models, is read over its field's default and
written as its difference from it.
"""

import difflib
import json
from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import ValidationError

from engine.core.errors import DataError
from engine.core.fields import Shape, default_of, shapes, tag_of
from engine.core.model import AlwaysWritten, Model

M = TypeVar("M", bound=Model)

MAX_NESTING = 32

_EXPECTED = {
    "model": "an object {…}",
    "table": "an object {…}",
    "list": "a list […]",
    "row": "a list […]",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "text": "text",
}
_JSON_TYPES: dict[str, tuple[type, ...]] = {
    "model": (dict,),
    "table": (dict,),
    "list": (list, tuple),
    "row": (list, tuple),
    "bool": (bool,),
    "int": (int, float, str),
    "float": (int, float, str),
    "text": (str,),
}


def joined(where: str, key: object) -> str:
    return f"{where}.{key}" if where else str(key)


def shown(value: Any) -> str:
    """A value as a message quotes it."""
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:57] + "…"


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Says that `name` is no known `what`, and offers the nearest."""
    nearest = difflib.get_close_matches(str(name)[:200].lower(), list(known), 1, 0)
    return f"unknown {what} {shown(name)}" + (f"; the nearest known one is {shown(nearest[0])}" if nearest else "")


def _choice(options: tuple[Any, ...], value: Any, where: str) -> Any:
    for option in options:
        if not isinstance(value, bool) and (option == value or str(option).lower() == str(value).strip().lower()):
            return option
    raise DataError(where, f"{shown(value)} is not one of {', '.join(map(str, options))}")


def _class_for(shape: Shape, data: dict[str, Any], where: str) -> type[Model]:
    if len(shape.options) == 1:
        only: type[Model] = shape.options[0]
        return only
    tags = {tag: model for model in shape.options if (tag := tag_of(model))}
    key = next(iter(tags))[0]
    if key not in data:
        raise DataError(where, f"the key {shown(key)} is missing")
    tagged: type[Model] = tags[key, _choice(tuple(value for _, value in tags), data[key], joined(where, key))]
    return tagged


def _read_model(model: type[M], data: dict[str, Any], base: Any, where: str, depth: int) -> M:
    known = shapes(model)
    values = dict(base) if type(base) is model else {}
    for key, value in data.items():
        if key not in known:
            raise DataError(joined(where, key), unknown("key", key, known))
        values[key] = _read(known[key], value, values.get(key, default_of(model, key)), joined(where, key), depth)
    try:
        return model.model_validate(values)
    except ValidationError as failure:
        first = failure.errors()[0]
        if first["type"] == "missing":
            raise DataError(where, f"the key {shown(first['loc'][0])} is missing") from None
        cause = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        if first["type"] == "string_pattern_mismatch":
            cause = "it should be one word, with no spaces and no #"
        elif first["type"] == "string_too_short":
            cause = "it must not be empty"
        elif first["type"] == "too_long":
            cause = f"it has {len(first['input']):,} entries, and the limit is {first['ctx']['max_length']:,}"
        if not isinstance(first["input"], dict | list | tuple | Model):
            cause = f"{shown(first['input'])} does not fit: {cause[0].lower()}{cause[1:]}"
        raise DataError(".".join(map(str, filter(lambda part: part != "", [where, *first["loc"]]))), cause) from None


def _read(shape: Shape, value: Any, base: Any, where: str, depth: int) -> Any:
    if (value is None and shape.optional) or shape.form == "other" or isinstance(value, Model):
        return value
    if shape.form == "choice":
        return _choice(shape.options, value, where)
    if type(value) not in _JSON_TYPES[shape.form]:
        raise DataError(where, f"expected {_EXPECTED[shape.form]}, but found {shown(value)}")
    if shape.form == "model":
        depth += len(shape.options) > 1
        if depth > MAX_NESTING:
            raise DataError(where.split(".of")[0], f"conditions are nested more than {MAX_NESTING} deep")
        return _read_model(_class_for(shape, value, where), value, base, where, depth)
    if shape.form == "table":
        return _read_table(shape, value, base, where, depth)
    if shape.form in ("list", "row"):
        if shape.form == "row" and len(value) != len(shape.parts):
            raise DataError(where, f"expected {len(shape.parts)} entries, but found {len(value)}")
        if len(value) > (limit := shape.bound("max_length") or len(value)):
            raise DataError(where, f"it has {len(value):,} entries, and the limit is {limit:,}")
        bases = base if isinstance(base, tuple) and shape.form == "row" else [None] * len(value)
        return tuple(_read(shape.part(i), item, bases[i], joined(where, i), depth) for i, item in enumerate(value))
    return value


def _read_table(shape: Shape, data: dict[Any, Any], base: Any, where: str, depth: int) -> dict[Any, Any]:
    keys, entries = shape.parts
    table = dict(base or {}) if entries.form == "model" else {}
    spellings = {str(key).lower(): key for key in table}
    for written, entry in data.items():
        if "." in str(written):  # a path could not name it
            raise DataError(where, f"the name {shown(written)} should have no dot in it")
        key = spellings.get(str(written).strip().lower(), written)
        if keys.form == "choice":
            key = _choice(keys.options, key, where)
        table[key] = _read(entries, entry, table.get(key), joined(where, written), depth)
    return table


def from_data(model: type[M], data: Any) -> M:
    """Raises DataError, which names the place and the cause."""
    result: M = _read(Shape("model", options=(model,)), data, None, "", 0)
    return result


def with_field(value: M, name: str, data: Any) -> M:
    """`value` with one field read from `data`. Raises DataError."""
    model = type(value)
    return _read_model(model, {name: data}, value.replace(**{name: default_of(model, name)}), "", 0)


def field_data(value: Model, name: str) -> Any:
    """One field in full, as JSON values."""
    return _write(getattr(value, name), None, True)


def _write(value: Any, base: Any, whole: bool) -> Any:
    if isinstance(value, Model):
        return _write_model(value, base, whole)
    if isinstance(value, dict):
        defaults = base if isinstance(base, dict) else {}
        entries = sorted(value.items()) if all(isinstance(key, int) for key in value) else value.items()
        return {
            str(key): _write(entry, defaults.get(key), whole)
            for key, entry in entries
            if whole or not isinstance(entry, Model) or entry != defaults.get(key)
        }
    if isinstance(value, tuple):
        return [_write(item, None, whole or (isinstance(base, tuple) and bool(base))) for item in value]
    return value


def _write_model(value: Model, base: Any, whole: bool) -> dict[str, Any]:
    model = type(value)
    tags, data = {}, {}
    for name, shape in shapes(model).items():
        held = getattr(value, name)
        has_base = type(base) is model
        default = getattr(base, name) if has_base else default_of(model, name)
        if shape.form == "choice" and len(shape.options) == 1:
            tags[name] = held
        elif shape.mark(AlwaysWritten):
            data[name] = _write(held, default, whole or (shape.form == "model" and held == default))
        elif whole or held != default or model.model_fields[name].is_required():
            data[name] = _write(held, default, whole)
    return tags | data


def to_data(value: Model, *, whole: bool = False) -> dict[str, Any]:
    """Only what differs from the defaults, unless `whole`."""
    return _write_model(value, None, whole)
