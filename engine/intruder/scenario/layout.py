"""Where rooms are drawn: their own positions where they have them, and an automatic layout where they do not."""

from __future__ import annotations

import math
import random
from functools import lru_cache

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from engine.intruder.scenario.grid import CELL, Deck, Spot, are_apart, rings, snapped, tidy
from engine.intruder.scenario.model import Scenario

Cell = tuple[int, int]
Points = NDArray[np.float64]
_Rooms = tuple[tuple[str, Spot | None], ...]
_Links = tuple[tuple[str, str], ...]

_PIVOTS = 40
# Distances between all pairs, and several tries, are worth their time only on ships up to these sizes.
_ALL_PAIRS_UP_TO = 150
_MANY_TRIES_UP_TO = 60
_MOST_TRIALS = 40_000
_AROUND = ((1, 0), (0, 1), (-1, 0), (0, -1))


def positions(scenario: Scenario) -> dict[str, Spot]:
    """A spot for every room, with no two overlapping."""
    spots = {room.id: room.at for room in scenario.rooms if room.at is not None}
    if len(spots) == len(scenario.rooms) and are_apart(spots.values()):
        return spots
    return dict(_completed(tuple((room.id, room.at) for room in scenario.rooms), _links(scenario)))


def placed(scenario: Scenario, spots: dict[str, Spot] | None = None) -> Scenario:
    """With these rooms moved, or else with every room given the position at which it is drawn."""
    spots = positions(scenario) if spots is None else spots
    rooms = (
        room if spots.get(room.id, room.at) == room.at else room.replace(at=spots[room.id]) for room in scenario.rooms
    )
    return scenario.replace(rooms=tuple(rooms))


def laid_out(scenario: Scenario, seed: int = 0) -> Scenario:
    """Every room in a new position, with linked rooms side by side as far as can be."""
    return placed(scenario, _arranged([room.id for room in scenario.rooms], _links(scenario), seed))


def _links(scenario: Scenario) -> _Links:
    return tuple(link.between for link in scenario.links)


def _graph(rooms: list[str], links: _Links) -> nx.Graph[str]:
    ship: nx.Graph[str] = nx.Graph()
    ship.add_nodes_from(rooms)
    ship.add_edges_from((one, other) for one, other in links if one != other and one in ship and other in ship)
    return ship


@lru_cache(maxsize=8)
def _completed(rooms: _Rooms, links: _Links) -> dict[str, Spot]:
    ids = list(dict.fromkeys(room for room, _ in rooms))
    given = {room: at for room, at in reversed(rooms) if at is not None}
    if len(set(given.values())) < min(2, len(ids)):
        return _arranged(ids, links, 0)
    spread = _spread(list(given.values()))
    deck, spots = Deck(), {}
    for room in filter(given.__contains__, ids):
        spots[room] = deck.free_near(tidy(given[room][0] * spread, given[room][1] * spread))
        deck.take(spots[room])
    ship = _graph(ids, links)
    reached = [room for layer in nx.bfs_layers(ship, list(spots)) for room in layer]
    for room in (*reached, *ids):
        if room not in spots:
            near = [spots[other] for other in ship[room] if other in spots] or [next(reversed(spots.values()))]
            x, y = np.mean(near, axis=0).tolist()
            spots[room] = deck.free_near(snapped((x, y)))
            deck.take(spots[room])
    return {room: spots[room] for room in ids}


def _spread(spots: list[Spot]) -> float:
    """What to multiply positions by, when they were written for smaller rooms."""
    points = np.array(list(set(spots)), dtype=np.float64)
    if len(points) < 2:
        return 1
    gaps = np.abs(points[:, None] - points[None]).max(axis=2)
    np.fill_diagonal(gaps, np.inf)
    return max(1, CELL / max(0.01, float(np.median(gaps.min(axis=1)))))


def _arranged(rooms: list[str], links: _Links, seed: int) -> dict[str, Spot]:
    """Lays out each connected part by itself, and then packs the parts in rows."""
    ship, chance = _graph(rooms, links), random.Random(seed)
    order = {room: index for index, room in enumerate(ship)}
    parts = [sorted(part, key=order.__getitem__) for part in nx.connected_components(ship)]
    spots: dict[str, Spot] = {}
    left = top = bottom = 0
    shelf = math.ceil(math.sqrt(2 * len(rooms)))
    for part in sorted(parts, key=len, reverse=True):
        number = {room: index for index, room in enumerate(part)}
        linked = [[number[other] for other in ship[room]] for room in part]
        cells = np.array(_part_cells(linked, chance, len(rooms)))
        cells -= cells.min(axis=0)
        if cells[:, 1].max() > cells[:, 0].max():  # screens are wide
            cells = cells[:, ::-1]
        width, height = (cells.max(axis=0) + 1).tolist()
        shelf = max(shelf, width)
        if left + width > shelf:
            left, top = 0, bottom
        spots |= {
            room: ((left + x) * CELL, (top + y) * CELL) for room, (x, y) in zip(part, cells.tolist(), strict=True)
        }
        left, bottom = left + width, max(bottom, top + height)
    return spots


def _part_cells(linked: list[list[int]], chance: random.Random, ship_size: int) -> list[Cell]:
    if len(linked) <= 2:
        return [(x, 0) for x in range(len(linked))]
    points = _squared_up(_unfolded(linked, chance), linked)
    tries = 4 if ship_size <= _MANY_TRIES_UP_TO else 1
    trials = len(linked) * min(250, _MOST_TRIALS // ship_size)
    plans = [_Plan(linked, points * chance.uniform(0.95, 1.2)) for _ in range(tries)]
    for plan in plans:
        plan.anneal(trials, chance)
    return min(plans, key=_Plan.flaws).cells


def _unfolded(linked: list[list[int]], chance: random.Random) -> Points:
    """Points as far apart as their rooms are links apart: pivot scaling, and then stress majorisation."""
    size = len(linked)
    ship: nx.Graph[int] = nx.Graph((room, other) for room, others in enumerate(linked) for other in others)
    pivots = list(range(size)) if size <= _ALL_PAIRS_UP_TO else chance.sample(range(size), _PIVOTS)
    found = (nx.single_source_shortest_path_length(ship, pivot) for pivot in pivots)
    apart = np.array([[lengths[room] for room in range(size)] for lengths in found], dtype=np.float64).T
    centred = apart**2 - (apart**2).mean(axis=0)
    left, weights, _ = np.linalg.svd(centred - centred.mean(axis=1, keepdims=True), full_matrices=False)
    points: Points = left[:, :2] * np.sqrt(weights[:2])
    points *= math.sqrt(size / 4) / math.sqrt(float((points**2).sum(axis=1).mean()))
    points += np.array([(chance.gauss(0, 0.1), chance.gauss(0, 0.1)) for _ in range(size)])
    if size <= _ALL_PAIRS_UP_TO:
        pull = np.divide(1, apart**2, out=np.zeros_like(apart), where=apart > 0)
        for _ in range(60):
            gaps = np.hypot(*(points[:, None, axis] - points[None, :, axis] for axis in (0, 1)))
            push = pull * apart / np.maximum(gaps, 1e-6)
            points = (pull @ points + points * push.sum(axis=1)[:, None] - push @ points) / pull.sum(axis=1)[:, None]
    points -= points.mean(axis=0)
    return points


def _squared_up(points: Points, linked: list[list[int]]) -> Points:
    """Turned so that most links run along the grid."""
    plane = points[:, 0] + 1j * points[:, 1]
    angles = np.angle([plane[room] - plane[other] for room, others in enumerate(linked) for other in others])
    plane = plane * np.exp(-1j * np.angle(np.exp(4j * angles).sum()) / 4)
    return np.column_stack([plane.real, plane.imag])


class _Plan:
    """Rooms in cells, one to each."""

    def __init__(self, linked: list[list[int]], points: Points) -> None:
        self.linked = linked
        self.cells: list[Cell] = [(0, 0)] * len(linked)
        self.rooms: dict[Cell, int] = {}
        for room in np.argsort(np.hypot(*points.T), kind="stable").tolist():
            x, y = (round(value) for value in points[room].tolist())
            self._put(room, next(cell for dx, dy in rings() if (cell := (x + dx, y + dy)) not in self.rooms))

    def _put(self, room: int, cell: Cell) -> None:
        self.cells[room] = cell
        self.rooms[cell] = room

    def _strain(self, room: int, cell: Cell, partner: int | None = None) -> float:
        """Nothing for a link to the next cell, some for a diagonal, and most for a long one."""
        strain = 0.0
        for other in self.linked[room]:
            if other != partner:
                x, y = self.cells[other]
                right, down = abs(x - cell[0]), abs(y - cell[1])
                strain += right + down - 1 + (right > 1 or down > 1) + 0.1 * (right * right + down * down - 1)
        return strain

    def anneal(self, trials: int, chance: random.Random) -> None:
        for trial in range(trials):
            room = chance.randrange(len(self.cells))
            here, (x, y) = self.cells[room], self.cells[chance.choice(self.linked[room])]
            right, down = chance.choice(_AROUND)
            there = (x + right, y + down) if trial % 4 else (here[0] + right, here[1] + down)
            other = self.rooms.get(there)
            change = self._strain(room, there, other) - self._strain(room, here, other)
            if other is not None:
                change += self._strain(other, here, room) - self._strain(other, there, room)
            if change <= 0.55 * (1 - trial / trials) * chance.expovariate(1):
                del self.rooms[here]
                self._put(room, there)
                if other is not None and other != room:
                    self._put(other, here)

    def flaws(self) -> float:
        return sum(self._strain(room, cell) for room, cell in enumerate(self.cells))
