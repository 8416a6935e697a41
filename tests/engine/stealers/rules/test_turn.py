"""S7 to S10: set-up, phases, activation and command points."""

from engine.core.runtime.state import NOBODY
from tests.engine.stealers.table import MARINES, MISS, STEALERS, Table, gate, run

ENTRY = [gate("4,0", "E", "A")]


def deploying(*rows, **keys):
    squad = [{"kind": "sergeant", "zone": "lock"}, {"kind": "flamer", "zone": "lock", "deployed_by": "stealers"}]
    return Table(*rows, zones=[{"name": "lock", "squares": run(0, 3)}], more=squad, **keys)


def test_s7_marines_deploy_in_order_each_by_its_side_and_then_the_starting_blips_come():
    table = deploying(".>+..", entries=ENTRY, blips={"start": 2})
    assert (table.moment, table.to_move) == ((1, "setup"), MARINES)
    assert table.legal() == {f"deploy {x},0 {facing}" for x in (0, 3) for facing in "NESW"}
    table.do("deploy 3,0 W")
    assert (table["3,0"]["kind"], table["3,0"]["facing"], table.to_move) == ("sergeant", "W", STEALERS)
    assert table.legal() == {f"deploy 0,0 {facing}" for facing in "NESW"}
    table.do("deploy 0,0 E")
    assert (table.moment, table.to_move, table.legal()) == ((1, "setup"), STEALERS, {"reinforce A"})
    table.do("reinforce A; reinforce A")
    assert (table.moment, table.to_move) == ((1, "marines"), MARINES)
    assert table.lurking("A", "waiting") == [False, False]
    assert (table["0,0"]["ap"], table["0,0"]["ammo"]) == (4, 6)


def test_s7_a_blip_in_sight_converts_only_once_set_up_is_over():
    table = deploying(".....1").do("deploy 0,0 E")
    assert table["5,0"]["kind"] == "blip"
    assert table.do("deploy 3,0 E")["5,0"]["kind"] == "stealer"
    assert (table.moment, table.to_move) == ((1, "marines"), STEALERS)


def test_s7_a_marine_who_finds_no_room_is_left_out():
    assert deploying(">>>.").do("deploy 3,0 E").moment == (1, "marines")


def test_s7_the_phases_in_order_and_reinforcement_is_skipped_without_blips():
    table = Table("<....", entries=ENTRY, blips={"per_turn": 1, "total": 1})
    moments = [(*table.do(move).moment, table.to_move) for move in ("end", "reinforce A", "end", "end")]
    assert moments == [
        (1, "reinforce", STEALERS),
        (1, "stealers", STEALERS),
        (2, "marines", MARINES),
        (2, "stealers", STEALERS),
    ]


def test_s7_reinforcement_cannot_be_declined():
    assert Table("<....", entries=ENTRY, blips={"per_turn": 1}).do("end").legal() == {"reinforce A"}


def test_s7_each_turn_draws_1_to_6_command_points_and_none_carry_over():
    table = Table(">", rules={"command_points": {}}, turn_limit=200)
    assert {table.do("end; end")["cp"] for _ in range(100)} == {1, 2, 3, 4, 5, 6}


def test_s7_the_end_of_the_turn_clears_waiting_and_gives_ap_back():
    table = Table("<...W", entries=[gate("3,0", "N", "A")], blips={"per_turn": 1, "total": 1})
    table.do("end; reinforce A; turn 4,0 E; end")
    assert (table["0,0"]["ap"], table["4,0"]["ap"], table.lurking("A", "waiting")) == (4, 6, [False])
    assert table.do("end").can("enter A#1")


def test_s7_the_turn_limit_ends_the_game_after_that_turn_as_the_scenario_says():
    table = Table(">", turn_limit=1, at_turn_limit="stealers").do("end")
    assert table.outcome is None
    assert table.do("end").outcome == ("stealers", "turn-limit")
    assert (table.state.turn, table.to_move, table.legal()) == (1, NOBODY, set())


def test_s8_a_finished_stealer_takes_not_even_a_free_turn():
    table = Table("NN#>").do("end; turn 0,0 S; turn 1,0 E")
    assert table["0,0"]["ap"] == 0
    assert not table.legal("turn 0,0")
    assert table.do("end; end").can("turn 0,0 E")


def test_s8_a_piece_that_has_not_acted_keeps_its_ap():
    assert Table("^^^").do("turn 0,0 E; turn 1,0 E")["2,0"]["ap"] == 4


def test_s8_a_finished_blip_cannot_convert():
    assert not Table("+1N#>").do("end; door 1,0 0,0; turn 2,0 E").can("convert 1,0")


def test_s8_an_action_on_cp_finishes_the_active_marine_too():
    table = Table("^^", cp=1).do("turn 0,0 E; turn 1,0 E; turn 0,0 N")
    assert (table["cp"], table["1,0"]["ap"], table.legal()) == (0, 0, {"end"})


def test_s8_a_lurker_that_enters_or_converts_finishes_the_active_piece():
    for move in ("enter A#1", "convert A#1"):
        table = Table("<#N..", entries=ENTRY, more=[{"kind": "blip", "entry": "A"}])
        assert table.do(f"end; turn 2,0 E; {move}")["2,0"]["ap"] == 0


def test_s8_the_other_sides_action_finishes_nobody():
    assert Table(">..W", cp=1).do("end; move 3,0 2,0; turn 0,0 N")["2,0"]["ap"] == 5


def test_s9_an_action_needs_ap_and_cp_together():
    table = Table("^", cp=1).do("turn 0,0 S; turn 0,0 N")
    assert (table.targets("turn"), table.can("overwatch 0,0"), table["cp"]) == ({"E", "W"}, False, 1)


def test_s9_a_finished_marine_pays_it_all_in_cp():
    assert Table("^^", cp=3).do("turn 0,0 E; turn 1,0 E; overwatch 0,0")["cp"] == 1


def test_s9_ap_drop_to_0_when_the_phase_ends_and_stealers_have_no_cp():
    table = Table(">#N", cp=6).do("end")
    assert table["0,0"]["ap"] == 0
    table.do("; ".join(f"turn 2,0 {facing}" for facing in "SNSNSN"))
    assert table.legal() == {"end"}


def test_s9_cp_that_were_spent_are_missing_for_interrupts():
    table = Table(">...W", cp=1).do("; ".join(["shoot 0,0 4,0"] * 5), *MISS * 5)
    assert table.do("end; move 4,0 3,0").to_move == STEALERS


def test_s10_the_clock_allows_120_seconds_and_30_for_each_living_sergeant():
    table = Table(">>W", kinds={"1,0": "sergeant"})
    assert table["clock"] == 150
    assert table.do("end; attack 2,0; end", 6, 1, 1, 1)["clock"] == 120
