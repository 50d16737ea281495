"""Everything that the room world holds."""

from typing import NamedTuple

import numpy as np

from emotion_decision.mind.drives import Drives
from emotion_decision.mind.kernel import Flags, Floats, Ints
from emotion_decision.mind.motivation import Motives
from emotion_decision.mind.places import Places, RoomMap
from emotion_decision.mind.reserve import Power
from emotion_decision.rooms.changes import Changes
from emotion_decision.rooms.conduct import Script
from emotion_decision.rooms.effects import Effects


class Rules(NamedTuple):
    room_map: RoomMap
    drives: Drives
    motives: Motives  # of any robot that has no mind of ours
    effects: Effects
    script: Script
    changes: Changes
    power: Power
    charge_rate: float
    failure: float  # the chance that a step does nothing
    scripted: Flags  # [robot]; the rest decide for themselves
    powered: Flags  # [robot]: it has a battery


class Robots(NamedTuple):
    """Every robot's state, one row each. The main robot's is the last."""

    room: Ints
    level: Floats
    rest: Floats
    reading: Floats  # the levels as they are measured
    held: Flags
    charge: Floats
    charge_gain: Floats  # over the last step
    docked: Flags
    moved: Flags
    failed: Flags
    company: Flags  # [robot, robot], kept only for those that decide for themselves
    asked_by: Ints  # whose request it turned down in the last step, or NONE
    intent: Ints  # [robot]: the next step's action, target, item and room
    underwent: Ints  # [robot]: the last step's effect, and the partner and item if it was social


class World(NamedTuple):
    rules: Rules
    places: Places
    robots: Robots
    rng: np.random.Generator
