"""Every value of the rules, and house rules kept as presets."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QInputDialog, QListWidget, QWidget

from designer.base import dialogs
from designer.base.commands import Command, popup_menu
from designer.base.forms.settings import SettingsPage, about
from designer.base.forms.table_card import TableCard
from designer.base.widgets import button, clear, column, framed, label, row, scrolled
from designer.canvas.editor import AnyEditor
from engine.core.editions import Edition
from engine.core.errors import DeckplanError
from engine.core.fields import shapes
from engine.core.paths import default_at, look_up
from engine.formats.files import file_stem, os_cause
from engine.formats.native.presets import preset_name, save_preset, with_preset, with_rules

_CARD_WIDTH = 620


class RulesPage(SettingsPage):
    def __init__(self, editor: AnyEditor) -> None:
        context, document = editor.context, editor.document
        super().__init__(context, document)
        self._editor = editor
        self._own_cards: list[str] = []
        self._folder = context.home / "presets" / document.game.id
        self._groups = {f"rules.{name}": shape for name, shape in shapes(type(document.scenario.rules)).items()}
        # Values that belong to no group share one card.
        self._options = [path for path, shape in self._groups.items() if shape.form not in ("model", "table")]
        self._groups = {path: shape for path, shape in self._groups.items() if path not in self._options[1:]}
        self._built_for: object = None
        self._cards: list[QWidget] = []
        self._tables: list[TableCard] = []
        self._body = column(spacing=10)
        self._scroll = scrolled(framed(column(self._body, None, margin=14)))
        self.contents = QListWidget()
        self.contents.addItems([self._about(path)[0] for path in self._groups])
        self.contents.setSpacing(1)
        self.contents.itemClicked.connect(lambda item: self._scroll_to(self.contents.row(item)))
        self.contents.currentRowChanged.connect(self._scroll_to)
        self.tally = label("", "muted", wrap=True)
        self._apply = button("Apply a preset", self._offer_presets, "mdi6.tray-arrow-down")
        self._reset = button(
            "Reset all", lambda: document.edit(with_rules(document.scenario, {}), "Reset the rules"), "mdi6.restore"
        )
        saving = button("Save as a preset…", self._save_preset, "mdi6.content-save-outline")
        side = framed(column(self.contents, self.tally, saving, self._apply, self._reset, margin=10), "panel")
        side.setFixedWidth(220)
        self.setLayout(row(side, self._scroll, spacing=0))

    def _about(self, path: str) -> tuple[str, str]:
        return ("Options", "") if path in self._options else about(self.document.scenario, path)

    def refresh(self) -> None:
        scenario = self.document.scenario
        entries = [list(look_up(scenario, path)[0]) for path, shape in self._groups.items() if shape.form == "table"]
        if entries != self._built_for:
            self._built_for = entries
            self._build()
        super().refresh()
        changed = sum(reset.isEnabled() for reset in self.resets.values())
        for path in self._own_cards:
            usual = default_at(scenario, path)
            changed += sum(entry != usual.get(key) for key, entry in look_up(scenario, path)[0].items())
        differ = "1 value differs" if changed == 1 else f"{changed} values differ"
        self.tally.setText(f"{differ} from the default." if changed else "Every value is the default.")

    def _build(self) -> None:
        if self._scroll.isAncestorOf(self.focusWidget()):
            self._scroll.setFocus()  # else the focus hops from card to card as they go, and the page scrolls after it
        clear(self._body)
        self.fields, self.resets, self._cards, self._tables, self._own_cards = {}, {}, [], [], []
        for path, shape in self._groups.items():
            card: QWidget
            if own := self._editor.rule_card(self, path):
                card = self.fields[path] = own
                self._own_cards.append(path)
            elif shape.form == "table":
                self._tables.append(TableCard(self, path))
                card = self._tables[-1].widget()
            else:
                card = self.card(*self._about(path), self._options if path in self._options else self.leaves(path))
                card.setMaximumWidth(_CARD_WIDTH)
            self._cards.append(card)
            self._body.addWidget(card)
            card.show()  # at once, so that the page keeps its height and its place

    def show_card(self, path: str) -> None:
        index = list(self._groups).index(path)
        self.contents.setCurrentRow(index)
        QTimer.singleShot(0, self, partial(self._scroll_to, index))  # a new page has yet to be laid out

    def _scroll_to(self, index: int) -> None:
        self._scroll.verticalScrollBar().setValue(self._cards[index].y() - 14)

    def _save_preset(self) -> None:
        question = QInputDialog(self)
        question.setWindowTitle("Save house rules")
        question.setLabelText("A name for these rules:")
        if not dialogs.run_dialog(question) or not (name := question.textValue().strip()):
            return
        path = self._folder / f"{file_stem(name)}.json"
        if path.exists() and not dialogs.ask(
            self, f"There is a preset “{preset_name(path)}” already.", "", ["Replace"]
        ):
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            save_preset(self.document.scenario, name, path)
        except (DeckplanError, OSError) as failure:
            dialogs.tell(
                self, "The preset was not saved.", os_cause(failure) if isinstance(failure, OSError) else failure
            )
        else:
            self.context.say(f"Saved the preset “{name}” as {path}")

    def _offer_presets(self) -> None:
        editions = [
            Command(edition.id, edition.title, partial(self._use_edition, edition), group="editions", tip=edition.blurb)
            for edition in self.document.game.editions()
        ]
        saved = [
            Command(path.name, preset_name(path), partial(self._use, path))
            for path in sorted(self._folder.glob("*.json"))
        ]
        borrow = Command("borrow", "From another scenario or preset file…", self._borrow, group="file")
        popup_menu(self, [*editions, *saved, borrow]).popup(self._apply.mapToGlobal(self._apply.rect().topRight()))

    def _use_edition(self, edition: Edition[Any]) -> None:
        self.document.edit(edition.apply(self.document.scenario), f"Apply “{edition.title}”")

    def _borrow(self) -> None:
        for path in dialogs.files_to_open(self, self.context, "Take the rules from", "Scenarios and presets (*.json)")[
            :1
        ]:
            self._use(path)

    def _use(self, path: Path) -> None:
        try:
            self.document.edit(with_preset(self.document.scenario, path), f"Apply “{preset_name(path)}”")
        except DeckplanError as failure:
            dialogs.tell(self, "These rules cannot be applied.", failure)
