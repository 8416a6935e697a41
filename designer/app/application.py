"""Starts the window, and reports any unexpected exception in a dialog."""

import signal
import sys
import traceback
from importlib.metadata import version
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from designer.app.recovery import Recovery
from designer.app.window import Window
from designer.base import dialogs
from designer.base.context import Context
from designer.base.home import home_folder


class ErrorReporter:
    """An `excepthook`. The same fault is reported once, since one in painting would come back for ever."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self._seen: set[str] = set()

    def __call__(self, kind: type[BaseException], failure: BaseException, trace: TracebackType | None) -> None:
        place = "".join(traceback.format_tb(trace))
        if place in self._seen:
            self.window.context.say(f"That went wrong again ({kind.__name__}). Your scenario is unharmed.")
            return
        self._seen.add(place)
        report = (
            f"Deckplan {version('deckplan')}, Python {sys.version}\n\n{''.join(traceback.format_exception(failure))}"
        )
        QTimer.singleShot(0, self.window, lambda: self._show(report))

    def _show(self, report: str) -> None:
        context = self.window.context
        for document in context.documents:
            document.drop_preview()
        context.service(Recovery).write_now()
        text = "Your scenarios are still open, as they were, and can be saved. The details help in reporting the fault."
        dialogs.tell(self.window, "Something went wrong inside Deckplan.", text, details=report)


class Application(QApplication):
    """macOS hands over a file that is opened from Finder in an event, and not as an argument."""

    file_asked = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_asked.emit(Path(event.file()))
            return True
        return super().event(event)


def _begin(window: Window, files: list[str]) -> None:
    window.file_actions.offer_recovery()
    for file in files:
        window.open_file(Path(file))


def run(files: list[str]) -> int:
    app = Application(sys.argv[:1])
    app.setApplicationName("Deckplan")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # unsaved work is in the recovery folder
    window = Window(Context(home_folder()))
    sys.excepthook = ErrorReporter(window)
    app.file_asked.connect(window.open_file, Qt.ConnectionType.QueuedConnection)
    window.appear()
    QTimer.singleShot(0, window, lambda: _begin(window, files))
    status = app.exec()
    sys.excepthook = sys.__excepthook__
    # Charts that outlive the application crash it on the way out.
    window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return status
