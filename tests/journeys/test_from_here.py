"""From a position in a playtest: to the lab, to a new scenario, and on to an edited map."""

import pytest
from PySide6.QtWidgets import QApplication

from engine.formats.native.scenario_file import load_scenario
from tests.engine.stealers.table import pictured


def test_a_scenario_from_here_holds_a_blips_value_only_if_asked(gamer):
    gamer.begin(pictured(">..+.3"))
    gamer.make("move 0,0 1,0")
    first = gamer.window.workspace
    for answer, value in (("Make it", None), ("Make it, and show me the secrets", 3)):
        gamer.window.show_document(first.document)
        gamer.press("From here")
        with gamer.answering(answer) as said:
            gamer.pick_from_menu("Make a scenario from here…")
        assert "drawn again" in said[0] and gamer.window.workspace is not first
        assert [(piece.at, piece.value) for piece in gamer.scenario.pieces] == [((1, 0), None), ((5, 0), value)]


def test_a_scenario_can_start_where_the_turn_did_so_that_no_ap_are_given_twice(gamer):
    gamer.begin(pictured(">...."))
    gamer.make("move 0,0 1,0")
    gamer.press("From here")
    with gamer.answering("Use the start of this turn", "Make it") as said:
        gamer.pick_from_menu("Make a scenario from here…")
    assert ["full AP" in text for text in said] == [True, False] and gamer.scenario.pieces[0].at == (0, 0)


@pytest.mark.parametrize("name", ["stealers/basic-training", "intruder/the-draught"])
def test_the_lab_plays_on_from_here_and_its_games_can_be_watched(gamer, qtbot, name):
    gamer.begin(load_scenario(name))
    gamer.then("Ctrl+Return")
    here, seen = gamer.session.recording(here=True), gamer.playing.position
    gamer.window.workspace._build("analyse").plan_form.amount.setCurrentText("6")
    gamer.keys("Shift+F6")
    lab = gamer.mode
    qtbot.waitUntil(lambda: lab.report is not None and not lab.question.is_running, timeout=60_000)
    assert (lab.report.trial.position, lab.report.trial.viewer, lab.view.position) == (here, 0, seen)
    gamer.press("Watch a game")
    with qtbot.waitSignal(lab.watch_asked, timeout=60_000):
        pick = lab.report.picks[0]
        gamer.pick_from_menu(
            next(
                text
                for text in (action.text() for action in QApplication.activePopupWidget().actions())
                if text.startswith(pick.title)
            )
        )
    assert (gamer.session.at, gamer.playing.viewer, gamer.session.fault) == (len(here.moves), 0, None)
    gamer.keys("Ctrl+End")
    assert gamer.session.state.turn == pick.examples[0].ending.turns
    gamer.keys("F6")
    gamer.press("Analyse the whole game")
    assert lab.view.position is None and lab.start is None


def test_moves_are_replayed_on_an_edited_map_as_far_as_they_go(gamer):
    gamer.begin(pictured(">...."))
    for move in ("move 0,0 1,0", "move 1,0 2,0", "move 2,0 3,0"):
        gamer.make(move)
    gamer.keys("F4")
    gamer.document.edit(pictured("##>..+."), "Edit")
    gamer.then("F5")
    gamer.press("Replay my moves on the new map", gamer.panels.banner)
    assert gamer.moves == ["move 2,0 3,0", "move 3,0 4,0"] and gamer.session.scenario == gamer.scenario
    assert gamer.panels.banner_text.text().startswith("2 of 3 moves")
