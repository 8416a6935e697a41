"""Editors for the parts of items, roles and people that a plain list would show badly."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, get_args

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from designer.base.forms.controls import DropDown, switch
from designer.base.forms.fields import Field, words_for
from designer.base.theme import Theme
from designer.base.widgets import clear, column, label, no_mnemonic, row
from designer.intruder.draw.art import Family, Look, icon_of
from engine.core.model import Ref
from engine.intruder.scenario.terms import Result


class Ticks(QWidget):
    """Any number of some choices. `choose` gets all that are ticked."""

    def __init__(self, choose: Callable[[tuple[str, ...]], object], columns: int) -> None:
        super().__init__()
        self._choose, self._columns = choose, columns
        self._titles: dict[str, str] = {}
        self.boxes: dict[str, QCheckBox] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        for index in range(columns):
            self._grid.setColumnStretch(index, 1)

    def offer(self, titles: Mapping[str, str], chosen: Collection[str]) -> "Ticks":
        if titles != self._titles:
            clear(self._grid)
            self._titles = dict(titles)
            self.boxes = {
                key: switch(no_mnemonic(title[:22]), self._ticked, tip=title) for key, title in titles.items()
            }
            for index, box in enumerate(self.boxes.values()):
                self._grid.addWidget(box, *divmod(index, self._columns))
        for key, box in self.boxes.items():
            box.setChecked(key in chosen)
        return self

    def _ticked(self, _is_on: bool) -> None:
        self._choose(tuple(key for key, box in self.boxes.items() if box.isChecked()))


class TicksField(Field):
    """A list of roles, weapons or kinds of room with a lock."""

    is_wide = True

    def build(self) -> None:
        self.ticks = Ticks(lambda chosen: self.edit(chosen, ""), 3)
        self.hold(self.ticks)

    def show_value(self, value: Any) -> None:
        ref = self.shape.parts[0].mark(Ref)
        self.ticks.offer(self.around.choices(ref.to if ref else "lock"), value)


class ColumnField(Field):
    """A column of the combat table, laid on its side."""

    is_wide = True

    def build(self) -> None:
        self._results: list[str] = []
        self.boxes = [DropDown[str]({}, None, partial(self._choose, face)) for face in range(6)]
        faces = (column(label(f"On a {face}", "muted"), box, spacing=0) for face, box in enumerate(self.boxes, 1))
        self.setLayout(row(*faces, spacing=3))

    def _choose(self, face: int, result: str) -> None:
        self.edit((*self._results[:face], result, *self._results[face + 1 :]), "")

    def show_value(self, value: Any) -> None:
        self._results = list(value)
        for box, result in zip(self.boxes, value, strict=True):
            box.offer({each: words_for(each) for each in get_args(Result)}, result)


class IconField(Field):
    """Call `offer` before it shows a value."""

    def build(self) -> None:
        self._titles = {icon: words_for(icon) for icon in self.shape.options}

    def offer(self, family: Family, theme: Theme) -> "IconField":
        self.combo = DropDown(
            self._titles,
            None,
            lambda icon: self.edit(icon, ""),
            icon_of=lambda icon: icon_of(Look(family, icon), theme),
        )
        self.hold(self.combo)
        return self

    def show_value(self, value: Any) -> None:
        self.combo.offer(self._titles, value)
