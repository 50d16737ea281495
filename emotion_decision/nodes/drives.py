"""percepts, attitudes, operator/set_drive -> drives, drives/NAME, motivation"""

from collections.abc import Sequence
from secrets import token_hex
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, KeyValue
from std_msgs.msg import Float64, String

from emotion_decision.nodes.attitudes import Attitudes
from emotion_decision.nodes.base import LATCHED, STREAM, ScenarioNode
from emotion_decision.nodes.messages import Percept, drive_report
from emotion_decision.nodes.vocabulary import Vocabulary
from emotion_decision.rooms.building import random_stream
from emotion_decision.rooms.physiology import Physiology

MOST_EVENTS = 20
"""Of one kind, between two percepts."""


class DrivesNode(ScenarioNode):
    """Grows the drives with time and distance, and applies what each step did to them."""

    def __init__(self, **options: Any) -> None:
        super().__init__("drives", **options)
        self._physiology = Physiology(self.scenario, random_stream(self.seed(), "drives"))
        self._epoch = token_hex(4)
        self._feared: Sequence[str] = ()
        self._last: Percept | None = None
        self._last_step: str | None = None

        self._report = self.create_publisher(DiagnosticArray, "drives", STREAM)
        self._motivation = self.create_publisher(String, "motivation", LATCHED)
        self._levels = {
            name: self.create_publisher(Float64, f"drives/{name}", 10)
            for name in self.scenario.drives
        }
        read = Vocabulary(self.scenario)
        self.listen("percepts", read.percept, self._on_percept)
        self.listen("attitudes", read.attitudes, self._on_attitudes, qos=LATCHED, steady=False)
        self.listen(
            "operator/set_drive", read.drive_setting, self._on_setting, kind=KeyValue, steady=False
        )

    def _on_setting(self, setting: tuple[str, float]) -> None:
        self._physiology.impose(*setting)
        self._epoch = token_hex(4)  # so that the jump is no reward, and the step teaches nothing
        if self._last:
            self._publish(self._last)

    def _on_attitudes(self, attitudes: Attitudes) -> None:
        self._feared = attitudes.feared
        self._physiology.adopt(attitudes.weights, attitudes.liking)

    def _on_percept(self, percept: Percept) -> None:
        physiology, event = self._physiology, percept.event
        if self._last is None or percept.epoch != self._last.epoch:
            self._epoch = token_hex(4)
            physiology.skip()
        else:
            for name, count in percept.happened.items():
                for _ in range(min(int(count - self._last.happened.get(name, 0)), MOST_EVENTS)):
                    physiology.undergo_event(name)
        self._last = percept
        physiology.reach(percept.time, percept.odometer)
        physiology.read_battery(percept.charge)
        physiology.follow_danger(percept.sight.robots, self._feared)
        if event.step_id and self._last_step not in (None, event.step_id):
            physiology.undergo(event.outcome.used, event.outcome.received)
        self._last_step = event.step_id or self._last_step or ""
        physiology.follow_gauges(percept.gauges)
        self._publish(percept)

    def _publish(self, percept: Percept) -> None:
        report = drive_report(percept, self._epoch, self._physiology)
        self._report.publish(report.pack())
        self._motivation.publish(String(data=report.dominant))
        for name, state in report.drives.items():
            self._levels[name].publish(Float64(data=state.level))
