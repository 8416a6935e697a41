import csv
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.base.theme import LIGHT
from designer.lab.runner import Runner
from engine import api
from engine.analysis.running.batch import Sample
from engine.analysis.running.trial import Trial
from engine.analysis.studies.levers import Lever, lever_title, with_values
from engine.analysis.studies.sweep import Point
from engine.analysis.studies.target import Target
from engine.analysis.studies.tune import Tuning
from engine.core.stage_edits import move_stage_up
from engine.formats.native import scenario_file
from tests.engine.analysis.rigs import BUNDLED, brief, hidden_lottery, is_alive, lottery, won
from tests.engine.stealers.table import pictured
from tests.journeys.analysing import PATIENCE
from tests.journeys.drawing import said
from tools.driver import LEFT

BOAT, DEADLINE = api.load_scenario("stealers/last-boat"), "stages.0.steps.0.by_turn"


@pytest.mark.parametrize("name", BUNDLED)
def test_from_a_bar_and_a_hot_place_to_their_games(user, lab, name):
    mode = lab.open(brief(name).replace(turn_limit=10), "24")
    lab.run()
    assert "24 games" in mode.banner.basis.text() and "standard" in mode.banner.basis.text()
    assert user.window.minimumSizeHint().width() <= 1280 and user.window.minimumSizeHint().height() <= 720

    mark, tip = lab.click_mark("outcomes", 0)
    assert mark.label in tip
    assert lab.watch(2)[0] == mark.games.examples[1].ending

    heat = mode.map.heat
    place = max(heat.counts, key=lambda place: heat.counts[place].total)
    assert f"here: {heat.counts[place].total} " in user.view.tip_at(user.pixel(place).toPointF())
    user.click(place)
    assert any(event.kind == "death" and place in event.places for event in lab.watch(1)[1])

    user.press("Watch a game")
    assert lab.watch(-1)[0].turns == max(ending.turns for ending in mode.report.shares.endings)


def test_a_finding_shows_its_map_and_an_edit_makes_all_stale(user, lab):
    mode = lab.open(lottery(), "60")
    lab.run()
    lab.turn_to("All charts")
    never = next(row for row in mode.findings.rows if row.finding.aim == "floor")
    QTest.mouseClick(never, LEFT)
    assert mode.map.isVisible() and mode.map.choice.currentText() == "Hardly used"

    user.document.edit(user.scenario.replace(title="Only words"), "Rename")
    assert not mode.banner.warning.isVisible()
    user.document.edit(lottery(1, 0), "Empty the bag of threes")
    assert "Out of date" in mode.banner.warning.text() and mode.banner.warning.isVisible()
    assert all(card.chart.stale for card in mode.charts.cards.values()) and mode.map.stale
    user.press("Run again")
    lab.wait()
    assert not mode.banner.warning.isVisible() and "Marines win 100%" in mode.banner.headline.text()


def test_bots_restrictions_and_seed_are_the_users_to_choose(user, lab):
    mode = lab.open(lottery(), "±8 points")
    lab.run()
    user.choose(mode.plan_form.seats[1].bot, "Random bot")
    user.press("Marines restrictions")
    user.pick_from_menu("No overwatch")
    user.fill(mode.plan_form.seed, 7)
    lab.run()
    bots = "standard Marines (no overwatch) against random Stealers"
    assert mode.banner.basis.text().endswith(f"{bots} · seed\N{NO-BREAK SPACE}7")
    assert mode.report.shares.margin <= 0.08 and "bots" in mode.charts.cards


def test_mistakes_are_explained(user, lab):
    mode = lab.open(lottery(), "lots")
    user.press("Run")
    assert "“lots” is no amount" in mode.banner.warning.text()
    user.fill(mode.plan_form.amount.lineEdit(), "10")
    lab.turn_to("Sweep")
    user.fill(mode.question.levers.rows[0].values, "1..500")
    user.press(mode.run_button)
    assert mode.banner.warning.text().startswith("Blips › Each turn: ")
    user.document.edit(lottery(0, 0), "Empty the bag")
    user.press(mode.run_button)
    assert "mended in Design mode" in mode.banner.warning.text() and not mode.question.is_running


def test_pin_edit_and_compare(user, lab):
    mode = lab.open(lottery(), "100")
    lab.turn_to("Compare")
    user.press("Pin as it is now")
    lab.run()
    assert mode.banner.headline.text() == "No difference: the two are the same game."
    user.document.edit(lottery(9), "More ones")
    lab.run()
    assert "more often in B" in mode.banner.headline.text()
    assert mode.question.answer.a.trial.scenario == lottery()


def test_a_pin_is_still_there_when_the_file_is_opened_again(user, lab, tmp_path):
    lab.open(lottery(), "10")
    user.document.save(tmp_path / "mine.json")
    user.command("Pin this revision")
    user.keys("Ctrl+W")
    user.window.open_file(tmp_path / "mine.json")
    user.keys("F6")
    lab.turn_to("Compare")
    assert user.mode.question.other.currentText().startswith("The revision pinned")


def test_compare_keeps_its_choice_among_namesakes_though_a_bundled_scenario_is_unreadable(user, lab, monkeypatch, home):
    files = {"stealers/lost": home / "lost.json", "stealers/last-boat": scenario_file.bundled()["stealers/last-boat"]}
    monkeypatch.setattr(scenario_file, "bundled", lambda: files)
    for ones in (2, 3):
        user.window.open_scenario(lottery(ones))
    mode = lab.open(lottery(), "2")
    lab.turn_to("Compare")
    assert mode.compare.other.count() == 3 and mode.compare.other.itemText(2) == f"The bundled {BOAT.title}"
    user.choose(mode.compare.other, "The tab “Lottery” (2)")
    user.document.edit(lottery(9), "More ones")
    lab.run()
    assert mode.question.answer.a.trial.scenario == lottery(3)


def test_what_matters_points_at_the_map(user, lab):
    mode = lab.open(hidden_lottery(), "60")
    lab.turn_to("What matters?")
    lab.run()
    assert "Without the door at 2,1" in user.view.tip_at(user.pixel("2,1").toPointF())
    assert lab.click_mark("effects", 0)[0].places == ("2,1",)
    assert lab.watch(1)[0].reason in ("crowd", "alone")
    assert mode.report.figures[0].marks[-1].faint


def choose_lever(user, row, title, values):
    user.choose(row.path, title)
    user.fill(row.values, values)


def test_sweep_two_values_and_use_a_cell(user, lab):
    mode = lab.open(lottery(), "30")
    lab.turn_to("Sweep")
    choose_lever(user, mode.question.levers.rows[0], "Blips › The bag › 1", "1, 5")
    lab.run()
    assert mode.charts.cards["sweep"].chart.figure.kind == "curve"
    user.press("Add a value")
    choose_lever(user, mode.question.levers.rows[1], "Blips › The bag › 3", "1..3")
    lab.run()
    assert mode.charts.cards["sweep"].chart.figure.kind == "grid"
    lab.click_mark("sweep", 5)
    user.pick_from_menu("Use these values in the scenario")
    assert user.scenario == lottery(5, 3)


def test_a_sweep_offers_its_values_only_while_they_mean_the_same(user, lab):
    hold, survive = {"step": "hold", "region": "room"}, {"step": "survive", "turns": 2}
    room = {"name": "room", "squares": [[0, 0]]}
    mode = lab.open(pictured("<.", regions=[room], stages=[{"steps": [hold]}, {"steps": [survive]}]), "10")
    lab.turn_to("Sweep")
    choose_lever(user, mode.question.levers.rows[0], lever_title(user.scenario, "stages.0.steps.0.turns"), "1, 6")
    lab.run()
    for index, turns in enumerate((1, 6)):
        lab.click_mark("sweep", index)
        user.pick_from_menu("Use these values in the scenario")
        assert user.scenario.stages[0].steps[0].turns == turns
    user.document.edit(move_stage_up(user.scenario, 1), "Reorder")
    lab.click_mark("sweep", 1)
    menu = QApplication.activePopupWidget()
    assert "Use these values in the scenario" not in [action.text() for action in menu.actions()]
    menu.close()


def test_tune_and_apply_as_one_step(user, lab):
    mode = lab.open(lottery(2, 2), "100")
    lab.turn_to("Tune")
    user.fill(mode.question.target, 90)
    choose_lever(user, mode.question.levers.rows[0], "Blips › The bag › 1", "2, 9")
    choose_lever(user, mode.question.levers.rows[1], "Blips › The bag › 3", "1, 2")
    lab.run()
    user.press("Apply this change")
    assert user.scenario == lottery(9, 1) and not mode.banner.warning.isVisible()
    mode.tabs.setFocus()
    user.keys("Ctrl+Z")
    assert user.scenario == lottery(2, 2) and not user.document.undo_stack.canUndo()


def tuned(user, lab, scenario, values):
    """Tune's page, as if it had found these values."""
    mode = lab.open(scenario, "10")
    lab.turn_to("Tune")
    best = Point(values, Sample(Trial(with_values(scenario, values)), won(50, 50)))
    levers = tuple(Lever(path, (value,)) for path, value in values.items())
    mode.question.answer = Tuning(Trial(scenario), levers, Target(), (best,), best, best.sample, finished=True)
    mode.question.changed.emit()
    return mode


def test_tune_applies_after_a_rename_and_says_that_the_game_grew(user, lab):
    mode, lines = tuned(user, lab, BOAT, {DEADLINE: 22}), said(user)
    user.document.edit(BOAT.replace(title="Renamed"), "Rename")
    user.press("Apply this change")
    assert user.scenario == mode.question.answer.scenario.replace(title="Renamed")
    assert mode.apply_button.text() == "Applied" and not mode.banner.warning.isVisible()
    assert "to 22, so the turn limit grows from 15 to 22." in lines[-1]


def test_tune_applies_what_it_played_where_the_turn_limit_was_held(user, lab):
    mode = tuned(user, lab, BOAT, {DEADLINE: 22, "turn_limit": 15})
    user.press("Apply this change")
    assert user.scenario == mode.question.answer.scenario and user.scenario.turn_limit == 15


def test_exports(user, lab, tmp_path):
    mode = lab.open(lottery(title="<b>R&D"), "40")
    lab.run()
    user.window.context.set_theme(LIGHT)
    for name in ("chart.png", "chart.svg"):
        with user.answering(tmp_path / name):
            user.press(mode.charts.cards["length"].save_button)
    for name in ("map.png", "map.svg"):
        with user.answering(tmp_path / name):
            user.press("Save this heat map as a picture")
    for name, entry in (("all.html", "Export the report (HTML)…"), ("all.csv", "Export the figures (CSV)…")):
        user.press("Export")
        with user.answering(tmp_path / name):
            user.pick_from_menu(entry)
    with user.answering(tmp_path / "chart.jpg", "OK") as said:
        user.press(mode.charts.cards["length"].save_button)
    assert ".png or .svg" in said[0]

    picture = QImage(str(tmp_path / "chart.png"))
    across = {picture.pixelColor(x, picture.height() * 3 // 4).name() for x in range(picture.width())}
    assert LIGHT.sides[0] in across
    assert not QImage(str(tmp_path / "map.png")).isNull()
    for name, words in (("chart.svg", "Last turn"), ("map.svg", "40 games")):
        text = "".join(ElementTree.parse(tmp_path / name).getroot().itertext())
        assert words in text and "<b>R&D" in text
    assert "data:image/png" in (tmp_path / "all.html").read_text("utf-8")
    first = next(csv.DictReader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines()))
    assert int(first["games"]) == mode.report.shares.rate(0).count


def test_charts_fill_in_cancel_keeps_them_and_closing_leaves_no_process(user, lab, own_workers, qtbot):
    mode = lab.open(lottery(), "100000000")
    user.press("Run")
    qtbot.waitUntil(lambda: "outcomes" in mode.charts.cards, timeout=PATIENCE)
    assert mode.banner.basis.text().startswith("So far")
    user.press("Cancel")
    assert not mode.question.is_running and mode.banner.basis.text().startswith("Stopped early")
    assert mode.report.shares.games > 0

    user.press("Run")
    workers = user.window.context.service(Runner).pids()
    assert workers and all(map(is_alive, workers))
    user.window.close()
    assert not any(map(is_alive, workers))


@pytest.mark.needs_python
def test_the_window_starts_without_the_libraries_that_are_slow_to_load():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from designer.base.context import Context
from designer.base.home import home_folder
from designer.app.window import Window
app, window = QApplication([]), Window(Context(home_folder()))
assert not {"pyqtgraph", "numpy"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
