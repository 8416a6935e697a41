"""How far each node is from a task's goal, for one kind of Marine, in hundredths of an AP."""

import heapq
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.aims import BURN, ESCAPE, GUARD, HOLD, Task
from engine.stealers.bots.atlas import LONGEST_RUN, Atlas, filled
from engine.stealers.rules.board import CLOSED_DOOR, NONE, SOLID
from engine.stealers.rules.sight import line_is_clear
from engine.stealers.rules.tables import MARINES, NEVER, Kind

AP: Final[i64] = 100
UNREACHABLE: Final[i64] = 10_000_000

# The routes to choose from.
SHORTEST: Final[i64] = 0
SHELTERED: Final[i64] = 1  # by corridors, and away from the entry points
ROUNDABOUT: Final[i64] = 2  # off the shortest way, where another is not much longer
ROUTES: Final[i64] = 3

# The AP that a Marine who digs in will walk to have one side fewer to watch: by a sheltered route, and by another.
_FAR_POST: Final[i64] = 12
_NEAR_POST: Final[i64] = 4
_OUTSIDE: Final[i64] = 4 * AP  # next to the place to hold is not in it


def exposure(atlas: Atlas, node: i64) -> i64:
    """100 for each side that Stealers can come from, and less for the front the further it looks."""
    sides = atlas.open_sides()[node >> 2]
    total: i64 = 0
    for facing in range(i64(4)):
        if sides & (1 << facing):
            total += 100 if facing != node & 3 else 15 + 10 * (LONGEST_RUN - atlas.runs[node])
    return total


def squares_of(region: vec[i64]) -> vec[i64]:
    return vec[i64]([square for square in range(len(region)) if region[square]])


@final
class Route:
    def __init__(self, atlas: Atlas, kind: Kind, tolls: vec[i64]) -> None:
        size = atlas.board.size
        self.atlas = atlas
        self.kind = kind
        self.tolls = tolls  # added for a step onto each square
        self.togo = filled(size * 4, UNREACHABLE)
        self.ties = filled(size * 4, 0)  # a bit for each step (0 to 7) and turn (8 to 11) that is on a best way
        # For a target to burn: the squares to aim at, and for each square the facings that might reach one.
        self.aim_points = vec[i64]()
        self.firing = vec[i64]()

    def measure(self) -> None:
        """Spread the goals' values in `togo` backward over the board."""
        board, kind, togo, ties = self.atlas.board, self.kind, self.togo, self.ties
        links = self.atlas.links(0)
        heap = [int(togo[node] << 16 | node) for node in range(len(togo)) if togo[node] < UNREACHABLE]
        heapq.heapify(heap)
        while heap:
            entry: i64 = heapq.heappop(heap)
            node, cost = entry & 0xFFFF, entry >> 16
            if cost > togo[node]:
                continue
            square, facing = node >> 2, node & 3
            for turns in range(i64(1), i64(4)):
                price = max(kind.about_turn if turns == 2 else kind.turn, 1) * AP
                _relax(heap, togo, ties, square * 4 + ((facing + turns) & 3), cost + price, 8 + facing)
            closed = board.cells[square] & CLOSED_DOOR != 0
            toll = self.tolls[square] + (self.atlas.tables.numbers.door * AP if closed else 0)
            slot = square * 9
            while links[slot] >= 0:
                direction = (links[slot] + 4) & 7
                eighths = (direction - facing * 2) & 7
                if kind.step_costs[eighths] != NEVER and (not closed or (eighths + 1) & 7 <= 2):
                    price = kind.step_costs[eighths] * AP + toll
                    _relax(heap, togo, ties, (links[slot] >> 3) * 4 + facing, cost + price, direction)
                slot += 1

    def onward(self, node: i64, symmetry: i64) -> i64:
        """The next node on a best way, or `NONE` at its end. `symmetry` settles ties, as in `Atlas.links`."""
        ties = self.ties[node]
        if ties & 0xFF:
            links = self.atlas.links(symmetry)
            slot = (node >> 2) * 9
            while ties & (1 << (links[slot] & 7)) == 0:
                slot += 1
            return (links[slot] >> 3) * 4 + (node & 3)
        for rank in range(i64(4)):
            facing = ((symmetry >> 1) + (-rank if symmetry & 1 else rank)) & 3
            if ties & (256 << facing):
                return (node & ~3) + facing
        return NONE

    def from_square(self, square: i64) -> i64:
        togo = self.togo
        return min(min(togo[square * 4], togo[square * 4 + 1]), min(togo[square * 4 + 2], togo[square * 4 + 3]))


def _relax(heap: list[int], togo: vec[i64], ties: vec[i64], node: i64, cost: i64, way: i64) -> None:
    if cost < togo[node]:
        togo[node] = cost
        ties[node] = 1 << way
        heapq.heappush(heap, int(cost << 16 | node))
    elif cost == togo[node] and ties[node] != 0:
        ties[node] |= 1 << way


def _aim_points(atlas: Atlas, region: vec[i64]) -> vec[i64]:
    """The squares from which fire spreads into the region, and the doors that it would pass if they were open."""
    board = atlas.board
    points = squares_of(region)
    reached = region[:]
    head: i64 = 0
    while head < len(points):
        square = points[head]
        head += 1
        for facing in range(i64(4)):
            onward = board.beside(square, facing * 2)
            passable = region[square] == 1 or board.cells[square] & CLOSED_DOOR == 0
            if passable and not reached[onward] and board.section_of[onward] == board.section_of[square]:
                reached[onward] = 1
                points = append(points, onward)
    return points


def _mark_firing_nodes(route: Route, region: vec[i64]) -> None:
    """The goal is a line of fire with no closed door on it, but for one that he can open from where he stands."""
    atlas, board = route.atlas, route.atlas.board
    route.aim_points = _aim_points(atlas, region)
    route.firing = filled(board.size, 0)
    cells = board.cells[:]
    for target in route.aim_points:
        view = atlas.view_from(target)
        for square in range(board.size):
            if view[square] == 0 or board.section_of[square] == board.section_of[target]:
                continue
            for facing in range(i64(4)):
                in_arc = i64(view[square]) & (1 << ((facing + 2) & 3)) != 0
                if not in_arc or board.range_between(square, target) > route.kind.weapon.range:
                    continue
                route.firing[square] |= 1 << facing
                ahead = board.beside(square, facing * 2)
                cells[ahead] &= ~CLOSED_DOOR
                if cells[target] & SOLID == 0 and line_is_clear(board, cells, square, target, SOLID):
                    route.togo[square * 4 + facing] = AP if board.cells[ahead] & CLOSED_DOOR else 0
                cells[ahead] = board.cells[ahead]


def _mark_goal(route: Route, task: Task, which: i64, for_runner: bool) -> None:
    atlas = route.atlas
    if task.what == BURN and for_runner:
        _mark_firing_nodes(route, task.region)
        if min([int(togo) for togo in route.togo] or [0]) < UNREACHABLE:
            return
    for node in range(len(route.togo)):
        square = node >> 2
        if task.what == ESCAPE:
            if task.region[square] & (1 << (node & 3)):
                route.togo[node] = 0
        elif len(task.region) == 0:
            route.togo[node] = exposure(atlas, node) * (_FAR_POST if which == SHELTERED else _NEAR_POST)
        elif task.region[square]:
            route.togo[node] = 0


def _tolls(atlas: Atlas, task: Task, which: i64) -> vec[i64]:
    board, tables = atlas.board, atlas.tables
    tolls = filled(board.size, 0)
    if which == SHELTERED and len(task.region) > 0:
        from_entries = atlas.walk_from_all(vec[i64]([entry.square for entry in tables.entries]))
        for square in range(board.size):
            tolls[square] = (0 if atlas.narrow[square] else 20) + max(6 - i64(from_entries[square]), 0) * 12
    elif which == ROUNDABOUT and len(task.region) > 0:
        starts = vec[i64]()
        for recruit in tables.recruits:
            if recruit.kind.side == MARINES:
                for square in recruit.zone if recruit.square == NONE else vec[i64]([recruit.square]):
                    starts = append(starts, square)
        from_start, from_goal = atlas.walk_from_all(starts), atlas.walk_from_all(squares_of(task.region))
        shortest = min([int(from_goal[square]) for square in starts] or [0])
        for square in range(board.size):
            if i64(from_start[square]) + i64(from_goal[square]) <= shortest:
                tolls[square] = 35
    return tolls


def plan_route(atlas: Atlas, task: Task, kind: Kind, which: i64, for_runner: bool) -> Route:
    """A runner does the task; an escort only heads for the place. A task with no place leads to a good post."""
    route = Route(atlas, kind, _tolls(atlas, task, which))
    _mark_goal(route, task, which, for_runner)
    route.measure()
    if for_runner and (task.what == HOLD or task.what == GUARD):
        for node in range(len(route.togo)):
            if not task.region[node >> 2]:
                route.togo[node] += _OUTSIDE
    return route


def dead_end_at(atlas: Atlas, task: Task) -> vec[i64]:
    """1 for each square of a cramped goal and of the bare corridor to it: an escort there would shut the runner out."""
    board = atlas.board
    inside = filled(board.size + 1, 0)
    queue = squares_of(task.region)
    few = task.what != BURN and len(queue) <= task.needed + 2
    if not few and not all([atlas.narrow[square] == 1 for square in queue]):  # noqa: C419
        return inside
    for square in queue:
        inside[square] = 1
    head: i64 = 0
    mouths: i64 = 0
    while head < len(queue):
        for facing in range(i64(4)):
            onward = board.beside(queue[head], facing * 2)
            if onward != board.wall and not inside[onward] and atlas.narrow[onward]:
                arms = [side for side in range(i64(4)) if atlas.runs[onward * 4 + side] > 0]
                if len(arms) <= 2:
                    inside[onward] = 1
                    queue = append(queue, onward)
            if onward != board.wall and not inside[onward]:
                mouths += 1
        head += 1
    # Escorts can walk on through a target that has another way out.
    return filled(board.size + 1, 0) if task.what == BURN and mouths > 1 else inside
