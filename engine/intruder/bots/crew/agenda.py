"""The planner's present steps, sorted into the jobs that the crew know how to do."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import NEVER, TURN, Atom, at_least, at_most
from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.situations import KILLS, UNDOES_PROGRESS, Hazard
from engine.core.goals.runtime.task import Step
from engine.core.goals.runtime.ways import Way
from engine.core.runtime.state import State
from engine.intruder.bots.abilities import ARMS
from engine.intruder.bots.crew.company import with_company_placed
from engine.intruder.bots.crew.departures import (
    cannot_be_stopped,
    chores_first,
    chores_of,
    holder_of,
    is_departure,
    lead_time,
    next_departures,
    present_atoms,
    turns_of_work_first,
)
from engine.intruder.bots.crew.forecast import Forecast
from engine.intruder.bots.crew.planner import CrewPlanner, is_hunt, needs_it_alive, tangible
from engine.intruder.bots.crew.rides import Ride, ride_in
from engine.intruder.bots.goals.enablers import rooms_needed
from engine.intruder.bots.goals.facts import NamedFact, PersonFact, is_a_guess, is_stowing
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.bots.goals.hunt import Beaten, InSight, IntrudersLeft
from engine.intruder.bots.goals.places import CrewIn, ItemIn, is_animal
from engine.intruder.bots.goals.tallies import Countdown, CrewAboard, Deaths, Escaped, Stowed
from engine.intruder.rules.terms import CAGE, DEAD, ESCAPED, HELD_ANIMAL, NO_NAME, NO_ONE, NOWHERE, OFF, THE_DRAWN
from engine.intruder.rules.triggers import ANY_ROLE

_IN_HAND: Final[i64] = 2  # turns, when the countdown must be started for a deadline
_TO_A_SHUTTLE: Final[i64] = 3  # turns that a hunting crew leave themselves to get there


def _staffing_order(atom: Atom) -> int:
    """What can be done and left comes first, then what needs a particular role."""
    fluent = atom.fluent
    if isinstance(fluent, CrewIn):
        return 3 if fluent.role == ANY_ROLE else 2
    return 0 if isinstance(fluent, Countdown) else 1


def _due_at_launch(atoms: list[Atom]) -> list[Atom]:
    return [atom for atom in atoms if isinstance(atom.fluent, (CrewIn, ItemIn, Countdown))]


def _is_a_death(atom: Atom) -> bool:
    fluent = atom.fluent
    return isinstance(fluent, PersonFact) and fluent.test.status == DEAD and atom.has_floor()


def _shows_an_intruder(atom: Atom) -> bool:
    return isinstance(atom.fluent, InSight) and atom.has_floor()


def _named_quarry(atom: Atom, state: State) -> list[int]:
    fluent = atom.fluent
    return [int(fluent.test.name)] if isinstance(fluent, NamedFact) and is_hunt(tangible(atom, state), state) else []


def _hinders_stowing(atom: Atom) -> bool:
    fluent = atom.fluent
    return _is_a_death(atom) or (isinstance(fluent, ItemIn) and (fluent.item == CAGE or is_animal(fluent.item)))


def _lasting_first(atoms: list[Atom], state: State) -> list[Atom]:
    """Stowing needs the cages, animals and people, and a kill cannot be made while a captive is wanted. So those wait.

    A number of deaths waits for those of given people, which count towards it.
    """
    if any(_is_a_death(atom) and not atom.holds(state) for atom in atoms):
        atoms = [atom for atom in atoms if not isinstance(atom.fluent, Deaths)]
    if any(is_stowing(atom, state) for atom in atoms):
        atoms = [atom for atom in atoms if not _hinders_stowing(atom)]
    tallies = [tangible(atom, state) for atom in atoms]
    if any(isinstance(atom.fluent, Beaten) and is_hunt(atom, state) for atom in tallies):
        atoms = [atom for atom in atoms if not isinstance(atom.fluent, InSight)]
    return atoms


def _is_sprung_by(hazard: Hazard, atom: Atom, state: State) -> bool:
    """Whether those who are in a room will set it off by staying."""
    return isinstance(atom.fluent, CrewIn) and atom.has_floor() and atom.holds(state) and hazard.hangs_on(atom, state)


def _turns_left_for(step: Step, way: Way, state: State) -> i64:
    return step.due_by(min(step.last_turn, way.deadline), state.turn) - state.turn + 1


def _captures_first(departure: Step, way: Way, state: State) -> bool:
    """A capture only gets harder as the Intruder grows, so they hunt for as long as the launch can wait."""
    atoms = [tangible(atom, state) for step in way.now if step is not departure for atom in step.atoms]
    is_wanted_alive = any(is_hunt(atom, state) and needs_it_alive(atom) for atom in atoms)
    return is_wanted_alive and _turns_left_for(departure, way, state) > _TO_A_SHUTTLE


@final
class Agenda:
    def __init__(self, planner: CrewPlanner, state: State) -> None:
        self._ship = planner.ship
        self.way: Way | None = planner.ways[0] if planner.ways else None
        way = self.way
        self.limits = planner.limits_for(None if way is None else way.plan, state)
        self.deadline = planner.deadline if way is None else way.deadline
        for step in planner.steps:
            self.deadline = step.due_by(self.deadline, state.turn)
        self.is_hurried = way is not None and way.slack < TURN
        self.is_safe = planner.ship.intruders_in_range(position_of(state)) == 0

        self.hunt: Atom | None = None
        self.forecast: Forecast | None = None
        self.waits_until: i64 = self.deadline  # the turn after which there is no time to wait for growth
        self.takes_alive = False
        self.keeps_captive = False  # one under control is wanted as it is, not frozen or vented
        self.captive_room = NOWHERE

        self.posts: list[Atom] = []  # rooms that must not be left empty
        self.errands: list[Atom] = []  # most pressing first; some may hold already, and must be kept so
        self.next_errands: list[Atom] = []  # of later steps: spare hands may get ready for them
        self.ride: Ride | None = None
        self.escapers: i64 = 0
        self.with_escape: list[Atom] = []  # what must hold when they launch
        self.launch_turn: i64 = 0  # before which it would not count
        self.wants_countdown = False
        self.must_leave: list[int] = []  # people
        self.wanted_name = NO_NAME  # of the counter that they are after

        self._read(planner, state)

    def _read(self, planner: CrewPlanner, state: State) -> None:
        for step in planner.steps:
            if self.is_safe or planner.is_due(step, state):
                if is_departure(self._ship, step, state):
                    self._add_departure(step, state)
                elif not self._is_too_soon(step, state):
                    self._add_step(step, step.atoms, state)
            elif self.way is not None and self.ride is None and self._ship.lifts:  # there may be packing to do first
                ride = ride_in(self._ship, step, self.way.plan, state)
                self.ride = ride if ride is not None and ride.needs_packing() else None
        if self.ride is not None:
            self._add_errands_before(self.ride, state)
        way, hunt = self.way, self.hunt
        if way is not None:
            self._look_ahead_to_leaving(way, state)
        if way is not None and hunt is not None:
            self._foresee(planner, hunt, way, state)
            self._save_for_later(hunt, way, state)
        elif way is not None and self.is_safe:
            self.next_errands = [atom for step in way.plan.later for atom in step.atoms]
        if hunt is None and any(
            isinstance(atom.fluent, Beaten) and atom.head_start is not None for atom in self._atoms_to_come(state)
        ):
            self.limits.may_kill = self.limits.may_freeze = self.limits.may_restrain = False  # it would not count yet
        if planner.needs_watching:
            self._add_posts(planner, state)

    def _add_errands_before(self, ride: Ride, state: State) -> None:
        first = [at_least(animal, 1) for animal in ride.animals if not animal.is_so(state)]
        in_hand = at_least(ItemIn(self._ship, NOWHERE, HELD_ANIMAL), ride.luggage.get(HELD_ANIMAL, 0))
        first += [] if in_hand.holds(state) else [in_hand]
        if ride.arms_first and (not first or position_of(state).countdown != OFF):
            self.wants_countdown = True
            first.append(at_least(Countdown(self._ship), 0))
        self.errands = first + self.errands

    def _is_too_soon(self, step: Step, state: State) -> bool:
        """What is done before its stage begins does not count for it."""
        way = self.way
        is_early = way is not None and way.turns_until(step, state) > 0
        return is_early and any(atom.head_start is not None for atom in step.atoms)

    def _is_time_to_arm(self, departure: Step, way: Way, state: State) -> bool:
        """Whether its deadline allows no more delay, whatever else is still to do."""
        ship, position = self._ship, position_of(state)
        walk = TURN if position.countdown != OFF else Countdown(ship).time_to_reach(position, ARMS, ship.consoles)
        turns_left = _turns_left_for(departure, way, state)
        return walk < NEVER and turns_left <= max(1, (walk + TURN - 1) // TURN) + lead_time(ship) + _IN_HAND

    def _look_ahead_to_leaving(self, way: Way, state: State) -> None:
        """Later departures share this one's shuttle. For a deadline, the countdown runs while other work is done."""
        ship, limits, position = self._ship, self.limits, position_of(state)
        if len(limits.left_behind) == 0 and (limits.has_work_after_launch or limits.most_escapers >= position.aboard()):
            for step in next_departures(ship, way.plan, state):
                self._add_departure(step, state)
        if self.escapers > 0:
            holds_up_launch = len(self.errands) > 0 and position.countdown >= ship.numbers.launch_past
            self.is_hurried = self.is_hurried or holds_up_launch
        elif limits.may_arm and any(
            is_departure(ship, step, state) and self._is_time_to_arm(step, way, state) for step in way.plan.steps
        ):
            self.wants_countdown = True
            if position.countdown == OFF:
                self.errands.append(at_least(Countdown(ship), lead_time(ship)))

    def _add_departure(self, step: Step, state: State) -> None:
        """A launch may end the game, and the countdown will. So its chores come first, unless time forbids that."""
        ship, way, position = self._ship, self.way, position_of(state)
        atoms = present_atoms(ship, step, state)
        if way is not None:
            wait = min(way.turns_until(step, state), step.due_by(NEVER, state.turn) - state.turn)
            turns = max(wait, turns_of_work_first(ship, step, way.plan, state))
            chores = chores_first(ship, step, way.plan, state)
            must_wait = turns > lead_time(ship) or any(is_hunt(tangible(atom, state), state) for atom in chores)
            if chores and not must_wait:
                must_wait = not cannot_be_stopped(ship, position) and not self._is_time_to_arm(step, way, state)
            if must_wait or _captures_first(step, way, state):
                own = [] if self._is_too_soon(step, state) else chores_of(ship, step, state)
                captives = [atom for atom in atoms if _shows_an_intruder(atom) and atom not in own]
                self._add_step(step, own + captives, state)
                return
            self.launch_turn = max(self.launch_turn, state.turn + turns)
            self.with_escape += chores
        self.with_escape += _due_at_launch(atoms)
        self._add_step(step, atoms, state)

    def _add_step(self, step: Step, atoms: list[Atom], state: State) -> None:
        """A hunt takes everyone, so the rest of its step waits."""
        atoms = with_company_placed(self._ship, _lasting_first(atoms, state), state)
        errands: list[Atom] = []
        hunts = False
        for listed in atoms:
            atom = self._with_fate_chosen(tangible(listed, state), state)
            fluent = atom.fluent
            if isinstance(fluent, InSight) and atom.has_floor():
                self.takes_alive = self.keeps_captive = True
                self.captive_room = fluent.room
            if is_hunt(atom, state):
                hunts = True
                if self.hunt is None:
                    self.hunt = atom
                    self.takes_alive = self.takes_alive or needs_it_alive(atom)
                    wins_anyhow = position_of(state).intruders <= 1 and not self._ship.tables.has_stages
                    if isinstance(fluent, Beaten) and not fluent.frozen and not wins_anyhow:
                        self.limits.may_freeze = False
            elif isinstance(fluent, (CrewIn, ItemIn, Countdown)):
                errands.append(atom)
                self.wants_countdown = self.wants_countdown or (isinstance(fluent, Countdown) and atom.low > OFF)
            elif isinstance(fluent, NamedFact) and atom.has_floor() and atom.holds(state):
                if fluent.test.room != NOWHERE and holder_of(fluent, state) != NO_ONE:  # or he would walk off with it
                    errands.append(atom)
            elif not atom.holds(state):
                if isinstance(fluent, (Stowed, Deaths)):
                    errands.append(atom)
                elif isinstance(fluent, NamedFact) and atom.has_floor():
                    errands += self._rescue(atom, fluent, state)
                elif isinstance(fluent, PersonFact) and atom.has_floor():
                    if fluent.test.status == ESCAPED and fluent.test.person != THE_DRAWN:
                        self._must_leave(fluent.test.person)
                    elif _is_a_death(atom) and self._may_kill_off(fluent, step, state):
                        errands.append(atom)
                elif isinstance(fluent, (Escaped, CrewAboard)):
                    value = fluent.value(state)
                    self.escapers = max(self.escapers, max(atom.low - value, value - atom.high))
                    self.with_escape += _due_at_launch(atoms)
        if self.way is not None and self.ride is None and self._ship.lifts and atoms and not hunts:
            ride = self.ride = ride_in(self._ship, step, self.way.plan, state)
            errands += [] if ride is None else ride.riders
        if errands and not hunts:
            self.errands += sorted(errands, key=_staffing_order)

    def _with_fate_chosen(self, atom: Atom, state: State) -> Atom:
        """If either a kill or a capture will do, a later step that counts only one of them has the choice."""
        fluent = atom.fluent
        takes_either = isinstance(fluent, IntrudersLeft) or (isinstance(fluent, Beaten) and fluent.takes_either())
        for later in self._atoms_to_come(state) if takes_either and is_hunt(atom, state) else []:
            tally = later.fluent
            is_choosy = isinstance(tally, Beaten) and not tally.takes_either() and not tally.may_be_brought()
            if is_choosy and later.head_start is None and is_hunt(later, state):
                return later
        return atom

    def _may_kill_off(self, victim: PersonFact, step: Step, state: State) -> bool:
        """Nobody is killed on suspicion."""
        is_known = victim.test.person != THE_DRAWN and not is_a_guess(step, state)
        return is_known and position_of(state).deaths + 1 < self.limits.fatal_deaths

    def _must_leave(self, person: i64) -> None:
        if int(person) not in self.must_leave:
            self.must_leave.append(person)
        self.escapers = max(self.escapers, len(self.must_leave))

    def _rescue(self, atom: Atom, fluent: NamedFact, state: State) -> list[Atom]:
        """It is an errand until it is in the hands of one who need only leave with it."""
        holder = holder_of(fluent, state)
        if holder != NO_ONE and fluent.is_for_shuttle(state):
            self._must_leave(holder)
            return []
        if self.wanted_name != NO_NAME:
            return []
        self.wanted_name = fluent.test.name
        return [atom]

    def _foresee(self, planner: CrewPlanner, atom: Atom, way: Way, state: State) -> None:
        hunt = planner.hunt_for(atom, self.limits, state)
        forecast = self.forecast = planner.forecast(hunt, way, state)
        forecaster = planner.forecaster
        self.waits_until -= forecaster.turns_to_hunt(hunt) + forecaster.turns_to_wait(hunt, forecast.stages_to_wait) - 1

    def _save_for_later(self, hunt: Atom, way: Way, state: State) -> None:
        """One that is to be shown must be left, and a stage counts only those that are beaten after it begins."""
        needed: i64 = max([0] + [int(each.low) for each in self._atoms_to_come(state) if _shows_an_intruder(each)])
        for step in way.plan.later:
            for atom in step.atoms:
                head_start = atom.head_start
                if isinstance(atom.fluent, Beaten) and atom.has_floor() and head_start is not None:
                    needed += atom.low - head_start.value(state)
        if needed > 0 and isinstance(hunt.fluent, Beaten):
            self.limits.most_frozen = max(hunt.low - hunt.fluent.value(state), position_of(state).intruders - needed)
            names = [name for step in way.now for atom in step.atoms for name in _named_quarry(atom, state)]
            if position_of(state).intruders - len(names) <= needed:
                self.limits.quarry_names = names

    def _add_posts(self, planner: CrewPlanner, state: State) -> None:
        way = self.way
        wins_this_turn = way is not None and way.cost <= TURN and way.plan.goal.timing == ANY_TIME
        for hazard in planner.hazards:
            if hazard.harm >= KILLS and (hazard.timing == ANY_TIME or not wins_this_turn):
                for atom in hazard.atoms:
                    is_vacancy = isinstance(atom.fluent, CrewIn) and atom.fluent.value(state) > atom.high
                    if is_vacancy and hazard.hangs_on(atom, state):
                        self.posts.append(at_least(atom.fluent, atom.high + 1))
            if hazard.harm >= UNDOES_PROGRESS and hazard.timing != ANY_TIME and not wins_this_turn:
                for atom in hazard.atoms:
                    is_wanted = any(errand.fluent is atom.fluent for errand in self.errands)
                    if not is_wanted and _is_sprung_by(hazard, atom, state):
                        self.errands.append(at_most(atom.fluent, atom.low - 1))

    def _atoms_to_come(self, state: State) -> list[Atom]:
        way = self.way
        return [] if way is None else [tangible(atom, state) for step in way.plan.steps for atom in step.atoms]

    def will_hunt(self, state: State) -> bool:
        return any(is_hunt(atom, state) for atom in self._atoms_to_come(state))

    def rooms_needed(self, state: State) -> list[int]:
        """Now or later."""
        return [
            room for atom in self._atoms_to_come(state) for rooms in rooms_needed(self._ship, atom) for room in rooms
        ]

    def stages_to_wait(self) -> i64:
        forecast = self.forecast
        return 0 if forecast is None else forecast.stages_to_wait

    def is_plain_hunt(self) -> bool:
        return self.hunt is not None and not self.errands and not self.posts and not self.keeps_captive
