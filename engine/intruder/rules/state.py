"""A game in progress, as the rules see it. `IntruderState` adds the interface for playing it."""

from typing import Final

from mypy_extensions import i64

from engine.core.runtime.chance import Chance, derive
from engine.core.runtime.state import State
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.secrets import Secrets
from engine.intruder.rules.terms import PHASES, THE_DRAWN

_MOST_COUNTERS: Final[i64] = 1 << 20


class GameState(State):
    def __init__(self, chance: Chance, position: Position, secrets: Secrets) -> None:
        super().__init__(chance)
        self.position = position
        self.secrets = secrets
        self.slots = position.tables.slots
        # In a game that a bot imagines, a seed that settles how each counter wanders. In a real game it is 0.
        self.fate: i64 = 0

    def roll_to_wander(self, counter: Counter, step: i64) -> i64:
        """Under a `fate`, a counter's die does not depend on which others are left, so plans meet the same luck.

        `step` tells apart its rolls in one phase.
        """
        if self.fate == 0:
            return self.chance.roll()
        moment = self.fate + len(PHASES) * self.turn + self.position.phase
        return 1 + derive(moment, counter.number + step * _MOST_COUNTERS) % 6

    def person(self, number: i64) -> Member:
        return self.position.crew[self.secrets.drawn if number == THE_DRAWN else number]

    def roll_for(self, needed: i64) -> i64:
        """A die for a roll "on `needed`". One that cannot succeed is not made, and counts as a 7."""
        return self.chance.roll() if needed > 0 else 7

    def survivors(self) -> i64:
        return self.position.aboard() + self.position.escaped
