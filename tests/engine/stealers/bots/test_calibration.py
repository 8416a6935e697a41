"""The expert's estimate of a position is right on average, whatever the mission."""

from statistics import fmean

import pytest

from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance
from engine.core.search.successive_halving import WIN
from engine.formats.native.scenario_file import load_scenario
from engine.stealers.bots.rollouts import DiceByUse
from engine.stealers.game import GAME
from engine.stealers.scenario.templates import KillQuota, Stage
from tests.engine.stealers.bots.games import MARINES, STEALERS, facing, written

# The Cull with no pump to guard, on which the network is too hopeful for the Marines.
_CULL = load_scenario("stealers/the-cull")
RING = _CULL.replace(
    objects=(),
    throughout=(),
    stages=(Stage(steps=[KillQuota(kills=18)]),),
    blips=_CULL.blips.replace(start=4, per_turn=3),
)


def excess_hope(setup, simulator):
    """By how much the Marines' estimated chance is above their share of wins, over all turns of some games."""
    errors = []
    for seed in range(1000, 1200):
        world, dice, estimates = setup.start(Chance(seed)), DiceByUse(seed), []
        simulator.rival(seed).sit(world.seat(MARINES), seed)
        simulator.double.sit(world.seat(STEALERS), seed)
        simulator.play_on(world, dice, 1)
        while not world.is_over():
            estimates.append(simulator.marines_chance(seed) / WIN)
            simulator.play_on(world, dice, world.turn)
        errors += [estimate - (world.winner == MARINES) for estimate in estimates]
    return fmean(errors)


def test_calibration_removes_the_networks_bias_on_a_mission():
    setup = GAME.prepare(RING)
    simulator = setup.bot(STEALERS, BotSpec("expert")).simulator
    before = excess_hope(setup, simulator)
    simulator.calibrate(500)
    assert abs(excess_hope(setup, simulator)) < 0.1 < abs(before)


@pytest.mark.parametrize("side", [MARINES, STEALERS])
def test_a_game_is_the_same_whether_or_not_the_expert_calibrates_in_it(side):
    scenario, names = load_scenario("stealers/first-contact"), facing(side, "expert@16")
    alone = written(scenario, names, [2])
    assert written(scenario, names, [1, 2])[-len(alone) :] == alone
