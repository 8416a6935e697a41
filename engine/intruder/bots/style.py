"""How a crew departs from its weights. `standard` draws a style for each game, and `expert` tries many."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.core.runtime.chance import Stream
from engine.intruder.bots.weights.crew import CrewWeights
from engine.intruder.rules.terms import NO_ONE, NOWHERE


@final
class Style:
    def __init__(self, weights: CrewWeights) -> None:
        self.weights = weights
        self.party = weights.party
        self.young_party = weights.young_party
        self.quorum = weights.quorum
        self.haul = weights.haul
        self.whim = weights.whim
        self.impatience = weights.impatience
        self.grit = weights.grit
        # In thousandths: how their thresholds for fetching and building are scaled, and their faith in the hunt.
        self.fetching: i64 = CERTAIN
        self.building: i64 = CERTAIN
        self.faith_in_hunt: i64 = CERTAIN
        # Whether they keep the countdown running, since nobody panics while it does (I20).
        self.keeps_calm = False
        # For one turn only: a room to which all go who have no errand, and one of the crew who is sent elsewhere.
        self.muster = NOWHERE
        self.stray = NO_ONE
        self.stray_room = NOWHERE

    def clone(self) -> "Style":
        """Without the orders for one turn."""
        twin = Style(self.weights)
        twin.party = self.party
        twin.young_party = self.young_party
        twin.quorum = self.quorum
        twin.haul = self.haul
        twin.whim = self.whim
        twin.impatience = self.impatience
        twin.grit = self.grit
        twin.fetching = self.fetching
        twin.building = self.building
        twin.faith_in_hunt = self.faith_in_hunt
        twin.keeps_calm = self.keeps_calm
        return twin


def _about(usual: i64, variety: i64, stream: Stream) -> i64:
    return usual * (CERTAIN - variety + stream.below(2 * variety + 1)) // CERTAIN


def drawn_style(weights: CrewWeights, stream: Stream) -> Style:
    """So that a rate is not one script's accident."""
    style = Style(weights)
    style.party = _about(style.party, weights.variety, stream)
    style.young_party = _about(style.young_party, weights.variety, stream)
    style.quorum = min(CERTAIN, _about(style.quorum, weights.variety // 3, stream))
    style.fetching = _about(style.fetching, weights.variety, stream)
    style.building = _about(style.building, weights.variety, stream)
    return style
