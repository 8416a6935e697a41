"""The timeline to scrub: whose moves they were, where each turn began, and the notes."""

from bisect import bisect_left
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from designer.base.context import Context
from designer.base.theme import faded
from designer.playtest.model.session import Session

_MARGIN = 8


class Timeline(QAbstractSlider):
    """Has a stop only for the moves that the viewer may know of."""

    # Go to the position after this many of the session's moves.
    scrubbed = Signal(int)

    def __init__(self, context: Context) -> None:
        super().__init__(orientation=Qt.Orientation.Horizontal, maximum=0)
        self.setAccessibleName("Timeline")
        self._context = context
        self._stops = [0]
        self._steps: list[tuple[int, int]] = []
        self._notes: list[int] = []
        self.setToolTip("Drag to any earlier point. Make a move there to play on from it.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMinimumSize(80, 30)
        self.valueChanged.connect(lambda value: self.scrubbed.emit(self._stops[value]))

    def follow(self, session: Session | None, viewer: int) -> None:
        self._stops = session.stops(viewer) if session else [0]
        self._steps = [(session.steps[i].turn, session.steps[i].side) for i in self._stops[:-1]] if session else []
        self._notes = [bisect_left(self._stops, note.move) for note in session.notes] if session else []
        self.blockSignals(True)
        self.setMaximum(len(self._steps))
        self.setValue(bisect_left(self._stops, session.at) if session else 0)
        self.blockSignals(False)
        self.update()

    def _x(self, value: int) -> float:
        return _MARGIN + (self.width() - 2 * _MARGIN) * min(1.0, value / max(1, self.maximum()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.setValue(round((event.position().x() - _MARGIN) / (self.width() - 2 * _MARGIN) * self.maximum()))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, middle = self._context.theme, self.height() - 10.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            font = painter.font()
            font.setPixelSize(11)
            painter.setFont(font)
            painter.fillRect(QRectF(_MARGIN, middle - 3, self.width() - 2 * _MARGIN, 6), QColor(theme.border))
            start, last_turn, free_from = 0, 0, 0.0
            for (turn, side), run in groupby(self._steps):
                left = self._x(start)
                start += sum(1 for _ in run)
                painter.fillRect(QRectF(left, middle - 3, self._x(start) - left, 6), QColor(theme.sides[side]))
                if turn != last_turn and left >= free_from:
                    painter.setPen(QColor(theme.muted))
                    painter.drawLine(QPointF(left, middle - 15), QPointF(left, middle - 4))
                    painter.drawText(QPointF(left + 3, middle - 7), str(turn))
                    free_from = left + 20
                last_turn = turn
            here = self._x(self.value())
            painter.fillRect(QRectF(here, middle - 3, self.width() - _MARGIN - here, 6), faded(theme.window, 0.55))
            painter.setPen(QPen(QColor(theme.window), 1.5))
            painter.setBrush(QColor(theme.good))
            for note in self._notes:
                painter.drawEllipse(QPointF(self._x(note), middle + 5), 3.5, 3.5)
            painter.setBrush(QColor(theme.accent if self.hasFocus() else theme.text))
            painter.drawEllipse(QPointF(here, middle), 7, 7)
