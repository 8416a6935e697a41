"""Choosing who leaves in a shuttle (I33)."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from designer.base import dialogs
from designer.base.forms.controls import switch
from designer.base.widgets import column, framed, label, no_mnemonic, scrolled
from designer.intruder.draw import names, pieces
from designer.intruder.play.orders import Offers
from designer.playtest.table import Host
from engine.intruder import previews
from engine.intruder.rules.view import IntruderView


class BoardingDialog(QDialog):
    """A tick for each of the crew in the bay. The launcher, and whoever has boarded, keep their seats."""

    def __init__(self, parent: QWidget, offers: Offers, launcher: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Who boards the shuttle?")
        position, rules = offers.position, offers.scenario.rules
        room, self._seats = position["crew"][launcher]["room"], rules.self_destruct.shuttle_seats
        self._seated = previews.passengers(position, launcher, self._seats, are_chosen=True)
        here = list(dict.fromkeys([*self._seated, *offers.crew_in(room)]))
        self.ticks = {}
        for index, crew_id in enumerate(here):
            notes = "; ".join(pieces.belongings(rules, position, room, crew_id))
            text = no_mnemonic(offers.titles[crew_id] + (notes and f" ({notes})"))
            self.ticks[crew_id] = switch(text, lambda _: self._count(), on=index < self._seats)
        self._tally = label("", "muted", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Launch", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(scrolled(framed(column(*self.ticks.values(), None))), self._tally, buttons, margin=14))
        self.setMinimumWidth(340)
        self._count()

    def _count(self) -> None:
        taken = sum(tick.isChecked() for tick in self.ticks.values())
        for crew_id, tick in self.ticks.items():
            tick.setEnabled(crew_id not in self._seated and (tick.isChecked() or taken < self._seats))
        self._tally.setText(
            f"{taken} of {names.counted(self._seats, 'seat')} taken. {len(self.ticks) - taken} left behind."
        )

    def boarders(self) -> list[str]:
        return [crew_id for crew_id, tick in self.ticks.items() if tick.isChecked() and crew_id not in self._seated]


def board_and_launch(host: Host[IntruderView], offers: Offers, launcher: str) -> None:
    dialog = BoardingDialog(host.view, offers, launcher)
    if len(dialog.ticks) == 1 or dialogs.run_dialog(dialog):
        host.play(*(f"board {crew_id}" for crew_id in dialog.boarders()), f"launch {launcher}")
