"""Emotions that last, and tastes that change with experience (thesis, section 11.4)."""

import math
from typing import Final, NamedTuple

from emotion_decision.mind.actions import GREET, HIT, USE, Behaviour
from emotion_decision.mind.kernel import NONE, Floats, kernel
from emotion_decision.mind.motivation import Motives
from emotion_decision.mind.situation import Situation

JOY, SURPRISE, REWARD_TOTAL = range(3)
"""The entries of `Feelings.state`."""

STRONG_FEELING: Final = 4.0
"""In wellbeing."""
FULL_LIKING: Final = 2.0
WEIGHT_RANGE: Final = 3.0
"""An adapted weight stays within this factor of the one that the robot was born with."""


class Temperament(NamedTuple):
    """Each part is off at 0. An emotion's number is the steps in which it fades to a third."""

    mood: float
    sway: float  # of the mood, over daring and exploration
    surprise: float
    anger: float
    liking: float  # a learning rate
    adaptation: float  # of the weights; another


class Feelings(NamedTuple):
    temperament: Temperament
    state: Floats
    anger: Floats  # [robot]
    level: Floats  # [drive]: a step ago
    inborn_weight: Floats


@kernel
def mood(feelings: Feelings) -> float:
    """Return recent happiness less recent sadness, from -1 to 1."""
    joy = feelings.state[JOY]
    return float(joy / (abs(joy) + STRONG_FEELING))


@kernel
def startle(feelings: Feelings, surprise: float) -> None:
    if feelings.temperament.surprise > 0:
        feelings.state[SURPRISE] = max(feelings.state[SURPRISE], surprise)


@kernel
def grudge(feelings: Feelings, action: int, target: int) -> float:
    """Return what anger takes off an action's value: it spoils all dealings but a blow."""
    return float(feelings.anger[target]) if action >= GREET and action != HIT else 0.0


@kernel
def feel(
    feelings: Feelings, motives: Motives, done: Behaviour, now: Situation, known: bool
) -> None:
    """Take in the last step, unless what it brought is not `known`."""
    temperament, state = feelings.temperament, feelings.state
    if known:
        reward = now.reward_total - state[REWARD_TOTAL]
        if temperament.mood > 0:
            state[JOY] = state[JOY] * math.exp(-now.steps / temperament.mood) + reward
        if temperament.surprise > 0:
            state[SURPRISE] *= math.exp(-now.steps / temperament.surprise)
        if temperament.anger > 0:
            _blame(feelings, motives, now)
        if temperament.liking > 0 and done.action == USE and not now.failed:
            _learn_liking(feelings, motives, done.target, now)
        if temperament.adaptation > 0:
            _adapt_weights(feelings, motives, now)
    state[REWARD_TOTAL] = now.reward_total
    for drive in range(len(now.level)):
        feelings.level[drive] = now.level[drive]


@kernel
def _blame(feelings: Feelings, motives: Motives, now: Situation) -> None:
    fading = math.exp(-now.steps / feelings.temperament.anger)
    for robot in range(len(feelings.anger)):
        feelings.anger[robot] *= fading
    if now.received.action != NONE:
        for drive in range(len(now.level)):
            rise = now.level[drive] - feelings.level[drive]
            # A drive's own growth in a step is far less than this.
            if rise > STRONG_FEELING / 8 and not motives.is_fear[drive]:
                feelings.anger[now.received.target] += motives.weight[drive] * rise


@kernel
def _learn_liking(feelings: Feelings, motives: Motives, item: int, now: Situation) -> None:
    """An object is liked for the share of a need that it takes away."""
    for drive in range(len(now.level)):
        if feelings.level[drive] > 0 and not motives.is_fear[drive]:
            pleasure = FULL_LIKING * max(0.0, 1 - now.level[drive] / feelings.level[drive])
            change = pleasure - motives.liking[drive, item]
            motives.liking[drive, item] += feelings.temperament.liking * change


@kernel
def _adapt_weights(feelings: Feelings, motives: Motives, now: Situation) -> None:
    """Weight shifts toward the needs that go unmet, and their sum stays as it was."""
    weight, inborn, mean = motives.weight, feelings.inborn_weight, 1e-9
    for level in now.level:
        mean += level / len(now.level)
    total, inborn_total = 1e-12, 0.0
    for drive in range(len(weight)):
        neglect = min(max((now.level[drive] + 1) / (mean + 1), 1 / WEIGHT_RANGE), WEIGHT_RANGE)
        rate = min(1.0, feelings.temperament.adaptation * now.steps)
        weight[drive] += rate * (inborn[drive] * neglect - weight[drive])
        total, inborn_total = total + weight[drive], inborn_total + inborn[drive]
    for drive in range(len(weight)):
        weight[drive] *= inborn_total / total
