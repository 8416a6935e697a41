import base64
import gzip
import json
import os
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

import pytest
import zstandard
from PySide6.QtGui import QImage

from engine.core.errors import FileError
from engine.formats.exchange import exported_files, import_file
from engine.formats.native.scenario_file import bundled, load_scenario
from engine.formats.tiled.format import floor_layers
from engine.formats.tiled.tileset import TILE, TILES
from engine.stealers.scenario.model import Entry, Piece, StealersScenario
from tests.engine.stealers.generate import random_scenario
from tests.engine.stealers.table import gate, pictured

SAMPLES = Path(__file__).parents[5] / "shared/samples/tiled"
MISSIONS = [name for name in bundled() if name.startswith("stealers/")]
GIDS = [1, 0, 0x8000_0002, 0, 0x6000_0001, 3]
ROWS = (".#.", "#..")
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
both_formats = pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")


def export(scenario, path):
    for file, content in exported_files(scenario, path).items():
        file.write_bytes(content)
    return path


def packed(gids, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def tmx(folder, body, head='orientation="orthogonal"'):
    path = folder / "map.tmx"
    path.write_text(f'<map {head} width="3" height="2" tilewidth="16" tileheight="8">{body}</map>')
    return path


def layer(name="a", gids=GIDS, data=None):
    data = data or f'<data encoding="csv">{",".join(map(str, gids))}</data>'
    return f'<layer name="{name}" width="3" height="2">{data}</layer>'


def tmj(folder, *layers, **keys):
    path = folder / "map.tmj"
    layers = [{"type": "tilelayer", "name": "a", "width": 3, "height": 2} | it for it in layers]
    path.write_text(json.dumps({"tilewidth": 16, "tileheight": 8, "layers": layers} | keys))
    return path


@both_formats
def test_bundled_and_generated_scenarios_come_back_whole(tmp_path, suffix):
    for scenario in (*map(load_scenario, MISSIONS), *map(random_scenario, range(25))):
        imported = import_file(export(scenario, tmp_path / f"map{suffix}"))
        assert (imported.scenario, imported.warnings) == (scenario, ())


@both_formats
def test_so_does_what_no_drawing_can_hold(tmp_path, suffix):
    regions = [{"name": "empty"}, {"name": "odd\x01", "squares": [[9, 9], [-4, 0], [9, 9]]}]
    odd = pictured(">..", ".", title="a\x00\r\nb\uffff", regions=regions, entries=[gate("0,0", "N", "A")] * 2)
    for scenario in (odd, StealersScenario(rows=())):
        assert import_file(export(scenario, tmp_path / f"a' b&c{suffix}")).scenario == scenario


@pytest.mark.parametrize("seed", range(10))
def test_the_drawing_alone_holds_the_board(tmp_path, seed):
    scenario = random_scenario(seed)
    path = export(scenario, tmp_path / "map.tmj")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"properties": []}))
    drawn = import_file(path).scenario
    assert all(getattr(drawn, key) == getattr(scenario, key) for key in ("rows", "entries", "exits", "labels"))
    assert (drawn.ladders, drawn.locked_doors) == (scenario.ladders, scenario.locked_doors)
    assert drawn.objects == tuple(thing for thing in scenario.objects if thing.at)
    assert [it.per_section for it in drawn.zones] == [it.per_section for it in scenario.zones]
    assert [(it.at, it.ap, it.side) for it in drawn.consoles()] == [
        (it.at, it.ap, it.side) for it in scenario.consoles()
    ]
    assert drawn.pieces == tuple(piece for piece in scenario.pieces if piece.at)
    assert [set(it.squares) for it in drawn.regions + drawn.zones] == [
        set(it.squares) for it in scenario.regions + scenario.zones
    ]
    assert list(map(set, drawn.sections)) == [set(it) for it in scenario.sections if it]


def test_objects_ladders_and_consoles_are_edited_in_tiled(tmp_path):
    scenario = pictured(
        ">.+...",
        objects=[{"id": "relic", "at": [1, 0], "hits": 2}, {"id": "spare"}],
        ladders=[[[0, 0], [3, 0]]],
        locked_doors=[[2, 0]],
        objectives=[{"name": "key", "when": "use", "at": [1, 0], "effects": [{"do": "marines-win"}]}],
    )
    path = export(scenario, tmp_path / "map.tmj")
    tiled = json.loads(path.read_bytes())
    drawn = tiled["layers"][5]["objects"]
    relic, _, top, lock, console = drawn
    drawn.remove(lock)
    drawn.append(relic | {"id": 90, "x": 5.5 * TILE, "properties": [{"name": "Hits Taken", "value": "0"}]})
    top["x"] += TILE
    console |= {"x": 3.5 * TILE, "properties": [{"name": "ap", "value": 3}]}
    path.write_text(json.dumps(tiled))

    edited = import_file(path).scenario
    assert [(it.id, it.at, it.hits) for it in edited.objects] == [
        ("relic", (1, 0), 2),
        ("relic-2", (5, 0), None),
        ("spare", None, None),
    ]
    assert (edited.ladders, edited.locked_doors) == ((((0, 0), (4, 0)),), ())
    assert edited.objectives == (scenario.objectives[0].replace(at=(3, 0), ap=3),)


def test_edits_made_in_tiled_are_read_back(tmp_path):
    scenario = pictured(
        ">.+.#",
        entries=[gate("3,0", "N", "A")],
        more=[{"kind": "blip", "entry": "A"}],
        regions=[{"name": "nest", "squares": [[3, 0]]}],
        objectives=[{"name": "open", "effects": [{"do": "set-door", "at": [2, 0]}]}],
    )
    path = export(scenario, tmp_path / "map.tmj")
    tiled = json.loads(path.read_bytes())
    floor, _, regions, _, ways, _, pieces, _, markers = tiled["layers"]
    gid = {tile: number for number, tile in enumerate(TILES, 1)}
    floor["data"][2:] = [gid["floor"], gid["open-door"], gid["stealer"] | 0x4000_0000]
    regions["objects"][0]["width"] *= 2
    ways["objects"].append(ways["objects"][0] | {"id": 90, "rotation": -180})
    pieces["objects"][0] |= {"x": 1.3 * TILE, "rotation": 270, "gid": gid["flamer"]}
    markers["objects"][0]["x"] += TILE
    tiled["properties"][0]["value"] = "Edited"
    path.write_text(json.dumps(tiled))

    edited = import_file(path).scenario
    assert (edited.title, edited.rows, edited.rules) == ("Edited", (".../.",), scenario.rules)
    assert edited.regions[0].squares == ((3, 0), (4, 0))
    assert edited.entries == (*scenario.entries, Entry(id="B", at=(3, 0), side="S"))
    assert edited.pieces == (
        Piece(kind="flamer", at=(1, 0), facing="W"),
        scenario.pieces[1],
        Piece(kind="stealer", at=(4, 0), facing="S"),
    )
    assert edited.objectives[0].effects[0].at == (3, 0)


@needs_tiled
@pytest.mark.parametrize(("suffix", "other"), [(".tmx", "json"), (".tmj", "tmx")])
def test_tiled_itself_draws_the_map_and_saves_it_again_whole(tmp_path, suffix, other):
    scenario = load_scenario("stealers/first-contact")
    path = export(scenario, tmp_path / f"map{suffix}")
    own = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    subprocess.run(["tmxrasterizer", path, tmp_path / "map.png"], check=True, env=own, capture_output=True)
    picture = QImage(str(tmp_path / "map.png"))
    corners = {(x, y): picture.pixelColor(x * TILE + 4, y * TILE + 4) for x, y in scenario.floor()}
    assert all(colour.alpha() == 255 for colour in corners.values())
    again = tmp_path / f"again.{other}"
    subprocess.run(["tiled", "--export-map", other, path, again], check=True, env=own, capture_output=True)
    assert import_file(again).scenario == scenario


@pytest.mark.parametrize("compression", PACKERS)
def test_base64_in_every_compression(tmp_path, compression):
    data = packed(GIDS, compression)
    as_xml = tmx(tmp_path, layer(data=f'<data encoding="base64" compression="{compression}">\n {data}\n</data>'))
    as_json = tmj(tmp_path, {"encoding": "base64", "compression": compression, "data": data})
    assert import_file(as_xml).scenario.rows == import_file(as_json).scenario.rows == ROWS


def test_csv_plain_xml_and_json_lists(tmp_path):
    tiles = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)
    assert import_file(tmx(tmp_path, layer())).scenario.rows == ROWS
    assert import_file(tmx(tmp_path, layer(data=f"<data>{tiles}</data>"))).scenario.rows == ROWS
    assert import_file(tmj(tmp_path, {"data": GIDS})).scenario.rows == ROWS


def test_the_floor_layer_is_chosen_by_name_also_inside_groups(tmp_path):
    body = f'<group name="deck">{layer("Upper")}</group>{layer("Lower", [1] * 6)}<imagelayer name="stars"/>'
    path = tmx(tmp_path, body)
    assert floor_layers(path) == ["deck/Upper", "Lower"]
    assert [import_file(path, name).scenario.rows for name in (None, "upper", "deck/Upper")] == [ROWS] * 3
    lower = import_file(path, "Lower")
    assert lower.scenario.rows == ("...", "...")
    assert lower.warnings == (
        'left out 4 tiles of the layer "deck/Upper", which is not the floor',
        'left out the image layer "stars"',
    )
    with pytest.raises(FileError, match=r'unknown tile layer "Flor"; the map has "deck/Upper", "Lower"'):
        import_file(path, "Flor")


def test_an_infinite_map_is_cropped_to_its_floor_and_objects_follow_their_groups(tmp_path):
    chunks = (
        '<chunk x="-18" y="-1" width="2" height="1">0,1</chunk><chunk x="-16" y="0" width="2" height="1">1,1</chunk>'
    )
    objects = '<objectgroup><object type="marine" x="-270" y="2"/><object type="chest"/></objectgroup>'
    body = layer(data=f'<data encoding="csv">{chunks}</data>') + f'<group offsetx="32">{objects}</group>'
    imported = import_file(tmx(tmp_path, body + layer("bare", data='<data encoding="csv"/>'), 'infinite="1"'))
    assert imported.scenario.rows == (".##", "#..")
    assert [piece.at for piece in imported.scenario.pieces] == [(2, 1)]
    assert 'class "chest": 1' in imported.warnings[0]
    as_json = tmj(tmp_path, {"chunks": [{"x": -16, "y": 32, "width": 3, "height": 2, "data": GIDS}]}, infinite=True)
    assert import_file(as_json).scenario.rows == ROWS


def test_an_external_tileset_tells_doors_and_walls_and_a_missing_one_is_named(tmp_path):
    path = tmx(tmp_path, '<tileset firstgid="2" source="sets/ship.tsx"/>' + layer())
    assert "sets/ship.tsx" in import_file(path).warnings[0]
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/ship.tsx").write_text('<tileset><tile id="0" type="Door"/><tile id="1" class="wall"/></tileset>')
    assert (import_file(path).scenario.rows, import_file(path).warnings) == ((".#+", "#.#"), ())


@pytest.mark.parametrize("orientation", ["hexagonal", "isometric", "staggered"])
def test_other_grids_are_refused_by_name(tmp_path, orientation):
    with pytest.raises(FileError, match=f"this map is {orientation}"):
        import_file(tmx(tmp_path, layer(), f'orientation="{orientation}"'))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"data": [1, 2]}, "holds only 2"),
        ({"data": "!!", "encoding": "base64"}, "not valid base64"),
        ({"data": "AAAA", "encoding": "base64", "compression": "zlib"}, "zlib data is damaged"),
        ({"data": "AAAAAAAA", "encoding": "base64", "compression": "zstd"}, "zstd data is damaged"),
        ({"data": "AAAA", "encoding": "base64", "compression": "lzma"}, 'unknown compression "lzma"'),
        ({"data": packed([0] * 100_000, "zlib"), "encoding": "base64", "compression": "zlib"}, "holds more"),
        ({"data": packed([0] * 100_000, "zstd"), "encoding": "base64", "compression": "zstd"}, "holds more"),
        ({"data": "", "width": 10**6, "height": 10**6}, "the limit is 16,000,000"),
        ({"data": [1] * 6400, "width": 80, "height": 80}, "the limit is 5,000"),
        ({"data": [1] * 300, "width": 300, "height": 1}, "span 300×1"),
        ({"type": "objectgroup"}, "no tile layer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_layers(tmp_path, keys, words):
    with pytest.raises(FileError, match=rf"map\.tmj: .*{words}"):
        import_file(tmj(tmp_path, keys))


def test_deep_groups_and_a_damaged_property(tmp_path):
    with pytest.raises(FileError, match="nested more than 32"):
        import_file(tmx(tmp_path, "<group>" * 2000 + "</group>" * 2000))
    imported = import_file(tmj(tmp_path, {"data": GIDS}, properties=[{"name": "deckplan", "value": "{"}]))
    assert imported.scenario.rows == ROWS and "objectives and rules" in imported.warnings[0]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the samples are absent")
@pytest.mark.parametrize(
    ("name", "floor", "counts"),
    [
        ("desert", None, (40, 40, 1600)),
        ("orthogonal-outside", None, (45, 31, 1395)),
        ("orthogonal-outside", "Fringe", (45, 31, 190)),
    ],
)
def test_tileds_own_examples(name, floor, counts):
    scenario = import_file(SAMPLES / f"{name}.tmx", floor).scenario
    assert (scenario.width, scenario.height, len(list(scenario.floor()))) == counts
