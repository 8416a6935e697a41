"""The lists beside the log: this game's notes, and the scenario's past playtests."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFrame, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from designer.base.context import Context
from designer.base.dialogs import ask, run_dialog, tell
from designer.base.document import Document
from designer.base.icons import icon
from designer.base.text import one_line
from designer.base.widgets import button, column, label, plain_tip, row
from designer.playtest.model.controller import GameController
from designer.playtest.model.session import Session
from designer.playtest.model.wording import date_text
from designer.playtest.storage.autosave import write_report
from designer.playtest.storage.store import Playtest, PlaytestLibrary, revision_of
from engine.core.errors import DataError, DeckplanError
from engine.core.recording import Note, Recording
from engine.formats.native.limits import check_size
from engine.formats.native.recording_file import load_recording


def ask_note(parent: QWidget, where: str, text: str = "") -> str:
    """Empty if the user thinks better of it."""
    dialog = QDialog(parent)
    dialog.setWindowTitle("Note")
    field = QPlainTextEdit(text, tabChangesFocus=True, placeholderText="What did you notice?")
    field.setAccessibleName("Note")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.button(QDialogButtonBox.StandardButton.Ok).setShortcut("Ctrl+Return")
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(label(where, "strong", wrap=True), field, buttons, margin=12))
    dialog.resize(400, 190)
    return field.toPlainText().strip() if run_dialog(dialog) else ""


class _List(QWidget):
    """A table, with buttons beside it for the chosen line."""

    def __init__(self, headings: Sequence[str], empty: str, *buttons: QWidget) -> None:
        super().__init__()
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setUniformRowHeights(True)
        self.tree.setFrameShape(QFrame.Shape.NoFrame)
        self.tree.setHeaderLabels(list(headings))
        self.tree.setMinimumHeight(40)
        self._empty = label(empty, "muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._buttons = buttons
        self._lines: Sequence[Sequence[str]] | None = None
        side = column(*buttons, None, margin=4, spacing=2)
        self.setLayout(row(self.tree, self._empty, side, spacing=0))

    def fill(self, lines: Sequence[Sequence[str]]) -> None:
        if lines == self._lines:
            return
        self._lines, chosen = lines, max(0, min(self.chosen, len(lines) - 1))
        self.tree.clear()
        for line in lines:
            item = QTreeWidgetItem(self.tree, [one_line(text) for text in line])
            for index, text in enumerate(line):
                item.setToolTip(index, plain_tip(text))
        for index in range(self.tree.columnCount() - 1):
            self.tree.resizeColumnToContents(index)
        self.tree.setCurrentIndex(self.tree.model().index(chosen, 0))
        self._empty.setVisible(not lines)
        for widget in (self.tree, *self._buttons):
            widget.setVisible(bool(lines))

    @property
    def chosen(self) -> int:
        return self.tree.currentIndex().row()


class NoteList(_List):
    def __init__(self) -> None:
        empty = "No notes yet. Press N, or right-click a place, to pin one to this moment. They show in the editor too."
        buttons = (button("Go there", self._visit), button("Edit…", self._edit), button("Delete", self._delete))
        super().__init__(("Turn", "Place", "Note"), empty, *buttons)
        self._playing: GameController | None = None
        self.tree.itemClicked.connect(self._point)
        self.tree.itemActivated.connect(self._visit)

    def follow(self, playing: GameController | None) -> None:
        self._playing = playing
        notes = playing.session.notes if playing else []
        self.fill([(str(note.turn), self._place(note.place), note.text) for note in notes])

    def _place(self, place: str | None) -> str:
        assert self._playing is not None
        return self._playing.game.place_name(self._playing.session.scenario, place) if place else ""

    def _note(self) -> tuple[GameController, Note]:
        assert self._playing is not None
        return self._playing, self._playing.session.notes[self.chosen]

    def _ask(self, playing: GameController, where: str, old: Note | None = None) -> str | None:
        """A note that the recording has no room for is handed back to be shortened."""
        recording, text = playing.session.recording(), old.text if old else ""
        others = [note for note in playing.session.notes if note is not old]
        while answer := ask_note(self, where, text):
            try:
                check_size(recording.replace(notes=(*others, Note.model_construct(text=answer, place=where))))
            except DataError as failure:
                tell(self, "The recording cannot hold this note.", failure)
                text = answer
            else:
                return answer
        return None

    def add(self, place: str | None) -> None:
        if (playing := self._playing) is None:
            return
        was_running = playing.running
        playing.set_running(False)  # the note is about this moment
        where = ", ".join(filter(None, [f"Turn {playing.state.turn}", self._place(place)]))
        if text := self._ask(playing, where):
            playing.session.pin(text, place)
            playing.edited.emit()
        playing.set_running(was_running)

    def _point(self) -> None:
        playing, note = self._note()
        playing.view.show_places([note.place] if note.place else [])

    def _visit(self) -> None:
        playing, note = self._note()
        playing.go_to(note.move)
        playing.view.show_places([note.place] if note.place else [])

    def _edit(self) -> None:
        playing, note = self._note()
        index = self.chosen
        if text := self._ask(playing, f"Turn {note.turn}", note):
            playing.session.notes[index] = note.replace(text=text)
            playing.edited.emit()
            playing.refresh()

    def _delete(self) -> None:
        playing, note = self._note()
        if ask(self, "Delete this note?", note.text[:400], ["Delete"]):
            playing.session.notes.remove(note)
            playing.edited.emit()
            playing.refresh()


class PlaytestList(_List):
    opened = Signal(object)  # Recording

    def __init__(self, context: Context, document: Document[Any]) -> None:
        empty = "No playtests of this scenario yet. Every game that you play here is kept by itself."
        buttons = (button("Open", self._open), button("Report…", self._report), button("Delete", self._delete))
        super().__init__(("Played", "Revision", "Seats", "Result", "Notes"), empty, *buttons)
        self._context, self._document = context, document
        self._store = context.service(PlaytestLibrary)
        self.cards: list[Playtest] = []
        self.current_id = ""
        self._store.changed.connect(self.refresh)
        self.tree.itemActivated.connect(self._open)

    def refresh(self) -> None:
        self.cards = self._store.of_document(self._document)
        revision = revision_of(self._document.scenario) if self.cards else ""
        self.fill(
            [
                (
                    date_text(card.played) + (" (this game)" if card.id == self.current_id else ""),
                    "Current" if card.revision == revision else "Older",
                    card.seats,
                    card.result,
                    "\n".join(f"Turn {note.turn}: {note.text}" for note in card.notes),
                )
                for card in self.cards
            ]
        )
        for index, card in enumerate(self.cards):
            if card.revision != revision and (item := self.tree.topLevelItem(index)):
                item.setIcon(1, icon("mdi6.history", self._context.theme.warning))
                item.setToolTip(1, "The scenario has been edited since. This game has its own copy of it.")
        self.tree.resizeColumnToContents(1)

    def _load(self) -> Recording:
        return load_recording(self._store.path_of(self.cards[self.chosen]))

    def _open(self) -> None:
        try:
            if self.cards[self.chosen].id != self.current_id:
                self.opened.emit(self._load())
        except DeckplanError as failure:
            tell(self, "This playtest cannot be opened.", failure)

    def _report(self) -> None:
        try:
            write_report(self, self._context, Session(self._load()))
        except DeckplanError as failure:
            tell(self, "This playtest cannot be opened.", failure)

    def _delete(self) -> None:
        card = self.cards[self.chosen]
        if card.id in self._store.live:
            tell(self, "This game is open.", "Start a new game first; then it can be deleted.", bad=False)
        elif ask(self, f"Delete the playtest of {date_text(card.played)}?", "Its notes go with it.", ["Delete"]):
            try:
                self._store.delete(card)
            except DeckplanError as failure:
                tell(self, "The playtest is still there.", failure)
