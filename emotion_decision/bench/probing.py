"""Figures that come from watching a simulation's topics and processes while it runs."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import psutil
from nav_msgs.msg import Odometry
from rclpy.executors import SingleThreadedExecutor
from rclpy.experimental import EventsExecutor
from rclpy.node import Node

from emotion_decision.bench.commands import COMMAND
from emotion_decision.bench.figure import Figure
from emotion_decision.errors import RunError
from emotion_decision.launching.envoy import adopt
from emotion_decision.launching.plan import ROBOT_NODES
from emotion_decision.nodes.membership import Membership, joined
from emotion_decision.simulation.confinement import confined

PATIENCE_SECONDS = 300
CPU_SECONDS = 20


class Probe:
    def __init__(self, node: Any, simulation: subprocess.Popen[bytes]) -> None:
        self.node, self.simulation = node, simulation

    def robot(self) -> list[psutil.Process]:
        children = psutil.Process(self.simulation.pid).children()
        return [child for child in children if {*child.cmdline()} & {*ROBOT_NODES}]

    def wait_until(
        self, condition: Callable[[], object], patience: float = PATIENCE_SECONDS
    ) -> None:
        deadline = time.monotonic() + patience
        while not condition():
            if self.simulation.poll() is not None or time.monotonic() > deadline:
                self.simulation.terminate()
                said = self.simulation.communicate()[1].decode(errors="replace")
                raise RunError(f"the simulation ended or stalled while it was measured:\n{said}")
            self.node.executor.spin_once(timeout_sec=0.1)


@contextmanager
def in_confinement(executor_type: Callable[[], Any] = EventsExecutor) -> Iterator[Membership]:
    """Join the graph that simulations are confined to. It is given long to leave, under load."""
    adopt(confined(os.environ))
    try:
        with joined([], executor_type, leaving_seconds=10) as graph:
            yield graph
    finally:
        signal.alarm(0)  # this process has left, and has more to measure


@contextmanager
def probed(*arguments: str) -> Iterator[Probe]:
    command = [*COMMAND, "sim", "--headless", "--json", "--log-level", "error", *arguments]
    with in_confinement(SingleThreadedExecutor) as graph:  # which tells when a message was sent
        node = graph.admit(Node("bench"))
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as sim:
            try:
                yield Probe(node, sim)
            finally:
                sim.terminate()
                sim.wait()


def real_time(simulator: str) -> Iterator[Figure]:
    for separate in (False, True):
        yield from _real_time(simulator, separate=separate)


def _real_time(simulator: str, *, separate: bool) -> Iterator[Figure]:
    """Start `home` as a user would, training included, and then watch the robot's processes."""
    start, layout = time.monotonic(), "five processes" if separate else "one process"
    with probed("home", "--simulator", simulator, *(["--separate"] * separate)) as probe:
        latest = [Odometry().twist.twist]
        odom = probe.node.create_subscription(
            Odometry, "odom", lambda m: latest.append(m.twist.twist), 1
        )
        probe.wait_until(lambda: abs(latest[-1].linear.x) + abs(latest[-1].angular.z) > 0.1)
        name = f"home in {simulator}, {layout}"
        yield Figure(f"{name}: first motion, s", time.monotonic() - start, at_most=10)
        probe.node.destroy_subscription(odom)

        robot = probe.robot()
        before = cpu_seconds(robot)
        time.sleep(CPU_SECONDS)
        share = 100 * (cpu_seconds(robot) - before) / CPU_SECONDS
        yield Figure(f"{name}: % of a core", share, at_most=15)
        if not separate:
            yield Figure(f"{name}: MB", robot[0].memory_info().rss / 1e6, at_most=150)


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in processes))
