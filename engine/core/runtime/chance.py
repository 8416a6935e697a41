"""Random numbers that come out the same compiled and interpreted, and that a recording can force."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.errors import ImpossibleDraw

# Only compiled arithmetic wraps, so every sum and product is masked to what both can hold.
MASK: Final[i64] = 0x3FFF_FFFF_FFFF_FFFF
_STEP: Final[i64] = 0x1E37_79B9_7F4A_7C15
_FIRST: Final[i64] = 0x3F58_476D_1CE4_E5B9
_SECOND: Final[i64] = 0x14D0_49BB_1331_11EB

_DICE: Final[i64] = 1
_DRAWS: Final[i64] = 2
_BOTS: Final[i64] = 3


def _mix(bits: i64) -> i64:
    """SplitMix's finaliser, on 62 bits."""
    bits = ((bits ^ (bits >> 29)) * _FIRST) & MASK
    bits = ((bits ^ (bits >> 26)) * _SECOND) & MASK
    return bits ^ (bits >> 30)


def derive(seed: i64, index: i64) -> i64:
    """The seed of the `index`th independent stream under `seed`: a batch's game, a bot, a rollout."""
    return _mix((_mix(((seed & MASK) + _STEP) & MASK) + ((index * _STEP) & MASK)) & MASK)


def bot_seed(game_seed: i64, side: i64) -> i64:
    return derive(game_seed, _BOTS + side)


@final
class Stream:
    def __init__(self, seed: i64) -> None:
        self.position: i64 = seed & MASK

    def bits(self) -> i64:
        self.position = (self.position + _STEP) & MASK
        return _mix(self.position)

    def below(self, bound: i64) -> i64:
        """0 to `bound` - 1, for a bound under 2**22."""
        return ((self.bits() >> 22) * bound) >> 40


@final
class Script:
    """Results to force, then every result that came up: what a recording lists."""

    def __init__(self, results: list[int]) -> None:
        self.results = results
        self.used: i64 = 0

    def take(self, rolled: i64) -> i64:
        if self.used == len(self.results):
            self.results.append(rolled)
        self.used += 1
        return self.results[self.used - 1]

    def so_far(self) -> list[int]:
        return self.results[: self.used]

    def left(self) -> int:
        return len(self.results) - self.used

    def force(self, results: list[int]) -> None:
        """Make these the next results, in place of any that were forced before."""
        self.results = self.so_far() + results

    def clone(self) -> "Script":
        twin = Script(list(self.results))
        twin.used = self.used
        return twin


@final
class Chance:
    """A game's dice and draws.

    The streams advance under forced results too, so a resumed recording rolls on as the unbroken game would have.
    """

    def __init__(self, seed: i64) -> None:
        self.dice = Stream(derive(seed, _DICE))
        self.draws = Stream(derive(seed, _DRAWS))
        self.dice_script: Script | None = None
        self.draw_script: Script | None = None

    def roll(self) -> i64:
        rolled = 1 + self.dice.below(6)
        script = self.dice_script
        return rolled if script is None else script.take(rolled)

    def between(self, low: i64, high: i64) -> i64:
        """A draw from `low` to `high`, both included."""
        drawn = low + self.draws.below(high - low + 1)
        script = self.draw_script
        if script is not None:
            drawn = script.take(drawn)
            if drawn < low or drawn > high:
                raise ImpossibleDraw(f"draw {script.used} is {drawn}, but only {low} to {high} can come up there")
        return drawn

    def weighted(self, weights: vec[i64]) -> i64:
        """An index into `weights`, of which at least one is above 0."""
        total: i64 = 0
        for weight in weights:
            total += weight
        ticket = self.draws.below(total)
        drawn: i64 = 0
        while ticket >= weights[drawn]:
            ticket -= weights[drawn]
            drawn += 1
        script = self.draw_script
        if script is not None:
            drawn = script.take(drawn)
            if drawn < 0 or drawn >= len(weights) or weights[drawn] == 0:
                raise ImpossibleDraw(f"draw {script.used} is {drawn}, which cannot come up there")
        return drawn

    def clone(self) -> "Chance":
        twin = Chance(0)
        twin.dice.position = self.dice.position
        twin.draws.position = self.draws.position
        if self.dice_script is not None:
            twin.dice_script = self.dice_script.clone()
        if self.draw_script is not None:
            twin.draw_script = self.draw_script.clone()
        return twin


def scripted(seed: int, dice: list[int], draws: list[int]) -> Chance:
    """Chance that gives these results first, and remembers all that it gives."""
    chance = Chance(seed & int(MASK))
    chance.dice_script = Script(list(dice))
    chance.draw_script = Script(list(draws))
    return chance
