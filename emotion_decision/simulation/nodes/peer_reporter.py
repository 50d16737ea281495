"""Publishes what another robot with a mind feels and chooses, as the main robot's nodes do."""

from diagnostic_msgs.msg import DiagnosticArray
from std_msgs.msg import String

from emotion_decision.nodes.base import LATCHED, ScenarioNode
from emotion_decision.nodes.messages import pack_beliefs, pack_layout
from emotion_decision.simulation.peer import Peer

REPEAT_SECONDS = 0.5


class PeerReporter:
    """The reports are those of its last step."""

    def __init__(self, node: ScenarioNode, peer: Peer, name: str) -> None:
        self._peer, self._scenario = peer, node.scenario
        self._believed_at: float | None = None
        layout = pack_layout(node.place, node.profile.radius, name)
        node.create_publisher(String, "layout", LATCHED).publish(layout)
        *self._topics, self._beliefs = (
            node.create_publisher(DiagnosticArray, topic, LATCHED)
            for topic in ("percepts", "drives", "emotions", "behaviour", "beliefs")
        )
        node.every(REPEAT_SECONDS, self._publish)

    def _publish(self) -> None:
        if (reports := self._peer.reports) is None:
            return
        for topic, report in zip(self._topics, reports, strict=True):
            topic.publish(report.pack())  # type: ignore[attr-defined]
        is_wanted = self._beliefs.get_subscription_count()
        if is_wanted and (time := reports[0].time) != self._believed_at:
            self._believed_at = time
            self._beliefs.publish(pack_beliefs(time, self._peer.decider.memory(), self._scenario))
