"""Crew movement (I12) and locks (I2).

Each `why_not_…` gives the rule that forbids a move, or "" if none does. `notation` fills in the words in braces.
"""

from typing import Final

from librt.vecs import append, remove
from mypy_extensions import i64

from engine.intruder.rules import narration
from engine.intruder.rules.crew import has_room_for, may_pick_up, put_down, relocate
from engine.intruder.rules.intruders import check_prods
from engine.intruder.rules.position import Counter, Member, Position, placed
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import AIRLOCK, ENGINEER, FLAMETHROWER, FREEZER, PROD, WORKSHOP

_NO_POINTS: Final = "That costs {cost}, and {who} has {points} left (I12)."
NOT_NEXT_TO: Final = "{who} is not next to {room}: no door joins the two rooms (I1)."
NOT_HELD: Final = "{who} does not hold {item}."
FULL_HANDS: Final = "Each carries at most {small} small items, or {beside} small and {large} large (I4)."


def _why_not_enter(position: Position, member: Member, room: i64) -> str:
    if not position.is_next_to(member.room, room):
        return NOT_NEXT_TO
    return "{room} is locked, and a lock stops entry by a door (I2)." if position.is_locked(room) else ""


def why_not_move(position: Position, member: Member, room: i64) -> str:
    return _NO_POINTS if member.points < position.numbers.move_cost else _why_not_enter(position, member, room)


def move(state: GameState, member: Member, room: i64) -> None:
    narration.walks(state, member, room, "moves")
    member.points -= state.position.numbers.move_cost
    relocate(state.position, member, room)
    state.count(state.slots.traffic + room, 1)
    if member.holds(PROD):
        check_prods(state)


def why_not_carry(position: Position, member: Member, intruder: Counter, room: i64) -> str:
    if intruder.room != member.room or not intruder.is_controlled():
        return "Only an Intruder in his own room that is asleep, caged or prodded can be carried (I12)."
    if not intruder.asleep and not intruder.caged and intruder.prodder != member.number:
        return "Only its prodder can carry an Intruder that is neither asleep nor caged (I12)."
    return _NO_POINTS if member.points < position.numbers.carry_cost else _why_not_enter(position, member, room)


def carry(state: GameState, member: Member, intruder: Counter, room: i64) -> None:
    """An Intruder carried to a freezer or an airlock is pushed in, and the carrier stays outside."""
    position = state.position
    pushes = position.kind_of(room) == FREEZER or position.kind_of(room) == AIRLOCK
    narration.carries(state, member, intruder, room, pushes)
    member.points -= position.numbers.carry_cost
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


def why_not_build(position: Position, member: Member, weapon: i64) -> str:
    if member.role != ENGINEER or position.kind_of(member.room) != WORKSHOP:
        return "Only an Engineer in a workshop can build (I12)."
    if weapon != PROD and weapon != FLAMETHROWER:
        return "Only prods and flamethrowers can be built (I12)."
    if position.built[weapon] >= position.numbers.most_built[weapon]:
        return "As many of these have been built as one game allows (I12)."
    return _NO_POINTS if member.points < position.numbers.build_cost else ""


def build(state: GameState, member: Member, weapon: i64) -> None:
    """Work is counted per workshop and kind of weapon, whoever does it. The finished one lies there."""
    position = state.position
    member.points -= position.numbers.build_cost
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


def why_not_take(position: Position, member: Member, item: i64) -> str:
    if placed(member.room, item) not in position.lying:
        return "{who} can take only what lies in his room (I12)."
    if not may_pick_up(position, member, item):
        return "Science never picks up a lethal weapon (I4)."
    if not has_room_for(position, member, item):
        return FULL_HANDS
    return _NO_POINTS if member.points < position.numbers.take_cost else ""


def take(state: GameState, member: Member, item: i64) -> None:
    position = state.position
    member.points -= position.numbers.take_cost
    position.lying = remove(position.lying, placed(member.room, item))
    member.gain(item, 1)
    narration.handles(state, member, "takes", item)


def why_not_drop(position: Position, member: Member, item: i64) -> str:
    if not member.holds(item):
        return NOT_HELD
    return _NO_POINTS if member.points < position.numbers.drop_cost else ""


def drop(state: GameState, member: Member, item: i64) -> None:
    member.points -= state.position.numbers.drop_cost
    member.lose(item)
    narration.handles(state, member, "drops", item)
    put_down(state, member.room, item)
    check_prods(state)


def has_key(position: Position, role: i64, room: i64) -> bool:
    return (position.tables.rooms[room].keys >> role) & 1 != 0


def why_not_unlock(position: Position, member: Member, room: i64) -> str:
    if not position.is_locked(room):
        return "{room} is not locked."
    if not position.is_next_to(member.room, room):
        return NOT_NEXT_TO
    if not has_key(position, member.role, room):
        return "{keys} may unlock {room} (I2)."
    return _NO_POINTS if member.points < position.numbers.unlock_cost else ""


def unlock(state: GameState, member: Member, room: i64) -> None:
    member.points -= state.position.numbers.unlock_cost
    state.position.unlocked = append(state.position.unlocked, room)
    narration.works_on(state, member, "unlocks", room)
