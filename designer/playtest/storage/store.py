"""Every playtest is kept as it goes: a recording, and beside it a small card that lists and pins are made from."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Signal

from designer.base.context import Context, Service
from designer.base.document import Document
from designer.base.text import one_line
from designer.playtest.model.session import Session
from designer.playtest.model.wording import result_text, seats_text
from engine.core.data import to_data
from engine.core.errors import FileError
from engine.core.model import Model, Scenario
from engine.core.recording import Note, Recording
from engine.formats.files import delete_file, os_cause, read_bytes, write_atomically
from engine.formats.json_text import format_json
from engine.formats.native.recording_file import load_recording, save_recording

_MOST_UNFINISHED = 5


class Playtest(Model):
    """`owners` are the files, or untitled documents, whose playtest this is. `waiting`: it was never given up."""

    id: str
    title: str
    revision: str
    owners: tuple[str, ...]
    played: str
    seats: str
    result: str
    waiting: bool
    notes: tuple[Note, ...]


def revision_of(scenario: Scenario) -> str:
    return hashlib.sha256(format_json(to_data(scenario)).encode(errors="replace")).hexdigest()[:20]


def _file_owner(path: Path) -> str:
    return hashlib.sha256(bytes(path.resolve())).hexdigest()[:20]


class PlaytestLibrary(Service):
    """A playtest belongs to the document that it was played from, and to any that is opened with the same content."""

    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.folder = context.home / "playtests"
        # The playtests that are open in this window.
        self.live: set[str] = set()
        self._cards = {card.id: card for card in map(self._read_card, self.folder.glob("*.card")) if card}
        self._known_as: dict[str, set[str]] = {}

    @staticmethod
    def _read_card(path: Path) -> Playtest | None:
        try:
            card = Playtest.model_validate_json(read_bytes(path))
        except (FileError, ValidationError):
            return None
        return card if card.id == path.stem and path.with_suffix(".json").exists() else None

    def _write_card(self, card: Playtest) -> None:
        write_atomically(self.folder / f"{card.id}.card", card.model_dump_json())
        self._cards[card.id] = card

    def path_of(self, playtest: Playtest) -> Path:
        return self.folder / f"{playtest.id}.json"

    def scenario_of(self, playtest: Playtest) -> Scenario | None:
        """None if its recording can no longer be read."""
        try:
            return load_recording(self.path_of(playtest)).scenario
        except FileError:
            return None

    def follow(self, document: Document[Any]) -> None:
        """From now on its playtests stay with it, through edits and under whatever name it is saved."""
        if document.id not in self._known_as:
            self._known_as[document.id] = {document.id}
            document.file_changed.connect(lambda: self._adopt(document))
            self._adopt(document)

    def _adopt(self, document: Document[Any]) -> None:
        names = self._known_as[document.id]
        if self._cards and not document.is_modified:
            names.add(revision_of(document.scenario))
        if document.path is None:
            return
        owner = _file_owner(document.path)
        names.add(owner)
        with suppress(FileError):  # they are still listed while the document is open
            for card in self._named(names):
                if owner not in card.owners:
                    self._write_card(card.replace(owners=(*card.owners, owner)))

    def _named(self, names: set[str]) -> list[Playtest]:
        found = (card for card in self._cards.values() if names.intersection((card.revision, *card.owners)))
        return sorted(found, key=lambda card: card.played, reverse=True)

    def of_document(self, document: Document[Any]) -> list[Playtest]:
        """The newest first."""
        self.follow(document)
        return self._named(self._known_as[document.id])

    def of_scenario(self, scenario: Scenario, path: Path | None) -> list[Playtest]:
        return self._named({revision_of(scenario), *([_file_owner(path)] if path else [])})

    def waiting(self) -> list[Playtest]:
        cards = (card for card in self._cards.values() if card.waiting and card.id not in self.live)
        return sorted(cards, key=lambda card: card.played, reverse=True)

    def find(self, recording: Recording) -> Playtest | None:
        """The kept playtest that this recording is."""
        for card in self._cards.values():
            with suppress(FileError):
                if card.played == recording.played and load_recording(self.path_of(card)) == recording:
                    return card
        return None

    def keep(self, session: Session, document: Document[Any], *, waiting: bool) -> None:
        """Raises FileError."""
        before = self._cards.get(session.id)
        owner = _file_owner(document.path) if document.path else document.id
        card = Playtest(
            id=session.id,
            title=one_line(session.scenario.title) or "Untitled",
            revision=before.revision if before else revision_of(session.scenario),
            owners=tuple(dict.fromkeys((*(before.owners if before else ()), owner))),
            played=session.played,
            seats=seats_text(session),
            result=result_text(session.game, session.tip),
            waiting=waiting and not session.tip.is_over(),
            notes=tuple(session.notes),
        )
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as failure:
            raise FileError(self.folder, f"cannot be made: {os_cause(failure)}") from None
        save_recording(session.recording(), self.path_of(card))
        if card != before:
            self._write_card(card)
            self.changed.emit()

    def delete(self, playtest: Playtest) -> None:
        """Raises FileError."""
        path = self.path_of(playtest)
        delete_file(path)
        delete_file(path.with_suffix(".card"))
        self._cards.pop(playtest.id, None)
        self.changed.emit()
        self.context.library_changed.emit()


def unfinished(context: Context) -> list[tuple[str, Path]]:
    """The latest games that a crash or a quit broke off."""
    store = context.service(PlaytestLibrary)
    cards = store.waiting()[:_MOST_UNFINISHED]
    return [(f"{card.title}: {card.result.lower()}", store.path_of(card)) for card in cards]


def saved_recordings(context: Context, scenario: Scenario, path: Path | None = None) -> list[tuple[Playtest, Path]]:
    """The playtests of this very scenario, and of every revision of the file at `path`. The newest is first."""
    store = context.service(PlaytestLibrary)
    return [(card, store.path_of(card)) for card in store.of_scenario(scenario, path)]
