"""A beam search over edits, in waves.

In each wave the scenario as it is, and a few edited ones that fall short, each get the further edits that promise
most. These race on the same seeds by successive halving. The winners were picked partly for their luck, so they then
play fresh seeds, and only those games count for what is offered. At the end experts play what is offered, and the
scenario as it is.
"""

import random
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import ceil, inf

from engine.analysis.running.batch import Batch, play
from engine.analysis.running.trial import Trial
from engine.analysis.running.workers import Workers
from engine.analysis.skill import with_experts
from engine.analysis.studies.suggest.candidates import Candidate, Editor, by_turns
from engine.analysis.studies.suggest.forecast import Forecast
from engine.analysis.studies.suggest.judge import MOST_OFFERED, Judge, with_handicaps
from engine.analysis.studies.suggest.wish import BALANCE, Wish
from engine.analysis.studies.target import TOLERANCE
from engine.core.changes import Change
from engine.core.model import Scenario

MOST_EDITS = 4

# The games of the race's two rungs. A quarter of the field reaches the second.
_RUNGS, _HALVING = (32, 128), 4
_USUAL_GAMES, _MOST_SCALE = 36_000, 3
_FIELD, _SMALLEST_FIELD = 44, 8
_BEAM = 2
_FIRST_LOOK, _FRESH_GAMES, _FINAL_GAMES, _CLOSE_CALL_GAMES = 200, 300, 900, 2400
# About what a wave costs for each of its field, fresh seeds included.
_GAMES_EACH = 85
# The share of the games that the waves may use. Their share of the time is larger until something has arrived.
_WAVES_GAMES, _WAVES_TIME, _LONGEST_WAVES, _FINAL_TIME = 0.9, 0.72, 0.85, 0.92
_EXPERTS_BEGIN = 0.85
# How many standard deviations above its forecast an edit is hoped to do.
_OPTIMISM = 0.8
# Handicaps: of an edit for each better one of its variety; of a parent for each edit, and for each wave it has had.
_EACH_ALIKE, _EACH_EDIT, _EACH_WAVE = 0.003, 0.02, 0.01


class Search:
    def __init__(self, trial: Trial, wish: Wish, workers: Workers) -> None:
        self.wish, self._workers, self._began = wish, workers, wish.clock()
        self.base = Candidate(trial, tallied=True)
        self.budget = wish.budget(trial.scenario)
        # More games go first to telling smaller effects apart, and then to more waves.
        self._scale = min(_MOST_SCALE, max(1, self.budget // _USUAL_GAMES))
        self._final_games = min(_FINAL_GAMES * self._scale, max(_FRESH_GAMES, self.budget // 40))
        self.judge: Judge | None = None
        self.tried: list[Candidate] = []
        self.confirmed: list[Candidate] = []
        self.stage = "Playing the scenario as it is"
        self.out_of_time = False
        self._editor, self._dice = Editor(trial, wish), random.Random(trial.seed)
        areas = trial.game.floor_plan(trial.scenario).areas
        self._areas = {place: number for number, places in enumerate(areas) for place in places}
        self._untried: dict[Candidate, list[Change[Scenario]]] = {}
        self._waves_had = Counter[Candidate]()
        self._waves_end = _LONGEST_WAVES

    @property
    def games(self) -> int:
        return sum(each.race.summary.games + each.fresh.summary.games for each in (self.base, *self.tried))

    @property
    def time_used(self) -> float:
        """As a share."""
        return (self.wish.clock() - self._began) / (self.wish.seconds or inf)

    def _is_late(self, until: float) -> bool:
        is_late = self.time_used > until
        self.out_of_time |= is_late
        return is_late

    def _play(self, batches: Sequence[Batch], games: int, until: float) -> Iterator[None]:
        for batch in batches:
            batch.goal = max(batch.goal, games)
        with closing(play(batches, self._workers)) as playing:
            for _ in playing:
                yield
                if self._is_late(until):
                    return

    def _forecast(self, judge: Judge) -> Forecast:
        return Forecast(self.tried, {each: judge.best_known(each) for each in (self.base, *self.tried)}, self._areas)

    def _promising_first(self, judge: Judge, parent: Candidate, forecast: Forecast) -> list[Change[Scenario]]:
        """By their upper confidence bounds, and without those that could only give what is offered already."""
        if parent not in self._untried:
            self._untried[parent] = by_turns(self._editor.changes_after(parent), self._dice)
        ahead = int(judge.best_known(parent).rate.value < self.wish.target.share) if self.wish.aim == BALANCE else -1
        # A longer offer may carry an edit that does nothing, so its parts are still worth trying.
        settled = [each for each in judge.settled(self.confirmed) if len(each.changes) <= len(parent.changes) + 1]
        costs = {}
        for change in self._untried[parent]:
            if change.favours != ahead and judge.differs((*parent.changes, change), settled):
                outlook = forecast.of(parent, change)
                costs[change] = -judge.gain(parent, outlook.rate, outlook.figure) - _OPTIMISM * outlook.doubt
        return with_handicaps(costs, lambda change: change.variety, _EACH_ALIKE)

    def _children(
        self, judge: Judge, parent: Candidate, count: int, forecast: Forecast
    ) -> Generator[None, None, list[Candidate]]:
        children: list[Candidate] = []
        tallied = self.wish.aim != BALANCE or judge.is_lopsided(parent)
        self._waves_had[parent] += 1
        for change in self._promising_first(judge, parent, forecast):
            if len(children) >= count or self._is_late(self._waves_end):
                break
            self._untried[parent].remove(change)
            if trial := self._editor.edited(change):
                first_chunk = _RUNGS[0] * self._scale
                children.append(Candidate(trial, parent, change, tallied=tallied, first_chunk=first_chunk))
            yield
        return children

    def _beam(self, judge: Judge) -> list[Candidate]:
        """Those that help but fall short, and could still become an offer of a new kind."""
        settled, costs = judge.settled(self.confirmed), {}
        for each in self.confirmed:
            score = judge.fresh(each)
            if (
                each.parent
                and len(each.changes) < MOST_EDITS
                and judge.differs(each.changes, settled)
                and judge.gain(each.parent, score.rate.value, score.figure.value) > _EACH_EDIT
                and judge.is_sound(each.fresh.summary)
            ):
                costs[each] = judge.loss(score) + _EACH_EDIT * len(each.changes) + _EACH_WAVE * self._waves_had[each]
        return with_handicaps(costs, lambda each: each.variety, _EACH_WAVE)[: _BEAM + bool(settled)]

    def _field(self, judge: Judge, size: int) -> Generator[None, None, list[list[Candidate]]]:
        """The children of each parent. Until something has arrived, the best parent gets half of them."""
        field: list[list[Candidate]] = []
        forecast, beam = self._forecast(judge), self._beam(judge)
        parts = (5, 4, 3) if judge.settled(self.confirmed) else (2, 2)
        for parent, part in (*zip(beam, parts, strict=False), (self.base, 1)):
            field.append((yield from self._children(judge, parent, (size - sum(map(len, field))) // part, forecast)))
        return [children for children in field if children]

    def _best(self, judge: Judge, children: list[Candidate], count: int, forecast: Forecast) -> list[Candidate]:
        """Of one parent's, those that seem to gain on it. Only they are worth a full check."""
        costs = {}
        for each in children:
            if each.parent and each.race.summary.games and judge.is_sound(each.race.summary):
                outlook = forecast.of(each.parent, each.changes[-1])
                if (cost := -judge.gain(each.parent, outlook.rate, outlook.figure)) < outlook.doubt / 2:
                    costs[each] = cost
        best: list[Candidate] = []
        for each in with_handicaps(costs, lambda each: each.changes[-1].variety, _EACH_ALIKE):
            if len(best) < count and self._editor.adds_no_problem(each):
                best.append(each)
        return best

    def _wave(self, judge: Judge, field: list[list[Candidate]]) -> Iterator[None]:
        self.tried += [each for children in field for each in children]
        for games in _RUNGS:
            racing = [each.race for children in field for each in children]
            yield from self._play(racing, games * self._scale, self._waves_end)
            forecast = self._forecast(judge)
            field = [self._best(judge, children, ceil(len(children) / _HALVING), forecast) for children in field]
        winners = [each for children in field for each in children]
        self.confirmed += winners
        yield from self._play([each.fresh for each in winners], _FRESH_GAMES * self._scale, _FINAL_TIME)
        # One that arrived by luck must be found out while there is time to mend it.
        while not self._is_late(self._waves_end) and (offers := judge.offers(self.confirmed)):
            if not judge.has_arrived(offers[0]) or offers[0].fresh.summary.games >= self._final_games:
                break
            yield from self._play([offers[0].fresh], self._final_games, _FINAL_TIME)

    def _field_size(self) -> int:
        """As many as the games allow, and as will finish in the time that is left. The first waves leave some."""
        each = _GAMES_EACH * self._scale
        size = min(_FIELD, int(_WAVES_GAMES * self.budget - self.games) // each)
        if self.wish.seconds and self.time_used > 0:
            pace = self.games / self.time_used
            fitting = int(min(self._waves_end - self.time_used, self._waves_end / MOST_EDITS) * pace / each)
            # The first games also paid for starting the workers, so they understate the pace.
            fitting = fitting if self.tried else max(2 * fitting, _SMALLEST_FIELD)
            if fitting < size:
                size, self.out_of_time = max(fitting, _SMALLEST_FIELD * (self.time_used < _WAVES_TIME / 2)), True
        return size

    def _final(self, judge: Judge) -> Iterator[None]:
        """More games can change which are offered, so this goes on until all of those have had them."""
        self.stage = "Measuring the best again"
        until = _EXPERTS_BEGIN if self._waves_end == _WAVES_TIME else _FINAL_TIME
        yield from self._play([self.base.fresh], self._final_games, until)
        while not self._is_late(until):
            # Where an edit gains little, it needs these games to stand out.
            hopeful = judge.offers(self.confirmed, proved=False)
            short = [each.fresh for each in hopeful if each.fresh.summary.games < self._final_games]
            if not short:
                return
            yield from self._play(short, self._final_games, until)

    def _experts(self, judge: Judge) -> Iterator[None]:
        self.stage = "Experts are playing the best"
        offers, batches = judge.offers(self.confirmed), []
        for each in (self.base, *offers) if offers else ():
            each.experts = Batch(with_experts(each.fresh.sample.trial), paired=True)
            batches.append(each.experts)
        # A few games each at a time, so that all have about as many when the time is up.
        step = self._workers.count
        for games in range(step, self.wish.expert_games + step, step):
            if not self._is_late(1):
                yield from self._play(batches, min(games, self.wish.expert_games), 1)

    def run(self) -> Generator[None, None, None]:
        yield from self._play([self.base.fresh], _FIRST_LOOK, _WAVES_TIME)
        yield from self._play([self.base.fresh], min(2 * _FRESH_GAMES * self._scale, self.budget // 8), _WAVES_TIME / 4)
        judge = Judge(self.base, self.wish)
        if self.wish.aim == BALANCE and judge.loss(judge.fresh(self.base)) < 3 * TOLERANCE:
            yield from self._play([self.base.fresh], min(_CLOSE_CALL_GAMES, self.budget), _WAVES_TIME / 4)
        self.judge = judge
        if judge.has_arrived(self.base):
            return
        self.stage = "Trying edits"
        while not self._is_late(self._waves_end) and (size := self._field_size()) >= _SMALLEST_FIELD:
            if not (field := (yield from self._field(judge, size))):
                break
            yield from self._wave(judge, field)
            if len(settled := judge.settled(self.confirmed)) == MOST_OFFERED:
                break
            self._waves_end = _WAVES_TIME if settled or self.wish.aim != BALANCE else _LONGEST_WAVES
        yield from self._final(judge)
        yield from self._experts(judge)
