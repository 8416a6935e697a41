"""The Marine player's decisions outside his own phase: interrupts, placing seen Stealers, and deploying."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.bots.aims import BURN
from engine.stealers.bots.atlas import SEEN_SHIFT
from engine.stealers.bots.desk import NO_MOVE, Desk
from engine.stealers.bots.flaming import objective_in_reach, worth_burning
from engine.stealers.bots.odds import ONE, SHIFT
from engine.stealers.bots.orders import RUNNER, Order
from engine.stealers.bots.task_routes import UNREACHABLE, exposure
from engine.stealers.rules import moves
from engine.stealers.rules.board import CLOSED_DOOR, FAR, NONE, OBSTACLE
from engine.stealers.rules.conversion import why_not_placing
from engine.stealers.rules.fire import spread_from
from engine.stealers.rules.legal import may_interrupt, zone_of
from engine.stealers.rules.moves import action, choice, deployment
from engine.stealers.rules.position import Piece
from engine.stealers.rules.shooting import sustained_bonus
from engine.stealers.rules.sight import can_aim_at, in_arc

_URGENT: Final[i64] = 1 << 20


def best_target(desk: Desk, marine: Piece) -> i64:
    """The square of the Stealer that he should shoot, or `NONE`: the one he has been missing, else the nearest."""
    position = desk.position
    view = desk.atlas.view_from(marine.square)
    best, least = NONE, FAR * 16
    for piece in position.swarm:
        square = piece.square
        if i64(view[square]) & (1 << marine.facing) and not piece.is_blip:
            rank = desk.board.range_between(marine.square, square) * 16 + ((piece.number + desk.style.symmetry) & 7)
            if piece.number == marine.aim:
                rank -= 48
            if rank < least and can_aim_at(position, marine, square, marine.kind.weapon.range):
                best, least = square, rank
    return best


def door_in_the_way(desk: Desk, order: Order) -> i64:
    """A closed door straight ahead that his route goes through, for a shot that has no better target."""
    marine, board = order.marine, desk.board
    if order.quarry != NONE:
        return NONE
    square = marine.square
    togo = order.march.togo[square * 4 + marine.facing]
    for _ in range(i64(12)):
        square = board.beside(square, marine.facing * 2)
        if square == board.wall or order.march.togo[square * 4 + marine.facing] >= togo:
            return NONE
        if desk.position.holds(square, OBSTACLE):
            return square if desk.position.holds(square, CLOSED_DOOR) else NONE
        togo = order.march.togo[square * 4 + marine.facing]
    return NONE


def _still_to_come(desk: Desk, stealer: Piece) -> i64:
    """How many other Stealers could yet attack a Marine in this phase."""
    position = desk.position
    coming: i64 = 0
    for piece in position.swarm:
        if piece is not stealer and not piece.finished and desk.gap(piece.square) <= piece.ap:
            coming += 2 if piece.is_blip else 1
    for piece in position.lurkers:
        if not piece.waiting and desk.gap(position.tables.entries[piece.entry].square) < piece.ap:
            coming += 2 if piece.is_blip else 1
    return coming


def _answer_with_gun(desk: Desk, marine: Piece, stealer: Piece, strikes: bool, coming: i64) -> tuple[i64, i64]:
    """His best interrupt and how good it is. `strikes` says that the Stealer can still attack somebody."""
    position, cp = desk.position, desk.cp()
    distance = desk.board.range_between(marine.square, stealer.square)
    spare = cp > coming * 2
    if marine.jammed:
        return action(moves.UNJAM, marine.number, 0), 300 if cp > 1 or (coming == 0 and not strikes) else 1
    if marine.overwatch:
        # A paid shot ends overwatch, so he waits for the last moment.
        last_chance = (strikes and desk.gap(stealer.square) == 1) or (coming == 0 and stealer.ap == 0)
        if not last_chance or (distance > 1 and coming > 0):
            return NO_MOVE, 0
    elif desk.can_overwatch(marine) and cp >= position.numbers.overwatch and coming >= 2 and distance >= 3:
        return action(moves.OVERWATCH, marine.number, 0), 400
    if not strikes and not spare:
        return NO_MOVE, 0
    bonus = sustained_bonus(position, marine, stealer.square)
    hits = ONE - desk.lore.prowess[marine.kind.number].misses_with(1, bonus)
    return action(moves.SHOOT, marine.number, stealer.square), hits - (100 if marine.overwatch else 0)


def _answer_with_fire(desk: Desk, flamer: Piece, stealer: Piece, strikes: bool, coming: i64) -> tuple[i64, i64]:
    if desk.spare_fuel(flamer) <= 0 or not desk.can(flamer, moves.FLAME, stealer.square):
        return NO_MOVE, 0
    deaths = worth_burning(desk, flamer, spread_from(desk.position, stealer.square))
    if deaths < 0 or (not strikes and coming == 0 and deaths * desk.kill >> SHIFT < desk.fuel_price(flamer)):
        return NO_MOVE, 0
    return action(moves.FLAME, flamer.number, stealer.square), deaths + coming * 200


def _answer(desk: Desk, marine: Piece, stealer: Piece, strikes: bool, coming: i64) -> tuple[i64, i64]:
    board = desk.board
    distance = board.range_between(marine.square, stealer.square)
    at_him = strikes and distance <= stealer.ap and distance == desk.gap(stealer.square)
    if not in_arc(board, marine.square, marine.facing, stealer.square):
        if not at_him or (distance > 1 and marine.overwatch):
            return NO_MOVE, 0
        facing = (marine.facing + 1) & 3
        if not in_arc(board, marine.square, facing, stealer.square):
            facing ^= 2
        return action(moves.TURN, marine.number, facing), 150
    if at_him and distance == stealer.ap and distance <= 2 and (coming == 0 or not marine.overwatch):
        back = (marine.facing * 2 + 4) & 7
        if desk.can(marine, moves.MOVE, back):  # out of its reach, with a free shot
            return action(moves.MOVE, marine.number, back), 700
    if marine.kind.weapon.burns:
        return _answer_with_fire(desk, marine, stealer, strikes, coming)
    if marine.kind.weapon.shoots and marine.ammo > 0:
        return _answer_with_gun(desk, marine, stealer, strikes, coming)
    prowess, other = desk.lore.prowess[marine.kind.number], desk.lore.prowess[stealer.kind.number]
    edge = prowess.slays(stealer.kind.number, 1, True) - other.slays(marine.kind.number, 1, True)
    return action(moves.ATTACK, marine.number, 0), edge


def interrupt(desk: Desk) -> i64:
    """CP are lost at the end of the turn, so they are held back only for Stealers that are still to come."""
    position = desk.position
    if desk.cp() == 0:
        return moves.PASS
    stealer = position.pieces[position.actor]
    strikes = desk.gap(stealer.square) <= stealer.ap or i64(desk.lore.to_sanctum[stealer.square]) <= stealer.ap
    coming = _still_to_come(desk, stealer)
    best, most = moves.PASS, i64(0)
    view = desk.atlas.view_from(stealer.square)
    for order in desk.orders:
        marine = order.marine
        if marine.square == NONE or i64(view[marine.square]) >> SEEN_SHIFT == 0 or not may_interrupt(position, marine):
            continue
        move, worth = _answer(desk, marine, stealer, strikes, coming)
        if order.role == RUNNER and order.task.what == BURN:
            target = objective_in_reach(desk, order, marine.square, marine.facing)
            if target != NONE and desk.can(marine, moves.FLAME, target):
                move, worth = action(moves.FLAME, marine.number, target), _URGENT
        if worth > most and desk.can(marine, moves.verb_of(move), moves.detail_of(move)):
            best, most = move, worth
    return best


def place_seen_stealer(desk: Desk) -> i64:
    """Far from the Marines, and where they can shoot it."""
    position = desk.position
    best, most = NONE, -UNREACHABLE
    for direction in range(i64(8)):
        if why_not_placing(position, direction) is None:
            square = desk.board.beside(position.origin, direction)
            worth = min(desk.gap(square), 99) * 100 + desk.stream.below(50)
            for marine in position.marines:
                if can_aim_at(position, marine, square, marine.kind.weapon.range):
                    worth += 80
            if worth > most:
                best, most = square, worth
    return choice(moves.PLACE, best)


def _places_to_leave(desk: Desk, order: Order) -> i64:
    """How many of the best free squares of the zone are for others: two escorts go first, and then the vital Marine."""
    recruits = desk.position.tables.recruits
    zone = recruits[order.marine.recruit].zone_name
    placed: i64 = 0
    escorts: i64 = 0
    vital: i64 = 0
    for other in desk.orders:
        if other is order or other.marine.recruit == NONE or recruits[other.marine.recruit].zone_name != zone:
            continue
        if other.marine.square != NONE:
            placed += 0 if other.vital else 1
        elif other.vital:
            vital += 1
        else:
            escorts += 1
    if order.vital:
        return min(max(2 - placed, 0), escorts)
    return vital if placed >= 2 else 0


def deploy(desk: Desk, order: Order) -> i64:
    position, route = desk.position, order.march
    ranked: list[int] = []
    for square in zone_of(position, order.marine):
        if not position.holds(square, OBSTACLE):
            best = UNREACHABLE * 4096
            for node in range(square * 4, square * 4 + 4):
                cost = route.togo[node] + (exposure(desk.atlas, node) >> 3) + desk.stream.below(desk.style.whim)
                best = min(best, cost * 4 + (node & 3))
            ranked.append(best << 16 | square)
    ranked.sort()
    chosen: i64 = ranked[min(_places_to_leave(desk, order), len(ranked) - 1)]
    return deployment(chosen & 0xFFFF, (chosen >> 16) & 3)
