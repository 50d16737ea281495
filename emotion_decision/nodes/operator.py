"""pause, resume, stop, teleoperation -> mode"""

import math
from collections.abc import Callable
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any

from std_msgs.msg import String
from std_srvs.srv import Trigger

from emotion_decision.body.geometry import STILL, Velocity
from emotion_decision.nodes.base import LATCHED, LATEST
from emotion_decision.nodes.robot_messages import read_velocity, velocity_type
from emotion_decision.nodes.statuses import seconds
from emotion_decision.nodes.wheeled import SILENCE_SECONDS, WheeledNode

YIELD_SECONDS = 3.0


class Mode(str, Enum):
    RUNNING = "running"
    PAUSED = "paused"  # an operator can still drive it
    STOPPED = "stopped"  # nothing moves it
    TELEOPERATED = "teleoperated"
    HALTED = "halted"  # by a fault, until that clears


ORDERS = {"pause": Mode.PAUSED, "resume": Mode.RUNNING, "stop": Mode.STOPPED}


def listen_for_velocities(
    node: WheeledNode, topic: str, handle: Callable[[Velocity], None]
) -> None:
    def read(message: Any) -> Velocity:
        if hasattr(message, "header") and (stamp := seconds(message.header.stamp)):
            node.require_fresh(stamp)
        return read_velocity(message)

    node.listen(topic, read, handle, kind=velocity_type(node.profile), qos=LATEST, steady=False)


class Operator:
    """Calls `on_change` whenever the operator has acted."""

    def __init__(self, node: WheeledNode, on_change: Callable[[], object]) -> None:
        self._node, self._on_change = node, on_change
        about = "Where a pause or a stop is noted, so that it outlasts a restart of this node."
        self._file = Path(name) if (name := node.setting("mode_file", "", about)) else None
        self._ordered = (
            Mode.PAUSED if node.setting("paused", False, "Start paused.") else Mode.RUNNING
        )
        if self._file and self._file.is_file():
            noted = self._file.read_text(encoding="utf-8")
            self._ordered = Mode(noted) if noted in ORDERS.values() else Mode.STOPPED
        self._steered = (-math.inf, STILL)
        self._told: Mode | None = None

        self._mode = node.create_publisher(String, "mode", LATCHED)
        for name, mode in ORDERS.items():
            node.create_service(Trigger, name, partial(self._on_order, mode))
        listen_for_velocities(node, node.profile.topics.teleop, self._on_teleop)

    @property
    def mode(self) -> Mode:
        steering = abs(self._node.beat() - self._steered[0]) < YIELD_SECONDS
        return (
            Mode.TELEOPERATED if steering and self._ordered is not Mode.STOPPED else self._ordered
        )

    @property
    def velocity(self) -> Velocity | None:
        """Return the operator's command, while it holds."""
        time, velocity = self._steered
        fresh = abs(self._node.beat() - time) < SILENCE_SECONDS
        return velocity if fresh and self.mode is Mode.TELEOPERATED else None

    def tell(self, mode: Mode) -> None:
        if mode is not self._told:
            self._told = mode
            self._mode.publish(String(data=mode.value))

    def _on_teleop(self, velocity: Velocity) -> None:
        self._steered = (self._node.beat(), velocity)
        self._on_change()

    def _on_order(self, mode: Mode, _: Trigger.Request, response: Any) -> Trigger.Response:
        # Only `resume` lifts a stop.
        if not (self._ordered is Mode.STOPPED and mode is Mode.PAUSED):
            self._ordered = mode
        self._steered = (-math.inf, STILL)
        self._on_change()
        response.success, response.message = True, self._ordered.value
        if self._file:
            try:
                self._file.write_text(self._ordered.value, encoding="utf-8")
            except OSError as error:
                response.message += f", but a restart would forget it: {error.strerror}"
        return response
