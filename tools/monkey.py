"""Random clicks, drags and keys in the real window: `uv run python -m tools.monkey [STEPS] [SEED]`.

It fails on any exception, on a document that vanishes unasked, and on one that could not be saved and read again.
"""

import os
import sys
import tempfile
import traceback
from collections import deque
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any
from unittest import mock

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QDesktopServices, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QGraphicsView,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from designer.app.window import Window
from designer.base import dialogs
from designer.base.context import Context
from engine.core.model import Scenario
from engine.formats.native.scenario_file import bundled, parse_scenario, scenario_text
from tools.driver import CTRL, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, choose_file, first_key

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
)
KEYS = ["Esc", "Return", "Tab", "Space", "Up", "Down", "Left", "Right", "Del", "Backspace", *"abenqrxz0129-.<&"]
MOST_TABS = 4


def leaves_the_machine(dialog: QWidget) -> bool:
    """Random text must never become a print job, or an address to connect to."""
    return dialog.inherits("QAbstractPrintDialog") or "cluster" in dialog.windowTitle()


class Monkey:
    """Each step is a timer's, so that the steps go on inside a dialog. Files go only to `folder`."""

    def __init__(self, window: Window, folder: Path, seed: int) -> None:
        self.window, self.folder, self.rng = window, folder, Random(seed)
        self.faults: dict[str, str] = {}
        self.trail: deque[str] = deque(maxlen=8)
        self.left = 0
        self.loop = QEventLoop()
        self.first: dict[str, Scenario] = {}
        self.last: dict[str, tuple[Scenario, bool]] = {}
        self.discarded = False

    def run(self, steps: int) -> list[str]:
        self.left = steps
        ask = dialogs.ask

        def asking(*arguments: Any, **more: Any) -> str | None:
            answer = ask(*arguments, **more)
            self.discarded |= answer == "Don't save"
            return answer

        with (
            mock.patch.object(sys, "excepthook", lambda _kind, failure, _trace: self.note(failure)),
            mock.patch.object(QDesktopServices, "openUrl"),
            mock.patch.object(dialogs, "ask", asking),
        ):
            QTimer.singleShot(0, self.step)
            self.loop.exec()
        for document in self.window.context.documents:
            document.undo_stack.setIndex(0)
            assert document.scenario == self.first.get(document.id, document.scenario), "undo lost the first scenario"
        return list(self.faults.values())

    def note(self, failure: BaseException) -> None:
        report = "".join(traceback.format_exception(failure)[-7:])
        self.faults.setdefault(
            "".join(traceback.format_tb(failure.__traceback__)[-1:]), f"{report}after {list(self.trail)}"
        )

    def step(self) -> None:
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if self.left <= 0 and front is None:
            self.loop.quit()
            return
        QTimer.singleShot(1, self.step)
        self.left -= 1
        self.check_documents()
        assert not self.window.context.settings.value("lab/scheduler")
        if isinstance(front, QFileDialog):
            self.choose_file(front)
        elif front is not None and (self.left < 0 or self.rng.random() < 0.1 or leaves_the_machine(front)):
            front.reject() if isinstance(front, QDialog) else front.close()
        elif isinstance(front, QMenu):
            self.use_menu(front)
        elif front is not None:
            self.use_control(front)
        else:
            self.use_window()

    def check_documents(self) -> None:
        now = {document.id: (document.scenario, document.is_modified) for document in self.window.context.documents}
        for name, (scenario, _) in now.items():
            self.first.setdefault(name, scenario)
            if scenario is not self.last.get(name, (None,))[0]:
                self.last[name] = now[name]
                assert parse_scenario(scenario_text(scenario).encode(), "the document") == scenario
        gone, discarded = [self.last[name] for name in self.last.keys() - now.keys()], self.discarded
        self.last = now
        for scenario, modified in gone:
            self.discarded = False
            saved = any(file.read_bytes() == scenario_text(scenario).encode() for file in self.folder.glob("*.json"))
            assert not modified or discarded or saved, "a document was lost"

    def choose_file(self, dialog: QFileDialog) -> None:
        files = sorted(path for path in self.folder.iterdir() if path.is_file())
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            chosen: Path | None = self.folder / f"file-{self.left}"
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            chosen = self.folder
        else:
            chosen = self.rng.choice(files) if files else None
        self.trail.append(f"file {chosen}")
        if chosen is None or self.left < 0 or self.rng.random() < 0.2:
            dialog.reject()
        else:
            choose_file(dialog, chosen)

    def use_menu(self, menu: QMenu) -> None:
        actions = [action for action in menu.actions() if action.isEnabled() and action.text() not in ("", "Quit")]
        if not actions:
            menu.close()
            return
        action = self.rng.choice(actions)
        self.trail.append(f"menu {action.text()}")
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())

    def use_window(self) -> None:
        window, luck = self.window, self.rng.random()
        others = [top for top in QApplication.topLevelWidgets() if top.isVisible() and top is not window]
        others = [top for top in others if top.windowType() != Qt.WindowType.ToolTip]
        if others:
            others[0].close() if luck < 0.1 else self.use_control(others[0])
            return
        window.activateWindow()
        if len(window.workspaces) > MOST_TABS:
            window.close_tab(window.workspaces[0])
        elif luck < (0.004 if window.workspace else 0.3):
            window.open_file(Path(self.rng.choice(list(bundled()))))
        elif luck < 0.14:
            self.use_command()
        elif luck < 0.55 and window.workspace and window.workspace.mode.view.isVisible():
            self.use_mouse(window.workspace.mode.view.viewport(), self.on_the_map)
        else:
            self.use_control(window)

    def use_command(self) -> None:
        offered = [(c, action) for c, action in self.window.all_commands() if action.isEnabled() and c.id != "quit"]
        # Left to chance, most of the time would go on file dialogs and fresh tabs.
        weights = [0.25 if command.menu.startswith(("File", "Help")) else 1 for command, _ in offered]
        command, action = self.rng.choices(offered, weights)[0]
        self.trail.append(f"command {command.id}")
        action.trigger() if action.shortcut().isEmpty() else self.press(action.shortcut())

    def press(self, keys: QKeySequence) -> None:
        key = first_key(keys)
        QTest.keyClick(QApplication.focusWidget() or self.window, key.key(), key.keyboardModifiers())

    def use_control(self, top: QWidget) -> None:
        widgets = [w for w in top.findChildren(QWidget) if isinstance(w, (*CONTROLS, QGraphicsView)) and w.isVisible()]
        if not widgets or self.rng.random() < 0.3:
            key = self.rng.choice(KEYS)
            self.trail.append(f"key {key}")
            focus = QApplication.focusWidget() or top
            if len(key) == 1:
                QTest.keyClicks(focus, key)
            else:
                QTest.keyClick(focus, first_key(QKeySequence(key)).key())
            return
        widget = self.rng.choice(widgets)
        target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        if isinstance(widget, QAbstractButton):
            self.trail.append(f"button {widget.text() or widget.accessibleName()}")
            QTest.mouseClick(widget, LEFT, PLAIN, QPoint(8, widget.height() // 2))
        else:
            self.use_mouse(target, lambda: self.anywhere(target))

    def anywhere(self, widget: QWidget) -> QPoint:
        return QPoint(self.rng.randint(1, max(1, widget.width())), self.rng.randint(1, max(1, widget.height())))

    def on_the_map(self) -> QPoint:
        view = self.window.tab.mode.view
        places = view.renderer.places()
        if places and self.rng.random() < 0.7:
            return view.mapFromScene(view.renderer.centre(self.rng.choice(places)))
        return self.anywhere(view)

    def use_mouse(self, widget: QWidget, spot: Callable[[], QPoint]) -> None:
        start, end = spot(), spot()
        keys = self.rng.choices([PLAIN, SHIFT, CTRL], [8, 1, 1])[0]
        gesture = self.rng.choices(["click", "drag", "double", "right", "pan", "wheel"], [10, 6, 1, 1, 0.3, 0.7])[0]
        self.trail.append(f"{gesture} {type(widget.parent()).__name__}/{type(widget).__name__} {start.toTuple()}")
        if gesture == "wheel":
            at, turn = QPointF(start), QPoint(0, self.rng.choice([-120, 120]))
            still = Qt.MouseButton.NoButton, keys, Qt.ScrollPhase.NoScrollPhase, False
            QApplication.sendEvent(widget, QWheelEvent(at, at, QPoint(), turn, *still))
            return
        button = {"right": RIGHT, "pan": MIDDLE}.get(gesture, LEFT)
        end = end if gesture in ("drag", "pan") else start
        QTest.mouseMove(widget, start)
        events: tuple[Callable[[], None], ...] = (
            lambda: (QTest.mouseDClick if gesture == "double" else QTest.mousePress)(widget, button, keys, start),
            lambda: QTest.mouseMove(widget, (start + end) / 2),
            lambda: QTest.mouseMove(widget, end),
            lambda: QTest.mouseRelease(widget, button, keys, end),
        )
        for event in events:
            if isValid(widget):
                event()


def main(steps: int = 10_000, seed: int = 1) -> bool:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    app.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "files").mkdir()
        window = Window(Context(Path(folder, "home")))
        window.show()
        faults = Monkey(window, Path(folder, "files"), seed).run(steps)
        app.clipboard().clear()  # offscreen, what was copied outlives Python and crashes it on the way out
        window.shut_down()
        window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    print(*faults, f"{steps:,} steps with seed {seed}: {len(faults)} faults", sep="\n\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
