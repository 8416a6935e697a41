"""Where a trigger punishes too many in a room, one with nothing to do there steps out, so that another may enter."""

from librt.vecs import append

from engine.intruder.bots.crew.errands import way_out
from engine.intruder.bots.crew.team import FREE, Agent, Team
from engine.intruder.rules.terms import NOWHERE


def _rooms_ahead(team: Team, agent: Agent) -> list[int]:
    goal = agent.goal if agent.needed_in == NOWHERE else agent.needed_in
    rooms: list[int] = []
    room = agent.member.room
    while room != goal and room != NOWHERE:
        room = team.routes.step(room, goal, agent.access)
        rooms += [] if room == NOWHERE else [int(room)]
    return rooms


def make_way(team: Team) -> None:
    """Call it when all errands are given."""
    for walker in [agent for agent in team.agents if agent.errand != FREE]:
        for room in _rooms_ahead(team, walker):
            for other in team.agents:
                if other.errand == FREE and team.hazards.keeps_out(other.member, walker.member, room):
                    team.closed_rooms = append(team.closed_rooms, other.member.room)
                    team.order(other, way_out(team, other, other.member.room))
