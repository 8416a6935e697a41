"""Lurkers cannot be killed, so where time is on their side and the Marines need kills, the Stealers stay out."""

import pytest

from engine.stealers.game import GAME
from engine.stealers.generate.missions import mission
from engine.stealers.scenario.model import Ambush
from engine.stealers.scenario.templates import KillQuota, Reach, Stage, Survive
from tests.engine.stealers.bots.games import STEALERS, summary, written

BOARD = mission(3, "burn")
ROOM = BOARD.regions[0].name


def staged(*stages, **changes):
    return BOARD.replace(stages=tuple(Stage(steps=steps) for steps in stages), **changes)


SURE = {
    "a deadline": staged([KillQuota(kills=3, by_turn=10)]),
    "the turn limit": staged([KillQuota(kills=3)], turn_limit=10, at_turn_limit="stealers"),
    "a later stage": staged([Reach(region=ROOM)], [KillQuota(kills=3)], turn_limit=14, at_turn_limit="stealers"),
}
UNSURE = {
    "a draw at the limit": staged([KillQuota(kills=3)]),
    "a second way": staged([KillQuota(kills=3, by_turn=10), Survive(turns=9)]),
    "a deadline that needs no kill": staged([Reach(region=ROOM, by_turn=12)], [KillQuota(kills=3)]),
    "ambush counters": staged([KillQuota(kills=3, by_turn=10)], ambush=Ambush()),
}


def comes_in(scenario):
    return any(move.startswith("enter") for move in written(scenario, ("standard", "standard"), range(3)))


def is_warned_of(scenario):
    return any("never coming in" in problem.message for problem in GAME.check(scenario))


@pytest.mark.parametrize("name", SURE)
def test_they_stay_out_for_a_sure_win_and_the_designer_is_told(name):
    assert summary(SURE[name], 5).rate(STEALERS).value == 1
    assert not comes_in(SURE[name])
    assert is_warned_of(SURE[name])


@pytest.mark.parametrize("name", UNSURE)
def test_otherwise_they_come_in(name):
    assert comes_in(UNSURE[name])
    assert not is_warned_of(UNSURE[name])
