"""GraphML, both ways, for Intruder.

Our own file carries its scenario beside the graph. What another tool has changed in the graph is laid over that
scenario, and all else comes back as it was.
"""

from pathlib import Path

from engine.core.data import from_data, to_data
from engine.core.errors import DataError, FileError
from engine.formats.files import read_bytes
from engine.formats.foreign import ForeignFormat, Imported, Warnings
from engine.formats.graphml.graph import Graph, read_graph
from engine.formats.graphml.reader import ShipReader
from engine.formats.graphml.writer import SCENARIO_KEY, graphml_bytes
from engine.formats.native.scenario_file import parse_scenario
from engine.formats.xml_text import parse_xml
from engine.intruder.scenario.layout import placed
from engine.intruder.scenario.model import Scenario


def _carried_scenario(graph: Graph, warnings: Warnings) -> Scenario | None:
    """From the first copy that can be read."""
    causes = []
    for copy in graph.scenario_copies:
        try:
            if isinstance(scenario := parse_scenario(copy.encode(), ""), Scenario):
                return scenario
            causes.append("it holds no Intruder scenario")
        except FileError as failure:
            causes.append(failure.cause)
    warnings.note(f"the attribute “{SCENARIO_KEY}” was left out", *causes[:1])
    return None


def _imported(path: Path) -> Imported:
    warnings = Warnings()
    graph = read_graph(parse_xml(read_bytes(path), path), warnings)
    if (base := _carried_scenario(graph, warnings)) is not None:
        exported = read_graph(parse_xml(graphml_bytes(base), path), Warnings())
        if graph.data.get("name") not in (None, exported.data.get("name")):
            base = base.replace(title=graph.data["name"])
        is_unedited = (graph.nodes, graph.edges) == (exported.nodes, exported.edges)
        scenario = base if is_unedited else ShipReader(graph, base, exported, warnings).scenario()
        if is_unedited or scenario == placed(base):
            return Imported(base, tuple(warnings))
    elif graph.nodes:
        title = graph.data.get("name") or path.stem.encode(errors="replace").decode()
        scenario = ShipReader(graph, Scenario(title=title), None, warnings).scenario()
        warnings.add("the file holds only a ship: crew, items and counters are still to be placed")
    else:
        raise DataError("", "the graph has no nodes")
    return Imported(from_data(Scenario, to_data(scenario)), tuple(warnings))


def read_graphml(path: Path) -> Imported:
    try:
        return _imported(path)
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
