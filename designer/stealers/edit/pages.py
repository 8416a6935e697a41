"""The inspector's form for each thing that can be selected."""

import uuid
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from designer.base.widgets import ElidedLabel, column, framed, icon_button, label, row
from designer.stealers.draw.counters import counter_icon, kind_title
from designer.stealers.edit.bench import Bench, Edit
from designer.stealers.edit.controls import ARROWS, action, drop_down, form, kinds_of, number_box, segments, switch
from engine.analysis.findings.wording import counted
from engine.stealers.edits import entries_and_exits, floor, markings, pieces
from engine.stealers.edits.finishing import Edited, Refused
from engine.stealers.edits.relocation import named_by_objectives
from engine.stealers.edits.selection import AreaKind, Selection, areas_in
from engine.stealers.scenario.model import Entry, Piece, StealersScenario
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.squares import CLOSED_DOOR, OPEN_DOOR, Square, place_of

_DEPLOYERS = {"marines": "Marine player", "stealers": "Stealer player"}
_LONGEST_LIST = 40


def card(title: str, *parts: QWidget | QLayout) -> QWidget:
    return framed(column(ElidedLabel(title, "heading"), *parts))


def note(text: str) -> QWidget:
    return label(text, "muted", wrap=True)


class Cards:
    """`typing` is true while a field commits its own text, when the forms must not be made again under the cursor."""

    def __init__(self, bench: Bench, rebuild: Callable[[], None]) -> None:
        self.bench = bench
        self.typing = False
        self._rebuild = rebuild
        # The waiting piece whose whole form is open.
        self.unfolded: int | None = None

    def _run(self, text: str, edit: Edit, *, select: bool = False) -> None:
        if not self.bench.apply(edit, text, select=select):
            self._rebuild()

    def _typed(
        self, text: str, edit: Callable[[StealersScenario, Any], Edited], *, select: bool = False
    ) -> Callable[[Any], str]:
        """Commits each keystroke, all as one undo step, so that a save misses none. Gives a refusal's reason."""
        merge = uuid.uuid4().hex

        def commit(value: Any) -> str:
            self.typing = True
            try:
                self.bench.commit(edit(self.bench.scenario, value), text, select=select, merge=merge)
            except Refused as refusal:
                return str(refusal)
            finally:
                self.typing = False
            return ""

        return commit

    def _text_field(self, title: str, text: str, longest: int, commit: Callable[[str], str]) -> QWidget:
        field, complaint = QLineEdit(text, maxLength=longest), label("", "error", wrap=True)
        field.setAccessibleName(title)
        field.setCursorPosition(0)
        complaint.hide()
        accepted = [text]

        def edited(typed: str) -> None:
            complaint.setText(commit(typed))
            complaint.setVisible(bool(complaint.text()))
            if not complaint.text():
                accepted[0] = typed

        def finished() -> None:
            if complaint.text():
                self.bench.context.say(complaint.text())
                field.setText(accepted[0])
                complaint.clear()
                complaint.hide()

        field.textEdited.connect(edited)
        field.editingFinished.connect(finished)
        field.returnPressed.connect(self.bench.view.setFocus)
        return framed(column(field, complaint, spacing=2))

    # Pieces

    def _change(self, indexes: Sequence[int], name: str) -> Callable[[Any], None]:
        return lambda value: self._run("Change piece", lambda s: pieces.change_pieces(s, indexes, **{name: value}))

    def _type_into(self, indexes: Sequence[int], name: str) -> Callable[[Any], str]:
        return self._typed("Change piece", lambda s, value: pieces.change_pieces(s, indexes, **{name: value}))

    def _kind_box(self, indexes: Sequence[int], kind: str | None) -> QWidget:
        scenario = self.bench.scenario
        piece = scenario.pieces[indexes[0]]
        kinds = list(scenario.rules.kinds)
        if piece.at is None and (piece.entry or piece.zone):
            kinds = kinds_of(scenario, "stealers" if piece.entry else "marines")
        box = drop_down({kind: kind_title(kind) for kind in kinds}, kind, self._change(indexes, "kind"))
        box.setAccessibleName("Kind")
        box.setPlaceholderText(f"Unknown: {kind}" if kind else "Several")
        for index, name in enumerate(kinds):
            box.setItemIcon(index, counter_icon({"kind": name}, self.bench.theme, scenario.rules))
        return box

    def _piece_fields(self, indexes: Sequence[int]) -> dict[str, QWidget]:
        scenario = self.bench.scenario
        chosen = [scenario.pieces[index] for index in indexes]

        def shared(name: str) -> Any:
            values = {getattr(piece, name) for piece in chosen}
            return values.pop() if len(values) == 1 else None

        fields, standing = {}, chosen[0].at is not None
        if standing:
            fields["Kind"] = self._kind_box(indexes, shared("kind"))
        if standing and shared("kind") != BLIP:
            fields["Facing"] = segments(ARROWS, shared("facing"), self._change(indexes, "facing"))
        if shared("kind") == BLIP:
            fields["Value"] = number_box(shared("value"), 1, 9, "Drawn from the bag", self._type_into(indexes, "value"))
        if (weapon := scenario.rules.weapon_of(shared("kind") or "")) and weapon.ammo is not None:
            own = f"The weapon's own ({weapon.ammo})"
            fields["Shots"] = number_box(shared("ammo"), 0, 999, own, self._type_into(indexes, "ammo"))
        if len(chosen) == 1:
            fields["Name"] = self._text_field("Name", chosen[0].name, 60, self._type_into(indexes, "name"))
        if not standing and chosen[0].zone:
            fields["Placed by"] = drop_down(_DEPLOYERS, shared("deployed_by"), self._change(indexes, "deployed_by"))
        places = self._other_places(chosen)
        if not standing:
            places.pop(("entry", chosen[0].entry) if chosen[0].entry else ("zone", chosen[0].zone or ""), None)
        if places:
            box = drop_down(places, None, partial(self._send, indexes))
            box.setPlaceholderText("On its square" if standing else "Send elsewhere…")
            fields["Starts"] = box
        return fields

    def _other_places(self, chosen: Sequence[Piece]) -> dict[tuple[str, str], str]:
        scenario = self.bench.scenario
        sides = {scenario.rules.side_of(piece.kind) for piece in chosen}
        if sides == {"marines"}:
            return {("zone", zone.name): f"To be deployed in {zone.name}" for zone in scenario.zones}
        if sides == {"stealers"}:
            return {("entry", entry.id): f"Lurking at {entry.id}" for entry in scenario.entries}
        return {}

    def _send(self, indexes: Sequence[int], place: tuple[str, str]) -> None:
        changes = {"at": None, "entry": None, "zone": None, place[0]: place[1]}
        self._run("Move piece", lambda s: pieces.change_pieces(s, indexes, **changes))

    def standing(self, indexes: Sequence[int]) -> QWidget:
        first = self.bench.scenario.pieces[indexes[0]]
        title = f"Piece on {place_of(first.at or (0, 0))}" if len(indexes) == 1 else counted(len(indexes), "piece")
        return card(title, form(self._piece_fields(indexes)))

    def queue(self, indexes: Sequence[int]) -> QLayout:
        """Pieces that are not on the board, in their order."""
        rows = column(spacing=3)
        for turn, index in enumerate(indexes[:_LONGEST_LIST]):
            swap = partial(pieces.swap_pieces, first=index, second=indexes[turn - 1])
            earlier = icon_button("mdi6.arrow-up", "Earlier", partial(self._run, "Reorder pieces", swap))
            earlier.setEnabled(turn > 0)
            more = icon_button("mdi6.pencil-outline", "More about it", partial(self._unfold, index))
            remove = partial(self._remove, index)
            kind = self._kind_box([index], self.bench.scenario.pieces[index].kind)
            line = row(
                label(f"{turn + 1}", "muted"),
                kind,
                earlier,
                more,
                icon_button("mdi6.close", "Remove", remove),
                spacing=3,
            )
            line.setStretch(1, 1)
            rows.addLayout(line)
            if index == self.unfolded:
                rows.addWidget(framed(column(form(self._piece_fields([index])), margin=8), "card"))
        if len(indexes) > _LONGEST_LIST:
            rows.addWidget(note(f"And {len(indexes) - _LONGEST_LIST} more."))
        return rows

    def _unfold(self, index: int) -> None:
        self.unfolded = None if self.unfolded == index else index
        self._rebuild()

    def _remove(self, index: int) -> None:
        self.unfolded = None
        self._run("Remove piece", partial(pieces.remove_piece, index=index))

    # Doors, entry points and exits

    def door(self, square: Square) -> QWidget:
        def choose(tile: str) -> None:
            self._run("Set door", lambda s: floor.set_door(s, square, tile))

        states = segments({CLOSED_DOOR: "Closed", OPEN_DOOR: "Open"}, self.bench.scenario.tile(square), choose)
        return card(f"Door on {place_of(square)}", form({"Starts": states}))

    def way(self, index: int) -> QWidget:
        way = entries_and_exits.ways_of(self.bench.scenario)[index]

        def change(name: str, value: Any) -> None:
            edit = partial(entries_and_exits.change_way, index=index, **{name: value})
            self._run("Change exit" if not isinstance(way, Entry) else "Change entry point", edit, select=True)

        side = segments(ARROWS, way.side, partial(change, "side"))
        if not isinstance(way, Entry):
            about = note("A Marine on this square, facing out, can leave the board.")
            return card(f"Exit on {place_of(way.at)}", form({"Side": side}), about)

        def add(kind: str) -> None:
            self._run(f"Add {kind}", lambda s: pieces.add_pieces(s, Piece(kind=kind, entry=s.entries[index].id)))

        rename = self._typed("Rename entry point", lambda s, name: entries_and_exits.change_way(s, index, id=name))
        shut = switch("Starts shut", "Nothing comes in until an objective opens it.", partial(change, "shut"), way.shut)
        return card(
            f"Entry point on {place_of(way.at)}",
            form({"Name": self._text_field("Name", way.id, 60, rename), "Side": side}),
            shut,
            label("Lurking at the start", "strong"),
            self.queue(pieces.waiting_in(self.bench.scenario, entry=way.id)),
            row(action("Add a blip", partial(add, BLIP)), action("Add a Stealer", partial(add, "stealer"))),
        )

    # Markings

    def words(self, index: int) -> QWidget:
        change = self._typed("Change label", lambda s, text: markings.change_label(s, index, text))
        return card(
            "Label", form({"Text": self._text_field("Text", self.bench.scenario.labels[index].text, 200, change)})
        )

    def area(self, kind: AreaKind, index: int) -> QWidget:
        bench = self.bench
        area = areas_in(bench.scenario, kind)[index]

        def select_floor() -> None:
            bench.select(Selection(floor.floor_among(bench.scenario, area.squares)))

        rename = self._typed(f"Rename {kind}", lambda s, name: markings.rename_area(s, kind, index, name), select=True)
        name = form({"Name": self._text_field("Name", area.name, 200, rename)})
        shaping = note(f"With the {kind} tool, Shift+drag adds squares and Ctrl+drag drops them.")
        tail = row(action("Select its floor", select_floor), action("Delete", partial(bench.delete, f"Delete {kind}")))
        size = counted(len(area.squares), "square")
        if kind == "region":
            used = area.name in named_by_objectives(bench.scenario, "region")
            text = "See its objectives" if used else "Use it in an objective…"
            return card(
                f"Region · {size}",
                name,
                action(text, partial(bench.page_asked.emit, "objectives"), "mdi6.flag-checkered"),
                shaping,
                tail,
            )

        def add_marine() -> None:
            self._run("Add marine", lambda s: pieces.add_pieces(s, Piece(kind="marine", zone=s.zones[index].name)))

        def add_squad() -> None:
            self._run("Add squad", lambda s: pieces.add_squad_to_zone(s, s.zones[index].name))

        return card(
            f"Deployment zone · {size}",
            name,
            label("To be deployed, in this order", "strong"),
            self.queue(pieces.waiting_in(bench.scenario, zone=area.name)),
            row(action("Add a Marine", add_marine), action("Add a squad", add_squad)),
            shaping,
            tail,
        )
