"""Action servers of Nav2's and the Create 3's types, which now and then fail as those do."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from rclpy.action import ActionServer, CancelResponse

from emotion_decision.body.awareness import Awareness
from emotion_decision.body.docking import Pad
from emotion_decision.body.equipment import Attempt, Equipment
from emotion_decision.body.geometry import Base, Velocity
from emotion_decision.body.ways import choose_way
from emotion_decision.nodes.base import STREAM, ScenarioNode
from emotion_decision.nodes.robot_messages import read_pose, velocity_message, velocity_type
from emotion_decision.nodes.servers import action_types, dock_status_type

FAILURES = 0.1
"""The share of goals that are aborted for no reason."""

DOCK_IN_VIEW = 1.2

Task = Callable[[Any], Attempt]


class ImitatedServers:
    """They go by the true pose, and work on one goal at a time."""

    def __init__(
        self, node: ScenarioNode, rng: np.random.Generator, docked: Callable[[], bool]
    ) -> None:
        profile, place = node.profile, node.place
        self.now = Awareness(place, Base.of(profile))
        self._node, self._rng, self._docked = node, rng, docked
        self._way = choose_way(self.now, Equipment())
        self._pad = Pad(self.now, self._way, backwards=profile.docking.backwards)
        self._goal: tuple[Any, Attempt, bool] | None = None
        self._verdicts: dict[bytes, bool] = {}

        docking, self._create3 = profile.docking, profile.docking.by == "create3"
        tasks = {
            profile.navigation.action: (self._navigate, False),
            docking.dock_action: (self._dock, self._create3),
            docking.undock_action: (self._undock, self._create3),
        }
        self._servers = [
            ActionServer(
                node,
                kind,
                name,
                partial(self._conclude, kind),
                handle_accepted_callback=partial(self._begin, *tasks[name]),
                cancel_callback=lambda _: CancelResponse.ACCEPT,
                result_timeout=10,
            )
            for name, kind in action_types(profile, charges=bool(node.scenario.battery)).items()
        ]
        if self._servers:
            self._ungated = node.create_publisher(
                velocity_type(profile), profile.topics.ungated, 10
            )
        if self._create3:
            self._status_type = dock_status_type(profile)
            self._status = node.create_publisher(
                self._status_type, profile.topics.dock_status, STREAM
            )

    @property
    def busy(self) -> bool:
        return self._goal is not None

    def tick(self, time: float) -> Velocity | None:
        """Work on the goal. Return a velocity if the base is driving itself."""
        if self._create3:
            self._status.publish(self._status_type(is_docked=self._docked() and not self.busy))
        if self._goal is None:
            return None
        handle, attempt, own_wheels = self._goal
        if handle.is_cancel_requested:
            self._end(succeeded=False)
            return None
        try:
            velocity = next(attempt)
        except StopIteration as finished:
            self._end(succeeded=finished.value)
            return None
        assert isinstance(velocity, Velocity)
        if own_wheels:
            return velocity
        self._ungated.publish(velocity_message(self._node.profile, time, velocity))
        return None

    def _begin(self, task: Task, own_wheels: bool, handle: Any) -> None:
        self._end(succeeded=False)  # Nav2 aborts a goal that is replaced
        self._goal = (handle, self._unreliably(task, handle.request), own_wheels)

    def _unreliably(self, task: Task, goal: Any) -> Attempt:
        yield from self.now.wait(0.2)
        return self._rng.random() > FAILURES and (yield from task(goal))

    def _end(self, *, succeeded: bool) -> None:
        if self._goal:
            (handle, attempt, _), self._goal = self._goal, None
            attempt.close()
            self._verdicts[bytes(handle.goal_id.uuid)] = succeeded
            handle.execute()

    def _conclude(self, kind: Any, handle: Any) -> Any:
        if self._verdicts.pop(bytes(handle.goal_id.uuid)):
            handle.succeed()
        else:
            (handle.canceled if handle.is_cancel_requested else handle.abort)()
        result = kind.Result()  # whose `success`, if it has one, is true whatever happened
        if hasattr(result, "is_docked"):
            result.is_docked = self._docked()
        return result

    def _navigate(self, goal: Any) -> Attempt:
        now, pose = self.now, read_pose(goal.pose.pose.position, goal.pose.pose.orientation)
        if (room := now.place.room_at(pose.at)) != now.room:
            yield from self._way.to_room(room)
        return (yield from self._way.to_spot(pose, now.after(self._way.patience())))

    def _dock(self, _: Any) -> Attempt:
        at = self.now.pose.at
        spot = min(self.now.place.charging_spots(), key=lambda spot: abs(spot.at - at))
        if self._docked():
            return not self._create3
        if self._create3 and abs(spot.at - at) > DOCK_IN_VIEW:
            return False
        return (yield from self._pad.enter(spot))

    def _undock(self, _: Any) -> Attempt:
        if not self._docked():
            return False
        yield from self._pad.leave()
        if self._create3:
            yield from self._way.turn_to(self.now.pose.yaw + math.pi)
        return True
