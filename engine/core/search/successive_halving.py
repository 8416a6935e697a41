"""Successive halving (Karnin, Koren and Somekh, 2013): the best of several candidates, within a budget of rollouts."""

from typing import Final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream

WIN: Final[i64] = 1000  # the reward for a plain win
ROLLOUT: Final[i64] = 400  # the cost of a rollout of ordinary length
_SURE_AFTER: Final[i64] = 30  # rollouts without a loss


class Candidate:
    """A way to play on. Set `reward` beforehand to give one a head start, so that luck alone seldom unseats it."""

    def __init__(self) -> None:
        self.reward: i64 = 0
        self.losses: i64 = 0

    def roll_out(self, seed: i64) -> i64:
        """Play one game that depends only on `seed`, and `record` it. Returns its cost: `ROLLOUT`, or more if long."""
        raise NotImplementedError

    def record(self, reward: i64, has_won: bool) -> None:
        self.reward += reward
        if not has_won:
            self.losses += 1


def _best_first(candidate: Candidate) -> int:
    return -candidate.reward


def successive_halving(candidates: list[Candidate], rollouts: i64, seeds: Stream) -> Candidate:
    """Each round plays all that are left in the same imagined games, and drops the worse half.

    It stops early when the leader has never lost. Of equals, the one listed first is chosen.
    """
    rounds: i64 = 0
    while 1 << rounds < len(candidates):
        rounds += 1
    budget = rollouts * ROLLOUT
    games: i64 = 0
    while len(candidates) > 1 and (games < _SURE_AFTER or candidates[0].losses > 0):
        for_later_rounds = budget - max(budget // rounds, 1)
        while budget > for_later_rounds:
            seed = seeds.bits()
            games += 1
            for candidate in candidates:
                budget -= max(candidate.roll_out(seed), ROLLOUT)
        candidates = sorted(candidates, key=_best_first)[: (len(candidates) + 1) // 2]
        rounds -= 1
    return candidates[0]
