"""Reading as much of a damaged recording as can be trusted, so that it opens up to its first bad move."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from pydantic_core import from_json

from engine.core.data import shown, with_field
from engine.core.errors import DeckplanError, FileError
from engine.core.recording import DamagedRecording, Recording, dealt_again, scripts_of
from engine.formats.files import read_bytes
from engine.formats.native.recording_file import recording_from_data
from engine.games import game_of

_IS_VALID: dict[str, Callable[[object], bool]] = {
    "moves": lambda move: isinstance(move, str) and move.isprintable(),
    "dice": lambda die: type(die) is int and 1 <= die <= 6,
    "draws": lambda draw: type(draw) is int and abs(draw) <= 10**9,
}


def _readable_part(content: bytes) -> object:
    """The JSON up to its first fault."""
    try:
        return json.loads(content)
    except UnicodeDecodeError as failure:
        return _readable_part(failure.object[: failure.start])
    except json.JSONDecodeError as failure:
        start = from_json(failure.doc[: failure.pos], allow_partial=True)
    if isinstance(start, dict) and next(reversed(start), "") in ("scenario", "seed"):
        return None  # the fault may have cut this value short, which would make it another game
    return start


def _first_to_need(recording: Recording, faults: dict[str, str]) -> tuple[int, str] | None:
    """The first move that rolls or draws past the end of a list that was cut off at a fault, and that fault."""
    state = recording.start(game_of(recording.scenario).prepare(recording.scenario))
    with suppress(DeckplanError):  # an illegal move comes first, and whoever plays the recording will say so
        for made, move in enumerate(recording.moves):
            state = dealt_again(state, recording.redeals, made)
            state.play(move)
            for key, script, listed in zip(
                ("dice", "draws"), scripts_of(state), (recording.dice, recording.draws), strict=True
            ):
                if key in faults and script.used > len(listed):
                    return made, faults[key]
    return None


def _salvage(members: dict[str, object], cause: str) -> DamagedRecording:
    data = {key: members[key] for key in ("format", "scenario", "seed", "redeals", *_IS_VALID) if key in members}
    faults = {}
    for key, is_valid in _IS_VALID.items():
        if isinstance(listed := data.get(key), list):
            data[key] = valid = list(takewhile(is_valid, listed))
            if len(valid) < len(listed):
                faults[key] = f"entry {len(valid) + 1} of “{key}” is {shown(listed[len(valid)])}, which it cannot be."
    recording = recording_from_data(data)
    for key in members.keys() & {"played", "seats", "notes"}:
        with suppress(DeckplanError):
            recording = with_field(recording, key, members[key])
    made, cause = _first_to_need(recording, faults) or (len(recording.moves), faults.get("moves", cause))
    return DamagedRecording.model_construct(**dict(recording.replace(moves=recording.moves[:made])), cause=cause)


def salvage_recording(path: Path, failure: DeckplanError) -> DamagedRecording | None:
    """For a file that could not be loaded, because of `failure`. None unless its scenario is whole and it has moves."""
    with suppress(DeckplanError, ValueError, RecursionError):
        members = _readable_part(read_bytes(path))
        if isinstance(members, dict) and members.get("moves"):
            return _salvage(members, f"{failure.cause if isinstance(failure, FileError) else failure}.")
    return None
