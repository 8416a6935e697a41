import pytest

from engine.analysis.running.batch import Plan
from engine.analysis.running.pool import LocalPool
from engine.analysis.running.trial import record
from engine.analysis.running.workers import Workers
from engine.analysis.studies.simulate import simulating
from engine.analysis.studies.study import final
from engine.formats.native.scenario_file import load_scenario


@pytest.mark.parametrize("name", ["stealers/basic-training", "intruder/first-watch"])
def test_a_worker_imports_neither_numpy_nor_qt(name):
    """On Windows, loading numpy hangs while another thread waits on standard input, as a worker's does."""
    with LocalPool(1) as pool:
        assert final(simulating(load_scenario(name), Plan(2), Workers(pool, 1))).games == 2
        recording = pool.submit(record, Plan(1).trial(load_scenario(name)), 0).result()  # a game to watch
        assert recording.moves
        pool.submit(exec, "import designer.playtest.model.bot_player").result()  # a playtest's bots
        loaded = pool.submit(eval, "set(__import__('sys').modules)").result()
    assert f"engine.{name.partition('/')[0]}.game" in loaded
    assert not {"numpy", "PySide6"} & loaded
