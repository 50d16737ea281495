"""Wellbeing, and the happiness and sadness that its changes bring."""

import math
from collections import deque
from typing import Final

from emotion_decision.mind.kernel import Floats, kernel
from emotion_decision.mind.motivation import Motives

IDEAL_WELLBEING: Final = 100.0
PIVOT: Final = 2.0


@kernel
def cost(motives: Motives, drive: int, level: float) -> float:
    """Return the wellbeing that a drive takes away. A curve meets the thesis' line at 2."""
    if motives.curvature != 1:
        level = PIVOT * math.pow(level / PIVOT, motives.curvature)
    return float(motives.weight[drive] * level)


@kernel
def wellbeing(motives: Motives, level: Floats) -> float:
    """Return Wb = 100 - sum(weight * D) [6.5]."""
    total = IDEAL_WELLBEING
    for drive in range(len(level)):
        total -= cost(motives, drive, level[drive])
    return total


@kernel
def fear(motives: Motives, level: Floats) -> float:
    """Return the wellbeing that fear takes away."""
    total = 0.0
    for drive in range(len(level)):
        if motives.is_fear[drive]:
            total += cost(motives, drive, level[drive])
    return total


def happiness(change: float) -> float:
    """Return the happiness that a change of wellbeing brings [6.7]."""
    return max(0.0, change)


def sadness(change: float) -> float:
    """Return the sadness that a change of wellbeing brings [6.7]."""
    return max(0.0, -change)


def passing_emotions(motives: Motives, level: Floats, change: float) -> dict[str, float]:
    """Return those that follow from the drives, and from the last step's change of wellbeing."""
    return {
        "happiness": happiness(change),
        "sadness": sadness(change),
        "fear": float(fear(motives, level)),
    }


class Appraisal:
    """Follows wellbeing that is sampled at any rate.

    The reward of a behaviour is a difference of `total`, so a lost sample loses no reward.
    """

    def __init__(self) -> None:
        self.total = 0.0
        self._wellbeing: float | None = None
        self._totals: deque[tuple[float, float]] = deque()

    def interrupt(self) -> None:
        """Leave the next change out, as it comes from a restart and not from anything done."""
        self._wellbeing = None
        self._totals.clear()

    def feel(self, step: float, wellbeing: float) -> float:
        """Take a sample at a time in steps, and return the change over the last step [6.6]."""
        if self._wellbeing is not None:
            self.total += wellbeing - self._wellbeing
        self._wellbeing = wellbeing
        if self._totals and self._totals[-1][0] == step:  # a paused clock must not fill memory
            self._totals.pop()
        self._totals.append((step, self.total))
        while len(self._totals) > 1 and self._totals[1][0] <= step - 1:
            self._totals.popleft()
        return self.total - self._total_at(step - 1)

    def _total_at(self, step: float) -> float:
        earlier, total = self._totals[0]
        if earlier >= step:
            return total
        later, next_total = self._totals[1]
        return total + (next_total - total) * (step - earlier) / (later - earlier)
