"""The shared planner, with the crew's own judgement of how risky each way to win is."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, NEVER, TURN, Atom
from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.regression import direct
from engine.core.goals.runtime.situations import DRAWS, KILLS, Goals, Hazard
from engine.core.goals.runtime.task import Plan, Step
from engine.core.goals.runtime.ways import Way
from engine.core.runtime.state import State
from engine.intruder.bots.chances import as_chance, scaled, suspicion
from engine.intruder.bots.crew.departures import cannot_be_stopped
from engine.intruder.bots.crew.forecast import EVERY_ONE, Forecast, Forecaster, Hunt
from engine.intruder.bots.crew.limits import Limits
from engine.intruder.bots.goals.exclusions import can_be_staffed
from engine.intruder.bots.goals.facts import KnownPower, NamedFact
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.bots.goals.hunt import Beaten, HuntFluent, InSight, IntrudersLeft
from engine.intruder.bots.goals.places import CrewIn, ItemIn
from engine.intruder.bots.goals.tallies import Countdown, CrewAboard, Deaths, Escaped, Score, Stowed
from engine.intruder.bots.knowledge import ShipKnowledge, keys_aboard
from engine.intruder.bots.restrictions import Restrictions
from engine.intruder.bots.routes import NO_TRAPS
from engine.intruder.bots.style import Style
from engine.intruder.bots.weights.crew import CrewWeights
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import CREW_SIDE, NOWHERE, OFF
from engine.intruder.rules.triggers import ANY_ROLE

# A hunt hangs on dice, so an errand that hangs on none is always likelier.
_BEST_HUNT: Final[i64] = 980
# A hazard that passes within so many turns is no reason to change how the whole game is played.
_PASSING: Final[i64] = 3
# The turns between two meetings with a stalker, if it stalks on one face of the die.
_BETWEEN_MEETINGS: Final[i64] = 12


def tangible(atom: Atom, state: State) -> Atom:
    """The atom itself or, for a score, a named Intruder or a power that is still to get, what leads there."""
    fluent = atom.fluent
    if not isinstance(fluent, (Score, NamedFact, KnownPower)) or atom.holds(state):
        return atom
    means = fluent.means(state, atom)
    return atom if means is None else means


def is_hunt(atom: Atom, state: State) -> bool:
    fluent = atom.fluent
    return isinstance(fluent, HuntFluent) and not atom.holds(state) and fluent.quota(state, atom) > 0


def needs_it_alive(atom: Atom) -> bool:
    fluent = atom.fluent
    if isinstance(fluent, InSight):
        return atom.has_floor()
    return isinstance(fluent, Beaten) and not fluent.killed


def _turns_left_to_hunt(way: Way, state: State) -> i64:
    """This one included."""
    deadline = way.deadline
    for step in way.plan.steps:
        if step.due < deadline and any(is_hunt(tangible(atom, state), state) for atom in step.atoms):
            deadline = step.due_by(deadline, state.turn)
    return deadline - state.turn + 1


def _trap_of(hazard: Hazard) -> i64:
    """The room that nobody at all may enter, or get past, if that is what the hazard comes to."""
    victims = hazard.operator.victims
    throws_out = victims is not None and victims.has_place and not victims.die
    if (hazard.harm >= KILLS or throws_out) and hazard.timing == ANY_TIME and len(hazard.atoms) == 1:
        fluent = hazard.atoms[0].fluent
        if isinstance(fluent, CrewIn) and fluent.role == ANY_ROLE and hazard.atoms[0].low == 1:
            return fluent.room
    return NOWHERE


def _rooms_of(step: Step) -> list[int]:
    fluents = [atom.fluent for atom in step.atoms if atom.has_floor()]
    return [fluent.room for fluent in fluents if isinstance(fluent, (CrewIn, ItemIn)) and fluent.room != NOWHERE]


def _can_be_supplied(step: Step, state: State) -> bool:
    """Whether there are enough of each item to lie in all its rooms at once."""
    wanted: dict[int, int] = {}
    for atom in step.atoms:
        fluent = atom.fluent
        if isinstance(fluent, ItemIn) and atom.has_floor() and fluent.room != NOWHERE and fluent.sealed == 0:
            earlier: i64 = wanted.get(fluent.item, 0)
            if earlier > 0 and not fluent.supply.may_reach(state, earlier + atom.low):
                return False
            wanted[fluent.item] = earlier + atom.low
    return True


def _needs_watching(goals: Goals) -> bool:
    """Whether any move may fire a trigger that matters, or anything but deaths and escapes end the game badly."""
    for goal in goals.task.goals:
        for atom in goal.atoms:
            is_a_toll = isinstance(atom.fluent, (Deaths, Escaped)) and not atom.has_ceiling()
            is_a_toll = is_a_toll or (isinstance(atom.fluent, CrewAboard) and not atom.has_floor())
            if goal.winner != CREW_SIDE and not is_a_toll:
                return True
            if any(len(operator.played) > 0 and not operator.keeps(atom) for operator in goals.task.operators):
                return True
    return len(goals.task.killers) > 0 or any(operator.timing == ANY_TIME for operator in goals.task.operators)


@final
class CrewPlanner(Planner):
    def __init__(self, goals: Goals, ship: ShipKnowledge, weights: CrewWeights, restrictions: Restrictions) -> None:
        super().__init__(goals, CREW_SIDE)
        self.ship = ship
        self.weights = weights
        self.restrictions = restrictions
        self.style = Style(weights)
        self.forecaster = Forecaster(weights)
        self.needs_watching = _needs_watching(goals)
        self.state: State | None = None  # the game, for reading fluents in
        self._perils: list[Hazard] = []
        # What the last forecast was for, since the way that is chosen is asked about twice.
        self._judged: Plan | None = None
        self._limits: Limits | None = None
        self._hunt: Hunt | None = None

    def replan(self, state: State) -> None:
        self.state, self._judged = state, None
        situation = self.goals.situation_in(state)
        self._perils = situation.hazards(CREW_SIDE, None)
        if not self.needs_watching:
            super().replan(state)
            return
        lasting: list[int] = []
        for hazard in self._perils:
            is_for_good = hazard.first_turn <= state.turn and hazard.last_turn >= self.task.last_turn
            if (
                _trap_of(hazard) != NOWHERE
                and hazard.harm >= KILLS
                and is_for_good
                and not self.disarming(hazard, state)
            ):
                lasting.append(_trap_of(hazard))
        self.ship.traps = self.ship.routes.traps(lasting)
        super().replan(state)
        self._disarm_traps(state, lasting)
        self._add_safeguards(state, lasting)
        self.ship.traps = NO_TRAPS

    def _weigh_all(self, plans: list[Plan], state: State, side: i64) -> list[Way]:
        """A loss by deaths alone is in the forecast already, and there is no step to take against it."""
        if plans and plans[0].goal.winner != CREW_SIDE and not self.needs_watching:
            return []
        return super()._weigh_all(plans, state, side)

    def _most_pressing_first(self, steps: list[Step], state: State, side: i64) -> list[Step]:
        """One from whose room no way leads to another's is put off."""
        pressing, routes = super()._most_pressing_first(steps, state, side), self.ship.routes_in(position_of(state))
        if not routes.has_one_way:
            return pressing
        keys, rooms = keys_aboard(position_of(state)), [room for step in steps for room in _rooms_of(step)]
        ranks = [
            (len([goal for goal in rooms for room in _rooms_of(step) if not routes.leads(room, goal, keys)]), place)
            for place, step in enumerate(pressing)
        ]
        return [pressing[place] for _, place in sorted(ranks)]

    def _disarm_traps(self, state: State, lasting: list[int]) -> None:
        """If traps that can be disarmed bar the way to a step, that comes first."""
        traps = [each for each in self.hazards if _trap_of(each) != NOWHERE and self.disarming(each, state)]
        if not traps:
            return
        self.ship.traps = self.ship.routes.traps(lasting + [int(_trap_of(each)) for each in traps])
        time_left = (self.deadline - state.turn + 1) * TURN
        ahead = self.steps + (self.ways[0].plan.later if self.ways else [])
        if not self.steps or any(self._is_barred(step, state, time_left) for step in ahead):
            for trap in traps:
                steps = self.disarming(trap, state)
                if self._time_for(steps[0], state) < NEVER:
                    self.steps = steps + self.steps
                    return

    def _add_safeguards(self, state: State, lasting: list[int]) -> None:
        """If a trap that bars the way is harmless while something else is so, that is brought about and kept up."""
        time_left = (self.deadline - state.turn + 1) * TURN
        for hazard in self.hazards:
            for atom in hazard.atoms if hazard.timing == ANY_TIME else []:
                fluent, safeguard = atom.fluent, hazard.safeguard(atom, CREW_SIDE)
                if safeguard is not None and isinstance(fluent, CrewIn) and atom.low == 1:
                    self.ship.traps = self.ship.routes.traps([*lasting, int(fluent.room)])
                    if any(self._is_barred(step, state, time_left) for step in self.steps):
                        self.steps = [Step(direct(safeguard, 1, self.deadline, ANY_TIME), 1, []), *self.steps]

    def _is_barred(self, step: Step, state: State, time_left: i64) -> bool:
        has_place = any(isinstance(atom.fluent, (CrewIn, ItemIn)) for atom in step.atoms)
        return has_place and self._time_for(step, state) > min(time_left, (step.last_turn - state.turn + 1) * TURN)

    def _time_for(self, step: Step, state: State) -> i64:
        time: i64 = 0
        for atom in step.atoms:
            if not atom.holds(state):
                time = max(time, atom.fluent.cost(state, CREW_SIDE, atom))
        return time

    def is_due(self, step: Step, state: State) -> bool:
        """Whether to set out. Among Intruders it is safer to arrive only just before a step's first turn."""
        turns_early = step.first_turn - state.turn
        return turns_early <= 1 or (turns_early - 2) * TURN <= self._time_for(step, state)

    def limits_for(self, plan: Plan | None, state: State) -> Limits:
        known = self._limits
        if known is not None and plan is not None and plan is self._judged:
            return known
        limits = self._limits_from(self._perils, plan, state)
        if plan is not None:
            limits.keep_hands_aboard(self.ship, plan, state)
        self._judged, self._limits, self._hunt = plan, limits, None
        return limits

    def _limits_from(self, perils: list[Hazard], plan: Plan | None, state: State) -> Limits:
        limits = Limits(position_of(state), self.restrictions)
        for hazard in perils:
            is_passing = hazard.last_turn < min(self.task.last_turn, hazard.first_turn + _PASSING)
            is_near = not is_passing or hazard.first_turn <= state.turn + _PASSING
            is_outrun = plan is not None and plan.goal.last_turn < hazard.first_turn
            if hazard.harm >= DRAWS and is_near and not is_outrun and state.turn <= hazard.last_turn:
                for atom in hazard.atoms:
                    is_own_choice = hazard.harm == DRAWS and isinstance(atom.fluent, (Escaped, CrewAboard))
                    if not is_own_choice and hazard.hangs_on(atom, state):
                        limits.avoid(atom, state)
        if plan is not None:
            limits.respect(self.ship, plan, state)
        return limits

    def _limits_at(self, step: Step, plan: Plan, state: State) -> Limits:
        """Without the hazards that the steps before it put an end to, such as an earlier stage's."""
        before = [each.operator for each in plan.steps[: plan.steps.index(step)]]
        lasting = [
            hazard
            for hazard in self._perils
            if all(each.keeps(atom) for each in before for atom in hazard.operator.atoms)
        ]
        return self._limits_from(lasting, plan, state)

    def hunt_for(self, atom: Atom, limits: Limits, state: State) -> Hunt:
        known = self._hunt
        if known is None or limits is not self._limits:
            fluent = atom.fluent
            assert isinstance(fluent, HuntFluent)
            quota = EVERY_ONE if isinstance(fluent, IntrudersLeft) else fluent.quota(state, atom)
            may_kill = limits.may_kill and not needs_it_alive(atom)
            is_kept = isinstance(fluent, InSight) and limits.may_restrain
            known = self._hunt = Hunt(self.ship, position_of(state), limits, quota, may_kill, is_kept)
        return known

    def forecast(self, hunt: Hunt, way: Way, state: State) -> Forecast:
        return self.forecaster.forecast(hunt, _turns_left_to_hunt(way, state), self.style.impatience)

    def survival(self, way: Way, state: State, side: i64) -> i64:
        if side != CREW_SIDE or way.plan.goal.winner != CREW_SIDE:
            return super().survival(way, state, side)
        limits = self.limits_for(way.plan, state)
        position = position_of(state)
        is_unstoppable = cannot_be_stopped(self.ship, position)
        if is_unstoppable and way.cost > (position.numbers.explodes_at - position.countdown) * TURN:
            return 0
        chance = CERTAIN
        hunts = False
        for step in way.plan.steps:
            if len(step.atoms) > 1 and not (can_be_staffed(step.atoms, position) and _can_be_supplied(step, state)):
                return 0
            for listed in step.atoms:
                if step.is_given and listed in step.needs:
                    continue
                atom = tangible(listed, state)
                if is_hunt(atom, state):
                    chance = chance if hunts else scaled(chance, self._hunt_chance(atom, limits, way, state))
                    hunts = True
                elif not atom.holds(state) and not self._is_allowed(atom, limits, state):
                    then = limits if step in way.plan.ready else self._limits_at(step, way.plan, state)
                    if not self._is_allowed(atom, then, state):
                        return 0
        if hunts and len(way.plan.steps) == 1 and len(way.plan.goal.atoms) == 1:
            return chance
        return scaled(chance, self._errand_chance(way, limits, state))

    def _is_allowed(self, atom: Atom, limits: Limits, state: State) -> bool:
        fluent = atom.fluent
        value = fluent.value(state)
        if isinstance(fluent, Escaped):
            return atom.low - value <= limits.most_escapers
        if isinstance(fluent, CrewAboard):
            return value - atom.high <= limits.most_escapers
        if isinstance(fluent, Countdown):
            return value != OFF or limits.may_arm or self.ship.starts_countdown
        if isinstance(fluent, Deaths):
            return atom.low < limits.fatal_deaths
        if isinstance(fluent, ItemIn) and not limits.may_build and not fluent.supply.is_brought:
            position = position_of(state)
            return self.ship.buildable(position, fluent.item) == 0 or (
                self.ship.stock(position, position.lying, fluent.item) >= atom.low
            )
        return limits.may_stow or not isinstance(fluent, Stowed)

    def _hunt_chance(self, atom: Atom, limits: Limits, way: Way, state: State) -> i64:
        position, fluent = position_of(state), atom.fluent
        hunt = self.hunt_for(atom, limits, state)
        if isinstance(fluent, InSight) and not fluent.controlled and fluent.room == NOWHERE:
            chance = CERTAIN - (hunt.matchups[0].danger if hunt.lives == 1 else 0)
        elif not limits.may_meet:
            return 0
        else:
            forecast = self.forecast(hunt, way, state)
            chance = forecast.chance
            for counter in position.counters:
                if hunt.may_kill and self.ship.has_switch(counter.room):
                    chance = max(chance, scaled(forecast.after_venting, suspicion(position, counter)))
        time_left = _turns_left_to_hunt(way, state) * TURN
        in_time = as_chance(min(10 * CERTAIN, self.weights.haste * time_left // max(TURN, way.cost)))
        return min(_BEST_HUNT, scaled(scaled(chance, in_time), self.style.faith_in_hunt))

    def _errand_chance(self, way: Way, limits: Limits, state: State) -> i64:
        """From the meetings that the crew can expect on the way, and what each death would cost."""
        position, weights = position_of(state), self.weights
        holding: i64 = 0
        summoned: i64 = 0
        first_turn = state.turn
        for step in way.plan.steps:
            if step.atoms:
                holding += max(0, step.turns_held() - 1) * TURN
                summoned += self._summoned_by(step)
            first_turn = max(first_turn, step.first_turn + (0 if step.atoms else step.turns_held() - 1))
        intruders = self.ship.intruders_in_range(position)
        if intruders == 0 and summoned == 0:
            return CERTAIN
        waiting = way.cost if way.plan.length == 0 else min(way.cost, max(0, first_turn - state.turn - 2) * TURN)
        walking = max(0, way.cost - waiting - holding)
        exposure = walking * weights.walking_risk + holding * weights.holding_risk
        if self._has_shelter(position):
            exposure += waiting * weights.waiting_risk // 4
        elif self.ship.is_stalked:  # it finds them, however large the ship
            rooms = self.ship.area * position.numbers.stalks_on // _BETWEEN_MEETINGS
            exposure += waiting * weights.holding_risk * max(rooms, 1)
        else:
            exposure += waiting * weights.waiting_risk
        meetings = scaled(exposure, intruders) // (TURN * self.ship.area) + summoned * weights.summoned_risk
        matchups = self.ship.matchups.ahead(position)
        later = min(len(matchups) - 1, scaled(way.cost, matchups[0].growth) // TURN)
        ruin = max(weights.setback, CERTAIN // max(1, limits.fatal_deaths - position.deaths))
        return CERTAIN - as_chance(min(10 * CERTAIN, scaled(scaled(meetings, matchups[later].danger), ruin)))

    def _summoned_by(self, step: Step) -> i64:
        """The Intruders that triggers bring aboard whenever the step is done."""
        summoned: i64 = 0
        for operator in self.task.operators:
            for change in operator.changes:
                if isinstance(change.fluent, IntrudersLeft) and operator.played and _covers(step, operator.played):
                    summoned += change.amount * (step.times if operator.fired is None else 1)
        return summoned

    def _has_shelter(self, position: Position) -> bool:
        for room in self.ship.routes.shelters:
            if self.ship.is_walkable[room] and self.ship.routes_in(position).opens(room, keys_aboard(position)):
                return True
        return False


def _covers(step: Step, atoms: list[Atom]) -> bool:
    return all(any(own.implies(atom) for own in step.atoms) for atom in atoms)
