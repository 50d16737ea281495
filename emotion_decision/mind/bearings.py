"""What a robot knows of the place, and how that turns a trip or a search into moves."""

from typing import NamedTuple

import numpy as np

from emotion_decision.mind.actions import EXPLORE, GO_TO, Behaviour
from emotion_decision.mind.kernel import Ints, kernel
from emotion_decision.mind.places import Places, RoomMap, least_visited, mark, nearest, toward
from emotion_decision.mind.situation import Situation


class Bearings(NamedTuple):
    room_map: RoomMap
    known: Places
    last_visit: Ints  # [room], as an age


@kernel
def notice(bearings: Bearings, now: Situation, age: int) -> bool:
    """Remember what is in this room and forget what is gone. Tell whether anything was."""
    gone = False
    bearings.last_visit[now.room] = age + 1
    for item in range(len(now.beside)):
        gone |= bearings.known.found[now.room, item] and not now.beside[item]
        mark(bearings.known, now.room, item, now.beside[item])
    return gone


@kernel
def next_room(bearings: Bearings, behaviour: Behaviour, room: int, rng: np.random.Generator) -> int:
    """Return the room in which the next step of `behaviour` ends."""
    room_map, known, last_visit = bearings
    if behaviour.action == EXPLORE:
        return least_visited(room_map, last_visit, room, rng)
    if behaviour.action == GO_TO:
        return toward(room_map, room, nearest(room_map, known, room, behaviour.target))
    return room
