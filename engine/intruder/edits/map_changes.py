"""The edits of a ship's map that Suggest may try: links, corridors, exits, and the rooms that matter."""

from collections.abc import Iterator
from functools import partial
from math import dist

from engine.core.changes import Change
from engine.core.edits import Refused
from engine.core.references import references
from engine.core.stages import mission_of
from engine.core.text import in_words
from engine.intruder.edits import rooms
from engine.intruder.edits.change_kinds import COUNTER, EXIT, ITEM, LINK, PASSAGE, START, TARGET
from engine.intruder.edits.removals import without_link
from engine.intruder.scenario import ship
from engine.intruder.scenario.grid import CELL, Deck, Spot, rings, snapped
from engine.intruder.scenario.layout import placed, positions
from engine.intruder.scenario.model import Room, Scenario
from engine.intruder.scenario.terms import LinkKind, RoomKind

Changes = Iterator[Change[Scenario]]


_PLAIN = ("room", "corridor")
# The kinds of room in which the crew can do something.
_USEFUL: dict[RoomKind, str] = {
    "workshop": "workshop",
    "freezer": "freezer",
    "airlock": "airlock",
    "shuttle": "shuttle bay",
    "computer": "computer room",
    "arms": "arms room",
}
_ANNEXES: tuple[RoomKind, ...] = ("workshop", "airlock")
_LINK_KINDS: tuple[LinkKind, ...] = ("door", "duct")
# A new link reaches the 24 cells round its room's.
_NEAR_CELLS = 25
_MOST_DESTINATIONS = 30
# How many faces of the die a favoured exit gets.
_FAVOURED_FACES = 4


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
            sentence = f"Lengthen {name} by {in_words(corridors, 'corridor')}."
            yield Change(PASSAGE, sentence, make, new=link.between, also=(LINK,))


def _with_favoured_exit(scenario: Scenario, room_id: str, to: str) -> Scenario:
    others = [other for other in dict.fromkeys(ship.exit_tables(scenario)[room_id]) if other not in (to, None)]
    faces = [*[to] * _FAVOURED_FACES, *others, *[None] * ship.FACES]
    for face, other in enumerate(faces[: ship.FACES], 1):
        scenario = rooms.set_exit(scenario, room_id, face, other)
    return scenario


def _exits(scenario: Scenario) -> Changes:
    titles, linked = {room.id: room.title for room in scenario.rooms}, ship.links_by_room(scenario)
    tables = ship.exit_tables(scenario)
    for room in destinations(scenario):
        if room.exits:
            make = partial(rooms.reset_exits, scenario, [room.id])
            yield Change(EXIT, f"Share out the exits of {room.title} evenly.", make, new=(room.id,))
        for to in dict.fromkeys(linked[room.id]):
            if tables[room.id].count(to) < _FAVOURED_FACES:
                sentence = f"Send counters from {room.title} to {titles[to]} on 1 to {_FAVOURED_FACES}."
                yield Change(EXIT, sentence, partial(_with_favoured_exit, scenario, room.id, to), new=(room.id,))


def _with_annex(scenario: Scenario, room_id: str, kind: RoomKind) -> Scenario:
    spot = positions(scenario)[room_id]
    larger = rooms.add_room(scenario, spot, kind)
    new = larger.rooms[-1]
    if new.at is None or dist(new.at, spot) > 1.5 * CELL:
        raise Refused("There is no space for a room.")
    return rooms.join(larger, room_id, new.id)


def _swaps(scenario: Scenario) -> Changes:
    """A room that matters, with one that does not."""
    mission = mission_of(scenario)
    objectives = (*mission.stages, *mission.throughout, *mission.objectives)
    named = {room for part in objectives for room in references(part, "room")}
    holding = {
        START: {member.room for member in scenario.crew},
        ITEM: {item.room for item in scenario.items},
        COUNTER: {counter.room for counter in scenario.counters},
    }
    mattering = named | holding[START] | holding[ITEM] | {room.id for room in scenario.rooms if room.kind not in _PLAIN}
    plain = [room for room in destinations(scenario) if room.kind == "room" and room.id not in mattering]
    for room in destinations(scenario):
        for other in plain if room.id in mattering else ():
            pair = room.id, other.id
            make = partial(_exchanged, scenario, *pair)
            moved = tuple(kind for kind, held in holding.items() if not held.isdisjoint(pair))
            yield Change(TARGET, f"Swap {room.title} and {other.title}.", make, new=pair, also=moved)


def _room_kinds(scenario: Scenario) -> Changes:
    linked = ship.links_by_room(scenario)
    for room in destinations(scenario):
        if room.kind in _USEFUL:
            make = partial(rooms.set_kind, scenario, [room.id], "room")
            yield Change(TARGET, f"Strip {room.title}: make it an ordinary room.", make, new=(room.id,))
        for kind in _USEFUL if room.kind == "room" else ():
            make = partial(rooms.set_kind, scenario, [room.id], kind)
            yield Change(TARGET, f"Make {room.title} {in_words(1, _USEFUL[kind])}.", make, new=(room.id,))
        for kind in _ANNEXES if len(linked[room.id]) < ship.FACES else ():
            sentence = f"Add {in_words(1, _USEFUL[kind])} next to {room.title}."
            yield Change(TARGET, sentence, partial(_with_annex, scenario, room.id, kind), new=(room.id,), also=(LINK,))


def map_changes(scenario: Scenario) -> Changes:
    for changes in (_links, _exits, _swaps, _room_kinds):
        yield from changes(scenario)
