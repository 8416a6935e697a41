"""Distance fields: how far each node is from doing a task, for one kind of piece, in hundredths of an AP."""

import heapq
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.armoury import burner_of
from engine.stealers.bots.board_copy import is_squeezed
from engine.stealers.bots.geometry import (
    BY_LADDER,
    LINK_SLOTS,
    LONGEST_RUN,
    NO_LINK,
    Geometry,
    filled,
    is_aimed_back,
    link_direction,
    link_end,
    squares_of,
)
from engine.stealers.bots.tasks import BURN, GUARD, LEAVE, PURPOSES, RECEIVE, STRIKE, WAIT, Task
from engine.stealers.rules import moves
from engine.stealers.rules.board import BLOCKED, CLOSED_DOOR, LOCKED, LOCKED_EXIT, NONE, PIECE, SOLID, WALL
from engine.stealers.rules.directions import (
    FACINGS,
    bearing,
    direction_of,
    facing_of,
    has_facing,
    is_forward,
    node_of,
    rotated,
    square_of,
    turned,
    with_facing,
)
from engine.stealers.rules.position import Piece
from engine.stealers.rules.sight import line_is_clear
from engine.stealers.rules.tables import MARINES, Kind
from engine.stealers.rules.triggers import Selection

AP: Final[i64] = 100
UNREACHABLE: Final[i64] = 10_000_000
HELD_LADDER: Final[i64] = 40 * AP  # the detour round one with an enemy on its far end, who cannot be got at (S42)

# The variants of a route.
SHORTEST: Final[i64] = 0
SHELTERED: Final[i64] = 1  # by corridors, and away from the entry points
ROUNDABOUT: Final[i64] = 2  # off the shortest way, where another is not much longer
VARIANTS: Final[i64] = 3

# The AP that a Marine who digs in will walk to have one side fewer to watch: by a sheltered route, and by another.
_FAR_POST: Final[i64] = 12
_NEAR_POST: Final[i64] = 4
_FREE_TURN: Final[i64] = 10  # so that no way winds for nothing
_NODES: Final[i64] = 1 << 16  # more than any board has


def exposure(geometry: Geometry, node: i64) -> i64:
    """100 for each side that Stealers can come from, and less for the front the further it looks."""
    sides = geometry.open_sides()[square_of(node)]
    total: i64 = 0
    for facing in range(FACINGS):
        if has_facing(sides, facing):
            total += i64(100) if facing != facing_of(node) else 15 + 10 * (LONGEST_RUN - geometry.runs[node])
    return total


def points_of(geometry: Geometry, kind: Kind) -> i64:
    """The most that a piece of this kind can ever pay for one action."""
    return kind.ap + (geometry.tables.numbers.most_cp if kind.side == MARINES else i64(0))


def task_at(geometry: Geometry, purpose: i64, square: i64, selection: Selection) -> Task:
    """For a place that is known only in play. Whoever guards or receives stands beside the square."""
    region = geometry.region_beside(square) if purpose == GUARD or purpose == RECEIVE else geometry.region_at(square)
    if purpose == GUARD:
        region[square] = 1
    return Task(-1 - square * PURPOSES - purpose, purpose, region, selection, 1)


@final
class Route:
    """`tolls` are added for a step onto each square, and `cells` says which doors are closed or locked, and
    where objects block or enemies hold a ladder.
    """

    def __init__(self, geometry: Geometry, kind: Kind, tolls: vec[i64], cells: vec[i64]) -> None:
        points = points_of(geometry, kind)
        self.geometry: Final = geometry
        self.kind: Final = kind
        self.tolls: Final = tolls
        self.cells: Final = cells
        self.step_costs: Final = vec[i64]([cost * AP if cost <= points else UNREACHABLE for cost in kind.step_costs])
        turn = max(kind.turn * AP, _FREE_TURN) if kind.turn <= points else UNREACHABLE
        about_turn = max(kind.about_turn * AP, _FREE_TURN) if kind.about_turn <= points else UNREACHABLE
        self.turn_costs: Final = vec[i64]([0, turn, about_turn, turn])
        self.climb: i64 = kind.climb * AP if kind.climb <= points else UNREACHABLE
        self.has_barriers = False  # a locked door or an object bars some square
        self.togo: Final = filled(geometry.board.size * FACINGS, UNREACHABLE)
        self._by_square = vec[i64]()
        # For a target to burn: the squares to aim at, and for each square the facings that might reach one.
        self.aim_points = vec[i64]()
        self.firing = vec[i64]()

    def _step_cost(self, facing: i64, direction: i64, end: i64) -> i64:
        if direction == BY_LADDER:
            wait = HELD_LADDER if self.cells[end] & PIECE else i64(0)
            return UNREACHABLE if self.cells[end] & SOLID else self.climb + self.tolls[end] + wait
        if self.has_barriers and self._is_barred(facing, direction, end):
            return UNREACHABLE
        if self.cells[end] & CLOSED_DOOR and not is_forward(facing, direction):
            return UNREACHABLE
        return self.step_costs[bearing(facing, direction)] + self.tolls[end]

    def _is_barred(self, facing: i64, direction: i64, end: i64) -> bool:
        """A barrier is broken from straight in front of it, and until then is a wall to a diagonal step."""
        if self.cells[end] & (BLOCKED | LOCKED) and direction != direction_of(facing):
            return True
        return is_squeezed(self.geometry.board, self.cells, end, rotated(direction, 4), WALL | BLOCKED | LOCKED)

    def measure(self) -> None:
        """Dijkstra's algorithm, backward from the goals that are marked in `togo`."""
        togo, links = self.togo, self.geometry.links(0)
        heap = [int(togo[node] * _NODES + node) for node in range(len(togo)) if togo[node] < UNREACHABLE]
        heapq.heapify(heap)
        while heap:
            entry: i64 = heapq.heappop(heap)
            node, cost = entry % _NODES, entry // _NODES
            if cost > togo[node]:
                continue
            square, facing = square_of(node), facing_of(node)
            for quarters in range(i64(1), FACINGS):
                _relax(heap, togo, node_of(square, turned(facing, quarters)), cost + self.turn_costs[quarters])
            slot = square * LINK_SLOTS
            while links[slot] != NO_LINK:
                back = link_direction(links[slot])
                step = self._step_cost(facing, back if back == BY_LADDER else rotated(back, 4), square)
                _relax(heap, togo, node_of(link_end(links[slot]), facing), cost + step)
                slot += 1
        self._by_square = filled(self.geometry.board.size, UNREACHABLE)
        for node in range(len(togo)):
            self._by_square[square_of(node)] = min(self._by_square[square_of(node)], togo[node])

    def squares_from(self, node: i64, links: vec[i64], most: i64) -> vec[i64]:
        """The first so many of the way, the node's own included."""
        squares = vec[i64]([square_of(node)])
        while node != NONE and len(squares) < most:
            if square_of(node) != squares[len(squares) - 1]:
                squares = append(squares, square_of(node))
            node = self.onward(node, links)
        return squares

    def onward(self, node: i64, links: vec[i64]) -> i64:
        """The next node on a best way, or `NONE` at its end. The order of `links` settles ties."""
        togo, square, facing = self.togo, square_of(node), facing_of(node)
        left = togo[node]
        if left == 0 or left >= UNREACHABLE:
            return NONE
        slot = square * LINK_SLOTS
        while links[slot] != NO_LINK:
            end = link_end(links[slot])
            rest = togo[node_of(end, facing)]
            if rest < left and rest + self._step_cost(facing, link_direction(links[slot]), end) == left:
                return node_of(end, facing)
            slot += 1
        for quarters in range(i64(1), FACINGS):
            onward = node_of(square, turned(facing, quarters))
            if togo[onward] + self.turn_costs[quarters] == left:
                return onward
        return NONE

    def from_square(self, square: i64) -> i64:
        """With the best facing."""
        return self._by_square[square]

    def for_piece(self, piece: Piece) -> i64:
        """A Marine who is not yet deployed is taken to be at the best of his zone."""
        if piece.square != NONE:
            return self.togo[node_of(piece.square, piece.facing)]
        tables = self.geometry.tables
        if piece.entry != NONE:
            return self.from_square(tables.entries[piece.entry].square) + tables.numbers.enter * AP
        best = UNREACHABLE
        for square in tables.recruits[piece.recruit].zone:
            best = min(best, self.from_square(square))
        return best

    def can_fire_from(self, node: i64) -> bool:
        return len(self.firing) > 0 and has_facing(self.firing[square_of(node)], facing_of(node))


def _relax(heap: list[int], togo: vec[i64], node: i64, cost: i64) -> None:
    if cost < togo[node]:
        togo[node] = cost
        heapq.heappush(heap, int(cost * _NODES + node))


def _aim_points(route: Route, region: vec[i64]) -> vec[i64]:
    """The squares from which fire spreads into the region, and the doors that it would pass if they were open."""
    board = route.geometry.board
    points = squares_of(region)
    reached = region[:]
    head: i64 = 0
    while head < len(points):
        square = points[head]
        head += 1
        for facing in range(FACINGS):
            onward = board.ahead(square, facing)
            passable = region[square] == 1 or not route.cells[square] & CLOSED_DOOR
            if passable and not reached[onward] and board.section_of[onward] == board.section_of[square]:
                reached[onward] = 1
                points = append(points, onward)
    return points


def _mark_firing_nodes(route: Route, region: vec[i64]) -> bool:
    """The goal is a line of fire with no closed door on it, but for one that he can open from where he stands."""
    geometry, board, cells = route.geometry, route.geometry.board, route.cells[:]
    route.aim_points = _aim_points(route, region)
    route.firing = filled(board.size, 0)
    found = False
    for target in route.aim_points:
        view = geometry.view_from(target)
        for visible in geometry.visible_from(target):
            square = i64(visible)
            too_far = board.range_between(square, target) > burner_of(route.kind).range
            if too_far or board.section_of[square] == board.section_of[target]:
                continue
            for facing in range(FACINGS):
                node, ahead = node_of(square, facing), board.ahead(square, facing)
                if not is_aimed_back(view[square], facing) or route.togo[node] == 0:
                    continue
                route.firing[square] = with_facing(route.firing[square], facing)
                opening = route.tolls[ahead] if cells[ahead] & CLOSED_DOOR else i64(0)
                cells[ahead] &= ~CLOSED_DOOR
                if not cells[target] & SOLID and line_is_clear(board, cells, square, target, SOLID):
                    route.togo[node] = min(opening, UNREACHABLE)
                    found = True
                cells[ahead] = route.cells[ahead]
    return found


def _mark_aiming_nodes(route: Route, task: Task) -> bool:
    """For an action that needs a target: facing a door or, for a flame, out of the section. False if there are none."""
    board, found = route.geometry.board, False
    for square in squares_of(task.region):
        for facing in range(FACINGS):
            ahead = board.ahead(square, facing)
            is_beyond = ahead != board.wall and board.section_of[ahead] != board.section_of[square]
            if is_beyond if task.verb == moves.FLAME else ahead in board.doors:
                route.togo[node_of(square, facing)] = 0
                found = True
    return found


def _mark_goal(route: Route, task: Task, variant: i64, for_runner: bool) -> None:
    geometry = route.geometry
    if task.purpose == BURN and for_runner and _mark_firing_nodes(route, task.region):
        return
    if task.needs_a_target() and _mark_aiming_nodes(route, task):
        return
    for node in range(len(route.togo)):
        if task.purpose == WAIT:
            route.togo[node] = exposure(geometry, node) * (_FAR_POST if variant == SHELTERED else _NEAR_POST)
        elif task.purpose == STRIKE:
            if task.region[geometry.board.ahead(square_of(node), facing_of(node))]:
                route.togo[node] = 0
        elif task.purpose == LEAVE:
            if (
                has_facing(task.region[square_of(node)], facing_of(node))
                and not route.cells[square_of(node)] & LOCKED_EXIT
            ):
                route.togo[node] = 0
        elif task.region[square_of(node)]:
            route.togo[node] = 0


def _add_variant_tolls(geometry: Geometry, task: Task, variant: i64, tolls: vec[i64]) -> None:
    board, tables = geometry.board, geometry.tables
    if variant == SHELTERED:
        for square in range(board.size):
            tolls[square] += (0 if geometry.narrow[square] else 20) + max(
                6 - i64(geometry.from_entries[square]), 0
            ) * 12
    elif variant == ROUNDABOUT:
        starts = vec[i64]()
        for recruit in tables.recruits:
            if recruit.kind.side == MARINES:
                for square in recruit.zone if recruit.square == NONE else vec[i64]([recruit.square]):
                    starts = append(starts, square)
        from_start, from_goal = geometry.walk_from_all(starts), geometry.walk_from_all(squares_of(task.region))
        shortest = min([int(from_goal[square]) for square in starts] or [0])
        for square in range(board.size):
            if i64(from_start[square]) + i64(from_goal[square]) <= shortest:
                tolls[square] += 35


def plan_route(route: Route, task: Task, variant: i64, for_runner: bool) -> None:
    """A runner does the task, and an escort only heads for the place. Waiting leads to a good post."""
    if task.purpose != WAIT:
        _add_variant_tolls(route.geometry, task, variant, route.tolls)
    _mark_goal(route, task, variant, for_runner)
    route.measure()
