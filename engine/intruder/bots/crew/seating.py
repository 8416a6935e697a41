"""Who takes which shuttle. Each launch risks a stowaway (I19), so an escape that is to win uses as few as it can."""

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.bots.abilities import can, key_of
from engine.intruder.bots.crew.dispatch import steps_with_help
from engine.intruder.bots.crew.equipment import seat_rank
from engine.intruder.bots.crew.team import FREE, Agent, Team
from engine.intruder.bots.routes import FAR
from engine.intruder.rules.controls import has_shuttle
from engine.intruder.rules.terms import ABOARD, MAY_LAUNCH, NOWHERE, SHUTTLE_ROOM

Booking = tuple[Agent, int]  # with the shuttle room


def bays_left(team: Team) -> list[int]:
    return [int(bay) for bay in team.routes.of_kind[SHUTTLE_ROOM] if has_shuttle(team.position, bay)]


def turns_to_bay(team: Team, agent: Agent, bay: i64) -> i64:
    """At his own pace, this turn included; or `FAR`."""
    member, move_cost = agent.member, team.position.numbers.move_cost
    steps = steps_with_help(team, agent, bay) if member.status == ABOARD else FAR
    pace = team.ship.pace_of(member)
    return FAR if steps >= FAR else 1 + (max(0, steps - member.points // move_cost) + pace - 1) // pace


def one_shuttle_will_do(team: Team, bay: i64, turns: i64) -> bool:
    """Whether all who must leave fit into this one, and can be there within so many turns."""
    agenda = team.agenda
    come = [agent.member for agent in team.agents if turns_to_bay(team, agent, bay) <= turns]
    return (
        agenda.escapers <= min(len(come), team.position.numbers.shuttle_seats)
        and len([member for member in come if seat_rank(team, member) == 0]) == len(agenda.must_leave)
        and any(can(member, MAY_LAUNCH) for member in come)
    )


def _key_holders_first(team: Team) -> list[Agent]:
    """They must come to the shuttle in any case. The rest follow, the nearest first."""
    ranks: list[tuple[int, int, int]] = []
    for place, agent in enumerate(team.agents):
        alone = team.routes.to(agent.member.room, key_of(agent.member) | agent.gait)
        bays = team.routes.of_kind[SHUTTLE_ROOM]
        helped = min([int(steps_with_help(team, agent, bay)) for bay in bays])
        ranks.append((min([int(alone[bay]) for bay in bays]), helped, place))
    return [team.agents[rank[2]] for rank in sorted(ranks)]


def _nearest_first(team: Team, bay: i64) -> list[Agent]:
    """Those who need no other's keys go before the rest, since they must come in any case."""
    ranks: list[tuple[bool, int, int, int]] = []
    for place, agent in enumerate(team.agents):
        needs_keys = team.routes.to(agent.member.room, key_of(agent.member) | agent.gait)[bay] >= FAR
        ranks.append((needs_keys, turns_to_bay(team, agent, bay), steps_with_help(team, agent, bay), place))
    return [team.agents[rank[3]] for rank in sorted(ranks)]


def _queue(team: Team, first: i64) -> list[Agent]:
    """A pilot, and then by `seat_rank`. One who must leave has his seat kept while he is on an errand."""
    if first != NOWHERE:
        agents = _nearest_first(team, first)
    else:
        agents = team.agents if team.routes.is_plain else _key_holders_first(team)
    queue = [agent for rank in range(3) for agent in agents if seat_rank(team, agent.member) == rank]
    queue = [agent for agent in queue if agent.errand == FREE or seat_rank(team, agent.member) == 0]
    pilot = [agent for agent in queue if can(agent.member, MAY_LAUNCH)][:1]
    return pilot + [agent for agent in queue if agent not in pilot]


def _bay_for(team: Team, agent: Agent, booked: vec[i64], first: i64, turns: i64) -> i64:
    """The nearest with a seat left and a pilot, or `NOWHERE`. One that is being filled goes first, if he has time."""
    best, least = NOWHERE, FAR
    for bay in bays_left(team):
        if booked[bay] < team.position.numbers.shuttle_seats and (booked[bay] > 0 or can(agent.member, MAY_LAUNCH)):
            steps = steps_with_help(team, agent, bay)
            if first != NOWHERE and turns_to_bay(team, agent, bay) <= turns:
                steps -= 2 * FAR if bay == first else FAR if booked[bay] > 0 else 0
            if steps < least:
                best, least = bay, steps
    return best


def _book(team: Team, first: i64, turns: i64) -> list[Booking]:
    """`first` is the shuttle room to fill before the others. With `NOWHERE`, each takes the nearest."""
    agenda = team.agenda
    booked = vec[i64]([0] * team.routes.size)
    bookings: list[Booking] = []
    for agent in _queue(team, first):
        if len(bookings) >= (agenda.escapers if seat_rank(team, agent.member) == 2 else agenda.limits.most_escapers):
            break
        bay = _bay_for(team, agent, booked, first, turns)
        if bay != NOWHERE:
            booked[bay] += 1
            bookings.append((agent, bay))
    return bookings


def _drawbacks(team: Team, bookings: list[Booking], turns: i64) -> list[int]:
    """The gravest first. Only those count whom the win needs, so that nobody is led astray by one who is spare."""
    escapers = team.agenda.escapers
    needed = bookings[:escapers] + [each for each in bookings[escapers:] if seat_rank(team, each[0].member) == 0]
    walks = [int(turns_to_bay(team, agent, bay)) for agent, bay in needed]
    missing = max(int(escapers) - len(needed), 0) + len([walk for walk in walks if walk > turns])
    steps = sum([int(steps_with_help(team, agent, bay)) for agent, bay in needed])
    return [missing, len({bay for _, bay in needed}), max([0, *walks]), steps]


def book_seats(team: Team, turns: i64) -> list[Booking]:
    """For a launch within so many turns."""
    if team.agenda.escapers == 0:
        return _book(team, NOWHERE, turns)
    options = [_book(team, bay, turns) for bay in bays_left(team)]
    drawbacks = [_drawbacks(team, bookings, turns) for bookings in options]
    return options[drawbacks.index(min(drawbacks))] if options else []
