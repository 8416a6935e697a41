"""A scenario made ready to play."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from engine.core.game import BotSpec, Setup, Side
from engine.core.goals.outline import Outline
from engine.core.goals.runtime.planner import Planner
from engine.core.preferences import Shortcuts
from engine.core.runtime.chance import Chance
from engine.core.runtime.state import Bot, State
from engine.core.runtime.tally import Tally
from engine.core.search.random_bot import RandomBot
from engine.core.search.trial_games import TrialGames
from engine.core.weights import fitted_weights
from engine.intruder.bots.crew.planner import CrewPlanner
from engine.intruder.bots.expert import DEFAULT_BUDGET, ExpertCrew
from engine.intruder.bots.goals.domain import IntruderDomain
from engine.intruder.bots.goals.tallies import Escaped
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.bots.restrictions import Restrictions
from engine.intruder.bots.rollouts import DiceByUse
from engine.intruder.bots.standard import StandardCrew
from engine.intruder.bots.weights.crew import CrewWeights
from engine.intruder.flatten import flatten
from engine.intruder.measures import measures_of
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.terms import CREW_SIDE
from engine.intruder.scenario.model import Scenario


class IntruderSetup(Setup):
    def __init__(self, scenario: Scenario, shortcuts: Shortcuts) -> None:
        super().__init__(scenario, shortcuts)
        self.measures = measures_of(scenario)
        self._opening = flatten(scenario, self.measures)
        self.tables = self._opening.tables

    @cached_property
    def _knowledge(self) -> ShipKnowledge:
        return ShipKnowledge(self._opening)

    def start(self, chance: Chance, *, logged: bool = False, tally: Tally | None = None) -> IntruderState:
        return self._opening.start(chance, logged, tally)

    def domain(self) -> IntruderDomain:
        return IntruderDomain(self._knowledge)

    def _crew_planner(self, restrictions: Sequence[str] = (), weights: Mapping[str, int] | None = None) -> CrewPlanner:
        table = CrewWeights(dict(weights or fitted_weights("intruder", "crew")))
        return CrewPlanner(self.goals, self._knowledge, table, Restrictions(list(restrictions)))

    def trial_games(self) -> TrialGames:
        planner = self._crew_planner()
        return TrialGames([StandardCrew(planner)], [planner], self.start)

    def _crew(self, restrictions: Sequence[str] = (), weights: Mapping[str, int] | None = None) -> StandardCrew:
        planner = self._crew_planner(restrictions, weights)
        planner.preferred = self.preference
        return StandardCrew(planner)

    def planner(self, side: int) -> Planner:
        return self._crew_planner() if side == CREW_SIDE else super().planner(side)

    def outlines(self, sides: Sequence[Side], start: State | None = None) -> tuple[Outline, ...]:
        """To the planner a stowaway is no ending, but a chance that an escape fails."""
        crew, intruder = super().outlines(sides, start)
        if self.tables.numbers.stowaway_on > 0 and Escaped(self._knowledge).most > 0:
            intruder = replace(intruder, ways=(*intruder.ways, "if it stows away in a shuttle"))
        tactics = self.remembered.preference  # known once there are bots, and not worth trial games before
        if tactics is not None and tactics.keeps_calm:
            calm = "They keep the countdown running, and stop it in time, so that nobody panics."
            crew = replace(crew, cautions=(*crew.cautions, calm))
        return crew, intruder

    def standard_bot(self, side: int, weights: Mapping[str, int]) -> Bot:
        """With other weights than the fitted ones."""
        return self._crew(weights=weights)

    def common_dice(self, seed: int) -> DiceByUse:
        return DiceByUse(seed)

    def bot(self, side: int, spec: BotSpec) -> Bot:
        if spec.name == "random":
            return RandomBot(Restrictions(list(spec.restrictions)))
        crew = self._crew(spec.restrictions)
        if spec.name == "standard":
            return crew
        return ExpertCrew(crew, self._crew(spec.restrictions), spec.budget or DEFAULT_BUDGET)
