"""What a profile says. `config/profiles/generic.yaml` explains each key and gives its default."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from emotion_decision.documents.origins import Origins


@dataclass(frozen=True)
class Topics:
    scan: str
    odom: str
    battery: str
    pose: str
    tf: str
    tf_static: str
    dock_status: str
    cmd_vel: str
    ungated: str
    teleop: str


@dataclass(frozen=True)
class Frames:
    map: str
    odom: str
    base: str


@dataclass(frozen=True)
class Mount:
    """Where the lidar sits on the base."""

    x: float = 0.0
    y: float = 0.0
    yaw_degrees: float = 0.0
    upside_down: bool = False
    own_body: float = 0.0
    beam_degrees: float = 0.0


@dataclass(frozen=True)
class Limits:
    speed: float
    reverse: float
    sideways: float
    turn: float
    acceleration: float
    turn_acceleration: float


@dataclass(frozen=True)
class Navigation:
    by: str
    action: str


@dataclass(frozen=True)
class Docking:
    by: str
    dock_action: str
    undock_action: str
    dock_id: str
    dock_type: str
    backwards: bool


@dataclass(frozen=True)
class Imitation:
    """The quirks that the planar simulator gives this robot."""

    beams: Sequence[int]
    misses: str
    range_min: float
    best_effort: Sequence[str]
    charging_status: bool
    charge_limit: float


@dataclass(frozen=True)
class Profile:
    name: str
    topics: Topics
    frames: Frames
    lidar: Mount
    radius: float  # of the circle about the base's origin that holds the robot
    is_round: bool
    limits: Limits
    navigation: Navigation
    navigator: str
    docking: Docking
    imitation: Imitation
    stamped_cmd_vel: bool
    command_timeout: bool
    battery_scale: float
    localisation: str
    is_simulated: bool
    reliable_sensors: bool
    reaction_seconds: float
    least_step_seconds: float
    retries: int
    path: Path = field(repr=False, compare=False)
    origins: Origins = field(repr=False, compare=False)
