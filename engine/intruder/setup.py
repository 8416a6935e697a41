"""A scenario made ready to play."""

from engine.core.game import BotSpec, Setup
from engine.core.runtime.chance import Chance
from engine.core.runtime.state import Bot
from engine.core.runtime.tally import Tally
from engine.intruder.aims import aims_of
from engine.intruder.bots.expert import DEFAULT_BUDGET, ExpertCrew
from engine.intruder.bots.goals.domain import IntruderDomain
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.bots.random_crew import RandomCrew
from engine.intruder.bots.restrictions import Restrictions
from engine.intruder.bots.routes import Routes
from engine.intruder.bots.standard import StandardCrew
from engine.intruder.flatten import flatten
from engine.intruder.measures import measures_of
from engine.intruder.rules.interface import IntruderState
from engine.intruder.scenario.model import Scenario


class IntruderSetup(Setup):
    def __init__(self, scenario: Scenario) -> None:
        self.measures = measures_of(scenario)
        self._opening = flatten(scenario, self.measures)
        self.tables = self._opening.tables
        self._routes = Routes(self.tables)
        self._aims = aims_of(scenario)

    def start(self, chance: Chance, *, logged: bool = False, tally: Tally | None = None) -> IntruderState:
        return self._opening.start(chance, logged, tally)

    def domain(self) -> IntruderDomain:
        return IntruderDomain(ShipKnowledge(self._opening))

    def bot(self, side: int, spec: BotSpec) -> Bot:
        restrictions = Restrictions(*(f"no-{what}" in spec.restrictions for what in ("capture", "build", "evacuate")))
        if spec.name == "random":
            return RandomCrew(restrictions)
        crew = StandardCrew(self._routes, self._aims, restrictions)
        if spec.name == "standard":
            return crew
        return ExpertCrew(crew, StandardCrew(self._routes, self._aims, restrictions), spec.budget or DEFAULT_BUDGET)
