"""What an edit will do, judged by what edits like it have done: Gaussian process regression on their traits."""

from collections.abc import Hashable, Mapping, Sequence
from math import asin, pi, sin, sqrt
from typing import NamedTuple

import numpy as np

from engine.analysis.statistics import Rate
from engine.analysis.studies.suggest.candidates import Candidate, Score
from engine.core.changes import Change
from engine.core.model import Scenario

# How far each trait may be expected to move a rate near 50%, as standard deviations.
_VARIETY, _PLACE, _EDIT, _CONTEXT = 0.02, 0.025, 0.045, 0.03
# The part of a race's luck that its candidates share, as they play the same seeds.
_SHARED_LUCK = 0.5

Traits = Mapping[Hashable, float]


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


class Forecast:
    """Learns from the `tried` candidates. `areas` numbers the room or section of each place."""

    def __init__(self, tried: Sequence[Candidate], scores: Mapping[Candidate, Score], areas: Mapping[str, int]) -> None:
        self._scores, self._areas = scores, areas
        self._rows: dict[Hashable, list[int]] = {}
        known = [(child, child.parent) for child in tried if child.parent and scores[child].rate.games]
        covariance, shifts = np.zeros((len(known), len(known))), np.zeros((len(known), 2))
        spreads: dict[Hashable, float] = {}
        for row, (child, parent) in enumerate(known):
            games = scores[child].rate.games
            luck = 1 / (2 * sqrt(games))
            traits = {**self._traits(parent, child.changes[-1])}
            if games == child.race.summary.games:
                traits["seeds", games] = _SHARED_LUCK * luck
            for trait in traits:
                self._rows.setdefault(trait, []).append(row)
            spreads |= traits
            covariance[row, row] = luck**2
            shifts[row] = [_shift(*pair) for pair in zip(scores[parent], scores[child], strict=True)]
        for trait, rows in self._rows.items():
            covariance[np.ix_(rows, rows)] += spreads[trait] ** 2
        self._precision = np.linalg.inv(covariance)
        self._weights = self._precision @ shifts

    def _traits(self, parent: Candidate, change: Change[Scenario]) -> Traits:
        traits: dict[Hashable, float] = {change.variety: _VARIETY, change.sentence: _EDIT}
        traits[parent, change.sentence] = _CONTEXT
        for end, places in (("gone", change.gone), ("new", change.new)):
            areas = dict.fromkeys(self._areas[place] for place in places if place in self._areas)
            traits |= {(change.kind.id, end, area): _PLACE / sqrt(len(areas)) for area in areas}
        return traits

    def of(self, parent: Candidate, change: Change[Scenario]) -> Outlook:
        traits, likeness = self._traits(parent, change), np.zeros(len(self._weights))
        for trait, spread in traits.items():
            likeness[self._rows.get(trait, [])] += spread**2
        alike = likeness.nonzero()[0]
        explained = likeness[alike] @ self._precision[np.ix_(alike, alike)] @ likeness[alike]
        doubt = sqrt(max(0, sum(spread**2 for spread in traits.values()) - explained))
        (rate, figure), here = likeness @ self._weights, self._scores[parent]
        return Outlook(_moved(here.rate.value, rate), _moved(here.figure.value, figure), round(doubt, 6))
