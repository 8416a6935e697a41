"""A Stealers scenario drawn as a Tiled map, in the shape of Tiled's JSON format."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from typing import Any

from engine.core.data import to_data
from engine.core.paths import look_up
from engine.core.references import references
from engine.formats.tiled.model import FLIPPED_ACROSS, FLIPPED_DIAGONALLY
from engine.formats.tiled.tileset import TILE, TILES
from engine.stealers.scenario.model import Object, Piece, StealersScenario, Zone
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.squares import CLOSED_DOOR, FACINGS, FLOOR, WALL, Facing, Square, place_of, reading_order

FLOOR_LAYER = "Floor"
# It starts hidden, since its boxes would cover the map, and is read all the same.
SECTIONS_LAYER = "Sections"
# The map's property that holds the whole scenario, and the values that have a property of their own, for editing.
WHOLE = "deckplan"
VALUES = (
    "title",
    "author",
    "summary",
    "notes",
    "briefing.marines",
    "briefing.stealers",
    "blips.start",
    "blips.per_turn",
    "turn_limit",
)

OBJECT_KEYS = ("name", "portable", "carried", "hits", "hits_taken", "toughness", "wanders", "blocks")

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_LABEL_WIDTH = 7

Data = dict[str, Any]


def _xml_safe(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


def _properties(values: dict[str, str | int | None]) -> Data:
    types = {str: "string", int: "int", bool: "bool"}
    listed = [
        {"name": name, "type": types[type(value)], "value": _xml_safe(value) if isinstance(value, str) else value}
        for name, value in values.items()
        if value is not None
    ]
    return {"properties": listed} if listed else {}


def _gid(tile: str) -> int:
    return 1 + TILES.index(tile)


def _floor_tile(scenario: StealersScenario, x: int, y: int) -> int:
    tile = scenario.tile((x, y))
    if tile in (WALL, FLOOR):
        return 0 if tile == WALL else _gid("floor")
    walls_beside = sum(scenario.tile((x + step, y)) == WALL for step in (-1, 1))
    walls_along = sum(scenario.tile((x, y + step)) == WALL for step in (-1, 1))
    turned = FLIPPED_DIAGONALLY | FLIPPED_ACROSS if walls_along > walls_beside else 0
    return _gid("closed-door" if tile == CLOSED_DOOR else "open-door") | turned


def _shape(name: str, role: str, x: float, y: float, width: int, height: int) -> Data:
    box = {"x": round(x * TILE), "y": round(y * TILE), "width": width * TILE, "height": height * TILE}
    return {"name": _xml_safe(name), "type": role, **box, "rotation": 0, "visible": True}


def _tile_object(tile: str, at: Square, facing: Facing, name: str = "") -> Data:
    """Its class is that of its tile. It is placed and rotated by its middle."""
    return _shape(name, "", at[0] + 0.5, at[1] + 0.5, 1, 1) | {
        "gid": _gid(tile),
        "rotation": 90 * FACINGS.index(facing),
    }


def _piece(scenario: StealersScenario, piece: Piece, at: Square) -> Data:
    is_drawn = piece.kind in ("marine", "sergeant", "flamer", "stealer", BLIP)
    plain = "stealer" if scenario.rules.side_of(piece.kind) == "stealers" else "marine"
    tile = piece.kind if is_drawn else BLIP if scenario.rules.is_blip(piece.kind) else plain
    own = {"kind": None if is_drawn else piece.kind, "value": piece.value, "ammo": piece.ammo, "squad": piece.squad}
    return _tile_object(tile, at, piece.facing, piece.name) | _properties(
        own
        | {"second_ammo": piece.second_ammo, "reloads": piece.reloads, "fired": piece.fired or None, "psi": piece.psi}
    )


def _object(thing: Object, at: Square) -> Data:
    """Every property is listed, so that it can be changed in Tiled. 0 `hits` means that nothing harms it."""
    own = {key: value for key, value in thing if key in OBJECT_KEYS} | {"hits": thing.hits or 0}
    return _tile_object("crate" if thing.blocks else "object", at, "N", thing.id) | _properties(own)


def _furnishings(scenario: StealersScenario) -> Iterator[Data]:
    """The two ends of a ladder have the same name. A console of a stage is a square that a trigger names."""
    yield from (_object(thing, thing.at) for thing in scenario.objects if thing.at)
    for number, ladder in enumerate(scenario.ladders, 1):
        yield from (_tile_object("ladder", end, "N", str(number)) for end in ladder)
    yield from (_tile_object("lock", door, "N") for door in scenario.locked_doors)
    for console in scenario.objectives:
        if console.when == "use" and console.at:
            yield _tile_object("console", console.at, "N", console.name) | _properties(
                {"ap": console.ap, "used_by": console.side}
            )


def _zone(zone: Zone) -> Iterator[Data]:
    return (box | _properties({"per_section": zone.per_section}) for box in _boxes(zone.name, "zone", zone.squares))


def _boxes(name: str, role: str, squares: Iterable[Square]) -> Iterator[Data]:
    """Rectangles that cover just these squares: each row's runs, joined to like runs above."""
    open_boxes: dict[tuple[int, int, int], int] = {}
    numbered = enumerate(sorted(set(squares), key=reading_order))
    for (y, _), run in groupby(numbered, lambda it: (it[1][1], it[1][0] - it[0])):
        xs = [x for _, (x, _) in run]
        open_boxes[xs[0], len(xs), y + 1] = open_boxes.pop((xs[0], len(xs), y), y)
    return (_shape(name, role, x, top, width, end - top) for (x, width, end), top in open_boxes.items())


def _label(text: str, at: Square) -> Data:
    style = {"text": _xml_safe(text), "pixelsize": 18, "color": "#97a5b5", "halign": "center", "valign": "center"}
    return _shape("", "label", at[0] - _LABEL_WIDTH // 2, at[1], _LABEL_WIDTH, 1) | {"text": style}


def _marker(at: Square) -> Data:
    return _shape(place_of(at), "trigger-square", at[0] + 0.5, at[1] + 0.5, 0, 0) | {"point": True}


def _object_layers(scenario: StealersScenario) -> list[tuple[str, str, list[Data]]]:
    """A piece's id is its place in the scenario's list, from 1."""
    sections = [box for i, it in enumerate(scenario.sections, 1) for box in _boxes(str(i), "section", it)]
    entries = [_tile_object("entry", it.at, it.side, it.id) | _properties({"shut": it.shut}) for it in scenario.entries]
    pieces = [_piece(scenario, it, it.at) | {"id": i} for i, it in enumerate(scenario.pieces, 1) if it.at]
    parts = (*(it.replace(at=None) if it.when == "use" else it for it in scenario.objectives), *scenario.stages)
    named = {at for part in parts for at in references(part, "square")}
    return [
        (SECTIONS_LAYER, "#64798f", sections),
        ("Regions", "#ff6b2c", [box for it in scenario.regions for box in _boxes(it.name, "region", it.squares)]),
        ("Zones", "#56b4e9", [box for it in scenario.zones for box in _zone(it)]),
        (
            "Entry points and exits",
            "#d98bc0",
            entries + [_tile_object("exit", it.at, it.side) for it in scenario.exits],
        ),
        ("Objects, ladders, locks and consoles", "#f2b134", list(_furnishings(scenario))),
        ("Pieces", "#56b4e9", pieces),
        ("Labels", "#97a5b5", [_label(it.text, it.at) for it in scenario.labels]),
        ("Squares that triggers name", "#f2b134", [_marker(at) for at in sorted(named)]),
    ]


def _tileset(image: str) -> Data:
    return {
        "firstgid": 1,
        "name": "Deckplan",
        "tilewidth": TILE,
        "tileheight": TILE,
        "tilecount": len(TILES),
        "columns": len(TILES),
        "margin": 0,
        "spacing": 0,
        "objectalignment": "center",
        "image": image,
        "imagewidth": TILE * len(TILES),
        "imageheight": TILE,
        "tiles": [{"id": number, "type": tile} for number, tile in enumerate(TILES)],
    }


def map_of(scenario: StealersScenario, image: str) -> Data:
    """`image` is the name of the tileset's picture."""
    size = {"width": max(scenario.width, 1), "height": max(scenario.height, 1)}
    common = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    floor = [_floor_tile(scenario, x, y) for y in range(size["height"]) for x in range(size["width"])]
    layers: list[Data] = [{"id": 1, "name": FLOOR_LAYER, "type": "tilelayer", **size, **common, "data": floor}]
    ids = count(len(scenario.pieces) + 1)
    for name, colour, shapes in _object_layers(scenario):
        objects = [{"id": shape.get("id") or next(ids)} | shape for shape in shapes]
        layer = {"id": len(layers) + 1, "name": name, "type": "objectgroup", "color": colour, **common}
        layers.append(layer | {"visible": name != SECTIONS_LAYER, "objects": objects})
    values = {path: look_up(scenario, path)[0] for path in VALUES}
    return {
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        **size,
        "tilewidth": TILE,
        "tileheight": TILE,
        "infinite": False,
        "backgroundcolor": "#0a0e13",
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        **_properties(values | {WHOLE: json.dumps(to_data(scenario))}),
        "tilesets": [_tileset(image)],
        "layers": layers,
    }
