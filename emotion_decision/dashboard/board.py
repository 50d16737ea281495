"""The latest picture of a robot, from which each viewer takes what it has not yet seen."""

import json
import time
from collections import deque
from collections.abc import Mapping
from itertools import islice
from typing import Any

from emotion_decision.viewing.parts import point_in_time

MOST_POINTS = 1800


class Board:
    """Nothing queues for a viewer, so one that is slow only skips."""

    def __init__(self) -> None:
        self._parts: dict[str, str] = {}  # as JSON, written once for all viewers
        self._history: deque[list[Any]] = deque(maxlen=MOST_POINTS)
        self._points_ever = 0
        self._times: dict[str, float] = {}
        self._heard_at: float | None = None

    @property
    def has_a_robot(self) -> bool:
        return "layout" in self._parts

    def update(self, parts: Mapping[str, Any]) -> None:
        self._parts |= {name: json.dumps(part) for name, part in parts.items()}
        # A simulator that stands still has its last moment repeated.
        for name in {"percept", "world"} & set(parts):
            if parts[name]["time"] != self._times.get(name):
                self._times[name], self._heard_at = parts[name]["time"], time.monotonic()
        if "emotions" in parts:
            point, history = point_in_time(parts["emotions"]), self._history
            if history and point[0] < history[-1][0]:
                history.clear()
            if not history or (int(point[0]), point[2]) != (int(history[-1][0]), history[-1][2]):
                history.append(point)
                self._points_ever += 1

    def news(self, seen: "Seen", **more: object) -> str:
        parts = {name: text for name, text in self._parts.items() if seen.parts.get(name) != text}
        unseen = min(self._points_ever - seen.points, len(self._history))
        points = list(islice(self._history, len(self._history) - unseen, None))
        seen.parts |= parts
        seen.points = self._points_ever
        silence = self._heard_at and round(time.monotonic() - self._heard_at, 1)
        rest = json.dumps({"points": points, "silence": silence, **more})
        listed = ",".join(f'"{name}":{text}' for name, text in parts.items())
        return f'{{"parts":{{{listed}}},{rest[1:]}'


class Seen:
    def __init__(self) -> None:
        self.parts: dict[str, str] = {}
        self.points = 0
