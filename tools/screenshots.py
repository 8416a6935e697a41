"""Takes the manual's pictures in the real window: `uv run python -m tools.screenshots`."""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QCoreApplication, QEvent, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from designer.app.window import Window
from designer.base.context import Context
from designer.base.theme import DARK, LIGHT
from designer.playtest import mode as playtest
from designer.printing.dialog import PrintDialog
from designer.stealers.draw.art import rect_of
from engine.formats.native.scenario_file import load_scenario
from tools.driver import User

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def at(x: int, y: int) -> QPointF:
    return rect_of((x, y)).center()


def wait_until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        QTest.qWait(20)


class Photographer(User):
    def snap(self, name: str, widget: QWidget | None = None) -> None:
        """Once the gauge has settled."""
        QTest.qWait(800)
        wait_until(lambda: self.window.gauge.job is None)
        QTest.qWait(400)
        assert (widget or self.window).grab().save(str(PICTURES / f"{name}.png"), quality=0)

    def show_only(self, name: str) -> None:
        for workspace in list(self.window.workspaces):
            workspace.document.undo_stack.setClean()
            self.window.close_tab(workspace)
        self.window.open_scenario(load_scenario(name))
        QTest.qWait(100)

    def analyse(self) -> None:
        self.keys("F6")
        wait_until(lambda: self.mode.report is not None and not self.mode.question.is_running)


def first_scenario(user: Photographer) -> None:
    """The steps of docs/first-scenario.md."""
    user.keys("Ctrl+N")
    user.view.look_at(at(10, 4), 0.75)
    user.drag(at(0, 2), at(10, 2), at(10, 6), at(16, 6))
    user.drag(at(10, 2), at(14, 2), at(14, 6))
    user.drag(at(14, 2), at(18, 2))
    user.drag(at(10, 6), at(6, 6))
    user.keys("P")
    user.drag(at(17, 5), at(19, 7))
    user.keys("D")
    user.click(at(16, 6))
    user.snap("first-floor")
    user.keys("Q")
    user.click(at(4, 2))
    user.keys("N")
    user.click(at(18, 2))
    user.click(at(6, 6))
    user.press("Choose an objective")
    user.press("Add an objective")
    user.pick_from_menu("Reach a place")
    user.click(at(18, 6))
    QTest.keyClicks(QApplication.focusWidget() or user.window, "Control room")
    user.press("Add an objective")
    user.pick_from_menu("Escape")
    user.click(at(0, 2))
    user.keys("Ctrl+0")
    assert not user.document.problems
    user.snap("first-mission")


def playtesting(user: Photographer) -> None:
    user.show_only("stealers/first-contact")
    user.keys("F5")
    playing = user.mode.playing
    wait_until(lambda: playing.is_idle)
    user.keys("Esc")
    while playing.session.state.turn < 3 or playing.session.state.phase_name() != "marines":
        user.keys("Shift+H")
        wait_until(lambda: playing.is_idle)
        user.keys("Return")
        wait_until(lambda: playing.is_idle)
        assert not playing.session.state.is_over(), "pick a seed with a longer game"
    user.keys("Tab")
    user.snap("playtest")


def take_all(user: Photographer) -> None:
    first_scenario(user)
    playtesting(user)
    user.show_only("stealers/the-matriarch")
    user.keys("Ctrl+3")
    user.snap("objectives")
    sheets = PrintDialog(user.window, user.window.context, user.scenario)
    sheets.show()
    QTest.qWait(3000)
    user.snap("printing", sheets)
    sheets.reject()
    user.show_only("stealers/twin-fires")
    user.analyse()
    user.snap("analyse")
    user.window.context.set_theme(LIGHT)
    user.show_only("intruder/halcyon-station")
    user.keys("W")
    user.snap("ship")
    user.analyse()
    user.keys("Ctrl+2")
    user.snap("charts")
    user.window.context.set_theme(DARK)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, mock.patch.object(playtest, "new_seed", lambda: 2):
        context = Context(Path(home))
        context.settings.setValue("playtest/speed", "Instant")
        window = Window(context)
        window.show()
        QTest.qWaitForWindowActive(window)
        try:
            take_all(Photographer(window))
        finally:
            window.shut_down()
            window.deleteLater()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    app.quit()


if __name__ == "__main__":
    main()
