"""The battery reserve: the one rule that overrides what was learned."""

from typing import NamedTuple

from emotion_decision.mind.kernel import NONE, Flags, kernel
from emotion_decision.mind.places import Places, RoomMap, nearest


class Power(NamedTuple):
    """What the robot knows of its own battery. With no battery, nothing is a charger."""

    charger: Flags  # [object]
    drain: float  # in a step
    move_budget: float  # the charge to allow for each move
    full: float
    reserve: float


@kernel
def nearest_charger(power: Power, room_map: RoomMap, known: Places, room: int) -> tuple[int, int]:
    """Return the closest known charger and the moves to it, or NONE and a search's length."""
    closest, moves = NONE, 2 * len(room_map.distance)
    for item in range(len(power.charger)):
        if power.charger[item] and known.room_count[item] > 0:
            distance = room_map.distance[room, nearest(room_map, known, room, item)]
            if distance < moves:
                closest, moves = item, distance
    return closest, moves


@kernel
def must_charge(power: Power, charge: float, moves: int) -> bool:
    """Tell whether one more step away would eat into the reserve before a charger is reached."""
    return charge - power.move_budget * (moves + 1) <= power.reserve
