"""A neural network that ranks the options of one decision. It counts in whole numbers, so every machine plays alike.

It has one hidden layer of rectified linear units, and two groups of inputs: the situation, which is the same for all
options, and the option. Its output is added to the score that rules of thumb have given the option.
"""

from collections.abc import Mapping, Sequence
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i16, i32, i64

from engine.core.runtime.chance import Stream

# Each input's weight in every unit, by name, and the rows `BIAS` and `OUTPUT`. An input with no row is ignored.
Network = Mapping[str, Sequence[int]]
BIAS: Final = "bias"
OUTPUT: Final = "output"

LARGEST_INPUT: Final[i64] = 63
OUTPUT_SHIFT: Final[i64] = 16
UNITS: Final[i64] = 48  # the same in every network, since the C compiler vectorises only loops of a fixed length
LARGEST_SUM: Final[i64] = 1 << 20  # of a unit, which keeps its weights within 16 bits
_MOST_INPUTS: Final[i64] = 64  # in a group
_UNKNOWN: Final[i64] = -(1 << 29)  # the value of an input that was never put


def _add_row(sums: vec[i32], row: vec[i16], times: i16) -> None:
    assert len(sums) == UNITS and len(row) == UNITS
    for unit in range(UNITS):
        sums[unit] += i32(i64(row[unit]) * i64(times))


@final
class Inputs:
    """One group. It learns their names and order the first time that they are put.

    Most are as they were last time, so only the differences are added to `sums`. The last ones may be left out, and
    then keep their values.
    """

    def __init__(self, network: Network, sums: vec[i32]) -> None:
        self.names: Final[list[str]] = []
        self.count: i64 = 0  # of those put since the last offer
        self._network: Final = network
        self._sums: Final = sums
        self._rows = vec[vec[i16]]()
        self._values: Final = vec[i64]([_UNKNOWN] * _MOST_INPUTS)

    def put(self, name: str, value: i64) -> None:
        index = self.count
        self.count = index + 1
        if value != self._values[index]:
            self._change(index, name, value)

    def _change(self, index: i64, name: str, value: i64) -> None:
        old, value = self._values[index], max(-LARGEST_INPUT, min(value, LARGEST_INPUT))
        if old == _UNKNOWN:
            old = 0
            self._learn(name)
        self._values[index] = value
        _add_row(self._sums, self._rows[index], i16(value - old))

    def _learn(self, name: str) -> None:
        self.names.append(name)
        self._rows = append(self._rows, vec[i16](self._network.get(name, [0] * UNITS)))

    def values(self) -> vec[i64]:
        return self._values[: len(self.names)]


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
        self._sums: Final = vec[i32](network[BIAS])
        self._outputs: Final = vec[i32](network[OUTPUT])
        self.situation: Final = Inputs(network, self._sums)
        self.option: Final = Inputs(network, self._sums)
        self.trajectory: Trajectory | None = None
        self._offered: i64 = 0
        self._chosen: i64 = 0
        self._best: i64 = 0

    def begin(self) -> None:
        self.situation.count = self._offered = 0

    def value(self) -> i64:
        """The output. A network that judges a situation alone needs only `begin` before it."""
        sums, outputs = self._sums, self._outputs
        assert len(sums) == UNITS and len(outputs) == UNITS
        output: i64 = 0
        for unit in range(UNITS):
            output += i64(max(sums[unit], i32(0))) * i64(outputs[unit])
        return output >> OUTPUT_SHIFT

    def offer(self, prior: i64) -> None:
        self.option.count = 0
        score, trajectory = prior + self.value(), self.trajectory
        if trajectory is not None:
            score += trajectory.noise[trajectory.stream.below(len(trajectory.noise))]
            trajectory.options = extend(append(trajectory.options, prior), self.option.values())
        if self._offered == 0 or score > self._best:
            self._chosen, self._best = self._offered, score
        self._offered += 1

    def choose(self, turn: i64) -> i64:
        """The place of the best among those offered."""
        trajectory = self.trajectory
        if trajectory is not None:
            heading = vec[i64]([turn, self._offered, self._chosen])
            trajectory.decisions = extend(extend(trajectory.decisions, heading), self.situation.values())
        return self._chosen
