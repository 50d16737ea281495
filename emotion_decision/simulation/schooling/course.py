"""One robot among obstacles that are laid out at random."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np

from emotion_decision.body.geometry import NO_POINTS, Box, Point, Points, Pose, Velocity
from emotion_decision.body.lidar import Sweep, obstacles_in
from emotion_decision.body.places.forest import plant
from emotion_decision.mind.kernel import Floats
from emotion_decision.profile import Mount
from emotion_decision.scenario import MAIN_ROBOT
from emotion_decision.simulation import rig
from emotion_decision.simulation.obstacles import Obstacles
from emotion_decision.simulation.planar import drive
from emotion_decision.simulation.stage import CONTACT

YARD = 15.0
WOOD = 20.0
CLEARINGS, RING = 7, (5.0, 7.0)


class Course:
    def __init__(self, obstacles: Obstacles, pose: Pose) -> None:
        self.pose, self._obstacles = pose, obstacles

    @classmethod
    def yard(cls, rng: np.random.Generator, radius: float) -> "Course":
        """A walled square with crates and posts in it."""
        walls = [
            Box(YARD / 2 * 1j**side, 0.2 + YARD * 1j if side % 2 == 0 else YARD + 0.2j)
            for side in range(4)
        ]
        spots = plant(Box(0j, (YARD - 3) * (1 + 1j)), 3.2, rng, [0j])
        crates = [Box(at, complex(*rng.uniform(0.4, 1.6, 2))) for at, _ in spots[::2]]
        return cls(
            Obstacles([*walls, *crates], radius, trees=spots[1::2]),
            Pose(0j, rng.uniform(0, math.tau)),
        )

    def four_ranges(self) -> Floats:
        ranges = self._obstacles.scan(MAIN_ROBOT, {MAIN_ROBOT: self.pose}, reach=rig.SIDE_RANGE)
        return rig.as_four_sensors(ranges)

    def seen(self, mount: Mount = Mount()) -> Points:  # noqa: B008
        """Return what a lidar sees or, if the mount has wide beams, the four sensors."""
        if mount.beam_degrees:
            ranges, step = self.four_ranges(), rig.SIDE_STEP
        else:
            ranges, step = self._obstacles.scan(MAIN_ROBOT, {MAIN_ROBOT: self.pose}), rig.ANGLE_STEP
        points = obstacles_in(Sweep(ranges, rig.ANGLE_MIN, step, 0.0, rig.RANGE_MAX), mount)
        return NO_POINTS if points is None else points

    def gap(self) -> float:
        return self._obstacles.clearance(MAIN_ROBOT, self.pose.at, {})

    def move(self, velocity: Velocity, seconds: float) -> bool:
        """Tell whether that was a collision."""
        self.pose, _ = drive(
            self._obstacles, MAIN_ROBOT, {MAIN_ROBOT: self.pose}, velocity, seconds
        )
        return bool(velocity.planar) and self.gap() < CONTACT


def errands(
    rng: np.random.Generator, radius: float, gaps: Sequence[float]
) -> Iterator[tuple[Course, Point]]:
    """Yield a robot in a clearing and its goal, 8 to 14 m off, in one new wood after another."""
    for gap in cycle(gaps):
        bearings = rng.uniform(0, math.tau) + math.tau * np.arange(CLEARINGS) / CLEARINGS
        ring = (rng.uniform(*RING, CLEARINGS) * np.exp(1j * bearings)).tolist()
        obstacles = Obstacles([], radius, trees=plant(Box(0j, WOOD * (1 + 1j)), gap, rng, ring))
        for at, start in enumerate(ring):
            goal = ring[(at + rng.integers(2, CLEARINGS - 1)) % CLEARINGS]
            yield Course(obstacles, Pose(start, rng.uniform(0, math.tau))), goal
