"""Uses the real window with mouse and key events."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import QKeyCombination, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QScrollArea,
    QWidget,
)

from designer.app.command_palette import CommandPalette
from designer.app.window import Window
from designer.base.document import Document
from designer.canvas.view import MapView

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN, SHIFT, CTRL = (
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.ControlModifier,
)

Spot = str | QPointF  # a place of the map, or a point in scene units


def first_key(keys: QKeySequence) -> QKeyCombination:
    return keys[0]  # type: ignore[index,no-any-return]  # Qt's stubs leave out indexing


def choose_file(dialog: QFileDialog, path: str | Path) -> None:
    name = dialog.findChild(QLineEdit, "fileNameEdit")
    assert name is not None
    name.setText(str(path))
    dialog.accept()


def find_button(parent: QWidget, text: str) -> QAbstractButton:
    """The visible button with this text, object name or accessible name."""
    found = [
        button
        for button in parent.findChildren(QAbstractButton)
        if button.isVisible() and text in (button.text().replace("&", ""), button.objectName(), button.accessibleName())
    ]
    assert found, f"no button {text!r} in {[b.text() for b in parent.findChildren(QAbstractButton) if b.isVisible()]}"
    return found[0]


class User:
    def __init__(self, window: Window, qtbot: Any = None) -> None:
        self.window, self.qtbot = window, qtbot

    @property
    def mode(self) -> Any:
        return self.window.tab.mode

    @property
    def view(self) -> MapView:
        return self.window.tab.mode.view

    @property
    def document(self) -> Document[Any]:
        return self.window.tab.document

    @property
    def scenario(self) -> Any:
        return self.document.scenario

    def pixel(self, spot: Spot) -> QPoint:
        if not isinstance(spot, QPointF):
            assert not self.view.renderer.shape(spot).isEmpty(), f"{spot} is not on the map"
            spot = self.view.renderer.centre(spot)
        return self.view.mapFromScene(spot)

    def hover(self, spot: Spot) -> None:
        QTest.mouseMove(self.view.viewport(), self.pixel(spot))

    def click(self, spot: Spot, keys: Qt.KeyboardModifier = PLAIN, button: Qt.MouseButton = LEFT) -> None:
        self.hover(spot)
        QTest.mouseClick(self.view.viewport(), button, keys, self.pixel(spot))

    def double_click(self, spot: Spot) -> None:
        self.click(spot)
        QTest.mouseDClick(self.view.viewport(), LEFT, PLAIN, self.pixel(spot))
        QTest.mouseRelease(self.view.viewport(), LEFT, PLAIN, self.pixel(spot))

    def drag(
        self, *spots: Spot, keys: Qt.KeyboardModifier = PLAIN, button: Qt.MouseButton = LEFT, release: bool = True
    ) -> None:
        pixels, port = [self.pixel(spot) for spot in spots], self.view.viewport()
        QTest.mouseMove(port, pixels[0])
        QTest.mousePress(port, button, keys, pixels[0])
        for start, end in pairwise(pixels):
            for step in (1, 2, 3):
                QTest.mouseMove(port, start + (end - start) * (step / 3))
        if release:
            QTest.mouseRelease(port, button, keys, pixels[-1])

    def keys(self, *sequences: str) -> None:
        """Such as "Ctrl+S" or "B", sent to whatever has the focus."""
        for sequence in sequences:
            active = QApplication.activeWindow()
            if not QApplication.activePopupWidget() and not (active and active.isVisible()):
                (QApplication.activeModalWidget() or self.window).activateWindow()  # as a window manager would
            QApplication.processEvents()
            key = first_key(QKeySequence(sequence))
            QTest.keyClick(QApplication.focusWidget() or self.window, key.key(), key.keyboardModifiers())
        QApplication.processEvents()

    def reach(self, widget: QWidget) -> None:
        QApplication.processEvents()
        holder = widget.parentWidget()
        while holder is not None:
            if isinstance(holder, QScrollArea):
                holder.ensureWidgetVisible(widget)
            holder = holder.parentWidget()
        assert widget.isVisible() and widget.isEnabled()

    def press(self, text: str | QAbstractButton, parent: QWidget | None = None) -> None:
        """Click a button."""
        QApplication.processEvents()
        button = find_button(parent or self.window, text) if isinstance(text, str) else text
        self.reach(button)
        QTest.mouseClick(button, LEFT, PLAIN, QPoint(8, button.height() // 2))
        QApplication.processEvents()

    def fill(self, field: QLineEdit | QAbstractSpinBox, text: object) -> None:
        """Type over a text field or spin box, and leave it."""
        self.reach(field)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, str(text))
        field.clearFocus()

    def choose(self, combo: QComboBox, text: str) -> None:
        """Open a drop-down list and pick an entry."""
        self.reach(combo)
        index = combo.findText(text)
        assert index >= 0, f"no {text!r} in {[combo.itemText(i) for i in range(combo.count())]}"
        combo.showPopup()
        combo.view().setCurrentIndex(combo.model().index(index, 0))
        QTest.keyClick(combo.view(), Qt.Key.Key_Return)
        QApplication.processEvents()

    def pick_from_menu(self, text: str) -> None:
        """Click an entry of the menu that is open."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        actions = {action.text().replace("&", ""): action for action in menu.actions()}
        assert text in actions, f"no {text!r} in {list(actions)}"
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(actions[text]).center())
        QApplication.processEvents()

    def command(self, text: str) -> None:
        """Run a command through the palette."""
        self.keys("Ctrl+K")
        palette = QApplication.activePopupWidget()
        assert isinstance(palette, CommandPalette)
        QTest.keyClicks(palette.query, text)
        assert palette.matches.topLevelItemCount(), f"no command {text!r}"
        QTest.keyClick(palette.query, Qt.Key.Key_Return)
        QApplication.processEvents()

    @contextmanager
    def answering(self, *answers: str | Path | Callable[[QDialog], object]) -> Iterator[list[str]]:
        """Answer the modal dialogs that open, in order, and yield the list of what their message boxes said.

        An answer is a button's text, a path for a file dialog, or a function that is given the dialog.
        """
        waiting = list(answers)
        said: list[str] = []
        failures: list[Exception] = []
        answered: list[QDialog] = []

        def answer() -> None:
            dialog = QApplication.activeModalWidget()
            if not isinstance(dialog, QDialog) or any(dialog is known for known in answered):
                return
            answered.append(dialog)
            if isinstance(dialog, QMessageBox):
                said.append(dialog.text())
            QTimer.singleShot(0, lambda: reply_to(dialog))  # a reply may open the next dialog

        def reply_to(dialog: QDialog) -> None:
            try:
                assert waiting, f"an unexpected dialog: {dialog.windowTitle()} {said[-1:]}"
                reply = waiting.pop(0)
                if callable(reply):
                    reply(dialog)
                elif isinstance(dialog, QFileDialog):
                    choose_file(dialog, reply)
                else:
                    QTest.mouseClick(find_button(dialog, str(reply)), LEFT)
            except Exception as failure:
                failures.append(failure)
                dialog.reject()

        timer = QTimer(interval=5)
        timer.timeout.connect(answer)
        timer.start()
        try:
            yield said
            self.qtbot.waitUntil(lambda: bool(failures) or not waiting)
        finally:
            timer.stop()
        if failures:
            raise failures[0]
        self.window.activateWindow()
        QApplication.processEvents()
