"""The action that ends an errand, for either side: taking, dropping, using a console, or attacking an object."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.bots.orders import RUNNER, Order
from engine.stealers.bots.tasks import ACT, STRIKE, Task
from engine.stealers.rules import moves
from engine.stealers.rules.board import CLOSED_DOOR, NONE, PIECE
from engine.stealers.rules.directions import direction_of
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.objects import breakable_on, load_of
from engine.stealers.rules.position import Piece, Position

_MOST_TRIES: Final[i64] = 12  # on one order


def errand_cost(position: Position, task: Task) -> i64:
    """The AP of its last action."""
    numbers = position.numbers
    if task.verb == moves.USE:
        return min([int(console.ap) for console in position.tables.consoles if task.region[console.square]] or [0])
    return numbers.take if task.verb == moves.TAKE else numbers.drop if task.verb == moves.DROP else numbers.attack


def _work_the_door(position: Position, piece: Piece, task: Task) -> i64:
    """The one ahead: shut, it is a target for a shot or a blow, and open, it lets a flame through."""
    is_shut = position.holds(position.ahead_of(piece), CLOSED_DOOR)
    return (
        moves.action(moves.DOOR, piece.number, direction_of(piece.facing))
        if is_shut == (task.verb == moves.FLAME)
        else NONE
    )


def _last_action(seat: StealersSeat, order: Order) -> i64:
    position, piece, task = seat.position, order.piece, order.task
    if task.purpose == STRIKE:
        ahead = position.ahead_of(piece)
        is_there = (
            task.region[ahead] == 1 and not position.holds(ahead, PIECE) and breakable_on(position, ahead) is not None
        )
        return moves.action(moves.ATTACK, piece.number, 0) if is_there else NONE
    if not task.region[piece.square]:
        return NONE
    if task.verb == moves.TAKE and task.thing != NONE:
        load = load_of(position, piece)
        if load is None:
            return moves.action(moves.TAKE, piece.number, task.thing)
        return NONE if load.rules.number == task.thing else moves.action(moves.DROP, piece.number, 0)
    if task.verb == moves.USE or task.verb == moves.DROP:
        return moves.action(task.verb, piece.number, 0)
    for move in seat.legal_moves():
        if moves.verb_of(move) == task.verb and moves.piece_of(move) == piece.number:
            return move
    return _work_the_door(position, piece, task) if task.needs_a_target() else NONE


def finish_errand(seat: StealersSeat, order: Order) -> i64:
    """A legal move from where the piece stands, or `NONE`."""
    purpose = order.task.purpose
    if (
        (purpose != ACT and purpose != STRIKE)
        or order.role != RUNNER
        or order.piece.square == NONE
        or order.tries >= _MOST_TRIES
    ):
        return NONE
    move = _last_action(seat, order)
    if move == NONE or not seat.allows(move):
        return NONE
    order.tries += 1
    return move
