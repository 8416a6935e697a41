"""Sending the right one of the crew to a room, round traps and with someone to unlock the way."""

from typing import Final

from mypy_extensions import i64

from engine.core.goals.runtime.situations import HELPS_THE_ENEMY, KILLS
from engine.intruder.bots.abilities import can, could_carry, key_of
from engine.intruder.bots.crew.team import FREE, GO, TAKE, Agent, Team
from engine.intruder.bots.routes import FAR, NO_TRAPS, access_of
from engine.intruder.rules.position import item_of, room_of
from engine.intruder.rules.terms import NOWHERE

ANYBODY: Final[i64] = -1  # as an ability
_STUCK: Final[i64] = 24  # idle turns, after which an errand is run whatever lies in the way
_HELP_NEEDED: Final[i64] = 4  # steps that it counts for, if he cannot open the way himself
_NOT_TO_BE_RISKED: Final[i64] = 100  # steps that it counts for, if his death would lose
_LAST_RESORT: Final[i64] = 2 * _NOT_TO_BE_RISKED


def _access_to(team: Team, agent: Agent, room: i64) -> i64:
    """The most careful way of walking that gets him there in time. The last resort is to wait before a trap."""
    routes, start = team.routes, agent.member.room
    in_time = max(1, team.turns_left()) * team.ship.pace_of(agent.member)
    for attempt in range(3):
        traps = NO_TRAPS
        if attempt < 2 and team.hazards.any:
            rooms = team.hazards.traps_for(agent.member, HELPS_THE_ENEMY if attempt == 0 else KILLS)
            traps = routes.traps([each for each in rooms if each != room])
        for keys in [key_of(agent.member), team.keys]:
            access = access_of(keys, traps) | agent.gait
            steps = routes.to(start, access)[room]
            if steps <= (in_time if attempt == 0 else FAR - 1) and (steps == 0 or team.can_open(keys, room)):
                return access
    return agent.access


def _safe_access(team: Team, agent: Agent) -> i64:
    traps = team.routes.traps(team.hazards.lasting_traps(agent.member)) if team.hazards.any else NO_TRAPS
    return access_of(team.keys, traps)


def is_barred(team: Team, agent: Agent, room: i64) -> bool:
    """Whether he cannot get there, as things stand, without setting off a trigger that kills him or ends the game."""
    return team.hazards.any and team.routes.to(agent.member.room, _safe_access(team, agent))[room] >= FAR


def distance(team: Team, agent: Agent, room: i64) -> i64:
    """For choosing whom to send."""
    member = agent.member
    if member.room == room:
        return 0
    access = _access_to(team, agent, room)
    steps = team.routes.to(member.room, access)[room] if team.can_open(access, room) else FAR
    if steps >= FAR:
        return FAR
    if is_barred(team, agent, room):
        steps += FAR // 2
    elif agent.steps[room] >= FAR or not team.can_open(key_of(member), room):
        steps += _HELP_NEEDED
    return team.ship.at_pace(member, steps + team.ship.pace_of(member) - agent.range)


def steps_with_help(team: Team, agent: Agent, room: i64) -> i64:
    """With the keys of the others, if he cannot get there as he is."""
    start = agent.member.room
    steps = team.routes.to(start, agent.access)[room]
    return steps if steps < FAR else team.routes.to(start, _safe_access(team, agent) | agent.gait)[room]


def find_way(team: Team, agent: Agent, room: i64) -> None:
    agent.access = _access_to(team, agent, room)
    agent.steps = team.routes.to(agent.member.room, agent.access)
    _send_keys(team, agent, room)


def _farthest_stop(team: Team, agent: Agent, goal: i64) -> i64:
    """On his way there, whatever he may meet, of the rooms in which the objectives let him end this turn."""
    room = stop = agent.member.room
    for _ in range(agent.range):
        room = team.routes.step(room, goal, agent.access)
        if room == NOWHERE or (stop != agent.member.room and not agent.reaches(room)):
            break
        if team.may_stop(agent, room):
            stop = room
    return stop


def send(team: Team, agent: Agent, room: i64, errand: i64 = GO) -> None:
    if room != agent.member.room:
        find_way(team, agent, room)
    agent.needed_in = room
    dares = team.agenda.limits.may_meet or team.threats.threat[room] == 0
    is_hurried = (team.agenda.is_hurried or team.idle >= _STUCK) and team.agenda.limits.may_meet
    is_at_seal = agent.range > 0 and team.routes.step(agent.member.room, room, agent.access) == room
    if (dares and (agent.reaches(room) or is_at_seal)) or (is_hurried and not team.hazards.any):
        team.order(agent, room, errand)
    elif is_hurried:
        team.order(agent, _farthest_stop(team, agent, room))
    else:
        team.head_for(agent, room, errand)


def _can_let_in(team: Team, holder: Agent, agent: Agent, before: i64, room: i64) -> bool:
    """Whether his keys open the next room, and the link by which the agent means to go."""
    keys, routes = key_of(holder.member), team.routes
    if not (team.can_open(keys, room) if holder is agent else routes.opens(room, keys)):
        return False
    return routes.is_plain or routes.to(before, keys | agent.gait)[room] <= routes.to(before, agent.access)[room]


def _post_at_lock(team: Team, holder: Agent, room: i64, is_wanted_now: bool) -> None:
    """He does not wait there with an Intruder, since the others are lost without him."""
    holder.access = _access_to(team, holder, room)
    is_safe, can_go_on = team.threats.threat[room] == 0, holder.steps[room] < holder.range
    if not team.agenda.is_hurried and not (is_wanted_now and (is_safe or can_go_on)):
        team.head_for(holder, room)
        if holder.goal == room and not is_safe:
            team.order(holder, team.safest_near(holder))
    elif holder.errand == FREE or holder.member.room != room:
        team.order(holder, room)


def _send_keys(team: Team, agent: Agent, goal: i64) -> None:
    """Someone goes to the first lock on his way that he cannot open, whatever other orders that one had."""
    before = agent.member.room
    while before != goal:
        room = team.routes.step(before, goal, agent.access)
        if room == NOWHERE:
            return
        if not _can_let_in(team, agent, agent, before, room):
            team.have_opened(room)
            best: Agent | None = None
            least = 2 * FAR
            for other in team.agents:
                steps = other.steps[before] + (0 if other.errand == FREE else FAR // 2)
                if steps < least and _can_let_in(team, other, agent, before, room):
                    best, least = other, steps
            if best is not None:
                _post_at_lock(team, best, before, agent.reaches(room))
            return
        before = room


def nearest_free(
    team: Team, room: i64, ability: i64 = ANYBODY, taking: i64 = -1, last: list[int] | None = None
) -> Agent | None:
    """`taking` is an item that he must be able to pick up. The people in `last` go only if no other can."""
    best: Agent | None = None
    least = FAR
    for agent in team.agents:
        is_able = agent.errand == FREE and (ability == ANYBODY or can(agent.member, ability))
        if is_able and (taking < 0 or could_carry(team.position, agent.member, taking)):
            steps = distance(team, agent, room)
            steps += _NOT_TO_BE_RISKED if team.agenda.limits.protects(agent.member) else 0
            steps += _LAST_RESORT if last is not None and int(agent.member.number) in last else 0
            if steps < least:
                best, least = agent, steps
    return best


def fetch(
    team: Team, item: i64, amount: i64, but_from: i64, ability: i64 = ANYBODY, last: list[int] | None = None
) -> i64:
    """Send for the nearest that lie about. Returns how many of those wanted lie nowhere."""
    rooms = [
        int(room_of(lying))
        for lying in team.position.lying
        if item_of(lying) == item and room_of(lying) != but_from and team.ship.is_walkable[room_of(lying)]
    ]
    nowhere = max(0, amount - len(rooms))
    for _ in range(amount - nowhere):
        best: Agent | None = None
        source, least = NOWHERE, FAR
        for room in rooms:
            agent = nearest_free(team, room, ability, item, last)
            if agent is not None:
                onward = 0 if but_from == NOWHERE else team.ship.steps_between(team.position, room, but_from)
                onward = team.ship.at_pace(agent.member, onward)
                if distance(team, agent, room) + onward < least:
                    best, source, least = agent, room, distance(team, agent, room) + onward
        if best is not None:
            rooms.remove(source)
            best.item = item
            send(team, best, source, TAKE)
    return nowhere
