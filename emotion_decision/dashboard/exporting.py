"""Turns a recording into examples: each decision, with the situation in which it was made."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.serialization import deserialize_message

from emotion_decision.dashboard.bags import Bag, bag_files
from emotion_decision.dashboard.decoding import Decoder, topic_of
from emotion_decision.dashboard.definitions import header_time
from emotion_decision.dashboard.replay import chosen_robot
from emotion_decision.documents.spreadsheet import write_sheet
from emotion_decision.errors import InputError
from emotion_decision.nodes.inputs import MALFORMED
from emotion_decision.nodes.messages import Decision, DriveReport, EmotionReport, Percept
from emotion_decision.roles.cues import Cast, Scene, cues
from emotion_decision.viewing.explaining import RESERVE
from emotion_decision.viewing.parts import Part

TARGET = "decision"
_REPORTS: dict[str, Any] = {"percept": Percept, "drives": DriveReport, "emotions": EmotionReport}
_APART = 300
"""The most messages of a topic by which a recorder may have it ahead of another."""


def export_examples(
    source: Path,
    table: Path,
    namespace: str | None,
    layout: Part | None,
    say: Callable[[str], object],
) -> int:
    """Return how many there are."""
    if table.exists():
        raise InputError(f"{table}: already exists")
    bag = Bag(bag_files(source))
    robot, cast = _survey(bag, source, namespace, layout)
    count = 0

    def rows() -> Iterator[dict[str, Any]]:
        nonlocal count
        for scene, decision in _decisions(bag, robot):
            count += 1
            yield cues(cast, scene) | {TARGET: decision.chosen.label}
        if not count:
            raise InputError(f"{source}: holds no decision with its percept, drives and emotions")

    try:
        write_sheet(table, [*cues(cast, Scene()), TARGET], rows())
    except OSError as error:
        raise InputError(f"{table}: {error.strerror}") from None
    if bag.cut_short:
        say("The recording is cut short or damaged, and is exported up to there.")
    return count


def _survey(bag: Bag, source: Path, namespace: str | None, layout: Part | None) -> tuple[str, Cast]:
    latest = dict(bag.messages(lambda topic: topic.endswith(("/layout", "/emotions"))))
    robots = [
        topic.removesuffix("/emotions") or "/" for topic in latest if topic.endswith("/emotions")
    ]
    robot = chosen_robot(source, sorted(robots), namespace)
    with suppress(*MALFORMED):
        layout = layout or Decoder().decode("layout", latest[topic_of("layout", robot)])
    if layout is None:
        raise InputError(f"{source}: 'layout' was not recorded; give --scenario")
    stimuli = {drive["name"]: drive.get("stimulus") for drive in layout["drives"]}
    return robot, Cast(stimuli, [item["name"] for item in layout["objects"]], layout["others"])


def _decisions(bag: Bag, robot: str) -> Iterator[tuple[Scene, Decision]]:
    """The battery reserve's are left out, as it overrules any role."""
    parts = {topic_of(part, robot): part for part in (*_REPORTS, "behaviour")}
    recent = {part: deque[tuple[float, bytes]](maxlen=3 * _APART) for part in _REPORTS}
    waiting, last_step, percepts = deque[tuple[int, str, Decision]](), "", 0
    for topic, serialised in chain(bag.messages(parts.__contains__), [("", b"")]):
        if (part := parts.get(topic)) in recent:
            recent[part].append((header_time(serialised), serialised))
            percepts += part == "percept"
        elif part:
            with suppress(*MALFORMED):
                decision = _read(Decision, serialised)
                if decision.step_id != last_step:
                    waiting.append((percepts + _APART, last_step, decision))
                    last_step = decision.step_id
        while waiting and (not part or waiting[0][0] <= percepts):
            _, step_before, decision = waiting.popleft()
            with suppress(*MALFORMED):
                if decision.reason != RESERVE:
                    yield _scene(recent, decision.time, step_before), decision


def _scene(recent: dict[str, deque[tuple[float, bytes]]], time: float, step_before: str) -> Scene:
    """Raises `LookupError` if a report of that moment was not recorded."""
    percepts, all_drives, all_emotions = (
        [_read(kind, data) for stamp, data in recent[part] if abs(stamp - time) < 1e-6]
        for part, kind in _REPORTS.items()
    )
    percept = ([each for each in percepts if each.event.step_id == step_before] or percepts[-1:])[0]
    drives, emotions = (
        {each.sequence: each for each in reports}[percept.sequence]
        for reports in (all_drives, all_emotions)
    )
    return Scene(
        room=percept.room,
        motivation=drives.dominant,
        wellbeing=emotions.wellbeing,
        fear=emotions.emotions.get("fear", 0.0),
        charge=percept.charge,
        received=percept.event.outcome.received,
        asked=bool(percept.event.outcome.asked_by),
        levels={name: state.level for name, state in drives.drives.items()},
        beside=percept.sight.objects,
        held=percept.event.held,
        company=percept.sight.robots,
    )


def _read(kind: Any, serialised: bytes) -> Any:
    return kind.unpack(deserialize_message(serialised, DiagnosticArray))
