"""Scenarios as pictures to click, on shelves that fit the window."""

from hashlib import sha256

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QPixmapCache, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from designer.base.context import Context
from designer.base.widgets import plain_tip
from designer.canvas.renderer import renderer_for
from engine.core.model import Scenario
from engine.games import game_of
from engine.secrets import PLAYERS

_TILE = QSize(212, 204)
_PICTURE_HEIGHT = 120
_SUMMARY_LINES = 3


class Tile(QToolButton):
    """A scenario's map, title and summary. A click opens it in `mode`."""

    def __init__(self, context: Context, scenario: Scenario, mode: str = "design") -> None:
        super().__init__()
        self.setAccessibleName(scenario.title)
        self.setToolTip(plain_tip(f"{scenario.title}\n{scenario.summary}"))
        self.scenario = scenario
        self._theme = context.theme
        self._digest = sha256(scenario.model_dump_json(serialize_as_any=True, warnings=False).encode()).hexdigest()
        self.setProperty("role", "tile")
        self.setMinimumWidth(_TILE.width())
        self.setFixedHeight(_TILE.height())
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: context.scenario_asked.emit(scenario, mode))

    def _summary_lines(self, width: int) -> list[str]:
        metrics, lines = self.fontMetrics(), [""]
        for word in (self.scenario.summary or f"For {game_of(self.scenario).title}.").split()[:80]:
            longer = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and len(lines) < _SUMMARY_LINES and metrics.horizontalAdvance(longer) > width:
                lines.append(word)
            else:
                lines[-1] = longer
        return [metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines]

    def _picture(self, size: QSize) -> QPixmap:
        """It outlives the tile, since the start page makes its shelves anew."""
        key = f"{self._digest} {self._theme.name} {size.width()} {size.height()}"
        if not QPixmapCache.find(key, picture := QPixmap()):
            picture = QPixmap.fromImage(renderer_for(self.scenario, self._theme, PLAYERS).picture(size))
            QPixmapCache.insert(key, picture)
        return picture

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        frame = QRect(5, 5, self.width() - 10, _PICTURE_HEIGHT)
        text = QRect(10, frame.bottom() + 6, self.width() - 20, self.fontMetrics().height())
        with QPainter(self) as painter:
            painter.drawPixmap(frame, self._picture(frame.size() * self.devicePixelRatioF()))
            painter.setPen(QColor(self._theme.muted))
            for number, line in enumerate(self._summary_lines(text.width()), 1):
                painter.drawText(text.translated(0, number * text.height() + 3), 0, line)
            bold = painter.font()
            bold.setBold(True)
            painter.setFont(bold)
            painter.setPen(QColor(self._theme.text))
            painter.drawText(
                text,
                0,
                painter.fontMetrics().elidedText(self.scenario.title, Qt.TextElideMode.ElideRight, text.width()),
            )


class Shelf(QWidget):
    """Tiles in as many columns as fit."""

    def __init__(self, tiles: list[Tile]) -> None:
        super().__init__()
        self._tiles = tiles
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 10)
        self._grid.setSpacing(10)
        self._columns = 0
        self._arrange(1)

    def minimumSizeHint(self) -> QSize:
        return QSize(_TILE.width(), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns = max(1, (self.width() + 10) // (_TILE.width() + 10))
        self._arrange(columns)
        for tile in self._tiles:  # Qt leaves no gap beside an empty column, which would widen a short shelf's tiles
            tile.setMaximumWidth(max(_TILE.width(), (self.width() + 10) // columns - 10))

    def _arrange(self, columns: int) -> None:
        if columns != self._columns:
            for index, tile in enumerate(self._tiles):
                self._grid.removeWidget(tile)
                self._grid.addWidget(tile, *divmod(index, columns))
            for index in range(max(columns, self._columns)):
                self._grid.setColumnStretch(index, int(index < columns))
            self._columns = columns
