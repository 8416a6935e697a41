"""The ship as a graph (I1), and each room's six exits (I3). Links and exits that name no room are passed over."""

from __future__ import annotations

import networkx as nx

from engine.intruder.scenario import Scenario
from engine.intruder.words import LinkKind

FACES = 6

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


def default_exits(linked: list[str]) -> Exits:
    """A room with n links gives 6 // n faces in a row to each, and the rest are stay."""
    faces = [other for other in linked for _ in range(FACES // len(linked))]
    return (*faces, *[None] * (FACES - len(faces)))


def exit_tables(scenario: Scenario) -> dict[str, Exits]:
    """Each room's exits for the faces 1 to 6, as listed or by default. None is stay."""
    ends = links_by_room(scenario)
    tables = {}
    for room in scenario.rooms:
        listed = default_exits(ends[room.id]) if room.exits is None else (*room.exits, *[None] * FACES)[:FACES]
        tables[room.id] = tuple(other if other in ends[room.id] else None for other in listed)
    return tables


def locked_rooms(scenario: Scenario) -> set[str]:
    """The rooms that lock themselves (I2)."""
    kinds = {kind for kind, lock in scenario.rules.locks.items() if lock.locked}
    return {room.id for room in scenario.rooms if room.kind in kinds}


def ducts(scenario: Scenario) -> set[tuple[str, str]]:
    """Both ways along every duct."""
    pairs = {link.between for link in scenario.links if link.kind == "duct"}
    return pairs | {(other, one) for one, other in pairs}


def wandering_exits(scenario: Scenario) -> dict[str, tuple[str, ...]]:
    """Where each face really takes a counter while the rooms are locked, as they are when counters move (I11)."""
    locked, open_ways = locked_rooms(scenario), ducts(scenario)
    return {
        room: tuple(
            room if other is None or (other in locked and (room, other) not in open_ways) else other for other in exits
        )
        for room, exits in exit_tables(scenario).items()
    }
