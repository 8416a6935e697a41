from PySide6.QtTest import QTest

from designer.lab.experts import ExpertGames
from engine.analysis.running.batch import Sample
from engine.analysis.running.trial import Trial
from engine.analysis.skill import with_experts
from engine.analysis.studies.simulate import Simulation
from tests.engine.analysis.rigs import brief, lottery, won
from tests.journeys.analysing import PATIENCE
from tools.driver import LEFT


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


def test_the_gauge_gives_no_range_from_a_figure_to_itself(user):
    gauge, trial = user.window.gauge, Trial(lottery())
    gauge.sample = Sample(trial, won(200, 0))
    experts = Sample(with_experts(trial), won(40, 0))
    user.window.context.service(ExpertGames).remember(Simulation(gauge.sample, other_bots=(experts,)))
    assert "Marines 100% (the same with more skill)" in gauge.accessibleName()
