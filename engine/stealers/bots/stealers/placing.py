"""The Stealers' decisions that are no action: entry points, placing new Stealers, and deploying Marines."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import derive
from engine.stealers.bots.routes import AP, SHORTEST, UNREACHABLE
from engine.stealers.bots.stealers.exposure import SEEN
from engine.stealers.bots.stealers.features import COMPANY_WITHIN, describe_entry, describe_situation
from engine.stealers.bots.stealers.swarm import Swarm
from engine.stealers.rules import moves
from engine.stealers.rules.blips import must_wait, why_not_reinforcing
from engine.stealers.rules.board import NONE, OBSTACLE
from engine.stealers.rules.conversion import why_not_placing
from engine.stealers.rules.directions import DIRECTIONS, FACINGS, direction_of, facing_of, node_of, rotated, square_of
from engine.stealers.rules.legal import zone_of
from engine.stealers.rules.moves import choice, deployment
from engine.stealers.rules.position import SET_UP
from engine.stealers.rules.tables import ENDLESS

_FARTHEST: Final[i64] = 60
_TIES: Final[i64] = 64
_WHIM_BESIDE_NETWORK: Final[i64] = 2  # it is surer of itself than rules of thumb, and would open every game alike
_MOST_SHORTFALL: Final[i64] = 900  # in points, so that the network may still prefer any entry point


def _cost_of_trail(swarm: Swarm, square: i64) -> i64:
    """How badly an entry square lies for cutting the Marines off."""
    weights, walk = swarm.weights, swarm.geometry.walk_from(square)
    trail = swarm.forecast.trail_near(walk)
    if trail is None:
        return 0
    cost = weights.entry_to_gate * min(i64(walk[trail.gate]), _FARTHEST)
    cost += weights.entry_to_heading * min(i64(walk[trail.heading]), _FARTHEST)
    meeting = trail.meeting_point(walk, weights.marine_speed)
    if meeting == NONE:
        return cost + weights.entry_too_late
    off_trail = i64(walk[trail.squares[trail.nearest_point(walk, meeting)]])
    cost += weights.entry_to_trail * min(off_trail, _FARTHEST) + weights.entry_meeting * meeting
    return cost - (
        weights.entry_ahead if walk[trail.gate] < swarm.geometry.walk_from(trail.squares[0])[trail.gate] else i64(0)
    )


def _entry_cost(swarm: Swarm, entry: i64) -> i64:
    position, weights = swarm.position, swarm.weights
    square = position.tables.entries[entry].square
    cost = min(swarm.approach.togo[square], 4 * _FARTHEST * AP) * weights.entry_approach // 100
    cost += min(swarm.gap(square), _FARTHEST) * weights.entry_gap + _cost_of_trail(swarm, square)
    if position.phase != SET_UP and must_wait(position, entry):
        cost += weights.entry_wait
    walk = swarm.geometry.walk_from(square)
    for lurker in position.lurkers:
        cost += weights.entry_queue if lurker.entry == entry else i64(0)
    for piece in position.swarm:
        cost += weights.entry_company if i64(walk[piece.square]) <= COMPANY_WITHIN else i64(0)
    if position.holds(square, OBSTACLE) or swarm.exposure.watch_on(position, position.cells, square) & SEEN:
        cost += weights.entry_watched
    return cost


def _whim_against(swarm: Swarm, entry: i64) -> i64:
    """Half of it lasts the whole game."""
    most = swarm.weights.entry_whim + 1
    return derive(swarm.style.seed, entry) % most + swarm.stream.below(most)


def _entry_for_raid(swarm: Swarm, entries: vec[i64]) -> i64:
    """The nearest to its place, or `NONE` if that is not for a blip."""
    position, best, least = swarm.position, NONE, UNREACHABLE
    for task in [task for tasks in swarm.agenda.steps[: swarm.agenda.required] for task in tasks]:
        if task.suits_kind(position.tables.hidden) and not task.selection.singles_out:
            route = swarm.book.route(task, position.tables.hidden, SHORTEST, True)
            for entry in entries:
                togo = route.from_square(position.tables.entries[entry].square)
                if togo < least:
                    best, least = entry, togo
    return best


def _best_entry(swarm: Swarm, entries: vec[i64]) -> i64:
    if swarm.agenda.has_a_raid and (nearest := _entry_for_raid(swarm, entries)) != NONE:
        return nearest
    ranker, costs = swarm.tools.entries, vec[i64]([_entry_cost(swarm, entry) for entry in entries])
    best, least = NONE, ENDLESS * 4
    if not swarm.trusts_networks() or len(entries) == 1:
        for index in range(len(entries)):
            cost = costs[index] + _whim_against(swarm, entries[index])
            if cost < least:
                best, least = entries[index], cost
        return best
    for cost in costs:
        least = min(least, cost)
    describe_situation(swarm, ranker.situation)
    ranker.begin()
    for index in range(len(entries)):
        shortfall = min((costs[index] - least) // 3, _MOST_SHORTFALL)
        describe_entry(swarm, entries[index], shortfall, ranker.option)
        ranker.offer(-shortfall - _whim_against(swarm, entries[index]) * _WHIM_BESIDE_NETWORK)
    return entries[ranker.choose(swarm.seat.turn())]


def reinforce(swarm: Swarm) -> i64:
    """A barred entry point is taken only if no other has room."""
    entries, barred = vec[i64](), NONE
    for entry in range(i64(len(swarm.position.tables.entries))):
        if why_not_reinforcing(swarm.position, entry) is not None:
            continue
        if swarm.restrictions.barred_entries[entry]:
            barred = entry
        elif entry == swarm.style.entry:
            return choice(moves.REINFORCE, entry)
        else:
            entries = append(entries, entry)
    return choice(moves.REINFORCE, _best_entry(swarm, entries) if len(entries) > 0 else barred)


def place_stealer(swarm: Swarm) -> i64:
    """On the way to the Marines: a step for nothing."""
    position = swarm.position
    best, least = NONE, ENDLESS * _TIES
    for direction in range(DIRECTIONS):
        if why_not_placing(position, direction) is None:
            square = position.board.beside(position.origin, direction)
            cost = swarm.approach.togo[square] * _TIES + swarm.stream.below(_TIES)
            if any(square in trap.squares for trap in swarm.traps):
                cost += ENDLESS
            if cost < least:
                best, least = square, cost
    return choice(moves.PLACE, best)


def face_stealer(swarm: Swarm) -> i64:
    """Towards the nearest Marine."""
    position, board = swarm.position, swarm.position.board
    square = nearest = position.pieces[position.subject].square
    gap = swarm.gap(square)
    for marine in position.marines:
        if swarm.geometry.steps_between(square, marine.square) == gap:
            nearest = marine.square
    walk = swarm.geometry.walk_from(nearest)
    best, least = i64(0), ENDLESS
    for facing in range(FACINGS):
        ahead = direction_of(facing)
        aside = min(walk[board.beside(square, rotated(ahead, -1))], walk[board.beside(square, rotated(ahead, 1))])
        cost = min(i64(walk[board.beside(square, ahead)]) * 2, i64(aside) * 2 + 1) * _TIES + swarm.stream.below(_TIES)
        if cost < least:
            best, least = facing, cost
    return choice(moves.FACE, best)


def deploy_marine(swarm: Swarm) -> i64:
    """Far from his goal, near an entry point, and looking the wrong way."""
    position = swarm.position
    best, most = NONE, -ENDLESS
    for order in swarm.forecast.orders:
        for square in zone_of(position, order.piece) if order.piece.number == position.subject else vec[i64]():
            if position.holds(square, OBSTACLE):
                continue
            nearest = _FARTHEST
            for entry in swarm.geometry.entries:
                nearest = min(nearest, swarm.geometry.steps_between(entry, square))
            for facing in range(FACINGS):
                worth = order.march.togo[node_of(square, facing)] - nearest * AP // 2 + swarm.stream.below(_TIES)
                if worth > most:
                    best, most = node_of(square, facing), worth
    return deployment(square_of(best), facing_of(best))
