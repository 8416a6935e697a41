"""The context menu of whatever is under the mouse."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, get_args

from designer.base.commands import Command
from designer.canvas.tool import Pointer
from designer.intruder.draw import names
from designer.intruder.draw.art import Look, icon_of, item_look, role_look
from designer.intruder.edit.map_editor import MapEditor, ShipEdit, spot_at
from engine.intruder.edits import pieces, rooms
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario.grid import snapped
from engine.intruder.scenario.terms import LinkKind, RoomKind
from engine.intruder.scenario.wording import item_title, role_title


class _Entry(NamedTuple):
    text: str
    edit: ShipEdit
    submenu: str = ""
    picture: Look | str | None = None


def menu_at(editor: MapEditor, pointer: Pointer) -> list[Command]:
    """Selects it first, unless it is part of the selection."""
    thing = editor.pick(pointer.point)
    if not thing or not editor.selection.covers(thing):
        editor.select(thing)
    commands = []
    if editor.can_name:
        commands.append(
            Command("menu-rename", "Rename", editor.naming_asked.emit, "Map", "own", icon="mdi6.rename-box")
        )
    for number, (text, edit, submenu, picture) in enumerate(_entries(editor, thing, pointer)):
        run = partial(editor.apply, f"{submenu}: {text.lower()}" if submenu else text, edit)
        icon = "" if picture is None else icon_of(picture, editor.theme)
        commands.append(Command(f"menu-{number}", text, run, f"Map/{submenu}", "own", icon=icon))
    return commands


def _entries(editor: MapEditor, thing: Selection, pointer: Pointer) -> Iterator[_Entry]:
    chosen, rules = editor.selection, editor.scenario.rules
    if thing.rooms:
        yield from _room_entries(editor, min(thing.rooms))
    elif thing.links:
        for link in get_args(LinkKind):
            yield _Entry(f"Make it a {link}", partial(rooms.set_link_kind, indexes=chosen.links, kind=link))
    elif thing.crew:
        for role in rules.roles:
            recast = partial(pieces.change, pieces="crew", indexes=chosen.crew, field="role", value=role)
            yield _Entry(role_title(rules, role), recast, "Role", role_look(rules, role))
        for item in rules.items:
            yield _Entry(
                item_title(rules, item),
                partial(pieces.give, indexes=chosen.crew, kind=item),
                "Give",
                item_look(rules, item),
            )
    elif thing.counters:
        face_up = not editor.scenario.counters[min(thing.counters)].face_up
        turn = partial(pieces.change, pieces="counters", indexes=chosen.counters, field="face_up", value=face_up)
        yield _Entry("Turn face up" if face_up else "Turn face down", turn)
    elif not thing:
        for kind in get_args(RoomKind):
            add = partial(rooms.add_room, spot=snapped(spot_at(pointer.point)), kind=kind)
            yield _Entry(names.ROOM_KINDS[kind], add, "Add a room", kind)


def _room_entries(editor: MapEditor, room: str) -> Iterator[_Entry]:
    chosen, rules = editor.selection.rooms, editor.scenario.rules
    for kind in get_args(RoomKind):
        yield _Entry(names.ROOM_KINDS[kind], partial(rooms.set_kind, room_ids=chosen, kind=kind), "Kind", kind)
    for role in rules.roles:
        yield _Entry(
            role_title(rules, role),
            partial(pieces.add_crew, room_id=room, role=role),
            "Add crew",
            role_look(rules, role),
        )
    yield _Entry("A whole crew", partial(pieces.add_whole_crew, room_id=room), "Add crew")
    for item in rules.items:
        add = partial(pieces.add_item, room_id=room, kind=item)
        yield _Entry(item_title(rules, item), add, "Add an item", item_look(rules, item))
    yield _Entry("Add a hidden counter", partial(pieces.add_counter, room_id=room), "", Look("counter", "", False))
    if any(editor.renderer.rooms[one].exits for one in chosen):
        yield _Entry("Share the exits evenly", partial(rooms.reset_exits, room_ids=chosen))
