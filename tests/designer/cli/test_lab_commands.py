import json
import os
import signal
import subprocess
import sys
from contextlib import nullcontext

import psutil
import pytest

from designer.cli import lab_run
from designer.cli.main import main
from engine import build
from engine.formats.native.scenario_file import read_scenario, save_scenario
from tests.engine.analysis.rigs import HERE, is_alive, lottery
from tests.engine.stealers.table import pictured


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in a folder that holds even.json, playing in this process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lab_run, "open_workers", lambda jobs, scheduler: nullcontext(HERE))
    save_scenario(lottery(title="[bold]Even"), "even.json")

    def run(line):
        code = main(line.split())
        return code, *capsys.readouterr()

    return run


def test_simulate_prints_one_json_value(run):
    code, out, _ = run("simulate even.json --games 40 --seed 3 --bot Marines=random --set blips.bag.3=0 --json")
    result = json.loads(out)
    assert code == 0 and result["games"] == 40 and result["wins"] == {"marines": 40, "stealers": 0, "draw": 0}
    assert result["reasons"] == {"alone": 40} and result["mean_turns"] == 1
    assert result["bots"] == {"marines": "random", "stealers": "standard"}
    assert result["moves"] >= 0 and result["seconds"] > 0 and result["compiled"] == build.is_compiled()


def test_a_later_deadline_that_is_set_lengthens_the_game_unless_the_turn_limit_is_set_too(run):
    save_scenario(pictured("<.", turn_limit=2, stages=[{"steps": [{"step": "survive", "turns": 2}]}]), "wait.json")
    line = "simulate wait.json --games 1 --json --set stages.0.steps.0.turns=4"
    assert [json.loads(run(line + more)[1])["mean_turns"] for more in ("", " --set turn_limit=3")] == [4, 3]


def test_simulate_reads_well_and_says_when_it_is_slow(run, monkeypatch):
    monkeypatch.setattr(build, "slow_notice", lambda: "The engine is slow: no C compiler was found.")
    code, out, err = run("simulate even.json --games 300")
    assert code == 0 and "[bold]Even: 300 games · bots: standard Marines against standard Stealers" in out
    assert "Looks even:" in out and "Skill is not yet checked." in out and "95% interval" in out
    assert "no C compiler" in err


@pytest.mark.parametrize("option", ["--check-skill", "--check-bots 200"])
def test_only_the_experts_make_it_fair(run, option):
    result = json.loads(run(f"simulate even.json --games 300 {option} --json")[1])
    assert result["verdict"]["word"] == "Fair" and result["verdict"]["text"] == result["headline"]
    assert result["verdict"]["experts_agree"] and len(result["other_bots"]) == 3


def test_compare_sweep_and_what_matters(run):
    same = json.loads(run("compare even.json even.json --games 30 --json")[1])
    assert (same["difference"], same["interval"]) == (0, [0, 0])
    assert json.loads(run("compare even.json even.json --set-b blips.bag.3=0 --games 60 --json")[1])["interval"][0] > 0
    points = json.loads(run("sweep even.json --vary blips.bag.1=0..1 --games 20 --json")[1])["points"]
    assert [point["values"] for point in points] == [{"blips.bag.1": 0}, {"blips.bag.1": 1}]
    assert points[0]["wins"] == {"marines": 0, "stealers": 20, "draw": 0}
    assert "Door at 2,4" in run("simulate even.json --what-matters --games 5")[1]


def test_tune_writes_the_scenario_but_not_over_another(run, tmp_path):
    line = "tune even.json --vary blips.bag.1=1,9 --target 0.9 --games 100 -o tuned.json --json"
    result = json.loads(run(line)[1])
    assert result["values"] == {"blips.bag.1": 9} and result["reached"]
    assert result["interval"][0] < result["rate"] < result["interval"][1]
    assert read_scenario(tmp_path / "tuned.json").blips.bag == {1: 9, 3: 1}
    (tmp_path / "tuned.json").write_text("mine")
    assert run(line)[0] == 2 and (tmp_path / "tuned.json").read_text() == "mine"
    assert run(line + " --force")[0] == 0


def test_suggest_writes_the_best(run, tmp_path):
    line = "suggest even.json --change map --games 3000 --target 1 -o new.json --json"
    best = json.loads(run(line)[1])["suggestions"][0]
    assert 0.9 < best["interval"][0] < best["rate"] and all(text.endswith(".") for text in best["changes"])
    assert read_scenario(tmp_path / "new.json").rows != lottery().rows


def test_counts_of_pieces_can_be_varied(run):
    points = json.loads(run("sweep even.json --vary count.marine=0..1 --set blips.bag.3=0 --games 20 --json")[1])[
        "points"
    ]
    assert [point["wins"]["marines"] for point in points] == [0, 20]


def test_exports(run, tmp_path, qapp):
    assert run("simulate even.json --games 20 --export a.csv --export a.json --export a.html")[0] == 0
    assert (tmp_path / "a.csv").read_text().startswith("figure,")
    assert json.loads((tmp_path / "a.json").read_bytes())["games"] == 20
    assert "data:image/png;base64," in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("simulate even.json --games 0", 2, "--games"),
        ("simulate even.json --jobs 0", 2, "--jobs"),
        ("simulate even.json --games 5 --precision 0.1", 2, "not both"),
        ("simulate even.json --precision 2", 2, "0.02 is ±2 points"),
        ("simulate even.json --bot expert", 2, "SIDE=NAME"),
        ("simulate even.json --bot crew=expert", 2, "marines and stealers"),
        ("simulate even.json --bot marines=clever", 2, "random, standard, expert"),
        ("simulate even.json --bot marines=standard+no-hats", 2, "no-overwatch"),
        ("simulate intruder/halcyon-station --bot intruder=expert", 2, "the rules move it"),
        ("simulate even.json --set blips.per_trun=2", 2, "per_turn"),
        ("simulate even.json --set turn_limit=-1", 2, "even.json: --set turn_limit"),
        ("simulate even.json --set pieces.0.at=[0,0]", 1, "even.json: pieces"),
        ("simulate even.json --export a.xls", 2, ".csv"),
        ("simulate even.json --export nowhere/a.csv", 2, "no such folder"),
        ("simulate absent.json", 2, "absent.json"),
        ("compare even.json intruder/halcyon-station", 2, "cannot be compared"),
        ("suggest even.json --change doors", 2, "map, pieces, values"),
        ("tune even.json --vary count.marin=1..2", 2, "count.marine"),
        ("tune even.json --vary count.marine=150", 2, "from 0 to 100"),
        ("sweep even.json", 2, "--vary"),
        ("sweep even.json --vary turn_limit=4..1", 2, "lowest first"),
        ("sweep even.json --vary turn_limit=1 --vary turn_limit=2", 2, "twice"),
        ("sweep even.json --vary turn_limit=1..99 --vary blips.start=1..99", 2, "the limit is 1,000"),
        ("tune even.json --vary turn_limit=1..4 --target 50", 2, "0.5 is half"),
    ],
)
def test_bad_usage_gets_a_clear_error(run, line, code, words):
    found, out, err = run(line)
    assert (found, out) == (code, "") and words in err and "Traceback" not in err


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group, as a terminal does")
def test_ctrl_c_keeps_what_was_played_and_leaves_no_process(tmp_path):
    save_scenario(lottery(), tmp_path / "even.json")
    command = [sys.executable, "-m", "designer", "simulate", tmp_path / "even.json", "--games=999999999", "--jobs=1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "process_group": 0}
    with subprocess.Popen([*command, "--json"], env=os.environ | {"DECKPLAN_PURE": "1"}, **pipes) as process:
        try:
            assert b"plain Python" in process.stderr.readline()  # it comes with the first games
            workers = psutil.Process(process.pid).children(recursive=True)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    result = json.loads(out)
    assert process.returncode == 130 and result["games"] > 0 and not result["finished"]
    assert err.decode() == f"deckplan: stopped after {result['games']:,} games\n"
    assert workers and not any(is_alive(worker.pid) for worker in workers)
