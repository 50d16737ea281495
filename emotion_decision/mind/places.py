"""The map of rooms, and where objects are, in truth or as far as the robot knows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from emotion_decision.mind.kernel import NONE, Flags, Ints, kernel


class RoomMap(NamedTuple):
    door_count: Ints  # [room]
    doors: Ints  # [room, door]: the room that it leads to
    distance: Ints  # [room, room], in moves

    @classmethod
    def from_doors(cls, doors: Sequence[Sequence[int]]) -> "RoomMap":
        """Build the map of a connected place."""
        count = np.array([len(listed) for listed in doors], np.int64)
        table = np.full((len(doors), count.max()), NONE, np.int64)
        for room, listed in enumerate(doors):
            table[room, : len(listed)] = listed
        distance = np.array([_moves_from(room, doors) for room in range(len(doors))], np.int64)
        return cls(count, table, distance)


def _moves_from(origin: int, doors: Sequence[Sequence[int]]) -> list[int]:
    moves = [NONE] * len(doors)
    moves[origin] = 0
    queue = [origin]
    for room in queue:
        for beyond in doors[room]:
            if moves[beyond] == NONE:
                moves[beyond] = moves[room] + 1
                queue.append(beyond)
    return moves


class Places(NamedTuple):
    """Which objects are in which rooms, indexed both ways."""

    found: Flags  # [room, object]
    room_count: Ints  # [object]
    rooms: Ints  # [object, 0..room_count]

    @classmethod
    def empty(cls, rooms: int, objects: int) -> "Places":
        return cls(
            np.zeros((rooms, objects), np.bool_),
            np.zeros(objects, np.int64),
            np.zeros((objects, rooms), np.int64),
        )


@kernel
def mark(places: Places, room: int, item: int, found: bool) -> None:
    """Record that `item` is, or is no longer, in `room`."""
    if places.found[room, item] == found:
        return
    places.found[room, item] = found
    places.room_count[item] = 0
    for candidate in range(len(places.found)):
        if places.found[candidate, item]:
            places.rooms[item, places.room_count[item]] = candidate
            places.room_count[item] += 1


@kernel
def nearest(room_map: RoomMap, places: Places, room: int, item: int) -> int:
    """Return the room with `item` that is closest to `room`, or NONE."""
    closest = NONE
    for index in range(places.room_count[item]):
        site = places.rooms[item, index]
        if closest == NONE or room_map.distance[room, site] < room_map.distance[room, closest]:
            closest = site
    return closest


@kernel
def toward(room_map: RoomMap, room: int, goal: int) -> int:
    """Return the next room on a shortest path to `goal`."""
    for door in range(room_map.door_count[room]):
        beyond = room_map.doors[room, door]
        if room_map.distance[goal, beyond] < room_map.distance[goal, room]:
            return int(beyond)
    return room


@kernel
def least_visited(room_map: RoomMap, last_visit: Ints, room: int, rng: np.random.Generator) -> int:
    """Return the adjoining room that was seen longest ago, by lot among equals.

    This walks a tree of rooms depth first, and needs no stack that other behaviours could upset.
    """
    chosen, equals = room, 0
    for door in range(room_map.door_count[room]):
        beyond = room_map.doors[room, door]
        if equals == 0 or last_visit[beyond] < last_visit[chosen]:
            chosen, equals = beyond, 1
        elif last_visit[beyond] == last_visit[chosen]:
            equals += 1
            if rng.random() * equals < 1:
                chosen = beyond
    return chosen
