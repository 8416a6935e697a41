"""Keeps what a scenario's fields refer to in step with renaming, moving and deleting."""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.core.fields import Shape, shapes
from engine.core.model import Model, Ref
from engine.core.objectives import AllOf, AnyOf, Trigger

M = TypeVar("M", bound=Model)

_GONE: Any = object()


def _follow(value: Any, shape: Shape, ref: Ref, change: Callable[[Any], Any]) -> Any:
    if value is None:
        return None
    if ref in shape.marks and shape.form != "list":
        changed = change(value)
        return _GONE if changed is None else changed
    if isinstance(value, Model):
        return _follow_model(value, ref, change)
    if shape.form in ("list", "row"):
        items = []
        for index, item in enumerate(value):
            part = shape.part(index)
            item = _follow(item, Shape("text", marks=(ref,)) if ref in shape.marks else part, ref, change)
            if item is _GONE and shape.form == "row" and not part.optional:
                return _GONE
            if item is not _GONE or part.optional:
                items.append(None if item is _GONE else item)
        return tuple(items)
    if shape.form == "table":
        entries = {key: _follow(entry, shape.parts[1], ref, change) for key, entry in value.items()}
        return {key: entry for key, entry in entries.items() if entry is not _GONE}
    return value


def _follow_model(value: Model, ref: Ref, change: Callable[[Any], Any]) -> Any:
    changes = {}
    for name, shape in shapes(type(value)).items():
        held = getattr(value, name)
        followed = _follow(held, shape, ref, change)
        if followed is _GONE or (followed == () and held and isinstance(value, AllOf | AnyOf | Trigger)):
            return _GONE
        if followed != held:
            changes[name] = followed
    return value.replace(**changes) if changes else value


def with_references(value: M, ref: str, change: Callable[[Any], Any]) -> M:
    """Pass every field marked `Ref(ref)` through `change`.

    Where that gives None the thing is gone, and so is the nearest list item that needs it: the effect, the condition, or
    the whole trigger if nothing of either is left.
    """
    followed: M = _follow_model(value, Ref(ref), change)
    return value if followed is _GONE else followed


def renamed(value: M, ref: str, old: str, new: str | None) -> M:
    """A `new` of None removes what refers to `old`."""
    return with_references(value, ref, lambda name: new if name == old else name)


def references(value: Model, ref: str) -> list[Any]:
    found: list[Any] = []

    def note(name: Any) -> Any:
        found.append(name)
        return name

    with_references(value, ref, note)
    return found
