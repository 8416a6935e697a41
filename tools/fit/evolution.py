"""An evolution strategy with mirrored sampling and Adam (Salimans and others, 2017).

A game's result is mostly dice. Methods that rank candidates, such as CMA-ES, need hundreds of games for each; this one
averages a gradient over many candidates that play a few games each.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.core.weights import Weight

Vector = NDArray[np.float64]

_MOMENTUM = 0.7
_MEMORY = 0.99


class EvolutionStrategy:
    def __init__(self, table: Sequence[Weight]) -> None:
        self._names = [weight.name for weight in table]
        columns = [(weight.value, weight.low, weight.high, weight.step) for weight in table]
        self._mean, self._low, self._high, self._step = np.array(columns, dtype=np.float64).T
        self._gradient = np.zeros(len(table))
        self._square = 0.0
        self._updates = 0

    def _named(self, values: Vector) -> dict[str, int]:
        whole = np.rint(np.clip(values, self._low, self._high)).astype(int).tolist()
        return dict(zip(self._names, whole, strict=True))

    def weights(self) -> dict[str, int]:
        return self._named(self._mean)

    def mirrored(self, noise: Vector) -> list[dict[str, int]]:
        return [self._named(self._mean + sign * self._step * noise) for sign in (1, -1)]

    def update(self, noise: Vector, advantages: Vector, rate: float) -> None:
        """`advantages` says, for each row of `noise`, how much better the first of its pair scored than the second."""
        gradient = advantages @ noise / len(advantages)
        self._updates += 1
        self._gradient = _MOMENTUM * self._gradient + (1 - _MOMENTUM) * gradient
        self._square = _MEMORY * self._square + (1 - _MEMORY) * float(np.mean(gradient**2))
        if self._square > 0:
            scale = (1 - _MOMENTUM**self._updates) * np.sqrt(self._square / (1 - _MEMORY**self._updates))
            self._mean = np.clip(self._mean + rate * self._step * self._gradient / scale, self._low, self._high)
