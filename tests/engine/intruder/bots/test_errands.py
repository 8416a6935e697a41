"""Who goes on an errand, and in what order. Each ship is won in all of 20 games."""

import pytest

from engine.intruder.game import GAME
from tests.engine.intruder.bots.playing import moves_of, seated, shares
from tests.engine.intruder.bots.puzzles import (
    LOSE,
    SURE,
    WIN,
    at_end,
    counter,
    crew_in,
    every,
    item_in,
    number,
    on,
    set_to,
    ship,
)
from tests.engine.intruder.bots.test_house_puzzles import AWAY, DEADLY, HIDE, LANCE, carried, in_turn, person

TRIO = "command a, science a, engineer a"
UP = carried("lift", "top")
ON_FIRST_RIDER = at_end(crew_in("lift"), UP, once=True)
LEAVE = {"step": "evacuate", "crew": 1}
BLAST = [{"do": "kill-crew", "count": None}, set_to("blown")]
ONE_UPSTAIRS = "animal top, intruder den"
TOM_IS_CAUGHT = {"test": "named", "name": "Tom", "state": "caught"}


def cat_among(rooms, scenario):
    """It is dealt face down to one of these rooms, and dummies to the rest."""
    dealt = tuple(scenario.counters[0].replace(room=room, kind=None) for room in rooms.split())
    pool = scenario.pool.replace(dummy=len(dealt) - 1)
    return scenario.replace(counters=scenario.counters + dealt, pool=pool, named_animals=("Tom",))


def one_at_a_time(paths, crew, when, *objectives, **more):
    return ship(paths, crew, 12, on(crew_in("hatch", 2), LOSE, when=when), *objectives, **more)


def upstairs(deck, *objectives, trigger=ON_FIRST_RIDER, crew=TRIO, **more):
    return ship(f"store b c d a lift, a switch, {deck}", crew, 20, trigger, *objectives, **more)


def named(scenario):
    """Its first counter is Tom."""
    first, *rest = scenario.counters
    return scenario.replace(counters=(first.replace(name="Tom"), *rest))


DART_UP = on(item_in("dart", "goal"), WIN)
IN_SHIFTS = in_turn(*({"step": "hold", "room": "hatch", "role": role, "turns": 2} for role in ("command", "science")))

SHIPS = {
    "an item is fetched before the ride": upstairs("top goal", DART_UP, items="dart store"),
    "its bearer gets in first": upstairs(
        "top goal", DART_UP, trigger=on(crew_in("lift"), UP, once=True), crew="command a, science store dart"
    ),
    "it is fetched before a lift that runs by the clock": upstairs(
        "top goal", DART_UP, trigger=at_end(None, UP, turn=5), items="dart store"
    ),
    "by one who need not work the lift": upstairs(
        "top goal",
        DART_UP,
        trigger=on(crew_in("switch", role="engineer"), UP, once=True),
        crew="engineer b, command a",
        items="dart store",
    ),
    "a weapon is fetched before the ride": upstairs(
        "top den",
        items="lance store",
        start_stage=3,
        rules=SURE | {"items": {"lance": LANCE}, "powers": {"hide": HIDE}},
    ),
    "the cat is caught before the ride": named(
        upstairs("top goal", on(TOM_IS_CAUGHT | {"room": "goal"}, WIN), counters="animal store, intruder den")
    ),
    "a cage and two animals are taken to the lab": upstairs(
        "top lab", on(number("stowed", 2), WIN), items="cage store", counters="animal b, animal c, intruder den"
    ),
    "two ride to cage the cat beyond it": named(
        upstairs("top lab", on(TOM_IS_CAUGHT | {"state": "stowed"}, WIN), items="cage lab", counters=ONE_UPSTAIRS)
    ),
    "an animal is taken to a room": upstairs(
        "top goal", on(item_in("animal", "goal"), WIN), counters="animal b, intruder den"
    ),
    "they pass the Intruder for a lift that runs in one turn only": ship(
        "a b c den e f lift, top goal", "command a", 9, on(crew_in("lift"), UP, turn=2), on(crew_in("goal"), WIN)
    ),
    "they pass it before a trigger kills them all": ship(
        "a b c den e f goal", "command a", 30, at_end(None, *BLAST, turn=2), on(crew_in("goal"), WIN)
    ),
    "they leave before a blast that the win waits for": ship(
        "bay bridge, den",
        "command bridge, engineer bridge",
        30,
        at_end(None, *BLAST, turn=9),
        on(every(counter("blown"), number("escaped")), WIN),
    ),
    "one who can arm rides to the console": upstairs("top bridge bay", AWAY, crew="engineer a, command b"),
    "they arm before they ride away from it": upstairs(
        "top bay, b bridge", on(number("escaped", 2), WIN), crew="engineer a, command b"
    ),
    "the one who must leave rides": upstairs(
        "top bridge bay", on(person("c2", status="escaped"), WIN), crew="command a, science b"
    ),
    "one steps out of another's way": one_at_a_time(
        "a hatch goal", "command hatch, science a", "always", on(crew_in("goal", role="science"), WIN)
    ),
    "one relieves another": one_at_a_time("a b hatch", TRIO, "always", stages=IN_SHIFTS),
    "before the turn ends": one_at_a_time("a b hatch", TRIO, "turn-end", stages=IN_SHIFTS),
    "bearers wait their turn": one_at_a_time(
        "a b c hatch", TRIO, "always", on(item_in("cage", "hatch", 3), WIN), items="cage a, cage a, cage a"
    ),
    "all look for the cat": cat_among("x y z", ship("a x, a y, a z", TRIO, 1, on(TOM_IS_CAUGHT, WIN))),
    "the last who can arm does not go where it waits": ship(
        "bay bridge a b c goal",
        "command a, engineer bridge, engineer bridge",
        20,
        counters="intruder goal up",
        rules=SURE | DEADLY,
        stages=in_turn({"step": "reach", "room": "goal"}, LEAVE),
    ),
}


@pytest.mark.parametrize("name", SHIPS)
def test_the_crew_win_it(name):
    assert shares(SHIPS[name], "standard", 20)["won"] == pytest.approx(1)


def test_spare_hands_arm_for_a_later_hunt_while_one_looks_for_the_cat():
    stages = in_turn({"step": "rescue-named", "name": "Tom", "until": "caught"}, {"step": "clear-ship"})
    rooms = "store a b c d x, d y, d den"
    scenario = ship(rooms, "command a, engineer a", 30, items="dart store", stages=stages)
    moves = moves_of(*seated(GAME.prepare(cat_among("x y", scenario)), "standard", 0))
    assert "take c2 dart" in moves[:10]
