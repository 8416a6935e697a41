"""Puzzles that can be won only with a designer's own item, person or link. No bot has code for any of them."""

import pytest

from engine.intruder.game import GAME
from tests.engine.intruder.bots.playing import moves_of, seated, shares
from tests.engine.intruder.bots.puzzles import LOSE, SURE, WIN, at_end, crew_in, every, number, on, ship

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
