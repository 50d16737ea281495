"""Turns a recording into a story."""

import math
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from emotion_decision.dashboard.bags import Bag, bag_files
from emotion_decision.dashboard.decoding import MOST_ROBOTS, TOPICS, Decoder, topic_of
from emotion_decision.errors import InputError
from emotion_decision.nodes.inputs import MALFORMED
from emotion_decision.viewing.parts import Part, point_in_time
from emotion_decision.viewing.story import MOST_BELIEF_FRAMES, MOST_FRAMES, Story

MOST_POINTS = 20_000

_Kept = TypeVar("_Kept")
_ENDINGS = tuple(f"/{topic}" for topic, _ in TOPICS.values())


class Sample(Generic[_Kept]):
    """Evenly spaced items of a stream of unknown length, in bounded memory."""

    def __init__(self, most: int) -> None:
        self.kept: list[_Kept] = []
        self._most, self._stride, self._count = most, 1, 0

    def is_due(self) -> bool:
        self._count += 1
        return (self._count - 1) % self._stride == 0

    def keep(self, item: _Kept) -> None:
        self.kept.append(item)
        if len(self.kept) > self._most:
            self.kept, self._stride = self.kept[::2], 2 * self._stride


class Track:
    """One robot's share of a recording. A moment is taken as each message on `emotions` comes."""

    def __init__(self) -> None:
        self.moments: Sample[dict[str, bytes]] = Sample(MOST_FRAMES)
        self.feelings: Sample[bytes] = Sample(MOST_POINTS)


def of_a_recording(source: Path, namespace: str | None, layout: Part | None) -> Story:
    bag, latest = Bag(bag_files(source)), dict[str, bytes]()
    tracks: defaultdict[str, Track] = defaultdict(Track)

    def moment(robot: str) -> dict[str, bytes]:
        return {part: latest[name] for part in TOPICS if (name := topic_of(part, robot)) in latest}

    for topic, serialised in bag.messages(lambda topic: topic.endswith(_ENDINGS)):
        latest[topic] = serialised
        if topic.endswith("/emotions") and len(tracks) <= MOST_ROBOTS:
            track = tracks[robot := topic.removesuffix("/emotions") or "/"]
            if track.feelings.is_due():
                track.feelings.keep(serialised)
            if track.moments.is_due():
                track.moments.keep(moment(robot))

    robot = chosen_robot(source, sorted(tracks), namespace)
    story = _story(source.name, [*tracks[robot].moments.kept, moment(robot)], tracks[robot], layout)
    if bag.cut_short:
        story.notes.append("The recording is cut short or damaged, and is shown up to there.")
    return story


def chosen_robot(source: Path, robots: list[str], namespace: str | None) -> str:
    if not robots:
        raise InputError(f"{source}: holds no message on a robot's 'emotions' topic")
    main = [robot for robot in robots if "/others/" not in robot]
    if namespace is None and len(main) == 1:
        return main[0]
    if namespace not in robots:
        raise InputError(f"{source}: give --namespace as one of {', '.join(robots)}")
    return str(namespace)


def _story(title: str, moments: list[dict[str, bytes]], track: Track, layout: Part | None) -> Story:
    decoder, story, shown = Decoder(), Story(title, layout), dict[str, bytes]()
    decoder.safe_zone = layout["safe_zone"] if layout else decoder.safe_zone
    with suppress(*MALFORMED):
        story.layout = layout or decoder.decode("layout", moments[-1]["layout"])
    if story.layout is None:
        story.notes.append("There is no floor plan, as 'layout' was not recorded: give --scenario.")

    between_beliefs = math.ceil(len(moments) / MOST_BELIEF_FRAMES)
    for left, moment in zip(range(len(moments) - 1, -1, -1), moments, strict=True):
        frame: dict[str, Any] = {}
        for part, serialised in moment.items():
            skipped = part == "layout" or (part == "beliefs" and left % between_beliefs)
            if not skipped and shown.get(part) != serialised:
                with suppress(*MALFORMED):
                    frame[part], shown[part] = decoder.decode(part, serialised), serialised
        story.frames.append(frame)

    for serialised in track.feelings.kept:
        with suppress(*MALFORMED):
            story.history.append(point_in_time(decoder.decode("emotions", serialised)))
    if story.history != (in_order := sorted(story.history, key=lambda point: point[0])):
        story.history = in_order
        story.notes.append("Time went back in this recording, so the chart overlays its parts.")
    return story
