"""Deals a scenario's trial games out to the workers, which would otherwise each play them all."""

import pickle
from concurrent.futures import Future
from functools import cached_property

from engine.analysis.running.trial import Trial, play_trial_games
from engine.analysis.running.workers import Workers
from engine.core.goals.runtime.ways import Preference
from engine.core.preferences import Remembered, remembered_of
from engine.core.search.trial_games import Outcomes
from engine.core.search.way_trials import EVERY_SEED


class SharedTrialGames:
    """Each call has seeds of its own. It is told all that is known, and plays a few of the games wanted next."""

    def __init__(self, trial: Trial, packed_trial: bytes) -> None:
        self._trial = trial
        # With borrowed tactics there is seldom anything to try, and asking would cost more workers a set-up.
        self._are_needed = trial.has_planning_bots() and trial.shortcuts.tactics is None
        self._packed = packed_trial
        self._outcomes: Outcomes = {}
        self._out: set[range] = set()

    @cached_property
    def _remembered(self) -> Remembered:
        return remembered_of(self._trial.scenario, self._trial.shortcuts)

    @property
    def preference(self) -> Preference | None:
        return self._remembered.preference if self._are_needed else None

    def are_long(self) -> bool:
        """A call has come back, and they are not over."""
        return bool(self._outcomes) and not self.are_over()

    def are_over(self) -> bool:
        return not self._are_needed or self.preference is not None

    def can_deal(self, workers: Workers) -> bool:
        return len(self._out) < workers.count

    def deal(self, workers: Workers) -> tuple[Future[Preference | Outcomes], range]:
        shares = (EVERY_SEED[first :: workers.count] for first in range(workers.count))
        seeds = next(share for share in shares if share not in self._out)
        future = workers.executor.submit(play_trial_games, self._packed, pickle.dumps(self._outcomes), seeds)
        self._out.add(seeds)
        return future, seeds

    def give_back(self, seeds: range) -> None:
        self._out.discard(seeds)

    def take(self, seeds: range, found: Preference | Outcomes, _chunk_seconds: float) -> None:
        self.give_back(seeds)
        if isinstance(found, Preference):
            self._remembered.preference = found
        else:
            for preference, outcomes in found.items():
                self._outcomes.setdefault(preference, {}).update(outcomes)
