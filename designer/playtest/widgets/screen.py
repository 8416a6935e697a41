"""The widgets of Playtest mode, and how they show a game."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QMenu, QSplitter, QStackedWidget, QTabBar, QToolButton, QWidget

from designer.base.commands import Actions
from designer.base.context import Context
from designer.base.document import Document
from designer.base.icons import icon
from designer.base.widgets import ElidedLabel, clear, column, framed, label, row, scrolled
from designer.canvas.view import MapView
from designer.playtest.model.animation import SPEEDS, speed_of
from designer.playtest.model.controller import GameController
from designer.playtest.model.prompts import prompt_of
from designer.playtest.table import Choice, Prompt, Table
from designer.playtest.widgets.checklist import Checklist
from designer.playtest.widgets.choices import Buttons, Card, PromptStrip
from designer.playtest.widgets.lists import NoteList, PlaytestList
from designer.playtest.widgets.log import LogView
from designer.playtest.widgets.odds import OddsPanel
from designer.playtest.widgets.seats import SeatsPanel
from designer.playtest.widgets.timeline import Timeline
from engine.core.runtime.state import NOBODY

_TRANSPORT = ("to-start", "take-back", "run", "redo", "to-end")
_TABS = ("Log", "Notes", "Playtests")


class PlaytestScreen(QWidget):
    """Tools on the left, the prompt over the map, the timeline and the log under it, seats and actions on the right."""

    def __init__(self, context: Context, document: Document[Any], view: MapView, commands: Actions) -> None:
        super().__init__()
        self._context = context
        self.strip = PromptStrip()
        self.card = Card()
        self.timeline = Timeline(context)
        self.log = LogView(context)
        self.notes = NoteList()
        self.playtests = PlaytestList(context, document)
        self.seats = SeatsPanel(context, document.game, commands)
        self.odds = OddsPanel(context, commands.button("analyse-here", text=True))
        self.pad = Buttons(wide=True)
        self.checklist = Checklist(view)
        self._pad_heading = ElidedLabel(role="strong")
        self._pad_box = framed(column(self._pad_heading, self.pad, spacing=4))
        self._panel, self._footer, self._objectives = column(), column(), column()
        self._tools = column(spacing=0)
        self.banner_text = label(wrap=True)
        self.banner_buttons = Buttons()
        line = row(self.banner_text, self.banner_buttons, margin=5)
        line.setStretch(0, 1)
        self.banner = framed(line, "banner")
        self.banner.hide()
        self._table: Table[Any] | None = None
        self._tallest_pad = 0  # so that the buttons stay where they are from piece to piece
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit_panel)
        self._lay_out(view, commands)
        for watched in (self._pad_box, self._side):
            watched.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._fitting.start()
        return False

    def _fit_panel(self) -> None:
        if self._table and self._pad_box.isVisible():
            self._tallest_pad = max(self._tallest_pad, self._pad_box.sizeHint().height())
            self._table.fit_panel(self._side.height() - self._pad_box.y() - self._tallest_pad)

    def _lay_out(self, view: MapView, commands: Actions) -> None:
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.setUsesScrollButtons(False)
        pages = QStackedWidget()
        pages.setMinimumHeight(44)
        for title, page in zip(_TABS, (self.log, self.notes, self.playtests), strict=True):
            self.tabs.addTab(title)
            pages.addWidget(page)
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        self.speed = QComboBox()
        self.speed.setAccessibleName("Speed")
        self.speed.setToolTip("The speed of animations and bots")
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for name in SPEEDS:
            self.speed.addItem(icon("mdi6.speedometer"), name)
        self.speed.textActivated.connect(lambda name: self._context.settings.setValue("playtest/speed", name))
        self._run = commands["run"]
        bar = row(self.tabs, *map(commands.button, _TRANSPORT), self.timeline, self.speed, spacing=2)
        bar.setContentsMargins(0, 0, 6, 0)
        rows = QSplitter(Qt.Orientation.Vertical)
        rows.addWidget(framed(column(self.strip, view, spacing=0)))
        rows.addWidget(framed(column(bar, pages, spacing=0)))
        rows.setStretchFactor(0, 1)
        rows.setSizes([480, 130])
        self._context.remember_sizes(rows, "playtest-log")
        side = column(
            self.seats,
            self.odds,
            self.checklist,
            self._panel,
            self._pad_box,
            self._footer,
            self._objectives,
            None,
            margin=10,
            spacing=10,
        )
        self._side = scrolled(framed(side, "panel"))
        self._side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tools = scrolled(framed(column(self._tools, None, margin=3)))
        tools.setFixedWidth(68)
        tools.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tools.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tools.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        columns = QSplitter()
        columns.addWidget(framed(row(tools, rows, spacing=0)))
        beside = framed(column(self.card, self._side, spacing=0), "panel")
        beside.setMinimumWidth(300)
        columns.addWidget(beside)
        columns.setStretchFactor(0, 1)
        columns.setSizes([950, 330])
        self._context.remember_sizes(columns, "playtest")
        whole = column(self.banner, columns, spacing=0)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def add_tool(self, action: QAction, caption: str) -> QToolButton:
        made = QToolButton()
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.setObjectName(action.objectName())
        action.setIconText(caption)
        made.setDefaultAction(action)
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setIconSize(QSize(20, 20))
        made.setStyleSheet("QToolButton { font-size: 11px; padding: 2px 0 0 0; }")
        made.setFixedSize(62, 45)
        self._tools.addWidget(made)
        return made

    def add_menu(self, caption: str, icon_name: str, actions: list[QAction]) -> None:
        menu = QMenu(self)
        menu.addActions(actions)
        menu.setToolTipsVisible(True)
        opener = QAction(icon(icon_name), caption, self)
        tool = self.add_tool(opener, caption)
        opener.triggered.connect(lambda: menu.popup(tool.mapToGlobal(tool.rect().topRight())))

    def set_table(self, table: Table[Any]) -> None:
        self._table, self._tallest_pad = table, 0
        clear(self._panel)
        clear(self._footer)
        self._panel.addWidget(table.panel())
        if footer := table.footer():
            self._footer.addWidget(footer)

    def show_objectives(self, sentences: list[str]) -> None:
        clear(self._objectives)
        self._objectives.addWidget(label("Winning and losing", "heading"))
        for sentence in sentences:
            self._objectives.addWidget(label(sentence, "muted", wrap=True))

    def warn(self, text: str, choices: list[Choice]) -> None:
        self.banner_text.setText(text)
        self.banner_buttons.offer(choices)
        self.banner.setVisible(bool(text))

    def choices(self) -> list[Choice]:
        """All that a key may pick, in the order in which they get it."""
        return [*self.card.buttons.choices, *self.strip.buttons.choices, *self.pad.choices]

    def follow(self, playing: GameController | None) -> None:
        theme = self._context.theme
        if playing is None:
            self.strip.ask(Prompt("This scenario cannot be played yet"), theme.error)
        else:
            state = playing.state
            side = state.winner if state.is_over() else state.to_move()
            self.strip.ask(prompt_of(playing), theme.sides[side])
        heading, actions = playing.table.actions() if playing and playing.legal else ("", ())
        self._pad_heading.setText(heading)
        self.pad.offer(actions)
        self._pad_box.setVisible(bool(heading or actions))
        self._run.setIcon(icon("mdi6.pause" if playing and playing.running else "mdi6.play"))
        self.speed.setCurrentText(speed_of(self._context))
        self.timeline.follow(playing.session if playing else None, playing.viewer if playing else NOBODY)
        self.log.show_events(playing.events if playing else ())
        for part in (self.seats, self.notes, self.odds, self.checklist):
            part.follow(playing)
        self.count()

    def count(self) -> None:
        for index, page in ((1, self.notes), (2, self.playtests)):
            lines = page.tree.topLevelItemCount()
            self.tabs.setTabText(index, f"{_TABS[index]} ({lines})" if lines else _TABS[index])
