"""A ride on a lift that may not run again: who must be in it, and which atoms set it off."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, Atom, at_least
from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.task import Plan, Step
from engine.core.runtime.state import State
from engine.intruder.bots.abilities import ARMS, STOWS
from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.crew.departures import is_departure, lead_time
from engine.intruder.bots.crew.planner import is_hunt
from engine.intruder.bots.goals.facts import NamedFact, is_stowing
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.bots.goals.landings import Landed
from engine.intruder.bots.goals.places import CrewIn, ItemIn, is_animal
from engine.intruder.bots.knowledge import ShipKnowledge, keys_aboard
from engine.intruder.bots.lifts import Lift
from engine.intruder.rules.conditions import CAUGHT, GONE, NamedIs
from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.terms import (
    ANIMAL,
    ANY_ROLE,
    CAGE,
    CAGED_ANIMAL,
    HELD_ANIMAL,
    LAB,
    NOWHERE,
    OFF,
    UNKNOWN,
    WORKSHOP,
)
from engine.intruder.rules.triggers import has_role


def _room_of(atom: Atom) -> i64:
    return atom.fluent.room if isinstance(atom.fluent, (CrewIn, ItemIn)) else NOWHERE


@final
class Ride:
    """`riders` are the atoms that later steps need of the lift's room, and `switches` those that must wait for them.

    Beyond it those steps need `luggage`, so many of each item, and the named `animals`.
    """

    def __init__(self, ship: ShipKnowledge, lift: Lift, step: Step, plan: Plan, state: State) -> None:
        position = position_of(state)
        self.lift = lift
        self._routes, self._keys = ship.routes_in(position), keys_aboard(position)
        self.is_instant = step.timing == ANY_TIME
        self.leaves_when_entered = False
        # Those whom it does not take, or who must work it from outside.
        self.stayers = [int(member.number) for member in position.crew if not has_role(member, lift.role)]
        self.switches: list[Atom] = []
        seats = lift.seats
        spare = CrewIn(ship, NOWHERE, lift.role).value(state)
        for atom in step.atoms:
            fluent, room = atom.fluent, _room_of(atom)
            is_rider = room == lift.start and isinstance(fluent, CrewIn) and fluent.role in (ANY_ROLE, lift.role)
            if is_rider:
                seats = min(seats, atom.high)
                self.leaves_when_entered = self.is_instant
            if room != NOWHERE and atom.has_floor() and not (is_rider and self.is_instant):
                self.switches.append(atom)
                if room != lift.start and isinstance(fluent, CrewIn):
                    spare -= atom.low
                    able = [int(member.number) for member in position.crew if has_role(member, fluent.role)]
                    self.stayers += able if len(able) <= atom.low else []
        self.luggage: dict[int, int] = {}
        self.animals: list[NamedFact] = []
        self._cages_one = False  # beyond it, which takes two
        self.is_for_hunt = False
        self.waits_for_weapons = False  # for the rest of this turn, once someone is sent for one
        self.abilities: list[int] = []  # each is needed of one rider
        self.arms_first = False  # for a shuttle beyond it, if the consoles are not
        self.riders: list[Atom] = []
        for later in plan.later:
            hunts = any(is_hunt(atom, state) for atom in later.atoms)
            for need in later.needs:
                landed = need.fluent
                if isinstance(landed, Landed) and landed.room == lift.end and not need.holds(state):
                    self._note_luggage(ship, later, state)
                    least = 2 if self._cages_one else 1
                    count = min(seats, spare if hunts else max(least, need.low - landed.value(state)))
                    role = lift.role if landed.role == ANY_ROLE else landed.role
                    self.riders.append(at_least(CrewIn(ship, lift.start, role), count))
                    self.is_for_hunt = self.is_for_hunt or hunts
                    if is_departure(ship, later, state) and not ship.starts_countdown:
                        has_console = any(self.is_beyond(console) for console in ship.consoles)
                        is_soon = later is plan.later[0] and step.first_turn <= state.turn + lead_time(ship)
                        self.abilities += [ARMS] if has_console and position.countdown == OFF else []
                        self.arms_first = self.arms_first or (is_soon and not has_console)

    def _note_luggage(self, ship: ShipKnowledge, step: Step, state: State) -> None:
        position = position_of(state)
        for atom in [atom for atom in step.atoms if atom.has_floor()]:
            fluent = atom.fluent
            if is_stowing(atom, state) and any(self.is_beyond(lab) for lab in ship.walkable(LAB)):
                self.abilities.append(STOWS)
                self._note_animals(ship, position, atom.low - position.stowed, 1, isinstance(fluent, NamedFact))
            elif isinstance(fluent, ItemIn) and is_animal(fluent.item) and self.is_beyond(fluent.room):
                self._note_animals(ship, position, atom.low, atom.low if fluent.item == CAGED_ANIMAL else 0, False)
            if isinstance(fluent, NamedFact) and fluent.test.wanted != GONE:
                self.animals.append(NamedFact(ship, NamedIs(fluent.test.name, CAUGHT, NOWHERE)))
            elif isinstance(fluent, ItemIn) and self.is_beyond(fluent.room) and self._must_bring(ship, fluent.item):
                self.luggage[fluent.item] = max(self.luggage.get(fluent.item, 0), atom.low)

    def _note_animals(self, ship: ShipKnowledge, position: Position, amount: i64, cages: i64, is_named: bool) -> None:
        """Those that are not known to be beyond it are taken along, for as long as there may be one to catch."""
        caged = min(amount, ship.stock(position, position.lying, CAGED_ANIMAL)) if cages > 0 else 0
        if caged > 0:
            self.luggage[CAGED_ANIMAL] = caged
        self._cages_one = self._cages_one or (cages > 0 and caged < amount)
        if cages > caged and self._must_bring(ship, CAGE):
            self.luggage[CAGE] = cages - caged
        at_hand = ship.stock(position, position.lying, HELD_ANIMAL)
        for counter in position.counters:
            if counter.kind == ANIMAL and self.is_beyond(counter.room):
                amount -= 1
            elif counter.kind in (ANIMAL, UNKNOWN) and suspicion(position, counter) < CERTAIN:
                at_hand += i64(self._routes.leads(counter.room, self.lift.start, self._keys))
        if not is_named and min(amount - caged, at_hand) > 0:
            self.luggage[HELD_ANIMAL] = min(amount - caged, at_hand)

    def _must_bring(self, ship: ShipKnowledge, item: i64) -> bool:
        """Not what may be caught, built or brought by a trigger on the other side."""
        sources = [int(effect.room) for effect in ship.brought_items if effect.item == item]
        sources += ship.walkable(WORKSHOP) if ship.buildable(ship.start, item) > 0 else []
        return not is_animal(item) and not any(self.is_beyond(room) for room in sources)

    def is_beyond(self, room: i64) -> bool:
        """Whether riders can walk there, and back to where they got out."""
        routes, end = self._routes, self.lift.end
        return room != NOWHERE and routes.leads(end, room, self._keys) and routes.leads(room, end, self._keys)

    def may_take(self, member: Member) -> bool:
        return int(member.number) not in self.stayers and not self.is_beyond(member.room)

    def needs_packing(self) -> bool:
        return self.is_for_hunt or self.arms_first or len(self.luggage) + len(self.animals) > 0


def ride_in(ship: ShipKnowledge, step: Step, plan: Plan, state: State) -> Ride | None:
    """Of two lifts to one room, the step is taken to mean the one that starts in a room of its own."""
    ends = [change.fluent.room for change in step.operator.changes if isinstance(change.fluent, Landed)]
    lifts = [lift for lift in ship.lifts if lift.end in ends and lift.start != NOWHERE and not lift.is_link]
    rooms = [_room_of(atom) for atom in step.atoms]
    for lift in [each for each in lifts if each.start in rooms] or lifts:
        ride = Ride(ship, lift, step, plan, state)
        if ride.riders:
            return ride
    return None
