import pytest

from engine.core.edits import Refused
from engine.core.problems import errors_in
from engine.intruder.edits import clipboard, pieces, rooms
from engine.intruder.edits.moving import Lifted, delete, flip, rotate
from engine.intruder.edits.repairs import mended
from engine.intruder.edits.selection import Selection
from engine.intruder.game import GAME
from engine.intruder.scenario.layout import positions
from engine.intruder.scenario.model import MAX_PIECES, MAX_ROOMS, Item, Room, Scenario
from tests.engine.intruder.small_ship import SHIP

ALL = ["bridge", "hall", "lab"]


def test_a_new_room_is_named_for_its_kind_and_avoids_the_others():
    room = rooms.add_room(SHIP, (2, 2), "lab").rooms[-1]
    assert (room.id, room.name, room.at) == ("lab-2", "Lab 2", (4, 2))


def test_renaming_carries_every_reference_along():
    ship = rooms.set_name(SHIP, "lab", "Xeno #1 Lab")
    assert ship.rooms[2].id == ship.crew[1].room == ship.items[0].room == ship.links[1].between[1] == "xeno-1-lab"
    assert ship.rooms[1].exits[1] == ship.objectives[0].condition.room == "xeno-1-lab"


def test_an_id_of_the_designers_own_stays_and_a_made_one_never_clashes():
    assert rooms.set_name(SHIP, "hall", "Mess").rooms[1].id == "hall"
    assert rooms.set_name(SHIP, "lab", "Bridge").rooms[2].id == "bridge-2"


def test_a_stock_name_follows_the_kind_and_a_chosen_one_does_not():
    ship = rooms.set_kind(SHIP, ["lab", "hall"], "freezer")
    assert [room.name for room in ship.rooms] == ["Bridge", "Great Hall", "Freezer"]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda: rooms.set_id(SHIP, "lab", "hall"), "already has"),
        (lambda: rooms.set_id(SHIP, "lab", "two words"), "one word"),
        (lambda: rooms.join(SHIP, "lab", "lab"), "two different"),
        (lambda: rooms.set_exit(SHIP, "lab", 1, "bridge"), "No door or duct"),
        (lambda: pieces.change(SHIP, "crew", [0], "id", "c2"), "already has"),
        (lambda: pieces.give(pieces.give(SHIP, [0], "cage"), [0], "flamethrower"), "would hold too much"),
        (lambda: pieces.set_power(SHIP, "powers", "none", 100), "limit is 100"),
        (lambda: Lifted(SHIP, ["bridge"]).moved((2, 0)), "in the way"),
        (
            lambda: pieces.add_whole_crew(
                SHIP.replace(items=(Item(kind="dart", room="lab"),) * (MAX_PIECES - 5)), "lab"
            ),
            "1,000",
        ),
        (
            lambda: rooms.add_room(Scenario(rooms=[Room(id=f"r{n}", at=(2 * n, 0)) for n in range(MAX_ROOMS)]), (0, 2)),
            "1,000",
        ),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(edit, words):
    with pytest.raises(Refused, match=words):
        edit()


def test_a_second_link_between_two_rooms_changes_the_first():
    assert [link.kind for link in rooms.join(SHIP, "lab", "hall", "duct").links] == ["door", "duct"]


def test_deleting_a_room_leaves_nothing_that_names_it():
    ship = delete(SHIP, Selection.of(rooms=["lab"]))
    assert (len(ship.links), len(ship.crew), ship.items, ship.objectives) == (1, 1, (), ())
    assert ship.rooms[1].exits == ("bridge", None, None, None, None, None)


def test_deleting_a_link_turns_its_exits_into_stay():
    assert delete(SHIP, Selection.of(links=[0])).rooms[1].exits == (None, "lab", "lab", None, None, None)


def test_turning_and_flipping():
    turned = rotate(SHIP, ALL, clockwise=True)
    assert positions(turned) == {"bridge": (2, 0), "hall": (2, 2), "lab": (0, 2)}
    assert rotate(turned, ALL, clockwise=False) == SHIP
    assert positions(flip(SHIP, ALL, horizontally=True)) == {"bridge": (2, 0), "hall": (0, 0), "lab": (0, 2)}


def test_a_nudge_hops_over_a_room_in_the_way():
    assert Lifted(SHIP, ["bridge"]).nudged(2, 0).rooms[0].at == (4, 0)


def test_pasted_rooms_bring_their_pieces_and_inner_links_under_new_ids():
    pasted = clipboard.paste(SHIP, clipboard.copy(SHIP, Selection.of(rooms=["hall", "lab"])), (2, 1), None)
    ship, added = pasted.scenario, pasted.selection
    assert added.rooms == {"hall-2", "lab-2"}
    assert ship.rooms[3].exits == (None, "lab-2", "lab-2", None, None, None)
    assert (ship.links[2].between, ship.crew[2].id, ship.crew[2].room) == (("hall-2", "lab-2"), "c3", "lab-2")
    assert len({room.at for room in ship.rooms}) == 5
    assert not errors_in(GAME.check(ship))


def test_pieces_paste_into_the_room_under_the_mouse_and_duplicate_in_place():
    chosen = Selection.of(crew=[0], items=[0])
    pasted = clipboard.paste(SHIP, clipboard.copy(SHIP, chosen), (0, 0), "hall")
    ship, added = pasted.scenario, pasted.selection
    assert (ship.crew[2].room, ship.items[1].room, added) == ("hall", "hall", Selection.of(crew=[2], items=[1]))
    assert clipboard.duplicate(SHIP, chosen).scenario.crew[2].room == "bridge"


def test_the_pool_grows_to_deal_every_hidden_counter():
    ship = SHIP
    for _ in range(16):
        ship = pieces.add_counter(ship, "hall")
    assert ship.pool.dummy == 10


def test_scattered_counters_avoid_the_crew():
    assert [counter.room for counter in pieces.scatter_counters(SHIP.replace(counters=())).counters] == ["hall"]


def test_mending_clears_the_errors_that_the_map_cannot_show():
    broken = SHIP.replace(
        rooms=(*SHIP.rooms, Room(id="lab", exits=("nowhere",))),
        links=(*SHIP.links, *(SHIP.links[0].replace(between=ends) for ends in [("lab", "lab"), ("lab", "gone")])),
        crew=(*SHIP.crew, SHIP.crew[0].replace(room="gone")),
    )
    assert len(errors_in(GAME.check(broken))) >= 6
    assert not errors_in(GAME.check(mended(broken)))
    assert len(mended(broken).crew) == 3
    assert mended(SHIP) == SHIP
