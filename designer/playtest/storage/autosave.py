"""Keeps the game that is being played, and writes it out as a recording or a report."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from designer.base.context import Context
from designer.base.dialogs import file_to_save, tell
from designer.base.document import Document
from designer.base.theme import PAPER
from designer.canvas.renderer import renderer_for
from designer.playtest.model.session import Session
from designer.playtest.storage.report import report_html
from designer.playtest.storage.store import PlaytestLibrary
from engine.core.errors import FileError
from engine.core.recording import Recording
from engine.core.runtime.state import NOBODY, State
from engine.formats.files import file_stem
from engine.formats.native.limits import write_checked
from engine.formats.native.recording_file import recording_text
from engine.secrets import reader_of

# A crash loses no more than the moves of this long.
_DELAY_MS = 400
_PICTURE_SIZE = 1000


def _picture(session: Session, state: State, viewer: int) -> str:
    renderer = renderer_for(session.scenario, PAPER, reader_of(session.game, viewer))
    size = renderer.bounds().size().scaled(_PICTURE_SIZE, _PICTURE_SIZE, Qt.AspectRatioMode.KeepAspectRatio).toSize()
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(PAPER.space)
    with QPainter(image) as painter:
        renderer.paint_fitted(painter, QRectF(image.rect()), state.view(viewer))
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stub asks for bytes, which Qt refuses
    return bytes(buffer.data().toBase64().data()).decode()


def write_report(parent: QWidget, context: Context, session: Session, viewer: int | None = None) -> None:
    """A finished game is told whole. Any other is told as `viewer` knows it: by default the person who plays next."""
    people, end = session.people(), session.tip
    if end.is_over():
        viewer = NOBODY
    elif viewer is None:
        viewer = end.to_move() if end.to_move() in people else next(iter(people), NOBODY)
    name = f"{file_stem(session.scenario.title)}-playtest.html"
    if path := file_to_save(parent, context, "Export a playtest report", name, "Web pages (*.html)"):
        pictures = {
            "At the start": _picture(session, session.state_at(0), viewer),
            "At the end": _picture(session, end, viewer),
        }
        _write(parent, context, path, lambda: report_html(session, pictures, viewer))


def write_recording(parent: QWidget, context: Context, session: Session) -> None:
    name = f"{file_stem(session.scenario.title)}-recording.json"
    if path := file_to_save(parent, context, "Save the recording", name, "Recordings (*.json)"):
        _write(parent, context, path, lambda: recording_text(session.recording()))


def _write(parent: QWidget, context: Context, path: Path, text_of: Callable[[], str]) -> None:
    try:
        write_checked(path, text_of)
    except FileError as failure:
        tell(parent, "Nothing was saved.", failure)
    else:
        context.say(f"Saved {path}")


class Autosave(QObject):
    """Stores a game once a person has moved or pinned a note. Only replaying one stores no copy."""

    def __init__(self, context: Context, document: Document[Any], session: Session, opened: Recording | None) -> None:
        super().__init__(document)
        self._context, self._document, self._session = context, document, session
        self._store = context.service(PlaytestLibrary)
        self._store.follow(document)
        card = self._store.find(opened) if opened and session.fault is None else None
        self.is_kept = card is not None and card.id not in self._store.live
        if card is not None and self.is_kept:
            session.id = card.id
        self._was_opened = opened is not None
        self._store.live.add(session.id)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write)

    @property
    def matters(self) -> bool:
        """More has happened than a bot's opening moves."""
        session = self._session
        by_hand = len(session.decisions()) > 1
        return self._was_opened or self.is_kept or by_hand or bool(session.notes)

    def note_change(self) -> None:
        if not self._timer.isActive() and self.matters:
            self._timer.start()

    def write(self, *, waiting: bool = True) -> None:
        self._timer.stop()
        try:
            self._store.keep(self._session, self._document, waiting=waiting)
            self.is_kept = True
        except FileError as failure:
            self._context.say(f"This game is not being kept. Save its recording elsewhere. {failure}")

    def before_branching(self) -> None:
        """Store the line being left as its own playtest, if it ended the game or ran for more than a turn."""
        session = self._session
        if self.is_kept and (session.tip.is_over() or session.tip.turn > session.state.turn + 1):
            self.write(waiting=False)
            self._store.live.discard(session.id)
            session.fork()
            self._store.live.add(session.id)
            self._context.say("The line of play that you left is kept under Playtests.")

    def close(self, *, waiting: bool) -> None:
        """`waiting`: the game was broken off, not given up, so the start page offers it."""
        if self.is_kept or self._timer.isActive():
            self.write(waiting=waiting)
        self._store.live.discard(self._session.id)
        if self.is_kept:
            self._context.library_changed.emit()
        self.deleteLater()
