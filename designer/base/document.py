"""An open scenario: its value, its file, its undo stack and its problems."""

import uuid
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from designer.base.text import one_line
from engine.core.errors import DataError
from engine.core.game import Game
from engine.core.model import Scenario
from engine.core.problems import Problem
from engine.formats.native.limits import check_edit
from engine.formats.native.scenario_file import save_scenario
from engine.games import game_of

S = TypeVar("S", bound=Scenario)

_CHECK_DELAY_MS = 150


class _ReplaceScenario(QUndoCommand):
    """The only kind of edit: one value for another."""

    def __init__(self, document: "Document[Any]", after: Scenario, text: str, merge: str) -> None:
        super().__init__(text.replace("\n", " "))
        self.document, self.before, self.after, self.merge = document, document.scenario, after, merge

    def id(self) -> int:
        return 1 if self.merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _ReplaceScenario) or other.merge != self.merge:
            return False
        self.after = other.after
        self.setObsolete(self.after == self.before)
        return True

    def redo(self) -> None:
        self.document._set_scenario(self.after)

    def undo(self) -> None:
        self.document._set_scenario(self.before)


class Document(QObject, Generic[S]):
    """`scenario` is the value that undo knows. `shown` is the same, or a stroke's preview while it is under way."""

    changed = Signal()  # `scenario`
    shown_changed = Signal()
    stepped = Signal()  # what undo and redo would do
    checked = Signal()  # `problems` are those of `scenario` again
    file_changed = Signal()  # `path`, `disk_digest` or `is_modified`
    refused = Signal(str, str)  # the name of an edit, and the limit that it would pass

    def __init__(self, scenario: S, path: Path | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scenario = scenario
        self.shown = scenario
        self.path = path
        self.opened_for_recording = False
        # Of the file as it was last read or written; None until it has been looked at.
        self.disk_digest: str | None = None
        self.game: Game[S] = game_of(scenario)
        # Names an untitled document's recovery file and playtests.
        self.id = uuid.uuid4().hex
        self.undo_stack = QUndoStack(self)
        self.undo_stack.cleanChanged.connect(self.file_changed)
        self.undo_stack.indexChanged.connect(self.stepped)
        self._problems: list[Problem] | None = None
        self._check_timer = QTimer(self, singleShot=True, interval=_CHECK_DELAY_MS)
        self._check_timer.timeout.connect(self._announce_problems)

    @property
    def is_modified(self) -> bool:
        return not self.undo_stack.isClean()

    @property
    def is_recording(self) -> bool:
        """It holds a recording's copy of its scenario. Editing or saving that makes it a scenario of its own."""
        return self.opened_for_recording and self.path is None and not self.is_modified

    @property
    def name(self) -> str:
        return one_line(self.scenario.title) or (self.path.stem if self.path else "Untitled")

    @property
    def problems(self) -> list[Problem]:
        if self._problems is None:
            self._problems = self.game.check(self.scenario)
        return self._problems

    def edit(self, scenario: S, text: str, merge: str = "") -> bool:
        """One undo step, named `text`, or none if nothing changes. Edits in a row with one `merge` are one step.

        False if the edit is refused, because a file that held it could not be opened.
        """
        if scenario == self.scenario:
            self.drop_preview()
            return True
        try:
            check_edit(self.scenario, scenario)
        except DataError as failure:
            self._set_scenario(self.scenario)  # so that forms show the old value again
            self.refused.emit(text, str(failure))
            return False
        self.undo_stack.push(_ReplaceScenario(self, scenario, text, merge))
        return True

    def preview(self, scenario: S) -> None:
        if scenario is not self.shown:
            self.shown = scenario
            self.shown_changed.emit()

    def drop_preview(self) -> None:
        self.preview(self.scenario)

    def save(self, path: Path) -> None:
        """Raises FileError, and then both the file and the document are as they were."""
        save_scenario(self.scenario, path)
        self.path = path
        self.undo_stack.setClean()
        self.file_changed.emit()

    def _set_scenario(self, scenario: S) -> None:
        self.scenario = scenario
        self._problems = None
        self._check_timer.start()
        self.drop_preview()
        self.changed.emit()

    def _announce_problems(self) -> None:
        if self.shown is self.scenario:
            self.checked.emit()
        else:  # checking a large map would make the stroke stutter
            self._check_timer.start()
