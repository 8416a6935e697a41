"""Asks bots for moves without ever holding up the window."""

import json
import os
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

from designer.playtest import player
from designer.playtest.session import Session
from engine.core.data import to_data
from engine.core.errors import DeckplanError
from engine.core.game import BotSpec

# These answer at once. Compiled code holds the interpreter's lock, so any other needs a process: a thread will not do.
_QUICK = ("random", "standard")


class Thinker(QObject):
    """Has one question open at a time."""

    failed = Signal(str)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._player = player.Player(session.setup)
        self._process: QProcess | None = None
        self._waiting: Callable[[str], None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._waiting is not None

    def ask(self, bot: str, then: Callable[[str], None]) -> None:
        """`then` gets the move that `bot` makes where the session stands, at once or later."""
        self.cancel()
        recording = self._session.recording(here=True)
        if BotSpec.parse(bot).name in _QUICK:
            try:
                move = self._player.choose(recording, bot)
            except DeckplanError as failure:
                self.failed.emit(str(failure))
            else:
                then(move)
            return
        self._waiting = then
        question = json.dumps({"bot": bot, "recording": to_data(recording)})
        (self._process or self._start()).write(question.encode() + b"\n")

    def cancel(self) -> None:
        if self.is_busy:
            self.shut_down()

    def shut_down(self) -> None:
        process, self._process, self._waiting = self._process, None, None
        if process is not None:
            process.blockSignals(True)
            process.kill()
            process.waitForFinished(1000)
            process.deleteLater()

    def _start(self) -> QProcess:
        self._process = process = QProcess(self)
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONPATH", os.pathsep.join(filter(None, sys.path)))
        process.setProcessEnvironment(environment)
        process.readyReadStandardOutput.connect(self._read)
        process.finished.connect(self._lost)
        process.errorOccurred.connect(self._lost)
        process.start(sys.executable, ["-P", "-m", player.__name__])
        return process

    def _read(self) -> None:
        if self._process is None or self._waiting is None or not self._process.canReadLine():
            return
        answer = json.loads(bytes(self._process.readLine().data()))
        then, self._waiting = self._waiting, None
        if "move" in answer:
            then(answer["move"])
        else:
            self.failed.emit(answer["failure"])

    def _lost(self) -> None:
        was_busy = self.is_busy
        self.shut_down()
        if was_busy:
            self.failed.emit("its process ended before it had chosen a move")
