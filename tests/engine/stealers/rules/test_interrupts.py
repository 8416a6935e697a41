"""S29, and what each side may not learn."""

import pytest

from engine.core.runtime.state import NOBODY
from tests.engine.stealers.table import HIT, MARINES, MISS, STEALERS, Table, gate


def test_s29_the_offer_is_pass_or_any_action_that_cp_pay_for():
    table = Table(".>..W", cp=1).do("end; move 4,0 3,0")
    assert table.moment == (1, "stealers")
    assert table.legal() == {"pass", "move 1,0 2,0", "turn 1,0 N", "turn 1,0 S", "shoot 1,0 3,0"}


def test_s29_seeing_is_enough_without_fire_arc_and_at_any_range():
    assert Table("^" + "." * 20 + "W", cp=1).do("end; move 21,0 20,0").to_move == MARINES
    assert Table("<..W", cp=1).do("end; move 3,0 2,0").to_move == STEALERS


def test_s29_no_offer_when_he_can_pay_for_nothing():
    rules = {"kinds": {"marine": {"turn": 2, "forward": 2, "weapon": None}}}
    assert Table(">..W", cp=1, rules=rules).do("end; move 3,0 2,0").to_move == STEALERS


def test_s29_one_action_only_and_a_new_offer_after_each_action_of_the_stealer():
    table = Table(">...W", cp=3).do("end; move 4,0 3,0; shoot 0,0 3,0", *MISS)
    assert table.to_move == STEALERS
    assert table.do("turn 3,0 N").to_move == MARINES
    assert table.do("pass; turn 3,0 W").to_move == MARINES


def test_s29_he_may_shoot_another_stealer_and_the_first_stays_active():
    table = Table(">..W", "..W#", cp=1).do("end; move 3,0 2,0; shoot 0,0 2,1", *HIT)
    assert (table["kills"], table["2,0"]["ap"]) == (1, 5)


def test_s29_no_offer_once_the_stealer_is_dead_or_out_of_sight():
    assert Table(">..WW", cp=1).do("overwatch 0,0; end; move 3,0 2,0", *HIT).to_move == STEALERS
    assert Table(">..W", "###.", cp=1).do("end; move 3,0 3,1").to_move == STEALERS


def test_s29_blips_cause_none():
    assert Table(">.W#1.", cp=6).do("end; move 4,0 5,0").to_move == STEALERS
    assert Table(">.W#1.", cp=6).do("end; convert 4,0; face N").to_move == STEALERS


def test_s29_after_a_step_he_chooses_between_the_free_shot_and_pass():
    table = Table(">...W", cp=1).do("end; move 4,0 3,0; move 0,0 1,0")
    assert (table["cp"], table.legal()) == (0, {"shoot 1,0 3,0", "pass"})
    assert table.do("shoot 1,0 3,0", *MISS).to_move == STEALERS


def test_s29_a_free_shot_that_was_passed_is_gone():
    table = Table(">...W", cp=2).do("end; move 4,0 3,0; move 0,0 1,0; pass; move 3,0 2,0; shoot 1,0 2,0", *MISS)
    assert table["cp"] == 0


def test_s29_a_step_with_no_shot_to_follow_asks_nothing_more():
    assert Table(">...W", cp=2, kinds={"0,0": "flamer"}).do("end; move 4,0 3,0; move 0,0 1,0").to_move == STEALERS


def test_s29_a_blip_that_his_step_uncovers_converts_before_the_free_shot():
    table = Table(">..W", "#.##", "#.##", "#1##", cp=1).do("end; move 3,0 2,0; move 0,0 1,0")
    assert table.to_move == STEALERS
    assert table.do("face N").legal() == {"shoot 1,0 2,0", "pass"}


def test_s29_the_order_is_dice_turn_overwatch_conversions_interrupt():
    table = Table("##1##", "##.##", "##vW<", cp=1).do("overwatch 4,2; end")
    table.do("attack 3,2", 1, 1, 1, 6)
    assert table.legal() == {"face E", "pass"}
    assert table.do("face E", *MISS).targets("face") == set("NESW")
    assert table.do("face S").can("shoot 2,2 3,2")


def test_s29_a_conversion_may_screen_the_stealer_from_the_offer():
    table = Table(">.+W", "###.", cp=1)
    assert table.do("end; door 3,0 2,0").to_move == MARINES
    table = Table("#.2#", ">+W#", cp=1)
    table.do("end; door 2,1 1,1; face W; place 1,1; face W")
    assert table.to_move == STEALERS


def test_s29_victory_comes_before_conversions():
    quota = [{"name": "quota", "condition": {"test": "kills"}, "effects": [{"do": "marines-win"}]}]
    table = Table(">..W1", objectives=quota).do("overwatch 0,0; end; move 3,0 2,0", *HIT)
    assert (table.outcome, table["4,0"]["kind"]) == (("marines", "quota"), "blip")


def test_s29_he_may_unjam_or_go_on_overwatch_which_fires_only_at_the_next_action():
    table = Table(">....W", cp=3).do("overwatch 0,0; end; move 5,0 4,0; unjam 0,0", 2, 2)
    table.do("move 4,0 3,0; overwatch 0,0")
    assert table.do("move 3,0 2,0", *HIT)["kills"] == 1


def test_s29_he_may_attack_and_the_stealer_may_turn_to_him_with_no_new_offer():
    table = Table(">.E", cp=2).do("end; move 2,0 1,0; attack 0,0", 1, 6, 1, 1)
    assert (table.to_move, table.legal()) == (STEALERS, {"face W", "pass"})
    assert (table.do("face W").to_move, table["1,0"]["ap"]) == (STEALERS, 4)
    assert table.can("end")


def test_s29_he_may_leave_and_a_stealer_that_enters_causes_an_offer():
    keys = {"entries": [gate("2,0", "E", "A")], "more": [{"kind": "stealer", "entry": "A"}]}
    table = Table("^..#>", exits=[gate("0,0", "N")], cp=1, **keys).do("end; enter A#1; exit 0,0")
    assert (table["exited"], table.to_move) == (1, STEALERS)


def seen(table, side):
    state = table.state.as_seen_by(side)
    legal = state.legal_texts() if state.to_move() == side else None
    imagined = state.resample(side, 7).view(NOBODY)
    return state.view(side), state.to_move(), state.phase_name(), legal, table.told(side), imagined


def test_the_stealers_see_neither_cp_nor_offers_nor_passes():
    poor, rich = (Table(">...W", rules={"command_points": {}}, draws=[cp, 3]) for cp in (1, 6))
    assert seen(poor, STEALERS) == seen(rich, STEALERS)
    assert seen(poor, MARINES) != seen(rich, MARINES)
    for table in (poor, rich):
        table.do("turn 0,0 W; turn 0,0 E; shoot 0,0 4,0; end; move 4,0 3,0", *MISS)
    assert (poor.to_move, rich.to_move) == (STEALERS, MARINES)
    assert seen(poor, STEALERS) == seen(rich, STEALERS)
    assert seen(poor, STEALERS) == seen(rich.do("pass"), STEALERS)
    assert seen(poor.do("end"), STEALERS) == seen(rich.do("end"), STEALERS)


def test_the_cp_spent_so_far_are_public():
    on_ap = Table("^", cp=3).do("turn 0,0 S; turn 0,0 N")
    on_cp = Table("^", cp=3).do("turn 0,0 S; turn 0,0 N; turn 0,0 S")
    assert [table.state.view(STEALERS)["cp_spent"] for table in (on_ap, on_cp)] == [0, 2]


@pytest.mark.parametrize("put_back", [True, False])
def test_the_marines_never_learn_a_blips_value_before_it_converts(put_back):
    blips = {"start": 1, "per_turn": 1, "bag": {"1": 5, "3": 5}, "put_back": put_back}
    keys = {"entries": [gate("4,0", "E", "A")], "blips": blips, "more": [{"kind": "blip", "at": [2, 0]}]}
    few, many = (Table("<#...", seed=seed, **keys) for seed in (1, 4))
    for move in ("reinforce A", "end", "reinforce A", "enter A#1", "move 4,0 3,0", "end"):
        assert seen(few, MARINES) == seen(many, MARINES)
        few.do(move), many.do(move)
    assert seen(few, MARINES) == seen(many, MARINES)
    assert few.state.view(STEALERS) != many.state.view(STEALERS)
