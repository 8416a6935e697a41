"""A generated deck with a squad, blips and an objective."""

import random
from collections.abc import Iterable

from engine.core.objectives import AddToCounter, CounterIs
from engine.stealers.generate.decks import Deck, draw_deck
from engine.stealers.scenario import templates
from engine.stealers.scenario.model import Blips, Exit, Piece, Region, StealersScenario, Zone
from engine.stealers.scenario.objectives import AllOf, BlipsToCome, Burns, Condition, Count, Trigger
from engine.stealers.scenario.ruleset import KINDS, WEAPONS, UnitKind, Weapon
from engine.stealers.scenario.squares import FACINGS, FLOOR

GOALS = ("burn", "kill", "escape", "hold", "survive", "blockade", "exterminate", "defend", "raid", "sabotage")
SQUAD = ("sergeant", "marine", "flamer", "marine", "marine")
CUSTOM_KINDS = {
    "gunner": UnitKind(weapon="cannon"),
    "scout": UnitKind(ap=5, sideways=1, backward=1, turn=0, about_turn=1, weapon="pistol"),
    "brawler": UnitKind(combat_dice=3, combat_bonus=1, weapon=None),
    "brute": KINDS["stealer"].replace(ap=4, combat_dice=4, combat_bonus=1),
    "spitter": KINDS["stealer"].replace(weapon="acid"),
}
CUSTOM_WEAPONS = {
    "cannon": Weapon(dice=3, kill_score=5, ammo=12, jams=False),
    "pistol": Weapon(range=6, sustained_fire=0),
    "acid": Weapon(range=4, ap=2, sustained_fire=0, move_and_shoot=False),
}

_STAY_PUT = ("kill", "survive")  # goals for which the squad may begin in the middle of the deck


def _step(name: str, condition: Condition) -> Trigger:
    return Trigger(name=name, once=True, condition=condition, effects=(AddToCounter(counter="done"),))


def _with_objective(scenario: StealersScenario, goal: str, deck: Deck, rng: random.Random) -> StealersScenario:
    if goal == "exterminate":
        none_left = Count(side="stealers", where="alive", compare="at-most", n=0)
        won = templates.marines_win("cleared", AllOf(of=(none_left, BlipsToCome(compare="at-most", n=0))))
        return scenario.replace(objectives=(won,), blips=scenario.blips.replace(total=rng.randint(6, 9)))
    if goal == "defend":
        lost = templates.stealers_win("overrun", Count(side="stealers", where="region", region="home"))
        return templates.Survive(turns=8).apply(scenario.replace(objectives=(lost,)))
    if goal == "raid":
        out = Count(side="marines", where="exited", n=rng.randint(1, 2))
        scenario = templates.Escape(marines=out.n, by_turn=rng.randint(16, 22)).apply(scenario)
        won = templates.marines_win("escaped", AllOf(of=(CounterIs(counter="done"), out)))
        reached = _step("reached", Count(side="marines", where="region", region=rng.choice(["target", "middle"])))
        return scenario.replace(
            objectives=(reached, won, *scenario.objectives[1:]), exits=(Exit(at=deck.lock[3], side="W"),)
        )
    if goal == "sabotage":
        steps = (_step(f"{region} burns", Burns(region=region)) for region in ("target", "other target"))
        won = templates.marines_win("targets-burnt", CounterIs(counter="done", n=2))
        return scenario.replace(objectives=(*steps, won, templates.no_flamer_left(scenario)))
    forms = {
        "burn": templates.BurnTarget(),
        "kill": templates.KillQuota(kills=rng.randint(15, 28), by_turn=rng.choice([None, 24])),
        "escape": templates.Escape(marines=rng.randint(1, 3), by_turn=rng.choice([None, 14])),
        "hold": templates.HoldPlace(turns=rng.randint(2, 4), marines=1, kind=rng.choice([None, "sergeant"])),
        "survive": templates.Survive(turns=rng.randint(8, 11), marines=rng.randint(1, 3)),
        "blockade": templates.Blockading(distance=8),
    }
    return forms[goal].apply(scenario)


def _squad(scenario: StealersScenario, goal: str, deck: Deck, rng: random.Random) -> tuple[Piece, ...]:
    kinds = rng.sample(SQUAD, len(SQUAD))
    if goal == "sabotage":
        return tuple(Piece(kind=kind, zone="lock") for kind in (*kinds, "flamer", "marine"))
    if goal in _STAY_PUT and rng.random() < 0.5:
        return tuple(Piece(kind=kind, zone="middle") for kind in kinds)
    if goal in _STAY_PUT and rng.random() < 0.5:
        doorsteps = {entry.at for entry in scenario.entries}
        floor = [at for at in scenario.floor() if scenario.tile(at) == FLOOR and at not in doorsteps]
        scattered = zip(kinds, rng.sample(floor, len(kinds)), strict=True)
        return tuple(Piece(kind=kind, at=at, facing=rng.choice(FACINGS)) for kind, at in scattered)
    if rng.random() < 0.2:
        return tuple(Piece(kind=kind, zone="lock") for kind in kinds)
    file = kinds if rng.random() < 0.3 else SQUAD
    return tuple(Piece(kind=kind, at=at, facing="E") for kind, at in zip(file, deck.lock[2:], strict=True))


def mission(seed: int, goal: str) -> StealersScenario:
    """`goal` is one of `GOALS`. The mission is playable, but nothing says that it is fair."""
    rng = random.Random(seed)
    deck = draw_deck(rng)
    places = {"target": deck.far, "other target": deck.other_far, "middle": deck.middle, "home": (deck.home,)}
    scenario = StealersScenario(
        rows=deck.rows,
        entries=deck.entries,
        exits=(deck.exit,),
        regions=tuple(Region(name=name, squares=squares) for name, squares in places.items()),
        zones=(Zone(name="lock", squares=deck.lock), Zone(name="middle", squares=deck.middle)),
        blips=Blips(start=rng.randint(0, 2), per_turn=2 if goal in _STAY_PUT else 1),
    )
    return _with_objective(scenario.replace(pieces=_squad(scenario, goal, deck, rng)), goal, deck, rng)


def with_custom_units(scenario: StealersScenario, seed: int) -> StealersScenario:
    """Two of the plain Marines are of a designer's own kinds, and so is one Stealer that lurks from the start."""
    rng = random.Random(seed)
    kinds = iter(rng.sample(["gunner", "scout", "brawler"], 2))
    squad = [
        piece.replace(kind=next(kinds, "marine")) if piece.kind == "marine" else piece for piece in scenario.pieces
    ]
    beast = Piece(kind=rng.choice(["brute", "spitter"]), entry=rng.choice(scenario.entries).id)
    rules = scenario.rules.replace(kinds=KINDS | CUSTOM_KINDS, weapons=WEAPONS | CUSTOM_WEAPONS)
    return scenario.replace(pieces=(*squad, beast), rules=rules)


def assorted(seeds: Iterable[int]) -> dict[str, StealersScenario]:
    """By name, a mission for each goal and seed, each on a board of its own. Those of odd seeds have custom units."""
    found = {}
    for seed in seeds:
        for number, goal in enumerate(GOALS):
            drawn = mission(seed * len(GOALS) + number, goal)
            found[f"{goal}-{seed}"] = with_custom_units(drawn, seed + number) if seed % 2 else drawn
    return found
