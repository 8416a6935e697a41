"""The designer's box of tiles, which all tabs share, and the dialog that edits it."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from designer.base import dialogs
from designer.base.context import Context, Service
from designer.base.forms.controls import NumberBox, note
from designer.base.home import BOX_FILE, saved_box
from designer.base.theme import Theme
from designer.base.widgets import button, column, label, row
from designer.stealers.draw.tiles import paint_kind
from engine.core.errors import FileError
from engine.core.text import capital
from engine.formats.native.box_file import load_box, save_box
from engine.stealers.box.tiles import KINDS, MAX_COUNT, STARTING_BOX, Box, TileId


class MyBox(Service):
    changed = Signal()

    def load(self) -> Box:
        """Raises FileError."""
        return load_box(saved_box(self.context.home))

    def save(self, box: Box) -> None:
        with suppress(OSError):  # saving says what is wrong
            self.context.home.mkdir(parents=True, exist_ok=True)
        save_box(box, self.context.home / BOX_FILE)
        self.changed.emit()


class _TilePicture(QWidget):
    def __init__(self, kind: TileId, theme: Theme) -> None:
        super().__init__()
        self.setFixedSize(44, 44)
        self._paint = partial(paint_kind, kind, theme)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter, QRectF(self.rect()))


def _count_box(title: str) -> NumberBox:
    box = NumberBox(0, 0, MAX_COUNT, lambda _count: None)
    box.setAccessibleName(title)
    return box


class BoxDialog(QDialog):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self.setWindowTitle("My box")
        self._my_box = context.service(MyBox)
        self.counts = {kind: _count_box(capital(about.plural)) for kind, about in KINDS.items()}
        self.doors = _count_box("Doors")
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        straights = [kind for kind in KINDS if kind.startswith("straight")]
        rooms = [kind for kind in KINDS if kind.startswith("room")]
        others = [kind for kind in KINDS if kind not in (*straights, *rooms)]
        for group, kinds in enumerate((straights, others, rooms)):
            for line, kind in enumerate(kinds):
                grid.addWidget(_TilePicture(kind, context.theme), line, 4 * group)
                grid.addWidget(label(capital(KINDS[kind].plural)), line, 4 * group + 1)
                grid.addWidget(self.counts[kind], line, 4 * group + 2)
            grid.setColumnMinimumWidth(4 * group + 3, 14 * (kinds is not rooms))
        grid.addWidget(label("Doors"), len(others), 5)
        grid.addWidget(self.doors, len(others), 6)
        about = note(f"Count the cardboard tiles that you own, up to {MAX_COUNT} of a kind. All your scenarios use it.")
        save = button("Save", self._save, primary=True)
        save.setDefault(True)
        reset = button("Back to the starting box", partial(self._show, STARTING_BOX))
        foot = row(reset, None, button("Cancel", self.reject), save)
        self.setLayout(column(about, grid, foot, margin=16, spacing=14))
        try:
            self._show(self._my_box.load())
        except FileError as failure:
            self._show(STARTING_BOX)
            about.setText(f"{failure}\nThis is the starting box. Saving replaces that file.")

    def _show(self, box: Box) -> None:
        for kind, field in self.counts.items():
            field.show_number(box.count(kind))
        self.doors.show_number(box.doors)

    def _save(self) -> None:
        tiles = {kind: field.value() for kind, field in self.counts.items() if field.value()}
        try:
            self._my_box.save(Box(tiles=tiles, doors=self.doors.value()))
        except FileError as failure:
            dialogs.tell(self, "Your box was not saved.", failure)
        else:
            self.accept()
