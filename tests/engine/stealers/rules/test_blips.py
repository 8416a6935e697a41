"""S13 to S20: lurking, blips and their conversion."""

from collections import Counter

import pytest

from tests.engine.stealers.table import HIT, MARINES, MISS, STEALERS, Table, gate, run


def lurk(*kinds):
    """A number is a blip of that value."""
    return [({"kind": "blip", "value": it} if isinstance(it, int) else {"kind": it}) | {"entry": "A"} for it in kinds]


def at_the_end(*rows, **keys):
    """Entry point A is at the east end of the first row."""
    return Table(*rows, entries=[gate(f"{len(rows[0]) - 1},0", "E", "A")], **keys)


def drawn(count, seed=1, **blips):
    table = at_the_end("<#.", seed=seed, blips={"per_turn": count} | blips, rules={"lurking": {"max_blips": 99}})
    table.do("end")
    while table.can("reinforce A"):
        table.do("reinforce A")
    return table.lurking("A", "value")


def test_s13_the_usual_bag_gives_8_ones_4_twos_and_9_threes_in_21():
    usual = {"1": 8, "2": 4, "3": 9}
    values = Counter(value for seed in range(30) for value in drawn(70, seed, bag=usual))
    assert all(abs(values[int(value)] - 100 * share) < 70 for value, share in usual.items())


def test_s13_without_replacement_the_bag_runs_dry():
    assert sorted(drawn(9, bag={"1": 2, "3": 1}, put_back=False)) == [1, 1, 3]


def test_s13_the_cap_counts_over_turns_and_spares_the_starting_blips():
    table = at_the_end("<#.", blips={"start": 1, "per_turn": 1, "total": 1})
    assert table.do("reinforce A; end; reinforce A; end; end").moment == (2, "stealers")


def test_s13_a_placed_blip_with_no_value_draws_one_and_lurkers_may_start_at_an_entry_point():
    table = at_the_end("<..", more=[{"kind": "blip", "at": [1, 0]}, *lurk("stealer", "blip", 3)])
    assert (table["1,0"]["value"], table.lurking("A", "value")) == (2, [None, 2, 3])
    assert table.lurking("A", "waiting") == [False] * 3


def test_s14_lurking_stealers_take_no_room_and_a_blip_with_no_room_is_lost_unwritten():
    table = at_the_end("<#.", more=lurk("stealer", 1, "stealer", 1), blips={"per_turn": 3})
    assert table.do("end; reinforce A").moment == (1, "stealers")
    assert table.lurking("A") == ["stealer", "blip", "stealer", "blip", "blip"]
    assert table.do("end; end").moment == (2, "stealers")
    assert table["kills"] == 0


def test_s14_a_conversion_makes_room_and_starting_blips_need_room_too():
    table = at_the_end("<#.", blips={"start": 5, "per_turn": 1}).do("reinforce A; reinforce A; reinforce A")
    assert table.moment == (1, "marines")
    assert table.do("end; convert A#2; end; end").legal() == {"reinforce A"}


def test_s14_with_no_entry_point_every_blip_is_lost():
    assert Table(">", blips={"start": 1, "per_turn": 2}).do("end").moment == (1, "stealers")


@pytest.mark.parametrize(
    ("rows", "waits"),
    [
        (["<+N+..."], True),
        (["<#."], False),
        (["<#.", ".#.", ".#.", "..."], True),
        (["<#.", ".#.", ".#.", ".#.", "..."], False),
        (["<#.#.", "#.#.#"], True),
    ],
    ids=["through doors and pieces", "not through walls", "6 round a wall", "8 round a wall", "between two walls"],
)
def test_s15_the_distance_is_in_steps_over_floor(rows, waits):
    assert at_the_end(*rows, blips={"per_turn": 1}).do("end; reinforce A").lurking("A", "waiting") == [waits]


def test_s15_only_the_new_blip_waits_and_it_goes_on_waiting_when_the_marine_is_dead():
    table = at_the_end("<#>W..", more=lurk(1), blips={"per_turn": 1}).do("end; reinforce A")
    table.do("attack 3,0", 6, 6, 6, 1)
    assert table.legal("enter") == {"enter A#1"}


def test_s16_the_entry_square_must_be_free_not_a_closed_door_and_not_burning():
    assert not at_the_end("<#N", more=lurk("stealer")).do("end").legal("enter")
    assert not at_the_end("<#+", more=lurk("stealer")).do("end").legal("enter")
    assert at_the_end("<#/", more=lurk("stealer")).do("end").legal("enter")
    table = at_the_end(">..", more=lurk("stealer"), kinds={"0,0": "flamer"}, sections=[run(1, 2)])
    assert table.do("flame 0,0 2,0; end").legal() == {"end"}
    assert table.lurking("A") == ["stealer"]


@pytest.mark.parametrize(("side", "facing"), ["NS", "EW", "SN", "WE"])
def test_s16_a_stealer_arrives_facing_away_from_its_lurking_area(side, facing):
    table = Table("<#.", entries=[gate("2,0", side, "A")], more=lurk("stealer")).do("end; enter A#1")
    assert (table["2,0"]["facing"], table["2,0"]["ap"]) == (facing, 5)


def test_s16_a_lurker_only_enters_or_converts_whatever_its_place():
    table = at_the_end("<#+.", more=lurk(1, "stealer", 3)).do("end")
    assert table.legal() == {"enter A#1", "enter A#2", "enter A#3", "convert A#1", "convert A#3", "end"}
    assert table.do("enter A#3").lurking("A", "value") == [1, None]
    assert table["3,0"]["value"] == 3


def test_s17_a_blip_does_not_enter_next_to_a_marine_or_step_diagonally_behind_one():
    assert not at_the_end("<.", more=lurk(1)).do("end").legal("enter")
    assert not Table("<##", "#.1").do("end").legal("move")


def test_s17_a_blip_may_step_behind_a_stealer():
    assert Table(">.W.", "###1").do("end").can("move 3,1 3,0")


def test_s17_a_blip_opens_no_door_that_would_show_it():
    assert not Table(">.+1").do("end").legal("door")
    assert Table("<.+1").do("end").legal("door")
    assert Table(">.+#", "###1").do("end").legal("door") == {"door 3,1 2,0"}


def test_s17_a_blip_next_to_a_marine_may_use_a_door_and_step_away_but_never_attacks():
    table = Table("<1+").do("end")
    assert table.legal() == {"door 1,0 2,0", "convert 1,0", "end"}
    assert table.do("door 1,0 2,0").can("move 1,0 2,0")


def test_s18_a_blip_that_entered_or_stepped_converts_only_next_turn():
    table = at_the_end("<#..", more=lurk(1)).do("end; enter A#1")
    assert not table.legal("convert")
    assert not table.do("end").legal("convert")
    assert table.do("end").can("convert 3,0")


def test_s18_a_blip_with_no_ap_left_may_still_convert():
    table = Table("<#1+").do("end; " + "; ".join(["door 2,0 3,0"] * 6))
    assert table.do("convert 2,0; face N")["2,0"]["ap"] == 0
    assert table.targets("turn") == {"E", "W"}


def test_s18_lurking_stealers_take_the_blips_place_in_the_queue_with_no_decision():
    table = at_the_end("<#..", more=lurk(1, 3, 2)).do("end; convert A#2")
    assert table.lurking("A", "value") == [1, None, None, None, 2]
    table.do("enter A#3; move 3,0 2,0; enter A#2")
    assert (table["3,0"]["ap"], table["2,0"]["ap"]) == (5, 0)


def test_s18_the_first_stealer_of_a_blip_is_not_finished_when_its_sibling_acts_first():
    table = at_the_end("<#..", more=lurk(2)).do("end; convert A#1; enter A#2; move 3,0 2,0")
    assert table.can("enter A#1")


@pytest.mark.parametrize(
    ("rows", "moves"),
    [
        (["<..1"], "turn 0,0 N"),
        ([">####", "....1"], "move 0,0 1,1"),
        ([">.W1", "##.#"], "end; move 2,0 2,1"),
        ([">.+1", "#N##"], "end; door 1,1 2,0"),
        ([">.+1", "###1"], "end; door 3,1 2,0"),
    ],
    ids=["a turn", "a step", "a Stealer steps aside", "a Stealer opens a door", "another blip opens a door"],
)
def test_s19_whatever_uncovers_a_blip_converts_it(rows, moves):
    table = Table(*rows)
    (blip, *_) = sorted(place for place, piece in table["pieces"].items() if piece["kind"] == "blip")
    assert table.do(moves)[blip]["kind"] == "stealer"
    assert (table.to_move, table.targets("face")) == (STEALERS, set("NESW"))


def test_s19_a_marine_who_leaves_or_dies_uncovers_a_blip():
    assert Table(">.<1", exits=[gate("2,0", "W")]).do("exit 2,0")["3,0"]["kind"] == "stealer"
    table = Table(">.<.1", "##N##").do("end; attack 2,1", 6, 1, 1, 1)
    assert table["4,0"]["kind"] == "stealer"


def test_s19_overwatch_fire_comes_first_and_may_uncover_a_blip():
    table = Table(">..W1").do("overwatch 0,0; end; move 3,0 2,0", *HIT)
    assert (table["2,0"], table["4,0"]["kind"]) == (None, "stealer")


def test_s19_blips_convert_in_reading_order_and_sight_is_checked_anew_after_each():
    table = Table("1.^.1")
    assert (table["0,0"]["kind"], table["4,0"]["kind"]) == ("stealer", "blip")
    assert table.do("face E")["4,0"]["kind"] == "stealer"
    screened = Table("..2.", ">..1").do("face W; place 2,1; face W")
    assert (screened["3,1"]["kind"], screened.to_move) == ("blip", MARINES)


def test_s20_where_a_further_stealer_may_go():
    table = Table(".#.#>", "+3/##", ".N.##").do("end; convert 1,1; face N")
    assert (table.to_move, table.legal()) == (STEALERS, {f"place {at}" for at in ("2,0", "2,1", "0,2", "2,2")})


def test_s20_pieces_on_both_flanks_do_not_bar_a_placing():
    assert Table(".N#>", "N2##").do("end; convert 1,1; face N").legal() == {"place 0,0"}


def test_s20_each_goes_beside_the_blips_square_not_beside_the_last():
    table = Table("3..#>").do("end; convert 0,0; face N; place 1,0; face N")
    assert (table["2,0"], table["kills"], table.can("end")) == (None, 0, True)


def test_s20_no_stealer_is_placed_in_fire():
    table = Table(">..#", "##2.", kinds={"0,0": "flamer"}, sections=[run(0, 0), run(1, 2)])
    assert table.do("flame 0,0 1,0; end; convert 2,1; face N").targets("place") == {"3,1"}


def test_s20_only_a_voluntary_conversion_must_stay_out_of_sight_and_it_may_be_next_to_a_marine():
    assert Table(">...", "###2", "###.").do("end; convert 3,1; face N").targets("place") == {"3,2"}
    assert Table("<.2").do("end; convert 2,0; face N").targets("place") == {"1,0"}


def test_s20_the_marine_player_places_in_the_stealers_phase_too_and_the_stealer_stays_active():
    table = Table(">.W2.", "##.##").do("end; move 2,0 2,1; face W")
    assert (table.moment, table.to_move) == ((1, "stealers"), MARINES)
    assert table.do("place 4,0").to_move == STEALERS
    table.do("face W")
    assert [table[at]["ap"] for at in ("2,1", "3,0", "4,0")] == [4, 6, 6]
    assert table.do("turn 4,0 N")["2,1"]["ap"] == 0
    assert table["3,0"]["ap"] == 6


def test_s20_the_stealers_of_a_finished_blip_are_finished():
    table = Table(">.W.2", "##.##").do("end; move 4,0 3,0; move 2,0 2,1; face W; place 4,0; face W")
    assert table.legal("turn 3,0") | table.legal("turn 4,0") == set()


def test_s20_stealers_that_appear_in_the_marines_phase_act_in_their_own():
    table = Table("<.2.").do("turn 0,0 E; face W; place 3,0; face W")
    assert table["0,0"]["ap"] == 2
    assert table.do("end; turn 3,0 N")["2,0"]["ap"] == 6


def test_s20_placing_and_facing_draw_neither_overwatch_nor_an_interrupt():
    table = Table(">.+2.", "###1#", cp=2).do("overwatch 0,0; end; door 3,1 2,0; face W; place 4,0; face W")
    assert (table.to_move, table.can("end")) == (STEALERS, True)
    assert table.do("turn 3,0 N", *MISS).to_move == MARINES
