"""The networks as they are learnt: in floating point, with whitened inputs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.core.search.network import BIAS, LARGEST_INPUT, LARGEST_SUM, OUTPUT, OUTPUT_SHIFT, Network

Array = NDArray[np.float32]
Parameters = dict[str, Array]

_LEAST_DEVIATION = 0.4  # or an input that is nearly always the same would count for too much when it is not
_DAMPING = 0.1
_WEIGHTS_TO_OUTPUT = np.float32(3)
_MOMENTUM = 0.9
_MEMORY = 0.999


@dataclass(frozen=True)
class Scale:
    """Whitens the named inputs, since gradient descent is slow on those that are correlated."""

    names: Sequence[str]
    mean: Array
    matrix: Array
    varies: NDArray[np.bool_]

    @classmethod
    def of(cls, names: Sequence[str], samples: Array) -> "Scale":
        mean, deviation = samples.mean(0, float), np.maximum(samples.std(0, float), _LEAST_DEVIATION)
        variances, axes = np.linalg.eigh(np.cov((samples - mean) / deviation, rowvar=False))
        matrix = axes / np.sqrt(variances + _DAMPING) @ axes.T / deviation[:, None]
        return cls(names, mean.astype(np.float32), matrix.astype(np.float32), np.ptp(samples, 0) > 0)

    def __add__(self, other: "Scale") -> "Scale":
        corner = np.zeros((len(self.names), len(other.names)), np.float32)
        matrix = np.block([[self.matrix, corner], [corner.T, other.matrix]])
        names, mean = [*self.names, *other.names], np.append(self.mean, other.mean)
        return Scale(names, mean, matrix, np.append(self.varies, other.varies))

    def __call__(self, samples: Array) -> Array:
        return (samples - self.mean) @ self.matrix


def untrained(scale: Scale, units: int, random: np.random.Generator) -> Parameters:
    """Its output is always 0. An input that never varies starts with no weight, or it would keep a random one."""
    inputs = len(scale.names)
    weights = random.standard_normal((inputs, units), np.float32) / np.float32(inputs**0.5) * scale.varies[:, None]
    return {"weights": weights, BIAS: np.zeros(units, np.float32), OUTPUT: np.zeros(units, np.float32)}


def gradient(layer: Parameters, inputs: Array, units: Array, slopes: Array) -> tuple[Parameters, Array]:
    """Backpropagation, from the slope at each sample's output. Also returns the slopes at the units' sums."""
    sums = np.outer(slopes, layer[OUTPUT]) * (units > 0)
    return {"weights": inputs.T @ sums, BIAS: sums.sum(0), OUTPUT: slopes @ units}, sums


def in_whole_numbers(layer: Parameters, scale: Scale, points: float) -> Network:
    """An output of 1 becomes so many `points`. Each unit is as exact as the room for its sum allows."""
    weights = scale.matrix.astype(float) @ layer["weights"]
    bias = layer[BIAS] - scale.mean @ weights
    largest = np.abs(weights).sum(0) * int(LARGEST_INPUT) + np.abs(bias)
    factor = (int(LARGEST_SUM) - len(weights) * int(LARGEST_INPUT)) / largest
    output = layer[OUTPUT] * points * 2 ** int(OUTPUT_SHIFT) / factor
    rows = np.rint([*(weights * factor), bias * factor, output]).astype(int).tolist()
    return dict(zip([*scale.names, BIAS, OUTPUT], rows, strict=True))


def from_whole_numbers(network: Network, scale: Scale, points: float) -> Parameters:
    unknown = [0] * len(network[OUTPUT])
    weights = np.array([network.get(name, unknown) for name in scale.names], np.float32)
    whitened = np.linalg.solve(scale.matrix, weights)
    # A unit can be scaled either way. Its weights learn best when they are a few times as large as its output.
    output = np.array(network[OUTPUT], np.float32) / np.float32(points * 2 ** int(OUTPUT_SHIFT))
    factor = np.sqrt(np.linalg.norm(whitened, axis=0) / np.maximum(np.abs(output), 1e-9)) / _WEIGHTS_TO_OUTPUT
    bias = np.array(network[BIAS], np.float32) + scale.mean @ weights
    return {"weights": whitened / factor, BIAS: bias / factor, OUTPUT: output * factor}


class Adam:
    """Kingma and Ba, 2015. It climbs the gradient."""

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters
        self._means = {name: np.zeros_like(each) for name, each in parameters.items()}
        self._squares = dict(self._means)
        self._steps = 0

    def step(self, gradients: Mapping[str, Array], rate: float) -> None:
        self._steps += 1
        rate *= (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        moved = {}
        for name, slope in gradients.items():
            mean = self._means[name] = _MOMENTUM * self._means[name] + (1 - _MOMENTUM) * slope
            square = self._squares[name] = _MEMORY * self._squares[name] + (1 - _MEMORY) * slope**2
            moved[name] = (self.parameters[name] + rate * mean / (np.sqrt(square) + 1e-8)).astype(np.float32)
        self.parameters = moved
