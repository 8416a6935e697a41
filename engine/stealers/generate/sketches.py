"""The plan of a deck as cells of a grid: its loops, its rooms, and where it is entered and left."""

import random
from itertools import product
from typing import NamedTuple

import networkx as nx

from engine.core.loops import Cell, grid_of, loops_in, thin_out
from engine.stealers.edits.geometry import beyond, turned
from engine.stealers.scenario.squares import FACINGS, Facing


class Size(NamedTuple):
    grids: tuple[tuple[int, int], ...]
    loops: tuple[int, int]
    rooms: tuple[int, int]
    entries: tuple[int, int]


SIZES = {
    "small": Size(((3, 2), (3, 2), (3, 3)), loops=(2, 2), rooms=(3, 4), entries=(3, 4)),
    "medium": Size(((4, 2), (3, 3), (4, 3), (4, 3)), loops=(3, 4), rooms=(4, 6), entries=(4, 5)),
    "large": Size(((5, 3), (5, 3), (4, 4)), loops=(4, 6), rooms=(6, 8), entries=(5, 6)),
}
FEWEST_ROOMS = 3
# In cells, so that no game is decided as the squad steps aboard.
_ENTRY_FROM_TUBE = 2


class Branch(NamedTuple):
    cell: Cell
    side: Facing

    @property
    def end(self) -> Cell:
        return beyond(self.cell, self.side)


class DoesNotFit(Exception):
    """The sketch has come to nothing, and another must be drawn."""


class Sketch:
    """A deck as cells, before it has any squares. Whatever branches off the loops has a cell to itself."""

    def __init__(self, rng: random.Random, size: Size, tubes: int, has_exit: bool) -> None:
        self.rng = rng
        self.graph = self._loops(size)
        self.loop_cells = sorted(self.graph)
        self.rooms: list[Cell] = []
        self.ends: set[Cell] = set()
        self.tubes = [self._branch(self._tube_places()) for _ in range(tubes)]
        starts = {tube.cell for tube in self.tubes} or {self.loop_cells[0]}
        self.steps = nx.multi_source_dijkstra_path_length(self.graph, starts)
        self._add_room(self._farthest())
        self.exits = [self._branch(self._farthest()) for _ in range(has_exit)]
        rooms = rng.randint(*size.rooms)
        if rooms > FEWEST_ROOMS and rng.random() < 0.5:
            self._add_room([branch for branch in self._free() if self.steps[branch.cell] > 0])
        self.entries: list[Branch] = []
        for _ in range(rng.randint(*size.entries)):
            self.entries.append(self._branch(self._entry_places()))
        self._widen_into_rooms(rooms)

    def _loops(self, size: Size) -> "nx.Graph[Cell]":
        wide, high = self.rng.choice(size.grids)
        graph, loops = grid_of(product(range(wide), range(high))), self.rng.randint(*size.loops)
        for _ in range(len(graph) // 4):  # bites out of the corners give each deck its own outline
            corner = self.rng.choice([cell for cell in graph if graph.degree(cell) == 2])
            rest = grid_of(cell for cell in graph if cell != corner)
            if self.rng.random() < 0.6 and loops_in(rest) >= loops and nx.is_biconnected(rest):
                graph = rest
        thin_out(graph, [[edge] for edge in graph.edges], loops, self.rng)
        return graph

    def _free(self) -> list[Branch]:
        branches = (Branch(cell, side) for cell in (*self.loop_cells, *self.rooms) for side in FACINGS)
        return [branch for branch in branches if branch.end not in self.graph and self._may_branch(branch)]

    def _may_branch(self, branch: Branch) -> bool:
        return branch.cell not in self.rooms or _suits_a_room([*self.sides(branch.cell), branch.side])

    def _tube_places(self) -> list[Branch]:
        west = [branch for branch in self._free() if branch.cell[0] == 0 and branch.end[0] <= 0]
        return [branch for branch in west if self.ends.isdisjoint(self.graph[branch.cell])]

    def _farthest(self) -> list[Branch]:
        free = [branch for branch in self._free() if branch.cell not in self.rooms]
        most = max(self.steps[branch.cell] for branch in free)
        return [branch for branch in free if self.steps[branch.cell] >= max(most - 1, _ENTRY_FROM_TUBE)]

    def _entry_places(self) -> list[Branch]:
        """Away from the squad and from each other, and never in the farthest room."""
        taken = [branch.cell for branch in (*self.entries, *self.exits)]
        free = [branch for branch in self._free() if self.steps[branch.cell] >= _ENTRY_FROM_TUBE or not self.tubes]
        free = [branch for branch in free if branch.cell != self.rooms[0]]
        return [branch for branch in free if branch.cell not in taken] or free

    def _join(self, choices: list[Branch]) -> Branch:
        if not choices:
            raise DoesNotFit
        branch = self.rng.choice(choices)
        self.graph.add_edge(branch.cell, branch.end)
        return branch

    def _branch(self, choices: list[Branch]) -> Branch:
        branch = self._join(choices)
        self.ends.add(branch.end)
        return branch

    def _add_room(self, choices: list[Branch]) -> None:
        branch = self._join([branch for branch in choices if branch.cell not in self.rooms])
        self.rooms.append(branch.end)
        self.steps[branch.end] = self.steps[branch.cell] + 1

    def _widen_into_rooms(self, rooms: int) -> None:
        fitting = [cell for cell in self.loop_cells if _suits_a_room(self.sides(cell))]
        on_the_way = [
            cell
            for cell in fitting
            if 0 < self.steps[cell] < self.steps[self.rooms[0]] - 1
            and all(entry.cell != cell for entry in self.entries)
        ]
        if not on_the_way or len(self.rooms) + len(fitting) < rooms:
            raise DoesNotFit
        self.rooms.insert(1, self.rng.choice(on_the_way))
        fitting.remove(self.rooms[1])
        self.rooms += self.rng.sample(fitting, rooms - len(self.rooms))

    def sides(self, cell: Cell) -> list[Facing]:
        return [side for side in FACINGS if self.graph.has_edge(cell, beyond(cell, side))]

    def is_straight(self, cell: Cell) -> bool:
        return cell not in self.rooms and self.sides(cell) in (["N", "S"], ["E", "W"])

    def is_tile(self, cell: Cell) -> bool:
        """Whether it is a room, junction or corner."""
        return cell not in self.ends and not self.is_straight(cell)

    def arm(self, cell: Cell) -> int:
        """How far a cell's tile reaches from its centre."""
        return 2 if cell in self.rooms else 1


def _suits_a_room(sides: list[Facing]) -> bool:
    return len(sides) in (1, 3) or (len(sides) == 2 and sides[0] != turned(sides[1], 2))
