"""The last gate before the base. It depends on nothing that was learned."""

from collections.abc import Sequence

import numpy as np

from emotion_decision.body.geometry import STILL, Base, Points, Velocity, clamp

STOP_GAP = 0.05
REACTION_SECONDS = 0.4


def obstacles_in(
    ranges: Sequence[float], angle_min: float, angle_step: float, range_min: float, range_max: float
) -> Points | None:
    """Return a scan's points in the lidar's frame, or None if it is blind (REP 117)."""
    measured = np.array(ranges, np.float64)
    hit = (measured >= range_min) & (measured <= range_max) & (measured > 0)
    too_close = measured == -np.inf
    measured[too_close] = max(range_min, 0.01)
    (beams,) = (hit | too_close).nonzero()
    if not len(beams) and not (measured == np.inf).any():
        return None
    points: Points = measured[beams] * np.exp(1j * (angle_min + angle_step * beams))
    return points


def gate(wanted: Velocity, obstacles: Points | None, base: Base) -> Velocity:
    """Limit a velocity to what the base may do, and can stop from, among these obstacles."""
    if obstacles is None:
        return STILL
    forward = clamp(wanted.forward, base.max_speed)
    if forward:
        along = obstacles.real if forward > 0 else -obstacles.real
        in_the_way = along[(along > 0) & (np.abs(obstacles.imag) < base.radius)]
        gap = in_the_way.min(initial=np.inf) - base.radius - STOP_GAP
        forward = clamp(forward, max(0.0, float(gap)) / REACTION_SECONDS)
    return Velocity(forward, clamp(wanted.turn, base.max_turn))
