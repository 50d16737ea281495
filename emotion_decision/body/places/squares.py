"""The floor plan that a scenario implies: square rooms, a gap at each door, objects in corners."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from emotion_decision.body.geometry import Box, Point
from emotion_decision.body.places.place import DOOR_HYSTERESIS, FENCE_SPACING, Place
from emotion_decision.scenario import Scenario

WALL_THICKNESS = 0.1
STAND_SIZE = 0.3
SMALLEST_ROOM = 2.4
_TOUCHING = 0.01
_CORNERS = (1 + 1j, -1 - 1j, -1 + 1j, 1 - 1j)


class Door(NamedTuple):
    centre: Point
    through: Point  # the unit vector into the next room


class FloorPlan(Place):
    """A forbidden room is not built, and has a fence around it."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.room_size = scenario.room_size
        self.door_width = min(1.3, self.room_size - 1.3)
        self._forbidden = {name: complex(*room.at) for name, room in scenario.forbidden.items()}
        self._check_rooms()
        self.doors = {
            (name, beyond): self._door(name, beyond)
            for name, room in scenario.rooms.items()
            for beyond in room.doors
        }
        self.stands = {room: self._stands(room) for room in self.centres}
        half = self.room_size / 2
        sides = (half + 1j * np.arange(-half, half, FENCE_SPACING)) * 1j ** np.arange(4)[:, None]
        self.fence = np.add.outer(np.array([*self._forbidden.values()], complex), sides).ravel()

    def room_at(self, point: Point, previous: str | None = None) -> str:
        reach = self.room_size / 2 + DOOR_HYSTERESIS
        if previous is not None and _square_distance(point - self.centres[previous]) <= reach:
            return previous
        return min(self.centres, key=lambda room: _square_distance(point - self.centres[room]))

    def forbidden_at(self, point: Point) -> str | None:
        rooms = self._forbidden.items()
        return next(
            (n for n, at in rooms if _square_distance(point - at) < self.room_size / 2), None
        )

    def longest_move(self, radius: float) -> float:  # noqa: ARG002
        return self.room_size

    def walls(self) -> list[Box]:
        """Return the walls, with those that continue one another joined."""
        spans: dict[tuple[Point, float], list[tuple[float, float]]] = {}
        for room in self.centres:
            for outward in (1 + 0j, -1 + 0j, 1j, -1j):
                along = 1j if outward.real else 1 + 0j
                side = (self.centres[room] + outward * self.room_size / 2) / along
                line = spans.setdefault((along, round(side.imag, 3)), [])
                line += self._solid_parts(room, outward, along)
        return [
            Box(
                complex((start + end) / 2, offset) * along,
                _absolute(complex(end - start, WALL_THICKNESS) * along),
            )
            for (along, offset), line in spans.items()
            for start, end in _joined(line)
        ]

    def stand_boxes(self) -> list[Box]:
        stands = (at for room in self.stands.values() for at in dict.fromkeys(room.values()))
        return [Box(at, STAND_SIZE * (1 + 1j)) for at in stands]

    def _doors_of(self, room: str) -> list[Door]:
        return [self.doors[room, beyond] for beyond in self.scenario.rooms[room].doors]

    def _solid_parts(self, room: str, outward: Point, along: Point) -> list[tuple[float, float]]:
        middle, half = (self.centres[room] / along).real, (self.room_size + WALL_THICKNESS) / 2
        edges = [middle - half, middle + half]
        for door in self._doors_of(room):
            if door.through == outward:
                gap = (door.centre / along).real
                edges += [gap - self.door_width / 2, gap + self.door_width / 2]
        edges.sort()
        return list(zip(edges[::2], edges[1::2], strict=True))

    def _check_rooms(self) -> None:
        error = self.scenario.origins.error
        if self.room_size < SMALLEST_ROOM:
            raise error(("room_size",), f"a simulated robot needs at least {SMALLEST_ROOM} m")
        for (first, here), (second, there) in combinations(self.centres.items(), 2):
            if _square_distance(there - here) < self.room_size - _TOUCHING:
                problem = (
                    f"overlaps '{first}'; without a 'map', rooms are {self.room_size:g} m squares"
                )
                raise error(("rooms", second, "at"), problem)

    def _door(self, room: str, beyond: str) -> Door:
        offset = self.centres[beyond] - self.centres[room]
        sideways = abs(offset.real) > abs(offset.imag)
        through = (
            complex(math.copysign(1, offset.real))
            if sideways
            else math.copysign(1, offset.imag) * 1j
        )
        apart = offset / through
        shared_wall = self.room_size - abs(apart.imag)
        if (
            apart.real > self.room_size + _TOUCHING
            or shared_wall < self.door_width + 0.2 - _TOUCHING
        ):
            later = max(room, beyond, key=list(self.centres).index)
            raise self.scenario.origins.error(
                ("rooms", later, "at"),
                f"'{room}' and '{beyond}' have a door, but no wall in common to put it in; "
                f"set them side by side, with their centres {self.room_size:g} m apart",
            )
        return Door(self.centres[room] + offset / 2, through)

    def spare_stand(self, room: str) -> Point:
        stands, objects = self.stands[room], self.scenario.objects
        taken = [at for name, at in stands.items() if objects[name].charger]
        corners = [at for at in self._corners(room) if at not in taken]
        return min(corners, key=list(stands.values()).count, default=self.centres[room] + 0.9j)

    def _corners(self, room: str) -> list[Point]:
        """Those that are clear of doors."""
        inset = (self.room_size - WALL_THICKNESS - STAND_SIZE) / 2
        return [
            at
            for at in (self.centres[room] + corner * inset for corner in _CORNERS)
            if all(
                abs(at - door.centre) > self.door_width / 2 + 0.35 for door in self._doors_of(room)
            )
        ]

    def _stands(self, room: str) -> dict[str, Point]:
        """A charger has a corner to itself. The other objects share the rest."""
        scenario, here, corners = self.scenario, self.objects_ever_in(room), self._corners(room)
        chargers = [name for name in here if scenario.objects[name].charger]
        rest = [name for name in here if name not in chargers]
        if len(corners) < len(chargers) + bool(rest):
            problem = f"has too few corners clear of doors for {', '.join(here)}"
            raise scenario.origins.error(("rooms", room), problem)
        shared = corners[len(chargers) :]
        return {
            **dict(zip(chargers, corners, strict=False)),
            **{name: shared[index % len(shared)] for index, name in enumerate(rest)},
        }


def _absolute(point: Point) -> Point:
    return complex(abs(point.real), abs(point.imag))


def _square_distance(offset: Point) -> float:
    return max(abs(offset.real), abs(offset.imag))


def _joined(spans: list[tuple[float, float]]) -> Iterator[tuple[float, float]]:
    (start, end), *rest = sorted(spans)
    for next_start, next_end in rest:
        if next_start > end:
            yield start, end
            start = next_start
        end = max(end, next_end)
    yield start, end
