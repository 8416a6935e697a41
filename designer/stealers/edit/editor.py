"""What Stealers brings to Design mode."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.base.context import Context
from designer.base.document import Document
from designer.base.widgets import column, framed
from designer.canvas.tool import Pointer, Tool
from designer.canvas.view import MapView
from designer.stealers.edit import door_tools, floor_tools, furnishing_tools, marking_tools, piece_tools
from designer.stealers.edit.base_tools import Turning
from designer.stealers.edit.box_layout import BoxLayout
from designer.stealers.edit.inspector import StealersInspector
from designer.stealers.edit.map_editor import MapEditor
from designer.stealers.edit.menus import board_commands, floor_commands, menu_at
from designer.stealers.edit.overlays import OVERLAYS, DesignOverlay
from designer.stealers.edit.select_tool import Select
from engine.core.edits import Cut, Refused
from engine.stealers.edits import clipboard, entries_and_exits, moving
from engine.stealers.edits.geometry import Motion, reflection, rotation
from engine.stealers.edits.selection import Selection
from engine.stealers.scenario.model import StealersScenario

_TOOLS = (
    floor_tools.Brush,
    floor_tools.Line,
    floor_tools.Rectangle,
    floor_tools.Fill,
    floor_tools.Eraser,
    floor_tools.Stamp,
    floor_tools.Sections,
    door_tools.DoorTool,
    door_tools.EntryTool,
    door_tools.ExitTool,
    furnishing_tools.LadderTool,
    piece_tools.SquadTool,
    piece_tools.MarineTool,
    piece_tools.BlipTool,
    piece_tools.StealerTool,
    furnishing_tools.ObjectTool,
    furnishing_tools.ConsoleTool,
    marking_tools.RegionTool,
    marking_tools.ZoneTool,
    marking_tools.LabelTool,
)


class StealersEditor(MapEditor):
    map_fields = (
        "rows",
        "sections",
        "entries",
        "exits",
        "regions",
        "zones",
        "labels",
        "pieces",
        "objects",
        "ladders",
        "locked_doors",
    )

    def __init__(self, context: Context, document: Document[StealersScenario], view: MapView) -> None:
        super().__init__(context, document, view)
        self.overlay = DesignOverlay(self)
        self._select_tool = Select(self)
        self._overlay_switches = [self.overlay_switch(name, *about) for name, about in OVERLAYS.items()]
        view.overlays.append(self.overlay)
        self.box = BoxLayout(self)
        self._overlay_switches.append(self.box.switch)

    def tools(self) -> Sequence[Tool]:
        return [self._select_tool, *(tool(self) for tool in _TOOLS)]

    def inspector(self) -> QWidget:
        return framed(column(self.box.panel, StealersInspector(self, self._overlay_switches), spacing=14))

    def commands(self) -> Sequence[Command]:
        return [*self._overlay_switches, *floor_commands(self), *board_commands(self), self.box.command]

    def menu_at(self, pointer: Pointer) -> Sequence[Command]:
        return menu_at(self, pointer)

    def paste(self, clip: StealersScenario, point: QPointF, cut: Cut[StealersScenario, Selection] | None) -> None:
        """As in Tiled, the copy follows the mouse until a click, so that it never lands on the map unasked."""
        if not clipboard.footprint(clip):
            raise Refused("the copy holds no squares")
        self.tool_asked.emit(self._select_tool.id)
        self.select(Selection())
        self._select_tool.float_clip(clip, point, cut)

    def rotate(self, clockwise: bool) -> None:
        self._turn(rotation(clockwise), "Rotate")

    def flip(self, horizontally: bool) -> None:
        self._turn(reflection(horizontally), "Flip")

    def _turn(self, motion: Motion, text: str) -> None:
        tool, selection, origin = self.view.tool, self.selection, self.overlay.origin()
        if isinstance(tool, Turning) and tool.turn(motion):
            self.view.refresh()
        elif "sight" in self.overlays_on and origin and selection in (Selection(), Selection.of_floor([origin])):
            self.overlay.facing = motion.face(self.overlay.watcher(origin)[0])
            self.view.refresh()
        elif (index := moving.way_index(self.scenario, selection)) is not None and text == "Rotate":
            self.run(
                text, partial(entries_and_exits.turn_way, index=index, clockwise=motion == rotation(True)), select=True
            )
        elif selection:
            self.run(text, partial(moving.turn, selection=selection, motion=motion), select=True)
        else:
            self.context.say(f"Select something to {text.lower()} first.")


PART = StealersEditor
