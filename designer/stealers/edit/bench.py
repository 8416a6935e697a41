"""What the tools and the inspector work through: the selection, previews, and a view that holds still."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, Signal

from designer.base.context import Context
from designer.base.document import Document
from designer.base.theme import Theme
from designer.canvas.editor import Editor
from designer.canvas.tool import Pointer
from designer.canvas.view import MapView
from designer.stealers.draw.art import UNIT, rect_of, square_at
from designer.stealers.draw.renderer import StealersRenderer, label_rect
from engine.stealers.edits.entries_and_exits import Lean
from engine.stealers.edits.finishing import Edited, Refused
from engine.stealers.edits.geometry import beyond
from engine.stealers.edits.pieces import undeployed
from engine.stealers.edits.selection import Selection, Thing, way_thing
from engine.stealers.scenario.model import Entry, StealersScenario
from engine.stealers.scenario.squares import FLOOR, WALL, Square

Edit = Callable[[StealersScenario], Edited]


@dataclass
class _Memory:
    """What undo must bring back with a scenario. `growth` is how far its squares' numbers have shifted in all."""

    growth: Square = (0, 0)
    selection: Selection = field(default_factory=Selection)


class Bench(Editor[StealersScenario]):
    """Tools count squares as the document does, even while a preview that has grown the board is shown."""

    # Put the cursor in the inspector's first text field.
    naming_asked = Signal()

    def __init__(self, context: Context, document: Document[StealersScenario], view: MapView) -> None:
        super().__init__(context, document, view)
        self._memories: dict[int, _Memory] = {}
        self._held = self._shown = self._remember(document.scenario, _Memory())
        self._pan_owed = QPointF()
        # The edit being made ends a drag, so whatever is slow should wait for `document.checked`.
        self.is_fresh_stroke = False
        document.shown_changed.connect(self._hold_still)
        document.changed.connect(self._follow_document)
        document.checked.connect(self._catch_up)

    @property
    def scenario(self) -> StealersScenario:
        return self.document.scenario

    @property
    def theme(self) -> Theme:
        return self.context.theme

    @property
    def renderer(self) -> StealersRenderer:
        assert isinstance(self.view.renderer, StealersRenderer)
        return self.view.renderer

    @property
    def is_previewing(self) -> bool:
        return self.document.shown is not self.scenario

    @property
    def selection(self) -> Selection:
        return self._held.selection

    @property
    def shown_selection(self) -> Selection:
        return self._shown.selection

    def select(self, selection: Selection) -> None:
        if selection != self.selection:
            self._held.selection = selection
            self.changed.emit()
            self.view.refresh()

    # Editing

    def attempt(self, edit: Edit) -> Edited | None:
        """What the edit would make; if it is refused, the status line says why."""
        try:
            return edit(self.scenario)
        except Refused as refusal:
            self.context.say(str(refusal))
            return None

    def apply(self, edit: Edit, text: str, *, select: bool = False, merge: str = "") -> bool:
        """One undo step. With `select`, what the edit made is selected; otherwise the selection stays."""
        edited = self.attempt(edit)
        if edited is None:
            self.document.drop_preview()
        else:
            self.commit(edited, text, select=select, merge=merge)
        return edited is not None

    def commit(self, edited: Edited, text: str, *, select: bool = False, merge: str = "") -> None:
        before = self.scenario
        selection = edited.selection if select else self.selection.still_in(edited.scenario)
        if edited.scenario == before:
            self.document.drop_preview()
            self.select(selection)
            return
        self._expect(edited).selection = selection
        self.is_fresh_stroke = edited.scenario is self.document.shown
        self.document.edit(edited.scenario, text, merge)
        self.is_fresh_stroke = False
        self.tell_of_objectives(before.objectives, edited.scenario.objectives)

    def preview(self, edited: Edited) -> None:
        if edited.scenario is not self.scenario:
            self._expect(edited).selection = edited.selection
        self.document.preview(edited.scenario)
        if self.is_previewing:
            self.renderer.borrow_seams(self.scenario, edited.shift)

    def _catch_up(self) -> None:
        self.renderer.return_seams()
        self.view.refresh()
        self.changed.emit()

    def _remember(self, scenario: StealersScenario, memory: _Memory) -> _Memory:
        """The memory that it has already, or else this one. It lasts while undo keeps the scenario."""
        if id(scenario) not in self._memories:
            self._memories[id(scenario)] = memory
            weakref.finalize(scenario, self._memories.pop, id(scenario))
        return self._memories[id(scenario)]

    def _expect(self, edited: Edited) -> _Memory:
        (x, y), (dx, dy) = self._held.growth, edited.shift
        return self._remember(edited.scenario, _Memory((x + dx, y + dy)))

    def _hold_still(self) -> None:
        """When the board grows or shrinks to the north or west its squares are renumbered, and the camera follows."""
        (x, y), shown = self._shown.growth, self.document.shown
        self._shown = self._remember(shown, _Memory(self._held.growth, self.selection))
        if self._shown.growth != (x, y):
            self._pan_owed += QPointF(x - self._shown.growth[0], y - self._shown.growth[1]) * UNIT * self.view.zoom
            pixels = self._pan_owed.toPoint()
            self._pan_owed -= QPointF(pixels)
            self.view.pan_by(pixels)

    def _follow_document(self) -> None:
        self._held = self._shown
        self._held.selection = self.selection.still_in(self.scenario)
        self.changed.emit()

    # Where the mouse is

    @property
    def preview_offset(self) -> QPointF:
        (x, y), (shown_x, shown_y) = self._held.growth, self._shown.growth
        return QPointF(shown_x - x, shown_y - y) * UNIT

    def point(self, pointer: Pointer) -> QPointF:
        return pointer.point - self.preview_offset

    def square(self, pointer: Pointer) -> Square:
        return square_at(self.point(pointer))

    def lean(self, pointer: Pointer) -> Lean:
        lean = (self.point(pointer) - rect_of(self.square(pointer)).center()) / UNIT
        return lean.x(), lean.y()

    def entry_at(self, point: QPointF) -> Entry | None:
        """The one whose lurking area is there."""
        place = StealersRenderer(self.scenario, self.theme).place_at(point)
        return next((entry for entry in self.scenario.entries if place == f"@{entry.id}"), None)

    def pick(self, point: QPointF) -> Selection:
        """Whatever is uppermost there."""
        scenario, square = self.scenario, square_at(point)
        if any(piece.at == square for piece in scenario.pieces):
            return Selection.of(Thing("piece", square))
        for label in scenario.labels:
            if label_rect(label).contains(point):
                return Selection.of(Thing("label", label.at))
        for tag in StealersRenderer(scenario, self.theme).name_tags():
            if tag.rect().contains(point):
                return Selection.of_area(tag.kind, tag.name)
        if (index := undeployed(scenario).get(square)) is not None:
            return Selection.of_area("zone", scenario.pieces[index].zone or "")
        if scenario.tile(square) == FLOOR:
            return Selection.of_floor([square])
        if scenario.tile(square) != WALL:
            return Selection.of(Thing("door", square))
        way = next((way for way in scenario.exits if beyond(way.at, way.side) == square), self.entry_at(point))
        return Selection.of(way_thing(way)) if way else Selection()
