"""What every kind of place can tell."""

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from emotion_decision.body.geometry import NO_POINTS, Box, Disc, Point, Points, Pose
from emotion_decision.scenario import MAIN_ROBOT, Scenario

if TYPE_CHECKING:
    from emotion_decision.body.places.routes import Router

STAND_REACH = 0.6
"""How far from a stand's centre a robot stops to use it."""

DOOR_HYSTERESIS = 0.15
FENCE_SPACING = 0.05
_FENCE_IN_VIEW = 2.0
_SEATS = (0, 0.6, -0.6, 0.6j, -0.6j)


class Place(ABC):
    stands: dict[str, dict[str, Point]]
    """By room and object, for every object that is ever there."""

    fence: Points = NO_POINTS
    """Points along the edge of the forbidden rooms."""

    trees: Sequence[Disc] = ()
    """Only a simulator may look at these."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.centres = {name: complex(*room.at) for name, room in scenario.rooms.items()}

    @abstractmethod
    def room_at(self, point: Point, previous: str | None = None) -> str:
        """Return the room that `point` is in. In a doorway that is still the previous one."""

    @abstractmethod
    def forbidden_at(self, point: Point) -> str | None:
        """Return the forbidden room that `point` is in, if any."""

    @abstractmethod
    def walls(self) -> list[Box]: ...

    @abstractmethod
    def longest_move(self, radius: float) -> float:
        """Return the longest drive from a room to the next, for a robot of this radius."""

    def router(self, radius: float) -> "Router | None":  # noqa: ARG002
        """Return what plans routes for a robot of this radius, in a place that has a map."""
        return None

    def stand_boxes(self) -> list[Box]:
        """Return the furniture that a simulator must add to the walls."""
        return []

    def has_room_for_a_robot(self, point: Point) -> bool:  # noqa: ARG002
        return True

    def room_pose(self, room: str) -> Pose:
        return Pose(self.centres[room], self.scenario.rooms[room].yaw or 0.0)

    def before_stand(self, room: str, stand: Point) -> Pose:
        """Return where a robot stops, facing it, to use a stand or to charge at it."""
        facing = cmath.phase(stand - self.centres[room])
        return Pose(stand - cmath.rect(STAND_REACH, facing), facing)

    def spare_stand(self, room: str) -> Point:
        """Return where an object goes that the scenario did not foresee in this room."""
        return self.room_pose(room).on_the_map(STAND_REACH)

    def charging_spots(self) -> list[Pose]:
        return [
            self.before_stand(room, at)
            for room, stands in self.stands.items()
            for name, at in stands.items()
            if self.scenario.objects[name].charger
        ]

    def fence_near(self, pose: Pose) -> Points:
        """Return the nearby part of the fence, in the robot's frame."""
        near = self.fence[np.abs(self.fence - pose.at) < _FENCE_IN_VIEW]
        return pose.seen_from_here(near)

    def start_poses(self) -> dict[str, Pose]:
        """Return every robot's first pose in a simulator."""
        scenario = self.scenario
        seats = {
            room: filter(self.has_room_for_a_robot, [centre + seat for seat in _SEATS])
            for room, centre in self.centres.items()
        }
        poses = {}
        starts = {name: other.start for name, other in scenario.others.items()}
        for name, room in {MAIN_ROBOT: scenario.start, **starts}.items():
            if (seat := next(seats[room], None)) is None:
                key = ("start",) if name == MAIN_ROBOT else ("others", name, "start")
                raise scenario.origins.error(key, f"no more robots fit in '{room}' at the start")
            poses[name] = Pose(seat, 0.0 if name == MAIN_ROBOT else math.pi)
        return poses

    def objects_ever_in(self, room: str) -> list[str]:
        moved_in = {change.object for change in self.scenario.changes if room in change.rooms}
        objects = self.scenario.objects.items()
        return [name for name, item in objects if room in item.rooms or name in moved_in]
