"""Each drawing and placing tool, with the mouse and Tiled's keys."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from designer.base.theme import LIGHT
from designer.canvas.rulers import RULER_WIDTH
from engine.stealers.edits.geometry import rectangle
from engine.stealers.scenario.sections import section_at, sections_of
from tests.engine.stealers.test_edits import EMPTY, board, mission
from tests.journeys.drawing import at, edit, field, said, steps, type_in
from tools.driver import CTRL, LEFT, PLAIN, RIGHT, SHIFT


@pytest.fixture
def blank(user):
    return edit(user, EMPTY)


@pytest.fixture
def designer(user):
    return edit(user, mission())


def test_a_stroke_is_previewed_and_is_one_step_and_a_cancelled_one_is_none(blank):
    blank.drag(at(0, 0), at(4, 0), at(4, 2))
    blank.click(at(7, 2), SHIFT)
    assert blank.scenario.rows == (".....###", "####.###", "####....") and steps(blank) == 2
    blank.drag(at(0, 4), at(3, 4), release=False)
    assert blank.document.shown.tile((3, 4)) == "." and blank.scenario.tile((3, 4)) == "#"
    blank.keys("Escape")
    blank.qtbot.mouseRelease(blank.view.viewport(), LEFT, PLAIN, blank.pixel(at(3, 4)))
    blank.drag(at(0, 0), at(2, 0))
    assert blank.document.shown is blank.scenario and steps(blank) == 2


def test_the_view_holds_still_as_the_board_grows_and_on_undo(designer):
    def flamer():
        return designer.pixel(at(*designer.scenario.pieces[0].at))

    before = flamer()
    designer.keys("B")
    designer.drag(at(0, 2), at(-3, 2), at(-3, -2))
    assert designer.scenario.pieces[0].at == (5, 4)
    assert [row[:4] for row in designer.scenario.rows[:5]] == [".###"] * 4 + ["...."]
    for key in ("", "Ctrl+Z", "Ctrl+Y", "Ctrl+Z"):
        designer.keys(*key.split())
        assert (flamer() - before).manhattanLength() <= 2
    assert designer.scenario == mission()


def test_line_rectangle_fill_and_eraser(blank):
    blank.keys("P")
    blank.drag(at(0, 0), at(3, 3), keys=SHIFT)
    blank.keys("L")
    blank.drag(at(3, 0), at(7, 2), keys=SHIFT)
    assert blank.scenario.rows == ("........", ".##.###.", ".##.###.", "....####")
    messages = said(blank)
    blank.keys("F")
    blank.click(at(5, 1))
    blank.click(at(1, 1))
    assert "floor all round" in messages[0] and blank.scenario.rows[1] == "....###."
    blank.keys("E")
    blank.drag(at(4, 0), at(7, 2), keys=SHIFT)
    blank.drag(at(0, 3), at(3, 3))
    blank.keys("B")
    blank.click(at(1, 1), CTRL)
    assert blank.scenario.rows == ("....", ".#..", "....")


def test_a_drag_stops_at_the_limit_and_says_why(user):
    messages = said(edit(user, EMPTY, (40, 40), 0.1))
    user.keys("P")
    user.drag(at(0, 0), at(90, 80))
    assert "5,000" in messages[-1] and 1000 < len(list(user.scenario.floor())) <= 5000


def test_the_eraser_takes_a_thing_and_leaves_its_floor(designer):
    designer.keys("E")
    designer.drag(at(2, 2), at(6, 2))
    designer.click(at(3, -1))
    designer.click(at(0, 2))
    assert designer.scenario.rows[2] == "........." and not designer.scenario.entries
    assert [piece.kind for piece in designer.scenario.pieces] == ["brute"] and designer.scenario.zones


def test_a_stamp_rotates_and_flips(blank):
    blank.keys("T")
    blank.press("Long corner")
    blank.keys("Z", "X")
    blank.click(at(0, 1))
    assert blank.scenario.rows == (".#", ".#", "..") and len(blank.scenario.sections) == 1


def test_sections_are_split_merged_and_found_again(user):
    edit(user, board("." * 10)).keys("C")
    user.drag(at(3, 0), at(6, 0))
    assert sorted(map(len, sections_of(user.scenario))) == [3, 3, 4]
    user.press("Merge")
    user.drag(at(2, 0), at(3, 0))
    assert len(section_at(user.scenario, (0, 0))) == 7
    user.press("Find all automatically")
    assert not user.scenario.sections


def test_doors_entry_points_and_exits(user):
    edit(user, board("......", "##.###")).keys("D")
    for tile in "+/.":
        user.click(at(4, 0))
        assert user.scenario.tile((4, 0)) == tile
    user.keys("N")
    user.click(at(0, 0))
    user.click(at(3, 0) + QPointF(0, -15))
    user.keys("U")
    user.click(at(2, 2))
    assert [(e.id, e.at, e.side) for e in user.scenario.entries] == [("A", (0, 0), "W"), ("B", (3, 0), "N")]
    assert [(way.at, way.side) for way in user.scenario.exits] == [((2, 1), "S")]


@pytest.mark.parametrize("key", ["N", "U"], ids=["entry point", "exit"])
def test_a_way_at_the_edge_of_a_fitted_map_stays_in_sight(user, key):
    edit(user, board("." * 30)).keys(key)
    user.view.zoom_to_fit()
    user.click(at(0, 0) - QPointF(15, 0))
    assert [way.side for way in (*user.scenario.entries, *user.scenario.exits)] == ["W"]
    assert user.pixel(user.view.renderer.bounds().topLeft()).x() >= RULER_WIDTH


def test_pieces_of_every_kind_on_squares_lurking_and_to_be_deployed(designer):
    designer.keys("M")
    designer.press("Sergeant")
    designer.drag(at(3, 3), at(1, 3))
    designer.press("To be deployed")
    designer.click(at(1, 2))
    designer.keys("K")
    designer.press("Brute")
    designer.click(at(3, -1))
    designer.hover(at(7, 3))
    designer.keys("Z")
    designer.click(at(7, 3))
    designer.keys("I")
    designer.click(at(6, 1))
    designer.fill(field(designer, "Value"), 3)
    designer.click(at(6, 3))
    assert [(p.kind, p.at or p.entry or p.zone, p.facing, p.value) for p in designer.scenario.pieces[4:]] == [
        ("sergeant", (3, 3), "W", None),
        ("sergeant", "dock", "N", None),
        ("brute", "A", "N", None),
        ("brute", (7, 3), "E", None),
        ("blip", (6, 1), "N", None),
        ("blip", (6, 3), "N", 3),
    ]


def test_a_squad_in_one_click_on_the_floor_or_in_a_zone(user):
    edit(user, board("." * 12)).keys("Q")
    user.click(at(0, 0))
    assert {(piece.at, piece.facing) for piece in user.scenario.pieces} == {((x, 0), "E") for x in range(5)}
    user.keys("O")
    user.drag(at(6, 0), at(11, 0))
    user.keys("Q")
    user.click(at(8, 0))
    assert [piece.zone for piece in user.scenario.pieces[5:]] == ["Zone 1"] * 5 and steps(user) == 3


def test_regions_and_labels(designer):
    designer.keys("G")
    designer.click(at(6, 1))
    designer.drag(at(3, 0), at(3, 1), keys=SHIFT)
    designer.drag(at(8, 1), at(8, 3), keys=CTRL)
    designer.fill(field(designer, "Name"), "Bridge")
    region = designer.scenario.regions[1]
    assert (region.name, set(region.squares)) == ("Bridge", {(3, 0), (3, 1), *rectangle((6, 1), (7, 3))})
    assert steps(designer) == 4
    designer.view.setFocus()
    designer.keys("A")
    designer.click(at(1, 5))
    type_in(designer, "<b>Aft</b> & below")
    assert designer.scenario.labels[1].text == "<b>Aft</b> & below" and designer.view.hasFocus()


def test_the_context_menu_offers_what_fits_the_square(designer):
    designer.click(at(5, 2), button=RIGHT)
    designer.pick_from_menu("Open the door")
    designer.click(at(8, 3), button=RIGHT)
    designer.pick_from_menu("Add an exit")
    assert designer.scenario.tile((5, 2)) == "/" and designer.scenario.exits[1].at == (8, 3)


def test_every_tool_and_overlay_shows_something_under_the_mouse(user):
    edit(user, board(*["......."] * 2, ".#.....", "......."))
    user.window.context.set_theme(LIGHT)
    for key in "BLPFETCDNUQMIKGOA":
        user.keys(key)
        user.hover(at(12, 8))
        away = user.view.grab().toImage()
        user.hover(at(6, 3))
        square = user.view.mapFromScene(user.view.renderer.shape("6,3")).boundingRect().toRect()
        assert user.view.grab().toImage().copy(square) != away.copy(square), key
    user.keys("N")
    user.click(at(6, 0))
    user.keys("R")
    user.click(at(3, 1))
    pictures = [user.view.grab().toImage()]
    for key in "1Z234":
        user.keys(key)
        picture = user.view.grab().toImage()
        assert picture not in pictures, key
        pictures.append(picture)
    assert steps(user) == 1


def test_a_stroke_at_the_edge_scrolls_the_map_and_stops_with_the_release(user, qtbot):
    edit(user, EMPTY)
    beyond = user.view.to_scene(QPointF(user.view.width() + 40, user.pixel(at(6, 3)).y()))
    user.drag(at(6, 3), beyond, release=False)
    drawn = user.document.shown.width
    qtbot.waitUntil(lambda: user.document.shown.width > drawn + 1)
    QTest.mouseRelease(user.view.viewport(), LEFT, PLAIN, user.view.rect().center())
    middle = user.view.middle()
    qtbot.wait(80)
    assert user.scenario.width > drawn + 1 and steps(user) == 1 and user.view.middle() == middle


def test_the_seams_of_a_stroke_are_drawn_once_the_mouse_rests(user, qtbot):
    edit(user, EMPTY).drag(at(0, 0), at(9, 0))
    qtbot.waitUntil(lambda: len(user.view.renderer.seams.lines) == 1)
