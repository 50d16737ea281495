"""A stand-in for ros_gz_bridge on Gazebo's Python bindings. It reads the same configuration."""

from array import array
from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from nav_msgs.msg import Odometry
from rosgraph_msgs.msg import Clock
from ruamel.yaml import YAML
from sensor_msgs.msg import BatteryState, LaserScan

from emotion_decision.nodes.base import STREAM, ScenarioNode
from emotion_decision.simulation.gazebo import bindings


class BridgeNode(ScenarioNode):
    def __init__(self) -> None:
        super().__init__("bridge")
        config = Path(self.setting("config_file", "", "As for ros_gz_bridge's parameter_bridge."))
        self._gazebo = bindings.transport().Node()
        for entry in YAML(typ="safe").load(config):
            ros_type = resolve_name(entry["ros_type_name"].replace("/msg/", ".msg:"))
            gz_type = bindings.message_type(entry["gz_type_name"])
            ros_topic, gz_topic = entry["ros_topic_name"], entry["gz_topic_name"]
            if entry["direction"] == "GZ_TO_ROS":
                publish = self.create_publisher(ros_type, ros_topic, STREAM).publish
                self._gazebo.subscribe(gz_type, gz_topic, _relay(_TO_ROS[ros_type], publish))
            else:
                publish = self._gazebo.advertise(gz_topic, gz_type).publish
                relay = _relay(partial(_to_gazebo, gz_type), publish)
                self.create_subscription(ros_type, ros_topic, relay, STREAM)

    def close(self) -> None:
        for topic in self._gazebo.subscribed_topics():
            self._gazebo.unsubscribe(topic)


def _relay(convert: Callable[[Any], Any], publish: Callable[[Any], Any]) -> Callable[[Any], None]:
    def relay(message: Any) -> None:
        publish(convert(message))

    return relay


def _copy(source: Any, target: Any, *fields: str) -> None:
    for field in fields:
        setattr(target, field, getattr(source, field))


def _header(source: Any, target: Any) -> dict[str, str]:
    """Copy the stamp and the frame, and return all that the header says."""
    data = {entry.key: entry.value[0] for entry in source.header.data if entry.value}
    target.header.stamp.sec, target.header.stamp.nanosec = (
        source.header.stamp.sec,
        source.header.stamp.nsec,
    )
    target.header.frame_id = data.get("frame_id", "")
    return data


def _clock(source: Any) -> Clock:
    clock = Clock()
    clock.clock.sec, clock.clock.nanosec = source.sim.sec, source.sim.nsec
    return clock


def _odometry(source: Any) -> Odometry:
    odometry = Odometry()
    odometry.child_frame_id = _header(source, odometry).get("child_frame_id", "")
    _copy(source.pose.position, odometry.pose.pose.position, *"xyz")
    _copy(source.pose.orientation, odometry.pose.pose.orientation, *"xyzw")
    _copy(source.twist.linear, odometry.twist.twist.linear, *"xyz")
    _copy(source.twist.angular, odometry.twist.twist.angular, *"xyz")
    return odometry


def _scan(source: Any) -> LaserScan:
    scan = LaserScan(angle_increment=source.angle_step, ranges=array("f", source.ranges))
    _header(source, scan)
    _copy(source, scan, "angle_min", "angle_max", "range_min", "range_max")
    return scan


def _battery(source: Any) -> BatteryState:
    battery = BatteryState(present=True)
    _header(source, battery)
    _copy(
        source,
        battery,
        "voltage",
        "current",
        "charge",
        "capacity",
        "percentage",
        "power_supply_status",
    )
    return battery


def _to_gazebo(gz_type: type, source: Any) -> Any:
    message = gz_type()
    if hasattr(source, "twist"):
        _copy(source.twist.linear, message.linear, *"xyz")
        _copy(source.twist.angular, message.angular, *"xyz")
    else:
        message.data = source.data
    return message


_TO_ROS = {Clock: _clock, Odometry: _odometry, LaserScan: _scan, BatteryState: _battery}
