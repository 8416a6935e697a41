"""Deals the games of some trials out to the workers, and adds up what comes back."""

import pickle
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from dataclasses import dataclass, replace
from itertools import islice
from operator import attrgetter
from typing import Any

from engine import build
from engine.analysis.running.shared_trials import SharedTrialGames
from engine.analysis.running.summary import Summary
from engine.analysis.running.trial import STANDARD_BOTS, Bots, Chunk, Trial, play_chunk, without_words
from engine.analysis.running.workers import Workers
from engine.analysis.statistics import Difference, games_needed
from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.core.recording import Recording
from engine.core.runtime.state import NOBODY
from engine.moments import viewer_at_end

MAX_GAMES = 10**9
FINEST_PRECISION = 0.0005

_HEARTBEAT_SECONDS = 0.05
# A worker keeps only a few trials set up, so only so many batches advance side by side.
_ABREAST = 4
_FIRST_LOOK = 200


@dataclass(frozen=True)
class Plan:
    """Who plays, and how much: `games` of each trial or, given a `precision`, as many as that ± takes.

    `position` and `viewer` are those of a `Trial`.
    """

    games: int = 1000
    precision: float | None = None
    seed: int = 1
    bots: Bots = STANDARD_BOTS
    position: Recording | None = None
    viewer: int = NOBODY

    def __post_init__(self) -> None:
        if not 1 <= self.games <= MAX_GAMES:
            raise DeckplanError(f"the number of games must be from 1 to {MAX_GAMES:,}, not {self.games:,}")
        if self.precision is not None and not FINEST_PRECISION <= self.precision < 0.5:
            raise DeckplanError(
                f"the precision must be from {FINEST_PRECISION} to under 0.5 (0.02 is ±2 points), not {self.precision}"
            )

    def starting_from(self, start: Scenario | Recording, view: str | None) -> "Plan":
        """For a recording, with its end as the position, as the side `view` knows it."""
        if isinstance(start, Recording):
            return replace(self, position=start, viewer=viewer_at_end(start, view))
        if view is not None:
            raise DeckplanError("a view is for games that go on from a recording, and this is a scenario")
        return self

    def trial(self, scenario: Scenario) -> Trial:
        return Trial(scenario, self.bots, self.seed, self.position, self.viewer)

    def goal(self, games: int, margin: float) -> int:
        """How many games to reach next, after `games` have left this `margin`."""
        if self.precision is None:
            return self.games
        if games < _FIRST_LOOK:
            return _FIRST_LOOK
        return games if margin <= self.precision else games_needed(games, margin, self.precision)

    def progress(self, games: int, margin: float) -> float:
        goal = self.goal(games, margin)
        if self.precision is not None and games < _FIRST_LOOK:
            goal = max(goal, round(1 / self.precision**2))  # what an even game takes
        return games / goal


@dataclass(frozen=True)
class Sample:
    """The first games of a trial, with none missing. Bit i of `won`, if kept, is set if the first side won game i."""

    trial: Trial
    summary: Summary
    won: int = 0

    def difference_from(self, other: "Sample") -> Difference:
        """Over the games that both have played."""
        ours, theirs = self.trial, other.trial
        same = ours.bots == theirs.bots and without_words(ours.scenario) == without_words(theirs.scenario)
        return Difference.between(other.won, self.won, min(self.summary.games, other.summary.games), certain=same)


class Batch:
    """A trial being played up to its `goal`, which may be raised afterwards.

    Chunks are added in order, so that `sample` is always what a batch of that many games would have given. Only a
    `paired` batch keeps a bit for each game, and only a `tallied` one counts the game's measures. Where many small
    batches are played, a `first_chunk` of all their games spares other workers from setting each one up.
    """

    def __init__(self, trial: Trial, *, tallied: bool = False, paired: bool = False, first_chunk: int = 1) -> None:
        self.sample = Sample(trial, Summary())
        self.goal = 0
        self.dealt = 0
        self.seconds = 0.0
        self.compiled = build.is_compiled()
        self._tallied, self._paired = tallied, paired
        self._packed = pickle.dumps(trial)
        self.trial_games = SharedTrialGames(trial, self._packed)
        self._early: dict[int, Chunk] = {}
        self._unplayed: list[range] = []
        self._chunk_size = first_chunk
        self._began: float | None = None

    @classmethod
    def continuing(cls, sample: Sample) -> "Batch":
        """One that has played these games already."""
        batch = cls(sample.trial)
        batch.sample, batch.dealt = sample, sample.summary.games
        return batch

    @property
    def summary(self) -> Summary:
        return self.sample.summary

    def has_games_to_deal(self) -> bool:
        return bool(self._unplayed) or self.dealt < self.goal

    def dealer(self, workers: Workers) -> "Dealer | None":
        """Its trial games come first. None while it waits for those that are out."""
        if self.trial_games.are_over():
            return self
        return self.trial_games if self.trial_games.can_deal(workers) else None

    def deal(self, workers: Workers) -> tuple[Future[Chunk], range]:
        if self._unplayed:
            numbers = self._unplayed.pop(0)
        else:
            share = max(1 + self._chunk_size // 8, (self.goal - self.dealt) // workers.count)  # to finish together
            size = min(self._chunk_size, share) if self.summary.games else self._chunk_size
            numbers = range(self.dealt, min(self.goal, self.dealt + size))
            self.dealt = numbers.stop
        preference, limit = self.trial_games.preference, 2 * workers.chunk_seconds
        return workers.executor.submit(play_chunk, self._packed, preference, numbers, self._tallied, limit), numbers

    def give_back(self, numbers: range) -> None:
        if numbers:
            self._unplayed = sorted([*self._unplayed, numbers], key=lambda games: games.start)

    def take(self, numbers: range, chunk: Chunk, chunk_seconds: float) -> None:
        now, games = time.perf_counter(), chunk.summary.games
        self._began = min(self._began or now, now - chunk.seconds)
        self.seconds, self.compiled = now - self._began, chunk.compiled
        fitting = int(games * chunk_seconds / max(chunk.seconds, 1e-6))
        self._chunk_size = max(1, min(fitting, 4 * self._chunk_size))
        self.give_back(numbers[games:])
        self._early[numbers.start] = chunk
        while following := self._early.pop(self.summary.games, None):
            won = self.sample.won | following.won << self.summary.games if self._paired else 0
            self.sample = Sample(self.sample.trial, self.summary + following.summary, won)


Dealer = Batch | SharedTrialGames


def play(batches: Sequence[Batch], workers: Workers) -> Generator[None, None, None]:
    """Bring each batch up to its goal. Yields many times a second, however slow the games are; close it to cancel."""
    out: dict[Future[Any], tuple[Dealer, range]] = {}
    failed: set[tuple[Dealer, range]] = set()  # tried once more: Dask fails a call whose result left with its worker
    try:
        while True:
            while len(out) < 2 * workers.count:  # one more for each worker, so that none waits
                waiting = sorted(islice(filter(Batch.has_games_to_deal, batches), _ABREAST), key=attrgetter("dealt"))
                dealer = next(filter(None, (batch.dealer(workers) for batch in waiting)), None)
                if dealer is None:
                    break
                call, numbers = dealer.deal(workers)
                out[call] = dealer, numbers
            if not out:
                return
            wait(out, _HEARTBEAT_SECONDS, FIRST_COMPLETED)
            if workers.check:
                workers.check()
            for future in [future for future in out if future.done()]:
                dealer, numbers = out.pop(future)
                try:
                    answer = future.result()
                except DeckplanError:
                    raise
                except (Exception, CancelledError) as failure:
                    if (dealer, numbers) in failed:
                        cause = f"{type(failure).__name__}: {failure}"
                        raise DeckplanError(f"a worker could not play its games ({cause})") from failure
                    failed.add((dealer, numbers))
                    dealer.give_back(numbers)
                else:
                    dealer.take(numbers, answer, workers.chunk_seconds)
            yield
    finally:
        for future, (dealer, numbers) in out.items():
            future.cancel()
            dealer.give_back(numbers)


def play_plan(
    batches: Sequence[Batch], plan: Plan, workers: Workers, margin: Callable[[Batch], float], *, preview: bool = False
) -> Iterator[float]:
    """Play what the plan asks for, yielding the share that is done. A `preview` gives every batch a few games first.

    Goals are set only while no game is out, so that when to stop never depends on the workers.
    """
    most = 100 if preview else MAX_GAMES
    while True:
        for batch in batches:
            batch.goal = min(most, plan.goal(batch.summary.games, margin(batch)))
        if most == MAX_GAMES and not any(batch.has_games_to_deal() for batch in batches):
            return
        for _ in play(batches, workers):
            yield sum(plan.progress(batch.summary.games, margin(batch)) for batch in batches) / len(batches)
        most = MAX_GAMES
