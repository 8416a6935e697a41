"""Which candidates are better than the scenario as it is, and which of those to offer."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.analysis.quality.measures import AIMS
from engine.analysis.running.summary import Summary
from engine.analysis.statistics import Difference
from engine.analysis.studies.suggest.candidates import Candidate, Score
from engine.analysis.studies.suggest.wish import Wish
from engine.core.runtime.state import DRAW

# A rate this near has reached the target.
TOLERANCE = 0.03
MOST_OFFERED = 5

# What one more edit must gain, and what a second candidate of the same variety must be better by.
_EACH_EDIT, _EACH_ALIKE = 0.01, 0.03
# How far from the target another aim may take an even scenario, and what each further point costs it.
_LEEWAY, _STRAYING = 0.05, 2
_MORE_DRAWS = 0.1
_FEWEST_FRESH = 100


class Judge:
    def __init__(self, base: Candidate, wish: Wish) -> None:
        self.base, self._target, self._aim = base, wish.target, AIMS.get(wish.aim)
        # The scenario as it is says what "early" means, or longer games would move the mark.
        self.early_turn = base.quality(base.fresh.sample).early_turn if self._aim else 0

    def fresh(self, candidate: Candidate) -> Score:
        return candidate.score(candidate.fresh, self.early_turn)

    def raced(self, candidate: Candidate) -> Score:
        return candidate.score(candidate.race, self.early_turn)

    def best_known(self, candidate: Candidate) -> Score:
        return max(self.fresh(candidate), self.raced(candidate), key=lambda score: score.rate.games)

    def _straying(self, rate: float) -> float:
        leeway = max(_LEEWAY, abs(self.fresh(self.base).rate.value - self._target))
        return max(0, abs(rate - self._target) - leeway)

    def loss_at(self, rate: float, figure: float) -> float:
        if self._aim is None:
            return abs(rate - self._target)
        return (1 - figure if self._aim.more_is_better else figure) + _STRAYING * self._straying(rate)

    def loss(self, score: Score) -> float:
        return self.loss_at(score.rate.value, score.figure.value)

    def has_arrived(self, candidate: Candidate) -> bool:
        return self.loss(self.best_known(candidate)) <= TOLERANCE

    def is_sound(self, summary: Summary) -> bool:
        """A rate that comes from bots that are stuck, or from more draws, is no improvement."""
        before = self.base.fresh.summary
        return not (
            summary.is_unplayed
            or any(summary.is_stalled(side) and not before.is_stalled(side) for side in (0, 1))
            or any(new.unplanned != old.unplanned for new, old in zip(summary.outlines, before.outlines, strict=False))
            or summary.rate(DRAW).interval[0] > before.rate(DRAW).value + _MORE_DRAWS
        )

    def helps(self, candidate: Candidate) -> bool:
        """Beyond what luck explains, and on fresh seeds alone."""
        new, old = self.fresh(candidate), self.fresh(self.base)
        if new.rate.games < _FEWEST_FRESH or not self.is_sound(candidate.fresh.summary):
            return False
        if self._aim is None:
            return new.rate.is_clearly_nearer(self._target, old.rate)
        more, less = (new, old) if self._aim.more_is_better else (old, new)
        return more.figure.is_clearly_above(less.figure) and self._straying(new.rate.value) <= TOLERANCE

    def expert_shift(self, candidate: Candidate) -> Difference | None:
        if candidate.experts is None or self.base.experts is None or not candidate.experts.summary.games:
            return None
        return candidate.experts.sample.difference_from(self.base.experts.sample)

    def experts_object(self, candidate: Candidate) -> bool:
        """Whether the edit clearly moves the experts' result, and not the way that it moves the other bots'."""
        shift, moved = self.expert_shift(candidate), self.fresh(candidate).rate.value - self.fresh(self.base).rate.value
        return shift is not None and shift.is_clear() and (shift.value * moved < 0 or self._aim is not None)

    def ranked(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """The best first, but with a handicap for being like a better one."""

        def cost(candidate: Candidate) -> float:
            return self.loss(self.best_known(candidate)) + _EACH_EDIT * len(candidate.changes)

        alike, costs = Counter[tuple[str, str]](), {}
        for candidate in sorted(candidates, key=cost):
            costs[candidate] = cost(candidate) + _EACH_ALIKE * alike[candidate.variety]
            alike[candidate.variety] += 1
        return sorted(costs, key=costs.__getitem__)

    def offers(self, confirmed: Sequence[Candidate]) -> list[Candidate]:
        """The best of those that help. No two begin with the same variety of edit, or share an edit."""

        def rank(candidate: Candidate) -> tuple[bool, float]:
            score = self.fresh(candidate)
            cost = self.loss(score) + _EACH_EDIT * len(candidate.changes) + score.rate.margin / 2
            return self.experts_object(candidate), cost

        chosen: list[Candidate] = []
        for candidate in sorted(filter(self.helps, confirmed), key=rank):
            said = {change.sentence for other in chosen for change in other.changes}
            is_new = said.isdisjoint(change.sentence for change in candidate.changes)
            if is_new and all(candidate.variety != other.variety for other in chosen):
                chosen.append(candidate)
        return chosen[:MOST_OFFERED]
