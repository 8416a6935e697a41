"""A grid of picture buttons of which one is chosen."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QSizePolicy, QToolButton, QWidget

from designer.base.context import Context
from designer.base.widgets import column, label, plain_tip
from designer.intruder.draw.art import Look, icon_of

# A title, a picture, and what the thing is for.
Entry = tuple[str, Look | str, str]


class Palette(QWidget):
    picked = Signal(str)

    def __init__(self, context: Context, heading: str, entries: Mapping[str, Entry], columns: int = 2) -> None:
        super().__init__()
        self.context = context
        self.entries = entries
        self.value = next(iter(entries))
        self._buttons: dict[str, QToolButton] = {}
        self._use = label("", "muted", wrap=True)
        group, grid = QButtonGroup(self), QGridLayout()
        grid.setSpacing(0)
        for index, (key, (title, _, use)) in enumerate(entries.items()):
            made = QToolButton()
            made.setText(title)
            made.setCheckable(True)
            made.setToolTip(plain_tip(use))
            made.setObjectName(f"pick-{key}")
            made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            made.setIconSize(QSize(20, 20))
            made.setFixedHeight(27)
            made.clicked.connect(lambda _checked=False, key=key: self.pick(key))
            group.addButton(made)
            grid.addWidget(made, *divmod(index, columns))
            self._buttons[key] = made
        self.body = column(label(heading, "heading"), grid, self._use, spacing=4)
        self.setLayout(self.body)
        context.theme_changed.connect(self._paint_icons)
        self._paint_icons()
        self.pick(self.value)

    def _paint_icons(self) -> None:
        for key, made in self._buttons.items():
            made.setIcon(icon_of(self.entries[key][1], self.context.theme))

    def pick(self, key: str) -> None:
        self.value = key
        self._buttons[key].setChecked(True)
        self._use.setText(self.entries[key][2])
        self.picked.emit(key)

    def pick_number(self, key: int) -> bool:
        """The keys 1 to 9 and 0 choose the first ten."""
        if not Qt.Key.Key_0 <= key <= Qt.Key.Key_9 or (index := (key - Qt.Key.Key_1) % 10) >= len(self.entries):
            return False
        self.pick(list(self.entries)[index])
        return True
