"""The edits of a ship's map that Suggest may try: links, corridors, and the rooms that matter."""

from collections.abc import Iterator
from functools import partial
from math import dist

from engine.core.changes import Change
from engine.core.edits import Refused
from engine.core.references import references
from engine.core.stages import mission_of
from engine.core.text import in_words
from engine.intruder.edits import rooms
from engine.intruder.edits.change_kinds import LINK, PASSAGE, TARGET
from engine.intruder.edits.removals import without_link
from engine.intruder.scenario import ship
from engine.intruder.scenario.grid import CELL, Deck, Spot, rings, snapped
from engine.intruder.scenario.layout import placed, positions
from engine.intruder.scenario.model import Room, Scenario
from engine.intruder.scenario.terms import LinkKind, RoomKind

Changes = Iterator[Change[Scenario]]


_PLAIN = ("room", "corridor")
# The kinds of room in which the crew can do something.
_USEFUL: tuple[RoomKind, ...] = ("workshop", "freezer", "airlock", "shuttle", "computer")
_LINK_KINDS: tuple[LinkKind, ...] = ("door", "duct")
# A new link reaches the 24 cells round its room's.
_NEAR_CELLS = 25
_MOST_DESTINATIONS = 30


def destinations(scenario: Scenario) -> tuple[Room, ...]:
    """Every room, or on a huge ship a spread of them."""
    return scenario.rooms[:: 1 + len(scenario.rooms) // _MOST_DESTINATIONS]


def _middle(one: Spot, other: Spot) -> Spot:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def _neighbouring(scenario: Scenario) -> Iterator[tuple[Room, Room]]:
    """Pairs of rooms that are near enough for a link which crosses no third."""
    spots = positions(scenario)
    cells = {snapped(spots[room.id]): room for room in scenario.rooms}
    deck, offsets = Deck(spots.values()), [offset for offset, _ in zip(rings(), range(_NEAR_CELLS), strict=False)]
    for (x, y), room in cells.items():
        for right, down in offsets:
            if (right, down) > (0, 0) and (other := cells.get((x + CELL * right, y + CELL * down))):
                one, two = spots[room.id], spots[other.id]
                if dist(one, two) < 1.5 * CELL or deck.is_free(_middle(one, two)):
                    yield room, other


def _with_corridor(scenario: Scenario, index: int) -> Scenario:
    link, spots = scenario.links[index], positions(scenario)
    one, other = link.between
    middle = _middle(spots[one], spots[other])
    longer = rooms.add_room(scenario, snapped(middle), "corridor")
    new = longer.rooms[-1]
    if new.at is None or dist(new.at, middle) > 2 * CELL:
        raise Refused("There is no space for a corridor.")
    halves = link.replace(between=(one, new.id)), link.replace(between=(new.id, other))
    rerouted = (
        room.replace(exits=tuple(new.id if to in link.between and to != room.id else to for to in room.exits))
        if room.id in link.between and room.exits
        else room
        for room in longer.rooms
    )
    return longer.replace(rooms=tuple(rerouted), links=(*longer.links[:index], *halves, *longer.links[index + 1 :]))


def _lengthened(scenario: Scenario, index: int, corridors: int) -> Scenario:
    for step in range(corridors):
        scenario = _with_corridor(scenario, index + step // 2)
    return scenario


def _exchanged(scenario: Scenario, one: str, other: str) -> Scenario:
    """Each room takes the other's place and links, and brings along all that is in it."""
    scenario, swap = placed(scenario), {one: other, other: one}
    before = {room.id: room for room in scenario.rooms}

    def moved(room: Room) -> Room:
        site = before[swap.get(room.id, room.id)]
        exits = site.exits and tuple(to and swap.get(to, to) for to in site.exits)
        return site.replace(id=room.id, name=room.name, kind=room.kind, exits=exits)

    links = (link.replace(between=tuple(swap.get(end, end) for end in link.between)) for link in scenario.links)
    return scenario.replace(rooms=tuple(map(moved, scenario.rooms)), links=tuple(links))


def _links(scenario: Scenario) -> Changes:
    titles, linked = {room.id: room.title for room in scenario.rooms}, ship.links_by_room(scenario)
    for room, other in _neighbouring(scenario):
        if other.id not in linked[room.id] and max(len(linked[room.id]), len(linked[other.id])) < ship.FACES:
            for kind in _LINK_KINDS:
                make = partial(rooms.join, scenario, room.id, other.id, kind)
                yield Change(
                    LINK, f"Add a {kind} between {room.title} and {other.title}.", make, (), (room.id, other.id)
                )
    for index, link in enumerate(scenario.links):
        name = f"the {link.kind} between {titles[link.between[0]]} and {titles[link.between[1]]}"
        yield Change(LINK, f"Remove {name}.", partial(without_link, scenario, index), link.between)
        if link.kind in _LINK_KINDS:
            kind = "duct" if link.kind == "door" else "door"
            make = partial(rooms.set_link_kind, scenario, [index], kind)
            yield Change(LINK, f"Make {name} a {kind}.", make, new=link.between)
        for corridors in (1, 3) if link.kind == "door" else ():
            make = partial(_lengthened, scenario, index, corridors)
            yield Change(PASSAGE, f"Lengthen {name} by {in_words(corridors, 'corridor')}.", make, new=link.between)


def _targets(scenario: Scenario) -> Changes:
    mission = mission_of(scenario)
    objectives = (*mission.stages, *mission.throughout, *mission.objectives)
    named = {room for part in objectives for room in references(part, "room")} | {item.room for item in scenario.items}
    manned = {member.room for member in scenario.crew}
    plain = [room for room in destinations(scenario) if room.kind == "room" and room.id not in named | manned]
    for room in destinations(scenario):
        for other in plain if (room.kind not in _PLAIN or room.id in named) and room.id not in manned else ():
            make = partial(_exchanged, scenario, room.id, other.id)
            yield Change(TARGET, f"Swap {room.title} and {other.title}.", make, new=(room.id, other.id))
        if room.kind in _USEFUL and room.id not in manned:
            make = partial(rooms.set_kind, scenario, [room.id], "room")
            yield Change(TARGET, f"Strip {room.title}: make it an ordinary room.", make, new=(room.id,))
        for kind in _USEFUL if room in plain else ():
            make = partial(rooms.set_kind, scenario, [room.id], kind)
            yield Change(TARGET, f"Make {room.title} a room of the kind “{kind}”.", make, new=(room.id,))


def map_changes(scenario: Scenario) -> Changes:
    yield from _links(scenario)
    yield from _targets(scenario)
