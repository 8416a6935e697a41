"""Fluents of the Intruders: how many are left, beaten or in sight, and their life stage."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, CERTAIN, NEVER, TURN, Atom, at_least, at_most
from engine.core.runtime.state import NOBODY, State
from engine.core.runtime.triggers import AllHold, Test
from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.goals.fluent import COUNTLESS, ShipFluent, counted, position_of
from engine.intruder.bots.goals.supplies import IntruderSupply, WeaponSupply
from engine.intruder.bots.knowledge import ShipKnowledge, keys_aboard, offspring_left
from engine.intruder.bots.routes import FAR, access_of
from engine.intruder.rules import terms
from engine.intruder.rules import triggers as run
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import ABOARD, CREW_SIDE, FACES, INTRUDER, NOWHERE

_TIME_TO_SEARCH: Final[i64] = TURN // 2  # for each further counter that may be the one
_TIME_TO_FIGHT: Final[i64] = TURN
_TIME_TO_COME_OUT: Final[i64] = 6 * TURN  # for one that is where nobody can walk


def _at_start(ship: ShipKnowledge) -> i64:
    return ship.opening.intruders + len([each for each in ship.opening.placings if each.kind == INTRUDER])


def _ever(ship: ShipKnowledge) -> i64:
    """The most Intruders that a game can see."""
    if any(effect.kind == INTRUDER for effect in ship.brought_counters):
        return COUNTLESS
    return max(_at_start(ship), ship.numbers.most_intruders if ship.grants_multiplying else offspring_left(ship.start))


def search_time(ship: ShipKnowledge, position: Position) -> i64:
    """Until the crew can expect to have found an Intruder."""
    nearest = FAR
    suspects: i64 = 0
    for member in position.crew:
        if member.status == ABOARD:
            steps = ship.routes_in(position).to(member.room, access_of(keys_aboard(position), ship.traps))
            for counter in position.counters:
                if suspicion(position, counter) > 0:
                    nearest = min(nearest, steps[counter.room])
                    suspects += 1
            break
    others = max(0, suspects - position.intruders) * _TIME_TO_SEARCH // max(1, position.intruders)
    return min(ship.time_for(nearest), _TIME_TO_COME_OUT) + others


class HuntFluent(ShipFluent):
    """One that the crew change by hunting."""

    def quota(self, state: State, atom: Atom) -> i64:
        """How many more Intruders they must deal with, for a false atom."""
        return atom.low - self.value(state)

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        quota, position = self.quota(state, atom), position_of(state)
        if quota <= 0:
            return TURN
        return (
            NEVER if self.chance(state, side, atom) == 0 else search_time(self.ship, position) + quota * _TIME_TO_FIGHT
        )

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        """That there are enough within reach. The bots' forecast judges the fight."""
        quota, position = self.quota(state, atom), position_of(state)
        if quota <= 0 or self.may_be_brought():
            return CERTAIN
        found = self.ship.intruders_in_range(position)
        if found > 0 and quota > position.intruders:
            return CERTAIN // 2 if quota <= position.intruders + offspring_left(position) else i64(0)
        return max(0, min(CERTAIN, found - (quota - 1) * CERTAIN))

    def may_be_brought(self) -> bool:
        return False


@final
class IntrudersLeft(HuntFluent):
    def __init__(self, ship: ShipKnowledge) -> None:
        raised_by = ANYONE if offspring_left(ship.start) > 0 or ship.grants_multiplying else NOBODY
        super().__init__(ship, run.IntrudersLeft(), "Intruders left", _ever(ship), raised_by, CREW_SIDE)
        self.start = _at_start(ship)

    def quota(self, state: State, atom: Atom) -> i64:
        return self.value(state) - atom.high

    def precondition(self, atom: Atom) -> Test:
        return WeaponSupply(self.ship).at_least(1) if atom.has_ceiling() else AllHold([])

    def implied(self, atom: Atom) -> list[Atom]:
        return [at_least(Beaten(self.ship, True, True), self.start - atom.high)] if atom.high < self.start else []

    def clause(self, atom: Atom) -> str:
        return f"{counted(atom, 'Intruder is', 'Intruders are')} left"

    def task_for_crew(self, atom: Atom) -> str:
        return "kill or freeze every Intruder" if atom.high == 0 else f"see that {self.clause(atom)}"


@final
class Beaten(HuntFluent):
    """Those that are killed (or vented), frozen, or either."""

    def __init__(self, ship: ShipKnowledge, killed: bool, frozen: bool) -> None:
        self.killed = killed
        self.frozen = frozen
        self.fate = "killed or frozen" if killed and frozen else "killed" if killed else "frozen"
        self.supply = IntruderSupply(ship)
        has_freezer = any(ship.is_in_range[room] for room in ship.routes.of_kind[terms.FREEZER])
        most = min(_ever(ship), self.supply.ever()) if killed or has_freezer else i64(0)
        super().__init__(ship, run.Beaten(killed, frozen), f"Intruders {self.fate}", most, CREW_SIDE, NOBODY)

    def takes_either(self) -> bool:
        return self.killed and self.frozen

    def may_be_brought(self) -> bool:
        return self.supply.is_brought

    def precondition(self, atom: Atom) -> Test:
        if not atom.has_floor():
            return AllHold([])
        return AllHold([self.supply.at_least(atom.low), WeaponSupply(self.ship).at_least(1)])

    def implied(self, atom: Atom) -> list[Atom]:
        if atom.low <= 0:
            return []
        left = at_most(IntrudersLeft(self.ship), _ever(self.ship) - atom.low)
        return [left] if self.takes_either() else [left, at_least(Beaten(self.ship, True, True), atom.low)]

    def clause(self, atom: Atom) -> str:
        return f"{counted(atom, 'Intruder is', 'Intruders are')} {self.fate}"

    def task_for_crew(self, atom: Atom) -> str:
        verb = "kill or freeze" if self.takes_either() else "kill" if self.killed else "freeze"
        return f"{verb} {'an Intruder' if atom.low == 1 else counted(atom, 'Intruder', 'Intruders')}"


@final
class InSight(HuntFluent):
    """Those that are face up, or under control, in a room or anywhere."""

    def __init__(self, ship: ShipKnowledge, room: i64, controlled: bool) -> None:
        self.controlled = controlled
        self.how = "under control" if controlled else "face up"
        self.supply = IntruderSupply(ship)
        key = f"Intruders {self.how} in {room}"
        super().__init__(ship, run.InSight(room, controlled), key, _ever(ship), ANYONE, ANYONE)
        self.room = room

    def may_be_brought(self) -> bool:
        return self.supply.is_brought

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        """Carrying takes someone a whole turn for each room."""
        time, position = super().cost(state, side, atom), position_of(state)
        if self.room == NOWHERE or self.quota(state, atom) <= 0:
            return time
        haul = FAR if position.intruders > 0 and not self.supply.is_brought else i64(0)
        for counter in position.counters:
            if suspicion(position, counter) > 0:
                haul = min(haul, self.ship.steps_between(position, counter.room, self.room))
        return NEVER if haul == FAR else min(NEVER, time + haul * TURN // min(2, max(1, position.aboard())))

    def precondition(self, atom: Atom) -> Test:
        is_shown = any(each.kind == INTRUDER and each.face_up for each in self.ship.opening.placings)
        is_shown = is_shown or any(
            effect.face_up and not self.ship.is_in_range[effect.room] for effect in self.ship.brought_counters
        )
        return AllHold([]) if is_shown else self.supply.at_least(atom.low)

    def implied(self, atom: Atom) -> list[Atom]:
        is_narrow = self.controlled or self.room != NOWHERE
        wider = [at_least(InSight(self.ship, NOWHERE, False), atom.low)] if is_narrow else []
        return [at_least(IntrudersLeft(self.ship), atom.low), *wider] if atom.low > 0 else []

    def clause(self, atom: Atom) -> str:
        return f"{counted(atom, 'Intruder is', 'Intruders are')} {self.how} {self.where()}"

    def task_for_crew(self, atom: Atom) -> str:
        if not atom.has_floor():
            return f"see that {self.clause(atom)}"
        whom = "an Intruder" if atom.low == 1 else counted(atom, "Intruder", "Intruders")
        if self.room != NOWHERE:
            return f"bring {whom} to {self.room_title()}"
        return f"get {whom} under control" if self.controlled else f"find {whom}"


@final
class LifeStage(ShipFluent):
    def __init__(self, ship: ShipKnowledge) -> None:
        last = ship.start.stage
        while last < len(ship.tables.stages) and (ship.forces_growth or ship.tables.stages[last - 1].grows_on > 0):
            last += 1
        super().__init__(ship, run.LifeStage(), "life stage", last, ANYONE, NOBODY)
        self.least = self.start = ship.start.stage
        self.gradual = not ship.forces_growth

    def time_to_raise(self, position: Position, amount: i64) -> i64:
        time: i64 = 0
        for stage in range(position.stage, position.stage + amount):
            if stage >= self.most or self.ship.tables.stages[stage - 1].grows_on == 0:
                return NEVER
            time += FACES * TURN // self.ship.tables.stages[stage - 1].grows_on
        return time

    def clause(self, atom: Atom) -> str:
        return f"the life stage is {atom.amount()}"

    def task_for_crew(self, atom: Atom) -> str:
        return f"hold out until life stage {atom.low}" if atom.has_floor() else f"finish by life stage {atom.high}"
