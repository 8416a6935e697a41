"""Crew movement (I12) and locks (I2)."""

from typing import final

from librt.vecs import append, remove, vec
from mypy_extensions import i64

from engine.intruder.rules import narration, terms
from engine.intruder.rules.belongings import give_up, pick_up, receive
from engine.intruder.rules.crew import has_room_for, may_pick_up, put_down, relocate
from engine.intruder.rules.intruders import check_prods
from engine.intruder.rules.links import links_between, way_for, why_no_way
from engine.intruder.rules.position import Member, Position, item_of, placed, room_of
from engine.intruder.rules.state import GameState
from engine.intruder.rules.tables import Link
from engine.intruder.rules.terms import AIRLOCK, FREEZER, LOCKED, WORKSHOP
from engine.intruder.rules.verb import FULL_HANDS, IN_MOVEMENT, NOT_HELD, NOT_NEXT_TO, NOTHING, NextRoom, Operand, Verb


def _why_not_enter(position: Position, member: Member, room: i64, is_carrying: bool) -> str | None:
    if position.tables.has_house_links:
        return why_no_way(position, member, room, is_carrying)
    if not position.is_next_to(member.room, room):
        return NOT_NEXT_TO
    return "{room} is locked, and a lock stops entry by a door (I2)." if position.is_locked(room) else None


@final
class Move(Verb):
    def __init__(self) -> None:
        super().__init__("move CREW ROOM", IN_MOVEMENT, NextRoom())

    def cost(self, position: Position, member: Member, room: i64) -> i64:
        way = way_for(position, member, room, False) if position.tables.has_house_links else None
        return position.numbers.move_cost if way is None else way.link.cost

    def why_not(self, position: Position, member: Member, room: i64, target: i64) -> str | None:
        return self.why_not_paying(position, member, room) or _why_not_enter(position, member, room, False)

    def apply(self, state: GameState, member: Member, room: i64, target: i64) -> None:
        narration.walks(state, member, room, "moves")
        relocate(state.position, member, room)
        state.count(state.slots.traffic + room, 1)
        if member.has_prodded:
            check_prods(state)


@final
class Carry(Verb):
    def __init__(self) -> None:
        super().__init__("carry CREW COUNTER ROOM", IN_MOVEMENT, NextRoom(), terms.MAY_CARRY)

    def cost(self, position: Position, member: Member, what: i64) -> i64:
        return position.numbers.carry_cost

    def why_not(self, position: Position, member: Member, room: i64, target: i64) -> str | None:
        intruder = position.counter(target)
        if intruder.room != member.room or not intruder.is_controlled():
            return "Only an Intruder in his own room that is asleep, caged or prodded can be carried (I12)."
        if not intruder.asleep and not intruder.caged and intruder.prodder != member.number:
            return "Only its prodder can carry an Intruder that is neither asleep nor caged (I12)."
        return self.why_not_paying(position, member, room) or _why_not_enter(position, member, room, True)

    def apply(self, state: GameState, member: Member, room: i64, target: i64) -> None:
        """An Intruder carried to a freezer or an airlock is pushed in, and the carrier stays outside."""
        intruder = state.position.counter(target)
        position = state.position
        pushes = position.kind_of(room) == FREEZER or position.kind_of(room) == AIRLOCK
        narration.carries(state, member, intruder, room, pushes)
        intruder.room = room
        if not pushes:
            relocate(position, member, room)
            state.count(state.slots.traffic + room, 1)
        check_prods(state)


def work_done(position: Position, room: i64, weapon: i64) -> i64:
    turns: i64 = 0
    for work in position.work:
        if work == placed(room, weapon):
            turns += 1
    return turns


@final
class _Buildable(Operand):
    def options(self, position: Position, member: Member) -> vec[i64]:
        return position.tables.buildable_items if member.profile.buildable != 0 else NOTHING


@final
class Build(Verb):
    def __init__(self) -> None:
        super().__init__("build CREW ITEM", IN_MOVEMENT, _Buildable())

    def cost(self, position: Position, member: Member, what: i64) -> i64:
        return position.numbers.build_cost

    def why_not(self, position: Position, member: Member, weapon: i64, target: i64) -> str | None:
        if weapon not in position.tables.buildable_items:
            return "Only {buildable} can be built (I12)."
        if not member.profile.may_build(weapon) or position.kind_of(member.room) != WORKSHOP:
            return "Only {builders}, in a workshop, can build {item} (I12)."
        if position.built[weapon] >= position.numbers.most_built[weapon]:
            return "As many of these have been built as one game allows (I12)."
        return None

    def apply(self, state: GameState, member: Member, weapon: i64, target: i64) -> None:
        """Work is counted per workshop and kind of weapon, whoever does it. The finished one lies there."""
        position = state.position
        done = work_done(position, member.room, weapon)
        if done + 1 < position.numbers.turns_to_build[weapon]:
            position.work = append(position.work, placed(member.room, weapon))
            narration.handles(state, member, "works on", weapon)
            return
        for _ in range(done):
            position.work = remove(position.work, placed(member.room, weapon))
        position.built[weapon] += 1
        put_down(state, member.room, weapon)
        narration.handles(state, member, "finishes", weapon)


@final
class _ItemAtHand(Operand):
    def options(self, position: Position, member: Member) -> vec[i64]:
        here = vec[i64]([item_of(lying) for lying in position.lying if room_of(lying) == member.room])
        if len(here) == 0 and member.small + member.large == 0:
            return NOTHING
        return vec[i64]([item for item in position.tables.real_items if member.holds(item) or item in here])


@final
class Take(Verb):
    def __init__(self) -> None:
        super().__init__("take CREW ITEM", IN_MOVEMENT, _ItemAtHand())

    def cost(self, position: Position, member: Member, what: i64) -> i64:
        return position.numbers.take_cost

    def why_not(self, position: Position, member: Member, item: i64, target: i64) -> str | None:
        if placed(member.room, item) not in position.lying:
            return "{who} can take only what lies in his room (I12)."
        if not may_pick_up(position, member, item):
            return "{role} never picks up a lethal weapon (I4)."
        return FULL_HANDS if not has_room_for(position, member, item) else None

    def apply(self, state: GameState, member: Member, item: i64, target: i64) -> None:
        position = state.position
        tag = pick_up(position, member.room, item)
        receive(position, member, item, tag)
        narration.handles(state, member, "takes", item, tag)


@final
class Drop(Verb):
    def __init__(self) -> None:
        super().__init__("drop CREW ITEM", IN_MOVEMENT, _ItemAtHand())

    def cost(self, position: Position, member: Member, what: i64) -> i64:
        return position.numbers.drop_cost

    def why_not(self, position: Position, member: Member, item: i64, target: i64) -> str | None:
        return NOT_HELD if not member.holds(item) else None

    def apply(self, state: GameState, member: Member, item: i64, target: i64) -> None:
        tag = give_up(state.position, member, item, False)
        narration.handles(state, member, "drops", item, tag)
        put_down(state, member.room, item, tag)
        check_prods(state)


def _why_not_unlock_room(position: Position, member: Member, room: i64) -> str | None:
    if not position.is_locked(room):
        return "{room} is not locked."
    if not position.is_next_to(member.room, room):
        return NOT_NEXT_TO
    return None if position.tables.rooms[room].keys & member.profile.keys else "{keys} may unlock {room} (I2)."


def _locked_links(position: Position, member: Member, room: i64) -> list[Link]:
    links = links_between(position, member.room, room) if room != member.room else []
    return [link for link in links if position.links[link.number] == LOCKED]


@final
class Unlock(Verb):
    def __init__(self) -> None:
        super().__init__("unlock CREW ROOM", IN_MOVEMENT, NextRoom(), terms.MAY_UNLOCK)

    def cost(self, position: Position, member: Member, what: i64) -> i64:
        return position.numbers.unlock_cost

    def why_not(self, position: Position, member: Member, room: i64, target: i64) -> str | None:
        reason = _why_not_unlock_room(position, member, room)
        if reason is None or not position.tables.has_house_links:
            return reason
        for link in _locked_links(position, member, room):
            if link.keys & member.profile.keys:
                return None
            reason = "{who} has no key to the way to {room} (I30)."
        return reason

    def apply(self, state: GameState, member: Member, room: i64, target: i64) -> None:
        """He opens whichever he can of the room's lock and the link's own (I30)."""
        position = state.position
        if _why_not_unlock_room(position, member, room) is None:
            position.unlocked = append(position.unlocked, room)
            narration.works_on(state, member, "unlocks", room)
        if position.tables.has_house_links:
            for link in _locked_links(position, member, room):
                if link.keys & member.profile.keys:
                    position.set_link(link.number, terms.UNLOCKED)
                    narration.works_on(state, member, "unlocks the way to", room)
