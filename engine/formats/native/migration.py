"""Brings a file of an earlier format up to date, before any model reads it.

A new key needs nothing here if its default plays as the game did without it. Any other change to what a file means
needs a step in `_STEPS`. A step must keep a value that the file already gives, since a file written by hand may use new
keys under an old number.
"""

from collections.abc import Callable, Collection
from typing import Any, Literal

from engine.core.data import shown, to_data
from engine.core.errors import DataError
from engine.core.model import FORMAT, Model
from engine.stealers.scenario.ruleset import LATER_KINDS, UnitKind, Weapon

Kind = Literal["scenario", "recording", "preset", "pack's manifest", "recovery file", "box"]
Step = Callable[[dict[str, Any]], dict[str, Any]]


def _with_triggers_tested_once(scenario: dict[str, Any]) -> dict[str, Any]:
    """Format 1 tests each trigger once in a moment, from the top. With fewer than two, that makes no difference."""
    objectives = scenario.get("objectives")
    return {"retest_triggers": False, **scenario} if isinstance(objectives, list) and len(objectives) > 1 else scenario


def _over_plain(table: Any, names: Collection[str], plain: Model) -> Any:
    if not isinstance(table, dict):
        return table
    whole = to_data(plain, whole=True)
    return {
        name: whole | entry if name.strip().lower() in names and isinstance(entry, dict) else entry
        for name, entry in table.items()
    }


def _with_own_equipment(data: dict[str, Any]) -> dict[str, Any]:
    """In format 1 a `gunner` or a `cannon` was the designer's own, and began as a Marine or a bolter."""
    rules = data.get("rules")
    if str(data.get("game")).strip().lower() != "stealers" or not isinstance(rules, dict):
        return data
    plain = {"kinds": (LATER_KINDS, UnitKind()), "weapons": (("cannon",), Weapon())}
    return data | {"rules": rules | {key: _over_plain(rules[key], *plain[key]) for key in plain if key in rules}}


# By the format that they start from. A scenario inside a recording or a pack is migrated by its own number.
_STEPS: dict[int, dict[Kind, Step]] = {
    1: {"scenario": lambda data: _with_own_equipment(_with_triggers_tested_once(data)), "preset": _with_own_equipment},
}


def _format_of(data: dict[str, Any]) -> int:
    written = data["format"]
    for number in range(1, FORMAT + 1):
        if str(written).strip() in (str(number), str(float(number))):
            return number
    if type(written) is int and written > FORMAT:
        raise DataError("format", f"format {written} is from a newer Deckplan; this one reads up to format {FORMAT}")
    raise DataError("format", f"{shown(written)} is not a format; this Deckplan reads formats 1 to {FORMAT}")


def migrated(data: Any, kind: Kind) -> dict[str, Any]:
    """A file's JSON value in the current format. Raises DataError."""
    if not isinstance(data, dict):
        raise DataError("", f"expected a {kind}, which is an object {{…}}, but found {shown(data)}")
    if "format" not in data:
        raise DataError("", f'this is not a Deckplan {kind}: the key "format" is missing')
    for number in range(_format_of(data), FORMAT):
        if step := _STEPS[number].get(kind):
            data = step(data)
    # `$schema` only tells a text editor where the JSON Schema is.
    return {key: value for key, value in data.items() if key != "$schema"} | {"format": FORMAT}
