"""What the crew make of the position, and the orders that each has been given this turn."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.core.goals.runtime.situations import DRAWS, HELPS_THE_ENEMY, KILLS
from engine.core.runtime.chance import Stream, derive
from engine.intruder.bots.abilities import key_of, load_key
from engine.intruder.bots.crew.agenda import Agenda
from engine.intruder.bots.crew.appraisal import Appraisal, Rating
from engine.intruder.bots.crew.hazards import RoomHazards
from engine.intruder.bots.crew.planner import CrewPlanner
from engine.intruder.bots.crew.threats import ThreatMap
from engine.intruder.bots.knowledge import keys_aboard
from engine.intruder.bots.matchups import intruder_key
from engine.intruder.bots.routes import FAR, NO_TRAPS, Routes, access_of
from engine.intruder.rules.interface import IntruderSeat
from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.terms import ABOARD, ANY_ROLE, NOWHERE, OFF

# An agent's errand: none, to be in a room, or to do something there with an item.
FREE: Final[i64] = 0
GO: Final[i64] = 1
TAKE: Final[i64] = 2
DROP: Final[i64] = 3
BUILD: Final[i64] = 4

_WEARY: Final[i64] = 10  # idle turns
_TURNS_BETWEEN_PLANS: Final[i64] = 3  # in a plain hunt, while nothing happens
_NO_STOP: Final[i64] = 1 << 60  # as a cost
_UNRATED: Final = Rating(0)


@final
class Agent:
    """One of the crew, with his orders."""

    def __init__(self, member: Member, gait: i64) -> None:
        self.member = member
        self.goal = member.room
        self.errand = FREE
        self.item: i64 = 0
        self.needed_in = NOWHERE  # by the objectives
        self.traps = NO_TRAPS
        self.dead_ends: list[int] = []
        self.gait = gait
        self.access: i64 = 0  # with the keys of those in his room
        self.steps = vec[i64]()  # to each room
        self.range: i64 = 0  # the steps that he has left this turn
        self.rating = _UNRATED
        self.rated_load: i64 = -1

    def reaches(self, room: i64) -> bool:
        return self.steps[room] <= self.range


def _milestone(position: Position) -> i64:
    """Changes with every event that calls for a new plan, even in a plain hunt."""
    tallies = position.deaths + position.escaped + position.killed + position.frozen + position.stowed
    intruders = position.stage * 1024 + position.intruders
    events = ((intruders * 4096 + tallies) * 256 + position.unknown_powers) * 2 + (
        0 if position.countdown == OFF else 1
    )
    return derive(position.powers, events + (position.absent << 48))


def _by_role(member: Member) -> int:
    return member.role


@final
class Team:
    """For one game. `appraisals` are kept from game to game."""

    def __init__(
        self, seat: IntruderSeat, planner: CrewPlanner, appraisals: dict[int, Appraisal], stream: Stream
    ) -> None:
        self.seat = seat
        self.position = seat.position
        self.planner = planner
        self.ship = planner.ship
        self.weights = planner.weights
        self.style = planner.style
        self.stream = stream
        self.turn = seat.turn()
        self.idle: i64 = 0  # turns since the crew last got anywhere

        planner.forget()
        planner.update(seat)
        state = planner.state
        assert state is not None
        self.state = state
        self.agenda = Agenda(planner, state)
        self.hazards = RoomHazards(planner.hazards if planner.needs_watching else [], state)
        self._planned_for = _milestone(self.position)
        self._planned_in = self.turn
        self._appraisals = appraisals
        self._appraised_for = self._appraisal_key()
        self.appraisal = self._find_appraisal()

        # The first roles have the most keys, so they walk first.
        self.agents = self._muster()
        self._absent = self.position.absent
        self.threats = ThreatMap(self.ship)
        self.keys = keys_aboard(self.position)
        self._keys_in = vec[i64]([0] * self.routes.size)
        self.is_evacuating = False
        self.locks_to_open = vec[i64]()
        self.closed_rooms = vec[i64]()  # where the objectives want no more of the crew
        self.sought = vec[i64]()  # the names of the animals that a catcher is after; `NO_NAME` for any
        # A room that the objectives want vented, and with how many of the crew inside, and which.
        self.room_to_vent = NOWHERE
        self.victims: i64 = 0
        self.victim_role = ANY_ROLE

    @property
    def routes(self) -> Routes:
        ship = self.ship
        return ship.routes if ship.routes.is_plain else ship.routes_in(self.position)

    def _muster(self) -> list[Agent]:
        crew = sorted(self.position.crew, key=_by_role)
        return [Agent(member, self.routes.gait_of(member)) for member in crew if member.status == ABOARD]

    def is_out_of_date(self) -> bool:
        """Whether someone has come or gone since orders were given."""
        return len(self.agents) != self.position.aboard() or self._absent != self.position.absent

    def is_attentive(self) -> bool:
        """Whether any move may change the plan."""
        return self.planner.needs_watching or not self.agenda.is_plain_hunt()

    def has_news(self) -> bool:
        """Whether a plain hunt should be planned again."""
        turn = self.seat.turn()
        if self._planned_for != _milestone(self.position) or self._planned_in <= self.agenda.waits_until < turn:
            return True
        has_choice = len(self.planner.ways) > 1 or len(self.planner.task.operators) > 0
        return has_choice and turn >= self._planned_in + _TURNS_BETWEEN_PLANS

    def review(self) -> bool:
        """Plan again if there is reason to. Returns whether there was."""
        planner = self.planner
        self.turn = self.seat.turn()
        if self.has_news():
            planner.replan(self.state)
        elif not self.is_attentive() or not planner.update(self.seat):
            return False
        self._planned_for, self._planned_in = _milestone(self.position), self.turn
        before, self.agenda = self.agenda.way, Agenda(planner, self.state)
        after = self.agenda.way
        if before is not None and after is not None and after.plan.length < before.plan.length:
            self.idle = 0
        if planner.needs_watching:
            self.hazards = RoomHazards(planner.hazards, self.state)
        self.appraise()
        return True

    def _appraisal_key(self) -> i64:
        key = (
            self.agenda.stages_to_wait() * 4
            + (2 if self.may_kill() else 0)
            + (1 if self.agenda.limits.may_restrain else 0)
        )
        return intruder_key(self.position) + key

    def _find_appraisal(self) -> Appraisal:
        found = self._appraisals.get(self._appraised_for)
        if found is None:
            matchups, agenda = self.ship.matchups.ahead(self.position), self.agenda
            found = Appraisal(
                self.position.tables,
                self.weights,
                matchups,
                agenda.stages_to_wait(),
                self.may_kill(),
                agenda.limits.may_restrain,
            )
            self._appraisals[self._appraised_for] = found
        return found

    def appraise(self) -> None:
        """Take up the odds against the Intruder as it is now known."""
        key = self._appraisal_key()
        if key != self._appraised_for:
            self._appraised_for = key
            self.appraisal = self._find_appraisal()
            for agent in self.agents:
                agent.rated_load = -1

    def clear_orders(self) -> None:
        if self._absent != self.position.absent:
            self.agents, self._absent = self._muster(), self.position.absent
        elif len(self.agents) != self.position.aboard():
            self.agents = [agent for agent in self.agents if agent.member.status == ABOARD]
        for agent in self.agents:
            agent.errand, agent.needed_in = FREE, NOWHERE
        if len(self.locks_to_open) + len(self.closed_rooms) + len(self.sought) > 0:
            self.locks_to_open = self.closed_rooms = self.sought = vec[i64]()
        self.room_to_vent, self.victims = NOWHERE, 0

    def rate(self, agent: Agent) -> None:
        member = agent.member
        load = member.load if len(member.own_items) == 0 else load_key(member)
        if agent.rated_load != load:
            agent.rated_load = load
            agent.rating = self.appraisal.rating(self.position, agent.member)

    def take_stock(self) -> None:
        """Note where each can go from where he is now."""
        keys_in, move_cost = self._keys_in, self.position.numbers.move_cost
        self.keys = 0
        for agent in self.agents:
            keys_in[agent.member.room] |= key_of(agent.member)
            self.keys |= key_of(agent.member)
        for agent in self.agents:
            member = agent.member
            agent.traps = self._traps_on_any_walk(agent) if self.hazards.any or self.routes.has_one_way else NO_TRAPS
            agent.access = access_of(keys_in[member.room], agent.traps) | agent.gait
            agent.steps = self.routes.to(member.room, agent.access)
            agent.range = member.points if move_cost == 1 else member.points // move_cost
            self.rate(agent)
        for agent in self.agents:
            keys_in[agent.member.room] = 0

    def _traps_on_any_walk(self, agent: Agent) -> i64:
        """An errand may find another way."""
        member, agenda = agent.member, self.agenda
        agent.dead_ends = []
        if self.routes.has_one_way and not self.is_weary():
            needed = agenda.rooms_needed(self.state)
            if agenda.will_hunt(self.state):
                needed += [int(room) for room in self.threats.suspects]
            agent.dead_ends = self.routes.dead_ends(member.room, self.keys | agent.gait, needed)
        return self.routes.traps(self.hazards.traps_for(member, HELPS_THE_ENEMY) + agent.dead_ends)

    def may_kill(self) -> bool:
        return self.agenda.limits.may_kill and not self.agenda.takes_alive

    def is_keeping_away(self) -> bool:
        """Whether they seek no meeting: they have other work, or wait for the Intruder to grow."""
        agenda = self.agenda
        return agenda.hunt is None or agenda.stages_to_wait() > 0 or not agenda.limits.may_meet

    def is_weary(self) -> bool:
        """They have got nowhere for so long that they stop fetching, and kill what they cannot carry off."""
        return self.idle >= _WEARY

    def whim(self) -> i64:
        """A factor of 1 or a little more, in thousandths, by which chance settles close choices."""
        return CERTAIN + self.stream.below(self.style.whim + 1)

    def turns_left(self) -> i64:
        return self.agenda.deadline - self.turn + 1

    def can_open(self, access: i64, room: i64) -> bool:
        return self.routes.opens(room, access) or not self.position.is_locked(room)

    def nearest(self, agent: Agent, kind: i64) -> i64:
        """The nearest room of a kind that he can get into, or `NOWHERE`."""
        best, least = NOWHERE, FAR
        for room in self.routes.of_kind[kind]:
            steps = agent.steps[room]
            if steps < least and (steps == 0 or self.can_open(agent.access, room)):
                best, least = room, steps
        return best

    def order(self, agent: Agent, goal: i64, errand: i64 = GO) -> None:
        agent.goal, agent.errand = goal, errand
        if goal != agent.member.room:
            self.have_opened(goal)

    def have_opened(self, room: i64) -> None:
        if self.routes.rooms[room].locks and room not in self.locks_to_open:
            self.locks_to_open = append(self.locks_to_open, room)

    def may_stop(self, agent: Agent, room: i64) -> bool:
        """As far as the objectives go."""
        if self.hazards.any and not self.hazards.may_stay(agent.member, room, HELPS_THE_ENEMY):
            return False
        return room not in self.closed_rooms

    def may_step(self, agent: Agent, room: i64) -> bool:
        """The last word on a move, whatever his orders are."""
        member, hazards, numbers = agent.member, self.hazards, self.position.numbers
        if not hazards.may_enter(member, room) or (room == agent.goal and hazards.is_full(member, room)):
            return False
        to_get_out = 2 * numbers.move_cost
        if room == agent.goal:
            to_get_out += (
                numbers.take_cost if agent.errand == TAKE else numbers.drop_cost if agent.errand == DROP else 0
            )
        if member.points >= to_get_out and (room != agent.goal or room == agent.needed_in):
            return True
        is_only_way = room == agent.needed_in and member.points == member.profile.points
        return hazards.may_stay(member, room, DRAWS if is_only_way else KILLS)

    def head_for(self, agent: Agent, goal: i64, errand: i64 = GO) -> None:
        """Send him as near to a room as is worth the risk. Only an errand is worth stopping with a suspect counter."""
        member, routes = agent.member, self.routes
        stop = member.room
        for _ in range(agent.range):
            room = NOWHERE if stop == goal else routes.step(stop, goal, agent.access)
            # A seal in front of him is cut and a lift is waited for, though he cannot get past them in this turn.
            if room == NOWHERE or not (agent.reaches(room) or stop == member.room):
                break
            stop = room
        if member.room != goal and (self.threats.risk[stop] > 0 or not self.may_stop(agent, stop)):
            stop = self._best_stop(agent, goal, stop)
        self.order(agent, stop, errand if stop == goal else GO)

    def _best_stop(self, agent: Agent, goal: i64, farthest: i64) -> i64:
        """Of the rooms within his reach, on his way or beside it: each one's risk is set against the steps left."""
        weights, threats, member = self.weights, self.threats, agent.member
        is_needed = agent.needed_in == goal
        step_risk = weights.waiting_step_risk if self.is_keeping_away() and not is_needed else weights.hunting_step_risk
        step_risk = self.ship.at_pace(member, step_risk) * (1 + self.idle)
        dares = is_needed and self.agenda.limits.may_meet
        routes, steps, risk, reach = self.routes, agent.steps, threats.risk, agent.range
        best, least = NOWHERE, _NO_STOP
        for room in range(routes.size):
            is_candidate = steps[room] <= reach or room == farthest
            if is_candidate and (risk[room] + step_risk * (steps[goal] - steps[room])) * FAR < least:
                cost = (risk[room] + step_risk * routes.to(room, agent.access)[goal]) * FAR + steps[room]
                if cost < least and (threats.threat[room] == 0 or (dares and room != goal)):
                    is_open = room == member.room or self.can_open(agent.access, room)
                    is_aside = room != farthest and int(room) in agent.dead_ends
                    if is_open and not is_aside and (room == goal or self.may_stop(agent, room)):
                        best, least = room, cost
        return self.safest_near(agent) if best == NOWHERE else best

    def safest_near(self, agent: Agent) -> i64:
        """The nearest of the rooms within his reach in which he is least likely to meet an Intruder."""
        risk, steps = self.threats.risk, agent.steps
        best = agent.member.room
        if risk[best] > 0:
            for room in range(self.routes.size):
                is_better = risk[room] < risk[best] or (risk[room] == risk[best] and steps[room] < steps[best])
                if steps[room] <= agent.range and is_better and int(room) not in agent.dead_ends:
                    best = room if self.can_open(agent.access, room) and self.may_stop(agent, room) else best
        return best
