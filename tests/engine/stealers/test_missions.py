import json
import re
from pathlib import Path

import pytest

from engine.core.data import from_data
from engine.core.fields import shapes
from engine.core.runtime.state import NOBODY
from engine.formats.native.scenario_file import bundled, load_scenario, scenario_from_data, scenario_text
from engine.stealers.game import GAME
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.ruleset import Rules
from tests.engine.stealers.table import Table

MISSIONS = [name for name in bundled() if name.startswith("stealers/")]
TUTORIAL = "stealers/basic-training"
MANUAL = (Path(__file__).parents[3] / "docs/rules-stealers.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", MISSIONS)
def test_a_mission_is_complete_and_has_no_problem(name):
    scenario = load_scenario(name)
    assert GAME.check(scenario) == []
    assert scenario.summary and scenario.briefing.marines and scenario.briefing.stealers
    assert scenario_text(scenario) == bundled()[name].read_text(encoding="utf-8")
    assert f"`{name.removeprefix('stealers/')}`" in MANUAL


def test_the_manuals_examples_load():
    scenario, stages, rules = map(json.loads, re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL))
    assert GAME.check(scenario_from_data(scenario)) == []
    assert len(scenario_from_data(scenario | stages).stages) == 2
    assert from_data(Rules, rules).weapons_of("veteran")[1].dice == 3


def test_the_manual_names_every_key_of_a_scenario_and_of_a_state():
    keys, seen, shapes_left = set(Table(">").state.view(NOBODY)), set(), list(shapes(StealersScenario).values())
    while shapes_left:
        shape = shapes_left.pop()
        shapes_left += shape.parts
        for model in set(shape.options) - seen if shape.form == "model" else ():
            seen.add(model)
            keys |= set(shapes(model))
            shapes_left += shapes(model).values()
    assert {key for key in keys | set(shapes(StealersScenario)) if f"`{key}`" not in MANUAL} == set()
