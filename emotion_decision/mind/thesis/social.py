"""What an action toward another robot is worth, given that the other replies."""

from typing import Final

from emotion_decision.mind.kernel import Floats, kernel

PLAIN_Q, FRIEND_Q, FOE_Q, AVERAGE_Q = range(4)
SOCIAL_ALGORITHMS: Final = {
    "q": PLAIN_Q,
    "friend": FRIEND_Q,
    "foe": FOE_Q,
    "average": AVERAGE_Q,
    "influence": PLAIN_Q,  # to which the others' opinions are added
}


@kernel
def action_value(algorithm: int, by_reply: Floats) -> float:
    """Return the max [6.20], the min [6.22] or the mean [6.24] of Q(s, a1, a2) over a2."""
    best, worst, total = by_reply[0], by_reply[0], 0.0
    for value in by_reply:
        best, worst, total = max(best, value), min(worst, value), total + value
    if algorithm == AVERAGE_Q:
        return float(total / len(by_reply))
    return float(best if algorithm == FRIEND_Q else worst)
