"""Of two ways to win, the crew follow the one that wins more games, whatever the planner's guess."""

from engine import api
from engine.analysis.running.trial import PreparedTrial, Trial
from engine.core.data import to_data
from engine.core.paths import with_value
from engine.formats.native.scenario_file import load_scenario, scenario_from_data
from engine.intruder.game import GAME


def test_they_unmask_the_traitor_although_a_capture_looks_likelier():
    ship = to_data(load_scenario("intruder/the-companys-man"))
    frozen = {"name": "frozen", "condition": {"test": "intruders", "fate": "frozen"}, "effects": [{"do": "win"}]}
    games = PreparedTrial(Trial(scenario_from_data(ship | {"objectives": [*ship["objectives"], frozen]})))
    assert games.play(range(100), tallied=False).summary.reasons()["ship-cleared"] > 10


def test_they_keep_the_countdown_running_where_that_pays_and_the_plan_says_so():
    """A panic on this ship costs the walk across it. Without the trick they win 51%."""
    strict = load_scenario("intruder/bad-air")
    lenient = with_value(strict, "rules.self_destruct.stops_panic", True)
    summaries = [api.simulate(each, games=400, jobs=1).summary for each in (strict, lenient)]
    assert summaries[1].rate().value > 0.65
    assert ["countdown" in " ".join(each.outlines[0].sentences) for each in summaries] == [False, True]


def test_escorts_are_sent_only_where_they_pay():
    """Escorts cost 15 points on the first ship, where they are better off arming, and are worth 30 on the second."""
    cat, gas = (GAME.prepare(load_scenario(f"intruder/{name}")).preference for name in ("nine-lives", "bad-air"))
    assert cat.escorts is False
    assert gas.escorts is not False
