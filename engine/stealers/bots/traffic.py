"""Keeps a side's pieces out of one another's way. Making way follows Push and Swap (Luna and Bekris, 2011)."""

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from engine.stealers.bots.geometry import Geometry, filled, squares_of
from engine.stealers.bots.memory import Memory
from engine.stealers.bots.orders import RUNNER, Order
from engine.stealers.bots.routes import AP, UNREACHABLE
from engine.stealers.bots.tasks import BURN, LEAVE, STAND, Task, Trap
from engine.stealers.rules.board import BLOCKED, FAR, NONE, PIECE, SOLID, WALL, magnitude
from engine.stealers.rules.directions import FACINGS, is_diagonal, node_of, rotated, square_of
from engine.stealers.rules.objects import load_of
from engine.stealers.rules.position import Position

_LONGEST_LANE: Final[i64] = 40
_SHORT_OF_A_SIDING: Final[i64] = 2  # steps, which leave the square before it free
_MEETS_WITHIN: Final[i64] = 16  # steps: two Marines can close this gap in a turn or two


def _needed_flank(position: Position, square: i64, onward: i64) -> i64:
    """S3: the square beside a diagonal step that must be free for it, or `NONE`."""
    board = position.board
    direction = board.direction_to(square, onward)
    if direction == NONE or not is_diagonal(direction):
        return NONE
    left, right = board.beside(square, rotated(direction, -1)), board.beside(square, rotated(direction, 1))
    if position.holds(left, SOLID):
        return right
    return (
        left if position.holds(right, SOLID) or (position.holds(left, PIECE) and position.holds(right, PIECE)) else NONE
    )


def lane_of(position: Position, runner: Order, links: vec[i64]) -> vec[i64]:
    """The squares that a runner needs clear, in order. For a flamer they go on along his line of fire."""
    piece = runner.piece
    lane = vec[i64]()
    route = runner.march if runner.rank > 0 else runner.route  # a flamer inside his target must first come out
    behind, node = piece.square, route.onward(node_of(piece.square, piece.facing), links)
    while node != NONE and len(lane) < _LONGEST_LANE:
        square = square_of(node)
        if square != behind:
            flank = _needed_flank(position, behind, square)
            lane = append(lane if flank == NONE else append(lane, flank), square)
        behind, node = square, route.onward(node, links)
    return lane


def dead_end_at(geometry: Geometry, task: Task, is_out_of_bounds: bool) -> vec[i64]:
    """A cramped goal and the bare corridor to it, as a region: an escort there would shut the runner out.

    So he would before a goal of any size that `is_out_of_bounds` to him.
    """
    board = geometry.board
    inside = filled(board.size + 1, 0)
    queue = squares_of(task.region)
    is_small = task.purpose != BURN and len(queue) <= task.needed + 2
    if not is_small and not is_out_of_bounds and not all([geometry.narrow[square] == 1 for square in queue]):  # noqa: C419
        return inside
    for square in queue:
        inside[square] = 1
    head: i64 = 0
    mouths: i64 = 0
    while head < len(queue):
        for facing in range(FACINGS):
            onward = board.ahead(queue[head], facing)
            if onward == board.wall or inside[onward]:
                continue
            if geometry.narrow[onward] and geometry.ways_out[onward] <= 2:
                inside[onward] = 1
                queue = append(queue, onward)
            else:
                mouths += 1
        head += 1
    # Escorts can walk on through a target that has another way out.
    return filled(board.size + 1, 0) if task.purpose == BURN and mouths > 1 and not is_out_of_bounds else inside


def fill_from_the_back(orders: list[Order]) -> None:
    """Of several who must stand in one place, each leaves the way in to the last."""
    for holder in orders:
        if holder.role == RUNNER and holder.task.purpose == STAND and holder.task.needed > 1:
            last = holder
            for order in orders:
                if order.role == RUNNER and order.task is holder.task and order.rank > last.rank:
                    last = order
            if last is not holder:
                holder.shuns = last.piece.square


def leave_traps(geometry: Geometry, position: Position, orders: list[Order], traps: list[Trap]) -> None:
    """A piece with no task that stands where it must not stop goes to the nearest square outside."""
    for trap in traps:
        for order in orders:
            piece = order.piece
            if order.role != RUNNER and piece.square in trap.squares and trap.catches(piece):
                if trap.may_be_crossed and WayMaker(position, orders, order).vacate(trap):
                    break
                walk, least = geometry.walk_from(piece.square), FAR
                for square in range(position.board.size):
                    if i64(walk[square]) < least and position.is_clear(square) and square not in trap.squares:
                        order.siding, least = square, i64(walk[square])


def room_left(geometry: Geometry, order: Order, square: i64) -> i64:
    """In quarter steps from the one whom he shuns. Of two squares as many steps away, one round a corner is further."""
    board, origin = geometry.board, order.shuns
    across = magnitude(board.xs[origin] - board.xs[square]) + magnitude(board.ys[origin] - board.ys[square])
    return geometry.steps_between(origin, square) * 3 + across


def runner_with_right_of_way(orders: list[Order], memory: Memory) -> Order | None:
    """One keeps it until he arrives, or two who meet would push each other aside for ever. An early flamer is last."""
    chosen: Order | None = None
    least: i64 = 0
    for order in orders:
        if order.is_under_way() and order.rank < UNREACHABLE:
            key = NONE if order.piece.number == memory.right_of_way else order.rank
            key += 2 * UNREACHABLE * i64(order.is_early)
            if chosen is None or key < least:
                chosen, least = order, key
    memory.right_of_way = NONE if chosen is None else chosen.piece.number
    return chosen


def _must_give_way(
    position: Position, other: Order, runner: Order, lane: vec[i64], is_held_up: bool, links: vec[i64]
) -> bool:
    """A flamer who is early does, and all who are near a runner that `is_held_up`. Else only one who would meet him
    head on where there is no room to pass.
    """
    geometry = runner.march.geometry
    if other.is_early and not runner.is_early:
        return True
    if geometry.steps_between(runner.piece.square, other.piece.square) > _MEETS_WITHIN:
        return False
    if is_held_up or not other.is_under_way():
        return is_held_up
    places = filled(position.board.size + 1, NONE)
    for index in range(len(lane)):
        places[lane[index]] = index + 1
    places[runner.piece.square] = 0
    behind = other.piece.square
    for square in lane_of(position, other, links):
        if NONE < places[square] < places[behind] and (geometry.narrow[square] or geometry.narrow[behind]):
            return True
        behind = square
    return False


@final
class WayMaker:
    """Sends the pieces on a runner's lane to the nearest sidings."""

    def __init__(self, position: Position, orders: list[Order], runner: Order) -> None:
        squares = position.board.size + 1
        self.position = position
        self.orders = orders
        self.runner = runner
        self.kept_clear = filled(squares, 0)
        self.claims = filled(squares, NONE)  # for each square, the place in `orders` of who stands or will stand there
        self.before = vec[i64]()  # of the last search
        for index in range(i64(len(orders))):
            if orders[index].piece.square != NONE:
                self.claims[orders[index].piece.square] = index

    def clear_for_party(self, lane: vec[i64], is_stalled: bool, links: vec[i64]) -> None:
        """Runners who come the other way stand aside until he and his fellows are all past."""
        position, first = self.position, self.runner
        others = [order for order in self.orders if order.task is not first.task and order.piece.square != NONE]
        fellows = [order for order in self.orders if order.is_under_way() and order.task is first.task]
        fellows.remove(first)
        for runner in [first, *fellows] if len(others) > 0 else [first]:
            if runner.siding != NONE:
                continue
            own = lane if runner is first else lane_of(position, runner, links)
            is_held_up = is_stalled and runner is first
            met = [other for other in others if _must_give_way(position, other, runner, own, is_held_up, links)]
            for other in met:
                other.keeps_off = extend(other.keeps_off[:], own)
            if runner is first or len(met) > 0:
                self.runner = runner
                self.clear(own, is_stalled)

    def clear(self, lane: vec[i64], is_stalled: bool) -> None:
        """Other runners are taken to move on by themselves, unless the side `is_stalled`."""
        runner = self.runner
        for square in lane:
            self.kept_clear[square] = 1
        for index in range(len(lane) - 1, -1, -1):
            square = lane[index]
            if self.claims[square] == NONE:
                continue
            blocker = self.orders[self.claims[square]]
            is_a_fellow = blocker.role == RUNNER and blocker.task is runner.task and runner.task.purpose != BURN
            if is_a_fellow and is_stalled and runner.task.purpose == STAND:
                is_a_fellow = blocker.is_under_way()  # one who has arrived may be standing in the doorway
            moves_on = blocker.is_under_way() and len(blocker.keeps_off) == 0 and not is_stalled
            if blocker is runner or is_a_fellow or moves_on:
                continue
            if runner.task.bearer != NONE and not is_stalled and self._can_relay(blocker):
                continue
            if self._push(square, runner.piece.square):
                self._wait_for(blocker)
            elif runner.task.purpose == LEAVE and blocker.role != RUNNER and not blocker.stays_aboard:
                blocker.role, blocker.task, blocker.runner = RUNNER, runner.task, None
            else:
                self._back_out(square)
                return

    def nearest_off(self, lane: vec[i64], square: i64) -> i64:
        """Where the piece on this square can wait for the runner to pass, or `NONE`."""
        for each in lane:
            self.kept_clear[each] = 1
        return self._search(square, self.runner.piece.square, False) if self.kept_clear[square] else square

    def vacate(self, trap: Trap) -> bool:
        """Those without a task file out of it, and those before them move up. False if there is no room."""
        for square in trap.squares:
            self.kept_clear[square] = 1
        while True:
            inside = [int(square) for square in trap.squares if self._must_leave(square, trap)]
            if len(inside) == 0:
                return True
            if not self._push(inside[0], NONE):
                return False

    def _must_leave(self, square: i64, trap: Trap) -> bool:
        if self.claims[square] == NONE:
            return False
        order = self.orders[self.claims[square]]
        return order.role != RUNNER and trap.catches(order.piece)

    def _can_relay(self, blocker: Order) -> bool:
        """Whether the runner can hand him what he carries, instead of passing him."""
        piece = blocker.piece
        is_as_quick = piece.kind.ap >= self.runner.piece.kind.ap and blocker.rank < UNREACHABLE
        return is_as_quick and blocker.runner is self.runner and load_of(self.position, piece) is None

    def _wait_for(self, blocker: Order) -> None:
        """If its siding is between it and the runner, he stops short of that, or he would shut it in."""
        runner = self.runner
        geometry, origin = runner.march.geometry, runner.piece.square
        steps = geometry.steps_between(origin, blocker.siding)
        if steps <= geometry.steps_between(origin, blocker.piece.square):
            togo = runner.route.for_piece(runner.piece) - max(steps - _SHORT_OF_A_SIDING, 0) * AP
            runner.waits_at = max(runner.waits_at, togo, 0)

    def _search(self, start: i64, barred: i64, wants_a_junction: bool) -> i64:
        """Breadth first, edge to edge, to the nearest siding or the nearest junction."""
        position, board, route = self.position, self.position.board, self.runner.march
        before = self.before = filled(board.size + 1, NONE)
        before[start] = start
        queue = vec[i64]([start])
        head: i64 = 0
        while head < len(queue):
            square = queue[head]
            head += 1
            if wants_a_junction:
                if route.geometry.ways_out[square] > 2:
                    return square
            elif self.claims[square] == NONE and not self.kept_clear[square]:
                return square
            for facing in range(FACINGS + i64(board.ladders[square] != NONE)):
                onward = board.ahead(square, facing) if facing < FACINGS else board.ladders[square]
                if position.holds(onward, WALL | BLOCKED) or onward == barred or before[onward] != NONE:
                    continue
                is_enemy = position.holds(onward, PIECE) and position.piece_on(onward).side != self.runner.piece.side
                if not is_enemy and route.tolls[onward] < UNREACHABLE:
                    before[onward] = square
                    queue = append(queue, onward)
        return NONE

    def _push(self, start: i64, barred: i64) -> bool:
        """All who have a claim on the way to the siding move up by one. False if there is no siding."""
        vacant = square = self._search(start, barred, False)
        if vacant == NONE:
            return False
        while square != start:
            square = self.before[square]
            if self.claims[square] != NONE:
                self.orders[self.claims[square]].siding = vacant
                self.claims[vacant], self.claims[square] = self.claims[square], NONE
                vacant = square
        return True

    def _back_out(self, blocker: i64) -> None:
        """The runner goes back past a junction, so that those who are shut in ahead of him can come out there."""
        start = self.runner.piece.square
        square = self._search(start, blocker, True)
        if square != NONE:
            self.kept_clear[start] = 1
            while square != start:
                self.kept_clear[square] = 1
                square = self.before[square]
            self.runner.waits_at = NONE
            self._push(start, blocker)
