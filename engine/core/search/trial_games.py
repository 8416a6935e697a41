"""Trial games, and the test that says when two preferences have played enough of them."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.ways import Preference
from engine.core.runtime.chance import Chance, bot_seed
from engine.core.runtime.state import Bot, State

_INDIFFERENCE: Final = 5  # points of win rate
_CONFIDENCE: Final = 250  # hundredths of a standard error
_LONGEST_GAME: Final[i64] = 15_000  # moves

Outcome = tuple[int, int]  # the winner, and how many moves the game had
Outcomes = dict[Preference, dict[int, Outcome]]  # by seed


@final
class SequentialTest:
    """Of a rival against the best so far, on the same seeds, with an indifference zone.

    It ends when the one behind can hardly be better by more than that zone, so only a close and even match is long.
    """

    def __init__(self, side: int) -> None:
        self._side = side
        self.games = 0
        self.lead = 0  # the rival's, in games won
        self._splits = 1  # the seeds on which just one of them won, and one more lest a few games seem certain
        self.are_alike = True  # every game has gone the same way for both

    def add(self, rival: Outcome, best: Outcome) -> None:
        gain = int(rival[0] == self._side) - int(best[0] == self._side)
        self.games += 1
        self.lead += gain
        self._splits += abs(gain)
        self.are_alike = self.are_alike and rival == best

    def is_over(self) -> bool:
        """The lead's variance is about the splits. Whole numbers give the same answer on every machine."""
        return (100 * abs(self.lead) + _INDIFFERENCE * self.games) ** 2 > _CONFIDENCE**2 * self._splits


@final
class TrialGames:
    """A bot and its planner for each side that decides. They are for these games alone."""

    def __init__(self, bots: list[Bot], planners: list[Planner], start: Callable[[Chance], State]) -> None:
        self._bots = bots
        self._planners = planners
        self._start = start
        self.has_enemy = len(bots) > 1

    def _new_game(self, seed: i64, preference: Preference) -> State:
        state = self._start(Chance(seed)).resample(0, seed)
        for side in range(len(self._bots)):
            self._planners[side].preferred = preference
            self._bots[side].sit(state.seat(side), bot_seed(seed, side))
        return state

    def play(self, seed: i64, preference: Preference) -> Outcome:
        state, moves = self._new_game(seed, preference), i64(0)
        while not state.is_over() and moves < _LONGEST_GAME:
            state.apply(self._bots[state.to_move()].choose())
            moves += 1
        return int(state.winner), int(moves)

    def first_plan(self, preference: Preference) -> Planner:
        """The first side's, once it is set up. The next game changes it."""
        state, planner = self._new_game(0, preference), self._planners[0]
        while not state.is_over() and state.phase_name() == "setup":
            state.apply(self._bots[state.to_move()].choose())
        planner.forget()
        planner.replan(state)
        return planner
