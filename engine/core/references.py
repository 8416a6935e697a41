"""Keeps what a scenario's fields refer to in step with renaming, moving and deleting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from engine.core.expansion import done_counter
from engine.core.fields import Shape, default_of, shapes
from engine.core.model import Model, Ref
from engine.core.objectives import AllOf, AnyOf, Trigger
from engine.core.stages import Stage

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


def _stages_of(value: Model) -> Sequence[Stage]:
    """A field of that name may also be a number, of an Intruder's stages of growth."""
    stages = getattr(value, "stages", ())
    return [each for each in stages if isinstance(each, Stage)] if isinstance(stages, tuple) else ()


def with_references(value: M, ref: str, change: Callable[[Any], Any]) -> M:
    """Pass every field marked `Ref(ref)` through `change`.

    Where that gives None the thing is gone, and so is the nearest list item that needs it: the piece, the effect, the
    condition, the step, or the whole trigger or stage if nothing of it is left. A field outside any list goes back to
    its default.
    """
    rewriter, stages = _Rewriter(Ref(ref), change), _stages_of(value)
    followed: M = rewriter.model(value, False)
    if len(_stages_of(followed)) == len(stages):
        return followed
    kept = [number for number, stage in enumerate(stages) if rewriter.model(stage, True) is not _GONE]
    return with_stages_renumbered(followed, len(stages), kept)


def with_stages_renumbered(value: M, count: int, order: Sequence[int]) -> M:
    """Of `count` stages, those in `order` are left. A trigger that waits for one follows it, or goes with it."""
    counters: dict[str, str | None] = dict.fromkeys(map(done_counter, range(count)))
    counters |= {done_counter(old): done_counter(new) for new, old in enumerate(order)}
    return with_references(value, "counter", lambda counter: counters.get(counter, counter))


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
