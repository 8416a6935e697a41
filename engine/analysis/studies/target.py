"""The win rate that Tune and Suggest aim at."""

from dataclasses import dataclass

from engine.analysis.running.summary import Summary
from engine.analysis.statistics import Rate
from engine.core.errors import DeckplanError

# A rate this near has reached the target.
TOLERANCE = 0.03


@dataclass(frozen=True)
class Target:
    """The first side's `share` of all games or, if it `ignores_draws`, of those that a side won."""

    share: float = 0.5
    ignores_draws: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.share <= 1:
            raise DeckplanError(f"the target is a share of wins from 0 to 1 (0.5 is half), not {self.share:g}")

    def rate(self, summary: Summary) -> Rate:
        return summary.wins.without_draws if self.ignores_draws else summary.rate(0)

    def miss(self, summary: Summary) -> float:
        return abs(self.rate(summary).value - self.share)


HALF_OF_ALL = Target()
EVEN_GAME = Target(ignores_draws=True)
