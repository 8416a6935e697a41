"""Packing for a lift that may not run again: what will be needed beyond it is fetched first, and its bearers ride."""

from typing import final

from mypy_extensions import i64

from engine.intruder.bots.abilities import ARMS, can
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


@final
class Packing:
    """Making one gives the orders. Call it before any other errand."""

    def __init__(self, team: Team, ride: Ride) -> None:
        self.is_done = not ride.arms_first or team.position.countdown != OFF
        self.bearers: list[Agent] = []
        for item, amount in ride.luggage.items():
            self._pack_items(team, ride, item, amount)
        for animal in ride.animals:
            self._pack_animal(team, ride, animal)
        if ride.is_for_hunt:
            self._pack_weapons(team, ride)
        if ride.needs_one_to_arm:
            self._take_one_to_arm(team, ride)
        for bearer in self.bearers:
            if bearer.errand == FREE:
                send(team, bearer, ride.lift.start)

    def _pack_weapons(self, team: Team, ride: Ride) -> None:
        if not team.agenda.is_hurried and not team.is_weary():
            idle = [agent for agent in team.agents if agent.errand == FREE]
            send_to_build(team)
            send_for_items(team)
            ride.waits_for_weapons = ride.waits_for_weapons or any(agent.errand != FREE for agent in idle)
        self.is_done = self.is_done and not ride.waits_for_weapons
        able = [agent for agent in team.agents if ride.may_take(agent.member)]
        strengths = [int(agent.rating.strength) for agent in able]
        if able and max(strengths) > min(strengths):
            self.bearers.append(able[strengths.index(max(strengths))])

    def _take_one_to_arm(self, team: Team, ride: Ride) -> None:
        able = [agent for agent in team.agents if can(agent.member, ARMS)]
        if not any(agent in self.bearers or ride.is_beyond(agent.member.room) for agent in able):
            self.bearers += [agent for agent in able if ride.may_take(agent.member)][:1]

    def _pack_items(self, team: Team, ride: Ride, item: i64, amount: i64) -> None:
        position = team.position
        amount -= len([each for each in position.lying if item_of(each) == item and ride.is_beyond(room_of(each))])
        amount -= sum([int(each.member.count(item)) for each in team.agents if ride.is_beyond(each.member.room)])
        for agent in team.agents:
            member = agent.member
            if amount > 0 and member.holds(item) and not ride.is_beyond(member.room):
                if ride.may_take(member):
                    self.bearers.append(agent)
                else:
                    agent.item, self.is_done = item, False
                    team.order(agent, member.room, DROP)
                amount -= member.count(item)
        if amount > 0:
            self.is_done = False
            make(team, item, fetch(team, item, amount, NOWHERE, last=ride.stayers))

    def _pack_animal(self, team: Team, ride: Ride, animal: NamedFact) -> None:
        """Catching it is an errand. If it is not on this side, they find that out by turning up what is."""
        position, name, holder = team.position, animal.test.name, holder_of(animal, team.state)
        if holder != NO_ONE:
            self.bearers += [
                each for each in team.agents if each.member.number == holder and ride.may_take(each.member)
            ]
            return
        rooms = [int(room_of_named(position, name, False))]
        if rooms[0] == NOWHERE:
            rooms = [int(counter.room) for counter in position.counters if may_be_quarry(team, counter, name)]
        if any(team.routes.leads(ride.lift.start, room, team.keys) for room in rooms):
            self.is_done = False
