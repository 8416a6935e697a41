"""The Rules page's card for items, roles or powers: a list of them, beside the form of the chosen one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QWidget

from designer.base import dialogs
from designer.base.commands import Command, popup_menu
from designer.base.forms.controls import note
from designer.base.forms.fields import Field, Surroundings, SwitchField
from designer.base.forms.form import make_field
from designer.base.forms.settings import SettingsPage, card_of, source_badge
from designer.base.widgets import button, column, label, plain_tip, row
from designer.intruder.draw import names
from designer.intruder.draw.art import Look, icon_of
from designer.intruder.edit.kind_fields import ColumnField, IconField, TicksField
from designer.intruder.edit.kind_forms import FORMS, idle_fields
from engine.core.edits import Refused
from engine.core.fields import Shape, shapes, title_of
from engine.core.paths import default_at, look_up, with_value
from engine.core.references import references
from engine.intruder.edits import own_kinds
from engine.intruder.edits.own_kinds import Entry, Kind
from engine.intruder.scenario.kinds import ItemType, PowerType
from engine.intruder.scenario.model import Scenario

_LIST_WIDTH, _FIELD_WIDTH = 190, 150


class KindCard(Field):
    def __init__(self, page: SettingsPage, kind: Kind) -> None:
        self.page, self.kind, self.path, self.form = page, kind, f"rules.{kind}s", FORMS[kind]
        self._published: dict[str, Entry] = default_at(page.document.scenario, self.path)
        # The page is built anew when an entry is added, and that one comes last.
        own = [key for key in self._entries if key not in self._published]
        self.key = own[-1] if own else next(iter(self._entries))
        self.fields: dict[str, Field] = {}
        self._lines: dict[str, list[QWidget]] = {}
        super().__init__(
            look_up(self._scenario, self.path)[1], Surroundings(self._choices), lambda _value, _merge: None
        )

    @property
    def _scenario(self) -> Scenario:
        scenario: Scenario = self.page.document.scenario
        return scenario

    @property
    def _entries(self) -> dict[str, Entry]:
        return own_kinds.entries(self._scenario, self.kind)

    def _choices(self, ref: str) -> dict[str, str]:
        """The only items that a form asks for are the weapons that a power is immune to."""
        rules = self._scenario.rules
        if ref == "lock":
            return {kind: names.ROOM_KINDS[kind] for kind in rules.locks}
        return {
            key: title
            for key, title in self.page.around.choices(ref).items()
            if ref != "item" or rules.items[key].fights_as
        }

    # Building

    def build(self) -> None:
        self.list = QListWidget()
        self.list.setAccessibleName(f"{self.kind.capitalize()}s")
        self.list.setFixedWidth(_LIST_WIDTH)
        self.list.setIconSize(QSize(22, 22))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._choose)
        self._new = button(f"New {self.kind}", self._offer_starters, "mdi6.plus")
        self._delete = button("Delete", self._ask_to_delete, "mdi6.delete-outline")
        self._restore = button("As published", self._put_back, "mdi6.restore")
        self._house, self._usual = source_badge(self._scenario, self.path), label("published", "badge")
        self.summary = label("", "strong", wrap=True)
        head = row(self.summary, column(self._house, self._usual, None), column(self._delete, self._restore, None))
        head.setStretch(0, 1)
        body = row(column(self._new, self.list), column(head, self._form(), None), spacing=14)
        self.setLayout(column(card_of(f"{self.kind.capitalize()}s", self.form.about, body)))

    def _form(self) -> QGridLayout:
        grid, model = QGridLayout(), type(self.form.starters[0])
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(2, 1)
        for heading, fields in self.form.sections.items():
            if heading:
                grid.addWidget(label(heading, "heading"), grid.rowCount(), 0, 1, 3)
            first = grid.rowCount()
            for index, name in enumerate(fields):
                field = self.fields[name] = self._field(name, shapes(model)[name])
                title, tip = title_of(model, name), model.model_fields[name].description or ""
                field.setAccessibleName(title)
                if name in names.ABILITIES and isinstance(field, SwitchField):
                    field.box.setText(names.ABILITIES[name])
                    grid.addWidget(field, first + index // 3, index % 3)
                else:
                    self._lines[name] = _add_line(grid, title, field, tip)
        return grid

    def _field(self, name: str, shape: Shape) -> Field:
        def edit(value: Any, merge: str) -> None:
            self.page.set_value(f"{self.path}.{self.key}.{name}", value, merge and f"{merge}-{self.key}")

        if name == "icon":
            return IconField(shape, self.around, edit).offer(
                "item" if self.kind == "item" else "crew", self.page.context.theme
            )
        if name in ("crew_action", "self_defence"):
            return ColumnField(shape, self.around, edit)
        return (TicksField if shape.form == "list" else make_field)(shape, self.around, edit)

    # Showing

    def _icon(self, entry: Entry) -> QIcon:
        if isinstance(entry, PowerType):
            return icon_of(Look("counter", "intruder"), self.page.context.theme)
        return icon_of(Look("item" if isinstance(entry, ItemType) else "crew", entry.icon), self.page.context.theme)

    def show_value(self, value: Any) -> None:
        entries, titles = self._entries, self.page.around.choices(self.kind)
        with QSignalBlocker(self.list):
            while self.list.count() < len(entries):
                self.list.addItem(QListWidgetItem())
            for index, (key, each) in enumerate(entries.items()):
                self.list.item(index).setText(titles[key])
                self.list.item(index).setIcon(self._icon(each))
            self.list.setCurrentRow(list(entries).index(self.key))
        entry, published = entries[self.key], self._published.get(self.key)
        for name, field in self.fields.items():
            field.show_value(dict(entry)[name])
            for part in self._lines.get(name, ()):
                part.setVisible(name not in idle_fields(entry))
        self._house.setVisible(entry != published)
        self._usual.setVisible(entry == published)
        self._delete.setVisible(published is None)
        self._restore.setVisible(published not in (None, entry))
        self.summary.setText(self._summary())

    def _summary(self) -> str:
        scenario, rules = self._scenario, self._scenario.rules
        if self.kind != "power":
            return (names.item_use if self.kind == "item" else names.role_use)(rules, self.key)
        cards = f"The deck, in the map’s panel, holds {names.counted(scenario.powers.count(self.key), 'card')} of it."
        if rules.powers[self.key].from_stage and self.key not in scenario.powers:
            cards = ""
        source = "It is known from the start." if self.key in scenario.known_powers else cards
        return f"{names.power_use(rules, self.key)} {source}"

    # Editing

    def _choose(self, index: int) -> None:
        self.key = list(self._entries)[index]
        self.show_value(None)

    def _apply(self, text: str, edit: Callable[[Scenario], Scenario]) -> None:
        try:
            self.page.document.edit(edit(self._scenario), text)
        except Refused as refusal:
            self.page.context.say(str(refusal))

    def _offer_starters(self) -> None:
        title, chosen = self.page.around.choices(self.kind)[self.key], self._entries[self.key]
        starters = {entry.name: entry for entry in self.form.starters}
        starters[f"A copy of {title}"] = chosen.replace(name=f"{title[:55]} 2")
        commands = [
            Command(text, text, partial(self._add, entry), icon=self._icon(entry)) for text, entry in starters.items()
        ]
        popup_menu(self.page, commands).popup(self._new.mapToGlobal(self._new.rect().bottomLeft()))

    def _add(self, entry: Entry) -> None:
        self._apply(f"Add “{entry.name}”", partial(own_kinds.add, kind=self.kind, entry=entry))

    def _put_back(self) -> None:
        path = f"{self.path}.{self.key}"
        self._apply(
            "Back to the published rule", lambda scenario: with_value(scenario, path, self._published[self.key])
        )

    def _ask_to_delete(self) -> None:
        title = self.page.around.choices(self.kind)[self.key]
        text = "The pieces and objectives that need it go too. This can be undone."
        is_used = self.key in references(self._scenario, self.kind)
        if not is_used or dialogs.ask(self.page, f"“{title}” is in use. Delete it?", text, ["Delete"]):
            self._apply(f"Delete “{title}”", partial(own_kinds.delete, kind=self.kind, key=self.key))


def _add_line(grid: QGridLayout, title: str, field: Field, tip: str) -> list[QWidget]:
    line, name, about = grid.rowCount(), label(title, wrap=True), note(tip)
    field.setToolTip(plain_tip(tip))
    name.setFixedWidth(_FIELD_WIDTH)
    grid.addWidget(name, line, 0)
    if field.is_wide:
        grid.addWidget(about, line, 1, 1, 2)
        grid.addWidget(field, line + 1, 0, 1, 3)
    else:
        field.setFixedWidth(_FIELD_WIDTH)
        grid.addWidget(field, line, 1)
        grid.addWidget(about, line, 2)
    return [name, field, about]
