"""What all of Intruder's fluents share."""

from typing import Final, cast

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import NEVER, Atom, Fluent
from engine.core.runtime.state import State
from engine.core.runtime.triggers import AllHold, Quantity, Test
from engine.intruder.bots.abilities import can
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ABOARD, CREW_SIDE, NOWHERE

# As the `most` of something that a trigger may bring again and again.
COUNTLESS: Final[i64] = 100_000


def position_of(state: State) -> Position:
    return cast(GameState, state).position


def counted(atom: Atom, one: str, many: str) -> str:
    """The atom's bounds before a noun: "at least 2 animals"."""
    bound = atom.high if atom.has_ceiling() else atom.low
    return f"no {one}" if bound == 0 else f"{atom.amount()} {one if bound == 1 else many}"


class ShipFluent(Fluent):
    """A number that one of the rules' conditions reads. One that belongs to a room has it as its `room`."""

    def __init__(
        self, ship: ShipKnowledge, quantity: Quantity, key: str, most: i64, raised_by: i64, lowered_by: i64
    ) -> None:
        super().__init__(key, 0, most, raised_by, lowered_by)
        self.ship = ship
        self.quantity = quantity
        self.room: i64 = NOWHERE

    def value(self, state: State) -> i64:
        return self.quantity.value(state)

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        value = self.value(state)
        if value < atom.low:
            return min(NEVER, self.time_to_raise(position_of(state), atom.low - value))
        return min(NEVER, self.time_to_lower(position_of(state), value - atom.high))

    def time_to_raise(self, position: Position, amount: i64) -> i64:
        return NEVER

    def time_to_lower(self, position: Position, amount: i64) -> i64:
        return NEVER

    def precondition(self, atom: Atom) -> Test:
        """What a trigger may have to supply first."""
        return AllHold([])

    def implied(self, atom: Atom) -> list[Atom]:
        return []

    def share_of(self, member: Member) -> i64:
        """What he adds to it by standing in its room."""
        return 0

    def command(self, side: i64, atom: Atom) -> str:
        return self.task_for_crew(atom) if side == CREW_SIDE else f"wait until {self.clause(atom)}"

    def task_for_crew(self, atom: Atom) -> str:
        return f"see that {self.clause(atom)}"

    def where(self) -> str:
        return "aboard" if self.room == NOWHERE else f"in {self.room_title()}"

    def room_title(self) -> str:
        return self.ship.tables.rooms[self.room].title

    def time_to_reach(self, position: Position, ability: i64, rooms: list[int]) -> i64:
        """For the nearest of those with an ability to get to one of these rooms."""
        least = NEVER
        for member in position.crew:
            if member.status == ABOARD and can(member, ability):
                for room in rooms:
                    least = min(least, self.ship.walking_time(position, member, room))
        return least
