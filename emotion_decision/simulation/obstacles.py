"""Gaps and lidar ranges among a place's boxes, its trees and the round robots in it."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from emotion_decision.body.geometry import Box, Disc, Point, Points, Pose
from emotion_decision.mind.kernel import Floats, Ints
from emotion_decision.scenario import MAIN_ROBOT
from emotion_decision.simulation.rig import (
    BASE,
    BEARINGS,
    DOCK_RADIUS,
    RANGE_MAX,
)

_CELL = 2.0


class Obstacles:
    """What stands still is looked up by neighbourhood, so a large place costs no more."""

    def __init__(
        self,
        boxes: Sequence[Box],
        main_radius: float,
        docks: Sequence[Point] = (),
        trees: Sequence[Disc] = (),
    ) -> None:
        self._docks, self._main_radius = [Disc(at, DOCK_RADIUS) for at in docks], main_radius
        low = np.array([box.centre - box.size / 2 for box in boxes])
        high = np.array([box.centre + box.size / 2 for box in boxes])
        self._edges, self._trees = np.array([low.real, low.imag, high.real, high.imag]), trees
        self._near: dict[tuple[int, int, float], tuple[Floats, list[Disc]]] = {}

    def clearance(
        self, robot: str, at: Point, poses: Mapping[str, Pose], *, but_docks: bool = False
    ) -> float:
        """Return the gap, up to most of a metre, that a robot would have at `at`."""
        edges, trees = self._within(1.0, at)
        to_box = float(_distances(edges, at).min()) if edges.size else 1.0
        discs = self._others(robot, poses) + trees + ([] if but_docks else self._docks)
        to_discs = (abs(centre - at) - radius for centre, radius in discs)
        return min(1.0, to_box, *to_discs) - self._radius(robot)

    def scan(
        self,
        robot: str,
        poses: Mapping[str, Pose],
        bearings: Points = BEARINGS,
        reach: float = RANGE_MAX,
    ) -> Floats:
        """Return a robot's lidar ranges, infinite where nothing is within `reach`."""
        pose = poses[robot]
        beams, (edges, trees) = bearings * pose.heading, self._within(reach, pose.at)
        ranges = _to_boxes(edges, pose.at, beams) if edges.size else np.full(len(beams), np.inf)
        discs = self._others(robot, poses) + trees + self._docks
        if near := [
            (at - pose.at, radius) for at, radius in discs if abs(at - pose.at) < reach + radius
        ]:
            ranges = np.minimum(ranges, _to_discs(np.array(near), beams))
        ranges[ranges > reach] = np.inf
        return ranges

    def _radius(self, robot: str) -> float:
        return self._main_radius if robot == MAIN_ROBOT else BASE.radius

    def _others(self, but: str, poses: Mapping[str, Pose]) -> list[Disc]:
        return [Disc(pose.at, self._radius(name)) for name, pose in poses.items() if name != but]

    def _within(self, reach: float, point: Point) -> tuple[Floats, list[Disc]]:
        key = (round(point.real / _CELL), round(point.imag / _CELL), reach)
        if key not in self._near:
            middle, limit = complex(key[0], key[1]) * _CELL, reach + _CELL * math.sqrt(0.5)
            trees = [
                tree for tree in self._trees if abs(tree.centre - middle) - tree.radius < limit
            ]
            self._near[key] = self._edges[:, _distances(self._edges, middle) < limit], trees
        return self._near[key]


def _to_discs(discs: Points, beams: Points) -> Floats:
    """Each row of `discs` is a centre, from the beams' origin, and a radius."""
    seen = discs[:, :1] * beams.conj()
    room = discs[:, 1:].real ** 2 - seen.imag**2
    runs = np.where((room > 0) & (seen.real > 0), seen.real - np.sqrt(np.abs(room)), np.inf)
    ranges: Floats = runs.min(axis=0)
    return ranges


def _to_boxes(edges: Floats, origin: Point, beams: Points) -> Floats:
    """Try each box only with the beams that point at it, as a map has hundreds."""
    edges = edges - np.array([[origin.real], [origin.imag]] * 2)
    box, beam = _in_line(edges, beams)
    left, bottom, right, top = edges[:, box]
    per_x, per_y = (1 / (beams.real + 1e-12))[beam], (1 / (beams.imag + 1e-12))[beam]
    x1, x2, y1, y2 = left * per_x, right * per_x, bottom * per_y, top * per_y
    enter = np.maximum(np.minimum(x1, x2), np.minimum(y1, y2))
    leave = np.minimum(np.maximum(x1, x2), np.maximum(y1, y2))
    hit, ranges = (enter <= leave) & (enter > 0), np.full(len(beams), np.inf)
    np.minimum.at(ranges, beam[hit], enter[hit])
    return ranges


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
