"""Steers toward a nearby point, around whatever the lidar sees."""

import cmath
import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from emotion_decision.body.geometry import Base, Point, Points, Velocity, clamp

MARGIN = 0.11
"""The gap to keep. It exceeds what another robot drives between two scans."""

LOOKAHEAD = 1.2
BRAKING_SECONDS = 0.6
TURN_GAIN = 2.5
AIMED = 0.7
"""The heading error, in radians, beyond which the robot turns on the spot."""

Steer = Callable[[Point, Points, Base, float], Velocity]
"""`steer`, or something in its place. It may remember the drive so far."""

_BEARINGS = np.linspace(-math.pi, math.pi, 36, endpoint=False)
_DIRECTIONS = np.exp(1j * _BEARINGS)


def free_runs(obstacles: Points, directions: Points, radius: float) -> NDArray[np.float64]:
    """Return how far a disc can go in each direction before it touches an obstacle."""
    seen = obstacles * directions.conj()[:, None]
    room = radius * radius - seen.imag * seen.imag
    in_the_way = (room > 0) & (seen.real > 0)
    runs = np.where(in_the_way, seen.real - np.sqrt(np.abs(room)), np.inf)
    return np.maximum(runs.min(axis=1, initial=np.inf), 0.0)  # type: ignore[no-any-return]


def steer(goal: Point, obstacles: Points, base: Base, margin: float = MARGIN) -> Velocity:
    """Return a velocity toward `goal`. It and the obstacles are in the robot's frame."""
    distance, bearing = cmath.polar(goal)
    horizon = min(distance, LOOKAHEAD)
    radius = base.radius + margin
    near = obstacles[np.abs(obstacles) < LOOKAHEAD + radius]
    direct = cmath.rect(1, bearing)
    to_goal, ahead = free_runs(near, np.array([direct, 1]), radius).tolist()
    if to_goal < horizon:
        bearing += _detour(near / direct, horizon, bearing, radius)
        bearing = math.remainder(bearing, math.tau)

    if base.is_holonomic:
        (ahead,) = free_runs(near, np.array([cmath.rect(1, bearing)]), radius).tolist()
    return head_for(bearing, min(ahead, distance + 0.05) / BRAKING_SECONDS, base)


def head_for(bearing: float, speed: float, base: Base) -> Velocity:
    """A base that goes as well in any direction need not turn."""
    speed = min(speed, base.max_speed)
    if base.is_holonomic:
        return Velocity.of(cmath.rect(speed, bearing))
    aim = max(0.0, 1 - (bearing / AIMED) ** 2)
    return Velocity(speed * aim, turn_toward(bearing, base).turn)


def turn_toward(bearing: float, base: Base) -> Velocity:
    return Velocity(0.0, clamp(TURN_GAIN * bearing, base.max_turn))


def _detour(obstacles: Points, horizon: float, bearing: float, radius: float) -> float:
    """Return the best way past, relative to the goal, in whose frame the obstacles are."""
    runs = np.minimum(free_runs(obstacles, _DIRECTIONS, radius), horizon)
    turn = np.abs(np.remainder(_BEARINGS + bearing + math.pi, math.tau) - math.pi)
    blocked = 1 - runs / horizon
    # Turning has a price, or the robot would dither. Left costs more, so robots pass on the right.
    cost = 2.0 * blocked + 0.6 * np.abs(_BEARINGS) + 0.25 * turn + 0.15 * (_BEARINGS > 0)
    return float(_BEARINGS[cost.argmin()])
