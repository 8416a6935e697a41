from types import SimpleNamespace

import pytest

from designer.app.engine_status import EngineStatus
from designer.lab.runner import Runner
from engine import api, build
from engine.analysis.running.pool import LocalPool, core_count

pytestmark = pytest.mark.usefixtures("own_workers")


def test_the_window_says_that_it_builds_and_then_replaces_its_workers(open_window, qtbot, monkeypatch):
    builder = SimpleNamespace(exit_status=None)
    monkeypatch.setattr(build, "is_compiled", lambda: False)
    monkeypatch.setattr(build, "wants_plain", lambda: False)
    monkeypatch.setattr(build, "slow_notice", lambda: None)
    monkeypatch.setattr(build, "start_building", lambda: SimpleNamespace(poll=lambda: builder.exit_status))
    window = open_window()
    status, runner = window.findChild(EngineStatus), window.context.service(Runner)
    assert status.isVisible() and status.text() == "Building the fast engine…"

    def worker():
        job = runner.call(core_count)
        qtbot.waitUntil(lambda: not job.running, timeout=60_000)
        assert job.result == core_count()
        return runner.pids()

    before = worker()
    builder.exit_status = 0
    qtbot.waitUntil(status.isHidden)
    assert worker() != before


def test_the_fast_engine_reaches_every_pool_and_a_gauge_that_gave_up(window, monkeypatch):
    renewed = []
    monkeypatch.setattr(LocalPool, "renew", lambda pool: renewed.append(pool))
    window.open_scenario(api.load_scenario("stealers/first-contact"), "design")
    window.gauge._give_up()
    assert "too slow" in window.gauge.toolTip()
    window._take_up_engine()
    assert "too slow" not in window.gauge.toolTip()
    assert set(renewed) == {part for part in vars(window.context.service(Runner)).values() if type(part) is LocalPool}
