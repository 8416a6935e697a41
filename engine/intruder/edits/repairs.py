"""Mends what only a file written by hand can hold, and the map cannot show."""

from typing import TypeVar

from engine.core.edits import unused_id
from engine.core.references import with_references
from engine.intruder.edits.rooms import without_dead_exits
from engine.intruder.scenario.model import Room, Scenario
from engine.intruder.scenario.people import CrewMember

Named = TypeVar("Named", Room, CrewMember)


def _with_unique_ids(things: tuple[Named, ...]) -> tuple[Named, ...]:
    taken, seen, told_apart = {thing.id for thing in things}, set(), []
    for thing in things:
        told_apart.append(thing.replace(id=unused_id(thing.id, taken)) if thing.id in seen else thing)
        seen.add(thing.id)
        taken.add(told_apart[-1].id)
    return tuple(told_apart)


def mended(scenario: Scenario) -> Scenario:
    """Doubled ids are numbered, pieces in no room go to the first, and links that join no two rooms are removed.

    Objectives are left for the designer, who alone knows which room was meant.
    """
    scenario = scenario.replace(rooms=_with_unique_ids(scenario.rooms), crew=_with_unique_ids(scenario.crew))
    rooms = {room.id for room in scenario.rooms}
    first = scenario.rooms[0].id if scenario.rooms else None
    pieces = Scenario().replace(crew=scenario.crew, items=scenario.items, counters=scenario.counters)
    pieces = with_references(pieces, "room", lambda room: room if room in rooms else first)
    links = tuple(link for link in scenario.links if len(rooms.intersection(link.between)) == 2)
    return without_dead_exits(
        scenario.replace(links=links, crew=pieces.crew, items=pieces.items, counters=pieces.counters)
    )
