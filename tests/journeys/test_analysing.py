import csv
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from designer.base.theme import LIGHT
from designer.lab import revisions, runner
from designer.lab.experts import ExpertGames
from designer.lab.runner import Runner
from engine import api
from engine.analysis.running.batch import Sample
from engine.analysis.running.summary import Ending
from engine.analysis.running.trial import Trial
from engine.analysis.skill import with_experts
from engine.analysis.studies.levers import Lever, lever_title, with_values
from engine.analysis.studies.simulate import Simulation
from engine.analysis.studies.sweep import Point
from engine.analysis.studies.target import Target
from engine.analysis.studies.tune import Tuning
from engine.core.errors import FileError
from engine.core.recording import replay
from engine.core.stage_edits import move_stage_up
from engine.stealers.edits import floor
from engine.stealers.edits.selection import Selection
from tests.engine.analysis.rigs import BUNDLED, brief, hidden_lottery, is_alive, lottery, won
from tests.engine.stealers.table import pictured
from tests.journeys.drawing import said
from tools.driver import LEFT, PLAIN

PATIENCE = 60_000
BOAT, DEADLINE = api.load_scenario("stealers/last-boat"), "stages.0.steps.0.by_turn"


class Threads(ThreadPoolExecutor):
    size = 1

    def __init__(self, *_size, **_options):
        super().__init__(1)


@pytest.fixture
def lab(user, qtbot, request, monkeypatch):
    """Uses Analyse mode. Unless the test asks for `real` workers they are threads, which start sooner."""
    if "real" not in request.fixturenames:
        monkeypatch.setattr(runner, "LocalPool", Threads)

    class Lab:
        def open(self, scenario, games):
            user.window.open_scenario(scenario)
            user.keys("F6")
            user.fill(user.mode.plan_form.amount.lineEdit(), games)
            return user.mode

        def turn_to(self, title):
            tabs = user.mode.tabs
            index = [tabs.tabText(index) for index in range(tabs.count())].index(title)
            QTest.mouseClick(tabs, LEFT, PLAIN, tabs.tabRect(index).center())

        def run(self):
            user.press(user.mode.run_button)
            self.wait()

        def wait(self):
            mode = user.mode
            qtbot.waitUntil(lambda: not mode.question.is_running, timeout=PATIENCE)
            qtbot.waitUntil(lambda: len(mode.charts.cards) == len(mode.report.figures if mode.report else ()))

        def click_mark(self, figure, index):
            chart = user.mode.charts.cards[figure].chart
            user.reach(chart)
            chart.grab()  # it is laid out as it is painted
            spot = chart.area_of(index).center().toPoint()
            QTest.mouseMove(chart.viewport(), spot)
            tip = QToolTip.text()
            QTest.mouseClick(chart.viewport(), LEFT, PLAIN, spot)
            return chart.figure.marks[index], tip

        def watch(self, entry):
            """Pick an entry of the open menu, and return the end of the game that Playtest then holds."""
            user.pick_from_menu(QApplication.activePopupWidget().actions()[entry].text())
            qtbot.waitUntil(lambda: user.window.workspace.mode_id == "playtest", timeout=PATIENCE)
            recording = user.mode.playing.session.recording()
            state = replay(recording, user.document.game.prepare(recording.scenario), logged=True).state
            user.keys("F6")
            return Ending(state.winner, state.reason, state.turn), state.log

    return Lab()


@pytest.fixture
def real():
    """Asks `lab` for worker processes."""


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


def test_compare_keeps_its_choice_among_namesakes_though_a_bundled_scenario_is_unreadable(user, lab, monkeypatch):
    def unreadable(game_id):
        raise FileError("first-contact.json", "is damaged")

    monkeypatch.setattr(revisions, "bundled_for", unreadable)
    for ones in (2, 3):
        user.window.open_scenario(lottery(ones))
    mode = lab.open(lottery(), "2")
    lab.turn_to("Compare")
    assert mode.compare.other.count() == 2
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


def test_charts_fill_in_cancel_keeps_them_and_closing_leaves_no_process(user, lab, real, qtbot):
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


def test_the_gauge_follows_edits_and_never_shows_a_stale_figure_as_current(user, lab, qtbot):
    gauge = user.window.gauge

    def settled():
        qtbot.waitUntil(lambda: gauge.sample is not None and not gauge.stale and not gauge.job, timeout=PATIENCE)
        return gauge.accessibleName()

    user.window.open_scenario(lottery(1, 19))
    assert not gauge.isVisible()
    user.command("Live balance gauge")
    assert "±2" in settled() and gauge.isVisible() and gauge.change is None
    first = gauge.sample

    user.document.edit(lottery(1, 0), "Only ones")
    assert gauge.stale and "out of date" in gauge.accessibleName()
    assert "Marines 100% ▲ +9" in settled()
    user.document.edit(user.scenario.replace(notes="Only words"), "Notes")
    assert not gauge.stale
    user.document.edit(user.scenario.replace(turn_limit=5), "Shorter")
    assert "no clear change" in settled()

    user.document.edit(lottery(0, 0), "Empty the bag")
    qtbot.waitUntil(lambda: "cannot be measured" in gauge.accessibleName())
    user.document.undo_stack.setIndex(0)
    assert "▼" in settled() and gauge.sample is first

    QTest.mouseClick(gauge, LEFT)
    assert user.window.workspace.mode_id == "analyse" and user.mode.question.job
    user.command("Live balance gauge")
    assert not gauge.isVisible() and not user.window.context.setting("gauge", True)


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


def test_the_lab_tells_the_plans_and_the_gauge_gives_no_verdict_without_one(user, lab, qtbot):
    mission = brief("stealers/first-contact")
    mode = lab.open(mission, "24")
    lab.run()
    assert mode.plans.isVisible() and mode.plans.texts[0].text().startswith("Burn “nest”")
    user.window.context.settings.setValue("gauge", True)
    user.document.edit(mission.replace(objectives=(), stages=(), throughout=()), "Delete the objectives")
    gauge = user.window.gauge
    qtbot.waitUntil(lambda: gauge.accessibleName() == "No verdict: the Marines have no way to win", timeout=PATIENCE)


def test_the_experts_play_in_a_pause_and_the_lab_says_what_the_gauge_does(user, lab, qtbot):
    gauge = user.window.gauge
    user.command("Live balance gauge")
    user.window.open_scenario(lottery())
    qtbot.waitUntil(lambda: gauge.accessibleName().startswith("Looks even"), timeout=PATIENCE)
    assert "skill not checked" in gauge.accessibleName()
    qtbot.waitUntil(lambda: gauge.verdict.is_fair and not gauge.experts_job, timeout=PATIENCE)
    assert gauge.accessibleName().startswith("Fair") and "by skill" in gauge.accessibleName()
    user.keys("F6")
    lab.wait()
    assert user.mode.banner.headline.text().startswith("Fair: ") and "bots" in user.mode.charts.cards
    assert user.mode.question.answer.summary.wins == gauge.sample.summary.wins
    lab.turn_to("Sweep")
    assert user.mode.plan_form.amount.currentText() == "1,000 games"
    lab.turn_to("Is it fair?")

    user.document.edit(lottery(2, 2), "More blips")
    assert gauge.verdict is None and "Fair" not in gauge.accessibleName()
    user.document.undo_stack.undo()
    qtbot.waitUntil(lambda: gauge.verdict is not None)
    assert gauge.verdict.is_fair


def test_a_long_verdict_gives_way_to_the_draws_in_the_gauge(user):
    gauge, trial = user.window.gauge, Trial(lottery())
    gauge.sample = Sample(trial, won(210, 600, 190))
    experts = Sample(with_experts(trial), won(30, 20, 10))
    user.window.context.service(ExpertGames).remember(Simulation(gauge.sample, other_bots=(experts,)))
    room = gauge.fontMetrics().horizontalAdvance(gauge.accessibleName())
    assert gauge.accessibleName().startswith("Uneven; skill favours the Marines")
    shown = [text for text, _ in gauge.words_within(room)]
    assert shown[0] == "Uneven" and shown[-2:] == ["Draw 19%", "±3"]


def test_suggest_from_the_verdict_with_a_lock_and_apply_as_one_step(user, lab, monkeypatch):
    mode = lab.open(lottery(1, 3), "200")
    monkeypatch.setattr(type(user.document.game), "suggest_games", 4000)
    lab.turn_to("Suggest")
    user.drag("0,1", "5,1")
    assert mode.suggest.locked == {f"{x},1" for x in range(6)}
    user.drag("5,1", "0,1")
    user.drag("3,0", "5,0")
    user.click("4,0")
    assert mode.suggest.locked == {"3,0", "5,0"}
    lab.turn_to("Is it fair?")
    lab.run()
    user.press("Suggest a change")
    assert mode.question is mode.suggest and mode.suggest.is_running
    user.press("Cancel")
    user.fill(mode.suggest.target, 100)
    lab.run()
    best = mode.suggest.answer.suggestions[0]
    assert {"3,0", "5,0"} <= set(mode.suggest.answer.wish.lock) and mode.map.isVisible()
    assert best.changes[0] in mode.suggest.list.cards[0].accessibleName()
    assert "Suggestion 1" in user.view.tip_at(user.pixel(best.edits[0].places[0]).toPointF())
    glass = QImage(user.view.viewport().size(), QImage.Format.Format_ARGB32)
    glass.fill(0)
    with QPainter(glass) as painter:
        user.view.overlays[-1].paint_on_glass(painter, glass.rect().toRectF())
    assert not glass.pixelColor(0, 0).alpha(), "the ghost must not dim the rulers under the glass"

    mode.suggest.list.cards[0].setFocus()
    assert mode.suggest.list.cards[0].hasFocus()
    renamed = user.scenario.replace(title="Renamed meanwhile")
    user.document.edit(renamed, "Rename")
    user.press("Apply")
    assert user.scenario == best.scenario.replace(title="Renamed meanwhile") and not mode.banner.warning.isVisible()
    user.document.undo_stack.undo()
    assert user.scenario == renamed


def test_locks_follow_their_squares_and_are_there_the_next_day(user, lab, tmp_path):
    mode = lab.open(lottery(), "200")
    lab.turn_to("Suggest")
    user.click("3,0")
    user.press(mode.suggest.kinds["door"])
    user.document.edit(floor.delete(user.scenario, Selection.of_floor([(3, 0)])).scenario, "Wall it up")
    assert not mode.suggest.locked
    user.document.undo_stack.undo()
    user.document.edit(floor.paint(user.scenario, [(3, -1)]).scenario, "Grow northwards")
    assert mode.suggest.locked == {"3,1"}

    user.document.save(tmp_path / "locked.json")
    user.window.close_tab(user.window.tab)
    user.window.context.file_asked.emit(tmp_path / "locked.json")
    user.keys("F6")
    assert user.mode is not mode and user.mode.suggest.locked == {"3,1"}
    assert [kind for kind, box in user.mode.suggest.kinds.items() if not box.isChecked()] == ["door"]
