"""Missions in stages, built from cards and clicks on the map."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine import api
from engine.core.briefing import words_of
from engine.formats.native.scenario_file import load_scenario, parse_scenario, scenario_text
from engine.games import all_games
from tests.engine.stealers.table import Table, gate, pictured
from tools.driver import LEFT

SHIP = pictured("#########...", "<<<<<...+...", "#########...", entries=[gate("11,0", "E", "A")], cp=3)


class ClickCounter(QObject):
    def __init__(self):
        super().__init__()
        self.clicks = 0

    def eventFilter(self, watched, event):
        self.clicks += (
            event.type() == QEvent.Type.MouseButtonPress and event.spontaneous() and not isinstance(watched, QWindow)
        )
        return False


def add(user, template, *places):
    user.press("Add an objective")
    user.pick_from_menu(template)
    for place in places:
        user.click(place)


def open_objectives(user, scenario):
    user.window.open_scenario(scenario)
    user.command("objectives page")
    return user.mode.pages["objectives"]


def sentences(page):
    return [card.sentence.text() for card in page.steps.values()]


def test_reach_the_control_room_then_get_three_marines_out(user):
    user.window.open_scenario(SHIP)
    counter, tabs = ClickCounter(), user.mode.page_tabs
    QApplication.instance().installEventFilter(counter)
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(2).center())
    add(user, "Reach a place", "9,1")
    QTest.keyClicks(QApplication.focusWidget(), "Control room")
    add(user, "Escape", "0,1")
    QApplication.instance().removeEventFilter(counter)
    assert counter.clicks == 7
    assert sentences(user.mode.pages["objectives"]) == ["Reach the Control room", "Get three Marines out"]
    mission = user.scenario
    assert "counter" not in scenario_text(mission)
    assert not [problem for problem in api.check(mission) if problem.where.startswith("stages")]

    table = Table(scenario=mission).do("exit 0,1; move 1,1 0,1; exit 0,1; move 2,1 1,1; move 1,1 0,1; exit 0,1")
    assert table.outcome == ("stealers", "too-few-to-escape")

    played = api.simulate(mission, games=4, jobs=1)
    assert played.wins["marines"] == 4
    assert played.triggers == {"place-reached": 1, "escaped": 1, "too-few-to-escape": 0}
    first, second = played.stages
    assert 1 < first.done.mean_turn <= second.done.mean_turn and second.done.mean_alive == 5


def test_a_template_stays_one_thing_when_edited(user):
    page = open_objectives(user, SHIP)
    add(user, "Escape", "0,1")
    card = page.steps["stages.0.steps.0"]
    user.fill(card.form.field("marines").spin, 4)
    user.fill(card.form.field("by_turn").spin, 40)
    assert (card.sentence.text(), user.scenario.turn_limit) == ("Get four Marines out by turn 40", 40)
    assert card.notes.text() == "It fails if fewer than four Marines can still get out."
    user.fill(card.form.field("words").line, "Run for it")
    assert sentences(page) == ["Run for it"]


def test_alternatives_places_pieces_and_ways_are_picked_on_the_map(user):
    page = open_objectives(user, SHIP)
    add(user, "Visit several places", "9,1")
    user.drag("5,1", "6,1")
    user.press("That is all")
    user.press("Open…")
    user.click("6,1")
    assert page.banner.isVisible()
    user.click("11,0")
    user.press("Add another step to this stage")
    user.pick_from_menu("Kill quota")
    add(user, "Protect a named piece", "4,1")
    assert words_of(user.scenario, user.scenario.stages[0]) == "Visit Room 1 and Area 1, or kill 20 Stealers"
    assert sentences(page)[2] == "Keep Marine 1 alive"
    assert user.scenario.entries[0].shut and page.steps["stages.0.steps.0"].notes.text() == "Then entry point A opens."
    user.choose(page.stages[0].needs, "All, in any order")
    assert user.scenario.stages[0].needs == "all"


def test_escape_gives_up_a_pick_and_one_undo_takes_back_a_step_with_its_place(user):
    page = open_objectives(user, SHIP)
    add(user, "Hold a place")
    user.keys("Esc")
    assert user.scenario == SHIP and not page.banner.isVisible()
    add(user, "Hold a place", "9,1")
    user.document.undo_stack.undo()
    assert user.scenario == SHIP and not page.steps


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_every_template_can_be_added_and_saved(user, game):
    scenario = SHIP if game.id == "stealers" else load_scenario("intruder/the-draught").replace(throughout=())
    page = open_objectives(user, scenario)
    templates = [*game.steps(), *game.provisos()]
    for template in templates:
        add(user, template.label)
        if page.banner.isVisible():
            user.click("0,1" if game.id == "stealers" else next(room.id for room in scenario.rooms if " " in room.name))
            page.banner.stop()
        assert type(list(page.steps.values())[-1].part) is template
    assert parse_scenario(scenario_text(user.scenario).encode(), "saved") == user.scenario
    game.check(user.scenario)


def test_the_playtest_ticks_off_steps_and_marks_the_current_one(user, qtbot):
    open_objectives(user, SHIP)
    add(user, "Reach a place")
    user.drag("5,1", "6,1")
    user.press("Open…")
    user.click("8,1")
    add(user, "Escape", "0,1")
    assert user.scenario.locked_doors == ((8, 1),)
    user.window.context.settings.setValue("playtest/speed", "Instant")
    user.keys("F5")
    playing, checklist = user.mode.playing, user.mode.panels.checklist
    qtbot.waitUntil(lambda: playing.is_idle)
    assert [line.status for line in checklist.lines] == ["current", "later"]
    assert [step.places for step in checklist.marks.steps] == [("5,1", "6,1")]
    for spot in ("4,1", "5,1"):
        user.click(spot)
        qtbot.waitUntil(lambda: playing.is_idle)
    assert [(line.status, line.count_text) for line in checklist.lines] == [("done", ""), ("current", "0 of 3 out")]
    assert [step.places for step in checklist.marks.steps] == [("0,1",)]
