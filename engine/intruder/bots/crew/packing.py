"""Packing for a lift that may not run again: what will be needed beyond it is fetched first, and its bearers ride."""

from typing import NamedTuple

from mypy_extensions import i64

from engine.intruder.bots.abilities import can
from engine.intruder.bots.crew.animals import may_be_quarry
from engine.intruder.bots.crew.departures import holder_of
from engine.intruder.bots.crew.dispatch import fetch, send
from engine.intruder.bots.crew.errands import make
from engine.intruder.bots.crew.rides import Ride
from engine.intruder.bots.crew.supply import send_for_items, send_to_build
from engine.intruder.bots.crew.team import DROP, FREE, Agent, Team
from engine.intruder.bots.goals.facts import NamedFact
from engine.intruder.rules.conditions import room_of_named
from engine.intruder.rules.position import item_of, room_of
from engine.intruder.rules.terms import NO_ONE, NOWHERE, OFF


class Packing(NamedTuple):
    is_done: bool
    bearers: list[Agent]


def pack(team: Team, ride: Ride) -> Packing:
    """Call it before any other errand."""
    parts = [_pack_items(team, ride, item, amount) for item, amount in ride.luggage.items()]
    parts += [_pack_animal(team, ride, animal) for animal in ride.animals]
    if ride.is_for_hunt:
        parts.append(_pack_weapons(team, ride))
    bearers = [bearer for part in parts for bearer in part.bearers]
    for ability in ride.abilities:
        bearers += _one_who_can(team, ride, ability, bearers)
    for bearer in bearers:
        if bearer.errand == FREE:
            send(team, bearer, ride.lift.start)
    must_arm = ride.arms_first and team.position.countdown == OFF
    return Packing(not must_arm and all(part.is_done for part in parts), bearers)


def _pack_weapons(team: Team, ride: Ride) -> Packing:
    if not team.agenda.is_hurried and not team.is_weary():
        idle = [agent for agent in team.agents if agent.errand == FREE]
        send_to_build(team)
        send_for_items(team)
        ride.waits_for_weapons = ride.waits_for_weapons or any(agent.errand != FREE for agent in idle)
    able = [agent for agent in team.agents if ride.may_take(agent.member)]
    strengths = [int(agent.rating.strength) for agent in able]
    strongest = [able[strengths.index(max(strengths))]] if able and max(strengths) > min(strengths) else []
    return Packing(not ride.waits_for_weapons, strongest)


def _one_who_can(team: Team, ride: Ride, ability: i64, bearers: list[Agent]) -> list[Agent]:
    able = [agent for agent in team.agents if can(agent.member, ability)]
    if any(agent in bearers or ride.is_beyond(agent.member.room) for agent in able):
        return []
    return [agent for agent in able if ride.may_take(agent.member)][:1]


def _pack_items(team: Team, ride: Ride, item: i64, amount: i64) -> Packing:
    amount -= len([each for each in team.position.lying if item_of(each) == item and ride.is_beyond(room_of(each))])
    amount -= sum([int(each.member.count(item)) for each in team.agents if ride.is_beyond(each.member.room)])
    is_done = True
    bearers: list[Agent] = []
    for agent in team.agents:
        member = agent.member
        if amount > 0 and member.holds(item) and not ride.is_beyond(member.room):
            if ride.may_take(member):
                bearers.append(agent)
            else:
                agent.item, is_done = item, False
                team.order(agent, member.room, DROP)
            amount -= member.count(item)
    if amount > 0:
        make(team, item, fetch(team, item, amount, NOWHERE, last=ride.stayers))
    return Packing(is_done and amount <= 0, bearers)


def _pack_animal(team: Team, ride: Ride, animal: NamedFact) -> Packing:
    """Catching it is an errand. If it is not on this side, they find that out by turning up what is."""
    position, name, holder = team.position, animal.test.name, holder_of(animal, team.state)
    if holder != NO_ONE:
        holders = [each for each in team.agents if each.member.number == holder]
        return Packing(True, [each for each in holders if ride.may_take(each.member)])
    rooms = [int(room_of_named(position, name, False))]
    if rooms[0] == NOWHERE:
        rooms = [int(counter.room) for counter in position.counters if may_be_quarry(team, counter, name)]
    return Packing(not any(team.routes.leads(ride.lift.start, room, team.keys) for room in rooms), [])
