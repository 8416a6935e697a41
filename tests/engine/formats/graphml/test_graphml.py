import itertools
import re
from pathlib import Path
from xml.sax.saxutils import escape

import networkx as nx
import pytest

from engine.core.errors import FileError
from engine.core.problems import errors_in
from engine.formats.exchange import exported_files, import_file
from engine.formats.native.scenario_file import bundled, load_scenario
from engine.games import game_of
from engine.intruder.scenario.model import Link, Room, Scenario
from tests.engine.intruder.generate import random_scenario

SAMPLES = Path(__file__).parents[5] / "shared/samples/graphml"
HALCYON = load_scenario("intruder/halcyon-station")


def exported(scenario):
    return exported_files(scenario, Path("a.graphml"))[Path("a.graphml")].decode()


@pytest.fixture
def read(tmp_path):
    def read_text(text, encoding="utf-8"):
        (tmp_path / "ship.graphml").write_text(text, encoding)
        return import_file(tmp_path / "ship.graphml")

    return read_text


def graphml(body, keys="", edges="undirected"):
    namespaces = 'xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml"'
    return f'<graphml {namespaces}>{keys}<graph edgedefault="{edges}">{body}</graph></graphml>'


def nodes(*names):
    return "".join(f'<node id="{name}"/>' for name in names)


def edges(*pairs):
    return "".join(f'<edge source="{one}" target="{other}"/>' for one, other in pairs)


def test_our_own_comes_back_whole(read):
    faulty = Scenario(
        title=" <b>é & 船</b>\x01\r\n",
        notes="]]>\t\x00",
        rooms=(Room(id="a", name=" two\nlines\x02"), Room(id="a", at=(0.125, -3)), Room(id="<&>\x01")),
        links=(Link(between=("a", "nowhere")), Link(between=("a", "a")), *[Link(between=("a", "<&>\x01"))] * 2),
    )
    ships = [load_scenario(name) for name in bundled() if name.startswith("intruder/")]
    for scenario in (*ships, *map(random_scenario, range(15)), faulty, Scenario()):
        imported = read(exported(scenario))
        assert (imported.scenario, imported.warnings) == (scenario, ())


def test_another_reader_sees_rooms_links_labels_and_places():
    graph = nx.parse_graphml(exported(HALCYON))
    assert (len(graph), graph.number_of_edges()) == (len(HALCYON.rooms), len(HALCYON.links))
    assert {key: graph.nodes["freezer"][key] for key in ("label", "kind")} == {"label": "Freezer", "kind": "freezer"}
    assert sum(kind == "duct" for *_, kind in graph.edges(data="kind")) == sum(x.kind == "duct" for x in HALCYON.links)


def test_yed_renumbers_nodes_and_keys_and_nothing_is_lost(read):
    text = exported(HALCYON)
    for number, room in enumerate(HALCYON.rooms):
        text = re.sub(f'(<node id|source|target)="{room.id}"', rf'\1="n{number}"', text)
    for number, key in enumerate(re.findall('<key id="(.*?)"', text)):
        text = re.sub(f'(<key id|<data key)="{key}"', rf'\1="d{number}"', text)
    assert read(text, "utf-16").scenario == HALCYON


def test_edits_made_in_yed_are_laid_over_the_scenario(read):
    text = exported(HALCYON).replace("<y:NodeLabel>Mess<", "<y:NodeLabel>Galley<")
    text = text.replace('x="258.0" y="-30.0"', 'x="258.0" y="-190.0"').replace('type="dashed"', 'type="line"', 1)
    text = re.sub('<node id="cargo">.*?</node>', "", text, flags=re.DOTALL)
    imported = read(text.replace("</graph>", nodes("attic") + edges(("attic", "dome")) + "</graph>"))
    scenario = imported.scenario
    rooms = {room.id: room for room in scenario.rooms}
    assert (rooms["mess"].name, rooms["sensors"].at, "cargo" in rooms) == ("Galley", (4, -2), False)
    assert scenario.links[-1].between == ("attic", "dome")
    assert sum(x.kind == "duct" for x in scenario.links) == sum(x.kind == "duct" for x in HALCYON.links) - 1
    assert (scenario.crew, len(scenario.counters)) == (HALCYON.crew, len(HALCYON.counters) - 1)
    assert 'counters in deleted rooms were left out: "cargo"' in imported.warnings
    assert not errors_in(game_of(scenario).check(scenario))


def through_gephi(text):
    """It keeps neither the graph's attributes nor yEd's drawing."""
    return re.sub(r'<data key="(graph-\w+|\w+-drawing)">.*?</data>', "", text, flags=re.DOTALL)


def through_networkx(text, edit=lambda graph: None):
    graph = nx.parse_graphml(text)
    edit(graph)
    return "\n".join(nx.generate_graphml(graph))


@pytest.mark.parametrize("tool", [through_gephi, through_networkx, lambda text: through_networkx(through_gephi(text))])
def test_a_scenario_survives_other_tools_whole(read, tool):
    door_and_duct = HALCYON.replace(links=(*HALCYON.links, HALCYON.links[0].replace(kind="duct")))
    for scenario in (HALCYON, door_and_duct, *map(random_scenario, range(5))):
        imported = read(tool(exported(scenario)))
        assert (imported.scenario, imported.warnings) == (scenario, ())


def test_edits_made_in_networkx_are_read(read):
    def edit(graph):
        graph.remove_node(HALCYON.rooms[-1].id)
        graph.nodes["sensors"].update(y=float(graph.nodes["sensors"]["y"]) - 160, label="Ears")
        graph.graph.clear()

    rooms = read(through_networkx(exported(HALCYON), edit)).scenario.rooms
    assert {room.id: (room.name, room.at) for room in rooms} == {
        room.id: (room.name, room.at) for room in HALCYON.rooms[:-1]
    } | {"sensors": ("Ears", (4, -2))}


def test_gephis_own_scaling_is_undone(read):
    text = re.sub(r'(<data key="[xy]">)([^<]+)', lambda it: f"{it[1]}{float(it[2]) * 0.37 - 91:.4f}", exported(HALCYON))
    assert read(through_gephi(text)).scenario == HALCYON


def test_without_the_scenario_the_ship_survives(read):
    imported = read(re.sub(r'(<data key="(graph-)?deckplan">).*?</data>', r"\1{</data>", exported(HALCYON)))
    assert imported.scenario.rooms == tuple(room.replace(exits=None) for room in HALCYON.rooms)
    assert imported.scenario.links == HALCYON.links
    assert "“deckplan” was left out" in imported.warnings[0] and "only a ship" in imported.warnings[-1]


def yed_node(name, y, *labels):
    drawn = "".join(f"<y:NodeLabel>{escape(label)}</y:NodeLabel>" for label in labels)
    shape = f'<y:Geometry x="0" y="{y}" width="30" height="30"/>{drawn}<y:Shape type="ellipse"/>'
    return f'<node id="{name}"><data key="g"><y:ShapeNode>{shape}</y:ShapeNode></data></node>'


@pytest.mark.parametrize("tool", [str, through_networkx])
def test_yeds_labels_are_plain_text_and_its_top_stays_on_top(read, tool):
    html = "<html><style>b {}</style><b>En</b>gine<br>Room &amp; more</html>"
    body = yed_node("n0", 0, html) + yed_node("n1", 90, "<b>Two</b>\nlines")
    rooms = read(tool(graphml(body, '<key id="g" for="node" yfiles.type="nodegraphics"/>'))).scenario.rooms
    assert [(room.name, room.at) for room in rooms] == [("Engine Room & more", (0, 0)), ("<b>Two</b> lines", (0, 2))]


def test_yed_live(read):
    def node(name, y, label):
        box = f'<data key="g"><y:RectD X="0" Y="{y}"/></data>'
        return f'<node id="{name}"><data key="l"><x:List>{label}</x:List></data>{box}</node>'

    shared = """<data key="s"><y:SharedData><y:MarkupLabelStyle x:Key="1"/><y:Stroke x:Key="2" dashStyle="Dash"/>
        <y:PolylineEdgeStyle x:Key="3" stroke="{y:GraphMLReference 2}"/></y:SharedData></data>"""
    inner = node("n1::n0", 150, "<y:Label><y:Label.Text><![CDATA[Galley]]></y:Label.Text></y:Label>")
    body = (
        node("n0", 0, '<y:Label Text="Bridge"/><y:Label Text="fore"/>')
        + node("n2", 300, '<y:Label Text="&lt;p&gt;Hold&lt;/p&gt;" Style="{y:GraphMLReference 1}"/>')
        + node("n1", 140, '<y:Label Text="Deck"/>').replace("</node>", f"<graph>{inner}</graph></node>")
        + '<edge source="n0" target="n2"><data key="e"><y:GraphMLReference ResourceKey="3"/></data></edge>'
    )
    imported = read(graphml(body, shared).replace("<graphml ", '<graphml xmlns:x="markup" '))
    assert [(r.name, r.at) for r in imported.scenario.rooms] == [
        ("Bridge", (0, 0)),
        ("Hold", (0, 4)),
        ("Galley", (0, 2)),
    ]
    assert [link.kind for link in imported.scenario.links] == ["duct"]
    assert all(f'"{word}"' in "".join(imported.warnings) for word in ("fore", "Deck"))


def test_a_node_without_a_label_is_named_by_its_id(read):
    rooms = read("\n".join(nx.generate_graphml(nx.path_graph(["Engine Room", "Bay #2", "n3"])))).scenario.rooms
    assert [(room.id, room.name) for room in rooms] == [("Engine-Room", "Engine Room"), ("Bay-2", "Bay #2"), ("n3", "")]


def test_a_bad_node_or_edge_is_named_and_the_rest_is_read(read):
    odd = '<node/><node id="c"><data key="x">far</data></node><edge source="a"/>'
    imported = read(graphml(nodes("a", "a", "b") + odd + edges("ab")))
    assert ([room.id for room in imported.scenario.rooms], len(imported.scenario.links)) == (["a", "b", "c"], 1)
    assert all(words in "".join(imported.warnings) for words in ("id of their own", "no numbers", "does not have"))


def test_gephis_labels_and_upward_positions_are_read(read):
    keys = "".join(f'<key id="{name}" for="node" attr.name="{name}"/>' for name in ("label", "x", "y", "Weight"))
    body = "".join(
        f'<node id="{n}"><data key="label">{label}</data><data key="x">{x}</data><data key="y">{y}</data>'
        '<data key="Weight">1</data></node>'
        for n, (label, x, y) in enumerate([("Top", -500, 900), ("Below", -500, 100), ("Right", 300, 100)])
    )
    imported = read(graphml(body, keys))
    assert [(r.name, r.at) for r in imported.scenario.rooms] == [("Top", (0, 0)), ("Below", (0, 2)), ("Right", (2, 2))]
    assert 'attributes were left out: "weight"' in imported.warnings


def test_directed_and_doubled_edges_become_one_link(read):
    imported = read(graphml(nodes("a", "b", "c") + edges("ab", "ba", "ab", "bc", "cc", "cx"), edges="directed"))
    assert [link.between for link in imported.scenario.links] == [("a", "b"), ("b", "c")]
    for words in ("merged into one link: 2", 'itself were left out: "c"', 'not have were left out: "x"', "directions"):
        assert any(words in warning for warning in imported.warnings)


def test_a_graph_without_positions_is_laid_out(read):
    rooms = read(graphml(nodes(*"abcdefg") + edges("ab", "bc", "ca", "cd", "fg"))).scenario.rooms
    for one, other in itertools.combinations(rooms, 2):
        assert max(abs(one.at[0] - other.at[0]), abs(one.at[1] - other.at[1])) >= 2


def test_groups_are_opened_and_ids_made_fit(read):
    group = f'<node id="deck"><graph>{nodes("a b", "a#b")}{edges(("a b", "a#b"))}</graph></node>'
    imported = read(graphml(group + '<hyperedge><endpoint node="a b"/></hyperedge>'))
    assert imported.scenario.links == (Link(between=("a-b", "a-b-2")),)
    assert {"hyperedges were left out: 1", 'groups were left out, and the rooms in them kept: "deck"'} < {
        *imported.warnings
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<graphml/>", "holds no graph"),
        (graphml(""), "no nodes"),
        (graphml(nodes(*range(1001))), "limit is 1,000"),
        (graphml(nodes("a"))[:-9], "not valid XML"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_file_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(FileError, match=f"ship.graphml: .*{cause}"):
        read(text)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the samples are absent")
def test_real_files_give_their_counts():
    cliques = import_file(SAMPLES / "two-cliques.graphml").scenario
    assert (len(cliques.rooms), len(cliques.links), len({room.at for room in cliques.rooms})) == (10, 20, 10)
    cart = import_file(SAMPLES / "yed-shopping-cart.graphml").scenario
    source = nx.read_graphml(SAMPLES / "yed-shopping-cart.graphml")
    assert (len(cart.rooms), source.number_of_edges()) == (7, 11)
    assert sorted(sorted(link.between) for link in cart.links) == sorted(
        sorted(pair) for pair in nx.Graph(source).edges if pair[0] != pair[1]
    )
    assert [room.name for room in cart.rooms[:2]] == ["Start", "v_BrowserStarted"]
    assert cart.rooms[0].at[1] < cart.rooms[1].at[1] < cart.rooms[2].at[1]
