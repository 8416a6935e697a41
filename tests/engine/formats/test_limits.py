"""Whatever is saved opens."""

import os

import pytest

from engine.core.errors import DataError, FileError
from engine.core.paths import with_value
from engine.core.recording import Note, Recording
from engine.formats import files
from engine.formats.native.limits import check_edit
from engine.formats.native.presets import save_preset
from engine.formats.native.recording_file import save_recording
from engine.formats.native.scenario_file import save_scenario
from engine.formats.pack.model import About, Member, Pack
from engine.formats.pack.writer import pack_files
from tests.engine.analysis.rigs import lottery

GOOD = lottery()
HUGE = "x" * files.MAX_FILE


def nested(depth):
    condition = {"test": "all", "of": []}
    trigger = lottery(objectives=[{"name": "deep", "condition": condition, "effects": []}]).objectives[0]
    for _ in range(depth):
        trigger = trigger.replace(condition=trigger.condition.replace(of=(trigger.condition,)))
    return trigger


PAST_A_LIMIT = {
    "1,001 entries": lambda: GOOD.replace(objectives=GOOD.objectives[:1] * 1001),
    "16 MB": lambda: GOOD.replace(notes=HUGE),
    "60 characters": lambda: GOOD.replace(pieces=(GOOD.pieces[0].replace(name="x" * 61),)),
    "5,000": lambda: GOOD.replace(rows=("." * 100,) * 51),
    "nested": lambda: GOOD.replace(objectives=(nested(40),)),
    "half of a character": lambda: GOOD.replace(title="\ud800"),
}


@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_what_would_not_open_is_neither_edited_in_nor_written(cause, tmp_path):
    bad = PAST_A_LIMIT[cause]()
    with pytest.raises(DataError, match=cause):
        check_edit(GOOD, bad)
    with pytest.raises(FileError, match=cause):
        save_scenario(bad, tmp_path / "a.json")
    with pytest.raises(FileError, match=cause):
        save_recording(Recording.model_construct(scenario=bad), tmp_path / "a.json")
    assert not any(tmp_path.iterdir())


def test_a_model_that_is_set_by_path_is_held_to_the_limits():
    with pytest.raises(DataError, match="nested"):
        with_value(GOOD, "objectives.0", nested(40))


def test_notes_presets_and_packs_keep_to_the_size_limit(tmp_path):
    with pytest.raises(FileError, match="16 MB"):
        save_recording(Recording(scenario=GOOD, notes=(Note(text=HUGE),)), tmp_path / "a.json")
    with pytest.raises(FileError, match="16 MB"):
        save_preset(GOOD, HUGE, tmp_path / "a.json")
    with pytest.raises(DataError, match="16 MB"):
        pack_files(Pack(About(description=HUGE), (Member(GOOD, b"{}", "a"),)))


@pytest.mark.parametrize(("denials", "content"), [(3, "new"), (99, "old")])
def test_a_write_waits_briefly_for_a_file_that_another_program_holds(denials, content, tmp_path, monkeypatch):
    path, replace, waits = tmp_path / "a.json", os.replace, []
    path.write_text("old")

    def held(source, target):
        if len(waits) < denials:
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(files.time, "sleep", waits.append)
    if content == "old":
        with pytest.raises(FileError, match="access is denied"):
            files.write_atomically(path, "new")
    else:
        files.write_atomically(path, "new")
    assert (path.read_text(), list(tmp_path.iterdir())) == (content, [path])
