"""The inspector's pages for what is selected."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QLabel

from designer.base.widgets import ElidedLabel, button, clear, column, icon_button, label, row
from designer.intruder.draw import names
from designer.intruder.draw.art import Family, Look, icon_of
from designer.intruder.edit.bench import Bench
from designer.intruder.edit.fields import Option, Page, Picker, TextField, form, switch
from engine.intruder.edits import pieces, rooms
from engine.intruder.edits.pieces import PieceList
from engine.intruder.edits.selection import Selection, delete, move_pieces
from engine.intruder.scenario import ship

_MOST_LISTED = 30


def _pictured(bench: Bench, family: Family, titles: Mapping[str, str]) -> Iterator[Option]:
    return (
        (kind or None, title, icon_of(Look(family, kind, bool(kind)), bench.theme)) for kind, title in titles.items()
    )


def _picture(bench: Bench, subject: Look | int) -> QLabel:
    made = label()
    made.setPixmap(icon_of(subject, bench.theme).pixmap(QSize(20, 20), bench.view.devicePixelRatioF()))
    return made


class KindPicker(Picker):
    def __init__(self, bench: Bench) -> None:
        super().__init__(
            lambda kind: bench.edit(
                "Set the kind of room", partial(rooms.set_kind, room_ids=bench.selection.rooms, kind=kind)
            )
        )
        self.bench = bench

    def fill(self) -> None:
        bench = self.bench
        kinds = [room.kind for room in bench.scenario.rooms if room.id in bench.selection.rooms]
        self.offer(((kind, title, icon_of(kind, bench.theme)) for kind, title in names.ROOM_KINDS.items()), kinds)


class RoomPage(Page):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.name = TextField(bench, 200, self._rename, live=True)
        self.id = TextField(bench, 60, self._set_id, live=False)
        self.id.setToolTip("One word, by which objectives and recordings name the room.")
        self.kind = KindPicker(bench)
        self.exits = [Picker(partial(self._set_exit, face)) for face in range(1, ship.FACES + 1)]
        self._dice = [label() for _ in self.exits]
        self._use, self._exits_note = label("", "muted", wrap=True), label("", "muted", wrap=True)
        self._reset = button("Share evenly", self._reset_exits)
        self._contents = column(spacing=0)
        grid = QGridLayout()
        grid.setSpacing(4)
        for index, (die, picker) in enumerate(zip(self._dice, self.exits, strict=True)):
            picker.setAccessibleName(f"Exit {index + 1}")
            picker.setMinimumContentsLength(3)
            grid.addWidget(die, index % 3, index // 3 * 2)
            grid.addWidget(picker, index % 3, index // 3 * 2 + 1)
            grid.setColumnStretch(index // 3 * 2 + 1, 1)
        self.setLayout(
            column(
                label("Room", "heading"),
                form(("Name", self.name), ("Kind", self.kind), ("Id", self.id)),
                self._use,
                row(label("Exits", "heading"), None, self._reset),
                grid,
                self._exits_note,
                self._contents,
            )
        )

    @property
    def _room(self) -> str:
        return self.bench.only_room or ""

    def begin_naming(self) -> None:
        self.name.begin()

    def _rename(self, name: str) -> None:
        index = [room.id for room in self.bench.scenario.rooms].index(self._room)
        self.bench.edit("Rename the room", partial(rooms.set_name, room_id=self._room, name=name), f"room name {index}")

    def _set_id(self, new_id: str) -> None:
        self.bench.edit("Change the room’s id", partial(rooms.set_id, room_id=self._room, new_id=new_id))

    def _set_exit(self, face: int, to: str | None) -> None:
        self.bench.edit("Set an exit", partial(rooms.set_exit, room_id=self._room, face=face, to=to))

    def _reset_exits(self) -> None:
        self.bench.edit("Share the exits evenly", partial(rooms.reset_exits, room_ids=[self._room]))

    def fill(self) -> None:
        plan = self.bench.plan
        room = plan.rooms[self._room]
        self.name.display(room.name)
        self.name.setPlaceholderText(room.id)
        self.id.display(room.id)
        self.kind.fill()
        self._use.setText(names.ROOM_USES[room.kind])
        ways: list[Option] = [(other, plan.rooms[other].title, None) for other in plan.ways[room.id]]
        for face, (die, picker, to) in enumerate(zip(self._dice, self.exits, plan.exits[room.id], strict=True), 1):
            die.setPixmap(icon_of(face, plan.theme).pixmap(QSize(20, 20), self.devicePixelRatioF()))
            picker.offer([*ways, (None, "Stay", None)], [to])
        self._reset.setVisible(room.exits is not None)
        unused = [title for other, title, _ in ways if other not in plan.exits[room.id]]
        note = "Each turn a counter here rolls a die and takes that exit."
        self._exits_note.setText(note + (f" No roll leads to {', '.join(unused[:4])}." if unused else ""))
        self._list_contents()

    def _list_contents(self) -> None:
        bench, plan = self.bench, self.bench.plan
        clear(self._contents)
        held = plan.contents(None).get(self._room, [])
        if held:
            self._contents.addWidget(label("In this room", "heading"))
        for piece in held[:_MOST_LISTED]:
            one = bench.piece_selection(piece)
            line = row(
                _picture(bench, piece.look._replace(number=1, mark="", holds=0)),
                ElidedLabel(plan.describe_piece(piece, None).removeprefix("Lying here: ")),
                icon_button("mdi6.pencil-outline", "Edit", partial(bench.select, one)),
                icon_button("mdi6.close", "Remove", partial(bench.edit, "Delete", partial(delete, selection=one))),
                spacing=4,
            )
            line.setStretch(1, 1)
            self._contents.addLayout(line)


class LinkPage(Page):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.kind = Picker(self._set_kind)
        self._heading, self._ends = label("", "heading"), label("", wrap=True)
        use = label("Everyone uses a door. Only counters use a duct, and no lock stops them there.", "muted", wrap=True)
        self.setLayout(column(self._heading, form(("Kind", self.kind)), self._ends, use))

    def _set_kind(self, kind: Any) -> None:
        self.bench.edit(
            f"Make it a {kind}", partial(rooms.set_link_kind, indexes=self.bench.selection.links, kind=kind)
        )

    def fill(self) -> None:
        plan = self.bench.plan
        links = [self.bench.scenario.links[index] for index in self.bench.selection.links]
        self._heading.setText(links[0].kind if len(links) == 1 else f"{len(links)} links")
        self.kind.offer([("door", "Door", None), ("duct", "Duct", None)], (link.kind for link in links))
        lines = []
        if len(links) == 1 and plan.rooms.keys() >= set(links[0].between):
            for start, end in (links[0].between, links[0].between[::-1]):
                faces = ", ".join(str(face) for face, to in enumerate(plan.exits[start], 1) if to == end)
                lines.append(
                    f"{plan.rooms[start].title} to {plan.rooms[end].title}: " + (f"on {faces}" if faces else "never")
                )
        self._ends.setText("\n".join(lines))


class PiecePage(Page):
    """For one or several of the same list."""

    pieces: PieceList
    noun = ""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.room = Picker(
            lambda room: bench.edit("Move pieces", partial(move_pieces, selection=bench.selection, room_id=room))
        )
        self.heading, self.use = label("", "heading"), label("", "muted", wrap=True)

    @property
    def indexes(self) -> list[int]:
        return sorted(getattr(self.bench.selection, self.pieces))

    def values(self, field: str) -> list[Any]:
        return [getattr(getattr(self.bench.scenario, self.pieces)[index], field) for index in self.indexes]

    def change(self, field: str, value: Any, merge: str = "") -> None:
        edit = partial(pieces.change, pieces=self.pieces, indexes=self.indexes, field=field, value=value)
        self.bench.edit(f"Change the {self.noun}", edit, merge)

    def fill(self) -> None:
        number = len(self.indexes)
        self.heading.setText(self.noun if number == 1 else names.counted(number, self.noun))
        self.room.offer(((room.id, room.title, None) for room in self.bench.scenario.rooms), self.values("room"))


class CrewPage(PiecePage):
    pieces = "crew"
    noun = "crew member"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.name = TextField(
            bench, 200, lambda name: self.change("name", name, f"crew name {self.indexes}"), live=True
        )
        self.id = TextField(bench, 60, partial(self.change, "id"), live=False)
        self.role = Picker(partial(self.change, "role"))
        self.give = Picker(self._give, "Give an item…")
        self.give.setAccessibleName("Give an item")
        self._held = column(spacing=0)
        self._form = form(("Name", self.name), ("Role", self.role), ("Room", self.room), ("Id", self.id))
        self.setLayout(column(self.heading, self._form, self.use, self._held, self.give))

    def begin_naming(self) -> None:
        self.name.begin()

    def _give(self, kind: Any) -> None:
        self.bench.edit("Give an item", partial(pieces.give, indexes=self.indexes, kind=kind))
        self.give.setCurrentIndex(-1)

    def fill(self) -> None:
        super().fill()
        bench, index = self.bench, self.indexes[0]
        member, alone = bench.scenario.crew[index], len(self.indexes) == 1
        for field, text in ((self.name, member.name), (self.id, member.id)):
            field.display(text)
            self._form.setRowVisible(field, alone)
        self.name.setPlaceholderText(names.crew_title(member.id, "", member.role))
        self.role.offer(_pictured(bench, "crew", names.ROLES), self.values("role"))
        self.use.setText(names.ROLE_USES[member.role] if alone else "")
        self.give.offer(_pictured(bench, "item", names.ITEMS), ())
        clear(self._held)
        for slot, kind in enumerate(member.items if alone else ()):
            remove = partial(bench.edit, "Take an item away", partial(pieces.take_away, index=index, slot=slot))
            picture = _picture(bench, Look("item", kind))
            self._held.addLayout(
                row(picture, label(names.ITEMS[kind]), None, icon_button("mdi6.close", "Take it away", remove))
            )


class ItemPage(PiecePage):
    pieces = "items"
    noun = "item"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.kind = Picker(partial(self.change, "kind"))
        self.setLayout(column(self.heading, form(("Kind", self.kind), ("Room", self.room)), self.use))

    def fill(self) -> None:
        super().fill()
        kinds = self.values("kind")
        self.kind.offer(_pictured(self.bench, "item", names.ITEMS), kinds)
        self.use.setText(names.ITEM_USES[kinds[0]] if len(set(kinds)) == 1 else "")


class CounterPage(PiecePage):
    pieces = "counters"
    noun = "counter"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.kind = Picker(partial(self.change, "kind"))
        self.face_up = switch("Face up from the start")
        self.face_up.clicked.connect(lambda: self.change("face_up", self.face_up.isChecked()))
        self.setLayout(column(self.heading, form(("Kind", self.kind), ("Room", self.room)), self.face_up, self.use))

    def fill(self) -> None:
        super().fill()
        kinds = self.values("kind")
        self.kind.offer(_pictured(self.bench, "counter", names.COUNTERS), kinds)
        self.face_up.setChecked(all(self.values("face_up")))
        self.use.setText(names.COUNTER_USES[kinds[0] or ""] if len(set(kinds)) == 1 else "")


class MixturePage(Page):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.kind = KindPicker(bench)
        self._what, self._form = label("", "strong", wrap=True), form(("Kind", self.kind))
        keys = "Drag or use the arrow keys to move rooms. Z turns them, X and Y flip them, and Ctrl+D duplicates them."
        self.setLayout(column(label("Selection", "heading"), self._what, self._form, label(keys, "muted", wrap=True)))

    def fill(self) -> None:
        selection: Selection = self.bench.selection
        nouns = ("room", "link", "crew member", "item", "counter")
        parts = zip(selection.parts().values(), nouns, strict=True)
        self._what.setText(", ".join(names.counted(len(part), noun) for part, noun in parts if part))
        self._form.setRowVisible(self.kind, bool(selection.rooms))
        self.kind.fill()
