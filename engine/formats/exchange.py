"""Importing by content and exporting by extension."""

import importlib
from pathlib import Path
from typing import Literal
from zipfile import is_zipfile

from engine.core.errors import FileError
from engine.core.model import Scenario
from engine.formats.files import read_bytes
from engine.formats.foreign import ForeignFormat, Imported
from engine.formats.json_text import parse_json
from engine.formats.native.recording_file import load_recording
from engine.formats.native.scenario_file import read_scenario, scenario_text
from engine.formats.xml_text import local_name, parse_xml, starts_with
from engine.games import game_named


def foreign_formats() -> list[ForeignFormat]:
    names = [f"engine.formats.{name}.format" for name in ("sulkweb", "tiled", "graphml")]
    return [importlib.import_module(name).FORMAT for name in names]


def kind_of(path: Path) -> ForeignFormat | Literal["scenario", "recording", "pack"]:
    """What a file is, by its content."""
    if path.suffix.lower() == ".deckpack" or is_zipfile(path):
        return "pack"
    content = read_bytes(path)
    outline = local_name(parse_xml(content, path)) if starts_with(content, b"<") else parse_json(content, path)
    if isinstance(outline, dict) and outline.keys() & {"format", "game", "rows", "rooms"} and "squares" not in outline:
        return "recording" if "scenario" in outline else "scenario"
    for candidate in foreign_formats():
        if candidate.recognises(outline):
            return candidate
    names = ", ".join(known.name for known in foreign_formats())
    raise FileError(path, f"this is no Deckplan file, nor any of the formats that can be imported: {names}")


def import_file(path: Path | str, floor_layer: str | None = None) -> Imported:
    path = Path(path)
    kind = kind_of(path)
    if kind == "pack":
        raise FileError(path, "this is a pack or another zip archive; open or unpack it instead")
    if kind == "recording":
        return Imported(load_recording(path).scenario)
    return Imported(read_scenario(path)) if kind == "scenario" else kind.read(path, floor_layer)


def exported_files(scenario: Scenario, path: Path) -> dict[Path, bytes]:
    """The content of each file that exporting to `path` makes."""
    if path.suffix.lower() == ".json":
        return {path: scenario_text(scenario).encode()}
    writers = {suffix: known for known in foreign_formats() if known.write for suffix in known.suffixes}
    chosen = writers.get(path.suffix.lower())
    if chosen is None or chosen.write is None:
        raise FileError(path, f"the name should end in one of .json, {', '.join(writers)}")
    if chosen.game != scenario.game:
        theirs, ours = game_named(chosen.game).title, game_named(scenario.game).title
        raise FileError(path, f"{chosen.name} holds {theirs} scenarios, and this one is for {ours}")
    return chosen.write(scenario, path)


def would_change(files: dict[Path, bytes]) -> list[Path]:
    """Those of `files` that exist with other content. A tileset that an earlier export left is not among them."""
    return [path for path, content in files.items() if path.exists() and read_bytes(path) != content]
