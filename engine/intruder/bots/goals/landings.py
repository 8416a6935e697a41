"""What a lift that is no link means to the planner: the rooms beyond it need a ride first."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, Change, Fluent, at_least
from engine.core.runtime.state import NOBODY, State
from engine.core.runtime.triggers import Test
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.bots.knowledge import ShipKnowledge, keys_aboard
from engine.intruder.bots.lifts import Lift
from engine.intruder.rules.terms import ABOARD, ANY_ROLE
from engine.intruder.rules.triggers import as_role, has_role


@final
class Landed(Fluent):
    """Those of a role who can walk to the room where a lift ends."""

    def __init__(self, ship: ShipKnowledge, room: i64, role: i64) -> None:
        super().__init__(f"crew {role} landed at {room}", 0, len(ship.start.crew), NOBODY, NOBODY)
        self.ship = ship
        self.room = room
        self.role = role

    def value(self, state: State) -> i64:
        position = position_of(state)
        routes = self.ship.routes_in(position)
        aboard = [each for each in position.crew if each.status == ABOARD and has_role(each, self.role)]
        return len([each for each in aboard if routes.leads(each.room, self.room, keys_aboard(position))])

    def clause(self, atom: Atom) -> str:
        return f"{atom.amount()} of the crew can get to {self.ship.tables.rooms[self.room].title}"


def landings_by(ship: ShipKnowledge, lift: Lift) -> list[Change]:
    """As if all were there whom it can take. The crew see to it that enough are."""
    riders = [member for member in ship.start.crew if has_role(member, lift.role)]
    roles = {int(role) for member in riders for role in (ANY_ROLE, member.role, as_role(member.number))}
    return [Change(Landed(ship, lift.end, role), min(lift.seats, len(riders)), True) for role in sorted(roles)]


def rides_to(ship: ShipKnowledge, room: i64, role: i64, count: i64) -> list[Test]:
    """Any one of these lets so many get to a room. Empty if they can walk there from where they come aboard."""
    routes, keys = ship.routes, keys_aboard(ship.start)
    starts = [int(member.room) for member in ship.start.crew if member.status == ABOARD]
    starts += [int(effect.room) for effect in ship.newcomers]
    if not ship.landings or any(routes.leads(start, room, keys) for start in starts):
        return []
    return [at_least(Landed(ship, end, role), count) for end in ship.landings if routes.leads(end, room, keys)]
