"""How a crew likes to play. `standard` draws a style for each game, and `expert` tries several at each turn.

All chances and strengths in the bots are whole thousandths, so that every machine plays the same game.
"""

from typing import final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream


@final
class Style:
    def __init__(self) -> None:
        # The strength that a party wants before it walks in on a grown Intruder, and on one too young to be attacked.
        self.party: i64 = 1500
        self.young_party: i64 = 500
        # What it is worth to have a young Intruder under control, where a kill is 1000.
        self.zeal: i64 = 700
        # The least gain for each turn away that is worth an errand, and the same for building.
        self.fetching: i64 = 40
        self.building: i64 = 40
        # The fight is lost when the crew can expect fewer kills than this for each Intruder.
        self.grit: i64 = 400
        # A grown Intruder is taken alive only within this many rooms of a freezer.
        self.haul: i64 = 1
        # How much whim may change the appeal of a room to search.
        self.whim: i64 = 300

    def clone(self) -> "Style":
        twin = Style()
        twin.party = self.party
        twin.young_party = self.young_party
        twin.zeal = self.zeal
        twin.fetching = self.fetching
        twin.building = self.building
        twin.grit = self.grit
        twin.haul = self.haul
        twin.whim = self.whim
        return twin


def _about(usual: i64, luck: Stream) -> i64:
    return usual * (70 + luck.below(61)) // 100


def varied(usual: Style, luck: Stream) -> Style:
    style = usual.clone()
    style.party = _about(usual.party, luck)
    style.young_party = _about(usual.young_party, luck)
    style.zeal = _about(usual.zeal, luck)
    style.fetching = _about(usual.fetching, luck)
    style.building = _about(usual.building, luck)
    style.grit = _about(usual.grit, luck)
    return style
