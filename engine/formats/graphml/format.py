"""GraphML, both ways, for Intruder.

Our own file carries its scenario beside the graph. What another tool has changed in the graph is laid over that
scenario, and all else comes back as it was.
"""

import re
import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from engine.core.data import from_data, shown, to_data
from engine.core.errors import DataError, FileError
from engine.formats.files import read_bytes
from engine.formats.foreign import ForeignFormat, Imported
from engine.formats.graphml.graph import Edge, Graph, Node, Point, read_graph
from engine.formats.graphml.writer import SCENARIO_KEY, STEP, graphml_bytes
from engine.formats.native.scenario_file import parse_scenario
from engine.formats.xml_text import parse_xml
from engine.intruder.scenario.layout import placed
from engine.intruder.scenario.model import MAX_LINKS, MAX_ROOMS, Link, Room, Scenario
from engine.intruder.scenario.terms import LinkKind, RoomKind

T = TypeVar("T")

_ROOM_SPACING = 2  # steps of the rooms' grid
_FARTHEST = 50_000
_ROOM_KINDS: dict[str, RoomKind] = {kind: kind for kind in get_args(RoomKind)}
_LINK_KINDS: dict[str, LinkKind] = {kind: kind for kind in get_args(LinkKind)}
_READ_OR_DRAWN = {"label", "name", "room", "kind", "x", "y", "z", "size", "r", "g", "b"}


def _some(names: Iterable[str]) -> str:
    listed = list(dict.fromkeys(names))
    return ", ".join(map(shown, listed[:5])) + (f" and {len(listed) - 5} more" if len(listed) > 5 else "")


def _changed(now: Sequence[T], before: Sequence[T]) -> T | None:
    """yEd and Gephi each edit their own copy of a label or a place, so the one that differs is the news."""
    return next((value for value in now if value not in before), None)


def _steps(value: float) -> float:
    rounded = round(value, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def _fitted(points: dict[str, Point]) -> dict[str, Point]:
    """Another tool's coordinates, scaled so that most rooms clear their nearest neighbour."""
    spots = set(points.values())
    if len(spots) < 2:
        return {}
    gaps = [min(max(abs(x - a), abs(y - b)) for a, b in spots if (a, b) != (x, y)) for x, y in spots]
    left, top = min(x for x, _ in spots), min(y for _, y in spots)
    extent = max(max(x - left, y - top) for x, y in spots)
    unit = max(max(min(gaps), statistics.median(gaps) / 2) / _ROOM_SPACING, extent / _FARTHEST)
    return {node: (_steps((x - left) / unit), _steps((y - top) / unit)) for node, (x, y) in points.items()}


class _Import:
    def __init__(self, graph: Graph, base: Scenario, exported: Graph | None) -> None:
        """`exported` is the graph as Deckplan wrote it for `base`."""
        self.graph, self.base = graph, base
        self.warnings: list[str] = []
        written = zip(exported.nodes if exported else (), base.rooms, strict=True)
        self._before = {node.data.get("room"): (node, room) for node, room in reversed(list(written))}
        self._room_ids: dict[str, str] = {}

    def scenario(self) -> Scenario:
        nodes = self._nodes()
        ours = self._before or any("room" in node.data for node in nodes)
        points = {node.id: node.points[0] for node in nodes if node.points}
        places = {node: (_steps(x / STEP), _steps(y / STEP)) for node, (x, y) in points.items()}
        places = places if ours else _fitted(points)
        rooms = tuple(self._room(node, places.get(node.id)) for node in nodes)
        scenario = self._without_orphans(self.base.replace(rooms=rooms, links=self._links()))
        self._note_the_rest(nodes)
        if unplaced := [node.id for node in nodes if node.id not in places]:
            self.warnings.append(f"rooms without a position were laid out: {len(unplaced)}")
        return placed(scenario) if unplaced or not ours else scenario

    def _warn(self, what: str, names: Iterable[str]) -> None:
        if listed := _some(names):
            self.warnings.append(f"{what}: {listed}")

    def _nodes(self) -> list[Node]:
        """Those that become rooms. Each gets its room's id here."""
        if twice := [name for name, count in Counter(node.id for node in self.graph.nodes).items() if count > 1]:
            raise DataError("", f"several nodes have the id {shown(twice[0])}")
        linked = {end for edge in self.graph.edges for end in edge.ends}
        nodes = [node for node in self.graph.nodes if not node.is_group or node.id in linked]
        if len(nodes) > MAX_ROOMS:
            raise DataError("", f"the graph has {len(nodes):,} nodes, and the limit is {MAX_ROOMS:,} rooms")
        taken: set[str] = set()
        for node in sorted(nodes, key=lambda node: "room" not in node.data):
            wanted = re.sub(r"[\s#]+", "-", node.data.get("room", node.id))[:60]
            name, number = wanted, 1
            while name in taken or (name in self._before and name != node.data.get("room")):
                number += 1
                name = f"{wanted[:54]}-{number}"
            taken.add(name)
            self._room_ids[node.id] = name
        groups = [node for node in self.graph.nodes if node.id not in self._room_ids]
        self._warn("groups were left out, and the rooms in them kept", ((*n.labels, n.id)[0] for n in groups))
        return nodes

    def _room(self, node: Node, at: Point | None) -> Room:
        room_id = self._room_ids[node.id]
        kind = _ROOM_KINDS.get(node.data.get("kind", "").lower())
        if room_id not in self._before:
            name = node.labels[0][:200] if node.labels else ""
            return Room.model_construct(id=room_id, name=name, kind=kind or "room", at=at)
        before, room = self._before[room_id]
        moved = _changed(*([(round(x, 1), round(y, 1)) for x, y in n.points] for n in (node, before)))
        return room.replace(
            name=(_changed(node.labels, before.labels) or room.name)[:200],
            kind=kind or room.kind,
            at=(_steps(moved[0] / STEP), _steps(moved[1] / STEP)) if moved else room.at or at,
        )

    def _link_kind(self, edge: Edge, before: LinkKind | None) -> LinkKind:
        said = _LINK_KINDS.get(edge.data.get("kind", "").lower())
        drawn: LinkKind | None = None if edge.dashed is None else "duct" if edge.dashed else "door"
        return _changed([kind for kind in (said, drawn) if kind], [before]) or before or "door"

    def _links(self) -> tuple[Link, ...]:
        """Links that were there keep their order, which decides the rooms' default exits."""
        before = {frozenset(link.between): link for link in self.base.links}
        links: dict[frozenset[str], Link] = {}
        loops, strays, doubled = [], [], 0
        for edge in self.graph.edges:
            if missing := [end for end in edge.ends if end not in self._room_ids]:
                strays += missing
                continue
            one, other = (self._room_ids[end] for end in edge.ends)
            pair = frozenset((one, other))
            old = before.get(pair)
            kind = self._link_kind(edge, old.kind if old else None)
            if one == other:
                loops.append(one)
            elif pair in links:
                doubled += 1
                links[pair] = links[pair].replace(kind="door") if kind == "door" else links[pair]
            else:
                links[pair] = Link(between=old.between if old else (one, other), kind=kind)
        if len(links) > MAX_LINKS:
            raise DataError("", f"the graph has {len(links):,} links, and the limit is {MAX_LINKS:,}")
        self._warn("edges to nodes that the file does not have were left out", strays)
        self._warn("edges from a room to itself were left out", loops)
        if doubled:
            self.warnings.append(f"edges that doubled another were merged into one link: {doubled}")
        if any(edge.directed and "kind" not in edge.data for edge in self.graph.edges):
            self.warnings.append("the edges' directions were left out: a link leads both ways")
        if any(edge.dashed and "kind" not in edge.data for edge in self.graph.edges):
            self.warnings.append("dashed edges became ducts")
        return tuple(links[pair] for pair in before | links if pair in links)

    def _without_orphans(self, scenario: Scenario) -> Scenario:
        """Without what stood in a deleted room, or led along a deleted link."""
        gone = {room.id for room in self.base.rooms} - {room.id for room in scenario.rooms}
        pairs = {frozenset(link.between) for link in scenario.links}
        cut = {frozenset(link.between) for link in self.base.links} - pairs
        rooms, rerouted = [], []
        for room in scenario.rooms:
            exits = room.exits and tuple(None if frozenset((room.id, to)) in cut else to for to in room.exits)
            rerouted += [room.id] if exits != room.exits else []
            rooms.append(room.replace(exits=exits))
        self._warn("exits along deleted links became “stay” in", rerouted)
        kept: dict[str, Any] = {}
        for part in ("crew", "items", "counters"):
            pieces = getattr(scenario, part)
            kept[part] = tuple(piece for piece in pieces if piece.room not in gone)
            self._warn(f"{part} in deleted rooms were left out", (p.room for p in pieces if p.room in gone))
        return scenario.replace(rooms=tuple(rooms), **kept)

    def _note_the_rest(self, nodes: list[Node]) -> None:
        graph = self.graph
        kinds = [node.data["kind"] for node in nodes if node.data.get("kind", "room").lower() not in _ROOM_KINDS]
        self._warn("unknown kinds of room were left out", kinds)
        kinds = [edge.data["kind"] for edge in graph.edges if edge.data.get("kind", "door").lower() not in _LINK_KINDS]
        self._warn("unknown kinds of link were left out", kinds)
        self._warn("labels were cut to 200 letters", (n.id for n in nodes if n.labels and len(n.labels[0]) > 200))
        unread = [key for node in nodes for key in node.data if key not in _READ_OR_DRAWN]
        unread += [key for edge in graph.edges for key in edge.data if key != "kind"]
        unread += [key for key in graph.data if key not in ("name", SCENARIO_KEY)]
        self._warn("attributes were left out", unread)
        counts = {
            "edge labels": sum(edge.labelled for edge in graph.edges),
            "hyperedges": graph.hyperedges,
            "graphs after the first": graph.other_graphs,
        }
        self.warnings += [f"{what} were left out: {count}" for what, count in counts.items() if count]
        if SCENARIO_KEY not in graph.data:
            self.warnings.append("the file holds only a ship: crew, items and counters are still to be placed")


def _carried_scenario(graph: Graph) -> Scenario:
    try:
        scenario = parse_scenario(graph.data[SCENARIO_KEY].encode(), "")
    except FileError as failure:
        raise DataError(f"the graph's attribute “{SCENARIO_KEY}”", failure.cause) from None
    if not isinstance(scenario, Scenario):
        raise DataError(f"the graph's attribute “{SCENARIO_KEY}”", "this is no Intruder scenario")
    return scenario


def _imported(graph: Graph, path: Path) -> Imported:
    if SCENARIO_KEY in graph.data:
        base = _carried_scenario(graph)
        exported = read_graph(parse_xml(graphml_bytes(base), path))
        if graph.data.get("name") not in (None, exported.data.get("name")):
            base = base.replace(title=graph.data["name"])
        if (graph.nodes, graph.edges) == (exported.nodes, exported.edges):
            return Imported(base)
        reading = _Import(graph, base, exported)
    elif graph.nodes:
        title = graph.data.get("name") or path.stem.encode(errors="replace").decode()
        reading = _Import(graph, Scenario(title=title), None)
    else:
        raise DataError("", "the graph has no nodes")
    return Imported(from_data(Scenario, to_data(reading.scenario())), tuple(reading.warnings))


def read_graphml(path: Path) -> Imported:
    try:
        return _imported(read_graph(parse_xml(read_bytes(path), path)), path)
    except DataError as failure:
        raise FileError(path, failure) from None


FORMAT = ForeignFormat(
    name="GraphML",
    game="intruder",
    suffixes=(".graphml",),
    recognises=lambda outline: outline == "graphml",
    read=lambda path, _layer: read_graphml(path),
    write=lambda scenario, path: {path: graphml_bytes(scenario)},
)
