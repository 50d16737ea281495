"""Runs a simulation from start to end, and sums it up."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import rclpy
from rclpy.experimental import EventsExecutor
from rclpy.signals import SignalHandlerOptions

from emotion_decision.nodes.running import stop_signals
from emotion_decision.simulation.confinement import adopt
from emotion_decision.simulation.nodes.observer import Observer
from emotion_decision.simulation.plan import Plan, Say
from emotion_decision.simulation.supervisor import Supervisor

POLL_SECONDS = 0.2


class Session:
    """Made by `session`. Add subscriptions to `observer`, then call `run`."""

    def __init__(self, plan: Plan, observer: Observer, executor: Any, say: Say) -> None:
        self.observer = observer
        self.supervisor = Supervisor(plan, say)
        self._plan, self._executor = plan, executor

    def run(self, each_poll: Callable[[], object] = lambda: None) -> dict[str, Any]:
        """Run until the duration is over or a signal comes, and return the summary."""
        stopped, start = stop_signals(), time.monotonic()
        with self.supervisor:
            while not stopped() and self.supervisor.running():
                self._spin(POLL_SECONDS)
                each_poll()
            wall_seconds = time.monotonic() - start
        self._spin(0.05)
        return {
            "scenario": self._plan.scenario.name,
            "simulator": self._plan.simulator,
            "memory": str(self._plan.memory),
            "wall_seconds": wall_seconds,
            **self.observer.summary(),
        }

    def _spin(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._executor.spin_once(timeout_sec=left)


@contextmanager
def session(plan: Plan, namespace: str, say: Say) -> Iterator[Session]:
    """Join the simulation's ROS graph. From here on, this process is confined as its nodes are."""
    adopt(plan.environment)
    with ExitStack() as cleanup:
        rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
        cleanup.callback(rclpy.shutdown)
        observer, executor = Observer(plan.scenario, namespace), EventsExecutor()
        cleanup.callback(observer.destroy_node)
        cleanup.callback(executor.shutdown)
        executor.add_node(observer)
        yield Session(plan, observer, executor, say)
