"""Brief animations of what the log tells: moves, shots, fights, fire and deaths."""

import math
from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import Any

from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPen

from designer.base.context import Context
from designer.base.theme import faded
from designer.canvas.renderer import Renderer
from designer.canvas.tool import Overlay
from designer.canvas.view import MapView
from designer.playtest.table import Table
from engine.core.events import EVERYONE, Event
from engine.core.runtime.state import View

# How many times longer than normal.
SPEEDS = {"Slow": 2.2, "Normal": 1.0, "Fast": 0.35, "Instant": 0.0}

_MILLISECONDS = {"move": 170, "action": 150, "shot": 420, "attack": 520, "fire": 600, "death": 380, "reveal": 380}
_TOGETHER = ("move", "death", "reveal")
_CROWD_MILLISECONDS = 550


def speed_of(context: Context) -> str:
    return context.setting("playtest/speed", "Normal", lambda speed: speed in SPEEDS)


def _beats(events: Sequence[Event]) -> list[list[Event]]:
    """Events that are shown at the same moment."""
    beats: list[list[Event]] = []
    placed = [event for event in events if event.places and event.kind in _MILLISECONDS]
    # What only leads up to a piece's action, such as paying for it, takes no time of its own.
    shown = (
        event
        for event, following in zip_longest(placed, placed[1:])
        if not (following and event.kind == "action" and event.places == following.places[:1])
    )
    for kind, run in groupby(shown, key=lambda event: event.kind):
        alike = list(run)
        beats += [alike] if kind in _TOGETHER else [[event] for event in alike]
    return beats


class Animator(QObject, Overlay):
    """The game has moved on before this starts: it only shows how."""

    finished = Signal()

    def __init__(self, context: Context, view: MapView, table: Table[Any], parent: QObject) -> None:
        super().__init__(parent)
        self._context, self._view, self._table = context, view, table
        self._beats: list[list[Event]] = []
        self._haste = 1.0
        self._before: View = {}
        self._after: View = {}
        self._clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._clock.valueChanged.connect(view.refresh)
        self._clock.finished.connect(self._next_beat)

    @property
    def is_running(self) -> bool:
        return bool(self._beats)

    def start(self, events: Sequence[Event], before: View, after: View, haste: float) -> None:
        self._haste = haste
        self._beats = _beats(events) if SPEEDS[speed_of(self._context)] else []
        self._before, self._after = before, after
        if self._beats:
            self._begin_beat()

    def stop(self) -> None:
        self._clock.stop()
        self._beats = []

    def _begin_beat(self) -> None:
        beat, position = self._beats[0], self._after
        for event in beat:
            position = self._table.position_during(event, self._before, position)
        self._view.set_position(position)
        if len(beat) == 1:
            self._view.keep_in_sight(beat[0].places)
        length = _MILLISECONDS[beat[0].kind] if len(beat) == 1 else _CROWD_MILLISECONDS
        self._clock.setDuration(max(1, round(length * SPEEDS[speed_of(self._context)] / self._haste)))
        self._clock.start()

    def _next_beat(self) -> None:
        del self._beats[:1]
        if self._beats:
            self._begin_beat()
        else:
            self.finished.emit()

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        progress = float(self._clock.currentValue())
        for event in self._beats[0] if self._beats else ():
            painter.save()
            if not self._table.paint_event(painter, event, progress, self._before, self._after):
                paint_marks(painter, self._view.renderer, event, progress)
            painter.restore()


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, c=Qt.PenCapStyle.RoundCap)


def _burst(painter: QPainter, centre: QPointF, colour: str, progress: float) -> None:
    reach = Renderer.UNIT * (0.25 + 0.55 * progress)
    painter.setPen(_pen(faded(colour, 1 - progress**2), 4))
    for ray in range(10):
        way = QPointF(math.cos(ray * math.pi / 5), math.sin(ray * math.pi / 5)) * (reach if ray % 2 else reach * 0.75)
        painter.drawLine(centre + way * 0.6, centre + way)


def paint_marks(painter: QPainter, renderer: Renderer[Any], event: Event, progress: float) -> None:
    """What any game's event looks like, `progress` of the way through."""
    theme = renderer.theme
    places = [place for place in event.places if not renderer.shape(place).isEmpty()]
    if not places:
        return
    colour = theme.accent if event.side == EVERYONE else theme.sides[event.side]
    line = QLineF(renderer.centre(places[0]), renderer.centre(places[-1]))
    if event.kind == "move":
        painter.setPen(_pen(faded(colour, 0.5), 5))
        painter.drawLine(line.pointAt(max(0.0, progress - 0.4)), line.pointAt(progress))
        painter.setPen(_pen(QColor(colour), 16))
        painter.drawPoint(line.pointAt(progress))
    elif event.kind == "shot":
        painter.setPen(_pen(faded(theme.accent, 0.35 * (1 - progress)), 2))
        painter.drawLine(line)
        painter.setPen(_pen(QColor(theme.accent), 5))
        for round_ in range(3):
            if 0 < (head := progress * 2 - round_ * 0.25) < 1:
                painter.drawLine(line.pointAt(max(0.0, head - 20 / max(20, line.length()))), line.pointAt(head))
        if progress > 0.5:
            _burst(painter, line.p2(), theme.accent, progress * 2 - 1)
    elif event.kind == "attack":
        _burst(painter, line.center(), theme.error, progress * 2 % 1)
    elif event.kind == "fire":
        for place in places:
            painter.fillPath(renderer.shape(place), faded(theme.fire, 0.85 * math.sin(math.pi * progress)))
    elif event.kind == "death":
        _burst(painter, line.p2(), colour, progress)
    else:
        painter.setPen(_pen(faded(colour, 1 - progress), 3))
        radius = Renderer.UNIT * (0.35 + (0.7 if event.kind == "reveal" else 0.25) * progress)
        painter.drawEllipse(line.p2(), radius, radius)
