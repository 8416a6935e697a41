"""A table of the rules, such as the life stages or the unit kinds, with entries of the designer's own."""

from collections import defaultdict
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QGridLayout,
    QLineEdit,
    QWidget,
)

from designer.base import dialogs
from designer.base.commands import Command, popup_menu
from designer.base.forms.controls import DropDown, switch
from designer.base.forms.fields import words_for
from designer.base.forms.form import editable_fields
from designer.base.forms.settings import SOURCES, SettingsPage, about, card_of, source_badge
from designer.base.widgets import ElidedLabel, button, icon_button, label, no_mnemonic, plain_tip, row
from engine.core.errors import DataError
from engine.core.fields import title_of
from engine.core.model import Defines, Sourced
from engine.core.paths import default_at, look_up, source_at, with_value
from engine.core.references import references, renamed

_CELL_WIDTH = 112
_COLUMNS_THAT_FIT = 6


class NameDialog(QDialog):
    """Asks for a name that is not `taken`, and perhaps for which of `bases` to begin from."""

    def __init__(self, parent: QWidget, title: str, taken: list[str], bases: list[str], name: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._taken = taken
        self.line = QLineEdit(name, maxLength=60)
        self.base = DropDown({base: base for base in bases}, next(iter(bases), None))
        self._why = label("", "muted")
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        rows = QFormLayout(self)
        rows.addRow("Name", self.line)
        if bases:
            rows.addRow("Begin as a copy of", self.base)
        rows.addRow(self._why)
        rows.addRow(self._buttons)
        self.setMinimumWidth(360)
        self.line.textChanged.connect(self._judge)
        self._judge()

    @property
    def name(self) -> str:
        return self.line.text().strip().lower()

    def _judge(self) -> None:
        why = "That name is taken." if self.name in self._taken else "A name has no dots." if "." in self.name else ""
        self._why.setText(why)
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(bool(self.name) and not why)


class TableCard:
    """Named entries stand in columns, and numbered or listed ones in rows. Built anew when the entries change."""

    def __init__(self, page: SettingsPage, path: str) -> None:
        self.page = page
        self.path = path
        self.document = page.document
        scenario = self.document.scenario
        self.title, self.description = about(scenario, path)
        self.shape = look_up(scenario, path)[1]
        self.model = self.shape.parts[1].options[0]
        self.defines = self.shape.mark(Defines)
        self.in_columns = self.shape.parts[0].form == "text"

    @property
    def table(self) -> dict[str, Any]:
        return dict(look_up(self.document.scenario, self.path)[0])

    def widget(self) -> QFrame:
        grid = QGridLayout()
        grid.setSpacing(4)
        names = editable_fields(self.model)
        cells: dict[int, list[QWidget]] = defaultdict(list)

        def put(widget: QWidget, entry: int, field: int) -> None:
            grid.addWidget(widget, *((field, entry) if self.in_columns else (entry, field)))
            cells[entry].append(widget)

        for across, name in enumerate(names, 1):
            heading = label(title_of(self.model, name), "" if self.in_columns else "muted", wrap=not self.in_columns)
            heading.setToolTip(plain_tip(self.model.model_fields[name].description or ""))
            put(heading, 0, across)
        for down, key in enumerate(self.table, 1):
            put(self._entry_heading(key), down, 0)
            for across, name in enumerate(names, 1):
                put(self._cell(f"{self.path}.{key}.{name}"), down, across)
        if self.in_columns:
            for across, name in enumerate(names, 1):
                badge = source_badge(self.document.scenario, f"{self.path}.{next(iter(self.table))}.{name}")
                grid.addWidget(
                    badge, across, len(self.table) + 1, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
                )
        grid.setColumnStretch(grid.columnCount(), 1)
        if not self.in_columns or len(self.table) <= _COLUMNS_THAT_FIT:
            return card_of(self.title, self.description, grid, self._footer())
        chooser = self._chooser({key: cells[down] for down, key in enumerate(self.table, 1)})
        return card_of(self.title, self.description, chooser, grid, self._footer())

    def _chooser(self, columns: dict[str, list[QWidget]]) -> QGridLayout:
        """A switch for each column. The designer's own come first, then those that are changed or in use."""
        scenario, table = self.document.scenario, self.table
        usual = default_at(scenario, self.path)
        used = set(references(scenario, self.defines.names)) if self.defines else set()
        own = [key for key in reversed(table) if key not in usual]
        rest = sorted(
            (key for key in table if key in usual), key=lambda key: (table[key] == usual[key], key not in used)
        )
        shown = [*own, *rest][:_COLUMNS_THAT_FIT]

        def show(key: str, is_shown: bool) -> None:
            for cell in columns[key]:
                cell.setVisible(is_shown)

        grid = QGridLayout()
        for index, key in enumerate(table):
            box = switch(no_mnemonic(key[:16]), partial(show, key), on=key in shown, tip=f"Show the column of {key}")
            grid.addWidget(box, *divmod(index, _COLUMNS_THAT_FIT + 1))
            if key not in shown:
                show(key, False)
        grid.setColumnStretch(_COLUMNS_THAT_FIT + 1, 1)
        return grid

    def _entry_heading(self, key: str) -> QWidget:
        heading = QWidget()
        line = row(ElidedLabel(key, "strong") if self.in_columns else label(words_for(key), "strong"), spacing=0)
        line.setStretch(0, 1)
        if key not in default_at(self.document.scenario, self.path):
            if self.in_columns:
                line.addWidget(icon_button("mdi6.pencil-outline", f"Rename {key}", partial(self._rename, key)))
            line.addWidget(icon_button("mdi6.delete-outline", f"Delete {key}", partial(self._delete, key)))
        heading.setLayout(line)
        heading.setMinimumWidth(28)
        return heading

    def _cell(self, path: str) -> QWidget:
        scenario, cell = self.document.scenario, QWidget()
        field = self.page.bind(path)
        source = source_at(scenario, path)
        tips = [
            about(scenario, path)[1],
            f"Default: {words_for(default_at(scenario, path))}",
            source and SOURCES[source[1]],
        ]
        field.setToolTip(plain_tip("\n".join(filter(None, tips))))
        line = row(field, self.page.reset_button(path, hides_at_default=True), spacing=0)
        line.setStretch(0, 1)
        cell.setLayout(line)
        cell.setMinimumWidth(_CELL_WIDTH)
        return cell

    def _footer(self) -> QBoxLayout:
        line = row()
        unused = [key for key in self.shape.parts[0].options if key not in self.table]
        if self.in_columns:
            line.addWidget(button(f"New {self._noun}…", self._add_named, "mdi6.plus"))
        elif unused:
            adder = button("Add a row", lambda: self._offer(unused, adder), "mdi6.plus")
            line.addWidget(adder)
        if not self.in_columns and (mark := self.shape.mark(Sourced)):
            line.addWidget(source_badge(self.document.scenario, self.path))
            exceptions = (
                f"row {path.split('.')[0]}, {title_of(self.model, path.split('.')[1]).lower()}: {source}"
                for path, source in mark.exceptions
            )
            line.addWidget(
                label("Except " + "; ".join(exceptions) + "." if mark.exceptions else "", "muted", wrap=True), 100
            )
        line.addStretch(1)
        return line

    @property
    def _noun(self) -> str:
        return self.title.lower().removesuffix("s")

    def _offer(self, unused: list[str], under: QWidget) -> None:
        last = list(self.table.values())[-1]
        if unused[0].isdigit():
            self._store(self.table | {unused[0]: last}, f"Add row {unused[0]}")
            return
        adders = (
            Command(key, words_for(key), partial(self._store, self.table | {key: self.model()}, f"Add {key}"))
            for key in unused
        )
        popup_menu(self.page, adders).popup(under.mapToGlobal(under.rect().bottomLeft()))

    def _store(self, table: dict[str, Any], text: str, change: tuple[str, str | None] | None = None) -> None:
        try:
            scenario = with_value(self.document.scenario, self.path, table)
        except DataError as failure:
            self.page.context.say(f"“{self.title}” is unchanged: {failure.cause}")
            return
        self.document.edit(
            renamed(scenario, self.defines.names, *change) if change and self.defines else scenario, text
        )

    def _add_named(self) -> None:
        dialog = NameDialog(self.page, f"New {self._noun}", list(self.table), list(self.table))
        if dialogs.run_dialog(dialog):
            self._store(self.table | {dialog.name: self.table[dialog.base.currentText()]}, f"Add {dialog.name}")

    def _rename(self, old: str) -> None:
        dialog = NameDialog(self.page, f"Rename {self._noun}", [key for key in self.table if key != old], [], old)
        if dialogs.run_dialog(dialog):
            table = {dialog.name if key == old else key: entry for key, entry in self.table.items()}
            self._store(table, f"Rename {old}", (old, dialog.name))

    def _delete(self, gone: str) -> None:
        uses = references(self.document.scenario, self.defines.names).count(gone) if self.defines else 0
        text = (
            "The pieces and objectives that need it go too, and other uses return to their default. This can be undone."
        )
        if not uses or dialogs.ask(self.page, f"“{gone}” is in use. Delete it?", text, ["Delete"]):
            self._store(
                {key: entry for key, entry in self.table.items() if key != gone}, f"Delete {gone}", (gone, None)
            )
