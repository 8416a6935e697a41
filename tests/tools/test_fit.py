import random
from dataclasses import replace

from engine.core.weights import Weight, read_table, write_table
from tools.fit.fitting import Options, SelfPlay
from tools.fit.league import read_league, write_league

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
    assert fit.after > fit.before + 0.25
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
