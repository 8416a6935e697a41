"""A neural network that ranks the options of one decision. It counts in whole numbers, so every machine plays alike.

It has one hidden layer of rectified linear units, and two groups of inputs: the situation, which is the same for all
options, and the option. Its output is added to the score that rules of thumb have given the option.
"""

from collections.abc import Mapping, Sequence
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream

# Each input's weight in every unit, by name, and the rows `BIAS` and `OUTPUT`. An input with no row is ignored.
Network = Mapping[str, Sequence[int]]
BIAS: Final = "bias"
OUTPUT: Final = "output"

LARGEST_INPUT: Final[i64] = 63
OUTPUT_SHIFT: Final[i64] = 16
# Three units share a 64-bit word, so that one multiplication serves them all. No unit's sum may reach `LARGEST_SUM`.
_UNITS_A_WORD: Final[i64] = 3
_BITS: Final[i64] = 21
LARGEST_SUM: Final[i64] = 1 << 20
_WORDS_A_BLOCK: Final[i64] = 4  # so a network has a multiple of 12 units


def _packed(row: Sequence[int]) -> vec[i64]:
    words = vec[i64]([0] * (len(row) // _UNITS_A_WORD))
    for unit in range(i64(len(row))):
        words[unit // _UNITS_A_WORD] += i64(row[unit]) << (unit % _UNITS_A_WORD * _BITS)
    return words


@final
class Inputs:
    """One group. It learns their names and order the first time that they are put."""

    def __init__(self, network: Network) -> None:
        self.names: list[str] = []
        self.values = vec[i64]()
        self._network = network
        self._count: i64 = 0
        self._rows = vec[i64]()  # packed, one after another
        self._used = vec[i64]()  # the inputs that are not 0, which are about half

    def put(self, name: str, value: i64) -> None:
        if self._count == len(self.values):
            self._add(name)
        self.values[self._count] = value
        self._count += 1

    def _add(self, name: str) -> None:
        self.names.append(name)
        self.values, self._used = append(self.values, 0), append(self._used, 0)
        self._rows = extend(self._rows, _packed(self._network.get(name, [0] * len(self._network[BIAS]))))

    def weigh(self, start: vec[i64], sums: vec[i64]) -> None:
        """Once all have been put."""
        values, used, rows, words = self.values, self._used, self._rows, len(sums)
        self._count = count = i64(0)
        for index in range(len(values)):
            values[index] = max(-LARGEST_INPUT, min(values[index], LARGEST_INPUT))
            used[count] = index
            count += i64(values[index] != 0)
        for word in range(0, words, _WORDS_A_BLOCK):
            first, second, third, fourth = start[word], start[word + 1], start[word + 2], start[word + 3]
            for index in range(count):
                value, place = values[used[index]], used[index] * words + word
                first += rows[place] * value
                second += rows[place + 1] * value
                third += rows[place + 2] * value
                fourth += rows[place + 3] * value
            sums[word], sums[word + 1], sums[word + 2], sums[word + 3] = first, second, third, fourth


@final
class Trajectory:
    """The decisions of some games, for learning from. Each score is moved by one of `noise`, so as to explore."""

    def __init__(self, noise: list[int], seed: i64) -> None:
        self.noise = vec[i64](noise)
        self.stream = Stream(seed)
        self.decisions = vec[i64]()  # for each: the turn, the number of options, the one chosen, and the situation
        self.options = vec[i64]()  # for each: its score by rules of thumb, and its inputs


@final
class Ranker:
    """Put the `situation` and `begin`; put each `option` and `offer` it; then `choose`."""

    def __init__(self, network: Network) -> None:
        # Lifting each sum keeps it above 0, so that it borrows nothing from its neighbour in the word.
        biases = _packed([bias + int(LARGEST_SUM) for bias in network[BIAS]])
        self.situation = Inputs(network)
        self.option = Inputs(network)
        self.trajectory: Trajectory | None = None
        self._biases = biases
        self._outputs = vec[i64](network[OUTPUT])
        self._shared = biases[:]
        self._sums = biases[:]
        self._offered: i64 = 0
        self._chosen: i64 = 0
        self._best: i64 = 0

    def begin(self) -> None:
        self.situation.weigh(self._biases, self._shared)
        self._offered = 0

    def value(self) -> i64:
        """After `begin`, for a network that judges a situation alone."""
        return self._output(self._shared)

    def _output(self, sums: vec[i64]) -> i64:
        outputs = self._outputs
        output: i64 = 0
        for word in range(len(sums)):
            for place in range(_UNITS_A_WORD):
                unit = ((sums[word] >> (place * _BITS)) & ((1 << _BITS) - 1)) - LARGEST_SUM
                output += max(unit, 0) * outputs[word * _UNITS_A_WORD + place]
        return output >> OUTPUT_SHIFT

    def offer(self, prior: i64) -> None:
        self.option.weigh(self._shared, self._sums)
        score, trajectory = prior + self._output(self._sums), self.trajectory
        if trajectory is not None:
            score += trajectory.noise[trajectory.stream.below(len(trajectory.noise))]
            trajectory.options = extend(append(trajectory.options, prior), self.option.values)
        if self._offered == 0 or score > self._best:
            self._chosen, self._best = self._offered, score
        self._offered += 1

    def choose(self, turn: i64) -> i64:
        """The place of the best among those offered."""
        trajectory = self.trajectory
        if trajectory is not None:
            heading = vec[i64]([turn, self._offered, self._chosen])
            trajectory.decisions = extend(extend(trajectory.decisions, heading), self.situation.values)
        return self._chosen
