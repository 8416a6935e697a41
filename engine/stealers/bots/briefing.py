"""Turns a turn's orders into what the Marine bot acts on: who is worth what, who goes first, what to keep clear."""

from typing import Final, final

from mypy_extensions import i64

from engine.stealers.bots.aims import BURN, ESCAPE, HOLD, HUNT, KILL
from engine.stealers.bots.desk import Desk
from engine.stealers.bots.orders import FIGHTER, RUNNER, Order, Staff, node_of, togo_of
from engine.stealers.bots.routes import AP, UNREACHABLE
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import FAR, NONE, PIECE
from engine.stealers.rules.mission import MARINES

_TENSE_WITHIN: Final[i64] = 10
_SAME_HUNT: Final[i64] = 5  # steps between two quarries
_CROWD_DETOUR: Final[i64] = 7
_LURKER_DETOUR: Final[i64] = 3
_PATIENCE: Final[i64] = 40  # turns: a later deadline is taken as this one


@final
class Mood:
    """All that a standard bot remembers from turn to turn: how long it has been getting nowhere."""

    def __init__(self) -> None:
        self.idle_turns: i64 = 0
        self.mark: i64 = NONE
        self.turn: i64 = 0

    def note(self, turn: i64, mark: i64, progress: bool) -> None:
        if turn != self.turn:
            self.turn = turn
            if progress or self.mark == NONE:
                self.idle_turns >>= 1
                self.mark = mark
            else:
                self.idle_turns += 1

    def clone(self) -> "Mood":
        twin = Mood()
        twin.idle_turns, twin.mark, twin.turn = self.idle_turns, self.mark, self.turn
        return twin


def _nearest_enemy(desk: Desk, square: i64) -> i64:
    """The square of the nearest blip or Stealer, or of the entry point where one lurks. `NONE` if there is none."""
    position = desk.position
    walk = desk.atlas.walk_from(square)
    nearest, least = NONE, FAR
    for piece in position.swarm:
        if i64(walk[piece.square]) < least:
            nearest, least = piece.square, i64(walk[piece.square])
    for piece in position.lurkers:
        entry = position.mission.entries[piece.entry].square
        if i64(walk[entry]) + 1 < least and not position.shut[piece.entry]:
            nearest, least = entry, i64(walk[entry]) + 1
    return nearest


def _quarry_for(desk: Desk, hunter: Order) -> i64:
    """The nearest enemy, but lurkers only at a free entry square, and rather not one that others are after."""
    position = desk.position
    quarry, least = NONE, FAR
    for piece in position.swarm + position.lurkers:
        square = piece.square
        steps: i64 = 0
        if square == NONE:
            square, steps = position.mission.entries[piece.entry].square, _LURKER_DETOUR
            if position.shut[piece.entry] or position.holds(square, PIECE):
                continue
        walk = desk.atlas.walk_from(square)
        steps += i64(walk[hunter.marine.square])
        for other in desk.orders:
            if steps < least and other.hunts and i64(walk[other.quarry]) <= _SAME_HUNT:
                steps += _CROWD_DETOUR
        if steps < least:
            quarry, least = square, steps
    return quarry


def _note_progress(desk: Desk, staff: Staff, mood: Mood) -> i64:
    """Returns how far the slowest task still has to go."""
    total: i64 = 0
    longest: i64 = 0
    for order in desk.orders:
        if order.role == RUNNER and order.marine.square != NONE:
            togo = order.route.togo[node_of(order.marine)]
            total += togo
            longest = max(longest, togo)
    if total == 0 and staff.must_kill():
        mood.note(desk.seat.turn(), desk.position.kills, desk.position.kills != mood.mark)
    else:
        new_task = total > mood.mark + 12 * AP
        mood.note(desk.seat.turn(), total, total < mood.mark - 2 * AP or total == 0 or new_task)
    return longest


def _must_hunt(desk: Desk, staff: Staff, mood: Mood) -> bool:
    """Whether the kills have fallen behind a schedule that leaves half of the time to spare."""
    turn, position = desk.seat.turn(), desk.position
    deadline = min(desk.lore.aims.deadline, _PATIENCE)
    grace = min(desk.style.grace, deadline >> 2)
    for task in staff.tasks:
        if task.what == KILL and (
            mood.idle_turns > grace or position.kills * deadline < (turn - grace) * task.needed * 2
        ):
            return True
        if task.what == HUNT and (blips_to_come(position) == 0 or mood.idle_turns > 1 or turn * 3 > deadline):
            return True
    return False


def _heading(desk: Desk, order: Order) -> i64:
    start = node = node_of(order.marine)
    while True:
        onward = order.route.onward(node, desk.style.symmetry)
        if onward == NONE or order.route.togo[start] - order.route.togo[onward] > (order.marine.ap + 1) * AP:
            return node
        node = onward


def _send_fighters(desk: Desk, staff: Staff, mood: Mood) -> None:
    """They dig in and let the Stealers come. If kills are needed and the Stealers stay away, they go after them."""
    hunts = _must_hunt(desk, staff, mood)
    rally = NONE
    for order in desk.orders:
        if order.role != FIGHTER or order.marine.square == NONE:
            continue
        if hunts:
            order.quarry = _quarry_for(desk, order)
        if order.quarry != NONE:
            order.hunts = True
            order.standoff = max(desk.style.standoff - (mood.idle_turns >> 1), 2)
        elif desk.style.rallies and rally != NONE:
            order.quarry, order.standoff = rally, 3
        elif desk.style.rallies:
            node = node_of(order.marine)
            while node != NONE:
                rally, node = node >> 2, order.route.onward(node, desk.style.symmetry)
        if order.quarry != NONE:
            order.rank = i64(desk.atlas.walk_from(order.quarry)[order.marine.square]) * AP


def _clear_lane(desk: Desk, order: Order, stuck: bool) -> None:
    """A runner who can finish this turn, or is stuck, has the others keep off his way and his line of fire."""
    marine, route, position = order.marine, order.route, desk.position
    start = node_of(marine)
    points = (marine.ap + desk.cp()) * AP
    if order.task.what == BURN:
        points -= marine.kind.weapon.ap * AP
    node = start
    arrives = stuck
    while node != NONE and not arrives:
        onward = route.onward(node, desk.style.symmetry)
        if route.togo[start] - route.togo[node] > points + (0 if order.task.what == BURN else 5 * AP):
            return
        arrives = onward == NONE or (len(route.firing) > 0 and route.firing[node >> 2] & (1 << (node & 3)) != 0)
        node = onward
    if order.task.what == BURN:
        route = order.march
    lane: list[i64] = []
    node = route.onward(start, desk.style.symmetry)
    while node != NONE and len(lane) < 24:
        if position.holds(node >> 2, PIECE) and position.piece_on(node >> 2).side != MARINES and not stuck:
            return
        if order.task.what != BURN or not order.task.region[node >> 2]:
            lane.append(node >> 2)
        node = route.onward(node, desk.style.symmetry)
    for square in lane:
        desk.scratch.lanes[square] = desk.scratch.lane_stamp


def _life_of(desk: Desk, order: Order, staff: Staff) -> i64:
    style = desk.style
    if order.vital:
        return style.vital_life
    if order.runner is not None:
        return style.life
    last_few = len(staff.squad) <= (order.task.needed if order.task.what == ESCAPE else 1)
    return style.vital_life if last_few else style.runner_life


def brief(desk: Desk, mood: Mood) -> None:
    style = desk.style
    staff = Staff(desk.lore, desk.seat, style.route, style.leaning)
    staff.post_route = style.post_route
    staff.make_orders()
    desk.orders = staff.orders
    desk.targets_left = len([task for task in staff.tasks if task.what == BURN])
    longest = _note_progress(desk, staff, mood)
    _send_fighters(desk, staff, mood)
    desk.needs_kills = staff.must_kill()
    desk.kill = style.quota_kill if desk.needs_kills else style.kill if longest > 0 else style.post_kill

    daring = 100 + style.nerve * mood.idle_turns * (1 + mood.idle_turns) // 2
    turns_left = desk.lore.aims.deadline - desk.seat.turn() + 1
    if longest < UNREACHABLE and longest > turns_left * 250:
        daring += min((longest // turns_left - 250) * 2, 600)
    if len(staff.tasks) > 0 and staff.tasks[0].what == HUNT and turns_left < 6:
        daring += 100
    desk.urge = min(daring, 5000)
    desk.tense = False
    desk.scratch.lane_stamp += 1
    for order in desk.orders:
        order.life = _life_of(desk, order, staff)
        order.turn_key = order.rank
        square = order.marine.square
        if square == NONE:
            continue
        order.has_slack = order.task.what == HOLD and togo_of(order.route, order.marine) < longest - 3 * AP
        enemy = _nearest_enemy(desk, square)
        if enemy != NONE and i64(desk.atlas.walk_from(square)[enemy]) <= _TENSE_WITHIN:
            desk.tense = True
        if order.role == RUNNER and order.rank > 0 and (order.task.what != ESCAPE or order.task.kind != NONE):
            _clear_lane(desk, order, mood.idle_turns >= 2)
            if order.vital:
                order.heading = _heading(desk, order)
            if order.vital and not desk.atlas.narrow[square] and mood.idle_turns < 2:
                order.turn_key += style.yields
