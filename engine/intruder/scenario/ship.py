"""The ship as a graph (I1), and each room's six exits (I3). Links and exits that name no room are passed over."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple, TypeVar

import networkx as nx

from engine.intruder.scenario.model import Link, Scenario
from engine.intruder.scenario.terms import LinkKind

FACES = 6
DOORS = ("door", "ladder")
MOST_USED_FIRST = ("door", "ladder", "crawlway", "duct", "shaft")

T = TypeVar("T")
Exits = tuple[str | None, ...]


class Way(NamedTuple):
    """Where a link or a die face leads. `link` is its place in `links`. Stay leads to the room itself, by none."""

    room: str
    link: int = -1
    kind: LinkKind = "door"

    @property
    def by_duct(self) -> bool:
        """Whether it passes a room's lock, as all but doors and ladders do."""
        return self.kind not in DOORS


def is_plain(link: Link) -> bool:
    """Whether it needs no house rule of I30."""
    return link.kind in ("door", "duct") and not link.one_way and link.state == "open" and link.cost is None


def cost_of(scenario: Scenario, link: Link) -> int:
    """In points, for one of the crew who can pass."""
    costs = scenario.rules.costs
    return link.cost or {"crawlway": costs.crawl, "ladder": costs.climb}.get(link.kind, costs.move)


def neighbours(scenario: Scenario) -> dict[str, dict[str, LinkKind]]:
    """Each room's linked rooms, whichever way, in the order of `links`. Of two kinds, it is the one that more use."""
    linked: dict[str, dict[str, LinkKind]] = {room.id: {} for room in scenario.rooms}
    for link in scenario.links:
        one, other = link.between
        if one != other and one in linked and other in linked:
            kinds = (link.kind, linked[one].get(other, link.kind))
            linked[one][other] = linked[other][one] = min(kinds, key=MOST_USED_FIRST.index)
    return linked


def graph(scenario: Scenario, *, doors_only: bool = False) -> nx.Graph[str]:
    """Nodes are room ids. Nodes and edges have a `kind`. A ladder counts as a door."""
    ship: nx.Graph[str] = nx.Graph()
    ship.add_nodes_from((room.id, {"kind": room.kind}) for room in scenario.rooms)
    for room, linked in neighbours(scenario).items():
        ship.add_edges_from(
            (room, other, {"kind": kind}) for other, kind in linked.items() if kind in DOORS or not doors_only
        )
    return ship


def ways_from(scenario: Scenario) -> dict[str, list[Way]]:
    """The links that lead out of each room, in the order of `links`."""
    ways: dict[str, list[Way]] = {room.id: [] for room in scenario.rooms}
    for number, link in enumerate(scenario.links):
        one, other = link.between
        if one != other and one in ways and other in ways:
            ways[one].append(Way(other, number, link.kind))
            if not link.one_way:
                ways[other].append(Way(one, number, link.kind))
    return ways


def links_by_room(scenario: Scenario) -> dict[str, list[str]]:
    """The far end of each link that leads out of a room, in the order of `links`."""
    return {room: [way.room for way in ways] for room, ways in ways_from(scenario).items()}


def decks(scenario: Scenario) -> dict[str, list[str]]:
    """The rooms of each labelled deck (I30)."""
    found: dict[str, list[str]] = {}
    for room in scenario.rooms:
        if room.deck:
            found.setdefault(room.deck, []).append(room.id)
    return found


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


def _as_listed_exit(way: Way) -> int:
    """Of several links to one room, a listed exit takes the last in this order."""
    return -1 if way.kind == "shaft" else MOST_USED_FIRST.index(way.kind)


def ways_out(scenario: Scenario) -> dict[str, list[Way]]:
    """The exit tables with each face's link. Where a door and a duct join two rooms, a listed exit is the duct."""
    links = ways_from(scenario)
    ways = {}
    for room in scenario.rooms:
        own, stay = links[room.id], Way(room.id)
        if room.exits is None:
            faces = _shared_out(own)
        else:
            listed: dict[str | None, Way] = {way.room: way for way in sorted(own, key=_as_listed_exit)}
            faces = [listed.get(other, stay) for other in room.exits[:FACES]]
        ways[room.id] = faces + [stay] * (FACES - len(faces))
    return ways


def wandering_exits(scenario: Scenario) -> dict[str, tuple[str, ...]]:
    """Where each face really takes an Intruder while all is locked, as it is when counters move (I11)."""
    locked = locked_rooms(scenario)
    shut = {number for number, link in enumerate(scenario.links) if link.state != "open"}
    return {
        room: tuple(room if way.link in shut or (way.room in locked and not way.by_duct) else way.room for way in ways)
        for room, ways in ways_out(scenario).items()
    }


def room_title(scenario: Scenario, room_id: str) -> str:
    """What the map calls the room. One that is not on the map has only its id."""
    return next((room.title for room in scenario.rooms if room.id == room_id), room_id)


def room_choices(scenario: Scenario) -> dict[str, str]:
    """What a list calls each room. Only rooms that share a name show their ids."""
    uses = Counter(room.title for room in scenario.rooms)
    return {room.id: room.title if uses[room.title] == 1 else f"{room.title} ({room.id})" for room in scenario.rooms}
