"""The Marines' choices of a square: for a Stealer that they have seen, and in deploying."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.bots.marines.squad import Squad
from engine.stealers.bots.orders import Order, precedence
from engine.stealers.bots.routes import UNREACHABLE, exposure
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE, OBSTACLE
from engine.stealers.rules.conversion import why_not_placing
from engine.stealers.rules.directions import DIRECTIONS, FACINGS, facing_of, node_of, square_of
from engine.stealers.rules.legal import zone_of
from engine.stealers.rules.moves import choice, deployment
from engine.stealers.rules.sight import can_aim_at

_VANGUARD: Final[i64] = 2  # Marines
_REST_OF_A_SQUAD: Final[i64] = 4


def place_seen_stealer(squad: Squad) -> i64:
    """Far from the Marines, and where they can shoot it."""
    position = squad.position
    best, most = NONE, -UNREACHABLE
    for direction in range(DIRECTIONS):
        if why_not_placing(position, direction) is None:
            square = squad.board.beside(position.origin, direction)
            worth = min(squad.gap(square), 99) * 100 + squad.stream.below(50)
            for marine in position.marines:
                if can_aim_at(position, marine, square, marine.weapon.range):
                    worth += 80
            if worth > most:
                best, most = square, worth
    return choice(moves.PLACE, best)


def _places_to_leave(squad: Squad, order: Order) -> i64:
    """How many of the best free squares of the zone are for others: some escorts go first, then the vital Marine."""
    recruits = squad.position.tables.recruits
    zone = recruits[order.piece.recruit].zone_name
    vanguard = (
        i64(0) if squad.is_peaceful else _REST_OF_A_SQUAD if squad.agenda.preferred.vital_goes_last else _VANGUARD
    )
    escorts: i64 = 0
    vital: i64 = 0
    ahead: i64 = 0  # of him, among those with his task
    own = precedence(order.piece)
    for other in squad.orders:
        if other is order or other.piece.recruit == NONE or recruits[other.piece.recruit].zone_name != zone:
            continue
        if other.piece.square != NONE:
            vanguard -= i64(not other.is_vital() and (order.is_vital() or precedence(other.piece) <= own))
        elif other.is_vital():
            vital += 1
        else:
            escorts += 1
            ahead += i64(other.task is order.task and precedence(other.piece) < own)
    if order.is_vital():
        return min(max(vanguard, 0), escorts)
    return ahead + (vital if vanguard <= ahead else i64(0))


def deploy(squad: Squad, order: Order) -> i64:
    position, route = squad.position, order.march
    ranked: list[tuple[int, int]] = []
    for square in zone_of(position, order.piece):
        if not position.holds(square, OBSTACLE):
            best, least = NONE, UNREACHABLE * 4
            for facing in range(FACINGS):
                node = node_of(square, facing)
                cost = route.togo[node] + exposure(squad.geometry, node) // 8 + squad.stream.below(squad.weights.whim)
                if any(square in trap.squares for trap in squad.traps):
                    cost += UNREACHABLE
                if cost < least:
                    best, least = node, cost
            ranked.append((least, best))
    ranked.sort()
    chosen: i64 = ranked[min(_places_to_leave(squad, order), len(ranked) - 1)][1]
    return deployment(square_of(chosen), facing_of(chosen))
