"""Watches a simulation through its public topics."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.experimental import EventsExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from emotion_decision.simulation.confinement import adopt
from emotion_decision.simulation.plan import Plan

TOPICS = ("percepts", "drives", "emotions", "behaviour")


class Observer:
    def __init__(self, node: Node, executor: EventsExecutor) -> None:
        self._latest: dict[str, DiagnosticArray] = {}
        self._executor = executor
        for topic in TOPICS:
            node.create_subscription(DiagnosticArray, topic, partial(self._keep, topic), 1)

    def listen(self, seconds: float) -> dict[str, DiagnosticArray] | None:
        """Return each topic's latest message after that long, once every topic has had one."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._executor.spin_once(timeout_sec=left)
        return self._latest if len(self._latest) == len(TOPICS) else None

    def _keep(self, topic: str, message: DiagnosticArray) -> None:
        self._latest[topic] = message


@contextmanager
def observing(plan: Plan) -> Iterator[Observer]:
    """Join the simulation's ROS graph. From here on, this process is confined as its nodes are."""
    adopt(plan.environment)
    with ExitStack() as cleanup:
        rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
        cleanup.callback(rclpy.shutdown)
        node = Node("observer", namespace=plan.namespace, start_parameter_services=False)
        cleanup.callback(node.destroy_node)
        executor = EventsExecutor()
        cleanup.callback(executor.shutdown)
        executor.add_node(node)
        yield Observer(node, executor)
