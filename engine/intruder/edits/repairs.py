"""Mends what only a file written by hand can hold, and the map cannot show."""

from engine.core.references import with_references
from engine.intruder.edits.limits import unused
from engine.intruder.edits.pieces import PIECE_LISTS
from engine.intruder.edits.rooms import without_dead_exits
from engine.intruder.scenario.model import Scenario


def mended(scenario: Scenario) -> Scenario:
    """Doubled ids are numbered, pieces in no room go to the first, and links that join no two rooms are removed.

    Objectives are left for the designer, who alone knows which room was meant.
    """
    for name in ("rooms", "crew"):
        things = getattr(scenario, name)
        taken, seen, told_apart = {thing.id for thing in things}, set(), []
        for thing in things:
            told_apart.append(thing.replace(id=unused(thing.id, taken)) if thing.id in seen else thing)
            seen.add(thing.id)
            taken.add(told_apart[-1].id)
        scenario = scenario.replace(**{name: tuple(told_apart)})
    rooms = {room.id for room in scenario.rooms}
    first = scenario.rooms[0].id if scenario.rooms else None
    pieces = Scenario().replace(**{name: getattr(scenario, name) for name in PIECE_LISTS})
    pieces = with_references(pieces, "room", lambda room: room if room in rooms else first)
    links = tuple(link for link in scenario.links if len(rooms.intersection(link.between)) == 2)
    return without_dead_exits(scenario.replace(links=links, **{name: getattr(pieces, name) for name in PIECE_LISTS}))
