"""The small controls of the tools' panels and the inspector."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
)

from designer.base.icons import icon
from designer.base.widgets import ElidedLabel, button, clear, column, framed, ignore_stray_wheel, label, plain_tip, row
from designer.stealers.draw.counters import compass, kind_title
from designer.stealers.edit.bench import Bench
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import Facing, SideId

T = TypeVar("T")

ARROWS: dict[Facing, str] = {
    "N": "mdi6.arrow-up-bold",
    "E": "mdi6.arrow-right-bold",
    "S": "mdi6.arrow-down-bold",
    "W": "mdi6.arrow-left-bold",
}


def kinds_of(scenario: StealersScenario, side: SideId) -> list[str]:
    return [kind for kind in scenario.rules.kinds if scenario.rules.side_of(kind) == side]


def form(fields: Mapping[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setSpacing(6)
    for title, field in fields.items():
        field.setAccessibleName(title)
        layout.addRow(label(title, "muted"), field)
    return layout


def action(text: str, run: Callable[[], object], icon_name: str = "") -> QPushButton:
    """A button that leaves the keys with the map, and never widens the panel."""
    made = button(text, run, icon_name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


def switch(text: str, tip: str, choose: Callable[[bool], object], on: bool = False) -> QCheckBox:
    box = QCheckBox(text)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setToolTip(plain_tip(tip))
    box.setChecked(on)
    box.clicked.connect(lambda: choose(box.isChecked()))
    return box


def segments(choices: Mapping[T, str], chosen: T | None, choose: Callable[[T], object]) -> QWidget:
    """One of a few. A choice is shown by its text, or by an arrow of `ARROWS`."""
    buttons = []
    for value, text in choices.items():
        is_arrow = text in ARROWS.values()
        made = action("" if is_arrow else text, partial(choose, value), text if is_arrow else "")
        made.setStyleSheet("padding: 4px 2px")
        made.setObjectName(f"choice-{value}")
        made.setCheckable(True)
        made.setAutoExclusive(True)
        made.setChecked(value == chosen)
        if is_arrow:
            made.setToolTip(compass(str(value)).capitalize())
            made.setAccessibleName(made.toolTip())
        buttons.append(made)
    return framed(row(*buttons, spacing=3))


def drop_down(choices: Mapping[T, str], chosen: T | None, choose: Callable[[T], object]) -> QComboBox:
    values, box = list(choices), QComboBox(placeholderText="Several")
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.addItems(list(choices.values()))
    box.setCurrentIndex(next((index for index, value in enumerate(values) if value == chosen), -1))
    box.activated.connect(lambda index: choose(values[index]))
    ignore_stray_wheel(box)
    return box


def number_box(value: int | None, low: int, high: int, empty: str, choose: Callable[[int | None], object]) -> QSpinBox:
    """One below `low` stands for no number, and reads as `empty`."""
    box = QSpinBox(minimum=low - 1, maximum=high)
    box.setSpecialValueText(empty)
    box.setValue(low - 1 if value is None else value)
    box.valueChanged.connect(lambda number: choose(None if number < low else number))
    ignore_stray_wheel(box)
    return box


class Palette(QWidget):
    """A grid of pictures to choose from, drawn again when the theme or the unit kinds change."""

    _COLUMNS = 5

    def __init__(
        self,
        bench: Bench,
        icons: Callable[[], Mapping[str, QIcon]],
        chosen: Callable[[], str],
        choose: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._bench, self._icons, self._chosen, self._choose = bench, icons, chosen, choose
        self._rules = bench.scenario.rules
        self._grid, self._group, self._caption = QGridLayout(), QButtonGroup(self), ElidedLabel("", "strong")
        self._grid.setSpacing(2)
        self._grid.setColumnStretch(self._COLUMNS, 1)
        self.setLayout(column(self._grid, self._caption))
        bench.context.theme_changed.connect(self._fill)
        bench.document.changed.connect(self._follow_rules)
        self._fill()

    def _follow_rules(self) -> None:
        if self._rules != self._bench.scenario.rules:
            self._rules = self._bench.scenario.rules
            self._fill()

    def _fill(self) -> None:
        clear(self._grid)
        icons = self._icons()
        self._pick(self._chosen() if self._chosen() in icons else next(iter(icons), self._chosen()))
        for index, (name, picture) in enumerate(icons.items()):
            made = QToolButton()
            made.setToolTip(plain_tip(kind_title(name)))
            made.setAccessibleName(kind_title(name))
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            made.setIcon(icon(picture))
            made.setIconSize(QSize(42, 42))
            made.setCheckable(True)
            made.setChecked(name == self._chosen())
            made.clicked.connect(lambda _checked=False, name=name: self._pick(name))
            self._group.addButton(made)
            self._grid.addWidget(made, *divmod(index, self._COLUMNS))

    def _pick(self, name: str) -> None:
        self._choose(name)
        self._caption.setText(kind_title(name))
