"""The funnel of stages, and triggers that never fire."""

from engine import api
from engine.analysis.findings.simulation import simulation_report
from tests.engine.stealers.table import pictured

# A lone Marine who cannot move stands in the room from the start, and can never get to the store.
STUCK = pictured(
    "<#.",
    regions=[{"name": "room", "squares": [[0, 0]]}, {"name": "store", "squares": [[2, 0]]}],
    stages=[
        {"steps": [{"step": "hold", "region": "room", "turns": 2}, {"step": "reach", "region": "store"}]},
        {"steps": [{"step": "reach", "region": "store", "words": "Raid the store"}]},
    ],
    objectives=[
        {"name": "chime", "when": "turn-start", "effects": [{"do": "message"}]},
        {"name": "ambush", "condition": {"test": "kills"}, "effects": [{"do": "message"}]},
    ],
    turn_limit=3,
)


def test_the_report_follows_the_stages_and_names_a_trigger_that_never_fired():
    report = simulation_report(api.simulate(STUCK, games=30, jobs=1))
    assert (report.data["triggers"]["chime"], report.data["triggers"]["ambush"]) == (1, 0)
    assert [list(stage.values())[1:] for stage in report.data["stages"]] == [[1, 1, 2, 1], [1, 0, None, None]]
    texts = [finding.text.partition(" Try ")[0] for finding in report.findings]
    assert "Stage 1 is never done by way of “Reach the store”." in texts
    assert "Stage 2, “Raid the store”, is reached in 100% of games, but never done." in texts
    assert "The trigger “ambush” never fired in 30 games." in texts
    funnel = next(figure for figure in report.figures if figure.id == "funnel")
    assert [mark.value for mark in funnel.marks] == [1, 1, 0, 0]


def test_a_trap_that_the_bots_avoid_is_not_called_idle():
    report = simulation_report(api.simulate(api.load_scenario("intruder/the-draught"), games=100, jobs=1))
    assert report.data["triggers"]["adrift"] == 0
    assert not [finding for finding in report.findings if "never fired" in finding.text]


def test_games_from_a_position_give_no_advice_on_what_went_before():
    game = api.Playthrough(STUCK)
    for _ in range(4):
        game.play("end")
    texts = " ".join(each.text for each in simulation_report(api.simulate(game.recording(), games=30, jobs=1)).findings)
    assert "but never done" in texts
    assert not [words for words in ("no obstacle", "by way of", "never fired", "never used") if words in texts]
