"""Watches a run through its public topics."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TypeVar

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.experimental import EventsExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from emotion_decision.launching.plan import Plan

TOPICS = ("percepts", "drives", "emotions", "behaviour")
LEAVING_SECONDS = 10

Spin = Callable[[float], None]
"""Handles messages for that many seconds."""

_Node = TypeVar("_Node", bound=Node)


def adopt(environment: Mapping[str, str]) -> None:
    """Make `environment` this process' own. The middleware reads it when ROS is initialised."""
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    os.environ.update(environment)


@contextmanager
def joined(create: Callable[[], _Node]) -> Iterator[tuple[_Node, Spin]]:
    def spin(seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            executor.spin_once(timeout_sec=left)

    with ExitStack() as cleanup:
        cleanup.callback(signal.alarm, 0)
        rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
        cleanup.callback(rclpy.shutdown)
        node = create()
        cleanup.callback(node.destroy_node)
        executor = EventsExecutor()
        cleanup.callback(executor.shutdown)
        # Fast DDS 3.2 can hang on leaving, with the interpreter locked and deaf to Ctrl-C.
        cleanup.callback(signal.alarm, LEAVING_SECONDS)
        executor.add_node(node)
        yield node, spin


def wait_for(condition: Callable[[], object], spin: Spin, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        spin(0.05)
    return bool(condition())


class Observer:
    def __init__(self, node: Node, spin: Spin) -> None:
        self._latest: dict[str, DiagnosticArray] = {}
        self._spin = spin
        for topic in TOPICS:
            node.create_subscription(DiagnosticArray, topic, partial(self._keep, topic), 1)

    def listen(self, seconds: float) -> dict[str, DiagnosticArray] | None:
        """Return each topic's latest message after that long, once every topic has had one."""
        self._spin(seconds)
        return self._latest if len(self._latest) == len(TOPICS) else None

    def _keep(self, topic: str, message: DiagnosticArray) -> None:
        self._latest[topic] = message


@contextmanager
def observing(plan: Plan) -> Iterator[Observer]:
    """Join the run's ROS graph. From here on, this process is confined as its nodes are."""
    adopt(plan.environment)
    create = partial(Node, "observer", namespace=plan.namespace, start_parameter_services=False)
    with joined(create) as (node, spin):
        yield Observer(node, spin)
