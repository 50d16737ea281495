"""Turns a scan's ranges into points around the robot."""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emotion_decision.body.geometry import Points
from emotion_decision.profile import Mount

ARC_DEGREES = 6
MOST_POINTS = 360
"""Of a denser scan, the nearest return in each sector is kept."""


class Sweep(NamedTuple):
    """A scan, as sensor_msgs/LaserScan has it."""

    ranges: Sequence[float] | NDArray[np.float64]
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
    returns = measured[beams] * np.exp(1j * bearings) * turned
    if mount.beam_degrees:
        returns = np.outer(returns, _across(mount.beam_degrees)).ravel()
    points: Points = complex(mount.x, mount.y) + returns
    points = points[np.abs(points) > mount.own_body - 1e-9]
    if not len(points) and not sees_far:
        return None
    return _thinned(points) if len(points) > MOST_POINTS else points


def nearest_in_cones(points: Points, first: float, width: float, count: int) -> list[float]:
    """Return the range in each of some adjoining cones, of which the first points at `first`."""
    cones = ((np.angle(points) - first + width / 2) % math.tau // width).astype(np.intp)
    ranges = np.full(math.ceil(math.tau / width) + 1, np.inf)
    np.minimum.at(ranges, cones, np.abs(points))
    return ranges[:count].tolist()  # type: ignore[no-any-return]


@cache
def _across(degrees: float) -> Points:
    """Return directions that fill a cone, short of its very edges."""
    count = math.ceil(degrees / ARC_DEGREES)
    directions: Points = np.exp(1j * np.radians(degrees * ((np.arange(count) + 0.5) / count - 0.5)))
    return directions


def _thinned(points: Points) -> Points:
    each = math.ceil(len(points) / MOST_POINTS)
    sectors = np.resize(points, (math.ceil(len(points) / each), each))
    thinned: Points = sectors[np.arange(len(sectors)), np.abs(sectors).argmin(axis=1)]
    return thinned
