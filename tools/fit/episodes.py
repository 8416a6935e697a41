"""Games in which a side explores, and all that its networks were asked in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import cast

import numpy as np
from numpy.typing import NDArray

from engine.core.search.network import Network, Ranker, Trajectory
from engine.stealers.bots.standard import StandardBot
from engine.stealers.setup import StealersSetup
from tools.fit.matches import Match, scores_of, training_setup
from tools.fit.perceptron import Array

Numbers = NDArray[np.int64]

CRITIC = "value"  # a side's other networks each make one kind of decision
TEMPERATURE = 400.0  # an option that scores so many points more is tried e times as often

_QUANTILES = 1024
# Taking the best after adding Gumbel noise is drawing from the softmax.
_NOISE = np.rint(-TEMPERATURE * np.log(-np.log((np.arange(_QUANTILES) + 0.5) / _QUANTILES))).astype(int).tolist()


@dataclass(frozen=True)
class Decisions:
    """Those of one network, in order. Their options follow one another in `priors` and `options`."""

    situation_names: list[str]
    option_names: list[str]
    game: Numbers
    turn: Numbers
    offered: Numbers
    chosen: Numbers
    situations: Array
    priors: Array
    options: Array


@dataclass(frozen=True)
class Episodes:
    scores: Array  # by game
    scenarios: Numbers
    decisions: dict[str, Decisions]


class _Recorder:
    def __init__(self, seed: int) -> None:
        self.trajectory = Trajectory(_NOISE, seed)
        self.ends: list[int] = []
        self.situation_names: list[str] = []
        self.option_names: list[str] = []

    def end_game(self, ranker: Ranker) -> None:
        self.ends.append(len(self.trajectory.decisions))
        if ranker.option.names:
            self.situation_names, self.option_names = ranker.situation.names, ranker.option.names

    def decisions(self) -> Decisions:
        width = 3 + len(self.situation_names)
        rows = np.array(memoryview(self.trajectory.decisions), np.int64).reshape(-1, width)
        options = np.array(memoryview(self.trajectory.options), np.float32).reshape(-1, 1 + len(self.option_names))
        game = np.searchsorted(self.ends, np.arange(len(rows)) * width, side="right")
        turn, offered, chosen = rows[:, :3].T
        names, situations = (self.situation_names, self.option_names), rows[:, 3:].astype(np.float32)
        return Decisions(*names, game, turn, offered, chosen, situations, options[:, 0], options[:, 1:])


def _learner(match: Match, networks: Mapping[str, Network]) -> StandardBot:
    setup = cast(StealersSetup, training_setup(match.game_id, match.scenario))
    return setup.standard_bot(match.side, match.players[0], networks)


def explore(matches: Sequence[Match], networks: Mapping[str, Network]) -> Episodes:
    recorders = {name: _Recorder(matches[0].seed + number) for number, name in enumerate(networks) if name != CRITIC}
    scores, scenarios = [], []
    for match in matches:
        bot = _learner(match, networks)
        for name, recorder in recorders.items():
            bot.rankers[name].trajectory = recorder.trajectory
        for score in scores_of(match, bot):
            scores.append(score)
            scenarios.append(match.scenario)
            for name, recorder in recorders.items():
                recorder.end_game(bot.rankers[name])
    decisions = {name: recorder.decisions() for name, recorder in recorders.items()}
    return Episodes(np.array(scores, np.float32), np.array(scenarios), decisions)


def score_with(networks: Mapping[str, Network], match: Match) -> float:
    """The mean, when they do not explore."""
    return fmean(scores_of(match, _learner(match, networks)))
