import random
from math import comb

import pytest

from engine.analysis.running.batch import Plan
from engine.analysis.statistics import Difference, Rate
from engine.analysis.studies.simulate import simulating
from engine.analysis.studies.study import final
from tests.engine.analysis.rigs import HERE, lottery


def covers(interval, value):
    return interval[0] <= value <= interval[1]


def test_an_interval_is_wilsons():
    assert Rate(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Rate(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)
    assert Rate(20, 20).interval[1] == 1
    assert Rate(0, 0).interval == (0, 1)


@pytest.mark.parametrize("rate", [0.03, 0.2, 0.5, 0.9])
@pytest.mark.parametrize("games", [100, 1000])
def test_intervals_cover_about_95_times_in_100(rate, games):
    chance = sum(
        comb(games, wins) * rate**wins * (1 - rate) ** (games - wins)
        for wins in range(games + 1)
        if covers(Rate(wins, games).interval, rate)
    )
    assert 0.93 <= chance <= 0.975


def test_the_intervals_of_real_batches_cover_a_known_rate():
    """It would fail if neighbouring seeds or games were not independent."""
    scenario = lottery(3, 7)
    rates = [final(simulating(scenario, Plan(50, seed=seed), HERE, tallied=False)).rate for seed in range(200)]
    assert 182 <= sum(covers(rate.interval, 0.3) for rate in rates) <= 198
    assert sum(rate.count for rate in rates) == pytest.approx(3000, abs=150)


@pytest.mark.parametrize(("gains", "losses"), [(0.25, 0.25), (0.08, 0.02), (0.0, 0.1)])
def test_paired_intervals_cover_about_95_times_in_100(gains, losses):
    dice, covered = random.Random(1), 0
    for _ in range(600):
        pairs = dice.choices("gl-", (gains, losses, 1 - gains - losses), k=200)
        covered += covers(Difference(pairs.count("g"), pairs.count("l"), 200).interval, gains - losses)
    assert 0.925 <= covered / 600 <= 0.98


def test_only_the_games_that_both_played_are_paired():
    assert Difference.between(0b0110, 0b11100, 4) == Difference(gained=1, lost=1, games=4)


def test_among_many_differences_the_test_is_stricter():
    assert Difference(40, 20, 500).is_clear()
    assert not Difference(40, 20, 500).is_clear(among=50)
