"""From a figure to a game: lists the games behind it, and fetches the one that is picked."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from designer.base.commands import popup_menu
from designer.base.context import Context
from designer.base.icons import icon
from designer.base.widgets import column, framed, label, no_mnemonic
from designer.lab.runner import Job, Runner
from engine.analysis.findings.model import Games
from engine.analysis.findings.wording import counted, ending_text
from engine.analysis.running.summary import Played
from engine.analysis.running.trial import Trial, record

_WIDEST_TITLE = 420


class ReplayMenu(QObject):
    fetched = Signal(object)  # Recording
    failed = Signal(str)

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._parent, self._context = parent, context
        self._job: Job | None = None

    def _add_game(self, menu: QMenu, text: str, trial: Trial, game: Played) -> None:
        sign = icon("mdi6.play", self._context.theme.sides[game.ending.winner])
        menu.addAction(sign, no_mnemonic(text), partial(self.fetch, trial, game.number))

    def list_games(self, games: Games, where: QPoint, use_values: Callable[[], None] | None = None) -> None:
        menu = popup_menu(self._parent, [])
        title = menu.fontMetrics().elidedText(games.title, Qt.TextElideMode.ElideRight, _WIDEST_TITLE)
        some = f"one of the first {len(games.examples)}" if games.count > len(games.examples) else "one"
        count = counted(games.count, "game") + f". Pick {some} to watch." * bool(games.count)
        heading = QWidgetAction(menu)
        heading.setDefaultWidget(framed(column(label(title, "strong"), label(count, "muted"), margin=8, spacing=1)))
        menu.addAction(heading)
        for game in games.examples:
            self._add_game(
                menu, f"Game {game.number + 1:,}. {ending_text(games.trial.game, game.ending)}", games.trial, game
            )
        if use_values:
            menu.addSeparator()
            menu.addAction(icon("mdi6.check"), "Use these values in the scenario", use_values)
        menu.popup(where)

    def list_picks(self, picks: Sequence[Games], where: QPoint) -> None:
        menu = popup_menu(self._parent, [])
        for pick in picks:
            game = pick.examples[0]
            self._add_game(menu, f"{pick.title} ({counted(game.ending.turns, 'turn')})", pick.trial, game)
        menu.popup(where)

    def fetch(self, trial: Trial, number: int) -> None:
        """A worker plays the game again, since with `expert` that takes a while."""
        self.cancel()
        self._context.say(f"Fetching game {number + 1:,}…")
        self._job = self._context.service(Runner).call(record, trial, number)
        self._job.finished.connect(lambda: self._context.say(f"Game {number + 1:,} of seed {trial.seed}"))
        self._job.finished.connect(self.fetched)
        self._job.failed.connect(self.failed)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
