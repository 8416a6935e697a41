"""Presets, recordings and boxes that were edited by hand."""

import json
from pathlib import Path

import pytest

from engine.core.errors import FileError
from engine.formats.native.box_file import load_box
from engine.formats.native.presets import preset_name, with_preset
from engine.formats.native.recording_file import load_recording
from engine.formats.native.scenario_file import bundled, load_scenario

MISSION = load_scenario("stealers/first-contact")
RECORDING = Path(__file__).parents[3] / "samples" / "format-2" / "iron-vigil.game.json"


@pytest.fixture
def typed(tmp_path):
    def write(data):
        (tmp_path / "mine.json").write_text(json.dumps({"format": 2} | data), encoding="utf-8")
        return tmp_path / "mine.json"

    return write


@pytest.mark.parametrize("name", [None, ""])
def test_a_preset_needs_no_name_and_no_exact_spelling_of_its_game(typed, name):
    file = typed({"game": " Stealers ", "name": name, "rules": {"guard": True}})
    assert with_preset(MISSION, file).rules.guard and preset_name(file) == "mine"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"game": "stealers", "Rules": {"guard": True}}, 'the nearest known one is "rules"'),
        ({"game": "stealers."}, 'the nearest known one is "stealers"'),
        ({"game": "intruder"}, "for another game"),
        ({"rules": {}}, '"game" is missing'),
    ],
)
def test_a_faulty_preset_is_refused_with_the_cause(typed, data, cause):
    with pytest.raises(FileError, match=cause):
        with_preset(MISSION, typed(data))


def test_another_scenario_serves_as_a_preset():
    other = bundled()["stealers/iron-vigil"]
    assert with_preset(MISSION, other).rules == load_scenario(other).rules != MISSION.rules


def test_every_kind_of_file_may_name_its_schema(typed):
    schema = {"$schema": "any.schema.json"}
    assert load_recording(typed(schema | json.loads(RECORDING.read_bytes()))) == load_recording(RECORDING)
    assert load_box(typed(schema | {"doors": 3})).doors == 3
    assert with_preset(MISSION, typed(schema | {"game": "stealers", "rules": {"guard": True}})).rules.guard
