"""What a quadrotor in Gazebo has on board: an autopilot for its height, and four range sensors."""

from functools import partial

import numpy as np
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from sensor_msgs.msg import LaserScan

from emotion_decision.body.geometry import STILL, Velocity, clamp
from emotion_decision.nodes.base import STREAM, RobotNode
from emotion_decision.nodes.robot_messages import write_twist
from emotion_decision.nodes.statuses import seconds
from emotion_decision.scenario import MAIN_ROBOT
from emotion_decision.simulation import rig
from emotion_decision.simulation.gazebo import names
from emotion_decision.simulation.nodes.sensors import Lidar

PERCH, AIRBORNE = 0.15, 0.1
CLIMB_GAIN, MOST_CLIMB = 1.2, 0.6


class Quadrotor:
    def __init__(self, node: RobotNode) -> None:
        self._height, self._scanner = 0.0, Lidar(node, MAIN_ROBOT)
        self._readings: dict[str, tuple[float, float]] = {}
        self.flight_topic = node.create_publisher(TwistStamped, names.FLIGHT, STREAM)
        for side in rig.SIDES:
            on_range = partial(self._on_range, side)
            node.create_subscription(LaserScan, names.range_topic(side), on_range, STREAM)

    def note_height(self, odometry: Odometry) -> None:
        self._height = odometry.pose.pose.position.z

    def twist(self, wanted: Velocity, twist: Twist, *, over_the_pad: bool) -> Twist:
        """It comes down to charge. Gazebo's controller holds a velocity, and no height."""
        height = PERCH if over_the_pad and not wanted.planar else rig.FLYING_HEIGHT
        write_twist(wanted if self._height > AIRBORNE else STILL, twist)
        twist.linear.z = clamp(CLIMB_GAIN * (height - self._height), MOST_CLIMB)
        return twist

    def _on_range(self, side: str, fan: LaserScan) -> None:
        """In Gazebo each sensor is a fan of beams, of which the shortest is its reading."""
        self._readings[side] = (time := seconds(fan.header.stamp), min(fan.ranges))
        readings = [self._readings.get(each, (None, 0.0)) for each in rig.SIDES]
        if all(stamp == time for stamp, _ in readings):
            self._scanner.publish(time, np.array([nearest for _, nearest in readings]))
