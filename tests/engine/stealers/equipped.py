"""Adds to a random scenario's data all that format 2 brought to the rules (S32 to S47)."""

from random import Random
from typing import get_args

from engine.stealers.scenario.equipment_objectives import ActionName

MARINES = ("gunner", "gunner", "chain-fist", "sword-sergeant", "claws", "captain", "librarian", "grenadier")
OPTIONS = (
    "guard", "alternate_deployment", "overwatch_sustains", "turn_and_shoot", "unjam_keeps_overwatch", "jams_clear",
    "redraw_cp", "fire_rolls_again",
)  # fmt: skip
KINDS = {
    "grenadier": {"second_weapon": "flamer"},
    "magus": {"side": "stealers", "ap": 6, "weapon": None, "combat_dice": 2, "psi": 3, "parries": True, "climb": 2},
}


class _Outfitter:
    def __init__(self, data, seed):
        self.data, self.rng = data, Random(f"equipment {seed}")
        tiles = {(x, y): tile for y, row in enumerate(data["rows"]) for x, tile in enumerate(row)}
        self.open = [square for square, tile in tiles.items() if tile in "./"]
        self.doors = [square for square, tile in tiles.items() if tile in "+/"]
        self.starts = [p["at"] for p in data["pieces"] if p["kind"] in ("marine", "sergeant") and "at" in p]

    def maybe(self, share, **keys):
        return keys if self.rng.random() < share else {}

    def square(self):
        """Often one that a Marine starts on, or random play would seldom get there."""
        return self.rng.choice(self.starts if self.starts and self.rng.random() < 0.6 else self.open)

    def piece(self, piece):
        rng = self.rng
        if piece["kind"] in ("marine", "sergeant") and rng.random() < 0.7:
            piece = piece | {"kind": rng.choice(MARINES)}
        elif piece["kind"] == "stealer" and rng.random() < 0.6:
            piece = piece | {"kind": rng.choice(("brood-lord", "magus"))}
        elif piece["kind"] == "blip" and rng.random() < 0.5:
            piece = piece | rng.choice(({"value": 0}, {"kind": "ambush", "value": rng.choice((0, 1, None))}))
        return piece | self.maybe(0.4 * ("zone" in piece), deployed_by="random")

    def objects(self):
        rng, at = self.rng, self.square()
        taken = [piece.get("at") for piece in self.data["pieces"]]
        free = [square for square in self.open if square not in taken]
        return [
            {"id": "relic", "at": at} | self.maybe(0.5 * (at in self.starts), carried=True),
            {"id": "drone", "name": "<Survey> drone", "at": self.square(), "hits": 2, "toughness": 4, "wanders": 2},
            {"id": "crate", "at": rng.choice(free), "portable": False, "blocks": True} | self.maybe(0.7, hits=1),
            {"id": "spare", "hits": 1} | self.maybe(0.3, blocks=True, wanders=1),
        ]

    def condition(self):
        rng = self.rng
        state = rng.choice(("carried", "loose", "harmed", "destroyed", "exited", "region"))
        return rng.choice(
            (
                {"test": "object", "object": "drone", "is": state} | self.maybe(state == "region", region="target"),
                {"test": "roll", "n": rng.randint(2, 6)},
                {"test": "action", "action": rng.choice(get_args(ActionName))} | self.maybe(0.3, region="target"),
            )
        )

    def effect(self):
        rng = self.rng
        effects = [
            {"do": "place-object", "object": rng.choice(("spare", "drone")), "at": self.square()},
            {"do": "remove-object", "object": rng.choice(("relic", "crate"))},
            {"do": "kill", "region": "target"} | self.maybe(0.7, side="stealers"),
        ]
        if self.doors:
            effects.append({"do": "lock-door", "at": rng.choice(self.doors), "to": rng.choice(("locked", "unlocked"))})
        return rng.choice(effects)

    def trigger(self, number):
        rng = self.rng
        trigger = {"name": f"device {number}", "effects": [self.effect()]} | self.maybe(0.6, condition=self.condition())
        if rng.random() < 0.5:
            console = {"when": "use", "at": self.square(), "ap": rng.randint(1, 3)}
            return trigger | console | self.maybe(0.2, side="stealers") | self.maybe(0.5, once=True)
        return trigger | {"when": rng.choice(("action", "turn-end")), "once": True}

    def equipped(self):
        rng, data = self.rng, self.data
        rules = data["rules"] | {option: True for option in OPTIONS if rng.random() < 0.5}
        rules["kinds"] = rules.get("kinds", {}) | KINDS
        rules["weapons"] = rules.get("weapons", {}) | {"cannon": {"bursts_after": rng.choice((0, 10))}}
        ends = list(dict.fromkeys([self.square(), *rng.sample(self.open, 3)]))
        return (
            data
            | {
                "pieces": [self.piece(piece) for piece in data["pieces"]],
                "zones": [zone | self.maybe(0.5, per_section=rng.randint(1, 2)) for zone in data["zones"]],
                "objects": self.objects(),
                "ladders": list(zip(ends[::2], ends[1::2], strict=False)),
                "locked_doors": self.doors[: rng.randint(0, 1)],
                "objectives": data["objectives"] + [self.trigger(number) for number in range(rng.randint(1, 3))],
                "blips": data["blips"] | self.maybe(0.5, bag={"0": 4, "1": 4, "3": 4}),
                "rules": rules,
            }
            | self.maybe(0.5, ambush={"most": rng.randint(1, 3), "distance": rng.randint(1, 6)})
        )


def equipped(data, seed):
    return _Outfitter(data, seed).equipped()
