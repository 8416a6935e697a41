"""The script that teaches the instinct must agree with the engine that uses it."""

import numpy as np
import pytest

from engine.core.runtime.chance import Stream
from engine.stealers.bots.siege import cues
from engine.stealers.bots.siege.instinct import FULL, SCORE_ONE, WEIGHT_ONE, Instinct, Judge
from tools.instinct import network, practice


@pytest.fixture
def net():
    drawn = network.newborn(1, np.random.default_rng(1))
    return {name: np.rint(part * WEIGHT_ONE) / WEIGHT_ONE for name, part in drawn.items()}


@pytest.fixture
def decisions(net):
    journal, _, _ = practice.play(0, Instinct(network.in_whole_numbers(net)), 1)
    return network.Decisions(journal)


def tell(judge, first, amounts):
    for cue in np.flatnonzero(amounts):
        judge.measure(first + int(cue), int(amounts[cue] * FULL))


def test_whole_numbers_give_the_scores_that_were_learnt(net, decisions):
    judge, scores = Judge(Instinct(network.in_whole_numbers(net))), []
    for scene, option in zip(decisions.scene_of[:300], decisions.options[:300], strict=True):
        judge.open_scene()
        tell(judge, 0, decisions.scenes[scene])
        judge.close_scene()
        judge.open_option()
        tell(judge, cues.SCENE_CUES, option)
        scores.append(judge.score(Stream(0), 0) / SCORE_ONE)
    assert scores == pytest.approx(network.scores_of(net, decisions)[0][:300], abs=0.002)


@pytest.mark.parametrize(("reward", "sign"), [(1, 1), (0, -1)])
def test_it_leans_towards_the_choices_of_a_won_game_and_away_from_a_lost_one(net, decisions, reward, sign):
    def likelihood():
        scores = network.scores_of(net, decisions)[0]
        return (scores[decisions.chosen] - np.logaddexp.reduceat(scores, decisions.firsts)).sum()

    before, gains = likelihood(), {name: np.zeros_like(part) for name, part in net.items()}
    network.add_gradients(gains, net, decisions, 0, reward, foresight=1.0)
    network.Adam(net).climb(net, gains, 1e-4)
    assert np.sign(likelihood() - before) == sign
