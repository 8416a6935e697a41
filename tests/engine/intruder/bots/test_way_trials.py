"""Of two ways to win, the crew follow the one that wins more games, whatever the planner's guess."""

from engine.analysis.running.trial import PreparedTrial, Trial
from engine.core.data import to_data
from engine.formats.native.scenario_file import load_scenario, scenario_from_data


def test_they_unmask_the_traitor_although_a_capture_looks_likelier():
    ship = to_data(load_scenario("intruder/the-companys-man"))
    frozen = {"name": "frozen", "condition": {"test": "intruders", "fate": "frozen"}, "effects": [{"do": "win"}]}
    games = PreparedTrial(Trial(scenario_from_data(ship | {"objectives": [*ship["objectives"], frozen]})))
    assert games.play(range(100), tallied=False).summary.reasons()["ship-cleared"] > 10
