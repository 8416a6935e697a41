"""Who does which task. It needs only the open position, so the Stealers work out the Marines' orders too."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import TURN
from engine.stealers.bots.armoury import burner_of
from engine.stealers.bots.geometry import overlaps, squares_of
from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.obstacles import RouteBook, Terrain
from engine.stealers.bots.roster import pieces_in_play
from engine.stealers.bots.routes import AP, UNREACHABLE, Route
from engine.stealers.bots.style import CARRY, HOLD, HUNT, MARCH
from engine.stealers.bots.tasks import BURN, GUARD, LEAVE, RECEIVE, STAND, Task, Trap
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.objects import load_of
from engine.stealers.rules.odds import ONE, SHIFT
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.tables import MARINES

RUNNER: Final[i64] = 0  # does a task itself
ESCORT: Final[i64] = 1  # goes with a runner
FIGHTER: Final[i64] = 2  # digs in, or hunts

ARRIVED_WITHIN: Final[i64] = 3 * AP
_VITAL_PULL: Final[i64] = 10 * AP  # an escort goes this much further to join a vital runner
_SPARED: Final[i64] = 10 * AP  # another goes this much further, to do a task in place of a vital Marine
_ESCORTS_KEPT: Final[i64] = 3  # by a runner who has work to do, when one is sent ahead
_LADEN: Final[i64] = 1000 * AP  # one who carries an object fetches another only if nobody else can
_BEARER: Final[i64] = 3 * ONE // 4  # how vital he is: another can pick up what he drops
_GUARD_PUSH: Final[i64] = 100 * AP  # and to join any runner who is more than a guard
_NOWHERE: Final = vec[i64]()  # shared, and never changed


@final
class Order:
    def __init__(self, piece: Piece, task: Task, role: i64, route: Route, march: Route) -> None:
        self.piece: Final = piece
        self.task = task
        self.role = role
        self.route: Final = route
        self.march: Final = march  # the escorts' route, by which a whole party is ranked
        self.rank = march.for_piece(piece)
        self.runner: Order | None = None  # whom an escort goes with
        self.vital: i64 = 0  # in parts of `ONE`: how much of the plan dies with the piece
        self.stays_aboard = False  # its task is to leave, but the plan needs the piece
        self.siding: i64 = NONE  # a square to go to, out of a runner's way
        self.waits_at: i64 = NONE  # so far from his goal a runner waits, for those in his way to come out
        self.is_early = False  # a flamer whose target must not burn yet
        self.shuns: i64 = NONE  # the square of a runner for whom it leaves room in a place
        # The rest is the Marines'.
        self.keeps_off = _NOWHERE  # the lanes of those to whom a runner gives way: he may cross them, but not stop
        self.quarry: i64 = NONE  # an enemy's square, which he wants in his fire arc from `standoff` squares
        self.chase: Route | None = None  # the way there, where obstacles make it more than a walk
        self.standoff: i64 = 0
        self.heading: i64 = NONE  # the node that a vital runner is likely to reach this turn
        self.station: i64 = NONE  # where an escort waits on the way of an object, to be handed it
        self.taker: Piece | None = None  # whom a carrier means to hand his load to
        self.has_slack = False  # another runner has further to go, so the CP are for that one
        self.life: i64 = 0
        self.gap: i64 = 0  # the steps to the nearest enemy, at the briefing
        self.risk: i64 = 0  # the chance that he dies where he has chosen to stand
        self.needs_cp: i64 = 0  # the points that he would lose where he stands, were no CP left for interrupts
        self.sequence: i64 = 0  # the lowest acts first
        self.visits: i64 = 0  # how often in this turn he has been considered
        self.switches: i64 = 0  # of weapons
        self.tries: i64 = 0  # at actions that may be free and change nothing, such as using a console

    def is_vital(self) -> bool:
        return self.vital > ONE // 2

    def hunts(self) -> bool:
        return self.quarry != NONE

    def is_under_way(self) -> bool:
        """A runner on the board who has yet to do his task."""
        if self.role != RUNNER or self.piece.square == NONE:
            return False
        return self.rank > 0 or not self.task.is_done_by_standing()


def precedence(marine: Piece) -> tuple[bool, int, int]:
    """In deploying, the lowest goes foremost: good fighters first and flamers last, however they are listed."""
    kind = marine.kind
    return burner_of(kind).burns, -int(kind.combat_bonus + kind.combat_dice), int(kind.number)


def stance_of(agenda: Agenda, orders: list[Order]) -> i64:
    """The Marines', from their orders."""
    for order in orders:
        if (
            order.role == RUNNER
            and order.task.purpose != GUARD
            and (order.rank > 0 or not order.task.is_done_by_standing())
        ):
            return CARRY if order.task.bearer != NONE or order.task.verb == moves.TAKE else MARCH
    return HUNT if len(agenda.prey) > 0 else HOLD


@final
class Assignment:
    """Greedy assignment of a side's pieces to the tasks of its agenda. `variant` is that of their routes."""

    def __init__(self, terrain: Terrain, position: Position, agenda: Agenda, variant: i64) -> None:
        self.terrain = terrain
        self.position = position
        self.geometry = terrain.geometry
        self.agenda = agenda
        self.idle = list(pieces_in_play(position, agenda.side))
        if agenda.side == MARINES and len(position.undeployed) > 0:
            self.idle.sort(key=precedence)  # for those of one zone are all as near as each other
        self.variant = variant
        self.orders: list[Order] = []
        self.plates: list[Task] = []  # those that must be held, since there is no way round their traps
        self.spares_the_vital = False
        self.traps = agenda.traps
        self.book = terrain.book(position, agenda.side, [trap for trap in agenda.traps if not trap.may_be_crossed])
        if len(agenda.traps) > 0 and not self._can_do_every_task():
            self.traps = [trap for trap in agenda.traps if trap.is_fatal or trap.may_be_crossed]
            self.book = terrain.book(position, agenda.side, [trap for trap in self.traps if not trap.may_be_crossed])
        if len(agenda.plates) > 0:
            self.plates = [plate for trap, plate in agenda.plates if self._is_barred_by(trap)]

    def _is_barred_by(self, trap: Trap) -> bool:
        """Whether it would leave too few pieces for some task, were it armed."""
        for tasks in [*self.agenda.steps[: self.agenda.required], self.agenda.leaving]:
            for task in tasks:
                if self._able_to_do(task, [trap]) < min(task.needed, self._able_to_do(task, [])):
                    return True
        return False

    def _able_to_do(self, task: Task, traps: list[Trap]) -> i64:
        able: i64 = 0
        for piece in self.idle:
            own = [trap for trap in traps if trap.catches(piece)]
            if task.suits(piece, self.geometry.tables.hidden) and not any(piece.square in trap.squares for trap in own):
                route = self.terrain.book(self.position, piece.side, own).route(task, piece.kind, self.variant, True)
                able += i64(route.for_piece(piece) < UNREACHABLE and not self.agenda.keeps_from(piece, task))
        return able

    def book_for(self, piece: Piece) -> RouteBook:
        """Routes are by kind, so a piece that some trap spares by its name, load or place needs a book without it."""
        traps = [trap for trap in self.traps if not trap.may_be_crossed] if len(self.traps) > 0 else self.traps
        for trap in traps:
            if (trap.selection.singles_out or trap.bearer != NONE or trap.is_full) and not trap.catches(piece):
                return self.terrain.book(self.position, piece.side, [each for each in traps if each.catches(piece)])
        return self.book

    def _can_do_every_task(self) -> bool:
        for tasks in [*self.agenda.steps[: self.agenda.required], self.agenda.leaving]:
            for task in tasks:
                if self._nearest(task)[0] == NONE:
                    return False
        return True

    def _nearest(self, task: Task) -> tuple[i64, i64]:
        """The place in `idle` of the piece that could do it soonest, or `NONE`, and how far it has to go."""
        nearest, least = NONE, UNREACHABLE
        for index in range(i64(len(self.idle))):
            piece = self.idle[index]
            if task.suits(piece, self.geometry.tables.hidden) and not self.agenda.keeps_from(piece, task):
                togo = self.book_for(piece).route(task, piece.kind, self.variant, True).for_piece(piece)
                if self._is_wanted_elsewhere(task, piece):
                    togo += UNREACHABLE // 2
                elif self._is_spared(task, piece, togo):
                    togo += _SPARED
                if task.thing != NONE and task.bearer == NONE and load_of(self.position, piece) is not None:
                    togo += UNREACHABLE if task.purpose == RECEIVE else _LADEN
                if togo < least:
                    nearest, least = index, togo
        return nearest, least

    def _is_spared(self, task: Task, piece: Piece, togo: i64) -> bool:
        """Whether another had better lead the way, since this one is vital and cannot get there at once."""
        if not self.spares_the_vital or togo <= piece.ap * AP or togo >= UNREACHABLE // 2:
            return False
        return task.purpose != LEAVE and self.agenda.vital(piece) > ONE // 2 and task.is_for_anyone()

    def _is_irreplaceable(self, task: Task, piece: Piece) -> bool:
        return self.agenda.needs_later(piece, task) and self.agenda.vital(piece) == ONE

    def _is_wanted_elsewhere(self, task: Task, piece: Piece) -> bool:
        """Whether a task that others could do would take a piece from one that needs its kind."""
        if task.picks_its_piece():
            return self._is_irreplaceable(task, piece)
        delivery = task.delivery
        if task.purpose == LEAVE or (delivery is not None and delivery.purpose == LEAVE):
            return self.agenda.needs_later(piece, task if delivery is None else delivery)
        others = self.agenda.leaving
        if len(self.agenda.plates) > 0 and any(task is plate for _, plate in self.agenda.plates):
            if task not in self.plates:  # the way is still shut, so the tasks beyond it are not known yet
                return self.agenda.vital(piece) > 0
            others = others + [other for tasks in self.agenda.steps for other in tasks]
        for other in others:
            if not other.is_for_anyone() and other.suits(piece, self.geometry.tables.hidden):
                return True
        return False

    def _give(self, piece: Piece, task: Task, role: i64, variant: i64) -> Order:
        march = self.book_for(piece).route(task, piece.kind, variant, False)
        fires = role == RUNNER and task.purpose == BURN
        order = Order(
            piece, task, role, self.book_for(piece).route(task, piece.kind, variant, True) if fires else march, march
        )
        order.vital = ONE if fires else self.agenda.vital(piece)
        order.stays_aboard = self.agenda.keeps_from(piece, task) or self._is_irreplaceable(task, piece)
        if fires and len(self.agenda.fireproof) > 0:
            order.is_early = any(overlaps(squares_of(region), task.region) for region in self.agenda.fireproof)
        if task.bearer == piece.number:
            order.vital = max(order.vital, _BEARER)
        self.orders.append(order)
        return order

    def _send(self, tasks: list[Task]) -> bool:
        """Each task gets the nearest pieces. True if there are enough.

        Tasks that need a certain kind choose first, and then the farthest, so that no holder stands in another's way.
        """
        wanted = vec[i64]([task.needed for task in tasks])
        while True:
            runner, chosen, most = NONE, NONE, NONE
            is_staffed = True
            for index in range(i64(len(tasks))):
                if wanted[index] > 0:
                    is_staffed = False
                    nearest, togo = self._nearest(tasks[index])
                    rank = togo if tasks[index].is_for_anyone() else togo + UNREACHABLE
                    if nearest != NONE and rank > most:
                        runner, chosen, most = nearest, index, rank
            if runner == NONE:
                return is_staffed
            wanted[chosen] -= 1
            self._give(self.idle.pop(runner), tasks[chosen], RUNNER, self.variant)

    def send_up_to(self, task: Task, most: i64) -> None:
        for _ in range(most):
            nearest = self._nearest(task)[0]
            if nearest == NONE:
                return
            self._give(self.idle.pop(nearest), task, RUNNER, self.variant)

    def _has_own_party(self, tasks: list[Task], split_beyond: i64) -> bool:
        """Whether the piece that is nearest to this step is far from every runner, so that nobody is drawn away."""
        nearest = self._nearest(tasks[0])[0] if len(tasks) > 0 else NONE
        if nearest == NONE or self.idle[nearest].square == NONE:
            return False
        walk = self.geometry.walk_from(self.idle[nearest].square)
        for order in self.orders:
            if order.piece.square == NONE or i64(walk[order.piece.square]) <= split_beyond:
                return False
        return True

    def _recall_for(self, tasks: list[Task]) -> None:
        """A flamer who waits for an object to be taken out of his target fetches it himself, if nobody else will."""
        for order in self.orders:
            if order.is_early and any(task.verb == moves.TAKE and self._nearest(task)[0] == NONE for task in tasks):
                self.orders.remove(order)
                self.idle.append(order.piece)
                return

    def send_runners(self, is_peaceful: bool, split_beyond: i64) -> None:
        """Under attack a party takes steps one at a time, unless it splits. Nobody leaves who may yet be needed."""
        agenda = self.agenda
        self.spares_the_vital = not is_peaceful and agenda.slack >= TURN and not agenda.preferred.keeps_order
        splits = is_peaceful or agenda.preferred.splits
        is_staffed = len(self.plates) == 0 or self._send(self.plates)
        for index in range(i64(len(agenda.steps))):
            tasks = agenda.steps[index]
            if (
                index < agenda.required
                or splits
                or all(order.is_early for order in self.orders)
                or self._has_own_party(tasks, split_beyond)
            ):
                self._recall_for(tasks)
                is_staffed = self._send(tasks) and is_staffed
        if len(agenda.leaving) == 0 or len(agenda.prey) > 0 or not is_staffed:
            return
        if splits or agenda.leaves_at_once or all(order.task.purpose == LEAVE for order in self.orders):
            self._send(self._still_to_leave())
            if agenda.is_last_stage and not is_peaceful:
                for task in agenda.leaving if not agenda.has_errands else []:
                    self.send_up_to(task, len(self.idle))

    def _still_to_leave(self) -> list[Task]:
        """Those who carry something out count among the rest."""
        if not self.agenda.has_errands:
            return self.agenda.leaving
        tasks = [task.copy() for task in self.agenda.leaving]
        for order in self.orders:
            for task in tasks if order.task.thing != NONE and order.task.purpose != STAND else []:
                task.needed -= i64(task.suits(order.piece, self.geometry.tables.hidden))
        return tasks

    def send_alone(self, task: Task) -> list[Order]:
        """Before all else. The order is kept apart, so that nobody goes with that piece."""
        self.send_up_to(task, 1)
        sent, self.orders = self.orders, []
        return sent

    def send_ahead(self) -> None:
        """If the plan leads there and back again, those who can be spared go to hold its last place.

        That is all who are needed in it, if the runner has only to get somewhere first.
        """
        place = self.agenda.last_place
        if place is None or len(self.orders) == 0 or len(self.agenda.traps) > 0:
            return
        runner, (nearest, togo) = self.orders[0], self._nearest(place)
        spared = min(i64(len(self.idle)) - _ESCORTS_KEPT, 1)
        if runner.task.purpose == STAND:
            spared = min(i64(len(self.idle)) - 1, place.needed)
        if nearest != NONE and spared > 0:
            route = self.book.route(place, runner.piece.kind, self.variant, True)
            if togo < min([int(route.from_square(square)) for square in squares_of(runner.task.region)] or [0]):
                self.send_up_to(place, spared)

    def send_guards(self) -> None:
        """As many as the danger calls for, but no more than half while the side has anything else to do."""
        agenda = self.agenda
        if len(agenda.guarded) > 0:
            spare: i64 = len(self.idle)
            if len(self.orders) > 0 or len(agenda.prey) > 0:
                must_hunt = len(self.orders) == 0 and not agenda.can_wait  # so the last of them is no guard
                spare = min((spare + 1) // 2, spare - i64(must_hunt))
            sent = len([order for order in self.orders if order.task is agenda.last_place])
            for number in range(((spare * agenda.guard_share + ONE // 2) >> SHIFT) - sent):
                self.send_up_to(agenda.guarded[number % len(agenda.guarded)], 1)

    def _needs_escort(self, runner: Order) -> bool:
        """Near a guard who is at his post, the rest do better to dig in, unless they too must go on from there."""
        if runner.task.purpose == GUARD and runner.task.mustered <= 1:
            return len(self.agenda.prey) == 0 and runner.rank > ARRIVED_WITHIN
        return len(self.agenda.prey) == 0 or runner.rank > 0

    def send_the_rest(self, waiting: Task, post_variant: i64) -> None:
        """Each escorts the runner whose goal is nearest, or else fights."""
        runners = [order for order in self.orders if self._needs_escort(order)]
        for piece in self.idle:
            chosen: Order | None = None
            least = UNREACHABLE
            for runner in runners:
                togo = self.book_for(piece).route(runner.task, piece.kind, self.variant, False).for_piece(piece)
                pull = _VITAL_PULL if runner.is_vital() else -_GUARD_PUSH if runner.task.purpose == GUARD else i64(0)
                if togo < UNREACHABLE and togo - pull < least:
                    chosen, least = runner, togo - pull
            if chosen is None:
                self._give(piece, waiting, FIGHTER, post_variant)
            else:
                self._give(piece, chosen.task, ESCORT, self.variant).runner = chosen
        self.idle = []
