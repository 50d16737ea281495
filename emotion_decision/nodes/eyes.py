"""sightings, detections, tracked persons -> what is in the robot's room"""

import math
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import partial
from typing import Any, NamedTuple

from geometry_msgs.msg import Point as Position

from emotion_decision.body.geometry import Point
from emotion_decision.body.steps import Sight
from emotion_decision.nodes.base import LATEST, ScenarioNode
from emotion_decision.nodes.interfaces import interface
from emotion_decision.nodes.locating import Locating
from emotion_decision.nodes.statuses import seconds
from emotion_decision.nodes.vocabulary import Vocabulary
from emotion_decision.scenario import Scenario

PEOPLE_LINGER_SECONDS = 3.0
THINGS_LINGER_SECONDS = 60.0
"""A thing stays put when the camera turns away."""

DETECTOR_DELAY_SECONDS = 3.0
MOST_DETECTIONS = 200

SENSE_TYPES = {
    "detections": "vision_msgs/Detection2DArray",
    "detections_3d": "vision_msgs/Detection3DArray",
    "persons": "hri_msgs/IdsList",
}


class Glimpse(NamedTuple):
    time: float
    room: str
    at: Point | None


def sense_types(scenario: Scenario) -> dict[str, Any]:
    return {
        sense: interface(kind, "msg", scenario.origins, ("senses", sense))
        for sense, kind in SENSE_TYPES.items()
        if getattr(scenario.senses, sense)
    }


def recognise(scenario: Scenario, labels: Iterable[str]) -> str | None:
    """Return whom or what the labels mean. An exact match goes before a pattern."""
    patterns = {
        **{name: item.seen_as for name, item in scenario.objects.items()},
        **{name: other.seen_as or (name,) for name, other in scenario.others.items()},
    }
    given = [label for label in labels if label]
    for matches in (str.__eq__, fnmatchcase):
        for label in given:
            for name, own in patterns.items():
                if any(matches(label, pattern) for pattern in own):
                    return name
    return None


class Eyes:
    def __init__(self, node: ScenarioNode, locating: Locating) -> None:
        self.room: str | None = None
        self._node, self._scenario, self._locating = node, node.scenario, locating
        self._is_told = node.profile.is_simulated
        self._told: Sight | None = None
        self._glimpses: dict[str, Glimpse] = {}

        read, qos = Vocabulary(node.scenario).sight, node.sensor_qos()
        node.listen("sightings", read, self._on_sightings, qos=qos, steady=self._is_told)
        for sense, kind in ({} if self._is_told else sense_types(node.scenario)).items():
            topic = getattr(node.scenario.senses, sense)
            finder = self._persons if sense == "persons" else self._detections
            node.listen(
                topic, partial(self._read, finder), self._note, kind=kind, qos=LATEST, steady=False
            )

    def sight(self) -> Sight | None:
        if self._is_told or self.room is None or self._locating.odometry is None:
            return self._told
        scenario, stands, time = (
            self._scenario,
            self._node.place.stands,
            self._locating.odometry.time,
        )
        objects = {
            name: at
            for name, at in stands[self.room].items()
            if self.room in scenario.objects[name].rooms and not scenario.objects[name].seen_as
        }
        robots = {}
        for name, (seen_at, room, at) in self._glimpses.items():
            if room != self.room:
                continue
            if name in scenario.others and abs(time - seen_at) < PEOPLE_LINGER_SECONDS:
                robots[name] = at
            elif name in scenario.objects and abs(time - seen_at) < THINGS_LINGER_SECONDS:
                usual = stands[room].get(name, self._node.place.centres[room])
                objects[name] = usual if at is None else at
        return Sight(objects, robots)

    def _on_sightings(self, sight: Sight) -> None:
        if self._is_told:
            self._told = sight
        else:
            self._note({**sight.objects, **sight.robots})

    def _note(self, seen: dict[str, Point | None]) -> None:
        if self.room and (odometry := self._locating.odometry):
            for name, at in seen.items():
                room = self.room if at is None else self._node.place.room_at(at, self.room)
                self._glimpses[name] = Glimpse(odometry.time, room, at)

    def _read(self, find: Any, message: Any) -> dict[str, Point | None]:
        if stamp := seconds(message.header.stamp):
            self._node.require_fresh(stamp, DETECTOR_DELAY_SECONDS)
        return {
            name: None if at is None else self._on_the_map(at, frame)
            for labels, at, frame in find(message)
            if (name := recognise(self._scenario, labels))
        }

    def _persons(self, message: Any) -> Iterator[tuple[list[str], Position, str]]:
        for person in message.ids[:MOST_DETECTIONS]:
            yield [person], Position(), f"person_{person}"  # REP 155

    def _detections(self, message: Any) -> Iterator[tuple[list[str], Position | None, str]]:
        for detection in message.detections[:MOST_DETECTIONS]:
            guesses = (result.hypothesis for result in detection.results)
            best = max(guesses, key=lambda guess: guess.score, default=None)
            if best and best.score >= self._scenario.senses.least_score:
                centre = detection.bbox.center.position  # in pixels, in two dimensions
                at = centre if isinstance(centre, Position) else None
                yield [detection.id, best.class_id], at, message.header.frame_id

    def _on_the_map(self, at: Position, frame: str) -> Point | None:
        if not math.hypot(at.x, at.y, at.z) < 1e6:
            raise ValueError("a detection's position is not finite")
        frames, locating = self._node.profile.frames, self._locating
        point: Point | None = complex(at.x, at.y)
        if frame == frames.map:
            return point
        if frame != frames.base:
            point = (
                locating.transforms.point(at, frame, frames.base) if locating.transforms else None
            )
        return None if point is None or not locating.odometry else locating.pose.on_the_map(point)
