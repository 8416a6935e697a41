"""Choosing a Marine's squad, and a squad's name and marking."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from designer.base.forms.controls import DropDown, form
from designer.base.theme import Theme
from designer.base.widgets import framed, icon_button, row
from designer.canvas.inspector import Inspector, page, shared
from designer.stealers.draw.counters import marking_icon
from designer.stealers.edit.map_editor import MapEditor
from engine.stealers.edits import pieces, squads
from engine.stealers.scenario.model import MARKINGS, Marking, StealersScenario

_MOST_LISTED = 20

Panel = Inspector[MapEditor, StealersScenario]


def marking_box(chosen: Marking | None, choose: Callable[[Marking], object], theme: Theme) -> QWidget:
    titles = {marking: marking.capitalize() for marking in MARKINGS}
    box = DropDown(titles, chosen, choose, "The next one free", partial(marking_icon, theme=theme))
    box.setAccessibleName("Marking")
    return box


def squad_box(panel: Panel, indexes: Sequence[int]) -> QWidget:
    """Puts these Marines into a squad, a new one, or none."""
    scenario = panel.editor.scenario
    choices = {"": "None"} | {squad.name: squad.name for squad in scenario.squads}
    choices.setdefault(squads.new_squad_name(scenario), "A new squad")

    def choose(name: str) -> None:
        panel.apply("Change squad", lambda s: pieces.change_pieces(s, indexes, squad=name or None))

    def icon_of(name: str) -> QIcon:
        marking = scenario.marking_of(name)
        return marking_icon(marking, panel.editor.theme) if marking else QIcon()

    box = DropDown(choices, shared(scenario.pieces[index].squad or "" for index in indexes), choose, "Several", icon_of)
    box.setAccessibleName("Squad")
    return box


def _fields(panel: Panel, index: int) -> tuple[QWidget, QWidget, QWidget]:
    """Its name, its marking, and the button that disbands it."""
    squad = panel.editor.scenario.squads[index]

    def mark(marking: Marking) -> None:
        panel.apply("Change marking", lambda s: squads.mark_squad(s, index, marking))

    rename: Callable[[str], str] = panel.typed("Rename squad", lambda s, name: squads.rename_squad(s, index, name))
    disband = partial(panel.apply, "Disband squad", partial(squads.disband_squad, index=index))
    return (
        panel.text_box("Squad's name", squad.name, 200, rename),
        marking_box(squad.marking, mark, panel.editor.theme),
        icon_button("mdi6.close", "Disband it. Its Marines stay", disband),
    )


def squad_page(panel: Panel, index: int) -> QWidget:
    name, marking, disband = _fields(panel, index)
    return page("Squad", form({"Name": framed(row(name, disband, spacing=3)), "Marking": marking}))


def squads_page(panel: Panel) -> QWidget:
    lines = [
        row(*_fields(panel, index), spacing=3) for index in range(len(panel.editor.scenario.squads[:_MOST_LISTED]))
    ]
    for line in lines:
        line.setStretch(0, 1)
        line.setStretch(1, 1)
    return page("Squads", *lines)
