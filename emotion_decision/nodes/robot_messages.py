"""Conversions between the usual robot messages and the plane."""

import math
from typing import NamedTuple

from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState, LaserScan

from emotion_decision.body.geometry import Points, Pose, Velocity
from emotion_decision.body.safety import obstacles_in
from emotion_decision.nodes.statuses import seconds, stamp

SAME_MOMENT = 0.1
"""Readings this many seconds apart can be taken together."""


class Fix(NamedTuple):
    time: float
    pose: Pose


class Scan(NamedTuple):
    time: float
    obstacles: Points | None


def read_odometry(message: Odometry) -> Fix:
    at, q = message.pose.pose.position, message.pose.pose.orientation
    yaw = math.atan2(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y * q.y + q.z * q.z))
    if not math.isfinite(at.x + at.y + yaw):
        raise ValueError("the pose is not finite")
    return Fix(seconds(message.header.stamp), Pose(complex(at.x, at.y), yaw))


def read_scan(scan: LaserScan) -> Scan:
    points = obstacles_in(
        scan.ranges, scan.angle_min, scan.angle_increment, scan.range_min, scan.range_max
    )
    return Scan(seconds(scan.header.stamp), points)


def read_charge(message: BatteryState) -> float:
    if not math.isfinite(message.percentage):
        raise ValueError("the percentage is not measured")
    return min(1.0, max(0.0, float(message.percentage)))


def write_twist(velocity: Velocity, twist: Twist) -> Twist:
    twist.linear.x, twist.angular.z = float(velocity.forward), float(velocity.turn)
    return twist


def stamped_twist(time: float, velocity: Velocity) -> TwistStamped:
    message = TwistStamped()
    message.header.stamp = stamp(time)
    write_twist(velocity, message.twist)
    return message
