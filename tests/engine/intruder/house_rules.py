"""Adds the house rules I25 to I33 to a generated ship's data, at random."""

from typing import get_args

from engine.intruder.scenario import kinds
from engine.intruder.scenario.terms import Ability, LinkKind, LinkState, Result

ITEMS, ROLES, POWERS = ["gun", "net", "gadget", "suit"], ["medic", "robot"], ["hide", "rage"]
NAMES = ["Pip", "the {odd} one", "Late"]


def _some(luck, options, most):
    return luck.sample(list(options), luck.randint(0, most))


def _items(luck, roles):
    def column():
        return luck.choices(get_args(Result), k=6)

    special = {
        "gun": {"fights_as": luck.choice(("own", "blaster")), "crew_action": column(), "self_defence": column()},
        "net": {"restrains_as": luck.choice(("cage", "prod"))},
        "gadget": {"scans": luck.randint(0, 3), "seals": luck.random() < 0.7},
        "suit": {"saves": luck.random() < 0.7},
    }
    return {
        item: special[item]
        | {
            "size": luck.choice(("small", "small", "large")),
            "uses": luck.choice((None, 1, 3)),
            "lethal": luck.random() < 0.3,
            "used_by": luck.choice(([], _some(luck, roles, 3))),
            "bonus": luck.randint(0, 2),
            "bonus_to": luck.choice(get_args(kinds.BonusRoll)),
            "buildable": luck.random() < 0.3,
            "built_by": _some(luck, roles, 1),
        }
        for item in ITEMS
    }


def _power(luck):
    parts = {
        "from_stage": luck.randint(1, 4),
        "immune_to": _some(luck, ["gun", "dart", "blaster"], 2),
        "immune_to_improvised": True,
        "wounds": luck.randint(1, 3),
        "extra_moves": 1,
        "extra_attacks": 1,
        "extra_victims": luck.randint(1, 2),
        "harms_on": luck.randint(1, 6),
        "breaks_locks_on": luck.randint(1, 6),
        "multiplies": True,
    }
    return dict(luck.sample(sorted(parts.items()), 4))


def _triggers(luck, data, roles):
    rooms, people = [room["id"] for room in data["rooms"]], [member["id"] for member in data["crew"]]
    people += ["traitor", "traitor", "guest"]

    def condition():
        room = luck.choice([None, None, *rooms[:3]])
        person = {"test": "person", "person": luck.choice(people), "room": room}
        return luck.choice(
            [
                person | {"status": luck.choice(("aboard", "dead", "escaped"))},
                person | {"company": luck.choice(("alone", "one-other", "not-alone"))},
                {
                    "test": "named",
                    "name": luck.choice(NAMES),
                    "state": luck.choice(("found", "caught", "rescued", "gone")),
                },
                {"test": "roll", "on": luck.randint(1, 6)},
                {"test": "power", "power": luck.choice(POWERS)},
                {"test": luck.choice(("stowaway", "unmasked"))},
                {"test": "item", "item": luck.choice(ITEMS), "room": room},
                {"test": "crew", "role": luck.choice(roles), "room": room},
            ]
        )

    def effect():
        whom = {luck.choice(("person", "beside")): luck.choice([None, *people])}
        one, other = luck.choice(data["links"])["between"]
        return luck.choice(
            [
                {"do": "kill-crew"} | whom,
                {"do": "move-crew", "to": luck.choice(rooms), "count": luck.choice((None, 2))} | whom,
                {"do": "lock-link", "one": one, "other": other, "state": luck.choice(get_args(LinkState))},
                {"do": "grant-power", "power": luck.choice(POWERS)},
                {"do": "add-score", "amount": luck.randint(-9, 9)},
                {"do": "bring-counter", "room": luck.choice(rooms), "kind": "animal", "name": "Late"},
                {"do": "bring-item", "room": luck.choice(rooms), "item": luck.choice(ITEMS)},
                {"do": luck.choice(("grow", "unmask", "win", "lose"))},
            ]
        )

    guest = {"id": "guest", "role": luck.choice(roles), "room": luck.choice(rooms), "items": ["suit"]}
    arrival = {"do": "add-crew", "newcomer": guest}
    yield {"name": "guest", "condition": {"test": "turn", "n": luck.randint(1, 6)}, "effects": [arrival]}
    for number in range(luck.randint(1, 4)):
        test = {"test": luck.choice(("all", "any")), "of": [condition() for _ in range(luck.randint(1, 2))]}
        when = luck.choice(("always", "turn-start", "turn-end"))
        once = when == "always" or luck.random() < 0.5
        yield {"name": f"house-{number}", "when": when, "once": once, "condition": test, "effects": [effect()]}


def add_house_rules(luck, data):
    roles, rooms, rules = [*kinds.ROLES, *ROLES], [room["id"] for room in data["rooms"]], data["rules"]
    abilities = get_args(Ability)
    rules["items"] = _items(luck, roles)
    rules["powers"] = {power: _power(luck) for power in POWERS}
    rules["roles"] = {
        role: {ability: luck.random() < 0.6 for ability in abilities} | {"points": luck.randint(2, 5)} for role in ROLES
    }
    rules["stalking"] = {
        "prey": luck.choice((None, "nearest", "loneliest")),
        "senses": luck.choice((None, 3)),
        "slips_away_on": luck.randint(0, 6),
    }
    rules["self_destruct"] = rules.get("self_destruct", {}) | {"choose_passengers": luck.random() < 0.7}
    for member in luck.sample(data["crew"], min(4, len(data["crew"]))):
        member["role"], member["items"] = luck.choice(roles), [luck.choice(ITEMS)]
        member["differs"] = {"may": _some(luck, abilities, 2), "may_not": _some(luck, abilities, 2)}
        member["differs"] |= luck.choice(({}, {"points": luck.randint(1, 5)}, {"unlocks": ["arms"]}))
    listed = {room["id"] for room in data["rooms"] if room.get("exits")}
    for link in luck.sample(data["links"], min(5, len(data["links"]))):
        link["kind"], link["state"] = luck.choice(get_args(LinkKind)), luck.choice(("open", *get_args(LinkState)))
        link["one_way"] = link["between"][1] not in listed and luck.random() < 0.3
        link["unlocked_by"], link["cost"] = _some(luck, roles, 2), luck.choice((None, None, 2))
    for room in data["rooms"][:4]:
        room["deck"] = "Upper deck"
    data["items"] += [{"kind": item, "room": luck.choice(rooms)} for item in ITEMS]
    named = {"room": luck.choice(rooms), "kind": luck.choice(("animal", "intruder")), "face_up": luck.random() < 0.3}
    data["counters"] += [named | {"name": NAMES[1]}, {"room": luck.choice(rooms)}]
    data["named_animals"] = NAMES[:1]
    data["powers"] += POWERS
    data["secret_person"] = {"among": [member["id"] for member in data["crew"][: luck.randint(0, 3)]]}
    data["objectives"] += _triggers(luck, data, roles)
