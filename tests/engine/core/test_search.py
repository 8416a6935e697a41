import random
from math import exp, log

import pytest
from librt.vecs import vec
from mypy_extensions import i64

from engine.api import load_scenario
from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance
from engine.core.search.calibration import LOGIT, correction, logistic
from engine.core.search.rollout import CommonRandomNumbers, rollout
from engine.core.search.successive_halving import WIN
from engine.core.search.trial_games import SequentialTest
from engine.games import game_named


@pytest.mark.parametrize("last_turn", [1, 2])
def test_a_rollout_stops_after_its_last_turn(last_turn):
    setup = game_named("intruder").prepare(load_scenario("intruder/the-draught"))
    state, bot = setup.start(Chance(1)), setup.bot(0, BotSpec("random"))
    bot.sit(state.seat(0), 1)
    assert rollout(state, bot, bot, CommonRandomNumbers(), last_turn) > 0
    assert state.turn == last_turn + 1 and not state.is_over()


@pytest.mark.parametrize("logit", [-50, -3, -1, 0, 0.5, 2, 50])
def test_log_odds_become_a_chance(logit):
    assert logistic(int(logit * LOGIT)) / WIN == pytest.approx(1 / (1 + exp(-logit)), abs=0.005)


@pytest.mark.parametrize(
    ("games", "won", "added"),
    [(2000, 1000, 0), (2000, 500, -log(3)), (2000, 1500, log(3)), (2000, 0, -2), (1, 1, 0.05), (0, 0, 0)],
)
def test_even_estimates_are_corrected_to_the_share_won_unless_it_is_extreme_or_of_few_games(games, won, added):
    assert correction(vec[i64]([0] * games), won) / LOGIT == pytest.approx(added, abs=0.04)


def tried(rival, best, dice):
    """A test of two tactics with these win rates, whose games have nothing in common."""
    test = SequentialTest(0)
    while not test.is_over():
        test.add((int(dice.random() > rival), 1), (int(dice.random() > best), 1))
    return test


@pytest.mark.parametrize(("rival", "best"), [(0.55, 0.45), (0.45, 0.55), (0.15, 0.05), (0.05, 0.15)])
def test_trial_games_hardly_ever_miss_ten_points(rival, best):
    dice = random.Random(1)
    assert sum((tried(rival, best, dice).lead > 0) != (rival > best) for _ in range(400)) <= 8


@pytest.mark.parametrize(("rival", "best", "most"), [(0.9, 0.1, 12), (1, 1, 60), (0.5, 0.5, 700)])
def test_only_a_close_and_even_match_takes_many_trial_games(rival, best, most):
    dice = random.Random(1)
    assert sum(tried(rival, best, dice).games for _ in range(100)) <= 100 * most
