"""drives, attitudes -> emotions, emotions/NAME, wellbeing, expression"""

from secrets import token_hex
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray
from std_msgs.msg import ColorRGBA, Float64, String

from emotion_decision.mind.appraisal import Appraisal, passing_emotions, wellbeing
from emotion_decision.nodes.attitudes import Attitudes, lasting_emotions
from emotion_decision.nodes.base import LATCHED, STREAM, ScenarioNode
from emotion_decision.nodes.messages import DriveReport, EmotionReport
from emotion_decision.nodes.vocabulary import Vocabulary
from emotion_decision.rooms.building import build_motives
from emotion_decision.viewing.expression import COLOURS, expression


class EmotionNode(ScenarioNode):
    """Turns the drives into wellbeing, and its changes into happiness, sadness and reward."""

    def __init__(self, **options: Any) -> None:
        super().__init__("emotion", **options)
        self._lasting = dict.fromkeys(lasting_emotions(self.scenario), 0.0)
        self._motives = build_motives(self.scenario)
        self._appraisal = Appraisal()
        self._epoch = token_hex(4)
        self._last: DriveReport | None = None

        self._report = self.create_publisher(DiagnosticArray, "emotions", STREAM)
        self._wellbeing = self.create_publisher(Float64, "wellbeing", 10)
        self._emotions = {
            name: self.create_publisher(Float64, f"emotions/{name}", 10)
            for name in ("happiness", "sadness", "fear", *self._lasting)
        }
        self._shown = ""
        self._expression = self.create_publisher(String, "expression", LATCHED)
        self._colour = self.create_publisher(ColorRGBA, "expression/colour", LATCHED)
        read = Vocabulary(self.scenario)
        self.listen("drives", read.drives, self._on_drives)
        self.listen("attitudes", read.attitudes, self._on_attitudes, qos=LATCHED, steady=False)

    def _on_attitudes(self, attitudes: Attitudes) -> None:
        self._lasting = {name: attitudes.emotions.get(name, 0.0) for name in self._lasting}
        for row, name in enumerate(self.scenario.drives):
            self._motives.weight[row] = attitudes.weights.get(name, self._motives.weight[row])

    def _on_drives(self, drives: DriveReport) -> None:
        if self._last and (drives.epoch != self._last.epoch or drives.time < self._last.time):
            self._appraisal.interrupt()
        self._last = drives

        levels = np.array([drives.drives[name].level for name in self.scenario.drives])
        felt = float(wellbeing(self._motives, levels))
        change = self._appraisal.feel(drives.time / self.scenario.step_seconds, felt)
        emotions = {
            **passing_emotions(self._motives, levels, change),
            **self._lasting,
        }

        total = self._appraisal.total
        report = EmotionReport(drives.time, drives.sequence, self._epoch, felt, total, emotions)
        self._report.publish(report.pack())
        self._wellbeing.publish(Float64(data=felt))
        for name, value in emotions.items():
            self._emotions[name].publish(Float64(data=value))
        self._show(expression(emotions, in_safe_zone=felt >= self.scenario.safe_zone))

    def _show(self, word: str) -> None:
        if word != self._shown:
            self._shown, (red, green, blue) = word, COLOURS[word]
            self._expression.publish(String(data=word))
            self._colour.publish(ColorRGBA(r=red, g=green, b=blue, a=1.0))
