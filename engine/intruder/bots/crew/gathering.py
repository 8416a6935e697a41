"""Gathering for a lift: whoever would set it off waits next door until all its riders will be in it."""

from librt.vecs import append
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom
from engine.intruder.bots.crew.errands import way_out
from engine.intruder.bots.crew.rides import Ride
from engine.intruder.bots.crew.team import FREE, Agent, Team
from engine.intruder.bots.goals.fluent import ShipFluent
from engine.intruder.rules.terms import NOWHERE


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


def wait_for_riders(team: Team, ride: Ride) -> None:
    """Call it when all errands are given."""
    if all(_will_hold(team, ride, atom) for atom in ride.riders + ride.switches):
        return
    for atom in ride.switches:
        team.closed_rooms = append(team.closed_rooms, _fluent_of(atom).room)
    for agent in team.agents:
        if _works_it(ride, agent):
            team.order(agent, _next_door(team, agent, _bound_for(agent)))
