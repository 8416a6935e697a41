"""The status line: what the tool does, passing messages, and the live gauge."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStatusBar

from designer.base.widgets import ElidedLabel, plain_tip, set_role

_MESSAGE_MS = 6000


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self._hint = ""
        self.line = ElidedLabel(role="muted")
        self.line.setContentsMargins(6, 3, 6, 3)
        self.addPermanentWidget(self.line, 1)
        self._timer = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._timer.timeout.connect(lambda: self._show(self._hint, "muted"))

    def set_hint(self, hint: str) -> None:
        if hint != self._hint:
            self._hint = hint
            self._timer.stop()
            self._show(hint, "muted")

    def say(self, text: str) -> None:
        self._show(text, "warning")
        self._timer.start()

    def _show(self, text: str, role: str) -> None:
        self.line.setText(text)
        self.line.setToolTip(plain_tip(text))
        set_role(self.line, role)
