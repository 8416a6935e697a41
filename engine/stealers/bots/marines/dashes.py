"""A dash: a runner's task lies where he must not end the turn, so he waits for the points to get in and out again."""

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import TURN
from engine.stealers.bots.board_copy import NO_STOPPING
from engine.stealers.bots.errands import errand_cost
from engine.stealers.bots.marines.reach import LONGEST_MOVE, OUT_OF_REACH, Reach
from engine.stealers.bots.marines.squad import Squad
from engine.stealers.bots.orders import RUNNER, Order
from engine.stealers.bots.routes import AP, UNREACHABLE, points_of
from engine.stealers.bots.tasks import ACT, STRIKE, Trap
from engine.stealers.rules.directions import FACINGS, facing_of, node_of, square_of


def last_cost(squad: Squad, order: Order) -> i64:
    """The AP of his task once he is there. A visit takes none."""
    return i64(0) if order.task.is_done_by_standing() else errand_cost(squad.position, order.task)


def _could_come_back(squad: Squad, order: Order, trap: Trap) -> bool:
    """With the best draw of CP, and by the way that he came. False too if he need not go in."""
    kind, way_in = order.piece.kind, UNREACHABLE
    for square in range(squad.board.size):
        if order.route.from_square(square) < way_in and square not in trap.squares:
            way_in = order.route.from_square(square)
    way_in //= AP
    points = kind.ap if squad.restrictions.no_cp else points_of(squad.geometry, kind)
    return way_in > 0 and 2 * way_in + min(way_in, kind.about_turn) + last_cost(squad, order) <= points


def _is_worth_his_life(squad: Squad, order: Order, trap: Trap) -> bool:
    """Only under attack or short of time, and never for an object that would then lie there still."""
    can_be_spared = trap.kills and squad.spare_lives > 0 and not order.is_vital() and order.task.delivery is None
    return can_be_spared and (not squad.is_peaceful or squad.agenda.slack < TURN)


def must_dash(squad: Squad, order: Order) -> bool:
    task = order.task
    if order.role != RUNNER:
        return False
    for trap in squad.traps:
        is_brief = task.purpose == ACT or task.purpose == STRIKE or (trap.is_visited and trap.number == task.number)
        if is_brief and trap.may_be_crossed and trap.catches(order.piece) and _could_come_back(squad, order, trap):
            return not _is_worth_his_life(squad, order, trap)
    return False


def way_out(squad: Squad, order: Order, cells: vec[i64], node: i64) -> i64:
    """The AP from this node to where he may stop: none if his task wins the game. `cells` is a copy without him."""
    agenda = squad.agenda
    is_final = order.task.delivery is None and order.task.purpose != STRIKE  # a blow may miss
    if is_final and agenda.is_last_stage and agenda.time_to_win < 2 * TURN:
        return 0
    marine, reach, least = order.piece.clone(), Reach(squad.geometry), OUT_OF_REACH
    marine.square, marine.facing = square_of(node), facing_of(node)
    reach.explore(squad.position, cells, marine, min(points_of(squad.geometry, marine.kind), LONGEST_MOVE), squad.links)
    for index in range(reach.count):
        square = reach.squares[index]
        for facing in range(i64(0) if cells[square] & NO_STOPPING else FACINGS):
            least = min(least, reach.costs[node_of(square, facing)])
    return least


def would_be_caught(squad: Squad, order: Order) -> bool:
    """Whether one more try at his task would leave him too few points to get out."""
    marine = order.piece
    if not must_dash(squad, order):
        return False
    out = way_out(squad, order, squad.cells_for(order, True), node_of(marine.square, marine.facing))
    return out <= marine.ap + squad.cp() < out + last_cost(squad, order)
