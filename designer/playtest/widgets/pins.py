"""Playtest notes as pins on the map."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from designer.canvas.editor import AnyEditor
from designer.canvas.tool import Overlay, Pointer
from designer.canvas.view import MapView
from designer.playtest.model.wording import date_text
from designer.playtest.storage.store import Playtest, PlaytestLibrary
from engine.core.model import Scenario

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
    """For the editor: the notes of all the document's playtests, each where its place has got to since."""

    def __init__(self, editor: AnyEditor) -> None:
        super().__init__(editor.view)
        self._editor = editor
        self._store = editor.context.service(PlaytestLibrary)
        self._revisions: dict[str, Scenario | None] = {}
        # A child of the view, so that the store's news stops when the view is gone.
        reload = QTimer(editor.view, singleShot=True)
        reload.timeout.connect(self._load)
        self._store.changed.connect(reload.start)
        editor.document.changed.connect(self._load)
        self._load()

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        painter.translate(self._editor.preview_offset)
        super().paint(painter, exposed)

    def _played_on(self, card: Playtest) -> Scenario:
        if card.revision not in self._revisions:
            self._revisions[card.revision] = self._store.scenario_of(card)
        played, present = self._revisions[card.revision], self._editor.document.scenario
        return played if played is not None and played.game == present.game else present

    def _load(self) -> None:
        cards = [card for card in self._store.of_document(self._editor.document) if card.notes]
        played_on = {card.revision: self._played_on(card) for card in cards}
        now = {revision: self._editor.places_since(scenario) for revision, scenario in played_on.items()}
        # A line of play that was branched from another has its early notes too.
        once = {
            (now[card.revision](note.place), note.turn, note.text): date_text(card.played)
            for card in cards
            for note in card.notes
            if note.place
        }
        self.show((place, f"Playtest of {date}, turn {turn}: {text}") for (place, turn, text), date in once.items())
