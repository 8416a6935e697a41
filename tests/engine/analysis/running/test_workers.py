import os
import socket
import subprocess
import sys
import time

import psutil
import pytest

from engine import build
from engine.analysis.library import simulate
from engine.analysis.running import workers as workers_module
from engine.analysis.running.batch import Plan
from engine.analysis.running.pool import LocalPool, WorkerLost
from engine.analysis.running.workers import Workers, open_workers
from engine.analysis.studies.simulate import simulating
from engine.analysis.studies.study import final
from engine.core.errors import DeckplanError
from tests.engine.analysis.rigs import BUNDLED, HERE, brief, is_alive, lottery, wait_until

pytestmark = pytest.mark.usefixtures("own_workers")


@pytest.fixture(scope="module")
def two():
    with open_workers(2) as workers:
        yield Workers(workers.executor, 2, chunk_seconds=0.005)


@pytest.fixture
def pool():
    pool = LocalPool(1)
    yield pool
    pool.shutdown(cancel_futures=True)


@pytest.mark.parametrize("name", BUNDLED)
def test_one_worker_and_two_play_the_same_games(name, two):
    alone, shared = (final(simulating(brief(name), Plan(30, seed=9), workers)) for workers in (HERE, two))
    assert alone.summary == shared.summary and alone.summary.slots


def test_a_killed_worker_costs_no_game(two):
    killed = []
    for answer in simulating(lottery(), Plan(3000), two):
        if answer.games > 100 and not killed:
            killed.append(two.executor.pids()[0])
            psutil.Process(killed[0]).kill()
    assert killed[0] not in two.executor.pids()
    assert answer.summary == final(simulating(lottery(), Plan(3000), HERE)).summary


def test_workers_import_no_qt(two):
    final(simulating(lottery(), Plan(10), two))
    loaded = two.executor.submit(eval, "list(__import__('sys').modules)").result()
    assert "engine.analysis.running.trial" in loaded
    assert not [name for name in loaded if name.startswith(("PySide6", "pyqtgraph", "designer", "pytest"))]


def test_a_call_can_be_cancelled_while_it_runs(pool, tmp_path):
    begun = tmp_path / "begun"
    endless = pool.submit(exec, f"open({str(begun)!r}, 'w').close(); import time; time.sleep(3600)")
    wait_until(begun.exists)
    (stuck,) = pool.pids()
    assert endless.cancel()
    assert pool.submit(os.getpid).result(60) != stuck
    assert not is_alive(stuck)


def test_a_call_that_kills_every_worker_fails_and_the_pool_goes_on(pool):
    with pytest.raises(WorkerLost):
        pool.submit(os._exit, 1).result(60)
    with pytest.raises(ValueError, match="invalid literal"):
        pool.submit(int, "x").result(60)
    assert pool.submit(print, "stray words").result(60) is None


def test_shutting_down_ends_busy_workers(pool):
    busy = pool.submit(time.sleep, 3600)
    wait_until(pool.pids)
    pids = pool.pids()
    pool.shutdown(cancel_futures=True)
    assert busy.done() and not any(map(is_alive, pids))


def test_a_busy_worker_dies_with_its_parent():
    script = (
        "import os, time; from engine.analysis.running.pool import LocalPool; pool = LocalPool(1); "
        "pid = pool.submit(os.getpid).result(); pool.submit(time.sleep, 3600); print(pid, flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        worker = int(parent.stdout.readline())
        assert is_alive(worker)
        parent.kill()
    wait_until(lambda: not is_alive(worker))


@pytest.mark.skipif(not build.is_compiled(), reason="there is no compiled engine to compare with")
def test_compiled_and_interpreted_workers_play_the_same_games(monkeypatch):
    monkeypatch.setenv("DECKPLAN_PURE", "1")
    with open_workers(1) as pure:
        for name in BUNDLED:
            slow, quick = (final(simulating(brief(name), Plan(4), workers)) for workers in (pure, HERE))
            assert (slow.compiled, quick.compiled) == (False, True)
            assert slow.summary == quick.summary


def local_cluster(workers):
    return pytest.importorskip("distributed").LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )


def test_a_worker_that_lacks_deckplan_is_named(tmp_path):
    worker = (
        "import sys; sys.modules['engine'] = None; from distributed.cli.dask_worker import main; "
        "main([sys.argv[1], '--no-nanny', '--no-dashboard', '--host', '127.0.0.1', "
        "'--dashboard-address', '127.0.0.1:0'])"
    )
    with (
        local_cluster(0) as cluster,
        subprocess.Popen([sys.executable, "-c", worker, cluster.scheduler_address], cwd=tmp_path) as process,
    ):
        try:
            wait_until(lambda: cluster.scheduler.workers)
            with pytest.raises(DeckplanError, match="lacks this version of Deckplan"):
                simulate(lottery(), scheduler=cluster.scheduler_address)
        finally:
            process.kill()


def test_a_cluster_that_loses_its_last_worker_says_so(monkeypatch):
    with local_cluster(1) as cluster, open_workers(scheduler=cluster.scheduler_address) as workers:
        monkeypatch.setattr("engine.analysis.running.cluster._PATIENCE_SECONDS", 0)
        study = simulating(lottery(), Plan(10**8), workers)
        next(answer for answer in study if answer.games)
        cluster.scale(0)
        with pytest.raises(DeckplanError, match="no workers left"):
            final(study)


def test_a_dask_cluster_plays_the_same_games():
    scenario = brief(BUNDLED[1])
    with local_cluster(1) as cluster:
        there = simulate(scenario, games=60, seed=4, scheduler=cluster.scheduler_address)
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) > 1
    assert there.summary == simulate(scenario, games=60, seed=4, jobs=1).summary


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers_module, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:  # bound, so that nothing else has the port, but not listening
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(DeckplanError, match=f"no Dask scheduler answers at “{address}”"):
            simulate(lottery(), scheduler=address)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(DeckplanError, match=r"deckplan\[dask\]"):
        simulate(lottery(), scheduler="unused")


@pytest.mark.needs_python
def test_a_worker_plays_stealers_without_the_libraries_that_are_slow_to_load():
    script = """
import sys
from engine.analysis.running.trial import PreparedTrial, Trial
from engine.formats.native.scenario_file import load_scenario
PreparedTrial(Trial(load_scenario("stealers/first-contact"))).play(range(1), tallied=False)
assert not {"networkx", "numpy"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
