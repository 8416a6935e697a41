"""Reads what a model's field can hold, for file readers, forms and `--set`."""

import types
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from engine.core.model import Model

M = TypeVar("M")

Form = Literal["model", "choice", "bool", "int", "float", "text", "list", "row", "table", "other"]


@dataclass(frozen=True)
class Shape:
    """A type, taken apart.

    `options` are a choice's values or the model classes that may stand here. `parts` are the shapes inside: a list's
    item, each cell of a row of fixed length, a table's key and value.
    """

    form: Form
    optional: bool = False
    options: tuple[Any, ...] = ()
    parts: tuple["Shape", ...] = ()
    marks: tuple[Any, ...] = ()

    def mark(self, kind: type[M]) -> M | None:
        return next((mark for mark in reversed(self.marks) if isinstance(mark, kind)), None)

    def bound(self, name: Literal["ge", "le", "min_length", "max_length"]) -> int | None:
        return next((getattr(m, name) for m in reversed(self.marks) if getattr(m, name, None) is not None), None)

    def part(self, index: int) -> "Shape":
        """The shape of a list's or row's item."""
        return self.parts[index] if self.form == "row" else self.parts[0]


_PLAIN: dict[Any, Form] = {bool: "bool", int: "int", float: "float", str: "text"}


def _members(annotation: Any, marks: list[Any]) -> Iterator[Any]:
    origin = get_origin(annotation)
    if origin is Annotated:
        inner, *extras = get_args(annotation)
        yield from _members(inner, marks)
        for extra in extras:
            marks += extra.metadata if isinstance(extra, FieldInfo) else [extra]
    elif origin in (Union, types.UnionType):
        for member in get_args(annotation):
            yield from _members(member, marks)
    else:
        yield annotation


def shape_of(annotation: Any, *outer_marks: Any) -> Shape:
    found: list[Any] = []
    members = list(_members(annotation, found))
    marks = (*found, *outer_marks)
    optional = type(None) in members
    members = [member for member in members if member is not type(None)]
    first, arguments = members[0], get_args(members[0])
    if all(isinstance(member, type) and issubclass(member, Model) for member in members):
        return Shape("model", optional, tuple(members), marks=marks)
    if all(get_origin(member) is Literal for member in members):
        return Shape("choice", optional, tuple(value for m in members for value in get_args(m)), marks=marks)
    if len(members) > 1:
        return Shape("other", optional, marks=marks)
    if get_origin(first) is tuple and arguments[-1] is Ellipsis:
        return Shape("list", optional, parts=(shape_of(arguments[0]),), marks=marks)
    if get_origin(first) in (tuple, dict):
        form: Form = "row" if get_origin(first) is tuple else "table"
        return Shape(form, optional, parts=tuple(map(shape_of, arguments)), marks=marks)
    return Shape(_PLAIN.get(first, "other"), optional, marks=marks)


_SHAPES: dict[type[Model], dict[str, Shape]] = {}


def shapes(model: type[Model]) -> dict[str, Shape]:
    """The shape of each field, in order."""
    if model not in _SHAPES:
        model.model_rebuild()
        _SHAPES[model] = {name: shape_of(f.annotation, *f.metadata) for name, f in model.model_fields.items()}
    return _SHAPES[model]


@cache
def tag_of(model: type[Model]) -> tuple[str, Any] | None:
    """The field that tells this model from the others in a union, and its value."""
    tags = [(name, s.options[0]) for name, s in shapes(model).items() if s.form == "choice" and len(s.options) == 1]
    return tags[-1] if tags else None


def title_of(model: type[Model], name: str) -> str:
    return model.model_fields[name].title or name.replace("_", " ").capitalize()


def default_of(model: type[Model], name: str) -> Any:
    """None for a field that has no default. It is shared, since `get_default` would copy a whole table of rules."""
    field = model.model_fields[name]
    if field.default_factory is not None:
        return field.get_default(call_default_factory=True)
    return None if field.is_required() else field.default


def walk(value: Any, path: str = "") -> Iterator[tuple[str, Model]]:
    """Every model in `value`, itself included, with its dotted path."""
    if isinstance(value, Model):
        yield path, value
        inner: Any = ((name, getattr(value, name)) for name in type(value).model_fields)
    elif isinstance(value, tuple | dict):
        inner = value.items() if isinstance(value, dict) else enumerate(value)
    else:
        return
    for key, item in inner:
        yield from walk(item, f"{path}.{key}" if path else str(key))


def blank(shape: Shape) -> Any:
    """The simplest value of a shape. For a model it is the first kind, with its defaults."""
    if shape.form == "model":
        model = shape.options[0]
        required = (name for name, field in model.model_fields.items() if field.is_required())
        return model.model_construct(**{name: blank(shapes(model)[name]) for name in required})
    if shape.form == "choice":
        return shape.options[0]
    if shape.form == "row":
        return tuple(map(blank, shape.parts))
    if shape.form in ("int", "float"):
        return max(0, shape.bound("ge") or 0)
    return {"bool": False, "list": (), "table": {}}.get(shape.form, "new")
