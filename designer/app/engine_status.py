"""The status bar's word on a slow engine. It has the fast one built, and hands it to the workers."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QToolButton

from designer.base import dialogs
from designer.base.icons import icon
from designer.base.widgets import plain_tip
from engine import build

_LOOK_MS = 1000
_MEANWHILE = "This takes a few minutes, once. Everything works meanwhile, but the bots are slow. Now: {}."


class EngineStatus(QToolButton):
    """Made only when the engine runs as plain Python."""

    built = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setIcon(icon("mdi6.snail"))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.clicked.connect(lambda: dialogs.tell(self, self.text(), self._notice))
        self._builder = None if build.wants_plain() else build.start_building()
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()
        self._look()

    def _look(self) -> None:
        if self._builder is not None and self._builder.poll() is None:
            self._show("Building the fast engine…", _MEANWHILE.format(build.progress()))
            return
        self._timer.stop()
        if notice := build.slow_notice():
            self._show("Slow engine", notice)
        else:
            self.hide()
            self.built.emit()

    def _show(self, text: str, notice: str) -> None:
        self._notice = notice
        self.setText(text)
        self.setToolTip(plain_tip(notice))
