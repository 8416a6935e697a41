"""The cheapest ways for a crew member to walk to each room."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import networkx as nx

from engine.intruder.rules.view import IntruderView
from engine.intruder.scenario import roster, ship
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.people import capabilities

# Of two ways that cost the same, the one with fewer locks is taken.
_LOCK_PENALTY = 1e-4


@dataclass(frozen=True)
class Step:
    """Into `room` by `moves`. `cost` counts from the start of the walk."""

    room: str
    moves: tuple[str, ...]
    cost: int


class _Hop(NamedTuple):
    cost: int
    unlocks: bool


class Walks:
    """The cheapest ways from a crew member's room, through the links that he can pass and the locks that he can open.

    With a `load`, he carries that counter.
    """

    def __init__(self, scenario: Scenario, position: IntruderView, crew_id: str, load: str | None = None) -> None:
        member, rules = position["crew"][crew_id], scenario.rules
        self.points: int = member["points"]
        self._verb = f"carry {crew_id} {load}" if load else f"move {crew_id}"
        self._crew_id = crew_id
        person = next((person for person in roster.everyone(scenario) if person.id == crew_id), None)
        can = capabilities(rules, member["role"], person.differs if person else None)
        kinds, locked = {room.id: room.kind for room in scenario.rooms}, set(position["locked"])
        states = {link["link"]: link["state"] for link in position.get("links", ())}

        def hop(way: ship.Way) -> _Hop | None:
            link, state = scenario.links[way.link], states.get(way.link)
            fits = way.kind in ship.DOORS or (way.kind == "crawlway" and "crawl" in can.abilities and not load)
            room_is_locked = way.room in locked and not way.by_duct
            has_key = "unlock" in can.abilities and (not link.unlocked_by or member["role"] in link.unlocked_by)
            is_shut = state in ("sealed", "barred") or (state == "locked" and not has_key)
            if not fits or is_shut or (room_is_locked and kinds[way.room] not in can.unlocks):
                return None
            unlocks = room_is_locked or state == "locked"
            cost = rules.costs.carry if load else ship.cost_of(scenario, link)
            return _Hop(cost + rules.costs.unlock * unlocks, unlocks)

        self._hops: dict[tuple[str, str], _Hop] = {}
        for start, ways in ship.ways_from(scenario).items():
            is_pushed_in = load and start != member["room"] and kinds[start] in ("freezer", "airlock")
            for way in () if is_pushed_in else ways:
                if found := hop(way):
                    self._hops[start, way.room] = min(found, self._hops.get((start, way.room), found))
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_node(member["room"])
        graph.add_weighted_edges_from(
            (*ends, each.cost + _LOCK_PENALTY * each.unlocks) for ends, each in self._hops.items()
        )
        self._paths: dict[str, list[str]] = nx.single_source_dijkstra_path(graph, member["room"])

    def to(self, room: str) -> list[Step]:
        """The whole way, however far. Empty if there is none."""
        steps: list[Step] = []
        for start, end in pairwise(self._paths.get(room, ())):
            hop = self._hops[start, end]
            unlock = (f"unlock {self._crew_id} {end}",) * hop.unlocks
            steps.append(Step(end, (*unlock, f"{self._verb} {end}"), hop.cost + (steps[-1].cost if steps else 0)))
        return steps

    def towards(self, room: str) -> list[Step]:
        """As much of the way as his points pay for."""
        return [step for step in self.to(room) if step.cost <= self.points]

    def within_reach(self) -> dict[str, int]:
        """What each room costs that he can get to in this phase."""
        near = (room for room, path in self._paths.items() if 1 < len(path) <= self.points + 1)
        costs = {room: self.to(room)[-1].cost for room in near}
        return {room: cost for room, cost in costs.items() if cost <= self.points}
