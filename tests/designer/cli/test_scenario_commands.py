import json

import pytest

from designer.cli.main import main

CORRIDOR = {
    "format": 1,
    "game": "stealers",
    "rows": ["......", "#####."],
    "pieces": [
        {"kind": "marine", "at": [0, 0], "facing": "E"},
        {"kind": "stealer", "at": [5, 0], "facing": "W"},
        {"kind": "blip", "at": [5, 1], "value": 2},
    ],
    "blips": {"per_turn": 0},
    "rules": {"command_points": {"min": 0, "max": 6}},
}


@pytest.fixture
def run(capsys, tmp_path):
    """Runs a command, with each dict among its arguments written to a file."""

    def run(*arguments):
        words = []
        for argument in arguments:
            if isinstance(argument, dict):
                (tmp_path / "given.json").write_text(json.dumps(argument))
                argument = tmp_path / "given.json"
            words.append(str(argument))
        return main(words), *capsys.readouterr()

    return run


def recording(*moves, **more):
    return {"format": 1, "scenario": CORRIDOR, "seed": 1, "moves": moves} | more


def test_list_names_the_bundled_scenarios(run):
    status, out, _ = run("list", "--json")
    assert status == 0
    assert {"id": "stealers/first-contact", "game": "stealers", "title": "First Contact"} in json.loads(out)


def test_check_passes_warnings_and_fails_errors(run):
    status, out, _ = run("check", CORRIDOR, "--json")
    assert (status, {problem["severity"] for problem in json.loads(out)["problems"]}) == (0, {"warning"})
    status, out, err = run("check", CORRIDOR | {"pieces": CORRIDOR["pieces"][:1] * 2}, "--json")
    assert status == 1
    assert "error" in {problem["severity"] for problem in json.loads(out)["problems"]}
    assert "given.json: pieces.1" in err


@pytest.mark.parametrize("content", ["", '{"format": 1, "ga', "[]", '{"format": 9}', '{"format": 1, "game": 3}'])
@pytest.mark.parametrize("command", ["check", "replay", "simulate"])
def test_an_unreadable_file_gets_one_line_and_exit_2(run, tmp_path, command, content):
    (tmp_path / "bad.json").write_text(content)
    status, out, err = run(command, tmp_path / "bad.json", "--json")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert "bad.json" in err


def test_a_mistyped_id_is_offered_the_nearest(run):
    status, _, err = run("check", "stealers/frist-contact")
    assert status == 2
    assert "stealers/first-contact" in err


def test_replay_forces_the_dice(run):
    status, out, _ = run("replay", recording("shoot 0,0 5,0", dice=[6, 1, 4]), "--json")
    position = json.loads(out)
    assert (status, position["dice_left"], position["state"]["kills"], position["outcome"]) == (0, 1, 1, None)


def test_replay_names_an_illegal_move_and_why(run):
    status, out, err = run("replay", recording("turn 0,0 N", "move 0,0 1,0"), "--json")
    assert (status, out) == (1, "")
    assert "move 2, “move 0,0 1,0”" in err


@pytest.mark.parametrize("as_json", [["--json"], []])
def test_the_stealers_view_shows_neither_cp_nor_an_offered_interrupt(run, as_json):
    moves = "end", "turn 5,0 N"
    poor, rich = (run("replay", recording(*moves, draws=[cp]), "--view", "stealers", *as_json) for cp in (0, 4))
    assert poor == rich
    assert run("replay", recording(*moves, draws=[4]), *as_json) != run(
        "replay", recording(*moves, draws=[0]), *as_json
    )


def test_with_no_display_the_window_points_to_the_commands(run, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    status, _, err = run()
    assert status == 2
    assert "deckplan --help" in err


def test_version(run):
    status, out, _ = run("--version")
    assert (status, out.split()[0]) == (0, "deckplan")
