"""The strip that says that the lab's games go on from a position of a playtest."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.base.widgets import button, column, framed, label, row
from designer.canvas.mode import StartingPoint
from engine.analysis.findings.wording import knowledge_text
from engine.games import game_of


class StartingPointStrip(QWidget):
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=True)
        line = row(self.text, button("Analyse the whole game", self.left.emit, "mdi6.skip-previous"))
        line.setContentsMargins(12, 4, 8, 4)
        line.setStretch(0, 1)
        self.setLayout(column(framed(line, "banner")))
        self.hide()

    def describe(self, start: StartingPoint | None) -> None:
        self.setVisible(start is not None)
        if start is not None:
            secrets = knowledge_text(game_of(start.recording.scenario), start.viewer)
            self.text.setText(
                f"Games go on from turn {start.turn} of your playtest, {secrets}. Any change takes effect from there."
            )
