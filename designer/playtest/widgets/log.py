"""The game's log, linked to the map."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from designer.base.context import Context
from designer.base.icons import icon
from designer.base.text import in_english, isolated, one_line
from designer.base.theme import faded
from designer.base.widgets import plain_tip
from designer.playtest.widgets.dice import dice_width, paint_dice
from engine.core.events import EVERYONE, Event

Index = QModelIndex | QPersistentModelIndex

_ICONS = {
    "move": "mdi6.arrow-right-thin",
    "shot": "mdi6.crosshairs",
    "attack": "mdi6.sword-cross",
    "fire": "mdi6.fire",
    "death": "mdi6.skull",
    "reveal": "mdi6.eye",
    "message": "mdi6.message-text",
    "end": "mdi6.flag-checkered",
    "action": "mdi6.circle-small",
}
_DIE = 15


class _Events(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.events: Sequence[Event] = ()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.events)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        event = self.events[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(f"Turn {event.turn}: {event.text}\nClick to see where; double-click to go back to it.")
        return event.text if role == Qt.ItemDataRole.DisplayRole else None

    def show(self, events: Sequence[Event]) -> None:
        known = len(self.events)
        if len(events) > known and events[:known] == self.events:
            self.beginInsertRows(QModelIndex(), known, len(events) - 1)
            self.events = events
            self.endInsertRows()
        else:
            self.beginResetModel()
            self.events = events
            self.endResetModel()


class _Line(QStyledItemDelegate):
    def __init__(self, context: Context, model: _Events) -> None:
        super().__init__(model)
        self._context, self._model = context, model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, option.fontMetrics.height() + 5)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        event, theme, area = self._model.events[index.row()], self._context.theme, QRectF(option.rect)
        colour = theme.muted if event.side == EVERYONE else theme.sides[event.side]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, option.palette.highlight())
        elif event.kind == "phase":
            painter.fillRect(area, faded(colour, 0.14))
        area.adjust(8, 0, -6, 0)
        if event.kind != "phase":
            name = _ICONS[event.kind] if event.only_for == EVERYONE else "mdi6.lock"
            icon(name, colour).paint(painter, round(area.left()), round(area.center().y()) - 7, 14, 14)
            area.adjust(20, 0, 0, 0)
        font = painter.font()
        font.setBold(event.kind in ("phase", "death", "end"))
        painter.setFont(font)
        room = round(area.width() - dice_width(event, _DIE)) - 6
        words = (isolated if event.kind == "message" else in_english)(one_line(event.text))
        text = painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, room)
        painter.setPen(QColor(theme.muted if event.kind == "move" else theme.text))
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
        left = area.left() + painter.fontMetrics().horizontalAdvance(text) + 8
        paint_dice(painter, QRectF(left, area.center().y() - _DIE / 2, _DIE, _DIE), event, theme)
        painter.restore()


class LogView(QListView):
    """Follows the game, unless it has been scrolled back."""

    picked = Signal(object)  # Event
    opened = Signal(object)  # Event

    def __init__(self, context: Context) -> None:
        super().__init__(uniformItemSizes=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Log")
        self._events = _Events(self)
        self.setModel(self._events)
        self.setItemDelegate(_Line(context, self._events))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._follows = True
        self.verticalScrollBar().rangeChanged.connect(self._follow)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)
        self.clicked.connect(lambda index: self.picked.emit(self.events[index.row()]))
        self.activated.connect(lambda index: self.opened.emit(self.events[index.row()]))

    @property
    def events(self) -> Sequence[Event]:
        return self._events.events

    def show_events(self, events: Sequence[Event]) -> None:
        if events != self.events:
            self._follows = self._follows or len(events) < len(self.events)
            self._events.show(events)

    def _scrolled(self) -> None:
        self._follows = self.verticalScrollBar().sliderPosition() >= self.verticalScrollBar().maximum()

    def _follow(self) -> None:
        if self._follows:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
