"""A robot's public topics as the parts of a picture, live or from a recording."""

import json
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from jsonschema import Draft7Validator
from rclpy.serialization import deserialize_message
from std_msgs.msg import String

from emotion_decision.documents.shipped import CONFIG
from emotion_decision.documents.stored import parse_json
from emotion_decision.nodes.messages import Decision, DriveReport, EmotionReport, Percept
from emotion_decision.nodes.statuses import unpack
from emotion_decision.scenario import Scenario
from emotion_decision.viewing import parts
from emotion_decision.viewing.explaining import Explanation

TOPICS = {
    "layout": ("layout", String),
    "percept": ("percepts", DiagnosticArray),
    "drives": ("drives", DiagnosticArray),
    "emotions": ("emotions", DiagnosticArray),
    "behaviour": ("behaviour", DiagnosticArray),
    "beliefs": ("beliefs", DiagnosticArray),
    "mode": ("mode", String),
    "world": ("sim/status", DiagnosticArray),
}
"""The topic and the type of each part."""

MOST_ROBOTS = 65
MOST_BYTES = 8 * 1024 * 1024

_LAYOUT = Draft7Validator(json.loads((CONFIG / "layout.schema.json").read_bytes()))


def topic_of(part: str, namespace: str) -> str:
    """Another robot in a simulation shares the main one's world."""
    if part == "world":
        namespace = namespace.rpartition("/others/")[0] if "/others/" in namespace else namespace
    return f"{namespace.rstrip('/')}/{TOPICS[part][0]}"


class Decoder:
    def __init__(self) -> None:
        self.safe_zone = Scenario.safe_zone

    def decode(self, part: str, serialised: bytes) -> Any:
        """Raises one of `MALFORMED`."""
        if len(serialised) > MOST_BYTES:
            raise ValueError("too large")
        return getattr(self, f"_{part}")(deserialize_message(serialised, TOPICS[part][1]))

    def _layout(self, message: String) -> Any:
        layout = parse_json(message.data.encode())
        json.dumps(layout, allow_nan=False)
        if not _LAYOUT.is_valid(layout):
            raise ValueError("it is no layout that this release knows")
        self.safe_zone = layout["safe_zone"]
        return layout

    def _mode(self, message: String) -> str:
        return str(message.data[:40])

    def _percept(self, message: DiagnosticArray) -> parts.Part:
        seen = Percept.unpack(message)
        return parts.percept(
            seen.time, seen.room, seen.pose, seen.charge, seen.sight, seen.event.held
        )

    def _drives(self, message: DiagnosticArray) -> parts.Part:
        report = DriveReport.unpack(message)
        return parts.drives(report.dominant, report.drives)

    def _emotions(self, message: DiagnosticArray) -> parts.Part:
        report = EmotionReport.unpack(message)
        return parts.emotions(report.time, report.wellbeing, report.emotions, self.safe_zone)

    def _behaviour(self, message: DiagnosticArray) -> parts.Part:
        decision = Decision.unpack(message)
        why = Explanation(decision.reason, decision.chosen, list(decision.runners_up))
        return parts.behaviour(decision.step, why)

    def _beliefs(self, message: DiagnosticArray) -> parts.Part:
        _, items = unpack(message)
        said, places = (
            [(i.name, i.message) for i in items.all(kind)] for kind in ("belief", "place")
        )
        return parts.beliefs(said, places)

    def _world(self, message: DiagnosticArray) -> parts.Part:
        time, items = unpack(message)
        return {
            "time": time,
            "robots": [[i.name, parts.xy(i.point()), i.number("yaw")] for i in items.all("robot")],
            "objects": [[i.name, i.message, parts.xy(i.point())] for i in items.all("object")],
        }
