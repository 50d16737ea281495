"""Runs a paused Gazebo for one tick at a time."""

from emotion_decision.body.geometry import Velocity
from emotion_decision.nodes.robot_messages import write_twist
from emotion_decision.scenario import MAIN_ROBOT
from emotion_decision.simulation.gazebo import bindings
from emotion_decision.simulation.gazebo.names import CONTROL_SERVICE, robot_topic
from emotion_decision.simulation.gazebo.sdf import PHYSICS_STEP
from emotion_decision.simulation.rig import TICK_SECONDS

_TIMEOUT_MS = 3000
_SCAN_TOPIC = robot_topic(MAIN_ROBOT, "scan")  # is advertised once Gazebo can render


class Stepper:
    """It carries the commands too, because through a bridge they could arrive after the step."""

    def __init__(self, robots: list[str]) -> None:
        self.time = 0.0  # that Gazebo has been asked to reach
        self._node = bindings.transport().Node()
        self._twist_type = bindings.message_type("gz.msgs.Twist")
        self._commands = {
            robot: self._node.advertise(robot_topic(robot, "cmd_vel"), self._twist_type)
            for robot in robots
        }
        self._request_type = bindings.message_type("gz.msgs.WorldControl")
        self._reply_type = bindings.message_type("gz.msgs.Boolean")
        self._request = self._request_type(
            pause=True, multi_step=round(TICK_SECONDS / PHYSICS_STEP)
        )
        self._found = self._answered = False

    def command(self, robot: str, velocity: Velocity) -> None:
        self._commands[robot].publish(write_twist(velocity, self._twist_type()))

    def why_stalled(self) -> str | None:
        if not self._found:
            return "Gazebo has offered no lidar, and may be unable to render"
        return None if self._answered else "Gazebo does not answer a request to step"

    def step(self) -> None:
        """Ask for one more tick, unless Gazebo is still starting."""
        node = self._node
        self._found = self._found or (
            CONTROL_SERVICE in node.service_list() and _SCAN_TOPIC in node.topic_list()
        )
        if self._found:
            types = self._request_type, self._reply_type
            self._answered, _ = node.request(CONTROL_SERVICE, self._request, *types, _TIMEOUT_MS)
            self.time += TICK_SECONDS
