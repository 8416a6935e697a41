"""Tiled maps (.tmx, .tmj), both ways, for Stealers.

An exported map draws all that Tiled can edit, and keeps the whole scenario in a property. On import, each part that is
drawn as it was exported is taken from that property, and so comes back exactly; any other is taken from the drawing.
"""

import json
from pathlib import Path

from engine.core.data import from_data, shown, to_data
from engine.core.edits import Refused
from engine.core.errors import DataError, FileError
from engine.core.references import with_references
from engine.formats.foreign import ForeignFormat, Imported
from engine.formats.native.scenario_file import parse_scenario
from engine.formats.tiled.marks import floor_candidates
from engine.formats.tiled.model import property_key
from engine.formats.tiled.reader import Drawing, drawing_of, with_property
from engine.formats.tiled.source import MapSource, parsed
from engine.formats.tiled.tileset import tileset_png
from engine.formats.tiled.tmx import tmx_of
from engine.formats.tiled.writer import VALUES, WHOLE, map_of
from engine.stealers.edits.squads import with_squads
from engine.stealers.scenario.model import Object, Piece, Region, StealersScenario
from engine.stealers.scenario.objectives import Trigger
from engine.stealers.scenario.squares import reading_order

_PATHS = {property_key(path): path for path in VALUES}


def _exported_from(source: MapSource) -> StealersScenario | None:
    if WHOLE not in source.map.properties:
        return None
    try:
        scenario = parse_scenario(source.map.properties[WHOLE].value.encode(), "")
        if isinstance(scenario, StealersScenario):
            return scenario
        cause = "it holds no Stealers scenario"
    except FileError as failure:
        cause = failure.cause
    source.warnings.add(f"left out the property {shown(WHOLE)}, and with it the objectives and rules: {cause}")
    return None


def _drawn_fields(drawing: Drawing) -> dict[str, object]:
    """The scenario's fields that a map shows in full."""
    sections, regions, zones = (
        {name: tuple(sorted(squares, key=reading_order)) for name, squares in drawing.areas[role].items()}
        for role in ("section", "region", "zone")
    )
    return {
        "rows": drawing.rows,
        "sections": tuple(sections.values()),
        "entries": tuple(drawing.entries),
        "exits": tuple(drawing.exits),
        "regions": tuple(Region.model_construct(name=name, squares=squares) for name, squares in regions.items()),
        "zones": tuple(drawing.zones[name].replace(squares=squares) for name, squares in zones.items()),
        "ladders": tuple(drawing.ladders),
        "locked_doors": tuple(drawing.locks),
        "labels": tuple(drawing.labels),
    }


def _pieces(now: Drawing, before: Drawing, exported: tuple[Piece, ...]) -> tuple[Piece, ...]:
    """Lurkers and Marines to be deployed are not drawn. They keep their places in the list, and new pieces go last."""
    unedited = dict(before.pieces)
    drawn = [(number, exported[number - 1] if unedited.get(number) == it else it) for number, it in now.pieces]
    undrawn = [(number, piece) for number, piece in enumerate(exported, 1) if piece.at is None]
    return tuple(piece for _, piece in sorted(drawn + undrawn, key=lambda it: (it[0] == 0, it[0])))


def _objects(now: Drawing, before: Drawing, exported: tuple[Object, ...]) -> tuple[Object, ...]:
    """Those that only a trigger places are not drawn."""
    if now.objects == before.objects:
        return exported
    drawn = {thing.id for thing in now.objects}
    return (*now.objects, *(thing for thing in exported if thing.at is None and thing.id not in drawn))


def _objectives(now: Drawing, before: Drawing, exported: tuple[Trigger, ...]) -> tuple[Trigger, ...]:
    """A console finds its trigger by name or else by square. A copy does what the original does."""
    followed = [with_references(it, "square", lambda at: now.markers.get(at, at)) for it in exported]
    numbers = [number for number, it in enumerate(exported) if it.when == "use" and it.at]
    was = dict(zip(numbers, before.consoles, strict=True))
    drawn: dict[int, list[Trigger]] = {number: [] for number in numbers}
    new = []
    for console in now.consoles:
        alike = [number for number, old in was.items() if old.name == console.name or old.at == console.at]
        if not alike:
            new.append(console)
            continue
        number = min(alike, key=lambda it: (was[it].name != console.name, len(drawn[it]), was[it].at != console.at))
        name = exported[number].name if console.name == was[number].name else console.name
        drawn[number].append(followed[number].replace(name=name, at=console.at, ap=console.ap, side=console.side))
    return (*(each for number, trigger in enumerate(followed) for each in drawn.get(number, [trigger])), *new)


def _with_map_properties(scenario: StealersScenario, source: MapSource, unedited: MapSource) -> StealersScenario:
    for key, written in source.map.properties.items():
        if key not in (WHOLE, *_PATHS):
            source.warnings.note("left out the map's properties", shown(written.name))
        elif key != WHOLE and written.value != unedited.map.properties[key].value:
            parent, _, name = _PATHS[key].rpartition(".")
            edited = with_property(source, dict(scenario)[parent] if parent else scenario, name, written)
            scenario = scenario.replace(**{parent: edited}) if parent else edited
    return scenario


def _with_new_squads(scenario: StealersScenario, exported: StealersScenario) -> StealersScenario:
    """A name typed into a piece's `squad` property forms a squad."""
    named = {piece.squad for piece in exported.pieces}
    try:
        typed = (piece.squad for piece in scenario.pieces if piece.squad not in named)
        return scenario.replace(squads=with_squads(scenario.squads, typed))
    except Refused as refusal:
        raise DataError("layers", str(refusal)) from None


def _imported(source: MapSource, floor_layer: str | None, path: Path) -> Imported:
    exported = _exported_from(source) or StealersScenario(title=path.stem, rows=())
    unedited = MapSource(map_of(exported, ""), path.parent)
    now = drawing_of(source, floor_layer, exported.rules.kinds)
    before = drawing_of(unedited, None, exported.rules.kinds)
    as_exported = _drawn_fields(before)
    scenario = _with_map_properties(exported, source, unedited).replace(
        **{name: value for name, value in _drawn_fields(now).items() if value != as_exported[name]},
        pieces=_pieces(now, before, exported.pieces),
        stages=tuple(with_references(it, "square", lambda at: now.markers.get(at, at)) for it in exported.stages),
        objects=_objects(now, before, exported.objects),
        objectives=_objectives(now, before, exported.objectives),
    )
    expected = set(unedited.warnings)
    warnings = tuple(warning for warning in source.warnings if warning not in expected)
    return Imported(from_data(StealersScenario, to_data(_with_new_squads(scenario, exported))), warnings)


def read_map(path: Path, floor_layer: str | None = None) -> Imported:
    try:
        return _imported(MapSource(parsed(path), path.parent), floor_layer, path)
    except DataError as failure:
        raise FileError(path, failure) from None


def floor_layers(path: Path) -> list[str]:
    """The one that is the floor by default comes first."""
    try:
        return [layer.name for layer in floor_candidates(MapSource(parsed(path), path.parent))]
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
