"""IVQ-learning, in which robots praise and protest each other's actions (Valdivia, 2018)."""

from typing import Any, NamedTuple

from emotion_decision.mind.actions import GREET, Behaviour
from emotion_decision.mind.kernel import NONE, Floats, Ints, kernel, total


class Influence(NamedTuple):
    weight: Floats  # [robot]: beta
    seen: Floats  # [motivation, robot, action - GREET]; has no rows if no opinion counts
    about: Ints  # the robot and the action of the opinion formed in the last step, or NONE
    opinion: Floats  # one element


@kernel
def opinion_of(surprise: Any, habit: Any) -> Any:
    """Return OP: protest what is bad and usual, and praise what is good and rare.

    `surprise` is RV = r + V(s') - V(s), and `habit` is OI, the share of the times that the other
    has done this in such a state. Both are numbers, or arrays of them.
    """
    return surprise * ((surprise < 0) * habit + (surprise > 0) * (1 - habit))


@kernel
def has_an_opinion(influence: Influence, received: Behaviour) -> bool:
    return len(influence.seen) > 0 and received.action != NONE


@kernel
def form_opinion(
    influence: Influence, motivation: int, received: Behaviour, surprise: float
) -> None:
    seen = influence.seen[motivation, received.target]
    seen[received.action - GREET] += 1
    influence.about[0], influence.about[1] = received.target, received.action
    influence.opinion[0] = opinion_of(surprise, seen[received.action - GREET] / total(seen))
