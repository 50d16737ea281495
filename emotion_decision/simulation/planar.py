"""Round robots among boxes: kinematics, lidar and a battery, with no physics engine."""

import cmath
import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from emotion_decision.body.geometry import STILL, Box, Point, Pose, Velocity, clamp
from emotion_decision.scenario import MAIN_ROBOT, Scenario
from emotion_decision.simulation.rig import (
    ANGLE_MIN,
    ANGLE_STEP,
    BASE,
    BEAMS,
    RANGE_MAX,
    TICK_SECONDS,
)

_BEAMS = np.exp(1j * (ANGLE_MIN + ANGLE_STEP * np.arange(BEAMS)))
_CELL = 2.0


class Obstacles:
    """The fixed boxes of a floor plan, looked up by neighbourhood so that its size costs nothing."""

    def __init__(self, boxes: list[Box]) -> None:
        low = np.array([box.centre - box.size / 2 for box in boxes])
        high = np.array([box.centre + box.size / 2 for box in boxes])
        self._edges = np.array([low.real, low.imag, high.real, high.imag])
        self._near: dict[tuple[int, int, float], NDArray[np.float64]] = {}

    def distance(self, point: Point) -> float:
        """Return the distance to the nearest box, up to a metre."""
        return float(_distances(self._within(1.0, point), point).min(initial=1.0))

    def ranges(self, origin: Point, beams: NDArray[np.complex128]) -> NDArray[np.float64]:
        """Return how far each beam, a unit vector, goes."""
        left, bottom, right, top = self._within(RANGE_MAX, origin)[:, :, None]
        per_x, per_y = 1 / (beams.real + 1e-12), 1 / (beams.imag + 1e-12)
        x1, x2 = (left - origin.real) * per_x, (right - origin.real) * per_x
        y1, y2 = (bottom - origin.imag) * per_y, (top - origin.imag) * per_y
        enter = np.maximum(np.minimum(x1, x2), np.minimum(y1, y2))
        leave = np.minimum(np.maximum(x1, x2), np.maximum(y1, y2))
        ranges: NDArray[np.float64] = enter.min(
            axis=0, where=(enter <= leave) & (enter > 0), initial=np.inf
        )
        return ranges

    def _within(self, reach: float, point: Point) -> NDArray[np.float64]:
        key = (round(point.real / _CELL), round(point.imag / _CELL), reach)
        if key not in self._near:
            distances = _distances(self._edges, complex(key[0], key[1]) * _CELL)
            self._near[key] = self._edges[:, distances < reach + _CELL * math.sqrt(0.5)]
        return self._near[key]


def _distances(edges: NDArray[np.float64], point: Point) -> NDArray[np.float64]:
    left, bottom, right, top = edges
    across = np.maximum(np.maximum(left - point.real, point.real - right), 0)
    along = np.maximum(np.maximum(bottom - point.imag, point.imag - top), 0)
    return np.hypot(across, along)  # type: ignore[no-any-return]


def clearance(name: str, at: Point, poses: Mapping[str, Pose], obstacles: Obstacles) -> float:
    """Return the gap between a robot at `at` and the nearest thing."""
    robots = (abs(pose.at - at) - BASE.radius for other, pose in poses.items() if other != name)
    return min(obstacles.distance(at), min(robots, default=math.inf)) - BASE.radius


class PlanarWorld:
    def __init__(self, scenario: Scenario, poses: Mapping[str, Pose], obstacles: Obstacles) -> None:
        self.poses = dict(poses)
        self.commands = dict.fromkeys(poses, STILL)
        self.velocities = dict.fromkeys(poses, STILL)
        self.charge = scenario.battery.initial if scenario.battery else 1.0
        self.charging = False
        self._scenario, self._obstacles = scenario, obstacles

    def advance(self) -> None:
        """Let one tick pass."""
        for name, command in self.commands.items():
            powered = name != MAIN_ROBOT or self.charge > 0
            self._drive(name, command if powered else STILL)
        if battery := self._scenario.battery:
            per_step = battery.charge if self.charging else -battery.drain
            change = per_step * TICK_SECONDS / self._scenario.step_seconds
            self.charge = min(1.0, max(0.0, self.charge + change))

    def scan(self, name: str) -> NDArray[np.float64]:
        """Return a robot's lidar ranges, infinite where nothing is in range."""
        pose = self.poses[name]
        beams = _BEAMS * pose.heading
        ranges = self._obstacles.ranges(pose.at, beams)
        for other, (at, _) in self.poses.items():
            if other != name and abs(at - pose.at) < RANGE_MAX + BASE.radius:
                seen = (at - pose.at) / beams
                room = BASE.radius**2 - seen.imag**2
                hit = (room > 0) & (seen.real > 0)
                np.minimum(ranges, seen.real - np.sqrt(np.abs(room)), out=ranges, where=hit)
        ranges[ranges > RANGE_MAX] = np.inf
        return ranges

    def _drive(self, name: str, command: Velocity) -> None:
        forward, turn = clamp(command.forward, BASE.max_speed), clamp(command.turn, BASE.max_turn)
        at, yaw = self.poses[name]
        travel = cmath.rect(forward * TICK_SECONDS, yaw + turn * TICK_SECONDS / 2)
        if forward and clearance(name, at + travel, self.poses, self._obstacles) < 0:
            # It stops in contact, where the referee will count a collision.
            travel *= max(0.0, clearance(name, at, self.poses, self._obstacles)) / abs(travel)
            forward = 0.0
        self.poses[name] = Pose(at + travel, math.remainder(yaw + turn * TICK_SECONDS, math.tau))
        self.velocities[name] = Velocity(forward, turn)
