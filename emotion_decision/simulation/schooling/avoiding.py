"""The avoider's Q-learning, with the source's reward, rates and exploration."""

import math
from typing import NamedTuple

import numpy as np

from emotion_decision.body.learned import avoider
from emotion_decision.body.learned.avoider import FORWARD
from emotion_decision.mind.kernel import Floats
from emotion_decision.mind.thesis.learning import updated_value
from emotion_decision.rooms.building import random_stream
from emotion_decision.simulation.rig import BASE
from emotion_decision.simulation.schooling.course import Course

ACTIONS = 10_000
ACTION_SECONDS, SPEED, TURN = 0.5, 0.5, math.radians(50)
PER_CHANGE, PER_METRE = (50, 100, 50), (5, 20, 5)
DISCOUNT, LAST_RATE, HALFWAY_VISITS, CURIOSITY = 0.5, 0.05, 8, 800

# By the source's reward alone it is best to spin in the open, and a collision costs nothing.
PROGRESS = 400
CLOSE_CALL, SAFE_GAP = -3000, 0.7


class Roaming(NamedTuple):
    collided: list[bool]  # in each action
    rewards: list[float]
    metres: float
    square_metres: int  # of the yard, that it has been in


def train(seed: int, actions: int = ACTIONS) -> tuple[Floats, Roaming]:
    values = np.zeros(avoider.SHAPE).tolist()
    roaming = _roam(
        values, Course.yard(random_stream(seed, "training"), BASE.radius), actions, learns=True
    )
    return _completed(np.array(values)), roaming


def _completed(values: Floats) -> Floats:
    """Where all is 2 m off, an action that was never tried takes its value in a like state."""
    levels = np.indices((avoider.LEVELS,) * 3).reshape(3, -1).T
    roomier = levels - levels[:, np.newaxis]
    unlike = np.where(roomier > 0, 100 * roomier, -roomier).sum(axis=-1, keepdims=True)
    alike = np.take_along_axis(values, np.where(values != 0, unlike, np.inf).argmin(axis=1), axis=0)
    return np.where(levels.min(axis=1, keepdims=True) >= 2, alike, values)


def examine(values: Floats, seed: int, actions: int = ACTIONS) -> Roaming:
    """Roam a yard that it has not seen, and learn no more."""
    return _roam(
        values.tolist(),
        Course.yard(random_stream(seed, "examination"), BASE.radius),
        actions,
        learns=False,
    )


def _roam(values: list[list[float]], course: Course, actions: int, *, learns: bool) -> Roaming:
    visits = np.zeros(avoider.SHAPE, int).tolist()
    collided, rewards, places = [], [], [course.pose.at]
    ranges, action = avoider.sense(course.seen()), FORWARD
    for _ in range(actions):
        own, tried = values[state := avoider.state_of(ranges)], visits[state]
        appeal = [value + learns * CURIOSITY / (n + 1) for value, n in zip(own, tried, strict=True)]
        action = avoider.best_action(appeal, action)
        collided.append(course.move(avoider.velocity_of(action, SPEED, TURN), ACTION_SECONDS))
        before, ranges = ranges, avoider.sense(course.seen())
        rewards.append(_reward(before, ranges, action))
        places.append(course.pose.at)
        if learns:
            rate = LAST_RATE + (1 - LAST_RATE) / (1 + (tried[action] / HALFWAY_VISITS) ** 2)
            future = max(values[avoider.state_of(ranges)])
            own[action] = updated_value(own[action], rewards[-1], future, rate, DISCOUNT)
            tried[action] += 1
    squares = {(math.floor(at.real), math.floor(at.imag)) for at in places}
    return Roaming(collided, rewards, float(np.abs(np.diff(places)).sum()), len(squares))


def _reward(before: list[float], after: list[float], action: int) -> float:
    sensors = zip(before, after, PER_CHANGE, PER_METRE, strict=True)
    reward = sum(change * (new - old) + metre * new for old, new, change, metre in sensors)
    if action == FORWARD:
        reward += CLOSE_CALL if after[1] < SAFE_GAP or min(after) < SAFE_GAP / 2 else PROGRESS
    return reward
