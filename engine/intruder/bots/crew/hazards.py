"""Where each of the crew may go without setting off a trigger that harms them."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.situations import KILLS, MAY_KILL, Hazard
from engine.core.runtime.state import State
from engine.intruder.bots.goals.places import CrewIn, ItemIn
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import NOWHERE


def _rooms_of(hazard: Hazard) -> list[int]:
    fluents = [atom.fluent for atom in hazard.atoms]
    return [each.room for each in fluents if isinstance(each, (CrewIn, ItemIn)) and each.room != NOWHERE]


def _takes_several(hazard: Hazard) -> bool:
    """Whether no one of the crew could set it off alone."""
    return sum([int(atom.low) for atom in hazard.atoms if isinstance(atom.fluent, CrewIn) and atom.has_floor()]) > 1


def _plays_a_part(member: Member, hazard: Hazard) -> bool:
    """By being where he is."""
    for atom in hazard.atoms:
        fluent = atom.fluent
        if isinstance(fluent, CrewIn) and atom.has_floor() and fluent.room == member.room and fluent.share_of(member):
            return True
    return False


@final
class RoomHazards:
    """Those of the planner's hazards that walking can set off."""

    def __init__(self, hazards: list[Hazard], state: State) -> None:
        self.state = state
        self.hazards = [hazard for hazard in hazards if _rooms_of(hazard)]
        self.any: bool = len(self.hazards) > 0
        self.crowdings = [hazard for hazard in self.hazards if hazard.harm >= KILLS and _takes_several(hazard)]

    def _is_set_off(self, hazard: Hazard, member: Member, room: i64) -> bool:
        """By his being in that room instead of his own."""
        makes_a_difference = False
        for atom in hazard.atoms:
            fluent = atom.fluent
            before = after = fluent.value(self.state)
            if isinstance(fluent, (CrewIn, ItemIn)):
                after += fluent.share_of(member) if fluent.room == room else 0
                after -= fluent.share_of(member) if fluent.room == member.room else 0
            if not atom.admits(after):
                return False
            makes_a_difference = makes_a_difference or not atom.admits(before)
        return makes_a_difference

    def traps_for(self, member: Member, least_harm: i64) -> list[int]:
        """The rooms that he must not even pass through."""
        return [
            room
            for hazard in self.hazards
            if hazard.timing == ANY_TIME and hazard.harm >= least_harm
            for room in _rooms_of(hazard)
            if self._is_set_off(hazard, member, room)
        ]

    def lasting_traps(self, member: Member) -> list[int]:
        """Those that kill, and would still do so if the others made way."""
        return [room for room in self.traps_for(member, KILLS) if not self.is_full(member, room)]

    def no_stopping(self, member: Member) -> list[int]:
        """The rooms in which he would die, or lose the game, by ending a turn."""
        return [room for hazard in self.hazards for room in _rooms_of(hazard) if not self.may_stay(member, room, KILLS)]

    def may_enter(self, member: Member, room: i64) -> bool:
        """A lesser harm is accepted where there is no way round."""
        for hazard in self.hazards:
            if hazard.timing == ANY_TIME and hazard.harm >= KILLS and self._is_set_off(hazard, member, room):
                return False
        return True

    def catches(self, member: Member) -> bool:
        """Whether it would cost a life or the game, if the turn ended with him where he is."""
        for hazard in self.hazards:
            is_due = hazard.timing != ANY_TIME and hazard.harm >= MAY_KILL
            if is_due and all(atom.holds(self.state) for atom in hazard.atoms) and _plays_a_part(member, hazard):
                return True
        return False

    def may_be_crowded(self, room: i64) -> bool:
        return any(int(room) in _rooms_of(hazard) for hazard in self.crowdings)

    def is_full(self, member: Member, room: i64) -> bool:
        """Whether he would be one too many there."""
        return any(self._is_set_off(hazard, member, room) for hazard in self.crowdings)

    def keeps_out(self, bystander: Member, member: Member, room: i64) -> bool:
        return any(_plays_a_part(bystander, each) and self._is_set_off(each, member, room) for each in self.crowdings)

    def may_stay(self, member: Member, room: i64, least_harm: i64) -> bool:
        for hazard in self.hazards:
            if hazard.timing != ANY_TIME and hazard.harm >= least_harm and self._is_set_off(hazard, member, room):
                return False
        return True
