"""percepts, fears -> drives, drives/NAME, motivation"""

from secrets import token_hex
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from std_msgs.msg import Float64, String

from emotion_decision.memory.tables import NO_MOTIVATION
from emotion_decision.nodes.base import LATCHED, STREAM, ScenarioNode
from emotion_decision.nodes.messages import DriveReport, DriveState, Percept
from emotion_decision.nodes.vocabulary import Vocabulary
from emotion_decision.rooms.building import random_stream
from emotion_decision.rooms.physiology import Physiology


class DrivesNode(ScenarioNode):
    """Grows the drives with time and distance, and applies what each step did to them."""

    def __init__(self, **options: Any) -> None:
        super().__init__("drives", **options)
        self._physiology = Physiology(self.scenario, random_stream(self.seed(), "drives"))
        self._epoch = token_hex(4)
        self._feared: list[str] = []
        self._last_step: str | None = None

        self._report = self.create_publisher(DiagnosticArray, "drives", STREAM)
        self._motivation = self.create_publisher(String, "motivation", LATCHED)
        self._levels = {
            name: self.create_publisher(Float64, f"drives/{name}", 10)
            for name in self.scenario.drives
        }
        read = Vocabulary(self.scenario)
        self.listen("percepts", read.percept, self._on_percept)
        self.listen("fears", read.fears, self._on_fears, qos=LATCHED, steady=False)

    def _on_fears(self, feared: list[str]) -> None:
        self._feared = feared

    def _on_percept(self, percept: Percept) -> None:
        physiology, event = self._physiology, percept.event
        physiology.reach(percept.time, percept.odometer)
        physiology.read_battery(percept.charge)
        physiology.follow_danger(percept.sight.robots, self._feared)
        if self._last_step not in (None, event.step_id):
            physiology.undergo(event.outcome.used, event.outcome.received)
        self._last_step = event.step_id

        beside, company = percept.sight.objects, bool(percept.sight.robots)
        levels = physiology.needs.level.tolist()
        states = map(DriveState, levels, physiology.intensities(beside, company=company))
        drives = dict(zip(self.scenario.drives, states, strict=True))
        dominant = [*drives, NO_MOTIVATION][physiology.dominant(beside, company=company)]

        report = DriveReport(percept.time, percept.sequence, self._epoch, dominant, drives)
        self._report.publish(report.pack())
        self._motivation.publish(String(data=dominant))
        for name, state in drives.items():
            self._levels[name].publish(Float64(data=state.level))
