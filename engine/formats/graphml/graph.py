"""Any GraphML file as plain nodes and edges. Keys go by their names, since their ids vary from file to file."""

import math
from dataclasses import dataclass

from engine.core.data import shown
from engine.core.errors import DataError
from engine.formats.foreign import Warnings
from engine.formats.graphml.writer import CORRIDOR_BOX, ROOM_BOX, SCENARIO_KEY
from engine.formats.graphml.yed import Drawings, plain_text
from engine.formats.xml_text import Element, local_name

Point = tuple[float, float]

LABEL_KEYS = ("label", "nodelabel", "name")
# networkx adds this attribute when it reads yEd's drawing, and then puts the drawing's corner in place of x and y.
NETWORKX_SHAPE = "shape_type"


@dataclass(frozen=True)
class Node:
    """`labels` holds what yEd draws and then what Gephi shows, as far as each is there.

    `drawn_at` is its middle in yEd and `listed_at` that of its attributes. In both, y runs downward.
    """

    id: str
    data: dict[str, str]
    labels: tuple[str, ...]
    drawn_at: Point | None
    listed_at: Point | None
    is_group: bool


@dataclass(frozen=True)
class Edge:
    """`dashed` is None unless yEd draws the edge."""

    ends: tuple[str, str]
    data: dict[str, str]
    directed: bool
    dashed: bool | None


@dataclass(frozen=True)
class Graph:
    """`scenario_copies` are the texts of the scenario that an export carries."""

    data: dict[str, str]
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    scenario_copies: tuple[str, ...]


def _point(x: str | None, y: str | None) -> Point | None:
    try:
        point = float(x or ""), float(y or "")
    except ValueError:
        return None
    return point if all(math.isfinite(value) and abs(value) < 1e15 for value in point) else None


class _Reader:
    def __init__(self, root: Element, warnings: Warnings) -> None:
        self._warnings, self._drawings = warnings, Drawings(root)
        self._names: dict[str, str] = {}
        self._defaults: dict[str, dict[str, str]] = {"graph": {}, "node": {}, "edge": {}}
        self._copies: dict[str, None] = {}
        for key in root.findall("{*}key"):
            name = "" if key.get("yfiles.type") else key.get("attr.name", key.get("id", "")).strip().lower()
            self._names[key.get("id", "")] = name
            for owner, defaults in self._defaults.items():
                if key.get("for", "all") in (owner, "all") and (default := key.findtext("{*}default")):
                    defaults[name] = default
        self._is_from_networkx = NETWORKX_SHAPE in self._names.values()

    def _data(self, element: Element) -> dict[str, str]:
        """Its values that are not empty, by their keys' names in lower case."""
        values = dict(self._defaults[local_name(element)])
        for data in element.findall("{*}data"):
            name = self._names.get(data.get("key", ""), data.get("key", "").lower())
            is_users_own = name == "usertags" and local_name(element) != "graph"  # yEd Live's, in an element
            values[name] = "".join(data.itertext()) if is_users_own else data.text or ""
        if copy := values.pop(SCENARIO_KEY, "").strip():
            self._copies[copy] = None
        return {name: value.strip() for name, value in values.items() if name and value.strip()}

    def _listed_at(self, node_id: str, data: dict[str, str]) -> Point | None:
        x, y = data.get("x", data.get("xpos")), data.get("y", data.get("ypos"))
        point = _point(x, y)
        if point is None:
            if x or y:
                self._warnings.note("positions that are no numbers were left out", shown(node_id))
            return None
        if not self._is_from_networkx:
            return point[0], -point[1]
        width, height = CORRIDOR_BOX if _point(data.get("size"), "0") == (CORRIDOR_BOX[1] / 2, 0) else ROOM_BOX
        return point[0] + width / 2, point[1] + height / 2

    def _node(self, element: Element) -> Node:
        node_id, data = element.get("id", ""), self._data(element)
        drawn = self._drawings.labels(element)
        listed = next((data[key] for key in LABEL_KEYS if key in data), element.findtext("{*}desc") or "")
        is_group = element.find("{*}graph") is not None or element.get("yfiles.foldertype") is not None
        if not is_group:
            self._warnings.note("a node's labels after its first were left out", *map(shown, drawn[1:]))
        box, middle = self._drawings.box(element), None
        if box and (corner := _point(box.get("x", "0"), box.get("y", "0"))):
            width, height = _point(box.get("width"), box.get("height")) or (0, 0)
            middle = corner[0] + width / 2, corner[1] + height / 2
        labels = tuple(filter(None, (*drawn[:1], plain_text(listed))))
        return Node(node_id, data, labels, middle, self._listed_at(node_id, data), is_group)

    def _edge(self, element: Element, by_default_directed: bool) -> Edge:
        self._warnings.note("edge labels were left out", *map(shown, self._drawings.labels(element)))
        return Edge(
            (element.get("source", ""), element.get("target", "")),
            self._data(element),
            directed={"true": True, "false": False}.get(element.get("directed", ""), by_default_directed),
            dashed=self._drawings.is_dashed(element),
        )

    def graph(self, outermost: Element) -> Graph:
        data = self._data(outermost)
        nodes: dict[str, Node] = {}
        edges = []
        for graph in outermost.iter("{*}graph"):
            for node in map(self._node, graph.findall("{*}node")):
                if node.id and node.id not in nodes:
                    nodes[node.id] = node
                else:
                    self._warnings.note(
                        "nodes without an id of their own were left out", shown((*node.labels, node.id)[0])
                    )
            edges += [self._edge(edge, graph.get("edgedefault") == "directed") for edge in graph.findall("{*}edge")]
        return Graph(data, tuple(nodes.values()), tuple(edges), tuple(self._copies))


def read_graph(root: Element, warnings: Warnings) -> Graph:
    """The first graph, with those nested in its groups. Raises DataError."""
    graphs = root.findall("{*}graph")
    if not graphs:
        raise DataError("", "this GraphML file holds no graph")
    counts = {"hyperedges": len(graphs[0].findall(".//{*}hyperedge")), "graphs after the first": len(graphs) - 1}
    for what, count in counts.items():
        if count:
            warnings.add(f"{what} were left out: {count}")
    return _Reader(root, warnings).graph(graphs[0])
