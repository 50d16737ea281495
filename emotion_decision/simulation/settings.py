"""What a user can choose about a simulation, from the command line or a launch file."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from emotion_decision.errors import InputError

SIMULATORS = ("gazebo", "planar")
LOG_LEVELS = ("debug", "info", "warn", "error", "fatal")
MAX_SPEED = 1000.0
NO_SENSOR_DATA = "no sensor data has come from Gazebo, which may be unable to render"

ABOUT = {
    "scenario": "A file, or the name of a shipped scenario.",
    "simulator": "Gazebo, or the planar simulator, which needs nothing installed.",
    "headless": "Do not open Gazebo's window.",
    "duration": "Simulated seconds to run for; 0 is until Ctrl-C.",
    "speed": "Times real time, or 'max'. Above 1, the simulator waits for the nodes.",
    "seed": "Decides every random draw.",
    "memory": "The memory to start from and save to. One that does not exist is trained first.",
    "untrained": "Start from nothing, and learn in the simulator.",
    "namespace": "The namespace of every node and topic.",
    "separate": "Run each of the robot's nodes in a process of its own.",
    "network": "Let other machines see the simulation. It could then drive a real robot.",
    "use_sim_time": "Have the nodes follow the simulator's clock.",
    "params_file": "A ROS parameter file for the nodes.",
    "log_level": "The nodes' log level.",
}

_Number = TypeVar("_Number", int, float)
_NAMESPACE = re.compile(r"/?|/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", re.ASCII)


@dataclass(frozen=True)
class Settings:
    scenario: str = "home"
    simulator: str | None = None  # Gazebo, if it is installed
    headless: bool = False
    duration: float = 0.0  # in simulated seconds; 0 is endless
    speed: float = 1.0  # 0 is as fast as possible
    seed: int = 0
    memory: Path | None = None
    untrained: bool = False
    namespace: str = ""
    separate: bool = False  # a process for each of the robot's nodes
    network: bool = False
    use_sim_time: bool = True
    params_file: Path | None = None
    log_level: str = "info"

    def __post_init__(self) -> None:
        if not _NAMESPACE.fullmatch(self.namespace) or len(self.namespace) > 100:
            raise InputError(f"namespace: '{self.namespace}' is not a valid ROS namespace")
        if not 0 <= self.duration < math.inf:
            raise InputError(f"duration: {self.duration} is not a number of seconds")
        if not 0 <= self.seed < 2**63:
            raise InputError(f"seed: {self.seed} is not from 0 to 2^63")
        if self.params_file and not self.params_file.is_file():
            raise InputError(f"{self.params_file}: no such parameter file")
        if not self.use_sim_time and in_lockstep(self.speed):
            raise InputError("faster than real time, the nodes must use simulated time")

    @property
    def ros_namespace(self) -> str:
        return "/" + self.namespace.strip("/")


def in_lockstep(speed: float) -> bool:
    """Tell whether a simulator waits for the nodes. A speed of 0 is as fast as possible."""
    return not 0 < speed <= 1


def parse_number(name: str, text: str, kind: type[_Number]) -> _Number:
    try:
        return kind(text)
    except ValueError:
        raise InputError(f"{name}: '{text}' is not a valid {kind.__name__}") from None


def parse_speed(text: str) -> float:
    if text.lower() == "max":
        return 0.0
    if not 0.01 <= (speed := parse_number("speed", text, float)) <= MAX_SPEED:
        raise InputError(f"speed: {text} is neither 'max' nor a factor from 0.01 to {MAX_SPEED:g}")
    return speed
