"""Tells a side that is beaten from one that has stopped trying, by following its plans through a game."""

from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.situations import Goals
from engine.core.goals.runtime.task import Operator
from engine.core.goals.runtime.ways import Way
from engine.core.runtime.state import State

# A side has stalled when it has got no nearer for this many turns, and for the last half of the game.
_PATIENCE = 4


class Progress:
    """One side's progress in one game. Call `look` as each turn begins."""

    def __init__(self, goals: Goals, side: int) -> None:
        self._planner = Planner(goals, side)
        self._nearest: dict[Operator, tuple[int, ...]] = {}
        self._last_advance = 0

    def look(self, state: State) -> None:
        self._planner.replan(state)
        for way in self._planner.ways:
            if way.now and not way.plan.only_waits:
                now = way.plan.length, _shortfall(way, state), way.effort
                before = self._nearest.get(way.plan.goal)
                nearest = now if before is None or now[0] < before[0] else tuple(map(min, now, before))
                if nearest != before:
                    self._nearest[way.plan.goal], self._last_advance = nearest, state.turn

    def has_stalled(self, end: State) -> bool:
        """Never, for a side that had only to wait."""
        idle = end.turn - self._last_advance
        return bool(self._nearest) and end.winner != self._planner.side and idle >= max(_PATIENCE, end.turn // 2)


def _shortfall(way: Way, state: State) -> int:
    values = ((atom, atom.fluent.value(state)) for step in way.now for atom in step.atoms)
    return sum(max(atom.low - value, value - atom.high, 0) for atom, value in values)
