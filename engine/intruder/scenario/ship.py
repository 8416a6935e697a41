"""The ship as a graph (I1), and each room's six exits (I3). Links and exits that name no room are passed over."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple, TypeVar

import networkx as nx

from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.terms import LinkKind

FACES = 6

T = TypeVar("T")
Exits = tuple[str | None, ...]


def neighbours(scenario: Scenario) -> dict[str, dict[str, LinkKind]]:
    """Each room's linked rooms, in the order of `links`. Where a door and a duct join the same two, it is the door."""
    linked: dict[str, dict[str, LinkKind]] = {room.id: {} for room in scenario.rooms}
    for link in scenario.links:
        one, other = link.between
        if one != other and one in linked and other in linked and linked[one].get(other) != "door":
            linked[one][other] = linked[other][one] = link.kind
    return linked


def graph(scenario: Scenario, *, doors_only: bool = False) -> nx.Graph[str]:
    """Nodes are room ids. Nodes and edges have a `kind`."""
    ship: nx.Graph[str] = nx.Graph()
    ship.add_nodes_from((room.id, {"kind": room.kind}) for room in scenario.rooms)
    for room, linked in neighbours(scenario).items():
        ship.add_edges_from(
            (room, other, {"kind": kind}) for other, kind in linked.items() if kind == "door" or not doors_only
        )
    return ship


def links_by_room(scenario: Scenario) -> dict[str, list[str]]:
    """The far end of each of a room's links, in the order of `links`."""
    ends: dict[str, list[str]] = {room.id: [] for room in scenario.rooms}
    for link in scenario.links:
        one, other = link.between
        if one != other and one in ends and other in ends:
            ends[one].append(other)
            ends[other].append(one)
    return ends


def _shared_out(links: list[T]) -> list[T]:
    """A room with n links gives 6 // n faces in a row to each. The rest are stay."""
    return [link for link in links for _ in range(FACES // len(links))]


def exit_tables(scenario: Scenario) -> dict[str, Exits]:
    """Each room's exits for the faces 1 to 6, as listed or by default. None is stay."""
    return {
        room: tuple(None if way.room == room else way.room for way in ways) for room, ways in ways_out(scenario).items()
    }


def locked_rooms(scenario: Scenario) -> set[str]:
    """The rooms that lock themselves (I2)."""
    kinds = {kind for kind, lock in scenario.rules.locks.items() if lock.locked}
    return {room.id for room in scenario.rooms if room.kind in kinds}


class Way(NamedTuple):
    """Where a die face leads. Stay leads to the room itself."""

    room: str
    by_duct: bool


def ways_out(scenario: Scenario) -> dict[str, list[Way]]:
    """The exit tables with each face's link. Where a door and a duct join two rooms, a listed exit is the duct."""
    links: dict[str, list[Way]] = {room.id: [] for room in scenario.rooms}
    for link in scenario.links:
        one, other = link.between
        if one != other and one in links and other in links:
            links[one].append(Way(other, link.kind == "duct"))
            links[other].append(Way(one, link.kind == "duct"))
    ways = {}
    for room in scenario.rooms:
        own, stay = links[room.id], Way(room.id, False)
        if room.exits is None:
            faces = _shared_out(own)
        else:
            listed: dict[str | None, Way] = {way.room: way for way in sorted(own)}
            faces = [listed.get(other, stay) for other in room.exits[:FACES]]
        ways[room.id] = faces + [stay] * (FACES - len(faces))
    return ways


def wandering_exits(scenario: Scenario) -> dict[str, tuple[str, ...]]:
    """Where each face really takes a counter while the rooms are locked, as they are when counters move (I11)."""
    locked = locked_rooms(scenario)
    return {
        room: tuple(room if way.room in locked and not way.by_duct else way.room for way in ways)
        for room, ways in ways_out(scenario).items()
    }


def room_title(scenario: Scenario, room_id: str) -> str:
    """What the map calls the room. One that is not on the map has only its id."""
    return next((room.title for room in scenario.rooms if room.id == room_id), room_id)


def room_choices(scenario: Scenario) -> dict[str, str]:
    """What a list calls each room. Only rooms that share a name show their ids."""
    uses = Counter(room.title for room in scenario.rooms)
    return {room.id: room.title if uses[room.title] == 1 else f"{room.title} ({room.id})" for room in scenario.rooms}
