"""What an edit will do, judged by what edits like it have done: Gaussian process regression on their traits."""

from collections.abc import Hashable, Mapping, Sequence
from math import asin, pi, sin, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.statistics import Rate
from engine.analysis.studies.suggest.candidates import Candidate, Score
from engine.core.changes import Change
from engine.core.model import Scenario

# The spread of an edit's effect on a rate near 50% before any is measured, and how many edits that guess counts for.
_USUAL_SPREAD, _LEAST_SPREAD, _GUESS_WEIGHT = 0.065, 0.02, 8
# The shares of an effect's variance that come from its variety, each of its two ends, itself, and the edits before it.
_VARIETY, _PLACE, _EDIT, _CONTEXT = 0.1, 0.15, 0.45, 0.15
# The share of a race's luck that its candidates have in common, as they play the same seeds.
_SHARED_LUCK = 0.25
# The work grows with the cube of the candidates, so a long search keeps the latest and the best measured.
_LATEST, _BEST_MEASURED = 200, 400

Traits = dict[Hashable, float]


class Outlook(NamedTuple):
    """`doubt` is the standard deviation of the other two."""

    rate: float
    figure: float
    doubt: float = 0


def _angle(share: float) -> float:
    """On this scale (the arcsine transform) n games have a variance of 1 / 4n, whatever the rate."""
    return asin(sqrt(share))


def _moved(share: float, by: float) -> float:
    return round(sin(min(pi / 2, max(0, _angle(share) + by))) ** 2, 6)


def _shift(before: Rate, after: Rate) -> float:
    return _angle(after.value) - _angle(before.value) if before.games and after.games else 0


def _spread(excesses: Sequence[float], guess: float) -> float:
    """From how far some effects' squares exceed their luck (the method of moments)."""
    return sqrt(max(_LEAST_SPREAD**2, (sum(excesses) + _GUESS_WEIGHT * guess**2) / (len(excesses) + _GUESS_WEIGHT)))


class Forecast:
    """Learns from the `tried` candidates. `areas` numbers the room or section of each place."""

    def __init__(self, tried: Sequence[Candidate], scores: Mapping[Candidate, Score], areas: Mapping[str, int]) -> None:
        self._scores, self._areas = scores, areas
        older = sorted(tried[:-_LATEST], key=lambda child: -scores[child].rate.games)[:_BEST_MEASURED]
        known = [(each, each.parent) for each in (*older, *tried[-_LATEST:]) if each.parent and scores[each].rate.games]
        games = np.array([scores[child].rate.games for child, _ in known])
        shifts = np.array([list(map(_shift, scores[parent], scores[child])) for child, parent in known]).reshape(-1, 2)

        varieties = [child.changes[-1].variety for child, _ in known]
        excesses = ((shifts**2).max(axis=1) - 1 / (4 * games)).tolist()
        self._usual = _spread(excesses, _USUAL_SPREAD)
        self._spreads = {
            variety: _spread(
                [each for each, own in zip(excesses, varieties, strict=True) if own == variety], self._usual
            )
            for variety in set(varieties)
        }
        self._known_spreads = np.array([self._spreads[variety] for variety in varieties])

        self._loads: dict[Hashable, dict[int, float]] = {}
        for row, (child, parent) in enumerate(known):
            for trait, share in self._traits(parent, child.changes[-1]).items():
                self._loads.setdefault(trait, {})[row] = sqrt(share)
        covariance = np.diag(1 / (4 * games))
        for row, (child, parent) in enumerate(known):
            covariance[row] += self._likeness(parent, child.changes[-1])
        raced = np.array([not child.fresh.summary.games for child, _ in known], dtype=bool)
        covariance += _SHARED_LUCK * np.outer(raced, raced) / (4 * np.maximum.outer(games, games))
        self._precision = np.linalg.inv(covariance)
        self._weights = self._precision @ shifts

    def _traits(self, parent: Candidate, change: Change[Scenario]) -> Traits:
        traits: Traits = {change.variety: _VARIETY, change.sentence: _EDIT, (parent, change.sentence): _CONTEXT}
        for end, places in (("gone", change.gone), ("new", change.new)):
            areas = dict.fromkeys(self._areas[place] for place in places if place in self._areas)
            traits |= {(change.kind.id, end, area): _PLACE / len(areas) for area in areas}
        whole = sum(traits.values())
        return {trait: share / whole for trait, share in traits.items()}

    def _likeness(self, parent: Candidate, change: Change[Scenario]) -> NDArray[np.float64]:
        """The covariance of its effect with that of each known edit."""
        likeness = np.zeros(len(self._known_spreads))
        for trait, share in self._traits(parent, change).items():
            if loads := self._loads.get(trait):
                likeness[list(loads)] += sqrt(share) * np.array(list(loads.values()))
        likeness *= self._known_spreads * self._spreads.get(change.variety, self._usual)
        return likeness

    def of(self, parent: Candidate, change: Change[Scenario]) -> Outlook:
        likeness = self._likeness(parent, change)
        variance = self._spreads.get(change.variety, self._usual) ** 2 - likeness @ self._precision @ likeness
        (rate, figure), here = likeness @ self._weights, self._scores[parent]
        doubt = round(sqrt(max(0, float(variance))), 6)
        return Outlook(_moved(here.rate.value, rate), _moved(here.figure.value, figure), doubt)
