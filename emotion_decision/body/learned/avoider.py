"""Obstacle avoidance for a ground robot: 3 range sensors of 5 levels each, and 3 actions."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from emotion_decision.body.geometry import Base, Point, Points, Velocity
from emotion_decision.body.lidar import nearest_in_cones
from emotion_decision.body.navigation import head_for
from emotion_decision.mind.kernel import Floats

LEFT, RIGHT, FORWARD = range(3)
LEVELS = 5
"""A metre each, from under 1 m to over 4 m."""
SHAPE = (LEVELS**3, 3)
CONE = math.radians(60)

FORWARD_AFTER_A_TURN = 3
"""In scans, before it looks to the goal again. Otherwise it dithers at the edge of a cone."""
METRE_IN_RADII = 2.7
"""As a navigator it sees ranges on this scale, or no door would be wide enough for it."""


def sense(obstacles: Points) -> list[float]:
    """Return the ranges to the right, ahead and to the left."""
    return [min(found, LEVELS) for found in nearest_in_cones(obstacles, -CONE, CONE, 3)]


def state_of(ranges: Sequence[float]) -> int:
    right, ahead, left = (min(int(found), LEVELS - 1) for found in ranges)
    return (right * LEVELS + ahead) * LEVELS + left


def best_action(values: Sequence[float], last: int) -> int:
    """A turn is never undone at once, or two states could hand the robot back and forth."""
    return max(
        (LEFT, RIGHT, FORWARD) if last == FORWARD else (last, FORWARD), key=values.__getitem__
    )


def velocity_of(action: int, speed: float, turn: float) -> Velocity:
    return (
        Velocity(speed, 0.0)
        if action == FORWARD
        else Velocity(0.0, turn if action == LEFT else -turn)
    )


class Avoider:
    """It knows no goal. So it heads for one whenever, facing it, it would choose to go forward."""

    def __init__(self, values: Floats) -> None:
        self._values, self._last, self._still_to_go = values.tolist(), FORWARD, 0

    def __call__(self, goal: Point, obstacles: Points, base: Base, _margin: float) -> Velocity:
        distance, bearing = cmath.polar(goal)
        seen = obstacles[np.abs(obstacles) < distance + base.radius] / (
            METRE_IN_RADII * base.radius
        )
        if (
            not self._still_to_go
            and self._choose(seen * cmath.rect(1, -bearing), FORWARD) == FORWARD
        ):
            wanted = head_for(bearing, base.max_speed, base)
            blocked = not base.is_holonomic and self._choose(seen, FORWARD) != FORWARD
            return wanted._replace(forward=0.0) if blocked else wanted
        self._last = self._choose(seen, self._last)
        self._still_to_go = (
            max(0, self._still_to_go - 1) if self._last == FORWARD else FORWARD_AFTER_A_TURN
        )
        return velocity_of(self._last, base.max_speed, base.max_turn)

    def _choose(self, obstacles: Points, last: int) -> int:
        return best_action(self._values[state_of(sense(obstacles))], last)
