import json
from pathlib import Path

import pytest

from engine import api
from engine.core.errors import DataError
from engine.formats.native import migration
from engine.formats.native.presets import save_preset
from engine.formats.native.recording_file import recording_text
from engine.formats.native.scenario_file import scenario_from_data
from engine.formats.pack.reader import read_pack
from engine.formats.pack.writer import pack_files

FIRST = Path(__file__).parents[3] / "samples" / "format-1"
BARE = {"game": "stealers", "rows": ["..."]}


def test_every_kind_of_file_is_written_again_as_format_2(tmp_path):
    recording = api.load_recording(FIRST / "stealers.recording.json")
    save_preset(recording.scenario, "House", tmp_path / "preset.json")
    game = json.loads(recording_text(recording))
    manifest = json.loads(pack_files(read_pack(FIRST / "two.deckpack").pack)["manifest.json"])
    preset = json.loads((tmp_path / "preset.json").read_bytes())
    assert [data["format"] for data in (game, game["scenario"], manifest, preset)] == [2] * 4


def test_a_step_applies_only_to_older_files_of_its_kind(monkeypatch):
    monkeypatch.setitem(migration._STEPS, 1, {"scenario": lambda data: {"author": "Old"} | data})
    assert scenario_from_data(BARE | {"format": 1}).author == "Old"
    assert scenario_from_data(BARE | {"format": 2}).author == ""
    assert migration.migrated({"format": 1}, "preset") == {"format": 2}


@pytest.mark.parametrize("number", [0, -1, 1.5, True, None, "one", [1]])
def test_what_is_no_format_is_refused(number):
    with pytest.raises(DataError, match="is not a format"):
        scenario_from_data(BARE | {"format": number})
