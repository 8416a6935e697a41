"""Inspector fields. Each is told what to show, and reports only what the user does."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from designer.base.widgets import ignore_stray_wheel
from designer.intruder.edit.bench import Bench

Option = tuple[Any, str, QIcon | None]


class Page(QWidget):
    """A part of the inspector. `fill` is called after every change while it is in front."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench = bench

    def fill(self) -> None:
        raise NotImplementedError

    def begin_naming(self) -> None:
        """Put the cursor in the name, if there is one."""


def form(*rows: tuple[str | QWidget, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setSpacing(5)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for title, field in rows:
        if isinstance(title, str):
            field.setAccessibleName(title)
        layout.addRow(title, field)
    return layout


def switch(text: str, *, on: bool = False) -> QCheckBox:
    """A click on it leaves the keys with the map."""
    box = QCheckBox(text)
    box.setChecked(on)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return box


class Picker(QComboBox):
    def __init__(self, picked: Callable[[Any], object], placeholder: str = "Various") -> None:
        super().__init__(placeholderText=placeholder, minimumContentsLength=8)
        self._values: list[Any] = []
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(lambda index: picked(self._values[index]))
        ignore_stray_wheel(self)

    def offer(self, options: Iterable[Option], current: Iterable[Any]) -> None:
        """It shows the placeholder unless all of `current` are one of the options."""
        self.clear()
        self._values = []
        for value, text, picture in options:
            self._values.append(value)
            self.addItem(picture or QIcon(), text)
        shown = set(current)
        self.setCurrentIndex(next((i for i, value in enumerate(self._values) if shown == {value}), -1))


class TextField(QLineEdit):
    """Enter or Escape hands the keys back to the map. A `live` one makes its edit at every keystroke."""

    def __init__(self, bench: Bench, limit: int, entered: Callable[[str], object], *, live: bool) -> None:
        super().__init__(maxLength=limit)
        self._entered = entered
        self._shown = ""
        if live:
            self.textEdited.connect(entered)
        else:
            self.editingFinished.connect(self._finish)
        self._view = bench.view
        self.returnPressed.connect(bench.view.setFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
            self._view.setFocus()
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._entered(self.text())
            self.setText(self._shown)

    def display(self, text: str) -> None:
        self._shown = text
        if text != self.text():
            self.setText(text)

    def begin(self) -> None:
        self.setFocus(Qt.FocusReason.OtherFocusReason)
        self.selectAll()


class NumberField(QSpinBox):
    def __init__(self, name: str, least: int, most: int, changed: Callable[[int], object]) -> None:
        super().__init__(minimum=least, maximum=most)
        self.setKeyboardTracking(False)
        self.setAccessibleName(name)
        self.valueChanged.connect(changed)
        ignore_stray_wheel(self)

    def display(self, number: int) -> None:
        with QSignalBlocker(self):
            self.setValue(number)
