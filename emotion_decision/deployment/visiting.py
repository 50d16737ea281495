"""A short visit to a robot's ROS graph."""

from functools import partial

from rclpy.logging import LoggingSeverity
from rclpy.parameter import Parameter

from emotion_decision.body.geometry import Pose
from emotion_decision.errors import RunError
from emotion_decision.launching.envoy import envoy
from emotion_decision.launching.settings import ros_namespace
from emotion_decision.nodes.base import RobotNode
from emotion_decision.nodes.locating import Locating
from emotion_decision.nodes.membership import Spin, wait_for
from emotion_decision.profile import Profile

PATIENCE_SECONDS = 10.0


class Visitor(RobotNode):
    """It listens as the robot's own nodes would, and commands nothing."""

    follows_the_clock = True

    def __init__(
        self, profile: Profile, namespace: str, *, use_sim_time: bool, on_a_map: bool
    ) -> None:
        given = {"profile": str(profile.path), "use_sim_time": use_sim_time}
        super().__init__(
            "visitor",
            namespace=ros_namespace(namespace),
            parameter_overrides=[Parameter(name, value=value) for name, value in given.items()],
            start_parameter_services=False,
        )
        self.get_logger().set_level(LoggingSeverity.ERROR)
        self.odometry_times: list[float] = []
        self.locating = Locating(self, self.odometry_times.append, on_a_map=on_a_map, wants_tf=True)

    def report_health(self) -> None:
        """It is no part of the robot."""


def current_pose(profile: Profile, namespace: str, *, use_sim_time: bool) -> Pose:
    create = partial(Visitor, profile, namespace, use_sim_time=use_sim_time, on_a_map=True)
    with envoy(create, _pose) as ask:
        return ask()


def _pose(node: Visitor, spin: Spin) -> Pose:
    locating, topic = node.locating, node.profile.topics.odom
    if wait_for(lambda: locating.odometry and not locating.trouble(), spin, PATIENCE_SECONDS):
        return locating.pose
    problem = locating.trouble() if locating.odometry else f"no usable {topic} came"
    raise RunError(f"the robot's pose is unknown, as {problem}. 'doctor' can tell more")
