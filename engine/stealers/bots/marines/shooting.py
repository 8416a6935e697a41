"""What a Marine does with his weapon from where he stands."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.armoury import despite_psi
from engine.stealers.bots.geometry import is_in_arc
from engine.stealers.bots.marines.burn_and_exit import is_forbidden
from engine.stealers.bots.marines.squad import NO_MOVE, Squad
from engine.stealers.bots.obstacles import can_work_doors
from engine.stealers.bots.orders import Order
from engine.stealers.bots.tasks import is_among
from engine.stealers.rules import moves
from engine.stealers.rules.board import BLOCKED, CLOSED_DOOR, FAR, LOCKED, NONE, OBSTACLE, PIECE
from engine.stealers.rules.directions import node_of, opposite, square_of
from engine.stealers.rules.objects import breakable_on
from engine.stealers.rules.odds import ONE, SHIFT
from engine.stealers.rules.position import Piece
from engine.stealers.rules.sight import can_aim_at
from engine.stealers.rules.tables import MARINES

_TIES: Final[i64] = 8  # a target's rank is its range times this, and a whim below it
_SQUARES_FOR_A_BONUS: Final[i64] = 4  # he keeps to a target that he has missed, unless another is this much nearer
_FARTHEST_DOOR: Final[i64] = 12


def best_target(squad: Squad, marine: Piece) -> i64:
    """The square of the Stealer that he should shoot, or `NONE`: the one he has been missing, else the nearest."""
    position, view = squad.position, squad.geometry.view_from(marine.square)
    best, least = NONE, FAR * _TIES
    for piece in position.swarm:
        square = piece.square
        if is_in_arc(view[square], marine.facing) and not piece.is_blip and not squad.must_spare(piece):
            distance = squad.board.range_between(marine.square, square)
            if piece.number == marine.aim or (not squad.agenda.has_quota and is_among(piece, squad.agenda.prey)):
                distance -= _SQUARES_FOR_A_BONUS
            if piece.kind.dice_to_kill > 1:
                if squad.odds_against(marine, piece.kind.number).shots_miss(ONE, 0) == ONE:
                    continue
                distance += _SQUARES_FOR_A_BONUS // 2
            rank = distance * _TIES + (piece.number + squad.symmetry) % _TIES
            if rank < least and can_aim_at(position, marine, square, marine.weapon.range):
                best, least = square, rank
    return best


def door_in_the_way(squad: Squad, order: Order) -> i64:
    """A closed door straight ahead that his route goes through, for a shot that has no better target."""
    marine, board, togo = order.piece, squad.board, order.march.togo
    if order.hunts() or order.siding != NONE:
        return NONE
    square = marine.square
    for _ in range(_FARTHEST_DOOR):
        behind, square = square, board.ahead(square, marine.facing)
        if square == board.wall or togo[node_of(square, marine.facing)] >= togo[node_of(behind, marine.facing)]:
            return NONE
        if squad.position.holds(square, OBSTACLE):
            return square if squad.position.holds(square, CLOSED_DOOR) else NONE
    return NONE


def force_way(squad: Squad, order: Order) -> i64:
    """Against an object on his way, or a door there that he cannot work."""
    marine, chase, position = order.piece, order.chase, squad.position
    route = order.route if chase is None else chase
    onward = route.onward(node_of(marine.square, marine.facing), squad.links)
    if onward == NONE:
        return NO_MOVE
    square = square_of(onward)
    if position.holds(square, BLOCKED):
        crate = breakable_on(position, square)
        is_fair_game = crate is not None and int(crate.rules.number) not in squad.agenda.cargo.precious
        return squad.if_allowed(marine, moves.ATTACK, 0) if is_fair_game else NO_MOVE
    if not position.holds(square, CLOSED_DOOR) or (
        can_work_doors(squad.geometry, marine.kind) and not position.holds(square, LOCKED)
    ):
        return NO_MOVE
    odds = squad.odds(marine)
    if squad.may_shoot(marine) and ONE - odds.miss >= odds.breaks_door:
        return squad.if_allowed(marine, moves.SHOOT, square)
    return squad.if_allowed(marine, moves.ATTACK, 0)


def melee_edge(squad: Squad, marine: Piece) -> i64:
    """By how much he is likelier to kill the Stealer ahead than to be killed by it. One that looks away cannot."""
    position = squad.position
    ahead = position.ahead_of(marine)
    if not position.holds(ahead, PIECE):
        return 0
    enemy = position.piece_on(ahead)
    if enemy.side == MARINES or squad.must_spare(enemy):
        return 0
    wins = despite_psi(
        ONE - despite_psi(ONE - squad.odds(marine).attacks_kill(enemy.kind.number, 1, True), marine), enemy
    )
    if enemy.facing != opposite(marine.facing) or wins == 0:
        return wins
    loses = despite_psi(squad.odds(enemy).attacks_kill(marine.kind.number, 1, True), marine)
    return wins - loses // 2 + squad.stalled * ONE // 16


def deaths_in(squad: Squad, flamer: Piece, fire: vec[i64]) -> i64:
    """The Stealers that would die in this fire, in parts of `ONE`. Below 0 if it must not be lit."""
    position = squad.position
    if is_forbidden(squad, fire):
        return -1
    stealers: i64 = 0
    for square in fire:
        if position.holds(square, PIECE):
            piece = position.piece_on(square)
            if piece.side == MARINES or squad.must_spare(piece):
                return -1
            if not piece.kind.fireproof:
                stealers += squad.knowledge.blip_strength if piece.is_blip else ONE
    return stealers * (ONE - squad.odds(flamer).miss) >> SHIFT
