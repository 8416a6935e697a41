"""The inspector's pages for rooms and links, and what all its pages share."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from designer.base.forms.controls import DropDown, form, note, switch
from designer.base.widgets import ElidedLabel, button, column, icon_button, label, plain_tip, row
from designer.canvas.inspector import Inspector, page, shared
from designer.intruder.draw import names
from designer.intruder.draw.art import Look, icon_of
from designer.intruder.edit.kind_fields import Ticks
from designer.intruder.edit.map_editor import MapEditor, piece_selection
from engine.intruder.edits import links, rooms
from engine.intruder.edits.moving import delete
from engine.intruder.scenario import ship, wording
from engine.intruder.scenario.model import Link, Room, Scenario
from engine.intruder.scenario.terms import LinkKind, RoomKind

Panel = Inspector[MapEditor, Scenario]

_MOST_LISTED, _DEAREST = 30, 20
MIXED = "Various"
LONGEST_NAME, LONGEST_ID = 200, 60

fields_of = partial(form, role="", spacing=5)


def picture(editor: MapEditor, subject: Look | int) -> QLabel:
    made = label()
    made.setPixmap(icon_of(subject, editor.theme).pixmap(QSize(20, 20), editor.view.devicePixelRatioF()))
    return made


def house_heading(text: str, rule: str) -> QLayout:
    badge = label(f"{rule} · house", "badge")
    badge.setToolTip(plain_tip("A house rule: the published game does not have it."))
    return row(label(text, "heading"), None, badge)


def deck_box(panel: Panel) -> QWidget:
    editor = panel.editor
    deck = shared(room.deck for room in editor.scenario.rooms if room.id in editor.selection.rooms)
    commit: Callable[[str], str] = panel.typed(
        "Set the deck", lambda scenario, name: links.set_deck(scenario, editor.selection.rooms, name)
    )
    box = panel.text_box("Deck", deck or "", LONGEST_ID, commit)
    box.line.setPlaceholderText(MIXED if deck is None else "None")
    box.setToolTip("Rooms with the same deck are tinted and labelled together. Select several to set them at once.")
    return box


def kind_box(panel: Panel) -> QWidget:
    editor, chosen = panel.editor, panel.editor.selection.rooms

    def choose(kind: str) -> None:
        set_kind = partial(rooms.set_kind, room_ids=editor.selection.rooms, kind=cast(RoomKind, kind))
        panel.apply("Set the kind of room", set_kind)

    kind = shared(room.kind for room in editor.scenario.rooms if room.id in chosen)
    return DropDown(names.ROOM_KINDS, kind, choose, MIXED, lambda kind: icon_of(kind, editor.theme))


def room_page(panel: Panel) -> QWidget:
    """Typing can change the room's id, so its controls ask for that each time."""
    editor = panel.editor

    def room() -> Room:
        return editor.renderer.rooms[editor.only_room or ""]

    rename: Callable[[str], str] = panel.typed("Rename the room", lambda s, name: rooms.set_name(s, room().id, name))
    set_id: Callable[[str], str] = panel.typed("Change the room’s id", lambda s, new: rooms.set_id(s, room().id, new))
    name = panel.text_box("Name", room().name, LONGEST_NAME, rename)
    room_id = panel.text_box("Id", room().id, LONGEST_ID, set_id, live=False)
    room_id.setToolTip("One word, by which objectives and recordings name the room.")
    panel.keep_current(lambda: room_id.show_text(room().id))
    panel.keep_current(lambda: name.line.setPlaceholderText(room().id))
    fields = fields_of({"Name": name, "Kind": kind_box(panel), "Deck": deck_box(panel), "Id": room_id})
    return page("Room", fields, note(names.ROOM_USES[room().kind]), _exits(panel, room), _contents(panel, room().id))


def _exits(panel: Panel, room: Callable[[], Room]) -> QLayout:
    plan, grid = panel.editor.renderer, QGridLayout()
    titles = ship.room_choices(plan.scenario)
    ways: dict[str | None, str] = {other: titles[other] for other in ship.links_by_room(plan.scenario)[room().id]}

    def choose(face: int, to: str | None) -> None:
        panel.apply("Set an exit", partial(rooms.set_exit, room_id=room().id, face=face, to=to))

    def share_evenly() -> None:
        panel.apply("Share the exits evenly", partial(rooms.reset_exits, room_ids=[room().id]))

    grid.setSpacing(4)
    for index, to in enumerate(exits := plan.exits[room().id]):
        box = DropDown(ways | {None: "Stay"}, to, partial(choose, index + 1))
        box.setAccessibleName(f"Exit {index + 1}")
        half, line = divmod(index, ship.FACES // 2)
        grid.addWidget(picture(panel.editor, index + 1), line, half * 2)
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
            picture(editor, piece.look._replace(number=1, mark="", holds=0)),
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
    chosen = [panel.editor.scenario.links[index] for index in indexes]

    def choose(kind: LinkKind) -> None:
        panel.apply(f"Make it a {kind}", partial(rooms.set_link_kind, indexes=indexes, kind=kind))

    lines = []
    if len(chosen) == 1 and plan.rooms.keys() >= set(ends := chosen[0].between):
        for start, end in [ends] if chosen[0].one_way else [ends, ends[::-1]]:
            faces = ", ".join(str(face) for face, to in enumerate(plan.exits[start], 1) if to == end)
            lines.append(
                f"{plan.rooms[start].title} to {plan.rooms[end].title}: " + (f"on {faces}" if faces else "never")
            )
    kind = shared(link.kind for link in chosen)
    return page(
        chosen[0].kind if len(chosen) == 1 else f"{len(chosen)} links",
        fields_of({"Kind": DropDown(names.LINK_KINDS, kind, choose, MIXED)}),
        note(names.LINK_USES[kind] if kind else ""),
        label("\n".join(lines), wrap=True),
        _link_rules(panel, chosen),
    )


def _link_rules(panel: Panel, chosen: list[Link]) -> QLayout:
    indexes, rules, step = panel.editor.selection.links, panel.editor.scenario.rules, "Change the link"

    def change(field: str, value: object) -> None:
        panel.apply(step, partial(links.change_links, indexes=indexes, field=field, value=value))

    state, is_one_way = shared(link.state for link in chosen), all(link.one_way for link in chosen)
    direction = row(switch("One way", partial(change, "one_way"), on=is_one_way))
    if is_one_way:
        turn = partial(panel.apply, "Reverse the link", partial(links.reverse_links, indexes=indexes))
        direction.addWidget(button("Reverse", turn, "mdi6.swap-horizontal"))
    fields: dict[str, QWidget] = {"Starts": DropDown(names.LINK_STATES, state, partial(change, "state"), MIXED)}
    if all(link.kind in (*ship.DOORS, "crawlway") for link in chosen):
        commit: Callable[[int | None], str] = panel.typed(
            step, lambda s, cost: links.change_links(s, indexes, "cost", cost)
        )
        fields["Points to pass"] = panel.number_box(
            shared(link.cost for link in chosen), 1, _DEAREST, commit, "As usual"
        )
    lines = column(house_heading("Direction and lock", "I30"), direction, fields_of(fields), spacing=5)
    lines.addWidget(note("A lock yields to its key, a seal to work, and a bar only to an objective."))
    if state == "locked" or any(link.unlocked_by for link in chosen):
        roles = {role: wording.role_title(rules, role) for role in rules.roles}
        keys = Ticks(partial(change, "unlocked_by"), 2).offer(roles, shared(link.unlocked_by for link in chosen) or ())
        lines.addLayout(column(label("Unlocked by (with none, anyone)"), keys, spacing=2))
    return lines
