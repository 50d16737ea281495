"""The simulated robot's build and sensors, which both simulators share."""

import math

from emotion_decision.body.geometry import Base
from emotion_decision.profile import SIMULATED, load_profile
from emotion_decision.scenario import MAIN_ROBOT

BASE = Base.of(load_profile(SIMULATED))
TICK_SECONDS = 0.2
"""Between two scans, and between two odometry messages."""

BEAMS = 120
ANGLE_STEP = math.tau / BEAMS
ANGLE_MIN, ANGLE_MAX = -math.pi, math.pi - ANGLE_STEP
RANGE_MIN = 0.1  # Gazebo is blind within a cube of this half-side, which must fit inside the robot
RANGE_MAX = 6.0

VOLTAGE = 12.0
DOCK_RADIUS = 0.1
DOCK_GAP = 0.025
"""Between a dock and the robot on it, which is less than the gate would allow."""

DOCK_TOLERANCE = 0.15
"""A robot this near the middle of a charger's pad is in contact."""


def topic_prefix(robot: str) -> str:
    """Return what comes before a robot's topics, within the simulation's namespace."""
    return "" if robot == MAIN_ROBOT else f"others/{robot}/"


def base_frame(robot: str) -> str:
    return f"{topic_prefix(robot)}base_link"
