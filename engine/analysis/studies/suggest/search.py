"""A beam search over edits, in waves.

In each wave some candidates race on the same seeds by successive halving. The winners were picked partly for their
luck, so they then play fresh seeds, and only those games count for what is offered. Those that fall short get a
further edit in the next wave. At the end experts play what is offered, and the scenario as it is.
"""

import random
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import inf

from engine.analysis.running.batch import Batch, play
from engine.analysis.running.trial import Trial
from engine.analysis.running.workers import Workers
from engine.analysis.skill import with_experts
from engine.analysis.studies.suggest.candidates import Candidate, Editor, by_turns
from engine.analysis.studies.suggest.judge import MOST_OFFERED, TOLERANCE, Judge
from engine.analysis.studies.suggest.wish import BALANCE, Wish
from engine.core.changes import Change
from engine.core.model import Scenario

MOST_EDITS = 4

# Each rung has three times the games of the one before, and a third of its candidates.
_HALVING, _RUNGS = 3, 3
_FIRST_RUNG = 32
_USUAL_GAMES, _MOST_SCALE = 36_000, 3
_FIELD, _SMALLEST_FIELD = 54, 9
_BEAM = 3
_CONFIRMED_A_WAVE = 4
_FIRST_LOOK, _FRESH_GAMES, _FINAL_GAMES, _CLOSE_CALL_GAMES = 200, 400, 1200, 2400
# The shares of the games and of the time that the waves may use, and the share of the time before the experts begin.
_WAVES_GAMES, _WAVES_TIME, _FINAL_TIME = 0.85, 0.6, 0.75
# An edit's measured effect counts for half after this many games.
_TRUST = 60


class Search:
    def __init__(self, trial: Trial, wish: Wish, workers: Workers) -> None:
        self.wish, self._workers, self._began = wish, workers, time.monotonic()
        self.base = Candidate(trial, wish, ())
        self.budget = wish.budget(trial.scenario)
        # More games go first to telling smaller effects apart, and then to more waves.
        self._scale = min(_MOST_SCALE, max(1, self.budget // _USUAL_GAMES))
        self._first_rung = _FIRST_RUNG * self._scale
        self.judge: Judge | None = None
        self.tried: list[Candidate] = []
        self.confirmed: list[Candidate] = []
        self.stage = "Playing the scenario as it is"
        self.out_of_time = False
        self._editor, self._dice = Editor(trial, wish), random.Random(trial.seed)
        self._untried: dict[Candidate, list[Change[Scenario]]] = {}
        self._parents: dict[Candidate, Candidate] = {}

    @property
    def games(self) -> int:
        return sum(each.race.summary.games + each.fresh.summary.games for each in (self.base, *self.tried))

    @property
    def time_used(self) -> float:
        """As a share."""
        return (time.monotonic() - self._began) / (self.wish.seconds or inf)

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

    def _promising_first(self, judge: Judge, parent: Candidate) -> list[Change[Scenario]]:
        """By turns, edits whose effect elsewhere would close the gap here, and edits that have not been tried."""
        if parent not in self._untried:
            self._untried[parent] = by_turns(self._editor.changes_after(parent), self._dice)
        here, effects = judge.best_known(parent), {}
        for child in sorted(self.tried, key=lambda child: child.race.summary.games):
            before, after = judge.best_known(self._parents[child]), judge.best_known(child)
            trust = after.rate.games / (after.rate.games + _TRUST)
            rate = here.rate.value + trust * (after.rate.value - before.rate.value)
            figure = here.figure.value + trust * (after.figure.value - before.figure.value)
            effects[child.changes[-1].sentence] = judge.loss_at(rate, figure)
        ahead = int(here.rate.value < self.wish.target) if self.wish.aim == BALANCE else -1
        changes = [change for change in self._untried[parent] if change.favours != ahead]
        known = [change for change in changes if effects.get(change.sentence, inf) < judge.loss(here)]
        known.sort(key=lambda change: effects[change.sentence])
        new = [change for change in changes if change.sentence not in effects]
        return [change for pair in zip(known, new, strict=False) for change in pair] + (
            known[len(new) :] + new[len(known) :]
        )

    def _children(self, judge: Judge, parent: Candidate, count: int) -> Generator[None, None, list[Candidate]]:
        children: list[Candidate] = []
        for change in self._promising_first(judge, parent):
            if len(children) >= count or self._is_late(_WAVES_TIME):
                break
            self._untried[parent].remove(change)
            if trial := self._editor.edited(change):
                children.append(Candidate(trial, self.wish, (*parent.changes, change), self._first_rung))
                self._parents[children[-1]] = parent
            yield
        return children

    def _beam(self, judge: Judge) -> list[Candidate]:
        """Those that help but fall short, unless one of their variety has arrived."""
        arrived = {each.variety for each in self.confirmed if judge.has_arrived(each)}
        start = judge.loss(judge.fresh(self.base))
        return [
            each
            for each in judge.ranked(self.confirmed)
            if each.variety not in arrived and len(each.changes) < MOST_EDITS
            if judge.loss(judge.fresh(each)) < start and judge.is_sound(each.fresh.summary)
            if judge.loss(judge.fresh(each)) < judge.loss(judge.best_known(self._parents[each]))
        ][:_BEAM]

    def _field(self, judge: Judge, size: int) -> Generator[None, None, list[Candidate]]:
        """Each in the beam gets half of what is left, or a third once one has arrived. The rest are single edits."""
        field: list[Candidate] = []
        parts = 3 if any(map(judge.has_arrived, self.confirmed)) else 2
        for parent in self._beam(judge):
            field += yield from self._children(judge, parent, (size - len(field)) // parts)
        field += yield from self._children(judge, self.base, size - len(field))
        return field

    def _wave(self, judge: Judge, field: list[Candidate]) -> Iterator[None]:
        self.tried += field
        for rung in range(_RUNGS):
            yield from self._play([each.race for each in field], self._first_rung * _HALVING**rung, _WAVES_TIME)
            played = (each for each in field if each.race.summary.games and judge.is_sound(each.race.summary))
            field = judge.ranked(played)[: max(_CONFIRMED_A_WAVE, len(field) // _HALVING)]
            if self._is_late(_WAVES_TIME):
                break
        start = judge.loss(judge.fresh(self.base))
        winners = [each for each in field if judge.loss(judge.raced(each)) < start][:_CONFIRMED_A_WAVE]
        self.confirmed += winners
        yield from self._play([each.fresh for each in winners], _FRESH_GAMES * self._scale, _FINAL_TIME)

    def _field_size(self) -> int:
        """As many as the games allow, and as will finish their race in half the time that is left."""
        each = self._first_rung * _RUNGS
        size = min(_FIELD, int(_WAVES_GAMES * self.budget - self.games) // each)
        if self.wish.seconds and (seconds := self.base.fresh.seconds):
            games_left = (_WAVES_TIME - self.time_used) * self.wish.seconds * self.base.fresh.summary.games / seconds
            if (fitting := max(_SMALLEST_FIELD, int(games_left / 2 / each))) < size:
                size, self.out_of_time = fitting, True
        return size

    def _final(self, judge: Judge) -> Iterator[None]:
        """More games can change which are offered, so this goes on until all of those have had them."""
        self.stage = "Measuring the best again"
        games = min(_FINAL_GAMES * self._scale, max(_FRESH_GAMES, self.budget // 30))
        yield from self._play([self.base.fresh], games, _FINAL_TIME)
        while not self._is_late(_FINAL_TIME):
            # Where the gap is small, even a perfect edit needs these games to stand out.
            hopeful = judge.offers(self.confirmed) + judge.ranked(self.confirmed)[: MOST_OFFERED // 2]
            short = [each.fresh for each in dict.fromkeys(hopeful) if each.fresh.summary.games < games]
            if not short:
                return
            yield from self._play(short, games, _FINAL_TIME)

    def _experts(self, judge: Judge) -> Iterator[None]:
        self.stage = "Experts are playing the best"
        offers, batches = judge.offers(self.confirmed), []
        for each in (self.base, *offers) if offers else ():
            each.experts = Batch(with_experts(each.fresh.sample.trial), paired=True)
            batches.append(each.experts)
        # A few games each at a time, so that all have about as many when the time is up.
        step = 2 * self._workers.count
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
        while not self._is_late(_WAVES_TIME) and (size := self._field_size()) >= _CONFIRMED_A_WAVE:
            if sum(map(judge.has_arrived, judge.offers(self.confirmed))) == MOST_OFFERED:
                break
            if not (field := (yield from self._field(judge, size))):
                break
            yield from self._wave(judge, field)
        yield from self._final(judge)
        yield from self._experts(judge)
