"""percepts, behaviour, beliefs, expression -> markers, for RViz"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from geometry_msgs.msg import Point as Position
from std_msgs.msg import ColorRGBA, String
from visualization_msgs.msg import Marker, MarkerArray

from emotion_decision.body.geometry import Point, Pose
from emotion_decision.body.places import FloorPlan
from emotion_decision.nodes.base import LATCHED, LATEST, ScenarioNode
from emotion_decision.nodes.messages import Decision, Percept
from emotion_decision.nodes.robot_messages import write_pose
from emotion_decision.nodes.statuses import unpack
from emotion_decision.nodes.vocabulary import Vocabulary
from emotion_decision.viewing.expression import COLOURS

Colour = tuple[float, float, float]
WHITE, GREY, GREEN = (1.0, 1.0, 1.0), (0.6, 0.6, 0.6), (0.2, 0.8, 0.4)
RED, ORANGE, BLUE = (0.9, 0.2, 0.2), (1.0, 0.55, 0.1), (0.3, 0.5, 0.9)


class MarkersNode(ScenarioNode):
    """It builds nothing while nobody is looking."""

    def __init__(self, **options: Any) -> None:
        super().__init__("markers", **options)
        self._latest: dict[str, Any] = {"expression": "neutral", "beliefs": []}
        self._markers = self.create_publisher(MarkerArray, "markers", 1)
        read = Vocabulary(self.scenario)
        for topic, reader, how in (
            ("percepts", read.percept, {"qos": LATEST}),
            ("behaviour", read.decision, {"qos": LATCHED}),
            ("beliefs", lambda array: unpack(array)[1].all("place"), {"qos": LATCHED}),
            ("expression", lambda word: word.data, {"qos": LATCHED, "kind": String}),
        ):
            keep = partial(self._latest.__setitem__, topic)
            self.listen(topic, reader, keep, steady=False, **how)
        self.every(0.5, self._publish)

    def _publish(self) -> None:
        if not self._markers.get_subscription_count():
            return
        markers = [*self._rooms(), *self._objects()]
        if percept := self._latest.get("percepts"):
            markers += self._robot(percept, self._latest.get("behaviour"))
        for number, marker in enumerate(markers):
            marker.id, marker.header.frame_id = number, self.profile.frames.map
        self._markers.publish(MarkerArray(markers=[Marker(action=Marker.DELETEALL), *markers]))

    def _rooms(self) -> Iterator[Marker]:
        for name, room in {**self.scenario.rooms, **self.scenario.forbidden}.items():
            colour = RED if name in self.scenario.forbidden else GREY
            yield _text("rooms", name, complex(*room.at), 0.1, colour)
            if corners := [complex(*at) for at in room.outline]:
                yield _line("rooms", Marker.LINE_STRIP, [*corners, corners[0]], colour)
        for box in self.place.walls() if isinstance(self.place, FloorPlan) else ():
            yield _solid("walls", Marker.CUBE, Pose(box.centre, 0.0), box.size, 0.3, GREY)

    def _objects(self) -> Iterator[Marker]:
        """Those that the robot knows of."""
        for item in self._latest["beliefs"]:
            if (centre := self.place.centres.get(item.message)) is not None:
                at = self.place.stands[item.message].get(item.name, centre)
                yield _solid("objects", Marker.SPHERE, Pose(at, 0.0), 0.25 + 0.25j, 0.25, GREEN)
                yield _text("objects", item.name, at, 0.5, WHITE)

    def _robot(self, percept: Percept, decision: Decision | None) -> Iterator[Marker]:
        word, size = self._latest["expression"], 2 * self.profile.radius * (1 + 1j)
        yield _solid("mood", Marker.CYLINDER, percept.pose, size, 0.3, COLOURS.get(word, WHITE))
        yield _text("mood", word, percept.pose.at, 0.6, WHITE)
        for name, at in percept.sight.robots.items():
            if at is not None:
                yield _solid("others", Marker.CYLINDER, Pose(at, 0.0), 0.3 + 0.3j, 0.3, BLUE)
                yield _text("others", name, at, 0.6, WHITE)
        if decision:
            step = decision.step
            yield _text("goal", decision.chosen.label, percept.pose.at, 0.9, ORANGE)
            goal = step.target_at if step.room == percept.room else self.place.centres[step.room]
            if goal is not None:
                yield _line("goal", Marker.ARROW, [percept.pose.at, goal], ORANGE)


def _marker(namespace: str, kind: int, colour: Colour) -> Marker:
    red, green, blue = colour
    return Marker(ns=namespace, type=kind, color=ColorRGBA(r=red, g=green, b=blue, a=1.0))


def _solid(
    namespace: str, kind: int, pose: Pose, size: Point, height: float, colour: Colour
) -> Marker:
    marker = _marker(namespace, kind, colour)
    write_pose(pose, marker.pose.position, marker.pose.orientation)
    marker.pose.position.z = height / 2
    marker.scale.x, marker.scale.y, marker.scale.z = size.real, size.imag, height
    return marker


def _text(namespace: str, text: str, at: Point, height: float, colour: Colour) -> Marker:
    marker = _marker(namespace, Marker.TEXT_VIEW_FACING, colour)
    marker.text, marker.scale.z = text, 0.22
    marker.pose.position = Position(x=at.real, y=at.imag, z=height)
    return marker


def _line(namespace: str, kind: int, points: list[Point], colour: Colour) -> Marker:
    marker = _marker(namespace, kind, colour)
    marker.points = [Position(x=at.real, y=at.imag, z=0.05) for at in points]
    marker.scale.x, marker.scale.y = 0.04, 0.12 if kind == Marker.ARROW else 0.0
    return marker
