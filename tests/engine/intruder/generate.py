"""Generated ships with every oddity that a scenario may have, for random play and round trips."""

import random
from typing import get_args

from engine.core.data import from_data, to_data
from engine.intruder.generate.ships import ordinary_scenario
from engine.intruder.scenario.kinds import ITEMS, ROLES
from engine.intruder.scenario.model import POWERS, Scenario
from engine.intruder.scenario.ruleset import Result
from engine.intruder.scenario.terms import CounterKind
from tests.engine.intruder.house_rules import add_house_rules

LOADS = ([], [], [], ["dart"], ["blaster"], ["prod", "gas"], ["cage", "dart"], ["flamethrower"], ["animal"])


def _condition(luck, rooms, depth=0):
    if depth < 2 and luck.random() < 0.3:
        parts = [_condition(luck, rooms, depth + 1) for _ in range(2)]
        return luck.choice(
            [{"test": "all", "of": parts}, {"test": "any", "of": parts}, {"test": "not", "of": parts[0]}]
        )
    room = luck.choice([None, *rooms])
    word = luck.choice(
        [{"test": test} for test in ("turn", "stage", "deaths", "escaped", "stowed", "score", "countdown", "counter")]
        + [
            {"test": "intruders", "fate": luck.choice(("killed", "frozen", "killed-or-frozen"))},
            {"test": "crew", "room": room, "role": luck.choice([None, *ROLES])},
            {"test": "item", "room": room, "item": luck.choice(list(ITEMS))},
            {"test": "in-sight", "room": room, "controlled": luck.random() < 0.5},
        ]
    )
    return word | {"compare": luck.choice(("at-least", "at-least", "exactly")), "n": luck.randint(1, 4)}


def _trigger(luck, rooms, number):
    room = luck.choice(rooms)
    effects = [
        {"do": luck.choice(("win", "lose", "draw"))},
        {"do": "set-counter", "to": 2},
        {"do": "add-to-counter"},
        {"do": "start-countdown", "box": luck.randint(0, 4)},
        {"do": "bring-counter", "room": room, "kind": luck.choice([None, *get_args(CounterKind)])},
        {"do": "bring-counter", "room": room, "kind": luck.choice([None, "intruder"]), "face_up": True},
        {"do": "bring-item", "room": room, "item": luck.choice(list(ITEMS))},
        {"do": "message", "text": "Something <b>stirs</b> {here}."},
    ]
    when = luck.choice(("always", "always", "setup", "turn-start", "turn-end"))
    return {
        "name": f"trigger-{number}",
        "when": when,
        "once": when == "always" or luck.random() < 0.7,
        "condition": _condition(luck, rooms),
        "effects": luck.sample(effects, luck.randint(1, 2)),
    }


def _rules(luck):
    def roll():
        return luck.randint(0, 6)

    def cell():
        return {str(luck.randint(1, 6)): {luck.choice(("dart", "gas", "improvised")): luck.choice(get_args(Result))}}

    columns = ("attacks_on", "kills_on", "prodded_on", "grows_on", "caged_asleep_on", "caged_awake_on")
    changes = {
        "restrictions": {name: luck.random() < 0.5 for name in ("panic", "stowaways", "no_early_lethal")},
        "stages": {str(luck.randint(1, 6)): {column: roll() for column in columns}},
        "crew_action": cell(),
        "self_defence": cell(),
        "intruders": {"most": luck.randint(1, 6), "wakes_on": roll(), "hides_among": luck.randint(0, 3)},
        "costs": {name: luck.randint(0, 2) for name in ("take", "drop", "unlock")}
        | {name: luck.randint(1, 4) for name in ("points", "carry", "build")},
        "carrying": {"small": luck.randint(2, 4), "large": luck.randint(1, 2)},
        "building": {"prod_turns": 1, "most_flamethrowers": luck.randint(0, 3)},
        "actions": {"catch_on": roll(), "gas_used_up": luck.random() < 0.5},
        "locks": {luck.choice(("lab", "freezer", "shuttle")): {"locked": True, "command": False}},
        "self_destruct": {"explodes_at": luck.randint(2, 9), "shuttle_seats": luck.randint(1, 5)},
        "score": {"death": -7, "frozen": 50},
    }
    return dict(luck.sample(sorted(changes.items()), luck.randint(0, 5)))


def random_scenario(seed):
    """Any scenario without errors: listed exits, placed kinds, loaded crew, triggers and changed rules.

    An odd seed has the house rules too.
    """
    luck = random.Random(f"odd {seed}")
    data = to_data(ordinary_scenario(seed))
    rooms = [room["id"] for room in data["rooms"]]
    for room in luck.sample(data["rooms"], 3):
        linked = [end for link in data["links"] if room["id"] in link["between"] for end in link["between"]]
        room["exits"] = [None if end == room["id"] else end for end in luck.choices(linked, k=6)]
        room["name"] = f"Deck {{{room['id']}}} & “more”"
    for member in data["crew"]:
        member["items"] = luck.choice(LOADS)
    for _ in range(luck.randint(0, 3)):
        data["items"].append({"kind": luck.choice(list(ITEMS)), "room": luck.choice(rooms)})
        kind = luck.choice([None, *get_args(CounterKind)])
        data["counters"].append({"room": luck.choice(rooms), "kind": kind, "face_up": luck.random() < 0.3})
    data |= {
        "pool": {"intruder": luck.choice((1, 1, 2)), "animal": luck.randint(4, 7), "dummy": luck.randint(7, 9)},
        "start_stage": luck.choice((1, 1, 1, 2, 3, 5)),
        "known_powers": luck.sample(POWERS, luck.choice((0, 0, 1, 2))),
        "powers": luck.choices(POWERS, k=luck.randint(0, 9)),
        "turn_limit": luck.randint(5, 25),
        "objectives": [_trigger(luck, rooms, number) for number in range(luck.randint(0, 3))],
        "rules": _rules(luck),
    }
    if seed % 2:
        add_house_rules(luck, data)
    return from_data(Scenario, data)
