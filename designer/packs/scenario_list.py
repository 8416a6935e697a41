"""The builder's list of scenarios, with the buttons that add, order and remove them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from designer.base import dialogs
from designer.base.commands import Actions, Command, popup_menu
from designer.base.context import Context
from designer.base.icons import icon
from designer.base.text import one_line
from designer.base.widgets import column, label, plain_tip, row
from designer.canvas.renderer import renderer_for
from designer.packs.balance import balance_bar, balance_text
from designer.packs.contents import Contents, Entry
from designer.playtest.model.wording import date_text
from designer.playtest.storage.store import saved_recordings
from engine.analysis.findings.wording import counted
from engine.core.errors import DeckplanError, FileError
from engine.core.problems import errors_in
from engine.formats.native.recording_file import load_recording, recording_text
from engine.formats.native.scenario_file import bundled
from engine.formats.pack.model import Member, load_member, member_of
from engine.games import game_of
from engine.secrets import PLAYERS

_PICTURE = QSize(72, 45)
_TITLE, _PROBLEMS, _BALANCE, _GAMES = range(4)
_JSON = "Deckplan files (*.json);;All files (*)"


class ScenarioList(QWidget):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.contents = context, Contents(context, self)
        self.entries = self.contents.entries
        self.contents.entry_changed.connect(self._show)
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setIconSize(_PICTURE)
        self.tree.setAccessibleName("Scenarios")
        self.tree.setHeaderLabels(["Scenario", "Problems", "Balance", "Examples"])
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(_TITLE, QHeaderView.ResizeMode.Stretch)
        for section, width in ((_PROBLEMS, 125), (_BALANCE, 300), (_GAMES, 80)):
            self.tree.setColumnWidth(section, width)
        self.tree.currentItemChanged.connect(self._show_chosen)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setFixedHeight(92)
        self.details.setPlaceholderText("Add scenarios: those that are open, files, or any that ship with Deckplan.")
        self._actions = Actions(self, self._commands())
        self._buttons = {command.id: self._actions.button(command.id, text=True) for command, _ in self._actions}
        tools = self._buttons.values()
        self.setLayout(column(row(label("Scenarios, in order", "heading"), None, *tools), self.tree, self.details))

    def _commands(self) -> Iterator[Command]:
        def chosen() -> bool:
            return self._row >= 0

        yield Command("add", "Add…", lambda: self._offer("add", self._sources), icon="mdi6.plus")
        offer = partial(self._offer, "examples", self._games)
        yield Command("examples", "Example games…", offer, icon="mdi6.movie-open-outline", enabled=chosen)
        up, down = partial(self._move, -1), partial(self._move, 1)
        yield Command("up", "Earlier", up, keys="Alt+Up", icon="mdi6.arrow-up", enabled=lambda: self._row > 0)
        yield Command(
            "down",
            "Later",
            down,
            keys="Alt+Down",
            icon="mdi6.arrow-down",
            enabled=lambda: 0 <= self._row < len(self.entries) - 1,
        )
        yield Command(
            "remove", "Remove", self._remove, keys="Del | Backspace", icon="mdi6.delete-outline", enabled=chosen
        )

    @property
    def _row(self) -> int:
        return self.tree.currentIndex().row()

    def _offer(self, button_id: str, commands: Callable[[], Iterator[Command]]) -> None:
        button = self._buttons[button_id]
        popup_menu(self, commands()).popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _sources(self) -> Iterator[Command]:
        for number, document in enumerate(self.context.scenario_documents):
            yield Command(
                f"tab-{number}",
                f"{document.name[:60]} (open)",
                partial(self.offer, member_of(document.scenario)),
                group="open",
            )
        yield Command("files", "From files…", self._add_files, group="more")
        for name in bundled():
            try:
                member = load_member(name)
            except FileError:  # the start page tells of a damaged install
                continue
            menu = f"Add/Bundled {game_of(member.scenario).title} scenarios"
            yield Command(name, member.scenario.title, partial(self.offer, member), menu, "more")

    def _add_files(self) -> None:
        for path in dialogs.files_to_open(self, self.context, "Add scenarios", _JSON):
            try:
                self.offer(load_member(path))
            except FileError as failure:
                dialogs.tell(self, f"{path.name} cannot be added.", failure)

    def offer(self, member: Member) -> None:
        """A new revision may take the place of the old one, and keeps its example games."""
        new = member.scenario
        for number, entry in enumerate(self.entries):
            old = entry.member
            if old.scenario == new:
                self.choose(number)
                return
            if (old.scenario.game, old.scenario.title) == (new.game, new.title):
                heading = f"The pack has another version of “{new.title[:100]}”."
                if (answer := dialogs.ask(self, heading, "", ["Replace it", "Keep both"])) is None:
                    return
                if answer == "Replace it":
                    self._take(number)
                    self.insert(replace(member, stem=old.stem, recordings=old.recordings), number)
                    return
                break
        self.insert(member, len(self.entries))

    def choose(self, number: int) -> None:
        self.tree.setCurrentIndex(self.tree.model().index(number, 0))

    def insert(self, member: Member, number: int) -> None:
        self._put(number, Entry(member), QTreeWidgetItem())

    def _put(self, number: int, entry: Entry, item: QTreeWidgetItem) -> None:
        self.entries.insert(number, entry)
        self.tree.insertTopLevelItem(number, item)
        self.tree.setCurrentItem(item)
        self._show(entry)
        self.contents.resume()

    def _take(self, number: int) -> tuple[Entry, QTreeWidgetItem]:
        item = self.tree.takeTopLevelItem(number)
        assert item is not None
        return self.entries.pop(number), item

    def _move(self, step: int) -> None:
        self._put(self._row + step, *self._take(self._row))

    def _remove(self) -> None:
        self._take(self._row)
        self.contents.resume()
        self._show_chosen()
        self.changed.emit()

    def _games(self) -> Iterator[Command]:
        entry = self.entries[self._row]
        for card, path in saved_recordings(self.context, entry.member.scenario)[:15]:
            words = f"{date_text(card.played)}: {card.result}"
            yield Command(card.id, words, partial(self._add_games, entry, [path]), group="mine")
        choose = partial(dialogs.files_to_open, self, self.context, "Add recordings", _JSON)
        yield Command("files", "From files…", lambda: self._add_games(entry, choose()), group="files")
        for number in range(len(entry.member.recordings)):
            kept = entry.member.recordings[:number] + entry.member.recordings[number + 1 :]
            text = f"Remove example game {number + 1}"
            yield Command(f"remove-{number}", text, partial(self._set_games, entry, kept), group="remove")

    def _add_games(self, entry: Entry, paths: list[Path]) -> None:
        ours = entry.member.scenario
        for path in paths:
            try:
                recording = load_recording(path)
                if (recording.scenario.game, recording.scenario.title) != (ours.game, ours.title):
                    raise FileError(path, f"this is a game of “{recording.scenario.title}”, not of “{ours.title}”")
                content = recording_text(recording).encode()
            except DeckplanError as failure:
                dialogs.tell(self, f"{path.name} cannot be added.", failure)
            else:
                self._set_games(entry, (*entry.member.recordings, content))

    def _set_games(self, entry: Entry, recordings: tuple[bytes, ...]) -> None:
        entry.member = replace(entry.member, recordings=tuple(dict.fromkeys(recordings)))
        self._show(entry)

    def _show(self, entry: Entry) -> None:
        item, theme, scenario = (
            self.tree.topLevelItem(self.entries.index(entry)),
            self.context.theme,
            entry.member.scenario,
        )
        assert item is not None
        game, ratio = game_of(scenario), self.devicePixelRatioF()
        item.setText(_TITLE, f"{one_line(scenario.title)}\n{game.title}")
        item.setToolTip(_TITLE, plain_tip(scenario.title))
        item.setSizeHint(_TITLE, _PICTURE + QSize(0, 8))
        item.setText(_GAMES, counted(len(entry.member.recordings), "game") if entry.member.recordings else "")
        if entry.problems is not None and not item.text(_PROBLEMS):
            picture = QPixmap.fromImage(renderer_for(scenario, theme, PLAYERS).picture(_PICTURE * ratio, 2))
            picture.setDevicePixelRatio(ratio)
            item.setData(_TITLE, Qt.ItemDataRole.DecorationRole, picture)
            if errors := errors_in(entry.problems):
                text, sign = counted(len(errors), "error"), icon("mdi6.close-octagon", theme.error)
            elif entry.problems:
                text, sign = counted(len(entry.problems), "warning"), icon("mdi6.alert", theme.warning)
            else:
                text, sign = "None", icon("mdi6.check-circle-outline", theme.good)
            item.setText(_PROBLEMS, text)
            item.setData(_PROBLEMS, Qt.ItemDataRole.DecorationRole, sign.pixmap(QSize(18, 18), ratio))
        if (wins := entry.wins) and (verdict := entry.verdict):
            item.setText(_BALANCE, f"{balance_text(game, wins)}\n{verdict.word}")
            item.setToolTip(_BALANCE, plain_tip(f"{verdict.text}\n{counted(sum(wins.values()), 'game')} between bots"))
            item.setData(_BALANCE, Qt.ItemDataRole.DecorationRole, balance_bar(game, wins, theme, 48, ratio))
        else:
            item.setText(_BALANCE, "Cannot be played" if entry.has_errors or entry.failure else "Waiting for the bots…")
        self._show_chosen()
        self.changed.emit()

    def _show_chosen(self) -> None:
        self._actions.refresh()
        lines = []
        if 0 <= self._row < len(self.entries) and (entry := self.entries[self._row]).problems is not None:
            lines = [f"{problem.severity.capitalize()}: {problem.message}" for problem in entry.problems[:200]]
            lines += [f"The bots could not play it: {entry.failure}"] if entry.failure else []
            lines = lines or ["This scenario has no problems."]
            if verdict := entry.verdict:
                lines.insert(0, verdict.text)
        if self.details.toPlainText() != "\n".join(lines):
            self.details.setPlainText("\n".join(lines))
