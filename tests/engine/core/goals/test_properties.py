import random

import pytest

from engine.formats.native.scenario_file import bundled, load_scenario
from engine.games import GAME_IDS
from tests.engine.core.goals.stories import story
from tools.rewording import meaning, reordered, reworded


@pytest.mark.parametrize("name", bundled())
def test_rewordings_of_a_bundled_scenario_give_the_same_goals(name):
    scenario, rng = load_scenario(name), random.Random(1)
    for _ in range(3):
        assert meaning(reordered(reworded(scenario, rng), rng)) == meaning(scenario)


@pytest.mark.parametrize("game", GAME_IDS)
def test_rewordings_of_generated_objectives_give_the_same_goals(game):
    for seed in range(40):
        scenario, rng = story(game, seed), random.Random(seed)
        assert meaning(reordered(reworded(scenario, rng), rng)) == meaning(scenario), seed
