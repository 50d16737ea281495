"""The truth of a simulation, whichever simulator runs it: who sees what, and who touched what."""

from collections.abc import Mapping
from dataclasses import dataclass

from emotion_decision.body.geometry import Point, Pose
from emotion_decision.body.places import Place
from emotion_decision.body.steps import Sight
from emotion_decision.profile import Profile
from emotion_decision.scenario import MAIN_ROBOT
from emotion_decision.simulation.obstacles import Obstacles
from emotion_decision.simulation.rig import DOCK_GAP, DOCK_RADIUS, DOCK_TOLERANCE

CONTACT = 0.01
"""A gap this small is a collision."""


@dataclass
class Record:
    """What has happened so far. The distance and the charge are the main robot's."""

    sim_seconds: float = 0.0
    distance_m: float = 0.0
    collisions: int = 0
    trespasses: int = 0  # ticks in a forbidden room
    least_clearance_m: float = 1.0
    lowest_charge: float = 1.0


class Stage:
    def __init__(self, place: Place, profile: Profile) -> None:
        scenario, docks = place.scenario, []
        if scenario.is_real_place or profile.docking.by != "stopping":
            beyond = (profile.radius + DOCK_GAP + DOCK_RADIUS) * (
                -1 if profile.docking.backwards else 1
            )
            docks = [spot.on_the_map(beyond) for spot in place.charging_spots()]
        self.record = Record()
        self.obstacles = Obstacles(
            [*place.walls(), *place.stand_boxes()], profile.radius, docks, place.trees
        )
        self.poses = place.start_poses()
        self.changes_made = 0
        self._scenario, self._place = scenario, place
        self._rooms = {name: place.room_at(pose.at) for name, pose in self.poses.items()}
        self.sites = {name: item.rooms for name, item in scenario.objects.items()}
        self._touching: set[str] = set()

    def update(self, time: float, poses: Mapping[str, Pose], charge: float) -> None:
        record = self.record
        record.sim_seconds = time
        record.distance_m += abs(poses[MAIN_ROBOT].at - self.poses[MAIN_ROBOT].at)
        record.lowest_charge = min(record.lowest_charge, charge)
        for name, pose in poses.items():
            if abs(pose.at - self.poses[name].at) > 1e-5:
                self._rooms[name] = self._place.room_at(pose.at, self._rooms[name])
                self.poses[name] = pose
                self._note_gap(name, poses)
        self.poses = dict(poses)
        record.trespasses += self._place.forbidden_at(poses[MAIN_ROBOT].at) is not None

        for change in self._scenario.changes[self.changes_made :]:
            if change.step * self._scenario.step_seconds > time:
                break
            self.sites[change.object] = change.rooms
            self.changes_made += 1

    def sight(self, robot: str) -> Sight:
        room = self._rooms[robot]
        return Sight(
            objects={
                name: self.stand(name, room) for name, rooms in self.sites.items() if room in rooms
            },
            robots={
                name: pose.at
                for name, pose in self.poses.items()
                if name != robot and self._rooms[name] == room
            },
        )

    def stand(self, name: str, room: str) -> Point:
        usual = self._place.stands[room]
        return usual[name] if name in usual else self._place.spare_stand(room)

    def docked(self) -> bool:
        """Tell whether the main robot is on a charger's pad."""
        room, at = self._rooms[MAIN_ROBOT], self.poses[MAIN_ROBOT].at
        return any(
            abs(self._place.before_stand(room, stand).at - at) < DOCK_TOLERANCE
            for name, stand in self.sight(MAIN_ROBOT).objects.items()
            if self._scenario.objects[name].charger
        )

    def _note_gap(self, robot: str, poses: Mapping[str, Pose]) -> None:
        """A robot is meant to touch its dock."""
        on_dock = robot == MAIN_ROBOT and self.docked()
        gap = self.obstacles.clearance(robot, poses[robot].at, poses, but_docks=on_dock)
        self.record.least_clearance_m = min(self.record.least_clearance_m, gap)
        if gap >= CONTACT:
            self._touching.discard(robot)
        elif robot not in self._touching:
            self._touching.add(robot)
            self.record.collisions += 1
