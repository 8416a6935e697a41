"""The planner's present steps, sorted into the jobs that the crew know how to do."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import TURN, Atom, at_least, at_most
from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.situations import KILLS, UNDOES_PROGRESS, Hazard
from engine.core.goals.runtime.task import Step
from engine.core.goals.runtime.ways import Way
from engine.core.runtime.state import State
from engine.intruder.bots.crew.departures import is_departure, lead_time, turns_of_work_first
from engine.intruder.bots.crew.forecast import Forecast
from engine.intruder.bots.crew.planner import CrewPlanner, is_hunt, needs_it_alive, tangible
from engine.intruder.bots.crew.rides import Ride, ride_in
from engine.intruder.bots.goals.enablers import rooms_needed
from engine.intruder.bots.goals.facts import NamedFact, PersonFact
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.bots.goals.hunt import Beaten, InSight
from engine.intruder.bots.goals.places import CrewIn, ItemIn
from engine.intruder.bots.goals.tallies import Countdown, CrewAboard, Deaths, Escaped, Stowed
from engine.intruder.rules.terms import ESCAPED, NO_NAME, NO_ONE, NOWHERE, OFF, THE_DRAWN
from engine.intruder.rules.triggers import ANY_ROLE


def _staffing_order(atom: Atom) -> int:
    """What can be done and left comes first, then what needs a particular role."""
    fluent = atom.fluent
    if isinstance(fluent, CrewIn):
        return 3 if fluent.role == ANY_ROLE else 2
    return 0 if isinstance(fluent, Countdown) else 1


def _is_sprung_by(hazard: Hazard, atom: Atom, state: State) -> bool:
    """Whether those who are in a room will set it off by staying."""
    return isinstance(atom.fluent, CrewIn) and atom.has_floor() and atom.holds(state) and hazard.hangs_on(atom, state)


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
        self.wants_countdown = False
        self.must_leave: list[int] = []  # people
        self.wanted_name = NO_NAME  # of the counter that they are after

        self._read(planner, state)

    def _read(self, planner: CrewPlanner, state: State) -> None:
        for step in planner.steps:
            if (self.is_safe or planner.is_due(step, state)) and not self._is_too_soon(step, state):
                self._add_step(step, state)
        way, hunt = self.way, self.hunt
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

    def _is_too_soon(self, step: Step, state: State) -> bool:
        """What is done before its stage begins does not count for it, and a launch may end the game."""
        way = self.way
        if way is None:
            return False
        turns = way.turns_until(step, state)
        if is_departure(self._ship, step):
            return max(turns, turns_of_work_first(self._ship, step, way.plan, state)) > lead_time(self._ship)
        return turns > 0 and any(atom.head_start is not None for atom in step.atoms)

    def _add_step(self, step: Step, state: State) -> None:
        """A hunt takes everyone, so the rest of its step waits."""
        errands: list[Atom] = []
        hunts = False
        for listed in step.atoms:
            atom = tangible(listed, state)
            fluent = atom.fluent
            if isinstance(fluent, InSight) and atom.has_floor():
                self.takes_alive = self.keeps_captive = True
                self.captive_room = fluent.room
            if is_hunt(atom, state):
                hunts = True
                if self.hunt is None:
                    self.hunt = atom
                    self.takes_alive = self.takes_alive or needs_it_alive(atom)
                    if isinstance(fluent, Beaten) and not fluent.frozen and position_of(state).intruders > 1:
                        self.limits.may_freeze = False
            elif isinstance(fluent, (CrewIn, ItemIn, Countdown)):
                errands.append(atom)
                self.wants_countdown = self.wants_countdown or (isinstance(fluent, Countdown) and atom.low > OFF)
            elif not atom.holds(state):
                if isinstance(fluent, (Stowed, Deaths)):
                    errands.append(atom)
                elif isinstance(fluent, NamedFact) and atom.has_floor():
                    errands += self._rescue(atom, fluent, state)
                elif isinstance(fluent, PersonFact) and atom.has_floor():
                    if fluent.test.status == ESCAPED and fluent.test.person != THE_DRAWN:
                        self._must_leave(fluent.test.person)
                elif isinstance(fluent, (Escaped, CrewAboard)):
                    value = fluent.value(state)
                    self.escapers = max(self.escapers, max(atom.low - value, value - atom.high))
                    self.with_escape = [other for other in step.atoms if isinstance(other.fluent, (CrewIn, ItemIn))]
        if self.way is not None and self.ride is None and self._ship.lifts and not hunts:
            ride = self.ride = ride_in(self._ship, step, self.way.plan, state)
            errands += [] if ride is None else ride.riders
        if errands and not hunts:
            self.errands += sorted(errands, key=_staffing_order)

    def _must_leave(self, person: i64) -> None:
        self.must_leave.append(person)
        self.escapers = max(self.escapers, len(self.must_leave))

    def _rescue(self, atom: Atom, fluent: NamedFact, state: State) -> list[Atom]:
        """It is an errand until it is in the hands of one who need only leave with it."""
        for tag in position_of(state).tags:
            if tag.name == fluent.test.name and tag.holder != NO_ONE and fluent.is_for_shuttle(state):
                self._must_leave(tag.holder)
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
        """A stage counts only the Intruders that are beaten after it begins."""
        needed: i64 = 0
        for step in way.plan.later:
            for atom in step.atoms:
                head_start = atom.head_start
                if isinstance(atom.fluent, Beaten) and atom.has_floor() and head_start is not None:
                    needed += atom.low - head_start.value(state)
        if needed > 0 and isinstance(hunt.fluent, Beaten):
            self.limits.most_frozen = max(hunt.low - hunt.fluent.value(state), position_of(state).intruders - needed)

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
