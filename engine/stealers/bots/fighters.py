"""Where the Marines go who have no place to reach. They dig in, and hunt if kills are needed and none come to them."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.bots.aims import HUNT, KILL
from engine.stealers.bots.desk import Desk
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.orders import FIGHTER, Order, Staff, node_of
from engine.stealers.bots.task_routes import AP, UNREACHABLE
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import FAR, NONE, PIECE

_SAME_HUNT: Final[i64] = 5  # steps between two quarries
_PATIENCE: Final[i64] = 40  # turns: a later deadline is taken as this one


def _quarry_for(desk: Desk, hunter: Order) -> i64:
    """The nearest enemy, but lurkers only at a free entry square, and rather not one that others are after."""
    position = desk.position
    quarry, least = NONE, FAR
    for piece in position.swarm + position.lurkers:
        square = piece.square
        steps: i64 = 0
        if square == NONE:
            square, steps = position.tables.entries[piece.entry].square, desk.style.lurker_detour
            if position.shut[piece.entry] or position.holds(square, PIECE):
                continue
        walk = desk.atlas.walk_from(square)
        steps += i64(walk[hunter.marine.square])
        for other in desk.orders:
            if steps < least and other.hunts and i64(walk[other.quarry]) <= _SAME_HUNT:
                steps += desk.style.crowd_detour
        if steps < least:
            quarry, least = square, steps
    return quarry


def _is_outnumbered(desk: Desk) -> bool:
    near: i64 = 0
    for piece in desk.position.swarm:
        if desk.gap(piece.square) <= desk.style.tense_within:
            near += 2 if piece.is_blip else 1
    return near >= desk.style.outnumbered


def _must_hunt(desk: Desk, staff: Staff, mood: Mood) -> bool:
    """From when the kills fall behind a schedule that leaves half of the time to spare, until a pack gathers."""
    turn, position = desk.seat.turn(), desk.position
    deadline = min(desk.lore.aims.deadline, _PATIENCE)
    grace = min(desk.style.grace, deadline >> 2)
    if mood.idle_turns <= grace and turn * 2 < deadline and _is_outnumbered(desk):
        return False
    for task in staff.tasks:
        if task.what == KILL:
            behind = position.kills * deadline < (turn - grace) * task.needed * 2
            if behind or mood.hunting or mood.idle_turns > grace:
                return True
        if task.what == HUNT and (blips_to_come(position) == 0 or mood.idle_turns > 1 or turn * 3 > deadline):
            return True
    return False


def _post_of(desk: Desk, fighter: Order) -> i64:
    """The node at the end of his route."""
    post = node = node_of(fighter.marine)
    while node != NONE:
        post, node = node, fighter.route.onward(node, desk.style.symmetry)
    return post


def _is_scattered(desk: Desk, fighters: list[Order]) -> bool:
    for fighter in fighters:
        if i64(desk.atlas.walk_from(fighters[0].marine.square)[fighter.marine.square]) > desk.style.scattered:
            return True
    return False


def _anchor_of(desk: Desk, fighters: list[Order]) -> Order | None:
    """The fighter whose post the others should join: a good one, and near to them all."""
    anchor: Order | None = None
    least = UNREACHABLE
    for fighter in fighters:
        post = _post_of(desk, fighter)
        walk = desk.atlas.walk_from(post >> 2)
        cost = fighter.route.togo[post] * desk.style.choosy // 100
        for other in fighters:
            cost += i64(walk[other.marine.square]) * AP
        if cost < least:
            anchor, least = fighter, cost
    return anchor


def send_fighters(desk: Desk, staff: Staff, mood: Mood) -> None:
    style = desk.style
    mood.hunting = staff.must_kill() and _must_hunt(desk, staff, mood)
    fighters = [order for order in desk.orders if order.role == FIGHTER and order.marine.square != NONE]
    anchor = _anchor_of(desk, fighters) if style.rallies or _is_scattered(desk, fighters) else None
    for order in fighters:
        marine = order.marine
        if mood.hunting and (mood.idle_turns > 2 or desk.can_fight(marine)):
            order.quarry = _quarry_for(desk, order)
        if order.quarry != NONE:
            order.hunts = True
            order.standoff = max(style.standoff - (mood.idle_turns >> 1), 2) if desk.can_shoot(marine) else 1
        elif anchor is not None and order is not anchor and not mood.hunting:
            order.quarry, order.standoff = _post_of(desk, anchor) >> 2, style.huddle
        if order.quarry != NONE:
            order.rank = i64(desk.atlas.walk_from(order.quarry)[marine.square]) * AP
