"""A scenario's values by their paths, each with its default, its source and a way back."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLayout, QToolButton, QWidget

from designer.base.context import Context
from designer.base.document import Document
from designer.base.forms.fields import Field, Surroundings, words_for
from designer.base.forms.form import editable_fields, make_field
from designer.base.icons import icon
from designer.base.widgets import column, label, no_mnemonic, plain_tip, set_role
from engine.core.errors import DataError
from engine.core.fields import title_of
from engine.core.model import Model
from engine.core.paths import default_at, look_up, source_at, with_value

SOURCES = {
    "manual": "The default is from the Sulk Players' Manual.",
    "port": "The default is from Sulk, as its web port reports it.",
    "aid": "The default is from the published player aid.",
    "reported": "The default is from reviews and accounts of play.",
    "house": "The default is Deckplan's own ruling, since the sources are silent.",
}


def about(scenario: Model, path: str) -> tuple[str, str]:
    """The title and description of the field at `path`."""
    parent, _, name = path.rpartition(".")
    model = type(look_up(scenario, parent)[0] if parent else scenario)
    return title_of(model, name), model.model_fields[name].description or ""


def source_badge(scenario: Model, path: str) -> QLabel:
    found = source_at(scenario, path)
    badge = label(f"{found[0]} · {found[1]}" if found else "", "badge" if found else "")
    badge.setToolTip(plain_tip(f"Rule {found[0]}. {SOURCES[found[1]]}" if found else ""))
    return badge


class SettingsPage(QWidget):
    """A page of bound fields, brought up to date only while it shows."""

    def __init__(self, context: Context, document: Document[Any]) -> None:
        super().__init__()
        self.context = context
        self.document = document
        self.around = Surroundings(lambda ref: document.game.choices(document.scenario, ref))
        self.fields: dict[str, Field] = {}
        self.resets: dict[str, QToolButton] = {}
        document.changed.connect(self._follow)

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        scenario = self.document.scenario
        for path, field in self.fields.items():
            value = look_up(scenario, path)[0]
            field.show_value(value)
            if reset := self.resets.get(path):
                changed = value != default_at(scenario, path)
                reset.setEnabled(changed)
                reset.setVisible(changed or not reset.property("hides_at_default"))
                reset.setIcon(icon("mdi6.restore", self.context.theme.accent) if changed else icon(""))
                set_role(reset, "reset" if changed else "default")

    def set_value(self, path: str, value: Any, merge: str = "") -> None:
        title = about(self.document.scenario, path)[0]
        try:
            self.document.edit(with_value(self.document.scenario, path, value), f"Change “{title}”", merge)
        except DataError as failure:
            self.context.say(f"“{title}” is unchanged: {failure.cause}")

    def bind(self, path: str) -> Field:
        scenario = self.document.scenario
        field = self.fields[path] = make_field(look_up(scenario, path)[1], self.around, partial(self.set_value, path))
        title, description = about(scenario, path)
        field.setAccessibleName(title)
        field.setToolTip(plain_tip(description))
        return field

    def reset_button(self, path: str, *, hides_at_default: bool = False) -> QToolButton:
        """Shows the default. With `hides_at_default`, it appears only while the value differs."""
        default = default_at(self.document.scenario, path)
        shown = "" if isinstance(default, dict | tuple) else words_for(default)
        reset = self.resets[path] = QToolButton(autoRaise=True)
        reset.setText(no_mnemonic(shown if hides_at_default else f"default {shown}".strip()))
        reset.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        reset.setToolTip(plain_tip(f"Back to the default {shown}"))
        reset.setProperty("hides_at_default", hides_at_default)
        reset.clicked.connect(lambda: self.set_value(path, default))
        return reset

    def leaves(self, path: str) -> list[str]:
        value, shape = look_up(self.document.scenario, path)
        if not isinstance(value, Model) or shape.optional:
            return [path]
        return [leaf for name in editable_fields(type(value)) for leaf in self.leaves(f"{path}.{name}")]

    def card(self, heading: str, description: str, paths: Sequence[str]) -> QFrame:
        """A line for each path."""
        scenario = self.document.scenario
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        grid.setColumnMinimumWidth(2, 110)
        grid.setColumnMinimumWidth(3, 92)
        for path in paths:
            line, (title, tip), field = grid.rowCount(), about(scenario, path), self.bind(path)
            name = label(title, wrap=True)
            name.setToolTip(plain_tip(tip))
            grid.addWidget(name, line, 0)
            if field.is_wide:
                field.setContentsMargins(16, 0, 0, 4)
                grid.addWidget(field, line + 1, 0, 1, 2)
            else:
                field.setFixedWidth(104)
                grid.addWidget(field, line, 1)
            grid.addWidget(self.reset_button(path), line, 2, Qt.AlignmentFlag.AlignLeft)
            grid.addWidget(
                source_badge(scenario, path), line, 3, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            )
        return card_of(heading, description, grid)


def card_of(heading: str, description: str, *content: QWidget | QLayout) -> QFrame:
    card = QFrame()
    card.setProperty("role", "card")
    intro = [label(description, "muted", wrap=True)] if description else []
    card.setLayout(column(label(heading, "heading"), *intro, *content, margin=12))
    return card
