"""The places in which a squad that has nowhere to go might dig in, and what makes one better than another."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.geometry import LINK_SLOTS, NO_LINK, Geometry, filled, link_end, squares_of
from engine.stealers.bots.tasks import GUARD, Task, anyone
from engine.stealers.rules.board import FAR, NONE

_MOST_STRONGPOINTS: Final[i64] = 16
_APART: Final[i64] = 4  # steps, at the least
_RADIUS: Final[i64] = 2
_APPROACH: Final[i64] = 6
_FIRST_NUMBER: Final[i64] = -(1 << 24)  # below that of any task at one square


@final
class Strongpoint:
    """The squares within two steps of `square`. A way in is a square by which Stealers can come that near."""

    def __init__(self, geometry: Geometry, square: i64) -> None:
        walk = geometry.walk_from(square)
        region = vec[i64]([i64(i64(steps) <= _RADIUS) for steps in walk])
        outside = _open_to_stealers(geometry, square, _RADIUS)
        self.square = square
        self.task: Final = Task(_FIRST_NUMBER - square, GUARD, region, anyone(), 1)
        self.ways_in = _ways_in(geometry, square, _RADIUS, outside)
        self.approaches = _ways_in(geometry, square, _APPROACH, _open_to_stealers(geometry, square, _APPROACH))
        self.floor: i64 = 0
        self.room: i64 = 0  # the floor that is no corridor
        self.field_of_fire: i64 = 0  # the most squares outside that one within can see
        for inside in squares_of(region):
            self.floor += 1
            self.room += 1 - geometry.narrow[inside]
            seen: i64 = 0
            for visible in geometry.visible_from(inside):
                seen += outside[i64(visible)]
            self.field_of_fire = max(self.field_of_fire, seen)


def _open_to_stealers(geometry: Geometry, centre: i64, radius: i64) -> vec[i64]:
    """The region that they can get to without coming within `radius` steps of the centre."""
    walk, links, reached = geometry.walk_from(centre), geometry.links(0), filled(geometry.board.size + 1, 0)
    queue = geometry.sources[:]
    head: i64 = 0
    while head < len(queue):
        square = queue[head]
        head += 1
        if not reached[square] and i64(walk[square]) > radius:
            reached[square] = 1
            slot = square * LINK_SLOTS
            while links[slot] != NO_LINK:
                queue = append(queue, link_end(links[slot]))
                slot += 1
    return reached


def _ways_in(geometry: Geometry, centre: i64, radius: i64, outside: vec[i64]) -> i64:
    walk = geometry.walk_from(centre)
    ways: i64 = 0
    for square in range(geometry.board.size):
        steps = i64(walk[square])
        ways += outside[square] if steps == radius + 1 else geometry.entry_squares[square] * i64(steps <= radius)
    return ways


def strongpoints_of(geometry: Geometry) -> list[Strongpoint]:
    """By farthest-point sampling from where the Stealers start, which finds the dead ends first."""
    distances = geometry.walk_from_all(geometry.sources)
    found: list[Strongpoint] = []
    while len(found) < _MOST_STRONGPOINTS:
        farthest, most = NONE, _APART - 1
        for square in range(geometry.board.size):
            if most < i64(distances[square]) < FAR:
                farthest, most = square, i64(distances[square])
        if farthest == NONE:
            break
        found.append(Strongpoint(geometry, farthest))
        walk = geometry.walk_from(farthest)
        for square in range(geometry.board.size):
            distances[square] = min(distances[square], walk[square])
    return found
