"""The actions that finish a task: burning the target, and leaving by an exit."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.state import DRAW, NOBODY
from engine.stealers.bots.geometry import is_in_arc, overlaps
from engine.stealers.bots.marines.squad import NO_MOVE, Squad
from engine.stealers.bots.orders import RUNNER, Order
from engine.stealers.bots.tasks import BURN, LEAVE
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE, OPAQUE, PIECE, SOLID
from engine.stealers.rules.directions import facing_of, has_facing, node_of, square_of
from engine.stealers.rules.fire import spread_from
from engine.stealers.rules.objects import load_of
from engine.stealers.rules.sight import line_is_clear
from engine.stealers.rules.tables import MARINES

_TRIALS: Final[i64] = 3
_WAITS_FOR_HIS_MEN: Final[i64] = 3  # turns


def aim_at_target(squad: Squad, order: Order, cells: vec[i64], node: i64) -> i64:
    """A square to aim at from this node so that the target burns, or `NONE`."""
    route, board, square = order.route, squad.board, square_of(node)
    if not route.can_fire_from(node):
        return NONE
    view = squad.geometry.view_from(square)
    for target in route.aim_points:
        if (
            is_in_arc(view[target], facing_of(node))
            and not cells[target] & SOLID
            and board.section_of[target] != board.section_of[square]
            and board.range_between(square, target) <= order.piece.weapon.range
            and line_is_clear(board, cells, square, target, OPAQUE)
        ):
            fire = spread_from(squad.position, target)
            if overlaps(fire, order.task.region) and not is_forbidden(squad, fire):
                return target
    return NONE


def is_forbidden(squad: Squad, fire: vec[i64]) -> bool:
    for region in squad.agenda.fireproof:
        if overlaps(fire, region):
            return True
    return False


def _results(squad: Squad, move: i64, trials: i64) -> tuple[bool, bool]:
    """Whether the move won in every one of a few imagined games, and whether it lost or drew in any."""
    always_wins, may_lose = True, False
    for seed in range(trials):
        trial = squad.seat.imagine(seed)
        trial.apply(move)
        always_wins = always_wins and trial.winner == MARINES
        may_lose = may_lose or (trial.winner != MARINES and trial.winner != NOBODY)
    return always_wins, may_lose


def _catches_a_marine(squad: Squad, fire: vec[i64]) -> bool:
    for square in fire:
        if squad.position.holds(square, PIECE) and squad.position.piece_on(square).side == MARINES:
            return True
    return False


def _burn(squad: Squad, order: Order) -> i64:
    """He burns his own men only to win on the spot, or when they cannot be got out and it will not lose the game."""
    marine = order.piece
    target = aim_at_target(squad, order, squad.position.cells, node_of(marine.square, marine.facing))
    shot = NO_MOVE if target == NONE else squad.if_allowed(marine, moves.FLAME, target)
    if shot != NO_MOVE:
        if not _catches_a_marine(squad, spread_from(squad.position, target)):
            return shot
        wins, may_lose = _results(squad, shot, _TRIALS)
        is_last_chance = squad.stalled >= _WAITS_FOR_HIS_MEN or squad.seat.turn() >= squad.agenda.deadline
        if wins or (is_last_chance and not may_lose):
            return shot
    if overlaps(squad.board.sections[squad.board.section_of[marine.square]], order.task.region):
        blast = squad.if_allowed(marine, moves.SELF_DESTRUCT, 0)
        if blast != NO_MOVE and _results(squad, blast, 1)[0]:
            return blast
    return NO_MOVE


def burn_if_able(squad: Squad, order: Order) -> i64:
    return _burn(squad, order) if order.role == RUNNER and order.task.purpose == BURN else NO_MOVE


def can_leave_from(order: Order, node: i64) -> bool:
    task = order.task
    return task.purpose == LEAVE and order.role == RUNNER and has_facing(task.region[square_of(node)], facing_of(node))


def leave(squad: Squad, order: Order) -> i64:
    """Unless that would lose, as it does when the last Marine goes before the game is won.

    He settles for a draw if no way to win is left, or with a harmed object, since nothing mends it.
    """
    move = squad.if_allowed(order.piece, moves.EXIT, 0)
    if move == NO_MOVE:
        return move
    load, trial = load_of(squad.position, order.piece), squad.seat.imagine(0)
    trial.apply(move)
    settles = trial.winner == DRAW and (squad.agenda.plays_for_a_draw or (load is not None and load.is_harmed()))
    return move if trial.winner == MARINES or trial.winner == NOBODY or settles else NO_MOVE
