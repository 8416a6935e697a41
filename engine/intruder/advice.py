"""What a player would like to know before he moves: where he can walk, and the exact odds of each action.

Nothing here depends on a secret.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

import networkx as nx
from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import terms
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.intruders import grows_on
from engine.intruder.rules.odds import CERTAIN, death_chance, power_chance, result_chance
from engine.intruder.scenario import ship
from engine.intruder.scenario.model import Scenario

Position = Mapping[str, Any]
# What may come of a move, each with its chance. The first is what the player hopes or fears most.
Odds = dict[str, Fraction]

# Of two ways that cost the same, the one with fewer locks is taken.
_LOCK_BOTHER = 1e-4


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

    def __init__(self, scenario: Scenario, position: Position, crew_id: str, load: str | None = None) -> None:
        member, rules = position["crew"][crew_id], scenario.rules
        self.points: int = member["points"]
        self._costs, self._crew_id, self._load = rules.costs, crew_id, load
        self._locked = set(position["locked"])
        kinds = {room.id: room.kind for room in scenario.rooms}
        barred = {room for room in self._locked if not getattr(rules.locks[kinds[room]], member["role"])}

        def cost(start: str, end: str, _: object) -> float | None:
            is_pushed_in = load and start != member["room"] and kinds[start] in ("freezer", "airlock")
            if end in barred or is_pushed_in:
                return None
            return self._cost_into(end) + _LOCK_BOTHER * (end in self._locked)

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


def _on(number: int) -> Fraction:
    return Fraction(number, 6)


def _effects(state: IntruderState, table: vec[i64], weapon: int) -> Odds:
    kills, beats = (
        Fraction(result_chance(state.position, table, weapon, results, 0), CERTAIN)
        for results in (terms.KILLED, terms.KILLED | terms.ASLEEP)
    )
    effects = sorted([("kills it", kills), ("puts it to sleep", beats - kills)], key=lambda effect: -effect[1])
    return {effect: chance for effect, chance in effects if chance}


def _attack(state: IntruderState, weapon: int) -> Odds:
    table = state.position.numbers.crew_action
    odds = _effects(state, table, weapon) or {"no effect": Fraction(1)}
    if backfires := result_chance(state.position, table, weapon, terms.CREW_KILLED, 0):
        odds["he dies"] = Fraction(backfires, CERTAIN)
    return odds


def _defence(state: IntruderState, weapon: int) -> Odds:
    position = state.position
    dies = Fraction(death_chance(position, position.life_stage(), weapon, 0), CERTAIN)
    return {"he lives": 1 - dies, **_effects(state, position.numbers.self_defence, weapon)}


def passengers(position: Position, launcher: str, seats: int) -> list[str]:
    """I19: the launcher, then others in the room in roster order."""
    room = position["crew"][launcher]["room"]
    others = [crew_id for crew_id, member in position["crew"].items() if member.get("room") == room]
    return list(dict.fromkeys([launcher, *others]))[:seats]


def _stowaway(state: IntruderState, position: Position, launcher: str) -> Fraction:
    leaving = passengers(position, launcher, state.position.numbers.shuttle_seats)
    held = sum(
        counter["control"] in ("caged", "asleep") or counter["prodder"] not in (None, *leaving)
        for counter in position["counters"].values()
    )
    return _on(state.position.numbers.stowaway_on if state.position.intruders > held else 0)


def odds(state: IntruderState, position: Position, move: str) -> Odds:
    """Of a move in `state`, of which `position` is a view. Empty for one that involves no chance."""
    stage = state.position.life_stage()
    match move.split():
        case ["attack", _, _, weapon]:
            return _attack(state, terms.ITEMS.index(weapon))
        case ["defend", _, weapon]:
            return _defence(state, terms.ITEMS.index(weapon))
        case ["cage", _, counter]:
            asleep = position["counters"][counter]["asleep"]
            return {"cages it": _on(stage.caged_asleep_on if asleep else stage.caged_awake_on)}
        case ["prod", _, _]:
            return {"controls it": _on(stage.prodded_on)}
        case ["catch", _, _]:
            return {"catches it": _on(state.position.numbers.catch_on)}
        case ["vent", _, _]:
            return {
                "an Intruder in there is lost to space": 1
                - Fraction(power_chance(state.position, terms.FAST_REFLEXES, state.position.unknown_powers), CERTAIN)
            }
        case ["launch", launcher]:
            return {"no stowaway": 1 - _stowaway(state, position, launcher)}
        case ["end"] if position["phase"] == "crew":
            return {"it grows": _on(grows_on(state.position))}
    return {}
