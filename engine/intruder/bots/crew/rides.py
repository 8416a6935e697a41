"""A ride on a lift that may not run again: who must be in it, and which atoms set it off."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, at_least
from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.task import Plan, Step
from engine.core.runtime.state import State
from engine.intruder.bots.crew.planner import is_hunt
from engine.intruder.bots.goals.landings import Landed
from engine.intruder.bots.goals.places import CrewIn, ItemIn
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.bots.lifts import Lift
from engine.intruder.rules.terms import ANY_ROLE, NOWHERE


def _room_of(atom: Atom) -> i64:
    return atom.fluent.room if isinstance(atom.fluent, (CrewIn, ItemIn)) else NOWHERE


@final
class Ride:
    """`riders` are the atoms that later steps need of the lift's room, and `switches` those that must wait for them."""

    def __init__(self, ship: ShipKnowledge, lift: Lift, step: Step, plan: Plan, state: State) -> None:
        self.is_instant = step.timing == ANY_TIME
        self.switches: list[Atom] = []
        seats = lift.seats
        spare = CrewIn(ship, NOWHERE, lift.role).value(state)
        for atom in step.atoms:
            fluent, room = atom.fluent, _room_of(atom)
            is_rider = room == lift.start and isinstance(fluent, CrewIn) and fluent.role in (ANY_ROLE, lift.role)
            if is_rider:
                seats = min(seats, atom.high)
            if room != NOWHERE and atom.has_floor() and not (is_rider and self.is_instant):
                self.switches.append(atom)
                spare -= atom.low if room != lift.start and isinstance(fluent, CrewIn) else 0
        self.riders: list[Atom] = []
        for later in plan.later:
            hunts = any(is_hunt(atom, state) for atom in later.atoms)
            for need in later.needs:
                landed = need.fluent
                if isinstance(landed, Landed) and landed.room == lift.end and not need.holds(state):
                    count = min(seats, spare if hunts else need.low - landed.value(state))
                    role = lift.role if landed.role == ANY_ROLE else landed.role
                    self.riders.append(at_least(CrewIn(ship, lift.start, role), count))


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
