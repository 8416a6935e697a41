"""Who plays each side, and whose view is shown."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from designer.base.commands import Actions
from designer.base.context import Context
from designer.base.icons import icon
from designer.base.widgets import column, icon_button, ignore_stray_wheel, label
from designer.playtest.model.controller import GameController
from designer.playtest.model.prompts import look_as
from designer.playtest.model.session import PERSON
from designer.playtest.model.wording import seat_name
from designer.playtest.table import Secret, table_of
from engine.core.game import BOT_NAMES, Game
from engine.core.runtime.state import NOBODY

_SEATS = (PERSON, *BOT_NAMES)


def usual_seats(context: Context, game: Game[Any]) -> dict[str, str]:
    """As they were last chosen; at first, a person against the standard bot."""
    seats = {}
    for side, usual in zip(game.sides, (PERSON, "standard"), strict=True):
        seats[side.id] = context.setting(f"playtest/{game.id}/{side.id}", usual, lambda seat: seat in _SEATS)
    return seats


def _combo(name: str) -> QComboBox:
    combo = QComboBox(minimumContentsLength=8)
    combo.setAccessibleName(name)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    ignore_stray_wheel(combo)
    combo.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # the keys stay with the map
    return combo


class SeatsPanel(QWidget):
    def __init__(self, context: Context, game: Game[Any], commands: Actions) -> None:
        super().__init__()
        self._context, self._game = context, game
        self._playing: GameController | None = None
        self.seats = {number: _combo(side.title) for number, side in enumerate(game.sides) if side.decides}
        self.viewer = _combo("View")
        self.viewer.addItem(icon("mdi6.account-eye"), "The player's", None)
        for number in self.seats:
            self.viewer.addItem(icon("mdi6.eye"), f"{game.sides[number].title} only", number)
        self.viewer.addItem(icon("mdi6.eye-plus"), "The designer's: all", NOBODY)
        self.viewer.activated.connect(self._view_chosen)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        for line, (number, combo) in enumerate(self.seats.items()):
            for seat in _SEATS:
                combo.addItem(seat_name(seat), seat)
            combo.activated.connect(self._seat_chosen)
            grid.addWidget(label(game.sides[number].title, "strong"), line, 0)
            grid.addWidget(combo, line, 1)
        if len(self.seats) > 1:
            grid.addWidget(icon_button("mdi6.swap-vertical", "Change sides", self.swap), 0, 2, 2, 1)
        grid.addWidget(label("View", "muted"), 2, 0)
        grid.addWidget(self.viewer, 2, 1)
        self._secrets: dict[Secret, QCheckBox] = {}
        for secret in table_of(game.id).secrets:
            action = commands[f"secret-{secret.id}"]
            self._secrets[secret] = QCheckBox(secret.title)
            self._secrets[secret].setToolTip(action.toolTip())
            self._secrets[secret].setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._secrets[secret].clicked.connect(action.trigger)
        if self._secrets:
            grid.addWidget(label("Show", "muted"), 3, 0)
            grid.addLayout(column(*self._secrets.values(), spacing=0), 3, 1, 1, 2)

    def follow(self, playing: GameController | None) -> None:
        self._playing = playing
        self.setEnabled(playing is not None)
        if playing is None:
            return
        for number, combo in self.seats.items():
            seat = playing.session.seats[number]
            if combo.findData(seat) < 0:  # a recording's own, such as a bot with a restriction
                combo.addItem(seat_name(seat), seat)
            combo.setCurrentIndex(combo.findData(seat))
            name = "mdi6.account" if seat == PERSON else "mdi6.robot"
            combo.setItemIcon(combo.currentIndex(), icon(name, self._context.theme.sides[number]))
        for secret, box in self._secrets.items():
            box.setVisible(playing.viewpoint.owns(secret))
            box.setEnabled(not playing.hands_over)
            box.setChecked(not playing.is_hidden(secret.id))
        chosen = playing.viewpoint.chosen
        self.viewer.setCurrentIndex(0 if chosen is None else self.viewer.findData(chosen))

    def swap(self) -> None:
        if self._playing is not None:
            # A restriction is a side's own.
            self._seat([seat.partition("+")[0] for seat in reversed(self._playing.session.seats)])

    def _seat_chosen(self) -> None:
        self._seat([self.seats[side].currentData() if side in self.seats else PERSON for side in range(2)])

    def _seat(self, seats: list[str]) -> None:
        if self._playing is None:
            return
        self._playing.set_seats(seats)
        if self._playing.session.people():  # the next F5 is to play, not to watch
            for side, seat in zip(self._game.sides, seats, strict=True):
                self._context.settings.setValue(f"playtest/{self._game.id}/{side.id}", seat)

    def _view_chosen(self) -> None:
        if self._playing is not None:
            look_as(self._playing, self.viewer.currentData())
