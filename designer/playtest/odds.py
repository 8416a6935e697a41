"""“Simulate from here”: how the present position ends when bots play it on."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.lab.runner import Job, Runner
from designer.playtest.playing import Playing
from designer.playtest.words import counted
from designer.shell.context import Context
from designer.shell.widgets import column, icon_button, label, row
from engine.analysis.batch import Plan
from engine.analysis.simulation import Simulation
from engine.core.runtime.state import DRAW, NOBODY

_GAMES = 1000


class _Bar(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.shares: dict[int, float] = {}
        self.setFixedHeight(10)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, left = self._context.theme, 0.0
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.border))
            for winner, share in self.shares.items():
                painter.fillRect(QRectF(left, 0, share * self.width(), self.height()), QColor(theme.sides[winner]))
                left += share * self.width()


class OddsPanel(QWidget):
    """Shows while its answer is that of the position on the map."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._asked: tuple[object, int] | None = None
        self.job: Job | None = None
        self._bar = _Bar(context)
        self.figures = label(role="strong", wrap=True)
        self._method = label(role="muted", wrap=True)
        close = icon_button("mdi6.close", "Stop, and put these odds away", self.dismiss)
        heading = row(label("From here", "heading"), None, close)
        self.setLayout(column(heading, self._bar, self.figures, self._method, spacing=3))
        self.hide()

    def simulate(self, playing: Playing) -> None:
        self.dismiss()
        session, viewer = playing.session, playing.viewer
        self._asked = (session.state, viewer)
        position = session.recording(here=True)
        self.job = self._context.service(Runner).simulate_from(position, Plan(_GAMES), viewer=viewer)
        self.job.progressed.connect(self._show)
        self.job.finished.connect(self._show)
        self.job.failed.connect(self._failed)
        self._bar.shares = {}
        self.figures.setText("Playing…")
        self._method.clear()
        self.show()

    def follow(self, playing: Playing | None) -> None:
        if self._asked is not None and (playing is None or self._asked != (playing.session.state, playing.viewer)):
            self.dismiss()

    def dismiss(self) -> None:
        if self.job is not None:
            self.job.cancel()
        self.job = self._asked = None
        self.hide()

    def _show(self, simulation: Simulation) -> None:
        if not simulation.games or self._asked is None:
            return
        summary, sides = simulation.summary, simulation.trial.game.sides
        self._bar.shares = {winner: summary.rate(winner).value for winner in (0, DRAW, 1)}
        self._bar.update()
        titles = {0: sides[0].title, DRAW: "draw", 1: sides[1].title}
        shares = (
            f"{titles[winner]} {share:.0%}" for winner, share in self._bar.shares.items() if share or winner != DRAW
        )
        self.figures.setText(" · ".join(shares))
        secrets = "with every secret as it is" if self._asked[1] == NOBODY else "with what you cannot see dealt afresh"
        games = counted(simulation.games, "game")
        self._method.setText(f"±{100 * summary.margin:.0f} points (95%), from {games} by standard bots, {secrets}.")

    def _failed(self, cause: str) -> None:
        self.figures.setText(f"No odds: {cause}")
