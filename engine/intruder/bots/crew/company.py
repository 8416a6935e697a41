"""Being alone or with others, where the objectives do not say in which room."""

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, at_least
from engine.core.runtime.state import State
from engine.core.runtime.triggers import UNBOUNDED
from engine.intruder.bots.crew.departures import holder_of
from engine.intruder.bots.goals.facts import NamedFact, PersonFact
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.bots.goals.places import CrewIn, ItemIn
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.rules.conditions import ANY_NUMBER
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import ABOARD, NOWHERE, SHUTTLE_ROOM, THE_DRAWN
from engine.intruder.rules.triggers import ANY_ROLE, as_role, has_role


def _room_for(ship: ShipKnowledge, member: Member, atoms: list[Atom], state: State) -> i64:
    """Where he must be in any case, or else the nearest room that the other atoms leave alone and all can enter."""
    position = position_of(state)
    counted: list[int] = []
    for atom in atoms:
        fluent = atom.fluent
        if isinstance(fluent, CrewIn):
            if has_role(member, fluent.role) and atom.low >= fluent.most:
                return fluent.room
            counted.append(fluent.room)
        elif isinstance(fluent, NamedFact) and atom.has_floor() and fluent.test.room != NOWHERE:
            if holder_of(fluent, state) == member.number:
                return fluent.test.room
            counted.append(fluent.test.room)
    counted += ship.walkable(SHUTTLE_ROOM)  # the others may have to leave by it
    rooms = [room for room in range(ship.routes.size) if room not in counted and not ship.routes.rooms[room].locks]
    walks = [(int(ship.steps_between(position, member.room, room)), room) for room in rooms]
    return min(walks)[1] if walks else member.room


def with_company_placed(ship: ShipKnowledge, atoms: list[Atom], state: State) -> list[Atom]:
    """Each that asks for someone's company becomes two: he is in a room, and so many are there."""
    if any(isinstance(atom.fluent, ItemIn) and not atom.holds(state) for atom in atoms):
        return atoms  # a room that is kept empty could be in a bearer's way
    position = position_of(state)
    placed: list[Atom] = []
    for atom in atoms:
        fluent = atom.fluent
        if isinstance(fluent, PersonFact) and atom.has_floor() and fluent.test.person != THE_DRAWN:
            test = fluent.test
            member = position.crew[test.person]
            if test.status == ABOARD and member.status == ABOARD:
                room = _room_for(ship, member, placed + atoms, state)
                most = UNBOUNDED if test.most == ANY_NUMBER else test.most + 1
                placed.append(at_least(CrewIn(ship, room, as_role(test.person)), 1))
                placed.append(Atom(CrewIn(ship, room, ANY_ROLE), test.least + 1, most))
                continue
        placed.append(atom)
    return placed
