"""“Simulate from here”: how the present position ends when bots play it on."""

from PySide6.QtWidgets import QWidget

from designer.base.context import Context
from designer.base.widgets import column, icon_button, label, row
from designer.lab.runner import Job, Runner
from designer.lab.shares import ShareBar
from designer.playtest.model.controller import GameController
from engine.analysis.findings.wording import counted, knowledge_text
from engine.analysis.running.batch import Plan
from engine.analysis.studies.simulate import Simulation

_GAMES = 1000


class OddsPanel(QWidget):
    """Shows while its answer is that of the position on the map."""

    def __init__(self, context: Context, analyse: QWidget) -> None:
        super().__init__()
        self._context = context
        self._asked: tuple[object, int] | None = None
        self.job: Job | None = None
        self.bar = ShareBar(context)
        self._method = label(role="muted", wrap=True)
        close = icon_button("mdi6.close", "Stop, and put these odds away", self.dismiss)
        heading = row(label("From here", "heading"), None, close)
        self.setLayout(column(heading, self.bar, self._method, row(analyse, None), spacing=3))
        self.hide()

    def simulate(self, playing: GameController) -> None:
        self.dismiss()
        session, viewer = playing.session, playing.viewer
        self._asked = (session.state, viewer)
        position = session.recording(here=True)
        self.job = self._context.service(Runner).simulate_from(position, Plan(_GAMES), viewer=viewer)
        self.job.progressed.connect(self._show)
        self.job.finished.connect(self._show)
        self.job.failed.connect(self._failed)
        self.bar.set_summary(session.game, None)
        self._method.setText("Playing…")
        self.show()

    def follow(self, playing: GameController | None) -> None:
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
        self.bar.set_summary(simulation.trial.game, simulation.summary)
        secrets = knowledge_text(simulation.trial.game, self._asked[1])
        self._method.setText(f"{counted(simulation.games, 'game')} by standard bots, {secrets}.")

    def _failed(self, cause: str) -> None:
        self._method.setText(f"No odds: {cause}")
