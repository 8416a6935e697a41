import pytest

from engine.stealers.game import GAME
from tests.engine.stealers.table import pictured

LATER, NEVER = {"test": "turn", "n": 2}, {"test": "burns", "region": "end"}


def with_console(*parts, **keys):
    console = {"name": "lever", "when": "use", "at": [2, 0], "effects": [{"do": "marines-win"}]}
    objectives = [console | {"condition": {"test": "all", "of": parts}}]
    return pictured(">..", regions=[{"name": "end", "squares": [[2, 0]]}], objectives=objectives, **keys)


def told(scenario):
    return {problem.where: problem.message for problem in GAME.check(scenario) if problem.where != "entries"}


@pytest.mark.parametrize("others", range(4))
def test_the_part_of_a_consoles_condition_that_cannot_hold_is_the_one_named(others):
    assert told(with_console(*[LATER] * others)) == {}
    assert told(with_console(NEVER, *[LATER] * others)) == {
        "objectives.0.condition.of.0": "The objective “lever” needs “end” to burn, but nobody has a flamer."
    }


def test_a_steps_console_is_charted_by_its_square():
    scenario = with_console(stages=[{"steps": [{"step": "use-console", "at": [1, 0]}]}])
    (chart,) = (measure for measure in GAME.build(scenario).measures if measure.id == "consoles")
    assert chart.labels == ("Console “lever”", "Console at 1,0")
