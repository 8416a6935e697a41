"""A scenario that is ready to play: it starts games and hands out bots."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property

from engine.core.game import BotSpec, Setup
from engine.core.goals.grounding import goals_of
from engine.core.goals.runtime.ways import NO_PREFERENCE
from engine.core.preferences import Remembered, Shortcuts
from engine.core.runtime.chance import Chance
from engine.core.runtime.state import Bot
from engine.core.runtime.tally import Tally
from engine.core.search.network import Network
from engine.core.search.random_bot import RandomBot
from engine.core.search.trial_games import TrialGames
from engine.core.weights import Weight, fitted_networks, fitted_weights, read_table, table_path
from engine.stealers.bots.expert import ExpertBot
from engine.stealers.bots.geometry import Geometry
from engine.stealers.bots.goals.domain import DeadlyPlace, StealersDomain, deadly_places
from engine.stealers.bots.knowledge import MissionKnowledge
from engine.stealers.bots.obstacles import Terrain
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.bots.rollouts import DiceByUse, Simulator
from engine.stealers.bots.roster import Roster
from engine.stealers.bots.standard import StandardBot, standard_bot
from engine.stealers.bots.style import WeightRange, WeightTable
from engine.stealers.flatten import flatten
from engine.stealers.measures import measures_of
from engine.stealers.rules.interface import StealersState
from engine.stealers.rules.tables import MARINES, SIDE_IDS, STEALERS
from engine.stealers.scenario.model import StealersScenario

DEFAULT_BUDGET = 125


@cache
def _weights(side: int) -> list[Weight]:
    return read_table(table_path("stealers", SIDE_IDS[side]))


def _weight_table(side: int, values: Mapping[str, int], networks: Mapping[str, Network] | None = None) -> WeightTable:
    ranges = {each.name: WeightRange(values[each.name], each.low, each.high, each.step) for each in _weights(side)}
    return WeightTable(ranges, networks or fitted_networks("stealers", SIDE_IDS[side]))


@cache
def _fitted_table(side: int) -> WeightTable:
    return _weight_table(side, fitted_weights("stealers", SIDE_IDS[side]))


@cache
def _charging_table() -> WeightTable:
    """Many players rush where `standard` Stealers would wait, so expert Marines imagine both.

    These play without networks, which would overrule their zeal.
    """
    zealous = {each.name: each.high for each in _weights(STEALERS) if each.name.rpartition(".")[2] == "zeal"}
    return _weight_table(STEALERS, fitted_weights("stealers", SIDE_IDS[STEALERS]) | zealous | {"network_within": 0})


class StealersSetup(Setup):
    def __init__(self, scenario: StealersScenario, shortcuts: Shortcuts) -> None:
        super().__init__(scenario, shortcuts)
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
    def knowledge(self) -> MissionKnowledge:
        return MissionKnowledge(self._roster, self._terrain, self.goals)

    def start(self, chance: Chance, *, logged: bool = False, tally: Tally | None = None) -> StealersState:
        return self._opening.start(chance, logged, tally)

    @cached_property
    def remembered(self) -> Remembered:
        """With no enemy the planner's times are right, and there is nothing to try."""
        return super().remembered if self._roster.has_stealers else Remembered(NO_PREFERENCE)

    def trial_games(self) -> TrialGames:
        free = Restrictions(self.knowledge, [])
        bots = [standard_bot(self.knowledge, free, _fitted_table(side), side) for side in (MARINES, STEALERS)]
        return TrialGames([*bots], [bot.planner for bot in bots], self.start)

    def _bot(self, table: WeightTable, side: int, restrictions: Sequence[str] = ()) -> StandardBot:
        bot = standard_bot(self.knowledge, Restrictions(self.knowledge, list(restrictions)), table, side)
        bot.planner.preferred = self.preference
        return bot

    def standard_bot(
        self, side: int, weights: Mapping[str, int], networks: Mapping[str, Network] | None = None
    ) -> StandardBot:
        """With other weights than the fitted ones."""
        return self._bot(_weight_table(side, weights, networks), side)

    def common_dice(self, seed: int) -> DiceByUse:
        return DiceByUse(seed)

    def bot(self, side: int, spec: BotSpec) -> Bot:
        if spec.name == "random":
            return RandomBot(Restrictions(self.knowledge, list(spec.restrictions)))
        bot = self._bot(_fitted_table(side), side, spec.restrictions)
        if spec.name == "standard":
            return bot
        double = self._bot(_fitted_table(side), side, spec.restrictions)
        tables = [_fitted_table(MARINES)] if side == STEALERS else [_fitted_table(STEALERS), _charging_table()]
        rivals = [self._bot(table, 1 - side) for table in tables]
        return ExpertBot(bot, Simulator(double, rivals, self.start), spec.budget or DEFAULT_BUDGET)
