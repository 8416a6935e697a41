"""What is wrong with a scenario: errors, which stop a game from running, and then the design's weaknesses."""

from collections.abc import Iterable, Iterator

from engine.core.data import unknown
from engine.core.expansion import traced, triggers_of
from engine.core.fields import shapes, walk
from engine.core.model import Model, Ref
from engine.core.problems import Problem, error
from engine.stealers.scenario.equipment_checks import equipment_problems
from engine.stealers.scenario.model import Piece, StealersScenario
from engine.stealers.scenario.objectives import BringIn, Count, LockExit, SetDoor
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.squares import CLOSED_DOOR, OPEN_DOOR, WALL, Square, lurking_place, place_of
from engine.stealers.scenario.survey import Survey
from engine.stealers.scenario.weaknesses import weaknesses

_NOUNS = {"entry": "entry point", "zone": "deployment zone"}
# Finding the nearest name is slow, and a few hints are as good as a thousand.
_HINTS = 10


def check(scenario: StealersScenario) -> list[Problem]:
    survey = Survey(scenario)
    found = [
        *_doubled_names(scenario),
        *_unknown_names(scenario),
        *_gates_off_the_floor(scenario),
        *_misplaced_pieces(scenario),
        *_bad_triggers(survey),
        *_bad_blips(survey),
        *_bad_rules(scenario),
        *equipment_problems(survey),
        *weaknesses(survey),
    ]
    return traced(found, scenario)


def _doubled_names(scenario: StealersScenario) -> Iterator[Problem]:
    named = (
        ("entries", "id", "entry point", [(entry.id, (entry.at,)) for entry in scenario.entries]),
        ("regions", "name", "region", [(region.name, region.squares) for region in scenario.regions]),
        ("zones", "name", "deployment zone", [(zone.name, zone.squares) for zone in scenario.zones]),
        ("objects", "id", "object", [(thing.id, (thing.at,) if thing.at else ()) for thing in scenario.objects]),
        ("squads", "name", "squad", [(squad.name, ()) for squad in scenario.squads]),
    )
    for key, field, noun, things in named:
        seen = set()
        for index, (name, squares) in enumerate(things):
            if name in seen:
                message = f"Another {noun} is already called “{name}”."
                yield error(f"{key}.{index}.{field}", message, *map(place_of, squares))
            seen.add(name)


def _naming_parts(scenario: StealersScenario) -> Iterator[tuple[str, Model]]:
    yield from ((f"pieces.{index}", piece) for index, piece in enumerate(scenario.pieces))
    yield "blips", scenario.blips
    yield from walk(triggers_of(scenario), "objectives")
    yield from walk(scenario.rules.kinds, "rules.kinds")


def _unknown_names(scenario: StealersScenario) -> Iterator[Problem]:
    known: dict[str, dict[str, object]] = {
        "entry": {entry.id: entry for entry in scenario.entries},
        "region": {region.name: region for region in scenario.regions},
        "zone": {zone.name: zone for zone in scenario.zones},
        "squad": {squad.name: squad for squad in scenario.squads},
        "piece": {piece.name: piece for piece in scenario.named_pieces()},
        "object": {thing.id: thing for thing in scenario.objects},
        "kind": dict(scenario.rules.kinds),
        "weapon": dict(scenario.rules.weapons),
    }
    fields: dict[type[Model], list[tuple[str, str]]] = {}
    hints = _HINTS
    for path, part in _naming_parts(scenario):
        if type(part) not in fields:
            marks = ((field, shape.mark(Ref)) for field, shape in shapes(type(part)).items())
            fields[type(part)] = [(field, ref.to) for field, ref in marks if ref and ref.to in known]
        for field, ref in fields[type(part)]:
            name = getattr(part, field)
            if name is not None and name not in known[ref]:
                cause = unknown(_NOUNS.get(ref, ref), name, known[ref] if hints > 0 else ())
                hints -= 1
                yield error(f"{path}.{field}", f"This names an {cause}.", *_places_of(part))


def _places_of(part: Model) -> Iterable[str]:
    at = getattr(part, "at", None)
    return () if at is None else (place_of(at),)


def _gates_off_the_floor(scenario: StealersScenario) -> Iterator[Problem]:
    for index, entry in enumerate(scenario.entries):
        if scenario.tile(entry.at) == WALL:
            message = f"Entry point {entry.id} is at {place_of(entry.at)}, where there is no floor."
            yield error(f"entries.{index}.at", message, place_of(entry.at))
    for index, way_out in enumerate(scenario.exits):
        if scenario.tile(way_out.at) == WALL:
            message = f"An exit is at {place_of(way_out.at)}, where there is no floor."
            yield error(f"exits.{index}.at", message, place_of(way_out.at))


def _misplaced_pieces(scenario: StealersScenario) -> Iterator[Problem]:
    standing: dict[Square, Piece] = {}
    for index, piece in enumerate(scenario.pieces):
        where, side = f"pieces.{index}", scenario.rules.side_of(piece.kind)
        if piece.squad and side == "stealers":
            yield error(f"{where}.squad", f"A {piece.kind} is in a squad, but only Marines form squads.")
        if piece.at is not None:
            place, tile = place_of(piece.at), scenario.tile(piece.at)
            if tile == WALL:
                yield error(f"{where}.at", f"A {piece.kind} stands at {place}, where there is no floor.", place)
            elif tile == CLOSED_DOOR:
                yield error(f"{where}.at", f"A {piece.kind} stands on the closed door at {place} (S2).", place)
            elif piece.at in standing:
                message = f"Two pieces stand on {place}: a {standing[piece.at].kind} and a {piece.kind} (S1)."
                yield error(f"{where}.at", message, place)
            standing[piece.at] = piece
        elif piece.entry is not None:
            if side == "marines":
                message = f"A {piece.kind} lurks at entry point {piece.entry}, but Marines never lurk (S6)."
                yield error(f"{where}.entry", message, lurking_place(piece.entry))
        elif piece.zone is None:
            yield error(where, f"A {piece.kind} is nowhere: give it a square, an entry point or a deployment zone.")
        elif side == "stealers":
            yield error(f"{where}.zone", f"A {piece.kind} waits to be deployed, but only Marines are deployed (S7).")


def _bad_triggers(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    for path, trigger, part in survey.parts:
        name = f"“{trigger.name}”"
        if isinstance(part, Count) and part.where == "region" and part.region is None:
            yield error(f"{path}.region", f"{name} counts pieces in a region, but does not say which.")
        elif isinstance(part, SetDoor) and scenario.tile(part.at) not in (CLOSED_DOOR, OPEN_DOOR):
            place = place_of(part.at)
            yield error(f"{path}.at", f"{name} works a door at {place}, but there is none.", place)
        elif isinstance(part, LockExit) and part.at and all(way.at != part.at for way in scenario.exits):
            place = place_of(part.at)
            yield error(f"{path}.at", f"{name} works an exit at {place}, but there is none.", place)
        elif isinstance(part, BringIn):
            if part.squad and scenario.rules.side_of(part.kind) == "stealers":
                yield error(f"{path}.squad", f"{name} brings a {part.kind} into a squad, but only Marines form squads.")
            if part.entry is not None:
                if scenario.rules.side_of(part.kind) == "marines":
                    message = f"{name} brings a {part.kind} to lurk, but Marines never lurk (S6). Give it a square."
                    yield error(f"{path}.entry", message, lurking_place(part.entry))
            elif part.at is None:
                yield error(path, f"{name} brings in pieces, but names neither a square nor an entry point.")
            elif scenario.tile(part.at) == WALL:
                place = place_of(part.at)
                yield error(f"{path}.at", f"{name} brings pieces to {place}, where there is no floor.", place)


def _bad_blips(survey: Survey) -> Iterator[Problem]:
    scenario, blips = survey.scenario, survey.scenario.blips
    if scenario.rules.is_blip(blips.become) or scenario.rules.side_of(blips.become) == "marines":
        yield error("blips.become", f"Blips must hide a kind of Stealer, and “{blips.become}” is none.")
    in_bag = sum(blips.bag.values())
    placed = sum(piece.kind == BLIP and piece.value is None for piece in scenario.pieces)
    brought = any(effect.kind == BLIP and effect.value is None for effect in survey.arrivals)
    if in_bag == 0 and (placed or brought or survey.draws_blips):
        yield error("blips.bag", "Blips draw their values from the bag, but it is empty (S13).")
    elif not blips.put_back and placed > in_bag:
        yield error("blips.bag", f"{placed} placed blips draw their values from the bag, which holds only {in_bag}.")


def _bad_rules(scenario: StealersScenario) -> Iterator[Problem]:
    points = scenario.rules.command_points
    if points.min > points.max:
        message = f"The fewest command points, {points.min}, are more than the most, {points.max}."
        yield error("rules.command_points.min", message)
