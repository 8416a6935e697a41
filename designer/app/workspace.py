"""One tab: a document and its three modes."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from designer.app.disk_watch import DiskWatch
from designer.base import dialogs
from designer.base.context import Context
from designer.base.document import Document
from designer.base.lazy import load_part
from designer.base.widgets import column
from designer.canvas.mode import Mode, StartingPoint
from engine.core.recording import Recording


@dataclass(frozen=True)
class ModeEntry:
    """`module` offers the mode's class as its `PART`, and is imported on first use to keep start-up short."""

    title: str
    module: str
    icon: str
    keys: str
    tip: str


MODES = {
    "design": ModeEntry("Design", "designer.design.mode", "mdi6.pencil-ruler", "F4", "Draw and edit the scenario"),
    "playtest": ModeEntry("Playtest", "designer.playtest.mode", "mdi6.play", "F5", "Play a copy of the scenario"),
    "analyse": ModeEntry("Analyse", "designer.lab.mode", "mdi6.chart-bar", "F6", "Let bots play thousands of games"),
}


class Workspace(QWidget):
    mode_changed = Signal()
    hint_changed = Signal()

    def __init__(self, context: Context, document: Document[Any]) -> None:
        super().__init__()
        self.context = context
        self.document = document
        document.setParent(self)
        self.modes: dict[str, Mode] = {}
        self.mode_id = "design"
        self.disk = DiskWatch(document)
        self._stack = QStackedWidget()
        self.setLayout(column(self.disk, self._stack, spacing=0))
        self._build(self.mode_id)
        # Queued, so that the dialog does not open in the middle of a stroke's last event.
        document.refused.connect(self._explain_refusal, Qt.ConnectionType.QueuedConnection)

    def _explain_refusal(self, edit: str, cause: str) -> None:
        dialogs.tell(self, f"{edit}: not done.", f"The scenario could not be opened again with this change.\n\n{cause}")

    @property
    def mode(self) -> Mode:
        return self.modes[self.mode_id]

    def _build(self, mode_id: str) -> Mode:
        if mode_id not in self.modes:
            mode = load_part(MODES[mode_id].module, Mode)(self.context, self.document)
            mode.hint_changed.connect(self.hint_changed)
            mode.watch_asked.connect(self.watch)
            mode.analysis_asked.connect(self.analyse)
            mode.mode_asked.connect(self.show_mode)
            self._stack.addWidget(mode)
            self.modes[mode_id] = mode
        return self.modes[mode_id]

    def show_mode(self, mode_id: str) -> None:
        if mode_id == self.mode_id:
            return
        before, after = self.mode, self._build(mode_id)
        before.left()
        self.mode_id = mode_id
        self._stack.setCurrentWidget(after)
        if mode_id != "design":  # going back finds the editor as it was
            after.view.take_camera(before.view)
        after.view.setFocus()
        after.entered()
        self.mode_changed.emit()

    def watch(self, recording: Recording) -> None:
        """Open a recording in Playtest mode."""
        self._build("playtest").open_recording(recording)
        self.show_mode("playtest")

    def analyse(self, start: StartingPoint) -> None:
        self._build("analyse").start_from(start)
        self.show_mode("analyse")

    def shut_down(self) -> None:
        for mode in self.modes.values():
            mode.shut_down()
