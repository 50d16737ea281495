"""cmd_vel -> /clock, odom, scan, from the planar simulator"""

import math
from array import array

import numpy as np
from nav_msgs.msg import Odometry
from sensor_msgs.msg import LaserScan

from emotion_decision.body.geometry import Velocity
from emotion_decision.nodes.base import STREAM
from emotion_decision.nodes.robot_messages import write_twist
from emotion_decision.nodes.statuses import stamp
from emotion_decision.simulation import rig
from emotion_decision.simulation.nodes.world import WorldNode
from emotion_decision.simulation.planar import PlanarWorld


class PlanarNode(WorldNode):
    def __init__(self) -> None:
        super().__init__()
        self._world = PlanarWorld(self.scenario, self.stage.poses, self.stage.obstacles)
        self._ticks = 0
        self.charge = self._world.charge
        self._sensors = {robot: _Sensors(self, robot) for robot in self.robots}

    def on_command(self, robot: str, velocity: Velocity) -> None:
        self._world.commands[robot] = velocity

    def advance(self) -> None:
        self._world.charging = self.stage.docked()
        self._world.advance()
        self._ticks += 1
        self.time, self.charge = round(self._ticks * rig.TICK_SECONDS, 6), self._world.charge
        self.prompt()

    def prompt(self) -> None:
        self.publish_clock()
        for sensors in self._sensors.values():
            sensors.publish(self.time, self._world)
        self.observe(self._world.poses)


class _Sensors:
    def __init__(self, node: WorldNode, robot: str) -> None:
        self._robot, prefix = robot, rig.topic_prefix(robot)
        self._odom_topic = node.create_publisher(Odometry, f"{prefix}odom", STREAM)
        self._scan_topic = node.create_publisher(LaserScan, f"{prefix}scan", STREAM)
        self._odom = Odometry(child_frame_id=f"{prefix}base_link")
        self._odom.header.frame_id = "odom"
        self._scan = LaserScan(
            angle_min=rig.ANGLE_MIN,
            angle_max=rig.ANGLE_MAX,
            angle_increment=rig.ANGLE_STEP,
            scan_time=rig.TICK_SECONDS,
            range_min=rig.RANGE_MIN,
            range_max=rig.RANGE_MAX,
        )
        self._scan.header.frame_id = self._odom.child_frame_id

    def publish(self, time: float, world: PlanarWorld) -> None:
        (at, yaw), pose = world.poses[self._robot], self._odom.pose.pose
        self._odom.header.stamp = self._scan.header.stamp = stamp(time)
        pose.position.x, pose.position.y = at.real, at.imag
        pose.orientation.z, pose.orientation.w = math.sin(yaw / 2), math.cos(yaw / 2)
        write_twist(world.velocities[self._robot], self._odom.twist.twist)
        self._scan.ranges = array("f", world.scan(self._robot).astype(np.float32).tobytes())
        self._odom_topic.publish(self._odom)
        self._scan_topic.publish(self._scan)
