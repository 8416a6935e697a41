"""Close combat with chain fists, parries, claws, psi, brood lords and guard (S35 to S37, S44)."""

from fractions import Fraction
from itertools import product

import pytest

from engine.core.runtime.state import NOBODY
from engine.stealers import previews
from tests.engine.stealers.table import MARINES, STEALERS, Table

ATTACKED = "end; attack 1,0"


def duel(kind, facing=">", enemy="stealer", **keys):
    return Table(f"{facing}W#^", kinds={"0,0": kind, "1,0": enemy}, **keys)


def result(table):
    return "dies" if table["0,0"] is None else "kills" if table["kills"] else "stands"


@pytest.mark.parametrize(
    ("kind", "facing", "moves", "dice", "expected"),
    [
        ("sword-sergeant", ">", ATTACKED, (6, 6, 1, 3, 1), "dies"),  # the best die is found afresh
        ("sword-sergeant", ">", ATTACKED, (6, 1, 1, 5, 5), "kills"),  # tied with a 6
        ("sword-sergeant", ">", ATTACKED, (5, 1, 1, 4), "stands"),  # any other tie stands
        ("sword-sergeant", ">", ATTACKED, (2, 1, 1, 4), "kills"),
        ("sword-sergeant", "^", ATTACKED, (6, 1, 1, 3), "dies"),  # not straight ahead
        ("sword-sergeant", ">", "attack 0,0", (3, 5, 2, 1, 3), "kills"),
        ("captain", ">", "attack 0,0", (3, 5, 2, 1, 6), "dies"),  # only once
        ("claws", ">", ATTACKED, (5, 1, 1, 1, 4), "kills"),
        ("claws", "^", ATTACKED, (5, 1, 1, 4), "dies"),  # one die, and no bonus
        ("chain-fist", ">", "attack 0,0", (1, 2, 1, 1), "dies"),
    ],
)
def test_fights(kind, facing, moves, dice, expected):
    assert result(duel(kind, facing).do(moves, *dice)) == expected


def test_claws_against_a_door_and_a_chain_fist_against_an_object():
    assert Table(">+", kinds={"0,0": "claws"}).do("attack 0,0", 1, 4)["doors"] == {}
    table = Table(">.", kinds={"0,0": "chain-fist"}, objects=[{"id": "duct", "at": [1, 0], "hits": 1}])
    assert table.do("attack 0,0", 5)["objects"]["duct"]["hits"] == 1


def test_a_brood_lord_adds_its_highest_and_lowest_dice():
    assert result(duel("sergeant", enemy="brood-lord").do(ATTACKED, 4, 4, 3, 6)) == "stands"
    assert result(duel("sergeant", enemy="brood-lord").do(ATTACKED, 4, 4, 4, 6)) == "dies"
    assert result(duel("sword-sergeant", enemy="brood-lord").do(ATTACKED, 6, 3, 2, 4, 1)) == "kills"


def test_a_captain_adds_two_cp_while_he_is_on_the_board():
    table = duel("captain", cp=3)
    assert table["cp"] == 5 and table.state.resample(STEALERS, 1).view(NOBODY)["cp"] == 5
    assert table.do("attack 0,0; end; end", 1, 6, 6, 6, 6)["cp"] == 3


def test_psi_is_offered_only_where_it_could_better_the_result():
    assert result(duel("librarian").do("attack 0,0", 5, 5, 1, 1)) == "kills"
    assert result(duel("librarian", rules={"kinds": {"librarian": {"psi": 2}}}).do(ATTACKED, 5, 1, 1, 1)) == "dies"
    assert duel("librarian", "^").do(ATTACKED, 4, 1, 1, 3).legal() == {"face E", "pass"}
    table = duel("librarian").do(ATTACKED, 4, 1, 1, 3)
    assert table.to_move == MARINES and table.legal() == {"pass", *(f"psi {n}" for n in range(1, 21))}
    assert "not that much" in table.state.refusal("psi 21") and table.state.refusal("psi 0")


@pytest.mark.parametrize(
    ("answer", "expected"), [("pass", "dies"), ("psi 1", "dies"), ("psi 2", "stands"), ("psi 3", "kills")]
)
def test_each_point_of_psi_adds_one(answer, expected):
    table = duel("librarian").do(ATTACKED, 5, 1, 1, 2)
    assert [table["decision"][key] for key in ("kind", "score", "against", "needed")] == ["psi", 3, 5, 2]
    table.state.clone().play("psi 9")
    assert result(table.do(answer)) == expected


def test_psi_breaks_a_door():
    table = Table(">+", kinds={"0,0": "librarian"}).do("attack 0,0; psi 2", 3)
    assert (table["doors"], table["0,0"]["psi"]) == ({}, 18)


def test_the_parry_comes_first_then_guard_then_psi():
    rules = {"guard": True, "kinds": {"librarian": {"parries": True}}}
    table = duel("librarian", rules=rules).do(f"guard 0,0; {ATTACKED}", 6, 1, 1, 1, 5, 3)
    assert result(table.do("psi 2")) == "kills"


def test_guard_rolls_again_only_when_losing_and_lasts_through_attacks():
    table = duel("marine", rules={"guard": True}).do(f"guard 0,0; {ATTACKED}", 4, 1, 1, 4)
    assert table.do("attack 1,0", 4, 1, 1, 3, 4)["0,0"]["guard"] is True
    assert result(table.do("attack 1,0", 4, 1, 1, 3, 1)) == "dies"


def test_guard_is_an_option_and_ends_with_overwatch_any_action_or_the_turn():
    assert "no guard" in Table(">.").state.refusal("guard 0,0") and "guard" not in Table(">.")["0,0"]

    def stance(moves):
        marine = Table(">.", rules={"guard": True}).do(moves)["0,0"]
        return marine["guard"], marine["overwatch"], marine["ap"]

    assert stance("overwatch 0,0; guard 0,0") == (True, False, 0)
    assert stance("guard 0,0; overwatch 0,0") == (False, True, 0)
    assert stance("guard 0,0; turn 0,0 N") == (False, False, 1)
    assert stance("guard 0,0; end; end") == (False, False, 4)


@pytest.mark.parametrize(
    ("kind", "facing", "enemy", "order"),
    [
        ("sword-sergeant", ">", "brood-lord", "end"),
        ("marine", ">", "stealer", "guard 0,0; end"),
        ("claws", "^", "stealer", "end"),
    ],
)
def test_the_odds_are_those_of_every_possible_roll(kind, facing, enemy, order):
    table = duel(kind, facing, enemy, rules={"guard": True, "kinds": {enemy: {"combat_dice": 2}}}).do(order)
    table.state.log, deaths, kills = None, 0, 0
    for dice in product(range(1, 7), repeat=4):
        game = table.state.clone()
        game.chance.dice_script.force(list(dice))
        game.apply(game.legal_move("attack 1,0"))
        deaths, kills = deaths + game.position.marines_dead(), kills + game.position.kills
    odds = previews.fight_odds(table.state, table["1,0"]["id"], "0,0")
    assert odds.wins == Fraction(deaths, 6**4) and (facing != ">" or odds.loses == Fraction(kills, 6**4))
