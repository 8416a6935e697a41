"""Taking a controlled Intruder to a freezer or an airlock: a carrier, a relay ahead of him, and a guard."""

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.core.goals.runtime.situations import HELPS_THE_ENEMY
from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.crew.stakes import attack_caution, would_attack
from engine.intruder.bots.crew.team import FREE, Agent, Team
from engine.intruder.bots.routes import FAR, UPRIGHT, access_of
from engine.intruder.rules import moves, terms
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Counter, Member, Position, item_of, room_of
from engine.intruder.rules.terms import NO_ONE, NOWHERE


def _may_vent(team: Team) -> bool:
    return team.may_kill() and not team.position.traits.survives_venting


def _space_in(team: Team, room: i64) -> i64:
    """For more Intruders. Below 0 if a freezer may hold more than should be frozen at once."""
    position, most = team.position, team.agenda.limits.most_frozen
    if most >= position.intruders or position.kind_of(room) != terms.FREEZER:
        return position.intruders
    return most - len([each for each in position.counters if each.room == room and suspicion(position, each) > 0])


def may_switch(team: Team, room: i64) -> bool:
    """Whether to freeze or vent a room in which there may be an Intruder."""
    position, agenda = team.position, team.agenda
    for lying in position.lying:
        if room_of(lying) == room and item_of(lying) in agenda.limits.reserved:
            return False
    if agenda.keeps_captive or not agenda.limits.may_meet or agenda.limits.guards_a_name_in(position, room):
        return False
    if any(
        each.room == room and agenda.limits.spares(each) and suspicion(position, each) > 0 for each in position.counters
    ):
        return False
    if agenda.limits.guards_animals and any(
        each.room == room and suspicion(position, each) < CERTAIN for each in position.counters
    ):
        return False
    if position.kind_of(room) == terms.FREEZER:
        return agenda.limits.may_freeze and _space_in(team, room) >= 0
    forecast = agenda.forecast
    # Venting determines its powers, which may be what the crew are waiting to put off.
    if forecast is not None and forecast.stages_to_wait > 0 and position.unknown_powers > 0:
        return _may_vent(team) and forecast.after_venting + team.weights.vent_bias >= forecast.chance
    return _may_vent(team)


def _access(team: Team) -> i64:
    """A carrier ends a turn in each room."""
    agent, hazards = team.agents[0], team.hazards
    traps = agent.traps
    if hazards.any:
        rooms = hazards.traps_for(agent.member, HELPS_THE_ENEMY) + hazards.no_stopping(agent.member)
        traps = team.routes.traps(rooms + agent.dead_ends)
    return access_of(team.keys, traps) | (0 if team.routes.is_plain else UPRIGHT)


def _nearest_open(team: Team, kind: i64, start: i64, within: i64) -> i64:
    best, least = NOWHERE, within + 1
    steps = team.routes.to(start, _access(team))
    for room in team.routes.of_kind[kind]:
        if steps[room] < least and team.can_open(team.keys, room):
            best, least = room, steps[room]
    return best


def _is_in_a_lift(team: Team, intruder: Counter) -> bool:
    return any(lift.start == intruder.room for lift in team.routes.lifts)


def destination(team: Team, intruder: Counter) -> i64:
    """Where to take it, or `NOWHERE` if it is better killed or kept where it is."""
    position, agenda = team.position, team.agenda
    can_kill = team.appraisal.now.is_grown and team.may_kill() and would_attack(team, attack_caution(team, True))
    if not agenda.limits.may_restrain or position.numbers.carry_cost > team.ship.most_points:
        return NOWHERE
    if agenda.keeps_captive:
        return agenda.captive_room
    if agenda.hunt is None and (agenda.ride is not None or _is_in_a_lift(team, intruder)):
        return NOWHERE  # its carriers would miss one lift, or be taken by the other
    if can_kill and team.is_weary():
        return NOWHERE
    freezer = NOWHERE
    if agenda.limits.may_freeze:
        freezer = _nearest_open(team, terms.FREEZER, intruder.room, team.style.haul if can_kill else FAR - 1)
    within = min(1, team.style.haul) if can_kill else FAR - 1
    if freezer != NOWHERE:
        within = team.routes.to(intruder.room, _access(team))[freezer] - team.weights.freezer_detour - 1
    airlock = _nearest_open(team, terms.AIRLOCK, intruder.room, within) if _may_vent(team) else NOWHERE
    return freezer if airlock == NOWHERE else airlock


def _needs_his_points(position: Position, member: Member, intruder: Counter) -> bool:
    """A prodder who could not both unlock and carry leaves the lock to another."""
    numbers = position.numbers
    return member.number == intruder.prodder and 0 <= member.points - numbers.carry_cost < numbers.unlock_cost


def carry(team: Team) -> i64:
    """The next step of any relay, its prodder first."""
    position = team.position
    for intruder in position.counters:
        goal = destination(team, intruder) if intruder.is_controlled() else NOWHERE
        room = NOWHERE if goal == NOWHERE else team.routes.step(intruder.room, goal, _access(team))
        if goal == intruder.room and _space_in(team, goal) < 0 and len(team.routes.rooms[goal].doors) > 0:
            room = team.routes.rooms[goal].doors[0]
        if room == NOWHERE or _space_in(team, room) <= 0:
            continue
        best = END
        for agent in team.agents:
            member = agent.member
            unlock, carry = move_of(moves.UNLOCK, member, room), move_of(moves.CARRY, member, room, intruder.number)
            if not _needs_his_points(position, member, intruder) and not moves.why_not(position, unlock):
                return unlock
            if not team.routes.is_plain and member.room == intruder.room:
                unseal = move_of(moves.UNSEAL, member, room)
                if not moves.why_not(position, unseal):
                    return unseal
            is_first_choice = best == END or member.number == intruder.prodder
            if is_first_choice and not moves.why_not(position, carry) and team.hazards.may_enter(member, room):
                best = carry
        if best != END:
            team.idle = 0
            return best
    return END


def post_escorts(team: Team) -> None:
    """Carrying takes a whole turn, so fresh carriers wait in the rooms ahead. The rest keep it company."""
    for intruder in team.position.counters:
        if not intruder.is_controlled():
            continue
        goal = destination(team, intruder)
        is_on_its_way = goal != NOWHERE and goal != intruder.room and not team.is_evacuating
        for agent in team.agents:
            is_leaving = team.is_evacuating and int(agent.member.number) in team.agenda.must_leave
            stays = is_on_its_way or (team.agenda.keeps_captive and not is_leaving)
            if agent.member.number == intruder.prodder and stays:
                team.order(agent, intruder.room)
        if not is_on_its_way:
            continue
        room = intruder.room
        can_be_handed_on = intruder.asleep or intruder.caged or intruder.prodder == NO_ONE
        while room != goal and room != NOWHERE and _man_post(team, room):
            room = team.routes.step(room, goal, _access(team)) if can_be_handed_on else goal
        for agent in team.agents:
            if agent.errand == FREE and agent.reaches(intruder.room):
                team.order(agent, intruder.room)
            elif agent.errand == FREE and agent.steps[intruder.room] <= team.weights.guard_range:
                team.head_for(agent, intruder.room)


def post_relay(team: Team, quarry: i64) -> None:
    """Before it is taken, those with nothing to subdue it with line the way from its room to the nearest freezer."""
    goal = _nearest_open(team, terms.FREEZER, quarry, FAR - 1)
    room = NOWHERE if goal == NOWHERE else team.routes.step(quarry, goal, _access(team))
    while room != goal and room != NOWHERE and team.threats.threat[room] == 0 and _post_bystander(team, room):
        room = team.routes.step(room, goal, _access(team))


def _post_bystander(team: Team, room: i64) -> bool:
    for agent in team.agents:
        if agent.errand == FREE and agent.rating.strength <= team.weights.body and agent.reaches(room):
            team.order(agent, room)
            return True
    return False


def _man_post(team: Team, room: i64) -> bool:
    best: Agent | None = None
    for agent in team.agents:
        if agent.member.room == room and agent.member.points == 0:
            team.order(agent, room)
            return True
        can_come = agent.errand == FREE and agent.reaches(room)
        if can_come and (best is None or agent.rating.strength < best.rating.strength):
            best = agent
    if best is not None:
        team.order(best, room)
    return best is not None
