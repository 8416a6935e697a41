"""House rules, saved on their own to apply to other scenarios of the same game."""

from pathlib import Path
from typing import Any, TypeVar

from engine.core.data import to_data, unknown, with_field
from engine.core.errors import DataError, FileError
from engine.core.fields import default_of, shapes
from engine.core.model import FORMAT, Defines, Scenario
from engine.core.references import references
from engine.formats.files import read_bytes
from engine.formats.json_text import parse_json
from engine.formats.native.limits import file_text, write_checked
from engine.formats.native.migration import migrated
from engine.formats.native.scenario_file import game_id_in

S = TypeVar("S", bound=Scenario)


def save_preset(scenario: Scenario, name: str, path: Path) -> None:
    data = {"format": FORMAT, "game": scenario.game, "name": name, "rules": to_data(scenario).get("rules", {})}

    def text() -> str:
        with_field(scenario, "rules", data["rules"])
        return file_text(data)

    write_checked(path, text)


def _read(path: Path) -> dict[str, Any]:
    data = parse_json(read_bytes(path), path)
    try:
        return migrated(data, "preset")
    except DataError as failure:
        raise FileError(path, failure) from None


def preset_name(path: Path) -> str:
    try:
        return str(_read(path).get("name") or path.stem)
    except FileError:
        return path.stem  # applying it says what is wrong


def with_rules(scenario: S, data: object) -> S:
    """`scenario` under other rules. Entries of its own that it still uses, such as a unit kind, come along."""
    changed = with_field(scenario, "rules", data)
    old, new = dict(scenario)["rules"], dict(changed)["rules"]
    for name, shape in shapes(type(new)).items():
        if defines := shape.mark(Defines):
            used = references(changed, defines.names)
            built_in = default_of(type(new), name)
            kept = {key: entry for key, entry in dict(old)[name].items() if key in used and key not in built_in}
            table = dict(new)[name]
            new = new.replace(**{name: table | {key: entry for key, entry in kept.items() if key not in table}})
            changed = changed.replace(rules=new)
    return changed


def with_preset(scenario: S, path: Path) -> S:
    """The file is a preset, or another scenario."""
    data = _read(path)
    try:
        if game_id_in(data) != scenario.game:
            raise DataError("game", "these house rules are for another game")
        known = ("name", *shapes(type(scenario)))
        for key in data:
            if key not in known:  # a misspelt "rules" would put every rule back to its default
                raise DataError(key, unknown("key", key, known))
        return with_rules(scenario, data.get("rules", {}))
    except DataError as failure:
        raise FileError(path, failure) from None
