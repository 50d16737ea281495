"""Conversions between the usual robot messages and the plane."""

import math
from typing import Any, NamedTuple

from geometry_msgs.msg import PoseStamped, Twist, TwistStamped
from rclpy.node import Node
from sensor_msgs.msg import BatteryState, LaserScan

from emotion_decision.body.geometry import Points, Pose, Velocity
from emotion_decision.body.lidar import Sweep, obstacles_in
from emotion_decision.body.localisation import Fix
from emotion_decision.nodes.statuses import seconds, stamp
from emotion_decision.profile import Mount, Profile

SAME_MOMENT = 0.1
"""Readings this many seconds apart can be taken together."""

MOST_BEAMS = 100_000
FARTHEST = 1e6
OVERFULL = 1.5
"""A gauge that goes by voltage reads above full on the charger, but not by this much."""


class Scan(NamedTuple):
    time: float
    obstacles: Points | None


def read_pose(at: Any, q: Any) -> Pose:
    """Read a position or a translation, and a quaternion."""
    if not math.hypot(at.x, at.y) < FARTHEST or not 0.5 < math.hypot(q.x, q.y, q.z, q.w) < 1.5:
        raise ValueError("the pose is not finite, or its orientation is no rotation")
    yaw = math.atan2(2 * (q.w * q.z + q.x * q.y), q.w * q.w + q.x * q.x - q.y * q.y - q.z * q.z)
    return Pose(complex(at.x, at.y), yaw)


def read_fix(message: Any) -> Fix:
    """Read an Odometry or a PoseWithCovarianceStamped."""
    pose = message.pose.pose
    return Fix(seconds(message.header.stamp), read_pose(pose.position, pose.orientation))


def write_pose(pose: Pose, at: Any, q: Any) -> None:
    at.x, at.y = pose.at.real, pose.at.imag
    q.z, q.w = math.sin(pose.yaw / 2), math.cos(pose.yaw / 2)


def stamped_pose(frame: str, pose: Pose) -> PoseStamped:
    """Its stamp is zero, which to TF means the latest."""
    message = PoseStamped()
    message.header.frame_id = frame
    write_pose(pose, message.pose.position, message.pose.orientation)
    return message


def read_scan(scan: LaserScan, mount: Mount) -> Scan:
    sweep = Sweep(*(getattr(scan, name) for name in Sweep._fields))
    if not math.isfinite(scan.angle_min) or not 0 < abs(scan.angle_increment) <= math.tau:
        raise ValueError("the scan's angles are not set")
    if len(scan.ranges) > MOST_BEAMS:
        raise ValueError(f"the scan has more than {MOST_BEAMS:,} beams")
    return Scan(seconds(scan.header.stamp), obstacles_in(sweep, mount))


def read_charge(message: BatteryState, scale: float) -> float:
    if not math.isfinite(message.percentage):
        raise ValueError("the percentage is not measured")
    if message.percentage > OVERFULL * scale:
        raise ValueError(f"the percentage is far above the profile's 'battery_scale' of {scale:g}")
    return min(1.0, max(0.0, float(message.percentage) / scale))


def velocity_type(profile: Profile) -> type:
    return TwistStamped if profile.stamped_cmd_vel else Twist  # type: ignore[no-any-return]


def read_velocity(message: Twist | TwistStamped) -> Velocity:
    twist = getattr(message, "twist", message)
    if not math.isfinite(twist.linear.x + twist.linear.y + twist.angular.z):
        raise ValueError("the velocity is not finite")
    return Velocity(twist.linear.x, twist.angular.z, twist.linear.y)


def write_twist(velocity: Velocity, twist: Twist) -> Twist:
    twist.linear.x, twist.angular.z, twist.linear.y = map(float, velocity)
    return twist


def velocity_message(profile: Profile, time: float, velocity: Velocity) -> Twist | TwistStamped:
    if not profile.stamped_cmd_vel:
        return write_twist(velocity, Twist())
    message = TwistStamped()
    message.header.stamp, message.header.frame_id = stamp(time), profile.frames.base
    write_twist(velocity, message.twist)
    return message


def velocity_mismatches(node: Node, profile: Profile) -> dict[str, str]:
    """Say what to change, for each velocity topic whose other end uses the other type."""
    topics, stamped = profile.topics, profile.stamped_cmd_vel
    ours, other = ("TwistStamped", "Twist") if stamped else ("Twist", "TwistStamped")
    advice = f"set 'stamped_cmd_vel: {str(not stamped).lower()}' in the profile"
    return {
        topic: f"{topic} is {other} elsewhere and {ours} here; {advice}"
        for topic, other_ends in (
            (topics.cmd_vel, node.get_subscriptions_info_by_topic),
            (topics.ungated, node.get_publishers_info_by_topic),
            (topics.teleop, node.get_publishers_info_by_topic),
        )
        for end in other_ends(node.resolve_topic_name(topic))
        if end.topic_type == f"geometry_msgs/msg/{other}"
    }
