"""What the tools and the inspector share: the document, the selection, and one way to make an edit."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPointF, Signal

from designer.base.context import Context
from designer.base.document import Document
from designer.base.theme import Theme
from designer.canvas.view import MapView
from designer.intruder.draw.figures import STEP
from designer.intruder.draw.pieces import Piece
from designer.intruder.draw.renderer import ShipRenderer
from engine.core.errors import DataError, DeckplanError
from engine.core.text import capital
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario.grid import Spot
from engine.intruder.scenario.model import Scenario

Edit = Callable[[Scenario], Scenario]

_LIST_OF = {"crew": "crew", "item": "items", "counter": "counters"}


def spot_at(point: QPointF) -> Spot:
    return point.x() / STEP, point.y() / STEP


class Bench(QObject):
    # The scenario or the selection.
    changed = Signal()
    tool_asked = Signal(str)
    page_asked = Signal(str)
    # Put the cursor in the name of what is selected.
    naming_asked = Signal()

    def __init__(self, context: Context, document: Document[Scenario], view: MapView) -> None:
        super().__init__(view)
        self.context = context
        self.document = document
        self.view = view
        self.selection = Selection()
        # The scenario that the selection's indexes point into.
        self.scenario = document.scenario
        document.changed.connect(self._follow_document)

    @property
    def plan(self) -> ShipRenderer:
        """The ship as it is drawn now, with any stroke that is under way."""
        assert isinstance(self.view.renderer, ShipRenderer)
        return self.view.renderer

    @property
    def theme(self) -> Theme:
        return self.context.theme

    @property
    def only_room(self) -> str | None:
        """The room that is selected, if nothing else is."""
        return next(iter(self.selection.rooms), None) if len(self.selection) == 1 else None

    @property
    def can_name(self) -> bool:
        return len(self.selection) == 1 and bool(self.selection.rooms or self.selection.crew)

    def _follow_document(self) -> None:
        before, self.scenario = self.scenario, self.document.scenario
        selection = self.selection.after(before, self.scenario)
        if len(before.rooms) == len(self.scenario.rooms):  # a room whose id changes stays selected
            pairs = zip(before.rooms, self.scenario.rooms, strict=True)
            selection |= Selection.of(rooms=[new.id for old, new in pairs if old.id in self.selection.rooms])
        self.selection = selection
        self.changed.emit()

    def select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.selection = selection
            self.changed.emit()
            self.view.refresh()

    def tried(self, edit: Edit, scenario: Scenario | None = None) -> Scenario | None:
        """None if the edit is refused, and then the status line says why."""
        try:
            return edit(scenario or self.scenario)
        except DeckplanError as refusal:
            cause = refusal.cause if isinstance(refusal, DataError) else str(refusal)
            self.context.say(capital(cause))
            return None

    def edit(self, text: str, edit: Edit, merge: str = "") -> bool:
        """One undo step, named `text`. False if it is refused."""
        edited = self.tried(edit)
        self.document.edit(edited or self.scenario, text, merge)
        return edited is not None

    @staticmethod
    def piece_selection(piece: Piece, *, whole_stack: bool = False) -> Selection:
        return Selection.of(**{_LIST_OF[piece.look.family]: piece.keys if whole_stack else piece.keys[-1:]})

    def thing_at(self, point: QPointF, *, whole_stack: bool = False) -> Selection:
        """A piece, or else a room, or else a link."""
        if piece := self.plan.piece_at(point):
            return self.piece_selection(piece, whole_stack=whole_stack)
        if room := self.plan.place_at(point):
            return Selection.of(rooms=[room])
        link = self.plan.link_at(point)
        return Selection.of(links=() if link is None else [link])
