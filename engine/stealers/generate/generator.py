"""Missions for Generate, with the dials that balance them."""

from typing import ClassVar

from engine.core.generator import Draft, Generator
from engine.core.model import Model
from engine.stealers.box.tiles import Box
from engine.stealers.generate.missions import mission
from engine.stealers.generate.stories import STORIES
from engine.stealers.scenario.model import Blips, StealersScenario

_BAG = 20
# For so many blips a turn, the Stealers in the whole bag. Each row takes over where the one before it ends.
_STEALERS_IN_BAG = {1: range(20, 52, 2), 2: range(25, 52, 2), 3: range(34, 52, 2), 4: range(38, 54, 2)}
# Easier than the thinnest bag: reinforcements that run out. Not for objectives that count the dead.
_SHORT_SUPPLIES = (2, 3, 4, 5, 6, 8)
_NEED_STEALERS = ("kill", "exterminate")
_MORE_AT_START = range(1, 7)


def _bag(stealers: int) -> dict[int, int]:
    """Blips of 1, 2 and 3 that hide so many in all."""
    extra = stealers - _BAG
    threes = 2 * extra // 5
    twos = extra - 2 * threes
    return {value: count for value, count in ((1, _BAG - twos - threes), (2, twos), (3, threes)) if count}


def reinforcements(scenario: StealersScenario) -> list[Blips]:
    """From the fewest Stealers a turn to the most. A limited supply lasts as many turns at any rate."""
    blips = scenario.blips
    return [
        blips.replace(per_turn=per_turn, bag=_bag(stealers), total=blips.total and blips.total * per_turn)
        for per_turn, bags in _STEALERS_IN_BAG.items()
        for stealers in bags
    ]


class StealersGenerator(Generator):
    objectives: ClassVar = {goal: story.label for goal, story in STORIES.items()}
    forces: ClassVar = {
        "squad": "One squad of five",
        "team": "A team of three",
        "heavy": "A squad with heavy weapons",
        "two-squads": "Two squads",
    }

    uses_box = True

    def draft(self, seed: int, objective: str, size: str, forces: str, box: Model | None = None) -> Draft:
        scenario = mission(seed, objective, size, forces, box if isinstance(box, Box) else None)
        settings = reinforcements(scenario)
        if objective not in _NEED_STEALERS:
            settings = [*(settings[0].replace(total=total) for total in _SHORT_SUPPLIES), *settings]
        flow = [
            {"blips.per_turn": blips.per_turn, "blips.bag": blips.bag, "blips.total": blips.total} for blips in settings
        ]
        return Draft(scenario, (flow, [{"blips.start": scenario.blips.start + more} for more in _MORE_AT_START]))


GENERATOR = StealersGenerator()
