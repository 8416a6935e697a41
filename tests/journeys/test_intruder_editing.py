"""Each of Intruder's tools, and its inspector, with real mouse and key events."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.base.theme import LIGHT
from designer.intruder.draw.figures import STEP
from engine.formats.native.scenario_file import load_scenario
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario.model import Link, Scenario
from engine.intruder.scenario.wandering import chances_after
from tests.engine.intruder.small_ship import SHIP
from tests.journeys.drawing import field
from tests.journeys.shipyard import at, opened
from tools.driver import CTRL, RIGHT, SHIFT


def lying(user, room, family):
    return next(square.center() for piece, square in user.view.renderer.squares(room) if piece.look.family == family)


def ends(user):
    return [(*link.between, link.kind) for link in user.scenario.links]


@pytest.fixture
def ship(user):
    return opened(user, SHIP)


def test_the_room_tool_adds_and_joins_rooms_a_stroke_to_a_step(user):
    opened(user, Scenario())
    user.click(at(0, 0))
    user.keys("4")
    user.click(at(2.3, 0.2))
    user.keys("2")
    user.drag(at(2, 0), at(6, 0), at(6, 2))
    assert [room.at for room in user.scenario.rooms] == [(0, 0), (2, 0), (4, 0), (6, 0), (6, 2)]
    assert [room.kind for room in user.scenario.rooms] == ["room", "lab", *["corridor"] * 3]
    assert (len(user.scenario.links), user.document.undo_stack.count()) == (4, 3)
    user.drag(at(0, 4), at(4, 4), release=False)
    user.keys("Esc")
    QTest.mouseRelease(user.view.viewport(), Qt.MouseButton.LeftButton)
    assert len(user.document.shown.rooms) == 5
    user.press("Join new rooms with a door")
    user.click(at(0, 2))
    assert (len(user.scenario.rooms), len(user.scenario.links)) == (6, 4)


def test_the_kind_tool(ship):
    ship.keys("F")
    ship.press("pick-airlock")
    ship.drag("bridge", "hall")
    assert [room.kind for room in ship.scenario.rooms] == ["airlock", "airlock", "lab"]


def test_doors_and_ducts_by_a_drag_or_two_clicks(ship):
    ship.keys("U")
    ship.drag("bridge", "lab")
    assert ends(ship)[2] == ("bridge", "lab", "duct")
    ship.keys("D")
    ship.drag("bridge", at(-3, 3))
    ship.click("lab")
    ship.click("bridge")
    assert ends(ship)[2:] == [("bridge", "lab", "door")]
    assert ship.document.undo_stack.count() == 2


def test_a_die_is_dragged_or_clicked_to_another_exit(ship):
    def die(face):
        return ship.view.renderer.dice("hall", 27)[face].center()

    ship.keys("T")
    ship.click(at(2, 0))
    ship.drag(die(6), "bridge")
    ship.drag(die(2), at(2, 0))
    ship.click(die(1))
    assert ship.scenario.rooms[1].exits == ("lab", None, "lab", None, None, "bridge")
    ship.choose(field(ship, "Exit 4"), "Bridge")
    assert ship.scenario.rooms[1].exits[3] == "bridge"
    ship.press("Share evenly")
    assert ship.scenario.rooms[1].exits is None


def test_placing_crew_items_and_counters(ship):
    ship.keys("C", "3")
    ship.click(at(2, 0))
    ship.keys("I", "2")
    ship.click(at(0, 0))
    ship.click(lying(ship, "hall", "crew"))
    assert (ship.scenario.crew[2].role, ship.scenario.crew[2].items) == ("engineer", ("blaster",))
    assert (ship.scenario.items[1].kind, ship.scenario.items[1].room) == ("blaster", "bridge")
    ship.keys("H", "3")
    ship.press("Face up from the start")
    ship.drag("bridge", "hall", "lab")
    assert [(one.kind, one.face_up) for one in ship.scenario.counters[1:]] == [("animal", True)] * 3
    ship.keys("Shift+C")
    ship.click("lab")
    assert [member.id for member in ship.scenario.crew] == [f"c{number}" for number in range(1, 13)]


def test_the_eraser_takes_only_the_sort_of_thing_it_began_on(ship):
    ship.keys("E")
    ship.drag(lying(ship, "bridge", "crew"), lying(ship, "hall", "counter"), at(2, 2))
    assert (len(ship.scenario.crew), ship.scenario.counters, len(ship.scenario.rooms), len(ends(ship))) == (1, (), 3, 2)
    ship.click(QPointF(STEP, 0))
    assert ends(ship) == [("hall", "lab", "door")]
    ship.click(at(2, 2))
    assert (len(ship.scenario.rooms), ship.scenario.objectives) == (2, ())


def test_rooms_snap_as_they_are_dragged_and_never_land_on_another(ship):
    ship.drag(at(2, 2), at(4.6, 2.4))
    assert ship.scenario.rooms[2].at == (4, 2)
    ship.drag(at(4, 2), at(2, 0))
    assert ship.scenario.rooms[2].at != (2, 0)
    ship.drag(at(0, 0), at(0.3, 0.2), at(0, 0))
    assert ship.scenario.rooms[0].at == (0, 0)
    ship.keys("Left", "Shift+Down")
    assert ship.scenario.rooms[0].at == (-2, 1)


def test_selecting_by_click_and_box_and_dragging_pieces(ship):
    editor = ship.mode.editor
    ship.drag(at(-2, -1), at(3, 0.5))
    assert editor.selection.rooms == {"bridge", "hall"}
    ship.click(at(2, 2), SHIFT)
    ship.click(at(0, 0), CTRL)
    assert editor.selection.rooms == {"hall", "lab"}
    ship.click(lying(ship, "lab", "crew"))
    ship.click(lying(ship, "lab", "item"), SHIFT)
    ship.drag(lying(ship, "lab", "item"), at(0, 0))
    assert ship.scenario.crew[1].room == ship.scenario.items[0].room == "bridge"
    ship.keys("Del")
    assert (len(ship.scenario.crew), ship.scenario.items, editor.selection) == (1, (), Selection())


def test_turning_duplicating_and_pasting_into_another_tab(ship):
    ship.keys("Ctrl+A", "Z")
    assert [room.at for room in ship.scenario.rooms] == [(2, 0), (2, 2), (0, 2)]
    ship.keys("Shift+Z", "X", "Y")
    assert [room.at for room in ship.scenario.rooms] == [(2, 2), (0, 2), (0, 0)]
    ship.keys("Ctrl+D")
    assert len(ship.scenario.rooms) == 6
    ship.keys("Ctrl+X")
    assert len(ship.scenario.rooms) == 3
    opened(ship, Scenario()).keys("Ctrl+V")
    assert [len(part) for part in (ship.scenario.rooms, ship.scenario.links, ship.scenario.crew)] == [3, 2, 2]


def test_renaming_is_one_step_and_a_bad_id_is_refused(ship):
    said = []
    ship.window.context.said.connect(said.append)
    ship.double_click(at(2, 2))
    QTest.keyClicks(QApplication.focusWidget(), "Bio Deck")
    ship.keys("Return")
    assert (ship.scenario.rooms[2].name, ship.scenario.objectives[0].condition.room) == ("Bio Deck", "bio-deck")
    ship.fill(field(ship, "Id"), "hall")
    assert (field(ship, "Id").text(), said[-1]) == ("bio-deck", "Another room already has the id “hall”.")
    ship.view.setFocus()
    ship.keys("Ctrl+Z")
    assert (ship.scenario, field(ship, "Name").text()) == (SHIP, "Lab")


def test_the_inspector_edits_crew_links_and_counters(ship):
    ship.click(lying(ship, "bridge", "crew"))
    ship.fill(field(ship, "Name"), "Okafor")
    ship.fill(field(ship, "Id"), "skipper")
    ship.choose(field(ship, "Role"), "Engineer")
    ship.choose(field(ship, "Room"), "Lab")
    for item in ("Cage", "Dart gun", "Gas canister"):
        ship.choose(field(ship, "Give an item"), item)
    ship.press("Take it away")
    member = {"id": "skipper", "name": "Okafor", "role": "engineer", "room": "lab", "items": ("dart",)}
    assert ship.scenario.crew[0].model_dump(exclude={"differs"}) == member
    ship.click(QPointF(STEP, 0))
    ship.choose(field(ship, "Kind"), "Duct")
    assert ends(ship)[0] == ("bridge", "hall", "duct")
    ship.click(lying(ship, "hall", "counter"))
    ship.choose(field(ship, "Kind"), "Intruder")
    ship.press("Face up from the start")
    assert ship.scenario.counters[0].model_dump(exclude={"name"}) == {
        "room": "hall",
        "kind": "intruder",
        "face_up": True,
    }
    ship.window.context.set_theme(LIGHT)
    ship.click(lying(ship, "lab", "item"))
    ship.choose(field(ship, "Kind"), "Prod")
    assert ship.scenario.items[0].kind == "prod"


def test_with_nothing_selected_it_edits_the_pool_and_powers_and_mends_a_broken_file(user):
    opened(user, SHIP.replace(links=(*SHIP.links, Link(between=("lab", "gone")))))
    user.fill(field(user, "Animals"), 2)
    user.fill(field(user, "Multiplies in the deck"), 0)
    user.press("Immune to gas known")
    user.press("Mend")
    scenario = user.scenario
    assert (scenario.pool.animal, scenario.known_powers, scenario.links) == (2, ("gas-immune",), SHIP.links)
    assert "multiplies" not in scenario.powers


def test_context_menus(ship):
    ship.click(at(0, 0), button=RIGHT)
    ship.pick_from_menu("Add a hidden counter")
    ship.click(QPointF(STEP, 0), button=RIGHT)
    ship.pick_from_menu("Make it a duct")
    assert (ship.scenario.counters[1].room, ship.scenario.links[0].kind) == ("bridge", "duct")


def test_wandering_follows_the_slider_and_layout_is_one_step(user):
    station = load_scenario("intruder/halcyon-station")
    opened(user, station).press("Wandering")
    card = user.mode.editor.wandering
    QTest.keyClick(card.turns, Qt.Key.Key_PageUp)
    assert card.chances == chances_after(station, 8)
    assert f"after 8 turns: {card.chances['west']:.2%}" in user.view.tip_at(QPointF(user.pixel("west")))
    user.press("Lay out")
    assert user.scenario.rooms != station.rooms
    user.keys("Ctrl+Z")
    assert user.scenario == station


def test_a_chokepoint_is_marked_as_the_ship_grows(user, qtbot):
    opened(user, Scenario()).drag(at(-2, 0), at(6, 0), at(6, 4))
    qtbot.waitUntil(lambda: user.mode.editor.chokepoints.rooms == ["room-4"])
    assert "chokepoint" in user.view.tip_at(QPointF(user.pixel("room-4")))


def test_objectives_follow_their_room_through_a_cut_and_to_another_tab(ship):
    ship.click(at(2, 2))
    ship.keys("Ctrl+D")
    assert ship.scenario.objectives == SHIP.objectives
    ship.keys("Ctrl+Z")
    ship.click(at(2, 2))
    ship.keys("Ctrl+X")
    assert ship.scenario.objectives != SHIP.objectives
    ship.keys("Ctrl+V")
    assert ship.scenario.objectives == SHIP.objectives
    opened(ship, SHIP.replace(objectives=())).keys("Ctrl+V")
    assert ship.scenario.objectives[0].condition.room == ship.scenario.rooms[-1].id == "lab-2"
