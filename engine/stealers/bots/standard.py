"""The `standard` bot of either side: the planner says what to do, and the side's policy does it."""

from typing import cast, final

from mypy_extensions import i64

from engine.core.goals.runtime.planner import Planner
from engine.core.runtime.state import Bot, Seat
from engine.core.search.network import Ranker
from engine.stealers.bots.goals.strategy import Strategy
from engine.stealers.bots.knowledge import MissionKnowledge
from engine.stealers.bots.marines.policy import MarinePolicy
from engine.stealers.bots.marines.squad import MarineTools, Squad
from engine.stealers.bots.memory import Memory
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.bots.stealers.policy import StealerPolicy
from engine.stealers.bots.stealers.swarm import StealerTools, Swarm
from engine.stealers.bots.style import USUAL_SPREAD, Style, WeightTable
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.tables import MARINES, STEALERS


class StandardBot(Bot):
    def __init__(self, knowledge: MissionKnowledge, restrictions: Restrictions, table: WeightTable, side: i64) -> None:
        self.knowledge = knowledge
        self.restrictions = restrictions
        self.table = table
        self.rankers = {decision: Ranker(network) for decision, network in table.networks.items()}
        self.planner = Planner(knowledge.goals, side)

    def sit(self, seat: Seat, seed: i64) -> None:
        self.planner.join(seat)
        self.adopt(cast(StealersSeat, seat), self.usual_style(seed), Memory())

    def usual_style(self, seed: i64) -> Style:
        return Style(self.table, seed, USUAL_SPREAD)

    def adopt(self, seat: StealersSeat, style: Style, memory: Memory) -> None:
        """Play on from any position, in this style."""
        raise NotImplementedError


@final
class StandardMarines(StandardBot):
    def __init__(self, knowledge: MissionKnowledge, restrictions: Restrictions, table: WeightTable) -> None:
        super().__init__(knowledge, restrictions, table, MARINES)
        self.tools = MarineTools(knowledge, self.rankers)
        self.policy: MarinePolicy | None = None

    def adopt(self, seat: StealersSeat, style: Style, memory: Memory) -> None:
        self.planner.forget()
        strategy = Strategy(self.planner, seat)
        squad = Squad(self.knowledge, self.restrictions, self.tools, seat, style, strategy.blank())
        self.policy = MarinePolicy(squad, strategy, memory)

    def choose(self) -> i64:
        assert self.policy is not None
        return self.policy.choose()

    def odds_of_winning(self) -> i64:
        assert self.policy is not None
        return self.policy.odds_of_winning()


@final
class StandardStealers(StandardBot):
    def __init__(self, knowledge: MissionKnowledge, restrictions: Restrictions, table: WeightTable) -> None:
        super().__init__(knowledge, restrictions, table, STEALERS)
        self.tools = StealerTools(knowledge, self.rankers)
        self.policy: StealerPolicy | None = None

    def adopt(self, seat: StealersSeat, style: Style, memory: Memory) -> None:
        self.planner.forget()
        strategy = Strategy(self.planner, seat)
        self.policy = StealerPolicy(Swarm(self.knowledge, self.restrictions, self.tools, seat, style, strategy, memory))

    def choose(self) -> i64:
        assert self.policy is not None
        return self.policy.choose()


def standard_bot(knowledge: MissionKnowledge, restrictions: Restrictions, table: WeightTable, side: i64) -> StandardBot:
    if side == MARINES:
        return StandardMarines(knowledge, restrictions, table)
    return StandardStealers(knowledge, restrictions, table)
