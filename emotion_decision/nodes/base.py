"""What every node has: a scenario, settings, guarded inputs and a health report."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from emotion_decision.errors import InputError
from emotion_decision.nodes.statuses import Item, pack
from emotion_decision.scenario import load_scenario

# Deep enough for a node that lags by a whole step to catch up with nothing lost.
STREAM = QoSProfile(depth=200)
BEST_EFFORT = QoSProfile(depth=200, reliability=ReliabilityPolicy.BEST_EFFORT)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)

WALL_TIME = Parameter("use_sim_time", value=False)
SILENT_AFTER_SECONDS = 10.0

_Setting = TypeVar("_Setting", bool, int, float, str)
_Content = TypeVar("_Content")
_shared_scenario = cache(load_scenario)


class ScenarioNode(Node):  # type: ignore[misc]
    finished = False
    """Set it to end the process."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self.scenario = _shared_scenario(self.setting("scenario", "home", "A path or a name."))
        self._wall_clock = Clock(clock_type=ClockType.STEADY_TIME)
        self._last_heard: dict[str, float] = {}
        self._silent: list[str] = []
        self._dropped: Counter[str] = Counter()
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self.every(1.0, self._report_health)

    def setting(self, name: str, default: _Setting, description: str) -> _Setting:
        """Declare and read a parameter. `1` is accepted where `1.0` is meant."""
        about = ParameterDescriptor(description=description, read_only=True, dynamic_typing=True)
        value = self.declare_parameter(name, default, about).value
        kind = type(default)
        if type(value) is not kind and (type(value), kind) != (int, float):
            raise InputError(f"parameter {name}: expected a {kind.__name__}, found {value!r}")
        return kind(value)

    def seed(self) -> int:
        return abs(self.setting("seed", 0, "Decides every random draw."))

    def sensor_qos(self) -> QoSProfile:
        about = "Lose no sensor message. Off, best-effort publishers are heard too."
        return STREAM if self.setting("reliable_sensors", False, about) else BEST_EFFORT

    def now(self) -> float:
        return float(self.get_clock().now().nanoseconds / 1e9)

    def every(self, wall_seconds: float, callback: Callable[[], object]) -> None:
        """Repeat by the wall clock, which runs even while a simulator waits for this node."""
        self.create_timer(wall_seconds, callback, clock=self._wall_clock)

    def listen(
        self,
        topic: str,
        read: Callable[[Any], _Content],
        handle: Callable[[_Content], object],
        *,
        kind: type = DiagnosticArray,
        qos: QoSProfile = STREAM,
        steady: bool = True,
    ) -> None:
        """Subscribe, dropping what `read` rejects. A `steady` topic is reported if it is silent."""

        def receive(message: Any) -> None:
            try:
                content = read(message)
            except (KeyError, ValueError) as error:
                if not self._dropped[topic]:
                    self.get_logger().warning(f"dropping a bad message on {topic}: {error!r}")
                self._dropped[topic] += 1
                return
            if steady:
                self._last_heard[topic] = time.monotonic()
            handle(content)

        if steady:
            self._last_heard[topic] = time.monotonic()
        self.create_subscription(kind, topic, receive, qos)

    def companions(self) -> Iterable["ScenarioNode"]:
        """Create the further nodes that belong in this one's process."""
        return ()

    def close(self) -> None:
        """Do what must be done before the process ends. Publishing still works."""

    def _report_health(self) -> None:
        limit = time.monotonic() - SILENT_AFTER_SECONDS
        silent = [topic for topic, heard in self._last_heard.items() if heard < limit]
        message = f"nothing is arriving on {', '.join(silent)}" if silent else "running"
        if set(silent) - set(self._silent):
            self.get_logger().warning(message)
        self._silent = silent
        dropped = {f"dropped on {topic}": count for topic, count in self._dropped.items()}
        level = DiagnosticStatus.STALE if silent else DiagnosticStatus.OK
        health = Item("emotion_decision", self.get_fully_qualified_name(), dropped, message, level)
        self._diagnostics.publish(pack(self.now(), [health]))
