"""The robot's topics -> a rosbag2 MCAP file"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from mcap.writer import Writer
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import Float64, String

from emotion_decision.dashboard.definitions import definition, header_time
from emotion_decision.errors import InputError
from emotion_decision.nodes.attitudes import lasting_emotions
from emotion_decision.nodes.base import ScenarioNode
from emotion_decision.nodes.interfaces import type_name

FLUSH_SECONDS = 5.0
"""The most that a crash can lose. Each flush adds to an index that is held until the end."""

_DEEP = QoSProfile(depth=2000)
_DEEP_LATCHED = QoSProfile(depth=2000, durability=DurabilityPolicy.TRANSIENT_LOCAL)
_STREAMS = ("percepts", "drives", "emotions", "social", "opinions")
_LATCHED = {
    **dict.fromkeys(("behaviour", "beliefs", "attitudes", "events", "sim/status"), DiagnosticArray),
    **dict.fromkeys(("layout", "mode", "motivation", "expression"), String),
}


class RecorderNode(ScenarioNode):
    """In a simulation, messages are logged at the simulated time of the last percept."""

    def __init__(self, **options: Any) -> None:
        super().__init__("recorder", **options)
        self._trouble: str | None = None
        self._simulated_time = 0
        path = _unused(Path(self.setting("record", "", "The file to write.")))
        try:
            self._file = path.open("xb")
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        self._writer = Writer(self._file)
        self._writer.start(profile="ros2")

        felt = ("happiness", "sadness", "fear", *lasting_emotions(self.scenario))
        plotted = ["wellbeing", *(f"drives/{name}" for name in self.scenario.drives)]
        topics = {
            **dict.fromkeys((*_STREAMS, "/diagnostics"), DiagnosticArray),
            **dict.fromkeys([*plotted, *(f"emotions/{name}" for name in felt)], Float64),
            **_LATCHED,
        }
        schemas = {
            kind: self._writer.register_schema(
                type_name(kind), "ros2msg", definition(kind).encode()
            )
            for kind in dict.fromkeys(topics.values())
        }
        for topic, kind in topics.items():
            latched = topic in _LATCHED
            about = {"offered_qos_profiles": ""}
            channel = self._writer.register_channel(
                self.resolve_topic_name(topic), "cdr", schemas[kind], about
            )
            write = partial(self._write, channel, topic == "percepts")
            self.create_subscription(
                kind, topic, write, _DEEP_LATCHED if latched else _DEEP, raw=True
            )
        self.every(FLUSH_SECONDS, lambda: self._guarded(self._writer.flush))
        self.get_logger().info(f"recording to {path}")

    def troubles(self) -> Iterator[str]:
        if self._trouble:
            yield self._trouble

    def close(self) -> None:
        self._guarded(self._writer.finish)
        self._guarded(self._file.close)

    def _write(self, channel: int, tells_the_time: bool, serialised: bytes) -> None:
        if tells_the_time:
            self._simulated_time = max(0, round(header_time(serialised) * 1e9))
        time = self._simulated_time if self.on_sim_time else self.get_clock().now().nanoseconds
        self._guarded(lambda: self._writer.add_message(channel, time, serialised, time))

    def _guarded(self, write: Callable[[], object]) -> None:
        """What was written before a disk filled up still opens."""
        try:
            if not self._trouble:
                write()
        except OSError as error:
            self._trouble = f"the recording has ended: {error.strerror}"


def _unused(path: Path) -> Path:
    """A recorder that is started again goes on in a new file."""
    numbered = (path.with_stem(f"{path.stem}_{number}") for number in count(1))
    return next(each for each in chain([path], numbered) if not each.exists())
