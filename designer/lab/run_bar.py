"""Run and Cancel, the progress between them, and where the games are played."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QInputDialog, QProgressBar, QWidget

from designer.base import dialogs
from designer.base.context import Context
from designer.base.widgets import button, column, label, row
from designer.lab.questions import Question
from engine.analysis.findings.wording import counted

_STEPS = 1000


class RunBar(QWidget):
    run_asked = Signal()
    cancel_asked = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.run_button = button("Run", self.run_asked.emit, "mdi6.play", primary=True)
        self._cancel_button = button("Cancel", self.cancel_asked.emit, "mdi6.stop")
        self._progress = QProgressBar(maximum=_STEPS)
        for shifting in (self.run_button, self._cancel_button):  # or the focus jumps when one is hidden
            shifting.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._cluster_note = label(role="muted", wrap=True)
        self.setLayout(
            column(self._cluster_note, row(self.run_button, self._progress, self._cancel_button), spacing=10)
        )

    @property
    def scheduler(self) -> str | None:
        return self._context.setting("lab/scheduler", "") or None

    def choose_cluster(self) -> None:
        dialog = QInputDialog(self)
        dialog.setWindowTitle("Play on a Dask cluster")
        dialog.setLabelText(
            "The scheduler's address, such as tcp://host:8786.\nLeave it empty to play on this computer."
        )
        dialog.setTextValue(self.scheduler or "")
        if dialogs.run_dialog(dialog):
            self._context.settings.setValue("lab/scheduler", dialog.textValue().strip())
            self._show_cluster()

    def _show_cluster(self) -> None:
        self._cluster_note.setText(f"Plays on the cluster at {self.scheduler}")
        self._cluster_note.setVisible(self.scheduler is not None)

    def show_question(self, question: Question) -> None:
        self._show_cluster()
        self.run_button.setText(question.verb)
        self.run_button.setVisible(not question.is_running)
        self._cancel_button.setVisible(question.is_running)
        self._progress.setVisible(question.is_running)
        latest = question.job.result if question.job else None
        self._progress.setValue(round(_STEPS * latest.progress) if latest else 0)
        self._progress.setFormat(counted(latest.games, "game") + question.time_left() if latest else "Starting…")
