"""Carrying out orders, one move at a time."""

from mypy_extensions import i64

from engine.intruder.bots.abilities import is_in_use
from engine.intruder.bots.crew.team import BUILD, DROP, FREE, GO, TAKE, Agent, Team
from engine.intruder.rules import moves
from engine.intruder.rules.crew import has_room_for
from engine.intruder.rules.links import way_for
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import NOWHERE


def _unlock_for_another(team: Team, agent: Agent) -> i64:
    """Where it costs points, only for someone who is coming in this turn."""
    position = team.position
    for room in team.locks_to_open:
        move = move_of(moves.UNLOCK, agent.member, room)
        if position.is_next_to(agent.member.room, room) and not moves.why_not(position, move):
            if position.numbers.unlock_cost == 0:
                return move
            for other in team.agents:
                if (
                    other is not agent
                    and other.errand != FREE
                    and other.member.room != other.goal
                    and other.reaches(room)
                ):
                    return move
    return END


def _make_room(team: Team, agent: Agent) -> i64:
    """Drop what he will miss least."""
    member = agent.member
    best, least = END, 1 << 30
    for item in team.position.tables.real_items:
        is_spare = item != agent.item and item not in team.agenda.limits.reserved
        if member.holds(item) and is_spare and agent.rating.losses[item] < least:
            best, least = move_of(moves.DROP, member, item), agent.rating.losses[item]
    return best


def _do_errand(team: Team, agent: Agent) -> i64:
    position, member, item = team.position, agent.member, agent.item
    move = END
    if agent.errand == BUILD:
        move = move_of(moves.BUILD, member, item)
    elif agent.errand == DROP and not is_in_use(position, member, item):
        move = move_of(moves.DROP, member, item)
    elif agent.errand == TAKE:
        has_room = has_room_for(position, member, item)
        move = move_of(moves.TAKE, member, item) if has_room or not team.agenda.errands else _make_room(team, agent)
    if move == END or moves.why_not(position, move):
        return END
    if moves.verb_of(move) == moves.TAKE:
        agent.errand = GO if team.agenda.errands else FREE
    return move


def _pass(team: Team, member: Member, room: i64) -> i64:
    """Into the next room, by whatever link. Anyone with him may first unlock the way or cut it open."""
    position = team.position
    if way_for(position, member, room, False) is not None:
        move = move_of(moves.MOVE, member, room)
        return END if moves.why_not(position, move) else move
    for verb in (moves.UNSEAL, moves.UNLOCK):
        for other in [member] + [agent.member for agent in team.agents]:
            move = move_of(verb, other, room)
            if other.room == member.room and not moves.why_not(position, move):
                return move
    return END


def follow_orders(team: Team, agent: Agent) -> i64:
    """His next move, or `END` if he can do no more for now."""
    position, member = team.position, agent.member
    if len(team.locks_to_open) > 0:
        move = _unlock_for_another(team, agent)
        if move != END:
            return move
    if agent.errand == FREE:
        return END
    if member.room == agent.goal:
        return END if agent.errand == GO else _do_errand(team, agent)
    if member.points < position.numbers.move_cost:
        return END
    room = team.routes.step(member.room, agent.goal, agent.access)
    if room == NOWHERE or (team.hazards.any and not team.may_step(agent, room)):
        return END
    if not team.routes.is_plain:
        return _pass(team, member, room)
    if position.is_locked(room):
        move = move_of(moves.UNLOCK, member, room)
        return END if moves.why_not(position, move) else move
    return move_of(moves.MOVE, member, room)
