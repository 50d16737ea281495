"""The bridge's configuration, in ros_gz_bridge's format."""

from collections.abc import Iterator

from emotion_decision.scenario import MAIN_ROBOT, Scenario
from emotion_decision.simulation.gazebo import names
from emotion_decision.simulation.rig import SIDES, topic_prefix

_GAZEBO_TYPES = {
    "rosgraph_msgs/msg/Clock": "Clock",
    "nav_msgs/msg/Odometry": "Odometry",
    "sensor_msgs/msg/LaserScan": "LaserScan",
    "sensor_msgs/msg/BatteryState": "BatteryState",
    "geometry_msgs/msg/TwistStamped": "Twist",
    "std_msgs/msg/Bool": "Boolean",
    "std_msgs/msg/String": "StringMsg",
}
_TO_ROS, _TO_GAZEBO = "GZ_TO_ROS", "ROS_TO_GZ"


def bridge_config(scenario: Scenario, *, lockstep: bool) -> list[dict[str, str]]:
    return [
        {
            "ros_topic_name": ros_topic,
            "gz_topic_name": gz_topic,
            "ros_type_name": ros_type,
            "gz_type_name": f"gz.msgs.{_GAZEBO_TYPES[ros_type]}",
            "direction": direction,
        }
        for ros_topic, gz_topic, ros_type, direction in _topics(scenario, lockstep)
    ]


def scan_topics(scenario: Scenario) -> list[str]:
    return [*map(names.range_topic, SIDES)] if scenario.forest else ["scan"]


def _topics(scenario: Scenario, lockstep: bool) -> Iterator[tuple[str, str, str, str]]:
    def of_robot(robot: str, topic: str) -> tuple[str, str]:
        return topic_prefix(robot) + topic, names.robot_topic(robot, topic)

    for topic in scan_topics(scenario):
        yield *of_robot(MAIN_ROBOT, topic), "sensor_msgs/msg/LaserScan", _TO_ROS
    for robot in (MAIN_ROBOT, *scenario.others):
        yield *of_robot(robot, "odom"), "nav_msgs/msg/Odometry", _TO_ROS
        if not lockstep:
            ros_topic, gz_topic = of_robot(robot, "cmd_vel")
            ros_topic = names.FLIGHT if scenario.forest else ros_topic
            yield ros_topic, gz_topic, "geometry_msgs/msg/TwistStamped", _TO_GAZEBO
    if not lockstep:
        yield "/clock", "/clock", "rosgraph_msgs/msg/Clock", _TO_ROS
    if scenario.battery:
        yield names.RAW_BATTERY, f"{names.BATTERY}/state", "sensor_msgs/msg/BatteryState", _TO_ROS
        for on, switch in ((True, "start"), (False, "stop")):
            yield (
                names.CHARGER[on],
                f"{names.BATTERY}/recharge/{switch}",
                "std_msgs/msg/Bool",
                _TO_GAZEBO,
            )
    yield *of_robot(MAIN_ROBOT, names.EXPRESSION), "std_msgs/msg/String", _TO_GAZEBO
    if scenario.changes:
        yield names.CHANGE, f"/{names.CHANGE}", "std_msgs/msg/String", _TO_GAZEBO
