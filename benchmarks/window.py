"""What the window's benchmarks share."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from PySide6.QtWidgets import QApplication

from designer.app.window import Window
from designer.base.context import Context
from designer.design.mode import DesignMode
from engine.core.model import Scenario


@contextmanager
def open_window(*, gauge: bool) -> Iterator[Window]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        context = Context(Path(home))
        context.settings.setValue("gauge", gauge)
        window = Window(context)
        window.resize(1280, 720)
        window.show()
        try:
            yield window
        finally:
            window.shut_down()


def design(window: Window, scenario: Scenario) -> DesignMode:
    mode = window.open_scenario(scenario).mode
    QApplication.processEvents()
    assert isinstance(mode, DesignMode)
    return mode


def frame_ms(step: Callable[[], object]) -> float:
    """The CPU time of a step and of the repaint that follows it."""
    start = time.process_time()
    step()
    QApplication.processEvents()
    return (time.process_time() - start) * 1000


def peak_megabytes() -> float:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 2**20
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
