"""What a behaviour does on a real robot: a message, a call, an action goal or a function."""

import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rclpy.node import Node

from emotion_decision.body.equipment import Job
from emotion_decision.body.steps import Step
from emotion_decision.documents.code import load_named
from emotion_decision.nodes.base import ScenarioNode
from emotion_decision.nodes.goals import GoalClient, reports_success
from emotion_decision.nodes.interfaces import filled, interface
from emotion_decision.scenario import Scenario
from emotion_decision.scenario.wiring import Act

KINDS = {"publish": "msg", "call": "srv", "goal": "action"}


@dataclass(frozen=True)
class Cue:
    """What a function named in `run` is given. It runs in a thread of its own."""

    action: str
    target: str
    room: str
    values: Mapping[str, Any]
    node: Node
    cancelled: threading.Event = field(default_factory=threading.Event)


class Task:
    """A job that something else finishes."""

    def __init__(self, timeout: float, complain: Callable[[str], object]) -> None:
        self.on_cancel: Callable[[], object] = lambda: None
        self._deadline, self._complain = time.monotonic() + timeout, complain
        self._verdict: bool | None = None

    def finish(self, problem: str | None = None) -> None:
        if self._verdict is None:
            self._verdict = problem is None
            if problem:
                self._complain(problem)

    def succeeded(self) -> bool | None:
        if self._verdict is None and time.monotonic() > self._deadline:
            self._complain("timed out")
            self.cancel()
        return self._verdict

    def cancel(self) -> None:
        if self._verdict is None:
            self._verdict = False
            self.on_cancel()


def act_type(scenario: Scenario, label: str) -> Any:
    """Return an act's ROS type or its function, having checked that its values fit."""
    act, key = scenario.acts[label], ("acts", label)
    if act.means == "run":
        if not callable(function := load_named(act.name, (*key, "run"), scenario.origins)):
            raise scenario.origins.error((*key, "run"), f"'{act.name}' is no function")
        return function
    kind = interface(act.type, KINDS[act.means], scenario.origins, (*key, "type"))
    try:
        filled(_blank(act, kind), act.values)
    except ValueError as error:
        raise scenario.origins.error((*key, "values"), str(error)) from None
    return kind


def _blank(act: Act, kind: Any) -> Any:
    if act.means == "publish":
        return kind()
    return kind.Request() if act.means == "call" else kind.Goal()


class Performer:
    def __init__(self, node: ScenarioNode, label: str) -> None:
        self._node, self._label, self._act = node, label, node.scenario.acts[label]
        self._kind, name = act_type(node.scenario, label), self._act.name
        self.goals: GoalClient | None = None
        self._thread: threading.Thread | None = None
        if self._act.means == "publish":
            self._publisher = node.create_publisher(self._kind, name, 10)
        elif self._act.means == "call":
            self._client = node.create_client(self._kind, name)
        elif self._act.means == "goal":
            self.goals = GoalClient(node, self._kind, name)

    def start(self, step: Step) -> Job:
        act = self._act
        values = act.filled({"action": step.action, "target": step.target, "room": step.room})
        task = Task(
            act.timeout, lambda why: self._node.get_logger().warning(f"{self._label}: {why}")
        )
        if act.means == "run":
            self._run(Cue(step.action, step.target, step.room, values, self._node), task)
            return task
        message = _blank(act, self._kind)
        if hasattr(getattr(message, "header", None), "stamp"):
            message.header.stamp = self._node.get_clock().now().to_msg()
        filled(message, values)
        if self.goals:
            return self.goals.start(message, act.timeout)
        if act.means == "call":
            self._call(message, task)
        else:
            self._publisher.publish(message)
            task.finish()
        return task

    def _call(self, request: Any, task: Task) -> None:
        def on_response(future: Any) -> None:
            response = future.result()
            refusal = f"refused: {getattr(response, 'message', '')}"
            task.finish(None if reports_success(response) else refusal)

        if not self._client.service_is_ready():
            task.finish(f"there is no service {self._act.name}")
            return
        future = self._client.call_async(request)
        future.add_done_callback(on_response)
        task.on_cancel = partial(self._client.remove_pending_request, future)

    def _run(self, cue: Cue, task: Task) -> None:
        def run() -> None:
            try:
                task.finish("returned False" if self._kind(cue) is False else None)
            except Exception as error:  # a user's function must not take the body with it
                task.finish(f"raised {error!r}")

        if self._thread and self._thread.is_alive():
            task.finish("its last run has not returned")
            return
        task.on_cancel = cue.cancelled.set
        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()


class Acts:
    def __init__(self, node: ScenarioNode) -> None:
        labels = () if node.profile.is_simulated else node.scenario.acts
        self._performers = {label: Performer(node, label) for label in labels}
        self.goal_clients = [own.goals for own in self._performers.values() if own.goals]

    def act_for(self, step: Step) -> Callable[[], Job] | None:
        own = self._performers
        performer = own.get(f"{step.action} {step.target}") or own.get(step.action)
        return partial(performer.start, step) if performer else None
