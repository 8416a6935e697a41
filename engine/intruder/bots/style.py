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
        self.young_party: i64 = 600
        # What it is worth to have a young Intruder under control, where a kill is 1000.
        self.zeal: i64 = 700
        # The least gain for each turn away that is worth an errand, and the same for building.
        self.fetching: i64 = 40
        self.building: i64 = 60
        # The fight is lost when the crew can expect fewer kills than this for each Intruder.
        self.grit: i64 = 400
        # A grown Intruder is taken alive only within this many rooms of a freezer.
        self.haul: i64 = 1
        # How much whim may change the appeal of a room to search.
        self.whim: i64 = 300
        # A bit for each life stage at which the crew keep out of the way, and wait for it to grow.
        self.shy: i64 = 0
        # Whether they vent it even then, which settles its powers early.
        self.vents_when_shy = True
        # The share of the crew's whole strength that is a party in any case.
        self.quorum: i64 = 800
        # The chance that each of the crew is left where he is for the turn.
        self.dawdling: i64 = 0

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
        twin.shy = self.shy
        twin.vents_when_shy = self.vents_when_shy
        twin.quorum = self.quorum
        twin.dawdling = self.dawdling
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


def _far_from(usual: i64, luck: Stream) -> i64:
    return usual * (1 << luck.below(7)) // 8


def for_one_turn(style: Style, luck: Stream) -> Style:
    """Much changed in a few ways, to come upon a move that the style itself would never make."""
    usual = Style()
    other = style.clone()
    other.whim = 5000
    other.dawdling = 150 * luck.below(2)
    for _ in range(3):
        trait = luck.below(7)
        if trait == 0:
            other.party = _far_from(usual.party, luck)
        elif trait == 1:
            other.young_party = _far_from(usual.young_party, luck)
        elif trait == 2:
            other.fetching = _far_from(usual.fetching, luck)
        elif trait == 3:
            other.building = _far_from(usual.building, luck)
        elif trait == 4:
            other.haul = luck.below(5)
        elif trait == 5:
            other.shy = 0
        else:
            other.quorum = 500 + 100 * luck.below(6)
    return other


def doctrines(stage: i64, last_stage: i64) -> list[Style]:
    """Ways to play the rest of a game that differ in kind. They keep together, and fight on while there is any hope."""
    now: i64 = 1 << stage
    until_last: i64 = (1 << last_stage) - now
    found: list[Style] = []
    tried: list[i64] = []
    for wanted in (0, now, 2 * now, 3 * now, until_last):
        shy = wanted & until_last
        if shy not in tried:
            tried.append(shy)
            style = Style()
            style.party, style.quorum, style.grit, style.building = 4000, 1000, 100, 1000
            style.shy = shy
            style.vents_when_shy = shy != until_last
            found.append(style)
            if shy == 0 or shy == 3 * now:
                builder = style.clone()
                builder.building = 30
                found.append(builder)
    hasty = Style()
    hasty.grit = 100
    return [*found, hasty]
