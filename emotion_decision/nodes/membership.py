"""Joins the ROS graph and leaves it.

Fast DDS 3.2 can crash on leaving, or hang with the interpreter locked, while other processes come
or go. So nothing that matters may wait for a process to have left.
"""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import rclpy
from rclpy.experimental import EventsExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

LEAVING_SECONDS = 2

Spin = Callable[[float], None]
"""Handles messages for that many seconds."""

AnyNode = TypeVar("AnyNode", bound=Node)


class Membership:
    def __init__(self, executor: Any, destruction: ExitStack) -> None:
        self.executor, self._destruction = executor, destruction

    def admit(self, node: AnyNode) -> AnyNode:
        # Nodes that are not destroyed leave their shared memory behind in /dev/shm.
        self._destruction.callback(node.destroy_node)
        self.executor.add_node(node)
        return node

    def spin(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.executor.spin_once(timeout_sec=left)


@contextmanager
def joined(
    arguments: list[str],
    executor_type: Callable[[], Any] = EventsExecutor,  # a fifth of the default's cost a message
    leaving_seconds: int = LEAVING_SECONDS,
) -> Iterator[Membership]:
    """SIGALRM ends a process that is still there `leaving_seconds` after it began to leave."""
    with ExitStack() as cleanup:
        # rclpy's handlers would shut ROS down before the body could send its last, zero, command.
        rclpy.init(args=arguments, signal_handler_options=SignalHandlerOptions.NO)
        cleanup.callback(rclpy.shutdown)
        destruction = cleanup.enter_context(ExitStack())
        executor = executor_type()
        cleanup.callback(executor.shutdown)
        cleanup.callback(signal.alarm, leaving_seconds)
        yield Membership(executor, destruction)


def wait_for(condition: Callable[[], object], spin: Spin, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition() and (left := deadline - time.monotonic()) > 0:
        spin(min(left, 0.05))
    return bool(condition())
