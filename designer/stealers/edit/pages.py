"""The inspector's page for each thing that can be selected."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from designer.base.forms.controls import DropDown, Segments, action, form, note, switch
from designer.base.keys import native
from designer.base.widgets import column, framed, icon_button, label, row
from designer.canvas.inspector import Inspector, page, shared
from designer.stealers.draw.counters import counter_icon, kind_title
from designer.stealers.edit.map_editor import MapEditor
from designer.stealers.edit.piece_tools import FACING_ICONS, FACING_TITLES, kinds_of
from designer.stealers.edit.squad_forms import squad_box
from engine.analysis.findings.wording import counted
from engine.stealers.edits import entries_and_exits, floor, furnishings, markings, pieces
from engine.stealers.edits.relocation import named_by_objectives
from engine.stealers.edits.selection import AreaKind, Selection, areas_in
from engine.stealers.scenario.model import Entry, Piece, StealersScenario
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.squares import CLOSED_DOOR, OPEN_DOOR, Square, place_of

_DEPLOYERS = {"marines": "Marine player", "stealers": "Stealer player", "random": "The draw: at random"}
_LONGEST_LIST = 40


Panel = Inspector[MapEditor, StealersScenario]


# Pieces


def _change(panel: Panel, indexes: Sequence[int], name: str) -> Callable[[object], None]:
    return lambda value: panel.apply("Change piece", lambda s: pieces.change_pieces(s, indexes, **{name: value}))


def _type_into(panel: Panel, indexes: Sequence[int], name: str) -> Callable[[object], str]:
    return panel.typed("Change piece", lambda s, value: pieces.change_pieces(s, indexes, **{name: value}))


def _rename(panel: Panel, index: int) -> Callable[[str], str]:
    """Objectives go from the name that he had before the typing: a half-typed one may be empty, or another's."""
    began = typed = panel.editor.scenario

    def renamed(scenario: StealersScenario, name: str) -> StealersScenario:
        nonlocal began, typed
        began = began if scenario == typed else scenario
        typed = pieces.change_pieces(began, [index], name=name).scenario
        return typed

    return panel.typed("Change piece", renamed)


def _kind_box(panel: Panel, indexes: Sequence[int], kind: str | None) -> QWidget:
    scenario = panel.editor.scenario
    piece = scenario.pieces[indexes[0]]
    kinds = list(scenario.rules.kinds)
    if piece.at is None and (piece.entry or piece.zone):
        kinds = kinds_of(scenario, "stealers" if piece.entry else "marines")
    box = DropDown(
        {name: kind_title(name) for name in kinds},
        kind,
        _change(panel, indexes, "kind"),
        f"Unknown: {kind}" if kind else "Several",
        lambda name: counter_icon({"kind": name}, panel.editor.theme, scenario.rules),
    )
    box.setAccessibleName("Kind")
    return box


def _piece_fields(panel: Panel, indexes: Sequence[int]) -> dict[str, QWidget]:
    scenario = panel.editor.scenario
    chosen = [scenario.pieces[index] for index in indexes]

    fields: dict[str, QWidget] = {}
    kind, standing = shared(piece.kind for piece in chosen), chosen[0].at is not None
    if standing:
        fields["Kind"] = _kind_box(panel, indexes, kind)
    rules = scenario.rules
    if standing and not rules.is_blip(kind or ""):
        facing = shared(piece.facing for piece in chosen)
        fields["Facing"] = Segments(FACING_TITLES, facing, _change(panel, indexes, "facing"), FACING_ICONS)
    if rules.is_blip(kind or ""):
        value, drawn = shared(piece.value for piece in chosen), "Drawn from the bag" if kind == BLIP else "Drawn"
        fields["Value"] = panel.number_box(
            value, 0, 9 if kind == BLIP else 1, _type_into(panel, indexes, "value"), drawn
        )
        fields["Value"].setToolTip("The Stealers that it hides. 0 is a decoy")
    elif kind in rules.kinds and (rules.kinds[kind].psi or any(piece.psi for piece in chosen)):
        psi, own = shared(piece.psi for piece in chosen), f"The kind's own ({rules.kinds[kind].psi})"
        fields["Psi"] = panel.number_box(psi, 0, 99, _type_into(panel, indexes, "psi"), own)
    if (weapon := scenario.rules.weapon_of(kind or "")) and weapon.ammo is not None:
        shots, own = shared(piece.ammo for piece in chosen), f"The weapon's own ({weapon.ammo})"
        fields["Shots"] = panel.number_box(shots, 0, 999, _type_into(panel, indexes, "ammo"), own)
    if len(chosen) == 1:
        fields["Name"] = panel.text_box("Name", chosen[0].name, 60, _rename(panel, indexes[0]))
    if all(scenario.rules.side_of(piece.kind) == "marines" for piece in chosen):
        fields["Squad"] = squad_box(panel, indexes)
    if not standing and chosen[0].zone:
        fields["Placed by"] = DropDown(_DEPLOYERS, chosen[0].deployed_by, _change(panel, indexes, "deployed_by"))
    places = _other_places(panel, chosen)
    if not standing:
        places.pop(("entry", chosen[0].entry) if chosen[0].entry else ("zone", chosen[0].zone or ""), None)
    if places:
        placeholder = "On its square" if standing else "Send elsewhere…"
        fields["Starts"] = DropDown(places, None, partial(_send, panel, indexes), placeholder)
    return fields


def _other_places(panel: Panel, chosen: Sequence[Piece]) -> dict[tuple[str, str], str]:
    scenario = panel.editor.scenario
    sides = {scenario.rules.side_of(piece.kind) for piece in chosen}
    if sides == {"marines"}:
        return {("zone", zone.name): f"To be deployed in {zone.name}" for zone in scenario.zones}
    if sides == {"stealers"}:
        return {("entry", entry.id): f"Lurking at {entry.id}" for entry in scenario.entries}
    return {}


def _send(panel: Panel, indexes: Sequence[int], place: tuple[str, str]) -> None:
    changes = {"at": None, "entry": None, "zone": None, place[0]: place[1]}
    panel.apply("Move piece", lambda s: pieces.change_pieces(s, indexes, **changes))


def pieces_page(panel: Panel, indexes: Sequence[int]) -> QWidget:
    first = panel.editor.scenario.pieces[indexes[0]]
    title = f"Piece on {place_of(first.at or (0, 0))}" if len(indexes) == 1 else counted(len(indexes), "piece")
    return page(title, form(_piece_fields(panel, indexes)))


def queue(panel: Panel, indexes: Sequence[int]) -> QLayout:
    """Pieces that are not on the board, in their order."""
    rows = column(spacing=3)
    for turn, index in enumerate(indexes[:_LONGEST_LIST]):
        swap = partial(pieces.swap_pieces, first=index, second=indexes[turn - 1])
        earlier = icon_button("mdi6.arrow-up", "Earlier", partial(panel.apply, "Reorder pieces", swap))
        earlier.setEnabled(turn > 0)
        more = icon_button("mdi6.pencil-outline", "More about it", partial(_unfold, panel, index))
        remove = icon_button("mdi6.close", "Remove", partial(_remove, panel, index))
        kind = _kind_box(panel, [index], panel.editor.scenario.pieces[index].kind)
        line = row(label(f"{turn + 1}", "muted"), kind, earlier, more, remove, spacing=3)
        line.setStretch(1, 1)
        rows.addLayout(line)
        if index == panel.unfolded:
            rows.addWidget(framed(column(form(_piece_fields(panel, [index])), margin=8), "card"))
    if len(indexes) > _LONGEST_LIST:
        rows.addWidget(note(f"And {len(indexes) - _LONGEST_LIST} more."))
    return rows


def _unfold(panel: Panel, index: int) -> None:
    panel.unfolded = None if panel.unfolded == index else index
    panel.rebuild()


def _remove(panel: Panel, index: int) -> None:
    panel.unfolded = None
    panel.apply("Remove piece", partial(pieces.remove_piece, index=index))


# Doors, entry points and exits


def door_page(panel: Panel, square: Square) -> QWidget:
    def choose(tile: str) -> None:
        panel.apply("Set door", lambda s: floor.set_door(s, square, tile))

    def lock(is_locked: bool) -> None:
        panel.apply("Lock door" if is_locked else "Unlock door", lambda s: furnishings.set_lock(s, square, is_locked))

    states = Segments({CLOSED_DOOR: "Closed", OPEN_DOOR: "Open"}, panel.editor.scenario.tile(square), choose)
    tip = "No piece opens or closes it until an objective unlocks it. It can still be broken."
    locked = switch("Starts locked", lock, on=square in panel.editor.scenario.locked_doors, tip=tip)
    return page(f"Door on {place_of(square)}", form({"Starts": states}), locked)


def way_page(panel: Panel, index: int) -> QWidget:
    way = entries_and_exits.ways_of(panel.editor.scenario)[index]

    def change(name: str, value: object) -> None:
        step = "Change entry point" if isinstance(way, Entry) else "Change exit"
        panel.apply(step, lambda s: entries_and_exits.change_way(s, index, **{name: value}), select=True)

    side = Segments(FACING_TITLES, way.side, partial(change, "side"), FACING_ICONS)
    if not isinstance(way, Entry):
        about = note("A Marine on this square, facing out, can leave the board.")
        locked = switch("Starts locked", partial(change, "locked"), on=way.locked, tip="Until an objective unlocks it.")
        return page(f"Exit on {place_of(way.at)}", form({"Side": side}), locked, about)

    def add(kind: str) -> None:
        panel.apply(f"Add {kind}", lambda s: pieces.add_pieces(s, Piece(kind=kind, entry=s.entries[index].id)))

    rename: Callable[[str], str] = panel.typed(
        "Rename entry point", lambda s, name: entries_and_exits.change_way(s, index, id=name)
    )
    tip = "Nothing comes in until an objective opens it."
    shut = switch("Starts shut", partial(change, "shut"), on=way.shut, tip=tip)
    return page(
        f"Entry point on {place_of(way.at)}",
        form({"Name": panel.text_box("Name", way.id, 60, rename), "Side": side}),
        shut,
        label("Lurking at the start", "strong"),
        queue(panel, pieces.waiting_in(panel.editor.scenario, entry=way.id)),
        row(action("Add a blip", partial(add, BLIP)), action("Add a Stealer", partial(add, "stealer"))),
    )


# Markings


def label_page(panel: Panel, index: int) -> QWidget:
    change: Callable[[str], str] = panel.typed("Change label", lambda s, text: markings.change_label(s, index, text))
    return page("Label", form({"Text": panel.text_box("Text", panel.editor.scenario.labels[index].text, 200, change)}))


def area_page(panel: Panel, kind: AreaKind, index: int) -> QWidget:
    editor = panel.editor
    area = areas_in(editor.scenario, kind)[index]

    def select_floor() -> None:
        editor.select(Selection(floor.floor_among(editor.scenario, area.squares)))

    rename: Callable[[str], str] = panel.typed(
        f"Rename {kind}", lambda s, name: markings.rename_area(s, kind, index, name), select=True
    )
    name = form({"Name": panel.text_box("Name", area.name, 200, rename)})
    shaping = note(native(f"With the {kind} tool, Shift+drag adds squares and Ctrl+drag drops them."))
    tail = row(action("Select its floor", select_floor), action("Delete", partial(editor.delete, f"Delete {kind}")))
    size = counted(len(area.squares), "square")
    if kind == "region":
        used = area.name in named_by_objectives(editor.scenario, "region")
        text = "See its objectives" if used else "Use it in an objective…"
        return page(
            f"Region · {size}",
            name,
            action(text, partial(editor.page_asked.emit, "objectives"), "mdi6.flag-checkered"),
            shaping,
            tail,
        )

    def add_marine() -> None:
        panel.apply("Add marine", lambda s: pieces.add_pieces(s, Piece(kind="marine", zone=s.zones[index].name)))

    def add_squad() -> None:
        panel.apply("Add squad", lambda s: pieces.add_squad_to_zone(s, s.zones[index].name))

    waiting = pieces.waiting_in(editor.scenario, zone=area.name)
    limit: Callable[[int | None], str] = panel.typed(
        "Limit zone", lambda s, most: furnishings.limit_zone(s, index, most)
    )
    fields: dict[str, QWidget] = {
        "In each section": panel.number_box(editor.scenario.zones[index].per_section, 1, 99, limit, "Any number")
    }
    if waiting:
        deployer = shared(editor.scenario.pieces[marine].deployed_by for marine in waiting)
        fields["All placed by"] = DropDown(_DEPLOYERS, deployer, _change(panel, waiting, "deployed_by"), "Several")
    return page(
        f"Deployment zone · {size}",
        name,
        form(fields),
        label("To be deployed, in this order", "strong"),
        queue(panel, waiting),
        row(action("Add a Marine", add_marine), action("Add a squad", add_squad)),
        shaping,
        tail,
    )
