"""percepts, drives, emotions, opinions -> behaviour, attitudes, beliefs, opinions, heartbeat"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from std_msgs.msg import Empty

from emotion_decision.body.geometry import Base
from emotion_decision.errors import InputError
from emotion_decision.memory import Memory, mismatches
from emotion_decision.nodes.attitudes import Attitudes
from emotion_decision.nodes.base import LATCHED, ScenarioNode
from emotion_decision.nodes.decider import Decider, Report
from emotion_decision.nodes.messages import Decision, EmotionReport, pack_beliefs
from emotion_decision.nodes.opinions import opinions_for
from emotion_decision.nodes.saving import MemoryKeeper
from emotion_decision.nodes.vocabulary import Vocabulary
from emotion_decision.scenario import MAIN_ROBOT

BELIEF_SECONDS = 1.0
HEARTBEAT_SECONDS = 0.1
CRUISING_SHARE = 0.75
"""Of the top speed."""


class BehaviourNode(ScenarioNode):
    """Learns and chooses. It is the memory's only writer."""

    def __init__(self, **options: Any) -> None:
        super().__init__("behaviour", **options)
        self._keeper = self._open_memory()
        base = Base.of(self.profile, self.setting)
        move_seconds = self.place.longest_move(base.radius) / (CRUISING_SHARE * base.max_speed)
        memory = (self._keeper and self._keeper.found) or Memory()
        self._decider = Decider(self.scenario, self.seed(), memory, move_seconds=move_seconds)
        self._decider.opinions = opinions_for(self, MAIN_ROBOT)
        self._told: Attitudes | None = None
        self._believed: Decision | bool | None = False

        self._behaviour = self.create_publisher(DiagnosticArray, "behaviour", LATCHED)
        self._attitudes = self.create_publisher(DiagnosticArray, "attitudes", LATCHED)
        self._beliefs = self.create_publisher(DiagnosticArray, "beliefs", LATCHED)
        self._tell_attitudes()
        self._tell_beliefs()
        read = Vocabulary(self.scenario)
        self.listen("percepts", read.percept, self._on_report)
        self.listen("drives", read.drives, self._on_report)
        self.listen("emotions", EmotionReport.unpack, self._on_report)
        self.every(1.0, self._publish)
        self.every(BELIEF_SECONDS, self._tell_beliefs)
        if not self.trusts_timing:
            heartbeat = self.create_publisher(Empty, "heartbeat", 1)
            self.every(HEARTBEAT_SECONDS, lambda: heartbeat.publish(Empty()))

    def troubles(self) -> Iterator[str]:
        if self._keeper and self._keeper.trouble:
            yield self._keeper.trouble
        if self._decider.charges_in_vain:
            yield "the battery is at its reserve, and is not charging at the charger"

    def close(self) -> None:
        if self._keeper:
            self._keeper.close(self._decider.memory() if self._decider.decision else None)
            if self._decider.decision:
                self.get_logger().info(f"memory saved to {self._keeper.path}")

    def _on_report(self, report: Report) -> None:
        if self._decider.receive(report):
            self._tell_attitudes()
            self._publish()

    def _time(self) -> float:
        return self._decider.decision.time if self._decider.decision else 0.0

    def _tell_attitudes(self) -> None:
        if (attitudes := self._decider.attitudes()) != self._told:
            self._told = attitudes
            self._attitudes.publish(attitudes.pack(self._time()))

    def _tell_beliefs(self) -> None:
        if self._believed is not self._decider.decision:
            self._believed = self._decider.decision
            self._beliefs.publish(pack_beliefs(self._time(), self._decider.memory(), self.scenario))

    def _publish(self) -> None:
        if decision := self._decider.decision:
            self._behaviour.publish(decision.pack())

    def _save(self) -> None:
        if self._keeper and self._decider.decision:
            self._keeper.save_soon(self._decider.memory())

    def _open_memory(self) -> MemoryKeeper | None:
        file = self.setting("memory", "", "The file to start from, if it exists, and to save to.")
        on_robot = self.setting("on_robot", True, "Mark the memory, so no simulation replaces it.")
        seconds = self.setting("save_seconds", 60.0, "The most that a crash may lose.")
        if not 0.01 <= seconds <= 86_400:
            raise InputError("parameter save_seconds: must be from 0.01 to 86400")
        if not file:
            return None
        keeper = MemoryKeeper(Path(file).expanduser(), self.scenario, on_robot=on_robot)
        for note in mismatches(keeper.found, self.scenario) if keeper.found else []:
            self.get_logger().warning(f"{keeper.path}: {note}")
        self.every(seconds / 2, self._save)  # which leaves as long again for the writing
        return keeper
