"""Who plays, how many games, and with which seed."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QGridLayout, QMenu, QSpinBox, QToolButton, QWidget

from designer.base.document import Document
from designer.base.icons import icon
from designer.base.widgets import label, no_mnemonic, plain_tip
from designer.lab.fields import field
from engine.analysis.running.batch import Plan
from engine.core.errors import DeckplanError
from engine.core.game import BOT_NAMES, BotSpec, Restriction

_BOT_TIPS = {
    "random": "Picks any legal move. Only a baseline.",
    "standard": "Plays sensibly, and is very quick.",
    "expert": "Thinks ahead. Stronger, but a game can take seconds: ask for few games.",
}
_AMOUNTS = (
    "100 games",
    "400 games",
    "1,000 games",
    "2,500 games",
    "10,000 games",
    "±5 points",
    "±2 points",
    "±1 point",
)
_SEED_TIP = "The same seed gives the same games. Change it for different dice."
_AMOUNT_TIP = "How much to play: a number of games, or as many as it takes to be sure to within so many points."


def parse_amount(text: str) -> tuple[int, float | None]:
    """The games and the precision, from "2,500 games", "300" or "±1.5 points"."""
    words = text.lower().replace("+/-", "±").replace("+-", "±").strip()
    is_precision = "±" in words or "point" in words or "%" in words
    number = words.strip("±% ").removesuffix("s").removesuffix("game").removesuffix("point").strip()
    try:
        if not is_precision:
            return int(number.replace(",", "").replace(" ", "")), None
        if 0.05 <= (points := float(number.replace(",", "."))) < 50:
            return Plan.games, points / 100
    except ValueError:
        pass
    raise DeckplanError(f"“{text}” is no amount to play; write a number of games, or from ±0.05 to ±49 points")


class _BotChooser:
    """One side's bot, and what it is forbidden."""

    def __init__(self, document: Document[Any], side: int) -> None:
        self._document, self._side = document, side
        self._forbidden: set[str] = set()
        title = document.game.sides[side].title
        self.bot = field(QComboBox(), f"{title} bot")
        for index, name in enumerate(BOT_NAMES):
            self.bot.addItem(f"{name.capitalize()} bot", name)
            self.bot.setItemData(index, plain_tip(_BOT_TIPS[name]), Qt.ItemDataRole.ToolTipRole)
        self.bot.setCurrentIndex(BOT_NAMES.index(BotSpec().name))
        self.limits = field(
            QToolButton(), f"{title} restrictions", "Forbid this bot something, to see what that is worth"
        )
        self.limits.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.limits.clicked.connect(self._offer_limits)
        self.refresh()

    def _restrictions(self) -> Sequence[Restriction]:
        return [r for r in self._document.game.restrictions(self._document.scenario) if r.side == self._side]

    def _offer_limits(self) -> None:
        menu = QMenu(self.limits)
        menu.aboutToHide.connect(menu.deleteLater)
        for restriction in self._restrictions():
            action = menu.addAction(no_mnemonic(restriction.title), partial(self._flip, restriction.id))
            action.setCheckable(True)
            action.setChecked(restriction.id in self._forbidden)
        menu.popup(self.limits.mapToGlobal(self.limits.rect().bottomLeft()))

    def _flip(self, restriction: str) -> None:
        self._forbidden ^= {restriction}
        self.refresh()

    def refresh(self) -> None:
        count = len(self.spec().restrictions)
        self.limits.setText(f"{count} forbidden" if count else "Forbid…")
        self.limits.setIcon(icon("mdi6.hand-back-left" if count else "mdi6.hand-back-left-outline"))
        self.limits.setEnabled(bool(self._restrictions()))

    def spec(self) -> BotSpec:
        return BotSpec(self.bot.currentData(), tuple(r.id for r in self._restrictions() if r.id in self._forbidden))


class PlanForm(QWidget):
    def __init__(self, document: Document[Any]) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(5)
        grid.setColumnStretch(1, 1)
        self.seats = {n: _BotChooser(document, n) for n, side in enumerate(document.game.sides) if side.decides}
        for side, seat in self.seats.items():
            grid.addWidget(label(document.game.sides[side].title), side, 0)
            grid.addWidget(seat.bot, side, 1)
            grid.addWidget(seat.limits, side, 2)
        self.amount = field(QComboBox(editable=True), "How much to play", _AMOUNT_TIP)
        self.amount.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.amount.setCompleter(QCompleter(self))  # or typing 40 would give 400
        self.amount.addItems(_AMOUNTS)
        self._usual = self.amount.currentText()
        self.seed = field(QSpinBox(prefix="Seed ", maximum=99_999, value=Plan.seed), "Seed", _SEED_TIP)
        self._play = label("Play")
        for column, part in enumerate((self._play, self.amount, self.seed)):
            grid.addWidget(part, 2, column)

    def ask_amount(self, usual: str | None) -> None:
        """`usual` is the question's own amount, if it takes one. It does not replace one that the user has chosen."""
        self._play.setVisible(usual is not None)
        self.amount.setVisible(usual is not None)
        if usual is not None and self.amount.currentText() == self._usual:
            self.amount.setCurrentText(usual)
            self._usual = usual

    def refresh(self) -> None:
        """The scenario has changed, and with it perhaps what can be forbidden."""
        for seat in self.seats.values():
            seat.refresh()

    def plan(self) -> Plan:
        """Raises DeckplanError."""
        first, second = (self.seats[side].spec() if side in self.seats else BotSpec() for side in (0, 1))
        amount = (Plan.games, None) if self.amount.isHidden() else parse_amount(self.amount.currentText())
        return Plan(*amount, self.seed.value(), (first, second))
