"""What a policy plays by in one game: its side's weights, each moved a little, so that no two games share a script."""

from collections.abc import Mapping
from typing import Final, final

from mypy_extensions import i64

from engine.core.runtime.chance import derive
from engine.core.search.network import Network
from engine.stealers.rules.board import NONE

# What the Marines are about. Both sides may weigh things differently in each: `hold.life` then replaces `life`.
MARCH: Final[i64] = 0  # they have somewhere to go
HOLD: Final[i64] = 1  # they need only hold out
HUNT: Final[i64] = 2  # they need kills
CARRY: Final[i64] = 3  # they fetch an object, or carry it
STANCES: Final = ("march", "hold", "hunt", "carry")

USUAL_SPREAD: Final[i64] = 20  # percent of each weight's step


@final
class WeightRange:
    def __init__(self, value: i64, low: i64, high: i64, step: i64) -> None:
        self.value = value
        self.low = low
        self.high = high
        self.step = step


@final
class WeightTable:
    """One side's table, as each stance reads it, and its networks by the decision that each is for."""

    def __init__(self, weights: dict[str, WeightRange], networks: Mapping[str, Network]) -> None:
        by_stance = [dict(weights) for _ in STANCES]
        for name, weight in weights.items():
            stance, _, shared = name.partition(".")
            if shared:
                by_stance[STANCES.index(stance)][shared] = weight
        self.by_stance = by_stance
        self.networks = networks


@final
class WeightDraw:
    """Each weight, up to `spread` percent of its step from its value in the table."""

    def __init__(self, table: WeightTable, stance: i64, seed: i64, spread: i64) -> None:
        self._weights = table.by_stance[stance]
        self._seed = seed
        self._spread = spread
        self._drawn: i64 = 0

    def take(self, name: str) -> i64:
        weight = self._weights[name]
        self._drawn += 1
        percent = derive(self._seed, self._drawn) % (2 * self._spread + 1) - self._spread
        return min(max(weight.value + (weight.step * percent + 50) // 100, weight.low), weight.high)


@final
class Style:
    """`seed` and `spread` stand for the weights. The rest is for `expert`, which overrules the policy."""

    def __init__(self, table: WeightTable, seed: i64, spread: i64) -> None:
        self.table = table
        self.seed = seed
        self.spread = spread
        self.whims = seed  # settles close choices
        self.daring: i64 = 100  # percent
        self.entry: i64 = NONE  # where every new blip goes
        self.zeal: i64 = NONE  # percent, in place of the Stealers' own
        self.makes_for: i64 = NONE  # likewise
        self.ground: i64 = NONE  # in place of the Marines' own choice: 0 to stay, or a strongpoint counted from 1

    def draw(self, stance: i64) -> WeightDraw:
        return WeightDraw(self.table, stance, self.seed, self.spread)

    def comes_up(self, percent: i64, which: i64) -> bool:
        """A choice that is made once for the style. `which` tells its choices apart."""
        return derive(self.seed, -1 - which) % 100 < percent

    def clone(self) -> "Style":
        twin = Style(self.table, self.seed, self.spread)
        twin.whims, twin.daring, twin.entry, twin.zeal = self.whims, self.daring, self.entry, self.zeal
        twin.makes_for, twin.ground = self.makes_for, self.ground
        return twin
