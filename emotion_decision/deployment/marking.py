"""Writes a pose into a scenario file, and leaves the rest of it as it was."""

import io
import math
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.util import load_yaml_guess_indent

from emotion_decision.body.geometry import Pose
from emotion_decision.body.places import build_place
from emotion_decision.errors import InputError, suggestion
from emotion_decision.scenario import SCENARIOS
from emotion_decision.scenario.loading import describe


class ScenarioFile:
    """It need not be a whole scenario yet."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._merged, self._origins = SCENARIOS.read(path)
        for section in ("rooms", "objects"):
            entries = self._merged.get(section) or {}
            if not isinstance(entries, dict) or not all(
                isinstance(e, dict) for e in entries.values()
            ):
                raise self._origins.error((section,), "expected a map of names to maps")
        self._rooms = self._merged.get("rooms") or {}
        self._bytes = path.read_bytes()
        self._yaml = YAML()
        self._yaml.preserve_quotes, self._yaml.width = True, 4096
        self._document = self._yaml.load(self._bytes)

    def mark_room(self, name: str, pose: Pose, doors: Sequence[str], *, forbidden: bool) -> None:
        """A new room with no `doors` given gets one to the nearest room."""
        for door in doors:
            if door not in self._rooms:
                raise InputError(
                    f"--door: there is no room '{door}'; {suggestion(door, self._rooms)}"
                )
        if not doors and not forbidden and name not in self._rooms:
            doors = [nearest] if (nearest := self._nearest_room(pose)) else []
        room = self._entry("rooms", name)
        _put(room, "at", _numbers(pose))
        if doors:
            _put(room, "doors", list(doors))
        if forbidden:
            room["forbidden"] = True

    def mark_corner(self, name: str, pose: Pose) -> None:
        if name not in self._rooms:
            raise InputError(f"there is no room '{name}'; {suggestion(name, self._rooms)}")
        corners = [*self._rooms[name].get("outline", []), _numbers(pose)[:2]]
        _put(self._entry("rooms", name), "outline", corners)

    def mark_object(self, name: str, pose: Pose, *, charger: bool) -> None:
        if (room := self._room_at(pose)) is None:
            raise InputError(f"{self._path}: has no room for '{name}' to be in; mark one first")
        is_new, item = name not in (self._merged.get("objects") or {}), self._entry("objects", name)
        _put(item, "rooms", [room])
        _put(item, "at", _numbers(pose))
        if charger:
            item["charger"] = True
        elif is_new:
            item["portable"] = False

    def save(self) -> None:
        """Replace the file whole or not at all."""
        text = self._bytes.decode("utf-8-sig", errors="replace")
        _, indent, dash = load_yaml_guess_indent(text)
        if dash:
            self._yaml.indent(sequence=indent, offset=dash)
        self._yaml.dump(self._document, written := io.StringIO())
        lines = written.getvalue().replace("\r", "")
        target = self._path.resolve()
        try:
            with TemporaryDirectory(dir=target.parent) as folder:
                draft = Path(folder, "draft")
                draft.write_text(
                    lines, encoding="utf-8", newline="\r\n" if "\r\n" in text else "\n"
                )
                shutil.copymode(target, draft)
                draft.replace(target)
        except OSError as error:
            raise InputError(f"{self._path}: {error.strerror}") from None

    def _entry(self, section: str, name: str) -> Any:
        if not self._document.get(section):
            self._document[section] = CommentedMap()
        entries = self._document[section]
        key = next((key for key in entries if str(key) == name), name)
        if key not in entries:
            entries[key] = CommentedMap()
            entries[key].fa.set_flow_style()
        return entries[key]

    def _room_at(self, pose: Pose) -> str | None:
        """Go by the rooms and the map alone, as the rest may be unfinished."""
        layout = {key: value for key, value in self._merged.items() if key in ("rooms", "map")}
        try:
            bare = describe(self._path, {**layout, "drives": {"any": {}}}, self._origins)
            return build_place(bare).room_at(pose.at)
        except InputError:
            return self._nearest_room(pose)

    def _nearest_room(self, pose: Pose) -> str | None:
        def distance(name: str) -> float:
            try:
                return abs(complex(*self._rooms[name]["at"][:2]) - pose.at)
            except (KeyError, TypeError):
                return math.inf

        allowed = [name for name, room in self._rooms.items() if not room.get("forbidden")]
        return min(allowed, key=distance, default=None)


def _numbers(pose: Pose) -> list[float]:
    return [round(value, 3) + 0.0 for value in (pose.at.real, pose.at.imag, pose.yaw)]


def _put(entry: Any, key: str, items: list[Any]) -> None:
    entry[key] = CommentedSeq(items)
    entry[key].fa.set_flow_style()
