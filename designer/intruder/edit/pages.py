"""The inspector's page for each thing that can be selected."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import cast

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QLayout, QWidget

from designer.base.forms.controls import DropDown, TextBox, form, note, switch
from designer.base.widgets import ElidedLabel, button, column, icon_button, label, row
from designer.canvas.inspector import Inspector, page, shared
from designer.intruder.draw import names
from designer.intruder.draw.art import Family, Look, icon_of
from designer.intruder.edit.map_editor import MapEditor, piece_selection
from designer.intruder.edit.piece_tools import look_of
from engine.intruder.edits import pieces, rooms
from engine.intruder.edits.moving import delete, move_pieces
from engine.intruder.edits.pieces import PieceList
from engine.intruder.scenario import ship
from engine.intruder.scenario.model import Room, Scenario
from engine.intruder.scenario.terms import ItemKind, LinkKind, RoomKind

Panel = Inspector[MapEditor, Scenario]

_MOST_LISTED = 30
_MIXED = "Various"
_LONGEST_NAME, _LONGEST_ID = 200, 60

_form = partial(form, role="", spacing=5)


def _picture(editor: MapEditor, subject: Look | int) -> QLabel:
    made = label()
    made.setPixmap(icon_of(subject, editor.theme).pixmap(QSize(20, 20), editor.view.devicePixelRatioF()))
    return made


# Rooms and links


def _kind_box(panel: Panel) -> QWidget:
    editor, chosen = panel.editor, panel.editor.selection.rooms

    def choose(kind: str) -> None:
        set_kind = partial(rooms.set_kind, room_ids=editor.selection.rooms, kind=cast(RoomKind, kind))
        panel.apply("Set the kind of room", set_kind)

    kind = shared(room.kind for room in editor.scenario.rooms if room.id in chosen)
    return DropDown(names.ROOM_KINDS, kind, choose, _MIXED, lambda kind: icon_of(kind, editor.theme))


def room_page(panel: Panel) -> QWidget:
    """Typing can change the room's id, so its controls ask for that each time."""
    editor = panel.editor

    def room() -> Room:
        return editor.renderer.rooms[editor.only_room or ""]

    rename: Callable[[str], str] = panel.typed("Rename the room", lambda s, name: rooms.set_name(s, room().id, name))
    set_id: Callable[[str], str] = panel.typed("Change the room’s id", lambda s, new: rooms.set_id(s, room().id, new))
    name = panel.text_box("Name", room().name, _LONGEST_NAME, rename)
    room_id = panel.text_box("Id", room().id, _LONGEST_ID, set_id, live=False)
    room_id.setToolTip("One word, by which objectives and recordings name the room.")
    panel.keep_current(lambda: room_id.show_text(room().id))
    panel.keep_current(lambda: name.line.setPlaceholderText(room().id))
    fields = _form({"Name": name, "Kind": _kind_box(panel), "Id": room_id})
    return page("Room", fields, note(names.ROOM_USES[room().kind]), _exits(panel, room), _contents(panel, room().id))


def _exits(panel: Panel, room: Callable[[], Room]) -> QLayout:
    plan, grid = panel.editor.renderer, QGridLayout()
    titles = ship.room_choices(plan.scenario)
    ways: dict[str | None, str] = {other: titles[other] for other in plan.ways[room().id]}

    def choose(face: int, to: str | None) -> None:
        panel.apply("Set an exit", partial(rooms.set_exit, room_id=room().id, face=face, to=to))

    def share_evenly() -> None:
        panel.apply("Share the exits evenly", partial(rooms.reset_exits, room_ids=[room().id]))

    grid.setSpacing(4)
    for index, to in enumerate(exits := plan.exits[room().id]):
        box = DropDown(ways | {None: "Stay"}, to, partial(choose, index + 1))
        box.setAccessibleName(f"Exit {index + 1}")
        half, line = divmod(index, ship.FACES // 2)
        grid.addWidget(_picture(panel.editor, index + 1), line, half * 2)
        grid.addWidget(box, line, half * 2 + 1)
        grid.setColumnStretch(half * 2 + 1, 1)
    reset = [] if room().exits is None else [button("Share evenly", share_evenly)]
    unused = ", ".join([title for other, title in ways.items() if other not in exits][:4])
    about = "Each turn a counter here rolls a die and takes that exit." + (unused and f" No roll leads to {unused}.")
    return column(row(label("Exits", "heading"), None, *reset), grid, note(about))


def _contents(panel: Panel, room_id: str) -> QLayout:
    editor, lines = panel.editor, column(spacing=0)
    if held := editor.renderer.contents(None).get(room_id, []):
        lines.addWidget(label("In this room", "heading"))
    for piece in held[:_MOST_LISTED]:
        one = piece_selection(piece)
        line = row(
            _picture(editor, piece.look._replace(number=1, mark="", holds=0)),
            ElidedLabel(editor.renderer.describe_piece(piece, None).removeprefix("Lying here: ")),
            icon_button("mdi6.pencil-outline", "Edit", partial(editor.select, one)),
            icon_button("mdi6.close", "Remove", partial(panel.apply, "Delete", partial(delete, selection=one))),
            spacing=4,
        )
        line.setStretch(1, 1)
        lines.addLayout(line)
    return lines


def link_page(panel: Panel) -> QWidget:
    plan, indexes = panel.editor.renderer, panel.editor.selection.links
    links = [panel.editor.scenario.links[index] for index in indexes]

    def choose(kind: LinkKind) -> None:
        panel.apply(f"Make it a {kind}", partial(rooms.set_link_kind, indexes=indexes, kind=kind))

    lines = []
    if len(links) == 1 and plan.rooms.keys() >= set(links[0].between):
        for start, end in (links[0].between, links[0].between[::-1]):
            faces = ", ".join(str(face) for face, to in enumerate(plan.exits[start], 1) if to == end)
            lines.append(
                f"{plan.rooms[start].title} to {plan.rooms[end].title}: " + (f"on {faces}" if faces else "never")
            )
    kinds: dict[LinkKind, str] = {"door": "Door", "duct": "Duct"}
    return page(
        links[0].kind if len(links) == 1 else f"{len(links)} links",
        _form({"Kind": DropDown(kinds, shared(link.kind for link in links), choose, _MIXED)}),
        label("\n".join(lines), wrap=True),
        note("Everyone uses a door. Only counters use a duct, and no lock stops them there."),
    )


# Pieces

_NOUNS: dict[PieceList, str] = {"crew": "crew member", "items": "item", "counters": "counter"}


def _change(panel: Panel, listed: PieceList, field: str, value: object) -> None:
    change = partial(
        pieces.change, pieces=listed, indexes=panel.editor.selection.pieces[listed], field=field, value=value
    )
    panel.apply(f"Change the {_NOUNS[listed]}", change)


def _heading(listed: PieceList, number: int) -> str:
    return _NOUNS[listed] if number == 1 else names.counted(number, _NOUNS[listed])


def _pictured_box(
    panel: Panel, family: Family, titles: Mapping[str, str], chosen: str | None, choose: Callable[[str], object]
) -> QComboBox:
    return DropDown(titles, chosen, choose, _MIXED, lambda kind: icon_of(look_of(family, kind), panel.editor.theme))


def _room_box(panel: Panel, held_in: Iterable[str]) -> QWidget:
    def choose(room_id: str) -> None:
        panel.apply("Move pieces", partial(move_pieces, selection=panel.editor.selection, room_id=room_id))

    return DropDown(ship.room_choices(panel.editor.scenario), shared(held_in), choose, _MIXED)


def crew_page(panel: Panel) -> QWidget:
    editor, indexes = panel.editor, sorted(panel.editor.selection.crew)
    crew = [editor.scenario.crew[index] for index in indexes]

    def text_box(title: str, field: str, text: str, longest: int) -> TextBox:
        commit = panel.typed("Change the crew member", lambda s, value: pieces.change(s, "crew", indexes, field, value))
        return panel.text_box(title, text, longest, commit, live=field == "name")

    def give(kind: str) -> None:
        panel.apply("Give an item", partial(pieces.give, indexes=indexes, kind=cast(ItemKind, kind)))

    roles = _pictured_box(
        panel, "crew", names.ROLES, shared(one.role for one in crew), partial(_change, panel, "crew", "role")
    )
    fields = {"Role": roles, "Room": _room_box(panel, (one.room for one in crew))}
    held, use, gifts = column(spacing=0), note(), _pictured_box(panel, "item", names.ITEMS, None, give)
    gifts.setPlaceholderText("Give an item…")
    gifts.setAccessibleName("Give an item")
    if len(crew) == 1:
        member = crew[0]
        name = text_box("Name", "name", member.name, _LONGEST_NAME)
        panel.keep_current(
            lambda: name.line.setPlaceholderText(names.crew_title(editor.scenario.crew[indexes[0]].id, "", member.role))
        )
        fields = {"Name": name, **fields, "Id": text_box("Id", "id", member.id, _LONGEST_ID)}
        use.setText(names.ROLE_USES[member.role])
        for slot, kind in enumerate(member.items):
            take = partial(panel.apply, "Take an item away", partial(pieces.take_away, index=indexes[0], slot=slot))
            remove = icon_button("mdi6.close", "Take it away", take)
            held.addLayout(row(_picture(editor, Look("item", kind)), label(names.ITEMS[kind]), None, remove))
    return page(_heading("crew", len(crew)), _form(fields), use, held, gifts)


def item_page(panel: Panel) -> QWidget:
    items = [panel.editor.scenario.items[index] for index in panel.editor.selection.items]
    kind = shared(item.kind for item in items)
    kinds = _pictured_box(panel, "item", names.ITEMS, kind, partial(_change, panel, "items", "kind"))
    fields = _form({"Kind": kinds, "Room": _room_box(panel, (item.room for item in items))})
    return page(_heading("items", len(items)), fields, note(names.ITEM_USES[kind] if kind else ""))


def counter_page(panel: Panel) -> QWidget:
    counters = [panel.editor.scenario.counters[index] for index in panel.editor.selection.counters]
    kind, change = shared(counter.kind or "" for counter in counters), partial(_change, panel, "counters")
    kinds = _pictured_box(panel, "counter", names.COUNTERS, kind, lambda kind: change("kind", kind or None))
    return page(
        _heading("counters", len(counters)),
        _form({"Kind": kinds, "Room": _room_box(panel, (counter.room for counter in counters))}),
        switch("Face up from the start", partial(change, "face_up"), on=all(one.face_up for one in counters)),
        note("" if kind is None else names.COUNTER_USES[kind]),
    )


def mixture_page(panel: Panel) -> QWidget:
    selection = panel.editor.selection
    numbers = {"room": len(selection.rooms), "link": len(selection.links)}
    numbers |= {_NOUNS[listed]: len(indexes) for listed, indexes in selection.pieces.items()}
    return page(
        "Selection",
        label(
            ", ".join(names.counted(number, noun) for noun, number in numbers.items() if number), "strong", wrap=True
        ),
        _form({"Kind": _kind_box(panel)} if selection.rooms else {}),
        note("Drag or use the arrow keys to move rooms. Z turns them, X and Y flip them, and Ctrl+D duplicates them."),
    )
