"""Long work in a dialog, during which the window stays alive and the work can be stopped."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from designer.base.widgets import ElidedLabel, button, row

T = TypeVar("T")


class Stopped(Exception):
    """The user gave up."""


def _spin_until(done: Callable[[], bool], flags: QEventLoop.ProcessEventsFlag) -> None:
    loop = QEventLoop()
    timer = QTimer(loop, interval=10)
    timer.timeout.connect(lambda: loop.quit() if done() else None)
    timer.start()
    loop.exec(flags)
    timer.stop()


def in_background(work: Callable[[], T]) -> T:
    """For a second or two of work that needs no Qt. The window is redrawn meanwhile, and input waits."""
    QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
    try:
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work)
            _spin_until(future.done, QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        return future.result()
    finally:
        QApplication.restoreOverrideCursor()


class Progress(QWidget):
    """A strip that shows while work is under way. It raises Stopped into that work."""

    def __init__(self) -> None:
        super().__init__()
        self._text, self._bar = ElidedLabel(), QProgressBar(maximum=1000, textVisible=False)
        self._bar.setFixedSize(220, 14)
        self._stopped = False
        self.setLayout(row(self._text, self._bar, button("Stop", self.stop), spacing=10))
        self.hide()

    def stop(self) -> None:
        self._stopped = True

    @contextmanager
    def instead_of(self, buttons: QWidget, frozen: QWidget) -> Iterator[None]:
        """It takes the place of `buttons`, and `frozen` takes no input. Stopping ends the block quietly."""
        self._stopped = False
        buttons.hide()
        frozen.setEnabled(False)
        self.show()
        try:
            yield
        except Stopped:
            pass
        finally:
            self.hide()
            frozen.setEnabled(True)
            buttons.show()

    def step(self, text: str, share: float) -> None:
        self._text.setText(text)
        self._bar.setValue(round(share * 1000))
        QApplication.processEvents()
        if self._stopped:
            raise Stopped

    def wait_until(self, done: Callable[[], bool]) -> None:
        _spin_until(lambda: self._stopped or done(), QEventLoop.ProcessEventsFlag.AllEvents)
        if self._stopped:
            raise Stopped
