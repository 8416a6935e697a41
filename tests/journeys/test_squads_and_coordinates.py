"""Squads in the editor and the playtest, the numbers round the map, and the card beside it."""

from PySide6.QtCore import QPoint, QRect

from designer.canvas.rulers import Grid, numbered
from engine.stealers.scenario.model import Squad
from tests.engine.stealers.table import pictured
from tests.journeys.drawing import at, edit, field


def test_squads_are_named_and_marked_and_reach_the_roster(gamer):
    edit(gamer, pictured("." * 12))
    gamer.keys("Q")
    gamer.click(at(4, 0))
    gamer.fill(field(gamer, "Call it"), "Hammer")
    gamer.choose(field(gamer, "Mark it"), "Star")
    gamer.click(at(11, 0))
    assert gamer.scenario.squads == (Squad(name="Alpha"), Squad(name="Hammer", marking="star"))
    gamer.view.setFocus()
    gamer.keys("R")
    gamer.click(at(*gamer.scenario.pieces[0].at))
    gamer.choose(field(gamer, "Squad"), "Hammer")
    gamer.fill(field(gamer, "Squad's name"), "Anvil")
    gamer.keys("F5")
    gamer.settle()
    roster = gamer.playing.table.panel().squad
    assert [roster.topLevelItem(row).text(1) for row in range(10)] == ["Alpha"] * 4 + ["Anvil"] * 6


def test_the_rulers_number_the_floor_and_thin_out_when_squares_are_small(gamer):
    gamer.begin(pictured("#####", "##>..", "##..."))
    assert gamer.view.renderer.grid() == Grid(range(2, 5), range(1, 3))
    assert [list(numbered(range(3, 12), side, 18)) for side in (9, 4)] == [[4, 6, 8, 10], [5, 10]]


def test_a_long_briefing_leaves_the_map_and_its_button_clear(gamer):
    gamer.begin(pictured(">....", briefing={"marines": "Hold the line. " * 400}))
    gamer.picture()
    card, view = (QRect(part.mapTo(gamer.window, QPoint()), part.size()) for part in (gamer.panels.card, gamer.view))
    assert gamer.panels.card.isVisible() and not card.intersects(view) and gamer.window.rect().contains(card)
