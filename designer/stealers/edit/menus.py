"""The commands for the board and for selected floor, and the context menu."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from designer.base.commands import Command
from designer.canvas.editor import Edit
from designer.canvas.tool import Pointer
from designer.stealers.edit.map_editor import MapEditor
from engine.stealers.edits import entries_and_exits, floor, furnishings, pieces
from engine.stealers.edits.board import Edited, crop
from engine.stealers.edits.selection import AreaKind, Selection, things_in
from engine.stealers.scenario.model import Piece, StealersScenario
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.sections import division_of
from engine.stealers.scenario.squares import CLOSED_DOOR, FLOOR, OPEN_DOOR, Square


def floor_commands(editor: MapEditor) -> list[Command]:
    def numbers() -> set[int]:
        if not any_floor() or editor.is_ending_drag:
            return set()
        return set(map(division_of(editor.scenario).numbers.__getitem__, editor.selection.floor))

    def any_floor() -> bool:
        return bool(editor.selection.floor)

    def is_no_section() -> bool:
        return (
            len(numbers()) > 1
            or floor.whole_sections(editor.scenario, editor.selection.floor) != editor.selection.floor
        )

    def any_by_hand() -> bool:
        return any(number < division_of(editor.scenario).listed for number in numbers())

    def divide(edit: Callable[[StealersScenario, frozenset[Square]], Edited], text: str) -> Callable[[], bool]:
        return lambda: editor.apply(text, lambda scenario: edit(scenario, editor.selection.floor), select=True)

    def name_new(kind: AreaKind) -> None:
        if editor.add_area(kind):
            editor.naming_asked.emit()

    def standing() -> Selection:
        things = things_in(editor.scenario) if any_floor() else ()
        return Selection.of(
            *(thing for thing in things if thing.kind == "piece" and thing.at in editor.selection.floor)
        )

    def command(
        name: str, text: str, run: Callable[[], object], icon: str, enabled: Callable[[], bool], keys: str = ""
    ) -> Command:
        return Command(
            f"floor-{name}", text, run, "Edit/Selected floor", "floor", keys, f"mdi6.{icon}", enabled=enabled
        )

    split, merge = divide(floor.make_section, "Split off a section"), divide(floor.merge_sections, "Merge sections")
    find = divide(floor.find_sections, "Find sections")
    return [
        command("make-region", "Make a region", partial(name_new, "region"), "bullseye-arrow", any_floor, "Ctrl+G"),
        command("make-zone", "Make a deployment zone", partial(name_new, "zone"), "select-marker", any_floor),
        command("split", "Split off as a section", split, "call-split", lambda: bool(numbers()) and is_no_section()),
        command("merge", "Merge the sections", merge, "call-merge", lambda: len(numbers()) > 1),
        command("find", "Find the sections automatically", find, "auto-fix", any_by_hand),
        command(
            "only-pieces",
            "Select only the pieces",
            lambda: editor.select(standing()),
            "shield-account",
            lambda: bool(standing()),
        ),
    ]


def usable_floor_commands(editor: MapEditor) -> list[Command]:
    return [command for command in floor_commands(editor) if command.enabled and command.enabled()]


def board_commands(editor: MapEditor) -> list[Command]:
    command, run = partial(Command, menu="Edit", group="board"), partial(editor.run, select=True)
    find, tip = partial(run, "Find sections", floor.find_sections), "Number the squares from the floor's own top left"
    return [
        command(
            "find-sections", "Find all sections automatically", find, enabled=lambda: bool(editor.scenario.sections)
        ),
        command("crop", "Crop to the floor", partial(run, "Crop", crop), icon="mdi6.crop", tip=tip),
    ]


def menu_at(editor: MapEditor, pointer: Pointer) -> Sequence[Command]:
    editor.view.cancel_tool()
    picked, square, lean = editor.pick(pointer.point), editor.square(pointer), editor.lean(pointer)
    if not editor.selection.covers(picked) or not picked:
        editor.select(picked)
    offers: dict[str, Edit[StealersScenario, Selection]] = {}
    if picked.floor and picked == editor.selection:
        offers["Add a door"] = partial(floor.set_door, square=square, tile=CLOSED_DOOR)
        offers["Add an entry point"] = partial(entries_and_exits.add_entry, square=square, lean=lean)
        offers["Add an exit"] = partial(entries_and_exits.add_exit, square=square, lean=lean)
        offers["Add a squad"] = partial(pieces.add_squad, square=square)
    elif any(thing.kind == "door" for thing in picked.things):
        is_open = editor.scenario.tile(square) == OPEN_DOOR
        change = partial(floor.set_door, square=square, tile=CLOSED_DOOR if is_open else OPEN_DOOR)
        offers["Close the door" if is_open else "Open the door"] = change
        is_locked = square in editor.scenario.locked_doors
        lock = partial(furnishings.set_lock, door=square, is_locked=not is_locked)
        offers["Unlock the door" if is_locked else "Lock the door"] = lock
        offers["Remove the door"] = partial(floor.set_door, square=square, tile=FLOOR)
    elif entry := editor.entry_at(pointer.point):
        offers["Add a lurking blip"] = lambda s: pieces.add_pieces(s, Piece(kind=BLIP, entry=entry.id))
    elif not picked:
        offers["Add floor"] = partial(floor.paint, squares=[square])
    commands = [
        Command(text, text, partial(editor.run, text, edit, select=True), group="add") for text, edit in offers.items()
    ]
    if picked.areas or any(thing.kind in ("piece", "label", "entry", "object") for thing in picked.things):
        commands.append(Command("rename", "Rename", editor.naming_asked.emit, group="add", icon="mdi6.pencil-outline"))
    if section := floor.whole_sections(editor.scenario, [square]):
        commands.append(
            Command("section", "Select the section", partial(editor.select, Selection(section)), group="floor")
        )
    return [*commands, *(replace(command, menu="", keys="") for command in usable_floor_commands(editor))]
