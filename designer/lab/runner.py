"""Runs studies and single calls in worker processes, and reports to the GUI thread by signals."""

import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, closing, nullcontext
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from designer.base.context import Context, Service
from engine.analysis.running.batch import Plan
from engine.analysis.running.pool import IDLE, LocalPool
from engine.analysis.running.workers import Workers, open_workers
from engine.analysis.studies.simulate import simulating, simulating_from
from engine.analysis.studies.study import Study
from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.core.recording import Recording
from engine.core.runtime.state import NOBODY

# Batches give way to the window, so that editing stays smooth while every core plays.
_NICENESS = 5


def _message(failure: BaseException) -> str:
    if isinstance(failure, DeckplanError):
        return str(failure)
    traceback.print_exception(failure)
    return f"a fault in Deckplan ({type(failure).__name__}: {failure})"


class Job(QObject):
    """Work under way. It ends with either `finished` or `failed`, or silently when it is cancelled.

    `result` is the latest answer, or None before the first; it is kept after `cancel`.
    """

    progressed = Signal(object)
    finished = Signal(object)
    failed = Signal(str)

    def __init__(self, runner: "Runner") -> None:
        super().__init__()
        self.result: Any = None
        self.running = True
        self._runner = runner
        self._future: Future[Any] | None = None
        # Written by the job's thread, and read by the GUI's.
        self._latest: Any = None
        self._end: tuple[bool, Any] | None = None

    def cancel(self) -> None:
        if self.running:
            self.running = False
            self.result = self._latest or self.result
            if self._future is not None:
                self._future.cancel()
            self._runner.jobs.discard(self)

    def _follow(self, study: Callable[[Workers], Study[Any]], place: AbstractContextManager[Workers]) -> None:
        try:
            with place as workers, closing(study(workers)) as answers:
                for answer in answers:
                    if not self.running:
                        return
                    self._latest = answer
                    self._runner.wake()
            self._end = True, self._latest
        except Exception as failure:
            self._end = False, _message(failure) if self.running else ""
        self._runner.wake()

    def _answered(self, future: Future[Any]) -> None:
        if self.running and not future.cancelled():
            failure = future.exception()
            self._end = (False, _message(failure)) if failure else (True, future.result())
            self._runner.wake()

    def _deliver(self) -> None:
        if not self.running:
            return
        if self._end is not None:
            succeeded, value = self._end
            self.running = False
            self._runner.jobs.discard(self)
            if succeeded:
                self.result = value
            (self.finished if succeeded else self.failed).emit(value)
        elif self._latest is not self.result:
            self.result = self._latest
            self.progressed.emit(self.result)


class Runner(Service):
    """`context.service(Runner)`. Connect to a job's signals straight away: none comes before the next event."""

    closing = Signal()
    _woken = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.jobs: set[Job] = set()
        self._batches = LocalPool(niceness=_NICENESS)
        self._idle = LocalPool(niceness=IDLE)
        self._calls = LocalPool(1)
        self._wake_lock = threading.Lock()
        self._asleep = True
        self._closed = False
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, study: Callable[[Workers], Study[Any]], *, scheduler: str | None = None, idle: bool = False) -> Job:
        """Run a study of `engine.analysis`. Studies that run at the same time take turns on the cores.

        An `idle` one gives way to all others. It has its own workers, since dropping a slow game ends its process.
        """
        job, pool = self._new_job(), self._idle if idle else self._batches
        local = nullcontext(Workers(pool, pool.size))
        place = open_workers(scheduler=scheduler) if scheduler else local
        threading.Thread(target=job._follow, args=(study, place), name="deckplan-study", daemon=True).start()
        return job

    def simulate(self, scenario: Scenario, plan: Plan, *, tallied: bool = True) -> Job:
        """Its answers are `Simulation`s."""
        return self.start(lambda workers: simulating(scenario, plan, workers, tallied=tallied))

    def simulate_from(self, position: Recording, plan: Plan, *, viewer: int = NOBODY) -> Job:
        """Games from the end of a recording, in which all that the side `viewer` cannot see is dealt again."""
        return self.start(lambda workers: simulating_from(position, plan, workers, viewer=viewer))

    def call(self, function: Callable[..., Any], *arguments: Any) -> Job:
        """Call a function of a module that does not import Qt, in a long-lived worker that plays no batches."""
        job = self._new_job()
        job._future = self._calls.submit(function, *arguments)
        job._future.add_done_callback(job._answered)
        return job

    def renew_workers(self) -> None:
        for pool in (self._batches, self._idle, self._calls):
            pool.renew()

    def pids(self) -> list[int]:
        return self._batches.pids() + self._idle.pids() + self._calls.pids()

    def _new_job(self) -> Job:
        job = Job(self)
        self.jobs.add(job)
        return job

    def wake(self) -> None:
        """From any thread: a job has news. News that comes faster than the window can take it is skipped."""
        with self._wake_lock:
            if self._asleep and not self._closed:
                self._asleep = False
                self._woken.emit()

    def _deliver(self) -> None:
        self._asleep = True
        for job in list(self.jobs):
            job._deliver()

    def shut_down(self) -> None:
        self.closing.emit()
        with self._wake_lock:
            self._closed = True
        for job in list(self.jobs):
            job.cancel()
        for pool in (self._batches, self._idle, self._calls):
            pool.shutdown(cancel_futures=True)
