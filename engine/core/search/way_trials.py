"""Finds by play which way to win suits the first side, once for a scenario. The planner's chances are too rough."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.ways import Itinerary, itineraries
from engine.core.runtime.chance import Chance, bot_seed
from engine.core.runtime.state import Bot, State

# Wald's sequential test: a way is taken up, or given up, once its lead in games won reaches one of these.
# At half of these limits, one scenario in thirty is left with a way that is over 4 points worse than its best.
_TAKEN_UP: Final[i64] = 16
_GIVEN_UP: Final[i64] = -8
_TAKEN_UP_IN_DOUBT: Final[i64] = 5  # once the games or moves have run out
_MOST_GAMES: Final[i64] = 400  # of each way
_MOST_MOVES: Final[i64] = 150_000  # in all, which take about a second
_MOST_WAYS: Final = 4


@final
class WayTrials:
    """A bot and its planner for each side that decides. They are for these games alone."""

    def __init__(self, bots: list[Bot], planners: list[Planner], start: Callable[[Chance], State]) -> None:
        self._bots = bots
        self._planners = planners
        self._start = start
        self._moves: i64 = 0

    def _new_game(self, seed: i64, way: Itinerary | None) -> State:
        state = self._start(Chance(seed)).resample(0, seed)
        for side in range(len(self._bots)):
            self._planners[side].preferred = way
            self._bots[side].sit(state.seat(side), bot_seed(seed, side))
        return state

    def _wins(self, seed: i64, way: Itinerary | None) -> i64:
        state = self._new_game(seed, way)
        while not state.is_over() and self._moves < _MOST_MOVES:
            state.apply(self._bots[state.to_move()].choose())
            self._moves += 1
        return i64(state.winner == 0)

    def _is_better(self, way: Itinerary, best: Itinerary | None, rivals_left: i64) -> bool:
        last_move = self._moves + (_MOST_MOVES - self._moves) // rivals_left
        lead: i64 = 0
        for seed in range(_MOST_GAMES):
            lead += self._wins(seed, way) - self._wins(seed, best)
            if lead >= _TAKEN_UP or lead <= _GIVEN_UP or self._moves >= last_move:
                break
        return lead >= _TAKEN_UP_IN_DOUBT

    def best(self) -> Itinerary | None:
        """The planner's first choice, unless another does clearly better. None if there is no way to win."""
        state, planner = self._new_game(0, None), self._planners[0]
        while not state.is_over() and state.phase_name() == "setup":
            state.apply(self._bots[state.to_move()].choose())
        planner.forget()
        planner.replan(state)
        ways = itineraries(planner.ways, planner.task.domain)
        best = ways[0] if ways else None
        rivals = ways[1:_MOST_WAYS]
        for place, way in enumerate(rivals):
            if self._is_better(way, best, len(rivals) - place):
                best = way
        return best
