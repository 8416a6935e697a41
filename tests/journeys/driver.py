"""Uses the real window with mouse and key events."""

from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMessageBox, QScrollArea

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN, SHIFT, CTRL = (
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.ControlModifier,
)


def find_button(parent, text):
    """The visible button with this text, object name or accessible name."""
    found = [
        button
        for button in parent.findChildren(QAbstractButton)
        if button.isVisible() and text in (button.text().replace("&", ""), button.objectName(), button.accessibleName())
    ]
    assert found, f"no button {text!r} in {[b.text() for b in parent.findChildren(QAbstractButton) if b.isVisible()]}"
    return found[0]


class User:
    """A `spot` is a place of the map, or a QPointF in scene units."""

    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    @property
    def mode(self):
        return self.window.workspace.mode

    @property
    def view(self):
        return self.mode.view

    @property
    def document(self):
        return self.window.workspace.document

    @property
    def scenario(self):
        return self.document.scenario

    def pixel(self, spot) -> QPoint:
        if not isinstance(spot, QPointF):
            assert not self.view.renderer.shape(spot).isEmpty(), f"{spot} is not on the map"
            spot = self.view.renderer.centre(spot)
        return self.view.mapFromScene(spot)

    def hover(self, spot):
        QTest.mouseMove(self.view.viewport(), self.pixel(spot))

    def click(self, spot, keys=PLAIN, button=LEFT):
        self.hover(spot)
        QTest.mouseClick(self.view.viewport(), button, keys, self.pixel(spot))

    def double_click(self, spot):
        self.click(spot)
        QTest.mouseDClick(self.view.viewport(), LEFT, PLAIN, self.pixel(spot))
        QTest.mouseRelease(self.view.viewport(), LEFT, PLAIN, self.pixel(spot))

    def drag(self, *spots, keys=PLAIN, button=LEFT, release=True):
        pixels, port = [self.pixel(spot) for spot in spots], self.view.viewport()
        QTest.mouseMove(port, pixels[0])
        QTest.mousePress(port, button, keys, pixels[0])
        for start, end in pairwise(pixels):
            for step in (1, 2, 3):
                QTest.mouseMove(port, start + (end - start) * (step / 3))
        if release:
            QTest.mouseRelease(port, button, keys, pixels[-1])

    def keys(self, *sequences):
        """Such as "Ctrl+S" or "B", sent to whatever has the focus."""
        for sequence in sequences:
            active = QApplication.activeWindow()
            if not QApplication.activePopupWidget() and not (active and active.isVisible()):
                (QApplication.activeModalWidget() or self.window).activateWindow()  # as a window manager would
            QApplication.processEvents()
            key = QKeySequence(sequence)[0]
            QTest.keyClick(QApplication.focusWidget() or self.window, key.key(), key.keyboardModifiers())
        QApplication.processEvents()

    def reach(self, widget):
        QApplication.processEvents()
        holder = widget.parentWidget()
        while holder is not None:
            if isinstance(holder, QScrollArea):
                holder.ensureWidgetVisible(widget)
            holder = holder.parentWidget()
        assert widget.isVisible() and widget.isEnabled()

    def press(self, text, parent=None):
        """Click a button."""
        QApplication.processEvents()
        button = find_button(parent or self.window, text) if isinstance(text, str) else text
        self.reach(button)
        QTest.mouseClick(button, LEFT, PLAIN, QPoint(8, button.height() // 2))
        QApplication.processEvents()

    def fill(self, field, text):
        """Type over a text field or spin box, and leave it."""
        self.reach(field)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, str(text))
        field.clearFocus()

    def choose(self, combo, text):
        """Open a drop-down list and pick an entry."""
        self.reach(combo)
        index = combo.findText(text)
        assert index >= 0, f"no {text!r} in {[combo.itemText(i) for i in range(combo.count())]}"
        combo.showPopup()
        combo.view().setCurrentIndex(combo.model().index(index, 0))
        QTest.keyClick(combo.view(), Qt.Key.Key_Return)
        QApplication.processEvents()

    def pick_from_menu(self, text):
        """Click an entry of the menu that is open."""
        menu = QApplication.activePopupWidget()
        actions = {action.text().replace("&", ""): action for action in menu.actions()}
        assert text in actions, f"no {text!r} in {list(actions)}"
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(actions[text]).center())
        QApplication.processEvents()

    def command(self, text):
        """Run a command through the palette."""
        self.keys("Ctrl+K")
        palette = QApplication.activePopupWidget()
        QTest.keyClicks(palette.query, text)
        assert palette.matches.topLevelItemCount(), f"no command {text!r}"
        QTest.keyClick(palette.query, Qt.Key.Key_Return)
        QApplication.processEvents()

    @contextmanager
    def answering(self, *answers):
        """Answer the modal dialogs that open, in order, and yield the list of what their message boxes said.

        An answer is a button's text, a path for a file dialog, or a function that is given the dialog.
        """
        waiting, said, failures, answered = list(answers), [], [], []

        def answer():
            dialog = QApplication.activeModalWidget()
            if dialog is None or any(dialog is known for known in answered):
                return
            answered.append(dialog)
            if isinstance(dialog, QMessageBox):
                said.append(dialog.text())
            QTimer.singleShot(0, lambda: reply_to(dialog))  # a reply may open the next dialog

        def reply_to(dialog):
            try:
                assert waiting, f"an unexpected dialog: {dialog.windowTitle()} {said[-1:]}"
                reply = waiting.pop(0)
                if callable(reply):
                    reply(dialog)
                elif isinstance(dialog, QFileDialog):
                    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(reply))
                    dialog.accept()
                else:
                    QTest.mouseClick(find_button(dialog, reply), LEFT)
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
