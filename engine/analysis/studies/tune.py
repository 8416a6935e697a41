"""What would fix it? The smallest change of some values that brings the win rate closest to a target.

The candidates race on the same seeds: each round doubles the games and drops the worse half. The winner was picked
partly for its luck, so its rate is then measured again on seeds that the race never saw. A change is offered only
if it is then clearly nearer to the target than the scenario is without it.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any

from engine.analysis.running.batch import Batch, Plan, Sample, play, play_plan
from engine.analysis.running.trial import Trial
from engine.analysis.running.workers import Workers
from engine.analysis.statistics import Rate
from engine.analysis.studies.levers import Lever, check_distinct, present_value
from engine.analysis.studies.study import Answer, Study
from engine.analysis.studies.sweep import Point, Variant, playable
from engine.analysis.studies.target import TOLERANCE, Target
from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.core.preferences import NO_SHORTCUTS, Shortcuts

CONFIRMED_TO = 0.02
# In the race, misses that differ by less than this are as good as each other, and the smaller change wins.
_AS_GOOD = 0.015
_FIRST_ROUND = 100
_FINALISTS = 3
# With more combinations than this, the search walks along one lever at a time.
_ALL_AT_ONCE = 150
_FRESH = 1_000_003
_RACE_SHARE = 0.8


@dataclass(frozen=True)
class Tuning(Answer):
    """`best` is the leader so far, and `confirmation` its games on fresh seeds.

    `rejected` is the closest change, with its fresh games, if it did not clearly help. `best` then changes nothing.
    `finalists` are all that had fresh games, with those games.
    """

    base: Trial
    levers: tuple[Lever, ...]
    target: Target
    tried: tuple[Point, ...] = ()
    best: Point | None = None
    confirmation: Sample | None = None
    rejected: Point | None = None
    finalists: tuple[Point, ...] = ()

    @property
    def games(self) -> int:
        samples = [*(point.sample for point in self.tried), self.confirmation, self.rejected and self.rejected.sample]
        return sum(sample.summary.games for sample in samples if sample)

    @property
    def values(self) -> Mapping[str, Any]:
        return self.best.values if self.best else {}

    @property
    def changes(self) -> dict[str, Any]:
        """Those of `values` that differ from the scenario's own. None is offered before the study has finished."""
        if not self.finished:
            return {}
        return {path: value for path, value in self.values.items() if value != present_value(self.base.scenario, path)}

    @property
    def scenario(self) -> Scenario:
        """With `changes` in place."""
        return self.best.sample.trial.scenario if self.best and self.finished else self.base.scenario

    @property
    def confirmed(self) -> Sample | None:
        """`confirmation`, once it has games."""
        return self.confirmation if self.confirmation and self.confirmation.summary.games else None

    @property
    def rate(self) -> Rate:
        return self.target.rate((self.confirmed or self.best.sample).summary) if self.best else Rate(0, 0)

    @property
    def reached(self) -> bool:
        return self.finished and abs(self.rate.value - self.target.share) <= TOLERANCE


def _distance(lever: Lever, value: Any, present: Any) -> float:
    """From 0 to 1: how much of its range a lever moves."""
    numbers = [n for n in (*lever.values, present) if type(n) in (int, float)]
    if value == present or not {type(value), type(present)} <= {int, float}:
        return float(value != present)
    return float(abs(value - present) / (max(numbers) - min(numbers)))


class _Search:
    def __init__(self, base: Trial, levers: Sequence[Lever], target: Target, workers: Workers) -> None:
        self.base, self.levers, self.target, self.workers = base, levers, target, workers
        self.present = [present_value(base.scenario, lever.path) for lever in levers]
        self.variants: dict[tuple[Any, ...], Variant] = {}
        self.leader: Variant | None = None
        self.confirmed: dict[Variant, Batch] = {}
        self.rejected: Point | None = None
        self.progress = 0.0

    def variant(self, values: tuple[Any, ...]) -> Variant:
        if values not in self.variants:
            paths = (lever.path for lever in self.levers)
            rough = replace(self.base, shortcuts=Shortcuts(is_rough=True))
            self.variants[values] = Variant(rough, dict(zip(paths, values, strict=True)))
        return self.variants[values]

    def change(self, variant: Variant) -> tuple[int, float]:
        """Fewer values changed is smaller, and then less movement."""
        distances = list(map(_distance, self.levers, variant.values.values(), self.present))
        return sum(map(bool, distances)), sum(distances)

    def rate(self, variant: Variant) -> Rate:
        return self.target.rate(variant.batch.summary)

    def miss(self, variant: Variant) -> float:
        """One whose games are over before they begin misses by more than any other can."""
        return 2 if variant.batch.summary.is_unplayed else self.target.miss(variant.batch.summary)

    def margin(self, variant: Variant) -> float:
        return self.rate(variant).margin

    def choice(self, field: Sequence[Variant]) -> Variant:
        good_enough = max(min(map(self.miss, field)) + _AS_GOOD, CONFIRMED_TO)
        near = (variant for variant in field if self.miss(variant) <= good_enough)
        return min(near, key=lambda variant: (self.change(variant), self.miss(variant)))

    def survivors(self, field: Sequence[Variant]) -> list[Variant]:
        """Of those that might yet prove the closest, the nearest and the smallest changes by turns."""
        sure = min(self.miss(variant) + self.margin(variant) for variant in field)
        hopeful = [variant for variant in field if self.miss(variant) - self.margin(variant) <= sure]
        by_turns = zip(sorted(hopeful, key=self.miss), sorted(hopeful, key=self.change), strict=True)
        return list(dict.fromkeys(v for pair in by_turns for v in pair))[: max(_FINALISTS, (len(field) + 1) // 2)]

    def round(self, field: Sequence[Variant], games: int, until: float = 0) -> Iterator[None]:
        """Afterwards `progress` is at `until`, if that is further."""
        batches, began = [variant.batch for variant in field], self.progress
        for batch in batches:
            batch.goal = max(batch.goal, games)
        with closing(play(batches, self.workers)) as playing:
            for _ in playing:
                done = sum(min(games, batch.summary.games) for batch in batches) / (games * len(batches))
                self.progress = began + max(0, until - began) * done
                yield
        self.leader = self.choice(field)

    def walk(self, games: int) -> Iterator[None]:
        """From the present values, try all of one lever's at a time, and move on for as long as that helps."""
        here = tuple(
            min(lever.values, key=lambda value: _distance(lever, value, present))
            for lever, present in zip(self.levers, self.present, strict=True)
        )
        while True:
            steps = []
            for axis, lever in enumerate(self.levers):
                for value in lever.values:
                    steps.append(self.variant((*here[:axis], value, *here[axis + 1 :])))
                    yield
            field = playable(steps)
            yield from self.round(list(dict.fromkeys(field)), games, (self.progress + _RACE_SHARE / 2) / 2)
            nearest, start = min(field, key=self.miss), self.variant(here)
            if not start.fault and self.miss(nearest) >= self.miss(start):
                return
            here = tuple(nearest.values.values())

    def race(self, most_games: int) -> Generator[None, None, None]:
        if prod(len(lever.values) for lever in self.levers) > _ALL_AT_ONCE:
            yield from self.walk(min(most_games, 2 * _FIRST_ROUND))
        else:
            for values in product(*(lever.values for lever in self.levers)):
                self.variant(values)
                yield
        field = playable(list(self.variants.values()))
        rounds = [most_games]
        while rounds[0] > 1.5 * _FIRST_ROUND:
            rounds.insert(0, rounds[0] // 2)
        for done, games in enumerate(rounds):
            yield from self.round(field, games, self.progress + (_RACE_SHARE - self.progress) / (len(rounds) - done))
            if games == most_games or len(field := self.survivors(field)) == 1:
                break
        self.leader = self.choice(field)

    def fresh_rate(self, variant: Variant) -> Rate:
        return self.target.rate(self.confirmed[variant].summary)

    def fresh_miss(self, variant: Variant) -> float:
        return self.target.miss(self.confirmed[variant].summary)

    def confirm(self, variant: Variant, plan: Plan) -> Iterator[None]:
        """Measure a variant on seeds that the race never saw."""
        if variant in self.confirmed:
            return
        trial = variant.batch.sample.trial
        fresh = self.confirmed[variant] = Batch(replace(trial, seed=trial.seed + _FRESH, shortcuts=NO_SHORTCUTS))
        began = self.progress
        for done in play_plan([fresh], plan, self.workers, lambda batch: batch.summary.rate(0).margin):
            self.progress = max(self.progress, began + (1 - began) * done / 2)  # more may have to be confirmed
            yield

    def next_to_confirm(self) -> Variant | None:
        """The leader. If its fresh games miss the target, then another that may yet reach it."""
        if not self.confirmed:
            return self.leader
        if min(map(self.fresh_miss, self.confirmed)) <= TOLERANCE or len(self.confirmed) >= _FINALISTS:
            return None
        hopeful = [
            variant
            for variant in self.variants.values()
            if variant.batch.summary.games and variant not in self.confirmed
            if self.miss(variant) - self.margin(variant) <= TOLERANCE
        ]
        return self.choice(hopeful) if hopeful else None

    def is_beaten(self, rival: Variant, winner: Variant, plan: Plan) -> Generator[None, None, bool]:
        """Whether the confirmed `winner` is clearly nearer. Only a close call costs the rival fresh games."""
        if rival.fault:
            return True
        rival.batch.goal = max(rival.batch.goal, _FIRST_ROUND)
        yield from play([rival.batch], self.workers)
        rate = self.fresh_rate(winner)
        if rival not in self.confirmed and rate.is_clearly_nearer(self.target.share, self.rate(rival)):
            return True
        yield from self.confirm(rival, plan)
        return rate.is_clearly_nearer(self.target.share, self.fresh_rate(rival))

    def drop_idle_changes(self, best: Variant, plan: Plan) -> Iterator[None]:
        """Make `best` the leader, less each of its changes that does not clearly help."""
        self.leader, unchanged = best, self.variant(tuple(self.present))
        if best is unchanged:
            return
        if not (yield from self.is_beaten(unchanged, best, plan)):
            self.leader = unchanged
            self.rejected = Point(best.values, self.confirmed[best].sample)
            return
        for axis, present in enumerate(self.present):
            values = tuple(self.leader.values.values())
            simpler = self.variant((*values[:axis], present, *values[axis + 1 :]))
            if simpler in (self.leader, unchanged) or (yield from self.is_beaten(simpler, best, plan)):
                continue
            loses_target = self.fresh_miss(best) <= TOLERANCE < self.fresh_miss(simpler)
            if not loses_target and (yield from self.is_beaten(unchanged, simpler, plan)):
                self.leader = simpler

    def run(self, plan: Plan) -> Generator[None, None, None]:
        yield from self.race(plan.games if plan.precision is None else round(1 / plan.precision**2))
        exact = Plan(precision=min(CONFIRMED_TO, plan.precision or CONFIRMED_TO))
        while (candidate := self.next_to_confirm()) is not None:
            self.leader = candidate
            yield from self.confirm(candidate, exact)
        yield from self.drop_idle_changes(min(self.confirmed, key=self.fresh_miss), exact)


def tuning(scenario: Scenario, levers: Sequence[Lever], target: Target, plan: Plan, workers: Workers) -> Study[Tuning]:
    """The plan is for the finalists."""
    check_distinct(levers)
    if not levers:
        raise DeckplanError("name at least one value that may change")
    search = _Search(plan.trial(scenario), levers, target, workers)

    def answer() -> Tuning:
        tried = tuple(variant.point() for variant in search.variants.values())
        best = search.leader.point() if search.leader else None
        fresh = search.confirmed[search.leader].sample if search.leader and search.leader in search.confirmed else None
        finalists = tuple(Point(variant.values, batch.sample) for variant, batch in search.confirmed.items())
        return Tuning(
            search.base, tuple(levers), target, tried, best, fresh, search.rejected, finalists, progress=search.progress
        )

    with closing(search.run(plan)) as steps:
        for _ in steps:
            yield answer()
    yield replace(answer(), progress=1, finished=True)
