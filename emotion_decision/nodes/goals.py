"""Action goals that are never waited for, and never left running."""

import math
import time
from collections.abc import Callable
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient
from rclpy.node import Node

ANSWER_SECONDS = 5.0
HANDOVER_SECONDS = 1.0
"""How long a goal waits for the last to end, as Nav2 cancels all its goals at once."""


def reports_success(result: Any) -> bool:
    return bool(getattr(result, "success", True)) and not getattr(result, "error_code", 0)


class GoalClient:
    def __init__(
        self, node: Node, kind: type, name: str, judge: Callable[[Any], bool] = reports_success
    ) -> None:
        self.name, self.judge = name, judge
        self.client = ActionClient(node, kind, name)
        self.last_sent: Goal | None = None
        self._logger = node.get_logger()

    @property
    def settled(self) -> bool:
        """Whether the server is known to be doing nothing for this client."""
        return self.last_sent is None or self.last_sent.ended or not self.client.server_is_ready()

    def start(self, goal: Any, timeout: float = math.inf) -> "Goal":
        return Goal(self, goal, timeout)

    def complain(self, problem: str) -> None:
        self._logger.warning(f"{self.name}: {problem}")


class Goal:
    """Each has its own callbacks, so the result of one that was replaced reaches no other."""

    def __init__(self, owner: GoalClient, goal: Any, timeout: float) -> None:
        self.ended = False
        self._owner, self._unsent, self._timeout = owner, goal, timeout
        self._started = time.monotonic()
        self._handle: Any = None
        self._verdict: bool | None = None
        self.succeeded()

    def succeeded(self) -> bool | None:
        if self._verdict is not None:
            return self._verdict
        owner, waited = self._owner, time.monotonic() - self._started
        may_send = self._unsent is not None and (owner.settled or waited > HANDOVER_SECONDS)
        if may_send and owner.client.server_is_ready():
            goal, self._unsent, owner.last_sent = self._unsent, None, self
            owner.client.send_goal_async(goal).add_done_callback(self._on_answer)
        if self._handle is None and waited > min(ANSWER_SECONDS, self._timeout):
            self._fail("there is no such server" if self._unsent else "the goal got no answer")
        elif waited > self._timeout:
            self._fail(f"not done after {self._timeout:g} s")
        return self._verdict

    def cancel(self) -> None:
        """A goal that is not yet accepted is cancelled once it is."""
        if self._verdict is None:
            self._verdict = False
            if self._handle and not self.ended:
                self._handle.cancel_goal_async()

    def _fail(self, problem: str) -> None:
        if self._verdict is None:
            self._owner.complain(problem)
        self.cancel()

    def _on_answer(self, future: Any) -> None:
        if not (handle := future.result()).accepted:
            self.ended = True
            self._fail("the goal was rejected; is the server active?")
            return
        self._handle = handle
        handle.get_result_async().add_done_callback(self._on_result)
        if self._verdict is not None:
            handle.cancel_goal_async()

    def _on_result(self, future: Any) -> None:
        self.ended, status, result = True, future.result().status, future.result().result
        # The status decides first, as Nav2's `success` is true even in some aborted results.
        if status != GoalStatus.STATUS_SUCCEEDED or not self._owner.judge(result):
            code, text = getattr(result, "error_code", 0), getattr(result, "error_msg", "")
            how = {GoalStatus.STATUS_ABORTED: "aborted", GoalStatus.STATUS_CANCELED: "cancelled"}
            self._fail(f"{how.get(status, 'failed')} with code {code} {text}".rstrip())
        elif self._verdict is None:
            self._verdict = True
