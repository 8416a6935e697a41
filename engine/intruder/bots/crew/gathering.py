"""Gathering for a lift: whoever would set it off waits next door until all its riders will be in it."""

from librt.vecs import append
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, at_least
from engine.intruder.bots.crew.errands import way_out
from engine.intruder.bots.crew.packing import Packing
from engine.intruder.bots.crew.rides import Ride
from engine.intruder.bots.crew.team import FREE, GO, TAKE, Agent, Team
from engine.intruder.bots.goals.fluent import ShipFluent
from engine.intruder.bots.goals.places import CrewIn
from engine.intruder.rules.terms import NOWHERE
from engine.intruder.rules.triggers import as_role


def _fluent_of(atom: Atom) -> ShipFluent:
    assert isinstance(atom.fluent, ShipFluent)
    return atom.fluent


def _bound_for(agent: Agent) -> i64:
    return agent.member.room if agent.errand == FREE else agent.goal


def _works_it(ride: Ride, agent: Agent) -> bool:
    fluents = [_fluent_of(atom) for atom in ride.switches]
    return any(each.room == _bound_for(agent) and each.share_of(agent.member) > 0 for each in fluents)


def _will_hold(team: Team, ride: Ride, atom: Atom) -> bool:
    """When the lift runs. If that is at once, a rider who is still on his way is too late."""
    fluent = _fluent_of(atom)
    value = fluent.value(team.state)
    for agent in team.agents:
        member, goal = agent.member, _bound_for(agent)
        if agent.reaches(goal) and (not ride.is_instant or _works_it(ride, agent)):
            value += fluent.share_of(member) * (i64(goal == fluent.room) - i64(member.room == fluent.room))
    return value >= atom.low


def _next_door(team: Team, agent: Agent, goal: i64) -> i64:
    """The last room on his way there."""
    before = room = agent.member.room
    while room != goal and room != NOWHERE:
        before, room = room, team.routes.step(room, goal, agent.access)
    return way_out(team, agent, goal) if before == goal else before


def _let_bearers_in_first(team: Team, lift: i64, packing: Packing) -> None:
    if not packing.is_done or any(bearer.member.room != lift for bearer in packing.bearers):
        team.closed_rooms = append(team.closed_rooms, lift)
        for agent in team.agents:
            if _bound_for(agent) == lift and agent.errand == GO and not (packing.is_done and agent in packing.bearers):
                team.order(agent, _next_door(team, agent, lift))


def wait_for_riders(team: Team, ride: Ride, packing: Packing) -> None:
    """Call it when all errands are given."""
    lift = ride.lift.start
    if ride.leaves_when_entered and not ride.switches:
        _let_bearers_in_first(team, lift, packing)
    bearers = [at_least(CrewIn(team.ship, lift, as_role(each.member.number)), 1) for each in packing.bearers]
    if packing.is_done and all(_will_hold(team, ride, atom) for atom in bearers + ride.riders + ride.switches):
        return
    for atom in ride.switches:
        team.closed_rooms = append(team.closed_rooms, _fluent_of(atom).room)
    for agent in team.agents:
        if _works_it(ride, agent) and (ride.is_instant or agent.errand != TAKE):
            team.order(agent, _next_door(team, agent, _bound_for(agent)))
