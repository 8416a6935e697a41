"""The verbs of a designer's own items (I25): scanning, sealing a door, and cutting a seal open."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.rules import narration
from engine.intruder.rules.combat import use
from engine.intruder.rules.counters import take_off, turn_up
from engine.intruder.rules.links import links_between
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import DUMMY, LOCKED, NO_ITEM, OPEN, SEALED
from engine.intruder.rules.verb import IN_INTERACTION, IN_MOVEMENT, NOT_NEXT_TO, NextRoom, Operand, Verb, why_not_using


def unseen_within(position: Position, start: i64, distance: i64) -> list[Counter]:
    """The face-down counters at most so many links away, whatever their kind, direction or lock."""
    rooms = position.tables.rooms
    is_near = vec[bool]([False] * len(rooms))
    is_near[start] = True
    edge = vec[i64]([start])
    for _ in range(distance):
        beyond = vec[i64]()
        for room in edge:
            for other in rooms[room].linked:
                if not is_near[other]:
                    is_near[other] = True
                    beyond = append(beyond, other)
        edge = beyond
    return [counter for counter in position.counters if is_near[counter.room] and not counter.face_up]


@final
class _Scanner(Operand):
    def options(self, position: Position, member: Member) -> vec[i64]:
        return position.tables.scanning_items


@final
class Scan(Verb):
    def __init__(self) -> None:
        super().__init__("scan CREW ITEM", IN_INTERACTION, _Scanner())
        self.is_house_rule = True

    def why_not(self, position: Position, member: Member, item: i64, target: i64) -> str | None:
        distance = position.tables.items[item].scans
        if distance == 0:
            return "Nothing can be scanned with {item} (I25)."
        if not member.wields(item):
            return why_not_using(member, item)
        return None if unseen_within(position, member.room, distance) else "No face-down counter is within range (I25)."

    def apply(self, state: GameState, member: Member, item: i64, target: i64) -> None:
        """The counters within its range are turned up, and dummies leave the game."""
        position = state.position
        narration.handles(state, member, "scans with", item)
        for counter in unseen_within(position, member.room, position.tables.items[item].scans):
            turn_up(state, counter)
            if counter.kind == DUMMY:
                take_off(position, counter)
        use(state, member, item)


def sealing_item(position: Position, member: Member) -> i64:
    """The first that he can use, or `NO_ITEM`."""
    for item in position.tables.sealing_items:
        if member.wields(item):
            return item
    return NO_ITEM


@final
class Seal(Verb):
    def __init__(self) -> None:
        super().__init__("seal CREW ROOM", IN_MOVEMENT, NextRoom())
        self.is_house_rule = True

    def cost(self, position: Position, member: Member, room: i64) -> i64:
        return position.numbers.seal_cost

    def why_not(self, position: Position, member: Member, room: i64, target: i64) -> str | None:
        if sealing_item(position, member) == NO_ITEM:
            return "{who} holds nothing that he can seal a door with (I25)."
        if room not in position.tables.rooms[member.room].near:
            return NOT_NEXT_TO
        for link in links_between(position, member.room, room):
            if position.links[link.number] < SEALED:
                return None
        return "The way to {room} is sealed or barred already (I25)."

    def apply(self, state: GameState, member: Member, room: i64, target: i64) -> None:
        position = state.position
        for link in links_between(position, member.room, room):
            position.set_link(link.number, max(SEALED, position.links[link.number]))
        narration.works_on(state, member, "seals the way to", room)
        use(state, member, sealing_item(position, member))


@final
class Unseal(Verb):
    def __init__(self) -> None:
        super().__init__("unseal CREW ROOM", IN_MOVEMENT, NextRoom())
        self.is_house_rule = True

    def cost(self, position: Position, member: Member, room: i64) -> i64:
        return position.numbers.unseal_cost

    def why_not(self, position: Position, member: Member, room: i64, target: i64) -> str | None:
        if room not in position.tables.rooms[member.room].near:
            return NOT_NEXT_TO
        for link in links_between(position, member.room, room):
            if position.links[link.number] == SEALED:
                return None
        return "The way to {room} is not sealed (I25)."

    def apply(self, state: GameState, member: Member, room: i64, target: i64) -> None:
        """Anyone may, from either side. A link that began with a lock is then locked."""
        position = state.position
        for link in links_between(position, member.room, room):
            if position.links[link.number] == SEALED:
                position.set_link(link.number, LOCKED if link.start == LOCKED else OPEN)
        narration.works_on(state, member, "cuts open the way to", room)
