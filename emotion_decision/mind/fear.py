"""Fear of risky actions and of dangerous company, both learned from the worst that has happened."""

from typing import NamedTuple

from emotion_decision.mind.kernel import kernel


class Caution(NamedTuple):
    daring: float  # beta
    risky: float  # Lm
    dangerous: float  # L_fear


@kernel
def updated_worst(old: float, reward: float, future: float, discount: float) -> float:
    """Return Q_worst = min(Q_worst, r + gamma max Q_worst(s')) [6.26, 6.27]."""
    return min(old, reward + discount * future)


@kernel
def with_fear(caution: Caution, value: float, worst: float) -> float:
    """Return beta Q + (1 - beta) Q_worst for a risky action, and Q for any other [6.28]."""
    if worst > caution.risky:
        return value
    return caution.daring * value + (1 - caution.daring) * worst


@kernel
def is_dangerous(caution: Caution, worst_of_waiting: float) -> bool:
    """Tell whether a robot is to be feared for what it did unprovoked [6.31, 10.17]."""
    return worst_of_waiting < caution.dangerous
