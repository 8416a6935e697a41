"""The Intruder's life, and meeting it: I6 to I10, I13, I15, I16, I20 to I22."""

import pytest

from tests.engine.intruder.table import TAME, WHOLE_TURN, Table

# Attacks on, kills on, prodded on, grows on.
STAGES = {1: (3, 3, 4, 2), 2: (5, 5, 3, 2), 3: (5, 5, 2, 2), 4: (6, 6, 1, 1), 5: (6, 6, 0, 0)}
COMBAT = {
    "dart": "IS/IS IS/IS IS/- -/- -/- -/CK",
    "blaster": "IK/IK IK/IC IK/- -/- -/- -/CK",
    "blaster blaster-resistant": "IK/IC IK/- -/- -/- -/- -/CK",
    "gas": "IK/IK+CK IK/IC IK/- -/- -/- -/-",
    "improvised": "IK/IC -/- -/- -/- -/- -/-",
    "flamethrower": "IK/IK+CK IK/IC IK/IC -/IC -/CK -/CK",
    "dart dart-immune": "-/- -/- -/- -/- -/- -/CK",
    "gas gas-immune": "-/CK -/- -/- -/- -/- -/-",
    "flamethrower fire-immune": "-/CK -/- -/- -/- -/CK -/CK",
}
CELLS = [(column, die, cell) for column, cells in COMBAT.items() for die, cell in enumerate(cells.split(), 1)]
BOX = {"intruder": 0, "animal": 1, "dummy": 2}


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("die", range(1, 7))
def test_i6_every_roll_of_the_stage_table(stage, die):
    attacks, kills, prodded, grows = STAGES[stage]
    meeting = {"counters": "intruder lab", "start_stage": stage}
    assert bool(Table("command lab", dice=[1, die], **meeting)["defence"]) == (die <= attacks)
    table = Table("command lab", dice=[1, 1], **meeting).play("defend c1 improvised", [6, die])
    assert table["deaths"] == (die <= kills)
    table = Table("command lab prod", rules=TAME, **meeting)
    if prodded:
        assert bool(table.play("prod c1 k1", [die])["counters/k1/control"]) == (die <= prodded)
    else:
        assert "no roll" in table.refuses("prod c1 k1")
    table = Table("command lab", start_stage=stage).play("end, end", [die] if grows else [])
    assert table["stage"] == stage + (die <= grows)


@pytest.mark.parametrize("die", range(1, 7))
def test_i6_caging_asleep_and_awake_and_only_at_stage_1(die):
    def meeting(**more):
        return Table("science lab cage, command lab dart", "intruder lab", rules=TAME, **more)

    assert (meeting().play("cage c1 k1", [die])["counters/k1/control"] == "caged") == (die <= 2)
    assert (meeting().play("attack c2 k1 dart, cage c1 k1", [1, die])["counters/k1/control"] == "caged") == (die <= 5)
    assert not meeting(start_stage=2).play("attack c2 k1 dart", [1]).offers("cage")


def test_i7_powers_stay_unknown_until_a_meeting():
    deck = ["gas-immune", "fire-immune", "dart-immune", "fast-reflexes", "blaster-resistant"]
    table = Table("command hall", powers=deck, known_powers=["blaster-resistant"], start_stage=2, rules=TAME)
    assert (table["powers"], table["unknown_powers"]) == ({"blaster-resistant": True}, 4)
    table.play("end, move c1 den, end")
    assert (set(table["powers"]), table["unknown_powers"], table["deck"]) == (set(deck), 0, {})


def test_i7_none_is_never_listed_and_an_empty_deck_gives_nothing():
    table = Table("command den", powers=["none"], rules=TAME)
    assert (table["powers"], table["unknown_powers"]) == ({}, 0)


def test_i8_one_that_appears_in_an_interaction_stays_face_down_until_the_next():
    table = Table("command den", powers=["multiplies"], rules=TAME)
    assert (table["counters/k2/kind"], table["counters/k2/face_up"]) == ("intruder", False)
    assert table.play("end, end")["counters/k2/face_up"]


def test_i8_it_multiplies_at_each_growth_up_to_four_in_the_whole_game():
    rules = {"stages": {stage: {"grows_on": 6} for stage in "1234"}}
    table = Table("command hall", "intruder den, intruder lock", known_powers=["multiplies"], rules=rules)
    table.play(f"vent c1 lock, {WHOLE_TURN}, {WHOLE_TURN}, {WHOLE_TURN}")
    assert (table["stage"], table["killed"], list(table["counters"])) == (4, 1, ["k1", "k3", "k4"])
    assert {counter["room"] for counter in table["counters"].values()} <= {"den", "lock"}


@pytest.mark.parametrize("moves", ["drop c1 prod, take c1 prod", "move c1 hall, move c1 lab"])
def test_i9_the_prod_holds_only_while_its_prodder_stays_with_it(moves):
    table = Table("science lab prod", "intruder lab", rules=TAME).play("prod c1 k1, end", [1])
    assert table["counters/k1/prodder"] == "c1"
    assert table.play(moves)["counters/k1/control"] is None


def test_i9_i10_a_controlled_one_does_not_attack_through_the_phases_of_a_turn():
    table = Table("science lab prod", "intruder lab", dice=[1, 6]).play("prod c1 k1", [1])
    seen = [(table["turn"], table["phase"])]
    for dice in ([], [6], []):
        seen.append((table.play("end", dice)["turn"], table["phase"]))
    assert seen == [(1, "first-interaction"), (1, "crew"), (1, "second-interaction"), (2, "first-interaction")]


@pytest.mark.parametrize("action", ["cage c1 k1", "prod c2 k1", "attack c2 k1 dart"])
def test_i13_growing_ends_all_control(action):
    table = Table("science lab cage, command lab prod dart", "intruder lab", dice=[1, 6]).play(action, [1])
    assert table["counters/k1/control"]
    table.play("end, end", [2, 6])
    assert (table["stage"], table["counters/k1/control"], table["items"]) == (2, None, {})


def test_i15_rooms_are_taken_in_the_scenarios_order():
    table = Table("command shop, command lab", "intruder shop, intruder lab, dummy shop", dice=[1, 1, 1, 1])
    assert table["defence"] == {"victim": "c2", "attacker": "k2", "room": "lab"}
    assert not table["counters/k1/face_up"]
    table.play("defend c2 improvised", [1, 1])
    assert (table["defence/victim"], table["counters/k3"]) == ("c1", None)


def test_i15_no_roll_where_no_crew_is_left_and_the_dead_drop_what_they_held():
    table = Table("command lab prod animal, command shop", "intruder lab, intruder lab", dice=[1, 1, 1])
    assert table.state.legal_texts() == ["defend c1 improvised"]
    table.play("defend c1 improvised", [6, 1])
    assert (table["items"], table["counters/k3/kind"], table["defence"]) == ({"lab": {"prod": 1}}, "animal", None)


def test_i15_the_victim_is_drawn_from_those_present():
    tables = [Table("command den, science lab, engineer den", dice=[1, 1], seed=seed) for seed in range(12)]
    assert {table["defence/victim"] for table in tables} == {"c1", "c3"}


def _armed(column, **more):
    weapon, *powers = column.split()
    crew = f"command lab {weapon.replace('improvised', '')}, science bridge"
    return weapon, Table(crew, "intruder lab, intruder den", start_stage=3, known_powers=powers, **more)


def _results(table):
    found = {"IK": table["killed"], "IS": table["counters/k1/asleep"], "CK": table["deaths"]}
    return "+".join(result for result, happened in found.items() if happened) or "-"


@pytest.mark.parametrize(("column", "die", "cell"), CELLS)
def test_i16_every_cell_of_the_combat_table(column, die, cell):
    action, defence = cell.split("/")
    weapon, table = _armed(column, rules=TAME)
    assert _results(table.play(f"attack c1 k1 {weapon}", [die])) == action
    assert table["crew/c1/items"] == ({} if weapon in ("gas", "improvised") else {weapon: 1})
    weapon, table = _armed(column, dice=[1, 1, 1])
    # Only a roll with no result is followed by the Intruder's own, which here misses.
    table.play(f"defend c1 {weapon}", [die, 6] if defence == "-" else [die])
    assert _results(table) == defence.replace("IC", "-")
    assert "gas" not in str([table["crew/c1"], table["items"]])


def test_i16_the_table_is_the_scenarios():
    table = Table("command den dart", rules=TAME | {"crew_action": {"6": {"dart": "IK+CK"}}})
    assert _results(table.play("attack c1 k1 dart", [6])) == "IK+CK"


def _after_a_death(crew="command lab, science shop", **more):
    table = Table(crew, "intruder lab, animal lab, dummy den up", dice=[1, 1, 1, 1], pool=BOX, **more)
    return table.play("defend c1 improvised", [6, 1])


def test_i20_i22_panic():
    table = _after_a_death(exits={"shop": "hall"})
    assert table["panic"] and table["crew/c2/room"] == "shop"
    table.play("end", [1, 1, 1, 1])  # k1, k2 and the two from the box, but not the face-up dummy
    assert (table["crew/c2/room"], table["box"], table["panic"]) == ("bridge", 1, False)
    assert [id for id, counter in table["counters"].items() if not counter["face_up"]] == ["k1", "k2", "k4", "k5"]
    assert table.state.intruder_chances() == pytest.approx({"k1": 1 / 3, "k2": 0, "k4": 1 / 3, "k5": 1 / 3})


def test_i22_shuffling_swaps_kinds_never_ids():
    tables = [_after_a_death(seed=seed).play("end") for seed in range(20)]
    found = {id for table in tables for id, counter in table["counters"].items() if counter["kind"] == "intruder"}
    assert found == {"k1", "k4", "k5"}


def test_i20_a_death_by_ck_counts_and_a_sleeper_is_not_hidden():
    table = Table("command lab dart, command shop dart", "intruder lab, intruder shop", dice=[1, 1, 1])
    table.play("defend c1 dart", [6, 1]).play("defend c2 dart", [1]).play("end", [1])
    assert (table["crew/c2/room"], table["counters/k1/face_up"], table["counters/k2/face_up"]) == (
        "bridge",
        False,
        True,
    )


@pytest.mark.parametrize(
    "calm",
    [
        {"rules": {"restrictions": {"panic": False}}},
        {"objectives": [{"name": "fuse", "when": "setup", "effects": [{"do": "start-countdown"}]}]},
    ],
)
def test_i20_i21_without_a_panic_counters_stay_face_up(calm):
    table = _after_a_death(**calm).play("end", []).play("end, end", [6, 1, 1, 1])
    assert table["crew/c2/room"] == "shop"
    assert all(counter["face_up"] for counter in table["counters"].values())


def test_i20_with_no_command_room_the_crew_stay_and_it_still_hides():
    table = _after_a_death(rooms=[{"id": room} for room in ("lab", "shop", "den")], links=[]).play("end")
    assert (table["crew/c2/room"], table["counters/k1/face_up"]) == ("shop", False)
