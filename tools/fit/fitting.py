"""Self-play: in each generation every side that is being fitted takes one step against the other's league."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from engine.core.weights import Weight
from tools.fit.evolution import EvolutionStrategy
from tools.fit.matches import Match, Weights

PlayAll = Callable[[list[Match]], Iterable[list[float]]]

_SNAPSHOTS = 4  # how often in a fit a side's weights join its league
_HELD_OUT_SHARE = 0.1  # of the games
_MATCHES_A_BATCH = 24
_SEEDS = 1 << 60


@dataclass(frozen=True)
class Options:
    """`games` is for each side. The `held_out` scenarios follow those that are learnt.

    `first` and `stride` pick every so many of a game's training scenarios, whose kinds of objective come in turn.
    """

    game_id: str
    games: int = 200_000
    generations: int = 60
    games_a_match: int = 4
    scenarios: int = 900
    held_out: int = 100
    first: int = 0
    stride: int = 1
    rate: float = 0.3
    draw_score: float = 0.1
    seed: int = 1


@dataclass(frozen=True)
class Check:
    """Mean scores on the held-out scenarios, and the standard error of their difference."""

    before: float
    after: float
    error: float

    @classmethod
    def of(cls, before: Sequence[float], after: Sequence[float]) -> "Check":
        error = np.subtract(after, before).std(ddof=1) / np.sqrt(len(before))
        return cls(fmean(before), fmean(after), error)


class Fit(NamedTuple):
    weights: Weights
    check: Check


class SelfPlay:
    """`leagues` has an entry for each side that decides, with its present weights last."""

    def __init__(self, options: Options, leagues: Mapping[int, Sequence[Weights]], play_all: PlayAll) -> None:
        self._options = options
        self._present = {side: league[-1] for side, league in leagues.items()}
        self._leagues = {side: list(league) for side, league in leagues.items()}
        self._play_all = play_all
        self._random = np.random.default_rng(options.seed)

    def _match(self, side: int, players: list[Weights], scenario: int, games: int, latest: Weights | None) -> Match:
        """Half of the matches are against the `latest` rival, if there is one, and the rest against its league."""
        league, rival = self._leagues.get(1 - side), latest
        if league and (latest is None or self._random.integers(2)):
            rival = league[self._random.integers(len(league))]
        seed = int(self._random.integers(_SEEDS))
        options = self._options
        number = options.first + scenario * options.stride
        return Match(options.game_id, side, players, rival, number, seed, games, options.draw_score)

    def _step(self, side: int, strategy: EvolutionStrategy, latest: Weights | None, rate: float) -> float:
        options = self._options
        pairs = max(1, int(options.games * (1 - _HELD_OUT_SHARE)) // (2 * options.generations * options.games_a_match))
        noise = self._random.standard_normal((pairs, len(self._present[side])))
        scenarios = self._random.integers(options.scenarios, size=pairs).tolist()
        matches = [
            self._match(side, [*strategy.mirrored(row)], scenario, options.games_a_match, latest)
            for row, scenario in zip(noise, scenarios, strict=True)
        ]
        scores = np.array(list(self._play_all(matches)))
        strategy.update(noise, scores[:, 0] - scores[:, 1], rate)
        return float(scores.mean())

    def batches(self, side: int) -> list[list[Match]]:
        """For learning the side's networks, with its present weights."""
        options, players, latest = self._options, [self._present[side]], self._present.get(1 - side)
        count = max(1, int(options.games * (1 - _HELD_OUT_SHARE)) // (_MATCHES_A_BATCH * options.games_a_match))
        scenarios = self._random.integers(options.scenarios, size=(count, _MATCHES_A_BATCH)).tolist()
        return [[self._match(side, players, each, options.games_a_match, latest) for each in row] for row in scenarios]

    def held_out(self, side: int, *others: Weights) -> list[Match]:
        """For the side's present weights, and these."""
        options = self._options
        games = max(1, int(options.games * _HELD_OUT_SHARE) // (2 * options.held_out))
        numbers = range(options.scenarios, options.scenarios + options.held_out)
        return [self._match(side, [self._present[side], *others], number, games, None) for number in numbers]

    def _check(self, side: int, weights: Weights) -> Fit:
        return Fit(weights, Check.of(*zip(*self._play_all(self.held_out(side, weights)), strict=True)))

    def fit(self, tables: Mapping[int, Sequence[Weight]], report: Callable[[int, int, float], None]) -> dict[int, Fit]:
        """Fit the sides in `tables`. `report` is told each generation, side and mean score."""
        strategies = {side: EvolutionStrategy(table) for side, table in tables.items()}
        generations = self._options.generations
        for generation in range(generations):
            for side, strategy in strategies.items():
                rival = strategies.get(1 - side)
                rate = self._options.rate * (1 - generation / generations)
                report(generation + 1, side, self._step(side, strategy, rival.weights() if rival else None, rate))
                if (generation + 1) % max(1, generations // _SNAPSHOTS) == 0:
                    self._leagues[side].append(strategy.weights())
        return {side: self._check(side, strategy.weights()) for side, strategy in strategies.items()}
