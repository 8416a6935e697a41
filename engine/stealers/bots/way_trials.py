"""Finds by play which way to win suits the Marines, once for a mission. Both sides then expect them to take it."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.planner import Planner
from engine.core.runtime.chance import Chance, bot_seed
from engine.core.runtime.state import State
from engine.stealers.bots.goals.forces import position_of
from engine.stealers.bots.goals.rival_ways import Itinerary, itineraries
from engine.stealers.bots.standard import StandardBot
from engine.stealers.rules.tables import MARINES, STEALERS

# Wald's sequential test: a way is taken up, or given up, once its lead in games won reaches one of these.
_TAKEN_UP: Final[i64] = 8
_GIVEN_UP: Final[i64] = -4
_MOST_GAMES: Final[i64] = 120  # of each way
_MOST_MOVES: Final[i64] = 150_000  # in all, which take about a second
_MOST_WAYS: Final = 4


@final
class WayTrials:
    """`bots` are for these games alone, so that no real game leaves a trace in the answer."""

    def __init__(self, bots: list[StandardBot], start: Callable[[Chance], State]) -> None:
        self._bots = bots
        self._start = start
        self._moves: i64 = 0

    def _new_game(self, seed: i64, way: Itinerary | None) -> State:
        state = self._start(Chance(seed)).resample(MARINES, seed)
        for side in (MARINES, STEALERS):
            self._bots[side].preference = lambda: way
            self._bots[side].sit(state.seat(side), bot_seed(seed, side))
        return state

    def _wins(self, seed: i64, way: Itinerary | None) -> i64:
        state = self._new_game(seed, way)
        while not state.is_over() and self._moves < _MOST_MOVES:
            state.apply(self._bots[state.to_move()].choose())
            self._moves += 1
        return i64(state.winner == MARINES)

    def _is_better(self, way: Itinerary, best: Itinerary | None) -> bool:
        lead: i64 = 0
        for seed in range(_MOST_GAMES):
            lead += self._wins(seed, way) - self._wins(seed, best)
            if lead >= _TAKEN_UP or lead <= _GIVEN_UP or self._moves >= _MOST_MOVES:
                break
        return lead > _TAKEN_UP // 2

    def best(self) -> Itinerary | None:
        """The planner's first choice, unless another does clearly better. None if there is nothing to try."""
        state, knowledge = self._new_game(0, None), self._bots[MARINES].knowledge
        if not knowledge.roster.can_fight(position_of(state)):
            return None  # with no enemy, the planner's times are right
        while not state.is_over() and state.phase_name() == "setup":
            state.apply(self._bots[state.to_move()].choose())
        planner = Planner(knowledge.goals, MARINES)
        planner.replan(state)
        ways = itineraries(planner.ways)
        best = ways[0] if ways else None
        for way in ways[1:_MOST_WAYS]:
            if self._is_better(way, best):
                best = way
        return best
