"""Long-lived worker processes on this machine, as a `concurrent.futures` executor.

The standard ProcessPoolExecutor cannot stop a call that is running, fails every call when one worker dies, and imports
the main program, with its Qt, in each worker.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from engine import build
from engine.analysis.running.worker import receive, send
from engine.core.errors import DeckplanError

T = TypeVar("T")

# The niceness of work that gets only the time that nothing else wants.
IDLE = 19

_ATTEMPTS = 5
# How long a cancelled call may go on before its worker is replaced. Most end sooner than a new worker would start.
_GRACE_SECONDS = 0.35


class WorkerLost(DeckplanError):
    """One worker after another died on the same call."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Call(NamedTuple):
    future: Future[Any]
    message: bytes


def _spawn(niceness: int) -> subprocess.Popen[bytes]:
    """In a process group of its own, so that Ctrl-C reaches only the parent."""
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if niceness else 0
        priority = subprocess.IDLE_PRIORITY_CLASS if niceness >= IDLE else priority
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW | priority}
    program = ["--worker"] if build.IS_BUNDLED else ["-P", "-m", "engine.analysis.running.worker"]
    return subprocess.Popen(
        [sys.executable, *program, str(niceness)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(folder or os.curdir for folder in sys.path)},
        **apart,
    )


class _Supervisor(threading.Thread):
    """Feeds one worker, and replaces it when it dies."""

    def __init__(self, calls: SimpleQueue[_Call | None], niceness: int) -> None:
        super().__init__(name="deckplan-worker", daemon=True)
        self.process: subprocess.Popen[bytes] | None = None
        self._calls, self._niceness = calls, niceness
        self._lock = threading.Lock()
        self._busy_with: Future[Any] | None = None
        self._closed = False

    def run(self) -> None:
        while call := self._calls.get():
            self._busy_with = call.future
            call.future.add_done_callback(self._give_up_soon)
            try:
                succeeded, result = self._ask(call)
            except Exception as failure:
                succeeded, result = False, failure
            with self._lock:
                self._busy_with = None
            with suppress(InvalidStateError):  # it was cancelled
                (call.future.set_result if succeeded else call.future.set_exception)(result)
        self._reap()

    def _ask(self, call: _Call) -> tuple[bool, Any]:
        for _ in range(_ATTEMPTS):
            with self._lock:
                if self._closed or call.future.cancelled():
                    return False, WorkerLost("the workers were shut down")
                try:
                    process = self.process = self.process or _spawn(self._niceness)
                except OSError as failure:
                    raise WorkerLost(f"a worker process cannot be started: {failure.strerror}") from None
            assert process.stdin and process.stdout
            try:
                send(process.stdin, call.message)
                answer: tuple[bool, Any] = pickle.loads(receive(process.stdout))
                return answer
            except (EOFError, OSError):
                self._reap()
        raise WorkerLost(f"{_ATTEMPTS} worker processes in a row died on the same games; is memory short?")

    def _give_up_soon(self, future: Future[Any]) -> None:
        if future.cancelled() and self._busy_with is future:
            timer = threading.Timer(_GRACE_SECONDS, self._give_up, (future,))
            timer.daemon = True
            timer.start()

    def _give_up(self, future: Future[Any]) -> None:
        with self._lock:
            if self._busy_with is future and self.process:
                self.process.kill()

    def _reap(self) -> None:
        with self._lock:
            process, self.process = self.process, None
        if process:
            process.kill()
            with suppress(OSError), process:  # closes the pipes, and waits
                pass

    def close(self) -> None:
        self._closed = True
        self.kill_worker()

    def kill_worker(self) -> None:
        with self._lock:
            if self.process:
                self.process.kill()


class LocalPool(Executor):
    """A call can be cancelled even while it runs, and a call whose worker is killed is made again on a new one.

    Workers start when they are first needed. `niceness` lowers their priority, to keep a window lively.
    """

    def __init__(self, size: int | None = None, *, niceness: int = 0) -> None:
        self.size = size or core_count()
        self._calls: SimpleQueue[_Call | None] = SimpleQueue()
        self._supervisors = [_Supervisor(self._calls, niceness) for _ in range(self.size)]
        self._closed = False
        for supervisor in self._supervisors:
            supervisor.start()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if self._closed:
            raise WorkerLost("the workers were shut down")
        future: Future[T] = Future()
        self._calls.put(_Call(future, pickle.dumps((fn, args, kwargs))))
        return future

    def renew(self) -> None:
        """Replace every worker, to take up a new engine. A call under way is made again."""
        for supervisor in self._supervisors:
            supervisor.kill_worker()

    def pids(self) -> list[int]:
        return [process.pid for supervisor in self._supervisors if (process := supervisor.process)]

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """With `cancel_futures`, the calls that are running are dropped too."""
        self._closed = True
        for supervisor in self._supervisors:
            if cancel_futures:
                supervisor.close()
            self._calls.put(None)
        if wait:
            for supervisor in self._supervisors:
                supervisor.join()
