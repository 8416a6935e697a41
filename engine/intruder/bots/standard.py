"""The standard crew: it arms itself, searches in parties, captures the young, kills the grown, and runs when lost."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.core.runtime.state import Bot, Seat
from engine.intruder.bots import escort, evacuation, fighting, hunting, missions, supply
from engine.intruder.bots.aims import Aims
from engine.intruder.bots.council import BUILD_FLAMETHROWER, BUILD_PROD, FREE, GO, Council
from engine.intruder.bots.restrictions import Restrictions
from engine.intruder.bots.routes import Routes
from engine.intruder.bots.style import Style, varied
from engine.intruder.rules import moves, terms
from engine.intruder.rules.interface import IntruderSeat
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import CREW_MOVEMENT, NO_ONE, NOWHERE

# The steps of crew movement, in order.
_CARRYING: Final[i64] = 0
_SHARING: Final[i64] = 1
_FETCHING: Final[i64] = 2
_LOADING: Final[i64] = 3
_MARCHING: Final[i64] = 4
# However the scenario prices taking and dropping, sharing out ends.
_SWAPS_EACH: Final[i64] = 6


@final
class StandardCrew(Bot):
    def __init__(self, routes: Routes, aims: Aims, restrictions: Restrictions) -> None:
        self.routes = routes
        self.aims = aims
        self.restrictions = restrictions
        self.seat: IntruderSeat | None = None
        self.council: Council | None = None
        self.planned_turn: i64 = 0
        self.step = _CARRYING
        self.swaps: i64 = 0
        # They are locked in with nothing to do but wait, so there is no need to plan each turn.
        self.lying_low = False
        # Who is walking: Command go first, since they unlock the way for the others.
        self.walking_role: i64 = 0
        self.walker: i64 = 0

    def sit(self, seat: Seat, seed: i64) -> None:
        luck = Stream(seed)
        self.sit_with(seat, varied(luck), luck, 0)

    def sit_with(self, seat: Seat, style: Style, luck: Stream, idle: i64) -> Council:
        assert isinstance(seat, IntruderSeat)
        council = Council(seat.position, self.routes, self.aims, self.restrictions, style, luck)
        council.idle = idle
        self.seat = seat
        self.council = council
        self.planned_turn = 0
        self.lying_low = False
        return council

    def choose(self) -> i64:
        council, seat = self.council, self.seat
        assert council is not None and seat is not None
        phase = council.position.phase
        if self.lying_low and _may_lie_low(council, seat.turn()):
            return END
        self.lying_low = False
        if phase != terms.FIRST_INTERACTION and self.planned_turn != seat.turn():
            self._convene(council, seat.turn())
        if phase == CREW_MOVEMENT:
            return self._spend_points(council)
        council.appraise()
        return fighting.action(council) if council.position.victim == NO_ONE else fighting.defence(council)

    def _convene(self, council: Council, turn: i64) -> None:
        if council.position.phase == CREW_MOVEMENT:
            council.idle += 1
        council.convene(turn)
        council.task = missions.task_in_hand(council)
        council.worth = supply.worths(council)
        council.evacuating = evacuation.should_evacuate(council)
        self.planned_turn = turn
        self.step = _CARRYING
        self.swaps = _SWAPS_EACH * len(council.crew)

    def _spend_points(self, council: Council) -> i64:
        while True:
            if self.step == _CARRYING:
                move = escort.carry(council)
            elif self.step == _SHARING or self.step == _LOADING:
                move = self._share(council)
            else:
                move = self._walk(council)
            if move != END or self.step == _MARCHING:
                return move
            self.step += 1
            self.walking_role = self.walker = 0
            if self.step == _FETCHING:
                _give_errands(council)
            elif self.step == _MARCHING:
                _give_marching_orders(council)
                self.lying_low = _is_holed_up(council)

    def _share(self, council: Council) -> i64:
        if self.swaps == 0 or council.evacuating:
            return END
        move = supply.pick_up(council)
        if move == END:
            move = supply.hand_over(council) if self.step == _SHARING else supply.pick_up_for_others(council)
        if move != END:
            self.swaps -= 1
        return move

    def _walk(self, council: Council) -> i64:
        while self.walking_role < len(terms.ROLES):
            while self.walker < len(council.crew):
                member = council.crew[self.walker]
                move = _follow_orders(council, member) if member.role == self.walking_role else END
                if move != END:
                    return move
                self.walker += 1
            self.walking_role += 1
            self.walker = 0
        return END


def _give_errands(council: Council) -> None:
    council.take_stock()
    if council.evacuating:
        evacuation.send_to_shuttles(council)
        return
    style = council.style
    if style.stray != NO_ONE:
        council.order(council.position.crew[style.stray], style.stray_room, GO)
    evacuation.send_to_console(council)
    escort.post_escorts(council)
    if style.is_dutiful:
        missions.send_on_missions(council)
    if not council.is_weary():
        supply.send_to_build(council)
        supply.send_for_items(council)


def _give_marching_orders(council: Council) -> None:
    """Those who have what they went for, or no points left, count towards the search where they stand."""
    for member in council.crew:
        item = council.errands[member.number]
        if item >= 0 and member.room == council.goals[member.number]:
            must_stay = not member.holds(item) and 0 < member.points < council.position.numbers.take_cost
            council.order(member, member.room, GO if must_stay else FREE)
    council.take_stock()
    hunting.send_hunters(council)


def _is_holed_up(council: Council) -> bool:
    if not council.is_biding_time() or council.style.stalks or escort.may_vent(council):
        return False
    for member in council.crew:
        stays = council.goals[member.number] == member.room and member.points == council.position.numbers.points
        if not stays or council.errands[member.number] != GO or member.room not in council.routes.shelters:
            return False
    return True


def _may_lie_low(council: Council, turn: i64) -> bool:
    """Until the Intruder changes, time runs short, or anything happens to them."""
    position = council.position
    council.turn = turn
    is_quiet = position.victim == NO_ONE and position.countdown == terms.OFF
    return is_quiet and council.is_appraised() and council.is_biding_time()


def _is_worth_unlocking(council: Council, room: i64) -> bool:
    """Where it costs points, only for someone who is coming in this turn."""
    if not council.routes.rooms[room].locks or room not in council.goals:
        return False
    if council.position.numbers.unlock_cost == 0:
        return True
    for member in council.crew:
        if council.goals[member.number] == room and member.room != room and council.reaches(member, room):
            return True
    return False


def _follow_orders(council: Council, member: Member) -> i64:
    position = council.position
    if member.status != terms.ABOARD:
        return END
    for room in council.routes.rooms[member.room].doors:
        if _is_worth_unlocking(council, room) and not moves.why_not(position, move_of(moves.UNLOCK, member, room)):
            return move_of(moves.UNLOCK, member, room)
    goal, errand = council.goals[member.number], council.errands[member.number]
    if errand == FREE:
        return END
    if member.room != goal:
        room = council.routes.step(member.room, goal, council.keys[member.number])
        if room == NOWHERE or member.points < position.numbers.move_cost:
            return END
        move = move_of(moves.UNLOCK if position.is_locked(room) else moves.MOVE, member, room)
    elif errand == BUILD_PROD or errand == BUILD_FLAMETHROWER:
        move = move_of(moves.BUILD, member, terms.PROD if errand == BUILD_PROD else terms.FLAMETHROWER)
    elif errand >= 0 and not member.holds(errand):
        move = move_of(moves.TAKE, member, errand)
    else:
        return END
    return END if moves.why_not(position, move) else move
