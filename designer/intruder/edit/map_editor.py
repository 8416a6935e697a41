"""What the tools and pages work through: picking on the plan, and what the standard commands do to a ship."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from designer.canvas.editor import Editor
from designer.intruder.draw.art import square_at
from designer.intruder.draw.figures import STEP
from designer.intruder.draw.pieces import Piece
from designer.intruder.draw.renderer import ShipRenderer
from engine.core.edits import Cut, Edited
from engine.intruder.edits import clipboard, moving
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario.grid import Spot
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.ship import room_title

ShipEdit = Callable[[Scenario], Scenario]

# A box takes in a room if it touches this square round the room's middle.
_ROOM_CORE = 100


def spot_at(point: QPointF) -> Spot:
    return point.x() / STEP, point.y() / STEP


def piece_selection(piece: Piece, *, whole_stack: bool = False) -> Selection:
    keys = frozenset(map(int, piece.keys if whole_stack else piece.keys[-1:]))
    return {"crew": Selection(crew=keys), "item": Selection(items=keys), "counter": Selection(counters=keys)}[
        piece.look.family
    ]


class MapEditor(Editor[Scenario, Selection]):
    nothing = Selection()

    @property
    def renderer(self) -> ShipRenderer:
        """The ship as it is drawn now, with any stroke that is under way."""
        assert isinstance(self.view.renderer, ShipRenderer)
        return self.view.renderer

    @property
    def only_room(self) -> str | None:
        """The room that is selected, if nothing else is."""
        return next(iter(self.selection.rooms), None) if len(self.selection) == 1 else None

    @property
    def can_name(self) -> bool:
        return len(self.selection) == 1 and bool(self.selection.rooms or self.selection.crew)

    def is_empty(self) -> bool:
        return not self.scenario.rooms

    def place_title(self, place: str) -> str:
        return room_title(self.scenario, place)

    # The selection

    def pick(self, point: QPointF, *, whole_stack: bool = False) -> Selection:
        """A piece, or else a room, or else a link."""
        if piece := self.renderer.piece_at(point):
            return piece_selection(piece, whole_stack=whole_stack)
        if room := self.renderer.place_at(point):
            return Selection.of(rooms=[room])
        link = self.renderer.link_at(point)
        return Selection.of(links=() if link is None else [link])

    def pick_between(self, start: QPointF, end: QPointF) -> Selection:
        box, centres = QRectF(start, end).normalized(), self.renderer.centres
        return Selection.of(rooms=[room for room in centres if box.intersects(square_at(*centres[room], _ROOM_CORE))])

    def selection_since(self, before: Scenario) -> Selection:
        return self.selection.after(before, self.scenario)

    def escape(self) -> None:
        if self.view.tool.id == "select":
            super().escape()
        else:
            self.tool_asked.emit("select")

    def selected_places(self) -> Sequence[str]:
        return self.selection.places(self.scenario)

    def select_places(self, places: Sequence[str]) -> None:
        self.view.cancel_tool()
        self.select(Selection.of(rooms=self.renderer.rooms.keys() & places))

    # The standard commands

    def copy(self) -> Scenario:
        return clipboard.copy(self.scenario, self.selection)

    def paste(self, clip: Scenario, point: QPointF, cut: Cut[Scenario, Selection] | None) -> None:
        self.view.cancel_tool()
        room = self.renderer.place_at(point) or self.only_room
        if self.commit("Paste", clipboard.paste(self.scenario, clip, spot_at(point), room, cut), select=True):
            self.show_addition()

    def duplicated(self, scenario: Scenario) -> Edited[Scenario, Selection]:
        return clipboard.duplicate(scenario, self.selection)

    def deleted(self, scenario: Scenario) -> Scenario:
        return moving.delete(scenario, self.selection)

    def _turn(self, text: str, turn: Callable[[Scenario, frozenset[str]], Scenario]) -> None:
        if len(chosen := self.selection.rooms) < 2:
            self.context.say("Select two or more rooms to rotate or flip them.")
        else:
            self.run(text, lambda scenario: turn(scenario, chosen))
            self.view.keep_in_sight(self.selected_places())

    def rotate(self, clockwise: bool) -> None:
        self._turn("Rotate", partial(moving.rotate, clockwise=clockwise))

    def flip(self, horizontally: bool) -> None:
        self._turn("Flip", partial(moving.flip, horizontally=horizontally))
