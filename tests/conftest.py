import gc
import os
from pathlib import Path
from tempfile import mkdtemp

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("DECKPLAN_QUICK", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the many workers would parse every source again

import pytest
from hypothesis import settings
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine import build
from engine.analysis.running.pool import LocalPool

build.wait_for_engine()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_report_header():
    return build.slow_notice() or "The engine is compiled."


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What collecting makes lives to the end, so looking through it for garbage only takes seconds."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


class KeptPool(LocalPool):
    def shutdown(self, wait=True, *, cancel_futures=False):
        """Its workers are left for the next test."""


@pytest.fixture(scope="session")
def kept_pools():
    pools = {size: KeptPool(size) for size in (1, 2)}
    yield pools
    for pool in pools.values():
        LocalPool.shutdown(pool, cancel_futures=True)


@pytest.fixture
def own_workers():
    """For a test of how workers start, give way to the window, and end."""


@pytest.fixture(autouse=True)
def new_pool(request, kept_pools, monkeypatch):
    """A worker takes half a second to start, so tests share them, unless they ask for `own_workers`."""

    def kept(size=None, *, niceness=0):
        return kept_pools.get(size or 2) or LocalPool(size, niceness=niceness)

    maker = LocalPool if "own_workers" in request.fixturenames else kept
    monkeypatch.setattr("engine.analysis.running.workers.LocalPool", maker)
    return maker


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """Apart from pytest's numbered folders, all of which it lists to make another."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """No test reads or writes the user's own settings."""
    folder = Path(mkdtemp(dir=homes))
    monkeypatch.setenv("DECKPLAN_HOME", str(folder))
    return folder


@pytest.fixture
def open_window(qtbot, home, new_pool, monkeypatch):
    """Opens real windows on one settings folder, with the gauge off, and checks that they leave no window behind."""
    from designer.app.window import Window
    from designer.base.context import Context

    monkeypatch.setattr("designer.lab.runner.LocalPool", new_pool)
    windows = []

    def open_one():
        context = Context(home)
        if not context.settings.contains("gauge"):
            context.settings.setValue("gauge", False)
        windows.append(Window(context))
        windows[-1].show()
        windows[-1].activateWindow()
        assert QTest.qWaitForWindowActive(windows[-1])
        return windows[-1]

    yield open_one
    for window in windows:
        window.shut_down()
        window.deleteLater()
    QApplication.clipboard().clear()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def user(window, qtbot):
    from tools.driver import User

    return User(window, qtbot)
