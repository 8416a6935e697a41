"""The inspector's pages for crew, items and counters."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from PySide6.QtWidgets import QComboBox, QLayout, QWidget

from designer.base.forms.controls import DropDown, TextBox, action, note, switch
from designer.base.keys import native
from designer.base.widgets import ElidedLabel, column, icon_button, label, row
from designer.canvas.inspector import page, shared
from designer.canvas.palette import Swatch
from designer.intruder.draw import names
from designer.intruder.draw.art import item_look
from designer.intruder.edit import swatches
from designer.intruder.edit.kind_fields import Ticks
from designer.intruder.edit.pages import (
    LONGEST_ID,
    LONGEST_NAME,
    MIXED,
    Panel,
    deck_box,
    fields_of,
    house_heading,
    kind_box,
    picture,
)
from engine.core.fields import title_of
from engine.core.text import capital
from engine.intruder.edits import pieces
from engine.intruder.edits.moving import move_pieces
from engine.intruder.edits.pieces import PieceList
from engine.intruder.scenario import ship, wording
from engine.intruder.scenario.kinds import Differences
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.people import capabilities

_MOST = 20
_NOUNS: dict[PieceList, str] = {"crew": "crew member", "items": "item", "counters": "counter"}


def _change(panel: Panel, listed: PieceList, field: str, value: object) -> None:
    change = partial(
        pieces.change, pieces=listed, indexes=panel.editor.selection.pieces[listed], field=field, value=value
    )
    panel.apply(f"Change the {_NOUNS[listed]}", change)


def _heading(listed: PieceList, number: int) -> str:
    return _NOUNS[listed] if number == 1 else names.counted(number, _NOUNS[listed])


def _pictured_box(choices: Mapping[str, Swatch], chosen: str | None, choose: Callable[[str], object]) -> QComboBox:
    titles = {key: swatch.title for key, swatch in choices.items()}
    return DropDown(titles, chosen, choose, MIXED, lambda key: choices[key].icon)


def _room_box(panel: Panel, held_in: Iterable[str]) -> QWidget:
    def choose(room_id: str) -> None:
        panel.apply("Move pieces", partial(move_pieces, selection=panel.editor.selection, room_id=room_id))

    return DropDown(ship.room_choices(panel.editor.scenario), shared(held_in), choose, MIXED)


def crew_page(panel: Panel) -> QWidget:
    editor, indexes = panel.editor, sorted(panel.editor.selection.crew)
    crew, rules = [editor.scenario.crew[index] for index in indexes], editor.scenario.rules

    def text_box(title: str, field: str, text: str, longest: int) -> TextBox:
        commit = panel.typed("Change the crew member", lambda s, value: pieces.change(s, "crew", indexes, field, value))
        return panel.text_box(title, text, longest, commit, live=field == "name")

    def give(kind: str) -> None:
        panel.apply("Give an item", partial(pieces.give, indexes=indexes, kind=kind))

    roles = _pictured_box(
        swatches.roles(editor), shared(one.role for one in crew), partial(_change, panel, "crew", "role")
    )
    fields = {"Role": roles, "Room": _room_box(panel, (one.room for one in crew))}
    held, use, gifts = column(spacing=0), note(), _pictured_box(swatches.items(editor), None, give)
    gifts.setPlaceholderText("Give an item…")
    gifts.setAccessibleName("Give an item")
    if len(crew) == 1:
        member = crew[0]
        name = text_box("Name", "name", member.name, LONGEST_NAME)
        panel.keep_current(
            lambda: name.line.setPlaceholderText(
                wording.person_title(rules, editor.scenario.crew[indexes[0]].replace(name=""))
            )
        )
        fields = {"Name": name, **fields, "Id": text_box("Id", "id", member.id, LONGEST_ID)}
        use.setText(names.role_use(rules, member.role))
        for slot, kind in enumerate(member.items):
            take = partial(panel.apply, "Take an item away", partial(pieces.take_away, index=indexes[0], slot=slot))
            remove = icon_button("mdi6.close", "Take it away", take)
            line = row(picture(editor, item_look(rules, kind)), ElidedLabel(wording.item_title(rules, kind)), remove)
            line.setStretch(1, 1)
            held.addLayout(line)
    own = [_differences(panel, indexes[0])] if len(crew) == 1 else []
    return page(_heading("crew", len(crew)), fields_of(fields), use, held, gifts, *own)


def _differences(panel: Panel, index: int) -> QLayout:
    """The ticks show what he can do. Only what differs from his role is kept."""
    editor, rules = panel.editor, panel.editor.scenario.rules
    member, step = editor.scenario.crew[index], "Change how he differs"
    usual, own = capabilities(rules, member.role), capabilities(rules, member.role, member.differs)

    def changed(scenario: Scenario, **values: object) -> Scenario:
        return pieces.change(scenario, "crew", [index], "differs", dict(scenario.crew[index].differs) | values)

    def set_abilities(ticked: tuple[str, ...]) -> None:
        may, may_not = sorted(set(ticked) - usual.abilities), sorted(usual.abilities - set(ticked))
        panel.apply(step, partial(changed, may=may, may_not=may_not))

    def number_box(field: str, least: int) -> QWidget:
        commit: Callable[[int | None], str] = panel.typed(step, lambda scenario, n: changed(scenario, **{field: n}))
        return panel.number_box(dict(member.differs)[field], least, _MOST, commit, "As his role")

    def fold() -> None:
        panel.unfolded = None if panel.unfolded == index else index
        panel.rebuild()

    told = note()
    panel.keep_current(
        lambda: told.setText(names.person_use(rules, member.role, editor.scenario.crew[index].differs) or "In nothing.")
    )
    lines = column(house_heading("Differs from his role", "I26"), told, spacing=4)
    if panel.unfolded != index:
        lines.addWidget(action("Change…", fold, "mdi6.account-edit-outline"))
        return lines
    abilities: dict[str, str] = {ability: capital(words) for ability, words in names.ABILITIES.items()}
    lines.addWidget(Ticks(set_abilities, 2).offer(abilities, own.abilities))
    least = {"points": 1, "small": 0, "small_with_large": 0, "large": 0}
    lines.addLayout(fields_of({title_of(Differences, field): number_box(field, low) for field, low in least.items()}))
    by_role = capabilities(rules, member.role, Differences(may=("unlock",))).unlocks
    if locks := {kind: title for kind, title in names.ROOM_KINDS.items() if kind not in by_role}:
        keys = Ticks(lambda ticked: panel.apply(step, partial(changed, unlocks=ticked)), 2)
        lines.addLayout(column(label("Also unlocks"), keys.offer(locks, member.differs.unlocks), spacing=2))
    lines.addWidget(action("Done", fold))
    return lines


def item_page(panel: Panel) -> QWidget:
    items = [panel.editor.scenario.items[index] for index in panel.editor.selection.items]
    kind = shared(item.kind for item in items)
    kinds = _pictured_box(swatches.items(panel.editor), kind, partial(_change, panel, "items", "kind"))
    fields = fields_of({"Kind": kinds, "Room": _room_box(panel, (item.room for item in items))})
    return page(
        _heading("items", len(items)), fields, note(names.item_use(panel.editor.scenario.rules, kind) if kind else "")
    )


def counter_page(panel: Panel) -> QWidget:
    counters = [panel.editor.scenario.counters[index] for index in panel.editor.selection.counters]
    kind, change = shared(counter.kind or "" for counter in counters), partial(_change, panel, "counters")
    kinds = _pictured_box(swatches.counters(panel.editor), kind, lambda kind: change("kind", kind or None))
    return page(
        _heading("counters", len(counters)),
        fields_of({"Kind": kinds, "Room": _room_box(panel, (counter.room for counter in counters))}),
        switch("Face up from the start", partial(change, "face_up"), on=all(one.face_up for one in counters)),
        note("" if kind is None else names.COUNTER_USES[kind]),
        *([_counter_name(panel)] if len(counters) == 1 else []),
    )


def _counter_name(panel: Panel) -> QLayout:
    (index,) = panel.editor.selection.counters
    counter, lines = panel.editor.scenario.counters[index], column(house_heading("Name", "I31"), spacing=4)
    if counter.kind or counter.name:
        commit = panel.typed("Name the counter", lambda s, name: pieces.change(s, "counters", [index], "name", name))
        lines.addWidget(panel.text_box("Name", counter.name, LONGEST_NAME, commit, live=False))
        lines.addWidget(note("Objectives can ask for it by name: whether it is found, caught or rescued."))
    else:
        lines.addWidget(
            note("Choose a kind to name it. To deal a named animal at random, select nothing and add it to the pool.")
        )
    return lines


def mixture_page(panel: Panel) -> QWidget:
    selection = panel.editor.selection
    numbers = {"room": len(selection.rooms), "link": len(selection.links)}
    numbers |= {_NOUNS[listed]: len(indexes) for listed, indexes in selection.pieces.items()}
    return page(
        "Selection",
        label(
            ", ".join(names.counted(number, noun) for noun, number in numbers.items() if number), "strong", wrap=True
        ),
        fields_of({"Kind": kind_box(panel), "Deck": deck_box(panel)} if selection.rooms else {}),
        note(
            native(
                "Drag or use the arrow keys to move rooms. Z turns them, X and Y flip them, and Ctrl+D duplicates them."
            )
        ),
    )
