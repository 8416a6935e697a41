"""The best end of each sort for one piece's move, by rules of thumb. The network chooses among them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.stealers.exposure import SEEN, UNWATCHED
from engine.stealers.rules.board import NONE
from engine.stealers.rules.odds import ONE

STAYS: Final[i64] = 0  # on its square, or off the board
_HIDES: Final[i64] = 1
_HIDES_NEAR: Final[i64] = 2
_RISKS_A_SHOT: Final[i64] = 3
_SHOWS_ITSELF: Final[i64] = 4
_RUNS_UNDER_FIRE: Final[i64] = 5
ATTACKS_FRONT: Final[i64] = 6
ATTACKS_FLANK: Final[i64] = 7
WRECKS: Final[i64] = 8  # attacks an object or a locked door
CONVERTS: Final[i64] = 9
SORTS: Final[i64] = 10

UNLISTED: Final[i64] = -(1 << 60)
_STRIKING_DISTANCE: Final[i64] = 5


def sort_of_move(survival: i64, watch: i64, danger: i64, gap: i64) -> i64:
    if survival < ONE:
        return _RUNS_UNDER_FIRE
    if watch & SEEN:
        return _SHOWS_ITSELF
    if danger > 0:
        return _RISKS_A_SHOT
    return _HIDES_NEAR if gap <= _STRIKING_DISTANCE else _HIDES


@final
class Option:
    """Chances are in parts of `ONE`."""

    def __init__(self) -> None:
        self.square: i64 = NONE  # `NONE` for a lurker that stays out
        self.facing: i64 = NONE  # if it attacks from there
        self.gain: i64 = 0  # in hundredths of an AP
        self.spare: i64 = 0  # the AP that it has left there
        self.survival: i64 = 0  # of the way there
        self.watch: i64 = UNWATCHED
        self.kills: i64 = 0


@final
class Shortlist:
    def __init__(self) -> None:
        self.scores: Final = vec[i64]([UNLISTED] * SORTS)
        self.options: Final = vec[Option]([Option() for _ in range(SORTS)])

    def clear(self, sorts: i64) -> None:
        """The first so many."""
        for sort in range(sorts):
            self.scores[sort] = UNLISTED

    def admit(self, sort: i64, score: i64, square: i64, gain: i64) -> Option:
        """In place of the option of that sort. The caller fills in the rest."""
        option = self.options[sort]
        self.scores[sort] = score
        option.square, option.gain = square, gain
        option.facing, option.spare, option.survival, option.watch, option.kills = NONE, 0, ONE, UNWATCHED, 0
        return option

    def best(self) -> i64:
        """Its sort. Of equals, the first."""
        scores, best = self.scores, STAYS
        for sort in range(SORTS):
            if scores[sort] > scores[best]:
                best = sort
        return best

    def keep_as_conversion(self, sort: i64, bonus: i64) -> None:
        """The option is what a blip's first Stealer would do."""
        options = self.options
        options[CONVERTS], options[sort] = options[sort], options[CONVERTS]
        self.scores[CONVERTS] = self.scores[sort] + bonus
