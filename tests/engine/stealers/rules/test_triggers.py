"""S31: each moment, condition and effect, and the objective templates."""

import pytest

from engine.stealers.scenario import templates
from tests.engine.stealers.table import HIT, MARINES, MISS, STEALERS, Table, gate, pictured, run

ENTRY = [gate("4,0", "E", "A")]
FLAMER = {"kinds": {"0,0": "flamer"}, "sections": [run(0, 1), run(2, 4)]}
PLACE = {"regions": [{"name": "place", "squares": run(1, 2)}]}


def win(when="action", name="won", do="marines-win", turn=None, **condition):
    return {"name": name, "when": when, "turn": turn, "condition": condition or None, "effects": [{"do": do}]}


def event(when="set-up", condition=None, once=True, **effect):
    return {"name": "event", "when": when, "once": once, "condition": condition, "effects": [effect]}


def moves_until_over(table, moves):
    for made, move in enumerate(moves):
        if table.outcome:
            return made
        table.do(move)
    return len(moves) if table.outcome else None


@pytest.mark.parametrize(
    ("when", "turn", "made"),
    [
        ("set-up", None, 1),
        ("turn-start", None, 1),
        ("action", None, 2),
        ("marines-end", None, 3),
        ("turn-end", None, 4),
        ("turn-start", 2, 4),
        ("marines-end", 2, 5),
        ("turn-start", 3, None),
    ],
)
def test_moments(when, turn, made):
    table = Table("<#...", entries=ENTRY, blips={"start": 1}, objectives=[win(when, turn=turn)])
    assert moves_until_over(table, ["reinforce A", "turn 0,0 N", "end", "end", "end"]) == made


def test_the_first_ending_in_the_list_gives_the_result_and_the_reason():
    table = Table(">", objectives=[win(name="stalemate", do="draw"), win(do="stealers-win")])
    assert table.do("turn 0,0 N").outcome == ("draw", "stalemate")


def test_victory_is_checked_before_the_turn_is_cleared_and_before_its_limit():
    objectives = [win("turn-end", test="burns", region="place")]
    table = Table(">....", objectives=objectives, turn_limit=1, **FLAMER, **PLACE).do("flame 0,0 4,0; end; end")
    assert table.outcome == ("marines", "won")


def test_no_marine_on_the_board_loses_at_once_also_when_the_last_has_left():
    assert Table("..").outcome == ("stealers", "wiped-out")
    assert Table(">", exits=[gate("0,0", "E")]).do("exit 0,0").outcome == ("stealers", "wiped-out")
    assert Table("..", objectives=[event(do="bring-in", kind="marine", at=[0, 0])]).outcome is None


def test_a_stealers_action_and_an_interrupt_are_actions_too():
    objectives = [win(do="stealers-win", test="count", side="stealers", where="region", region="place")]
    assert Table("<..W", objectives=objectives, **PLACE).do("end; move 3,0 2,0").outcome == ("stealers", "won")
    table = Table(">..W", cp=1, objectives=[win(test="kills")]).do("end; move 3,0 2,0; shoot 0,0 2,0", *HIT)
    assert table.outcome == ("marines", "won")


def test_a_stealer_that_overwatch_kills_never_reached_its_goal():
    objectives = [win(do="stealers-win", test="count", side="stealers", where="region", region="place")]
    assert Table(">..W", objectives=objectives, **PLACE).do("overwatch 0,0; end; move 3,0 2,0", *HIT).outcome is None


def holds(**condition):
    """In turn 1 a Marine leaves, a sergeant shoots a Stealer, and a Stealer kills a Marine."""
    table = Table(
        "<>>W#>W#2.",
        kinds={"1,0": "flamer", "2,0": "sergeant"},
        exits=[gate("0,0", "W")],
        entries=[gate("9,0", "E", "A")],
        more=[{"kind": "stealer", "entry": "A"}],
        blips={"per_turn": 1, "total": 3},
        objectives=[win("turn-end", **condition)],
        **PLACE,
    )
    table.do("exit 0,0; shoot 2,0 3,0; end; reinforce A; attack 6,0; end", *HIT, 6, 1, 1, 1)
    return table.outcome is not None


@pytest.mark.parametrize(
    ("quantity", "value"),
    [
        ({"test": "count"}, 4),
        ({"test": "count", "side": "marines"}, 2),
        ({"test": "count", "side": "stealers"}, 2),
        ({"test": "count", "kind": "blip"}, 1),
        ({"test": "count", "kind": "flamer", "has_ammo": True}, 1),
        ({"test": "count", "side": "stealers", "has_ammo": True}, 0),
        ({"test": "count", "where": "region", "region": "place"}, 2),
        ({"test": "count", "where": "lurking"}, 2),
        ({"test": "count", "where": "exited"}, 1),
        ({"test": "count", "where": "dead"}, 2),
        ({"test": "count", "where": "dead", "kind": "marine"}, 1),
        ({"test": "count", "where": "alive", "side": "marines"}, 3),
        ({"test": "count", "where": "alive", "side": "stealers"}, 4),
        ({"test": "kills"}, 1),
        ({"test": "turn"}, 1),
        ({"test": "blips-to-come"}, 2),
        ({"test": "counter"}, 0),
    ],
)
def test_quantities(quantity, value):
    assert holds(**quantity, compare="exactly", n=value)
    assert not holds(**quantity, compare="at-least", n=value + 1)
    assert not holds(**quantity, compare="at-most", n=value - 1)


def test_all_any_and_not():
    yes, no = {"test": "kills"}, {"test": "kills", "n": 9}
    assert [holds(test="all", of=of) for of in ([yes, yes], [yes, no], [])] == [True, False, True]
    assert [holds(test="any", of=of) for of in ([no, yes], [no, no], [])] == [True, False, False]
    assert [holds(test="not", of=of) for of in (no, yes)] == [True, False]


def test_a_converted_blip_and_stealers_that_did_not_fit_are_not_dead():
    table = Table("<#3", objectives=[win("turn-end", test="count", where="dead")])
    assert table.do("end; convert 2,0; face N; end").outcome is None


def test_blips_to_come_with_no_cap_or_a_bag_that_runs_dry():
    def none_to_come(**blips):
        objectives = [win("set-up", test="blips-to-come", compare="at-most", n=1)]
        return Table("<#...", entries=ENTRY, blips=blips, objectives=objectives).outcome is not None

    assert not none_to_come(per_turn=1)
    assert none_to_come(per_turn=0)
    assert none_to_come(per_turn=1, put_back=False)


@pytest.mark.parametrize(("shut", "distance", "wins"), [(False, 3, False), (False, 4, True), (True, 1, True)])
def test_a_blockade_needs_a_marine_near_every_open_entry_point(shut, distance, wins):
    entries = [gate("1,0", "N", "A"), gate("4,0", "E", "B", shut=shut)]
    table = Table("<.+N.", entries=entries, objectives=[win("set-up", test="blockade", distance=distance)])
    assert (table.outcome is not None) == wins


def test_counters_are_set_added_to_and_seen_by_later_triggers_at_once():
    objectives = [
        event(do="set-counter", to=5),
        event("action", once=False, do="add-to-counter", amount=-2),
        event("action", do="add-to-counter", amount=-1),
        win(test="counter", compare="exactly", n=0),
    ]
    assert moves_until_over(Table(">", objectives=objectives), ["turn 0,0 N", "turn 0,0 E", "turn 0,0 S"]) == 2


def test_placing_facing_passing_and_reinforcing_are_no_actions():
    objectives = [
        event("action", once=False, do="add-to-counter"),
        win("turn-end", test="counter", compare="exactly", n=2),
    ]
    table = Table("<.2..", entries=ENTRY, blips={"per_turn": 1}, cp=1, objectives=objectives)
    table.do("turn 0,0 E; face W; place 3,0; face W; end; reinforce A; move 2,0 1,0; pass; end")
    assert table.outcome == ("marines", "won")


@pytest.mark.parametrize(("change", "n", "blips"), [("to", 2, 2), ("by", 2, 3), ("by", -5, 0)])
def test_changing_the_blips_per_turn(change, n, blips):
    objectives = [event("marines-end", do="set-blips-per-turn", change=change, n=n)]
    table = Table("<#...", entries=ENTRY, blips={"per_turn": 1}, objectives=objectives)
    assert table.do("end" + "; reinforce A" * blips).moment == (1, "stealers")


def test_opening_and_shutting_entry_points():
    entries = [*ENTRY, gate("2,0", "N", "B", shut=True)]
    objectives = [event("turn-end", do="set-entry", entry="A", to="shut"), event("turn-end", do="set-entry", entry="B")]
    table = Table("<#...", entries=entries, blips={"per_turn": 1}, objectives=objectives)
    assert table.do("end").legal() == {"reinforce A"}
    assert table.do("reinforce A; end; end").legal() == {"reinforce B"}
    assert table.do("reinforce B").legal("enter") == {"enter B#1"}


def test_setting_ammunition_by_kind_and_region():
    objectives = [event(do="set-ammo", kind="flamer", region="place", to=9)]
    table = Table(">>>", kinds={"0,0": "flamer", "1,0": "flamer"}, objectives=objectives, **PLACE)
    assert [table[f"{x},0"].get("ammo") for x in range(3)] == [6, 9, None]


def test_a_door_that_a_trigger_opens_uncovers_a_blip():
    for when, moves in (("action", "turn 0,0 N"), ("marines-end", "end"), ("turn-end", "end; end")):
        table = Table(">.+1", objectives=[event(when, do="set-door", at=[2, 0])]).do(moves)
        assert (table["3,0"]["kind"], table.targets("face")) == ("stealer", set("NESW"))


def test_a_trigger_closes_no_door_on_a_piece_and_restores_none():
    objectives = [event("marines-end", do="set-door", at=[1, 0], to="closed")]
    assert Table(">/", objectives=objectives).do("end")["doors"] == {"1,0": "closed"}
    assert Table(">/", objectives=objectives).do("move 0,0 1,0; end")["doors"] == {"1,0": "open"}
    assert Table(">+", objectives=objectives).do("shoot 0,0 1,0; end", *HIT)["doors"] == {}


def test_marines_brought_to_a_taken_square_stand_near_it_ready_to_act():
    objectives = [event("turn-start", do="bring-in", kind="sergeant", count=2, at=[0, 0], facing="S")]
    table = Table(">...", objectives=objectives)
    assert [(table[at]["kind"], table[at]["facing"], table[at]["ap"]) for at in ("1,0", "2,0")] == [
        ("sergeant", "S", 4)
    ] * 2


def test_a_marine_brought_in_after_the_marines_phase_has_no_ap_for_interrupts():
    table = Table("<...W", cp=0, objectives=[event("marines-end", do="bring-in", kind="marine", at=[1, 0], facing="E")])
    assert table.do("end; move 4,0 3,0").to_move == STEALERS


def test_s15_stealers_that_a_trigger_brings_wait_near_a_marine():
    objectives = [event("marines-end", do="bring-in", count=2, entry="A")]
    assert Table("<....", entries=ENTRY, objectives=objectives).do("end").lurking("A", "waiting") == [True, True]
    assert Table("<#...", entries=ENTRY, objectives=objectives).do("end").lurking("A", "waiting") == [False, False]


def test_a_blip_brought_into_sight_converts():
    table = Table(">...", objectives=[event("action", do="bring-in", kind="blip", value=2, at=[3, 0])])
    assert (table.do("turn 0,0 N; face W").to_move, table.legal()) == (MARINES, {"place 2,0"})


def test_a_message_reaches_both_sides():
    table = Table(">", objectives=[event("action", do="message", text="Hull breach")]).do("turn 0,0 N; turn 0,0 E")
    for side in (MARINES, STEALERS):
        assert [told.text for told in table.told(side)].count("Hull breach") == 1


def with_template(form, *rows, **keys):
    scenario = pictured(*rows, **keys)
    turn_limit = max(scenario.turn_limit, form.turns_needed())
    return Table(scenario=scenario.replace(stages=(templates.Stage(steps=(form,)),), turn_limit=turn_limit))


def test_template_burn_is_won_with_the_last_shot_and_lost_without_one():
    keys = FLAMER | {
        "regions": [{"name": "target", "squares": [[4, 0]]}],
        "rules": {"weapons": {"flamer": {"ammo": 1}}},
    }
    burn = templates.BurnTarget()
    assert with_template(burn, ">....", **keys).do("flame 0,0 2,0").outcome == ("marines", "target-burnt")
    assert with_template(burn, ">..+.", **keys).do("flame 0,0 2,0").outcome == ("stealers", "no-flamer-left")


def test_template_kill_quota_and_its_deadline():
    quota = templates.KillQuota(kills=2, by_turn=2)
    assert with_template(quota, ">WW").do("shoot 0,0 1,0; shoot 0,0 2,0", *HIT * 2).outcome == ("marines", "quota-met")
    table = with_template(quota, ">WW", turn_limit=1).do("shoot 0,0 1,0", *MISS)
    assert moves_until_over(table, ["end"] * 5) == 4
    assert table.outcome == ("stealers", "out-of-time")


def test_template_escape_counts_those_who_left():
    def after_one_left():
        return with_template(templates.Escape(marines=2), "<<W", exits=[gate("0,0", "W")]).do("exit 0,0")

    assert after_one_left().do("move 1,0 0,0; exit 0,0").outcome == ("marines", "escaped")
    assert after_one_left().do("end; attack 2,0", 6, 1, 1, 1).outcome == ("stealers", "too-few-to-escape")


def test_template_hold_starts_again_when_the_place_is_left():
    table = with_template(templates.HoldPlace(region="place", turns=2), ".>.", **PLACE)
    moves = ["end", " end", " move 1,0 0,0", " end", " end", " move 0,0 1,0", " end", " end", " end", " end"]
    assert (moves_until_over(table, moves), table.outcome) == (len(moves), ("marines", "place-held"))


def test_template_survive():
    survive = templates.Survive(turns=2, marines=2)
    assert moves_until_over(with_template(survive, ">>W", turn_limit=1), ["end"] * 5) == 4
    assert with_template(survive, ">>W").do("end; attack 2,0", 6, 1, 1, 1).outcome == ("stealers", "too-few-survive")


def test_template_blockade_is_judged_at_the_end_of_a_phase():
    table = with_template(templates.Blockading(distance=3), ">....", entries=ENTRY).do("move 0,0 1,0")
    assert table.outcome is None
    assert table.do("end").outcome == ("marines", "blockade")
