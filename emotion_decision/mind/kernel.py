"""Marks the functions that batch work may compile, without importing the compiler."""

from collections.abc import Callable, Mapping
from functools import singledispatch
from typing import Any, Final, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

NONE: Final = -1
"""In place of an index: no drive, no object, no room, nobody."""

KERNELS: list[Callable[..., Any]] = []
DISPATCHERS: list[Any] = []

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Declare that `function` keeps to Numba's subset of Python and allocates no array."""
    KERNELS.append(function)
    return function


def by_learner(versions: Mapping[type, Any]) -> Callable[[Any], Any]:
    """Declare a kernel that has other `versions` for some types of its first argument."""

    def declare(default: Callable[..., Any]) -> Any:
        dispatcher = singledispatch(kernel(default))
        for kind, version in versions.items():
            dispatcher.register(kind, version)
        DISPATCHERS.append(dispatcher)
        return dispatcher

    return declare


@kernel
def any_of(flags: Flags) -> bool:
    for flag in flags:  # noqa: SIM110 - Numba has no generator expressions
        if flag:
            return True
    return False


@kernel
def total(values: Floats) -> float:
    """NumPy and Numba sum in different orders, which would round differently."""
    so_far = 0.0
    for value in values:
        so_far += value
    return so_far


@kernel
def draw(weights: Floats, rng: np.random.Generator) -> int:
    """Return an index at random, in proportion to its weight."""
    left = rng.random() * total(weights)
    drawn = NONE
    for index in range(len(weights)):
        if weights[index] > 0:
            drawn = index
            left -= weights[index]
            if left < 0:
                break
    return drawn
