"""Unsaved work is kept in a folder of the running window's own, and offered again if that window never closed."""

import os
import shutil
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QTimer

from designer.base.context import Context, Service
from designer.base.document import Document
from engine.core.data import to_data
from engine.core.errors import DataError, FileError
from engine.core.model import FORMAT, Scenario
from engine.formats.files import MAX_FILE, delete_file, os_cause, read_bytes, write_atomically
from engine.formats.json_text import format_json, parse_json
from engine.formats.native.migration import migrated
from engine.formats.native.scenario_file import scenario_from_data

DELAY_MS = 1000


@dataclass(frozen=True)
class UnsavedWork:
    """`file` is the recovery file; `path` is the user's own, if the work had one.

    `disk_digest` is of the user's file as the work last knew it.
    """

    file: Path
    scenario: Scenario
    path: Path | None
    disk_digest: str


def _lock(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # only its owner's death frees it, never its age
    return lock


def _read(file: Path) -> UnsavedWork:
    data = parse_json(read_bytes(file, 2 * MAX_FILE), file)  # a scenario at the limit grows when it is indented
    try:
        data = migrated(data, "recovery file")
        path = Path(str(data["path"])) if data.get("path") else None
        return UnsavedWork(file, scenario_from_data(data.get("scenario")), path, str(data.get("disk_digest", "")))
    except DataError as failure:
        raise FileError(file, failure) from None


class Recovery(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._folder = context.home / "recovery" / uuid.uuid4().hex
        self._locks: dict[Path, QLockFile] = {}
        self._written: dict[str, tuple[Scenario, Path | None, str | None]] = {}
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.write_now)

    def follow(self, document: Document[Any]) -> None:
        document.changed.connect(self._write_soon)
        document.file_changed.connect(self._write_soon)
        self._write_soon()

    def _write_soon(self) -> None:
        if not self._timer.isActive():  # steady editing must not put it off for ever
            self._timer.start()

    def write_now(self) -> bool:
        """Make the folder hold exactly the unsaved documents. False if it cannot."""
        unsaved = {document.id: document for document in self.context.documents if document.is_modified}
        try:
            for document in unsaved.values():
                self._write(document)
            for gone in self._written.keys() - unsaved.keys():
                delete_file(self._folder / f"{gone}.json")
                del self._written[gone]
        except (OSError, FileError) as failure:
            cause = os_cause(failure) if isinstance(failure, OSError) else failure.cause
            self.context.say(f"Save soon: no recovery copy can be kept in {self._folder.parent} ({cause}).")
            return False
        return True

    def _write(self, document: Document[Any]) -> None:
        state = (document.scenario, document.path, document.disk_digest)
        if self._written.get(document.id) == state:
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        self._claim(self._folder)
        data = {
            "format": FORMAT,
            "path": str(document.path or ""),
            "disk_digest": document.disk_digest or "",
            "scenario": to_data(document.scenario),
        }
        write_atomically(self._folder / f"{document.id}.json", format_json(data))
        self._written[document.id] = state

    def _claim(self, folder: Path) -> bool:
        """False only if a running window holds the folder."""
        if folder in self._locks:
            return True
        lock = _lock(folder)
        # Qt never finds an empty or garbled lock stale. Removing one fails while its owner is alive.
        if lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)):
            self._locks[folder] = lock
            return True
        file = Path(lock.fileName())
        return not (file.is_file() and os.access(file, os.R_OK | os.W_OK))

    def left_behind(self) -> tuple[list[UnsavedWork], list[FileError]]:
        """The work of windows that are no longer running, and any of it that cannot be read."""
        unsaved, unreadable = [], []
        for folder in sorted(self._folder.parent.glob("*")):
            if folder != self._folder and folder.is_dir() and self._claim(folder):
                for file in sorted(folder.glob("*.json")):
                    try:
                        unsaved.append(_read(file))
                    except FileError as failure:
                        unreadable.append(failure)
        return unsaved, unreadable

    def shut_down(self) -> None:
        self._timer.stop()
        self.write_now()
        for folder, lock in self._locks.items():
            lock.unlock()
            if not any(folder.glob("*.json")):
                shutil.rmtree(folder, ignore_errors=True)
