"""percepts, drives, emotions -> behaviour, attitudes, beliefs"""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray

from emotion_decision.errors import RunError
from emotion_decision.memory import Memory, claim, mismatches, save_memory
from emotion_decision.memory.words import sentences
from emotion_decision.nodes.attitudes import Attitudes
from emotion_decision.nodes.base import LATCHED, ScenarioNode
from emotion_decision.nodes.decider import Decider, Report
from emotion_decision.nodes.messages import EmotionReport
from emotion_decision.nodes.statuses import Item, pack
from emotion_decision.nodes.vocabulary import Vocabulary

BELIEF_SECONDS = 5.0
SAVE_SECONDS = 60.0


class BehaviourNode(ScenarioNode):
    """Learns and chooses. It is the memory's only writer."""

    def __init__(self, **options: Any) -> None:
        super().__init__("behaviour", **options)
        file = self.setting("memory", "", "The file to start from, if it exists, and to save to.")
        self._path = Path(file).expanduser() if file else None
        self._claim = ExitStack()
        self._decider = Decider(self.scenario, self.seed(), self._open_memory())

        self._behaviour = self.create_publisher(DiagnosticArray, "behaviour", LATCHED)
        self._attitudes = self.create_publisher(DiagnosticArray, "attitudes", LATCHED)
        self._beliefs = self.create_publisher(DiagnosticArray, "beliefs", LATCHED)
        self._told: Attitudes | None = None
        self._tell_attitudes()
        self._tell_beliefs()
        read = Vocabulary(self.scenario)
        self.listen("percepts", read.percept, self._on_report)
        self.listen("drives", read.drives, self._on_report)
        self.listen("emotions", EmotionReport.unpack, self._on_report)
        self.every(1.0, self._publish)
        self.every(BELIEF_SECONDS, self._tell_beliefs)
        self.every(SAVE_SECONDS, self._save_or_complain)

    def close(self) -> None:
        with self._claim:
            if self._save():
                self.get_logger().info(f"memory saved to {self._path}")

    def _on_report(self, report: Report) -> None:
        if self._decider.receive(report):
            self._tell_attitudes()
            self._publish()

    def _tell_attitudes(self) -> None:
        if (attitudes := self._decider.attitudes()) != self._told:
            self._told = attitudes
            self._attitudes.publish(attitudes.pack(self.now()))

    def _tell_beliefs(self) -> None:
        said = sentences(self._decider.memory(), self.scenario.fear)
        self._beliefs.publish(
            pack(self.now(), [Item("belief", name, {}, text) for name, text in said])
        )

    def _publish(self) -> None:
        if decision := self._decider.decision:
            self._behaviour.publish(decision.pack())

    def _open_memory(self) -> Memory:
        if self._path is None:
            return Memory()
        memory = self._claim.enter_context(claim(self._path, self.scenario))
        if memory is None:
            return Memory()
        for note in mismatches(memory, self.scenario):
            self.get_logger().warning(f"{self._path}: {note}")
        return memory

    def _save(self) -> bool:
        if self._path is None or self._decider.decision is None:
            return False
        save_memory(self._path, self._decider.memory())
        return True

    def _save_or_complain(self) -> None:
        try:
            self._save()
        except RunError as error:
            self.get_logger().error(str(error))
