"""Goal seeking: 4 range sensors of 3 levels, 3 levels of distance and 4 directions to the goal."""

import cmath
import math
from bisect import bisect
from collections.abc import Sequence

import numpy as np

from emotion_decision.body.geometry import Base, Point, Points, Velocity
from emotion_decision.body.lidar import nearest_in_cones
from emotion_decision.body.navigation import head_for, turn_toward
from emotion_decision.mind.kernel import Floats

SIDES, LEVELS, MOVES = 4, 3, 8
"""Sides and moves are counted to the left, from straight ahead."""
STATES_A_SIDE = LEVELS**SIDES * LEVELS
SHAPE = (SIDES * STATES_A_SIDE, MOVES)
THRESHOLDS = (0.55, 0.95)
RADIUS = 0.25
"""Of the craft that it is trained on. Any other sees ranges in proportion to its own size."""

PATIENT_TRIES, BOREDOM, MOST_BOREDOM = 6, 0.1, 4.0
"""Each further try that gains no ground lowers a move's value, but never to a collision's."""


def sense(obstacles: Points) -> list[float]:
    return nearest_in_cones(obstacles, 0.0, math.tau / SIDES, SIDES)


def state_of(ranges: Sequence[float], goal: Point, first_distance: float) -> int:
    """The sensors are counted from the goal's side, so the four directions can share experience."""
    side = round(cmath.phase(goal) / math.tau * SIDES) % SIDES
    state = side * LEVELS + min(int(LEVELS * abs(goal) / first_distance), LEVELS - 1)
    for turn in range(SIDES):
        state = state * LEVELS + bisect(THRESHOLDS, ranges[(side + turn) % SIDES])
    return state


def bearing_of(state: int, move: int) -> float:
    """Moves too are counted from the goal's side."""
    return math.remainder(math.tau * (state // STATES_A_SIDE / SIDES + move / MOVES), math.tau)


def facing(goal: Point, bearing: float, base: Base) -> Velocity:
    """Go one way while turning to the goal, which keeps the sensors' cones aligned with it."""
    return head_for(bearing, base.max_speed, base)._replace(
        turn=turn_toward(cmath.phase(goal), base).turn
    )


class Seeker:
    """Unlike places look alike, so a table alone can go round in circles. It tires of that."""

    def __init__(self, values: Floats) -> None:
        self._values, self._tries = values, np.zeros(SHAPE)
        self._farthest, self._nearest = 1e-9, math.inf

    def __call__(self, goal: Point, obstacles: Points, base: Base, _margin: float) -> Velocity:
        distance = abs(goal)
        self._farthest = max(self._farthest, distance)
        if distance < self._nearest - base.radius:
            self._nearest, self._tries[:] = distance, 0
        # A base that must turn to go anywhere takes its ranges as if it faced the goal.
        turned = 0.0 if base.is_holonomic else cmath.phase(goal)
        back = cmath.rect(1, -turned)
        seen = obstacles[np.abs(obstacles) < distance + 2 * base.radius]
        state = state_of(sense(seen * back * RADIUS / base.radius), goal * back, self._farthest)
        boredom = np.clip(BOREDOM * (self._tries[state] - PATIENT_TRIES), 0, MOST_BOREDOM)
        move = int((self._values[state] - boredom).argmax())
        self._tries[state, move] += 1
        bearing = math.remainder(turned + bearing_of(state, move), math.tau)
        return (
            facing(goal, bearing, base)
            if base.is_holonomic
            else head_for(bearing, base.max_speed, base)
        )
