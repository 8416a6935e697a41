"""The `standard` crew: it follows the planner's best way to win, by fixed tactics and fitted weights."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.runtime.state import Bot, Seat
from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.crew import equipment, errands, escort, evacuation, fighting, gathering, hunting, supply
from engine.intruder.bots.crew.appraisal import Appraisal
from engine.intruder.bots.crew.making_way import make_way
from engine.intruder.bots.crew.packing import pack
from engine.intruder.bots.crew.planner import CrewPlanner
from engine.intruder.bots.crew.team import FREE, GO, TAKE, Team
from engine.intruder.bots.crew.threats import is_anyone_at_risk
from engine.intruder.bots.crew.walking import follow_orders
from engine.intruder.bots.style import Style, drawn_style
from engine.intruder.rules.interface import IntruderSeat
from engine.intruder.rules.moves import END
from engine.intruder.rules.terms import CREW_MOVEMENT, NO_ONE, OFF

# The parts of crew movement, in order.
_CARRYING: Final[i64] = 0
_SHARING: Final[i64] = 1
_ERRANDS: Final[i64] = 2
_LOADING: Final[i64] = 3
_MARCHING: Final[i64] = 4
# However the scenario prices taking and dropping, a turn ends: each of the crew has only so many changes of mind.
_CHANGES_EACH: Final[i64] = 12


@final
class StandardCrew(Bot):
    def __init__(self, planner: CrewPlanner) -> None:
        self.planner = planner
        self.appraisals: dict[int, Appraisal] = {}
        self.team: Team | None = None
        self.moved_in: i64 = 0  # the turn
        self.part = _CARRYING
        self.changes: i64 = 0
        self.walker: i64 = 0
        self.has_walked = False  # since the first agent was last asked
        self.has_moved = False  # since the team last took stock
        self.has_errands_done = False  # since they were last given
        self.is_lying_low = False  # they have nothing to do but wait, so there is no need to give orders each turn
        self.counters_seen: i64 = 0  # the number of the next counter, when they lay low

    def sit(self, seat: Seat, seed: i64) -> None:
        stream = Stream(seed)
        self.planner.join(seat)
        style = drawn_style(self.planner.weights, stream)
        style.keeps_calm = self.planner.preferred.keeps_calm
        self.sit_with(seat, style, stream, 0)

    def sit_with(self, seat: Seat, style: Style, stream: Stream, idle: i64) -> Team:
        assert isinstance(seat, IntruderSeat)
        self.planner.style = style
        team = self.team = Team(seat, self.planner, self.appraisals, stream)
        team.idle = idle
        self.moved_in = 0
        self.is_lying_low = False
        return team

    def resume(self) -> None:
        """Call it after sitting down with this turn's movement made, to take the actions that it was meant for."""
        team = self.team
        assert team is not None
        self._size_up(team)
        if team.agenda.errands:
            errands.send_on_errands(team)

    def choose(self) -> i64:
        team = self.team
        assert team is not None
        position = team.position
        if position.victim != NO_ONE:
            self.is_lying_low = False
            return fighting.defence(team)
        if position.phase != CREW_MOVEMENT:
            if team.agenda.escapers > 0 and team.is_out_of_date():  # those who are left may have other work
                team.review()
                self._size_up(team)
            is_quiet = self.is_lying_low and position.next_number == self.counters_seen
            return END if is_quiet else fighting.action(team)
        if self.moved_in != team.seat.turn():
            if self.is_lying_low and _may_lie_low(team):
                return END
            self._begin_turn(team)
        elif position.tables.has_triggers and team.is_out_of_date():
            team.review()
            self._size_up(team)
            self.part, self.walker = _CARRYING, 0
        elif team.is_attentive() and team.review() and self.changes > 0:
            self.changes -= 1
            self._size_up(team)
            self.part, self.walker = _CARRYING, 0
        move = self._next_move(team)
        self.has_moved = True
        return move

    def _begin_turn(self, team: Team) -> None:
        team.review()
        team.appraise()
        has_work = len(team.agenda.errands) > 0 or (team.agenda.escapers > 0 and team.position.countdown == OFF)
        team.idle = 0 if team.is_keeping_away() and not has_work else team.idle + 1
        self._size_up(team)
        self.moved_in = team.turn
        self.part, self.walker = _CARRYING, 0
        self.changes = _CHANGES_EACH * len(team.agents)
        self.is_lying_low = False

    def _size_up(self, team: Team) -> None:
        team.clear_orders()
        team.threats.update(team.position)
        team.take_stock()
        team.is_evacuating = evacuation.should_evacuate(team)
        self.has_moved = False

    def _take_stock(self, team: Team) -> None:
        if self.has_moved:
            team.take_stock()
            self.has_moved = False

    def _next_move(self, team: Team) -> i64:
        while True:
            if self.part == _CARRYING:
                move = END if team.is_evacuating and team.agenda.escapers > 0 else escort.carry(team)
            elif self.part == _SHARING or self.part == _LOADING:
                move = self._share(team)
                if move == END and len(team.position.tables.sealing_items) > 0:
                    move = equipment.barricade(team)
            else:
                move = self._walk(team)
            if move == END and self.part == _MARCHING and team.is_evacuating:
                return evacuation.leave_animal(team)
            if move != END or self.part == _MARCHING:
                return move
            has_errands = len(team.agenda.errands) > 0 or (team.is_evacuating and not team.routes.is_plain)
            is_unfinished = self.part == _ERRANDS and self.has_errands_done and has_errands
            if is_unfinished and self.changes > 0:  # those with points left may begin their next errand
                self.changes -= 1
                team.clear_orders()
            else:
                self.part += 1
            self.walker = 0
            self.has_walked = self.has_errands_done = False
            if self.part == _SHARING and self.has_moved:
                team.threats.update(team.position)
            elif self.part == _ERRANDS:
                self._take_stock(team)
                _give_errands(team)
            elif self.part == _MARCHING:
                self._take_stock(team)
                _give_marching_orders(team)
                self.is_lying_low = _has_nothing_to_do(team) and _may_lie_low(team)
                self.counters_seen = team.position.next_number

    def _share(self, team: Team) -> i64:
        agenda = team.agenda
        if self.changes == 0 or team.is_evacuating or agenda.is_safe or (agenda.is_hurried and agenda.hunt is None):
            return END
        if self.has_moved:
            for agent in team.agents:
                team.rate(agent)
        move = supply.pick_up(team)
        if move == END:
            move = supply.hand_over(team) if self.part == _SHARING else supply.pick_up_for_others(team)
        if move != END:
            self.changes -= 1
        return move

    def _walk(self, team: Team) -> i64:
        """One may open the way for another, so where that can happen they are all asked again."""
        while True:
            while self.walker < len(team.agents):
                move = follow_orders(team, team.agents[self.walker])
                if move != END:
                    self.has_walked = self.has_errands_done = True
                    return move
                self.walker += 1
            if not self.has_walked or (len(team.locks_to_open) == 0 and not team.hazards.any and team.routes.is_plain):
                return END
            self.walker, self.has_walked = 0, False


def _give_errands(team: Team) -> None:
    agenda, style = team.agenda, team.style
    if not team.is_evacuating:
        for agent in team.agents:
            if agent.member.number == style.stray:
                team.order(agent, style.stray_room)
        evacuation.mind_the_countdown(team)
    if not team.is_evacuating or (agenda.keeps_captive and agenda.escapers > 0):
        escort.post_escorts(team)
    packing = None if agenda.ride is None else pack(team, agenda.ride)
    if not agenda.is_plain_hunt() and (agenda.escapers > 0 or not team.is_evacuating):
        errands.send_on_errands(team)
    if team.is_evacuating:
        evacuation.send_to_shuttles(team)
    elif not team.is_weary() and not agenda.is_safe:
        supply.send_to_build(team)
        supply.send_for_items(team)
    if agenda.ride is not None and packing is not None:
        gathering.wait_for_riders(team, agenda.ride, packing)
    if len(team.hazards.crowdings) > 0:
        make_way(team)


def _give_marching_orders(team: Team) -> None:
    """One who came for an item that is gone is free again. One who lacks the points to take it waits."""
    for agent in team.agents:
        if agent.errand == TAKE and agent.member.room == agent.goal and not team.agenda.errands:
            agent.errand = GO if 0 < agent.member.points < team.position.numbers.take_cost else FREE
    if not team.agenda.is_safe:
        hunting.send_hunters(team)
    if team.hazards.any:
        errands.send_out_of_harm(team)


def _has_nothing_to_do(team: Team) -> bool:
    if not team.is_keeping_away() or team.is_attentive() or team.position.countdown != OFF:
        return False
    for agent in team.agents:
        member = agent.member
        if agent.errand != GO or agent.goal != member.room or member.points < member.profile.points:
            return False
    return True


def _may_lie_low(team: Team) -> bool:
    """Until there is news, or a counter comes near them or strays where it can be vented or frozen."""
    position = team.position
    if team.has_news() or is_anyone_at_risk(team.ship, position):
        return False
    for counter in position.counters:
        if team.ship.has_switch(counter.room) and suspicion(position, counter) > 0:
            return not escort.may_switch(team, counter.room)
    return True
