"""One robot's topics in, and the operator's orders out."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.node import Node
from std_msgs.msg import Empty
from std_srvs.srv import Trigger

from emotion_decision.dashboard.decoding import TOPICS, Decoder, topic_of
from emotion_decision.nodes.base import LATCHED, LATEST
from emotion_decision.nodes.inputs import MALFORMED
from emotion_decision.scenario import MOST_LEVEL

SERVICES = ("pause", "resume", "stop")
_WATCHED = ("perception", "drives", "emotion", "behaviour", "body", "recorder")
_LATCHED_PARTS = ("layout", "behaviour", "beliefs", "mode", "world")

Answer = Callable[[str], object]


class Feed:
    """It keeps only the latest message of each topic, unread until it is asked for news."""

    def __init__(self, node: Node, namespace: str) -> None:
        self._node, self._prefix = node, namespace.rstrip("/") + "/"
        self._decoder = Decoder()
        self._layout: dict[str, Any] | None = None
        self._unread: dict[str, bytes] = {}
        self._troubles: dict[str, str] = {}
        self._told: dict[str, Any] = {}
        self._offers: list[str] = []
        for part, (_, kind) in TOPICS.items():
            qos, keep = LATCHED if part in _LATCHED_PARTS else LATEST, partial(self._keep, part)
            node.create_subscription(kind, topic_of(part, namespace), keep, qos, raw=True)

        self._services = {
            name: node.create_client(Trigger, self._prefix + name) for name in SERVICES
        }
        self._topics = {
            "greet": node.create_publisher(Empty, f"{self._prefix}operator/greet", 10),
            "scold": node.create_publisher(Empty, f"{self._prefix}operator/scold", 10),
            "set": node.create_publisher(KeyValue, f"{self._prefix}operator/set_drive", 10),
            "move": node.create_publisher(KeyValue, f"{self._prefix}sim/move", 10),
        }

    def news(self) -> dict[str, Any]:
        parts = {}
        for part in TOPICS:
            if (serialised := self._unread.pop(part, None)) is not None:
                with suppress(*MALFORMED):
                    parts[part] = self._decoder.decode(part, serialised)
        self._layout = parts.get("layout", self._layout)
        own = {"offers": self._offers, "troubles": sorted(self._troubles.values())}
        parts |= {name: part for name, part in own.items() if self._told.get(name) != part}
        self._told = own
        return parts

    def look_for_offers(self) -> None:
        self._offers = [
            *(name for name, client in self._services.items() if client.service_is_ready()),
            *(name for name, topic in self._topics.items() if topic.get_subscription_count()),
        ]

    def note_health(self, array: DiagnosticArray) -> None:
        for status in array.status:
            node = status.name.removeprefix(self._prefix)
            if status.hardware_id == "emotion_decision" and node in _WATCHED:
                self._troubles.pop(node, None)
                if status.level != DiagnosticStatus.OK:
                    self._troubles[node] = f"{node}: {status.message[:500]}."

    def obey(self, order: Any, answer: Answer) -> None:
        match order:
            case {"order": str(name)} if name not in self._offers:
                answer("this robot does not offer that")
            case {"order": "pause" | "resume" | "stop" as name}:
                call = self._services[name].call_async(Trigger.Request())
                call.add_done_callback(lambda done: answer(done.result().message))
            case {"order": "greet" | "scold" as name}:
                self._topics[name].publish(Empty())
                answer(f"{name}ed")
            case {"order": "set", "drive": drive, "level": int() | float() as level} if (
                self._has("drives", drive, settable=True) and 0 <= level <= MOST_LEVEL
            ):
                self._topics["set"].publish(KeyValue(key=drive, value=str(float(level))))
                answer(f"{drive} is set to {level:g}")
            case {"order": "move", "object": item, "room": room} if self._has(
                "objects", item, movable=True
            ) and self._has("rooms", room, forbidden=False):
                self._topics["move"].publish(KeyValue(key=item, value=room))
                answer(f"{item} is moved to {room}")
            case _:
                answer("that is no order")

    def _has(self, section: str, name: object, **facts: bool) -> bool:
        listed = self._layout[section] if self._layout and isinstance(name, str) else ()
        return any({"name": name, **facts}.items() <= entry.items() for entry in listed)

    def _keep(self, part: str, serialised: bytes) -> None:
        self._unread[part] = serialised
