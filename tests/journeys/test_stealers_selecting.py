"""Selecting, arranging, the clipboard and the inspector."""

import pytest

from engine.stealers.edits.geometry import rectangle
from tests.engine.stealers.test_edits import EMPTY, board, mission
from tests.journeys.drawing import at, edit, field, said, steps, type_in
from tools.driver import CTRL, SHIFT


@pytest.fixture
def designer(user):
    return edit(user, mission())


def selected(user):
    return user.mode.editor.selection


def test_click_band_add_and_take_away(designer):
    designer.drag(at(9, 4), at(6, 1))
    assert selected(designer).floor == set(rectangle((6, 1), (8, 3)))
    designer.click(at(3, 3), SHIFT)
    designer.drag(at(9, 4), at(7, 1), keys=CTRL)
    assert selected(designer).floor == {(3, 3), (6, 1), (6, 2), (6, 3)}
    designer.double_click(at(7, 3))
    assert len(selected(designer).floor) == 10
    designer.keys("Escape")
    assert not selected(designer) and steps(designer) == 0


def test_a_room_is_dragged_turned_and_deleted_and_undo_brings_the_selection_back(designer):
    designer.drag(at(9, 4), at(6, 1))
    room = selected(designer)
    designer.drag(at(7, 2), at(10, 2))
    designer.keys("Down", "Z")
    assert (designer.scenario.pieces[1].at, designer.scenario.pieces[1].facing) == ((11, 4), "N")
    assert designer.scenario.regions[0].squares == ((10, 3), (10, 4))
    designer.keys("Y")
    assert designer.scenario.pieces[1].at == (11, 2)
    designer.keys("Del")
    assert designer.scenario.width == 6
    designer.keys(*["Ctrl+Z"] * 5)
    assert designer.scenario == mission() and selected(designer) == room


def test_things_are_dragged_without_their_floor(designer):
    messages = said(designer)
    designer.drag(at(2, 2), at(2, 4))
    assert "needs floor" in messages[-1] and steps(designer) == 0
    designer.drag(at(2, 2), at(3, 3))
    designer.drag(at(3, -1), at(9, 3))
    designer.drag(at(5, 0), at(0, 0))
    scenario = designer.scenario
    assert (scenario.pieces[0].at, scenario.labels[0].at, scenario.rows) == ((3, 3), (0, 0), mission().rows)
    assert (scenario.entries[0].at, scenario.entries[0].side) == ((8, 3), "E")


def test_a_copy_floats_into_another_tab_and_can_be_turned_first(designer):
    designer.drag(at(9, 4), at(5, 1))
    designer.keys("Ctrl+X")
    assert designer.scenario.width == 5
    edit(designer, EMPTY).keys("Ctrl+V", "Escape")
    designer.click(at(1, 1))
    assert steps(designer) == 0
    designer.keys("Ctrl+V", "X")
    designer.click(at(1, 1))
    scenario = designer.scenario
    assert scenario.rows == ("...#", "...+", "...#") and scenario.regions[0].name == "goal"
    assert (scenario.pieces[0].at, scenario.pieces[0].facing) == ((0, 0), "E") and "brute" in scenario.rules.kinds
    designer.keys("Ctrl+D")
    assert designer.scenario.rows[1] == "...+...+"


def test_the_inspector_edits_a_piece(designer):
    designer.click(at(2, 2))
    designer.fill(field(designer, "Shots"), 12)
    designer.fill(field(designer, "Name"), "Brand")
    designer.press("South")
    flamer = designer.scenario.pieces[0]
    assert (flamer.ammo, flamer.name, flamer.facing, steps(designer)) == (12, "Brand", "S", 3)
    designer.choose(field(designer, "Kind"), "Sergeant")
    designer.choose(field(designer, "Starts"), "To be deployed in dock")
    designer.click(at(0, 2))
    designer.press("More about it")
    designer.choose(field(designer, "Placed by"), "Stealer player")
    piece = designer.scenario.pieces[0]
    assert (piece.kind, piece.at, piece.zone, piece.deployed_by) == ("sergeant", None, "dock", "stealers")


def test_the_inspector_edits_an_entry_point_and_refuses_a_bad_name(designer):
    designer.double_click(at(3, -1))
    type_in(designer, "vent")
    assert designer.scenario.objectives[1].effects[2].entry == "vent" and steps(designer) == 1
    designer.fill(field(designer, "Name"), "#")
    assert field(designer, "Name").text() == "vent"
    for button in ("Starts shut", "East", "Add a Stealer", "Remove"):
        designer.press(button)
    entry = designer.scenario.entries[0]
    assert (entry.id, entry.shut, entry.side) == ("vent", True, "E")
    assert [piece.kind for piece in designer.scenario.pieces if piece.entry == "vent"] == ["stealer"]


def test_deleting_a_region_says_which_objective_went_with_it(designer):
    messages = said(designer)
    designer.press("Region “goal”")
    designer.press("Delete")
    assert "“burnt”" in messages[-1] and [trigger.name for trigger in designer.scenario.objectives] == ["alarm"]


def test_a_broken_file_can_be_mended_in_the_window(user):
    pieces = [{"kind": "ogre", "at": [3, 2]}, {"kind": "marine", "zone": "nowhere"}]
    edit(user, board("....", pieces=pieces, exits=[{"at": [6, 0], "side": "E"}]))
    user.press("Remove")
    user.drag(at(3, 2), at(1, 0))
    user.choose(field(user, "Kind"), "Marine")
    user.drag(at(7, 0), at(3, 0))
    assert not [problem for problem in user.document.problems if problem.severity == "error"]


def test_a_target_that_loses_its_floor_is_a_problem_until_it_is_drawn_again(designer):
    def complaints():
        return [problem for problem in designer.document.problems if "“goal”" in problem.message]

    designer.drag(at(9, 4), at(7, 1))
    designer.keys("Del")
    assert complaints()
    designer.press("Region “goal”, with no squares")
    designer.keys("G")
    designer.drag(at(6, 1), at(6, 2))
    assert [region.squares for region in designer.scenario.regions] == [((6, 1), (6, 2))] and not complaints()


@pytest.mark.parametrize(("spot", "landing", "effect"), [((5, 2), (4, 2), 0), ((3, -1), (3, 0), 2)])
def test_cutting_a_door_or_an_entry_point_and_pasting_it_keeps_what_the_objectives_do_to_it(
    designer, spot, landing, effect
):
    kept = list(mission().objectives[1].effects)
    cut = kept.pop(effect)
    designer.click(at(*spot))
    designer.keys("Ctrl+X")
    assert list(designer.scenario.objectives[1].effects) == kept
    designer.keys("Ctrl+V")
    designer.click(at(*landing))
    back = cut.replace(at=landing) if cut.do == "set-door" else cut
    assert designer.scenario.objectives == (
        mission().objectives[0],
        mission().objectives[1].replace(effects=(*kept[:effect], back, *kept[effect:])),
    )


def test_an_objective_that_a_cut_took_comes_back_in_its_place(user):
    burnt, alarm = mission().objectives
    scenario = mission().replace(
        objectives=(alarm.replace(condition=burnt.condition, effects=alarm.effects[:1]), burnt)
    )
    edit(user, scenario).click(at(5, 2))
    user.keys("Ctrl+X")
    assert user.scenario.objectives == (burnt,)
    user.keys("Ctrl+V")
    user.click(at(5, 2))
    assert user.scenario == scenario


def test_objectives_follow_a_copy_to_another_tab_and_are_not_doubled_in_their_own(designer):
    designer.drag(at(9, 4), at(5, 1))
    designer.keys("Ctrl+C", "Ctrl+D")
    assert designer.scenario.objectives == mission().objectives
    other = board("..", regions=[{"name": "goal", "squares": [[0, 0]]}], objectives=[{"name": "burnt"}])
    lines = said(edit(designer, other))
    designer.keys("Ctrl+V")
    designer.click(at(3, 1))
    burnt, own, alarm = designer.scenario.objectives
    assert (burnt.name, burnt.condition.region, own) == ("burnt 2", "goal 2", other.objectives[0])
    assert [effect.at for effect in alarm.effects] == [(2, 1), (4, 0)] and "“burnt 2”" in lines[-1]


def test_the_whole_map_takes_every_objective_along(user):
    scenario = mission().replace(
        objectives=(*mission().objectives, mission().objectives[0].replace(name="free", condition=None))
    )
    edit(user, scenario).keys("Ctrl+A", "Ctrl+C")
    edit(user, EMPTY).keys("Ctrl+V")
    user.click(at(4, 2))
    assert user.scenario.objectives == scenario.objectives


def test_a_cut_region_brings_back_effects_on_squares_that_stayed(user):
    burnt, alarm = mission().objectives
    scenario = mission().replace(objectives=(alarm.replace(condition=burnt.condition),))
    edit(user, scenario).press("Region “goal”")
    user.keys("Ctrl+X")
    assert not user.scenario.objectives
    user.keys("Ctrl+V")
    user.click(at(7, 2))
    assert user.scenario == scenario
