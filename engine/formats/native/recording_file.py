"""Recording files: a game with its own copy of the scenario."""

from pathlib import Path
from typing import Any

from engine.core.data import from_data, joined, to_data
from engine.core.errors import DataError, FileError
from engine.core.model import Scenario
from engine.core.recording import Recording
from engine.formats.files import read_bytes
from engine.formats.json_text import parse_json
from engine.formats.native.limits import file_text, write_checked
from engine.formats.native.migration import migrated
from engine.formats.native.scenario_file import load_scenario, scenario_from_data


def recording_from_data(data: Any) -> Recording:
    """Raises DataError."""
    data = migrated(data, "recording")
    if "scenario" not in data:
        hint = "this is a scenario, not a recording" if "game" in data else 'the key "scenario" is missing'
        raise DataError("", hint)
    try:
        scenario = scenario_from_data(data["scenario"])
    except DataError as failure:
        raise DataError(joined("scenario", failure.where).rstrip("."), failure.cause) from None
    return from_data(Recording, data | {"scenario": scenario})


def parse_recording(content: bytes, file: object) -> Recording:
    try:
        return recording_from_data(parse_json(content, file))
    except DataError as failure:
        raise FileError(file, failure) from None


def recording_text(recording: Recording) -> str:
    """Raises DataError for a recording that could not be opened again."""
    data = to_data(recording)
    recording_from_data(data)
    return file_text(data)


def load_recording(path: Path | str) -> Recording:
    return parse_recording(read_bytes(Path(path)), path)


def load_scenario_or_recording(name: str) -> Scenario | Recording:
    """A file of either kind, or a bundled id."""
    if Path(name).is_file():
        content = read_bytes(Path(name))
        data = parse_json(content, name)
        if isinstance(data, dict) and "scenario" in data and "game" not in data:
            return parse_recording(content, name)
    return load_scenario(name)


def save_recording(recording: Recording, path: Path | str) -> None:
    write_checked(Path(path), lambda: recording_text(recording))
