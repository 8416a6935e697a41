"""What a square is worth to one Marine's order, apart from the fighting: ground gained, and keeping station."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.geometry import is_aimed_back
from engine.stealers.bots.marines.squad import Squad
from engine.stealers.bots.marines.threat_map import Threat
from engine.stealers.bots.orders import ARRIVED_WITHIN, ESCORT, FIGHTER, RUNNER, Order
from engine.stealers.bots.routes import AP, UNREACHABLE
from engine.stealers.bots.tasks import ACT, BURN, GUARD, LEAVE, STRIKE
from engine.stealers.bots.traffic import room_left
from engine.stealers.rules.board import NONE, SOLID, magnitude
from engine.stealers.rules.directions import facing_of, square_of
from engine.stealers.rules.sight import line_is_clear

_ESCORT_CATCHES_UP: Final[i64] = 8 * AP
_SIDING_PACE: Final[i64] = 400
_PEACEFUL_PACE: Final[i64] = 1000


@final
class Progress:
    """Call `prepare` for each Marine."""

    def __init__(self, squad: Squad) -> None:
        self.squad: Final = squad
        self.pace: i64 = 0  # percent: the worth of an AP of progress
        self.prey_worth: i64 = 0
        self.has_arrived = False
        self.far_enough: i64 = 0  # an escort gains nothing by getting nearer to the goal than this
        self.escort_rank: i64 = NONE  # a runner should not pass this rank in a corridor
        self.anchor: i64 = NONE  # the square that an escort keeps near to
        self.dead_end = vec[i64]()  # where an escort would shut his runner out

    def prepare(self, order: Order) -> None:
        squad, weights, purpose = self.squad, self.squad.weights, order.task.purpose
        self.anchor = self.escort_rank = NONE
        self.far_enough = 0
        self.prey_worth = i64(0) if order.is_vital() and not order.hunts() else squad.prey_worth()
        self.pace = weights.hunt_pace if order.hunts() else weights.post_pace
        runner = order.runner
        if runner is not None:
            self._keep_station(order, runner)
        elif order.role == RUNNER:
            self.pace = (
                weights.burn_pace if purpose == BURN else weights.leave_pace if purpose == LEAVE else weights.stand_pace
            )
            if purpose == ACT or purpose == STRIKE:
                self.pace = weights.errand_pace
            if order.task.mustered > 0:
                self.pace = weights.muster_pace
            elif purpose == GUARD:
                self.pace = weights.guard_pace if squad.strongpoint is None else weights.fall_back_pace
            elif order.is_vital():
                self._wait_for_escort(order)
        is_there = order.role == FIGHTER or (order.rank <= ARRIVED_WITHIN and order.task.is_done_by_standing())
        self.has_arrived = is_there and not order.hunts()
        if squad.is_peaceful:
            self.pace = _PEACEFUL_PACE if order.role == RUNNER else i64(0)
        if order.siding != NONE:
            self.pace, self.anchor, self.escort_rank = max(self.pace, _SIDING_PACE), NONE, NONE
        elif order.waits_at != NONE:
            self.escort_rank = NONE
        self.pace = self.pace * squad.urge // 100

    def _keep_station(self, order: Order, runner: Order) -> None:
        squad, weights = self.squad, self.squad.weights
        self.pace = weights.escort_pace if order.sequence < runner.sequence else weights.rear_pace
        self.dead_end = squad.dead_end(order.task)
        if runner.piece.square != NONE:
            stride = runner.piece.ap + squad.cp() // 2 if runner.visits == 0 else i64(0)
            lead = weights.lead + (stride + 3 * squad.stalled) * AP
            self.far_enough = max(runner.march.for_piece(runner.piece) - lead, 0)
            is_heading = runner.visits == 0 and runner.heading != NONE
            self.anchor = square_of(runner.heading) if is_heading else runner.piece.square
        if order.station != NONE:
            self.pace, self.anchor = weights.relay_pace, NONE

    def _wait_for_escort(self, order: Order) -> None:
        """With none ahead of him and one close behind, he lets that one pass."""
        foremost = UNREACHABLE
        for other in self.squad.orders:
            if other.runner is order and other.piece.square != NONE and other.piece.weapon.shoots:
                foremost = min(foremost, other.march.from_square(other.piece.square))
        if foremost < order.rank + _ESCORT_CATCHES_UP and order.rank > _ESCORT_CATCHES_UP:
            self.escort_rank = foremost

    def cost_from(self, order: Order, node: i64) -> i64:
        """The points for all that is left of his way."""
        if order.siding != NONE:
            return self._steps_to(order.siding, node) * self.pace // 100
        if order.waits_at != NONE:
            return magnitude(order.route.togo[node] - order.waits_at) * self.pace // 100
        if order.station != NONE:
            return self._steps_to(order.station, node) * self.pace // 100
        if not order.hunts():
            return max(order.route.togo[node], self.far_enough) * self.pace // 100
        squad, square, chase = self.squad, square_of(node), order.chase
        if is_aimed_back(squad.geometry.view_from(order.quarry)[square], facing_of(node)):
            is_ahead = order.standoff > 1 or squad.board.ahead(square, facing_of(node)) == order.quarry
            if is_ahead and line_is_clear(squad.board, squad.position.cells, square, order.quarry, SOLID):
                return max(squad.board.range_between(order.quarry, square) - order.standoff, 0) * self.pace
        togo = self._steps_to(order.quarry, node)
        return (togo if chase is None else chase.togo[node]) * self.pace // 100

    def _steps_to(self, goal: i64, node: i64) -> i64:
        """In hundredths, with a step more if he must turn first."""
        walk, square = self.squad.geometry.walk_from(goal), square_of(node)
        steps = i64(walk[square])
        if steps == 0:
            return 0
        looks_on = i64(walk[self.squad.board.ahead(square, facing_of(node))]) <= steps
        return (steps if looks_on else steps + 1) * AP

    def worth_of(self, order: Order, square: i64) -> i64:
        """What is the same for all four facings."""
        squad, weights = self.squad, self.squad.weights
        in_the_way = weights.in_the_way * squad.urge // 100
        worth: i64 = 0
        if squad.from_entries[square] == 0:
            # Nothing can come in there: to attack, or to be killed.
            worth -= 2 * in_the_way if squad.agenda.has_quota and not squad.agenda.can_wait else -weights.on_entry
        if order.siding != NONE:
            return worth
        if self.anchor != NONE and not squad.is_peaceful:
            worth -= max(squad.geometry.steps_between(self.anchor, square) - weights.leash, 0) * weights.straying
        if order.role == RUNNER and order.task.is_done_by_standing() and order.task.region[square]:
            worth += (weights.in_place * self.pace // 100) if order.task.purpose != GUARD else weights.in_guarded_place
            if order.shuns != NONE:
                worth += room_left(squad.geometry, order, square) * weights.make_room * squad.urge // 400
        if order.task.purpose == STRIKE and order.task.region[square]:
            worth -= in_the_way
        if order.role != RUNNER or (order.rank == 0 and order.task.purpose != ACT and order.task.purpose != STRIKE):
            if len(squad.lanes) > 0 and square in squad.lanes:
                worth -= in_the_way
            runner = order.runner
            if runner is not None and self.dead_end[square] and order.march.from_square(square) < runner.rank:
                worth -= in_the_way
            if order.role == ESCORT and order.task.purpose == BURN and order.task.region[square]:
                worth -= in_the_way if squad.agenda.goes_on_after_a_fire() else i64(0)
        elif squad.geometry.narrow[square] and order.march.from_square(square) < self.escort_rank:
            worth -= weights.unescorted
        return worth

    def kill_worth(self, order: Order, target: Threat) -> i64:
        weights = self.squad.weights
        if target.is_spared:
            return 0
        worth = weights.kill - weights.far_kill * target.distance + (self.prey_worth if target.is_prey else i64(0))
        if order.role != FIGHTER and order.march.from_square(target.square) < order.rank:
            worth += weights.kill_ahead
        return max(worth, 0)
