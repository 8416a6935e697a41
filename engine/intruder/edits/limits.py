"""What keeps every edit's result a scenario that can be saved and read again."""

from collections.abc import Container
from itertools import count

from engine.core.errors import DeckplanError
from engine.core.fields import shapes
from engine.intruder.scenario.model import MAX_LINKS, MAX_PIECES, MAX_ROOMS, Scenario


def within_limits(scenario: Scenario) -> Scenario:
    pieces = len(scenario.crew) + len(scenario.items) + len(scenario.counters)
    for what, number, limit in (
        ("rooms", len(scenario.rooms), MAX_ROOMS),
        ("doors and ducts", len(scenario.links), MAX_LINKS),
        ("crew, items and counters", pieces, MAX_PIECES),
        ("objectives", len(scenario.objectives), shapes(Scenario)["objectives"].bound("max_length")),
    ):
        if limit and number > limit:
            raise DeckplanError(f"A ship holds at most {limit:,} {what}.")
    return scenario


def unused(wanted: str, taken: Container[str], gap: str = "-") -> str:
    """`wanted` or, if that is taken, the same with the first free number at its end."""
    if wanted not in taken:
        return wanted
    stem = wanted.rstrip("0123456789").rstrip(gap)[:50]
    return next(name for number in count(2) if (name := f"{stem}{gap}{number}".lstrip(gap)) not in taken)
