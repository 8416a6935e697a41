"""What a game counts for the lab, declared as data so that no chart needs to know the game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Style = Literal[
    "map",  # a total for each place: a heat map
    "totals",  # bars of the total per game
    "use",  # bars of the share of games that touched each key
    "spread",  # each game touches one key, in order of size: a histogram
    "wins",  # bars of the first side's win rate among the games that touched each key
    "by-turn",  # keys are turns; a curve of the total over the games that reached that turn
]


@dataclass(frozen=True)
class Measure:
    """`labels` has one entry for each tally slot. `places`, if given, says where each lies on the map.

    `what` names the things counted, in the plural, as a finding would: "Marine deaths". The labels in `dealt` come by
    the luck of the draw, so that they cause a result rather than follow from it. With `if_common`, a key's use is no
    good thing: it is the finding on those that most games touch, with `{uses}` left open.
    """

    id: str
    title: str
    style: Style
    what: str
    labels: tuple[str, ...]
    places: tuple[str, ...] = ()
    side: int | None = None
    dealt: tuple[str, ...] = ()
    if_common: str = ""


def first_slots(measures: Iterable[Measure]) -> dict[str, int]:
    """Where each measure begins in a tally."""
    slots, total = {}, 0
    for measure in measures:
        slots[measure.id] = total
        total += len(measure.labels)
    return slots
