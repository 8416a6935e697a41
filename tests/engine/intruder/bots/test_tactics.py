"""Ships on which one blunder costs the game. Each has the share of 20 games that `standard` must win."""

import pytest

from tests.engine.intruder.bots.playing import shares
from tests.engine.intruder.bots.puzzles import LOSE, SURE, WIN, at_end, crew_in, item_in, number, on, ship
from tests.engine.intruder.bots.test_house_puzzles import ARRIVED, AWAY, carried, in_turn, links


def acid(paths, harms_on, deaths):
    return ship(
        paths,
        "command a dart, command a dart, engineer a prod",
        30,
        start_stage=3,
        rules=SURE | {"powers": {"acid": {"from_stage": 1, "harms_on": harms_on}}},
        throughout=[{"proviso": "lose-no-more", "deaths": deaths}],
    )


LADDER = {"kind": "ladder"}
SLOW = SURE | {"roles": {"science": {"points": 1}}}


def two_to_freeze(room):
    crew, alive = ", ".join(["command den cage", "science den cage"] * 2), {"step": "take-it-alive"}
    return ship("den cold", crew, 20, counters=f"intruder {room}, intruder {room}", stages=in_turn(alive, alive))


UP = carried("lift", "top")


def lifted(trigger):
    crew = "engineer e, command a, science a"
    return ship("a b c d lift e switch, top goal", crew, 8, trigger, on(crew_in("goal", 2), WIN))


def scoring(paths, *more):
    return ship(
        paths,
        "command den dart, command den dart, science den cage",
        30,
        on(number("score", 11), WIN),
        *more,
        counters="intruder den, animal e",
        stages=in_turn({"step": "survive", "turns": 99}),
    )


SHIPS = {
    "carry off one whose death would lose the game": (1, acid("den a b c cold", 6, 0)),
    "risk the last life if nothing else can win": (0.6, acid("den a", 1, 0)),
    "give a life for the kill": (1, acid("den a", 6, 1)),
    "round a ladder that he has too few points for": (
        1,
        links(ship("a goal, a b c goal", "science a, command den", 4, ARRIVED, rules=SLOW), a_goal=LADDER),
    ),
    "round a seal that nobody can cut": (
        1,
        links(ship("a goal, a b c d e f goal", "science a", 7, ARRIVED, rules=SLOW), a_goal={"state": "sealed"}),
    ),
    "set out in time for a shuttle beyond ladders": (
        1,
        links(
            ship("bridge a b c bay", "command bridge", 20, AWAY, counters="intruder a, intruder b, intruder c"),
            bridge_a=LADDER,
            a_b=LADDER,
            b_c=LADDER,
            c_bay=LADDER,
        ),
    ),
    "keep the cage that must be fetched": (
        1,
        ship("a den b c d goal", "command den cage", 5, on(item_in("cage", "goal"), WIN)),
    ),
    "freeze one for each stage": (1, two_to_freeze("den")),
    "take one out of the freezer first": (1, two_to_freeze("cold")),
    "gather for a lift that runs once": (1, lifted(at_end(crew_in("lift"), UP, once=True))),
    "wait for the riders before working the lift": (1, lifted(on(crew_in("switch"), UP, once=True))),
    "the one who works the lift gets in last": (1, lifted(on(crew_in("lift", role="engineer"), UP))),
    "all ride up to the hunt": (
        1,
        ship(
            "a b c d lift, top den",
            "science d, command a",
            30,
            at_end(crew_in("lift"), UP, once=True),
            start_stage=3,
        ),
    ),
    "make it grow until it can be killed": (
        1,
        ship(
            "switch b a den", "command a, command a", 30, on(crew_in("switch"), {"do": "grow", "stages": 2}, once=True)
        ),
    ),
    "freeze it, since a kill and an animal score too little": (1, scoring("lock den a b c cold, a lab e")),
    "stow the animal before the last Intruder ends the game": (
        1,
        scoring("den cold, den a lab e", on({"test": "ship-clear"}, LOSE)),
    ),
}


@pytest.mark.parametrize("name", SHIPS)
def test_the_crew_win_it(name):
    share, scenario = SHIPS[name]
    assert round(shares(scenario, "standard", 20)["won"], 2) >= share
