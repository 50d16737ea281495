"""drives -> emotions, emotions/NAME, wellbeing"""

from secrets import token_hex
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray
from std_msgs.msg import Float64

from emotion_decision.mind.appraisal import Appraisal, fear, happiness, sadness, wellbeing
from emotion_decision.nodes.base import STREAM, ScenarioNode
from emotion_decision.nodes.messages import DriveReport, EmotionReport
from emotion_decision.nodes.vocabulary import Vocabulary
from emotion_decision.rooms.building import build_drives


class EmotionNode(ScenarioNode):
    """Turns the drives into wellbeing, and its changes into happiness, sadness and reward."""

    def __init__(self, **options: Any) -> None:
        super().__init__("emotion", **options)
        self._drives = build_drives(self.scenario)
        self._appraisal = Appraisal()
        self._epoch = token_hex(4)
        self._last: DriveReport | None = None

        self._report = self.create_publisher(DiagnosticArray, "emotions", STREAM)
        self._wellbeing = self.create_publisher(Float64, "wellbeing", 10)
        self._emotions = {
            name: self.create_publisher(Float64, f"emotions/{name}", 10)
            for name in ("happiness", "sadness", "fear")
        }
        self.listen("drives", Vocabulary(self.scenario).drives, self._on_drives)

    def _on_drives(self, drives: DriveReport) -> None:
        if self._last and (drives.epoch != self._last.epoch or drives.time < self._last.time):
            self._appraisal.interrupt()
        self._last = drives

        levels = np.array([drives.drives[name].level for name in self.scenario.drives])
        felt = float(wellbeing(self._drives, levels))
        change = self._appraisal.feel(drives.time / self.scenario.step_seconds, felt)
        emotions = {
            "happiness": happiness(change),
            "sadness": sadness(change),
            "fear": float(fear(self._drives, levels)),
        }

        total = self._appraisal.total
        report = EmotionReport(drives.time, drives.sequence, self._epoch, felt, total, emotions)
        self._report.publish(report.pack())
        self._wellbeing.publish(Float64(data=felt))
        for name, value in emotions.items():
            self._emotions[name].publish(Float64(data=value))
