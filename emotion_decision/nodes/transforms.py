"""TF, for installations that have tf2."""

from importlib.util import find_spec
from typing import Any

import numpy as np
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.time import Time

from emotion_decision.body.geometry import Point
from emotion_decision.body.localisation import Fix
from emotion_decision.nodes.base import BEST_EFFORT, RobotNode
from emotion_decision.nodes.robot_messages import read_pose
from emotion_decision.nodes.statuses import seconds

EVERY_LATCHED = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def has_tf2() -> bool:
    return find_spec("tf2_ros") is not None


class Transforms:
    """Unlike tf2's own listener, it takes the topics' names from the profile."""

    def __init__(self, node: RobotNode) -> None:
        from tf2_msgs.msg import TFMessage
        from tf2_ros import Buffer, TransformException

        self._buffer, self._unknown = Buffer(), TransformException
        topics = node.profile.topics
        for topic, qos, store in (
            (topics.tf, BEST_EFFORT, self._buffer.set_transform),
            (topics.tf_static, EVERY_LATCHED, self._buffer.set_transform_static),
        ):
            node.listen(
                topic,
                lambda message: message.transforms,
                lambda transforms, store=store: [store(each, "unknown") for each in transforms],  # type: ignore[misc]
                kind=TFMessage,
                qos=qos,
                steady=False,
                most_hz=2000,
            )

    def pose(self, of: str, within: str) -> Fix | None:
        """Return the latest pose of one frame in another. A fixed one has the time 0."""
        if (found := self._latest(of, within)) is None:
            return None
        pose = read_pose(found.transform.translation, found.transform.rotation)
        return Fix(seconds(found.header.stamp), pose)

    def point(self, at: Any, of: str, within: str) -> Point | None:
        """Return where a point of one frame, which may be tilted, lies in the plane of another."""
        if (found := self._latest(of, within)) is None:
            return None
        q, shift = found.transform.rotation, found.transform.translation
        axis, point = np.array([q.x, q.y, q.z]), np.array([at.x, at.y, at.z])
        x, y, _ = point + 2 * np.cross(axis, np.cross(axis, point) + q.w * point)
        return complex(x + shift.x, y + shift.y)

    def forget(self) -> None:
        self._buffer.clear()

    def _latest(self, of: str, within: str) -> Any:
        try:
            return self._buffer.lookup_transform_core(within, of, Time())
        except (self._unknown, ValueError):
            return None
