"""Editors for single values: numbers, text, choices and squares."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from designer.base.forms.controls import DropDown, NumberBox
from designer.base.widgets import icon_button, row
from engine.core.fields import Shape
from engine.core.model import Ref

# The new value, and a key under which edits in a row make one undo step; empty for a step of its own.
Edit = Callable[[Any, str], None]

NOTHING = "—"
_WIDEST = 9999
_WORDS = {"N": "North", "E": "East", "S": "South", "W": "West", "-": NOTHING}


@dataclass(frozen=True)
class Surroundings:
    """What fields may ask of the scenario and the map.

    `pick_square` lets the user click a square and passes on its place. `new_region` makes one from the selection.
    `pick_name` does the same as `pick_square` for a thing of one of the `pickable` kinds, and passes on its name.
    """

    choices: Callable[[str], Mapping[str, str]]
    pick_square: Callable[[Callable[[str], None]], None] | None = None
    new_region: Callable[[], str | None] | None = None
    pick_name: Callable[[str, Callable[[str], None]], None] | None = None
    pickable: tuple[str, ...] = ()


def words_for(value: object) -> str:
    """A value of a model's own vocabulary, as a person would write it."""
    if value is None:
        return NOTHING
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = str(value)
    return _WORDS.get(text) or text[:1].upper() + text[1:].replace("-", " ")


class Field(QWidget):
    """Shows a value and reports the user's changes to it. Showing a value reports nothing."""

    # It needs a line of its own in a form.
    is_wide = False

    def __init__(self, shape: Shape, around: Surroundings, edit: Edit) -> None:
        super().__init__()
        self.shape = shape
        self.around = around
        self.edit = edit
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def typed(self, value: Any) -> None:
        self.edit(value, f"typing-{id(self)}")

    def hold(self, *controls: QWidget) -> None:
        self.setLayout(row(*controls, spacing=3))
        self.setFocusProxy(controls[0])
        for control in controls:
            control.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Undo belongs to the document, even while a text field has the focus.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
        return False


class SwitchField(Field):
    def build(self) -> None:
        self.box = QCheckBox()
        self.box.clicked.connect(lambda checked: self.edit(checked, ""))
        self.hold(self.box)

    def show_value(self, value: Any) -> None:
        self.box.setChecked(bool(value))


def _number_box(shape: Shape, choose: Callable[[int | None], object]) -> NumberBox:
    low, high = shape.bound("ge"), shape.bound("le")
    low, high = -_WIDEST if low is None else low, _WIDEST if high is None else high
    box = NumberBox(0, low, high, choose, NOTHING if shape.optional else "")
    box.setMinimumSize(58, 24)
    return box


class NumberField(Field):
    def build(self) -> None:
        self.spin = _number_box(self.shape, self.typed)
        self.hold(self.spin)

    def show_value(self, value: Any) -> None:
        self.spin.show_number(value)


class TextField(Field):
    def build(self) -> None:
        self.line = QLineEdit(maxLength=self.shape.bound("max_length") or 32767)
        self.line.textEdited.connect(lambda text: self.typed(text or (None if self.shape.optional else "")))
        self.hold(self.line)

    def show_value(self, value: Any) -> None:
        # A name is stored without its outer spaces, which must not vanish between two words being typed.
        if self.line.text().strip() != (value or "").strip():
            self.line.setText(value or "")
            self.line.setCursorPosition(len(value or "") if self.line.hasFocus() else 0)


class ProseField(Field):
    is_wide = True

    def build(self) -> None:
        self.text = QPlainTextEdit(tabChangesFocus=True, undoRedoEnabled=False)
        self.text.setMinimumHeight(70)
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.text.textChanged.connect(lambda: self.typed(self.text.toPlainText()))
        self.hold(self.text)

    def show_value(self, value: Any) -> None:
        if self.text.toPlainText() != value:
            with QSignalBlocker(self.text):
                self.text.setPlainText(value)


class ChoiceField(Field):
    """One of a model's own words, or the name of something in the scenario."""

    def build(self) -> None:
        self.ref = self.shape.mark(Ref)
        self.phrases: dict[Any, str] = {}
        self.combo: DropDown[object] = DropDown({}, None, lambda value: self.edit(value, ""))
        controls: list[QWidget] = [self.combo]
        if self.ref == Ref("counter"):  # a counter exists by being named
            self.combo.setEditable(True)
            self.combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            self.combo.setCompleter(None)  # type: ignore[arg-type]
            line = self.combo.lineEdit()
            assert line is not None
            line.textEdited.connect(self.typed)
        if self.ref == Ref("region") and self.around.new_region:
            controls.append(
                icon_button("mdi6.selection-marker", "Use the squares selected on the map", self._new_region)
            )
        if self.ref and self.ref.to in self.around.pickable:
            controls.append(icon_button("mdi6.crosshairs-gps", "Click it on the map", self._pick))
        self.hold(*controls)

    def _pick(self) -> None:
        if self.ref and self.around.pick_name:
            self.around.pick_name(self.ref.to, lambda name: self.edit(name, ""))

    def _new_region(self) -> None:
        if self.around.new_region and (name := self.around.new_region()):
            self.edit(name, "")

    def show_value(self, value: Any) -> None:
        if self.combo.isEditable() and self.combo.hasFocus() and self.combo.currentText().strip() == value:
            return
        texts: dict[object, str] = {None: NOTHING} if self.shape.optional else {}
        if self.ref:
            texts.update(self.around.choices(self.ref.to).items())
        else:
            texts.update((option, words_for(self.phrases.get(option, option))) for option in self.shape.options)
        if value not in texts:
            texts[value] = str(value) if self.combo.isEditable() else f"{value or NOTHING} (missing)"
        self.combo.offer(texts, value)


class SquareField(Field):
    def build(self) -> None:
        self.spins = [_number_box(Shape("int", marks=part.marks), self._changed) for part in self.shape.parts]
        self.used = QCheckBox()
        self.used.clicked.connect(self._changed)
        for spin, axis in zip(self.spins, "xy", strict=True):
            spin.setPrefix(f"{axis} ")
        controls: list[QWidget] = [*[self.used] * self.shape.optional, *self.spins]
        if pick := self.around.pick_square:
            controls.append(
                icon_button("mdi6.crosshairs-gps", "Click the square on the map", lambda: pick(self._picked))
            )
        self.hold(*controls)

    def _picked(self, place: str) -> None:
        self.edit(tuple(map(int, place.split(","))), "")

    def _changed(self, _value: object) -> None:
        self.typed(tuple(spin.value() for spin in self.spins) if self.used.isChecked() else None)

    def show_value(self, value: Any) -> None:
        self.used.setChecked(value is not None)
        for spin, number in zip(self.spins, value or (0, 0), strict=True):
            spin.show_number(number)
            spin.setEnabled(value is not None)
