"""What a robot can do [7.15-7.19]."""

from typing import Final, NamedTuple

from emotion_decision.mind.kernel import NONE

ACTIONS: Final = (
    "stay", "explore", "use", "take", "go_to", "greet", "wait", "hit", "steal", "give",
)  # fmt: skip
STAY, EXPLORE, USE, TAKE, GO_TO, GREET, WAIT, HIT, STEAL, GIVE = range(len(ACTIONS))
"""From `GREET` on, an action is social: its target is another robot, not an object."""


class Behaviour(NamedTuple):
    action: int
    target: int  # an object or another robot
    item: int  # the object that is stolen or given


NO_REPLY: Final = Behaviour(NONE, NONE, NONE)
"""What is received in a step without an interaction."""
