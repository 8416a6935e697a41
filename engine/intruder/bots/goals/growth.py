"""Where only a grown Intruder can be beaten, and a trigger makes it grow, a hunt needs that life stage first."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, NEVER, TURN, Atom, at_least
from engine.core.runtime.state import State
from engine.core.runtime.triggers import AnyHolds, Test
from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.goals.facts import Fact
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.bots.goals.hunt import Beaten, IntrudersLeft, LifeStage
from engine.intruder.bots.goals.supplies import ItemSupply
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.bots.matchups import Matchup
from engine.intruder.rules.terms import AIRLOCK, FREEZER, IMPROVISED

_TO_STRAY: Final[i64] = 20 * TURN


@final
class Strayed(Fact):
    """An Intruder may be where it can be vented or frozen, whatever its life stage."""

    def __init__(self, ship: ShipKnowledge) -> None:
        super().__init__("strayed", ("an Intruder is", "where it can be vented or frozen"), ANYONE, ANYONE)
        self.ship = ship
        self.may_stray = any(ship.has_switch(room) for room in ship.wanders_into())

    def is_so(self, state: State) -> bool:
        position = position_of(state)
        return any(self.ship.has_switch(each.room) and suspicion(position, each) > 0 for each in position.counters)

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        return _TO_STRAY if self.may_stray else NEVER

    def command(self, side: i64, atom: Atom) -> str:
        return f"wait until {self.clause(atom)}"


def _can_be_beaten(ship: ShipKnowledge, stage: i64, may_kill: bool) -> bool:
    matchup = Matchup(ship.start, stage)
    items = [int(IMPROVISED)] + [int(item) for item in ship.tables.real_items if ItemSupply(ship, item).ever() > 0]
    can_carry_off = any(ship.is_in_range[room] for kind in (FREEZER, AIRLOCK) for room in ship.routes.of_kind[kind])
    return any(
        (may_kill and matchup.kills[item] > 0) or (can_carry_off and matchup.subdues[item] > 0) for item in items
    )


def growth_before(ship: ShipKnowledge, atom: Atom) -> list[Test]:
    fluent = atom.fluent
    is_hunt = atom.has_ceiling() if isinstance(fluent, IntrudersLeft) else isinstance(fluent, Beaten) and atom.low > 0
    if not ship.forces_growth or not is_hunt:
        return []
    may_kill = not isinstance(fluent, Beaten) or fluent.killed
    for stage in range(ship.start.stage, len(ship.tables.stages) + 1):
        if _can_be_beaten(ship, stage, may_kill):
            ways: list[Test] = [at_least(LifeStage(ship), stage), at_least(Strayed(ship), 1)]
            return [] if stage == ship.start.stage else [AnyHolds(ways)]
    return []
