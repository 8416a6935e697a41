"""Exactly where a wandering counter is likely to be: the exit tables as a Markov chain."""

from collections.abc import Mapping

import numpy as np

from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.ship import FACES, wandering_exits


def starting_chances(scenario: Scenario) -> dict[str, float]:
    """The chance that an Intruder, picked at random if there are several, starts in each room."""
    dealt = sum(counter.kind is None for counter in scenario.counters)
    weights = {room.id: 0.0 for room in scenario.rooms}
    for counter in scenario.counters:
        if counter.room in weights:
            unknown = counter.kind is None
            weights[counter.room] += min(1, scenario.pool.intruder / dealt) if unknown else counter.kind == "intruder"
    total = sum(weights.values())
    return {room: weight / total for room, weight in weights.items() if weight}


def chances_after(scenario: Scenario, turns: int, start: Mapping[str, float] | None = None) -> dict[str, float]:
    """The chance of each room after `turns` moves that nobody disturbs, from `start` or else the Intruder's start."""
    exits = wandering_exits(scenario)
    if not exits:
        return {}
    start = starting_chances(scenario) if start is None else start
    number = {room: index for index, room in enumerate(exits)}
    targets = np.array([number[other] for faces in exits.values() for other in faces])
    chances = np.array([start.get(room, 0.0) for room in exits], dtype=np.float64)
    for _ in range(turns):
        chances = np.bincount(targets, np.repeat(chances / FACES, FACES), len(exits)).astype(np.float64)
    return dict(zip(exits, chances.tolist(), strict=True))
