"""The cheapest ways for a crew member to walk to each room."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import networkx as nx

from engine.intruder.rules.view import IntruderView
from engine.intruder.scenario import ship
from engine.intruder.scenario.model import Scenario

# Of two ways that cost the same, the one with fewer locks is taken.
_LOCK_PENALTY = 1e-4


@dataclass(frozen=True)
class Step:
    """Into `room` by `moves`. `cost` counts from the start of the walk."""

    room: str
    moves: tuple[str, ...]
    cost: int


class Walks:
    """The cheapest ways from a crew member's room, through doors and through the locks that he can open.

    With a `load`, he carries that counter.
    """

    def __init__(self, scenario: Scenario, position: IntruderView, crew_id: str, load: str | None = None) -> None:
        member, rules = position["crew"][crew_id], scenario.rules
        self.points: int = member["points"]
        self._costs, self._crew_id, self._load = rules.costs, crew_id, load
        self._locked = set(position["locked"])
        kinds = {room.id: room.kind for room in scenario.rooms}
        barred = {room for room in self._locked if not rules.locks[kinds[room]].opens_for(member["role"])}

        def cost(start: str, end: str, _: object) -> float | None:
            is_pushed_in = load and start != member["room"] and kinds[start] in ("freezer", "airlock")
            if end in barred or is_pushed_in:
                return None
            return self._cost_into(end) + _LOCK_PENALTY * (end in self._locked)

        doors = ship.graph(scenario, doors_only=True)
        self._paths: dict[str, list[str]] = nx.single_source_dijkstra_path(doors, member["room"], weight=cost)

    def _cost_into(self, room: str) -> int:
        return (self._costs.carry if self._load else self._costs.move) + self._costs.unlock * (room in self._locked)

    def to(self, room: str) -> list[Step]:
        """The whole way, however far. Empty if there is none."""
        steps: list[Step] = []
        verb = f"carry {self._crew_id} {self._load}" if self._load else f"move {self._crew_id}"
        for _, end in pairwise(self._paths.get(room, ())):
            unlock = (f"unlock {self._crew_id} {end}",) * (end in self._locked)
            steps.append(Step(end, (*unlock, f"{verb} {end}"), self._cost_into(end) + (steps[-1].cost if steps else 0)))
        return steps

    def towards(self, room: str) -> list[Step]:
        """As much of the way as his points pay for."""
        return [step for step in self.to(room) if step.cost <= self.points]

    def within_reach(self) -> dict[str, int]:
        """What each room costs that he can get to in this phase."""
        near = (room for room, path in self._paths.items() if 1 < len(path) <= self.points + 1)
        costs = {room: self.to(room)[-1].cost for room in near}
        return {room: cost for room, cost in costs.items() if cost <= self.points}
