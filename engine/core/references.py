"""Keeps what a scenario's fields refer to in step with renaming, moving and deleting."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from engine.core.fields import Shape, default_of, shapes
from engine.core.model import Model, Ref
from engine.core.objectives import AllOf, AnyOf, Trigger

M = TypeVar("M", bound=Model)

_GONE: Any = object()


def _needs_some(owner: Model, shape: Shape) -> bool:
    return isinstance(owner, AllOf | AnyOf | Trigger) or bool(shape.bound("min_length"))


@dataclass(frozen=True)
class _Rewriter:
    """`listed` says that a value lies inside a list item, which can be dropped."""

    ref: Ref
    change: Callable[[Any], Any]

    def name(self, value: Any) -> Any:
        changed = self.change(value)
        return _GONE if changed is None else changed

    def value(self, value: Any, shape: Shape, listed: bool) -> Any:
        if value is None:
            return None
        if shape.form == "list":
            marked = self.ref in shape.marks
            items = (self.name(item) if marked else self.value(item, shape.part(0), True) for item in value)
            keeps_gaps = shape.part(0).optional
            return tuple(None if item is _GONE else item for item in items if keeps_gaps or item is not _GONE)
        if self.ref in shape.marks:
            return self.name(value)
        if isinstance(value, Model):
            return self.model(value, listed)
        if shape.form == "row":
            cells = tuple(self.value(cell, part, listed) for cell, part in zip(value, shape.parts, strict=True))
            return _GONE if any(cell is _GONE for cell in cells) else cells
        if shape.form == "table":
            entries = {key: self.value(entry, shape.parts[1], listed) for key, entry in value.items()}
            return {key: entry for key, entry in entries.items() if entry is not _GONE}
        return value

    def model(self, value: Model, listed: bool) -> Any:
        changes = {}
        for name, shape in shapes(type(value)).items():
            held = getattr(value, name)
            followed = self.value(held, shape, listed)
            if followed is _GONE or (followed == () and held and _needs_some(value, shape)):
                if listed:
                    return _GONE
                followed = default_of(type(value), name)
            if followed != held:
                changes[name] = followed
        return value.replace(**changes) if changes else value


def with_references(value: M, ref: str, change: Callable[[Any], Any]) -> M:
    """Pass every field marked `Ref(ref)` through `change`.

    Where that gives None the thing is gone, and so is the nearest list item that needs it: the piece, the effect, the
    condition, the step, or the whole trigger or stage if nothing of it is left. A field outside any list goes back to
    its default.
    """
    followed: M = _Rewriter(Ref(ref), change).model(value, False)
    return followed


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
