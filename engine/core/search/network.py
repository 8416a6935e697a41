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


def _add_row(sums: vec[i32], row: vec[i16], times: i16) -> None:
    assert len(sums) == UNITS and len(row) == UNITS
    for unit in range(UNITS):
        sums[unit] += i32(i64(row[unit]) * i64(times))


@final
class Inputs:
    """One group. It learns their names and order the first time that they are put."""

    def __init__(self, network: Network) -> None:
        self.names: Final[list[str]] = []
        self.values = vec[i64]()  # as last weighed
        self._network = network
        self._rows = vec[vec[i16]]()
        self._fresh: Final = vec[i64]([0] * _MOST_INPUTS)
        self._changed: Final = vec[i64]([0] * _MOST_INPUTS)
        self._count: i64 = 0

    def put(self, name: str, value: i64) -> None:
        if self._count == len(self.names):
            self.names.append(name)
        self._fresh[self._count] = value
        self._count += 1

    def weigh(self, sums: vec[i32]) -> None:
        """Once all have been put. Most are as they were last time, so only the differences are added to `sums`."""
        if len(self.values) == 0:
            self.values = vec[i64]([0] * len(self.names))
            self._rows = vec[vec[i16]]([vec[i16](self._network.get(name, [0] * UNITS)) for name in self.names])
        values, fresh, changed, rows = self.values, self._fresh, self._changed, self._rows
        self._count = count = i64(0)
        for index in range(len(values)):
            changed[count] = index
            count += i64(fresh[index] != values[index])
        for place in range(count):
            index = changed[place]
            value = max(-LARGEST_INPUT, min(fresh[index], LARGEST_INPUT))
            _add_row(sums, rows[index], i16(value - values[index]))
            values[index] = value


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
        self.situation: Final = Inputs(network)
        self.option: Final = Inputs(network)
        self.trajectory: Trajectory | None = None
        self._outputs: Final = vec[i64](network[OUTPUT])
        self._sums: Final = vec[i32](network[BIAS])
        self._offered: i64 = 0
        self._chosen: i64 = 0
        self._best: i64 = 0

    def begin(self) -> None:
        self.situation.weigh(self._sums)
        self._offered = 0

    def value(self) -> i64:
        """The output. A network that judges a situation alone needs only `begin` before it."""
        sums, outputs = self._sums, self._outputs
        assert len(sums) == UNITS and len(outputs) == UNITS
        output: i64 = 0
        for unit in range(UNITS):
            output += max(i64(sums[unit]), 0) * outputs[unit]
        return output >> OUTPUT_SHIFT

    def offer(self, prior: i64) -> None:
        self.option.weigh(self._sums)
        score, trajectory = prior + self.value(), self.trajectory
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
