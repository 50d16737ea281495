"""Publishes the sensors that are computed here and not by Gazebo."""

import math
from array import array

import numpy as np
from nav_msgs.msg import Odometry
from rclpy.node import Node
from sensor_msgs.msg import BatteryState, LaserScan

from emotion_decision.body.geometry import Pose, Velocity
from emotion_decision.mind.kernel import Floats
from emotion_decision.nodes.base import STREAM
from emotion_decision.nodes.robot_messages import write_twist
from emotion_decision.nodes.statuses import stamp
from emotion_decision.simulation import rig


class Lidar:
    def __init__(self, node: Node, robot: str) -> None:
        self._topic = node.create_publisher(LaserScan, f"{rig.topic_prefix(robot)}scan", STREAM)
        self._scan = LaserScan(
            angle_min=rig.ANGLE_MIN,
            angle_max=rig.ANGLE_MAX,
            angle_increment=rig.ANGLE_STEP,
            scan_time=rig.TICK_SECONDS,
            range_min=rig.RANGE_MIN,
            range_max=rig.RANGE_MAX,
        )
        self._scan.header.frame_id = rig.base_frame(robot)

    def publish(self, time: float, ranges: Floats) -> None:
        self._scan.header.stamp = stamp(time)
        self._scan.ranges = array("f", ranges.astype(np.float32).tobytes())
        self._topic.publish(self._scan)


class Odometer:
    def __init__(self, node: Node, robot: str) -> None:
        self._topic = node.create_publisher(Odometry, f"{rig.topic_prefix(robot)}odom", STREAM)
        self._odom = Odometry(child_frame_id=rig.base_frame(robot))
        self._odom.header.frame_id = "odom"

    def publish(self, time: float, pose: Pose, velocity: Velocity) -> None:
        position, orientation = self._odom.pose.pose.position, self._odom.pose.pose.orientation
        self._odom.header.stamp = stamp(time)
        position.x, position.y = pose.at.real, pose.at.imag
        orientation.z, orientation.w = math.sin(pose.yaw / 2), math.cos(pose.yaw / 2)
        write_twist(velocity, self._odom.twist.twist)
        self._topic.publish(self._odom)


class BatteryGauge:
    def __init__(self, node: Node) -> None:
        self._topic = node.create_publisher(BatteryState, "battery_state", STREAM)
        unmeasured = ("temperature", "current", "charge", "capacity", "design_capacity")
        self._state = BatteryState(
            voltage=rig.VOLTAGE, present=True, **dict.fromkeys(unmeasured, math.nan)
        )

    def publish(self, time: float, charge: float, *, charging: bool) -> None:
        self._state.header.stamp = stamp(time)
        self._state.percentage = charge
        self._state.power_supply_status = (
            BatteryState.POWER_SUPPLY_STATUS_CHARGING
            if charging
            else BatteryState.POWER_SUPPLY_STATUS_DISCHARGING
        )
        self._topic.publish(self._state)
