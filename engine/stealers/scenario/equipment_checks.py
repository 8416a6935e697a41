"""Errors and weaknesses in objects, ladders, locks, consoles, ambush counters and weapons (S32 to S47)."""

from collections.abc import Iterator
from itertools import chain

from engine.core.problems import Problem, error, warning
from engine.stealers.scenario.equipment_objectives import ActionWas, LockDoor, ObjectIs, PlaceObject
from engine.stealers.scenario.model import Object, Piece, StealersScenario
from engine.stealers.scenario.objectives import BringIn, Trigger
from engine.stealers.scenario.ruleset import AMBUSH
from engine.stealers.scenario.squares import CLOSED_DOOR, OPEN_DOOR, WALL, Square, place_of
from engine.stealers.scenario.survey import Survey


def equipment_problems(survey: Survey) -> Iterator[Problem]:
    for index, thing in enumerate(survey.scenario.objects):
        yield from _bad_object(survey, f"objects.{index}", thing)
    yield from _bad_ladders(survey.scenario)
    yield from _bad_locks(survey)
    yield from _bad_consoles(survey)
    yield from _bad_object_triggers(survey)
    yield from _bad_ambushes(survey)
    yield from _bad_weapons(survey)


def _bad_object(survey: Survey, where: str, thing: Object) -> Iterator[Problem]:
    scenario, name = survey.scenario, f"The object “{thing.id}”"
    if thing.hits_taken >= (thing.hits or 1):
        yield error(f"{where}.hits_taken", f"{name} has taken {thing.hits_taken} hits, but has {thing.hits or 'none'}.")
    if thing.at is None:
        if thing.carried:
            yield error(f"{where}.carried", f"{name} starts carried, but has no square. Give it its carrier's.")
        elif not any(isinstance(part, PlaceObject) and part.object == thing.id for _, _, part in survey.parts):
            yield warning(f"{where}.at", f"{name} has no square, and no objective ever places it.")
        return
    place, piece = place_of(thing.at), survey.standing.get(thing.at)
    if scenario.tile(thing.at) == WALL:
        yield error(f"{where}.at", f"{name} is at {place}, where there is no floor.", place)
    elif thing.carried and (piece is None or not survey.is_marine(piece.kind)):
        yield error(f"{where}.carried", f"{name} starts carried, but no Marine stands on {place} (S38).", place)
    elif thing.carried and survey.loads[thing.at] is not thing:
        yield error(f"{where}.carried", f"The Marine on {place} starts with two objects, but carries one (S38).", place)
    elif thing.blocks and piece is not None:
        yield error(f"{where}.blocks", f"{name} blocks {place}, but a {piece.kind} stands there (S38).", place)
    elif thing.blocks and not thing.hits and not thing.wanders and thing.at in survey.ways:
        yield warning(f"{where}.at", f"{name} blocks {survey.ways[thing.at]} at {place}, and nothing harms it.", place)


def _bad_ladders(scenario: StealersScenario) -> Iterator[Problem]:
    taken: set[Square] = set()
    for index, (first, second) in enumerate(scenario.ladders):
        where, places = f"ladders.{index}", (place_of(first), place_of(second))
        if first == second:
            yield error(where, f"A ladder joins {places[0]} to itself (S42).", places[0])
        for end, place in dict(zip((first, second), places, strict=True)).items():
            if scenario.tile(end) == WALL:
                yield error(where, f"A ladder ends at {place}, where there is no floor.", *places)
            elif end in taken:
                yield error(where, f"Two ladders end at {place}, so a climb from there has no one goal (S42).", *places)
            taken.add(end)


def _bad_locks(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    for index, door in enumerate(scenario.locked_doors):
        if scenario.tile(door) not in (CLOSED_DOOR, OPEN_DOOR):
            place = place_of(door)
            yield error(f"locked_doors.{index}", f"The door at {place} is locked, but there is none.", place)
    for path, trigger, part in survey.parts:
        if isinstance(part, LockDoor) and scenario.tile(part.at) not in (CLOSED_DOOR, OPEN_DOOR):
            place = place_of(part.at)
            yield error(
                f"{path}.at", f"“{trigger.name}” works the lock of a door at {place}, but there is none.", place
            )


def _bad_consoles(survey: Survey) -> Iterator[Problem]:
    for path, _, console in survey.parts:
        if not isinstance(console, Trigger) or console.when != "use":
            continue
        name = f"The console “{console.name}”"
        if console.at is None:
            yield error(f"{path}.at", f"{name} has no square (S41).")
        elif survey.scenario.tile(console.at) == WALL:
            yield error(
                f"{path}.at", f"{name} is at {place_of(console.at)}, where there is no floor.", place_of(console.at)
            )
        elif console.side == "marines" and survey.marine_areas and not survey.marines_reach(console.at):
            yield warning(f"{path}.at", f"{name} is where no Marine can reach it.", place_of(console.at))


def _bad_object_triggers(survey: Survey) -> Iterator[Problem]:
    objects = {thing.id: thing for thing in survey.scenario.objects}
    for path, trigger, part in survey.parts:
        name = f"“{trigger.name}”"
        if isinstance(part, PlaceObject) and survey.scenario.tile(part.at) == WALL:
            place = place_of(part.at)
            yield error(f"{path}.at", f"{name} places an object at {place}, where there is no floor.", place)
        elif isinstance(part, ActionWas) and trigger.when != "action":
            yield warning(path, f"{name} asks for the action just taken, which is known only after every action.")
        elif isinstance(part, ObjectIs) and part.state == "region" and part.region is None:
            yield error(f"{path}.region", f"{name} asks whether an object is in a region, but does not say which.")
        elif isinstance(part, ObjectIs) and (thing := objects.get(part.object)):
            places = [place_of(thing.at)] if thing.at else []
            if flaw := _why_never(survey, part, thing):
                yield warning(path, f"{name} asks whether {part.sentence()}, but {flaw}.", *places)


def _why_never(survey: Survey, condition: ObjectIs, thing: Object) -> str | None:
    if condition.state in ("harmed", "destroyed") and thing.hits is None:
        return "it has no hits, so nothing harms it"
    if condition.state in ("destroyed", "exited") and condition.region:
        return "it is then in no region"
    if condition.state in ("carried", "exited") and not thing.carried and (thing.blocks or not thing.portable):
        return "it cannot be carried"
    return "there is no exit" if condition.state == "exited" and not survey.scenario.exits else None


def _bad_ambushes(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    if scenario.ambush and not scenario.rules.is_blip(AMBUSH):
        yield error("ambush", f"Ambush counters are of the kind “{AMBUSH}”, but here that kind is something else.")
    placed: list[tuple[str, Piece | BringIn]] = [
        (f"pieces.{index}", piece) for index, piece in enumerate(scenario.pieces)
    ]
    brought = [(path, part) for path, _, part in survey.parts if isinstance(part, BringIn)]
    for path, piece in chain(placed, brought):
        kind = scenario.rules.kinds.get(piece.kind)
        if kind and kind.ambush and (piece.value or 0) > 1:
            yield error(f"{path}.value", f"An ambush counter hides one Stealer or none, not {piece.value} (S43).")


def _bad_weapons(survey: Survey) -> Iterator[Problem]:
    rules = survey.scenario.rules
    kinds = {name: kind for name, kind in rules.kinds.items() if name in survey.kinds}
    for name, kind in kinds.items():
        if kind.second_weapon and not kind.weapon:
            yield warning(f"rules.kinds.{name}.second_weapon", f"A {name} has no first weapon, so no second either.")
    carried = {weapon for kind in kinds.values() for weapon in (kind.weapon, kind.second_weapon)}
    for name, weapon in rules.weapons.items():
        if name not in carried:
            continue
        where = f"rules.weapons.{name}"
        if weapon.reloads and weapon.ammo is None:
            yield warning(f"{where}.reloads", f"The {name} has reloads, but never runs out of ammunition.")
        if weapon.bursts_after is not None and (weapon.dice < 3 or weapon.target != "one"):
            yield warning(
                f"{where}.bursts_after", f"The {name} never bursts: that takes three dice at one target (S33)."
            )
        if weapon.full_auto and weapon.target != "one":
            yield warning(f"{where}.full_auto", f"The {name} sets a section alight, so it has no full auto (S34).")
