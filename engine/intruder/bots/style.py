"""How a crew likes to play. `standard` draws a style for each game, and `expert` tries many.

All chances and strengths in the bots are whole thousandths, so that every machine plays the same game.
"""

from typing import final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.intruder.rules.terms import NO_ONE, NOWHERE


@final
class Style:
    def __init__(self) -> None:
        # The strength that a party wants before it walks in on a grown Intruder, and on one too young to be attacked.
        self.party: i64 = 1500
        self.young_party: i64 = 600
        # The share of the crew's whole strength that is a party in any case.
        self.quorum: i64 = 800
        # What it is worth to have a young Intruder under control, where a kill is 1000.
        self.zeal: i64 = 700
        # A grown Intruder is taken alive only within this many rooms of a freezer.
        self.haul: i64 = 1
        # The least gain for each turn away that is worth an errand, and the same for building.
        self.fetching: i64 = 40
        self.building: i64 = 60
        # The fight is lost when the crew can expect fewer kills than this for each Intruder.
        self.grit: i64 = 400
        # How much whim may change the appeal of a room to search.
        self.whim: i64 = 300
        # A bit for each life stage at which the crew keep out of the way, and wait for it to grow.
        self.shy: i64 = 0
        # The last stage at which they vent it even then, which settles its powers early.
        self.vents_until: i64 = 9
        # Whether they follow it while they wait, and whether they stop short of where it may wander next.
        self.stalks = True
        self.is_cautious = False
        # Whether they keep the countdown running, since nobody panics while it does (I20).
        self.keeps_calm = False
        # Whether they run the errands that the objectives ask for, or only hunt.
        self.is_dutiful = True
        # For one turn only: a room to which all go who have no errand, and one of the crew who is sent elsewhere.
        self.muster = NOWHERE
        self.stray = NO_ONE
        self.stray_room = NOWHERE

    def clone(self) -> "Style":
        """Without the orders for one turn."""
        twin = Style()
        twin.party = self.party
        twin.young_party = self.young_party
        twin.quorum = self.quorum
        twin.zeal = self.zeal
        twin.haul = self.haul
        twin.fetching = self.fetching
        twin.building = self.building
        twin.grit = self.grit
        twin.whim = self.whim
        twin.shy = self.shy
        twin.vents_until = self.vents_until
        twin.stalks = self.stalks
        twin.is_cautious = self.is_cautious
        twin.keeps_calm = self.keeps_calm
        twin.is_dutiful = self.is_dutiful
        return twin


def _about(usual: i64, luck: Stream) -> i64:
    return usual * (70 + luck.below(61)) // 100


def varied(luck: Stream) -> Style:
    style = Style()
    style.party = _about(style.party, luck)
    style.young_party = _about(style.young_party, luck)
    style.zeal = _about(style.zeal, luck)
    style.fetching = _about(style.fetching, luck)
    style.building = _about(style.building, luck)
    style.grit = _about(style.grit, luck)
    return style
