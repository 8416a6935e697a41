"""A banner that appears when a document's file changes on disk."""

import hashlib
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QTimer
from PySide6.QtWidgets import QFrame

from designer.base.document import Document
from designer.base.widgets import button, label, row
from engine.core.errors import FileError
from engine.formats.files import read_bytes
from engine.formats.native.scenario_file import read_scenario

_SETTLE_MS = 200


def _digest(path: Path | None) -> str:
    """Empty if there is no file to read."""
    try:
        return hashlib.sha256(read_bytes(path)).hexdigest() if path else ""
    except FileError:
        return ""


class DiskWatch(QFrame):
    def __init__(self, document: Document[Any]) -> None:
        super().__init__()
        self.document = document
        self.message = label(wrap=True)
        self.reload_button = button("Reload", self.reload, "mdi6.reload")
        self.keep_button = button("Keep mine", self.keep_mine)
        self.setProperty("role", "banner")
        layout = row(self.message, self.reload_button, self.keep_button, margin=6)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._watcher = QFileSystemWatcher(self)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.look)
        self._watcher.fileChanged.connect(lambda: self._settle.start())
        self._watcher.directoryChanged.connect(lambda: self._settle.start())
        if document.disk_digest is None:
            self.accept_disk()
        else:  # recovered work, whose file may have changed since the crash
            self.hide()
            self._settle.start()

    def differs(self) -> bool:
        """The file is no longer what was last read or written."""
        return _digest(self.document.path) != self.document.disk_digest

    def accept_disk(self) -> None:
        """Take the file as it is now for the known one."""
        self.document.disk_digest = _digest(self.document.path)
        self.document.file_changed.emit()
        self._watch()
        self.hide()

    def _watch(self) -> None:
        # An editor that saves by renaming takes the watched file away, so its folder is watched too.
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if path := self.document.path:
            self._watcher.addPaths([str(part) for part in (path, path.parent) if part.exists()] or ["."])

    def look(self) -> None:
        self._watch()
        path = self.document.path
        if path is None or not self.differs():
            self.hide()
            return
        if path.exists():
            self.message.setText(f"{path.name} was changed by another program. Reloading can be undone.")
        else:
            self.message.setText(f"{path.name} was deleted or moved. Save to write it again.")
            self.document.undo_stack.resetClean()
        self.reload_button.setVisible(path.exists())
        self.show()

    def reload(self) -> None:
        assert self.document.path is not None
        try:
            scenario = read_scenario(self.document.path)
            if scenario.game != self.document.scenario.game:
                raise FileError(self.document.path, "it is now a scenario for the other game")
        except FileError as failure:
            self.message.setText(f"It cannot be reloaded. {failure}")
            return
        if self.document.edit(scenario, "Reload"):
            self.document.undo_stack.setClean()
            self.accept_disk()

    def keep_mine(self) -> None:
        self.document.undo_stack.resetClean()
        self.accept_disk()
