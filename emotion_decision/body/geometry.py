"""Points, poses and velocities in the plane, in SI units with x forward and y left."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from emotion_decision.errors import InputError
from emotion_decision.profile import Profile

Point = complex
"""x + iy. Adding, turning and measuring points then take one operator each."""

Points = NDArray[np.complex128]
NO_POINTS: Points = np.empty(0, np.complex128)

_Where = TypeVar("_Where", Point, Points)


class Pose(NamedTuple):
    at: Point
    yaw: float

    @property
    def heading(self) -> Point:
        return complex(math.cos(self.yaw), math.sin(self.yaw))

    def seen_from_here(self, point: _Where) -> _Where:
        """Express a point of the map in this pose's frame."""
        return (point - self.at) / self.heading

    def on_the_map(self, point: _Where) -> _Where:
        """Express a point of this pose's frame in the map's."""
        return self.at + point * self.heading

    def then(self, other: "Pose") -> "Pose":
        """Express a pose of this pose's frame in the map's."""
        return Pose(self.on_the_map(other.at), math.remainder(self.yaw + other.yaw, math.tau))

    def inverse(self) -> "Pose":
        return Pose(self.seen_from_here(0j), -self.yaw)


ORIGIN = Pose(0j, 0.0)


class Velocity(NamedTuple):
    forward: float
    turn: float
    sideways: float = 0.0

    @property
    def planar(self) -> Point:
        return complex(self.forward, self.sideways)

    @classmethod
    def of(cls, planar: Point, turn: float = 0.0) -> "Velocity":
        return cls(planar.real, turn, planar.imag)


STILL = Velocity(0.0, 0.0)


Setting = Callable[[str, float, str], float]


class Base(NamedTuple):
    """A robot's size and limits."""

    radius: float
    max_speed: float
    max_reverse: float
    max_sideways: float
    max_turn: float
    acceleration: float
    turn_acceleration: float
    reaction_seconds: float
    is_round: bool

    @property
    def is_holonomic(self) -> bool:
        return min(self.max_sideways, self.max_reverse) >= self.max_speed

    @classmethod
    def of(cls, profile: Profile, setting: Setting = lambda _, usual, __: usual) -> "Base":
        """Return the profile's, or a `setting` in its place."""
        limits, about = profile.limits, "In place of the profile's."
        base = cls(
            setting("radius", profile.radius, about),
            setting("max_speed", limits.speed, about),
            limits.reverse,
            limits.sideways,
            setting("max_turn", limits.turn, about),
            limits.acceleration,
            limits.turn_acceleration,
            profile.reaction_seconds,
            profile.is_round,
        )
        if not all(0 < value < 10 for value in (base.radius, base.max_speed, base.max_turn)):
            raise InputError("the parameters radius, max_speed and max_turn must be from 0 to 10")
        return base


class Box(NamedTuple):
    """A rectangle along the axes."""

    centre: Point
    size: Point


class Disc(NamedTuple):
    centre: Point
    radius: float


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))
