"""Intruder's part of Design mode."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QPointF, QTimer
from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.base.context import Context
from designer.base.document import Document
from designer.canvas.editor import Editor
from designer.canvas.tool import Pointer, Tool
from designer.canvas.view import MapView
from designer.intruder.edit.base_tools import EraseTool
from designer.intruder.edit.bench import Bench, Edit, spot_at
from designer.intruder.edit.inspector import Inspector
from designer.intruder.edit.link_tools import ExitTool, LinkTool
from designer.intruder.edit.menus import menu_at
from designer.intruder.edit.overlays import Chokepoints, Drafting, WanderCard, Wandering
from designer.intruder.edit.piece_tools import CounterTool, CrewTool, ItemTool, WholeCrewTool
from designer.intruder.edit.room_tools import KindPalette, KindTool, RoomTool
from designer.intruder.edit.select_tool import SelectTool
from engine.core.errors import DeckplanError
from engine.intruder.edits import clipboard, pieces, selection
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario.layout import laid_out
from engine.intruder.scenario.model import Scenario


class ShipEditor(Editor[Scenario]):
    # The pool and the powers are in the inspector too, but the Scenario page also shows where their defaults come from.
    map_fields = ("rooms", "links", "crew", "items", "counters")

    def __init__(self, context: Context, document: Document[Scenario], view: MapView) -> None:
        super().__init__(context, document, view)
        self.bench = Bench(context, document, view)
        self.wandering = WanderCard(self.bench)
        self.chokepoints = Chokepoints(self.bench)
        self.drafting = Drafting(self.bench)
        self.panel = Inspector(self.bench, self.wandering, self.commands())
        self._seeds = count()
        view.overlays += [self.drafting, Wandering(self.wandering), self.chokepoints]
        self.bench.changed.connect(self.changed)
        self.bench.tool_asked.connect(self.tool_asked)
        self.bench.page_asked.connect(self.page_asked)
        document.checked.connect(self._find_chokepoints)
        context.theme_changed.connect(self._follow_theme)

    def _find_chokepoints(self) -> None:
        self.chokepoints.refresh()

    def _follow_theme(self) -> None:
        QTimer.singleShot(0, self.panel, self.panel.refresh)  # once the view has its new renderer

    def tools(self) -> Sequence[Tool]:
        bench, kinds = self.bench, KindPalette(self.bench)
        # It must go with the tab even if neither of its tools is ever chosen.
        kinds.setParent(self.view)
        kinds.hide()
        return [
            SelectTool(bench),
            RoomTool(bench, kinds),
            KindTool(bench, kinds),
            EraseTool(bench),
            LinkTool(bench, "door"),
            LinkTool(bench, "duct"),
            ExitTool(bench),
            CrewTool(bench),
            WholeCrewTool(bench),
            ItemTool(bench),
            CounterTool(bench),
        ]

    def inspector(self) -> QWidget:
        return self.panel

    def commands(self) -> Sequence[Command]:
        bench = self.bench

        def has_rooms() -> bool:
            return not self.is_empty()

        return [
            Command(
                "rename",
                "Rename",
                bench.naming_asked.emit,
                "Edit",
                "name",
                "F2",
                "mdi6.rename-box",
                enabled=lambda: bench.can_name,
            ),
            Command(
                "lay-out",
                "Lay the rooms out",
                self.lay_out,
                "Map",
                "ship",
                "Ctrl+L",
                "mdi6.auto-fix",
                "Arrange all the rooms on the grid. Use it again for another arrangement.",
                has_rooms,
            ),
            Command(
                "scatter",
                "Scatter counters",
                self._scatter,
                "Map",
                "fill",
                icon="mdi6.scatter-plot",
                tip="Hide up to nine counters, far from the crew",
                enabled=has_rooms,
            ),
            Command(
                "usual-items",
                "Add the usual items",
                partial(bench.edit, "Add the usual items", pieces.add_usual_items),
                "Map",
                "fill",
                icon="mdi6.toolbox-outline",
                tip="Weapons in the arms room, and cages in the lab",
                enabled=has_rooms,
            ),
            Command(
                "wandering",
                "Wandering",
                self.wandering.flip,
                "View",
                "overlays",
                "W",
                "mdi6.map-marker-path",
                "How likely the Intruder is to be in each room after some turns",
                checked=lambda: self.wandering.is_on,
            ),
            self._switch(
                "all-exits",
                "All exits",
                self.drafting,
                "shows_exits",
                "Shift+T",
                "mdi6.dice-multiple-outline",
                "Show every room’s exits as die faces by its doors",
            ),
            self._switch(
                "chokepoints",
                "Chokepoints",
                self.chokepoints,
                "visible",
                "K",
                "mdi6.timer-sand-empty",
                "Mark the rooms that are the only way between two large parts of the ship",
            ),
        ]

    def _switch(self, name: str, text: str, overlay: object, flag: str, keys: str, icon: str, tip: str) -> Command:
        def flip() -> None:
            setattr(overlay, flag, not getattr(overlay, flag))
            self.bench.changed.emit()
            self.view.refresh()

        return Command(name, text, flip, "View", "overlays", keys, icon, tip, checked=lambda: getattr(overlay, flag))

    def lay_out(self) -> None:
        self._edit("Lay the rooms out", partial(laid_out, seed=next(self._seeds)))
        self.view.zoom_to_fit()

    def _scatter(self) -> None:
        self._edit("Scatter counters", partial(pieces.scatter_counters, seed=next(self._seeds)))

    def _edit(self, text: str, edit: Edit) -> None:
        self.view.cancel_tool()
        self.bench.edit(text, edit)

    def menu_at(self, pointer: Pointer) -> Sequence[Command]:
        return menu_at(self.bench, pointer)

    # The selection

    def is_empty(self) -> bool:
        return not self.bench.scenario.rooms

    def has_selection(self) -> bool:
        return bool(self.bench.selection)

    def selected_places(self) -> Sequence[str]:
        return self.bench.selection.places(self.bench.scenario)

    def select_places(self, places: Sequence[str]) -> None:
        self.view.cancel_tool()
        self.bench.select(Selection.of(rooms=self.bench.plan.rooms.keys() & places))

    def copy(self) -> dict[str, Any]:
        return clipboard.copy(self.bench.scenario, self.bench.selection)

    def _add(self, text: str, addition: Callable[[Scenario], tuple[Scenario, Selection]]) -> None:
        self.view.cancel_tool()
        before = self.bench.scenario
        scenario, added = addition(before)
        self.document.edit(scenario, text)
        self.tool_asked.emit("select")
        self.bench.select(added)
        self.view.keep_in_sight(self.selected_places())
        self.tell_of_objectives(before.objectives, scenario.objectives)

    def paste(self, clip: dict[str, Any], point: QPointF) -> None:
        room = self.bench.plan.place_at(point) or self.bench.only_room
        self._add("Paste", partial(clipboard.paste, clip=clip, spot=spot_at(point), room_id=room))

    def duplicate(self) -> None:
        try:
            self._add("Duplicate", partial(clipboard.duplicate, selection=self.bench.selection))
        except DeckplanError as refusal:
            self.context.say(str(refusal))

    def delete(self, text: str) -> None:
        before, chosen = self.bench.scenario, self.bench.selection
        self.bench.select(Selection())
        self._edit(text, partial(selection.delete, selection=chosen))
        if self.bench.scenario.objectives != before.objectives:
            self.context.say("The parts of objectives that named these rooms went with them. Ctrl+Z brings all back.")

    def _turn(self, text: str, turn: Callable[[Scenario, frozenset[str]], Scenario]) -> None:
        if len(chosen := self.bench.selection.rooms) < 2:
            self.context.say("Select two or more rooms to rotate or flip them.")
        else:
            self._edit(text, lambda scenario: turn(scenario, chosen))
            self.view.keep_in_sight(self.selected_places())

    def rotate(self, clockwise: bool) -> None:
        self._turn("Rotate", partial(selection.rotate, clockwise=clockwise))

    def flip(self, horizontally: bool) -> None:
        self._turn("Flip", partial(selection.flip, horizontally=horizontally))


PART = ShipEditor
