"""What a batch counts while it plays, in place of events."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

EXAMPLES: Final[i64] = 12
SLOTS_A_TRIGGER: Final[i64] = 2


@final
class Tally:
    """Numbered slots, one for each key of each of a setup's measures, in order, and then two for each trigger's name.

    A slot keeps its total, how many games touched it, how many of those the first side won, and the first few of them.
    """

    def __init__(self, measured: i64, triggers: i64 = 0) -> None:
        slots = measured + SLOTS_A_TRIGGER * triggers
        self.first_trigger = measured
        self.totals = vec[i64]([0] * slots)
        self.games = vec[i64]([0] * slots)
        self.wins = vec[i64]([0] * slots)
        self.examples = vec[i64]([0] * (slots * EXAMPLES))
        self.last_game = vec[i64]([-1] * slots)
        self.touched = vec[i64]()
        self.game: i64 = 0

    def begin(self, game: i64) -> None:
        self.game = game
        self.touched = vec[i64]()

    def add(self, slot: i64, amount: i64) -> None:
        self.totals[slot] += amount
        if self.last_game[slot] != self.game:
            self.last_game[slot] = self.game
            self.touched = append(self.touched, slot)

    def add_firing(self, trigger: i64, turn: i64, alive: i64) -> None:
        """Only the first of each game counts."""
        slot = self.first_trigger + SLOTS_A_TRIGGER * trigger
        if self.last_game[slot] != self.game:
            self.add(slot, turn)
            self.add(slot + 1, alive)

    def finish(self, first_side_won: bool) -> None:
        for slot in self.touched:
            if self.games[slot] < EXAMPLES:
                self.examples[slot * EXAMPLES + self.games[slot]] = self.game
            self.games[slot] += 1
            if first_side_won:
                self.wins[slot] += 1

    def figures(self) -> dict[int, tuple[int, int, int, list[int]]]:
        """Total, games, wins and example games of each slot that was touched, in a form that pickles."""
        found: dict[int, tuple[int, int, int, list[int]]] = {}
        for slot in range(len(self.totals)):
            games = self.games[slot]
            if games > 0:
                examples = [int(self.examples[slot * EXAMPLES + n]) for n in range(min(games, EXAMPLES))]
                found[slot] = (self.totals[slot], games, self.wins[slot], examples)
        return found
