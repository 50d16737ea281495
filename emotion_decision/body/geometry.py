"""Points, poses and velocities in the plane, in SI units with x forward and y left."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Point = complex
"""x + iy. Adding, turning and measuring points then take one operator each."""

Points = NDArray[np.complex128]


class Pose(NamedTuple):
    at: Point
    yaw: float

    @property
    def heading(self) -> Point:
        return complex(math.cos(self.yaw), math.sin(self.yaw))

    def seen_from_here(self, point: Point) -> Point:
        """Express a point of the map in this pose's frame."""
        return (point - self.at) / self.heading

    def on_the_map(self, point: Point) -> Point:
        """Express a point of this pose's frame in the map's."""
        return self.at + point * self.heading


class Velocity(NamedTuple):
    forward: float
    turn: float


STILL = Velocity(0.0, 0.0)


class Base(NamedTuple):
    """A round robot's size and limits."""

    radius: float = 0.17
    max_speed: float = 0.5
    max_turn: float = 1.8


class Box(NamedTuple):
    """A rectangle along the axes."""

    centre: Point
    size: Point


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))
