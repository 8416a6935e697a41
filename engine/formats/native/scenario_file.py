"""Scenario files, and the scenarios that ship with Deckplan."""

from functools import cache
from pathlib import Path
from typing import Any

from engine.core.data import from_data, to_data, unknown
from engine.core.errors import DataError, FileError
from engine.core.model import Scenario
from engine.formats.files import data_folder, read_bytes
from engine.formats.json_text import parse_json
from engine.formats.native.limits import file_text, write_checked
from engine.formats.native.migration import migrated
from engine.games import GAME_IDS, game_named


def game_id_in(data: dict[str, Any]) -> str:
    """Of a scenario or a preset. Raises DataError."""
    if "game" not in data:
        hint = "this is a recording, not a scenario" if "scenario" in data else 'the key "game" is missing'
        raise DataError("", hint)
    game_id = str(data["game"]).strip().lower()
    if game_id not in GAME_IDS:
        raise DataError("game", unknown("game", data["game"], GAME_IDS))
    return game_id


def scenario_from_data(data: Any) -> Scenario:
    """Raises DataError."""
    data = migrated(data, "scenario")
    scenario: Scenario = from_data(game_named(game_id_in(data)).scenario_type, data)
    return scenario


def parse_scenario(content: bytes, file: object) -> Scenario:
    try:
        return scenario_from_data(parse_json(content, file))
    except DataError as failure:
        raise FileError(file, failure) from None


def scenario_text(scenario: Scenario) -> str:
    """Raises DataError for a scenario that could not be opened again."""
    data = to_data(scenario)
    scenario_from_data(data)
    return file_text(data)


def read_scenario(path: Path) -> Scenario:
    return parse_scenario(read_bytes(path), path)


def save_scenario(scenario: Scenario, path: Path | str) -> None:
    write_checked(Path(path), lambda: scenario_text(scenario))


def bundled() -> dict[str, Path]:
    """The file of each bundled id, such as `stealers/first-contact`."""
    folder = data_folder(Path(__file__).parents[2] / "scenarios", "scenarios")
    return {f"{game}/{file.stem}": file for game in GAME_IDS for file in sorted((folder / game).glob("*.json"))}


_read_once = cache(read_scenario)


def bundled_for(game_id: str) -> tuple[list[Scenario], list[FileError]]:
    """Those that can be read, and why each other cannot."""
    scenarios, failures = [], []
    for path in (path for name, path in bundled().items() if name.startswith(f"{game_id}/")):
        try:
            scenarios.append(_read_once(path))
        except FileError as failure:
            failures.append(failure)
    return scenarios, failures


def load_scenario(name: Path | str) -> Scenario:
    """A file or a bundled id. A file of that name comes first."""
    path = Path(name)
    if not path.suffix and path.parent.name in GAME_IDS and not path.is_file():
        library = bundled()
        if path.as_posix() not in library:
            raise FileError(name, f"no such file, and {unknown('bundled scenario', path.as_posix(), library)}")
        path = library[path.as_posix()]
    return read_scenario(path)
