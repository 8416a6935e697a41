"""The self-destruct: knowing when the fight is lost, the run for the shuttles, and stopping an unwanted countdown."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, TURN
from engine.intruder.bots.abilities import ARMS, DISARMS, can, key_of
from engine.intruder.bots.crew.departures import lead_time
from engine.intruder.bots.crew.dispatch import distance, find_way, send, steps_with_help
from engine.intruder.bots.crew.equipment import boarding, seat_rank
from engine.intruder.bots.crew.team import FREE, Agent, Team
from engine.intruder.bots.goals.tallies import Countdown
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import moves
from engine.intruder.rules.controls import has_console, has_shuttle
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import MAY_LAUNCH, NOWHERE, OFF, SHUTTLE_ROOM

_STALEMATE: Final[i64] = 16  # idle turns, after which the Intruder is taken to be out of reach for good


def _is_lost(team: Team) -> bool:
    way = team.agenda.way
    if team.idle >= _STALEMATE and not team.agenda.errands:
        return True
    if way is None:
        return not team.planner.steps
    is_hopeless = way.chance == 0 and not team.ship.forces_growth  # the forecast knows nothing of that
    return way.chance < team.style.grit and not team.agenda.is_safe and (team.position.deaths > 0 or is_hopeless)


def _console(team: Team, agent: Agent) -> i64:
    best, least = NOWHERE, FAR
    for room in team.ship.consoles:
        if distance(team, agent, room) < least:
            best, least = room, distance(team, agent, room)
    return best


def _operator(team: Team, ability: i64) -> Agent | None:
    """Whoever is nearest to a console, of those who can arm or disarm."""
    best: Agent | None = None
    least = FAR
    for agent in team.agents:
        console = _console(team, agent) if can(agent.member, ability) else NOWHERE
        if console != NOWHERE and distance(team, agent, console) < least:
            best, least = agent, distance(team, agent, console)
    return best


def _bay_for(team: Team, agent: Agent, booked: vec[i64]) -> i64:
    """The index, among the shuttle rooms, of the nearest with a seat left, or -1.

    Each launch risks a stowaway, so an escape that wins fills one shuttle before the next.
    """
    best: i64 = -1
    least = FAR
    bays = team.routes.of_kind[SHUTTLE_ROOM]
    for index in range(len(bays)):
        if has_shuttle(team.position, bays[index]) and booked[index] < team.position.numbers.shuttle_seats:
            steps = steps_with_help(team, agent, bays[index])
            steps -= FAR if steps < FAR and booked[index] > 0 and team.agenda.escapers > 0 else 0
            if steps < least:
                best, least = index, steps
    return best


def _bay_with_a_pilot(team: Team, booked: vec[i64]) -> i64:
    for index in range(i64(len(booked))):
        if 0 < booked[index] < team.position.numbers.shuttle_seats:
            return index
    return -1


def _turns_to_shuttles(team: Team) -> list[int]:
    """For each who can get to one, the soonest first."""
    bays = team.routes.of_kind[SHUTTLE_ROOM]
    booked = vec[i64]([0] * len(bays))
    turns: list[int] = []
    for agent in team.agents:
        index = _bay_for(team, agent, booked)
        if index >= 0:
            turns.append(team.ship.turns_for(steps_with_help(team, agent, bays[index])))
    return sorted(turns)


def _turns_on_fuse(team: Team) -> i64:
    """How many second interactions are left, this turn's included."""
    return team.agenda.limits.fatal_box - team.position.countdown


def _turns_to_console(team: Team, agent: Agent) -> i64:
    console = _console(team, agent)
    return FAR if console == NOWHERE else team.ship.turns_for(min(agent.steps[console], distance(team, agent, console)))


def _wins_first(team: Team) -> bool:
    """Whether the game will be over before the countdown matters. A hunt's length is too uncertain to count on."""
    way, turns = team.agenda.way, _turns_on_fuse(team)
    is_sure = team.agenda.hunt is None and (team.agenda.is_safe or team.agenda.wants_countdown)
    return turns > team.turns_left() or (way is not None and is_sure and way.cost <= turns * TURN)


def _is_lost_by_leaving(team: Team, can_come: i64) -> bool:
    """Whether the explosion would turn the draw that they leave for into a loss."""
    position, limits = team.position, team.agenda.limits
    shuttles: i64 = len([bay for bay in team.routes.of_kind[SHUTTLE_ROOM] if has_shuttle(position, bay)])
    stranded = position.aboard() - min(can_come, shuttles * position.numbers.shuttle_seats)
    return position.deaths + stranded >= limits.fatal_deaths or any(
        limits.protects(agent.member) and agent.member.number in limits.left_behind for agent in team.agents
    )


def should_evacuate(team: Team) -> bool:
    position, agenda = team.position, team.agenda
    wanted = agenda.escapers > 0 or _is_lost(team)
    if not wanted and position.countdown == OFF:
        return False
    launch_box = lead_time(team.ship)
    if agenda.limits.most_escapers < (agenda.escapers or position.aboard()) or launch_box >= agenda.limits.fatal_box:
        return False
    turns = _turns_to_shuttles(team)
    if not turns or (agenda.escapers == 0 and position.countdown == OFF and _is_lost_by_leaving(team, len(turns))):
        return False
    if position.countdown == OFF:
        return agenda.limits.may_arm and team.turns_left() > launch_box and _operator(team, ARMS) is not None
    if wanted:
        return True
    disarmer = _operator(team, DISARMS)
    can_disarm = disarmer is not None and _turns_to_console(team, disarmer) <= _turns_on_fuse(team)
    return turns[-1] + 1 >= _turns_on_fuse(team) and not can_disarm and not _wins_first(team)


def _turns_to(team: Team, agent: Agent, room: i64) -> i64:
    """One who walks a room a turn keeps one in hand, for a step back out of an Intruder's way."""
    pace = agent.member.profile.points // team.position.numbers.move_cost
    if team.routes.is_plain and pace == team.ship.pace and pace > 1:
        return team.ship.turns_for(agent.steps[room])
    return team.routes.turns(agent.member, room, agent.access) + (1 if pace == 1 else 0)


def _run_for(team: Team, agent: Agent, room: i64) -> None:
    if agent.steps[room] >= FAR:
        find_way(team, agent, room)
    is_late = team.position.countdown != OFF and _turns_to(team, agent, room) >= _turns_on_fuse(team)
    if is_late or team.idle >= _STALEMATE + 4:
        team.order(agent, room)
    elif team.threats.threat[room] > 0:
        team.head_for(agent, room)
    else:
        send(team, agent, room)


def send_to_console(team: Team, arming: bool) -> None:
    operator = _operator(team, ARMS if arming else DISARMS)
    if operator is not None:
        _run_for(team, operator, _console(team, operator))


def _key_holders_first(team: Team) -> list[Agent]:
    """They must come to the shuttle in any case. The rest follow, the nearest first."""
    ranks: list[tuple[int, int, int]] = []
    for place, agent in enumerate(team.agents):
        alone = team.routes.to(agent.member.room, key_of(agent.member) | agent.gait)
        bays = team.routes.of_kind[SHUTTLE_ROOM]
        helped = min([int(steps_with_help(team, agent, bay)) for bay in bays])
        ranks.append((min([int(alone[bay]) for bay in bays]), helped, place))
    return [team.agents[rank[2]] for rank in sorted(ranks)]


def _stand_by_to_disarm(team: Team) -> None:
    """One who can be spared waits at a console, to stop the countdown once the shuttle has gone."""
    disarmer = _operator(team, DISARMS)
    if disarmer is None or seat_rank(team, disarmer.member) == 0:
        return
    others = [agent.member for agent in team.agents if agent is not disarmer and seat_rank(team, agent.member) < 2]
    if len(others) >= team.agenda.escapers and any(can(member, MAY_LAUNCH) for member in others):
        send_to_console(team, False)


def send_to_shuttles(team: Team) -> None:
    if team.position.countdown == OFF:
        send_to_console(team, True)
    elif team.agenda.limits.has_work_after_launch:
        _stand_by_to_disarm(team)
    bays = team.routes.of_kind[SHUTTLE_ROOM]
    booked = vec[i64]([0] * len(bays))
    seats = team.agenda.limits.most_escapers
    agents = team.agents if team.routes.is_plain else _key_holders_first(team)
    queue = [agent for rank in range(3) for agent in agents if seat_rank(team, agent.member) == rank]
    pilots = [agent for agent in queue if can(agent.member, MAY_LAUNCH)]
    for agent in pilots[:1] + [agent for agent in queue if agent not in pilots[:1]]:
        if seat_rank(team, agent.member) == 2 and team.agenda.limits.most_escapers - seats >= team.agenda.escapers:
            break
        index = _bay_for(team, agent, booked) if agent.errand == FREE else -1
        if index >= 0 and booked[index] == 0 and agent not in pilots:
            index = _bay_with_a_pilot(team, booked)
        if index >= 0 and seats > 0:
            booked[index] += 1
            seats -= 1
            _run_for(team, agent, bays[index])
    for agent in team.agents:  # those who must stay behind
        room = team.routes.rooms[agent.member.room]
        if agent.errand == FREE and room.kind == SHUTTLE_ROOM and len(room.doors) > 0:
            team.order(agent, room.doors[0])


def _wants_calm(team: Team) -> bool:
    """Whether to have the countdown running, only so that the next death starts no panic (I20)."""
    position, limits = team.position, team.agenda.limits
    may_panic = position.numbers.panic and position.deaths + 1 < limits.fatal_deaths
    return team.style.keeps_calm and may_panic and limits.may_arm and team.agenda.stages_to_wait() == 0


def _must_disarm(team: Team, turns_away: i64) -> bool:
    if not team.agenda.limits.may_disarm and _turns_on_fuse(team) > 1:
        return False
    for atom in team.agenda.errands:
        if isinstance(atom.fluent, Countdown) and team.position.countdown > atom.high:
            return True
    is_wanted = team.agenda.wants_countdown or _wants_calm(team)
    return not _wins_first(team) and (not is_wanted or turns_away + 1 >= _turns_on_fuse(team))


def mind_the_countdown(team: Team) -> None:
    """Send someone to stop it, or to start it so that nobody will panic."""
    if team.position.countdown != OFF:
        disarmer = _operator(team, DISARMS)
        turns = FAR if disarmer is None else _turns_to_console(team, disarmer)
        if turns <= _turns_on_fuse(team) and _must_disarm(team, turns):
            send_to_console(team, False)
    elif _wants_calm(team):
        operator = _operator(team, ARMS)
        if operator is not None and operator.reaches(_console(team, operator)):
            team.head_for(operator, _console(team, operator))


def _is_time_to_launch(team: Team, bay: i64) -> bool:
    """Not while a seat is empty and someone can still come and take it, unless an Intruder is in the room."""
    position, agenda = team.position, team.agenda
    turns_left = min(_turns_on_fuse(team), team.turns_left()) - 1
    leaving = min(position.crowd[bay], position.numbers.shuttle_seats)
    if leaving > agenda.limits.most_escapers and not position.numbers.choose_passengers:
        return False
    awaited = [int(position.crew[person].room) for person in agenda.must_leave]
    for room in awaited if turns_left > 0 else []:
        if room != NOWHERE and (position.kind_of(room) != SHUTTLE_ROOM or int(bay) not in awaited):
            return False
    if turns_left > 0 and not all(atom.holds(team.state) for atom in agenda.with_escape):
        return False
    if leaving == position.numbers.shuttle_seats or 0 < agenda.escapers <= leaving:
        return True
    if team.threats.threat[bay] >= CERTAIN and agenda.escapers == 0:
        return True
    for agent in team.agents:
        room = agent.member.room
        is_coming = room != NOWHERE and position.kind_of(room) != SHUTTLE_ROOM
        if is_coming and team.ship.turns_for(steps_with_help(team, agent, bay)) <= turns_left:
            return False
    return True


def _may_start_the_run(team: Team) -> bool:
    """An escape that is to win waits until enough can get to a shuttle before the ship explodes."""
    team.take_stock()
    turns, needed = _turns_to_shuttles(team), team.agenda.escapers
    is_too_far = 0 < needed <= len(turns) and turns[needed - 1] >= team.agenda.limits.fatal_box
    return not is_too_far or needed == len(team.agents)


def console_or_launch(team: Team, member: Member) -> i64:
    """His action in the second interaction, at a console or in a shuttle room; or `END`."""
    position = team.position
    verb = END
    if has_console(position, member.room):
        if position.countdown != OFF:
            verb = moves.DISARM if not team.is_evacuating and _must_disarm(team, 0) else END
        elif team.agenda.limits.may_arm:
            is_whole = len(team.agents) == position.aboard()
            runs = team.is_evacuating and (not is_whole or _may_start_the_run(team))
            verb = moves.ARM if runs or team.agenda.wants_countdown or _wants_calm(team) else END
    elif team.is_evacuating and has_shuttle(position, member.room) and _is_time_to_launch(team, member.room):
        for other in position.crew:
            is_able = other.room == member.room and not moves.why_not(position, move_of(moves.LAUNCH, other))
            if is_able and seat_rank(team, other) < seat_rank(team, member):
                return END
        verb = moves.LAUNCH
        if position.numbers.choose_passengers and not moves.why_not(position, move_of(verb, member)):
            move = boarding(team, member)
            if move != END and not moves.why_not(position, move):
                return move
    return END if verb == END or moves.why_not(position, move_of(verb, member)) else move_of(verb, member)
