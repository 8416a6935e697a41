"""Puzzles that can be won only with a designer's own item, person or link. No bot has code for any of them."""

import pytest

from engine.formats.native.scenario_file import load_scenario
from engine.intruder.game import GAME
from engine.intruder.scenario.templates import RescuePerson, Stage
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
    no,
    number,
    on,
    set_to,
    ship,
    summon,
)

HIDE = {"from_stage": 1, "immune_to": ["blaster"], "immune_to_improvised": True, "wounds": 1}
DEADLY = {
    "stages": {stage: {"attacks_on": 6, "kills_on": 6, "grows_on": 0} for stage in "12345"},
    "self_defence": {"1": {"improvised": "-"}},
    "crew_action": {"1": {"improvised": "-"}},
}
LANCE = {"fights_as": "own", "crew_action": ["IK"] * 6}


def links(scenario, **changes):
    """As `a_b={"kind": "crawlway"}` for the link from a to b."""
    return scenario.replace(
        links=tuple(each.replace(**changes.get("_".join(each.between), {})) for each in scenario.links)
    )


def person(id, **more):
    return {"test": "person", "person": id} | more


# Each with the item that it needs.
NEEDS_AN_ITEM = {
    "the one weapon that hurts it": (
        "lance",
        ship(
            "store a b den",
            "command a blaster",
            8,
            items="lance store",
            start_stage=3,
            rules=SURE | {"items": {"lance": LANCE}, "powers": {"hide": HIDE}},
        ),
    ),
    "a weapon for one role": (
        "lance",
        ship(
            "store a b den",
            "command a, engineer a",
            8,
            items="lance store",
            start_stage=3,
            rules=SURE | {"items": {"lance": LANCE | {"used_by": ["engineer"]}}, "powers": {"hide": HIDE}},
        ),
    ),
    "a net for one too big to cage": (
        "net",
        ship(
            "store a den cold",
            "command a, engineer a",
            20,
            on(number("intruders", fate="killed"), LOSE),
            items="net store",
            start_stage=2,
            rules=SURE | {"items": {"net": {"restrains_as": "cage", "bonus": 5, "bonus_to": "cage"}}},
        ),
    ),
    "a shield that only defends": (
        "shield",
        ship(
            "a den",
            "command a",
            8,
            items="shield a",
            start_stage=3,
            rules=DEADLY | {"items": {"shield": {"fights_as": "own", "self_defence": ["IK"] * 6}}},
        ),
    ),
    "armour against a sure death": (
        "armour",
        ship(
            "a den",
            "command a lance",
            6,
            items="armour a",
            start_stage=3,
            rules=DEADLY | {"items": {"lance": LANCE, "armour": {"saves": True}}},
        ),
    ),
    "a torch to shut a stalker out": (
        "torch",
        ship(
            "a b den",
            "command a",
            8,
            at_end(number("turn", 8), WIN),
            items="torch a",
            rules=DEADLY
            | {
                "items": {"torch": {"seals": True}},
                "costs": {"move": 3},
                "stalking": {"prey": "nearest", "stalks_on": 6},
            },
        ),
    ),
}
OPEN_THE_WAY = {"do": "lock-link", "one": "a", "other": "goal", "state": "open"}
PILOT = {"do": "add-crew", "newcomer": {"id": "pilot", "role": "science", "room": "radio"}}
CHOOSING = SURE | {"self_destruct": {"choose_passengers": True, "shuttle_seats": 1}}


def with_cat(scenario):
    plain, decoy, cat = scenario.counters
    return scenario.replace(counters=(plain, decoy, cat.replace(name="Pip")))


def cat_ship(paths, crew, state):
    rescued = on({"test": "named", "name": "Pip", "state": state}, WIN)
    return with_cat(ship(paths, crew, 20, rescued, counters="intruder den, animal b, animal c"))


OTHERS = {
    "a crawlway into a locked room": links(
        ship("a arms", "engineer a", 2, on(crew_in("arms"), WIN)), a_arms={"kind": "crawlway"}
    ),
    "round a one-way door": links(
        ship("goal a b c goal", "command a", 1, on(crew_in("goal"), WIN)), goal_a={"one_way": True}
    ),
    "the one with the key to a link": links(
        ship("x a goal", "command a, science x", 3, on(crew_in("goal"), WIN)),
        a_goal={"state": "locked", "unlocked_by": ("science",)},
    ),
    "cut a seal": links(ship("a goal", "command a", 2, on(crew_in("goal"), WIN)), a_goal={"state": "sealed"}),
    "a switch lifts a bar": links(
        ship(
            "switch b a goal", "command a", 3, on(crew_in("switch"), OPEN_THE_WAY, once=True), on(crew_in("goal"), WIN)
        ),
        a_goal={"state": "barred"},
    ),
    "one person must go": ship("x y a goal", "command a, command x", 1, on(person("c2", room="goal"), WIN)),
    "call for the one who can": ship(
        "radio a goal", "command a", 4, on(crew_in("radio"), PILOT, once=True), on(crew_in("goal", role="science"), WIN)
    ),
    "wait for the die": ship(
        "a b goal", "command a", 30, at_end(every(crew_in("goal"), {"test": "roll", "on": 3}), WIN)
    ),
    "stow the cat": cat_ship("lab a b c", "command a, science a cage", "stowed"),
    "fly off with the cat": cat_ship("bay bridge b c", "command bridge", "rescued"),
    "one seat, for the right one": ship(
        "bridge bay",
        "command bridge, engineer bay, science bay",
        9,
        on(person("c3", status="escaped"), WIN),
        rules=CHOOSING,
    ),
    "try each suspect": ship(
        "a test", "command a, science a, engineer a", 4, on(person("traitor", room="test"), WIN), secret_person={}
    ),
}
GAS = {"do": "kill-crew", "room": "gas", "count": None}
ARRIVED, AWAY = on(crew_in("goal"), WIN), on(number("escaped"), WIN)
KILLERS = {
    "round a room that kills": ship("a gas goal, a b c goal", "command a", 2, on(crew_in("gas"), GAS), ARRIVED),
    "round one that may kill": ship(
        "a gas goal, a b c goal", "command a", 2, on(every(crew_in("gas"), {"test": "roll", "on": 4}), GAS), ARRIVED
    ),
    "stop short of the gas": ship("a b c gas goal", "command a", 3, at_end(None, GAS), ARRIVED),
    "leave before the gas comes": ship("gas a", "command gas", 4, at_end(None, GAS, turn=2), at_end(None, WIN, turn=3)),
    "in and out of the gas": ship(
        "a b c gas", "command a", 4, at_end(None, GAS), on(item_in("dart", "a"), WIN), items="dart gas"
    ),
    "shut the valve first": ship(
        "valve b a gas goal",
        "command a",
        4,
        on(crew_in("valve"), set_to("shut")),
        on(no(counter("shut")), GAS),
        ARRIVED,
    ),
    "the farther goal, since the nearer kills": ship(
        "far c b a gas goal", "command a", 2, on(None, GAS), ARRIVED, on(crew_in("far"), WIN)
    ),
    "one dies to clear the way": ship(
        "a gas goal", "command a, command a", 3, on(crew_in("gas"), GAS, once=True), ARRIVED
    ),
}


def behind_a_bar(room, crew, *objectives, **more):
    lifted = on(crew_in("switch"), OPEN_THE_WAY | {"other": room}, once=True)
    rest = " ".join(each for each in ("bridge", "bay") if each != room)
    plan = ship(f"switch b a {room}, a {rest}", crew, 20, lifted, *objectives, **more)
    return links(plan, **{f"a_{room}": {"state": "barred"}})


TRIGGERS_FIRST = {
    "a bar before the shuttle": behind_a_bar("bay", "command a", AWAY),
    "a bar before the console": behind_a_bar("bridge", "command a", AWAY),
    "a bar before an item": behind_a_bar("store", "command a", on(item_in("dart", "a"), WIN), items="dart store"),
    "a bar before the lab": behind_a_bar(
        "lab", "command a, science a cage", on(number("stowed"), WIN), counters="intruder den, animal b"
    ),
    "a bar before the Intruder": behind_a_bar(
        "den", "command a lance", start_stage=3, rules=SURE | {"items": {"lance": LANCE}}
    ),
    "wake the one who must leave": ship(
        "radio b bridge bay",
        "command bridge",
        12,
        on(crew_in("radio"), PILOT),
        on(person("pilot", status="escaped"), WIN),
    ),
    "two must leave, and one is yet to come": ship(
        "radio b bridge bay",
        "command bridge",
        12,
        on(crew_in("radio"), PILOT),
        stages=[{"steps": [{"step": "evacuate", "crew": 2}]}],
    ),
    "two must get there, and one is yet to come": ship(
        "radio b a goal",
        "command a",
        6,
        on(crew_in("radio"), PILOT),
        stages=[{"steps": [{"step": "reach", "room": "goal", "crew": 2}]}],
    ),
}
ONE_WAY = {"one_way": True}
DOORS = {
    "one has the key to the shuttle": links(
        ship("bridge a b bay", "command bridge, science bridge, engineer b", 9, on(number("escaped", 3), WIN)),
        b_bay={"state": "locked", "unlocked_by": ("engineer",)},
    ),
    "the dead end comes last": links(
        ship("far b a pit", "command a", 4, stages=[{"steps": [{"step": "visit", "rooms": ["pit", "far"]}]}]),
        a_pit=ONE_WAY,
    ),
    "no weapon is worth a dead end": links(
        ship(
            "den b a pit",
            "command a blaster",
            30,
            items="lance pit",
            start_stage=3,
            rules=SURE | {"items": {"lance": LANCE}},
        ),
        a_pit=ONE_WAY,
    ),
}


def in_turn(*steps):
    return [{"steps": [step]} for step in steps]


def carried(start, to):
    return {"do": "move-crew", "room": start, "to": to, "count": None}


WAIT, LEAVE = {"step": "survive", "turns": 9}, {"step": "evacuate", "crew": 1}
POINTS = {"do": "add-score", "amount": 50}
IN_ORDER = {
    "leave only once the wait is over": ship("bridge bay", "command bridge", 20, stages=in_turn(WAIT, LEAVE)),
    "freeze it only once the wait is over": ship(
        "a b c den cold", "command a cage, science a cage", 30, stages=in_turn(WAIT, {"step": "take-it-alive"})
    ),
    "one stays for what comes after": ship(
        "goal bridge bay",
        "command bridge, command bridge",
        20,
        stages=in_turn(LEAVE, {"step": "reach", "room": "goal"}),
    ),
    "the pilot is last on the roster": ship(
        "bridge bay",
        "command bridge, command bridge, engineer bridge",
        12,
        AWAY,
        rules=SURE | {"self_destruct": {"shuttle_seats": 2}, "roles": {"command": {"launch": False}}},
    ),
    "points from triggers": ship(
        "x a y",
        "command a",
        3,
        *(on(crew_in(room), POINTS, once=True) for room in "xy"),
        on(number("score", 100), WIN),
    ),
    "take the lift": ship("a lift, top goal", "command a", 4, at_end(None, carried("lift", "top")), ARRIVED),
    "fetch it by one lift, and come back by another": ship(
        "a lift, top store",
        "command a, command a",
        8,
        at_end(None, carried("lift", "top")),
        at_end(None, carried("store", "a")),
        on(item_in("dart", "a"), WIN),
        items="dart top",
    ),
    "hunt it on the other deck": ship(
        "a lift, top b den",
        "command a lance",
        12,
        at_end(None, carried("lift", "top")),
        start_stage=3,
        rules=SURE | {"items": {"lance": LANCE}},
    ),
    "a step carries him up": ship(
        "a lift, top goal",
        "command a",
        4,
        stages=in_turn(
            {"step": "reach", "room": "lift", "effects": [carried("lift", "top")]}, {"step": "reach", "room": "goal"}
        ),
    ),
    "switch off what throws him out": ship(
        "valve b a trap goal",
        "command a",
        4,
        on(crew_in("valve"), set_to("shut")),
        on(no(counter("shut")), carried("trap", "a")),
        ARRIVED,
    ),
    "round a room that costs points": ship(
        "a fine goal, a b c goal",
        "command a",
        2,
        on(crew_in("fine"), POINTS | {"amount": -1}, once=True),
        on(crew_in("goal"), POINTS, once=True),
        on(number("score", 50), WIN),
    ),
    "leave the freezer alone until it counts": ship(
        "far c b a cold",
        "command a cage, science a cage",
        20,
        counters="intruder cold",
        stages=in_turn({"step": "reach", "room": "far"}, {"step": "take-it-alive"}),
    ),
    "one leaves, and the other lasts": ship(
        "bridge bay", "command bridge, command bridge", 30, stages=in_turn(LEAVE, WAIT)
    ),
    "build the only tool that can take it": ship(
        "bay bridge shop a den cold",
        "command bridge, engineer shop",
        30,
        start_stage=2,
        stages=in_turn({"step": "take-it-alive"}),
    ),
    "round a room that throws him back": ship(
        "a trap goal, a b c goal", "command a", 2, on(None, carried("trap", "a")), ARRIVED
    ),
    "cut the freezer open": links(
        ship("a den cold", "command a cage, science a cage", 20, stages=in_turn({"step": "take-it-alive"})),
        den_cold={"state": "sealed"},
    ),
    "the one who can carry it": ship(
        "store a b",
        "command a, science b",
        4,
        on(item_in("cage", "b"), WIN),
        items="cage store",
        rules=SURE | {"roles": {"command": {"large": 0}}},
    ),
    "freeze one that is yet to come": ship(
        "a b cold",
        "command a cage, science a cage",
        20,
        at_end(None, summon("intruder", "b"), turn=2),
        counters="dummy den",
        stages=in_turn({"step": "take-it-alive"}),
    ),
}
OTHERS |= KILLERS | TRIGGERS_FIRST | DOORS | IN_ORDER
PUZZLES = {name: scenario for name, (_, scenario) in NEEDS_AN_ITEM.items()} | OTHERS


@pytest.mark.parametrize("name", PUZZLES)
def test_the_crew_win_it(name):
    moves = moves_of(*seated(GAME.prepare(PUZZLES[name]), "standard", 0))
    assert shares(PUZZLES[name], "standard", 20)["won"] >= 0.9, moves[:40]
    assert shares(PUZZLES[name], "expert@20", 2)["won"] == 1


@pytest.mark.parametrize("name", NEEDS_AN_ITEM)
def test_without_the_item_they_cannot(name):
    item, scenario = NEEDS_AN_ITEM[name]
    bare = scenario.replace(items=tuple(each for each in scenario.items if each.kind != item))
    assert shares(bare, "standard", 10)["won"] == shares(bare, "random", 50)["won"] == 0


def test_there_is_no_plan_that_comes_back_from_a_dead_end():
    steps = [{"steps": [{"step": "reach", "room": room}]} for room in ("pit", "b")]
    scenario = links(ship("b a pit", "command a", 9, stages=steps), a_pit=ONE_WAY)
    assert GAME.build(scenario).outlines(GAME.sides)[0].ways == ()


def test_the_plan_warns_of_a_room_that_kills():
    outline = GAME.build(KILLERS["stop short of the gas"]).outlines(GAME.sides)[0]
    assert outline.cautions == ("It costs a life if at least 1 of the crew is in gas at the end of a turn.",)


def test_they_do_not_abandon_ship_if_that_loses():
    """There is no animal, so they cannot win; but they lose if the one who could stow it leaves or dies."""
    stages = [{"steps": [{"step": "rescue", "animals": 1}]}]
    scenario = ship("lab bridge bay", "command bridge, science bridge cage", 30, stages=stages)
    assert shares(scenario, "standard", 5)["turn-limit"] == pytest.approx(1)


def test_no_other_shuttle_goes_before_that_of_the_person_who_must_get_away():
    station = load_scenario("intruder/halcyon-station")
    spare = [room for room in station.rooms if room.kind == "room"][-4]
    rooms = tuple(room.replace(kind="shuttle") if room is spare else room for room in station.rooms)
    stages = (Stage(steps=(RescuePerson(person=station.crew[-1].id),)),)
    scenario = station.replace(rooms=rooms, stages=stages, objectives=(), throughout=())
    assert shares(scenario, "standard", 200)["won"] > 0.68
