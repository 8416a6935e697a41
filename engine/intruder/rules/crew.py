"""The crew: what they can carry (I4), and their comings, goings and deaths."""

from librt.vecs import append
from mypy_extensions import i64

from engine.intruder.rules import story
from engine.intruder.rules.board import Board, Member, placed
from engine.intruder.rules.counters import bring_known
from engine.intruder.rules.hunt import Hunt
from engine.intruder.rules.terms import ANIMAL, DEAD, HELD_ANIMAL, ITEM_KINDS, NOWHERE, SCIENCE, is_large, is_lethal


def has_room_for(board: Board, member: Member, item: i64) -> bool:
    """I4: at most 3 small items, or 1 small and 1 large."""
    numbers = board.numbers
    if is_large(item):
        return member.large < numbers.large_items and member.small <= numbers.small_with_large
    return member.small < (numbers.small_with_large if member.large > 0 else numbers.small_items)


def may_pick_up(board: Board, member: Member, item: i64) -> bool:
    """I4: Science never picks up a lethal weapon."""
    return not (member.role == SCIENCE and is_lethal(item) and board.numbers.science_no_lethal)


def put_down(hunt: Hunt, room: i64, item: i64) -> None:
    """I12: a dropped animal is a new face-up counter."""
    if item == HELD_ANIMAL:
        story.appears(hunt, bring_known(hunt, room, ANIMAL, True))
    else:
        hunt.board.lying = append(hunt.board.lying, placed(room, item))


def relocate(board: Board, member: Member, room: i64) -> None:
    board.crowd[member.room] -= 1
    board.crowd[room] += 1
    member.room = room


def leave_ship(board: Board, member: Member, status: i64) -> None:
    board.crowd[member.room] -= 1
    member.room = NOWHERE
    member.status = status
    member.points = 0


def kill(hunt: Hunt, member: Member, cause: i64) -> None:
    """I15: the dead drop what they held."""
    story.dies(hunt, member, cause)
    hunt.count(hunt.slots.deaths + member.room, 1)
    hunt.count(hunt.slots.causes + cause, 1)
    for item in range(ITEM_KINDS):
        while member.holds(item):
            member.lose(item)
            put_down(hunt, member.room, item)
    hunt.board.deaths += 1
    leave_ship(hunt.board, member, DEAD)


def kill_all_in(hunt: Hunt, room: i64, cause: i64) -> None:
    for member in hunt.board.crew:
        if member.room == room:
            kill(hunt, member, cause)
