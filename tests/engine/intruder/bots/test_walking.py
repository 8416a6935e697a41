"""Whom the crew send, and where he ends a turn while an Intruder is about."""

import pytest

from engine.intruder.game import GAME
from tests.engine.intruder.bots.playing import moves_of, seated, shares
from tests.engine.intruder.bots.puzzles import WIN, crew_in, number, on, ship
from tests.engine.intruder.bots.test_house_puzzles import ARRIVED, links
from tests.engine.intruder.bots.test_tactics import SLOW


def first_game(scenario):
    return moves_of(*seated(GAME.prepare(scenario), "standard", 0))


def with_duct_to(scenario, room):
    """The Intruder may always come out of its den into this room."""
    duct = scenario.links[0].replace(between=("den", room), kind="duct")
    rooms = [each.replace(exits=(room, *[None] * 5)) if each.id == "den" else each for each in scenario.rooms]
    return scenario.replace(rooms=rooms, links=(*scenario.links, duct))


def test_one_who_is_slow_is_not_sent_just_for_being_nearer():
    scenario = ship("a b c d e f g goal", "science d, engineer a", 3, ARRIVED, rules=SLOW)
    assert shares(scenario, "standard", 1)["won"] == 1


def test_a_seal_is_cut_though_an_intruder_is_behind_it():
    scenario = ship("a goal", "engineer a", 20, ARRIVED, counters="intruder goal up")
    assert first_game(links(scenario, a_goal={"state": "sealed"})).index("unseal c1 goal") < 3


def test_nobody_stops_with_an_intruder_for_want_of_points_to_climb():
    scenario = ship("a b c d e f goal", "engineer a", 20, ARRIVED, counters="intruder c up")
    moves = first_game(links(scenario, a_b={"kind": "ladder"}))
    assert moves[moves.index("move c1 c") + 1] == "move c1 d"


def test_he_stops_beside_his_way_if_that_is_safer():
    scenario = with_duct_to(ship("a b c d e f g goal, c side e", "engineer a", 20, ARRIVED), "d")
    assert "move c1 side" in first_game(scenario)


def test_they_wait_for_the_launch_where_it_is_safest():
    scenario = with_duct_to(ship("bridge a bay", "command bridge", 20, on(number("escaped"), WIN)), "bay")
    moves = first_game(scenario)
    assert moves[moves.index("move c1 bay") :] == ["move c1 bay", "end", "launch c1"]


@pytest.mark.parametrize(
    "effect",
    [
        {"do": "lock-link", "one": "a", "other": "store", "state": "open"},
        {"do": "bring-item", "item": "blaster", "room": "switch"},
    ],
)
def test_they_work_a_switch_for_a_weapon_that_they_could_do_without(effect):
    trigger = on(crew_in("switch"), effect, once=True)
    scenario = ship("switch a b den, a store", "command a", 30, trigger, items="blaster store", start_stage=3)
    assert "take c1 blaster" in first_game(links(scenario, a_store={"state": "barred"}))
