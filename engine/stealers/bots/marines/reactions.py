"""The Marines' decisions outside their own phase: interrupts, placing seen Stealers, and deploying."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.bots.armoury import despite_psi
from engine.stealers.bots.geometry import LONGEST_RUN
from engine.stealers.bots.marines.burn_and_exit import burn_if_able
from engine.stealers.bots.marines.shooting import deaths_in
from engine.stealers.bots.marines.squad import NO_MOVE, Squad
from engine.stealers.bots.orders import Order
from engine.stealers.bots.routes import UNREACHABLE, exposure
from engine.stealers.rules import moves
from engine.stealers.rules.board import FAR, NONE, OBSTACLE
from engine.stealers.rules.conversion import why_not_placing
from engine.stealers.rules.directions import DIRECTIONS, FACINGS, facing_of, node_of, opposite, square_of, turned
from engine.stealers.rules.fire import spread_from
from engine.stealers.rules.legal import may_interrupt, zone_of
from engine.stealers.rules.moves import action, choice, deployment
from engine.stealers.rules.odds import ONE, SHIFT
from engine.stealers.rules.position import Piece
from engine.stealers.rules.shooting import sustained_bonus
from engine.stealers.rules.sight import can_aim_at, in_arc

_LAST_MOMENT: Final[i64] = 2  # the AP from which a Stealer attacks with its next action but one


def _still_to_come(squad: Squad, stealer: Piece) -> i64:
    """How many other Stealers could yet attack a Marine in this phase."""
    position = squad.position
    coming: i64 = 0
    for piece in position.swarm:
        if piece is not stealer and not piece.finished and squad.gap(piece.square) <= piece.ap:
            coming += 2 if piece.is_blip else 1
    for piece in position.lurkers:
        if not piece.waiting and not piece.finished and squad.gap(squad.geometry.square_near(piece)) < piece.ap:
            coming += 2 if piece.is_blip else 1
    return coming


def _ap_to_attack(squad: Squad, stealer: Piece, square: i64) -> i64:
    """The least that it needs for one attack on a Marine who stands there."""
    walk, least = squad.geometry.walk_from(stealer.square), FAR
    for facing in range(FACINGS):
        least = min(least, i64(walk[squad.board.ahead(square, facing)]))
    return least * stealer.kind.step_costs[0] + squad.position.numbers.attack


def _strikes(squad: Squad, stealer: Piece) -> bool:
    """Whether it can still attack somebody, or get to a place that the Marines guard."""
    for marine in squad.position.marines:
        if _ap_to_attack(squad, stealer, marine.square) <= stealer.ap:
            return True
    for task in squad.agenda.guarded:
        if (
            squad.knowledge.terrain.plain.route(task, stealer.kind, 0, False).from_square(stealer.square)
            <= stealer.ap * 110
        ):
            return True
    return False


def _dodge(squad: Squad, order: Order, stealer: Piece) -> i64:
    """A step out of its reach. A holder keeps to his place."""
    marine, task = order.piece, order.task
    holds = order.runner is None and task.is_done_by_standing() and task.region[marine.square] == 1
    for direction in range(DIRECTIONS):
        square = squad.board.beside(marine.square, direction)
        if squad.position.holds(square, OBSTACLE) or (holds and not task.region[square]):
            continue
        if any(square in trap.squares for trap in squad.traps):
            continue
        if _ap_to_attack(squad, stealer, square) > stealer.ap and squad.can(marine, moves.MOVE, direction):
            return action(moves.MOVE, marine.number, direction)
    return NO_MOVE


def _answer_with_gun(squad: Squad, marine: Piece, stealer: Piece, strikes: bool, coming: i64) -> tuple[i64, i64]:
    position, weights, cp = squad.position, squad.weights, squad.cp()
    distance = squad.board.range_between(marine.square, stealer.square)
    is_a_wave = (coming + 1) * min(distance, LONGEST_RUN) >= weights.overwatch_again
    if marine.jammed:
        return action(moves.UNJAM, marine.number, 0), weights.unjam if cp > 1 or (coming == 0 and not strikes) else i64(
            1
        )
    if marine.overwatch:
        # A paid shot ends overwatch, so he waits for the last moment.
        is_last_chance = (strikes and squad.gap(stealer.square) == 1) or (coming == 0 and stealer.ap == 0)
        if not is_last_chance or (distance > 1 and coming > 0):
            return NO_MOVE, 0
    elif is_a_wave and squad.can_overwatch(marine) and cp >= position.numbers.overwatch:
        return action(moves.OVERWATCH, marine.number, 0), ONE // 2
    if not strikes and cp * 100 <= coming * weights.cp_a_stealer:
        return NO_MOVE, 0
    hits = ONE - squad.odds_against(marine, stealer.kind.number).shots_miss(
        1, sustained_bonus(position, marine, stealer.square)
    )
    return action(moves.SHOOT, marine.number, stealer.square), hits - (ONE // 10 if marine.overwatch else i64(0))


def _answer_with_fire(squad: Squad, flamer: Piece, stealer: Piece, strikes: bool, coming: i64) -> tuple[i64, i64]:
    if squad.spare_fuel(flamer) <= 0 or not squad.can(flamer, moves.FLAME, stealer.square):
        return NO_MOVE, 0
    deaths = deaths_in(squad, flamer, spread_from(squad.position, stealer.square))
    is_wasted = not strikes and coming == 0 and deaths * squad.weights.fire_kill >> SHIFT < squad.fuel_price(flamer)
    if deaths < 0 or is_wasted:
        return NO_MOVE, 0
    return action(moves.FLAME, flamer.number, stealer.square), deaths + coming * ONE // 5


def _answer(squad: Squad, order: Order, stealer: Piece, strikes: bool, coming: i64) -> tuple[i64, i64]:
    """His best interrupt, and how good it is, on the scale of a chance to kill."""
    board, marine = squad.board, order.piece
    needs = _ap_to_attack(squad, stealer, marine.square)
    if needs <= stealer.ap and needs <= _LAST_MOMENT and (coming == 0 or not marine.overwatch or needs == 1):
        step = _dodge(squad, order, stealer)
        if step != NO_MOVE:
            return step, squad.weights.dodge
    if not in_arc(board, marine.square, marine.facing, stealer.square):
        distance = board.range_between(marine.square, stealer.square)
        if needs > stealer.ap or distance != squad.gap(stealer.square) or (distance > 1 and marine.overwatch):
            return NO_MOVE, 0
        facing = turned(marine.facing, 1)
        if not in_arc(board, marine.square, facing, stealer.square):
            facing = opposite(facing)
        return action(moves.TURN, marine.number, facing), squad.weights.turn_to_face
    if squad.must_spare(stealer):
        return NO_MOVE, 0
    if marine.weapon.burns:
        return _answer_with_fire(squad, marine, stealer, strikes, coming)
    if squad.may_shoot(marine):
        return _answer_with_gun(squad, marine, stealer, strikes, coming)
    if squad.position.ahead_of(marine) != stealer.square:
        return NO_MOVE, 0
    wins = ONE - despite_psi(ONE - squad.odds(marine).attacks_kill(stealer.kind.number, 1, True), marine)
    loses = despite_psi(squad.odds(stealer).attacks_kill(marine.kind.number, 1, True), marine)
    return action(moves.ATTACK, marine.number, 0), wins - loses


def interrupt(squad: Squad) -> i64:
    """CP are lost at the end of the turn, so they are held back only for Stealers that are still to come."""
    position = squad.position
    if squad.cp() == 0:
        return moves.PASS
    stealer = position.pieces[position.actor]
    strikes, coming = _strikes(squad, stealer), _still_to_come(squad, stealer)
    best, most = moves.PASS, i64(0)
    view = squad.geometry.view_from(stealer.square)
    for order in squad.orders:
        marine = order.piece
        if marine.square == NONE or view[marine.square] == 0 or not may_interrupt(position, marine):
            continue
        move = burn_if_able(squad, order)
        if move != NO_MOVE:
            return move
        move, worth = _answer(squad, order, stealer, strikes, coming)
        if worth > most and squad.can(marine, moves.verb_of(move), moves.detail_of(move)):
            best, most = move, worth
    return best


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
    """How many of the best free squares of the zone are for others: two escorts go first, and then the vital Marine."""
    recruits = squad.position.tables.recruits
    zone = recruits[order.piece.recruit].zone_name
    vanguard: i64 = 0 if squad.is_peaceful else 2
    escorts: i64 = 0
    vital: i64 = 0
    for other in squad.orders:
        if other is order or other.piece.recruit == NONE or recruits[other.piece.recruit].zone_name != zone:
            continue
        if other.piece.square != NONE:
            vanguard -= i64(not other.is_vital())
        elif other.is_vital():
            vital += 1
        else:
            escorts += 1
    if order.is_vital():
        return min(max(vanguard, 0), escorts)
    return vital if vanguard <= 0 else i64(0)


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
