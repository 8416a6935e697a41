"""Rates and differences of rates, with their 95% intervals."""

from dataclasses import dataclass
from math import ceil, hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)

Interval = tuple[float, float]

DRAWS_WORTH_TELLING = 0.01
_FEWEST_GAMES = 50
_WIDEST_MARGIN, _WIDEST_MARGIN_SO_FAR = 0.15, 0.05


@dataclass(frozen=True)
class Rate:
    """`count` out of `games`."""

    count: int
    games: int

    @property
    def value(self) -> float:
        return self.count / self.games if self.games else 0.0

    @property
    def interval(self) -> Interval:
        """Wilson's, which holds up near 0% and 100% and for few games."""
        if not self.games:
            return 0.0, 1.0
        weight = self.games + _Z**2
        middle = (self.count + _Z**2 / 2) / weight
        reach = _Z * sqrt(self.count * (1 - self.value) + _Z**2 / 4) / weight
        return middle - reach if self.count else 0.0, middle + reach if self.count < self.games else 1.0

    @property
    def margin(self) -> float:
        """The ± that covers the whole interval."""
        low, high = self.interval
        return max(self.value - low, high - self.value)

    def is_clearly_above(self, other: "Rate") -> bool:
        """For games that are not paired, by Newcombe's interval."""
        return self.value - other.value > hypot(self.value - self.interval[0], other.interval[1] - other.value)

    def is_clearly_nearer(self, target: float, other: "Rate") -> bool:
        """Whether it misses `target` by less than `other` does, beyond what luck explains."""
        return abs(other.value - target) - abs(self.value - target) > hypot(self.margin, other.margin)


class Wins(NamedTuple):
    """The games won by each side, and the rest."""

    first: int = 0
    second: int = 0
    draws: int = 0

    @property
    def games(self) -> int:
        return sum(self)

    def rate(self, winner: int) -> Rate:
        return Rate(self[winner], self.games)

    @property
    def without_draws(self) -> Rate:
        """The first side's share of the games that were not drawn."""
        return Rate(self.first, self.first + self.second)

    @property
    def lead(self) -> Rate:
        """The leading side's share of them."""
        return Rate(max(self.first, self.second), self.first + self.second)


@dataclass(frozen=True)
class Difference:
    """How much more often the first side wins in B than in A, over `games` pairs of games with the same seed.

    Only the pairs that end differently tell: `gained` are won in B alone, and `lost` in A alone. `certain` says that
    A and B are the same game, so that no further pair could differ.
    """

    gained: int
    lost: int
    games: int
    certain: bool = False

    @classmethod
    def between(cls, won_in_a: int, won_in_b: int, games: int, *, certain: bool = False) -> "Difference":
        """Bit i of each number says whether game i was won."""
        shared = (1 << games) - 1
        gained, lost = won_in_b & ~won_in_a & shared, won_in_a & ~won_in_b & shared
        return cls(gained.bit_count(), lost.bit_count(), games, certain)

    @property
    def value(self) -> float:
        return (self.gained - self.lost) / self.games if self.games else 0.0

    def _interval(self, z: float) -> Interval:
        """Bonett and Price's interval for paired proportions."""
        if self.certain:
            return 0.0, 0.0
        gained, lost = (self.gained + 1) / (self.games + 2), (self.lost + 1) / (self.games + 2)
        middle = gained - lost
        reach = z * sqrt((gained + lost - middle**2) / (self.games + 2))
        return max(-1.0, middle - reach), min(1.0, middle + reach)

    @property
    def interval(self) -> Interval:
        return self._interval(_Z)

    @property
    def margin(self) -> float:
        low, high = self.interval
        return max(self.value - low, high - self.value)

    def is_clear(self, among: int = 1) -> bool:
        """Whether luck is ruled out. `among` many differences, one in twenty would look clear by luck alone, so each
        must then pass a stricter test (Bonferroni's)."""
        low, high = self._interval(NormalDist().inv_cdf(1 - 0.025 / among))
        return low > 0 or high < 0


def is_enough(games: int, margin: float, *, finished: bool) -> bool:
    """Whether a large difference would have shown, so that finding none says something.

    A run that is under way or was cancelled must be more exact, since it has fewer games than the user asked for.
    """
    return games >= _FEWEST_GAMES and margin <= (_WIDEST_MARGIN if finished else _WIDEST_MARGIN_SO_FAR)


def enough_to_compare(first: Rate, second: Rate, *, finished: bool) -> bool:
    """`is_enough`, for games that are not paired."""
    return is_enough(min(first.games, second.games), hypot(first.margin, second.margin), finished=finished)


def games_needed(games: int, margin: float, precision: float) -> int:
    """About how many games bring a `margin`, found after `games`, down to `precision`. A round number."""
    return 50 * ceil(games * (margin / precision) ** 2 / 50)
