"""The inspector's pages for objects, consoles and ladders."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from designer.base.forms.controls import Segments, action, form, note, switch
from designer.base.widgets import column, icon_button, row
from designer.canvas.inspector import page
from designer.stealers.edit.guide import link_button
from designer.stealers.edit.squad_forms import Panel
from engine.core.briefing import Wording
from engine.stealers.edits import furnishings
from engine.stealers.edits.selection import Selection, Thing
from engine.stealers.scenario.model import Object
from engine.stealers.scenario.squares import SideId, Square, place_of

_SIDES: dict[SideId, str] = {"marines": "Marines", "stealers": "Stealers"}
_MOST_LISTED = 20


def _to_objectives(panel: Panel, text: str) -> QWidget:
    return action(text, partial(panel.editor.page_asked.emit, "objectives"), "mdi6.flag-checkered")


def _change(panel: Panel, index: int, **changes: object) -> None:
    panel.apply("Change object", lambda s: furnishings.change_object(s, index, **changes), select="at" in changes)


def object_page(panel: Panel, index: int) -> QWidget:
    thing = panel.editor.scenario.objects[index]

    def typed(name: str) -> Callable[[object], str]:
        return panel.typed("Change object", lambda s, value: furnishings.change_object(s, index, **{name: value}))

    def flag(name: str, on: bool) -> QWidget:
        field = Object.model_fields[name]
        return switch(
            str(field.title), lambda value: _change(panel, index, **{name: value}), on=on, tip=field.description or ""
        )

    toughness = panel.number_box(thing.toughness, 1, 20, typed("toughness"))
    fields = {
        "Name": panel.text_box("Name", thing.id, 60, typed("id")),
        "Called": panel.text_box("Called", thing.name, 60, typed("name")),
        "Hits": panel.number_box(thing.hits, 1, 99, typed("hits"), "Nothing harms it"),
        "Hit on": toughness,
        "Wanders": panel.number_box(thing.wanders, 0, 99, typed("wanders")),
    }
    if thing.hits_taken:
        fields["Hits taken"] = panel.number_box(thing.hits_taken, 0, 98, typed("hits_taken"))
    for title, name in (("Name", "id"), ("Called", "name"), ("Hit on", "toughness"), ("Wanders", "wanders")):
        fields[title].setToolTip(Object.model_fields[name].description or "")
    panel.keep_current(lambda: toughness.setEnabled(bool(panel.editor.scenario.objects[index].hits)))
    flags = [flag("portable", thing.portable), flag("blocks", thing.blocks)]
    if thing.carried or any(piece.at == thing.at for piece in panel.editor.scenario.pieces):
        flags.append(flag("carried", thing.carried))
    later = action("Start off the map", partial(_change, panel, index, at=None, carried=False))
    later.setToolTip("An objective's effect can place it later")
    delete = action("Delete", partial(panel.apply, "Delete object", partial(furnishings.remove_object, index=index)))
    title = f"Object on {place_of(thing.at or (0, 0))}"
    return page(title, form(fields), *flags, _to_objectives(panel, "Use it in an objective…"), row(later, delete))


def _absent(panel: Panel) -> list[tuple[int, Object]]:
    return [(index, thing) for index, thing in enumerate(panel.editor.scenario.objects) if thing.at is None][
        :_MOST_LISTED
    ]


def absent_objects_page(panel: Panel) -> Iterator[QWidget]:
    lines = []
    for index, thing in _absent(panel):
        remove = partial(panel.apply, "Delete object", partial(furnishings.remove_object, index=index))
        lines.append(row(note(thing.id), icon_button("mdi6.close", "Delete it", remove)))
    if lines:
        about = note("An objective's effect can place one. To start with it, select a square.")
        yield page("Objects off the map", column(*lines, spacing=3), about)


def placing_links(panel: Panel, square: Square) -> list[QWidget]:
    return [
        link_button(f"Put “{thing.id}” here", partial(_change, panel, index, at=square), "mdi6.package-variant-closed")
        for index, thing in _absent(panel)
    ]


def console_page(panel: Panel, square: Square) -> QWidget:
    scenario, title = panel.editor.scenario, f"Console on {place_of(square)}"
    own = (index for index, trigger in enumerate(scenario.objectives) if trigger.when == "use" and trigger.at == square)
    if (index := next(own, None)) is None:
        return page(
            title, note("It is a step of the mission, whose card sets its cost."), _to_objectives(panel, "See its card")
        )
    console = scenario.objectives[index]

    def typed(name: str) -> Callable[[object], str]:
        return panel.typed("Change console", lambda s, value: furnishings.change_console(s, index, **{name: value}))

    def choose(side: SideId) -> None:
        panel.apply("Change console", lambda s: furnishings.change_console(s, index, side=side))

    fields = {
        "Name": panel.text_box("Name", console.name, 200, typed("name")),
        "AP": panel.number_box(console.ap, 0, 99, typed("ap")),
        "Used by": Segments(_SIDES, console.side, choose),
    }
    sentence = note("It does nothing yet.")
    if console.effects:
        panel.keep_current(
            lambda: sentence.setText(Wording(panel.editor.scenario).sentence(panel.editor.scenario.objectives[index]))
        )
    return page(title, form(fields), sentence, _to_objectives(panel, "Say what it does…"))


def ladder_page(panel: Panel, index: int) -> QWidget:
    editor, costs = panel.editor, panel.editor.scenario.rules.costs

    def go_to(end: Square) -> None:
        editor.select(Selection.of(Thing("ladder", end)))
        editor.view.keep_in_sight([place_of(end)])

    ends = [
        link_button(f"The end on {place_of(end)}", partial(go_to, end), "mdi6.ladder")
        for end in editor.scenario.ladders[index]
    ]
    about = f"Climbing costs a Marine {costs.marine_climb} AP, and a Stealer or blip {costs.stealer_climb}."
    return page(f"Ladder {index + 1}", column(*ends, spacing=3), note(f"{about} Drag an end to move it."))
