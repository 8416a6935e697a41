"""Chooses where one Marine ends his move, and whether he then stands guard: on overwatch, or with his flamer.

Every node in his reach is scored by progress, the chance to die there, the harm that he keeps from the others, the
Stealers that he can shoot on the way, and the CP that it costs.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.aims import BURN, ESCAPE, GUARD
from engine.stealers.bots.atlas import filled
from engine.stealers.bots.desk import Desk
from engine.stealers.bots.flaming import objective_in_reach
from engine.stealers.bots.odds import ONE, SHIFT
from engine.stealers.bots.orders import ESCORT, FIGHTER, RUNNER, Order
from engine.stealers.bots.outlook import AIMED_DEATHS, AMBUSH, COVER, DEATHS, ROW, TARGET, Outlook
from engine.stealers.bots.reach import LONGEST_MOVE, OUT_OF_REACH
from engine.stealers.bots.task_routes import AP
from engine.stealers.bots.threats import Threat, saturated
from engine.stealers.bots.traffic import room_made
from engine.stealers.rules.board import CLOSED_DOOR, DOOR, NONE, PIECE, SOLID
from engine.stealers.rules.shooting import sustained_bonus
from engine.stealers.rules.sight import line_is_clear
from engine.stealers.rules.tables import MARINES

# What he does at the end of the path.
REST: Final[i64] = 0
STAND_GUARD: Final[i64] = 1
LEAVE: Final[i64] = 2
BURN_TARGET: Final[i64] = 3

_WON: Final[i64] = 1_000_000
_ALERT_WITHIN: Final[i64] = 16


@final
class Planner:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.path = vec[i64]()
        self.ending = REST
        self.outlook = Outlook(desk)
        self.sums = self.outlook.sums
        self.best: i64 = 0
        self.best_node: i64 = NONE
        self.points: i64 = 0
        self.guard_cost: i64 = 0
        self.guard_price: i64 = 0
        self.ambush: i64 = 0
        self.pace: i64 = 0
        self.far_enough: i64 = 0  # an escort gains nothing by getting nearer to the goal than this
        self.escort_rank: i64 = NONE  # a runner should not pass this rank in a corridor
        self.anchor: i64 = NONE  # the square that an escort keeps near to
        self.wary: i64 = 0
        self.cp_prices = filled(LONGEST_MOVE + 1, 0)

    def plan(self, order: Order, cp: i64) -> None:
        """`cp` is the most that he may spend."""
        desk, marine = self.desk, order.marine
        position, reach = desk.position, desk.scratch.reach
        self.points = min(marine.ap + cp, LONGEST_MOVE)
        position.cells[marine.square] ^= PIECE
        reach.explore(position, marine, self.points, desk.links)
        if order.role != RUNNER or order.task.what != BURN or not self._find_winning_shot(order):
            desk.threats.notice(position, desk.style, marine.square, min(self.points, marine.ap + 1))
            desk.threats.assess(position, desk.style, desk.orders, desk.cp())
            self._weigh_order(order)
            self.best = -_WON * _WON
            for index in range(reach.count):
                self._score_square(order, reach.squares[index])
        position.cells[marine.square] ^= PIECE
        self.path = reach.path_to(self.best_node)

    def _find_winning_shot(self, order: Order) -> bool:
        desk, reach, cells = self.desk, self.desk.scratch.reach, self.desk.position.cells
        least = self.points - order.marine.kind.weapon.ap + 1
        self.best_node = NONE
        for index in range(reach.count):
            square = reach.squares[index]
            if len(order.route.firing) == 0 or order.route.firing[square] == 0:
                continue
            for node in range(square * 4, square * 4 + 4):
                ahead = desk.board.beside(square, (node & 3) * 2)
                door = DOOR if cells[ahead] & CLOSED_DOOR else i64(0)
                cost = reach.costs[node] + (desk.position.numbers.door if door else i64(0))
                if cost < least:
                    cells[ahead] ^= door
                    if objective_in_reach(desk, order, square, node & 3) != NONE:
                        self.best_node, least = node, cost
                    cells[ahead] ^= door
        self.ending = BURN_TARGET
        return self.best_node != NONE

    def _weigh_order(self, order: Order) -> None:
        desk, style, marine = self.desk, self.desk.style, order.marine
        alert = desk.threats.nearest <= _ALERT_WITHIN
        self.guard_cost = OUT_OF_REACH
        self.guard_price = 0
        self.ambush = desk.kill * style.ambush // 100
        if desk.can_overwatch(marine) and (alert or desk.threats.count > 0 or order.role == FIGHTER):
            self.guard_cost = desk.position.numbers.overwatch
        elif desk.spare_fuel(marine) > 0 and desk.threats.count > 0:
            self.guard_cost = marine.kind.weapon.ap
            self.guard_price = desk.fuel_price(marine)
        self.outlook.guards, self.outlook.burns = self.guard_cost != OUT_OF_REACH, self.guard_price > 0
        self.pace = style.hunt_pace if order.hunts else style.post_pace
        if order.role == RUNNER:
            self.pace = style.pace_for(order.task.what)
        self.anchor = NONE
        self.wary = style.wary if alert else i64(0)
        self.far_enough = 0
        self.escort_rank = NONE
        runner = order.runner
        if runner is not None:
            self.pace = style.escort_pace if order.turn_key < runner.turn_key else style.rear_pace
            if runner.marine.square != NONE:
                stride = runner.marine.ap + (desk.cp() >> 1) if runner.visits == 0 else i64(0)
                ahead = runner.march.togo[runner.marine.square * 4 + runner.marine.facing]
                self.far_enough = max(ahead - stride * AP - style.lead - desk.stalled * 3 * AP, 0)
                heading = runner.visits == 0 and runner.heading != NONE
                self.anchor = runner.heading >> 2 if heading else runner.marine.square
        elif order.role == RUNNER and order.vital and order.task.what != GUARD:
            self._wait_for_escort(order)
        arrived = order.role == FIGHTER or (order.rank <= 3 * AP and order.task.what not in (BURN, ESCAPE))
        if arrived and not order.hunts:
            self.wary = style.post_wary
        gives_way = order.shuns != NONE and order.role != RUNNER
        self.pace = 0 if gives_way else self.pace * desk.urge // 100
        for cp in range(self.points - marine.ap + 1):
            self.cp_prices[cp] = desk.cp_price(order, cp)

    def _wait_for_escort(self, order: Order) -> None:
        """With none ahead of him and one close behind, he lets that one pass."""
        foremost = OUT_OF_REACH * 1000 * AP
        for other in self.desk.orders:
            if other.runner is order and other.marine.square != NONE and other.marine.kind.weapon.shoots:
                foremost = min(foremost, other.march.from_square(other.marine.square))
        if foremost < order.rank + 8 * AP and order.rank > 8 * AP:
            self.escort_rank = foremost

    def _togo(self, order: Order, node: i64) -> i64:
        if order.quarry == NONE:
            return max(order.route.togo[node], self.far_enough)
        desk, square = self.desk, node >> 2
        walk = desk.atlas.walk_from(order.quarry)
        steps = i64(walk[square])
        if order.hunts:
            in_arc = i64(desk.atlas.view_from(order.quarry)[square]) & (1 << ((node + 2) & 3)) != 0
            if in_arc and line_is_clear(desk.board, desk.position.cells, square, order.quarry, SOLID):
                return max(steps - order.standoff, 0) * AP
        elif steps <= order.standoff:
            return order.standoff * AP
        looks_on = i64(walk[desk.board.beside(square, (node & 3) * 2)]) <= steps
        return (max(steps, 1) if looks_on else steps + 1) * AP

    def _square_worth(self, order: Order, square: i64) -> i64:
        """What is the same for all four facings."""
        desk, style = self.desk, self.desk.style
        narrow = desk.atlas.narrow[square] == 1
        worth = desk.threats.stakes[square] * style.block // (100 if narrow else 300)
        if desk.needs_kills and desk.atlas.is_entry[square]:
            worth -= style.in_the_way * 2 * desk.urge // 100  # nothing could come in to be killed
        if order.shuns != NONE and (order.role != RUNNER or order.task.region[square]):
            worth += room_made(desk, order, square) * desk.urge // 100
        elif self.anchor != NONE:
            worth -= max(i64(desk.atlas.walk_from(self.anchor)[square]) - style.leash, 0) * style.straying
        if order.role == ESCORT or order.rank == 0:
            in_the_way = style.in_the_way * desk.urge // 100
            if desk.scratch.lanes[square] == desk.scratch.lane_stamp:
                worth -= in_the_way
            if order.role == ESCORT and desk.lore.dead_end(order.task)[square]:
                runner = order.runner
                if runner is not None and order.march.from_square(square) < runner.rank:
                    worth -= in_the_way
        elif narrow and order.march.from_square(square) < self.escort_rank:
            worth -= style.unescorted
        return worth

    def _score_square(self, order: Order, square: i64) -> None:
        desk, marine, sums = self.desk, order.marine, self.sums
        costs = desk.scratch.reach.costs
        self.outlook.survey(order, square)
        worth = self._square_worth(order, square)
        open_sides = self._unwatched_sides(square) if self.wary > 0 else i64(0)
        flanks = (open_sides & 1) + (open_sides >> 1 & 1) + (open_sides >> 2 & 1) + (open_sides >> 3)
        noise = desk.stream.bits()
        for facing in range(i64(4)):
            node = square * 4 + facing
            cost = costs[node]
            if cost > self.points:
                continue
            base = worth - self._togo(order, node) * self.pace // 100 - flanks * self.wary
            base += ((noise >> (facing * 8)) & 255) * desk.style.whim >> 8
            view_ahead = (3 + desk.atlas.runs[node]) * self.wary // 24 if open_sides & (1 << facing) else i64(0)
            on_guard = cost == 0 and marine.overwatch
            if not on_guard or sums[facing * ROW + TARGET] != NONE:
                self._consider(node, REST, base + view_ahead + self._outcome(order, node, cost, 0))
            total = cost if on_guard else cost + self.guard_cost
            if total <= self.points:
                base += sums[facing * ROW + COVER] - self.guard_price
                if self.guard_price == 0:
                    base += view_ahead * 2 + 5 + (sums[facing * ROW + AMBUSH] * self.ambush >> SHIFT)
                self._consider(node, STAND_GUARD, base + self._outcome(order, node, total, 1))
            if order.task.what == ESCAPE and order.role == RUNNER and order.task.region[square] & (1 << facing):
                total = cost + desk.position.numbers.exit
                if total <= self.points:
                    self._consider(node, LEAVE, self._worth_leaving(order, total))

    def _worth_leaving(self, order: Order, cost: i64) -> i64:
        """He leaves as soon as his own AP allow, but takes the others' CP only if that wins, or saves him."""
        count = order.task.count
        last = count is not None and count.count(self.desk.position) + 1 >= order.task.needed
        if last or cost <= order.marine.ap:
            return _WON - cost
        return self.pace - self.cp_prices[cost - order.marine.ap]

    def _consider(self, node: i64, ending: i64, score: i64) -> None:
        if score > self.best:
            self.best, self.best_node, self.ending = score, node, ending

    def _outcome(self, order: Order, node: i64, cost: i64, guard: i64) -> i64:
        """The points for shooting, dying and CP, if he has spent `cost` of his own."""
        desk, marine, sums = self.desk, order.marine, self.sums
        row = (node & 3) * ROW
        deaths = sums[row + DEATHS + guard]
        score = -self.cp_prices[max(cost - marine.ap, 0)] if cost > marine.ap else i64(0)
        if sums[row + TARGET] != NONE:
            target = desk.threats.near[sums[row + TARGET]]
            kills = self._kill_chance(order, node, max(marine.ap - cost, 0), guard, target)
            share = kills * ONE // max(target.strength, ONE)
            deaths -= sums[row + AIMED_DEATHS + guard] * share >> SHIFT
            score += (desk.kill * kills + target.stake * share) >> SHIFT
        return score - (saturated(deaths) * order.life >> SHIFT)

    def _kill_chance(self, order: Order, node: i64, spare: i64, guard: i64, target: Threat) -> i64:
        desk, marine = self.desk, order.marine
        weapon, prowess = marine.kind.weapon, desk.lore.prowess[marine.kind.number]
        if self.guard_price > 0:
            return (ONE - prowess.miss) * max(target.strength, ONE) >> SHIFT if guard else i64(0)
        if not weapon.shoots or marine.ammo == 0:
            return prowess.slays(desk.position.tables.hidden.number, spare, True) >> 1
        stays = desk.scratch.reach.costs[node] == 0
        if stays and guard and marine.overwatch:
            return 0
        bonus = sustained_bonus(desk.position, marine, target.square) if stays else i64(0)
        misses = prowess.misses_with(min(spare // weapon.ap, marine.ammo), bonus)
        if weapon.move_and_shoot:
            before = desk.scratch.reach.before
            for _ in range(desk.scratch.reach.strides_into(node)):
                if i64(desk.atlas.view_from(target.square)[node >> 2]) & (1 << ((node + 2) & 3)):
                    misses = misses * prowess.miss >> SHIFT
                node = before[node]
        return ONE - misses

    def _unwatched_sides(self, square: i64) -> i64:
        """The sides that Stealers will come from, but for those where another Marine stands within two squares."""
        position, board = self.desk.position, self.desk.board
        sides = self.desk.atlas.open_sides()[square]
        for facing in range(i64(4)):
            if sides & (1 << facing):
                beside = board.beside(square, facing * 2)
                if not position.holds(beside, PIECE):
                    beside = board.beside(beside, facing * 2)
                if position.holds(beside, PIECE) and position.piece_on(beside).side == MARINES:
                    sides ^= 1 << facing
        return sides
