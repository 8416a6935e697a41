"""The controls of every form, palette and inspector page. Each reports what the user does, never what it is shown."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from designer.base.widgets import Role, button, column, ignore_stray_wheel, label, plain_tip, row

T = TypeVar("T")


def form(fields: Mapping[str, QWidget], role: Role = "muted", spacing: int = 6) -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setSpacing(spacing)
    for title, field in fields.items():
        field.setAccessibleName(title)
        layout.addRow(label(title, role), field)
    return layout


def note(text: str = "") -> QLabel:
    return label(text, "muted", wrap=True)


def action(text: str, run: Callable[[], object], icon_name: str = "") -> QPushButton:
    """A button that leaves the keys with the map, and never widens the panel."""
    made = button(text, run, icon_name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


def switch(text: str, choose: Callable[[bool], object] | None = None, *, on: bool = False, tip: str = "") -> QCheckBox:
    """A click on it leaves the keys with the map."""
    box = QCheckBox(text)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setToolTip(plain_tip(tip))
    box.setChecked(on)
    if choose:
        box.clicked.connect(lambda: choose(box.isChecked()))
    return box


class Segments(QFrame, Generic[T]):
    """One of a few, side by side. A choice that has an icon shows that, and its text as a tooltip."""

    def __init__(
        self, choices: Mapping[T, str], chosen: T | None, choose: Callable[[T], object], icons: Mapping[str, str] = {}
    ) -> None:
        super().__init__()
        self.buttons: dict[T, QPushButton] = {}
        for value, text in choices.items():
            made = self.buttons[value] = action(
                "" if text in icons else text, partial(choose, value), icons.get(text, "")
            )
            made.setStyleSheet("padding: 4px 2px")
            made.setCheckable(True)
            made.setAutoExclusive(True)
            made.setChecked(value == chosen)
            made.setAccessibleName(text)
            made.setToolTip(text if text in icons else "")
        self.setLayout(row(*self.buttons.values(), spacing=3))


class DropDown(QComboBox, Generic[T]):
    """A list that a long entry cannot widen. It shows `placeholder` while `chosen` is none of the choices."""

    def __init__(
        self,
        choices: Mapping[T, str],
        chosen: object,
        choose: Callable[[T], object] | None = None,
        placeholder: str = "",
        icon_of: Callable[[T], QIcon] | None = None,
    ) -> None:
        super().__init__(placeholderText=placeholder, minimumContentsLength=5, maxVisibleItems=16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        ignore_stray_wheel(self)
        self._choices: list[tuple[T, str]] = []
        self._icon_of = icon_of
        self.offer(choices, chosen)
        if choose:
            self.activated.connect(lambda index: choose(self._choices[index][0]))

    def offer(self, choices: Mapping[T, str], chosen: object) -> None:
        if list(choices.items()) != self._choices:
            self._choices = list(choices.items())
            self.clear()
            for value, text in self._choices:
                self.addItem(self._icon_of(value) if self._icon_of else QIcon(), text)
        self.setCurrentIndex(next((index for index, value in enumerate(choices) if value == chosen), -1))


class NumberBox(QSpinBox):
    """With an `empty` text, the step below `low` stands for no number, and so does an emptied box."""

    def __init__(
        self, number: int | None, low: int, high: int, choose: Callable[[int | None], object], empty: str = ""
    ) -> None:
        super().__init__(minimum=low - bool(empty), maximum=high)
        self.setSpecialValueText(empty)
        self.show_number(number)
        self.valueChanged.connect(lambda: choose(self.number()))
        ignore_stray_wheel(self)

    def fixup(self, text: str, /) -> str:
        return text if text.strip() else self.specialValueText()

    def number(self) -> int | None:
        return None if self.specialValueText() and self.value() == self.minimum() else self.value()

    def show_number(self, number: int | None) -> None:
        if number != self.number():
            with QSignalBlocker(self):
                self.setValue(self.minimum() if number is None else number)


class TextBox(QFrame):
    """`commit` gives the reason if it refuses a text. A `live` box commits each keystroke, others when left."""

    # Enter or Escape was pressed.
    done = Signal()
    # It was left holding a text that is refused for this reason, and has gone back to the last good one.
    reverted = Signal(str)

    def __init__(self, text: str, longest: int, commit: Callable[[str], str], *, live: bool = True) -> None:
        super().__init__()
        self._accepted, self._commit = text, commit
        self.line, self._complaint = QLineEdit(text, maxLength=longest), label("", "error", wrap=True)
        self.line.setCursorPosition(0)
        self.setLayout(column(self.line, self._complaint, spacing=2))
        self._complain("")
        if live:
            self.line.textEdited.connect(self._offer)
        self.line.editingFinished.connect(self._finish)
        self.line.returnPressed.connect(self.done)

    def _complain(self, reason: str) -> None:
        self._complaint.setText(reason)
        self._complaint.setVisible(bool(reason))

    def _offer(self, text: str) -> None:
        self._complain(reason := self._commit(text))
        if not reason:
            self._accepted = text

    def _finish(self) -> None:
        if self.line.text() != self._accepted:
            self._offer(self.line.text())
        if reason := self._complaint.text():
            self.show_text(self._accepted)
            self.reverted.emit(reason)

    def show_text(self, text: str) -> None:
        self._accepted = text
        self.line.setText(text)
        self._complain("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.show_text(self._accepted)
            self.done.emit()
        else:
            super().keyPressEvent(event)
