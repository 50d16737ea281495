"""How the other robots behave: they serve their dominant need, and wander when they have none."""

from typing import Final, NamedTuple

import numpy as np

from emotion_decision.mind.actions import EXPLORE, GO_TO, GREET, STEAL, TAKE, USE, Behaviour
from emotion_decision.mind.kernel import NONE, Flags, Floats, Ints, draw, kernel
from emotion_decision.mind.places import Places, RoomMap, nearest, toward

ASKS_WHEN_LONELY: Final = 0.5
"""The chance to ask rather than walk on, so that a refusal never holds a robot in place."""


class Script(NamedTuple):
    """What the other robots go by. Unlike the learner, they know how the world works."""

    conduct: Floats  # [other, social action - GREET]
    always_accepts: Flags  # [other]
    gathers: Flags  # [other]
    remedy: Ints  # [drive]: the object most likely to satisfy it, or NONE
    sociable: Flags  # [drive]: another robot can satisfy it
    portable: Flags  # [object]
    portables: Ints  # the portable objects


@kernel
def is_needy(script: Script, motivation: int) -> bool:
    """Tell whether a robot with this dominant motivation wants company."""
    return motivation != NONE and bool(script.sociable[motivation])


@kernel
def accepts(script: Script, other: int, motivation: int) -> bool:
    return bool(script.always_accepts[other]) or is_needy(script, motivation)


@kernel
def social_act(script: Script, other: int, partner: int, rng: np.random.Generator) -> Behaviour:
    """Draw what `other` does to `partner` from its conduct."""
    action = GREET + draw(script.conduct[other], rng)
    item = script.portables[int(rng.random() * len(script.portables))] if action >= STEAL else NONE
    return Behaviour(action, partner, item)


@kernel
def asks(script: Script, motivation: int, rng: np.random.Generator) -> bool:
    """Decide whether to spend this step asking somebody nearby to interact."""
    return is_needy(script, motivation) and rng.random() < ASKS_WHEN_LONELY


@kernel
def errand(
    script: Script, other: int, places: Places, room: int, held: Flags, motivation: int
) -> Behaviour:
    """Return the next step of a robot that is not interacting."""
    item = NONE if motivation == NONE else script.remedy[motivation]
    if item != NONE:
        if held[item]:
            return Behaviour(USE, item, NONE)
        if places.found[room, item]:
            return Behaviour(TAKE if script.portable[item] else USE, item, NONE)
        if places.room_count[item] > 0:
            return Behaviour(GO_TO, item, NONE)
    if script.gathers[other]:
        for item in script.portables:
            if places.found[room, item] and not held[item]:
                return Behaviour(TAKE, item, NONE)
    return Behaviour(EXPLORE, NONE, NONE)


@kernel
def errand_room(
    room_map: RoomMap, places: Places, room: int, step: Behaviour, rng: np.random.Generator
) -> int:
    """Return the room in which that step ends."""
    if step.action == GO_TO:
        return toward(room_map, room, nearest(room_map, places, room, step.target))
    if step.action == EXPLORE and room_map.door_count[room] > 0:
        return int(room_map.doors[room, int(rng.random() * room_map.door_count[room])])
    return room
