"""Tiled maps (.tmx, .tmj), both ways, for Stealers.

An exported map draws all that Tiled can edit, and keeps the whole scenario in a property. On import, each part that is
drawn as it was exported is taken from that property, and so comes back exactly; any other is taken from the drawing.
"""

import json
import re
from pathlib import Path
from typing import Any

from engine.core.data import from_data, shown, to_data
from engine.core.errors import DataError, FileError
from engine.core.references import with_references
from engine.formats.files import os_cause, read_bytes
from engine.formats.foreign import ForeignFormat, Imported
from engine.formats.json_text import parse_json
from engine.formats.native.scenario_file import scenario_from_data
from engine.formats.tiled.model import Map, Tileset, validated
from engine.formats.tiled.reader import Drawing, drawing_of, tile_layers
from engine.formats.tiled.tileset import tileset_png
from engine.formats.tiled.tmx import data_of, tmx_of
from engine.formats.tiled.writer import FLOOR_LAYER, VALUES, WHOLE, map_of
from engine.formats.xml_text import parse_xml, starts_with
from engine.stealers.edits.entries_and_exits import unused_entry_id
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import MAX_PIECES


def _parsed(path: Path) -> Any:
    content = read_bytes(path)
    return data_of(parse_xml(content, path)) if starts_with(content, b"<") else parse_json(content, path)


def _map_in(path: Path) -> Map:
    tiled = validated(Map, _parsed(path))
    if tiled.orientation.lower() != "orthogonal":
        name = {"staggered": "staggered isometric"}.get(tiled.orientation, tiled.orientation[:40])
        raise DataError("orientation", f"this map is {name}, and a Stealers board needs an orthogonal one")
    return tiled


def _load_tilesets(tiled: Map, folder: Path) -> list[str]:
    """A tileset only tells doors and pieces from floor, so one that cannot be read earns a warning."""
    warnings = []
    loaded: dict[str, Tileset] = {}
    for index, tileset in enumerate(tiled.tilesets):
        if source := tileset.source.replace("\\", "/"):
            try:
                # Merely looking at a network path would make Windows sign in to that host.
                if source.startswith("//") or not (folder / source).is_file():
                    raise DataError("", "there is no such file here")
                if source not in loaded:
                    loaded[source] = validated(Tileset, _parsed(folder / source))
                tiled.tilesets[index] = loaded[source].model_copy(update={"firstgid": tileset.firstgid})
            except (DataError, FileError, OSError) as failure:
                cause = os_cause(failure) if isinstance(failure, OSError) else failure.cause
                warnings.append(f"the tileset {shown(source)} was not read ({cause}), so its tiles are plain floor")
    return warnings


def _exported_from(tiled: Map) -> StealersScenario | None:
    if WHOLE not in tiled.properties:
        return None
    try:
        scenario = scenario_from_data(parse_json(str(tiled.properties[WHOLE]).encode(), "its text"))
    except (DataError, FileError) as failure:
        raise DataError(
            f"property {shown(WHOLE)}", f"{failure}. Delete it in Tiled to import the board alone"
        ) from None
    return scenario if isinstance(scenario, StealersScenario) else None


def _named_entries(drawing: Drawing) -> list[dict[str, Any]]:
    """An entry point that was copied in Tiled, or has no name that a move could hold, gets a free letter."""
    names = [re.sub(r"[\s#]+", "-", entry["id"].strip())[:60] for entry in drawing.entries]
    if len(names) > MAX_PIECES:
        raise DataError("", f"the map has {len(names):,} entry points, and the limit is {MAX_PIECES:,}")
    for index, name in enumerate(names):
        if not name or names.index(name) < index:
            names[index] = unused_entry_id(names)
    return [entry | {"id": name} for entry, name in zip(drawing.entries, names, strict=True)]


def _pieces(drawing: Drawing, listed: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Lurkers and Marines to be deployed are not drawn. They keep their places in the list, and new pieces go last."""
    undrawn = [(number, piece) for number, piece in enumerate(listed, 1) if "at" not in piece]
    return [piece for _, piece in sorted(drawing.pieces + undrawn, key=lambda it: (it[0] == 0, it[0]))]


def _parts(tiled: Map, drawing: Drawing, whole: dict[str, Any]) -> dict[str, Any]:
    """What the map shows, by path."""
    regions, zones = (
        [{"name": name, "squares": squares} for name, squares in drawing.areas[role].items()]
        for role in ("region", "zone")
    )
    return {path: tiled.properties[path] for path in VALUES if path in tiled.properties} | {
        "rows": drawing.rows,
        "sections": list(drawing.areas["section"].values()),
        "entries": _named_entries(drawing),
        "exits": drawing.exits,
        "regions": regions,
        "zones": zones,
        "labels": drawing.labels,
        "pieces": _pieces(drawing, whole["pieces"]),
    }


def _as_edited(tiled: Map, drawing: Drawing, exported: StealersScenario) -> StealersScenario:
    whole = to_data(exported)
    unedited = validated(Map, map_of(exported, ""))
    before = _parts(unedited, drawing_of(unedited, None), whole)
    for path, part in _parts(tiled, drawing, whole).items():
        if part != before[path]:
            parent, _, key = path.rpartition(".")
            (whole.setdefault(parent, {}) if parent else whole)[key] = part
    objectives = (
        with_references(trigger, "square", lambda at: drawing.markers.get(at, at)) for trigger in exported.objectives
    )
    return from_data(StealersScenario, whole | {"objectives": list(objectives)})


def _layer_names(tiled: Map) -> list[str]:
    """The one that is the floor by default comes first."""
    names = [layer.name for layer in tile_layers(tiled)]
    return sorted(names, key=lambda name: not (WHOLE in tiled.properties and name == FLOOR_LAYER))


def read_map(path: Path, floor_layer: str | None = None) -> Imported:
    try:
        tiled = _map_in(path)
        warnings = _load_tilesets(tiled, path.parent)
        exported = _exported_from(tiled)
        drawing = drawing_of(tiled, next(iter(_layer_names(tiled)), None) if floor_layer is None else floor_layer)
        scenario = _as_edited(tiled, drawing, exported or StealersScenario(title=path.stem, rows=()))
    except DataError as failure:
        raise FileError(path, failure) from None
    if unread := [name for name in tiled.properties if name not in (WHOLE, *VALUES)]:
        warnings.append(f"left out the map's properties {', '.join(map(shown, unread[:10]))}")
    return Imported(scenario, (*warnings, *drawing.warnings))


def floor_layers(path: Path) -> list[str]:
    try:
        return _layer_names(_map_in(path))
    except DataError as failure:
        raise FileError(path, failure) from None


def map_files(scenario: StealersScenario, path: Path) -> dict[Path, bytes]:
    """The map, and beside it the picture of its tiles."""
    picture = path.with_name(f"{path.name.replace('.', '-')}-tiles.png")
    tiled = map_of(scenario, f"./{picture.name}")
    is_xml = path.suffix.lower() == ".tmx"
    return {path: tmx_of(tiled) if is_xml else json.dumps(tiled, ensure_ascii=False).encode(), picture: tileset_png()}


FORMAT = ForeignFormat(
    name="Tiled map",
    game="stealers",
    suffixes=(".tmx", ".tmj"),
    recognises=lambda outline: (
        outline == "map" or (isinstance(outline, dict) and {"layers", "tilewidth"} <= set(outline))
    ),
    read=read_map,
    write=map_files,
    floor_layers=floor_layers,
)
