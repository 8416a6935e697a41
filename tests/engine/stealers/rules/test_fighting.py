"""S21 to S26: close combat, bolters and overwatch."""

from collections import Counter
from itertools import product

import pytest

from engine.core.runtime.state import NOBODY
from tests.engine.stealers.table import HIT, MARINES, MISS, STEALERS, Table, gate

SERGEANT = {"kinds": {"0,0": "sergeant"}}


def all_results(table, move, dice):
    """How often each set of squares is still held, over every roll of so many dice."""
    results = Counter()
    for roll in product(range(1, 7), repeat=dice):
        state = table.state.clone()
        state.log = None
        state.chance.dice_script.force(list(roll))
        state.play(move)
        results[" ".join(sorted(state.view(NOBODY)["pieces"]))] += 1
    return results


def test_s21_a_stealer_wins_855_ties_216_and_loses_225_of_1296():
    assert all_results(Table(">W").do("end"), "attack 1,0", 4) == {"1,0": 855, "0,0 1,0": 216, "0,0": 225}


def test_s21_only_the_enemy_or_closed_door_straight_ahead_is_attacked():
    for rows in ([">.W"], [">.", ".W"], [">>"], [">/"], ["<W"]):
        assert not Table(*rows).legal("attack")
    assert not Table("EE#>").do("end").legal("attack")
    assert not Table("E1#>").do("end").legal("attack")


@pytest.mark.parametrize(
    ("row", "keys", "dice", "left"),
    [
        (">W", {}, (5, 4, 4, 4), {"0,0"}),
        (">W", {}, (4, 1, 5, 1), {"1,0"}),
        (">W", {}, (4, 1, 1, 4), {"0,0", "1,0"}),
        (">W", SERGEANT, (6, 6, 6, 6), {"0,0"}),
        (">E", {}, (5, 4, 4, 4), {"0,0"}),
        (">E", {}, (1, 6, 6, 6), {"0,0", "1,0"}),
    ],
)
def test_s21_a_marine_attacks_and_rolls_first(row, keys, dice, left):
    assert set(Table(row, **keys).do("attack 0,0", *dice)["pieces"]) == left


def test_s21_a_stealer_that_ties_may_turn_for_free_in_the_marines_phase():
    table = Table(">N").do("attack 0,0", 3, 3, 2, 1)
    assert (table.to_move, table.legal()) == (STEALERS, {"face W", "pass"})
    table.do("face W")
    assert (table.to_move, table["0,0"]["ap"], table["1,0"]["facing"]) == (MARINES, 3, "W")
    assert table.do("end; turn 1,0 N")["1,0"]["ap"] == 6


def test_s21_a_defender_may_decline_to_turn_and_one_that_faces_is_not_asked():
    table = Table("<W").do("end; attack 1,0", 2, 2, 2, 2).do("pass")
    assert (table["0,0"]["facing"], table["1,0"]["ap"], table.to_move) == ("W", 5, STEALERS)
    assert Table(">W").do("end; attack 1,0", 2, 2, 2, 2).to_move == STEALERS


def test_s21_the_defenders_turn_may_uncover_a_blip():
    table = Table("1#", ".#", "vW").do("end; attack 1,2", 1, 1, 1, 6)
    assert table["0,0"]["kind"] == "blip"
    assert table.do("face E")["0,0"]["kind"] == "stealer"


@pytest.mark.parametrize(
    ("keys", "roll", "breaks"),
    [
        ({}, 5, False),
        ({}, 6, True),
        (SERGEANT, 4, False),
        (SERGEANT, 5, True),
        ({"rules": {"kinds": {"marine": {"breaks_door": 1}}}}, 1, True),
    ],
)
def test_s21_a_door_rolls_nothing_and_breaks_on_6(keys, roll, breaks):
    table = Table(">+", **keys).do("attack 0,0", roll)
    assert (not table["doors"], table["0,0"]["ap"], table["kills"]) == (breaks, 3, 0)


def test_s22_a_shot_kills_11_times_in_36():
    assert all_results(Table(">.W"), "shoot 0,0 2,0", 2)["0,0"] == 11


def test_s22_bolters_shoot_only_stealers_and_closed_doors():
    assert Table(">/.<").legal("shoot") == set()
    assert Table(">W", **SERGEANT).do("shoot 0,0 1,0", 5, 5)["1,0"]
    assert not Table(">.W", kinds={"0,0": "flamer"}).legal("shoot")
    assert not Table(">.W").do("end").legal("shoot")


def test_s22_a_double_jams_only_on_overwatch():
    assert not Table(">.W").do("shoot 0,0 2,0", 3, 3)["0,0"]["jammed"]
    assert not Table(">..W").do("move 0,0 1,0; shoot 1,0 3,0", 3, 3)["1,0"]["jammed"]


def bonus(table, shot):
    """What this shot would add to its dice."""
    target = shot.split()[-1]
    for roll in range(1, 7):
        state = table.state.clone()
        state.chance.dice_script.force([1, roll])
        state.play(shot)
        view = state.view(NOBODY)
        if target not in view["pieces"] and view["doors"].get(target) != "closed":
            return 6 - roll
    raise AssertionError("not even a 6 kills")


@pytest.mark.parametrize("row", [">.W", ">.+"])
def test_s23_each_miss_adds_1_up_to_3(row):
    table = Table(row, cp=2)
    assert [bonus(table.do("shoot 0,0 2,0", *MISS), "shoot 0,0 2,0") for _ in range(5)] == [1, 2, 3, 3, 3]


def test_s23_another_target_or_any_other_action_resets_it():
    for between, dice in (("shoot 0,0 2,1", MISS), ("turn 0,0 S; turn 0,0 E", ()), ("door 0,0 1,1", ())):
        table = Table(">.W", "./W", cp=3).do("shoot 0,0 2,0", *MISS)
        assert bonus(table.do(between, *dice), "shoot 0,0 2,0") == 0


def test_s23_it_is_his_own_and_outlasts_another_marines_action():
    table = Table(">.W.<", cp=1).do("shoot 0,0 2,0", *MISS)
    assert bonus(table, "shoot 4,0 2,0") == 0
    assert bonus(table.do("turn 4,0 N"), "shoot 0,0 2,0") == 1


def test_s23_it_follows_the_piece_into_interrupts_but_not_into_the_next_turn():
    table = Table(">...W", cp=3).do("shoot 0,0 4,0", *MISS).do("end; move 4,0 3,0")
    assert bonus(table, "shoot 0,0 3,0") == 1
    table.do("shoot 0,0 3,0; move 3,0 2,0; pass; turn 2,0 N", *MISS)
    assert bonus(table, "shoot 0,0 2,0") == 2
    assert bonus(table.do("pass; end"), "shoot 0,0 2,0") == 0


def test_s23_another_stealer_on_the_same_square_is_another_target():
    table = Table(">..WW", cp=1).do("shoot 0,0 3,0; shoot 0,0 3,0", *MISS, *HIT).do("end; move 4,0 3,0")
    assert bonus(table, "shoot 0,0 3,0") == 0


def test_s23_a_stealer_that_comes_out_of_a_blip_is_a_new_target():
    table = Table(">.W2.").do("shoot 0,0 2,0; shoot 0,0 2,0; face W; place 2,0; face W", *MISS, *HIT)
    assert bonus(table, "shoot 0,0 2,0") == 0


def test_s23_a_stealer_in_a_doorway_is_not_the_door():
    table = Table(">.+W", cp=1).do("shoot 0,0 2,0", *MISS).do("end; door 3,0 2,0; pass; move 3,0 2,0")
    assert bonus(table, "shoot 0,0 2,0") == 0


def test_s23_free_shots_get_no_bonus_and_build_none():
    table = Table(">...W").do("shoot 0,0 4,0; move 0,0 1,0", *MISS)
    assert bonus(table, "shoot 1,0 4,0") == 0
    table = Table(">...W", cp=1).do("overwatch 0,0; end; move 4,0 3,0", *MISS)
    assert bonus(table, "shoot 0,0 3,0") == 0


def test_s23_being_attacked_and_turning_for_free_are_no_actions_of_his():
    table = Table(">.W", cp=1).do("shoot 0,0 2,0", *MISS).do("end; move 2,0 1,0; pass; attack 1,0", 2, 2, 2, 2)
    assert bonus(table, "shoot 0,0 1,0") == 1


def test_s24_the_shot_is_free_after_a_step_back_at_a_door_with_nothing_left_and_on_cp():
    table = Table("...>+", cp=2).do("move 3,0 2,0; move 2,0 1,0")
    table.do("shoot 1,0 4,0; move 1,0 0,0", *MISS)
    assert table["cp"] == 0
    assert table.do("shoot 0,0 4,0", *MISS).legal() == {"end"}


def test_s24_a_finished_marine_who_steps_on_cp_shoots_for_free():
    table = Table(">..W", "####", "^###", cp=1).do("shoot 0,0 3,0; turn 0,2 E; move 0,0 1,0", *MISS)
    assert table.can("shoot 1,0 3,0")


def test_s24_any_other_action_forfeits_it_another_marines_too():
    assert Table(">.+W").do("move 0,0 1,0; door 1,0 2,0; shoot 1,0 3,0", *MISS)["1,0"]["ap"] == 1
    table = Table(">..W", "####", "^###", cp=1).do("move 0,0 1,0; turn 0,2 E; shoot 1,0 3,0", *MISS)
    assert table["cp"] == 0


def test_s24_it_is_for_the_marine_who_stepped_and_a_turn_earns_none():
    assert Table(">..W.<").do("move 0,0 1,0; shoot 5,0 3,0", *MISS)["5,0"]["ap"] == 3
    assert Table("^..W").do("turn 0,0 E; shoot 0,0 3,0", *MISS)["0,0"]["ap"] == 2


def test_s24_a_conversion_in_between_does_not_forfeit_it():
    table = Table(">####", "...2.").do("move 0,0 1,1; face W; place 4,1; face W; shoot 1,1 3,1", *MISS)
    assert table["1,1"]["ap"] == 3


def test_s25_overwatch_costs_2_and_needs_a_working_bolter_not_on_it_yet():
    table = Table(">").do("overwatch 0,0")
    assert (table["0,0"]["ap"], table.can("overwatch 0,0")) == (2, False)


def test_s25_it_reaches_12():
    table = Table(">" + "." * 13 + "W").do("overwatch 0,0; end; move 14,0 13,0")
    assert table.do("move 13,0 12,0", *HIT)["kills"] == 1


def test_s25_it_fires_at_a_stealer_that_enters_or_attacks():
    table = Table(">..", entries=[gate("2,0", "E", "A")], more=[{"kind": "stealer", "entry": "A"}])
    assert table.do("overwatch 0,0; end; enter A#1", *HIT)["kills"] == 1
    table = Table(">.E<").do("overwatch 0,0; end; attack 2,0", 6, 1, 1, 1, *HIT)
    assert set(table["pieces"]) == {"0,0"}
    assert Table(">.E+").do("overwatch 0,0; end; attack 2,0", 1, 1, 1, *HIT)["kills"] == 1


def test_s25_it_fires_only_at_the_stealer_that_acted_and_only_if_it_is_then_in_sight():
    Table(">.W#N").do("overwatch 0,0; end; turn 4,0 E")
    assert Table(">./W").do("overwatch 0,0; end; door 3,0 2,0")["0,0"]["overwatch"]
    assert Table(">..W", "###.").do("overwatch 0,0; end; move 3,0 3,1")["kills"] == 0


def test_s25_marines_fire_in_reading_order_until_it_is_dead():
    def watched():
        return Table("##v##", "##.##", ">.W.<").do("overwatch 4,2; overwatch 0,2; overwatch 2,0; end")

    table = watched().do("turn 2,2 N", *MISS, 4, 4, *MISS)
    assert [table[at]["jammed"] for at in ("2,0", "0,2", "4,2")] == [False, True, False]
    assert watched().do("turn 2,2 N", *HIT)["kills"] == 1


def test_s25_reading_order_is_by_where_they_stand_now():
    table = Table("###.#", ">.W.<", cp=1).do("overwatch 0,1; move 4,1 3,0; overwatch 3,0; end; turn 2,1 N", 4, 4, *MISS)
    assert (table["3,0"]["jammed"], table["0,1"]["jammed"]) == (True, False)


def test_s25_a_double_6_kills_and_jams():
    table = Table(">..W").do("overwatch 0,0; end; move 3,0 2,0", 6, 6)
    assert (table["kills"], table["0,0"]["jammed"], table["0,0"]["overwatch"]) == (1, True, False)


def test_s25_a_marine_who_is_attacked_loses_overwatch_before_he_can_fire():
    assert not Table(">W").do("overwatch 0,0; end; attack 1,0", 2, 2, 2, 2)["0,0"]["overwatch"]


def test_s25_the_defenders_turn_comes_before_the_others_fire():
    table = Table(">.E>").do("overwatch 0,0; end; attack 2,0", 1, 1, 1, 6)
    assert table.legal() == {"face W", "pass"}
    assert table.do("pass", *HIT)["kills"] == 1


def test_s25_a_shot_of_his_own_ends_it_but_another_marines_action_and_a_pass_do_not():
    table = Table(">...W#>", cp=1).do("overwatch 0,0; turn 6,0 N; end; move 4,0 3,0; pass", *MISS)
    assert table["0,0"]["overwatch"]
    assert not table.do("move 3,0 2,0; shoot 0,0 2,0", *MISS, *MISS)["0,0"]["overwatch"]


def test_s26_a_jam_is_cleared_for_1_ap_and_not_before():
    table = Table(">...W").do("overwatch 0,0; end; move 4,0 3,0; end", 2, 2)
    assert not table.do("move 0,0 1,0").legal("shoot")
    table.do("unjam 1,0")
    assert (table["1,0"]["ap"], table["1,0"]["jammed"], table.can("unjam 1,0")) == (2, False, False)
    assert table.do("shoot 1,0 3,0", *MISS)["1,0"]["ap"] == 1


def test_a_designers_own_weapon_rolls_its_dice_and_counts_free_shots_too():
    rules = {"weapons": {"cannon": {"dice": 3, "kill_score": 5, "ammo": 2}}, "kinds": {"gunner": {"weapon": "cannon"}}}
    table = Table(">..WW", kinds={"0,0": "gunner"}, rules=rules)
    table.do("move 0,0 1,0; shoot 1,0 3,0; overwatch 1,0; end; turn 4,0 N", 1, 2, 5, 1, 2, 3)
    assert (table["kills"], table["1,0"]["ammo"]) == (1, 0)
    assert not table.do("turn 4,0 W; end").legal("shoot")


def test_the_log_tells_the_attackers_dice_from_the_defenders():
    table = Table(">W").do("attack 0,0", 6, 1, 2, 3)
    fight = next(event for event in table.state.log if event.dice)
    assert fight.rolls() == [(0, (6,)), (1, (1, 2, 3))]
