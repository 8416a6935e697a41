"""Times the gauge, Cancel and the workers. Run it on a quiet machine: `python -m benchmarks.lab [SCENARIO ...]`.

The gauge is timed on each scenario, and the rest on the last.
"""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from statistics import fmean, median

import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.window import open_window
from designer.app.window import Window
from designer.lab.mode import AnalyseMode
from designer.lab.runner import Runner
from engine import build
from engine.analysis.running.batch import Plan
from engine.analysis.running.pool import LocalPool, core_count
from engine.analysis.running.workers import open_workers
from engine.analysis.studies.simulate import simulating
from engine.analysis.studies.study import final
from engine.core.model import Scenario
from engine.formats.native.scenario_file import load_scenario

EDITS = 5
FRAME_MS = 16


def seconds_until(condition: Callable[[], object], each_frame: Callable[[], None] = lambda: None) -> float:
    began, loop = time.perf_counter(), QEventLoop()
    timer = QTimer(interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: loop.quit() if condition() else each_frame())
    timer.start()
    loop.exec()
    timer.stop()
    return time.perf_counter() - began


def pause(seconds: float, each_frame: Callable[[], None] = lambda: None) -> None:
    end = time.perf_counter() + seconds
    seconds_until(lambda: time.perf_counter() > end, each_frame)


def note_time(frames: list[float]) -> None:
    frames.append(time.perf_counter())


def are_idle(workers: Sequence[psutil.Process]) -> bool:
    try:
        return all(not worker.is_running() or worker.status() != psutil.STATUS_RUNNING for worker in workers)
    except psutil.NoSuchProcess:  # it has only just ended
        return False


def gaps(frames: Sequence[float]) -> str:
    found = sorted(1000 * (later - earlier) for earlier, later in pairwise(frames))
    return f"median {median(found):.0f} ms, 99th percentile {found[len(found) * 99 // 100]:.0f} ms"


def time_gauge(window: Window) -> float:
    """Returns the median seconds from an edit to the last figure."""
    gauge, document, frames = window.gauge, window.tab.document, list[float]()

    def repaint() -> None:
        window.tab.mode.view.viewport().repaint()
        frames.append(time.perf_counter())

    def is_settled() -> bool:
        return gauge.sample is not None and not gauge.stale and not gauge.job

    print(f"Gauge, from opening to its last figure: {seconds_until(is_settled):.2f} s")
    pause(1, repaint)
    print(f"  repainting the map every {FRAME_MS} ms while it is idle: {gaps(frames)}")
    frames.clear()
    firsts, lasts = [], []
    for _ in range(EDITS):
        document.edit(document.scenario.replace(turn_limit=document.scenario.turn_limit + 1), "Edit")
        firsts.append(seconds_until(lambda: not gauge.stale, repaint))
        lasts.append(firsts[-1] + seconds_until(is_settled, repaint))
    assert gauge.sample is not None
    summary = gauge.sample.summary
    print(f"  from an edit to a first estimate: median {median(firsts):.2f} s, worst {max(firsts):.2f} s")
    print(
        f"  to ±{100 * summary.margin:.1f} points ({summary.games:,} games): "
        f"median {median(lasts):.2f} s, worst {max(lasts):.2f} s"
    )
    print(f"  repainting the map meanwhile: {gaps(frames)}")
    return median(lasts)


def time_cancel(window: Window) -> None:
    window.gauge.commands()[0].run()  # switched off, or its experts would keep the cores busy
    window.tab.show_mode("analyse")
    mode, runner = window.tab.mode, window.context.service(Runner)
    assert isinstance(mode, AnalyseMode)
    mode.plan_form.amount.setCurrentText("100000000")
    for bot in ("standard", "expert"):
        mode.plan_form.seats[0].bot.setCurrentText(f"{bot.capitalize()} bot")
        mode.run()
        frames: list[float] = []
        pause(4, partial(note_time, frames))
        workers = [psutil.Process(pid) for pid in runner.pids()]

        began = time.perf_counter()
        mode.cancel()
        shown = time.perf_counter() - began
        idle = shown + seconds_until(partial(are_idle, workers))
        print(f"Cancel with {bot}: shown after {shown:.2f} s, cores free after {idle:.2f} s")
        assert mode.question.answer is not None
        print(f"  {mode.question.answer.games:,} games kept; the window's events while they came in: {gaps(frames)}")


def time_workers(scenario: Scenario) -> None:
    speeds = {}
    for jobs in (1, 2):
        with open_workers(jobs) as workers:
            warm = final(simulating(scenario, Plan(1000), workers))
            assert isinstance(workers.executor, LocalPool)
            processes = [psutil.Process(pid) for pid in workers.executor.pids()]
            before = max(process.memory_info().rss for process in processes)
            games = round(5 * warm.games / warm.seconds)
            speeds[jobs] = games / final(simulating(scenario, Plan(games), workers)).seconds
            after = max(process.memory_info().rss for process in processes)
        print(
            f"{jobs} worker(s): {speeds[jobs]:,.0f} games/s; a worker holds {before / 2**20:.0f} MB after 1,000 games, "
            f"and {after / 2**20:.0f} MB after {games:,} more"
        )
    print(f"Two workers against one: {speeds[2] / speeds[1]:.2f} times")


def main() -> None:
    scenarios = [load_scenario(name) for name in sys.argv[1:] or ["stealers/first-contact"]]
    print(f"{core_count()} cores. {build.slow_notice() or 'The engine is compiled.'}")
    with open_window(gauge=True) as window:
        seconds = []
        for scenario in scenarios:
            print(scenario.title)
            window.open_scenario(scenario)
            seconds.append(time_gauge(window))
        print(f"From an edit to the last figure, the mean over these scenarios: {fmean(seconds):.2f} s")
        time_cancel(window)
    time_workers(scenarios[-1])


if __name__ == "__main__":
    main()
