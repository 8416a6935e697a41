"""Each side's chances through a game, by logistic regression of the winner on how the game stood."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.analysis.running.course import Course
from engine.analysis.running.summary import Played
from engine.core.runtime.state import DRAW

SETTLED, CLOSE, BEHIND = 0.9, 0.7, 0.25

_RIDGE = 5.0
_NEWTON_STEPS = 8


@dataclass(frozen=True)
class Arc:
    """A game that was not drawn, and its winner's chance as each turn began."""

    played: Played
    chances: tuple[float, ...]

    @property
    def settled_in(self) -> int:
        """The last turn that began with the result in doubt."""
        doubtful = [turn for turn, chance in enumerate(self.chances, 1) if chance < SETTLED]
        return self.played.ending.turns if len(self.chances) in doubtful else max(doubtful, default=1)

    @property
    def ends_close(self) -> bool:
        return self.chances[-1] < CLOSE

    @property
    def is_comeback(self) -> bool:
        """An underdog from the start must have fallen further behind."""
        return min(self.chances) < min(BEHIND, self.chances[0] / 2)


def arcs_of(courses: Sequence[tuple[Played, Course]]) -> list[Arc]:
    not_drawn = [(played, course) for played, course in courses if played.ending.winner != DRAW and course.standings]
    if not not_drawn:
        return []
    rows = np.array([(turn, *row) for _, course in not_drawn for turn, row in enumerate(course.standings)], dtype=float)
    lengths = [len(course.standings) for _, course in not_drawn]
    won = np.repeat([played.ending.winner == 0 for played, _ in not_drawn], lengths)
    rows = (rows - rows.mean(axis=0)) / np.maximum(rows.std(axis=0), 1e-9)
    # A loss weighs differently early and late, so each count also comes multiplied by the turn.
    features = np.column_stack([np.ones(len(rows)), rows, rows * rows[:, :1]])
    weights, ridge = np.zeros(features.shape[1]), np.diag([0.01] + [_RIDGE] * (features.shape[1] - 1))
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(features @ weights / 2)) / 2
        curvature = (features.T * chances * (1 - chances)) @ features + ridge
        weights += np.linalg.solve(curvature, features.T @ (won - chances) - ridge @ weights)
    chances = (1 + np.tanh(features @ weights / 2)) / 2
    by_game = np.split(np.where(won, chances, 1 - chances).round(4), np.cumsum(lengths)[:-1])
    return [Arc(played, tuple(own.tolist())) for (played, _), own in zip(not_drawn, by_game, strict=True)]
