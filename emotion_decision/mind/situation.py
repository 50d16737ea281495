"""All that the learner is told."""

from typing import NamedTuple

from emotion_decision.mind.actions import Behaviour
from emotion_decision.mind.kernel import Flags, Floats


class Situation(NamedTuple):
    """What the robot senses and feels at the end of a step."""

    room: int
    beside: Flags  # [object]: in this room
    held: Flags  # [object]
    company: Flags  # [robot]: in this room, other than itself
    received: Behaviour  # in the last step, as it took effect; the target is who did it
    asked_by: int  # a robot whose request it turned down in the last step, or NONE
    level: Floats  # [drive], as measured
    motivation: int  # the dominant drive, or NONE
    wellbeing: float
    fear: float  # the wellbeing that it takes away
    reward_total: float  # all happiness less all sadness, from any fixed origin
    charge: float  # of the battery, 0..1
    charge_gain: float  # over the last step
    steps: float  # how long the last step took
    moves: float  # how far it went, in rooms
    failed: bool  # the body could not carry out the last step
