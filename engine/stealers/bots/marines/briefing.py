"""Gives each Marine his order for the turn: his task, what his life is worth, and when he acts."""

from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import TURN
from engine.stealers.bots.geometry import squares_of
from engine.stealers.bots.marines.fighters import must_hunt, send_hunters
from engine.stealers.bots.marines.marching_order import let_others_pass
from engine.stealers.bots.marines.relay import form_relay
from engine.stealers.bots.marines.squad import Squad
from engine.stealers.bots.memory import Memory
from engine.stealers.bots.orders import RUNNER, Assignment, Order, stance_of
from engine.stealers.bots.routes import AP, ROUNDABOUT, SHELTERED, SHORTEST, UNREACHABLE
from engine.stealers.bots.style import HOLD, HUNT
from engine.stealers.bots.tasks import BURN, LEAVE, PURPOSES, STAND, STRIKE
from engine.stealers.bots.traffic import WayMaker, fill_from_the_back, lane_of, leave_traps, runner_with_right_of_way
from engine.stealers.rules.board import FAR, NONE, PIECE
from engine.stealers.rules.directions import node_of
from engine.stealers.rules.odds import ONE, SHIFT
from engine.stealers.rules.tables import MARINES

_NEW_TASK: Final[i64] = 12 * AP  # a way that has grown by this much leads somewhere else
_MOST_URGE: Final[i64] = 20_000
_IN_CONTACT: Final[i64] = 8  # steps
_CUT_OFF: Final[i64] = 2  # turns without progress, after which they give up their strongpoint
_CLEARS_LANE_EARLY: Final[i64] = 5 * AP
_PASSES_WITHIN: Final[i64] = 12 * AP  # about two turns: any sooner, and he is left at the head for too long


def _route_variant(squad: Squad) -> i64:
    style, weights = squad.style, squad.weights
    if squad.is_peaceful or squad.agenda.slack < TURN:
        return SHORTEST
    return (
        SHELTERED
        if style.comes_up(weights.sheltered, 0)
        else ROUNDABOUT
        if style.comes_up(weights.roundabout, 1)
        else SHORTEST
    )


def _assign(squad: Squad, memory: Memory) -> Assignment:
    knowledge, weights = squad.knowledge, squad.weights
    assignment = Assignment(knowledge.terrain, squad.position, squad.agenda, _route_variant(squad))
    assignment.send_runners(squad.is_peaceful, weights.split_beyond)
    if not squad.is_peaceful:
        assignment.send_ahead()
    assignment.send_guards()
    memory.hunting = must_hunt(squad, memory)
    is_free = len(assignment.orders) == 0 and not memory.hunting and not squad.is_peaceful
    strongpoint = squad.strongpoint = memory.strongpoint if is_free else None
    if strongpoint is not None:
        assignment.send_up_to(strongpoint.task, len(assignment.idle))
    assignment.send_the_rest(knowledge.waiting, SHELTERED if squad.style.comes_up(weights.far_posts, 2) else SHORTEST)
    squad.assignment, squad.orders, squad.traps = assignment, assignment.orders, assignment.traps
    return assignment


def _note_progress(squad: Squad, memory: Memory) -> i64:
    """Returns how far the slowest task still has to go."""
    total: i64 = 0
    longest: i64 = 0
    tasks: i64 = 0
    for order in squad.orders:
        if order.role == RUNNER and order.piece.square != NONE:
            togo = order.route.for_piece(order.piece)
            total += togo + (AP if order.is_under_way() else i64(0))
            longest = max(longest, togo)
            tasks += max(order.task.number, 0) * PURPOSES + order.task.purpose + 1  # a place that moves is one task
    memory.note_tasks(tasks)
    if squad.strongpoint is not None:
        if any(order.rank == 0 for order in squad.orders):
            total = 0  # there may be no room for them all
        elif memory.idle_turns >= _CUT_OFF:
            memory.strongpoint = None
    if total == 0 and len(squad.agenda.prey) > 0:
        memory.note(squad.seat.turn(), squad.position.kills, squad.position.kills != memory.mark)
    else:
        memory.note(
            squad.seat.turn(), total, total < memory.mark - 2 * AP or total == 0 or total > memory.mark + _NEW_TASK
        )
    return longest


def _urge(squad: Squad, memory: Memory) -> i64:
    """It grows while the Marines get nowhere, and when time runs short: a careful loss is still a loss."""
    weights, agenda = squad.weights, squad.agenda
    urge = 100 + weights.nerve * memory.idle_turns * (1 + memory.idle_turns) // 2
    if not agenda.can_wait and agenda.slack < weights.short_of_time:
        lack = weights.short_of_time - agenda.slack
        urge += weights.haste * lack // TURN + (weights.haste * (-agenda.slack) // TURN if agenda.slack < 0 else i64(0))
    return min(urge * squad.style.daring // 100, _MOST_URGE)


def _spare_lives(squad: Squad) -> i64:
    spare_lives = min(squad.agenda.spare_lives, len(squad.orders) - 1)
    for task in squad.agenda.leaving:
        spare_lives = min(spare_lives, max(len(squad.orders) - task.needed, 0))
    return spare_lives


def _life_of(squad: Squad, order: Order) -> i64:
    weights, spare_lives = squad.weights, squad.spare_lives
    life = weights.life if order.runner is not None else weights.runner_life
    life += weights.scarce_life // (spare_lives + 1)
    if squad.spare_fuel(order.piece) > 0:
        life += weights.flamer_life
    vital = ONE if spare_lives == 0 else order.vital
    return max(life + (max(weights.vital_life - life, 0) * vital >> SHIFT), 1)


def _gap_to_enemy(squad: Squad, square: i64) -> i64:
    position, walk = squad.position, squad.geometry.walk_from(square)
    least = FAR
    for piece in position.swarm:
        least = min(least, i64(walk[piece.square]))
    for piece in position.lurkers:
        if not position.shut[piece.entry]:
            least = min(least, i64(walk[position.tables.entries[piece.entry].square]) + 1)
    return least


def _heading(squad: Squad, order: Order) -> i64:
    route, marine = order.route, order.piece
    start = node = node_of(marine.square, marine.facing)
    while True:
        onward = route.onward(node, squad.links)
        if onward == NONE or route.togo[start] - route.togo[onward] > (marine.ap + 1) * AP:
            return node
        node = onward


def _lane_to_clear(squad: Squad, runner: Order) -> vec[i64]:
    """A flamer's includes the target, unless burning it wins the game whoever stands there."""
    lane = lane_of(squad.position, runner, squad.links)
    if runner.task.purpose == STRIKE:
        return extend(lane, squares_of(runner.task.region))  # a piece there would shield the object
    if runner.task.purpose != BURN:
        return lane
    if squad.agenda.goes_on_after_a_fire() or squad.stalled > 0:
        return extend(lane, squares_of(runner.task.region))
    return vec[i64]([square for square in lane if not runner.task.region[square]])


def _keep_lane_clear(squad: Squad, runner: Order) -> None:
    """The others keep off the way of a runner who could finish this turn, unless Stealers stand on it."""
    marine, position = runner.piece, squad.position
    points = (marine.ap + squad.cp()) * AP
    points += -marine.weapon.ap * AP if runner.task.purpose == BURN else _CLEARS_LANE_EARLY
    if runner.route.for_piece(marine) > points:
        return
    lane = _lane_to_clear(squad, runner)
    for square in lane:
        if position.holds(square, PIECE) and position.piece_on(square).side != MARINES:
            return
    squad.lanes = extend(squad.lanes, lane)


def _must_pass_his_escorts(squad: Squad) -> bool:
    """Whether one for whom nobody can stand in is near a dead end, before which they would queue in his way."""
    for order in squad.orders:
        task = order.task
        must_pass = task.picks_its_piece() and task.bearer == NONE and order.is_under_way()
        if must_pass and order.route.for_piece(order.piece) <= _PASSES_WITHIN and 1 in squad.dead_end(task):
            return True
    return False


def _make_way(squad: Squad, memory: Memory) -> None:
    runner = runner_with_right_of_way(squad.orders, memory)
    if runner is None:
        return
    lane = _lane_to_clear(squad, runner)
    if not squad.is_peaceful and memory.idle_turns < 3:
        walk = squad.geometry.walk_from(runner.piece.square)
        for piece in squad.position.swarm:
            if i64(walk[piece.square]) <= _IN_CONTACT or piece.square in lane:
                return  # it is the enemy that holds him up
    WayMaker(squad.position, squad.orders, runner).clear_for_party(lane, memory.idle_turns > 0, squad.links)
    squad.lanes = extend(squad.lanes, lane)
    for order in squad.orders:
        if order.siding != NONE:
            order.sequence = squad.geometry.steps_between(order.siding, order.piece.square) - UNREACHABLE
            order.sequence -= 4 * squad.geometry.steps_between(runner.piece.square, order.siding)


def _prepare(squad: Squad, order: Order, memory: Memory, longest: i64) -> None:
    weights, marine, task = squad.weights, order.piece, order.task
    order.has_slack = task.purpose == STAND and order.route.for_piece(marine) < longest - 3 * AP
    gap = order.gap = _gap_to_enemy(squad, marine.square)
    squad.is_tense = squad.is_tense or gap <= weights.tense_within
    order.sequence += min(gap, _IN_CONTACT) * weights.contact
    if squad.is_peaceful and task.bearer == marine.number:
        order.sequence -= UNREACHABLE // 2  # those ahead of him wait, to be handed what he carries
    if order.is_under_way() and not (task.purpose == LEAVE and task.is_for_anyone()):
        _keep_lane_clear(squad, order)
        if order.is_vital() and not squad.is_peaceful:
            order.heading = _heading(squad, order)
            if not squad.geometry.narrow[marine.square] and memory.idle_turns < 2:
                order.sequence += weights.yields


def brief(squad: Squad, memory: Memory) -> None:
    squad.is_peaceful = not squad.knowledge.roster.can_fight(squad.position)
    squad.from_entries = squad.geometry.from_open_entries(squad.position)
    assignment = _assign(squad, memory)
    stance = stance_of(squad.agenda, squad.orders)
    # Marines who can wait for their quota dig in, unless a place that they guard will bring the Stealers to them.
    digs_in = squad.agenda.has_quota and squad.agenda.can_wait and len(squad.agenda.guarded) == 0
    squad.take_stance(HOLD if stance == HUNT and digs_in else stance)
    longest = _note_progress(squad, memory)
    if memory.hunting:
        send_hunters(squad, assignment.book, memory)
    squad.urge = _urge(squad, memory)
    squad.stalled = max(memory.idle_turns - 1, 0)
    squad.spare_lives = _spare_lives(squad)
    squad.is_tense = False
    squad.lanes = vec[i64]()
    for order in squad.orders:
        order.life = _life_of(squad, order)
        order.sequence = order.rank
        if order.piece.square != NONE:
            _prepare(squad, order, memory, longest)
    for order in squad.orders:
        if order.task.thing != NONE and order.is_under_way() and squad.stalled < 2:
            form_relay(squad, assignment.book, order)
    fill_from_the_back(squad.orders)
    leave_traps(squad.geometry, squad.position, squad.orders, squad.traps)
    if len(squad.position.undeployed) > 0:
        return
    if squad.is_peaceful or memory.idle_turns > 0 or _must_pass_his_escorts(squad):
        _make_way(squad, memory)
    elif stance != HOLD and stance != HUNT:
        let_others_pass(squad)
