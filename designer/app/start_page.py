"""What shows with nothing open: New, recent files, and scenarios to start from."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from designer.base.commands import Actions
from designer.base.context import Context
from designer.base.recent import recent_files
from designer.base.widgets import button, clear, column, framed, label, plain_tip, row, scrolled
from designer.canvas.thumbnails import Shelf, Tile
from designer.packs.commands import installed_packs
from designer.playtest.storage.store import unfinished
from engine.core.model import Scenario
from engine.formats.native.scenario_file import bundled_for
from engine.games import all_games

_SIDE_WIDTH = 290


class StartPage(QWidget):
    def __init__(self, context: Context, commands: Actions) -> None:
        super().__init__()
        self.context = context
        side = column(label("Deckplan", "title"), margin=20, spacing=8)
        side.addWidget(label("Draw a scenario, play it, and find out whether it is fair.", "muted", wrap=True))
        side.addSpacing(8)
        for game in all_games():
            action = commands[f"new-{game.id}"]
            side.addWidget(button(f"New {game.title} scenario", action.trigger, "mdi6.plus", primary=True))
            for edition in game.editions():
                other = button(
                    f"New with {edition.title} rules", commands[f"new-{game.id}-{edition.id}"].trigger, "mdi6.plus"
                )
                other.setToolTip(plain_tip(edition.blurb))
                side.addWidget(other)
            side.addWidget(label(game.blurb, "muted", wrap=True))
        side.addSpacing(4)
        side.addWidget(button("Generate…", commands["generate"].trigger, "mdi6.auto-fix"))
        opening = button("Open…", commands["open"].trigger, "mdi6.folder-open-outline")
        side.addLayout(row(opening, button("Manual", commands["manual"].trigger, "mdi6.book-open-variant")))
        self._lists = column(spacing=2)
        side.addLayout(self._lists)
        side.addStretch(1)
        panel = scrolled(framed(side, "panel"))
        panel.setFixedWidth(_SIDE_WIDTH)
        self._shelves = column(spacing=8)
        self.setLayout(row(panel, scrolled(framed(column(self._shelves, None, margin=20))), spacing=0))
        # Shelves are filled one at a time after the window shows, so that they never delay it.
        self._to_do: deque[Callable[[], None]] = deque()
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._do_next)
        context.theme_changed.connect(self.refill)
        context.library_changed.connect(self.refill)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.refill()

    def refill(self) -> None:
        if not self.isVisible():
            return
        clear(self._lists)
        clear(self._shelves)
        self._add_files("Recent files", [(path.name, path) for path in recent_files(self.context)[:6]])
        bundles = (partial(self._add_bundled, game.id, game.title) for game in all_games())
        self._to_do = deque([self._add_packs, *bundles, self._add_unfinished])
        self._timer.start()

    def _do_next(self) -> None:
        if self._to_do and self.isVisible():
            self._to_do.popleft()()
        else:
            self._timer.stop()

    def _add_files(self, heading: str, files: list[tuple[str, Path]]) -> None:
        if files:
            self._lists.addSpacing(14)
            self._lists.addWidget(label(heading, "heading"))
        for title, path in files:
            self._lists.addWidget(self._file_button(title, path))

    def _file_button(self, title: str, path: Path) -> QPushButton:
        shown = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, _SIDE_WIDTH - 100)
        made = button(shown, lambda: self.context.file_asked.emit(path), "mdi6.file-outline")
        made.setProperty("role", "link")
        made.setToolTip(plain_tip(str(path)))
        return made

    def _add_shelf(self, heading: str, scenarios: list[Scenario], pack: Path | None = None) -> None:
        line = row(label(heading[:70], "heading"), None)
        if pack:
            line.addWidget(self._file_button("Open this pack", pack))
        self._shelves.addLayout(line)
        mode = "playtest" if pack else "design"  # Design would show a player the pack's secrets
        self._shelves.addWidget(Shelf([Tile(self.context, scenario, mode) for scenario in scenarios]))

    def _add_bundled(self, game_id: str, title: str) -> None:
        scenarios, failures = bundled_for(game_id)
        self._add_shelf(f"{title} scenarios", scenarios)
        for failure in failures:
            self._shelves.addWidget(label(str(failure), "error", wrap=True))

    def _add_unfinished(self) -> None:
        self._add_files("Unfinished playtests", list(unfinished(self.context))[:4])

    def _add_packs(self) -> None:
        for pack in installed_packs(self.context):
            self._add_shelf(f"Pack: {pack.title}", list(pack.scenarios), pack.path)
