"""Which candidates are better than the scenario as it is, and which of those to offer."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

from engine.analysis.quality.measures import AIMS, Quality
from engine.analysis.running.batch import Sample
from engine.analysis.running.course import nearness
from engine.analysis.running.summary import Summary
from engine.analysis.statistics import Difference, Rate
from engine.analysis.studies.suggest.candidates import Candidate, Score
from engine.analysis.studies.suggest.wish import Wish
from engine.analysis.studies.target import TOLERANCE
from engine.core.changes import Change
from engine.core.model import Scenario
from engine.core.runtime.state import DRAW

T = TypeVar("T")

MOST_OFFERED = 5

# Once one offer has reached it, the others need only come this near.
_NEAR_ENOUGH = 0.05
# What one more edit must gain.
_EACH_EDIT = 0.01
# A side that wins less than this wins too seldom to tell edits apart. How near it comes then counts, at this weight.
_SELDOM, _NEARNESS = 0.12, 3
# How far from the target another aim may take an even scenario, and what each further point costs it.
_LEEWAY, _STRAYING = 0.05, 2
_MORE_DRAWS = 0.1
_FEWEST_FRESH = 100


def with_handicaps(costs: Mapping[T, float], variety_of: Callable[[T], Hashable], handicap: float) -> list[T]:
    """The cheapest first, but each with a handicap for every cheaper one of its variety."""
    alike, raised = Counter[Hashable](), {}
    for each in sorted(costs, key=costs.__getitem__):
        raised[each] = costs[each] + handicap * alike[variety_of(each)]
        alike[variety_of(each)] += 1
    return sorted(raised, key=raised.__getitem__)


class Judge:
    def __init__(self, base: Candidate, wish: Wish) -> None:
        self.base, self._target, self._aim = base, wish.target, AIMS.get(wish.aim)
        # The scenario as it is says what "early" means, or longer games would move the mark.
        self._early_turn = Quality(base.fresh.sample, ()).early_turn
        self._behind = int(wish.target.rate(base.fresh.summary).value > wish.target.share)

    def _figure(self, candidate: Candidate, sample: Sample) -> Rate:
        if self._aim:
            return self._aim.measure(Quality(sample, candidate.measures, self._early_turn))
        courses = sample.summary.courses
        near = sum(nearness(course, played.ending.winner, self._behind) for played, course in courses)
        return Rate(round(100 * near), 100 * len(courses))

    def fresh(self, candidate: Candidate) -> Score:
        return candidate.score(candidate.fresh, self._target, self._figure)

    def best_known(self, candidate: Candidate) -> Score:
        batch = max(candidate.fresh, candidate.race, key=lambda batch: batch.summary.games)
        return candidate.score(batch, self._target, self._figure)

    def is_lopsided(self, candidate: Candidate) -> bool:
        score = self.best_known(candidate)
        share = 1 - score.rate.value if self._behind else score.rate.value
        return self._aim is None and share < _SELDOM and score.figure.games > 0

    def _straying(self, rate: float) -> float:
        leeway = max(_LEEWAY, abs(self.fresh(self.base).rate.value - self._target.share))
        return max(0, abs(rate - self._target.share) - leeway)

    def loss_at(self, rate: float, figure: float) -> float:
        if self._aim is None:
            return abs(rate - self._target.share)
        return (1 - figure if self._aim.more_is_better else figure) + _STRAYING * self._straying(rate)

    def loss(self, score: Score) -> float:
        return self.loss_at(score.rate.value, score.figure.value)

    def gain(self, parent: Candidate, rate: float, figure: float) -> float:
        """How much better than `parent` a scenario with these figures is."""
        here = self.best_known(parent)
        nearer = _NEARNESS * (figure - here.figure.value) if self.is_lopsided(parent) else 0
        return self.loss(here) - self.loss_at(rate, figure) + nearer * (self.loss_at(rate, figure) > _SELDOM)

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
            return new.rate.is_clearly_nearer(self._target.share, old.rate)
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

    @staticmethod
    def differs(changes: Sequence[Change[Scenario]], others: Sequence[Candidate]) -> bool:
        """Whether they begin with another variety of edit than all `others` do, and share no edit with them."""
        said = {change.sentence for other in others for change in other.changes}
        is_new = said.isdisjoint(change.sentence for change in changes)
        return is_new and all(other.variety != changes[0].variety for other in others)

    def offers(self, confirmed: Sequence[Candidate], *, proved: bool = True) -> list[Candidate]:
        """The best of those that help, and differ. Unless they must be `proved`, it is enough that they seem to."""

        def rank(candidate: Candidate) -> tuple[bool, float]:
            score = self.fresh(candidate)
            cost = self.loss(score) + _EACH_EDIT * len(candidate.changes) + score.rate.margin / 2
            return self.experts_object(candidate), cost

        def seems_to_help(candidate: Candidate) -> bool:
            gain = self.loss(self.fresh(self.base)) - self.loss(self.fresh(candidate))
            return self.helps(candidate) or (gain > TOLERANCE and candidate.fresh.summary.games < full)

        full = self.base.fresh.summary.games
        chosen: list[Candidate] = []
        for candidate in sorted(filter(self.helps if proved else seems_to_help, confirmed), key=rank):
            if self.differs(candidate.changes, chosen):
                chosen.append(candidate)
        return chosen[:MOST_OFFERED]

    def settled(self, confirmed: Sequence[Candidate]) -> list[Candidate]:
        """The offers that need no further edit."""
        offers = self.offers(confirmed)
        is_any_there = any(map(self.has_arrived, offers))
        return [each for each in offers if is_any_there and self.loss(self.fresh(each)) <= _NEAR_ENOUGH]
