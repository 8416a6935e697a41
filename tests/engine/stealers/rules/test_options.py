"""Decoys, ambush counters, ways to deploy, and the third edition (S13, S43, S45, S46)."""

from engine.core.runtime.state import NOBODY
from engine.stealers.scenario.editions import third_edition
from tests.engine.stealers.table import MARINES, MISS, STEALERS, Table, pictured, run


def ambushed(table):
    return {place: piece["value"] for place, piece in table["pieces"].items() if piece["kind"] == "ambush"}


def third(*rows, draws=(), **keys):
    scenario = pictured(*rows, **keys)
    return Table(scenario=scenario.replace(rules=third_edition(scenario.rules)), draws=draws)


def test_a_decoy_vanishes_when_seen_and_is_no_kill():
    table = Table(">+.0").do("door 0,0 1,0")
    assert (list(table["pieces"]), table["kills"], table.to_move) == (["0,0"], 0, MARINES)
    assert list(Table("<.0").do("end; convert 2,0")["pieces"]) == ["0,0"]
    assert Table("<..", more=[{"kind": "blip", "at": [2, 0]}], blips={"bag": {"0": 1}})["2,0"]["value"] == 0


def test_one_ambush_counter_is_laid_a_turn_up_to_the_most():
    table = Table("..........>", ambush={}, draws=[0, 3, 1, 0, 0, 2])
    assert ambushed(table.do("end; end")) == {"3,0": 1}
    assert ambushed(table.do("end; end")) == {"0,0": 0, "3,0": 1} == ambushed(table.do("end; end"))
    assert ambushed(Table("..........<", ambush={}).do("end; end")) == {}


def test_the_marines_cannot_tell_what_an_ambush_counter_hides():
    tables = [Table("........>", ambush={}, draws=[0, 0, draw]).do("end; end") for draw in (1, 2)]
    assert tables[0].state.view(MARINES) == tables[1].state.view(MARINES)
    assert tables[0].told(MARINES) == tables[1].told(MARINES)
    dealt = [[it.state.resample(MARINES, n).view(NOBODY)["pieces"]["0,0"]["value"] for n in range(90)] for it in tables]
    assert dealt[0] == dealt[1] and 15 < sum(dealt[0]) < 45 and set(dealt[0]) == {0, 1}


def test_a_real_one_steps_into_sight_and_converts_as_a_blip_of_one():
    table = Table(">..", "##1", kinds={"2,1": "ambush"}).do("overwatch 0,0; end")
    assert "never converts" in table.state.refusal("convert 2,1")
    stealer = table.do("move 2,1 1,0; face W")["1,0"]
    assert (stealer["kind"], stealer["ap"]) == ("stealer", 5)


def test_a_false_one_draws_a_shot_from_each_marine_on_overwatch_who_sees_it():
    table = Table(">...^", "##0##", kinds={"2,1": "ambush", "4,0": "gunner"})
    table.do("overwatch 0,0; overwatch 4,0; end; move 2,1 2,0", 6, 6, 1, 2, 3)
    assert (table["0,0"]["jammed"], table["4,0"]["ammo"], table["2,0"], table["kills"]) == (True, 9, None, 0)


def deploying(per_section=None, deployed_by="marines", **keys):
    zone = {"name": "dock", "squares": run(0, 3), "per_section": per_section}
    squad = [{"kind": "marine", "zone": "dock", "deployed_by": deployed_by}] * 3
    return Table("....", sections=[run(0, 1), run(2, 3)], zones=[zone], more=squad, **keys)


def test_a_zone_limits_the_marines_in_each_section():
    table = deploying(per_section=1).do("deploy 0,0 N")
    assert {move.split()[1] for move in table.legal()} == {"2,0", "3,0"} and "S45" in table.state.refusal(
        "deploy 1,0 N"
    )
    assert table.do("deploy 3,0 N").moment == (1, "marines")


def test_the_sides_take_turns_to_deploy():
    table = deploying(rules={"alternate_deployment": True})
    assert [table.to_move, table.do("deploy 0,0 N").to_move, table.do("deploy 1,0 N").to_move] == [
        MARINES,
        STEALERS,
        MARINES,
    ]


def test_a_square_is_drawn_by_lot_from_the_free_ones():
    table = deploying(deployed_by="random", draws=[1, 1])
    assert table.legal() == {f"deploy 1,0 {facing}" for facing in "NESW"}
    assert table.do("deploy 1,0 N")["decision"]["square"] == "2,0"


def test_third_edition_sustained_fire_stops_at_one_and_overwatch_builds_it():
    assert third(">...W").do("shoot 0,0 4,0; shoot 0,0 4,0; shoot 0,0 4,0", *MISS, *MISS, 4, 1)["kills"] == 0
    assert third(">...W").do("overwatch 0,0; end; move 4,0 3,0; move 3,0 2,0", 5, 1, 5, 1)["kills"] == 1


def test_third_edition_sidesteps_cost_one_and_a_marines_turn_earns_a_shot():
    assert third("<#N.").do("end; move 2,0 3,0")["3,0"]["ap"] == 5
    assert third("^..W").do("turn 0,0 E; shoot 0,0 3,0", *MISS)["0,0"]["ap"] == 3
    assert third("^..W", cp=1).do("end; move 3,0 2,0; turn 0,0 E")["decision"]["kind"] == "free-shot"


def test_third_edition_jams():
    jam = "overwatch 0,0; end; move 5,0 4,0"
    table = third(">....W", cp=1).do(jam, 2, 2).do("pass; move 4,0 3,0; unjam 0,0").do("move 3,0 2,0", *MISS)
    assert table["0,0"]["overwatch"] is True
    assert third(">....W").do(f"{jam}; end", 2, 2)["0,0"]["jammed"] is False


def test_third_edition_a_leader_may_draw_the_cp_again_once():
    keys = {"rules": {"command_points": {"min": 1, "max": 6}}, "draws": [5, 2]}
    table = third(">", kinds={"0,0": "sergeant"}, **keys)
    assert table.legal() == {"redraw", "pass"} and table.state.view(STEALERS)["cp"] is None
    assert table.do("redraw")["cp"] == 2 and not table.can("redraw")
    assert third(">", kinds={"0,0": "sergeant"}, **keys).do("pass")["cp"] == 5 and not third(">", **keys).can("redraw")


def test_third_edition_each_step_in_fire_rolls_again():
    table = third(">..W.", kinds={"0,0": "flamer"}, sections=[run(0, 0), run(1, 4)]).do("flame 0,0 1,0", 1)
    assert table.do("end; move 3,0 2,0", 1)["kills"] == 0 and table.do("move 2,0 1,0", 2)["kills"] == 1
