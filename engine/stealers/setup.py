"""A scenario that is ready to play: it starts games and hands out bots."""

import json
from functools import cache, cached_property
from pathlib import Path

from engine.core.game import BotSpec, Setup
from engine.core.runtime.chance import Chance
from engine.core.runtime.state import Bot
from engine.core.runtime.tally import Tally
from engine.stealers.bots.expert import DEFAULT_BUDGET, ExpertBot
from engine.stealers.bots.limits import Limits
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.random_bot import RandomBot
from engine.stealers.bots.siege.instinct import Instinct
from engine.stealers.bots.standard import StandardBot
from engine.stealers.rules.match import Match, new_match
from engine.stealers.scenario import StealersScenario
from engine.stealers.tables import board_of, measures_of, mission_of

INSTINCT = Path(__file__).with_name("instinct.json")


@cache
def learnt_instinct() -> Instinct:
    return Instinct(json.loads(INSTINCT.read_text(encoding="utf-8")))


class StealersSetup(Setup):
    def __init__(self, scenario: StealersScenario) -> None:
        board = board_of(scenario)
        self.measures = measures_of(scenario, board)
        self.mission = mission_of(scenario, board, self.measures)

    @cached_property
    def lore(self) -> Lore:
        return Lore(self.mission, learnt_instinct())

    def start(self, chance: Chance, *, logged: bool = False, tally: Tally | None = None) -> Match:
        return new_match(self.mission, chance, logged, tally)

    def bot(self, side: int, spec: BotSpec) -> Bot:
        limits = Limits(self.lore, list(spec.restrictions))
        if spec.name == "random":
            return RandomBot(limits)
        if spec.name == "expert":
            return ExpertBot(self.lore, limits, spec.budget or DEFAULT_BUDGET)
        return StandardBot(self.lore, limits)
