"""odom, and TF or a pose topic -> the robot's pose on the map"""

import math
from collections.abc import Callable
from contextlib import suppress

from geometry_msgs.msg import PoseWithCovarianceStamped
from nav_msgs.msg import Odometry

from emotion_decision.body.geometry import Pose
from emotion_decision.body.localisation import Fix, Locator
from emotion_decision.nodes.base import HOWEVER_SENT, RobotNode
from emotion_decision.nodes.robot_messages import read_fix
from emotion_decision.nodes.transforms import Transforms, has_tf2

TF_SECONDS = 0.1
TF_PREVAILS_SECONDS = 2.0
REWIND_SECONDS = 1.0
"""A reading older than the last by less than this is out of order, and no jump of the clock."""


def require_order(time: float, last: float) -> None:
    if last - REWIND_SECONDS < time < last:
        raise ValueError("it is older than the one before")


class Locating:
    """Calls `on_odometry` with each reading's time."""

    def __init__(
        self,
        node: RobotNode,
        on_odometry: Callable[[float], object],
        *,
        on_a_map: bool,
        wants_tf: bool = False,
    ) -> None:
        profile = node.profile
        self._localised = profile.localisation != "none"
        needs_a_fix = profile.localisation == "required" or on_a_map
        self.locator = Locator(needs_a_fix=self._localised and needs_a_fix)
        self.odometry: Fix | None = None
        self._node, self._on_odometry = node, on_odometry
        self._looked_at = self._tf_heard_at = self._tf_stamp = -math.inf

        self.transforms = Transforms(node) if (wants_tf or self._localised) and has_tf2() else None
        node.listen(
            profile.topics.odom,
            self._read_odometry,
            self._move,
            kind=Odometry,
            qos=node.sensor_qos(),
        )
        if self._localised:
            node.listen(
                profile.topics.pose,
                self._read_fix,
                self._fix,
                kind=PoseWithCovarianceStamped,
                qos=HOWEVER_SENT,
                steady=False,
            )

    @property
    def pose(self) -> Pose:
        assert self.odometry is not None
        return self.locator.on_the_map(self.odometry.pose)

    def trouble(self) -> str | None:
        if (trouble := self.locator.trouble) is None:
            return None
        frames, topic = self._node.profile.frames, self._node.profile.topics.pose
        tf = f" or TF from {frames.map} to {frames.odom}" if self.transforms else ""
        return f"{trouble}: it needs a pose on {topic}{tf}"

    def _read_odometry(self, message: Odometry) -> Fix:
        odometry = read_fix(message)
        self._node.require_fresh(odometry.time)
        require_order(odometry.time, self.odometry.time if self.odometry else -math.inf)
        return odometry

    def _read_fix(self, message: PoseWithCovarianceStamped) -> Fix:
        if (frame := message.header.frame_id) != self._node.profile.frames.map:
            raise ValueError(f"its frame is '{frame}', which is not the profile's 'frames.map'")
        return read_fix(message)

    def _move(self, odometry: Fix) -> None:
        if self.transforms and self.odometry and odometry.time < self.odometry.time:
            self.transforms.forget()
        self.odometry = odometry
        self.locator.move(odometry)
        if self._localised and abs(odometry.time - self._looked_at) >= TF_SECONDS:
            self._looked_at = odometry.time
            with suppress(ValueError):
                self._look_at_tf()
        self._on_odometry(odometry.time)

    def _look_at_tf(self) -> None:
        frames = self._node.profile.frames
        found = self.transforms and self.transforms.pose(frames.odom, within=frames.map)
        if found and (found.time != self._tf_stamp or not found.time):
            self._tf_stamp, self._tf_heard_at = found.time, self._looked_at
            self.locator.correct(found.pose)

    def _fix(self, fix: Fix) -> None:
        if not self.odometry or abs(self.odometry.time - self._tf_heard_at) > TF_PREVAILS_SECONDS:
            self.locator.fix(fix)
