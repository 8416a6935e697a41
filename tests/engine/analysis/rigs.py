"""Scenarios with known answers, and ways to run them."""

import time
from concurrent.futures import Executor, Future

import psutil  # Dask brings it

from engine.analysis.running.summary import Ending, Played, summary_of
from engine.analysis.running.workers import Workers
from engine.core.data import to_data
from engine.formats.native.scenario_file import load_scenario, scenario_from_data

BUNDLED = ["stealers/first-contact", "intruder/halcyon-station"]


def lottery(ones=1, threes=1, **more):
    """A blip in plain sight shows its value, and that decides: the Marines win exactly ones / (ones + threes)."""
    crowd = {"test": "count", "kind": "stealer", "compare": "at-least", "n": 2}
    return scenario_from_data(
        {
            "format": 1,
            "game": "stealers",
            "title": "Lottery",
            "rows": ["###...", "......", "###...", "######", "..+..."],
            "pieces": [{"kind": "marine", "at": [0, 1], "facing": "E"}, {"kind": "blip", "at": [4, 1]}],
            "blips": {"per_turn": 0, "bag": {"1": ones, "3": threes}},
            "rules": {"kinds": {"marine": {"weapon": None, "forward": None, "backward": None}}},
            "objectives": [
                {"name": "crowd", "when": "marines-end", "condition": crowd, "effects": [{"do": "stealers-win"}]},
                {"name": "alone", "when": "marines-end", "effects": [{"do": "marines-win"}]},
            ],
        }
        | more
    )


def lottery_with_draws(ones, twos, threes):
    """A one wins for the Marines and a two for the Stealers, and a three is a draw."""
    plain = to_data(lottery())
    three = {"test": "count", "kind": "stealer", "compare": "at-least", "n": 3}
    draw = {"name": "three", "when": "marines-end", "condition": three, "effects": [{"do": "draw"}]}
    bag = {"1": ones, "2": twos, "3": threes}
    return scenario_from_data(
        plain | {"blips": {"per_turn": 0, "bag": bag}, "objectives": [draw, *plain["objectives"]]}
    )


def hidden_lottery():
    """A door out of the Marine's reach hides the blip, so the Marines always win. The other door does nothing."""
    return lottery(rows=["###...", "..+...", "###...", "######", "..+..."])


def brief(name):
    """A bundled scenario, cut short so that its games are cheap."""
    return load_scenario(name).replace(turn_limit=6)


def summary(*endings):
    return summary_of([Played(number, Ending(*ending)) for number, ending in enumerate(endings)], 0, {})


def won(first, second, draws=0):
    return summary(*[(0, "a", 1)] * first, *[(1, "b", 1)] * second, *[(2, "c", 1)] * draws)


class Inline(Executor):
    """Makes each call at once, in this process."""

    def submit(self, fn, /, *args, **kwargs):
        future = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as failure:
            future.set_exception(failure)
        return future


HERE = Workers(Inline(), 1)


def is_alive(pid):
    """A process that has ended but waits to be collected is not."""
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60  # only so that a failure does not hang
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
