"""Everything that the room world holds."""

from typing import NamedTuple

import numpy as np

from emotion_decision.mind.drives import Drives
from emotion_decision.mind.kernel import Flags, Floats, Ints
from emotion_decision.mind.places import Places, RoomMap
from emotion_decision.mind.reserve import Power
from emotion_decision.rooms.changes import Changes
from emotion_decision.rooms.conduct import Script
from emotion_decision.rooms.effects import Effects


class Rules(NamedTuple):
    room_map: RoomMap
    drives: Drives
    effects: Effects
    script: Script
    changes: Changes
    power: Power
    charge_rate: float
    scripted: Flags  # [robot]; the rest decide for themselves, and only they have a battery


class Robots(NamedTuple):
    """Every robot's state, one row each. The main robot's is the last."""

    room: Ints
    level: Floats
    rest: Floats
    held: Flags
    charge: Floats
    charge_gain: Floats  # over the last step
    docked: Flags
    company: Flags  # [robot, robot], kept only for those that decide for themselves
    intent: Ints  # [robot]: the next step's action, target, item and room
    underwent: Ints  # [robot]: the last step's effect, and the partner and item if it was social


class World(NamedTuple):
    rules: Rules
    places: Places
    robots: Robots
    rng: np.random.Generator
