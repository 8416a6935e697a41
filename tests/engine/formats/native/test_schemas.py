import json
import zipfile
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from designer.base.assets import RESOURCES
from engine.formats.native.scenario_file import bundled, scenario_text
from tests.engine.intruder.generate import random_scenario as random_ship
from tests.engine.stealers.generate import random_scenario as random_board
from tools.schemas import schemas

SAMPLES = Path(__file__).parents[3] / "samples" / "format-1"
PUBLISHED = {path: json.loads(path.read_bytes()) for path in (RESOURCES / "schemas").iterdir()}
REGISTRY = Registry().with_resources((path.name, Resource.from_contents(data)) for path, data in PUBLISHED.items())


def objections(kind, content):
    validator = Draft202012Validator(REGISTRY.contents(f"{kind}.schema.json"), registry=REGISTRY)
    return [error.message[:200] for error in validator.iter_errors(json.loads(content))]


def test_the_published_schemas_are_those_of_the_models():
    assert schemas() == PUBLISHED, "run `python -m tools.schemas`"


@pytest.mark.parametrize("name", bundled())
def test_bundled_scenarios_pass(name):
    assert objections(name.split("/")[0], bundled()[name].read_bytes()) == []


@pytest.mark.parametrize("generate", [random_board, random_ship])
def test_generated_scenarios_pass(generate):
    for scenario in map(generate, range(10)):
        assert objections(scenario.game, scenario_text(scenario)) == []


def test_the_other_kinds_of_file_pass():
    for name in ("stealers.recording.json", "intruder.recording.json", "stealers.preset.json"):
        assert objections(name.split(".")[1], (SAMPLES / name).read_bytes()) == []
    with zipfile.ZipFile(SAMPLES / "two.deckpack") as pack:
        assert objections("manifest", pack.read("manifest.json")) == []


def test_a_misspelt_key_does_not_pass():
    scenario = json.loads((SAMPLES / "stealers.scenario.json").read_bytes()) | {"rules": {"kindz": {}}}
    assert "kindz" in objections("stealers", json.dumps(scenario))[0]
    assert objections("recording", json.dumps({"format": 1, "scenario": scenario}))
    assert objections("preset", json.dumps({"format": 1, "game": "stealers", "rules": scenario["rules"]}))
