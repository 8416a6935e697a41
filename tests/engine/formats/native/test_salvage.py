import json

import pytest

from engine.core.errors import FileError
from engine.core.recording import Recording
from engine.formats.native.recording_file import load_recording, recording_text
from engine.formats.native.salvage import salvage_recording
from tests.engine.stealers.table import pictured

MOVES = ("move 0,0 1,0", "shoot 1,0 4,0", "shoot 1,0 4,0", "end")
TEXT = recording_text(Recording(scenario=pictured(">...W"), dice=(1, 2, 3, 4), moves=MOVES, seats={"marines": "Ann"}))


@pytest.fixture
def salvaged(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "game.json"
        path.write_text(text, encoding)
        with pytest.raises(FileError) as failure:
            load_recording(path)
        return salvage_recording(path, failure.value)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_cut_short_keeps_its_whole_moves(salvaged, encoding):
    recording = salvaged(TEXT[: TEXT.rindex("1,0 4,0")].replace("\n", "\r\n"), encoding)
    assert recording.moves == MOVES[:2] and recording.dice == (1, 2, 3, 4)
    assert "cut short" in recording.cause


def test_a_move_that_is_no_text_ends_it(salvaged):
    recording = salvaged(json.dumps(json.loads(TEXT) | {"moves": [MOVES[0], 42, *MOVES[2:]]}))
    assert recording.moves == MOVES[:1] and "42" in recording.cause
    assert recording.seats == {"marines": "Ann"}


def test_an_impossible_die_ends_it_at_the_move_that_rolls_it(salvaged):
    recording = salvaged(json.dumps(json.loads(TEXT) | {"dice": [1, 2, 3, 7]}))
    assert recording.moves == MOVES[:2]
    assert recording.cause.startswith("entry 4 of “dice” is 7")


@pytest.mark.parametrize(
    "text",
    ["", "[]", TEXT[: TEXT.index('"pieces"')], TEXT.replace('"format": 2', '"format": 3', 1), '{"moves": ["end"]}'],
)
def test_without_a_whole_scenario_of_our_format_there_is_nothing_to_salvage(salvaged, text):
    assert salvaged(text) is None


def test_a_cut_at_any_point_gives_a_start_of_the_game_or_nothing(salvaged):
    lengths = set()
    for end in range(TEXT.index('"seed"'), len(TEXT) - 2, 3):
        if recording := salvaged(TEXT[:end]):
            assert recording.moves == MOVES[: len(recording.moves)]
            lengths.add(len(recording.moves))
    assert lengths == {1, 2, 3, 4}
