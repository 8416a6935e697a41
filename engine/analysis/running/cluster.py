"""Notices what Dask would wait on for ever: a worker that cannot run Deckplan, or no worker at all."""

import time
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from engine.analysis.running.trial import play_chunk
from engine.core.errors import DeckplanError

if TYPE_CHECKING:
    from distributed import Client, Future

_LOOK_SECONDS = 1
# Long enough for a worker to import the engine, or to be started again after a crash.
_PATIENCE_SECONDS = 8


class ClusterWatch:
    def __init__(self, client: "Client", address: str) -> None:
        self._client, self._address = client, address
        self._probes: dict[str, Future[Any]] = {}
        self._looked = self._had_workers = time.monotonic()

    def wait_until_ready(self) -> int:
        """How many threads the cluster has. Raises DeckplanError."""
        threads = self._probe_workers()
        if not threads:
            raise DeckplanError(f"the Dask scheduler at “{self._address}” has no workers")
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline and not all(probe.done() for probe in self._probes.values()):
            time.sleep(0.02)
        self._check_probes()
        return threads

    def check(self) -> None:
        """Raises DeckplanError if the games that are out will never come back. Cheap to call often."""
        now = time.monotonic()
        if now - self._looked < _LOOK_SECONDS:
            return
        self._looked = now
        self._check_probes()
        if self._probe_workers():
            self._had_workers = now
        elif now - self._had_workers > _PATIENCE_SECONDS:
            raise DeckplanError(f"the Dask scheduler at “{self._address}” has no workers left; their logs say why")

    def _probe_workers(self) -> int:
        """Ask each new worker to import the engine, and count the threads of all."""
        try:
            if self._client.status != "running":
                raise ConnectionError("the connection was closed")
            threads: dict[str, int] = self._client.nthreads()
        except OSError as failure:
            raise DeckplanError(f"the Dask scheduler at “{self._address}” no longer answers: {failure}") from None
        # A call of the standard library, since a worker that cannot unpickle a call never reports it.
        wanted = f"{play_chunk.__module__}:{play_chunk.__name__}"
        for worker in threads.keys() - self._probes.keys():
            self._probes[worker] = self._client.submit(resolve_name, wanted, workers=[worker], pure=False, priority=1)
        return sum(threads.values())

    def _check_probes(self) -> None:
        for worker, probe in self._probes.items():
            if probe.status == "error" and isinstance(failure := probe.exception(), ImportError | AttributeError):
                raise DeckplanError(
                    f"the Dask worker at “{worker}” lacks this version of Deckplan ({failure}); "
                    "install it on every worker"
                )
