"""What is read is what Tiled shows, at the place where it draws it."""

import json
import os
import shutil
import subprocess

import pytest
from PIL import Image

from engine.formats.exchange import import_file
from engine.formats.tiled.format import floor_layers

CLASSES = ("floor", "wall", "door", "marine", "region")
TILES = "".join(f'<tile id="{number}" type="{name}"/>' for number, name in enumerate(CLASSES))
FULL = "1" * 36
FLIPPED_ACROSS, FLIPPED_DIAGONALLY = 1 << 31, 1 << 29


def layer(name, cells, more=""):
    data = ",".join(map(str, [*cells, *[0] * (36 - len(cells))]))
    return f'<layer name="{name}" width="6" height="6" {more}><data encoding="csv">{data}</data></layer>'


def objects(body, more=""):
    return f'<objectgroup name="Things" {more}>{body}</objectgroup>'


def properties(**values):
    return "<properties>" + "".join(f'<property name="{k}" value="{v}"/>' for k, v in values.items()) + "</properties>"


GROUND = layer("Ground", FULL)


@pytest.fixture
def read(tmp_path):
    """A map of 6×6 squares of 32 pixels."""

    def imported(body, ground=GROUND, tileset=f'<tileset firstgid="1">{TILES}</tileset>', floor=None):
        head = 'orientation="orthogonal" width="6" height="6" tilewidth="32" tileheight="32"'
        (tmp_path / "map.tmx").write_text(f"<map {head}>{tileset}{ground}{body}</map>")
        return import_file(tmp_path / "map.tmx", floor)

    return imported


def placed(imported):
    return [(piece.kind, piece.at, piece.facing) for piece in imported.scenario.pieces]


def test_walls_cover_the_floor_from_above_but_not_from_below(read):
    imported = read(layer("Walls", "222222203022"))
    assert (imported.scenario.rows[:3], imported.warnings) == (("######", "#.+.##", "......"), ())
    assert read(GROUND, ground=layer("Rock", "2" * 36)).scenario.rows == ("......",) * 6
    assert read(layer("Rock", "0099", 'class="Wall"')).scenario.rows[0] == "..##.."
    assert read(objects('<object type="wall" x="32" width="64" height="32"/>')).scenario.rows[0] == ".##..."


def test_floor_tiles_on_a_higher_layer_add_to_the_floor(read):
    assert read(layer("Bridge", "0019"), ground=layer("Ground", "99")).scenario.rows[0] == "...###"


@pytest.mark.parametrize("hidden", ['visible="0"', 'opacity="0"', 'tintcolor="#00ffffff"'])
def test_what_is_hidden_is_named_and_not_read(read, tmp_path, hidden):
    marine = objects('<object type="marine"/>')
    imported = read(f'{GROUND}<group name="Old" {hidden}>{marine}</group>', ground=layer("Sketch", "11", hidden))
    assert (imported.scenario.rows, imported.scenario.pieces) == (("......",) * 6, ())
    assert imported.warnings == ('left out hidden layers: "Sketch", "Old/Things"',)
    assert floor_layers(tmp_path / "map.tmx") == ["Ground", "Sketch"]
    assert import_file(tmp_path / "map.tmx", "Sketch").scenario.rows[0] == "..####"


def test_a_hidden_object_is_named(read):
    imported = read(objects('<object name="Spare" type="marine" visible="0"/>'))
    assert (imported.scenario.pieces, imported.warnings) == ((), ('left out hidden objects: "Spare"',))


def test_doors_exits_and_entry_points_take_every_square_that_they_cover(read):
    scenario = read(
        objects(
            '<object type="door" x="32" y="32" width="64" height="32"/><object type="exit" width="96" height="32"/>'
            '<object type="Open Door" x="96" y="66" width="64" height="6"/>'
            '<object name="A" type="entry" x="160" y="96" width="32" height="64"/>'
        )
    ).scenario
    assert scenario.rows[1:3] == (".++...", "...//.")
    assert [it.at for it in scenario.exits] == [(0, 0), (1, 0), (2, 0)]
    assert [(it.id, it.at) for it in scenario.entries] == [("A", (5, 3)), ("B", (5, 4))]


@pytest.mark.parametrize(
    ("shape", "squares"),
    [
        ('x="16" width="160" height="16" rotation="40">', "0,0 1,1 2,2 3,2"),
        ('x="64" width="64" height="32" rotation="90">', "1,0 1,1"),
        ('width="128" height="128"><ellipse/>', "1,0 2,0 0,1 1,1 2,1 3,1 0,2 1,2 2,2 3,2 1,3 2,3"),
        ('x="32"><polygon points="0,0 80,0 0,80"/>', "1,0 2,0 1,1"),
        ('x="16" y="16"><polyline points="0,0 64,0 64,32"/>', "0,0 1,0 2,0 2,1"),
        ('x="70" y="40"><point/>', "2,1"),
        ('width="96" height="32"><capsule/>', "0,0 1,0 2,0"),
    ],
)
def test_a_region_has_the_shape_that_is_drawn(read, shape, squares):
    (region,) = read(objects(f'<object name="r" class="region" {shape}</object>')).scenario.regions
    assert " ".join(f"{x},{y}" for x, y in region.squares) == squares


@pytest.mark.parametrize(("style", "at"), [("", (0, 0)), ('halign="right" valign="bottom"', (5, 2))])
def test_a_label_stands_where_its_words_are(read, style, at):
    (label,) = read(objects(f'<object width="192" height="96"><text {style}>Aft</text></object>')).scenario.labels
    assert (label.text, label.at) == ("Aft", at)


def test_templates_bring_their_own_tileset_and_are_overridden(read, tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit/men.tsx").write_text('<tileset objectalignment="topleft"><tile id="0" type="flamer"/></tileset>')
    (tmp_path / "kit/a.tx").write_text(
        '<template><tileset firstgid="1" source="men.tsx"/><object name="Ash" gid="1" width="32" height="32">'
        f"{properties(ammo=2, facing='E')}</object></template>"
    )
    room = {"type": "region", "name": "hold", "width": 64, "height": 32}
    (tmp_path / "kit/b.tj").write_text(json.dumps({"type": "template", "object": room}))
    imported = read(
        objects(
            '<object template="kit/a.tx" x="32" y="32"/>'
            f'<object template="kit/a.tx" class="sergeant" name="Bo" x="64">{properties(Facing="west")}</object>'
            '<object template="kit/a.tx" gid="4" y="128"/>'
            '<object template="kit/b.tj" x="32" rotation="90"/><object template="gone.tx" type="marine"/>'
        )
    )
    assert placed(imported) == [("flamer", (1, 1), "E"), ("sergeant", (2, 0), "W"), ("marine", (0, 3), "E")]
    assert [(piece.name, piece.ammo) for piece in imported.scenario.pieces[:2]] == [("Ash", 2), ("Bo", 2)]
    assert imported.scenario.regions[0].squares == ((0, 0), (0, 1))
    assert [warning[:26] for warning in imported.warnings] == ['the template "gone.tx" was']


def test_properties_come_from_groups_tiles_and_objects_in_any_case(read):
    tileset = f'<tileset firstgid="1"><tile id="3" type="flamer">{properties(FACING="right", Ammo=3)}</tile></tileset>'
    things = objects(
        f'<object gid="4" y="32" rotation="90"/><object gid="{4 | FLIPPED_ACROSS}" y="32">'
        f'{properties(ammo=1, Colour="red")}</object><object type="flamer" x="64"/>'
    )
    imported = read(
        f"<group>{properties(ammo=5, facing='South')}{things}</group>{properties(TurnLimit=7)}", tileset=tileset
    )
    assert [(piece.facing, piece.ammo) for piece in imported.scenario.pieces] == [("S", 3), ("W", 1), ("S", 5)]
    assert (imported.scenario.turn_limit, imported.warnings) == (7, ('left out the properties: "Colour"',))


def test_bad_values_are_named_and_the_rest_is_read(read):
    things = objects(
        f'<object type="flamer" rotation="askew">{properties(facing="sideways", ammo="lots")}</object>'
        '<object type="marine" x="9e8"/><object type="zone" width="9e8" height="9e8"/>'
    )
    broken = '<layer name="Torn" width="6" height="6"><data encoding="base64">!</data></layer>'
    imported = read(things + broken + properties(turn_limit=0), ground=layer("Ground", [1, "oops", 1]))
    assert (placed(imported), imported.scenario.rows[0]) == ([("flamer", (0, 0), "N")], ".#.###")
    for word in ("askew", "sideways", "lots", "far off", "too large", "Torn", "turn_limit", "oops"):
        assert word in "\n".join(imported.warnings)


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
@pytest.mark.parametrize(
    ("alignment", "offset", "body"),
    [
        ("unspecified", (0, 0), objects('<object gid="1" x="64" y="96"/>')),
        ("unspecified", (32, -32), objects('<object gid="1" x="64" y="64" width="64" height="32" rotation="90"/>')),
        ("topright", (32, 0), objects('<object gid="1" x="96" width="128" height="64"/>', 'offsety="32"')),
        ("center", (0, 32), objects(f'<object gid="{1 | FLIPPED_ACROSS}" x="96" y="112" rotation="180"/>')),
        ("center", (32, -32), layer("Paint", [0] * 19 + [1], 'offsetx="32"')),
        ("unspecified", (32, 0), layer("Paint", [0] * 19 + [1 | FLIPPED_DIAGONALLY])),
    ],
    ids=range(6),
)
def test_a_large_tile_covers_the_squares_that_tiled_itself_paints(read, tmp_path, alignment, offset, body):
    Image.new("RGB", (64, 32), "red").save(tmp_path / "red.png")
    tileset = (
        f'<tileset firstgid="1" name="t" tilewidth="64" tileheight="32" objectalignment="{alignment}">'
        f'<tileoffset x="{offset[0]}" y="{offset[1]}"/><image source="red.png" width="64" height="32"/>'
        '<tile id="0" type="exit"/></tileset>'
    )
    exits = {it.at for it in read(body, layer("Ground", ""), tileset, "Ground").scenario.exits}
    own = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path)}
    subprocess.run(["tmxrasterizer", "map.tmx", "map.png"], cwd=tmp_path, check=True, env=own, capture_output=True)
    picture = Image.open(tmp_path / "map.png").convert("RGBA")
    assert exits == {(x, y) for x in range(6) for y in range(6) if picture.getpixel((32 * x + 16, 32 * y + 16))[3]}
    assert len(exits) > 1
