"""Playtest notes as pins on the map."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from designer.canvas.tool import Overlay, Pointer
from designer.canvas.view import MapView
from designer.playtest.store import Store
from designer.playtest.words import date_text
from designer.shell.context import Context
from designer.shell.document import Document

_HEAD = QRectF(-8, -23, 16, 16)


def _pin() -> QPainterPath:
    """In pixels, with its point at the origin."""
    path = QPainterPath(QPointF(0, 0))
    path.arcTo(_HEAD, -32, 244)
    path.closeSubpath()
    return path


class Pins(Overlay):
    """A pin keeps its size at any zoom, and counts the notes at its place."""

    def __init__(self, view: MapView) -> None:
        self.view = view
        self.visible = True
        self.texts: dict[str, list[str]] = {}

    def show(self, notes: Iterable[tuple[str | None, str]]) -> None:
        """Each is a place and a text."""
        self.texts = {}
        for place, text in notes:
            if place:
                self.texts.setdefault(place, []).append(text)
        self.view.refresh()

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if not self.visible:
            return
        renderer = self.view.renderer
        font = painter.font()
        font.setPixelSize(10)
        font.setBold(True)
        painter.setFont(font)
        for place, texts in self.texts.items():
            area = renderer.shape(place).boundingRect()
            if area.isEmpty():  # the place has been edited away
                continue
            painter.save()
            painter.translate(area.topRight() + QPointF(-0.15 * area.width(), 0.2 * area.height()))
            painter.scale(1 / self.view.zoom, 1 / self.view.zoom)
            painter.setPen(QPen(QColor(renderer.theme.space), 1.5))
            painter.setBrush(QColor(renderer.theme.good))
            painter.drawPath(_pin())
            painter.drawText(_HEAD, Qt.AlignmentFlag.AlignCenter, str(min(len(texts), 99)))
            painter.restore()

    def tip(self, pointer: Pointer) -> str | None:
        return "\n".join(self.texts.get(pointer.place or "", ())) if self.visible else None


class NotePins(Pins):
    """For the editor: the notes of all the document's playtests."""

    def __init__(self, context: Context, document: Document[Any], view: MapView) -> None:
        super().__init__(view)
        self._document = document
        self._store = context.service(Store)
        # A child of the view, so that the store's news stops when the view is gone.
        reload = QTimer(view, singleShot=True)
        reload.timeout.connect(self._load)
        self._store.changed.connect(reload.start)
        self._load()

    def _load(self) -> None:
        # A line of play that was branched from another has its early notes too.
        once = {
            (note.place, note.turn, note.text): f"Playtest of {date_text(card.played)}, turn {note.turn}: {note.text}"
            for card in self._store.of_document(self._document)
            for note in card.notes
        }
        self.show((place, text) for (place, _, _), text in once.items())
