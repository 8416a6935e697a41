"""Any GraphML file as plain nodes and edges. Keys go by their names, since their ids vary from file to file."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from engine.core.data import shown
from engine.core.errors import DataError
from engine.formats.xml_text import Element, local_name

Point = tuple[float, float]


@dataclass(frozen=True)
class Node:
    """`labels` and `points` hold what yEd draws, then what Gephi reads, as far as each is there. y runs downward."""

    id: str
    data: dict[str, str]
    labels: tuple[str, ...]
    points: tuple[Point, ...]
    is_group: bool


@dataclass(frozen=True)
class Edge:
    """`dashed` is None unless yEd draws the edge."""

    ends: tuple[str, str]
    data: dict[str, str]
    directed: bool
    dashed: bool | None
    labelled: bool


@dataclass(frozen=True)
class Graph:
    data: dict[str, str]
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    hyperedges: int
    other_graphs: int


def _children(parent: Element, name: str) -> list[Element]:
    return [child for child in parent if local_name(child) == name]


def _drawn(element: Element, name: str) -> Iterator[Element]:
    """yEd's elements of this name in a node's or an edge's own data."""
    return (part for data in _children(element, "data") for part in data.iter() if local_name(part) == name)


def _point(x: str | None, y: str | None) -> Point | None:
    try:
        point = float(x or ""), float(y or "")
    except ValueError:
        return None
    return point if all(math.isfinite(value) and abs(value) < 1e15 for value in point) else None


class _Keys:
    def __init__(self, root: Element) -> None:
        self._names: dict[str, str] = {}
        self._defaults: dict[str, dict[str, str]] = {"graph": {}, "node": {}, "edge": {}}
        for key in _children(root, "key"):
            name = "" if key.get("yfiles.type") else key.get("attr.name", key.get("id", "")).strip().lower()
            self._names[key.get("id", "")] = name
            for default in _children(key, "default"):
                for owner, defaults in self._defaults.items():
                    if name and key.get("for", "all") in (owner, "all"):
                        defaults[name] = default.text or ""

    def data(self, element: Element) -> dict[str, str]:
        """Its values that are not empty, by their keys' names in lower case."""
        values = dict(self._defaults[local_name(element)])
        for data in _children(element, "data"):
            key = data.get("key", "")
            values[self._names.get(key, key.lower())] = data.text or ""
        return {name: value.strip() for name, value in values.items() if name and value.strip()}


def _node(element: Element, keys: _Keys) -> Node:
    if not element.get("id"):
        raise DataError("", "a node has no id")
    data = keys.data(element)
    drawn_label = next((label.text for label in _drawn(element, "NodeLabel") if (label.text or "").strip()), None)
    labels = [" ".join(label.split()) for label in (drawn_label, data.get("label") or data.get("name")) if label]
    points = []
    box = next(_drawn(element, "Geometry"), None)
    if box is not None and (corner := _point(box.get("x"), box.get("y"))):
        width, height = _point(box.get("width"), box.get("height")) or (0, 0)
        points.append((corner[0] + width / 2, corner[1] + height / 2))
    if upward := _point(data.get("x"), data.get("y")):
        points.append((upward[0], -upward[1]))
    return Node(element.get("id", ""), data, tuple(labels), tuple(points), bool(_children(element, "graph")))


def _edge(element: Element, keys: _Keys, directed: bool) -> Edge:
    source, target = element.get("source"), element.get("target")
    if source is None or target is None:
        raise DataError("", f"the edge {shown(element.get('id') or source or target or '')} lacks one of its ends")
    style = next(_drawn(element, "LineStyle"), None)
    return Edge(
        (source, target),
        keys.data(element),
        directed={"true": True, "false": False}.get(element.get("directed", ""), directed),
        dashed=None if style is None else style.get("type", "line") != "line",
        labelled=any((label.text or "").strip() for label in _drawn(element, "EdgeLabel")),
    )


def read_graph(root: Element) -> Graph:
    """The first graph, with those nested in its groups. Raises DataError."""
    graphs = _children(root, "graph")
    if not graphs:
        raise DataError("", "this GraphML file holds no graph")
    keys = _Keys(root)
    nodes, edges, hyperedges = [], [], 0
    for graph in (part for part in graphs[0].iter() if local_name(part) == "graph"):
        nodes += [_node(node, keys) for node in _children(graph, "node")]
        edges += [_edge(edge, keys, graph.get("edgedefault") == "directed") for edge in _children(graph, "edge")]
        hyperedges += len(_children(graph, "hyperedge"))
    return Graph(keys.data(graphs[0]), tuple(nodes), tuple(edges), hyperedges, len(graphs) - 1)
