"""The cannon (S32 to S34), the brood lord's hide (S37) and second weapons (S47)."""

from fractions import Fraction

from engine.core.data import to_data
from engine.core.runtime.state import NOBODY
from engine.formats.native.scenario_file import scenario_from_data
from engine.stealers import previews
from engine.stealers.scenario.ruleset import UnitKind, Weapon
from engine.stealers.snapshot import snapshot_of
from tests.engine.stealers.table import HIT, MISS, STEALERS, Table, pictured, run

WIDE, TRIPLE = (1, 2, 4), (2, 2, 2)


def gunner(*rows, at="0,0", kinds=None, rules=None, cp=0, **cannon):
    return Table(
        *rows, cp=cp, kinds={at: "gunner"} | (kinds or {}), rules={"weapons": {"cannon": cannon}} | (rules or {})
    )


def test_a_cannon_sustains_fire_and_spends_a_round_on_free_shots_too():
    table = gunner(">...W").do("move 0,0 1,0; shoot 1,0 4,0", *WIDE).do("shoot 1,0 4,0", *WIDE)
    assert (table["1,0"]["ammo"], table["1,0"]["ap"], table["kills"]) == (8, 2, 0)
    assert table.do("shoot 1,0 4,0", *WIDE)["kills"] == 1


def test_it_reloads_once_and_only_when_not_full():
    table = gunner(">...W", cp=6)
    assert "full" in table.state.refusal("reload 0,0")
    table.do("shoot 0,0 4,0; reload 0,0; shoot 0,0 4,0", *WIDE, *WIDE)
    assert (table["0,0"]["ammo"], table["cp"]) == (9, 4) and "no reload left" in table.state.refusal("reload 0,0")


def test_the_last_round_ends_overwatch():
    table = gunner(">...W", ammo=1).do("overwatch 0,0; end; move 4,0 3,0; move 3,0 2,0", *WIDE)
    assert table["0,0"]["overwatch"] is False
    assert table.do("end").legal("shoot") | table.legal("overwatch") == set()


def test_a_burst_follows_the_shots_own_result_and_takes_the_neighbours_in_reading_order():
    table = gunner("^..#^", "N>.W#", "^..##", at="1,1", bursts_after=0)
    table.do("shoot 1,1 3,1", 5, 5, 5, 4, 4, 5)
    assert (set(table["pieces"]), table["kills"], table["marines_dead"]) == ({"0,0", "4,0"}, 2, 2)


def test_a_cannon_bursts_on_overwatch_and_only_on_a_triple():
    table = gunner(">...W#^", bursts_after=0).do("overwatch 0,0; end; move 4,0 3,0", 2, 2, 1)
    assert table.do("move 3,0 2,0", *TRIPLE)["0,0"] is None


def test_full_auto_rakes_marines_and_doors_in_reading_order():
    table = gunner("..^", ">.+", "..W", at="0,1")
    assert previews.full_auto_odds(table.state, "0,1") == dict.fromkeys(("2,0", "2,1", "2,2"), Fraction(26, 27))
    table.do("full-auto 0,1", 1, 1, 3, *TRIPLE, *TRIPLE, 3, 1, 1, *TRIPLE, *TRIPLE)
    assert (set(table["pieces"]), table["doors"], table["0,1"]["ammo"]) == ({"0,1", "2,2"}, {}, 5)


def test_full_auto_tests_for_a_burst_once_its_own_rounds_pass_the_count():
    table = gunner(">.W#^", bursts_after=5)
    assert previews.burst_odds(table.state, "0,0", full_auto=True) == 0
    table.do("full-auto 0,0", *TRIPLE)
    assert previews.burst_odds(table.state, "0,0", full_auto=True) == Fraction(1, 36)
    assert table.do("full-auto 0,0", 1, 1, 2, 6, 6, 6)["0,0"] is None


def test_full_auto_needs_a_target_and_five_rounds_and_is_neither_free_nor_an_interrupt():
    assert "needs a piece" in gunner(">..").state.refusal("full-auto 0,0")
    assert "Too few rounds" in gunner(">.W", ammo=4).state.refusal("full-auto 0,0")
    table = gunner(">...W", cp=6).do("move 0,0 1,0; full-auto 1,0", *TRIPLE)
    assert (table["1,0"]["ap"], table["1,0"]["sustained"]) == (1, 0)
    assert "never an interrupt" in table.do("end; move 4,0 3,0").state.refusal("full-auto 1,0")


def test_a_brood_lord_takes_two_dice_of_any_shot():
    lord = {"3,0": "brood-lord"}
    table = Table(">..W", kinds=lord)
    assert previews.shot_odds(table.state, "0,0", "3,0") == Fraction(1, 36)
    assert table.do("shoot 0,0 3,0", *HIT).do("shoot 0,0 3,0", 5, 5)["kills"] == 1
    assert Table(">..W", kinds=lord).do("overwatch 0,0; end; move 3,0 2,0", *HIT)["kills"] == 0
    assert gunner(">..W", kinds=lord).do("full-auto 0,0", 6, 2, 1)["kills"] == 0
    assert gunner(">..W", kinds=lord).do("full-auto 0,0", 3, 3, 1)["kills"] == 1


def test_fire_rolls_no_die_for_a_brood_lord_but_a_blast_kills_it():
    kinds = {"0,0": "flamer", "3,0": "brood-lord"}
    assert Table(">..W", kinds=kinds, sections=[run(0, 1), run(2, 3)]).do("flame 0,0 2,0")["kills"] == 0
    assert Table(">..W", kinds=kinds).do("self-destruct 0,0")["kills"] == 1


def test_each_of_two_weapons_keeps_its_own_ammunition_and_rules():
    empty = {"test": "count", "kind": "marine", "has_ammo": True, "compare": "at-most", "n": 0}
    table = Table(
        ">...W",
        sections=[run(0, 1), run(2, 4)],
        rules={"kinds": {"marine": {"second_weapon": "flamer", "ap": 6}}, "weapons": {"flamer": {"ammo": 1}}},
        objectives=[{"name": "dry", "when": "marines-end", "condition": empty, "effects": [{"do": "stealers-win"}]}],
    )
    assert not table.legal("flame") and table.do("shoot 0,0 4,0", *MISS)["0,0"]["stowed_ammo"] == 1
    assert table.do("switch 0,0")["0,0"]["ap"] == 5 and not table.legal("shoot") and not table.legal("overwatch")
    assert table.do("flame 0,0 2,0; switch 0,0", 1)["0,0"]["stowed_ammo"] == 0
    assert table.do("switch 0,0; switch 0,0")["0,0"]["ap"] == 1
    assert table.do("end").state.winner == STEALERS


def test_a_format_1_file_keeps_its_own_kinds_and_weapons_of_the_later_names():
    rules = {"kinds": {"Captain": {"ap": 5}, "ambush": {}}, "weapons": {"cannon": {"dice": 3}}}
    old = scenario_from_data(to_data(pictured(">")) | {"format": 1, "rules": rules})
    for scenario in (old, scenario_from_data(to_data(old))):
        assert (scenario.rules.kinds["captain"], scenario.rules.kinds["ambush"]) == (UnitKind(ap=5), UnitKind())
        assert scenario.rules.weapons["cannon"] == Weapon(dice=3)


def test_a_scenario_made_from_a_position_keeps_the_state_of_the_weapons():
    rules = {"kinds": {"gunner": {"second_weapon": "flamer"}}}
    table = Table(">...W", cp=6, kinds={"0,0": "gunner"}, sections=[run(0, 1), run(2, 4)], rules=rules)
    table.do("shoot 0,0 4,0; reload 0,0; switch 0,0; flame 0,0 2,0", *WIDE, 1)
    again = Table(scenario=snapshot_of(table.scenario, table.state, NOBODY).scenario)["0,0"]
    assert [again[key] for key in ("ammo", "reloads", "fired", "stowed_ammo")] == [10, 0, 1, 5]
