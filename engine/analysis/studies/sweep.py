"""What if? Every combination of some values, on the same seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any

from engine.analysis.running.batch import Batch, Plan, Sample, play_plan
from engine.analysis.running.trial import Trial
from engine.analysis.running.workers import Workers
from engine.analysis.statistics import Rate
from engine.analysis.studies.levers import Lever, check_distinct, with_values
from engine.analysis.studies.simulate import wins_of
from engine.analysis.studies.study import Answer, Study
from engine.core.errors import DataError, DeckplanError, Unplayable
from engine.core.model import Scenario

MAX_POINTS = 1000


@dataclass(frozen=True)
class Point:
    """`fault` says why this combination cannot be played, if it cannot."""

    values: Mapping[str, Any]
    sample: Sample
    fault: str = ""

    @property
    def is_measured(self) -> bool:
        return bool(self.sample.summary.games) and not self.fault

    @property
    def wins(self) -> dict[str, int]:
        return wins_of(self.sample)

    @property
    def rate(self) -> Rate:
        return self.sample.summary.rate(0)


@dataclass(frozen=True)
class Sweep(Answer):
    """In `points`, the last lever changes fastest."""

    base: Trial
    levers: tuple[Lever, ...]
    points: tuple[Point, ...]

    @property
    def games(self) -> int:
        return sum(point.sample.summary.games for point in self.points)


class Variant:
    """A trial with some values changed, and its games so far."""

    def __init__(self, base: Trial, values: Mapping[str, Any]) -> None:
        self.values, self.fault = values, ""
        try:
            base = replace(base, scenario=with_values(base.scenario, values))
            base.check_playable()
        except (DataError, Unplayable) as failure:
            self.fault = str(failure)
        self.batch = Batch(base, paired=True)

    def point(self) -> Point:
        fault = "every game is over before it begins" if self.batch.summary.is_unplayed else self.fault
        return Point(self.values, self.batch.sample, fault)


def playable(variants: Sequence[Variant]) -> list[Variant]:
    """Raises Unplayable if there is none, and DeckplanError for a bot that does not fit."""
    found = [variant for variant in variants if not variant.fault]
    if not found:
        raise Unplayable(variants[0].fault)
    found[0].batch.sample.trial.check()
    return found


def sweeping(scenario: Scenario, levers: Sequence[Lever], plan: Plan, workers: Workers) -> Study[Sweep]:
    """The plan is for each point."""
    check_distinct(levers)
    if not 1 <= len(levers) <= 2:
        raise DeckplanError(f"a sweep varies one value or two, not {len(levers)}")
    if (size := prod(len(lever.values) for lever in levers)) > MAX_POINTS:
        raise DeckplanError(f"this sweep has {size:,} combinations, and the limit is {MAX_POINTS:,}")
    base, paths = plan.trial(scenario), [lever.path for lever in levers]
    variants: list[Variant] = []

    def answer(progress: float) -> Sweep:
        return Sweep(base, tuple(levers), tuple(variant.point() for variant in variants), progress=progress)

    for values in product(*(lever.values for lever in levers)):
        variants.append(Variant(base, dict(zip(paths, values, strict=True))))
        yield answer(0)  # checking a thousand scenarios takes a while, and must not hold up a cancel
    batches = [variant.batch for variant in playable(variants)]
    for progress in play_plan(batches, plan, workers, lambda batch: batch.summary.margin, preview=True):
        yield answer(progress)
    yield replace(answer(1), finished=True)
