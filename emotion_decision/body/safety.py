"""The last gate before the base. It depends on nothing that was learned."""

import math

import numpy as np

from emotion_decision.body.geometry import STILL, Base, Points, Velocity, clamp
from emotion_decision.body.navigation import free_runs

SIDE_GAP = 0.015
STOP_GAP = 0.05
_LONGEST_TICK = 0.25


class Gate:
    """Limits speed and acceleration. A stop for an obstacle is as abrupt as it needs to be."""

    def __init__(self, base: Base) -> None:
        self.stops_for_obstacles = True
        self._base = base
        self._velocity, self._time = STILL, math.inf

    def shut(self, time: float) -> Velocity:
        self._velocity, self._time = STILL, time
        return STILL

    def allow(self, wanted: Velocity, time: float, obstacles: Points | None) -> Velocity:
        """Return the nearest to `wanted` that is safe. With no obstacles given, it is blind."""
        if obstacles is None:
            return self.shut(time)
        base, last = self._base, self._velocity
        seconds = min(max(time - self._time, 0.0), _LONGEST_TICK)
        forward = min(max(wanted.forward, -base.max_reverse), base.max_speed)
        planar = complex(forward, clamp(wanted.sideways, base.max_sideways))
        planar = _eased(0j, planar, max(base.max_speed, abs(forward)))
        planar = _eased(last.planar, planar, base.acceleration * seconds)
        turn = _eased(
            last.turn, clamp(wanted.turn, base.max_turn), base.turn_acceleration * seconds
        ).real
        if planar and self.stops_for_obstacles:
            planar = _eased(0j, planar, safe_speed(Velocity.of(planar, turn), obstacles, base))
        if turn and not base.is_round and (np.abs(obstacles) < base.radius).any():
            turn = 0.0  # a corner would swing into it
        self._velocity, self._time = Velocity.of(planar, turn), time
        return self._velocity


def safe_speed(velocity: Velocity, obstacles: Points, base: Base) -> float:
    """Return the speed from which the robot could still stop, going that way."""
    bend = clamp(velocity.turn * base.reaction_seconds / 2, 0.4)
    ways = velocity.planar / abs(velocity.planar) * np.exp(1j * np.array([0.0, bend]))
    run = float(free_runs(obstacles, ways, base.radius + SIDE_GAP).min())
    gap, lag = max(0.0, run + SIDE_GAP - STOP_GAP), base.acceleration * base.reaction_seconds
    return math.sqrt(lag * lag + 2 * base.acceleration * gap) - lag if gap else 0.0


def _eased(last: complex, wanted: complex, most: float) -> complex:
    change = wanted - last
    return wanted if abs(change) <= most + 1e-9 else last + change / abs(change) * most
