"""S27, S28 and S30: the flamer, self-destruction, and what counts as a kill."""

from tests.engine.stealers.table import STEALERS, Table, gate, run


def flamer(*rows, own=1, **keys):
    """The flamer is on 0,0. The first `own` squares are his section, and all other floor is one more."""
    rest = [[x, y] for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#" and (y or x >= own)]
    return Table(*rows, **{"kinds": {"0,0": "flamer"}, "sections": [run(0, own - 1), rest]} | keys)


def test_s27_the_target_is_floor_in_sight_and_arc_and_no_closed_door():
    assert flamer(">./W.", "..###").targets("flame") == {"1,0", "1,1", "2,0", "3,0"}
    assert flamer(">.+.").targets("flame") == {"1,0"}
    assert not Table(">.", sections=[run(1, 1)]).legal("flame")


def test_s27_six_shots_a_game_at_2_ap_each():
    table = flamer(">.")
    for _ in range(3):
        assert not table.do("flame 0,0 1,0; flame 0,0 1,0").legal("flame")
        table.do("end; end")
    assert (table["0,0"]["ammo"], table.legal("flame"), table.legal("self-destruct")) == (0, set(), set())


def test_s27_fire_spreads_edge_to_edge_through_open_doors_and_round_corners():
    table = flamer(">./.#", "###.#", "####.").do("flame 0,0 1,0")
    assert table["flames"] == dict.fromkeys(("1,0", "2,0", "3,0", "3,1"), True)
    assert table["doors"] == {"2,0": "open"}


def test_s27_fire_does_not_cross_another_section_to_reach_the_rest_of_its_own():
    assert set(flamer(">...", sections=[[[1, 0], [3, 0]], [[2, 0]]]).do("flame 0,0 1,0")["flames"]) == {"1,0"}


def test_s27_a_door_that_was_shot_away_stops_no_fire():
    table = flamer(">.+.<", sections=[run(1, 3)]).do("shoot 4,0 2,0; flame 0,0 1,0", 6, 1)
    assert set(table["flames"]) == {"1,0", "2,0", "3,0"}


def test_s27_the_automatic_sections_burn_as_runs_of_at_most_5():
    assert set(flamer(">.........", sections=[]).do("flame 0,0 9,0")["flames"]) == {f"{x},0" for x in range(5, 10)}


def test_s27_every_piece_rolls_in_reading_order_marines_and_blips_too():
    table = flamer(">W.3", "###v").do("flame 0,0 1,0", 1, 2, 6)
    assert (set(table["pieces"]), table["kills"]) == ({"0,0", "1,0"}, 3)


def test_s27_order_is_by_row_and_not_by_the_way_that_the_fire_spread():
    table = flamer("v#N", ".#.", "W..").do("flame 0,0 0,1", 1, 2)
    assert set(table["pieces"]) == {"0,0", "2,0"}


def test_s27_a_burning_section_can_be_flamed_again_at_its_nearest_square():
    table = flamer(">.W").do("flame 0,0 2,0", 1)
    assert table.targets("flame") == {"1,0"}
    assert table.do("flame 0,0 1,0", 2)["kills"] == 1


def test_s27_a_survivor_moves_within_the_fire_and_out_but_not_back_in():
    table = flamer(">E..", sections=[run(1, 2), run(3, 3)]).do("flame 0,0 1,0; end; move 1,0 2,0; move 2,0 3,0", 1)
    assert not table.legal("move")
    assert not table.do("end")["flames"]


def test_s27_a_marine_does_not_step_into_fire_either():
    assert not flamer(">.").do("flame 0,0 1,0").legal("move")


def test_s27_a_door_opened_later_does_not_catch_fire():
    table = flamer(">.+.<", sections=[run(1, 3)]).do("flame 0,0 1,0; move 4,0 3,0; door 3,0 2,0")
    assert set(table["flames"]) == {"1,0"}


def test_s27_no_free_shot_and_no_jam():
    table = flamer(">...", own=2).do("move 0,0 1,0; flame 1,0 2,0")
    assert (table["1,0"]["ap"], table["1,0"]["ammo"]) == (1, 5)


def test_s27_flaming_is_an_interrupt_for_2_cp():
    assert not flamer(">..W", cp=1).do("end; move 3,0 2,0").legal("flame")
    table = flamer(">..W", cp=2).do("end; move 3,0 2,0; flame 0,0 1,0", 2)
    assert (table["kills"], table["cp"], table.to_move) == (1, 0, STEALERS)


def test_s28_all_in_his_section_is_destroyed_without_a_roll_and_all_of_it_burns():
    table = flamer("</v+3+W#>", own=5).do("self-destruct 0,0")
    assert (set(table["pieces"]), table["doors"], table["kills"]) == ({"6,0", "8,0"}, {"5,0": "closed"}, 3)
    assert set(table["flames"]) == {f"{x},0" for x in range(5)}


def test_s28_it_costs_1_and_spares_lurkers():
    keys = {"entries": [gate("0,0", "W", "A")], "more": [{"kind": "stealer", "entry": "A"}], "cp": 1}
    table = flamer("<#>", **keys).do("turn 0,0 E; turn 0,0 W; self-destruct 0,0")
    assert (table["cp"], table.lurking("A")) == (0, ["stealer"])
    assert not Table(">").legal("self-destruct")


def test_s28_the_last_marines_blast_loses_unless_an_objective_wins_first():
    assert flamer(">W", own=2).do("self-destruct 0,0").outcome == ("stealers", "wiped-out")
    quota = [{"name": "quota", "condition": {"test": "kills"}, "effects": [{"do": "marines-win"}]}]
    assert flamer(">W", own=2, objectives=quota).do("self-destruct 0,0").outcome == ("marines", "quota")


def test_s30_a_stealer_killed_by_a_defender_counts_and_a_dead_marine_does_not():
    table = Table(">W#>W")
    assert table.do("end; attack 1,0", 1, 1, 1, 2)["kills"] == 1
    assert table.do("attack 4,0", 2, 1, 1, 1)["kills"] == 1
