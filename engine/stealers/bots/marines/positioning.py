"""Chooses where one Marine ends his move, and whether he then stands guard: on overwatch, or with his flamer.

Every node in his reach is scored by progress, the chance to die there, the harm that he keeps from the others, the
Stealers that he can shoot on the way, and the CP that it costs. The network then chooses among the best.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from engine.stealers.bots.board_copy import NO_STOPPING, SCREENED_SHIFT
from engine.stealers.bots.geometry import filled, is_aimed_back, is_in_arc
from engine.stealers.bots.marines.burn_and_exit import aim_at_target, can_leave_from
from engine.stealers.bots.marines.dashes import last_cost, must_dash, way_out
from engine.stealers.bots.marines.features import describe_move, describe_node, describe_situation
from engine.stealers.bots.marines.outlook import Outlook, Prospect
from engine.stealers.bots.marines.progress import Progress
from engine.stealers.bots.marines.reach import LONGEST_MOVE, OUT_OF_REACH
from engine.stealers.bots.marines.relay import node_to_hand_from
from engine.stealers.bots.marines.shortlist import BURN_TARGET, HAND_OVER, LEAVE_BOARD, REST, STAND_GUARD, Option
from engine.stealers.bots.marines.squad import Squad
from engine.stealers.bots.marines.threat_map import MOST_INTERRUPTS, Threat, saturated
from engine.stealers.bots.orders import FIGHTER, RUNNER, Order
from engine.stealers.bots.routes import AP
from engine.stealers.bots.tasks import ACT, BURN, STRIKE
from engine.stealers.rules.board import CLOSED_DOOR, DOOR, LOCKED_EXIT, NONE
from engine.stealers.rules.directions import FACINGS, facing_of, has_facing, node_of, opposite, square_of, with_facing
from engine.stealers.rules.odds import ONE, SHIFT
from engine.stealers.rules.position import Piece
from engine.stealers.rules.shooting import sustained_bonus

_WON: Final[i64] = 1 << 30
_A_POINT: Final[i64] = 1 << 16  # against each that he spends on finishing a task: more than any margin
_ALERT_WITHIN: Final[i64] = 16
_FIGHTS_WITHIN: Final[i64] = 12
_WHIM_BITS: Final[i64] = 8


@final
class Positioning:
    def __init__(self, squad: Squad) -> None:
        self.squad: Final = squad
        self.reach: Final = squad.tools.reach
        self.shortlist: Final = squad.tools.shortlist
        self.outlook: Final = Outlook(squad)
        self.progress: Final = Progress(squad)
        self.path = vec[i64]()
        self.ending = REST
        # Of the plan in hand.
        self.cells = vec[i64]()
        self.points: i64 = 0
        self.guard_cost: i64 = 0  # in AP
        self.guard_price: i64 = 0  # in points, for a flamer's fuel
        self.wary: i64 = 0
        self.open_sides = vec[i64]()  # if he is wary of them
        self.cp_prices: Final = filled(LONGEST_MOVE + 1, 0)
        self.life: i64 = 0
        self.comrade: Piece | None = None  # the nearest other Marine, if an enemy is near
        self.is_threatened = False  # an enemy could come into his sights before he moves again
        self.has_whims = False
        self.has_errand = False  # an action ends his task
        self.dashes = False
        self.from_enemy = vec[i16]()  # the walk from the nearest, if one is near
        self.most_on_guard: i64 = 0  # that overwatch can add to a score, cover apart
        # Of the square in hand, by facing.
        self.bases: Final = filled(FACINGS, 0)
        self.views: Final = filled(FACINGS, 0)

    def plan(self, order: Order, cp: i64, may_burn: bool) -> None:
        """`cp` is the most that he may spend."""
        squad, marine, reach = self.squad, order.piece, self.reach
        squad.notice_threats(marine, marine.ap + min(cp, 1))
        squad.set_reserve(order)
        self.progress.prepare(order)
        self.dashes = must_dash(squad, order)
        self.points = min(marine.ap + self._cp_worth_spending(order, min(cp, LONGEST_MOVE)), LONGEST_MOVE)
        if self.points == 0:
            self.path, self.ending = vec[i64](), STAND_GUARD if marine.overwatch else REST
            return
        self.cells = self.outlook.cells = squad.cells_for(order, self.dashes)
        reach.explore(squad.position, self.cells, marine, self.points, squad.links)
        must_burn = may_burn and order.role == RUNNER and order.task.purpose == BURN
        node = self._node_to_burn_from(order) if must_burn else NONE
        self.ending = BURN_TARGET
        taker = order.taker
        if taker is not None:
            node, self.ending = node_to_hand_from(squad, self.cells, self.points, taker), HAND_OVER
        if node == NONE:
            option = self._best_option(order)
            node, self.ending, order.risk = option.node, option.ending, option.dies
            order.needs_cp = (option.dies_without_cp - option.dies) * self.life >> SHIFT
        self.path = reach.path_to(node)

    def _best_option(self, order: Order) -> Option:
        squad, reach, shortlist, ranker = self.squad, self.reach, self.shortlist, self.squad.tools.moves
        squad.assess_threats(self.cells)
        self._prepare(order)
        is_plain = not squad.trusts_networks() or order.siding != NONE
        shortlist.clear(1 if is_plain else squad.weights.options, squad.weights.option_margin)
        # The best squares are most often his own and the farthest, and finding them early rules out the most.
        self._score_square(order, reach.squares[0])
        for index in range(reach.count - 1, 0, -1):
            self._score_square(order, reach.squares[index])
        best = shortlist.option(0)
        if shortlist.count == 1:
            return best
        squad.threats.note_gaps(squad.position, order.piece)
        describe_situation(squad, order, ranker.situation)
        ranker.begin()
        shortlist.sort_by_node()
        for index in range(shortlist.count):
            option = shortlist.option(index)
            describe_move(squad, order, option, best.score - option.score, ranker.option)
            if index == 0 or option.node != shortlist.option(index - 1).node:
                describe_node(squad, order, option.node, ranker.option)
            ranker.offer(option.score - best.score)
        return shortlist.option(ranker.choose(squad.seat.turn()))

    def _cp_worth_spending(self, order: Order, cp: i64) -> i64:
        """The search grows fast with his points, so it leaves out CP that could not earn their price."""
        squad, marine = self.squad, order.piece
        could_finish = order.is_under_way() and order.route.for_piece(marine) <= (marine.ap + cp) * AP
        is_urgent = could_finish or squad.stands_in_a_trap(marine)
        worthwhile = cp if is_urgent or squad.is_peaceful or order.taker is not None else i64(0)
        if squad.threats.nearest <= _FIGHTS_WITHIN and order.visits <= 1:
            worthwhile = max(worthwhile, min(cp, squad.weights.fighting_cp))
        for spent in range(i64(1), cp + 1):
            self.cp_prices[spent] = squad.cp_price(order, spent)
            if worthwhile == spent - 1 and self.cp_prices[spent] - self.cp_prices[spent - 1] < self.progress.pace:
                worthwhile = spent
        return worthwhile

    def _node_to_burn_from(self, order: Order) -> i64:
        squad, reach, cells = self.squad, self.reach, self.cells
        least = self.points - order.piece.weapon.ap + 1
        best = NONE
        for index in range(reach.count):
            square = reach.squares[index]
            for facing in range(FACINGS):
                node = node_of(square, facing)
                if reach.costs[node] >= least or not order.route.can_fire_from(node):
                    continue
                ahead = squad.board.ahead(square, facing)
                door = DOOR if cells[ahead] & CLOSED_DOOR else i64(0)
                cost = reach.costs[node] + (squad.position.numbers.door if door else i64(0))
                cells[ahead] ^= door
                if cost < least and aim_at_target(squad, order, cells, node) != NONE:
                    best, least = node, cost
                cells[ahead] ^= door
        return best

    def _prepare(self, order: Order) -> None:
        squad, marine, outlook = self.squad, order.piece, self.outlook
        is_alert = squad.threats.nearest <= _ALERT_WITHIN
        self.is_threatened = is_alert or order.role == FIGHTER
        self.has_errand = (
            order.role == RUNNER
            and order.siding == NONE
            and (order.task.purpose == ACT or order.task.purpose == STRIKE or self.dashes)
        )
        self.guard_cost = OUT_OF_REACH
        self.guard_price = 0
        if squad.can_overwatch(marine) and (squad.threats.count > 0 or order.role == FIGHTER) and not squad.is_peaceful:
            self.guard_cost = squad.position.numbers.overwatch
        elif squad.spare_fuel(marine) > 0 and squad.threats.count > 0:
            self.guard_cost = marine.weapon.ap
            self.guard_price = max(squad.fuel_price(marine), 1)
        outlook.guards, outlook.burns = self.guard_cost != OUT_OF_REACH, self.guard_price > 0
        outlook.shoots, outlook.cp = squad.may_shoot(marine), squad.cp()
        self.wary = squad.weights.post_wary if self.progress.has_arrived else squad.weights.wary * i64(is_alert)
        if squad.is_peaceful:
            self.wary = 0
        if self.wary > 0:
            self.open_sides = squad.geometry.open_sides()
            self._mark_screened_sides(marine)
        threats, weights = squad.threats, squad.weights
        for index in range(threats.count):
            threats.near[index].shots = squad.odds_against(marine, threats.near[index].kind)
        self.has_whims = threats.count > 0 or not (squad.is_peaceful or order.role == FIGHTER)
        self.from_enemy = squad.geometry.walk_from(threats.nearest_square) if is_alert else vec[i16]()
        self.comrade = squad.geometry.nearest(marine, squad.position.marines) if is_alert else None
        crowd = max(threats.pressure - ONE, 0)
        self.life = order.life * (100 + (weights.crowd_fear * crowd >> SHIFT)) // 100
        outlook.trust = weights.cp_trust * 100 // (100 + (weights.shared_cp * crowd >> SHIFT))
        self.most_on_guard = max(weights.overwatch, 0) + (weights.ambush * threats.pressure >> SHIFT)

    def _ground_worth(self, square: i64) -> i64:
        """With an enemy near: how the square lies to it, to the entry points and to the nearest other Marine."""
        squad, weights, geometry, comrade = self.squad, self.squad.weights, self.squad.geometry, self.comrade
        is_narrow = geometry.narrow[square]
        worth = min(i64(self.from_enemy[square]), _FIGHTS_WITHIN) * weights.keep_away + weights.corridor * is_narrow
        worth += min(i64(squad.from_entries[square]), squad.position.numbers.wait_distance + 1) * weights.from_entry
        if comrade is not None:
            worth -= min(geometry.steps_between(comrade.square, square), _FIGHTS_WITHIN) * weights.company
            if comrade.finished and is_in_arc(geometry.view_from(comrade.square)[square], comrade.facing):
                worth += -weights.masks_fire if is_narrow else weights.covered
        return worth

    def _score_square(self, order: Order, square: i64) -> None:
        """Branch and bound: the risks take longest to work out, and only lower a score."""
        squad, marine, weights = self.squad, order.piece, self.squad.weights
        worth = self.progress.worth_of(order, square)
        worth += squad.threats.stakes[square] * weights.block // (100 if squad.geometry.narrow[square] else 300)
        if self.cells[square] & NO_STOPPING:
            worth -= _WON
        if len(self.from_enemy) > 0:
            worth += self._ground_worth(square)
        open_sides = self.open_sides[square] & ~(self.cells[square] >> SCREENED_SHIFT) if self.wary > 0 else i64(0)
        for facing in range(FACINGS):
            worth -= self.wary * i64(has_facing(open_sides, facing))
        whims = squad.stream.bits() if self.has_whims else i64(0)
        most = -_WON * _WON
        for facing in range(FACINGS):
            node = node_of(square, facing)
            cost = self.reach.costs[node]
            if cost <= self.points:
                whim = ((whims >> (facing * _WHIM_BITS)) & ((1 << _WHIM_BITS) - 1)) * weights.whim >> _WHIM_BITS
                base = self.bases[facing] = worth + whim - self.progress.cost_from(order, node)
                view = self.views[facing] = self._view_worth(node, open_sides)
                most = max(most, base + max(view * 2, view) - self._price(marine, cost))
                if can_leave_from(order, node) and not squad.position.holds(square, LOCKED_EXIT):
                    self._consider_leaving(order, node)
                elif self.has_errand and order.route.togo[node] == 0:
                    self._consider_errand(order, node)
        most += self.most_on_guard
        if squad.threats.count == 0 and most <= self.shortlist.floor:
            return
        self.outlook.survey_gains(marine, square)
        if most + self._most_gained(order) > self.shortlist.floor:
            self.outlook.survey_risks(marine, square)
            self._choose_facing(order, square)

    def _view_worth(self, node: i64, open_sides: i64) -> i64:
        """For looking down a long way by which Stealers will come, and the more so the nearest."""
        square, facing, run = square_of(node), facing_of(node), self.squad.geometry.runs[node]
        worth = (3 + run) * self.wary // 24 if has_facing(open_sides, facing) else i64(0)
        walk = self.from_enemy
        if len(walk) > 0 and walk[self.squad.board.ahead(square, facing)] < walk[square]:
            worth += (2 + run) * self.squad.weights.face_enemy // 8
        return worth

    def _most_gained(self, order: Order) -> i64:
        """No less than any facing's target and cover could be worth."""
        most: i64 = 0
        for prospect in self.outlook.prospects:
            gained = prospect.cover
            if prospect.target != NONE:
                target = self.squad.threats.near[prospect.target]
                gained += (self.progress.kill_worth(order, target) * max(target.strength, ONE) >> SHIFT) + target.stake
            most = max(most, gained)
        return most

    def _price(self, marine: Piece, cost: i64) -> i64:
        return self.cp_prices[cost - marine.ap] + marine.ap if cost > marine.ap else cost

    def _choose_facing(self, order: Order, square: i64) -> None:
        marine, weights = order.piece, self.squad.weights
        for facing in range(FACINGS):
            node = node_of(square, facing)
            cost = self.reach.costs[node]
            if cost > self.points:
                continue
            prospect, base, view = self.outlook.prospects[facing], self.bases[facing], self.views[facing]
            is_on_guard = marine.overwatch and node == node_of(marine.square, marine.facing)
            total = cost if is_on_guard else cost + self.guard_cost
            # With the AP to spare and nothing to shoot, overwatch costs him nothing.
            is_free = self.guard_price == 0 and total <= marine.ap and prospect.target == NONE
            watches = is_on_guard or self.is_threatened
            if not (is_free and watches):
                self._consider(order, prospect, node, REST, cost, base + view)
            if total <= self.points and watches:
                score = base + prospect.cover - self.guard_price
                if self.guard_price == 0:
                    score += view * 2 + weights.overwatch + (prospect.ambush * weights.ambush >> SHIFT)
                self._consider(order, prospect, node, STAND_GUARD, total, score)

    def _admit_unopposed(self, node: i64, ending: i64, cost: i64, score: i64) -> None:
        if score > self.shortlist.floor:
            option = self.shortlist.admit(node, ending, cost, score)
            option.target = NONE
            option.dies = option.dies_without_cp = option.kills = option.ambush = option.cover = 0

    def _consider_leaving(self, order: Order, node: i64) -> None:
        """He leaves as soon as his own AP allow, but takes the others' CP only if he is the last, or it saves him."""
        cost = self.reach.costs[node] + self.squad.position.numbers.exit
        if cost <= self.points:
            is_free = order.task.needed <= 1 or cost <= order.piece.ap
            score = _WON - cost * _A_POINT if is_free else self.progress.pace - self.cp_prices[cost - order.piece.ap]
            self._admit_unopposed(node, LEAVE_BOARD, cost, score)

    def _consider_errand(self, order: Order, node: i64) -> None:
        """He goes straight there if he can still act on arriving. Otherwise it is a square like any other."""
        cost = self.reach.costs[node]
        if self.dashes and _WON - cost * _A_POINT > self.shortlist.floor:
            cost += way_out(self.squad, order, self.cells, node)
        if cost + last_cost(self.squad, order) <= self.points and order.tries == 0:
            self._admit_unopposed(node, REST, cost, _WON - cost * _A_POINT)

    def _consider(self, order: Order, prospect: Prospect, node: i64, ending: i64, cost: i64, score: i64) -> None:
        """Adds the points for shooting, dying and CP, once he has spent `cost`."""
        marine, guards = order.piece, ending == STAND_GUARD
        deaths = prospect.guarding if guards else prospect.resting
        without_cp = prospect.guarding_without_cp if guards else prospect.resting_without_cp
        score -= self._price(marine, cost)
        kills: i64 = 0
        if prospect.target != NONE:
            target = self.squad.threats.near[prospect.target]
            kills = self._kill_chance(order, node, max(marine.ap - cost, 0), guards, target)
            share = kills * ONE // max(target.strength, ONE)
            spared = (prospect.guarding_by_target if guards else prospect.resting_by_target) * share >> SHIFT
            if spared > 0:
                without_cp -= without_cp * spared // deaths
                deaths -= spared
            score += (self.progress.kill_worth(order, target) * kills + target.stake * share) >> SHIFT
        if score <= self.shortlist.floor:
            return
        useful = min(self.outlook.cp, MOST_INTERRUPTS)
        left = min(self.outlook.cp - max(cost - marine.ap, 0), MOST_INTERRUPTS)
        if left < useful and without_cp > 0:
            deaths += (without_cp - deaths) * (useful - left) // useful
        dies = saturated(deaths)
        score -= dies * self.life >> SHIFT
        if score > self.shortlist.floor:
            option = self.shortlist.admit(node, ending, cost, score)
            option.dies, option.dies_without_cp = dies, saturated(without_cp)
            option.target, option.range, option.kills = prospect.target, prospect.range, kills
            option.ambush, option.cover = (prospect.ambush, prospect.cover) if guards else (i64(0), i64(0))

    def _kill_chance(self, order: Order, node: i64, spare: i64, guards: bool, target: Threat) -> i64:
        squad, marine = self.squad, order.piece
        weapon, odds = marine.weapon, target.shots
        if self.guard_price > 0:
            return (ONE - odds.miss) * max(target.strength, ONE) >> SHIFT if guards else i64(0)
        if not self.outlook.shoots:
            return odds.attacks_kill(target.kind, spare, True) // 2
        stays = self.reach.before[node] == NONE
        if stays and guards and marine.overwatch:
            return 0
        bonus = sustained_bonus(squad.position, marine, target.square) if stays else i64(0)
        misses = odds.shots_miss(min(spare // weapon.ap, marine.ammo), bonus)
        if weapon.move_and_shoot:
            view = squad.geometry.view_from(target.square)
            for _ in range(self.reach.steps_into(node)):
                if is_aimed_back(view[square_of(node)], facing_of(node)):
                    misses = misses * odds.miss >> SHIFT
                node = self.reach.before[node]
        return ONE - misses

    def _mark_screened_sides(self, marine: Piece) -> None:
        """Those sides of a square on which another Marine stands within two squares."""
        board, cells = self.squad.board, self.cells
        for other in self.squad.position.marines:
            for facing in range(i64(0) if other is marine else FACINGS):
                beside, mark = board.ahead(other.square, facing), with_facing(0, opposite(facing)) << SCREENED_SHIFT
                cells[beside] |= mark
                cells[board.ahead(beside, facing)] |= mark
