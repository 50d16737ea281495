"""Boltzmann selection among behaviours."""

import math
from typing import Final

from emotion_decision.mind.kernel import Floats, kernel

LEAST_TEMPERATURE: Final = 1e-9


@kernel
def temperature(values: Floats, exploration: float) -> float:
    """Return T = delta * mean |Q| [7.21]. The thesis' signed mean can be negative."""
    total = 0.0
    for value in values:
        total += abs(value)
    return max(exploration * total / len(values), LEAST_TEMPERATURE)


@kernel
def boltzmann(values: Floats, exploration: float, weights: Floats) -> None:
    """Fill `weights` in proportion to exp(Q / T) [7.20]."""
    heat = temperature(values, exploration)
    best = values[0]
    for value in values:
        best = max(best, value)
    for index in range(len(values)):
        weights[index] = math.exp((values[index] - best) / heat)
