"""Writes a pose into a scenario file, and leaves the rest of it as it was."""

from collections.abc import Sequence
from pathlib import Path

from emotion_decision.body.geometry import Pose
from emotion_decision.body.places import build_place
from emotion_decision.documents.editing import Draft
from emotion_decision.documents.schema import check_shape
from emotion_decision.errors import InputError, suggestion
from emotion_decision.scenario import SCENARIOS
from emotion_decision.scenario.loading import describe


class ScenarioFile:
    """It need not be a whole scenario yet."""

    def __init__(self, path: Path) -> None:
        self._path = path
        merged, self._origins = SCENARIOS.read(path)
        self._layout = {key: merged[key] for key in ("rooms", "map") if merged.get(key)}
        self._rooms, self._objects = merged.get("rooms") or {}, merged.get("objects") or {}
        # To the schema, a file that extends another may be incomplete.
        so_far = {"extends": "", "objects": self._objects, **self._layout}
        check_shape(so_far, self._origins, SCENARIOS.schema_file)
        self._draft = Draft(path)

    def mark_room(self, name: str, pose: Pose, doors: Sequence[str], *, forbidden: bool) -> None:
        """A new room with no `doors` given gets one to the nearest room."""
        for door in doors:
            self._require_room(door)
        if not doors and not forbidden and name not in self._rooms:
            doors = [nearest] if (nearest := self._nearest_room(pose)) else []
        self._draft.put(("rooms", name, "at"), _numbers(pose))
        if doors:
            self._draft.put(("rooms", name, "doors"), list(doors))
        if forbidden:
            self._draft.put(("rooms", name, "forbidden"), True)

    def mark_corner(self, name: str, pose: Pose) -> None:
        self._require_room(name)
        corners = [*self._rooms[name].get("outline", []), _numbers(pose)[:2]]
        self._draft.put(("rooms", name, "outline"), corners)

    def mark_object(self, name: str, pose: Pose, *, charger: bool) -> None:
        if (room := self._room_at(pose)) is None:
            raise InputError(f"{self._path}: has no room for '{name}' to be in; mark one first")
        self._draft.put(("objects", name, "rooms"), [room])
        self._draft.put(("objects", name, "at"), _numbers(pose))
        if charger:
            self._draft.put(("objects", name, "charger"), True)
        elif name not in self._objects:
            self._draft.put(("objects", name, "portable"), False)

    def save(self) -> None:
        self._draft.save()

    def _require_room(self, name: str) -> None:
        if name not in self._rooms:
            raise InputError(f"there is no room '{name}'; {suggestion(name, self._rooms)}")

    def _room_at(self, pose: Pose) -> str | None:
        """Go by the rooms and the map alone, as the rest may be unfinished."""
        try:
            bare = describe(self._path, {**self._layout, "drives": {"any": {}}}, self._origins)
            return build_place(bare).room_at(pose.at)
        except InputError:
            return self._nearest_room(pose)

    def _nearest_room(self, pose: Pose) -> str | None:
        distances = {
            name: abs(complex(*room["at"][:2]) - pose.at)
            for name, room in self._rooms.items()
            if "at" in room and not room.get("forbidden")
        }
        return min(distances, key=distances.__getitem__, default=None)


def _numbers(pose: Pose) -> list[float]:
    return [round(value, 3) + 0.0 for value in (pose.at.real, pose.at.imag, pose.yaw)]
