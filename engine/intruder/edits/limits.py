"""What keeps every edit's result a scenario that can be saved and read again."""

from engine.core.edits import Refused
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
            raise Refused(f"A ship holds at most {limit:,} {what}.")
    return scenario
