import json
import os
import subprocess
import sys
import zipfile

import pytest
from pypdf import PdfReader

from designer.cli.main import main
from engine.core.recording import Recording
from engine.formats.native.recording_file import save_recording
from engine.formats.native.scenario_file import bundled, load_scenario, save_scenario
from engine.formats.pack.reader import read_pack

MISSION, SHIP = "stealers/first-contact", "intruder/halcyon-station"


@pytest.fixture
def run(qapp, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_command(line, expected=0):
        code = main(line.split())
        out, err = capsys.readouterr()
        assert code == expected, err
        return err if code else json.loads(out) if "--json" in line else out

    return run_command


def test_pack_and_unpack(run, tmp_path):
    save_recording(Recording(scenario=load_scenario(SHIP)), "game.json")
    packed = run(f"pack {SHIP} {MISSION} -o a.deckpack --title Two --license CC0 --recording game.json --notes --json")
    assert (packed["title"], packed["licence"]) == ("Two", "CC0")
    assert [listed["game"] for listed in packed["scenarios"]] == ["intruder", "stealers"]
    unpacked = run("unpack a.deckpack -o out --json")
    for name, listed in zip((SHIP, MISSION), unpacked["scenarios"], strict=True):
        assert (tmp_path / "out" / listed["file"]).read_bytes() == bundled()[name].read_bytes()
    assert (tmp_path / "out/recordings/halcyon-station.json").read_bytes() == (tmp_path / "game.json").read_bytes()
    assert (tmp_path / "out/thumbnails/first-contact.png").read_bytes().startswith(b"\x89PNG")
    assert "--force" in run("unpack a.deckpack -o out", 2)
    assert "--force" in run(f"pack {SHIP} -o a.deckpack", 2)
    run("unpack a.deckpack -o out --force")
    assert "not in the pack" in run(f"pack {MISSION} -o b.deckpack --recording game.json", 2)


def test_a_pack_can_be_added_to(run, tmp_path):
    run(f"pack {MISSION} -o a.deckpack --title Mine --sheets")
    before = read_pack(tmp_path / "a.deckpack").pack
    run(f"pack a.deckpack {SHIP} -o a.deckpack --version 2 --force")
    after = read_pack(tmp_path / "a.deckpack").pack
    assert (after.about, after.members[0], len(after.members)) == (
        before.about.replace(version="2"),
        *before.members,
        2,
    )


def test_nothing_is_written_for_bad_input(run, tmp_path):
    mission = load_scenario(MISSION)
    save_scenario(mission.replace(pieces=mission.pieces * 2), "bad.json")
    assert "bad.json: pieces" in run(f"pack {SHIP} bad.json -o a.deckpack", 1)
    assert "not a pack" in run("unpack bad.json -o out", 2)
    assert '"board"' in run(f"export {MISSION} -o a.pdf --part bord", 2)
    assert "players, designer" in run(f"export {SHIP} -o a.pdf --copy marines", 2)
    assert ".pdf" in run(f"export {SHIP} -o a.doc", 2)
    run(f"export {SHIP} -o a.pdf --square nan", 2)
    assert [path.name for path in tmp_path.iterdir()] == ["bad.json"]


def test_the_same_input_gives_the_same_bytes_anywhere_and_without_a_display(tmp_path):
    env = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    packs = []
    for folder, zone in (("here", "UTC0"), ("there", "JST-9")):
        (tmp_path / folder).mkdir()
        source, packs = tmp_path / folder / "mission.json", [*packs, tmp_path / folder / f"{folder}.deckpack"]
        save_scenario(load_scenario(MISSION), source)
        options = ["--sheets", "--reports", "--games", "4", "--jobs", str(len(packs))]
        command = [sys.executable, "-m", "designer", "pack", source, "-o", packs[-1], *options]
        subprocess.run(command, env=env | {"TZ": zone}, check=True, capture_output=True)
    assert packs[0].read_bytes() == packs[1].read_bytes()
    member = read_pack(packs[0]).pack.members[0]
    assert (member.balance.games, member.sheets[:4], member.report[:9]) == (4, b"%PDF", b"<!doctype")
    with zipfile.ZipFile(packs[0]) as archive:
        assert not any(os.fsencode(tmp_path) in archive.read(name) for name in archive.namelist())


def test_export_draws_by_extension(run, tmp_path):
    run(f"export {MISSION} -o a.PDF --paper Letter --part mission --part aid --ink-saving --copy marines")
    assert [page.mediabox[2:] for page in PdfReader(tmp_path / "a.PDF").pages] == [[612, 792]] * 2
    assert run(f"export {SHIP} -o a.png --theme dark --pixels 20 --json") == {"files": ["a.png"], "copy": "players"}
    run(f"export {SHIP} -o a.svg")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert b"Hydroponics" in (tmp_path / "a.svg").read_bytes()
    assert "--force" in run(f"export {SHIP} -o a.svg", 2)
