"""A scenario that is ready to play: it starts games and hands out bots."""

import json
from functools import cache, cached_property
from pathlib import Path

from engine.core.game import BotSpec, Setup
from engine.core.goals.grounding import goals_of
from engine.core.runtime.chance import Chance
from engine.core.runtime.state import Bot
from engine.core.runtime.tally import Tally
from engine.stealers.bots.expert import DEFAULT_BUDGET, ExpertBot
from engine.stealers.bots.geometry import Geometry
from engine.stealers.bots.goals.domain import DeadlyPlace, StealersDomain, deadly_places
from engine.stealers.bots.goals.roster import Roster
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.obstacles import Terrain
from engine.stealers.bots.random_bot import RandomBot
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.bots.siege.instinct import Instinct
from engine.stealers.bots.standard import StandardBot
from engine.stealers.flatten import flatten
from engine.stealers.measures import measures_of
from engine.stealers.rules.interface import StealersState
from engine.stealers.scenario.model import StealersScenario

INSTINCT = Path(__file__).with_name("instinct.json")


@cache
def learnt_instinct() -> Instinct:
    return Instinct(json.loads(INSTINCT.read_text(encoding="utf-8")))


class StealersSetup(Setup):
    def __init__(self, scenario: StealersScenario) -> None:
        self.measures = measures_of(scenario)
        self._opening = flatten(scenario, self.measures)
        self.tables = self._opening.tables
        self._regions = scenario.regions

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self.tables)

    @cached_property
    def _terrain(self) -> Terrain:
        return Terrain(Geometry(self.tables), self._roster)

    @cached_property
    def _deadly_places(self) -> list[DeadlyPlace]:
        return deadly_places(goals_of(self._domain([]))) if self._regions else []

    def _domain(self, deadly: list[DeadlyPlace]) -> StealersDomain:
        numbers = self.tables.board.numbers
        names = {
            tuple(sorted({numbers[square] for square in region.squares if square in numbers})): region.name
            for region in reversed(self._regions)
        }
        return StealersDomain(self._roster, self._terrain, names, deadly)

    def domain(self) -> StealersDomain:
        return self._domain(self._deadly_places)

    @cached_property
    def lore(self) -> Lore:
        return Lore(self.tables, learnt_instinct())

    def start(self, chance: Chance, *, logged: bool = False, tally: Tally | None = None) -> StealersState:
        return self._opening.start(chance, logged, tally)

    def bot(self, side: int, spec: BotSpec) -> Bot:
        restrictions = Restrictions(self.lore, list(spec.restrictions))
        if spec.name == "random":
            return RandomBot(restrictions)
        if spec.name == "expert":
            return ExpertBot(self.lore, restrictions, spec.budget or DEFAULT_BUDGET)
        return StandardBot(self.lore, restrictions)
