"""The simulated robot's build and sensors, which both simulators share."""

import math

import numpy as np

from emotion_decision.body.geometry import Base
from emotion_decision.mind.kernel import Floats
from emotion_decision.profile import QUADROTOR, SIMULATED, Profile, load_profile
from emotion_decision.scenario import MAIN_ROBOT

BASE = Base.of(load_profile(SIMULATED))
QUADROTOR_BASE = Base.of(load_profile(QUADROTOR))
TICK_SECONDS = 0.2
"""Between two scans, and between two odometry messages."""

BEAMS = 120
ANGLE_STEP = math.tau / BEAMS
ANGLE_MIN, ANGLE_MAX = -math.pi, math.pi - ANGLE_STEP
BEARINGS = np.exp(1j * (ANGLE_MIN + ANGLE_STEP * np.arange(BEAMS)))
RANGE_MIN = 0.1  # Gazebo is blind within a cube of this half-side, which must fit inside the robot
RANGE_MAX = 6.0

SIDES = ("back", "right", "front", "left")
"""The quadrotor's range sensors, from ANGLE_MIN on. Their cones meet."""
SIDE_STEP = math.tau / len(SIDES)
SIDE_RANGE = 2.0
FLYING_HEIGHT = 1.0

VOLTAGE = 12.0
DOCK_RADIUS = 0.1
DOCK_GAP = 0.025
"""Between a dock and the robot on it, which is less than the gate would allow."""

DOCK_TOLERANCE = 0.15
"""A robot this near the middle of a charger's pad is in contact."""


def has_four_sensors(profile: Profile) -> bool:
    return profile.is_simulated and profile.lidar.beam_degrees > 0


def as_four_sensors(ranges: Floats) -> Floats:
    """Return what the quadrotor's sensors read, where a lidar would read `ranges`."""
    half = len(ranges) // len(SIDES) // 2
    nearest = np.concatenate([ranges[-half:], ranges[:-half]]).reshape(len(SIDES), -1).min(axis=1)
    return np.where(nearest > SIDE_RANGE, np.inf, nearest)


def topic_prefix(robot: str) -> str:
    """Return what comes before a robot's topics, within the simulation's namespace."""
    return "" if robot == MAIN_ROBOT else f"others/{robot}/"


def base_frame(robot: str) -> str:
    return f"{topic_prefix(robot)}base_link"
