"""An Intruder scenario as GraphML: drawn for yEd, with plain attributes for Gephi and networkx."""

import json
import math
import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from engine.core.data import to_data
from engine.formats.files import MEGABYTE
from engine.intruder.scenario.layout import positions
from engine.intruder.scenario.model import Link, Room, Scenario

# The attribute that holds the whole scenario, as JSON. Gephi drops a graph's attributes, so some nodes have it too:
# several, since any room may be deleted.
SCENARIO_KEY = "deckplan"
# Pixels to a step of the rooms' grid.
STEP = 80
# The width and height that yEd draws, in pixels.
ROOM_BOX, CORRIDOR_BOX = (124, 60), (110, 36)

_MOST_COPIES = 8
_ROOM_FOR_COPIES = 2 * MEGABYTE
# Gephi drops white space that stands between two of XML's escapes, so the JSON escapes these itself.
_JSON_ESCAPES = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&"}

_KEYS = (
    ("graph", SCENARIO_KEY, "string"),
    ("graph", "name", "string"),
    ("node", "label", "string"),
    ("node", "room", "string"),
    ("node", "kind", "string"),
    ("node", "x", "double"),
    ("node", "y", "double"),
    ("node", "size", "double"),
    ("node", "r", "int"),
    ("node", "g", "int"),
    ("node", "b", "int"),
    ("node", SCENARIO_KEY, "string"),
    ("node", "deck", "string"),
    ("edge", "kind", "string"),
    ("edge", "state", "string"),
    ("edge", "only_from", "string"),
)
# How yEd draws each kind of link. All but doors and ladders have a broken line.
LINES = {"door": "line", "ladder": "line", "duct": "dashed", "crawlway": "dashed_dotted", "shaft": "dotted"}
_FILLS = {
    "corridor": "#e8ecf0",
    "command": "#9fd0f0",
    "lab": "#a5e0cb",
    "workshop": "#f5d08a",
    "arms": "#f0ad8c",
    "computer": "#c7bdf0",
    "freezer": "#c9f0f5",
    "airlock": "#e8b8d5",
    "shuttle": "#f5efa0",
}
_PLAIN_FILL = "#c8d2dc"
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def _xml_safe(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def _key_id(owner: str, name: str) -> str:
    """Gephi knows a node's label, place and colour by these ids."""
    return name if owner == "node" else f"{owner}-{name}"


def _add_data(parent: Element, values: dict[str, object]) -> None:
    for name, value in values.items():
        SubElement(parent, "data", key=_key_id(parent.tag, name)).text = _xml_safe(str(value))


def _add_room(graph: Element, room: Room, node_id: str, at: tuple[float, float]) -> None:
    x, y = at[0] * STEP, at[1] * STEP
    width, height = CORRIDOR_BOX if room.kind == "corridor" else ROOM_BOX
    fill = _FILLS.get(room.kind, _PLAIN_FILL)
    node = SubElement(graph, "node", id=node_id)
    _add_data(node, {"label": room.title, "room": room.id, "kind": room.kind, "x": x, "y": -y, "size": height / 2})
    _add_data(node, dict(zip("rgb", bytes.fromhex(fill[1:]), strict=True)))
    _add_data(node, {"deck": room.deck} if room.deck else {})
    shape = SubElement(SubElement(node, "data", key="node-drawing"), "y:ShapeNode")
    SubElement(shape, "y:Geometry", x=str(x - width / 2), y=str(y - height / 2), width=str(width), height=str(height))
    SubElement(shape, "y:Fill", color=fill, transparent="false")
    SubElement(shape, "y:BorderStyle", color="#27384b", type="line", width="1.5")
    SubElement(shape, "y:NodeLabel").text = _xml_safe(room.title)
    SubElement(shape, "y:Shape", type="roundrectangle")


def _add_link(graph: Element, link: Link, edge_id: str, source: str, target: str) -> None:
    edge = SubElement(graph, "edge", id=edge_id, source=source, target=target)
    _add_data(edge, {"kind": link.kind} | ({} if link.state == "open" else {"state": link.state}))
    # Not GraphML's own direction: networkx refuses a graph in which only some edges have one.
    _add_data(edge, {"only_from": link.between[0]} if link.one_way else {})
    line = SubElement(SubElement(edge, "data", key="edge-drawing"), "y:PolyLineEdge")
    SubElement(
        line, "y:LineStyle", color="#27384b", type=LINES[link.kind], width="5.0" if link.kind == "ladder" else "2.0"
    )
    SubElement(line, "y:Arrows", source="none", target="standard" if link.one_way else "none")


def graphml_bytes(scenario: Scenario) -> bytes:
    namespaces = {"xmlns": "http://graphml.graphdrawing.org/xmlns", "xmlns:y": "http://www.yworks.com/xml/graphml"}
    root = Element("graphml", namespaces)
    for owner, name, kind in _KEYS:
        SubElement(root, "key", {"id": _key_id(owner, name), "for": owner, "attr.name": name, "attr.type": kind})
    for owner in ("node", "edge"):
        SubElement(root, "key", {"id": f"{owner}-drawing", "for": owner, "yfiles.type": f"{owner}graphics"})
    graph = SubElement(root, "graph", id="ship", edgedefault="undirected")
    whole = json.dumps(to_data(scenario)).translate(_JSON_ESCAPES)
    _add_data(graph, {"name": scenario.title, SCENARIO_KEY: whole})
    places = positions(scenario)
    node_ids: dict[str, str] = {}
    for number, room in enumerate(scenario.rooms):
        # No room's id holds a #, so the second room of one id cannot take another's node.
        node_id = f"#{number}" if room.id in node_ids or _NOT_XML.search(room.id) else room.id
        node_ids.setdefault(room.id, node_id)
        _add_room(graph, room, node_id, room.at or places[room.id])
    nodes, copies = graph.findall("node"), max(1, min(_MOST_COPIES, _ROOM_FOR_COPIES // len(whole)))
    for node in nodes[:: max(1, math.ceil(len(nodes) / copies))]:
        _add_data(node, {SCENARIO_KEY: whole})
    for number, link in enumerate(scenario.links):
        if all(end in node_ids for end in link.between):
            _add_link(graph, link, f"e{number}", *(node_ids[end] for end in link.between))
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()
