"""Runs any of the nodes in one process, until a signal or one of them ends it."""

import gc
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pkgutil import resolve_name

from rclpy.utilities import remove_ros_args

from emotion_decision.errors import InputError, RunError, suggestion
from emotion_decision.nodes.base import RobotNode
from emotion_decision.nodes.membership import joined
from emotion_decision.stopping import leave_receipt, stop_signals

WINDING_DOWN_SECONDS = 2.5

# By name, so that a process imports only what it runs.
NODES = {
    "perception": "nodes.perception:PerceptionNode",
    "drives": "nodes.drives:DrivesNode",
    "emotion": "nodes.emotion:EmotionNode",
    "behaviour": "nodes.behaviour:BehaviourNode",
    "body": "nodes.body:BodyNode",
    "watchdog": "nodes.watchdog:WatchdogNode",
    "dashboard": "dashboard.node:DashboardNode",
    "markers": "dashboard.markers:MarkersNode",
    "recorder": "dashboard.recorder:RecorderNode",
    "imitation": "simulation.imitation.node:ImitationNode",
    "planar": "simulation.nodes.planar:PlanarNode",
    "gazebo": "simulation.nodes.gazebo:GazeboNode",
    "bridge": "simulation.nodes.bridge:BridgeNode",
}


def main(*names: str) -> None:
    """Run the nodes named here or on the command line."""
    try:
        words = _without_ros_arguments()
        run(names or words)
    except (InputError, RunError) as error:
        print(error, file=sys.stderr)
        sys.exit(error.status)


def run(names: Sequence[str]) -> None:
    for name in names or [""]:
        if name not in NODES:
            raise InputError(f"there is no node '{name}'; {suggestion(name, NODES)}")
    stopped = stop_signals()
    with joined(sys.argv) as graph:
        with ExitStack() as closing:
            nodes = []
            for node in _created(names):
                nodes.append(graph.admit(node))
                closing.callback(node.close)
            gc.freeze()  # or each full collection would hold a decision up to scan all of ROS
            while not stopped() and not any(node.finished for node in nodes):
                graph.executor.spin_once(timeout_sec=0.1)
            deadline = time.monotonic() + WINDING_DOWN_SECONDS
            while not all([node.wind_down() for node in nodes]) and time.monotonic() < deadline:  # noqa: C419
                graph.executor.spin_once(timeout_sec=0.02)
        leave_receipt()


def _without_ros_arguments() -> list[str]:
    try:
        return list(remove_ros_args()[1:])
    except RuntimeError as error:  # such as a parameter file that ROS cannot read
        raise InputError(str(error).partition(", at /")[0]) from None


def _created(names: Sequence[str]) -> Iterator[RobotNode]:
    for name in names:
        node = resolve_name(f"emotion_decision.{NODES[name]}")()
        yield node
        yield from node.companions()


perception, drives, emotion, behaviour, body, watchdog, dashboard, markers = (
    partial(main, name) for name in list(NODES)[:8]
)
"""The executables for `ros2 run`."""
