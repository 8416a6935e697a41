"""What the crew must not let happen, as numbers that the tactics can use."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, Fluent
from engine.core.goals.runtime.task import Plan, Step
from engine.core.runtime.state import State
from engine.core.runtime.triggers import UNBOUNDED
from engine.intruder.bots.abilities import ARMS, STOWS, can, is_at_hand
from engine.intruder.bots.crew.departures import (
    asks_to_leave,
    chores_of,
    holder_of,
    is_departure,
    is_work_aboard,
    leaving_before,
    outlasts_launch,
    present_atoms,
)
from engine.intruder.bots.goals.enablers import is_an_escape
from engine.intruder.bots.goals.facts import KnownPower, NamedFact, PersonFact, is_a_guess, is_stowing
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.bots.goals.hunt import Beaten, InSight, IntrudersLeft, LifeStage
from engine.intruder.bots.goals.places import CrewIn, ItemIn
from engine.intruder.bots.goals.tallies import Countdown, CrewAboard, Deaths, Escaped, Score, Stowed
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.bots.restrictions import Restrictions
from engine.intruder.rules import conditions, terms
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.terms import NOWHERE
from engine.intruder.rules.triggers import ANY_ROLE, as_role, has_role


def _person_needed(fluent: Fluent) -> i64:
    """The one person who must be alive for it to rise, or `NO_ONE`."""
    if isinstance(fluent, PersonFact) and fluent.test.status != terms.DEAD and fluent.test.person != terms.THE_DRAWN:
        return fluent.test.person
    return fluent.role - as_role(0) if isinstance(fluent, CrewIn) and fluent.role >= as_role(0) else terms.NO_ONE


@final
class Limits:
    def __init__(self, position: Position, restrictions: Restrictions) -> None:
        # The game is lost at so many deaths, after this life stage, and at this box of the countdown.
        self.fatal_deaths: i64 = len(position.crew) - position.escaped - position.absent
        self.last_stage: i64 = len(position.tables.stages)
        self.fatal_box = position.numbers.explodes_at
        self.most_escapers: i64 = 0 if restrictions.no_evacuate else position.aboard() + position.absent
        self.has_work_after_launch = False
        self.most_frozen: i64 = UNBOUNDED  # at once
        self.may_kill = True
        self.may_freeze = not restrictions.no_capture
        self.may_restrain = not restrictions.no_capture
        self.may_meet = True
        self.may_arm = not restrictions.no_evacuate
        self.may_disarm = True
        self.may_build = not restrictions.no_build
        self.may_stow = True
        self.guards_animals = False  # no room is vented or frozen that may hold one
        self.quarry_names: list[int] = []  # if there are any, the other Intruders are needed later
        self.protected_roles = vec[i64]()  # whose last members must not die
        self.left_behind = vec[i64]()  # people who must not get away
        self.guarded_names = vec[i64]()  # of counters that must not be vented or frozen
        self.spared_names = vec[i64]()  # of animals that must not be stowed to make up a number
        self.kept_names = vec[i64]()  # of animals that must not leave by shuttle
        self.reserved = vec[i64]()  # an item for each that the objectives need: it is not used up or given away
        self.shunned = vec[i64]()  # items that must not be brought somewhere

    def protects(self, member: Member) -> bool:
        for role in self.protected_roles:
            if has_role(member, role):
                return True
        return False

    def spares(self, counter: Counter) -> bool:
        """Whether it is, or may be, an Intruder that must be left alone."""
        return len(self.quarry_names) > 0 and int(counter.name) not in self.quarry_names

    def guards_a_name_in(self, position: Position, room: i64) -> bool:
        """Whether one of the guarded counters may be there."""
        for name in self.guarded_names:
            found = conditions.room_of_named(position, name, False)
            is_hidden = found == NOWHERE and position.fates[name] == terms.AT_LARGE
            if found == room or (
                is_hidden and any(each.room == room and not each.face_up for each in position.counters)
            ):
                return True
        return False

    def avoid(self, atom: Atom, state: State) -> None:
        """See that a false atom stays false."""
        value = atom.fluent.value(state)
        if value < atom.low:
            self._keep_below(atom.fluent, atom.low - value, atom.low, position_of(state))
        elif value > atom.high:
            self._keep_above(atom.fluent, value - atom.high, atom.high, position_of(state))

    def respect(self, ship: ShipKnowledge, plan: Plan, state: State) -> None:
        """See that nothing is lost which a plan's steps will need."""
        position = position_of(state)
        for step in plan.steps:
            for atom in present_atoms(ship, step, state):
                fluent = atom.fluent
                value = fluent.value(state)
                if value < atom.low:
                    self._protect_those_needed(ship, atom, step, state)
                if isinstance(fluent, ItemIn):
                    if atom.has_floor():
                        self._reserve(fluent.item, atom.low)
                    continue
                if isinstance(fluent, NamedFact) and atom.has_floor():
                    self._save_animal(fluent, state)
                    continue
                if isinstance(fluent, Countdown) and step not in plan.ready:  # it can be started and stopped at will
                    continue
                is_to_learn = isinstance(fluent, KnownPower) and value < atom.low and not step.is_given
                if is_to_learn and position.intruders == 1:  # with the last one gone, no power is ever drawn
                    self.may_kill = self.may_freeze = False
                if isinstance(fluent, Score) and value < atom.low and not step.is_given:
                    self._save_points(fluent, atom, state)
                if value <= atom.high < UNBOUNDED and not isinstance(fluent, IntrudersLeft):
                    self._keep_below(fluent, atom.high + 1 - value, atom.high + 1, position)
                if value >= atom.low > -UNBOUNDED:
                    self._keep_above(fluent, value - atom.low + 1, atom.low - 1, position)

    def _protect_those_needed(self, ship: ShipKnowledge, atom: Atom, step: Step, state: State) -> None:
        """No trigger says that their deaths lose the game, but it could no longer be won."""
        fluent, position = atom.fluent, position_of(state)
        leaves = asks_to_leave(ship, atom, state)
        if leaves:
            self._protect_the_last(position, terms.MAY_LAUNCH)
        if (leaves or isinstance(fluent, Countdown)) and position.countdown == terms.OFF and not ship.starts_countdown:
            self._protect_the_last(position, ARMS)
        person = _person_needed(fluent)
        if person != terms.NO_ONE and not is_a_guess(step, state):
            self.protected_roles = append(self.protected_roles, as_role(person))

    def _protect_the_last(self, position: Position, ability: i64) -> None:
        able = [member for member in position.crew if is_at_hand(member) and can(member, ability)]
        if len(able) == 1:
            self.protected_roles = append(self.protected_roles, as_role(able[0].number))

    def _save_animal(self, animal: NamedFact, state: State) -> None:
        name = animal.test.name
        if not animal.is_for_lab(state):
            self.spared_names = append(self.spared_names, name)
        if animal.test.wanted == conditions.GONE:
            return
        self.guarded_names = append(self.guarded_names, name)
        if animal.test.wanted not in (conditions.ESCAPED, conditions.RESCUED):
            self.kept_names = append(self.kept_names, name)
            holder = holder_of(animal, state)
            if holder != terms.NO_ONE:
                self.left_behind = append(self.left_behind, holder)
        self._reserve(terms.HELD_ANIMAL, 1)
        self._reserve(terms.CAGED_ANIMAL, 1)

    def _save_points(self, score: Score, atom: Atom, state: State) -> None:
        self.may_kill = self.may_kill and score.can_afford(state, atom, score.killed)
        self.may_freeze = self.may_freeze and score.can_afford(state, atom, score.frozen)
        if score.needs_animals(state, atom):
            self.guards_animals = True
            self._reserve(terms.CAGE, 1)

    def keep_hands_aboard(self, ship: ShipKnowledge, plan: Plan, state: State) -> None:
        """If there is work to do after an escape, no more leave than must, and not those whom that work needs."""
        if not any(is_departure(ship, step, state) for step in plan.steps):
            return
        for step in plan.steps:
            leaving = leaving_before(ship, step, plan, state)
            if is_departure(ship, step, state):
                self._keep_roles(ship, [atom for atom in step.atoms if not is_stowing(atom, state)], state)
            if outlasts_launch(ship, step, state):
                self.most_escapers = min(self.most_escapers, position_of(state).aboard() - 1)
                self.has_work_after_launch = True
            counts_afresh = step in plan.later and any(atom.head_start is not None for atom in step.atoms)
            is_work = is_work_aboard(ship, step, state) or (not step.atoms and step.first_turn > state.turn)
            if leaving > 0 and (is_work or chores_of(ship, step, state) or counts_afresh):
                self.most_escapers = min(self.most_escapers, leaving)
                self.has_work_after_launch = True
                self._keep_roles(ship, step.atoms, state)

    def _keep_roles(self, ship: ShipKnowledge, work: list[Atom], state: State) -> None:
        position = position_of(state)
        for atom in work:
            fluent, person = atom.fluent, _person_needed(atom.fluent)
            if isinstance(fluent, CrewIn) and fluent.role != ANY_ROLE and atom.has_floor():
                self._leave_behind([each for each in position.crew if has_role(each, fluent.role)], atom.low)
            elif person != terms.NO_ONE and atom.has_floor() and not is_an_escape(ship, atom):
                self._leave_behind([position.crew[person]], 1)
            elif is_stowing(atom, state):
                self._leave_behind([each for each in position.crew if can(each, STOWS)], 1)

    def _leave_behind(self, fitting: list[Member], amount: i64) -> None:
        for member in [each for each in fitting if each.status == terms.ABOARD][:amount]:
            self.left_behind = append(self.left_behind, member.number)

    def _reserve(self, item: i64, amount: i64) -> None:
        for _ in range(amount - self.reserved_of(item)):
            self.reserved = append(self.reserved, item)

    def reserved_of(self, item: i64) -> i64:
        amount: i64 = 0
        for each in self.reserved:
            if each == item:
                amount += 1
        return amount

    def _keep_below(self, fluent: Fluent, margin: i64, bound: i64, position: Position) -> None:
        """It must not rise by `margin`, to `bound`."""
        if isinstance(fluent, Deaths):
            self.fatal_deaths = min(self.fatal_deaths, bound)
        elif isinstance(fluent, Escaped):
            self.most_escapers = min(self.most_escapers, margin - 1)
        elif isinstance(fluent, LifeStage):
            self.last_stage = min(self.last_stage, bound - 1)
        elif isinstance(fluent, Countdown):
            self.fatal_box = min(self.fatal_box, bound)
            self.may_arm = self.may_arm and bound > 1
        elif isinstance(fluent, Score):
            self._keep_score(margin, 1, position)
        elif isinstance(fluent, ItemIn):
            self.shunned = append(self.shunned, fluent.item)
        elif isinstance(fluent, PersonFact) and fluent.test.person != terms.THE_DRAWN:
            if fluent.test.status == terms.DEAD:
                self.protected_roles = append(self.protected_roles, as_role(fluent.test.person))
            elif fluent.test.status == terms.ESCAPED:
                self.left_behind = append(self.left_behind, fluent.test.person)
        elif isinstance(fluent, NamedFact):
            self._avert_fate(fluent.test)
        elif margin == 1:
            if isinstance(fluent, Beaten):
                self.may_kill = self.may_kill and not fluent.killed
                self.may_freeze = self.may_freeze and not fluent.frozen
            elif isinstance(fluent, InSight) and fluent.room == NOWHERE:
                self.may_restrain = False
                self.may_meet = self.may_meet and fluent.controlled
            elif isinstance(fluent, Stowed):
                self.may_stow = False

    def _avert_fate(self, test: conditions.NamedIs) -> None:
        if test.wanted == conditions.GONE:
            self.guarded_names = append(self.guarded_names, test.name)
        if test.wanted in (conditions.STOWED, conditions.RESCUED):
            self.spared_names = append(self.spared_names, test.name)
        if test.wanted in (conditions.ESCAPED, conditions.RESCUED):
            self.kept_names = append(self.kept_names, test.name)

    def _keep_above(self, fluent: Fluent, margin: i64, bound: i64, position: Position) -> None:
        """It must not fall by `margin`, to `bound`."""
        if isinstance(fluent, CrewAboard):
            if fluent.role == ANY_ROLE:
                self.fatal_deaths = min(self.fatal_deaths, position.deaths + margin)
            else:
                self._leave_behind([each for each in position.crew if has_role(each, fluent.role)], bound + 1)
                if margin == 1:
                    self.protected_roles = append(self.protected_roles, fluent.role)
            self.most_escapers = min(self.most_escapers, position.aboard() - bound - 1)
        elif isinstance(fluent, Score):
            self._keep_score(margin, -1, position)
        elif isinstance(fluent, IntrudersLeft):
            self.may_kill = self.may_kill and margin > 1
        elif isinstance(fluent, Countdown):
            self.may_disarm = False
        elif isinstance(fluent, ItemIn):
            self._reserve(fluent.item, bound + 1)

    def _keep_score(self, margin: i64, direction: i64, position: Position) -> None:
        numbers = position.numbers
        for_a_death = numbers.death_score * direction
        if for_a_death > 0:
            self.fatal_deaths = min(self.fatal_deaths, position.deaths + (margin + for_a_death - 1) // for_a_death)
        self.may_kill = self.may_kill and numbers.killed_score * direction < margin
        self.may_freeze = self.may_freeze and numbers.frozen_score * direction < margin
        self.may_stow = self.may_stow and numbers.stowed_score * direction < margin
        if numbers.ship_lost_score * direction >= margin:
            self.most_escapers = min(self.most_escapers, position.aboard() - 1)
