"""A small neural network that scores options from their cues. Whole numbers keep every machine's games the same."""

import math
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.stealers.bots.atlas import filled
from engine.stealers.bots.siege.cues import NAMES

NEURONS: Final[i64] = 48
FULL: Final[i64] = 16  # the amount of a cue that simply holds
WEIGHT_ONE: Final[i64] = 128
HEAVIEST: Final[i64] = 4 * WEIGHT_ONE  # of a weight into a neuron
SCORE_ONE: Final[i64] = FULL * WEIGHT_ONE
VOICES: Final = "voices"  # the weights out of the neurons

# In a journal. Any other entry is a cue times 256, plus 128, plus its amount.
SCENE: Final[i64] = -1
OPTION: Final[i64] = -2
CHOSEN: Final[i64] = -3  # less the option's number

# Three neurons' sums share a word, which is three times as fast. A test checks that none can spill over.
_WORDS: Final[i64] = 16
_LANE_BITS: Final[i64] = 21
_LANE: Final[i64] = (1 << 21) - 1
_NAUGHT: Final[i64] = 1 << 20
_NAUGHTS: Final[i64] = (1 << 20) + (1 << 41) + (1 << 62)
_MOST: Final[i64] = 2 * FULL

# Added to scores, such noise makes the best of them a draw from their softmax.
_WHIMS: Final = 1024
_GUMBEL: Final = [round(-2048 * math.log(-math.log((rank + 0.5) / _WHIMS))) for rank in range(_WHIMS)]


def _packed(row: list[int]) -> list[int]:
    return [row[at] + (row[at + 1] << 21) + (row[at + 2] << 42) for at in range(0, int(NEURONS), 3)]


@final
class Instinct:
    """`weights` has a row for each cue: a weight into each neuron, and last one straight into the score."""

    def __init__(self, weights: dict[str, list[int]]) -> None:
        self.rows = vec[i64]([word for name in NAMES for word in _packed(weights[name])])
        self.direct = vec[i64]([weights[name][-1] for name in NAMES])
        self.voices = vec[i64](weights[VOICES])
        self.whims = vec[i64](_GUMBEL)


@final
class Judge:
    """Is told the scene's cues once, and then each option's."""

    def __init__(self, instinct: Instinct) -> None:
        self.instinct = instinct
        self.keeps_journal = False  # to learn from
        self.journal = vec[i64]()
        self._sums = filled(_WORDS, 0)
        self._scene = filled(_WORDS, 0)
        self._direct: i64 = 0

    def record(self, entry: i64) -> None:
        if self.keeps_journal:
            self.journal = append(self.journal, entry)

    def open_scene(self) -> None:
        self.record(SCENE)
        sums = self._sums
        for word in range(_WORDS):
            sums[word] = _NAUGHTS

    def close_scene(self) -> None:
        self._scene, self._sums = self._sums, self._scene

    def open_option(self) -> None:
        self.record(OPTION)
        sums, scene = self._sums, self._scene
        for word in range(_WORDS):
            sums[word] = scene[word]
        self._direct = 0

    def measure(self, cue: i64, amount: i64) -> None:
        if amount != 0:
            amount = max(-_MOST, min(amount, _MOST))
            self.record(cue * 256 + 128 + amount)
            sums, rows, first = self._sums, self.instinct.rows, cue * _WORDS
            for word in range(_WORDS):
                sums[word] += rows[first + word] * amount
            self._direct += self.instinct.direct[cue] * amount

    def note(self, cue: i64, holds: bool = True) -> None:
        if holds:
            self.measure(cue, FULL)

    def grade(self, cue: i64, level: i64, top: i64) -> None:
        self.measure(cue + max(i64(0), min(level, top)), FULL)

    def score(self, stream: Stream, whim: i64) -> i64:
        """Of the open option. With a `whim` of 100 it is as wayward as it was while it learnt."""
        sums, voices = self._sums, self.instinct.voices
        total: i64 = 0
        for word in range(_WORDS):
            lanes = sums[word]
            for neuron in range(word * 3, word * 3 + 3):
                total += max((lanes & _LANE) - _NAUGHT, i64(0)) * voices[neuron]
                lanes >>= _LANE_BITS
        return self._direct + total // WEIGHT_ONE + self.instinct.whims[stream.below(_WHIMS)] * whim // 100
