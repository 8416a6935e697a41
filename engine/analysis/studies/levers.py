"""The values of a scenario that a sweep or a tuning may change."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engine.core.briefing import words_of
from engine.core.changes import Stock
from engine.core.data import unknown
from engine.core.edits import Refused
from engine.core.errors import DataError
from engine.core.fields import Shape, shapes, title_of
from engine.core.model import Model, Scenario
from engine.core.objectives import Condition, Effect, Trigger
from engine.core.paths import look_up, parse_value, with_value
from engine.core.stage_edits import lengthened
from engine.core.stages import OBJECTIVE_FIELDS, Objective, Step
from engine.core.text import capital
from engine.games import game_of

MAX_VALUES = 200
# A path that begins so is no field of the file, but the number of some kind of thing: `count.marine`.
COUNT = "count."
MAX_COUNT = 100
TURN_LIMIT_PATH = "turn_limit"

_RANGE = re.compile(r"(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})(?:\s*:\s*(\d{1,9}))?")
_WORDS = {"yes": True, "no": False, "none": None}
_INNER = ("model", "table", "list", "row")


@dataclass(frozen=True)
class Lever:
    """A dotted path, and the values to try there."""

    path: str
    values: tuple[Any, ...]


def _stocks(scenario: Scenario) -> dict[str, Stock[Scenario]]:
    return {COUNT + stock.id: stock for stock in game_of(scenario).stocks(scenario)}


def _stock(scenario: Scenario, path: str) -> Stock[Scenario]:
    if path not in (stocks := _stocks(scenario)):
        raise DataError(path, f"{unknown('count', path, stocks)}. This scenario has {', '.join(stocks) or 'none'}")
    return stocks[path]


def _with_count(scenario: Scenario, path: str, count: Any) -> Scenario:
    if type(count) is not int or not 0 <= count <= MAX_COUNT:
        raise DataError(path, f"a count is a whole number from 0 to {MAX_COUNT}, not {value_text(count)}")
    try:
        return _stock(scenario, path).with_count(count)
    except Refused as failure:
        raise DataError(path, str(failure)) from None


def present_value(scenario: Scenario, path: str) -> Any:
    return _stock(scenario, path).count if path.startswith(COUNT) else look_up(scenario, path)[0]


def value_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else value if isinstance(value, str) else json.dumps(value)


def parse_values(scenario: Scenario, path: str, text: str) -> tuple[Any, ...]:
    """`1..4`, `10..30:5` (in steps), `1,2,6`, `true,false`, or several of those with commas between."""
    values: list[Any] = []
    for part in (part.strip() for part in text.split(",")):
        if found := _RANGE.fullmatch(part):
            first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
            if first > last or not step:
                raise DataError(path, f"“{part}” holds no value; write the lowest first, as in 1..4 or 10..30:5")
            values += range(first, last + 1, step)[: MAX_VALUES + 1]
        elif not part or ".." in part:
            raise DataError(path, f"“{text}” is no list of values; write 1..4, 10..30:5 or 1,2,6")
        elif path.startswith(COUNT):
            values.append(int(part) if part.isdecimal() and len(part) < 10 else part)
        elif part.lower() in _WORDS and look_up(scenario, path)[1].form in ("bool", "int"):
            values.append(_WORDS[part.lower()])
        else:
            values.append(parse_value(scenario, path, part))
    return tuple(values)


def lever_for(scenario: Scenario, path: str, values: Sequence[Any]) -> Lever:
    """Raises DataError unless each value may stand there. A value that is given twice counts once."""
    if not path.startswith(COUNT) and look_up(scenario, path)[1].form in _INNER:
        raise DataError(path, "this holds several values; name one of them")
    if not 1 <= len(values) <= MAX_VALUES:
        raise DataError(path, f"it takes from 1 to {MAX_VALUES} values to try")
    if path.startswith(COUNT):
        for value in values:
            _with_count(scenario, path, value)
        return Lever(path, tuple(dict.fromkeys(values)))
    read = (look_up(with_value(scenario, path, value), path)[0] for value in values)
    return Lever(path, tuple(dict.fromkeys(read)))


def parse_lever(scenario: Scenario, text: str) -> Lever:
    """From `PATH=1..4`."""
    path, equals, values = (part.strip() for part in text.partition("="))
    if not equals:
        raise DataError(text, f"expected PATH=VALUES, as in {game_of(scenario).levers[0]}=1..4")
    return lever_for(scenario, path, parse_values(scenario, path, values))


def check_distinct(levers: Sequence[Lever]) -> None:
    paths = [lever.path for lever in levers]
    for path in paths:
        if paths.count(path) > 1:
            raise DataError(path, "it is varied twice; give all its values at once")


def with_values(scenario: Scenario, values: Mapping[str, Any]) -> Scenario:
    """A later deadline lengthens the game, unless the turn limit is among the values."""
    changed = scenario
    for path, value in values.items():
        if present_value(changed, path) != value:
            changed = (_with_count if path.startswith(COUNT) else with_value)(changed, path, value)
    return changed if TURN_LIMIT_PATH in values else lengthened(changed, scenario)


def lengthening(before: Scenario, after: Scenario, values: Mapping[str, Any]) -> str:
    """Such as "the turn limit grows from 15 to 22", if it grew only to fit the values."""
    was, limit = (present_value(each, TURN_LIMIT_PATH) for each in (before, after))
    return f"the turn limit grows from {was} to {limit}" if limit != was and TURN_LIMIT_PATH not in values else ""


def lever_title(scenario: Scenario, path: str) -> str:
    """As the forms name it, "Blips › Each turn", and as the briefing does: "Get three Marines out › By turn"."""
    if path.startswith(COUNT):
        return _stock(scenario, path).title
    keys, titles = path.split("."), list[str]()
    objective: list[str] = []
    for depth, key in enumerate(keys):
        holder = look_up(scenario, ".".join(keys[:depth]))[0] if depth else scenario
        if isinstance(holder, Objective | Trigger):
            # Less its deadline, which would contradict each other one that is tried.
            told = holder.replace(by_turn=None) if isinstance(holder, Step) else holder
            objective = [told.title() if isinstance(told, Trigger) else words_of(scenario, told)]
            titles = objective[:]
        elif isinstance(holder, Condition | Effect):
            titles = [*objective, capital(scenario.titled(holder).sentence())]
        if isinstance(holder, Model):
            titles.append(title_of(type(holder), key))
        elif isinstance(holder, tuple):
            titles.append(str(int(key) + 1))
        else:  # an entry of a table, which may have a name besides its id
            titles.append(getattr(holder.get(key), "name", "") or capital(key.replace("-", " ")))
    return " › ".join(titles[1:] if keys[0] == "rules" else titles)


def _settings(value: Any, shape: Shape, path: str) -> Iterator[str]:
    inner: Sequence[tuple[Any, Any, Shape]] = ()
    if isinstance(value, Model):
        inner = [(name, held, shapes(type(value))[name]) for name, held in value]
    elif isinstance(value, dict):
        inner = [(key, entry, shape.parts[1]) for key, entry in value.items() if "." not in str(key)]
    elif isinstance(value, tuple) and path.startswith(("rules.", *OBJECTIVE_FIELDS)):  # not things on the map
        inner = [(index, entry, shape.part(index)) for index, entry in enumerate(value) if isinstance(entry, Model)]
    elif shape.form in ("int", "bool") and path != "retest_triggers":
        yield path
    for key, entry, part in inner:
        yield from _settings(entry, part, f"{path}.{key}" if path else str(key))


def favourite_paths(scenario: Scenario) -> list[str]:
    favourites = []
    for path in game_of(scenario).levers:
        try:
            look_up(scenario, path)
        except DataError:  # the designer has removed that weapon or stage
            continue
        favourites.append(path)
    return favourites


def lever_paths(scenario: Scenario) -> list[str]:
    """Every count, number and switch, those most worth trying first."""
    found = _settings(scenario, Shape("model"), "")
    return list(dict.fromkeys([*favourite_paths(scenario), *_stocks(scenario), *found]))


def values_near(scenario: Scenario, path: str) -> tuple[Any, ...]:
    """A first suggestion: a few values around the present one."""
    if path.startswith(COUNT):
        count = _stock(scenario, path).count
        return tuple(range(max(0, count - 2), min(MAX_COUNT, count + 2) + 1))
    value, shape = look_up(scenario, path)
    if shape.form != "int":
        return (False, True) if shape.form == "bool" else shape.options or (value,)
    lowest, highest = shape.bound("ge"), shape.bound("le")
    middle = value if value is not None else (lowest or 0) + 3
    step = max(1, round(middle / 6))
    near = [middle + step * offset for offset in range(-4, 5)]
    floor = 0 if lowest is None else lowest
    near = [n for n in near if n >= floor and (highest is None or n <= highest)]
    return tuple(sorted(sorted(near, key=lambda n: abs(n - middle))[:5]))
