import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from engine.core.search.network import OUTPUT_SHIFT, UNITS, Ranker
from engine.core.weights import Weight, fitted_networks, fitted_weights, read_table, write_table
from tools.fit.actor_critic import learn, policy_gradient, returns
from tools.fit.episodes import TEMPERATURE, Decisions
from tools.fit.fitting import Options, SelfPlay
from tools.fit.league import read_league, write_league
from tools.fit.matches import Match
from tools.fit.perceptron import Adam, Scale, from_whole_numbers, in_whole_numbers, untrained

TABLE = [
    Weight("rises", 0, -500, 500, 30, "best at 100, with a comma"),
    Weight("bounded", 0, -40, 500, 30, "best at -100"),
    Weight("held", 7, 0, 100, 0, "never changes"),
]
START = {weight.name: weight.value for weight in TABLE}
OPTIONS = Options("none", games=40_000, generations=30, scenarios=5, held_out=10, rate=0.5)


def noisy_games(matches, played):
    """Stands in for a game: the chance to win falls with the distance from the best weights."""
    played.extend(matches)
    for match in matches:
        luck = random.Random(match.seed)
        rolls = [luck.random() for _ in range(match.games)]
        chances = [0.9 - (abs(each["rises"] - 100) + abs(each["bounded"] + 100)) / 400 for each in match.players]
        yield [sum(roll < chance for roll in rolls) / match.games for chance in chances]


def fitted(leagues, played):
    return SelfPlay(OPTIONS, leagues, lambda matches: noisy_games(matches, played)).fit({0: TABLE}, lambda *_: None)[0]


def test_a_fit_finds_the_best_weights_within_their_bounds_and_repeats_itself():
    fit = fitted({0: [START]}, [])
    assert abs(fit.weights["rises"] - 100) <= 10
    assert (fit.weights["bounded"], fit.weights["held"]) == (-40, 7)
    assert fit.check.after > fit.check.before + 0.25
    assert fit == fitted({0: [START]}, [])


def test_it_meets_the_whole_league_and_checks_on_scenarios_that_it_never_met():
    played = []
    fitted({0: [START], 1: [{"age": 2}, {"age": 1}]}, played)
    assert {match.rival["age"] for match in played} == {1, 2}
    assert not {match.scenario for match in played[:-10]} & {match.scenario for match in played[-10:]}


def test_tables_and_leagues_come_back_as_written(tmp_path):
    table = [replace(weight, value=-3) for weight in TABLE]
    write_table(tmp_path / "side.csv", table)
    assert read_table(tmp_path / "side.csv") == table
    write_league(tmp_path / "league.json", [{"rises": 5, "dropped": 1}])
    assert read_league(tmp_path / "league.json", START) == [START | {"rises": 5}, START]


def test_a_network_in_whole_numbers_ranks_as_it_was_learnt_and_comes_back():
    luck = np.random.default_rng(1)
    samples = luck.integers(-20, 30, (200, 5)).astype(np.float32)
    scale = Scale.of("abc", samples[:, :3]) + Scale.of("de", samples[:, 3:])
    layer = untrained(scale, UNITS, luck) | {
        name: luck.standard_normal(UNITS, np.float32) for name in ("bias", "output")
    }
    network = in_whole_numbers(layer, scale, 400)
    ranker = Ranker(network)
    for parameters in (layer, from_whole_numbers(network, scale, 400)):
        wanted = 400 * np.maximum(scale(samples) @ parameters["weights"] + parameters["bias"], 0) @ parameters["output"]
        for row, points in zip(samples.astype(int).tolist(), wanted, strict=True):
            for name, value in zip("abcde", row, strict=True):
                ranker.situation.put(name, value)
            ranker.begin()
            assert abs(ranker.value() - points) < 10


def test_an_input_that_never_varied_gets_no_weight():
    scale = Scale.of(["varies", "never"], np.float32([[0, 4], [1, 4], [3, 4]]))
    network = in_whole_numbers(untrained(scale, UNITS, np.random.default_rng(1)), scale, 400)
    assert any(network["varies"]) and not any(network["never"])


def test_inputs_that_are_left_out_keep_their_values_and_large_ones_are_clipped():
    ranker = Ranker({"bias": [0] * UNITS, "output": [1 << OUTPUT_SHIFT] * UNITS, "a": [1] * UNITS, "b": [100] * UNITS})
    for inputs, wanted in (({"a": 1, "b": 2}, 201), ({"a": 3}, 203), ({"a": 3, "b": 900}, 6303), ({"a": 0}, 6300)):
        for name, value in inputs.items():
            ranker.situation.put(name, value)
        ranker.begin()
        assert ranker.value() == wanted * UNITS


def test_a_turn_is_judged_by_the_next_and_the_last_by_the_result():
    game, turn = np.array([0, 0, 0, 1]), np.array([1, 1, 2, 1])
    found = returns(np.array([1, 0.1], np.float32), game, turn, np.array([0.3, 0.9, 0.6, 0.5], np.float32))
    assert found.tolist() == pytest.approx([0.876, 0.876, 1, 0.1], abs=0.001)


def test_the_policy_gradient_finds_the_option_that_wins_in_each_situation():
    """The second option wins only if the situation's input is 1. Rules of thumb always prefer the first."""
    luck, count = np.random.default_rng(1), 200
    identity = Scale(["situation", "option"], np.zeros(2, np.float32), np.eye(2, dtype=np.float32), np.ones(2, bool))
    optimiser = Adam(untrained(identity, UNITS, luck))
    options, priors = np.tile(np.float32([[-1], [1]]), (count, 1)), np.tile(np.float32([0, -300]), count)
    for _ in range(150):
        situations, chosen = luck.choice(np.float32([-1, 1]), (count, 1)), luck.integers(2, size=count)
        advantages = (situations[:, 0] * (2 * chosen - 1)).astype(np.float32)
        made = Decisions([], [], None, None, np.full(count, 2), chosen, situations, priors, options)
        optimiser.step(policy_gradient(optimiser.parameters, situations, options, made, advantages, 0), 0.03)
    ranker = Ranker(in_whole_numbers(optimiser.parameters, identity, TEMPERATURE))
    for situation, best in ((-1, 0), (1, 1)):
        ranker.situation.put("situation", situation)
        ranker.begin()
        for option, prior in ((-1, 0), (1, -300)):
            ranker.option.put("option", option)
            ranker.offer(prior)
        assert ranker.choose(1) == best


BURN, SURVIVE = 0, 4  # training scenarios


def learnt_on(scenarios, side, ids):
    weights, rival = (fitted_weights("stealers", each) for each in ids)
    batches = [
        [Match("stealers", side, [weights], rival, each, seed, 6, 0.1) for each in scenarios] for seed in range(3)
    ]
    with ThreadPoolExecutor(1) as pool:
        return learn(fitted_networks("stealers", ids[0]), batches, pool, lambda *_: None)


@pytest.mark.parametrize(("side", "ids"), [(0, ("marines", "stealers")), (1, ("stealers", "marines"))])
def test_the_fitted_networks_have_a_row_for_each_input_and_learning_keeps_them(side, ids):
    present, learnt = fitted_networks("stealers", ids[0]), learnt_on([BURN, SURVIVE], side, ids)
    assert all(learnt[name] != network for name, network in present.items())
    assert {name: [*each] for name, each in learnt.items()} == {name: [*each] for name, each in present.items()}


def test_a_network_that_is_never_asked_is_left_as_it_is():
    learnt = learnt_on([BURN], 0, ("marines", "stealers"))
    assert learnt["strongpoints"] == fitted_networks("stealers", "marines")["strongpoints"]
