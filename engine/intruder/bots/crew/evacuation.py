"""The self-destruct: knowing when the fight is lost, the run for the shuttles, and stopping an unwanted countdown."""

from typing import Final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, TURN
from engine.intruder.bots.abilities import ARMS, DISARMS, can, key_of
from engine.intruder.bots.crew.departures import lead_time
from engine.intruder.bots.crew.dispatch import distance, find_way, send, steps_with_help
from engine.intruder.bots.crew.equipment import boarding, seat_rank
from engine.intruder.bots.crew.seating import bays_left, book_seats, one_shuttle_will_do, turns_to_bay
from engine.intruder.bots.crew.team import FREE, Agent, Team
from engine.intruder.bots.goals.tallies import Countdown
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import moves
from engine.intruder.rules.controls import has_console, has_shuttle
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import MAY_LAUNCH, NO_ONE, NOWHERE, OFF, SHUTTLE_ROOM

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


def _turns_to_shuttles(team: Team) -> list[int]:
    """For each who can get to one, the soonest first."""
    bays = bays_left(team)
    walks = [min([int(steps_with_help(team, agent, bay)) for bay in bays]) for agent in team.agents if bays]
    return sorted([int(team.ship.turns_for(steps)) for steps in walks if steps < FAR])


def _turns_on_fuse(team: Team) -> i64:
    """How many second interactions are left, this turn's included."""
    return team.agenda.limits.fatal_box - team.position.countdown


def _turns_to_launch(team: Team) -> i64:
    """In which a launch can still count, this one included."""
    return min(_turns_on_fuse(team), team.turns_left())


def _is_too_far(team: Team, turns: i64, excused: Member | None) -> bool:
    """Whether some of those whom the win needs cannot walk to a shuttle in time. A way that is shut may yet open."""
    spare: i64 = len(team.agents) - team.agenda.escapers
    late: i64 = 0
    shut_out: i64 = 0
    for agent in team.agents:
        walk: i64 = min([int(FAR)] + [int(turns_to_bay(team, agent, bay)) for bay in bays_left(team)])
        is_needed = spare == 0 or seat_rank(team, agent.member) == 0
        if walk >= FAR:
            shut_out += 1
        elif walk > turns and not (is_needed and agent.member is excused):
            if is_needed:
                return True
            late += 1
    return team.agenda.escapers > 0 and shut_out <= spare < shut_out + late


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
    shuttles: i64 = len(bays_left(team))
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
    if wanted and agenda.escapers == 0:
        return True
    disarmer = _operator(team, DISARMS)
    can_disarm = disarmer is not None and _turns_to_console(team, disarmer) <= _turns_on_fuse(team)
    if wanted:  # a fuse that is too short is better stopped and lit again
        may_relight = can_disarm and agenda.limits.may_disarm and agenda.limits.may_arm
        return not (may_relight and _is_too_far(team, _turns_on_fuse(team), None))
    return turns[-1] + 1 >= _turns_on_fuse(team) and not can_disarm and not _wins_first(team)


def _turns_to(team: Team, agent: Agent, room: i64) -> i64:
    """One who walks a room a turn keeps one in hand, for a step back out of an Intruder's way."""
    pace = agent.member.profile.points // team.position.numbers.move_cost
    if team.routes.is_plain and pace == team.ship.pace and pace > 1:
        return team.ship.turns_for(agent.steps[room])
    return team.routes.turns(agent.member, room, agent.access) + (1 if pace == 1 else 0)


def _run_for(team: Team, agent: Agent, room: i64, turns: i64) -> None:
    """He is as careful as he can be, and still be there within so many turns."""
    if agent.steps[room] >= FAR:
        find_way(team, agent, room)
    if _turns_to(team, agent, room) >= turns or team.idle >= _STALEMATE + 4:
        team.order(agent, room)
        return
    if team.threats.threat[room] > 0:
        team.head_for(agent, room)
    else:
        send(team, agent, room)
    if agent.errand != FREE and turns <= team.ship.turns_for(team.routes.to(agent.goal, agent.access)[room]) < FAR:
        team.order(agent, room)


def _turns_to_arm(team: Team) -> i64:
    """In which the countdown can be started, and still reach the box that they need in time."""
    box = lead_time(team.ship) if team.is_evacuating else 0
    for atom in team.agenda.errands:
        if isinstance(atom.fluent, Countdown):
            box = max(box, atom.low)
    return team.turns_left() - box


def send_to_console(team: Team, arming: bool) -> None:
    operator = _operator(team, ARMS if arming else DISARMS)
    if operator is not None:
        _run_for(team, operator, _console(team, operator), _turns_to_arm(team) if arming else _turns_on_fuse(team))


def _stand_by_to_disarm(team: Team) -> None:
    """One who can be spared waits at a console, to stop the countdown once the shuttle has gone."""
    disarmer = _operator(team, DISARMS)
    if disarmer is None or seat_rank(team, disarmer.member) == 0:
        return
    others = [agent.member for agent in team.agents if agent is not disarmer and seat_rank(team, agent.member) < 2]
    if len(others) >= team.agenda.escapers and any(can(member, MAY_LAUNCH) for member in others):
        send_to_console(team, False)


def _wait_near(team: Team, agent: Agent, bay: i64) -> None:
    """Until it can be launched, he stands in the safest room from which he can get to the shuttle in one turn."""
    risk, member = team.threats.risk, agent.member
    best, access = bay, key_of(member) | agent.gait
    for room in range(team.routes.size if risk[bay] > 0 else 0):
        is_safer = risk[room] < risk[best] and agent.reaches(room) and team.can_open(agent.access, room)
        if is_safer and team.routes.to(room, access)[bay] <= team.ship.pace_of(member) and team.may_stop(agent, room):
            best = room
    team.order(agent, best)


def send_to_shuttles(team: Team) -> None:
    if team.position.countdown == OFF:
        send_to_console(team, True)
    elif team.agenda.limits.has_work_after_launch:
        _stand_by_to_disarm(team)
    turns = _turns_to_launch(team)
    for agent, bay in book_seats(team, turns):
        if agent.errand == FREE:
            _run_for(team, agent, bay, team.turns_left() if team.position.countdown == OFF else turns)
            if agent.goal == bay and team.position.countdown <= team.position.numbers.launch_past and turns > 1:
                _wait_near(team, agent, bay)
    for agent in team.agents:  # those who must stay behind
        room = team.routes.rooms[agent.member.room]
        if agent.errand == FREE and room.kind == SHUTTLE_ROOM and len(room.doors) > 0:
            team.order(agent, room.doors[0])


def leave_animal(team: Team) -> i64:
    """The move by which one in a shuttle room puts down an animal that must stay aboard, or `END`."""
    position = team.position
    for tag in position.tags:
        if tag.name in team.agenda.limits.kept_names and tag.holder != NO_ONE:
            member = position.crew[tag.holder]
            move = move_of(moves.DROP, member, tag.item)
            if has_shuttle(position, member.room) and not moves.why_not(position, move):
                return move
    return END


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
    turns_left = _turns_to_launch(team) - 1
    leaving = min(position.crowd[bay], position.numbers.shuttle_seats)
    if leaving > agenda.limits.most_escapers and not position.numbers.choose_passengers:
        return False
    awaited = [int(position.crew[person].room) for person in agenda.must_leave]
    for room in awaited if turns_left > 0 else []:
        if room != NOWHERE and (position.kind_of(room) != SHUTTLE_ROOM or int(bay) not in awaited):
            return False
    is_early = team.turn < agenda.launch_turn or not all(atom.holds(team.state) for atom in agenda.with_escape)
    if is_early and _turns_on_fuse(team) > 1:
        return False
    is_only_part = agenda.escapers > 0 and not one_shuttle_will_do(team, bay, 1)
    if is_only_part and any(one_shuttle_will_do(team, each, turns_left + 1) for each in bays_left(team)):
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


def _may_start_the_run(team: Team, operator: Member) -> bool:
    """An escape that is to win waits until enough can get to a shuttle before the ship explodes."""
    team.take_stock()
    return not _is_too_far(team, team.agenda.limits.fatal_box, operator)


def console_or_launch(team: Team, member: Member) -> i64:
    """His action in the second interaction, at a console or in a shuttle room; or `END`."""
    position = team.position
    verb = END
    if has_console(position, member.room):
        if position.countdown != OFF:
            verb = moves.DISARM if not team.is_evacuating and _must_disarm(team, 0) else END
        elif team.agenda.limits.may_arm:
            is_whole = len(team.agents) == position.aboard()
            runs = team.is_evacuating and (not is_whole or _may_start_the_run(team, member))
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
