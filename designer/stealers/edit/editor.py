"""What Stealers brings to Design mode."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.base.context import Context
from designer.base.document import Document
from designer.canvas.tool import Pointer, Tool
from designer.canvas.view import MapView
from designer.stealers.edit import door_tools, floor_tools, marking_tools, piece_tools
from designer.stealers.edit.base_tools import MapTool
from designer.stealers.edit.bench import Bench, Edit
from designer.stealers.edit.floor_commands import floor_commands, make_area
from designer.stealers.edit.inspector import Inspector
from designer.stealers.edit.overlays import OVERLAYS, DesignOverlay
from designer.stealers.edit.select_tool import SelectTool
from engine.core.data import from_data, to_data
from engine.core.errors import DataError
from engine.stealers.edits import clipboard, entries_and_exits, floor, pieces
from engine.stealers.edits.finishing import crop
from engine.stealers.edits.geometry import Motion, reflection, rotation
from engine.stealers.edits.renumbering import shift_between
from engine.stealers.edits.selection import Selection, things_in, way_thing
from engine.stealers.scenario.model import Piece, StealersScenario
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.squares import (
    CLOSED_DOOR,
    FLOOR,
    OPEN_DOOR,
    lurking_place,
    place_of,
    reading_order,
    square_of,
)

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
    piece_tools.SquadTool,
    piece_tools.MarineTool,
    piece_tools.BlipTool,
    piece_tools.StealerTool,
    marking_tools.RegionTool,
    marking_tools.ZoneTool,
    marking_tools.LabelTool,
)


class StealersEditor(Bench):
    map_fields = ("rows", "sections", "entries", "exits", "regions", "zones", "labels", "pieces")

    def __init__(self, context: Context, document: Document[StealersScenario], view: MapView) -> None:
        super().__init__(context, document, view)
        self.overlay = DesignOverlay(self)
        self._select_tool = SelectTool(self)
        view.overlays.append(self.overlay)

    def tools(self) -> Sequence[Tool]:
        return [self._select_tool, *(tool(self) for tool in _TOOLS)]

    def inspector(self) -> QWidget:
        return Inspector(self, self._overlay_commands())

    def is_empty(self) -> bool:
        return next(self.scenario.floor(), None) is None

    # Commands

    def _overlay_commands(self) -> list[Command]:
        def flip(name: str) -> None:
            self.overlay.shown ^= {name}
            self.changed.emit()
            self.view.refresh()

        def is_shown(name: str) -> bool:
            return name in self.overlay.shown

        return [
            Command(
                f"overlay-{name}",
                title,
                partial(flip, name),
                "View",
                "overlays",
                key,
                icon,
                tip,
                checked=partial(is_shown, name),
            )
            for name, (title, key, icon, tip) in OVERLAYS.items()
        ]

    def commands(self) -> Sequence[Command]:
        find_all = partial(self._edit, floor.find_sections, "Find sections")
        return [
            *self._overlay_commands(),
            *floor_commands(self),
            Command(
                "find-sections",
                "Find all sections automatically",
                find_all,
                "Edit",
                "board",
                enabled=lambda: bool(self.scenario.sections),
            ),
            Command(
                "crop",
                "Crop to the floor",
                partial(self._edit, crop, "Crop"),
                "Edit",
                "board",
                icon="mdi6.crop",
                tip="Number the squares from the floor's own top left",
            ),
        ]

    def _edit(self, edit: Edit, text: str) -> None:
        """A command ends whatever the mouse was doing, since that was worked out for the scenario as it stood."""
        self.view.cancel_tool()
        self.apply(edit, text, select=True)

    def menu_at(self, pointer: Pointer) -> Sequence[Command]:
        self.view.cancel_tool()
        picked, square, lean = self.pick(pointer.point), self.square(pointer), self.lean(pointer)
        if not self.selection.covers(picked) or not picked:
            self.select(picked)
        offers: dict[str, Edit] = {}
        if picked.floor and picked == self.selection:
            offers["Add a door"] = partial(floor.set_door, square=square, tile=CLOSED_DOOR)
            offers["Add an entry point"] = partial(entries_and_exits.add_entry, square=square, lean=lean)
            offers["Add an exit"] = partial(entries_and_exits.add_exit, square=square, lean=lean)
            offers["Add a squad"] = partial(pieces.add_squad, square=square)
        elif any(thing.kind == "door" for thing in picked.things):
            is_open = self.scenario.tile(square) == OPEN_DOOR
            change = partial(floor.set_door, square=square, tile=CLOSED_DOOR if is_open else OPEN_DOOR)
            offers["Close the door" if is_open else "Open the door"] = change
            offers["Remove the door"] = partial(floor.set_door, square=square, tile=FLOOR)
        elif entry := self.entry_at(pointer.point):
            offers["Add a lurking blip"] = lambda s: pieces.add_pieces(s, Piece(kind=BLIP, entry=entry.id))
        elif not picked:
            offers["Add floor"] = partial(floor.paint, squares=[square])
        commands = [Command(text, text, partial(self._edit, edit, text), group="add") for text, edit in offers.items()]
        if picked.areas or any(thing.kind in ("piece", "label", "entry") for thing in picked.things):
            commands.append(
                Command("rename", "Rename", self.naming_asked.emit, group="add", icon="mdi6.pencil-outline")
            )
        if section := floor.whole_sections(self.scenario, [square]):
            commands.append(
                Command("section", "Select the section", partial(self.select, Selection(section)), group="floor")
            )
        usable = (command for command in floor_commands(self) if command.enabled and command.enabled())
        return [*commands, *(Command(c.id, c.text, c.run, group=c.group, icon=c.icon) for c in usable)]

    # The selection

    def selected_places(self) -> Sequence[str]:
        squares = sorted(self.selection.squares(self.scenario), key=reading_order)
        bays = (lurking_place(entry.id) for entry in self.scenario.entries if way_thing(entry) in self.selection.things)
        return [*map(place_of, squares), *bays]

    def has_selection(self) -> bool:
        return bool(self.selection)

    def select_places(self, places: Sequence[str]) -> None:
        squares = set(filter(None, map(square_of, places)))
        on_floor = floor.floor_among(self.scenario, squares)
        things = [way_thing(entry) for entry in self.scenario.entries if lurking_place(entry.id) in places]
        things += [thing for thing in things_in(self.scenario) if thing.at in squares and thing.at not in on_floor]
        self.select(Selection(on_floor, frozenset(things)))

    def select_all(self) -> None:
        self.tool_asked.emit(self._select_tool.id)
        self.select(Selection.everything(self.scenario))

    def region_from_selection(self, name: str = "") -> str | None:
        squares = floor.floor_among(self.scenario, self.selection.squares(self.scenario))
        if not squares or not make_area(self, "region", name):
            return None
        return next(iter(self.selection.areas))[1]

    def places_since(self, earlier: StealersScenario) -> Callable[[str], str]:
        shift = Motion(shift_between(earlier, self.scenario))
        return lambda place: place if (square := square_of(place)) is None else place_of(shift(square))

    def copy(self) -> dict[str, Any]:
        return to_data(clipboard.copy(self.scenario, self.selection))

    def paste(self, clip: dict[str, Any], point: QPointF) -> None:
        """As in Tiled, the copy follows the mouse until a click, so that it never lands on the map unasked."""
        copied = from_data(StealersScenario, clip)
        if not clipboard.footprint(copied):
            raise DataError("", "the copy holds no squares")
        self.tool_asked.emit(self._select_tool.id)
        self.select(Selection())
        self._select_tool.float_clip(copied, point)

    def duplicate(self) -> None:
        self._edit(partial(clipboard.duplicate, selection=self.selection), "Duplicate")
        self.tool_asked.emit(self._select_tool.id)
        self.view.keep_in_sight(self.selected_places())

    def delete(self, text: str) -> None:
        self._edit(partial(floor.remove, selection=self.selection), text)

    def rotate(self, clockwise: bool) -> None:
        self._turn(rotation(clockwise), "Rotate")

    def flip(self, horizontally: bool) -> None:
        self._turn(reflection(horizontally), "Flip")

    def _turn(self, motion: Motion, text: str) -> None:
        tool, selection, origin = self.view.tool, self.selection, self.overlay.origin()
        if isinstance(tool, MapTool) and tool.turn(motion):
            self.view.refresh()
        elif "sight" in self.overlay.shown and origin and selection in (Selection(), Selection.of_floor([origin])):
            self.overlay.facing = motion.face(self.overlay.watcher(origin)[0])
            self.view.refresh()
        elif (index := clipboard.way_index(self.scenario, selection)) is not None and text == "Rotate":
            self._edit(partial(entries_and_exits.turn_way, index=index, clockwise=motion == rotation(True)), text)
        elif selection:
            self._edit(partial(clipboard.turn, selection=selection, motion=motion), text)
        else:
            self.context.say(f"Select something to {text.lower()} first.")


PART = StealersEditor
