"""The course of one game: how it stood, and where the first side's pieces were, as each turn began."""

from itertools import pairwise
from typing import NamedTuple

from engine.core.goals.runtime.atoms import CERTAIN, TURN
from engine.core.goals.runtime.planner import Planner
from engine.core.observer import Doing, Observer
from engine.core.runtime.state import State

# So many games, the first of a tallied batch, have their course noted.
NOTED = 300
# Later turns are not, so that a summary stays small however long the games are.
_MOST_TURNS = 100
_FAR = 20 * TURN


class Course(NamedTuple):
    """`standings` has a row for each turn. For each piece, `trails` has its place in each turn that it began in play,
    and `idle_turns` counts those in which it did nothing."""

    standings: tuple[tuple[int, ...], ...]
    trails: tuple[tuple[str, ...], ...]
    idle_turns: tuple[int, ...]


def nearness(course: Course, winner: int, side: int) -> float:
    """How near a side came to winning, from 0 to 1: the best chance that the planner gave it as any turn began."""
    chances = [row[0] / CERTAIN for row in course.standings] or [0]
    if (winner == 0) == (side == 0):
        return 1
    return max(chances) if side == 0 else 1 - min(chances)


class CourseNotes:
    def __init__(self, observer: Observer, planner: Planner) -> None:
        self._observer, self._planner = observer, planner
        self._standings: list[tuple[int, ...]] = []
        self._doings: list[tuple[Doing, ...]] = []

    def look(self, state: State) -> None:
        if len(self._standings) < _MOST_TURNS:
            self._planner.replan(state)
            way = self._planner.ways[0] if self._planner.ways else None
            outlook = (way.chance, min(way.effort, _FAR)) if way else (0, _FAR)
            self._standings.append((*outlook, *self._observer.standing(state)))
            self._doings.append(self._observer.doings(state))

    def finish(self) -> Course:
        """It is then ready for another game."""
        by_piece = [[doing for doing in doings if doing] for doings in zip(*self._doings, strict=True)]
        standings, self._standings, self._doings = tuple(self._standings), [], []
        self._planner.forget()
        return Course(
            standings,
            tuple(tuple(place for place, _ in doings) for doings in by_piece),
            tuple(sum(before == after for before, after in pairwise(doings)) for doings in by_piece),
        )
