"""A tool's grid of things to place, of which one is chosen."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLabel, QSizePolicy, QToolButton, QWidget

from designer.base.forms.controls import note
from designer.base.widgets import clear, column, label, no_mnemonic, plain_tip
from designer.canvas.editor import AnyEditor

T = TypeVar("T", bound=str)


class Swatch(NamedTuple):
    title: str
    icon: QIcon
    # What the thing is for.
    use: str = ""


class Palette(QWidget, Generic[T]):
    """Large pictures, over the chosen one's title. `swatches` is asked again when the theme or the rules change."""

    def __init__(
        self, editor: AnyEditor, swatches: Callable[[], Mapping[T, Swatch]], value: T, columns: int = 5
    ) -> None:
        super().__init__()
        self.value = value
        self._editor, self._find_swatches, self._columns = editor, swatches, columns
        self._rules = editor.scenario.rules
        self._buttons: dict[T, QToolButton] = {}
        self._grid, self._group = QGridLayout(), QButtonGroup(self)
        self._caption = self._lay_out()
        editor.context.theme_changed.connect(self._fill)
        editor.document.changed.connect(self._follow_rules)
        self._fill()

    def _lay_out(self) -> QLabel:
        self._grid.setSpacing(2)
        self._grid.setColumnStretch(self._columns, 1)
        self.setLayout(column(self._grid, caption := label("", "strong", wrap=True)))
        return caption

    def _style(self, made: QToolButton) -> None:
        made.setIconSize(QSize(42, 42))

    def _follow_rules(self) -> None:
        if self._rules != self._editor.scenario.rules:
            self._rules = self._editor.scenario.rules
            self._fill()

    def _fill(self) -> None:
        clear(self._grid)
        self._swatches, self._buttons = self._find_swatches(), {}
        for index, (value, swatch) in enumerate(self._swatches.items()):
            made = self._buttons[value] = QToolButton()
            made.setObjectName(f"pick-{value}")
            made.setAccessibleName(swatch.title)
            made.setToolTip(plain_tip(swatch.use or swatch.title))
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            made.setIcon(swatch.icon)
            made.setCheckable(True)
            made.clicked.connect(lambda _checked=False, value=value: self.pick(value))
            self._style(made)
            self._group.addButton(made)
            self._grid.addWidget(made, *divmod(index, self._columns))
        if self._swatches:
            self.pick(self.value if self.value in self._swatches else next(iter(self._swatches)))

    def pick(self, value: T) -> None:
        self.value = value
        self._buttons[value].setChecked(True)
        self._caption.setText(self._swatches[value].use or self._swatches[value].title)

    def pick_number(self, key: int) -> bool:
        """The keys 1 to 9 and 0 choose the first ten."""
        if not Qt.Key.Key_0 <= key <= Qt.Key.Key_9 or (index := (key - Qt.Key.Key_1) % 10) >= len(self._swatches):
            return False
        self.pick(list(self._swatches)[index])
        return True


class TitledPalette(Palette[T]):
    """Small pictures beside their titles, over what the chosen one is for."""

    def _lay_out(self) -> QLabel:
        self._grid.setSpacing(0)
        self.setLayout(column(self._grid, caption := note(), spacing=4))
        return caption

    def _style(self, made: QToolButton) -> None:
        made.setText(no_mnemonic(made.accessibleName()))
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        made.setIconSize(QSize(20, 20))
        made.setFixedHeight(27)
