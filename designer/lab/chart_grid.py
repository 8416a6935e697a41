"""A report's charts as cards, in as many columns as fit."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from designer.base.theme import Theme
from designer.base.widgets import ElidedLabel, column, icon_button, label, row
from designer.lab.chart import Chart
from engine.analysis.findings.model import Figure

_NARROWEST, _MOST_COLUMNS = 310, 3
_FLASH_MS = 1800


class Card(QFrame):
    """A chart with its title and note. One that is out of sight is redrawn only when it comes into sight."""

    save_asked = Signal(object)  # Figure

    def __init__(self, figure: Figure, theme: Theme) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.chart = Chart(figure, theme)
        self.wanted = figure, theme, False
        self._title, self._note = ElidedLabel(role="strong"), label(role="muted", wrap=True)
        self._nothing = label("None in these games.", "muted")
        self.save_button = icon_button("mdi6.tray-arrow-down", "Save this chart as a picture", self._save)
        heading = row(self._title, self.save_button)
        self._box = column(heading, self._note, self._nothing, self.chart, None, spacing=0)
        self._box.setContentsMargins(10, 4, 4, 6)
        self.setLayout(self._box)
        self._set_words()

    def _save(self) -> None:
        self.save_asked.emit(self.wanted[0])

    def catch_up(self) -> None:
        figure, theme, stale = self.wanted
        if self.chart.figure is not figure or self.chart.theme is not theme or self.chart.stale != stale:
            self.chart.set_figure(figure, theme, stale=stale)
            self._set_words()

    def _set_words(self) -> None:
        figure = self.chart.figure
        self._title.setText(figure.title + " (out of date)" * self.chart.stale)
        self._note.setText(figure.note)
        self._note.setVisible(bool(figure.note and figure.marks))
        self._nothing.setVisible(not figure.marks)
        self.chart.setVisible(bool(figure.marks))
        self.chart.setMaximumHeight(self.chart.minimumHeight() if figure.kind == "bars" else 2000)
        self._box.setStretchFactor(self.chart, 100)

    def flash(self) -> None:
        self.setStyleSheet(f"Card {{ border-color: {self.chart.theme.accent}; }}")
        QTimer.singleShot(_FLASH_MS, self, lambda: self.setStyleSheet(""))


class ChartGrid(QScrollArea):
    picked = Signal(object, QPoint)  # Mark, and where on the screen
    pointed = Signal(object)  # Mark or None
    save_asked = Signal(object)  # Figure

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.cards: dict[str, Card] = {}
        self._arranged: tuple[int, list[str]] = (0, [])
        self._columns = [column(spacing=8) for _ in range(_MOST_COLUMNS)]
        self._page, self._row = QWidget(), row(*self._columns, margin=8, spacing=8)
        self._page.setLayout(self._row)
        self.setWidget(self._page)
        self.setMinimumWidth(_NARROWEST)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Building a chart takes a while, so they come one to an event, and the window stays live.
        self._missing: list[tuple[Figure, Theme, bool]] = []
        self._order: list[str] = []
        self._builder = QTimer(self, singleShot=True, interval=0)
        self._builder.timeout.connect(self._build_one)
        self.verticalScrollBar().valueChanged.connect(self._catch_up)

    def set_figures(self, figures: Sequence[Figure], theme: Theme, *, stale: bool, final: bool) -> None:
        """Until the figures are `final`, only the cards in sight are redrawn."""
        self._order = [figure.id for figure in figures]
        for name in self.cards.keys() - set(self._order):
            card = self.cards.pop(name)
            card.hide()
            card.deleteLater()
        self._missing = [(figure, theme, stale) for figure in figures if figure.id not in self.cards]
        for figure in figures:
            if figure.id in self.cards:
                self.cards[figure.id].wanted = figure, theme, stale
                if final:
                    self.cards[figure.id].catch_up()
        self._build_one()

    def _build_one(self) -> None:
        if self._missing:
            figure, theme, stale = self._missing.pop(0)
            card = self.cards[figure.id] = Card(figure, theme)
            card.wanted = figure, theme, stale
            card.catch_up()
            card.chart.picked.connect(self.picked)
            card.chart.pointed.connect(self.pointed)
            card.save_asked.connect(self.save_asked)
            self._builder.start()
        self._arrange()
        self._catch_up()

    def _catch_up(self) -> None:
        for card in self.cards.values():
            if not card.visibleRegion().isEmpty():
                card.catch_up()

    def _arrange(self) -> None:
        names = [name for name in self._order if name in self.cards]
        count = max(1, min(_MOST_COLUMNS, len(self._order), (self.width() - 24) // _NARROWEST))
        count = 2 if count == 3 and len(self._order) <= 4 else count
        if (count, names) == self._arranged:
            return
        self._arranged = count, names
        for index, box in enumerate(self._columns):
            for card in self.cards.values():
                box.removeWidget(card)  # an item that is only taken lives on, and its successor keeps a stale height
            while box.takeAt(0):
                pass
            self._row.setStretch(index, int(index < count))
        heights = [0] * count
        for name in names:
            shortest, card = heights.index(min(heights)), self.cards[name]
            self._columns[shortest].addWidget(
                card, int(len(self._order) == 1 and card.chart.figure.kind != "bars") * 100
            )
            heights[shortest] += card.chart.minimumHeight() + 50
            card.show()
        for box in self._columns[:count]:
            box.addStretch(1)

    def reveal(self, figure_id: str) -> None:
        if card := self.cards.get(figure_id):
            self.verticalScrollBar().setValue(card.y() - 8)
            card.flash()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()
        self._catch_up()
