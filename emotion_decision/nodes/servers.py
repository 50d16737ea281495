"""Nav2's and the Create 3's action servers, as the body's equipment."""

import math
from collections.abc import Callable
from typing import Any

from emotion_decision.body.equipment import DockServer, Handover, Job
from emotion_decision.body.geometry import Pose
from emotion_decision.nodes.base import LATEST
from emotion_decision.nodes.goals import GoalClient
from emotion_decision.nodes.interfaces import interface
from emotion_decision.nodes.robot_messages import stamped_pose
from emotion_decision.nodes.wheeled import WheeledNode
from emotion_decision.profile import Profile

DOCK_STATUS_SECONDS = 5.0

_DOCK_TYPES = {
    "nav2": ("nav2_msgs/DockRobot", "nav2_msgs/UndockRobot"),
    "create3": ("irobot_create_msgs/Dock", "irobot_create_msgs/Undock"),
}


def action_types(profile: Profile, *, charges: bool) -> dict[str, Any]:
    """Return the type of each action that the robot needs, by the action's name."""
    docking, wanted = profile.docking, {}
    if profile.navigation.by == "nav2":
        wanted[profile.navigation.action] = ("nav2_msgs/NavigateToPose", "navigation")
    if charges and docking.by in _DOCK_TYPES:
        dock, undock = _DOCK_TYPES[docking.by]
        wanted |= {
            docking.dock_action: (dock, "docking"),
            docking.undock_action: (undock, "docking"),
        }
    return {
        name: interface(kind, "action", profile.origins, (section, "by"))
        for name, (kind, section) in wanted.items()
    }


def dock_status_type(profile: Profile) -> Any:
    return interface("irobot_create_msgs/DockStatus", "msg", profile.origins, ("docking", "by"))


class Servers:
    def __init__(self, node: WheeledNode) -> None:
        self._node, self._profile = node, node.profile
        self._types = action_types(node.profile, charges=bool(node.scenario.battery))
        self.clients = {name: GoalClient(node, kind, name) for name, kind in self._types.items()}
        self.missing = list(self.clients)
        self._docked = (-math.inf, False)
        if self.clients:
            node.every(0.25, self._look_for_servers)

    def navigator(self) -> Callable[[Pose], Job] | None:
        name, frame = self._profile.navigation.action, self._profile.frames.map
        if name not in self.clients:
            return None
        return lambda pose: self._start(name, pose=stamped_pose(frame, pose))

    def dock_server(self) -> DockServer | None:
        if self._profile.docking.dock_action not in self.clients:
            return None
        return self._nav2_dock() if self._profile.docking.by == "nav2" else self._create3_dock()

    def _nav2_dock(self) -> DockServer:
        docking = self._profile.docking

        def dock(pose: Pose) -> Job:
            return self._start(
                docking.dock_action,
                use_dock_id=bool(docking.dock_id),
                dock_id=docking.dock_id,
                dock_pose=stamped_pose(self._profile.frames.map, pose),
                dock_type=docking.dock_type,
            )

        def undock() -> Job:
            return self._start(docking.undock_action, dock_type=docking.dock_type)

        return DockServer(dock, undock, Handover.RELAY, is_docked=lambda: None)

    def _create3_dock(self) -> DockServer:
        node, docking = self._node, self._profile.docking
        self.clients[docking.dock_action].judge = lambda result: self._note(result.is_docked)
        self.clients[docking.undock_action].judge = lambda result: not self._note(result.is_docked)
        node.listen(
            self._profile.topics.dock_status,
            lambda status: status.is_docked,
            self._note,
            kind=dock_status_type(self._profile),
            qos=LATEST,
        )

        def is_docked() -> bool | None:
            time, docked = self._docked
            return docked if abs(node.beat() - time) < DOCK_STATUS_SECONDS else None

        return DockServer(
            lambda _: self._start(docking.dock_action),
            lambda: self._start(docking.undock_action),
            Handover.OWN_WHEELS,
            is_docked,
        )

    def _note(self, docked: bool) -> bool:
        self._docked = (self._node.beat(), docked)
        return docked

    def _start(self, name: str, **fields: Any) -> Job:
        return self.clients[name].start(self._types[name].Goal(**fields))

    def _look_for_servers(self) -> None:
        self.missing = [
            name for name, own in self.clients.items() if not own.client.server_is_ready()
        ]
