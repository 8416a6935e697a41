"""A graph as a ship, laid over the scenario that it was exported from, if there is one."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar, get_args

from engine.core.data import shown
from engine.core.errors import DataError
from engine.formats.foreign import Warnings
from engine.formats.graphml.graph import LABEL_KEYS, NETWORKX_SHAPE, Edge, Graph, Node
from engine.formats.graphml.places import fitted, in_steps, is_same_place, unscaling
from engine.formats.graphml.writer import LINES
from engine.intruder.scenario.grid import Spot
from engine.intruder.scenario.layout import placed
from engine.intruder.scenario.model import MAX_LINKS, MAX_ROOMS, Counter, Item, Link, Room, Scenario
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.ship import MOST_USED_FIRST
from engine.intruder.scenario.terms import LinkKind, LinkState, RoomKind

T = TypeVar("T")
P = TypeVar("P", CrewMember, Item, Counter)

_ROOM_KINDS: dict[str, RoomKind] = {kind: kind for kind in get_args(RoomKind)}
_LINK_KINDS: dict[str, LinkKind] = {kind: kind for kind in get_args(LinkKind)}
_LINK_STATES: dict[str, LinkState] = {state: state for state in get_args(LinkState)}
_EDGE_KEYS = ("kind", "state", "only_from")
_NODE_KEYS = {*LABEL_KEYS, "room", "kind", "deck", "x", "y", "xpos", "ypos"}
# Attributes that only say how a tool draws or numbers things.
_TOOLS_KEYS = {"z", "size", "r", "g", "b", "id", "edge id", "node-drawing", "edge-drawing", NETWORKX_SHAPE}
_NUMBERED_ID = re.compile(r"n?\d+(::n\d+)*")
_LONGEST_ID, _LONGEST_NAME = 60, 200


def _edited(now: Sequence[T], before: Sequence[T]) -> T | None:
    """yEd and Gephi each edit their own copy of a value, so the copy that differs from the export counts."""
    return next((value for value in now if value not in before), None)


class ShipReader:
    """`exported` is the graph as Deckplan wrote it for `base`."""

    def __init__(self, graph: Graph, base: Scenario, exported: Graph | None, warnings: Warnings) -> None:
        self._graph, self._base, self._warnings = graph, base, warnings
        written = zip(exported.nodes if exported else (), base.rooms, strict=True)
        self._before = {room.id: (node, room) for node, room in reversed(list(written))}
        self._room_ids: dict[str, str] = {}

    def scenario(self) -> Scenario:
        nodes = self._nodes()
        is_ours = bool(self._before) or any("room" in node.data for node in nodes)
        points = {node.id: point for node in nodes if (point := node.drawn_at or node.listed_at)}
        places = self._own_places(nodes) if is_ours else fitted(points)
        rooms = tuple(self._room(node, places.get(node.id)) for node in nodes)
        scenario = self._without_orphans(self._base.replace(rooms=rooms, links=self._links()))
        self._note_the_rest(nodes)
        if unplaced := sum(room.at is None for room in rooms):
            self._warnings.add(f"rooms without a position were laid out: {unplaced}")
        return placed(scenario) if unplaced or not is_ours else scenario

    def _warn(self, what: str, names: Iterable[str]) -> None:
        self._warnings.note(what, *map(shown, names))

    def _nodes(self) -> list[Node]:
        """Those that become rooms, with the exported ones in their old order. Each gets its room's id here."""
        linked = {end for edge in self._graph.edges for end in edge.ends}
        nodes = [node for node in self._graph.nodes if not node.is_group or node.id in linked]
        if len(nodes) > MAX_ROOMS:
            raise DataError("", f"the graph has {len(nodes):,} nodes, and the limit is {MAX_ROOMS:,} rooms")
        taken: set[str] = set()
        for node in sorted(nodes, key=lambda node: "room" not in node.data):
            wanted = re.sub(r"[\s#]+", "-", node.data.get("room", node.id))[:_LONGEST_ID]
            name, number = wanted, 1
            while name in taken or (name in self._before and name != node.data.get("room")):
                number += 1
                name = f"{wanted[: _LONGEST_ID - len(f'-{number}')]}-{number}"
            taken.add(name)
            self._room_ids[node.id] = name
        groups = [node for node in self._graph.nodes if node.id not in self._room_ids]
        self._warn("groups were left out, and the rooms in them kept", ((*n.labels, n.id)[0] for n in groups))
        self._warn("groups with edges of their own became rooms", ((*n.labels, n.id)[0] for n in nodes if n.is_group))
        order = {room.id: number for number, room in enumerate(self._base.rooms)}
        return sorted(nodes, key=lambda node: order.get(self._room_ids[node.id], len(order)))

    def _own_places(self, nodes: list[Node]) -> dict[str, Spot]:
        """In a graph that Deckplan wrote. A room that was not moved keeps its exact position."""
        known = {node.id: self._before[room] for node in nodes if (room := self._room_ids[node.id]) in self._before}
        exported = {node_id: node.listed_at for node_id, (node, _) in known.items() if node.listed_at}
        restored = unscaling([(n.listed_at, exported[n.id]) for n in nodes if n.listed_at and n.id in exported])
        places = {}
        for node in nodes:
            points = [point for point in (node.drawn_at, node.listed_at and restored(node.listed_at)) if point]
            moved = [
                point for point in points if node.id not in exported or not is_same_place(point, exported[node.id])
            ]
            if moved:
                places[node.id] = in_steps(moved[0])
            elif node.id in exported:
                places[node.id] = known[node.id][1].at or in_steps(exported[node.id])
        return places

    def _room(self, node: Node, at: Spot | None) -> Room:
        room_id = self._room_ids[node.id]
        kind = _ROOM_KINDS.get(node.data.get("kind", "").lower())
        if room_id in self._before:
            before, room = self._before[room_id]
            name = _edited(node.labels, before.labels) or room.name
        else:  # with no label, tools show the id
            room = Room.model_construct(id=room_id)
            name = (*node.labels, "" if _NUMBERED_ID.fullmatch(node.id) else " ".join(node.id.split()))[0]
        if len(name) > _LONGEST_NAME:
            self._warn(f"labels were cut to {_LONGEST_NAME} letters", [name])
        deck = node.data.get("deck", room.deck)[:_LONGEST_ID]
        return room.replace(name=name[:_LONGEST_NAME], kind=kind or room.kind, at=at, deck=deck)

    def _link_kind(self, edge: Edge, before: list[LinkKind]) -> LinkKind:
        """`before` are the kinds of the exported links between its rooms."""
        said = _LINK_KINDS.get(edge.data.get("kind", "").lower())
        drawn: LinkKind | None = None if edge.dashed is None else "duct" if edge.dashed else "door"
        old = said if said in before else next(iter(before), None)
        if (alike := old or said) and edge.dashed == (LINES[alike] != "line"):
            drawn = None
        return _edited([kind for kind in (said, drawn) if kind], [old]) or old or "door"

    def _links(self) -> tuple[Link, ...]:
        """Links that were there keep their order, which decides the rooms' default exits."""
        before: dict[frozenset[str], list[tuple[int, Link]]] = {}
        for number, link in enumerate(self._base.links):
            before.setdefault(frozenset(link.between), []).append((number, link))
        links: list[tuple[int, Link]] = []
        doubled = 0
        for pair, edges in self._edges_by_pair().items():
            old = before.get(pair, [])
            kinds = [self._link_kind(edge, [link.kind for _, link in old]) for edge in edges]
            if len(kinds) > 1 and sorted(kinds) == sorted(link.kind for _, link in old):
                links += old  # such as a door and a duct side by side
                continue
            doubled += len(edges) - 1
            one, other = (self._room_ids[end] for end in edges[0].ends)
            number, link = old[0] if old else (len(self._base.links), Link(between=(one, other)))
            links.append((number, self._as_edited(link.replace(kind=min(kinds, key=MOST_USED_FIRST.index)), edges[0])))
        if len(links) > MAX_LINKS:
            raise DataError("", f"the graph has {len(links):,} links, and the limit is {MAX_LINKS:,}")
        if doubled:
            self._warnings.add(f"edges that doubled another were merged into one link: {doubled}")
        return tuple(link for _, link in sorted(links, key=lambda it: it[0]))

    def _as_edited(self, link: Link, edge: Edge) -> Link:
        """An attribute that is not there changes nothing, since some tools drop them."""
        link = link.replace(state=_LINK_STATES.get(edge.data.get("state", "").lower(), link.state))
        if (start := edge.data.get("only_from")) is None:
            return link
        between = link.between[::-1] if start == link.between[1] else link.between
        return link.replace(between=between, one_way=start in between)

    def _edges_by_pair(self) -> dict[frozenset[str], list[Edge]]:
        by_pair: dict[frozenset[str], list[Edge]] = {}
        for edge in self._graph.edges:
            if missing := [end for end in edge.ends if end not in self._room_ids]:
                self._warn("edges to nodes that the file does not have were left out", missing)
            elif len(pair := frozenset(self._room_ids[end] for end in edge.ends)) == 1:
                self._warn("edges from a room to itself were left out", pair)
            else:
                by_pair.setdefault(pair, []).append(edge)
            if edge.directed and "kind" not in edge.data:
                self._warnings.add("the edges' directions were left out: a link leads both ways")
            if edge.dashed and "kind" not in edge.data:
                self._warnings.add("dashed edges became ducts")
        return by_pair

    def _without_orphans(self, scenario: Scenario) -> Scenario:
        """Without what stood in a deleted room, or led along a deleted link."""
        gone = {room.id for room in self._base.rooms} - {room.id for room in scenario.rooms}
        pairs = {frozenset(link.between) for link in scenario.links}
        cut = {frozenset(link.between) for link in self._base.links} - pairs
        rooms = []
        for room in scenario.rooms:
            exits = room.exits and tuple(None if frozenset((room.id, to)) in cut else to for to in room.exits)
            if exits != room.exits:
                self._warn("exits along deleted links became “stay” in", [room.id])
            rooms.append(room.replace(exits=exits))

        def kept(what: str, pieces: tuple[P, ...]) -> tuple[P, ...]:
            self._warn(f"{what} in deleted rooms were left out", (piece.room for piece in pieces if piece.room in gone))
            return tuple(piece for piece in pieces if piece.room not in gone)

        return scenario.replace(
            rooms=tuple(rooms),
            crew=kept("crew", scenario.crew),
            items=kept("items", scenario.items),
            counters=kept("counters", scenario.counters),
        )

    def _note_the_rest(self, nodes: list[Node]) -> None:
        graph = self._graph
        kinds = [node.data["kind"] for node in nodes if node.data.get("kind", "room").lower() not in _ROOM_KINDS]
        self._warn("unknown kinds of room were left out", kinds)
        kinds = [edge.data["kind"] for edge in graph.edges if edge.data.get("kind", "door").lower() not in _LINK_KINDS]
        self._warn("unknown kinds of link were left out", kinds)
        states = [
            edge.data["state"] for edge in graph.edges if edge.data.get("state", "open").lower() not in _LINK_STATES
        ]
        self._warn("unknown states of link were left out", states)
        unread = [key for node in nodes for key in node.data if key not in _NODE_KEYS]
        of_edges = (pair for edge in graph.edges for pair in edge.data.items())
        unread += [
            key for key, value in of_edges if key not in _EDGE_KEYS and (key, value) != ("weight", "1.0")
        ]  # Gephi's
        unread += [key for key in graph.data if key != "name"]
        self._warn("attributes were left out", (key for key in unread if key not in _TOOLS_KEYS))
