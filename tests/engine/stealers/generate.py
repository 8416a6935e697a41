"""Seeded Stealers scenarios that have no errors, and between them use every feature of the format."""

from random import Random

from engine.core.data import from_data
from engine.stealers.scenario import templates
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import AHEAD, FACINGS, reading_order
from tests.engine.stealers.equipped import equipped

TITLES = ("Deck 7", "Épave à la dérive", "幽霊船", "<b>Fire & steel</b>", "=1+1 / 2", ' "Quoted"\tand spaced ')
OWN_WEAPONS = {
    "rifle": {"dice": 3, "kill_score": 5, "ammo": 4, "range": 8},
    "torch": {"target": "section", "dice": 2, "kill_score": 4, "range": 4, "ammo": 2, "self_destruct": True},
    "spit": {"dice": 1, "range": 3, "ap": 3},
}
OWN_KINDS = {
    "support": {"weapon": "rifle", "ap": 3},
    "breacher": {"breaks_door": 1, "weapon": "torch", "sideways": 2},
    "medic": {"weapon": None, "turn": 0, "backward": None},
    "brute": {"side": "stealers", "ap": 4, "combat_dice": 4, "combat_bonus": 1, "weapon": None},
    "spitter": {"side": "stealers", "ap": 5, "turn": 0, "weapon": "spit"},
}


def random_floor(rng):
    """Corridors that branch from one another, with rooms at some of their ends."""
    floor = {(0, 0)}
    for _ in range(rng.randint(3, 12)):
        (x, y), (dx, dy) = rng.choice(sorted(floor)), AHEAD[rng.choice(FACINGS)]
        for _ in range(rng.randint(2, 8)):
            x, y = x + dx, y + dy
            floor.add((x, y))
        if rng.random() < 0.4:
            floor |= {(x + i, y + j) for i in range(-1, rng.randint(1, 3)) for j in range(-1, rng.randint(1, 2))}
    while len(floor) < 24:
        x, y = max(floor)
        floor.add((x + 1, y))
    left, top = min(x for x, _ in floor), min(y for _, y in floor)
    return sorted(((x - left, y - top) for x, y in floor), key=reading_order)


def random_rows(rng, floor):
    tiles = {square: rng.choices(".+/", (22, 2, 1))[0] for square in floor}
    width, height = (max(axis) + 1 for axis in zip(*floor, strict=True))
    return ["".join(tiles.get((x, y), "#") for x in range(width)) for y in range(height)]


def _around(squares, centre, count):
    return sorted(squares, key=lambda square: abs(square[0] - centre[0]) + abs(square[1] - centre[1]))[:count]


class _Maker:
    def __init__(self, seed):
        self.seed = seed
        self.rng = rng = Random(seed)
        self.floor = random_floor(rng)
        self.rows = random_rows(rng, self.floor)
        self.open = [(x, y) for x, y in self.floor if self.rows[y][x] != "+"]
        self.doors = [(x, y) for x, y in self.floor if self.rows[y][x] != "."]
        ways = [
            {"at": (x, y), "side": side}
            for x, y in self.open
            for side, (dx, dy) in AHEAD.items()
            if (x + dx, y + dy) not in self.floor
        ]
        rng.shuffle(ways)
        names = ("A", "B", "aft", "Ω")[: rng.randint(1, 4)]
        self.entries = [ways.pop() | {"id": name, "shut": rng.random() < 0.15} for name in names]
        self.exits = ways[: rng.randint(0, 2)]
        self.is_custom = rng.random() < 0.4
        self.marine_kinds = ["marine", "marine", "sergeant", "flamer"] + [
            "support",
            "breacher",
            "medic",
        ] * self.is_custom
        self.stealer_kinds = ["stealer", "blip", "blip"] + ["brute", "spitter"] * self.is_custom
        self.zones = []

    def maybe(self, share, **keys):
        return keys if self.rng.random() < share else {}

    def patch(self, most):
        return _around(self.floor, self.rng.choice(self.floor), self.rng.randint(1, most))

    def entry(self):
        return self.rng.choice(self.entries)["id"]

    def enemy(self):
        kind = self.rng.choice(self.stealer_kinds)
        return {"kind": kind} | self.maybe(0.5 * (kind == "blip"), value=self.rng.randint(1, 3))

    def pieces(self):
        rng = self.rng
        start = _around(self.open, rng.choice(self.open), 7)
        marines = [{"kind": rng.choice(self.marine_kinds)} for _ in range(rng.randint(1, 5))]
        deploying = rng.randint(1, len(marines)) if rng.random() < 0.35 else 0
        if deploying:
            self.zones = [{"name": "airlock", "squares": start}]
        for marine in marines[:deploying]:
            marine.update(zone="airlock", **self.maybe(0.3, deployed_by="stealers"))
        for marine, square in zip(marines[deploying:], start, strict=False):
            marine.update(at=square, facing=rng.choice(FACINGS))
        marines[0].update(self.maybe(0.3, name="Okoro & <Co>") | self.maybe(0.2, ammo=rng.randint(0, 3)))
        free = [square for square in self.open if square not in start]
        placed = [
            self.enemy() | {"at": at, "facing": rng.choice(FACINGS)} for at in rng.sample(free, rng.randint(0, 4))
        ]
        lurking = [self.enemy() | {"entry": self.entry()} for _ in range(rng.choice((0, 0, 1, 2)))]
        pieces = marines + placed + lurking
        rng.shuffle(pieces)
        return pieces

    def condition(self, depth=0):
        rng = self.rng
        compared = {"compare": rng.choice(("at-least", "at-most", "exactly")), "n": rng.randint(0, 4)}
        where = rng.choice(("board", "region", "lurking", "exited", "dead", "alive"))
        count = (
            {"test": "count", "where": where}
            | ({"region": "target"} if where == "region" else {})
            | self.maybe(0.5, side=rng.choice(("marines", "stealers")))
            | self.maybe(0.3, kind=rng.choice(self.marine_kinds + self.stealer_kinds))
            | self.maybe(0.1, has_ammo=True)
        )
        simple = [
            count | compared,
            {"test": rng.choice(("kills", "turn", "blips-to-come"))} | compared,
            {"test": "counter", "counter": "alarm"} | compared,
            {"test": "burns", "region": "target"},
            {"test": "blockade", "distance": rng.randint(0, 6)},
        ]
        if depth > 1 or rng.random() < 0.7:
            return rng.choice(simple)
        test = rng.choice(("all", "any", "not"))
        parts = [self.condition(depth + 1) for _ in range(2)]
        return {"test": test, "of": parts[0] if test == "not" else parts}

    def effect(self):
        rng = self.rng
        arrival = {"do": "bring-in", "count": rng.randint(1, 2), "facing": rng.choice(FACINGS)}
        effects = [
            {"do": "add-to-counter", "counter": "alarm", "amount": rng.randint(-1, 2)},
            {"do": "set-counter", "counter": "alarm", "to": rng.randint(0, 3)},
            {"do": "set-blips-per-turn", "change": rng.choice(("to", "by")), "n": rng.randint(-1, 2)},
            {"do": "set-entry", "entry": self.entry(), "to": rng.choice(("open", "shut"))},
            {"do": "set-ammo", "to": rng.randint(0, 3)} | self.maybe(0.3, kind="flamer", region="target"),
            {"do": "message", "text": "Something stirs.\nIt is <near>."},
            arrival | self.enemy() | {"entry": self.entry()},
            arrival | self.enemy() | {"at": rng.choice(self.floor)},
            arrival | {"kind": rng.choice(self.marine_kinds), "at": rng.choice(self.floor)},
        ]
        if self.doors:
            effects.append({"do": "set-door", "at": rng.choice(self.doors), "to": rng.choice(("open", "closed"))})
        return rng.choice(effects)

    def trigger(self, number):
        rng = self.rng
        when = rng.choice(("set-up", "turn-start", "action", "marines-end", "turn-end"))
        effects = [self.effect() for _ in range(rng.randint(1, 2))]
        # One that fired after every action could bring in fresh pieces faster than they tire.
        trigger = {"name": f"event {number}", "when": when, "once": when == "action" or rng.random() < 0.4}
        if rng.random() < 0.1:
            effects.append({"do": rng.choice(("marines-win", "stealers-win", "draw"))})
            trigger["turn"] = rng.randint(3, 6)
        return trigger | {"effects": effects} | self.maybe(0.6, condition=self.condition())

    def rules(self):
        rng = self.rng
        fewest = rng.randint(0, 3)
        rules = self.maybe(0.4, command_points={"min": fewest, "max": fewest + rng.randint(0, 4)})
        rules |= self.maybe(0.3, lurking={"max_blips": rng.randint(1, 4), "wait_distance": rng.randint(0, 8)})
        rules |= self.maybe(0.2, costs={key: rng.randint(0, 2) for key in ("enter", "convert", "overwatch", "exit")})
        if self.is_custom:
            rules["kinds"] = OWN_KINDS | self.maybe(0.3, stealer={"ap": 5, "sideways": 1})
            rules["weapons"] = OWN_WEAPONS | self.maybe(0.3, bolter={"range": 6, "jams": False})
        return rules

    def blips(self):
        rng = self.rng
        return (
            {"start": rng.randint(0, 3), "per_turn": rng.randint(0, 2)}
            | self.maybe(0.3, bag={"1": rng.randint(3, 5), "2": rng.randint(0, 2), "4": 3})
            | self.maybe(0.3, put_back=False)
            | self.maybe(0.3, total=rng.randint(0, 6))
            | self.maybe(0.3 * self.is_custom, become="brute")
        )

    def objective(self, scenario):
        forms = [
            templates.KillQuota(kills=self.rng.randint(2, 10)),
            templates.HoldPlace(region="target", turns=2),
            templates.Survive(turns=self.rng.randint(3, 6)),
            templates.Blockading(distance=1),
        ]
        if self.exits:
            forms += [templates.Escape(marines=1)] * 2
        if any(piece.kind == "flamer" for piece in scenario.pieces):
            forms += [templates.BurnTarget(region="target")] * 2
        return self.rng.choice(forms)

    def scenario(self, is_equipped):
        rng = self.rng
        first = self.patch(6)
        data = {
            "title": rng.choice(TITLES),
            "rows": self.rows,
            "entries": self.entries,
            "exits": self.exits,
            "pieces": self.pieces(),
            "zones": self.zones,
            "regions": [{"name": "target", "squares": self.patch(5)}],
            "blips": self.blips(),
            "objectives": [self.trigger(number) for number in range(rng.randint(0, 4))],
            "turn_limit": rng.randint(4, 9),
            "rules": self.rules(),
        }
        data |= self.maybe(0.4, sections=[first, [square for square in self.patch(8) if square not in first]])
        data |= self.maybe(0.3, labels=[{"text": rng.choice(TITLES), "at": rng.choice(self.floor)}])
        data |= self.maybe(0.3, author="Zoë", notes="One.\n\nTwo.", briefing={"marines": "Go in.\nCome out."})
        data |= self.maybe(0.3, at_turn_limit=rng.choice(("marines", "stealers")))
        scenario = from_data(StealersScenario, equipped(data, self.seed) if is_equipped else data)
        return self.objective(scenario).apply(scenario)


def random_scenario(seed, is_equipped=None):
    """Unless told otherwise, every third seed is equipped."""
    return _Maker(seed).scenario(seed % 3 == 2 if is_equipped is None else is_equipped)
