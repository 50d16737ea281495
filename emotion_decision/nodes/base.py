"""What every node has: a scenario and a profile, settings, guarded inputs and a health report."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.action import ActionClient, ActionServer
from rclpy.clock import Clock, ClockType
from rclpy.event_handler import SubscriptionEventCallbacks
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from emotion_decision.body.places import Place, build_place
from emotion_decision.errors import InputError
from emotion_decision.nodes.inputs import Input
from emotion_decision.nodes.statuses import Item, pack
from emotion_decision.profile import fitted, load_profile
from emotion_decision.scenario import Scenario, load_scenario

# Deep enough for a node that lags by a whole step to catch up with nothing lost.
STREAM = QoSProfile(depth=200)
BEST_EFFORT = QoSProfile(depth=200, reliability=ReliabilityPolicy.BEST_EFFORT)
LATEST = QoSProfile(depth=2, reliability=ReliabilityPolicy.BEST_EFFORT)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
HOWEVER_SENT = (LATCHED, LATEST)
"""No one subscription both gets what was latched and hears a publisher that latches nothing."""

SILENT_AFTER_SECONDS = 10.0
STALE_AFTER_SECONDS = 0.5
MOST_HZ = 250.0

_Setting = TypeVar("_Setting", bool, int, float, str)
_Content = TypeVar("_Content")


_profile = cache(load_profile)


@cache
def _scenario(source: str, profile: str) -> Scenario:
    return fitted(load_scenario(source), _profile(profile))


@cache
def _place(source: str, profile: str) -> Place:
    return build_place(_scenario(source, profile))


class RobotNode(Node):  # type: ignore[misc]
    finished = False
    """Set it to end the process."""

    follows_the_clock = False
    """Most nodes take the time from their messages, as a fast /clock is dear to listen to."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self.on_sim_time = bool(self.get_parameter("use_sim_time").value)
        self._knows_the_time = self.follows_the_clock or not self.on_sim_time
        if not self._knows_the_time:
            self.set_parameters([Parameter("use_sim_time", value=False)])
        self._profile_source = self.setting("profile", "generic", "A path or a name.")
        self.profile = _profile(self._profile_source)
        self.trusts_timing = self.setting(
            "trust_timing", False, "For simulators: nothing is stale, flooding or too slow."
        )
        self._wall_clock = Clock(clock_type=ClockType.STEADY_TIME)
        self.inputs: list[Input[Any]] = []
        self._reported: set[str] = set()
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self.every(1.0, self.report_health)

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
        if self.profile.reliable_sensors:
            return STREAM
        return BEST_EFFORT if self.trusts_timing else LATEST

    def now(self) -> float:
        return float(self.get_clock().now().nanoseconds / 1e9)

    def require_fresh(self, stamp: float, most_seconds: float = STALE_AFTER_SECONDS) -> None:
        """Raise `ValueError` for a message that is too old to act on, or is from the future."""
        if self.trusts_timing or not self._knows_the_time:
            return
        if abs(age := self.now() - stamp) > most_seconds:
            off = f"{abs(age):.1f} s {'old' if age > 0 else 'ahead'}"
            raise ValueError(f"its stamp is {off}; check the clocks and use_sim_time")

    def every(self, wall_seconds: float, callback: Callable[[], object]) -> None:
        """Repeat by the wall clock, which runs even while a simulator waits for this node."""
        self.create_timer(wall_seconds, callback, clock=self._wall_clock)

    def listen(  # noqa: PLR0913
        self,
        topic: str,
        read: Callable[[Any], _Content],
        handle: Callable[[_Content], object],
        *,
        kind: type = DiagnosticArray,
        qos: QoSProfile | Sequence[QoSProfile] = STREAM,
        steady: bool = True,
        most_hz: float = MOST_HZ,
    ) -> None:
        """Subscribe, dropping what `read` rejects. A `steady` topic is reported if it is silent."""
        limit = None if self.trusts_timing else most_hz
        guarded = Input(topic, kind, read, handle, steady=steady, most_hz=limit)
        self.inputs.append(guarded)
        several = isinstance(qos, Sequence)
        for each in qos if several else [qos]:
            events = SubscriptionEventCallbacks(use_default_callbacks=not several)
            self.create_subscription(
                kind, topic, guarded.receive, each, raw=True, event_callbacks=events
            )

    def complaint_about(self, topic: str) -> str | None:
        return next((each.complaint() for each in self.inputs if each.topic == topic), None)

    def troubles(self) -> Iterable[str]:
        """Say what is wrong, for the log and /diagnostics."""
        return ()

    def companions(self) -> Iterable["RobotNode"]:
        """Create the further nodes that belong in this one's process."""
        return ()

    def wind_down(self) -> bool:
        """Called, with messages still flowing, until it tells that the process may end."""
        return True

    def close(self) -> None:
        """Do what must be done before the process ends. Publishing still works."""

    def destroy_node(self) -> None:
        """rclpy leaves action clients and servers alive, and the node's shared memory with them."""
        for action in list(self.waitables):
            if isinstance(action, ActionClient | ActionServer):
                action.destroy()
        super().destroy_node()

    def report_health(self) -> None:
        limit = time.monotonic() - SILENT_AFTER_SECONDS
        silent = [each.topic for each in self.inputs if each.steady and each.heard_at < limit]
        by_level = {
            DiagnosticStatus.ERROR: list(self.troubles()),
            DiagnosticStatus.STALE: [f"nothing is arriving on {', '.join(silent)}"] * bool(silent),
            DiagnosticStatus.WARN: [text for each in self.inputs if (text := each.complaint())],
        }
        said = [text for texts in by_level.values() for text in texts]
        for text in said:
            if text not in self._reported:
                self.get_logger().warning(text)
        self._reported = set(said)
        level = next((level for level, texts in by_level.items() if texts), DiagnosticStatus.OK)
        dropped = {f"dropped on {each.topic}": each.dropped for each in self.inputs if each.dropped}
        name, message = self.get_fully_qualified_name(), "; ".join(said) or "running"
        self._diagnostics.publish(
            pack(self.now(), [Item("emotion_decision", name, dropped, message, level)])
        )


class ScenarioNode(RobotNode):
    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self._scenario_source = self.setting("scenario", "home", "A path or a name.")
        self.scenario = _scenario(self._scenario_source, self._profile_source)

    @property
    def place(self) -> Place:
        return _place(self._scenario_source, self._profile_source)
