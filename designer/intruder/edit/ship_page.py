"""The inspector's page for the whole ship: the pool and the powers."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout

from designer.base.widgets import button, column, framed, label, set_role
from designer.intruder.draw import names
from designer.intruder.edit.bench import Bench
from designer.intruder.edit.fields import NumberField, Page, switch
from engine.intruder.edits import pieces
from engine.intruder.edits.repairs import mended
from engine.intruder.scenario.model import MAX_PIECES
from engine.intruder.scenario.terms import CounterKind, Power

_POOL: dict[CounterKind, str] = {"intruder": "Intruders", "animal": "Animals", "dummy": "Dummies"}
_MENDING = (
    "This file has parts that the map cannot show. Mending numbers doubled ids, moves pieces that are in no room "
    "to the first, and removes links and exits that lead nowhere."
)


class ShipPage(Page):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.pool = {
            kind: NumberField(title, 0, MAX_PIECES, partial(self._set_pool, kind)) for kind, title in _POOL.items()
        }
        self.deck: dict[Power, NumberField] = {}
        self.known: dict[Power, QCheckBox] = {}
        self._summary, self._dealing = label("", wrap=True), label("", "muted", wrap=True)
        mend = button("Mend", partial(bench.edit, "Mend the ship", mended), "mdi6.auto-fix")
        self._mending = framed(column(label(_MENDING, "warning", wrap=True), mend, margin=8), "card")
        pool = QGridLayout()
        pool.setVerticalSpacing(2)
        for index, (kind, field) in enumerate(self.pool.items()):
            pool.addWidget(label(_POOL[kind]), 0, index)
            pool.addWidget(field, 1, index)
        self.setLayout(
            column(
                self._mending,
                label("The ship", "heading"),
                self._summary,
                label("Pool of counters", "heading"),
                pool,
                self._dealing,
                self._powers_table(),
                label(
                    "Its unknown powers are drawn from the deck. It has the known ones from the start.",
                    "muted",
                    wrap=True,
                ),
            )
        )

    def _powers_table(self) -> QGridLayout:
        table = QGridLayout()
        table.setVerticalSpacing(2)
        table.setColumnStretch(0, 1)
        for index, (text, role) in enumerate((("Powers", "heading"), ("In the deck", "muted"), ("Known", "muted"))):
            table.addWidget(heading := label(text), 0, index)
            set_role(heading, role)
        for line, power in enumerate(get_args(Power), 1):
            title = names.POWERS[power]
            self.deck[power] = NumberField(f"{title} in the deck", 0, 100, partial(self._set_deck, power))
            table.addWidget(label(title), line, 0)
            table.addWidget(self.deck[power], line, 1)
            if power != "none":
                self.known[power] = switch("")
                self.known[power].setAccessibleName(f"{title} known")
                self.known[power].clicked.connect(partial(self._set_known, power))
                table.addWidget(self.known[power], line, 2, Qt.AlignmentFlag.AlignCenter)
        return table

    def _set_pool(self, kind: CounterKind, number: int) -> None:
        self.bench.edit("Change the pool", partial(pieces.set_pool, kind=kind, number=number), f"pool {kind}")

    def _set_deck(self, power: Power, number: int) -> None:
        if not self.bench.edit(
            "Change the powers", partial(pieces.set_power, deck="powers", power=power, number=number), power
        ):
            self.fill()

    def _set_known(self, power: Power, _checked: bool = False) -> None:
        number = int(self.known[power].isChecked())
        self.bench.edit("Change the powers", partial(pieces.set_power, deck="known_powers", power=power, number=number))

    def fill(self) -> None:
        scenario = self.bench.scenario
        ducts = sum(link.kind == "duct" for link in scenario.links)
        counts = (
            names.counted(len(scenario.rooms), "room"),
            names.counted(len(scenario.links) - ducts, "door"),
            names.counted(ducts, "duct"),
            f"{len(scenario.crew)} crew",
            names.counted(len(scenario.items), "item"),
            names.counted(len(scenario.counters), "counter"),
        )
        self._summary.setText(", ".join(counts) + ".")
        for kind, field in self.pool.items():
            field.display(getattr(scenario.pool, kind))
        dealt = sum(counter.kind is None for counter in scenario.counters)
        left = sum(field.value() for field in self.pool.values()) - dealt
        self._dealing.setText(
            f"{dealt} dealt face down, with every Intruder among them; {left} left in the not-used box."
            if left >= 0 and dealt >= scenario.pool.intruder
            else f"The map has {names.counted(dealt, 'hidden counter')}. "
            "It needs one for each Intruder here, and no more than the pool holds."
        )
        for power, field in self.deck.items():
            field.display(scenario.powers.count(power))
        for power, box in self.known.items():
            box.setChecked(power in scenario.known_powers)
        self._mending.setVisible(mended(scenario) != scenario)
