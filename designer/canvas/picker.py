"""Choosing what an objective names by clicking it on the map."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from designer.base.lazy import load_part
from designer.base.theme import faded
from designer.canvas.editor import AnyEditor, Edit
from designer.canvas.tool import Pointer, Tool
from designer.canvas.view import MapView
from engine.core.edits import Refused
from engine.core.model import Scenario
from engine.core.objectives import Effect
from engine.core.stages import Objective

S = TypeVar("S", bound=Scenario)


class Stroke(NamedTuple):
    """A click or a drag."""

    start: Pointer
    end: Pointer


class Lack(NamedTuple):
    """Something that an objective needs and the map has not got: what to ask for, and the edit that a click makes."""

    request: str
    edit: Callable[[Pointer], Edit[Any, Any]]


class Picker(Generic[S]):
    """`designer/<game>/edit/picker.py` offers a subclass as its `PART`. Its methods may raise `Refused`."""

    # For each `Ref` that can be picked, what the user is asked to do.
    requests: ClassVar[Mapping[str, str]]
    # The `Ref`s whose things can be renamed on an objective's card.
    renamable: ClassVar[tuple[str, ...]] = ()
    # What a step can open or lock, in a game that has such things.
    ways: ClassVar[str] = ""

    def __init__(self, editor: AnyEditor) -> None:
        self.editor = editor

    def places(self, ref: str, stroke: Stroke) -> Sequence[str]:
        """What the stroke would pick, to light it up."""
        return [stroke.end.place] if stroke.end.place else []

    def named(self, scenario: S, ref: str, stroke: Stroke) -> tuple[S, str]:
        """The name of what was picked, and the scenario in which it has that name."""
        raise NotImplementedError

    def renamed(self, scenario: S, ref: str, old: str, new: str) -> S:
        raise NotImplementedError

    def way_effect(self, scenario: S, pointer: Pointer, opens: bool) -> tuple[S, Effect]:
        """The effect that opens or locks what was clicked, and the scenario made ready for it."""
        raise NotImplementedError

    def prepared(self, scenario: S, part: Objective) -> S:
        """With what a new objective names made fit for it."""
        return scenario

    def lack(self, scenario: S, part: Objective) -> Lack | None:
        return None


def picker_for(editor: AnyEditor) -> Picker[Any]:
    return load_part(f"designer.{editor.scenario.game}.edit.picker", Picker)(editor)


class PickTool(Tool):
    """Hands each stroke to `take`, until that accepts one. `refused` gets the reason for any other."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self,
        view: MapView,
        places: Callable[[Stroke], Sequence[str]],
        take: Callable[[Stroke], None],
        refused: Callable[[str], None],
        cancelled: Callable[[], None],
    ) -> None:
        self._view, self._places, self._take, self._refused, self._cancelled = view, places, take, refused, cancelled
        self._start: Pointer | None = None
        self._lit: Sequence[str] = ()

    def press(self, pointer: Pointer) -> None:
        self._start = pointer

    def move(self, pointer: Pointer) -> None:
        self._lit = self._places(Stroke(self._start or pointer, pointer))

    def release(self, pointer: Pointer) -> None:
        start, self._start = self._start or pointer, None
        try:
            self._take(Stroke(start, pointer))
        except Refused as refusal:
            self._refused(str(refusal))

    def leave(self) -> None:
        self._lit = ()

    def cancel(self) -> None:
        self._cancelled()

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        renderer = self._view.renderer
        for place in self._lit:
            painter.fillPath(renderer.shape(place), faded(renderer.theme.accent, 0.5))
