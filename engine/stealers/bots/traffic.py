"""Keeps the Marines out of one another's way."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.bots.aims import BURN, HOLD
from engine.stealers.bots.desk import Desk
from engine.stealers.bots.orders import RUNNER, Order, node_of
from engine.stealers.bots.task_routes import AP
from engine.stealers.rules.board import NONE, PIECE, Board, magnitude
from engine.stealers.rules.tables import MARINES

_JAM_WITHIN: Final[i64] = 7  # steps from a runner who is stuck


def _needed_flank(board: Board, square: i64, onward: i64) -> i64:
    """S3: for a diagonal step past a wall, the other flanking square. For any other step, its end."""
    direction = board.direction_to(square, onward)
    left, right = board.beside(square, (direction - 1) & 7), board.beside(square, (direction + 1) & 7)
    if direction & 1 and (left == board.wall or right == board.wall):
        return min(left, right)
    return onward


def clear_lane(desk: Desk, order: Order, stuck: bool) -> None:
    """A runner who can finish this turn, or is stuck, has the others keep off his way and his line of fire."""
    marine, route, position = order.marine, order.route, desk.position
    start = node_of(marine)
    points = (marine.ap + desk.cp()) * AP
    if order.task.what == BURN:
        points -= marine.kind.weapon.ap * AP
    node = start
    arrives = stuck
    while node != NONE and not arrives:
        onward = route.onward(node, desk.style.symmetry)
        if route.togo[start] - route.togo[node] > points + (0 if order.task.what == BURN else 5 * AP):
            return
        arrives = onward == NONE or (len(route.firing) > 0 and route.firing[node >> 2] & (1 << (node & 3)) != 0)
        node = onward
    if order.task.what == BURN:
        route = order.march
    lane: list[i64] = []
    behind, node = marine.square, route.onward(start, desk.style.symmetry)
    while node != NONE and len(lane) < 24:
        if position.holds(node >> 2, PIECE) and position.piece_on(node >> 2).side != MARINES and not stuck:
            return
        if order.task.what != BURN or not order.task.region[node >> 2]:
            lane.append(node >> 2)
        if stuck and behind != node >> 2:
            lane.append(_needed_flank(desk.board, behind, node >> 2))
        behind, node = node >> 2, route.onward(node, desk.style.symmetry)
    for square in lane:
        desk.scratch.lanes[square] = desk.scratch.lane_stamp


def _remove(desk: Desk, start: i64, end: i64) -> i64:
    """In quarter steps. Of two squares that are as many steps away, the one round a corner is further."""
    board = desk.board
    across = magnitude(board.xs[start] - board.xs[end]) + magnitude(board.ys[start] - board.ys[end])
    return i64(desk.atlas.walk_from(start)[end]) * 3 + across


def room_made(desk: Desk, order: Order, square: i64) -> i64:
    """The points for going to this square, away from the Marine whom he makes room for."""
    gained = _remove(desk, order.shuns, square) - _remove(desk, order.shuns, order.marine.square)
    return gained * desk.style.make_room >> 2


def break_jam(desk: Desk, runner: Order) -> bool:
    """If Marines stand in the lane of a runner who is stuck, all near him draw away, the farthest first."""
    walk, scratch = desk.atlas.walk_from(runner.marine.square), desk.scratch
    near: list[Order] = []
    jammed = False
    for order in desk.orders:
        square = order.marine.square
        if order is not runner and square != NONE and i64(walk[square]) <= _JAM_WITHIN:
            near.append(order)
            jammed = jammed or scratch.lanes[square] == scratch.lane_stamp
    if jammed:
        for order in near:
            order.shuns = runner.marine.square
            order.turn_key = -i64(walk[order.marine.square])
    return jammed


def fill_from_the_back(desk: Desk, holder: Order) -> None:
    """Of several who must stand in one place, each leaves the way in to the last."""
    last = holder
    if holder.task.what == HOLD and holder.task.needed > 1:
        for order in desk.orders:
            if order.role == RUNNER and order.task is holder.task and order.rank > last.rank:
                last = order
    if last is not holder:
        holder.shuns = last.marine.square
