"""Runs a paused Gazebo for one tick at a time."""

import math
import time
from collections.abc import Callable
from typing import Any

from emotion_decision.scenario import MAIN_ROBOT, Scenario
from emotion_decision.simulation.gazebo import bindings
from emotion_decision.simulation.gazebo.bridging import scan_topics
from emotion_decision.simulation.gazebo.names import CONTROL_SERVICE, robot_topic
from emotion_decision.simulation.gazebo.sdf import physics_step
from emotion_decision.simulation.rig import TICK_SECONDS

_TIMEOUT_MS = 3000
_SETTLING_SECONDS = 0.3
_FIRST_SCAN_SECONDS = 10.0
"""The first scan is sent once, and may have gone out before this node was connected."""


class Stepper:
    """It carries the commands too, because through a bridge they could arrive after the step."""

    def __init__(self, scenario: Scenario) -> None:
        # These are advertised once Gazebo can render.
        self._scans = {robot_topic(MAIN_ROBOT, topic) for topic in scan_topics(scenario)}
        self.time = 0.0  # that Gazebo has been asked to reach
        self._node = bindings.transport().Node()
        self._twist_type = bindings.message_type("gz.msgs.Twist")
        self._commands = {
            robot: self._node.advertise(robot_topic(robot, "cmd_vel"), self._twist_type)
            for robot in scenario.robots
        }
        self._request_type = bindings.message_type("gz.msgs.WorldControl")
        self._reply_type = bindings.message_type("gz.msgs.Boolean")
        self._request = self._request_type(
            pause=True, multi_step=round(TICK_SECONDS / physics_step(scenario))
        )
        self._found = self._answered = False
        self._may_step_at = math.inf
        for topic in self._scans:
            self._node.subscribe(bindings.message_type("gz.msgs.LaserScan"), topic, self._on_scan)

    def command(self, robot: str, fill: Callable[[Any], Any]) -> None:
        """Gazebo's Twist has the same fields as ROS'."""
        self._commands[robot].publish(fill(self._twist_type()))

    def why_stalled(self) -> str | None:
        if not self._found:
            return "Gazebo has offered no lidar, and may be unable to render"
        return None if self._answered else "Gazebo does not answer a request to step"

    def step(self) -> None:
        """Ask for one more tick, unless Gazebo is still starting."""
        if self.time or self._has_settled():
            types = self._request_type, self._reply_type
            self._answered, _ = self._node.request(
                CONTROL_SERVICE, self._request, *types, _TIMEOUT_MS
            )
            self.time += TICK_SECONDS

    def _has_settled(self) -> bool:
        """Gazebo's Sensors system can deadlock if time moves on while it renders the first scan."""
        node = self._node
        if not self._found:
            self._found = CONTROL_SERVICE in node.service_list() and self._scans <= {
                *node.topic_list()
            }
            if self._found:
                self._step_within(_FIRST_SCAN_SECONDS)
        if settled := self._found and time.monotonic() > self._may_step_at:
            for topic in self._scans:
                node.unsubscribe(topic)
        return settled

    def _on_scan(self, _: Any) -> None:
        self._step_within(_SETTLING_SECONDS)

    def _step_within(self, seconds: float) -> None:
        self._may_step_at = min(self._may_step_at, time.monotonic() + seconds)
