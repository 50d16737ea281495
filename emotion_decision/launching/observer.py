"""Watches a run through its public topics."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.node import Node

from emotion_decision.launching.envoy import adopt, envoy
from emotion_decision.launching.plan import Plan
from emotion_decision.nodes.membership import Spin

TOPICS = ("percepts", "drives", "emotions", "behaviour")

Latest = dict[str, DiagnosticArray]


class Observer(Node):  # type: ignore[misc]
    def __init__(self, namespace: str) -> None:
        super().__init__("observer", namespace=namespace, start_parameter_services=False)
        self._latest: Latest = {}
        for topic in TOPICS:
            self.create_subscription(DiagnosticArray, topic, partial(self._keep, topic), 1)

    def listen(self, spin: Spin, seconds: float) -> Latest | None:
        """Return each topic's latest message after that long, once every topic has had one."""
        spin(seconds)
        return self._latest if len(self._latest) == len(TOPICS) else None

    def _keep(self, topic: str, message: DiagnosticArray) -> None:
        self._latest[topic] = message


def observing(plan: Plan, seconds: float) -> AbstractContextManager[Callable[[], Latest | None]]:
    """Give a function that listens to the run for `seconds`, confined as its nodes are."""
    adopt(plan.environment)
    return envoy(partial(Observer, plan.namespace), partial(Observer.listen, seconds=seconds))
