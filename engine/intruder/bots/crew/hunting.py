"""The search: parties strong enough for what they may find walk in on the likeliest counters, and the rest close up."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.core.goals.runtime.situations import KILLS
from engine.intruder.bots.abilities import key_of
from engine.intruder.bots.chances import as_chance, scaled
from engine.intruder.bots.crew.escort import may_switch, post_relay
from engine.intruder.bots.crew.team import FREE, Agent, Team
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import moves
from engine.intruder.rules.terms import NOWHERE

_USUAL_DANGER: Final[i64] = 550  # of the meeting for which the weight `party` is meant
_MOST_LEADERS: Final[i64] = 12
_NO_PARTY: Final[i64] = 1 << 30  # as the strength wanted: nobody is to walk in on anything


def _strength_wanted(team: Team) -> i64:
    position, style, appraisal = team.position, team.style, team.appraisal
    if team.is_keeping_away():
        return _NO_PARTY
    is_young = not appraisal.now.is_grown and team.may_kill()
    # A capture only gets harder as it grows, so they do not hold out for a large party.
    party = style.party if appraisal.now.is_grown and team.may_kill() else style.young_party
    wanted = party * appraisal.danger // _USUAL_DANGER
    total: i64 = 0
    for agent in team.agents:
        total += agent.rating.strength
    crew: i64 = len(team.agents)
    spare_lives = team.agenda.limits.fatal_deaths - position.deaths
    # It will never be less dangerous than at its first stage, so few lives to spare are no reason to hang back then.
    if spare_lives < crew and position.stage > 1:
        wanted = wanted * crew // max(1, spare_lives)
    # To hold out for more than the crew have is of use only while it is yet to grow into something that can be killed.
    if not (is_young and appraisal.adult.is_grown and appraisal.now.growth > 0):
        wanted = min(wanted, scaled(total, style.quorum))
        wanted = wanted * team.weights.patience // max(team.weights.patience, team.idle)
    turns_left = team.turns_left()
    turns_needed = len(team.threats.suspects) + 2 * position.intruders
    return wanted * turns_left // turns_needed if turns_left < turns_needed else wanted


def send_hunters(team: Team) -> None:
    """Orders for all who have none."""
    for agent in team.agents if team.planner.preferred.guards else []:
        if agent.errand == FREE and team.agenda.limits.protects(agent.member) and _can_spare(team):
            team.head_for(agent, _refuge(team, agent))
    targets = vec[i64](capacity=len(team.threats.suspects))
    for room in team.threats.suspects:
        is_deadly = team.hazards.any and not any(
            team.hazards.may_stay(each.member, room, KILLS) for each in team.agents
        )
        if _holds_no_quarry(team, room):
            continue
        if not (team.ship.has_switch(room) and _send_to_switch(team, room)) and not is_deadly:
            targets = append(targets, room)
    if team.style.muster != NOWHERE:
        _muster(team, team.style.muster)
    wanted = _strength_wanted(team)
    entered = vec[i64]()
    while wanted != _NO_PARTY:
        room = _best_target(team, targets, entered, wanted)
        if room == NOWHERE:
            break
        _form_party(team, room, wanted)
        entered = append(entered, room)
        team.idle = 0
    for room in entered:
        for agent in team.agents:
            if agent.errand == FREE and agent.reaches(room):
                team.order(agent, room)
    _close_up(team, targets, entered, wanted)


def _holds_no_quarry(team: Team, room: i64) -> bool:
    limits, counters = team.agenda.limits, team.position.counters
    return len(limits.quarry_names) > 0 and all(
        each.face_up and limits.spares(each) for each in counters if each.room == room
    )


def _can_spare(team: Team) -> bool:
    """Whether anyone is left to hunt, without those who must be protected."""
    return any(not team.agenda.limits.protects(agent.member) for agent in team.agents)


def _muster(team: Team, room: i64) -> None:
    for agent in team.agents:
        if agent.errand == FREE and agent.reaches(room):
            team.order(agent, room)
        elif agent.errand == FREE and agent.steps[room] < FAR:
            team.head_for(agent, room)


def _send_to_switch(team: Team, room: i64) -> bool:
    """A counter in an airlock, a shuttle room or a freezer is dealt with from outside, and one is enough for that."""
    if team.agenda.hunt is None or not may_switch(team, room):
        return False
    best: Agent | None = None
    post = NOWHERE
    for door in team.routes.rooms[room].doors:
        for agent in team.agents:
            if agent.member.room == door and agent.member.points == 0:
                return team.position.crowd[room] == 0
            is_weaker = best is None or agent.rating.strength < best.rating.strength
            if is_weaker and team.threats.threat[door] == 0 and agent.errand == FREE and agent.reaches(door):
                best, post = agent, door
    if best is not None:
        team.order(best, post)
        team.idle = 0
    return best is not None


def _strength_within_reach(team: Team, room: i64) -> i64:
    strength: i64 = 0
    keys: i64 = 0
    for agent in team.agents:
        if agent.errand == FREE and agent.reaches(room):
            strength += agent.rating.strength
            keys |= key_of(agent.member)
    return strength if strength > 0 and team.can_open(keys, room) else 0


def _appeal(team: Team, room: i64) -> i64:
    """The chance of finding one there, with some whim. Two at once attack twice."""
    threat = team.threats.threat[room]
    if threat > CERTAIN:
        threat = max(1, CERTAIN - scaled(min(CERTAIN, threat - CERTAIN), team.weights.crowded))
    return threat * team.whim()


def _best_target(team: Team, targets: vec[i64], entered: vec[i64], wanted: i64) -> i64:
    free: i64 = 0
    for agent in team.agents:
        free += agent.rating.strength if agent.errand == FREE else 0
    best = NOWHERE
    most: i64 = 0
    if free < max(1, wanted):
        return best
    for room in targets:
        if room not in entered:
            strength = _strength_within_reach(team, room)
            if strength > 0 and strength >= wanted:
                appeal = _appeal(team, room) * as_chance(strength)
                if appeal > most:
                    best, most = room, appeal
    return best


def _form_party(team: Team, room: i64, wanted: i64) -> None:
    """No more than it takes, unless the Intruder is likely to be there, or a key is needed."""
    is_likely = team.threats.threat[room] >= team.weights.likely
    takes_all = is_likely or team.position.is_locked(room)
    if is_likely and team.agenda.limits.may_freeze and not (team.may_kill() and team.appraisal.now.is_grown):
        post_relay(team, room)
    strength: i64 = 0
    for agent in team.agents:
        if agent.errand == FREE and agent.reaches(room):
            team.order(agent, room)
            strength += agent.rating.strength
            if strength >= wanted and not takes_all:
                return


def _leader(team: Team) -> Agent | None:
    """Of those without orders, the one on whom the rest can gather soonest."""
    best: Agent | None = None
    least: i64 = 0
    tried: i64 = 0
    for leader in team.agents:
        room = leader.member.room
        if leader.errand == FREE and tried < _MOST_LEADERS and (best is None or room != best.member.room):
            tried += 1
            way: i64 = 0
            for agent in team.agents:
                if agent.errand == FREE:
                    way += agent.steps[room] * agent.rating.strength
            way = way * team.whim() // CERTAIN
            if best is None or way < least:
                best, least = leader, way
    return best


def _quarry(team: Team, leader: Agent, targets: vec[i64], entered: vec[i64]) -> i64:
    best = NOWHERE
    most: i64 = 0
    for room in targets:
        steps = leader.steps[room]
        if steps < FAR and room not in entered:
            appeal = _appeal(team, room) // (10 * steps + team.weights.nearness)
            if appeal > most:
                best, most = room, appeal
    return best


def _close_up(team: Team, targets: vec[i64], entered: vec[i64], wanted: i64) -> None:
    """Those who cannot search this turn gather, and advance as far as they can while keeping together."""
    leader = _leader(team)
    if leader is None:
        return
    strength: i64 = 0
    for agent in team.agents:
        if agent.errand == FREE:
            strength += agent.rating.strength
    quarry = NOWHERE if wanted == _NO_PARTY else _quarry(team, leader, targets, entered)
    if quarry != NOWHERE:
        _cut_through(team, leader, quarry)
    if strength >= wanted and quarry != NOWHERE:
        rally = _advance(team, leader, quarry, wanted, False)
    elif len(entered) > 0 and leader.steps[entered[0]] < FAR:
        rally = entered[0]
    elif quarry != NOWHERE:
        rally = _advance(team, leader, quarry, scaled(strength, team.weights.closeness), True)
    else:
        rally = _refuge(team, leader)
    is_by_lift = strength >= wanted and any(lift.end == rally for lift in team.routes.lifts)  # so nobody can look first
    for agent in team.agents:
        if agent.errand == FREE and (is_by_lift or (agent.reaches(rally) and team.threats.threat[rally] == 0)):
            team.order(agent, rally)
        elif agent.errand == FREE and agent.steps[rally] < FAR:
            team.head_for(agent, rally)
    _close_up(team, targets, entered, wanted)  # any who are cut off from the leader


def _cut_through(team: Team, leader: Agent, quarry: i64) -> None:
    """Cutting a seal may take a whole turn, so that the room behind it is never within reach."""
    room = team.routes.step(leader.member.room, quarry, leader.access)
    is_too_far = room != NOWHERE and not leader.reaches(room)
    if is_too_far and not moves.why_not(team.position, moves.move_of(moves.UNSEAL, leader.member, room)):
        team.order(leader, room)


def _advance(team: Team, leader: Agent, quarry: i64, wanted: i64, is_stalking: bool) -> i64:
    """The farthest room towards the quarry that enough can reach. Stalkers stop short of where it may wander."""
    danger = team.threats.risk if is_stalking else team.threats.threat
    room = leader.member.room
    rally = room if danger[room] == 0 else team.safest_near(leader)
    for _ in range(leader.range):
        before, room = room, team.routes.step(room, quarry, leader.access)
        if room == NOWHERE:
            break
        if any(lift.start == before and lift.end == room for lift in team.routes.lifts):
            return room
        if danger[room] == 0 and _strength_within_reach(team, room) >= max(1, wanted) and team.may_stop(leader, room):
            rally = room
    return rally


def _refuge(team: Team, leader: Agent) -> i64:
    """The nearest room into which no counter can wander and all the crew can follow, or else the safest."""
    best, least = NOWHERE, FAR * FAR
    for room in team.routes.shelters:
        steps = leader.steps[room] * team.whim() if leader.steps[room] < FAR else least
        if steps < least and team.threats.threat[room] == 0 and team.may_stop(leader, room) and _admits_all(team, room):
            best, least = room, steps
    if best != NOWHERE:
        return best
    best = team.safest_near(leader)
    if not _admits_all(team, best):
        for door in team.routes.rooms[best].doors:
            if leader.steps[door] < FAR and team.threats.risk[door] == 0 and team.may_stop(leader, door):
                return door
    return best


def _admits_all(team: Team, room: i64) -> bool:
    """Nobody unlocks a room from inside, so those without a key must go in together with someone who has one."""
    for agent in team.agents:
        is_let_in = agent.member.room == room or agent.steps[room] >= FAR or team.can_open(agent.access, room)
        if agent.errand == FREE and not is_let_in:
            return False
    return True
