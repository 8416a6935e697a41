"""What the crew can and cannot know."""

import json
import random
from collections import Counter, defaultdict

import pytest

from engine.core.runtime.chance import Chance
from engine.core.runtime.state import NOBODY
from engine.intruder.game import GAME
from tests.engine.intruder.generate import random_scenario
from tests.engine.intruder.table import Table, scenario_of


def world(state):
    view = state.view(NOBODY)
    return (*(counter["kind"] for counter in view["counters"].values()), view["box_holds"].get("animal", 0))


def test_games_that_differ_only_in_a_secret_look_the_same_to_the_crew():
    def seen(counters):
        state = Table("command hall", counters).play("end, move c1 lab, end").state
        log = [event for event in state.log if event.is_seen_by(0)]
        guesses = [world(state.resample(0, seed)) for seed in range(20)]
        return state.view(0), log, state.legal_texts(), state.refusal("cage c1 k1"), state.intruder_chances(), guesses

    assert seen("intruder den, animal bay") == seen("animal den, intruder bay")


def test_resampling_and_the_chances_match_the_games_that_really_look_alike():
    """Many real games are grouped by all that the crew saw: a death, a panic, and one of the shuffled counters."""
    rules = {
        "stages": {"1": {"attacks_on": 6, "kills_on": 6, "grows_on": 0}},
        "self_defence": {"1": {"improvised": "-"}},
    }
    pool = {"intruder": 1, "animal": 2, "dummy": 3}
    scenario = scenario_of("command lab, science shop", "intruder lab up, ? den, ? den, ? shop", pool=pool, rules=rules)
    setup = GAME.prepare(scenario)
    alike = defaultdict(list)
    for seed in range(4000):
        state = setup.start(Chance(seed))
        state.play("defend c1 improvised")
        if "end" in state.legal_texts():
            state.play("end")
            alike[json.dumps(state.view(0))].append(state)
    games = max(alike.values(), key=len)
    real = Counter(map(world, games))
    imagined = Counter(world(games[0].resample(0, seed)) for seed in range(len(games)))
    assert real.keys() == imagined.keys() and len(real) > 20
    assert sum(abs(real[key] - imagined[key]) for key in real) / (2 * len(games)) < 0.13
    for id, chance in games[0].intruder_chances().items():
        share = sum(game.view(NOBODY)["counters"][id]["kind"] == "intruder" for game in games) / len(games)
        assert share == pytest.approx(chance, abs=0.04)


def test_turning_up_one_of_a_stack_changes_the_chances_of_the_rest():
    pool = {"intruder": 1, "animal": 0, "dummy": 2}
    tables = (Table("command lab", "? lab, ? den, ? bay", pool=pool, seed=seed) for seed in range(12))
    assert {tuple(table.state.intruder_chances().values()) for table in tables} == {(0.5, 0.5), (0.0, 0.0)}


@pytest.mark.parametrize("seed", range(12))
def test_a_resampled_world_looks_the_same_and_remembers_nothing_of_the_true_one(seed):
    luck = random.Random(seed)
    state = GAME.prepare(random_scenario(seed)).start(Chance(seed))
    for step in range(150):
        if state.is_over():
            break
        twin = state.resample(0, step)
        assert twin.view(0) == state.view(0)
        assert sorted(world(twin)[:-1]).count("intruder") == world(state).count("intruder")
        assert world(twin.resample(0, 7)) == world(state.resample(0, 7))
        assert world(state.resample(NOBODY, 7)) == world(state)
        state.apply(luck.choice(list(state.legal_moves())))
