"""Files that a release saved open, whole, in every later one. Add to tests/samples, and never change what is there."""

import json
from pathlib import Path

import pytest

from engine import api
from engine.core.data import to_data
from engine.formats.native.presets import with_preset
from engine.formats.native.scenario_file import scenario_from_data
from engine.formats.pack.reader import read_pack
from tools.mutants import faults

FIRST = Path(__file__).parents[3] / "samples" / "format-1"
SECOND = FIRST.with_name("format-2")
both_games = pytest.mark.parametrize("game", ["stealers", "intruder"])


def frozen(name):
    return json.loads((FIRST / name).read_bytes())


def holds(now, then):
    """A later release may add keys, and writes its own format number."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items() if key != "format")
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@both_games
def test_a_scenario_opens_whole(game):
    scenario = api.load_scenario(FIRST / f"{game}.scenario.json")
    assert holds(json.loads(json.dumps(to_data(scenario, whole=True))), frozen(f"{game}.scenario.json"))
    assert api.check(scenario) == []


@pytest.mark.parametrize(("game", "map_key"), [("stealers", "rows"), ("intruder", "rooms")])
def test_the_format_fixes_every_default(game, map_key):
    bare = scenario_from_data({"format": 1, "game": game, map_key: []})
    assert holds(bare.model_dump(mode="json", by_alias=True), frozen(f"{game}.defaults.json"))


@pytest.mark.parametrize(
    ("game", "ending"), [("stealers", (7, "stealers", "too-few-to-escape")), ("intruder", (4, "crew", "captured"))]
)
def test_a_recording_replays_to_its_end_whatever_the_seed(game, ending):
    recording = api.load_recording(FIRST / f"{game}.recording.json")
    end = api.Playthrough(recording).position()
    assert (end["turn"], *end["outcome"].values()) == ending
    assert api.Playthrough(recording.replace(seed=5)).position() == end
    assert [note.text for note in recording.notes] == ["A remark, with an é."]


def test_a_pack_opens_whole():
    pack = read_pack(FIRST / "two.deckpack").pack
    assert (pack.about.title, pack.about.licence) == ("Two", "MIT")
    assert [member.content for member in pack.members] == [
        (FIRST / f"{game}.scenario.json").read_bytes() for game in ("stealers", "intruder")
    ]
    assert pack.members[1].recordings == ((FIRST / "intruder.recording.json").read_bytes(),)


def test_a_preset_applies():
    changed = with_preset(api.load_scenario("stealers/first-contact"), FIRST / "stealers.preset.json")
    assert changed.rules == api.load_scenario(FIRST / "stealers.scenario.json").rules


@pytest.mark.parametrize(("game", "map_key"), [("stealers", "rows"), ("intruder", "rooms")])
def test_format_2_fixes_every_default(game, map_key):
    bare = scenario_from_data({"format": 2, "game": game, map_key: []})
    then = json.loads((SECOND / f"{game}.defaults.json").read_bytes())
    assert holds(bare.model_dump(mode="json", by_alias=True), then)


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("black-box", (4, "stealers", "object-lost")),
        ("below-decks", (16, "marines", "place-reached")),
        ("iron-vigil", (5, "stealers", "object-lost")),
        ("nine-lives", (11, "intruder", "too-many-dead")),
        ("the-companys-man", (16, "crew", "ship-cleared")),
    ],
)
def test_a_game_of_format_2_opens_whole_and_replays_from_its_seed(name, ending):
    file = SECOND / f"{name}.game.json"
    recording = api.load_recording(file)
    now = json.loads(json.dumps(to_data(recording.scenario, whole=True)))
    assert holds(now, json.loads(file.read_bytes())["scenario"])
    end = api.Playthrough(recording).position()
    assert (end["turn"], *end["outcome"].values()) == ending


def test_a_pack_and_a_preset_of_format_2_open():
    pack = read_pack(SECOND / "five.deckpack").pack
    assert (pack.about.title, len(pack.members)) == ("Five", 5)
    changed = with_preset(api.load_scenario("stealers/first-contact"), SECOND / "stealers.preset.json")
    assert changed.rules == api.load_recording(SECOND / "iron-vigil.game.json").scenario.rules


def test_damaged_files_get_clear_errors(tmp_path):
    tried, found = faults(10, tmp_path)
    assert found == []
    assert tried == 24 * 10
