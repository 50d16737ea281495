"""Watches a simulation through its public topics, for the live view and the summary."""

from collections import Counter
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile

from emotion_decision.body.steps import Result
from emotion_decision.nodes.base import STREAM
from emotion_decision.nodes.messages import NO_EVENT, EmotionReport, Event
from emotion_decision.nodes.statuses import unpack
from emotion_decision.scenario import Scenario

_EVERY_ONE = QoSProfile(depth=STREAM.depth, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class Observer(Node):  # type: ignore[misc]
    def __init__(self, scenario: Scenario, namespace: str) -> None:
        super().__init__("observer", namespace=namespace, start_parameter_services=False)
        self.scenario = scenario
        self.latest: dict[str, DiagnosticArray] = {}
        """By topic. Most are replaced before anyone looks, so they are kept packed."""
        self.emotions: EmotionReport | None = None
        self.uses = Counter(dict.fromkeys(scenario.objects, 0))
        self.interactions = Counter(dict.fromkeys(scenario.others, 0))
        self._event = NO_EVENT
        self._failed_steps = 0
        self._seconds = self._wellbeing_seconds = self._safe_seconds = 0.0

        self.create_subscription(DiagnosticArray, "emotions", self._on_emotions, STREAM)
        self.create_subscription(DiagnosticArray, "events", self._on_event, _EVERY_ONE)
        self.keep_latest("sim/status")

    def keep_latest(self, topic: str) -> None:
        self.create_subscription(
            DiagnosticArray, topic, lambda m: self.latest.update({topic: m}), 1
        )

    def summary(self) -> dict[str, Any]:
        """Return the run's figures, or nothing if it never began."""
        if "sim/status" not in self.latest or not self._seconds:
            return {}
        record = unpack(self.latest["sim/status"])[1].one("record")
        return {
            **{key: record.number(key) for key in record.values},
            "collisions": int(record.number("collisions")),
            "wellbeing": self._wellbeing_seconds / self._seconds,
            "safe_zone": 100 * self._safe_seconds / self._seconds,
            "failed_steps": self._failed_steps,
            "uses": dict(self.uses),
            "interactions": dict(self.interactions),
        }

    def _on_emotions(self, array: DiagnosticArray) -> None:
        report = EmotionReport.unpack(array)
        if self.emotions:
            span = max(0.0, report.time - self.emotions.time)
            self._seconds += span
            self._wellbeing_seconds += span * self.emotions.wellbeing
            self._safe_seconds += span * (self.emotions.wellbeing >= self.scenario.safe_zone)
        self.emotions = report

    def _on_event(self, array: DiagnosticArray) -> None:
        last, self._event = self._event, Event.unpack(array)
        if self._event.step_id == last.step_id:
            return
        outcome = self._event.outcome
        self._failed_steps += outcome.result is Result.FAILED
        if outcome.partner:
            self.interactions[outcome.partner] += 1
        if item := self.scenario.objects.get(outcome.used):
            still_charging = item.charger and last.outcome.used == outcome.used
            self.uses[outcome.used] += not still_charging
