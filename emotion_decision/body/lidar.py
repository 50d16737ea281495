"""Turns a scan's ranges into points around the robot."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from emotion_decision.body.geometry import Points
from emotion_decision.profile import Mount

MOST_POINTS = 360
"""Of a denser scan, the nearest return in each sector is kept."""


class Sweep(NamedTuple):
    """A scan, as sensor_msgs/LaserScan has it."""

    ranges: Sequence[float]
    angle_min: float
    angle_increment: float
    range_min: float
    range_max: float


def obstacles_in(sweep: Sweep, mount: Mount = Mount()) -> Points | None:  # noqa: B008
    """Return a scan's points in the base's frame, or None if it is blind (REP 117)."""
    measured = np.array(sweep.ranges, np.float64)
    sees_far = bool((measured == np.inf).any())
    too_close = measured == -np.inf
    valid = (measured >= sweep.range_min) & (measured <= sweep.range_max) & (measured > 0)
    measured[~valid] = np.inf
    # Whatever is too close to measure must not be taken for the robot's own body.
    measured[too_close] = max(sweep.range_min, mount.own_body + math.hypot(mount.x, mount.y), 0.01)

    (beams,) = (measured < np.inf).nonzero()
    turned = cmath.rect(1, math.radians(mount.yaw_degrees))
    bearings = (sweep.angle_min + sweep.angle_increment * beams) * (-1 if mount.upside_down else 1)
    points: Points = complex(mount.x, mount.y) + measured[beams] * np.exp(1j * bearings) * turned
    points = points[np.abs(points) > mount.own_body - 1e-9]
    if not len(points) and not sees_far:
        return None
    return _thinned(points) if len(points) > MOST_POINTS else points


def _thinned(points: Points) -> Points:
    each = math.ceil(len(points) / MOST_POINTS)
    sectors = np.resize(points, (math.ceil(len(points) / each), each))
    thinned: Points = sectors[np.arange(len(sectors)), np.abs(sectors).argmin(axis=1)]
    return thinned
