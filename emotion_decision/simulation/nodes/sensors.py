"""Publishes the sensors that are computed here and not by Gazebo."""

import math
from array import array
from collections.abc import Mapping

import numpy as np
from nav_msgs.msg import Odometry
from rclpy.node import Node
from rclpy.qos import QoSProfile
from sensor_msgs.msg import BatteryState, LaserScan

from emotion_decision.body.geometry import Pose, Velocity
from emotion_decision.mind.kernel import Floats
from emotion_decision.nodes.base import BEST_EFFORT, STREAM, RobotNode
from emotion_decision.nodes.robot_messages import write_pose, write_twist
from emotion_decision.nodes.statuses import stamp
from emotion_decision.profile import Profile
from emotion_decision.scenario import MAIN_ROBOT
from emotion_decision.simulation import rig
from emotion_decision.simulation.obstacles import Obstacles


def sensor_qos(profile: Profile, sensor: str) -> QoSProfile:
    return BEST_EFFORT if sensor in profile.imitation.best_effort else STREAM


class Lidar:
    """Or the quadrotor's four range sensors, as one scan with a reading for each."""

    def __init__(self, node: RobotNode, robot: str) -> None:
        self._robot = robot
        self._is_four = robot == MAIN_ROBOT and rig.has_four_sensors(node.profile)
        step = rig.SIDE_STEP if self._is_four else rig.ANGLE_STEP
        self._topic = node.create_publisher(LaserScan, f"{rig.topic_prefix(robot)}scan", STREAM)
        self._scan = LaserScan(
            angle_min=rig.ANGLE_MIN,
            angle_max=rig.ANGLE_MIN + math.tau - step,
            angle_increment=step,
            scan_time=rig.TICK_SECONDS,
            range_min=rig.RANGE_MIN,
            range_max=rig.SIDE_RANGE if self._is_four else rig.RANGE_MAX,
        )
        self._scan.header.frame_id = rig.base_frame(robot)

    def cast(self, time: float, obstacles: Obstacles, poses: Mapping[str, Pose]) -> None:
        ranges = obstacles.scan(self._robot, poses)
        self.publish(time, rig.as_four_sensors(ranges) if self._is_four else ranges)

    def publish(self, time: float, ranges: Floats) -> None:
        self._scan.header.stamp = stamp(time)
        self._scan.ranges = array("f", ranges.astype(np.float32).tobytes())
        self._topic.publish(self._scan)


class Odometer:
    def __init__(self, node: Node, topic: str, frame: str, base: str, qos: QoSProfile) -> None:
        self._topic = node.create_publisher(Odometry, topic, qos)
        self._odom = Odometry(child_frame_id=base)
        self._odom.header.frame_id = frame

    @classmethod
    def of(cls, node: Node, robot: str) -> "Odometer":
        return cls(node, f"{rig.topic_prefix(robot)}odom", "odom", rig.base_frame(robot), STREAM)

    def publish(self, time: float, pose: Pose, velocity: Velocity) -> None:
        self._odom.header.stamp = stamp(time)
        write_pose(pose, self._odom.pose.pose.position, self._odom.pose.pose.orientation)
        write_twist(velocity, self._odom.twist.twist)
        self._topic.publish(self._odom)


class BatteryGauge:
    def __init__(self, node: RobotNode) -> None:
        self._profile, qos = node.profile, sensor_qos(node.profile, "battery")
        self._topic = node.create_publisher(BatteryState, node.profile.topics.battery, qos)
        unmeasured = ("temperature", "current", "charge", "capacity", "design_capacity")
        self._state = BatteryState(
            voltage=rig.VOLTAGE, present=True, **dict.fromkeys(unmeasured, math.nan)
        )

    def publish(self, time: float, charge: float, *, charging: bool) -> None:
        self._state.header.stamp = stamp(time)
        shown = charge if self._profile.is_simulated else round(charge, 2)  # a real gauge is coarse
        self._state.percentage = float(shown * self._profile.battery_scale)
        if self._profile.imitation.charging_status:
            self._state.power_supply_status = (
                BatteryState.POWER_SUPPLY_STATUS_CHARGING
                if charging
                else BatteryState.POWER_SUPPLY_STATUS_DISCHARGING
            )
        self._topic.publish(self._state)
