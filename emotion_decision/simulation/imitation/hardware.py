"""Sensors with a real robot's quirks: noise, drift, gaps and fixes that come only now and then."""

import cmath
import math
from array import array
from collections.abc import Mapping, Sequence
from importlib.util import find_spec

import numpy as np
from geometry_msgs.msg import PoseWithCovarianceStamped, TransformStamped
from sensor_msgs.msg import LaserScan

from emotion_decision.body.geometry import ORIGIN, Pose, Velocity
from emotion_decision.nodes.base import LATCHED, STREAM, RobotNode
from emotion_decision.nodes.robot_messages import write_pose
from emotion_decision.nodes.statuses import stamp
from emotion_decision.simulation import rig
from emotion_decision.simulation.nodes.sensors import Odometer, sensor_qos
from emotion_decision.simulation.obstacles import Obstacles

LIDAR_FRAME = "laser"
RANGE_NOISE = 0.01
LOST_BEAMS = 0.03
WHEEL_ERROR = 1.02
TURN_ERROR = 0.98
VEER = 0.02
"""Radians that odometry turns, and the robot does not, in each metre."""

FIX_AFTER = (0.5, 0.4)
"""Metres or radians: twice AMCL's default."""

FIX_NOISE = (0.015, 0.01)


class NoisyLidar:
    def __init__(self, node: RobotNode, rng: np.random.Generator, beams: Sequence[int]) -> None:
        self._profile, self._rng, self._beams = node.profile, rng, beams
        qos = sensor_qos(node.profile, "scan")
        self._topic = node.create_publisher(LaserScan, node.profile.topics.scan, qos)

    def publish(
        self, time: float, obstacles: Obstacles, robot: str, poses: Mapping[str, Pose]
    ) -> None:
        quirks, mount, rng = self._profile.imitation, self._profile.lidar, self._rng
        beams = int(rng.integers(min(self._beams), max(self._beams) + 1))
        bearings = np.arange(beams) * math.tau / beams * (-1 if mount.upside_down else 1)
        lidar = poses[robot].then(Pose(complex(mount.x, mount.y), math.radians(mount.yaw_degrees)))
        ranges = obstacles.scan(robot, {**poses, robot: lidar}, np.exp(1j * bearings))
        ranges += RANGE_NOISE * rng.standard_normal(beams)
        ranges[np.isinf(ranges) | (rng.random(beams) < LOST_BEAMS)] = float(quirks.misses)
        if not quirks.range_min:
            ranges[rng.random(beams) < LOST_BEAMS] = 0.0
        scan = LaserScan(
            angle_max=math.tau * (1 - 1 / beams),
            angle_increment=math.tau / beams,
            range_min=float(quirks.range_min),
            range_max=rig.RANGE_MAX,
            ranges=array("f", ranges.astype(np.float32).tobytes()),
        )
        scan.header.stamp, scan.header.frame_id = stamp(time), LIDAR_FRAME
        self._topic.publish(scan)


class Localiser:
    """Odometry that drifts, and fixes like AMCL's, on its topic and, with tf2, on TF."""

    def __init__(
        self, node: RobotNode, rng: np.random.Generator, start: Pose, *, on_a_map: bool
    ) -> None:
        profile = self._profile = node.profile
        self._rng, self._truth = rng, start
        self._drifts = profile.localisation != "none"
        starts_at_zero = self._drifts and (on_a_map or profile.localisation == "required")
        self._odometry = ORIGIN if starts_at_zero else start
        self._fixed_at: Pose | None = None
        self._odom_on_map = ORIGIN
        frames, topics = profile.frames, profile.topics
        self._odometer = Odometer(
            node, topics.odom, frames.odom, frames.base, sensor_qos(profile, "odom")
        )
        self._fixes = node.create_publisher(PoseWithCovarianceStamped, topics.pose, LATCHED)
        self._tf = None
        if find_spec("tf2_msgs"):
            from tf2_msgs.msg import TFMessage

            self._tf, self._tf_type = node.create_publisher(TFMessage, topics.tf, STREAM), TFMessage
            static = node.create_publisher(TFMessage, topics.tf_static, LATCHED)
            static.publish(TFMessage(transforms=[self._mounting()]))

    def publish(self, time: float, truth: Pose, velocity: Velocity) -> None:
        step, self._truth = self._truth.inverse().then(truth), truth
        if self._drifts:
            step = Pose(step.at * WHEEL_ERROR, step.yaw * TURN_ERROR + VEER * abs(step.at))
        self._odometry = self._odometry.then(step)
        since = self._fixed_at.inverse().then(self._odometry) if self._fixed_at else None
        if since is None or abs(since.at) > FIX_AFTER[0] or abs(since.yaw) > FIX_AFTER[1]:
            self._fix(time, truth)
        if self._tf:
            frames = self._profile.frames
            chain = [
                _transform(time, frames.map, frames.odom, self._odom_on_map),
                _transform(time, frames.odom, frames.base, self._odometry),
            ]
            self._tf.publish(self._tf_type(transforms=chain))
        self._odometer.publish(time, self._odometry, velocity)

    def _fix(self, time: float, truth: Pose) -> None:
        x, y, yaw = self._rng.standard_normal(3).tolist()
        believed = Pose(truth.at + FIX_NOISE[0] * complex(x, y), truth.yaw + FIX_NOISE[1] * yaw)
        self._fixed_at, self._odom_on_map = self._odometry, believed.then(self._odometry.inverse())
        fix = PoseWithCovarianceStamped()
        fix.header.stamp, fix.header.frame_id = stamp(time), self._profile.frames.map
        write_pose(believed, fix.pose.pose.position, fix.pose.pose.orientation)
        self._fixes.publish(fix)

    def _mounting(self) -> TransformStamped:
        mount = self._profile.lidar
        pose = Pose(complex(mount.x, mount.y), math.radians(mount.yaw_degrees))
        message = _transform(0.0, self._profile.frames.base, LIDAR_FRAME, pose)
        if mount.upside_down:
            q, half = message.transform.rotation, cmath.rect(1, pose.yaw / 2)
            q.x, q.y, q.z, q.w = half.real, half.imag, 0.0, 0.0
        return message


def _transform(time: float, parent: str, child: str, pose: Pose) -> TransformStamped:
    message = TransformStamped(child_frame_id=child)
    message.header.stamp, message.header.frame_id = stamp(time), parent
    write_pose(pose, message.transform.translation, message.transform.rotation)
    return message
