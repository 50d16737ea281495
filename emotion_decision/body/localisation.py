"""Puts odometry, which drifts, on the map, by fixes that come now and then (REP 105)."""

import math
from collections import deque
from typing import NamedTuple

from emotion_decision.body.geometry import Pose

HISTORY_SECONDS = 10.0
LOST_AFTER_METRES = 5.0
"""AMCL and SLAM report every 0.25 to 0.5 m, so a drive this long without a fix means none comes."""


class Fix(NamedTuple):
    time: float
    pose: Pose


class Locator:
    def __init__(self, *, needs_a_fix: bool) -> None:
        self.odometer = 0.0
        self._needs_a_fix = needs_a_fix
        self._history: deque[Fix] = deque(maxlen=2000)
        self._early: Fix | None = None
        self._odom_on_map: Pose | None = None
        self._fixed_at = 0.0  # on the odometer

    @property
    def trouble(self) -> str | None:
        """Say why the pose is unknown, if it is."""
        if self._odom_on_map is None:
            return "it is not localised" if self._needs_a_fix else None
        if self.odometer - self._fixed_at > LOST_AFTER_METRES:
            return f"no localisation fix has come in {LOST_AFTER_METRES:g} m"
        return None

    def on_the_map(self, odometry: Pose) -> Pose:
        return odometry if self._odom_on_map is None else self._odom_on_map.then(odometry)

    def move(self, odometry: Fix) -> None:
        history = self._history
        if history and self._jumps_to(odometry):
            # The base's driver has restarted, or the world has: the last fix no longer applies.
            self._needs_a_fix |= self._odom_on_map is not None
            self._odom_on_map = None
            history.clear()
        elif history:
            self.odometer += abs(odometry.pose.at - history[-1].pose.at)
        history.append(odometry)
        while history[0].time < odometry.time - HISTORY_SECONDS:
            history.popleft()
        self._apply_fix()

    def fix(self, fix: Fix) -> None:
        """Take the pose on the map at some moment. It waits for the odometry of that moment."""
        self._early = fix
        self._apply_fix()

    def correct(self, odom_on_map: Pose) -> None:
        self._odom_on_map, self._fixed_at = odom_on_map, self.odometer

    def _apply_fix(self) -> None:
        fix = self._early
        if fix and self._history and not 0 < fix.time - self._history[-1].time < 1:
            self._early = None
            self.correct(fix.pose.then(self.odometry_at(fix.time).inverse()))

    def _jumps_to(self, odometry: Fix) -> bool:
        last = self._history[-1]
        seconds = odometry.time - last.time
        return seconds < 0 or abs(odometry.pose.at - last.pose.at) > 0.5 + 3 * seconds

    def odometry_at(self, time: float) -> Pose:
        """A fix from before the history began is of a robot that has stood still since."""
        later = self._history[-1]
        for earlier in reversed(self._history):
            if earlier.time <= time:
                share = (time - earlier.time) / (later.time - earlier.time or math.inf)
                return _between(earlier.pose, later.pose, share)
            later = earlier
        return later.pose


def _between(first: Pose, second: Pose, share: float) -> Pose:
    turn = math.remainder(second.yaw - first.yaw, math.tau)
    return Pose(first.at + share * (second.at - first.at), first.yaw + share * turn)
