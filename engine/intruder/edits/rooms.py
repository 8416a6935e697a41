"""Rooms, the links between them, and their exits."""

import re
from collections.abc import Collection

from engine.core.edits import Refused, checked, unused_id, unused_name
from engine.core.objectives import Effect
from engine.core.references import renamed, with_references
from engine.core.stages import with_effects
from engine.intruder.edits.limits import within_limits
from engine.intruder.scenario import ship
from engine.intruder.scenario.effects import LockLink
from engine.intruder.scenario.grid import Deck, Spot, tidy
from engine.intruder.scenario.layout import placed, positions
from engine.intruder.scenario.model import Link, Room, Scenario
from engine.intruder.scenario.terms import LinkKind, RoomKind

_NAMES = {"command": "Command Module", "arms": "Arms Room", "computer": "Computer Room", "shuttle": "Shuttle Bay"}


def room_of(scenario: Scenario, room_id: str) -> Room:
    found = next((room for room in scenario.rooms if room.id == room_id), None)
    if found is None:
        raise Refused(f"There is no room “{room_id}”.")
    return found


def _swapped(scenario: Scenario, old: Room, new: Room) -> Scenario:
    return scenario.replace(rooms=tuple(new if room is old else room for room in scenario.rooms))


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:50]


def _stock_name(kind: str) -> str:
    return _NAMES.get(kind, kind.capitalize())


def add_room(scenario: Scenario, spot: Spot, kind: RoomKind = "room") -> Scenario:
    """The new room is the last, in the free cell nearest to `spot`."""
    spots = positions(scenario)
    name = unused_name(_stock_name(kind), (room.name for room in scenario.rooms))
    room = Room(id=unused_id(_slug(name), spots), name=name, kind=kind, at=Deck(spots.values()).free_near(tidy(*spot)))
    return within_limits(scenario.replace(rooms=(*placed(scenario, spots).rooms, room)))


def set_id(scenario: Scenario, room_id: str, new_id: str) -> Scenario:
    """All that names the room follows."""
    room = room_of(scenario, room_id)
    changed = checked(room, id=new_id)
    if changed.id != room_id and any(other.id == changed.id for other in scenario.rooms):
        raise Refused(f"Another room already has the id “{changed.id}”.")
    return renamed(_swapped(scenario, room, changed), "room", room_id, changed.id)


def set_name(scenario: Scenario, room_id: str, name: str) -> Scenario:
    """An id that was made from the old name is made anew from this one."""
    room = room_of(scenario, room_id)
    named = _swapped(scenario, room, checked(room, name=name))
    follows = not _slug(room.name) or re.fullmatch(re.escape(_slug(room.name)) + r"(-\d+)?", room.id)
    if not follows or not _slug(name) or _slug(name) == _slug(room.name):
        return named
    return set_id(named, room_id, unused_id(_slug(name), {other.id for other in scenario.rooms} - {room_id}))


def set_kind(scenario: Scenario, room_ids: Collection[str], kind: RoomKind) -> Scenario:
    """A room that still has its old kind's stock name takes the new kind's."""
    names = {room.name for room in scenario.rooms}
    rooms = []
    for room in scenario.rooms:
        if room.id in room_ids and room.kind != kind:
            is_stock = room.name.rstrip("0123456789").rstrip() == _stock_name(room.kind)
            room = room.replace(kind=kind, name=unused_name(_stock_name(kind), names) if is_stock else room.name)
            names.add(room.name)
        rooms.append(room)
    return scenario.replace(rooms=tuple(rooms))


def join(scenario: Scenario, one: str, other: str, kind: LinkKind = "door") -> Scenario:
    """Where the two are joined already, that link becomes one of this kind."""
    ends = {room_of(scenario, one).id, room_of(scenario, other).id}
    if len(ends) < 2:
        raise Refused(f"A {kind} joins two different rooms.")
    there = [index for index, link in enumerate(scenario.links) if link.between in ((one, other), (other, one))]
    if there:
        return set_link_kind(scenario, there, kind)
    return within_limits(scenario.replace(links=(*scenario.links, Link(between=(one, other), kind=kind))))


def set_link_kind(scenario: Scenario, indexes: Collection[int], kind: LinkKind) -> Scenario:
    links = (link.replace(kind=kind) if index in indexes else link for index, link in enumerate(scenario.links))
    return scenario.replace(links=tuple(links))


def set_exit(scenario: Scenario, room_id: str, face: int, to: str | None) -> Scenario:
    """`face` is 1 to 6, and None is stay."""
    room = room_of(scenario, room_id)
    if to is not None and to not in ship.links_by_room(scenario)[room_id]:
        raise Refused(f"No door or duct leads from {room.title} to {room_of(scenario, to).title}.")
    exits = ship.exit_tables(scenario)[room_id]
    if exits[face - 1] == to:
        return scenario
    return _swapped(scenario, room, room.replace(exits=(*exits[: face - 1], to, *exits[face:])))


def reset_exits(scenario: Scenario, room_ids: Collection[str]) -> Scenario:
    """The faces are shared out evenly again, now and whenever a link is added."""
    rooms = (room.replace(exits=None) if room.id in room_ids else room for room in scenario.rooms)
    return scenario.replace(rooms=tuple(rooms))


def without_dead_exits(scenario: Scenario) -> Scenario:
    """A listed exit with no link behind it becomes stay."""
    tables = ship.exit_tables(scenario)
    rooms = (room if room.exits is None else room.replace(exits=tables[room.id]) for room in scenario.rooms)
    return scenario.replace(rooms=tuple(rooms))


def without_loose_ends(scenario: Scenario, before: Scenario) -> Scenario:
    """Less the parts of objectives that name a person or a link which was there `before` and is gone."""
    people = {member.id for member in before.crew} - {member.id for member in scenario.crew}
    if people:
        scenario = with_references(scenario, "person", lambda person: None if person in people else person)
    cut = {frozenset(link.between) for link in before.links} - {frozenset(link.between) for link in scenario.links}

    def kept(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(each for each in effects if not (isinstance(each, LockLink) and {each.one, each.other} in cut))

    triggers = (
        each.replace(effects=kept(each.effects))
        for each in scenario.objectives
        if kept(each.effects) or not each.effects
    )
    return scenario.replace(objectives=tuple(triggers), stages=with_effects(scenario.stages, kept)) if cut else scenario
