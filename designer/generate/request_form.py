"""What the designer asks of Generate."""

import random

from PySide6.QtWidgets import QWidget

from designer.base.context import Context
from designer.base.forms.controls import DropDown, NumberBox, Segments, switch
from designer.base.home import saved_box
from designer.base.widgets import column, label, plain_tip
from engine.analysis.studies.generate import Request
from engine.core.generator import ANY, SIZES
from engine.formats.native.box_file import load_box
from engine.games import all_games, game_named, generator_of

_DIFFICULTIES = {0.8: "Easy", 0.65: "Gentle", 0.5: "Even", 0.35: "Hard", 0.2: "Desperate"}
_LAST_SEED = 999_999_999
_FIRST_SEEDS = 100_000


class RequestForm(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._game = context.current.scenario.game if context.current else all_games()[0].id
        self._size = Request.size
        self.objective: DropDown[str] = DropDown({}, None)
        self.forces: DropDown[str] = DropDown({}, None)
        self.difficulty: DropDown[float] = DropDown({}, None)
        self.difficulty.setToolTip(plain_tip("Like the gauge's verdict, it does not count draws."))
        self.seed = NumberBox(random.randrange(_FIRST_SEEDS), 0, _LAST_SEED, lambda _seed: None)
        self.seed.setToolTip(plain_tip("The same choices and seed always give the same scenario."))
        self.within_box = switch("Stay within my box", tip="Only maps that your tiles can lay")
        fields = {
            "Game": Segments({game.id: game.title for game in all_games()}, self._game, self._choose_game),
            "Size": Segments({size: size.capitalize() for size in SIZES}, self._size, self._choose_size),
            "Objective": self.objective,
            "Forces": self.forces,
            "Difficulty": self.difficulty,
            "Next seed": self.seed,
        }
        layout = column(spacing=4)
        for title, field in fields.items():
            field.setAccessibleName(title)
            layout.addWidget(label(title, "muted"))
            layout.addWidget(field)
            layout.addSpacing(6)
        layout.addWidget(self.within_box)
        self.setLayout(layout)
        self._offer_choices(Request.target)

    def _choose_size(self, size: str) -> None:
        self._size = size

    def _choose_game(self, game: str) -> None:
        if game != self._game:
            self._game = game
            self._offer_choices(self._target())

    def _offer_choices(self, target: float) -> None:
        generator, wins = generator_of(self._game), game_named(self._game).sides[0].wins
        self.objective.offer({ANY: "Any", **generator.objectives}, ANY)
        self.forces.offer(generator.forces, next(iter(generator.forces)))
        self.difficulty.offer({rate: f"{word}: {wins} {rate:.0%}" for rate, word in _DIFFICULTIES.items()}, target)
        self.within_box.setVisible(generator.uses_box)

    def _target(self) -> float:
        return list(_DIFFICULTIES)[self.difficulty.currentIndex()]

    def request(self) -> Request:
        """Raises FileError if the box cannot be read."""
        generator = generator_of(self._game)
        objective = [ANY, *generator.objectives][self.objective.currentIndex()]
        forces = list(generator.forces)[self.forces.currentIndex()]
        box = load_box(saved_box(self._context.home)) if generator.uses_box and self.within_box.isChecked() else None
        return Request(self._game, self.seed.value(), self._target(), self._size, objective, forces, box, decided=True)
