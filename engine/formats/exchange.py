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

_VTT_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")


def foreign_formats() -> list[ForeignFormat]:
    names = [f"engine.formats.{name}.format" for name in ("sulkweb", "tiled", "graphml")]
    return [importlib.import_module(name).FORMAT for name in names]


def _not_importable(path: Path) -> FileError:
    names = ", ".join(f"{known.name} ({', '.join(known.suffixes)})" for known in foreign_formats())
    return FileError(path, f"this is no Deckplan file, nor any of the formats that can be imported: {names}")


def _is_native(outline: dict[str, object]) -> bool:
    """sulkweb's missions have `squares`. Universal VTT has a `format` of its own, beside `resolution`."""
    return bool(outline.keys() & {"format", "game", "rows", "rooms"}) and not outline.keys() & {"squares", "resolution"}


def kind_of(path: Path) -> ForeignFormat | Literal["scenario", "recording", "pack"]:
    """What a file is, by its content."""
    suffix = path.suffix.lower()
    if suffix == ".deckpack" or is_zipfile(path):
        return "pack"
    if suffix in _VTT_SUFFIXES and path.is_file():  # its picture often makes it too large to look into
        raise _not_importable(path)
    content = read_bytes(path)
    if starts_with(content, b"<"):
        outline = local_name(parse_xml(content, path))
    elif starts_with(content, b"{") or suffix in (".json", ".tmj") or not content:
        outline = parse_json(content, path)
    else:
        raise _not_importable(path)
    if isinstance(outline, dict) and _is_native(outline):
        return "recording" if "scenario" in outline else "scenario"
    for candidate in foreign_formats():
        if candidate.recognises(outline):
            return candidate
    raise _not_importable(path)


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
