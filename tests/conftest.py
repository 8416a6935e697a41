import os
from pathlib import Path
from tempfile import mkdtemp

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("DECKPLAN_QUICK", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the many workers would parse every source again

import pytest
from hypothesis import settings
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QApplication

from engine import build

build.wait_for_engine()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_report_header():
    return build.slow_notice() or "The engine is compiled."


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
def open_window(qtbot, home):
    """Opens real windows on one settings folder, with the gauge off, and checks that they leave no window behind."""
    from designer.app.window import Window
    from designer.base.context import Context

    windows = []

    def open_one():
        context = Context(home)
        if not context.settings.contains("gauge"):
            context.settings.setValue("gauge", False)
        windows.append(Window(context))
        windows[-1].show()
        qtbot.waitExposed(windows[-1])
        windows[-1].activateWindow()
        qtbot.waitUntil(windows[-1].isActiveWindow)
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
