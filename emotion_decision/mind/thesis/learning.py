"""The Q-learning update, and the schedule of its parameters."""

from typing import NamedTuple

from emotion_decision.mind.kernel import Floats, kernel
from emotion_decision.mind.options import Options


class Schedule(NamedTuple):
    """Alpha and delta fall in a straight line over `steps`, then keep their last values."""

    steps: int
    rate: tuple[float, float]
    exploration: tuple[float, float]
    discount: float


@kernel
def scheduled(ends: tuple[float, float], age: int, steps: int) -> float:
    """Return a parameter's value for a robot that has lived `age` steps."""
    return ends[1] if age >= steps else ends[0] + (ends[1] - ends[0]) * age / steps


@kernel
def updated_value(old: float, reward: float, future: float, rate: float, discount: float) -> float:
    """Return Q = (1 - alpha) Q + alpha (r + gamma V) [6.13]."""
    return (1 - rate) * old + rate * (reward + discount * future)


@kernel
def worth(values: Floats, options: Options, count: int, without: int) -> float:
    """Return the sum, over things other than `without`, of the best value that each one offers.

    V(s') with its collateral effects [6.14, 6.15] is the worth of all things after an action less
    the worth, before it, of those that it was not aimed at. A thing that offers nothing is worth 0.
    """
    total, index = 0.0, 0
    while index < count:
        thing, best = options.thing[index], values[options.cell[index]]
        index += 1
        while index < count and options.thing[index] == thing:
            best = max(best, values[options.cell[index]])
            index += 1
        if thing != without:
            total += best
    return total


@kernel
def best_of(values: Floats, options: Options, count: int, thing: int) -> float:
    """Return the best value that one thing offers, or 0 if it offers nothing."""
    best, offered = 0.0, False
    for index in range(count):
        if options.thing[index] == thing:
            value = values[options.cell[index]]
            best, offered = max(best, value) if offered else value, True
    return best
