"""The two kinds of network, once they are trained."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emotion_decision.documents.stored import indices_below, numbers
from emotion_decision.roles.inputs import Matrix

Indices = NDArray[np.int64]

MOST_LAYERS = 8
SHARPNESS = 4.0
"""Turns an output neuron's values, which lie between −2 and 2, into chances."""


def softmax(scores: Matrix) -> Matrix:
    """Along the last axis."""
    weights: Matrix = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)  # type: ignore[no-any-return]


class Perceptron(NamedTuple):
    """Its hidden neurons are tanh."""

    weights: list[Matrix]
    biases: list[Matrix]

    def chances(self, inputs: Matrix) -> Matrix:
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            inputs = np.tanh(inputs @ weights + biases)
        return softmax(inputs @ self.weights[-1] + self.biases[-1])

    @classmethod
    def stored(cls, stored: Any, width: int, decisions: int) -> "Perceptron":
        network = cls([], [])
        for weights, biases in zip(stored["weights"], stored["biases"], strict=True):
            network.weights.append(numbers(weights, width, None))
            width = network.weights[-1].shape[1]
            network.biases.append(numbers(biases, width))
        if width != decisions or not 0 < len(network.weights) <= MOST_LAYERS:
            raise ValueError("its layers do not lead to its decisions")
        return network


class Grids(NamedTuple):
    """How each hidden neuron of an influence network turns its few inputs into a state."""

    watched: Indices  # [neuron, axis]: an input
    origins: Matrix  # [neuron, axis]
    steps: Matrix  # [neuron, axis]: the width of a division
    divisions: int

    def states(self, inputs: Matrix) -> Indices:
        """Return [situation, neuron]."""
        levels = ((inputs[:, self.watched] - self.origins) / self.steps).clip(0, self.divisions - 1)
        return levels.astype(np.int64) @ self.divisions ** np.arange(self.watched.shape[1])


class InfluenceNetwork(NamedTuple):
    """Hidden neurons propose decisions. Each decision's output neuron weighs its share of them."""

    watched: Indices
    origins: Matrix
    steps: Matrix
    divisions: int
    proposals: Indices  # [neuron, state]: each one's own activation function
    verdicts: Matrix  # [decision, level of its share]: what firing is worth over staying silent

    def chances(self, inputs: Matrix) -> Matrix:
        states = Grids(*self[:4]).states(inputs)
        decisions, levels = self.verdicts.shape
        shares = shares_of(self.proposals[np.arange(len(self.proposals)), states], decisions)
        verdicts = self.verdicts[np.arange(decisions), level_of(shares, levels)]
        return softmax(SHARPNESS * (verdicts + shares / levels))  # which settles a tie

    @classmethod
    def stored(cls, stored: Any, width: int, decisions: int) -> "InfluenceNetwork":
        watched = indices_below(width, stored["watched"], None, None)
        origins, steps = (numbers(stored[key], *watched.shape) for key in ("origins", "steps"))
        divisions = int(indices_below(1000, stored["divisions"]))
        states = divisions ** watched.shape[1]
        if divisions < 2 or (steps < 1e-30).any():
            raise ValueError("its divisions have no width")
        proposals = indices_below(decisions, stored["proposals"], len(watched), states)
        verdicts = numbers(stored["verdicts"], decisions, None)
        return cls(watched, origins, steps, divisions, proposals, verdicts)


def shares_of(proposed: Indices, decisions: int) -> Matrix:
    """Turn [situation, neuron] into [situation, decision]."""
    situations, neurons = proposed.shape
    slots = (np.arange(situations)[:, np.newaxis] * decisions + proposed).ravel()
    shares: Matrix = np.bincount(slots, minlength=situations * decisions) / neurons
    return shares.reshape(-1, decisions)


def level_of(shares: Matrix, levels: int) -> Indices:
    nearest: Indices = np.rint(shares * (levels - 1)).astype(np.int64)
    return nearest


Network = Perceptron | InfluenceNetwork

MODELS: dict[str, type[Network]] = {"backprop": Perceptron, "influence": InfluenceNetwork}
