import pytest

from engine.core.stages import Stage
from engine.stealers.scenario.templates import Escape, Reach
from tests.engine.stealers.bots.games import MARINES, facing, summary, written
from tests.engine.stealers.bots.puzzles import PUZZLES, east, marines


@pytest.mark.parametrize("name", PUZZLES)
def test_standard_wins_a_sure_win(name):
    side, scenario = PUZZLES[name]
    assert summary(scenario, 40).rate(side).value >= 0.95


@pytest.mark.parametrize("name", ["a switch disarms the trap", "swap places at a junction", "a Stealer's two stages"])
def test_expert_wins_it_too(name):
    side, scenario = PUZZLES[name]
    assert summary(scenario, 3, *facing(side, "expert@12")).rate(side).value == 1


def test_no_marine_is_burnt_by_a_fire_that_does_not_win():
    scenario = PUZZLES["burn the target, and bring everyone home"].scenario
    unpunished = scenario.replace(objectives=tuple(each for each in scenario.objectives if each.name != "trigger 1"))
    assert summary(unpunished, 40).rate(MARINES).value == 1


def test_a_marine_who_is_short_of_time_runs_the_gauntlet():
    """Standing still would be safe, and would lose on time."""
    scenario = PUZZLES["guarded short way"].scenario
    no_way_round = scenario.replace(rows=(*scenario.rows[:3], "#" * 11), turn_limit=4)
    assert summary(no_way_round, 40).reasons().get("turn-limit", 0) == 0
    assert written(no_way_round, ("standard", "standard"), [1])[0].startswith("move")


def test_those_who_left_before_a_stage_began_do_not_count_for_it():
    stages = (Stage(steps=(Escape(marines=1),)), Stage(steps=(Reach(region="a"),)), Stage(steps=(Escape(marines=2),)))
    scenario = marines("a..>>>...", then=[], exits=east(8)).scenario.replace(stages=stages)
    assert summary(scenario, 20).rate(MARINES).value == 1


def test_one_of_a_squad_stays_aboard_if_a_later_stage_needs_him():
    stages = (Stage(steps=(Escape(marines=2, squad="Red"),)), Stage(steps=(Reach(region="a", piece="Holt"),)))
    scenario = marines("a..>>>...", "#....####", then=[], exits=east(8), squads=[{"name": "Red"}]).scenario
    holt, *others = (piece.replace(squad="Red") for piece in scenario.pieces)
    assert holt.at == (5, 0)
    scenario = scenario.replace(pieces=(holt.replace(name="Holt"), *others), stages=stages)
    assert summary(scenario, 10).rate(MARINES).value == 1
