"""Crew movement (I12) and locks (I2).

Each `why_not_…` gives the rule that forbids a move, or "" if none does. `notation` fills in the words in braces.
"""

from typing import Final

from librt.vecs import append, remove
from mypy_extensions import i64

from engine.intruder.rules import story
from engine.intruder.rules.board import Board, Counter, Member, placed
from engine.intruder.rules.crew import has_room_for, may_pick_up, put_down, relocate
from engine.intruder.rules.hunt import Hunt
from engine.intruder.rules.intruders import check_prods
from engine.intruder.rules.terms import AIRLOCK, ENGINEER, FLAMETHROWER, FREEZER, PROD, WORKSHOP

_NO_POINTS: Final = "That costs {cost}, and {who} has {points} left (I12)."
NOT_NEXT_TO: Final = "{who} is not next to {room}: no door joins the two rooms (I1)."
NOT_HELD: Final = "{who} does not hold {item}."
FULL_HANDS: Final = "Each carries at most {small} small items, or {beside} small and {large} large (I4)."


def _why_not_enter(board: Board, member: Member, room: i64) -> str:
    if not board.is_next_to(member.room, room):
        return NOT_NEXT_TO
    return "{room} is locked, and a lock stops entry by a door (I2)." if board.is_locked(room) else ""


def why_not_move(board: Board, member: Member, room: i64) -> str:
    return _NO_POINTS if member.points < board.numbers.move_cost else _why_not_enter(board, member, room)


def move(hunt: Hunt, member: Member, room: i64) -> None:
    story.walks(hunt, member, room, "moves")
    member.points -= hunt.board.numbers.move_cost
    relocate(hunt.board, member, room)
    hunt.count(hunt.slots.traffic + room, 1)
    if member.holds(PROD):
        check_prods(hunt)


def why_not_carry(board: Board, member: Member, intruder: Counter, room: i64) -> str:
    if intruder.room != member.room or not intruder.is_controlled():
        return "Only an Intruder in his own room that is asleep, caged or prodded can be carried (I12)."
    if not intruder.asleep and not intruder.caged and intruder.prodder != member.number:
        return "Only its prodder can carry an Intruder that is neither asleep nor caged (I12)."
    return _NO_POINTS if member.points < board.numbers.carry_cost else _why_not_enter(board, member, room)


def carry(hunt: Hunt, member: Member, intruder: Counter, room: i64) -> None:
    """An Intruder carried to a freezer or an airlock is pushed in, and the carrier stays outside."""
    board = hunt.board
    pushes = board.kind_of(room) == FREEZER or board.kind_of(room) == AIRLOCK
    story.carries(hunt, member, intruder, room, pushes)
    member.points -= board.numbers.carry_cost
    intruder.room = room
    if not pushes:
        relocate(board, member, room)
        hunt.count(hunt.slots.traffic + room, 1)
    check_prods(hunt)


def work_done(board: Board, room: i64, weapon: i64) -> i64:
    turns: i64 = 0
    for work in board.work:
        if work == placed(room, weapon):
            turns += 1
    return turns


def why_not_build(board: Board, member: Member, weapon: i64) -> str:
    if member.role != ENGINEER or board.kind_of(member.room) != WORKSHOP:
        return "Only an Engineer in a workshop can build (I12)."
    if weapon != PROD and weapon != FLAMETHROWER:
        return "Only prods and flamethrowers can be built (I12)."
    if board.built[weapon] >= board.numbers.most_built[weapon]:
        return "As many of these have been built as one game allows (I12)."
    return _NO_POINTS if member.points < board.numbers.build_cost else ""


def build(hunt: Hunt, member: Member, weapon: i64) -> None:
    """Work is counted per workshop and kind of weapon, whoever does it. The finished one lies there."""
    board = hunt.board
    member.points -= board.numbers.build_cost
    done = work_done(board, member.room, weapon)
    if done + 1 < board.numbers.turns_to_build[weapon]:
        board.work = append(board.work, placed(member.room, weapon))
        story.handles(hunt, member, "works on", weapon)
        return
    for _ in range(done):
        board.work = remove(board.work, placed(member.room, weapon))
    board.built[weapon] += 1
    put_down(hunt, member.room, weapon)
    story.handles(hunt, member, "finishes", weapon)


def why_not_take(board: Board, member: Member, item: i64) -> str:
    if placed(member.room, item) not in board.lying:
        return "{who} can take only what lies in his room (I12)."
    if not may_pick_up(board, member, item):
        return "Science never picks up a lethal weapon (I4)."
    if not has_room_for(board, member, item):
        return FULL_HANDS
    return _NO_POINTS if member.points < board.numbers.take_cost else ""


def take(hunt: Hunt, member: Member, item: i64) -> None:
    board = hunt.board
    member.points -= board.numbers.take_cost
    board.lying = remove(board.lying, placed(member.room, item))
    member.gain(item, 1)
    story.handles(hunt, member, "takes", item)


def why_not_drop(board: Board, member: Member, item: i64) -> str:
    if not member.holds(item):
        return NOT_HELD
    return _NO_POINTS if member.points < board.numbers.drop_cost else ""


def drop(hunt: Hunt, member: Member, item: i64) -> None:
    member.points -= hunt.board.numbers.drop_cost
    member.lose(item)
    story.handles(hunt, member, "drops", item)
    put_down(hunt, member.room, item)
    check_prods(hunt)


def has_key(board: Board, role: i64, room: i64) -> bool:
    return (board.tables.rooms[room].keys >> role) & 1 != 0


def why_not_unlock(board: Board, member: Member, room: i64) -> str:
    if not board.is_locked(room):
        return "{room} is not locked."
    if not board.is_next_to(member.room, room):
        return NOT_NEXT_TO
    if not has_key(board, member.role, room):
        return "{keys} may unlock {room} (I2)."
    return _NO_POINTS if member.points < board.numbers.unlock_cost else ""


def unlock(hunt: Hunt, member: Member, room: i64) -> None:
    member.points -= hunt.board.numbers.unlock_cost
    hunt.board.unlocked = append(hunt.board.unlocked, room)
    story.works_on(hunt, member, "unlocks", room)
