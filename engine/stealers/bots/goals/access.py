"""Which gates stand between a side's pieces and a place: doors that only a trigger opens, and traps that it disarms."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.state import State
from engine.core.runtime.triggers import AllHold, AnyHolds, Test
from engine.stealers.bots.geometry import LINK_SLOTS, NO_LINK, Geometry, filled, link_end, squares_of
from engine.stealers.rules.board import NONE

_MOST_PATHS: Final = 16
_MOST_VISITS: Final = 2000


@final
class Gate:
    """Its squares can be crossed only while `opener` holds."""

    def __init__(self, squares: vec[i64], opener: Test) -> None:
        self.squares = squares
        self.opener = opener


@final
class Access:
    """The board as a graph of areas: each is connected, and lies behind the same gates throughout."""

    def __init__(self, geometry: Geometry, gates: list[Gate]) -> None:
        self.geometry = geometry
        self.gates = gates
        self.area_of = filled(geometry.board.size + 1, NONE)
        self.barriers: list[tuple[int, ...]] = []  # for each area, the gates that it is part of
        self.neighbours: list[set[int]] = []
        covering: dict[int, tuple[int, ...]] = {}
        for number, gate in enumerate(gates):
            for square in gate.squares:
                covering[square] = (*covering.get(square, ()), number)
        for square in range(geometry.board.size):
            if self.area_of[square] == NONE:
                self._flood(square, covering)

    def _flood(self, start: i64, covering: dict[int, tuple[int, ...]]) -> None:
        links, area, barrier = self.geometry.links(0), len(self.barriers), covering.get(start, ())
        self.barriers.append(barrier)
        self.neighbours.append(set())
        self.area_of[start] = area
        queue = vec[i64]([start])
        head: i64 = 0
        while head < len(queue):
            slot = queue[head] * LINK_SLOTS
            head += 1
            while links[slot] != NO_LINK:
                onward = link_end(links[slot])
                slot += 1
                other: int = self.area_of[onward]
                if other == NONE and covering.get(onward, ()) == barrier:
                    self.area_of[onward] = area
                    queue = append(queue, onward)
                elif other != NONE and other != area:
                    self.neighbours[area].add(other)
                    self.neighbours[other].add(area)

    def areas_of(self, region: vec[i64]) -> set[int]:
        return {int(self.area_of[square]) for square in squares_of(region)}

    def precondition(self, starts: list[i64], goals: set[int]) -> Test:
        """That the gates are open on one of the ways from a start to an area among the `goals`."""
        found: list[frozenset[int]] = []
        seen: list[list[frozenset[int]]] = [[] for _ in self.barriers]
        queue: list[tuple[int, frozenset[int]]] = [
            (area, frozenset()) for area in sorted({int(self.area_of[square]) for square in starts})
        ]
        head = 0
        while head < len(queue):
            if head == _MOST_VISITS or len(found) > _MOST_PATHS:
                return AllHold([])  # too many ways to list, so none is ruled out
            area, passed = queue[head]
            head += 1
            if any(known <= passed for known in seen[area] + found):
                continue
            seen[area].append(passed)
            if area in goals:
                found.append(passed)
            queue += [(other, passed.union(self.barriers[other])) for other in sorted(self.neighbours[area])]
        return AnyHolds([AllHold([self.gates[gate].opener for gate in sorted(passed)]) for passed in found])

    def open_areas(self, state: State, goals: set[int]) -> set[int]:
        """Those from which a piece can get to one of the `goals` through the gates as they now stand."""
        queue = sorted(goals)
        reached: set[int] = set()
        while queue:
            area = queue.pop()
            if area not in reached and all(self.gates[gate].opener.holds(state) for gate in self.barriers[area]):
                reached.add(area)
                queue += self.neighbours[area]
        return reached
