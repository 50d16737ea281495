"""Runs a paused Gazebo for one tick at a time."""

from emotion_decision.body.geometry import Velocity
from emotion_decision.nodes.robot_messages import write_twist
from emotion_decision.simulation.gazebo import bindings
from emotion_decision.simulation.gazebo.names import CONTROL_SERVICE, robot_topic
from emotion_decision.simulation.gazebo.sdf import PHYSICS_STEP
from emotion_decision.simulation.rig import TICK_SECONDS

_TIMEOUT_MS = 3000


class Stepper:
    """It carries the commands too, because through a bridge they could arrive after the step."""

    def __init__(self, robots: list[str]) -> None:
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
        self._found = False

    def command(self, robot: str, velocity: Velocity) -> None:
        self._commands[robot].publish(write_twist(velocity, self._twist_type()))

    def step(self) -> bool:
        """Ask for one more tick. Return False if Gazebo is not there yet."""
        self._found = self._found or CONTROL_SERVICE in self._node.service_list()
        if self._found:
            self._node.request(
                CONTROL_SERVICE, self._request, self._request_type, self._reply_type, _TIMEOUT_MS
            )
        return self._found
