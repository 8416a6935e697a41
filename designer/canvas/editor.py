"""What a game brings to Design mode."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.base.context import Context
from designer.base.document import Document
from designer.base.lazy import load_part
from designer.canvas.tool import Pointer, Tool
from designer.canvas.view import MapView
from engine.core.model import Scenario
from engine.core.objectives import Trigger

S = TypeVar("S", bound=Scenario)


class Editor(QObject, Generic[S]):
    """A game's tools, selection and inspector.

    Design mode keeps the view's renderer in step with the document, and binds the standard keys to the methods below:
    the clipboard's, Delete, Ctrl+A, Ctrl+D, Z and Shift+Z to rotate, X and Y to flip.
    """

    # The selection or a command's state has changed.
    changed = Signal()
    # Make the tool with this id the chosen one.
    tool_asked = Signal(str)
    # Show a page of Design mode ("objectives", "scenario", "rules") or another mode ("playtest", "analyse").
    page_asked = Signal(str)

    # The scenario's fields that the map and the inspector edit. Forms are made for all the others.
    map_fields: tuple[str, ...] = ()

    def __init__(self, context: Context, document: Document[S], view: MapView) -> None:
        super().__init__(view)
        self.context = context
        self.document = document
        self.view = view

    def tools(self) -> Sequence[Tool]:
        """Asked for once. The first selects; the second is chosen on an empty map."""
        raise NotImplementedError

    def inspector(self) -> QWidget:
        """Asked for once, and put in a scrolling panel 320 pixels wide."""
        raise NotImplementedError

    def commands(self) -> Sequence[Command]:
        """Asked for once."""
        return ()

    def menu_at(self, pointer: Pointer) -> Sequence[Command]:
        """Select what was right-clicked, and give its own commands. The clipboard's are added."""
        return ()

    def is_empty(self) -> bool:
        """Nothing has been drawn yet."""
        raise NotImplementedError

    def selected_places(self) -> Sequence[str]:
        raise NotImplementedError

    def has_selection(self) -> bool:
        return bool(self.selected_places())

    def select_places(self, places: Sequence[str]) -> None:
        raise NotImplementedError

    def select_all(self) -> None:
        self.select_places(self.view.renderer.places())

    def region_from_selection(self, name: str = "") -> str | None:
        """In a game with regions, make one of the selection as one undo step, and give the name that it got."""
        return None

    def places_since(self, earlier: S) -> Callable[[str], str]:
        """What each place of an earlier revision is called now."""
        return lambda place: place

    @property
    def preview_offset(self) -> QPointF:
        """From the document's places to those of the preview that is shown, in scene units."""
        return QPointF()

    def tell_of_objectives(self, before: Sequence[Trigger], after: Sequence[Trigger]) -> None:
        """An edit of the map can take objectives away or bring some in, out of the user's sight."""
        old, new = ([f"“{trigger.name}”" for trigger in triggers] for triggers in (before, after))
        if lost := [name for name in old if name not in new]:
            self.context.say(f"Objectives that depended on it went too: {', '.join(lost)}. Ctrl+Z brings all back.")
        elif come := [name for name in new if name not in old]:
            self.context.say(f"Objectives came with it: {', '.join(come)}.")

    def copy(self) -> dict[str, Any]:
        """The selection as JSON values."""
        raise NotImplementedError

    def paste(self, clip: dict[str, Any], point: QPointF) -> None:
        """`point` is under the mouse, or else the view's middle. Raises DataError if `clip` is damaged."""
        raise NotImplementedError

    def duplicate(self) -> None:
        raise NotImplementedError

    def delete(self, text: str) -> None:
        """`text` names the undo step."""
        raise NotImplementedError

    def rotate(self, clockwise: bool) -> None:
        """Whatever the tool is about to place, or else the selection."""
        raise NotImplementedError

    def flip(self, horizontally: bool) -> None:
        raise NotImplementedError


def editor_of(game_id: str) -> type[Editor[Any]]:
    return load_part(f"designer.{game_id}.edit.editor", Editor)
