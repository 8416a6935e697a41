"""The ship, the pieces and movement: I1 to I5, I11, I12."""

import pytest

from engine.core.errors import IllegalMove, MalformedMove
from tests.engine.intruder.table import KINDS, TAME, WHOLE_TURN, Table

DOORS = [{"between": ["hall", room]} for room in KINDS if room != "hall"]


def moving(*pieces, **more):
    return Table(*pieces, **{"rules": TAME} | more).play("end")


def test_i1_only_counters_use_a_duct():
    links = [*DOORS, {"between": ["lab", "den"], "kind": "duct"}]
    table = moving("command lab", exits={"den": "lab"}, links=links)
    assert table["counters/k1/room"] == "lab"
    assert table.offers("move") == {"move c1 hall"}
    assert "no door" in table.refuses("move c1 den")


@pytest.mark.parametrize(
    ("role", "rooms"), [("command", "armoury core cold"), ("science", "core cold"), ("engineer", "cold")]
)
def test_i2_who_unlocks_what(role, rooms):
    assert moving(f"{role} hall").offers("unlock") == {f"unlock c1 {room}" for room in rooms.split()}


def test_i2_a_lock_stops_entry_never_leaving_and_shuts_at_the_end_of_the_turn():
    table = moving("command hall, engineer armoury")
    assert "locked" in table.refuses("move c1 armoury")
    table.play("move c2 hall")
    assert table.refuses("unlock c2 armoury") == "Only Command may unlock armoury (I2)."
    table.play("unlock c1 armoury, move c2 armoury, end")
    assert (table["crew/c2/room"], table["locked"]) == ("armoury", ["core", "cold"])
    assert table.play("end")["locked"] == ["armoury", "core", "cold"]


@pytest.mark.parametrize(
    ("links", "exits"), [(1, "aaaaaa"), (2, "aaabbb"), (3, "aabbcc"), (4, "abcd.."), (6, "abcdef"), (7, "......")]
)
def test_i3_default_exits(links, exits):
    ship = {
        "rooms": [{"id": room} for room in ".abcdefgz"],
        "links": [{"between": [room, "."]} for room in "abcdefg"[:links]],
    }
    assert "".join(Table("command z", "intruder .", dice=[n], **ship)["counters/k1/room"] for n in range(1, 7)) == exits


@pytest.mark.parametrize(("kind", "room"), [("door", "den"), ("duct", "cold")])
def test_i3_a_lock_stops_a_counter_at_a_door_only(kind, room):
    links = [*DOORS, {"between": ["den", "cold"], "kind": kind}]
    assert Table("command lab", exits={"den": "cold"}, links=links)["counters/k1/room"] == room


@pytest.mark.parametrize(
    ("member", "takes"),
    [
        ("command lab dart", "dart gas cage flamethrower"),
        ("command lab dart prod", "dart gas"),
        ("command lab dart prod animal", ""),
        ("command lab cage", "dart gas"),
        ("command lab caged-animal dart", ""),
        ("science lab", "dart cage"),
    ],
)
def test_i4_carrying(member, takes):
    table = moving(member, items="dart lab, gas lab, cage lab, flamethrower lab, blaster hall")
    assert table.offers("take") == {f"take c1 {item}" for item in takes.split()}


def test_i4_the_ban_on_science_can_be_switched_off():
    rules = {"restrictions": {"science_no_lethal": False}}
    assert moving("science lab", items="gas lab", rules=rules).offers("take") == {"take c1 gas"}


def test_i5_all_the_intruders_are_dealt_and_the_rest_is_boxed():
    places = set()
    for seed in range(30):
        pool = {"intruder": 2, "animal": 2, "dummy": 3}
        table = Table("command lab", "? den, ? bay, ? lock, animal shop", pool=pool, seed=seed)
        kinds = [counter["kind"] for counter in table["counters"].values()]
        assert (kinds.count("intruder"), kinds[3], table["box"]) == (2, "animal", 4)
        assert kinds.count("dummy") + table["box_holds"]["dummy"] == 3
        places.add(tuple(kinds))
    assert len(places) == 6


def test_i11_every_counter_rolls_in_the_order_of_its_id():
    ship = {"rooms": [{"id": room} for room in "oabz"], "links": [{"between": ["o", "a"]}, {"between": ["o", "b"]}]}
    table = Table("command z", "intruder o, animal o up, dummy o", dice=[4, 3, 6], **ship)
    assert [counter["room"] for counter in table["counters"].values()] == ["b", "a", "b"]
    assert table.rolled == [4, 3, 6]


@pytest.mark.parametrize(("die", "control"), [(2, None), (3, "asleep")])
def test_i11_a_sleeper_rolls_to_wake_and_stays(die, control):
    table = Table("command lab dart", "intruder hall", exits={"hall": "lab", "lab": "hall"}, rules=TAME)
    table.play("attack c1 k1 dart", [1]).play(WHOLE_TURN, [die])
    assert (table["counters/k1/control"], table["counters/k1/room"]) == (control, "lab")


def test_i11_a_prodded_sleeper_does_not_roll():
    table = Table("command lab dart, science lab prod", "intruder lab", rules=TAME)
    table.play("attack c1 k1 dart, prod c2 k1", [1, 1]).play(WHOLE_TURN, [])
    assert table["counters/k1/control"] == "asleep"


def test_i12_points_are_spent_in_any_order():
    table = moving("command bridge, science shop", items="cage lab")
    table.play("move c1 hall, move c2 hall, move c1 lab, take c1 cage")
    assert (table["crew/c1/points"], table["crew/c2/points"]) == (0, 2)
    assert "costs 1 point" in table.refuses("move c1 hall")
    assert table.play("drop c1 cage")["items"] == {"lab": {"cage": 1}}


def test_i12_a_dropped_animal_is_a_new_face_up_counter():
    table = moving("command lab animal").play("drop c1 animal")
    assert (table["counters/k2/kind"], table["counters/k2/face_up"], table["items"]) == ("animal", True, {})


def test_i12_only_the_prodder_carries_one_that_is_awake():
    table = Table("science lab prod, command lab", "intruder lab", rules=TAME).play("prod c1 k1, end", [4])
    assert table.offers("carry") == {"carry c1 k1 hall"}
    table.play("carry c1 k1 hall")
    assert (table["crew/c1/room"], table["crew/c1/points"], table["counters/k1/control"]) == ("hall", 0, "prodded")


@pytest.mark.parametrize(("room", "carrier"), [("cold", "hall"), ("lock", "hall"), ("bay", "bay")])
def test_i12_a_relay_pushes_it_into_a_freezer_or_an_airlock(room, carrier):
    table = Table("science lab cage, command hall", "intruder lab", rules=TAME).play("cage c1 k1, end", [2])
    table.play("carry c1 k1 hall")
    assert "locked" in table.refuses("carry c2 k1 cold")
    table.play(f"unlock c1 cold, carry c2 k1 {room}")
    assert (table["counters/k1/room"], table["crew/c2/room"]) == (room, carrier)


@pytest.mark.parametrize(("weapon", "turns"), [("prod", 2), ("flamethrower", 3)])
def test_i12_building_takes_turns_and_stops_at_two(weapon, turns):
    table = moving("engineer shop, command shop, engineer hall")
    for done in range(1, 2 * turns + 1):
        assert table.offers("build") == {"build c1 prod", "build c1 flamethrower"}
        table.play(f"build c1 {weapon}, {WHOLE_TURN}")
        assert ((table[f"items/shop/{weapon}"] or 0), (table[f"work/shop/{weapon}"] or 0)) == divmod(done, turns)
    assert "have been built" in table.refuses(f"build c1 {weapon}")


def test_i12_work_is_counted_per_workshop():
    ship = {"rooms": [{"id": room, "kind": "workshop"} for room in ("a", "b", "den")], "links": []}
    table = moving("engineer a, engineer b", **ship).play("build c1 prod, build c2 prod")
    assert (table["items"], table["work"]) == ({}, {"a": {"prod": 1}, "b": {"prod": 1}})


def test_costs_are_the_scenarios():
    table = moving("command lab dart", rules=TAME | {"costs": {"points": 7, "move": 2, "drop": 1, "unlock": 3}})
    assert table.play("drop c1 dart, move c1 hall, unlock c1 cold")["crew/c1/points"] == 1


@pytest.mark.parametrize(
    "text", ["", "fly c1", "move c1", "end now", "take c1 spoon", "cage c1 x", "drop c1 improvised"]
)
def test_text_that_is_no_move_is_malformed(text):
    with pytest.raises(MalformedMove):
        moving("command lab").state.play(text)


@pytest.mark.parametrize("text", ["move c9 hall", "move c1 moon", "cage c1 k7", "vent c1 lock", "defend c1 improvised"])
def test_an_illegal_move_changes_nothing(text):
    state = moving("command hall").state
    before = state.view(-1)
    with pytest.raises(IllegalMove, match=r"\w+ .*\.$"):
        state.play(text)
    assert state.view(-1) == before
