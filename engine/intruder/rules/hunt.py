"""A game in progress, as the rules see it. `IntruderState` adds the doors through which it is played."""

from mypy_extensions import i64

from engine.core.runtime.chance import Chance
from engine.core.runtime.state import State
from engine.intruder.rules.board import Board
from engine.intruder.rules.secrets import Secrets


class Hunt(State):
    def __init__(self, chance: Chance, board: Board, secrets: Secrets) -> None:
        super().__init__(chance)
        self.board = board
        self.secrets = secrets
        self.slots = board.tables.slots

    def roll_for(self, needed: i64) -> i64:
        """A die for a roll "on `needed`". One that cannot succeed is not made, and counts as a 7."""
        return self.chance.roll() if needed > 0 else 7
