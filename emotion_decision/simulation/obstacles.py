"""Gaps and lidar ranges among a floor plan's boxes and the round robots on it."""

import math
from collections.abc import Mapping

import numpy as np

from emotion_decision.body.geometry import Box, Point, Points, Pose
from emotion_decision.mind.kernel import Floats, Ints
from emotion_decision.scenario import MAIN_ROBOT
from emotion_decision.simulation.rig import (
    ANGLE_MIN,
    ANGLE_STEP,
    BASE,
    BEAMS,
    DOCK_RADIUS,
    RANGE_MAX,
)

_BEAMS = np.exp(1j * (ANGLE_MIN + ANGLE_STEP * np.arange(BEAMS)))
_CELL = 2.0


class Obstacles:
    """Boxes are looked up by neighbourhood, so a large place costs no more than a small one."""

    def __init__(self, boxes: list[Box], docks: list[Point], main_radius: float) -> None:
        self._docks, self._main_radius = [(at, DOCK_RADIUS) for at in docks], main_radius
        low = np.array([box.centre - box.size / 2 for box in boxes])
        high = np.array([box.centre + box.size / 2 for box in boxes])
        self._edges = np.array([low.real, low.imag, high.real, high.imag])
        self._near: dict[tuple[int, int, float], Floats] = {}

    def clearance(
        self, robot: str, at: Point, poses: Mapping[str, Pose], *, but_docks: bool = False
    ) -> float:
        """Return the gap, up to most of a metre, that a robot would have at `at`."""
        to_box = float(_distances(self._within(1.0, at), at).min(initial=1.0))
        discs = self._others(robot, poses) + ([] if but_docks else self._docks)
        to_discs = (abs(centre - at) - radius for centre, radius in discs)
        return min([to_box, *to_discs]) - self._radius(robot)

    def scan(self, robot: str, poses: Mapping[str, Pose], bearings: Points = _BEAMS) -> Floats:
        """Return a robot's lidar ranges, infinite where nothing is in range."""
        pose = poses[robot]
        beams = bearings * pose.heading
        ranges = self._to_boxes(pose.at, beams)
        for centre, radius in self._others(robot, poses) + self._docks:
            if abs(centre - pose.at) < RANGE_MAX + radius:
                seen = (centre - pose.at) / beams
                room = radius**2 - seen.imag**2
                hit = (room > 0) & (seen.real > 0)
                np.minimum(ranges, seen.real - np.sqrt(np.abs(room)), out=ranges, where=hit)
        ranges[ranges > RANGE_MAX] = np.inf
        return ranges

    def _radius(self, robot: str) -> float:
        return self._main_radius if robot == MAIN_ROBOT else BASE.radius

    def _others(self, but: str, poses: Mapping[str, Pose]) -> list[tuple[Point, float]]:
        return [(pose.at, self._radius(name)) for name, pose in poses.items() if name != but]

    def _to_boxes(self, origin: Point, beams: Points) -> Floats:
        """Try each box only with the beams that point at it, as a map has hundreds."""
        edges = self._within(RANGE_MAX, origin) - np.array([[origin.real], [origin.imag]] * 2)
        box, beam = _in_line(edges, beams)
        left, bottom, right, top = edges[:, box]
        per_x, per_y = (1 / (beams.real + 1e-12))[beam], (1 / (beams.imag + 1e-12))[beam]
        x1, x2, y1, y2 = left * per_x, right * per_x, bottom * per_y, top * per_y
        enter = np.maximum(np.minimum(x1, x2), np.minimum(y1, y2))
        leave = np.minimum(np.maximum(x1, x2), np.maximum(y1, y2))
        hit, ranges = (enter <= leave) & (enter > 0), np.full(len(beams), np.inf)
        np.minimum.at(ranges, beam[hit], enter[hit])
        return ranges

    def _within(self, reach: float, point: Point) -> Floats:
        key = (round(point.real / _CELL), round(point.imag / _CELL), reach)
        if key not in self._near:
            distances = _distances(self._edges, complex(key[0], key[1]) * _CELL)
            self._near[key] = self._edges[:, distances < reach + _CELL * math.sqrt(0.5)]
        return self._near[key]


def _in_line(edges: Floats, beams: Points) -> tuple[Ints, Ints]:
    """Pair each box with every beam of an even fan that passes through the circle around it."""
    low, high, step = (
        edges[0] + 1j * edges[1],
        edges[2] + 1j * edges[3],
        np.angle(beams[1] / beams[0]),
    )
    fills = np.abs(high - low) / (np.abs(high + low) + 1e-12)
    half = np.where(fills < 1, np.arcsin(np.minimum(fills, 1)), math.pi) / abs(step)
    first = np.floor(np.angle((high + low) / beams[0]) / step - half).astype(np.int64)
    count = (2 * half).astype(np.int64) + 2
    box = np.repeat(np.arange(len(count)), count)
    return box, (np.arange(len(box)) + (first + count - count.cumsum())[box]) % len(beams)


def _distances(edges: Floats, point: Point) -> Floats:
    left, bottom, right, top = edges
    across = np.maximum(np.maximum(left - point.real, point.real - right), 0)
    along = np.maximum(np.maximum(bottom - point.imag, point.imag - top), 0)
    distances: Floats = np.hypot(across, along)
    return distances
