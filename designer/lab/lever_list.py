"""The values that a sweep or a tuning may change: a row for each."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QWidget

from designer.base.document import Document
from designer.base.widgets import button, column, icon_button, label, plain_tip, row
from designer.lab.fields import field
from engine.analysis.studies.levers import (
    Lever,
    lever_for,
    lever_paths,
    lever_title,
    parse_values,
    present_value,
    value_text,
    values_near,
)
from engine.core.errors import DataError, DeckplanError

_PATH_TIP = "Pick a value of the scenario, or type part of its name."
_VALUES_TIP = "The values to try: 1..4 is 1, 2, 3 and 4; 10..30:5 goes in steps of 5; or list them, as in 1, 2, 6."


def values_text(values: Sequence[Any]) -> str:
    is_run = len(values) > 2 and all(type(a) is int and b == a + 1 for a, b in pairwise(values))
    return f"{values[0]}..{values[-1]}" if is_run else ", ".join(map(value_text, values))


class LeverRow(QWidget):
    entered = Signal()

    def __init__(self, document: Document[Any], remove: Callable[["LeverRow"], None]) -> None:
        super().__init__()
        self._document = document
        self.path = field(QComboBox(editable=True, maxVisibleItems=18), "Value to change", _PATH_TIP)
        self.path.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.path.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.path.view().setMinimumWidth(400)
        if completer := self.path.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            if matches := completer.popup():
                matches.setMinimumWidth(400)
        self.values = field(QLineEdit(), "Values to try", _VALUES_TIP)
        self.values.returnPressed.connect(self.entered)
        self._now = label(role="muted")
        self.remove_button = icon_button("mdi6.close", "Leave this value alone", lambda: remove(self))
        self.setLayout(
            column(row(self.path, self.remove_button, spacing=2), row(label("Try"), self.values, self._now), spacing=3)
        )
        self.path.currentIndexChanged.connect(self._suggest)

    def offer(self, choices: Sequence[tuple[str, str]], path: str) -> None:
        """`choices` pairs titles with paths. The values typed stay, if `path` was chosen already."""
        was = self.path.currentData()
        self.path.blockSignals(True)
        self.path.clear()
        for title, choice in choices:
            self.path.addItem(title, choice)
        self.path.setCurrentIndex(max(0, self.path.findData(path)))
        self.path.blockSignals(False)
        if self.path.currentData() == was:
            self._show_present()
        else:
            self._suggest()

    def _show_present(self) -> None:
        self._now.setText(f"now {value_text(present_value(self._document.scenario, self.path.currentData()))}")
        self.path.setToolTip(plain_tip(f"{self.path.currentText()}\n{_PATH_TIP}"))  # a long title is cut off
        if editor := self.path.lineEdit():
            editor.setCursorPosition(0)

    def _suggest(self) -> None:
        self.values.setText(values_text(values_near(self._document.scenario, self.path.currentData())))
        self._show_present()

    def lever(self) -> Lever:
        scenario, path, title = self._document.scenario, self.path.currentData(), self.path.currentText()
        if title != self.path.itemText(self.path.currentIndex()):
            raise DeckplanError(f"the scenario has no value “{title}”; pick one from the list")
        try:
            return lever_for(scenario, path, parse_values(scenario, path, self.values.text()))
        except DataError as failure:
            raise DeckplanError(f"{title}: {failure.cause}") from None


class LeverList(QWidget):
    entered = Signal()

    def __init__(self, document: Document[Any], at_first: int, most: int) -> None:
        super().__init__()
        self._document, self._at_first, self._most = document, at_first, most
        self._offered_for: object = None
        self._choices: list[tuple[str, str]] = []
        self.rows: list[LeverRow] = []
        self._box = column(spacing=8)
        self._add_button = button("Add a value", self._add, "mdi6.plus")
        self.setLayout(column(self._box, row(self._add_button, None)))

    def refresh(self) -> None:
        scenario = self._document.scenario
        if scenario is not self._offered_for:
            self._offered_for = scenario
            self._choices = [(lever_title(scenario, path), path) for path in lever_paths(scenario)]
            for lever_row in self.rows:
                lever_row.offer(self._choices, lever_row.path.currentData())
        for _ in range(0 if self.rows else self._at_first):
            self._add()

    def _add(self) -> None:
        taken = [lever_row.path.currentData() for lever_row in self.rows]
        added = LeverRow(self._document, self._remove)
        added.offer(self._choices, next(path for _, path in self._choices if path not in taken))
        added.entered.connect(self.entered)
        self.rows.append(added)
        self._box.addWidget(added)
        self._count_changed()

    def _remove(self, lever_row: LeverRow) -> None:
        self.rows.remove(lever_row)
        lever_row.hide()
        lever_row.deleteLater()
        self._count_changed()

    def _count_changed(self) -> None:
        self._add_button.setVisible(len(self.rows) < self._most)
        for lever_row in self.rows:
            lever_row.remove_button.setVisible(len(self.rows) > 1)

    def levers(self) -> list[Lever]:
        """Raises DeckplanError."""
        return [lever_row.lever() for lever_row in self.rows]
