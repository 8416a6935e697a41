"""Marines who have no place to reach go hunting, if kills are needed and none come to them."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.bots.marines.squad import Squad
from engine.stealers.bots.memory import Memory
from engine.stealers.bots.obstacles import RouteBook
from engine.stealers.bots.orders import FIGHTER, Order
from engine.stealers.bots.routes import AP, SHORTEST
from engine.stealers.bots.tasks import is_among
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import FAR, NONE, PIECE

_SAME_HUNT: Final[i64] = 5  # steps between two quarries
_VITAL_WAITS: Final[i64] = 9  # idle turns, for which a vital Marine leaves the hunt to others


def _quarry_for(squad: Squad, hunter: Order) -> i64:
    """The nearest prey, but lurkers only at a free entry square, and rather not one that others are after."""
    position, weights = squad.position, squad.weights
    quarry, least = NONE, FAR
    for piece in position.swarm + position.lurkers:
        square = squad.geometry.square_near(piece)
        if not is_among(piece, squad.agenda.prey) and not (piece.is_blip and squad.agenda.has_quota):
            continue
        if piece.square == NONE and (position.shut[piece.entry] or position.holds(square, PIECE)):
            continue
        walk = squad.geometry.walk_from(square)
        steps = i64(walk[hunter.piece.square]) + (weights.lurker_detour if piece.square == NONE else i64(0))
        for other in squad.orders:
            if steps < least and other.hunts() and i64(walk[other.quarry]) <= _SAME_HUNT:
                steps += weights.crowd_detour
        if steps < least:
            quarry, least = square, steps
    return quarry


def _is_outnumbered(squad: Squad) -> bool:
    near: i64 = 0
    for piece in squad.position.swarm:
        if squad.gap(piece.square) <= squad.weights.tense_within:
            near += 2 if piece.is_blip else 1
    return near >= squad.weights.outnumbered


def must_hunt(squad: Squad, memory: Memory) -> bool:
    """A quota is first awaited behind overwatch. Any other prey is sought out."""
    agenda, weights = squad.agenda, squad.weights
    if not agenda.has_quota:
        return len(agenda.prey) > 0
    if agenda.can_wait:
        return False
    is_late = agenda.slack < weights.hunt_slack
    if memory.idle_turns <= weights.grace and agenda.slack > weights.short_of_time and _is_outnumbered(squad):
        return False
    return is_late or memory.hunting or memory.idle_turns > weights.grace or blips_to_come(squad.position) == 0


def _send_hunting(squad: Squad, book: RouteBook, order: Order, memory: Memory) -> None:
    marine = order.piece
    order.quarry = _quarry_for(squad, order)
    if order.quarry != NONE:
        order.rank = squad.geometry.steps_between(order.quarry, marine.square) * AP
        standoff = min(squad.weights.standoff - memory.idle_turns // 2, marine.weapon.range)
        order.standoff = max(standoff, 2) if squad.can_shoot(marine) else i64(1)
        if book is not squad.knowledge.terrain.plain:
            order.chase = book.route(squad.knowledge.going_to(order.quarry), marine.kind, SHORTEST, False)


def send_hunters(squad: Squad, book: RouteBook, memory: Memory) -> None:
    fighters = [order for order in squad.orders if order.role == FIGHTER and order.piece.square != NONE]
    has_a_gun = any(squad.can_fight(order.piece) for order in fighters)
    if memory.idle_turns <= _VITAL_WAITS and any(
        not each.is_vital() and squad.can_fight(each.piece) for each in fighters
    ):
        fighters = [order for order in fighters if not order.is_vital()]
    for order in fighters:
        if memory.idle_turns > 2 or not has_a_gun or squad.can_fight(order.piece):
            _send_hunting(squad, book, order, memory)
