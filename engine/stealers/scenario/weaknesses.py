"""Mistakes of design that still play, and that a designer would otherwise find only by playing."""

from collections import Counter
from collections.abc import Iterator

from engine.core.problems import Problem, warning
from engine.stealers.scenario.model import Entry, Exit, StealersScenario
from engine.stealers.scenario.objective_checks import ignored_values, missing_objectives
from engine.stealers.scenario.objectives import BringIn, LockExit, SetEntry
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.sections import division_of
from engine.stealers.scenario.shortages import shortages
from engine.stealers.scenario.squares import AHEAD, CLOSED_DOOR, WALL, Square, place_of
from engine.stealers.scenario.survey import Survey


def weaknesses(survey: Survey) -> Iterator[Problem]:
    if not survey.areas:
        yield warning("rows", "The board has no floor yet. Draw some corridors and rooms.")
        return
    yield from _missing_forces(survey)
    yield from missing_objectives(survey)
    yield from ignored_values(survey)
    yield from shortages(survey)
    yield from _useless_entries(survey)
    yield from _blocked_ways(survey.scenario)
    yield from _out_of_reach(survey)
    yield from _blips_in_sight(survey)
    yield from _bad_zones(survey)
    yield from _stray_squares(survey)


def _missing_forces(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    at_set_up = [part for _, trigger, part in survey.parts if isinstance(part, BringIn) and trigger.when == "set-up"]
    if not survey.marines and not any(survey.is_marine(effect.kind) for effect in at_set_up):
        yield warning("pieces", "There is no Marine, so the Stealers win at once.")
    has_enemies = not all(map(survey.is_marine, survey.kinds))
    if not scenario.entries and (survey.draws_blips or not has_enemies):
        yield warning("entries", "There is no entry point, so no blip can ever arrive.")
    elif not has_enemies:
        yield warning("blips", "No blip or Stealer ever comes: none is placed, and none arrives.")
    elif survey.draws_blips and scenario.rules.lurking.max_blips == 0:
        yield warning("rules.lurking.max_blips", "No blip may lurk at an entry point, so every new blip is lost.")


def _useless_entries(survey: Survey) -> Iterator[Problem]:
    opened = {part.entry for _, _, part in survey.parts if isinstance(part, SetEntry) and part.to == "open"}
    for index, entry in enumerate(survey.scenario.entries):
        where, name, place = f"entries.{index}", f"Entry point {entry.id}", place_of(entry.at)
        if entry.at in survey.areas and survey.marine_areas and not survey.marines_reach(entry.at):
            yield warning(where, f"{name} is cut off: no way leads from it to a Marine.", place)
        if entry.shut and entry.id not in opened:
            yield warning(f"{where}.shut", f"{name} starts shut, and no objective ever opens it.", place)
        if survey.scenario.tile(entry.at) == CLOSED_DOOR:
            yield warning(f"{where}.at", f"{name} is on a closed door, which no lurker can open (S16).", place)


def _blocked_ways(scenario: StealersScenario) -> Iterator[Problem]:
    ways: list[tuple[str, str, Entry | Exit]] = [
        *((f"entries.{i}", f"The lurking area of entry point {way.id}", way) for i, way in enumerate(scenario.entries)),
        *((f"exits.{i}", f"The way out at {place_of(way.at)}", way) for i, way in enumerate(scenario.exits)),
    ]
    taken = set()
    for where, name, way in ways:
        beyond = (way.at[0] + AHEAD[way.side][0], way.at[1] + AHEAD[way.side][1])
        if scenario.tile(way.at) != WALL and scenario.tile(beyond) != WALL:
            yield warning(f"{where}.side", f"{name} points at floor; it should lie off the board.", place_of(way.at))
        elif (way.at, way.side, type(way)) in taken:
            yield warning(where, f"{name} lies on top of another.", place_of(way.at))
        taken.add((way.at, way.side, type(way)))


def _out_of_reach(survey: Survey) -> Iterator[Problem]:
    if not survey.marine_areas:
        return
    for index, way_out in enumerate(survey.scenario.exits):
        if way_out.at in survey.areas and not survey.marines_reach(way_out.at):
            place = place_of(way_out.at)
            yield warning(f"exits.{index}", f"No Marine can reach the exit at {place}.", place)
        keys = (part for _, _, part in survey.parts if isinstance(part, LockExit) and part.to == "unlocked")
        if way_out.locked and not any(key.at in (None, way_out.at) for key in keys):
            place = place_of(way_out.at)
            yield warning(f"exits.{index}", f"The exit at {place} starts locked, and nothing unlocks it.", place)
    reached = set().union(*survey.marine_areas.values())
    islands: dict[Square, list[str]] = {}
    for square, area in survey.areas.items():
        if area not in reached:
            islands.setdefault(area, []).append(place_of(square))
    for (x, y), places in islands.items():
        size = "The square" if len(places) == 1 else f"The floor of {len(places)} squares"
        yield warning(f"rows.{y}", f"{size} at {x},{y} is joined to no place where a Marine starts.", *places)


def _blips_in_sight(survey: Survey) -> Iterator[Problem]:
    for index, piece in enumerate(survey.scenario.pieces):
        if piece.kind == BLIP and piece.at in survey.areas and (marine := survey.watcher_of(piece.at)):
            place, watcher = place_of(piece.at), place_of(marine)
            message = f"The blip at {place} starts in sight of the Marine at {watcher}, and converts at once (S19)."
            yield warning(f"pieces.{index}", message, place, watcher)


def _bad_zones(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    waiting = Counter(piece.zone for piece in survey.marines if piece.at is None)
    occupied = {*survey.standing, *survey.crates}
    for index, zone in enumerate(scenario.zones):
        free = [square for square in set(zone.squares) - occupied if scenario.tile(square) not in (WALL, CLOSED_DOOR)]
        room = len(free)
        if zone.per_section:
            numbers = division_of(scenario).numbers
            room = sum(min(count, zone.per_section) for count in Counter(map(numbers.get, free)).values())
        if waiting[zone.name] > room:
            message = (
                f"The deployment zone “{zone.name}” is too small: it has room for {room} of its "
                f"{waiting[zone.name]} Marines, and the rest are left out."
            )
            yield warning(f"zones.{index}", message, *map(place_of, zone.squares))
        elif not waiting[zone.name]:
            yield warning(f"zones.{index}", f"No Marine deploys in “{zone.name}”.", *map(place_of, zone.squares))


def _stray_squares(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    groups = (
        *((f"sections.{i}", f"Section {i + 1}", squares) for i, squares in enumerate(scenario.sections)),
        *((f"regions.{i}", f"The region “{it.name}”", it.squares) for i, it in enumerate(scenario.regions)),
        *((f"zones.{i}", f"The deployment zone “{it.name}”", it.squares) for i, it in enumerate(scenario.zones)),
    )
    for where, name, squares in groups:
        if stray := [place_of(square) for square in squares if square not in survey.areas]:
            yield warning(where, f"{name} lists {stray[0]}, where there is no floor.", *stray)
    listed: set[Square] = set()
    for index, section in enumerate(scenario.sections):
        if twice := [place_of(square) for square in section if square in listed]:
            message = f"Section {index + 1} lists {twice[0]}, which belongs to an earlier section (S1)."
            yield warning(f"sections.{index}", message, *twice)
        listed.update(section)
