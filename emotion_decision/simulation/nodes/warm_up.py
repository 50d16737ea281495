"""Brings a stepped Gazebo to a fixed moment, so that a slow start changes nothing in the run."""

import math
from collections.abc import Mapping

import numpy as np
from sensor_msgs.msg import LaserScan

from emotion_decision.body.geometry import STILL, Pose
from emotion_decision.nodes.base import STREAM
from emotion_decision.nodes.robot_messages import SAME_MOMENT
from emotion_decision.nodes.statuses import seconds
from emotion_decision.scenario import MAIN_ROBOT
from emotion_decision.simulation.gazebo.stepping import Stepper
from emotion_decision.simulation.nodes.sensors import Lidar, Odometer
from emotion_decision.simulation.nodes.world import WorldNode

START_SECONDS = 2.0
"""The robots begin here, or at a multiple if the sensors took longer to come through."""


class WarmUp:
    """Gazebo's sensors publish only when it steps, so this repeats their last readings."""

    def __init__(self, node: WorldNode, stepper: Stepper) -> None:
        self.done = False
        self._stepper = stepper
        self._scan: LaserScan | None = None
        self._poses: tuple[float, Mapping[str, Pose]] | None = None
        self._lidar = Lidar(node, MAIN_ROBOT)
        self._odometers = {robot: Odometer.of(node, robot) for robot in node.robots}
        node.create_subscription(LaserScan, "scan", self._on_scan, STREAM)

    def prompt(self) -> None:
        if self._scan is None or self._poses is None:
            self._stepper.step()
        elif self.done:
            time, poses = self._poses
            self._lidar.publish(time, np.array(self._scan.ranges))
            for robot, odometer in self._odometers.items():
                odometer.publish(time, poses[robot], STILL)

    def on_poses(self, time: float, poses: Mapping[str, Pose]) -> None:
        self._poses = (time, poses)
        self._go_on()

    def _on_scan(self, scan: LaserScan) -> None:
        if not self.done:
            self._scan = scan
            self._go_on()

    def _go_on(self) -> None:
        if self._scan is None or self._poses is None:
            return
        time = min(seconds(self._scan.header.stamp), self._poses[0])
        if time > self._stepper.time - SAME_MOMENT:
            self.done = abs(math.remainder(time, START_SECONDS)) < SAME_MOMENT
            if not self.done:
                self._stepper.step()
