"""Importing by content and exporting by extension."""

import importlib
from importlib.util import find_spec
from pathlib import Path

from engine.core.errors import FileError
from engine.core.model import Scenario
from engine.formats.files import read_bytes
from engine.formats.foreign import ForeignFormat, Imported
from engine.formats.json_text import parse_json
from engine.formats.scenario_file import read_scenario, scenario_text
from engine.formats.xml_text import local_name, parse_xml, xml_text
from engine.games import game_named

_OWN = ForeignFormat(
    name="Deckplan scenario",
    game="",
    suffixes=(".json",),
    recognises=lambda data: isinstance(data, dict) and "format" in data,
    read=lambda path, _layer: Imported(read_scenario(path)),
    write=lambda scenario, path: {path: scenario_text(scenario).encode()},
)


def foreign_formats() -> list[ForeignFormat]:
    names = [f"engine.formats.{name}" for name in ("sulkweb", "tiled", "graphml")]
    return [importlib.import_module(name).FORMAT for name in names if find_spec(name)]


def format_of(path: Path) -> ForeignFormat:
    content = read_bytes(path)
    if content.startswith(b"PK\x03\x04"):
        raise FileError(path, "this is a zip archive; if it is a pack, open or unpack it instead")
    is_xml = xml_text(content, path).startswith("<")
    outline = local_name(parse_xml(content, path)) if is_xml else parse_json(content, path)
    for candidate in (*foreign_formats(), _OWN):
        if candidate.recognises(outline):
            return candidate
    names = ", ".join(known.name for known in foreign_formats())
    raise FileError(path, f"this is none of the formats that Deckplan imports: {names}")


def import_file(path: Path | str, floor_layer: str | None = None) -> Imported:
    return format_of(Path(path)).read(Path(path), floor_layer)


def exported_files(scenario: Scenario, path: Path) -> dict[Path, bytes]:
    """The content of each file that exporting to `path` makes."""
    writers = {suffix: known for known in (*foreign_formats(), _OWN) if known.write for suffix in known.suffixes}
    chosen = writers.get(path.suffix.lower())
    if chosen is None or chosen.write is None:
        raise FileError(path, f"the name should end in one of {', '.join(writers)}")
    if chosen.game not in ("", scenario.game):
        theirs, ours = game_named(chosen.game).title, game_named(scenario.game).title
        raise FileError(path, f"{chosen.name} holds {theirs} scenarios, and this one is for {ours}")
    return chosen.write(scenario, path)
