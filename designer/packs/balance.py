"""A scenario's balance, in words and as a bar in the sides' colours."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from designer.base.theme import Theme
from engine.analysis.findings.verdict import Verdict, verdict
from engine.analysis.findings.wording import percent, plus_minus
from engine.analysis.statistics import DRAWS_WORTH_TELLING, Wins
from engine.core.game import Game
from engine.core.runtime.state import DRAW
from engine.formats.pack.model import Balance


def _counts(game: Game[Any], wins: Mapping[str, int]) -> Wins:
    return Wins(*(wins.get(game.winner_id(winner), 0) for winner in (0, 1, DRAW)))


def balance_text(game: Game[Any], wins: Mapping[str, int]) -> str:
    counts = _counts(game, wins)
    rate, draws = counts.rate(0), counts.rate(DRAW)
    text = f"{game.sides[0].title} win {percent(rate.value)} {plus_minus(rate.margin)}"
    return f"{text} and draw {percent(draws.value)}" if draws.value >= DRAWS_WORTH_TELLING else text


def packed_verdict(game: Game[Any], balance: Balance) -> Verdict:
    """A pack of format 1 holds only the wins."""
    if balance.verdict:
        return Verdict(balance.word, balance.verdict, brief=balance.word)
    return verdict(game, _counts(game, balance.wins))


def balance_bar(game: Game[Any], wins: Mapping[str, int], theme: Theme, width: int, ratio: float) -> QPixmap:
    """Draws lie between the sides."""
    bar = QPixmap(round(width * ratio), round(10 * ratio))
    bar.setDevicePixelRatio(ratio)
    bar.fill(Qt.GlobalColor.transparent)
    counts, left = _counts(game, wins), 0.0
    with QPainter(bar) as painter:
        for winner in (0, DRAW, 1):
            length = width * counts.rate(winner).value
            painter.fillRect(QRectF(left, 0, length, 10), QColor(theme.sides[winner]))
            left += length
    return bar
