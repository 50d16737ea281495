"""What a role is told, and how that becomes a network's inputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emotion_decision.documents.spreadsheet import word
from emotion_decision.documents.stored import numbers

Matrix = NDArray[np.float64]

TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}


@dataclass(frozen=True)
class Quantity:
    """Beyond the range of the examples a network says anything, so values are held within it."""

    name: str
    low: float
    high: float
    mean: float
    scale: float

    width = 1

    def code(self, value: Any) -> float:
        number = float(TRUTH.get(word(value), value) if isinstance(value, str) else value)
        if np.isnan(number):
            raise ValueError
        return number

    def encode(self, codes: Matrix) -> Matrix:
        within: Matrix = codes.clip(self.low, self.high)[:, np.newaxis]
        return (within - self.mean) / self.scale


@dataclass(frozen=True)
class Category:
    """Each word has an input of its own. One that no example had sets none of them."""

    name: str
    words: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.words)

    def code(self, value: Any) -> float:
        return self.words.index(said) if (said := word(str(value))) in self.words else -1

    def encode(self, codes: Matrix) -> Matrix:
        return np.equal.outer(codes, np.arange(self.width)).astype(np.float64)


Input = Quantity | Category


def encode(inputs: Sequence[Input], codes: Matrix) -> Matrix:
    """`codes` has a row for each situation, and a number or a word's index for each input."""
    return np.hstack([each.encode(column) for each, column in zip(inputs, codes.T, strict=True)])


def stored_input(stored: Any) -> Input:
    (name,) = stored_words([stored["name"]])
    if "words" in stored:
        return Category(name, stored_words(stored["words"]))
    low, high, mean, scale = numbers(
        [stored[key] for key in ("low", "high", "mean", "scale")], 4
    ).tolist()
    if low > high or scale < 1e-30:
        raise ValueError(f"'{name}' has no range")
    return Quantity(name, low, high, mean, scale)


def stored_words(listed: Any) -> tuple[str, ...]:
    if not isinstance(listed, list) or not all(isinstance(each, str) for each in listed):
        raise ValueError("it has something else in place of a word")
    if not listed or len(set(listed)) < len(listed):
        raise ValueError("a list of words is empty, or has one twice")
    return tuple(listed)
