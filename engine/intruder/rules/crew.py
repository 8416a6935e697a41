"""The crew: what they can carry (I4), and their comings, goings and deaths."""

from mypy_extensions import i64

from engine.intruder.rules import narration
from engine.intruder.rules.belongings import give_up, lay, name_on
from engine.intruder.rules.counters import bring_known
from engine.intruder.rules.position import Member, Position, Tag
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ANIMAL, DEAD, HELD_ANIMAL, MAY_TAKE_LETHAL, NOWHERE


def has_room_for(position: Position, member: Member, item: i64) -> bool:
    """I4: at most 3 small items, or 1 small and 1 large."""
    profile = member.profile
    if position.tables.items[item].is_large:
        return member.large < profile.large_items and member.small <= profile.small_with_large
    return member.small < (profile.small_with_large if member.large > 0 else profile.small_items)


def may_pick_up(position: Position, member: Member, item: i64) -> bool:
    """I4: Science never picks up a lethal weapon."""
    return not position.tables.items[item].is_lethal or member.profile.may(MAY_TAKE_LETHAL)


def put_down(state: GameState, room: i64, item: i64, tag: Tag | None = None) -> None:
    """I12: a dropped animal is a new face-up counter."""
    if item == HELD_ANIMAL:
        narration.appears(state, bring_known(state, room, ANIMAL, True, name_on(tag)))
    else:
        lay(state.position, room, item, tag)


def relocate(position: Position, member: Member, room: i64) -> None:
    position.crowd[member.room] -= 1
    position.crowd[room] += 1
    member.room = room


def leave_ship(position: Position, member: Member, status: i64) -> None:
    position.crowd[member.room] -= 1
    member.room = NOWHERE
    member.status = status
    member.points = 0


def kill(state: GameState, member: Member, cause: i64) -> None:
    """I15: the dead drop what they held."""
    narration.dies(state, member, cause)
    state.count(state.slots.deaths + member.room, 1)
    state.count(state.slots.causes + cause, 1)
    for item in state.position.tables.real_items:
        while member.holds(item):
            put_down(state, member.room, item, give_up(state.position, member, item, False))
    state.position.deaths += 1
    leave_ship(state.position, member, DEAD)


def kill_all_in(state: GameState, room: i64, cause: i64) -> None:
    for member in state.position.crew:
        if member.room == room:
            kill(state, member, cause)
