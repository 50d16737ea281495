"""opinions <-> a mind, where the scenario has robots heed each other"""

from collections import deque

from diagnostic_msgs.msg import DiagnosticArray

from emotion_decision.mind.actions import ACTIONS
from emotion_decision.mind.kernel import NONE
from emotion_decision.mind.learners import heed
from emotion_decision.mind.state import Mind
from emotion_decision.nodes.base import STREAM, ScenarioNode
from emotion_decision.nodes.messages import Opinion
from emotion_decision.nodes.vocabulary import Vocabulary

MOST_WAITING = 100


class Opinions:
    """One that is heard waits for the end of the step, when the deed has been learned from."""

    def __init__(self, node: ScenarioNode, robot: str) -> None:
        self._robots, self._robot = node.scenario.robots, robot
        self._heard: deque[Opinion] = deque(maxlen=MOST_WAITING)
        self._topic = node.create_publisher(DiagnosticArray, "opinions", STREAM)
        node.listen("opinions", Vocabulary(node.scenario).opinion, self._hear, steady=False)

    def exchange(self, mind: Mind, time: float, age: int) -> None:
        """Call this after each thought."""
        # One from this very tick is left for later, so that a race within a tick changes nothing.
        for opinion in sorted(
            (o for o in self._heard if o.time < time), key=lambda o: (o.time, o.critic)
        ):
            self._heard.remove(opinion)
            about = self._robots.index(opinion.critic), ACTIONS.index(opinion.action)
            heed(mind.learner, mind, *about, opinion.value, age)
        (doer, action), (value,) = mind.influence.about, mind.influence.opinion.tolist()
        if doer != NONE:
            self._topic.publish(
                Opinion(time, self._robot, self._robots[doer], ACTIONS[action], value).pack()
            )

    def _hear(self, opinion: Opinion) -> None:
        if opinion.doer == self._robot != opinion.critic:
            self._heard.append(opinion)


def opinions_for(node: ScenarioNode, robot: str) -> Opinions | None:
    return Opinions(node, robot) if node.scenario.heeded else None
