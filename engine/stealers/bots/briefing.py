"""Turns a turn's orders into what the Marine bot acts on: who is worth what, who goes first, what to keep clear."""

from mypy_extensions import i64

from engine.stealers.bots.aims import BURN, ESCAPE, HOLD
from engine.stealers.bots.desk import Desk
from engine.stealers.bots.fighters import send_fighters
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.orders import RUNNER, Order, Staff, node_of, togo_of
from engine.stealers.bots.task_routes import AP, UNREACHABLE
from engine.stealers.bots.traffic import break_jam, clear_lane, fill_from_the_back
from engine.stealers.rules.board import FAR, NONE


def _nearest_enemy(desk: Desk, square: i64) -> i64:
    """The square of the nearest blip or Stealer, or of the entry point where one lurks. `NONE` if there is none."""
    position = desk.position
    walk = desk.atlas.walk_from(square)
    nearest, least = NONE, FAR
    for piece in position.swarm:
        if i64(walk[piece.square]) < least:
            nearest, least = piece.square, i64(walk[piece.square])
    for piece in position.lurkers:
        entry = position.tables.entries[piece.entry].square
        if i64(walk[entry]) + 1 < least and not position.shut[piece.entry]:
            nearest, least = entry, i64(walk[entry]) + 1
    return nearest


def _note_progress(desk: Desk, staff: Staff, mood: Mood) -> i64:
    """Returns how far the slowest task still has to go."""
    total: i64 = 0
    longest: i64 = 0
    for order in desk.orders:
        if order.role == RUNNER and order.marine.square != NONE:
            togo = order.route.togo[node_of(order.marine)]
            total += togo + (AP if order.task.what == BURN else 0)  # a line of fire is not yet a fire
            longest = max(longest, togo)
    if total == 0 and staff.must_kill():
        mood.note(desk.seat.turn(), desk.position.kills, desk.position.kills != mood.mark)
    else:
        new_task = total > mood.mark + 12 * AP
        mood.note(desk.seat.turn(), total, total < mood.mark - 2 * AP or total == 0 or new_task)
    return longest


def _heading(desk: Desk, order: Order) -> i64:
    start = node = node_of(order.marine)
    while True:
        onward = order.route.onward(node, desk.style.symmetry)
        if onward == NONE or order.route.togo[start] - order.route.togo[onward] > (order.marine.ap + 1) * AP:
            return node
        node = onward


def _life_of(desk: Desk, order: Order, staff: Staff) -> i64:
    style = desk.style
    if order.vital:
        return style.vital_life
    if order.runner is not None:
        return style.life
    last_few = len(staff.squad) <= (order.task.needed if order.task.what == ESCAPE else 1)
    return style.vital_life if last_few else style.runner_life


def _urge(desk: Desk, mood: Mood, longest: i64) -> i64:
    """It grows while the Marines get nowhere, and when time runs short."""
    style, deadline = desk.style, desk.lore.aims.deadline
    daring = 100 + style.nerve * mood.idle_turns * (1 + mood.idle_turns) // 2
    turns_left = max(deadline - desk.seat.turn() + 1, 1)
    if longest < UNREACHABLE and longest > turns_left * 250:
        daring += min((longest // turns_left - 250) * 2, 600)
    if mood.hunting and turns_left * 2 < deadline:
        daring += style.late_hunt
    return min(daring * style.daring // 100, 5000)


def brief(desk: Desk, mood: Mood) -> None:
    style = desk.style
    staff = Staff(desk.lore, desk.seat, style.route, style.leaning)
    staff.post_route = style.post_route
    staff.make_orders()
    desk.orders = staff.orders
    desk.targets_left = len([task for task in staff.tasks if task.what == BURN])
    longest = _note_progress(desk, staff, mood)
    send_fighters(desk, staff, mood)
    desk.needs_kills = staff.must_kill()
    desk.kill = style.quota_kill if desk.needs_kills else style.kill if longest > 0 else style.post_kill
    desk.urge = _urge(desk, mood, longest)
    desk.stalled = max(mood.idle_turns - 1, 0)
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
        gap = FAR if enemy == NONE else i64(desk.atlas.walk_from(square)[enemy])
        if gap <= style.tense_within:
            desk.tense = True
        order.turn_key += min(gap, 8) * style.contact
        if order.role == RUNNER and order.rank > 0 and (order.task.what != ESCAPE or order.task.kind != NONE):
            clear_lane(desk, order, mood.idle_turns >= 2)
            if order.vital:
                order.heading = _heading(desk, order)
            if order.vital and not desk.atlas.narrow[square] and mood.idle_turns < 2:
                order.turn_key += style.yields
        if order.role == RUNNER:
            fill_from_the_back(desk, order)
    if desk.stalled > 1:
        for order in desk.orders:
            if order.role == RUNNER and order.rank > 0 and order.marine.square != NONE and break_jam(desk, order):
                break
