"""What Intruder brings to Design mode."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, get_args

from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.base.context import Context
from designer.base.document import Document
from designer.canvas.tool import Pointer, Tool
from designer.canvas.view import MapView
from designer.intruder.edit.inspector import IntruderInspector
from designer.intruder.edit.link_tools import CrawlwayTool, DoorTool, DuctTool, ExitTool, LadderTool, ShaftTool
from designer.intruder.edit.map_editor import MapEditor
from designer.intruder.edit.menus import menu_at
from designer.intruder.edit.overlays import OVERLAYS, Chokepoints, DesignOverlay, WanderCard, Wandering
from designer.intruder.edit.piece_tools import CounterTool, CrewTool, ItemTool, WholeCrewTool
from designer.intruder.edit.room_tools import Eraser, KindOptions, KindTool, RoomTool
from designer.intruder.edit.select_tool import Select
from engine.intruder.edits import pieces
from engine.intruder.edits.own_kinds import Kind
from engine.intruder.scenario.layout import laid_out
from engine.intruder.scenario.model import Scenario

if TYPE_CHECKING:
    from designer.base.forms.fields import Field
    from designer.base.forms.settings import SettingsPage


class IntruderEditor(MapEditor):
    # The pool and the powers are in the inspector too, but the Scenario page also shows where their defaults come from.
    map_fields = ("rooms", "links", "crew", "items", "counters")

    def __init__(self, context: Context, document: Document[Scenario], view: MapView) -> None:
        super().__init__(context, document, view)
        self.overlays_on.add("chokepoints")
        self.wandering = WanderCard(self)
        self.chokepoints = Chokepoints(self)
        self._seeds = count()
        view.overlays += [DesignOverlay(self), Wandering(self.wandering), self.chokepoints]
        document.checked.connect(self._find_chokepoints)

    def _find_chokepoints(self) -> None:
        self.chokepoints.refresh()

    def tools(self) -> Sequence[Tool]:
        kinds = KindOptions(self)
        # It must go with the tab even if neither of its tools is ever chosen.
        kinds.setParent(self.view)
        kinds.hide()
        ship = [Select(self), RoomTool(self, kinds), KindTool(self, kinds), Eraser(self)]
        return [
            *ship,
            *(tool(self) for tool in (DoorTool, DuctTool, CrawlwayTool, LadderTool, ShaftTool, ExitTool)),
            *(tool(self) for tool in (CrewTool, WholeCrewTool, ItemTool, CounterTool)),
        ]

    def inspector(self) -> QWidget:
        return IntruderInspector(self, self.wandering, self.commands())

    def rule_card(self, page: "SettingsPage", path: str) -> "Field | None":
        from designer.intruder.edit.kind_card import KindCard  # with the Rules page, so as not to slow the start

        return next((KindCard(page, kind) for kind in get_args(Kind) if path == f"rules.{kind}s"), None)

    def commands(self) -> Sequence[Command]:
        def for_ship(
            name: str, text: str, run: Callable[[], object], group: str, icon: str, tip: str, keys: str = ""
        ) -> Command:
            return Command(name, text, run, "Map", group, keys, f"mdi6.{icon}", tip, lambda: not self.is_empty())

        arranging = "Arrange all the rooms on the grid. Use it again for another arrangement."
        hiding, arming = "Hide up to nine counters, far from the crew", "Weapons in the arms room, and cages in the lab"
        add_items = partial(self.run, "Add the usual items", pieces.add_usual_items)
        rename = Command("rename", "Rename", self.naming_asked.emit, "Edit", "name", "F2", "mdi6.rename-box")
        return [
            replace(rename, enabled=lambda: self.can_name),
            for_ship("lay-out", "Lay the rooms out", self._lay_out, "ship", "auto-fix", arranging, "Ctrl+L"),
            for_ship("scatter", "Scatter counters", self._scatter, "fill", "scatter-plot", hiding),
            for_ship("usual-items", "Add the usual items", add_items, "fill", "toolbox-outline", arming),
            *(self.overlay_switch(name, *about) for name, about in OVERLAYS.items()),
        ]

    def _lay_out(self) -> None:
        self.run("Lay the rooms out", partial(laid_out, seed=next(self._seeds)))
        self.view.zoom_to_fit()

    def _scatter(self) -> None:
        self.run("Scatter counters", partial(pieces.scatter_counters, seed=next(self._seeds)))

    def menu_at(self, pointer: Pointer) -> Sequence[Command]:
        return menu_at(self, pointer)


PART = IntruderEditor
