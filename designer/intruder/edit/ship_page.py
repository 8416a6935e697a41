"""The inspector's page for the whole ship: the pool and the powers."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from designer.base.forms.controls import note, switch
from designer.base.widgets import button, column, framed, label
from designer.canvas.inspector import page
from designer.intruder.draw import names
from designer.intruder.edit.pages import Panel
from engine.intruder.edits import pieces
from engine.intruder.edits.repairs import mended
from engine.intruder.scenario.model import MAX_PIECES, Scenario
from engine.intruder.scenario.terms import CounterKind, Power

_POOL: dict[CounterKind, str] = {"intruder": "Intruders", "animal": "Animals", "dummy": "Dummies"}
_MENDING = (
    "This file has parts that the map cannot show. Mending numbers doubled ids, moves pieces that are in no room "
    "to the first, and removes links and exits that lead nowhere."
)


def ship_page(panel: Panel) -> QWidget:
    scenario, lines = panel.editor.scenario, column()
    if mended(scenario) != scenario:
        mend = button("Mend", partial(panel.apply, "Mend the ship", mended), "mdi6.auto-fix")
        lines.addWidget(framed(column(label(_MENDING, "warning", wrap=True), mend, margin=8), "card"))
    ducts = sum(link.kind == "duct" for link in scenario.links)
    counts = (
        names.counted(len(scenario.rooms), "room"),
        names.counted(len(scenario.links) - ducts, "door"),
        names.counted(ducts, "duct"),
        f"{len(scenario.crew)} crew",
        names.counted(len(scenario.items), "item"),
        names.counted(len(scenario.counters), "counter"),
    )
    dealing = note()
    panel.keep_current(lambda: dealing.setText(_dealing(panel.editor.scenario)))
    summary = label(", ".join(counts) + ".", wrap=True)
    powers = note("Its unknown powers are drawn from the deck. It has the known ones from the start.")
    pool = label("Pool of counters", "heading"), _pool(panel), dealing
    lines.addWidget(page("The ship", summary, *pool, _powers(panel), powers))
    return framed(lines)


def _number_box(panel: Panel, name: str, step: str, number: int, most: int, edit: partial[Scenario]) -> QWidget:
    box = panel.number_box(number, 0, most, panel.typed(step, lambda scenario, typed: edit(scenario, number=typed)))
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    return box


def _pool(panel: Panel) -> QGridLayout:
    grid, pool = QGridLayout(), dict(panel.editor.scenario.pool)
    grid.setVerticalSpacing(2)
    for index, (kind, title) in enumerate(_POOL.items()):
        grid.addWidget(label(title), 0, index)
        edit = partial(pieces.set_pool, kind=kind)
        grid.addWidget(_number_box(panel, title, "Change the pool", pool[kind], MAX_PIECES, edit), 1, index)
    return grid


def _dealing(scenario: Scenario) -> str:
    pool, dealt = scenario.pool, sum(counter.kind is None for counter in scenario.counters)
    left = pool.intruder + pool.animal + pool.dummy - dealt
    if left >= 0 and dealt >= pool.intruder:
        return f"{dealt} dealt face down, with every Intruder among them; {left} left in the not-used box."
    return (
        f"The map has {names.counted(dealt, 'hidden counter')}. "
        "It needs one for each Intruder here, and no more than the pool holds."
    )


def _powers(panel: Panel) -> QGridLayout:
    def set_known(power: Power, is_known: bool) -> None:
        panel.apply(step, partial(pieces.set_power, deck="known_powers", power=power, number=int(is_known)))

    scenario, table, step = panel.editor.scenario, QGridLayout(), "Change the powers"
    table.setVerticalSpacing(2)
    table.setColumnStretch(0, 1)
    for index, heading in enumerate(
        (label("Powers", "heading"), label("In the deck", "muted"), label("Known", "muted"))
    ):
        table.addWidget(heading, 0, index)
    for line, power in enumerate(get_args(Power), 1):
        title, edit = names.POWERS[power], partial(pieces.set_power, deck="powers", power=power)
        table.addWidget(label(title), line, 0)
        table.addWidget(
            _number_box(panel, f"{title} in the deck", step, scenario.powers.count(power), 100, edit), line, 1
        )
        if power != "none":
            known = switch("", partial(set_known, power), on=power in scenario.known_powers)
            known.setAccessibleName(f"{title} known")
            table.addWidget(known, line, 2, Qt.AlignmentFlag.AlignCenter)
    return table
