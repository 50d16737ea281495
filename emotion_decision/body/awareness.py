"""What the body knows at each scan."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager

import numpy as np

from emotion_decision.body.equipment import Attempt
from emotion_decision.body.geometry import NO_POINTS, ORIGIN, STILL, Base, Points, Pose, Velocity
from emotion_decision.body.places import Place

DOCK_DEPTH = 0.4
"""How far beyond the docked robot's edge a thing still counts as the dock."""

BETWEEN_TRIES_SECONDS = 2.0


class Awareness:
    def __init__(self, place: Place, base: Base) -> None:
        self.place, self.base = place, base
        self.time, self.pose, self.room = 0.0, ORIGIN, ""
        self.seen: Points | None = None  # by the lidar, unless it is blind
        self.obstacles = NO_POINTS  # in the robot's frame, with the fence and without the dock
        self.dock: Pose | None = None

    def sense(self, time: float, pose: Pose, seen: Points | None) -> None:
        self.time, self.pose, self.seen = time, pose, seen
        self.room = self.place.room_at(pose.at, self.room or None)
        self._find_obstacles()

    @contextmanager
    def closing_in_on(self, dock: Pose) -> Iterator[None]:
        """Overlook the dock, which lies beyond that pose. Whoever stands before it still counts."""
        self.dock = dock
        self._find_obstacles()
        try:
            yield
        finally:
            self.dock = None
            self._find_obstacles()

    def after(self, seconds: float) -> Callable[[], bool]:
        """Return a test of whether that long has passed since now."""
        end = self.time + seconds - 1e-6
        return lambda: self.time >= end

    def wait(self, seconds: float) -> Generator[Velocity, None, None]:
        over = self.after(seconds)
        while not over():
            yield STILL

    def insist(self, attempt: Callable[[], Attempt], retries: int) -> Attempt:
        for tries_left in range(retries, -1, -1):
            if (yield from attempt()):
                return True
            yield from self.wait(BETWEEN_TRIES_SECONDS if tries_left else 0.0)
        return False

    def _find_obstacles(self) -> None:
        seen = NO_POINTS if self.seen is None else self.seen
        if self.dock:
            from_dock = self.dock.seen_from_here(self.pose.on_the_map(seen))
            reach = self.base.radius + DOCK_DEPTH
            seen = seen[(from_dock.real <= 0) | (np.abs(from_dock) > reach)]
        if len(self.place.fence):
            seen = np.concatenate([seen, self.place.fence_near(self.pose)])
        self.obstacles = seen
