"""What a batch of Stealers games counts for the lab."""

from collections.abc import Iterator

from engine.core.measures import Measure
from engine.stealers.rules.casualties import CAUSES
from engine.stealers.rules.tables import MARINES, STEALERS
from engine.stealers.rules.turns import MOST_JAMS_COUNTED
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import lurking_place, place_of

_BLOCKED = (
    "For a turn or more a Marine stands on {uses}, and nothing can come in there meanwhile. "
    "Try more entry points, or a longer walk to them."
)


def measures_of(scenario: StealersScenario) -> tuple[Measure, ...]:
    squares = tuple(f"{x},{y}" for y, row in enumerate(scenario.rows) for x, tile in enumerate(row) if tile != "#")
    entries = tuple(f"Entry point {entry.id}" for entry in scenario.entries)
    lurking = tuple(lurking_place(entry.id) for entry in scenario.entries)
    jams = (*map(str, range(MOST_JAMS_COUNTED)), f"{MOST_JAMS_COUNTED}+")
    turns = tuple(map(str, range(1, scenario.turn_limit + 1)))
    return (
        Measure("marine-deaths", "Marine deaths", "map", "Marine deaths", squares, squares, MARINES),
        Measure("stealer-deaths", "Stealer deaths", "map", "Stealer deaths", squares, squares, STEALERS),
        Measure("traffic", "Traffic", "map", "steps", squares, squares),
        Measure("shots", "Shots fired from", "map", "shots", squares, squares),
        Measure("conversions", "Conversions", "map", "conversions", squares, squares, STEALERS),
        Measure("survivors", "Marines alive by turn", "by-turn", "Marines", turns, side=MARINES),
        Measure("marine-losses", "Marine losses by cause", "totals", "Marine deaths", CAUSES, side=MARINES),
        Measure("stealer-losses", "Stealer losses by cause", "totals", "Stealer deaths", CAUSES, side=STEALERS),
        Measure("entries", "Use of each entry point", "use", "arrivals", entries, lurking, STEALERS),
        Measure(
            "entries-blocked",
            "Entry points that a Marine stands on",
            "use",
            "turns",
            entries,
            lurking,
            MARINES,
            if_common=_BLOCKED,
        ),
        Measure("jams", "Jams in a game", "spread", "jams", jams, side=MARINES),
        *_equipment_measures(scenario, squares),
    )


def _equipment_measures(scenario: StealersScenario, squares: tuple[str, ...]) -> Iterator[Measure]:
    """Only of what can happen in this scenario."""
    if any(thing.portable or thing.carried for thing in scenario.objects):
        yield Measure("objects-fallen", "Where carriers died", "map", "carriers", squares, squares, MARINES)
    if any(thing.hits for thing in scenario.objects):
        yield Measure("objects-harmed", "Where objects were harmed", "map", "hits", squares, squares)
    if scenario.ambush:
        yield Measure("ambushes", "Ambush counters laid", "map", "counters", squares, squares, STEALERS)
    if scenario.ladders:
        yield Measure("climbs", "Climbs, by where they end", "map", "climbs", squares, squares)
    if consoles := scenario.consoles():
        places = tuple(place_of(console.at or (0, 0)) for console in consoles)
        named = {trigger.name for trigger in scenario.objectives}  # a step's console has no name of the designer's
        titles = tuple(
            f"Console “{console.name}”" if console.name in named else f"Console at {place}"
            for console, place in zip(consoles, places, strict=True)
        )
        yield Measure("consoles", "Use of each console", "use", "consoles", titles, places)
