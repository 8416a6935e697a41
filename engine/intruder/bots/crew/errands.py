"""The errands that a scenario's objectives ask for: being in a room or out of it, and bringing or removing items."""

from typing import Final

from librt.vecs import append
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom
from engine.intruder.bots.abilities import BUILDS
from engine.intruder.bots.crew.animals import rescue, round_up, send_seekers, send_to_stow
from engine.intruder.bots.crew.dispatch import distance, fetch, is_barred, nearest_free, send
from engine.intruder.bots.crew.evacuation import send_to_console
from engine.intruder.bots.crew.team import BUILD, DROP, FREE, GO, TAKE, Agent, Team
from engine.intruder.bots.goals.facts import NamedFact, PersonFact
from engine.intruder.bots.goals.places import CrewIn, ItemIn, is_animal
from engine.intruder.bots.goals.tallies import Countdown, Deaths, Stowed
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import terms
from engine.intruder.rules.conditions import GONE, room_of_named
from engine.intruder.rules.crew import has_room_for
from engine.intruder.rules.position import Position, placed
from engine.intruder.rules.terms import NOWHERE, OFF
from engine.intruder.rules.triggers import ANY_ROLE, as_role, has_role

# The steps that it counts for, if he must leave or stay alive, or another errand calls for his role.
_NEEDED_ELSEWHERE: Final[i64] = 100


def send_on_errands(team: Team) -> None:
    agenda = team.agenda
    for atom in agenda.errands:
        fluent = atom.fluent
        if isinstance(fluent, CrewIn) and atom.has_ceiling() and fluent.role == ANY_ROLE:
            team.closed_rooms = append(team.closed_rooms, fluent.room)
    for item in agenda.limits.shunned:
        for agent in team.agents:
            if agent.member.holds(item) and item not in agenda.limits.reserved and agenda.errands:
                agent.item = item
                team.order(agent, agent.member.room, DROP)
    for atom in agenda.posts:
        _run(team, atom, NOWHERE)
    for place, atom in enumerate(agenda.errands):
        following = agenda.errands[place + 1].fluent if place + 1 < len(agenda.errands) else None
        _run(team, atom, following.room if isinstance(following, CrewIn) else NOWHERE)
    if len(team.hazards.crowdings) > 0:
        _close_tight_rooms(team)
    send_seekers(team)
    if agenda.errands and not agenda.is_safe and not team.is_evacuating:
        _send_guards(team)
    for atom in agenda.next_errands:
        fluent = atom.fluent
        if isinstance(fluent, CrewIn) and atom.has_floor() and fluent.room not in team.closed_rooms:
            _visit(team, fluent.room, fluent.role, atom.low, NOWHERE)


def _close_tight_rooms(team: Team) -> None:
    """Guards and spare hands must not take the place of one who is needed there."""
    for agent in team.agents:
        if team.hazards.may_be_crowded(agent.needed_in):
            team.closed_rooms = append(team.closed_rooms, agent.needed_in)


def _run(team: Team, atom: Atom, next_room: i64) -> None:
    fluent = atom.fluent
    value = fluent.value(team.state)
    if isinstance(fluent, CrewIn):
        if atom.has_floor():
            _visit(team, fluent.room, fluent.role, atom.low, next_room)
        if value > atom.high:
            _clear_out(team, fluent.room, fluent.role)
    elif isinstance(fluent, ItemIn):
        if value > atom.high:
            _remove(team, fluent.room, fluent.item, value - atom.high)
        elif fluent.room == NOWHERE:
            make(team, fluent.item, atom.low - value)
        elif atom.has_floor():
            _deliver(team, fluent.room, fluent.item, atom.low)
    elif isinstance(fluent, Countdown):
        if value > atom.high or (value == OFF and value < atom.low):
            send_to_console(team, value == OFF)
    elif isinstance(fluent, Stowed) and value < atom.low:
        send_to_stow(team)
    elif isinstance(fluent, NamedFact) and atom.has_floor():
        if fluent.test.wanted == GONE:
            _get_rid_of(team, fluent)
        else:
            rescue(team, fluent)
    elif isinstance(fluent, Deaths) and value < atom.low:
        _sacrifice(team, atom.low - value, ANY_ROLE)
    elif isinstance(fluent, PersonFact) and value < atom.low:
        _sacrifice(team, 1, as_role(fluent.test.person))


def _is_needed_elsewhere(team: Team, agent: Agent, role: i64) -> bool:
    agenda = team.agenda
    is_risky = team.victims > 0 or not (agenda.is_safe or agenda.is_hurried)
    if agent.member.number in agenda.must_leave or (is_risky and agenda.limits.protects(agent.member)):
        return True
    for atom in agenda.errands if role == ANY_ROLE else []:
        fluent = atom.fluent
        if (
            isinstance(fluent, CrewIn)
            and fluent.role != ANY_ROLE
            and has_role(agent.member, fluent.role)
            and atom.has_floor()
        ):
            return True
    return False


def _visit(team: Team, room: i64, role: i64, amount: i64, next_room: i64) -> None:
    """Of two who would do, the one goes whose partner can then get to `next_room` sooner."""
    for agent in team.agents:
        if agent.errand != FREE and agent.goal == room and has_role(agent.member, role):
            amount -= 1
    for _ in range(amount):
        best: Agent | None = None
        least = 2 * FAR * FAR
        for agent in team.agents:
            steps = distance(team, agent, room) if agent.errand == FREE and has_role(agent.member, role) else FAR
            if steps < FAR:
                steps += _NEEDED_ELSEWHERE if _is_needed_elsewhere(team, agent, role) else 0
                slowest = max(steps, _without(team, agent, next_room)) * FAR + steps
                if slowest < least:
                    best, least = agent, slowest
        if best is not None:
            send(team, best, room)


def _without(team: Team, absent: Agent, room: i64) -> i64:
    """How near the nearest of the others is to a room, or 0 if none can go."""
    least = FAR
    if room != NOWHERE:
        for agent in team.agents:
            if agent.errand == FREE and agent is not absent:
                least = min(least, agent.steps[room])
    return 0 if least == FAR else least


def way_out(team: Team, agent: Agent, room: i64) -> i64:
    """The safest room next to this one that he may stop in, or his own."""
    best, least = agent.member.room, FAR * FAR
    for door in team.routes.rooms[room].doors:
        is_open = agent.steps[door] < FAR and team.can_open(agent.access, door) and team.may_stop(agent, door)
        if is_open and team.threats.risk[door] < least:
            best, least = door, team.threats.risk[door]
    return best


def _clear_out(team: Team, room: i64, role: i64) -> None:
    for agent in team.agents:
        if agent.errand == FREE and agent.member.room == room and has_role(agent.member, role):
            team.order(agent, way_out(team, agent, room))


def send_out_of_harm(team: Team) -> None:
    """Those whom the end of the turn would catch, unless they are where the objectives want them kept."""
    posts = [
        atom.fluent for atom in team.agenda.errands + team.agenda.posts if atom.has_floor() and atom.holds(team.state)
    ]
    held = [fluent.room for fluent in posts if isinstance(fluent, CrewIn)]
    for agent in team.agents:
        room = agent.member.room
        if (agent.errand == FREE or agent.goal == room) and room not in held and team.hazards.catches(agent.member):
            team.order(agent, way_out(team, agent, room))


def _lying_in(position: Position, room: i64, item: i64) -> i64:
    found: i64 = 0
    for lying in position.lying:
        found += 1 if lying == placed(room, item) else 0
    return found


def _deliver(team: Team, room: i64, item: i64, amount: i64) -> None:
    """What is brought is put down, so that its bearer is free and a panic does not carry it off."""
    position = team.position
    missing = amount - _lying_in(position, room, item)
    leaving = team.agenda.must_leave if item == terms.HELD_ANIMAL else []  # he could not put it down there
    bearers = [agent for agent in team.agents if agent.member.holds(item) and int(agent.member.number) not in leaving]
    held: i64 = sum([int(agent.member.count(item)) for agent in bearers])
    lacking = missing - held
    while missing > 0 and bearers:
        bearer = bearers[0]
        for agent in bearers:
            bearer = agent if distance(team, agent, room) < distance(team, bearer, room) else bearer
        bearers.remove(bearer)
        member = bearer.member
        missing -= member.count(item)
        has_more_at_hand = member.room != room and _lying_in(position, member.room, item) > 0
        if bearer.errand != FREE:
            continue
        bearer.item = item
        if lacking > 0 and has_more_at_hand and has_room_for(position, member, item):
            team.order(bearer, member.room, TAKE)
            lacking -= 1
        elif is_barred(team, bearer, room) and not all(is_barred(team, each, room) for each in team.agents):
            team.order(bearer, member.room, DROP)  # for another, to whom the way is no trap
        else:
            send(team, bearer, room, GO if item == terms.HELD_ANIMAL else DROP)
    if lacking > 0:
        make(team, item, fetch(team, item, lacking, room))


def make(team: Team, item: i64, amount: i64) -> None:
    """Build or catch what lies nowhere."""
    if amount <= 0:
        return
    if is_animal(item):
        round_up(team, item, False)
    elif team.agenda.limits.may_build and team.ship.buildable(team.position, item) > 0:
        for _ in range(amount * team.position.numbers.turns_to_build[item]):
            shop = _nearest_room(team, team.ship.walkable(terms.WORKSHOP))
            builder = nearest_free(team, shop, BUILDS)
            if builder is not None:
                builder.item = item
                send(team, builder, shop, BUILD)


def _nearest_room(team: Team, rooms: list[int]) -> i64:
    """To where the first of the crew began, so that the choice stays the same while they walk."""
    start = max(0, team.ship.start.crew[0].room)
    best, least = NOWHERE, 2 * FAR
    for room in rooms:
        steps = team.ship.steps_between(team.position, start, room)
        if steps < least:
            best, least = room, steps
    return best


def _remove(team: Team, room: i64, item: i64, amount: i64) -> None:
    """Out of a room, or off the ship by an airlock."""
    if room == NOWHERE:
        airlock = _nearest_room(team, team.ship.walkable(terms.AIRLOCK))
        if airlock != NOWHERE and _lying_in(team.position, airlock, item) >= amount:
            _vent(team, airlock, 0)
        elif airlock != NOWHERE:
            _deliver(team, airlock, item, amount)
        return
    for agent in team.agents:
        member = agent.member
        if agent.errand == FREE and member.room == room and member.holds(item):
            agent.item = item
            can_take_more = amount > member.count(item) and _lying_in(team.position, room, item) > 0
            if can_take_more and has_room_for(team.position, member, item):
                team.order(agent, room, TAKE)
            else:
                team.order(agent, way_out(team, agent, room), DROP)
            amount -= member.count(item)
    for _ in range(amount):
        remover = nearest_free(team, room, taking=item)
        if remover is not None:
            remover.item = item
            if remover.member.holds(item):
                team.order(remover, remover.member.room, DROP)
            else:
                send(team, remover, room, TAKE)


def _vent(team: Team, room: i64, victims: i64, role: i64 = ANY_ROLE) -> None:
    team.room_to_vent, team.victims, team.victim_role = room, victims, role
    _visit(team, room, role, victims, NOWHERE)
    _clear_out(team, room, ANY_ROLE)
    doors = [int(door) for door in team.routes.rooms[room].doors if team.ship.is_walkable[door]]
    if doors:
        _visit(team, doors[0], ANY_ROLE, 1, NOWHERE)


def _deadly_room(team: Team, may_freeze: bool) -> i64:
    kinds = [terms.AIRLOCK, terms.SHUTTLE_ROOM] + ([terms.FREEZER] if may_freeze else [])
    return _nearest_room(team, [room for kind in kinds for room in team.ship.walkable(kind)])


def _sacrifice(team: Team, amount: i64, role: i64) -> None:
    room = _deadly_room(team, team.agenda.limits.may_freeze)
    if room != NOWHERE:
        _vent(team, room, amount, role)
        return
    for suspect in team.threats.suspects:
        _visit(team, suspect, role, 1, NOWHERE)


def _get_rid_of(team: Team, animal: NamedFact) -> None:
    """It is caught, and let go in a room that is vented before it can wander off. Freezing does nothing to a cage."""
    position = team.position
    tags = [tag for tag in position.tags if tag.name == animal.test.name]
    is_caged = any(tag.item == terms.CAGED_ANIMAL for tag in tags)
    found, room = room_of_named(position, animal.test.name, False), _deadly_room(team, not is_caged)
    holders = [agent for agent in team.agents if tags and agent.member.number == tags[0].holder]
    if holders and room != NOWHERE:
        holders[0].item = tags[0].item
        send(team, holders[0], room, DROP)
    elif found != NOWHERE and (found == room if is_caged else team.ship.has_switch(found)):
        _vent(team, found, 0)
    else:
        rescue(team, animal)


def _send_guards(team: Team) -> None:
    """Unless trial games say otherwise, nobody runs an errand alone among Intruders that the others could kill."""
    escorts = team.planner.preferred.escorts
    if not (team.appraisal.now.is_grown if escorts is None else escorts) or not team.agenda.limits.may_meet:
        return
    for goal in [int(runner.goal) for runner in team.agents if runner.errand != FREE]:
        for agent in team.agents:
            is_spare = agent.errand == FREE and not team.agenda.limits.protects(agent.member)
            if is_spare and agent.steps[goal] < FAR and team.may_stop(agent, goal):
                if agent.reaches(goal):
                    team.order(agent, goal)
                else:
                    team.head_for(agent, goal)
