"""The Stalker preset makes one Intruder a contest. `benchmarks/stalker.py` has the same with more games."""

from itertools import pairwise

from benchmarks.stalker import hiding, keeping_calm, station, unarmed, win_rate
from engine.intruder.game import GAME
from engine.intruder.scenario.presets import stalker


def test_it_is_an_even_fight_that_needs_items():
    assert 0.4 <= win_rate(station(), 600) <= 0.6
    assert win_rate(unarmed(station()), 300) < 0.2


def test_each_later_stage_is_harder():
    rates = [win_rate(station().replace(start_stage=stage), 600) for stage in range(1, 6)]
    assert all(earlier > later for earlier, later in pairwise(rates))


def test_neither_hiding_nor_the_countdown_pays():
    usual = win_rate(station(), 600)
    assert win_rate(station(), 300, habit=hiding) < usual
    assert win_rate(station(), 600, habit=keeping_calm) < usual


def test_applying_it_twice_changes_nothing_and_it_never_multiplies():
    ship = station()
    assert (stalker(ship), GAME.check(ship)) == (ship, [])
    assert "multiplies" not in ship.powers and ship.rules.intruders.most == 1
