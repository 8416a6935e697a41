"""A generated deck with its forces, objective and words."""

import random
from collections.abc import Iterable

from engine.core.objectives import Message
from engine.core.text import capital
from engine.stealers.box.layout import lay_out, with_tiles_as_sections
from engine.stealers.box.tiles import Box
from engine.stealers.edits.geometry import beyond, turned
from engine.stealers.generate import stories
from engine.stealers.generate.decks import Deck, draw_deck
from engine.stealers.scenario import templates as steps
from engine.stealers.scenario.model import Blips, Briefing, Exit, Label, Piece, Region, Squad, StealersScenario, Zone
from engine.stealers.scenario.objectives import AllOf, BlipsToCome, Count, LockExit
from engine.stealers.scenario.ruleset import KINDS, WEAPONS, UnitKind, Weapon
from engine.stealers.scenario.squares import FACINGS, FLOOR

GOALS = tuple(stories.STORIES)
SQUAD = ("marine", "sergeant", "flamer", "marine", "marine")
# Each squad in the order in which it boards.
FORCES = {
    "squad": (SQUAD,),
    "team": (("sergeant", "flamer", "marine"),),
    "heavy": (("gunner", "sergeant", "flamer", "chain-fist", "marine"),),
    "two-squads": (SQUAD, SQUAD),
}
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

_SQUADS = (Squad(name="Anvil", marking="square"), Squad(name="Spear", marking="triangle"))
_AIRLOCK = "airlock"
_STAY_PUT = ("kill", "survive")  # goals for which the Marines begin aboard
# The rooms that each goal's objectives name, as indexes of `Deck.rooms`.
_FAR, _MIDDLE, _OTHER = range(3)
_ROOMS_NAMED = {
    "burn": (_FAR, _MIDDLE),
    "hold": (_FAR, _MIDDLE),
    "escape": (_MIDDLE,),
    "raid": (_FAR,),
    "sabotage": (_FAR, _OTHER),
}


def _in_order(*each: steps.Step) -> tuple[steps.Stage, ...]:
    return tuple(steps.Stage(steps=(step,)) for step in each)


def _with_objective(
    scenario: StealersScenario, goal: str, deck: Deck, names: list[str], rng: random.Random
) -> StealersScenario:
    far, middle, other = names[:3]
    marines = len(scenario.pieces)
    some = rng.randint(max(1, marines // 4), marines // 2)

    def reach(room: str, news: str, *effects: LockExit) -> steps.Step:
        return steps.Reach(region=room, effects=(*effects, Message(text=news)))

    match goal:
        case "burn":
            stages = _in_order(reach(middle, "The sprinklers cough and run dry."), steps.BurnTarget(region=far))
        case "kill":
            stages = _in_order(steps.KillQuota(kills=marines * rng.randint(2, 4)))
        case "hold":
            holding = steps.HoldPlace(region=far, turns=rng.randint(2, 3))
            stages = _in_order(reach(middle, "The lights come up."), holding)
        case "survive":
            stages = _in_order(steps.Survive(turns=rng.randint(8, 11), marines=some))
        case "blockade":
            stages = _in_order(steps.Blockading(distance=8 if marines >= len(deck.entries) else 10, by_turn=20))
        case "escape" | "raid":
            opened = reach(far if goal == "raid" else middle, "Far off, a hatch grinds open.", LockExit(to="unlocked"))
            stages = _in_order(opened, steps.Escape(marines=some, by_turn=24))
            ways = deck.exits or tuple(Exit(at=tube.squares[-1], side=tube.side) for tube in deck.tubes)
            scenario = scenario.replace(exits=tuple(way.replace(locked=True) for way in ways))
        case "sabotage":
            stages = (steps.Stage(steps=(steps.BurnTarget(region=far), steps.BurnTarget(region=other)), needs="all"),)
        case "defend":
            stages = _in_order(steps.Survive(turns=rng.randint(8, 10)))
            mouths = (beyond(tube.squares[0], tube.side, -step) for tube in deck.tubes for step in (1, 2))
            airlock = Region(name=_AIRLOCK, squares=tuple(mouths))
            scenario = scenario.replace(regions=(airlock,), throughout=(steps.KeepOut(region=_AIRLOCK),))
        case _:
            none_left = Count(side="stealers", where="alive", compare="at-most", n=0)
            won = steps.marines_win("cleared", AllOf(of=(none_left, BlipsToCome(compare="at-most", n=0))))
            return scenario.replace(objectives=(won,), blips=scenario.blips.replace(total=2 * marines))
    return scenario.replace(stages=stages)


def _with_marines(
    scenario: StealersScenario,
    goal: str,
    deck: Deck,
    squads: tuple[tuple[str, ...], ...],
    names: list[str],
    rng: random.Random,
) -> StealersScenario:
    if goal == "sabotage" and len(squads) == 1:
        squads = ((*squads[0][:-1], "flamer"),)
    badges = _SQUADS if len(squads) > 1 else ()
    files = [
        [Piece(kind=kind, squad=badges[n].name if badges else None) for kind in squad] for n, squad in enumerate(squads)
    ]
    everyone = [piece for file in files for piece in file]
    scenario = scenario.replace(squads=badges)
    if goal in _STAY_PUT:
        posts = [
            square
            for square in deck.junctions
            if scenario.tile(square) == FLOOR and not any(square in room for room in deck.rooms)
        ]
        if len(everyone) <= len(posts) and rng.random() < 0.25:  # caught on patrol
            scattered = zip(everyone, rng.sample(posts, len(everyone)), strict=True)
            return scenario.replace(pieces=tuple(p.replace(at=at, facing=rng.choice(FACINGS)) for p, at in scattered))
        zones = tuple(Zone(name=names[n], squares=deck.rooms[n]) for n in (_MIDDLE, _FAR)[: len(squads)])
        waiting = (piece.replace(zone=zone.name) for file, zone in zip(files, zones, strict=True) for piece in file)
        return scenario.replace(zones=zones, pieces=tuple(waiting))
    pieces = (
        piece.replace(at=at, facing=turned(tube.side, 2))
        for file, tube in zip(files, deck.tubes, strict=True)
        for piece, at in zip(file, tube.squares, strict=True)
    )
    return scenario.replace(pieces=tuple(pieces))


def _with_labels(scenario: StealersScenario, deck: Deck, names: list[str]) -> StealersScenario:
    """Regions and zones show their own names."""
    shown = {place.name for place in (*scenario.regions, *scenario.zones)}
    rooms = [(name, room) for name, room in zip(names, deck.rooms, strict=True) if name not in shown]
    return scenario.replace(labels=tuple(Label(text=capital(name), at=room[len(room) // 2]) for name, room in rooms))


def _with_words(scenario: StealersScenario, goal: str, names: list[str], rng: random.Random) -> StealersScenario:
    story = stories.STORIES[goal]
    words = {"hulk": rng.choice(stories.HULKS), "far": names[_FAR], "middle": names[_MIDDLE], "other": names[_OTHER]}
    return scenario.replace(
        title=f"{rng.choice(story.first_words.split())} {rng.choice(story.last_words.split())}",
        summary=story.summary.format_map(words),
        briefing=Briefing(marines=story.marines.format_map(words), stealers=story.stealers.format_map(words)),
    )


def mission(
    seed: int, goal: str, size: str = "small", forces: str = "squad", box: Box | None = None
) -> StealersScenario:
    """`goal` is one of `GOALS`. The mission is playable, but nothing says that it is fair."""
    rng, squads = random.Random(seed), FORCES[forces]
    tubes = 0 if goal in _STAY_PUT else len(squads)
    deck = draw_deck(rng, size, tubes=tubes, tube_length=len(squads[0]), has_exit=goal == "escape", box=box)
    names = [rng.choice(stories.FAR_ROOMS), rng.choice(stories.MIDDLE_ROOMS)]
    names += rng.sample(stories.OTHER_ROOMS, len(deck.rooms) - len(names))
    named = _ROOMS_NAMED.get(goal, ())
    scenario = StealersScenario(
        rows=deck.rows,
        entries=deck.entries,
        exits=deck.exits,
        regions=tuple(Region(name=names[n], squares=deck.rooms[n]) for n in named),
        blips=Blips(start=1, per_turn=2 if goal in _STAY_PUT else 1),
    )
    if box:  # so that fire fills a tile, as it does on the table
        scenario = with_tiles_as_sections(scenario, lay_out(scenario, box))
    scenario = _with_labels(_with_marines(scenario, goal, deck, squads, names, rng), deck, names)
    return _with_words(_with_objective(scenario, goal, deck, names, rng), goal, names, rng)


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
