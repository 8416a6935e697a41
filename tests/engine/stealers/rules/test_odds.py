"""The bots' tables of odds, against a count of every roll."""

from itertools import product

import pytest

from engine.stealers.game import GAME
from engine.stealers.rules.odds import ONE, CombatOdds
from tests.engine.stealers.table import pictured

KINDS = {kind.name: kind for kind in GAME.prepare(pictured(">.W")).tables.kinds}
ROLLS = list(product(range(1, 7), repeat=2))


def odds_of(name):
    return CombatOdds(KINDS[name], list(KINDS.values()))


def share(outcomes):
    outcomes = list(outcomes)
    return pytest.approx(ONE * sum(outcomes) / len(outcomes), abs=3)


def test_s23_a_second_paid_shot_has_sustained_fire():
    assert odds_of("marine").shots_miss(2, 0) == share(max(a) < 6 and max(b) < 5 for a, b in product(ROLLS, ROLLS))


def test_s25_a_jam_spares_the_second_shot():
    lives = (max(a) < 6 and (a[0] == a[1] or max(b) < 6) for a, b in product(ROLLS, ROLLS))
    assert odds_of("marine").overwatch_misses(2) == share(lives)


def test_s21_close_combat():
    wins = (max(claws) > fist for fist, *claws in product(range(1, 7), repeat=4))
    assert odds_of("stealer").attacks_kill(KINDS["marine"].number, 1, True) == share(wins)
