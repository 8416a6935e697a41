"""What a game brings to Design mode, and the one way in which its tools and pages change the scenario."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.base.context import Context
from designer.base.document import Document
from designer.base.keys import native
from designer.base.lazy import load_part
from designer.base.theme import Theme
from designer.canvas.objective_changes import lost_and_come
from designer.canvas.tool import Pointer, Tool
from designer.canvas.view import MapView
from engine.core.edits import Cut, Edited, Refused
from engine.core.model import Scenario

if TYPE_CHECKING:
    from designer.base.forms.fields import Field
    from designer.base.forms.settings import SettingsPage

S = TypeVar("S", bound=Scenario)


class Selection(Protocol):
    """A game's immutable set of things on the map. An empty one is false."""

    def __or__(self, other: Self) -> Self: ...

    def __sub__(self, other: Self) -> Self: ...

    def covers(self, other: Self) -> bool: ...


Chosen = TypeVar("Chosen", bound=Selection)

# Gives the new scenario, alone or with what it made. Raises `Refused`.
Edit = Callable[[S], S | Edited[S, Chosen]]


class Editor(QObject, Generic[S, Chosen]):
    """Holds the selection and makes the edits.

    Design mode keeps the view's renderer in step with the document, and binds the standard keys to the last methods
    below: the clipboard's, Delete, Ctrl+A, Ctrl+D, Z and Shift+Z to rotate, X and Y to flip.
    """

    # The scenario, the selection or a command's state has changed.
    changed = Signal()
    # Make the tool with this id the chosen one.
    tool_asked = Signal(str)
    # Show a page of Design mode ("objectives", "scenario", "rules"), a card of the rules ("rules.items") or another
    # mode ("playtest", "analyse").
    page_asked = Signal(str)
    # Put the cursor in the inspector's first text box.
    naming_asked = Signal()

    # The scenario's fields that the map and the inspector edit. Forms are made for all the others.
    map_fields: tuple[str, ...] = ()
    # The empty selection.
    nothing: Chosen

    def __init__(self, context: Context, document: Document[S], view: MapView) -> None:
        super().__init__(view)
        self.context = context
        self.document = document
        self.view = view
        # The document's, once the selection has caught up with it.
        self.scenario = document.scenario
        self.selection = self.nothing
        self.overlays_on: set[str] = set()
        document.changed.connect(self._follow_document)

    @property
    def theme(self) -> Theme:
        return self.context.theme

    @property
    def is_previewing(self) -> bool:
        return self.document.shown is not self.scenario

    # What Design mode shows

    def tools(self) -> Sequence[Tool]:
        """Asked for once. The first selects; the second is chosen on an empty map."""
        raise NotImplementedError

    def inspector(self) -> QWidget:
        """Asked for once, and put in a scrolling panel 320 pixels wide."""
        raise NotImplementedError

    def rule_card(self, page: "SettingsPage", path: str) -> "Field | None":
        """The game's own editor for a table of the rules, in place of the Rules page's grid."""
        return None

    def commands(self) -> Sequence[Command]:
        """Asked for once."""
        return ()

    def menu_at(self, pointer: Pointer) -> Sequence[Command]:
        """Select what was right-clicked, and give its own commands. The clipboard's are added."""
        return ()

    def is_empty(self) -> bool:
        """Nothing has been drawn yet."""
        raise NotImplementedError

    def place_title(self, place: str) -> str:
        """A few letters for the bar over the map."""
        return place

    def overlay_switch(self, name: str, title: str, keys: str, icon: str, tip: str) -> Command:
        """A command that puts `name` into `overlays_on`, or takes it out."""
        flip, is_on = partial(self.flip_overlay, name), lambda: name in self.overlays_on
        return Command(f"overlay-{name}", title, flip, "View", "overlays", keys, icon, tip, checked=is_on)

    def flip_overlay(self, name: str) -> None:
        self.overlays_on ^= {name}
        self.changed.emit()
        self.view.refresh()

    # Editing

    def result(self, edit: Edit[S, Chosen], onto: S | None = None) -> Edited[S, Chosen]:
        """What the edit would make of the scenario, or of `onto`. Raises `Refused`."""
        made = edit(onto or self.scenario)
        return made if isinstance(made, Edited) else Edited(made, self.nothing)

    def attempt(self, edit: Edit[S, Chosen], onto: S | None = None) -> Edited[S, Chosen] | None:
        """The same, but a refusal goes to the status line."""
        try:
            return self.result(edit, onto)
        except Refused as refusal:
            self.context.say(str(refusal))
            return None

    def preview(self, edited: Edited[S, Chosen]) -> None:
        self.document.preview(edited.scenario)

    def commit(self, text: str, edited: Edited[S, Chosen], *, select: bool = False, merge: str = "") -> bool:
        """One undo step, named `text`. With `select`, what the edit made is selected. False if it is over a limit."""
        before = self.scenario
        if not self.document.edit(edited.scenario, text, merge):
            return False
        if select:
            self.select(edited.selection)
        self.tell_of_objectives(before)
        return True

    def apply(self, text: str, edit: Edit[S, Chosen], *, select: bool = False, merge: str = "") -> bool:
        """`attempt`, then `commit`. False if it is refused."""
        edited = self.attempt(edit)
        return edited is not None and self.commit(text, edited, select=select, merge=merge)

    def run(self, text: str, edit: Edit[S, Chosen], *, select: bool = False) -> bool:
        """`apply`, for a command. It ends a drag under way, which was worked out for the scenario as it stood."""
        self.view.cancel_tool()
        return self.apply(text, edit, select=select)

    def tell_of_objectives(self, before: S) -> None:
        """An edit can take objectives away, or parts of them, or bring some in, out of the user's sight."""
        lost, come = lost_and_come(before, self.scenario)
        if lost:
            undo = native("Ctrl+Z")  # before the list, which a narrow status line cuts short
            self.context.say(f"{undo} undoes this. Objectives that depended on it went too: {', '.join(lost)}.")
        elif come:
            self.context.say(f"Objectives came with it: {', '.join(come)}.")

    def paint_refusal(self, painter: QPainter, pointer: Pointer) -> None:
        """Show that a click here would be refused."""

    # The selection

    def select(self, selection: Chosen) -> None:
        if selection != self.selection:
            self.selection = selection
            self.changed.emit()
            self.view.refresh()

    def pick(self, point: QPointF) -> Chosen:
        """Whatever is uppermost there."""
        raise NotImplementedError

    def pick_between(self, start: QPointF, end: QPointF) -> Chosen:
        """What a box with these corners takes in."""
        raise NotImplementedError

    def selection_since(self, before: S) -> Chosen:
        """What is selected now that the scenario has changed."""
        raise NotImplementedError

    def _follow_document(self) -> None:
        before, self.scenario = self.scenario, self.document.scenario
        self.selection = self.selection_since(before)
        self.changed.emit()

    def escape(self) -> None:
        """Escape was pressed with nothing half done."""
        self.select(self.nothing)

    def selected_places(self) -> Sequence[str]:
        raise NotImplementedError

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

    def point(self, pointer: Pointer) -> QPointF:
        """Where the mouse is among the document's places, even while a preview has shifted them."""
        return pointer.point - self.preview_offset

    # The standard commands

    def copy(self) -> S:
        """The selection, as a small scenario."""
        raise NotImplementedError

    def paste(self, clip: S, point: QPointF, cut: Cut[S, Chosen] | None) -> None:
        """`point` is under the mouse, or else the view's middle. Raises `Refused`."""
        raise NotImplementedError

    def duplicated(self, scenario: S) -> Edited[S, Chosen]:
        raise NotImplementedError

    def duplicate(self) -> None:
        if self.run("Duplicate", self.duplicated, select=True):
            self.show_addition()

    def show_addition(self) -> None:
        """What has just been added is selected: bring it into sight, ready to be moved."""
        self.tool_asked.emit("select")
        self.view.keep_in_sight(self.selected_places())

    def deleted(self, scenario: S) -> S | Edited[S, Chosen]:
        raise NotImplementedError

    def delete(self, text: str = "Delete") -> None:
        self.run(text, self.deleted, select=True)

    def rotate(self, clockwise: bool) -> None:
        """Whatever the tool is about to place, or else the selection."""
        raise NotImplementedError

    def flip(self, horizontally: bool) -> None:
        raise NotImplementedError


AnyEditor = Editor[Any, Any]


def editor_of(game_id: str) -> type[AnyEditor]:
    return load_part(f"designer.{game_id}.edit.editor", Editor)
