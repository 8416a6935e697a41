"""Missions such as a designer would draw, made from a seed, and the same mission turned, mirrored or enlarged."""

import random

import networkx as nx

from engine.core.fields import walk
from engine.stealers.scenario import templates
from engine.stealers.scenario.model import Blips, Entry, Exit, Piece, Region, StealersScenario, Zone
from engine.stealers.scenario.objectives import AllOf, BlipsToCome, Count
from engine.stealers.scenario.ruleset import KINDS, WEAPONS, UnitKind, Weapon
from engine.stealers.scenario.sections import sections_of
from engine.stealers.scenario.squares import AHEAD, FACINGS

GOALS = ("burn", "kill", "escape", "hold", "survive", "blockade", "exterminate", "defend")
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


def _block(centre):
    return tuple((centre[0] + dx, centre[1] + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))


def _along(start, facing, steps):
    return start[0] + AHEAD[facing][0] * steps, start[1] + AHEAD[facing][1] * steps


def _objective(goal, scenario, rng):
    if goal == "exterminate":
        none_left = Count(side="stealers", where="alive", compare="at-most", n=0)
        won = templates.marines_win("cleared", AllOf(of=(none_left, BlipsToCome(compare="at-most", n=0))))
        return scenario.replace(objectives=(won,), blips=scenario.blips.replace(total=6))
    if goal == "defend":
        lost = templates.stealers_win("overrun", Count(side="stealers", where="region", region="home"))
        return templates.Survive(turns=8).apply(scenario.replace(objectives=(lost,)))
    forms = {
        "burn": templates.BurnTarget(),
        "kill": templates.KillQuota(kills=20),
        "escape": templates.Escape(marines=rng.randint(1, 3)),
        "hold": templates.HoldPlace(turns=2, marines=1, kind=rng.choice([None, "sergeant"])),
        "survive": templates.Survive(turns=10, marines=3),
        "blockade": templates.Blockading(distance=8),
    }
    return forms[goal].apply(scenario)


def mission(seed, goal, pitch=6):
    """Rooms and junctions on a lattice, joined by corridors. The squad starts in the west, and the goal is east."""

    def centre_of(cell):
        return 8 + cell[0] * pitch, 4 + cell[1] * pitch

    rng = random.Random(seed)
    wide, high = rng.randint(3, 4), rng.randint(2, 3)
    lattice = nx.grid_2d_graph(wide, high)
    for edge in lattice.edges.values():
        edge["weight"] = rng.random()
    tree = nx.minimum_spanning_tree(lattice)
    start, far = (0, rng.randrange(high)), (wide - 1, rng.randrange(high))
    rooms = {cell for cell in lattice if rng.random() < 0.3} | {far}
    tiles = {
        square: "." for cell in lattice for square in (_block(centre_of(cell)) if cell in rooms else [centre_of(cell)])
    }
    for first, second, edge in lattice.edges(data=True):
        if tree.has_edge(first, second) or edge["weight"] < 0.6:
            for step in range(1, pitch):
                door = (step == 2 and first in rooms) or (step == pitch - 2 and second in rooms)
                tiles[_along(centre_of(first), "E" if first[1] == second[1] else "S", step)] = "+" if door else "."
    stubs = [((x, y), side) for x in range(1, wide) for y, side in ((0, "N"), (high - 1, "S")) if (x, y) != far]
    ends = [(centre_of(cell), side) for cell, side in rng.sample(stubs, 3)]
    for centre, side in [*ends, (centre_of(far), "E")]:
        tiles |= {_along(centre, side, step): "." for step in range(1, 4)}
    lane = [_along(centre_of(start), "W", step) for step in range(1, 8)]
    tiles |= dict.fromkeys(lane, ".")
    squad = [Piece(kind=kind, at=at, facing="E") for kind, at in zip(SQUAD, lane[2:], strict=True)]
    if rng.random() < 0.3:
        squad = [Piece(kind=kind, zone="lock") for kind in rng.sample(SQUAD, len(SQUAD))]
    scenario = StealersScenario(
        rows=tuple("".join(tiles.get((x, y), "#") for x in range(8 + wide * pitch)) for y in range(4 + high * pitch)),
        entries=tuple(Entry(id="ABC"[n], at=_along(at, side, 3), side=side) for n, (at, side) in enumerate(ends)),
        exits=(Exit(at=_along(centre_of(far), "E", 3), side="E"),),
        regions=(
            Region(name="target", squares=_block(centre_of(far))),
            Region(name="home", squares=(centre_of(start),)),
        ),
        zones=(Zone(name="lock", squares=tuple(lane[1:])),),
        pieces=tuple(squad),
        blips=Blips(start=rng.randint(0, 2), per_turn=2 if goal == "survive" else 1),
    )
    return _objective(goal, scenario, rng)


def with_custom_units(scenario, seed):
    """Two of the plain Marines are of a designer's own kinds, and so is one Stealer that lurks from the start."""
    rng = random.Random(seed)
    kinds = iter(rng.sample(["gunner", "scout", "brawler"], 2))
    squad = [
        piece.replace(kind=next(kinds, "marine")) if piece.kind == "marine" else piece for piece in scenario.pieces
    ]
    beast = Piece(kind=rng.choice(["brute", "spitter"]), entry=rng.choice(scenario.entries).id)
    rules = scenario.rules.replace(kinds=KINDS | CUSTOM_KINDS, weapons=WEAPONS | CUSTOM_WEAPONS)
    return scenario.replace(pieces=(*squad, beast), rules=rules)


def assorted(seeds):
    """By name, a mission for each goal and seed, each on a board of its own. Those of odd seeds have custom units."""
    found = {}
    for seed in seeds:
        for number, goal in enumerate(GOALS):
            drawn = mission(seed * len(GOALS) + number, goal)
            found[f"{goal}-{seed}"] = with_custom_units(drawn, seed + number) if seed % 2 else drawn
    return found


def _moved(scenario, square, facing):
    """Every square and facing in the scenario mapped by these two functions, with its sections pinned."""

    def carry(part):
        if isinstance(part, tuple):
            return tuple(map(carry, part))
        if not any(walk(part)):
            return part
        changes = {name: carry(value) for name, value in part if name != "rules"}
        if changes.get("at"):
            changes["at"] = square(changes["at"])
        if "squares" in changes:
            changes["squares"] = tuple(map(square, changes["squares"]))
        changes |= {name: facing(changes[name]) for name in ("facing", "side") if changes.get(name) in FACINGS}
        return part.replace(**changes)

    tiles = {square(floor): scenario.tile(floor) for floor in scenario.floor()}
    wide, high = (1 + max(at[axis] for at in tiles) for axis in (0, 1))
    return carry(scenario).replace(
        rows=tuple("".join(tiles.get((x, y), "#") for x in range(wide)) for y in range(high)),
        sections=tuple(tuple(map(square, section)) for section in sections_of(scenario)),
    )


def mirrored(scenario):
    width = scenario.width
    return _moved(scenario, lambda at: (width - 1 - at[0], at[1]), lambda facing: FACINGS[-FACINGS.index(facing)])


def rotated(scenario):
    height = scenario.height
    return _moved(scenario, lambda at: (height - 1 - at[1], at[0]), lambda facing: FACINGS[FACINGS.index(facing) - 3])


def enlarged(scenario, times):
    """The same forces on a deck of so many copies of the board, each joined to the next by a corridor."""
    width = scenario.width
    rows = [list("#".join([row.ljust(width, "#")] * times)) for row in scenario.rows]
    y = max(range(len(rows)), key=lambda y: len(scenario.rows[y].strip("#")))
    first, last = len(scenario.rows[y]) - len(scenario.rows[y].lstrip("#")), len(scenario.rows[y].rstrip("#"))
    for copy in range(times - 1):
        for x in range(copy * (width + 1) + last, (copy + 1) * (width + 1) + first):
            rows[y][x] = "."
    return scenario.replace(rows=tuple(map("".join, rows)))
