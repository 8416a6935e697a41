"""Handing an object to a Marine who stands beside its carrier, and will get it to its goal sooner (S38)."""

from mypy_extensions import i64

from engine.stealers.bots.marines.squad import NO_MOVE, Squad
from engine.stealers.bots.orders import RUNNER, Assignment, Order
from engine.stealers.bots.routes import AP, SHORTEST, UNREACHABLE
from engine.stealers.bots.tasks import LEAVE, RECEIVE, Task
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE, PIECE
from engine.stealers.rules.directions import FACINGS, direction_of
from engine.stealers.rules.position import CARRIED, Piece
from engine.stealers.rules.tables import MARINES


def _togo(assignment: Assignment, task: Task, marine: Piece) -> i64:
    return assignment.book_for(marine).route(task, marine.kind, SHORTEST, True).from_square(marine.square)


def _is_wanted_elsewhere(squad: Squad, task: Task, marine: Piece) -> bool:
    """By name or kind, and not where the object is going."""
    if task.purpose != LEAVE and is_needed_as_he_is(squad, marine):
        return True
    for order in squad.orders:
        own = order.task
        if order.piece is marine and order.role == RUNNER and own.thing == NONE and not own.is_for_anyone():
            return own.region != task.region
    return False


def _pays(squad: Squad, assignment: Assignment, order: Order, other: Piece) -> bool:
    """Under attack he hands it on in a `relay`, and otherwise only if he is held up or the other can finish now."""
    carrier, task = order.piece, order.task
    if squad.agenda.keeps_from(other, task) or squad.agenda.needs_later(other, task):
        return False
    own, togo = _togo(assignment, task, carrier), _togo(assignment, task, other)
    if togo >= UNREACHABLE or (own < UNREACHABLE and togo * carrier.kind.ap >= own * other.kind.ap):
        return False
    if own < UNREACHABLE and _is_wanted_elsewhere(squad, task, other):
        return False
    if squad.is_peaceful:
        return own >= UNREACHABLE or togo < own or not other.finished
    finishes = togo + AP + squad.position.numbers.hand * AP <= (other.ap + squad.cp()) * AP
    return own >= UNREACHABLE or finishes or squad.stalled > 0


def is_needed_as_he_is(squad: Squad, carrier: Piece) -> bool:
    """Whether the plan wants this very Marine out too."""
    return any(not task.is_for_anyone() and task.selection.takes(carrier) for task in squad.agenda.leaving)


def hand(squad: Squad, giver: Piece, taker: Piece) -> i64:
    direction = squad.board.direction_to(giver.square, taker.square)
    return NO_MOVE if direction == NONE else squad.if_allowed(giver, moves.HAND, direction)


def hand_over(squad: Squad, assignment: Assignment) -> i64:
    position = squad.position
    for order in squad.orders:
        task, marine = order.task, order.piece
        if order.role != RUNNER or task.thing == NONE or marine.square == NONE:
            continue
        thing, move = position.objects[task.thing], NO_MOVE
        if task.purpose == RECEIVE and thing.status == CARRIED:
            move = hand(squad, position.pieces[thing.carrier], marine)
        elif thing.carrier == marine.number and order.is_under_way() and not is_needed_as_he_is(squad, marine):
            for facing in range(FACINGS):
                square = squad.board.beside(marine.square, direction_of(facing))
                if move == NO_MOVE and position.holds(square, PIECE):
                    other = position.piece_on(square)
                    if other.side == MARINES and _pays(squad, assignment, order, other):
                        move = hand(squad, marine, other)
        if move != NO_MOVE:
            return move
    return NO_MOVE
