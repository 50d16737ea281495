"""cmd_vel -> cmd_vel, for a base that would keep its last command for ever"""

import time
from typing import Any

from rclpy.duration import Duration

from emotion_decision.body.geometry import STILL
from emotion_decision.nodes.base import LATEST, RobotNode
from emotion_decision.nodes.robot_messages import velocity_message, velocity_type
from emotion_decision.nodes.statuses import seconds

SILENCE_SECONDS = 0.42
"""Just longer than the body itself waits for a scan."""


class WatchdogNode(RobotNode):
    """Sends zero when commands cease while the robot moves. It needs a process of its own."""

    def __init__(self, **options: Any) -> None:
        super().__init__("watchdog", **options)
        kind, topic = velocity_type(self.profile), self.profile.topics.cmd_vel
        self._moving: tuple[float, float] | None = None  # when it was heard, and its stamp
        self._cmd_vel = self.create_publisher(kind, topic, 10)
        # Any message might be the last, so none is dropped.
        self.create_subscription(kind, topic, self._on_command, LATEST)
        self.every(0.04, lambda: self._stop_after(SILENCE_SECONDS))

    def close(self) -> None:
        self._stop_after(0.0)
        self._cmd_vel.wait_for_all_acked(Duration(seconds=0.1))

    def _on_command(self, message: Any) -> None:
        twist = getattr(message, "twist", message)
        stamp = seconds(message.header.stamp) if hasattr(message, "header") else 0.0
        moves = twist.linear.x or twist.linear.y or twist.angular.z
        self._moving = (time.monotonic(), stamp) if moves else None

    def _stop_after(self, patience: float) -> None:
        if self._moving and (silence := time.monotonic() - self._moving[0]) >= patience:
            stamp, self._moving = self._moving[1], None
            self._cmd_vel.publish(velocity_message(self.profile, stamp and stamp + silence, STILL))
            self.get_logger().warning(
                "commands ceased while the robot was moving, so it is stopped"
            )
