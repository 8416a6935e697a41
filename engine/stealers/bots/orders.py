"""Who goes where this turn. It needs only the open position, so the Stealers work it out too, to know their prey."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.runtime.chance import derive
from engine.stealers.bots.aims import BURN, ESCAPE, GUARD, HOLD, HUNT, KILL, LAST, Task
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.task_routes import AP, UNREACHABLE, Route
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import NONE
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.legal import zone_of
from engine.stealers.rules.position import Piece, Position

RUNNER: Final[i64] = 0  # does a task himself
ESCORT: Final[i64] = 1  # goes with a runner
FIGHTER: Final[i64] = 2  # digs in, or hunts

_TURN: Final[i64] = 350  # what a squad makes good in a turn, in hundredths of an AP
_LASTING: Final[i64] = 20 * _TURN  # a way to win by waiting is tried only when no other is much quicker


@final
class Order:
    def __init__(self, marine: Piece, task: Task, role: i64, route: Route, march: Route) -> None:
        self.marine = marine
        self.task = task
        self.role = role
        self.route = route
        self.march = march  # the escorts' route, by which a whole party is ranked
        self.rank = togo_of(march, marine)
        self.runner: Order | None = None
        self.vital = False
        # The rest is the Marine bot's.
        self.quarry: i64 = NONE  # a square to come within `standoff` steps of, in place of the route
        self.standoff: i64 = 0
        self.hunts = False  # the quarry is an enemy, and he wants it in his fire arc
        self.heading: i64 = NONE  # the node that a vital runner is likely to reach this turn
        self.shuns: i64 = NONE  # the square of a Marine for whom he makes room
        self.has_slack = False  # another runner has further to go, so the CP are for that one
        self.life: i64 = 0
        self.turn_key: i64 = 0
        self.visits: i64 = 0


def node_of(marine: Piece) -> i64:
    return marine.square * 4 + marine.facing


def togo_of(route: Route, marine: Piece) -> i64:
    """A Marine who is not yet deployed is taken to be at the best of his zone."""
    if marine.square != NONE:
        return route.togo[node_of(marine)]
    best = UNREACHABLE
    for square in route.atlas.tables.recruits[marine.recruit].zone:
        best = min(best, route.from_square(square))
    return best


def can_run(task: Task, marine: Piece) -> bool:
    if task.what == BURN:
        return marine.kind.weapon.burns and marine.ammo > 0
    return task.what == GUARD or task.kind == NONE or task.kind == marine.kind.number


def _is_done(seat: StealersSeat, task: Task) -> bool:
    position = seat.position
    if task.mark != NONE and task.low <= seat.mark(task.mark) and seat.mark(task.mark) <= task.high:
        return True
    if task.what == KILL:
        return position.kills >= task.needed
    if task.what == HUNT:
        return len(position.swarm) + len(position.lurkers) == 0 and blips_to_come(position) == 0
    count = task.count
    return count is not None and count.count(position) >= task.needed


def has_place(task: Task) -> bool:
    return len(task.region) > 0


@final
class Staff:
    """Makes one turn's orders. `route` is one of the routes in `routes`, and `leaning` a style's."""

    def __init__(self, lore: Lore, seat: StealersSeat, route: i64, leaning: i64) -> None:
        position = seat.position
        self.lore = lore
        self.seat = seat
        self.route = route
        self.post_route = route
        self.leaning = leaning
        self.squad = position.marines + [one for one in position.undeployed if len(zone_of(position, one)) > 0]
        self.tasks: list[Task] = []  # those of the chosen way that are still open
        self.orders: list[Order] = []

    def _togo(self, task: Task, marine: Piece) -> i64:
        return togo_of(self.lore.route(task, marine.kind, self.route, True), marine)

    def _nearest(self, task: Task, marines: list[Piece]) -> Piece | None:
        nearest: Piece | None = None
        least = UNREACHABLE
        for marine in marines:
            if can_run(task, marine) and self._togo(task, marine) < least:
                nearest, least = marine, self._togo(task, marine)
        return nearest

    def _struggle(self, task: Task, runner: Piece) -> i64:
        """His way to the goal, and the time to deal with the enemies who are nearer to it."""
        route = self.lore.route(task, runner.kind, self.route, True)
        togo = total = togo_of(route, runner)
        for enemy in self.seat.position.swarm:
            if route.from_square(enemy.square) < togo:
                total += _TURN if enemy.is_blip else _TURN >> 1
        return total

    def _effort(self, way: list[Task]) -> i64:
        """Roughly how long the way would take from here."""
        position = self.seat.position
        longest: i64 = 0
        posts: i64 = 0
        parties: i64 = 0
        for task in way:
            if _is_done(self.seat, task):
                continue
            if has_place(task):
                runner = self._nearest(task, self.squad)
                longest = max(longest, UNREACHABLE if runner is None else self._struggle(task, runner))
                if task.what == HOLD and task.mark == NONE:
                    posts += task.needed
                    parties += 1
            elif task.what == LAST:
                longest = max(longest, min(_LASTING, (self.lore.aims.deadline - self.seat.turn() + 1) * _TURN))
            else:
                longest = max(longest, _time_to_kill(position, task))
        if posts > len(self.squad) or longest >= UNREACHABLE:
            return UNREACHABLE
        # A squad that splits up is eaten piecemeal, the sooner the more blips come.
        return longest + longest * max(parties - 1, 0) * min(position.blips_per_turn, 3) * 3 // 4

    def _choose_way(self) -> list[Task]:
        ways = self.lore.aims.ways
        chosen, least = ways[0], UNREACHABLE * 2
        if len(ways) > 1:
            for number in range(i64(len(ways))):
                effort = self._effort(ways[number]) * (100 + derive(self.leaning, number) % 50) // 100
                if effort < least:
                    chosen, least = ways[number], effort
        return chosen

    def _give(self, marine: Piece, task: Task, role: i64) -> Order:
        march = self.lore.route(task, marine.kind, self.post_route if role == FIGHTER else self.route, False)
        route = self.lore.route(task, marine.kind, self.route, True) if role == RUNNER else march
        order = Order(marine, task, role, route, march)
        order.vital = self.lore.aims.vital[marine.kind.number] == 1 or (role == RUNNER and task.what == BURN)
        self.orders.append(order)
        return order

    def _send_runners(self, idle: list[Piece], tasks: list[Task]) -> None:
        """Each task gets the nearest Marines. Posts that must be held at once are filled from the farthest, so that
        no holder stands in another's way; other tasks are taken from the nearest."""
        wanted = [len(idle) if task.what == ESCAPE or task.what == GUARD else int(task.needed) for task in tasks]
        while True:
            runner: Piece | None = None
            chosen: i64 = NONE
            least = UNREACHABLE
            for index in range(len(tasks)):
                nearest = self._nearest(tasks[index], idle) if wanted[index] > 0 else None
                if nearest is not None:
                    task = tasks[index]
                    rank = self._togo(task, nearest)
                    if task.what == HOLD and task.mark == NONE and task.kind == NONE:
                        rank = UNREACHABLE - 1 - rank
                    if rank < least:
                        runner, chosen, least = nearest, index, rank
            if runner is None:
                return
            wanted[chosen] -= 1
            idle.remove(runner)
            self._give(runner, tasks[chosen], RUNNER)

    def _send_escort(self, marine: Piece, runners: list[Order]) -> bool:
        """He goes with the runner whose goal is nearest; a vital runner counts as nearer."""
        chosen: Order | None = None
        least = UNREACHABLE
        for runner in runners:
            togo = togo_of(self.lore.route(runner.task, marine.kind, self.route, False), marine)
            if togo < UNREACHABLE and togo - (10 * AP if runner.vital else 0) < least:
                chosen, least = runner, togo - (10 * AP if runner.vital else 0)
        if chosen is not None:
            self._give(marine, chosen.task, ESCORT).runner = chosen
        return chosen is not None

    def make_orders(self) -> None:
        """Nobody leaves by an exit while another task needs him."""
        self.tasks = [task for task in self._choose_way() if not _is_done(self.seat, task)]
        idle = list(self.squad)
        places = [task for task in self.tasks if has_place(task) and task.what != ESCAPE]
        self._send_runners(idle, places)
        if len(self.orders) == 0 and not self.must_kill():
            self._send_runners(idle, [task for task in self.tasks if task.what == ESCAPE])
        if len(self.lore.aims.guarded) > 0:
            watch = idle[len(idle) // 2 :] if len(self.orders) > 0 else list(idle)
            idle = idle[: len(idle) - len(watch)]
            self._send_runners(watch, self.lore.aims.guarded)
            idle += watch
        runners = list(self.orders)
        for marine in idle:
            if not self._send_escort(marine, runners):
                self._give(marine, self.lore.aims.digging_in, FIGHTER)

    def must_kill(self) -> bool:
        for task in self.tasks:
            if task.what == KILL or task.what == HUNT:
                return True
        return False


def _time_to_kill(position: Position, task: Task) -> i64:
    at_large: i64 = len(position.swarm) + len(position.lurkers)
    coming = min(blips_to_come(position), 1000)
    left = task.needed - position.kills if task.what == KILL else at_large + 2 * coming
    if task.what == KILL and left > 3 * (at_large + coming):
        return UNREACHABLE
    return (3 + left // max(min(position.blips_per_turn * 2, 3), 1)) * _TURN
