"""Does a result hold among better players? The experts' games, and the test that says when they are enough."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import log
from typing import Literal

from engine.analysis.running.batch import Sample
from engine.analysis.running.trial import Trial
from engine.analysis.statistics import Interval, Wins

# The leading side's share of wins, not counting draws, up to which a scenario is even.
EVEN = 0.55
MOST_EXPERT_GAMES, MOST_MIXED_GAMES = 200, 40

# The test tells no shift from one of 15 points, either way, and each way errs at most one time in twenty.
_SHIFT = 0.15
_EVIDENCE = log(19)
_FEWEST_GAMES = 20
_NEVER = 0.01
_UNPLAYED = Wins()

Shift = Literal["unchecked", "none", "up", "down"]


def with_experts(trial: Trial) -> Trial:
    """Expert at its usual budget, on every side that decides. Restrictions stay."""
    first, second = (
        replace(bot, name="expert", budget=None) if side.decides else bot
        for side, bot in zip(trial.game.sides, trial.bots, strict=True)
    )
    return replace(trial, bots=(first, second))


def with_one_side_changed(trial: Trial) -> list[Trial]:
    """Expert on each deciding side in turn, or standard where expert sits already."""
    trials = []
    for number, side in enumerate(trial.game.sides):
        if side.decides:
            bots = list(trial.bots)
            other = "standard" if bots[number].name == "expert" else "expert"
            bots[number] = replace(bots[number], name=other, budget=None)
            trials.append(replace(trial, bots=(bots[0], bots[1])))
    return trials


def shift_of(usual: Wins, experts: Wins) -> Shift:
    """Which way the first side's share moves among experts: from half if `usual` is even, and else from its share.

    It is Sobel and Wald's sequential test of three hypotheses. At the limit of games the likeliest is taken.
    """
    if experts.games < _FEWEST_GAMES:
        return "unchecked"
    share = 0.5 if usual.lead.value <= EVEN else min(max(usual.without_draws.value, _NEVER), 1 - _NEVER)
    needed = _EVIDENCE if experts.games < MOST_EXPERT_GAMES else 0
    rivals: dict[Shift, float] = {"up": share + _SHIFT, "down": share - _SHIFT}
    evidence = {
        shift: experts.first * log(rival / share) + experts.second * log((1 - rival) / (1 - share))
        for shift, rival in rivals.items()
        if 0 < rival < 1
    }
    likeliest = max(evidence, key=evidence.__getitem__)
    if not experts.without_draws.games:
        return "unchecked"
    if evidence[likeliest] > needed:
        return likeliest
    return "none" if evidence[likeliest] <= -needed else "unchecked"


@dataclass(frozen=True)
class Skill:
    """How games ended with `experts` on every side that decides, and with an expert on one side alone (`mixed`)."""

    experts: Wins = _UNPLAYED
    mixed: tuple[Wins, ...] = ()

    @classmethod
    def among(cls, usual: Trial, samples: Iterable[Sample]) -> "Skill":
        wins = {sample.trial.bots: sample.summary.wins for sample in samples}
        experts = with_experts(usual).bots
        mixed = (trial.bots for trial in with_one_side_changed(usual) if trial.bots != experts)
        return cls(wins.get(experts, Wins()), tuple(wins[bots] for bots in mixed if bots in wins))

    def range_with(self, usual: Wins) -> Interval | None:
        """The first side's lowest and highest share of wins, over all pairings of bots."""
        if not self.experts.games:
            return None
        shares = [wins.rate(0).value for wins in (usual, self.experts, *self.mixed) if wins.games]
        return min(shares), max(shares)
