"""Ways to win that lead to different places. The planner's chances are too rough to choose between them alone."""

from collections.abc import Callable
from typing import Final

from engine.core.goals.runtime.planner import Way
from engine.stealers.bots.goals.objects import AboutObject
from engine.stealers.bots.goals.places import Place

# The keys of the places and objects that a way is about. That of a quota, or of holding out, has none.
Itinerary = frozenset[str]
# Asked only when there is a choice, since the answer may take games to find. None leaves it to the planner.
Preference = Callable[[], Itinerary | None]

_FAR_LIKELIER: Final = 3  # times: the planner is trusted over so wide a gap


def no_preference() -> Itinerary | None:
    return None


def _itinerary(way: Way) -> Itinerary:
    fluents = [atom.fluent for step in way.plan.steps for atom in step.atoms if atom.has_floor()]
    return frozenset([fluent.key for fluent in fluents if isinstance(fluent, (Place, AboutObject))])


def _contenders(ways: list[Way]) -> list[Way]:
    most = max([int(way.chance) for way in ways])
    return [way for way in ways if way.chance * _FAR_LIKELIER >= most]


def itineraries(ways: list[Way]) -> list[Itinerary]:
    """Of the ways that might be the best, the planner's choice first."""
    return list(dict.fromkeys([_itinerary(way) for way in _contenders(ways)])) if ways else []


def put_first(ways: list[Way], preference: Preference) -> None:
    """The way that is preferred, or what is left of it."""
    wanted = preference() if len(ways) > 1 else None
    if wanted is None:
        return
    for way in _contenders(ways):
        own = _itinerary(way)
        if own <= wanted and (own or not wanted):
            ways.remove(way)
            ways.insert(0, way)
            return
