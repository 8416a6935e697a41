"""A ride on a lift that may not run again: who must be in it, and which atoms set it off."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, at_least
from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.task import Plan, Step
from engine.core.runtime.state import State
from engine.intruder.bots.crew.departures import is_departure, lead_time
from engine.intruder.bots.crew.planner import is_hunt
from engine.intruder.bots.goals.facts import NamedFact
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.bots.goals.landings import Landed
from engine.intruder.bots.goals.places import CrewIn, ItemIn, is_animal
from engine.intruder.bots.knowledge import ShipKnowledge, keys_aboard
from engine.intruder.bots.lifts import Lift
from engine.intruder.rules.conditions import CAUGHT, GONE, NamedIs
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import ANY_ROLE, NOWHERE, OFF, WORKSHOP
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
        self.is_for_hunt = False
        self.waits_for_weapons = False  # for the rest of this turn, once someone is sent for one
        # For a shuttle beyond it, by where the consoles are.
        self.needs_one_to_arm = False
        self.arms_first = False
        self.riders: list[Atom] = []
        for later in plan.later:
            hunts = any(is_hunt(atom, state) for atom in later.atoms)
            for need in later.needs:
                landed = need.fluent
                if isinstance(landed, Landed) and landed.room == lift.end and not need.holds(state):
                    count = min(seats, spare if hunts else need.low - landed.value(state))
                    role = lift.role if landed.role == ANY_ROLE else landed.role
                    self.riders.append(at_least(CrewIn(ship, lift.start, role), count))
                    self.is_for_hunt = self.is_for_hunt or hunts
                    self._note_luggage(ship, later)
                    if is_departure(ship, later, state) and not ship.starts_countdown:
                        has_console = any(self.is_beyond(console) for console in ship.consoles)
                        is_soon = later is plan.later[0] and step.first_turn <= state.turn + lead_time(ship)
                        self.needs_one_to_arm = has_console and position.countdown == OFF
                        self.arms_first = self.arms_first or (is_soon and not has_console)

    def _note_luggage(self, ship: ShipKnowledge, step: Step) -> None:
        for atom in [atom for atom in step.atoms if atom.has_floor()]:
            fluent = atom.fluent
            if isinstance(fluent, NamedFact) and fluent.test.wanted != GONE:
                self.animals.append(NamedFact(ship, NamedIs(fluent.test.name, CAUGHT, NOWHERE)))
            elif isinstance(fluent, ItemIn) and self.is_beyond(fluent.room) and self._must_bring(ship, fluent.item):
                self.luggage[fluent.item] = max(self.luggage.get(fluent.item, 0), atom.low)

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
