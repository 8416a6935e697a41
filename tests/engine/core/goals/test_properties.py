import random

import pytest

from engine.analysis.running.trial import PreparedTrial, Trial
from engine.formats.native.scenario_file import bundled
from engine.games import GAME_IDS, game_of
from tests.engine.core.goals.stories import TURN_LIMIT, can_be_won, story
from tools.rewording import meaning, reordered, reworded, written_out


@pytest.mark.parametrize("name", bundled())
def test_rewordings_of_a_bundled_scenario_give_the_same_goals(name):
    scenario, rng = written_out(name), random.Random(1)
    for _ in range(3):
        assert meaning(reordered(reworded(scenario, rng), rng)) == meaning(scenario)


@pytest.mark.parametrize("game", GAME_IDS)
def test_rewordings_of_generated_objectives_give_the_same_goals(game):
    for seed in range(40):
        scenario, rng = story(game, seed), random.Random(seed)
        assert meaning(reordered(reworded(scenario, rng), rng)) == meaning(scenario), seed


@pytest.mark.parametrize("game", GAME_IDS)
def test_what_a_search_can_win_is_won_and_raises_no_alarm(game):
    solvable = [seed for seed in range(30) if can_be_won(story(game, seed), TURN_LIMIT // 2)]
    assert len(solvable) >= 20
    for seed in solvable:
        scenario = story(game, seed)
        assert PreparedTrial(Trial(scenario)).play(range(2)).summary.rate(0).count == 2, seed
        about_the_win = f"objectives.{len(scenario.objectives) - 1}"
        assert not [problem for problem in game_of(scenario).check(scenario) if problem.where == about_the_win], seed
