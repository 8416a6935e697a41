"""Which way to win a side follows, and the agenda that it makes of it each turn."""

from typing import Final, cast, final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, NEVER, TURN
from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.situations import DRAWS, MAY_KILL, Hazard
from engine.core.goals.runtime.task import Step
from engine.core.goals.runtime.ways import Way, raided_way
from engine.core.runtime.state import Seat
from engine.stealers.bots.geometry import overlaps
from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.goals.breaching import breach_for
from engine.stealers.bots.goals.domain import StealersDomain
from engine.stealers.bots.goals.forces import position_of
from engine.stealers.bots.goals.hazards import heed_hazards
from engine.stealers.bots.goals.killers import heed_killers, steps_to_disarm
from engine.stealers.bots.goals.objects import Damaged
from engine.stealers.bots.goals.places import Exited, InRegion, Place
from engine.stealers.bots.goals.plates import note_plates
from engine.stealers.bots.goals.steps import follow, value_doers
from engine.stealers.bots.goals.switches import Switch
from engine.stealers.bots.goals.threats import heed_threats, time_for_stragglers
from engine.stealers.bots.goals.waits import (
    has_chosen_time_or_kills,
    needs_an_exit,
    open_to_marines,
    part_to_follow,
    steps_that_can_wait,
)
from engine.stealers.bots.roster import Group
from engine.stealers.rules.position import Position
from engine.stealers.rules.tables import MARINES, STEALERS

_WORTH_TRYING: Final[i64] = 4  # the Stealers go for a place unless another way is this many times likelier


def _names_a_place(way: Way) -> bool:
    for step in way.now:
        for atom in step.atoms:
            if isinstance(atom.fluent, Place) and atom.fluent.group.side == STEALERS:
                return True
            if isinstance(atom.fluent, Damaged) and atom.has_floor():
                return True
    return False


def _has_hands_for(way: Way, side: i64, position: Position) -> bool:
    """The planner weighs each atom alone, but no piece is in two places at once."""
    for step in way.plan.steps:
        for atom in step.atoms if len(step.atoms) > 1 else []:
            place = atom.fluent
            if not isinstance(place, Place) or not place.group.is_fixed or place.group.side != side:
                continue
            everyone: i64 = len(position.marines) + len(position.undeployed)
            group = place.group
            if not group.selection.armed and _hands_needed(step, group, position) > group.in_play(position):
                return False
            if side == MARINES and _hands_needed(step, None, position) > everyone:
                return False
    return True


def _hands_needed(step: Step, group: Group | None, position: Position) -> i64:
    """The fewest pieces in play, of the group or else of all the Marines, that could make all the step's atoms true."""
    taken: list[InRegion] = []
    standing: i64 = 0
    leaving: i64 = 0
    for atom in step.atoms:
        place = atom.fluent
        if not isinstance(place, Place) or not atom.has_floor() or not place.group.is_fixed:
            continue
        if not (place.group.side == MARINES if group is None else group.includes(place.group)):
            continue
        if isinstance(place, Exited):
            leaving = max(leaving, atom.low - place.group.exited(position))
        elif isinstance(place, InRegion) and not any(overlaps(other.squares, place.task.region) for other in taken):
            taken.append(place)
            standing += atom.low
    return standing + leaving


def _stealers_tied_up(way: Way) -> i64:
    most: i64 = 1
    for step in way.now:
        for atom in step.atoms:
            if isinstance(atom.fluent, InRegion) and atom.has_floor():
                most = max(most, atom.low)
    return most


def _open_ways(planner: Planner) -> list[Way]:
    """Stealers who had better go for the Marines still take a place that wins in this turn."""
    if planner.side == MARINES:
        return open_to_marines(planner.ways, planner)
    if planner.preferred.raid is not None:
        return planner.ways
    return [way for way in planner.ways if way.cost < TURN or not _names_a_place(way)] or planner.ways


def _put_raid_first(ways: list[Way], planner: Planner) -> bool:
    """Of the Stealers' ways, if they have chosen one: trial games have shown that it is as likely as any."""
    raid = raided_way(ways, planner.preferred, planner.task.domain)
    if raid is not None:
        raid.chance = max(ways[0].chance, CERTAIN // 2)
        ways.remove(raid)
        ways.insert(0, raid)
    return raid is not None


def _way_to_follow(planner: Planner, ways: list[Way], position: Position) -> Way | None:
    """The Stealers attack Marines whatever their plan, so a place costs them only those who go there."""
    if len(ways) == 0:
        return None
    has_blips = cast(StealersDomain, planner.task.domain).roster.has_blips
    for way in ways if planner.side == STEALERS else []:
        price = min(_stealers_tied_up(way), _WORTH_TRYING) if has_blips else i64(1)
        if way.chance * _WORTH_TRYING >= ways[0].chance * price and _names_a_place(way):
            return way
    for way in ways:
        if _has_hands_for(way, planner.side, position):
            return way
    return ways[0]


@final
class Strategy:
    """One side's planner at one game."""

    def __init__(self, planner: Planner, seat: Seat) -> None:
        self.planner = planner
        self._domain = cast(StealersDomain, planner.task.domain)
        self._state = seat._state  # only fluents read it, and they read only what lies open

    def blank(self) -> Agenda:
        return Agenda(self._state, self.planner.side, self.planner.deadline, self.planner.preferred)

    def is_stale(self, agenda: Agenda) -> bool:
        return self.planner.update_in(self._state) or agenda.is_stale()

    def replan(self) -> Agenda:
        planner = self.planner
        planner.replan(self._state)
        agenda, defence = self.blank(), planner.defence
        agenda.plays_for_a_draw = len(planner.ways) == 0
        agenda.has_a_raid = _put_raid_first(planner.ways if planner.side == STEALERS else planner.threats, planner)
        hazards = [each for each in planner.hazards if each.harm != DRAWS or not agenda.plays_for_a_draw]
        self._heed_dangers(agenda, planner.ways, planner.threats, hazards)
        ways = _open_ways(planner)
        way = _way_to_follow(planner, ways or planner.draws, position_of(self._state))
        urgent = steps_to_disarm(planner, way, self._state) if defence is None else defence.now
        part = part_to_follow(way, planner, self._state) if planner.side == MARINES else way
        put_off = [] if part is None else steps_that_can_wait(part, planner.preferred, self._state.turn)
        follow(agenda, ways, part, urgent, put_off)
        value_doers(agenda, way)
        if planner.side == MARINES and has_chosen_time_or_kills(planner.ways, planner):
            agenda.slack = NEVER  # whether they hunt or dig in, time is on their side
        if planner.task.wins_by_acting == planner.side and self._state.turn > planner.task.last_turn:
            agenda.awaits_an_action = True
        if len(planner.task.killers) > 0:
            heed_killers(planner, agenda, self._state)
        if planner.side == MARINES:
            note_plates(planner, agenda, self._state)
        if defence is None and len(position_of(self._state).ready_consoles) > 0:
            self._take_up_a_switch(agenda)
        if agenda.switch is None and planner.side == MARINES and len(self._domain.terrain.lockable) > 0:
            self._breach(agenda)
        return agenda

    def _heed_dangers(self, agenda: Agenda, ways: list[Way], threats: list[Way], hazards: list[Hazard]) -> None:
        if len(position_of(self._state).objects) > 0:
            agenda.cargo.weigh_harm(ways, threats, agenda.side)
        heed_hazards(agenda, hazards)
        heed_threats(agenda, threats, self._state)
        if agenda.side == MARINES and not self.planner.preferred.guards:
            agenda.guarded, agenda.guard_share = [], 0

    def _take_up_a_switch(self, agenda: Agenda) -> None:
        """A console that a plan needs, or that does harm, is the planner's business."""
        planner, position = self.planner, position_of(self._state)
        known = [atom.fluent for way in planner.ways for step in way.plan.steps for atom in step.atoms]
        known += [
            atom.fluent
            for hazard in planner.hazards
            if hazard.harm != MAY_KILL
            for atom in hazard.atoms
            if hazard.hangs_on(atom, self._state)
        ]
        marines_ways = planner.ways if planner.side == MARINES else planner.threats
        must_leave = len(marines_ways) > 0 and needs_an_exit(marines_ways[0].plan.steps)
        most: i64 = 0
        for place in self._domain.consoles():
            if place.group.side == planner.side and place not in known:
                switch = Switch(place, agenda.prey if planner.side == MARINES else [], must_leave, position)
                spare = switch.time_to_spare(self._state)
                has_time = switch.worth - spare <= max(agenda.slack, TURN) // 2 or spare > agenda.time_to_win
                if spare > most and has_time:
                    agenda.switch, most = switch, spare
        chosen = agenda.switch
        if chosen is not None and planner.side == MARINES:  # the Stealers send one, and the rest go on
            agenda.put_first(chosen.place.task)

    def _breach(self, agenda: Agenda) -> None:
        for task in [task for tasks in agenda.steps[: agenda.required] for task in tasks] + agenda.leaving:
            breach = breach_for(self._domain.terrain, position_of(self._state), task)
            if breach is not None:
                agenda.put_first(breach)
                return

    def wins_by_waiting(self) -> bool:
        return self.planner.wins_by_waiting(self._state)

    def marines_agenda(self) -> Agenda:
        """For the Stealers, as far as their last planning can tell it."""
        planner, threats = self.planner, self.planner.threats
        agenda = Agenda(self._state, MARINES, planner.deadline, planner.preferred)
        self._heed_dangers(agenda, threats, planner.ways, [])
        way = planner.threat_to_oppose(self._state)
        follow(agenda, open_to_marines(threats, planner), part_to_follow(way, planner, self._state), [], [])
        if way is not None and len(agenda.leaving) > 1:
            agenda.time_to_win = max(agenda.time_to_win - time_for_stragglers(way, self._state), 0)
        value_doers(agenda, way)
        return agenda
