"""What the tools and pages work through: picking on the board, and a view that holds still as the board grows."""

import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from designer.base.context import Context
from designer.base.document import Document
from designer.canvas.editor import Editor
from designer.canvas.tool import Pointer
from designer.canvas.view import MapView
from designer.stealers.draw.art import UNIT, paint_area, rect_of, square_at
from designer.stealers.draw.renderer import StealersRenderer
from engine.core import edits
from engine.stealers.edits import clipboard, floor, markings
from engine.stealers.edits.board import Edited
from engine.stealers.edits.entries_and_exits import Lean
from engine.stealers.edits.geometry import Motion, beyond
from engine.stealers.edits.pieces import undeployed
from engine.stealers.edits.renumbering import shift_between
from engine.stealers.edits.selection import AreaKind, Selection, Thing, things_in, way_thing
from engine.stealers.scenario.model import Entry, StealersScenario
from engine.stealers.scenario.squares import FLOOR, WALL, Square, lurking_place, place_of, reading_order, square_of

_AnyEdited = edits.Edited[StealersScenario, Selection]


@dataclass
class _UndoState:
    """What undo must bring back with a scenario. `growth` is how far its squares' numbers have shifted in all."""

    growth: Square = (0, 0)
    selection: Selection = field(default_factory=Selection)


class MapEditor(Editor[StealersScenario, Selection]):
    """Tools count squares as the document does, even while a preview that has grown the board is shown."""

    nothing = Selection()

    def __init__(self, context: Context, document: Document[StealersScenario], view: MapView) -> None:
        super().__init__(context, document, view)
        self._undo_states: dict[int, _UndoState] = {}
        self._committed = self._shown = self._remember(document.scenario, _UndoState())
        self._pan_owed = QPointF()
        # The edit being made ends a drag, so whatever is slow should wait for `document.checked`.
        self.is_ending_drag = False
        document.shown_changed.connect(self._hold_still)
        document.checked.connect(self._catch_up)

    @property
    def renderer(self) -> StealersRenderer:
        assert isinstance(self.view.renderer, StealersRenderer)
        return self.view.renderer

    @property
    def shown_selection(self) -> Selection:
        return self._shown.selection if self.is_previewing else self.selection

    def is_empty(self) -> bool:
        return next(self.scenario.floor(), None) is None

    # Editing

    def commit(self, text: str, edited: _AnyEdited, *, select: bool = False, merge: str = "") -> bool:
        self._expect(edited).selection = edited.selection if select else self.selection
        self.is_ending_drag = edited.scenario is self.document.shown
        is_kept = super().commit(text, edited, select=select, merge=merge)
        self.is_ending_drag = False
        return is_kept

    def preview(self, edited: _AnyEdited) -> None:
        self._expect(edited).selection = edited.selection
        super().preview(edited)
        if self.is_previewing:
            self.renderer.borrow_seams(self.scenario, edited.shift)

    def add_area(self, kind: AreaKind, name: str = "") -> bool:
        """Make a region or zone of the selection."""
        squares = self.selection.squares(self.scenario)
        return self.apply(f"Add {kind}", partial(markings.add_area, kind=kind, squares=squares, name=name), select=True)

    def _catch_up(self) -> None:
        self.renderer.return_seams()
        self.view.refresh()
        self.changed.emit()

    def _remember(self, scenario: StealersScenario, state: _UndoState) -> _UndoState:
        """The scenario's state, which is `state` if it has none yet. It lasts while undo keeps the scenario."""
        if id(scenario) not in self._undo_states:
            self._undo_states[id(scenario)] = state
            weakref.finalize(scenario, self._undo_states.pop, id(scenario))
        return self._undo_states[id(scenario)]

    def _expect(self, edited: _AnyEdited) -> _UndoState:
        (x, y), (dx, dy) = self._committed.growth, edited.shift
        return self._remember(edited.scenario, _UndoState((x + dx, y + dy)))

    def _hold_still(self) -> None:
        """When the board grows or shrinks to the north or west its squares are renumbered, and the camera follows."""
        (x, y), shown = self._shown.growth, self.document.shown
        self._shown = self._remember(shown, _UndoState(self._committed.growth, self.selection))
        if self._shown.growth != (x, y):
            self._pan_owed += QPointF(x - self._shown.growth[0], y - self._shown.growth[1]) * UNIT * self.view.zoom
            pixels = self._pan_owed.toPoint()
            self._pan_owed -= QPointF(pixels)
            self.view.pan_by(pixels)

    # The selection

    def selection_since(self, before: StealersScenario) -> Selection:
        self._committed.selection, self._committed = self.selection, self._shown
        return self._committed.selection.still_in(self.scenario)

    def selected_places(self) -> Sequence[str]:
        squares = sorted(self.selection.squares(self.scenario), key=reading_order)
        bays = (lurking_place(entry.id) for entry in self.scenario.entries if way_thing(entry) in self.selection.things)
        return [*map(place_of, squares), *bays]

    def select_places(self, places: Sequence[str]) -> None:
        squares = set(filter(None, map(square_of, places)))
        on_floor = floor.floor_among(self.scenario, squares)
        things = [way_thing(entry) for entry in self.scenario.entries if lurking_place(entry.id) in places]
        things += [thing for thing in things_in(self.scenario) if thing.at in squares and thing.at not in on_floor]
        self.select(Selection(on_floor, frozenset(things)))

    def select_all(self) -> None:
        self.tool_asked.emit("select")
        self.select(Selection.everything(self.scenario))

    def region_from_selection(self, name: str = "") -> str | None:
        squares = floor.floor_among(self.scenario, self.selection.squares(self.scenario))
        if not squares or not self.add_area("region", name):
            return None
        return next(iter(self.selection.areas))[1]

    def places_since(self, earlier: StealersScenario) -> Callable[[str], str]:
        shift = Motion(shift_between(earlier, self.scenario))
        return lambda place: place if (square := square_of(place)) is None else place_of(shift(square))

    def copy(self) -> StealersScenario:
        return clipboard.copy(self.scenario, self.selection)

    def duplicated(self, scenario: StealersScenario) -> Edited:
        return clipboard.duplicate(scenario, self.selection)

    def deleted(self, scenario: StealersScenario) -> Edited:
        return floor.delete(scenario, self.selection)

    # Where the mouse is

    @property
    def preview_offset(self) -> QPointF:
        (x, y), (shown_x, shown_y) = self._committed.growth, self._shown.growth
        return QPointF(shown_x - x, shown_y - y) * UNIT

    def square(self, pointer: Pointer) -> Square:
        return square_at(self.point(pointer))

    def lean(self, pointer: Pointer) -> Lean:
        lean = (self.point(pointer) - rect_of(self.square(pointer)).center()) / UNIT
        return lean.x(), lean.y()

    def entry_at(self, point: QPointF) -> Entry | None:
        """The one whose lurking area is there."""
        place = StealersRenderer(self.scenario, self.theme).place_at(point)
        return next((entry for entry in self.scenario.entries if place == f"@{entry.id}"), None)

    def paint_refusal(self, painter: QPainter, pointer: Pointer) -> None:
        paint_area(painter, [self.square(pointer)], self.theme.error, 0.1, 1.5, dashed=True)

    def pick_between(self, start: QPointF, end: QPointF) -> Selection:
        return Selection.between(self.scenario, square_at(start), square_at(end))

    def pick(self, point: QPointF) -> Selection:
        scenario, square = self.scenario, square_at(point)
        if any(piece.at == square for piece in scenario.pieces):
            return Selection.of(Thing("piece", square))
        for thing in things_in(scenario):
            if thing.at == square and thing.kind in ("object", "ladder", "console"):
                return Selection.of(thing)
        renderer = StealersRenderer(scenario, self.theme)
        for label, rect in renderer.labels.items():
            if rect.contains(point):
                return Selection.of(Thing("label", label.at))
        for tag in renderer.name_tags():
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
