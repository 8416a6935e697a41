"""Equips a generated mission with the later rules: special units, objects, a console, a ladder, a lock and ambushes."""

import random

from engine.stealers.generate.missions import mission
from engine.stealers.scenario import templates
from engine.stealers.scenario.editions import third_edition
from engine.stealers.scenario.model import Ambush, Blips, Object, Piece, StealersScenario
from engine.stealers.scenario.ruleset import UnitKind
from engine.stealers.scenario.squares import CLOSED_DOOR, FLOOR, Square

_SPECIALISTS = ("gunner", "gunner", "chain-fist", "claws", "librarian", "veteran")
_LEADERS = ("sergeant", "sword-sergeant", "captain")
_VETERAN = UnitKind(second_weapon="flamer")
_DECOYS = 3


def _with_specialists(scenario: StealersScenario, rng: random.Random, leader: str) -> StealersScenario:
    """In place of two plain Marines, and of the sergeants."""
    kinds = iter(rng.sample(_SPECIALISTS, 2))
    pieces = [
        piece.replace(kind=next(kinds, "marine")) if piece.kind == "marine" else piece for piece in scenario.pieces
    ]
    pieces = [piece.replace(kind=leader) if piece.kind == "sergeant" else piece for piece in pieces]
    if rng.random() < 0.3:
        pieces.append(Piece(kind="brood-lord", entry=rng.choice(scenario.entries).id))
    rules = scenario.rules.replace(kinds={**scenario.rules.kinds, "veteran": _VETERAN})
    return scenario.replace(pieces=tuple(pieces), rules=third_edition(rules) if rng.random() < 0.5 else rules)


def _without_objectives(scenario: StealersScenario) -> StealersScenario:
    """So nothing is left to unlock its exits."""
    exits = tuple(way.replace(locked=False) for way in scenario.exits)
    return scenario.replace(objectives=(), stages=(), throughout=(), exits=exits)


def carry_out(seed: int, size: str, forces: str) -> StealersScenario:
    """The object lies in a room, on the way to the exit or far from it. A second squad may begin in that room."""
    rng = random.Random(seed)
    scenario = _without_objectives(mission(seed, rng.choice(["escape", "raid", "raid"]), size, forces))
    at, *room = rng.sample(scenario.regions[0].squares, len(scenario.regions[0].squares))
    pieces = scenario.pieces
    if scenario.squads and rng.random() < 0.7:
        found = scenario.squads[-1].name
        pieces = tuple(piece.replace(at=room.pop()) if piece.squad == found else piece for piece in pieces)
    thing = Object(id="prize", at=at, hits=rng.choice([None, 2, 3]), wanders=rng.choice([0, 0, 2]))
    stage = templates.Stage(steps=(templates.CarryOut(object=thing.id),))
    return scenario.replace(pieces=pieces, objects=(thing,), stages=(stage,), regions=())


def _with_errand(scenario: StealersScenario, at: Square, rng: random.Random) -> StealersScenario:
    """In place of its objectives."""
    bare = _without_objectives(scenario)
    errand = rng.choice(["carry" if scenario.exits else "destroy", "destroy", "console", "protect"])
    if errand == "console":
        return bare.replace(stages=(templates.Stage(steps=(templates.UseConsole(at=at),)),))
    thing = Object(id="prize", at=at, portable=errand == "carry", hits=3, toughness=4 if errand == "destroy" else 6)
    steps: dict[str, templates.AnyStep] = {
        "carry": templates.CarryOut(object=thing.id),
        "destroy": templates.Destroy(object=thing.id),
        "protect": templates.Survive(turns=rng.randint(8, 10)),
    }
    provisos = (templates.ProtectObject(object=thing.id),) if errand == "protect" else ()
    return bare.replace(objects=(thing,), stages=(templates.Stage(steps=(steps[errand],)),), throughout=provisos)


def equipped(scenario: StealersScenario, seed: int) -> StealersScenario:
    """Half the time its objective becomes one about an object or a console, nearer to the squad than to the far end."""
    rng = random.Random(seed)
    taken = {piece.at for piece in scenario.pieces} | {entry.at for entry in scenario.entries}
    taken |= {way_out.at for way_out in scenario.exits}
    taken |= {square for zone in scenario.zones for square in zone.squares}
    free = [at for at in scenario.floor() if scenario.tile(at) == FLOOR and at not in taken]
    head, foot, crate, *rest = rng.sample(free, len(free))
    leader = "sergeant"  # an objective may ask for one
    if rng.random() < 0.5:
        leader = rng.choice(_LEADERS)
        starts = [piece.at for piece in scenario.pieces if piece.at] or list(scenario.zones[0].squares)
        rest.sort(key=lambda at: abs(at[0] - starts[0][0]) + abs(at[1] - starts[0][1]))
        scenario = _with_errand(scenario, rest[len(rest) // 3], rng)
    doors = [at for at in scenario.floor() if scenario.tile(at) == CLOSED_DOOR]
    return _with_specialists(scenario, rng, leader).replace(
        ladders=((head, foot),) if rng.random() < 0.5 else (),
        objects=(*scenario.objects, Object(id="crate", at=crate, portable=False, hits=1, toughness=4, blocks=True)),
        locked_doors=tuple(rng.sample(doors, min(len(doors), 1))),
        ambush=Ambush() if rng.random() < 0.4 else None,
    )


def with_decoys(blips: Blips) -> Blips:
    return blips.replace(bag={0: _DECOYS, **blips.bag})
