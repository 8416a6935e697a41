"""Reading as much of a damaged recording as can be trusted, so that it opens up to its first bad move."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from engine.core.data import shown
from engine.core.errors import DeckplanError
from engine.core.recording import DamagedRecording, Recording
from engine.formats.files import decode, read_bytes
from engine.formats.native.recording_file import recording_from_data
from engine.games import game_of

_KEY = re.compile(r'\s*[{,]\s*"(\w+)"\s*:\s*')
_ITEM = re.compile(r"\s*[\[,]\s*")
_DECODER = json.JSONDecoder()
_SOUND = {
    "moves": lambda move: isinstance(move, str) and move.isprintable(),
    "dice": lambda die: type(die) is int and 1 <= die <= 6,
    "draws": lambda draw: type(draw) is int and abs(draw) <= 10**9,
}


def _items(text: str, start: int) -> Iterator[Any]:
    """Of a list that breaks off."""
    with suppress(ValueError):
        while found := _ITEM.match(text, start):
            item, start = _DECODER.raw_decode(text, found.end())
            yield item


def _members(text: str) -> dict[str, Any]:
    """Those of the outermost object, as far as the JSON is sound."""
    members: dict[str, Any] = {}
    start = 0
    while found := _KEY.match(text, start):
        try:
            members[found[1]], start = _DECODER.raw_decode(text, found.end())
        except ValueError:
            members[found[1]] = list(_items(text, found.end()))
            break
    return members


def _first_to_need(recording: Recording, faults: dict[str, str]) -> tuple[int, str] | None:
    """The first move that rolls or draws past the end of a list that was cut off at a fault, and that fault."""
    state = recording.start(game_of(recording.scenario).prepare(recording.scenario))
    scripts = {"dice": state.chance.dice_script, "draws": state.chance.draw_script}
    with suppress(DeckplanError):  # an illegal move comes first, and whoever plays the recording will say so
        for made, move in enumerate(recording.moves):
            state.play(move)
            for key, script in scripts.items():
                if script and key in faults and script.used > len(getattr(recording, key)):
                    return made, faults[key]
    return None


def _salvage(members: dict[str, Any], cause: str) -> DamagedRecording:
    data: dict[str, Any] = {key: members[key] for key in ("format", "scenario", "seed") if key in members}
    faults = {}
    for key, is_sound in _SOUND.items():
        listed = members.get(key, [])
        data[key] = list(takewhile(is_sound, listed)) if isinstance(listed, list) else listed
        if data[key] != listed:
            faults[key] = (
                f"entry {len(data[key]) + 1} of “{key}” is {shown(listed[len(data[key])])}, which it cannot be."
            )
    recording = recording_from_data(data)
    for key in members.keys() & {"played", "seats", "notes"}:
        with suppress(DeckplanError):
            recording = recording.replace(**{key: getattr(recording_from_data(data | {key: members[key]}), key)})
    made, cause = _first_to_need(recording, faults) or (len(recording.moves), faults.get("moves", cause))
    return DamagedRecording.model_construct(**dict(recording.replace(moves=recording.moves[:made])), cause=cause)


def salvage_recording(path: Path, failure: DeckplanError) -> DamagedRecording | None:
    """For a file that could not be loaded, because of `failure`. None unless its scenario is whole and it has moves."""
    try:
        members = _members(decode(read_bytes(path), path))
        return _salvage(members, f"{getattr(failure, 'cause', failure)}.") if members.get("moves") else None
    except (DeckplanError, RecursionError):
        return None
