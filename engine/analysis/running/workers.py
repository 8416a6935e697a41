"""Where games are played: on this machine's cores, or on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass

from engine.analysis.running.cluster import ClusterWatch
from engine.analysis.running.pool import LocalPool
from engine.core.errors import DeckplanError

_CONNECT_SECONDS = 5


@dataclass(frozen=True)
class Workers:
    """Any executor, and how many calls it runs at once. A batch is cut into chunks that take about `chunk_seconds`.

    `check` is called while games are out, and raises DeckplanError if they will never come back.
    """

    executor: Executor
    count: int
    chunk_seconds: float = 0.1
    check: Callable[[], None] | None = None


@contextmanager
def _local(jobs: int | None) -> Iterator[Workers]:
    pool = LocalPool(jobs)
    try:
        yield Workers(pool, pool.size)
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str, jobs: int | None) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise DeckplanError("a cluster needs Dask: install Deckplan with its extra, as deckplan[dask]") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs tracebacks of what is reported below
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as failure:
        raise DeckplanError(f"no Dask scheduler answers at “{address}”: {failure}") from None
    with client:
        watch = ClusterWatch(client, address)
        threads = watch.wait_until_ready()
        # Each call costs a scheduler some milliseconds, so its chunks are longer.
        yield Workers(client.get_executor(pure=False), jobs or threads, chunk_seconds=0.4, check=watch.check)


@contextmanager
def open_workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """`jobs` processes here (by default one for each core), or the cluster of the Dask scheduler at this address."""
    if jobs is not None and jobs < 1:
        raise DeckplanError(f"{jobs} jobs cannot play; it takes at least 1")
    with _local(jobs) if scheduler is None else _cluster(scheduler, jobs) as workers:
        yield workers
