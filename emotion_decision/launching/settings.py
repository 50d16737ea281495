"""What a user can choose about any run, from the command line or a launch file."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from emotion_decision.errors import InputError

LOOPBACK = "127.0.0.1"
LOG_LEVELS = ("debug", "info", "warn", "error", "fatal")

ABOUT = {
    "scenario": "A file, or the name of a shipped scenario.",
    "profile": "The robot's profile: a file, or generic, nav2, turtlebot3 or turtlebot4.",
    "navigator": "What steers: builtin, avoider, seeker or a file. By default, as in the profile.",
    "seed": "Decides every random draw.",
    "namespace": "The namespace of every node and topic.",
    "separate": "Run each of the robot's nodes in a process of its own.",
    "use_sim_time": "Have the nodes follow a simulator's clock.",
    "params_file": "A ROS parameter file for the nodes.",
    "log_level": "The nodes' log level.",
    "dashboard": "Serve the live web page on this port; 0 is any that is free.",
    "dashboard_host": "The page's address. Any but loopback needs the token that is printed.",
    "record": "Record the run to this new .mcap file.",
    "markers": "Publish markers for RViz.",
}

_Number = TypeVar("_Number", int, float)
_NAMESPACE = re.compile(r"/?|/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", re.ASCII)


@dataclass(frozen=True)
class RunSettings:
    scenario: str = "home"
    profile: str = ""
    navigator: str = ""
    seed: int = 0
    memory: Path | None = None
    namespace: str = ""
    separate: bool = False
    use_sim_time: bool = False
    params_file: Path | None = None
    log_level: str = "info"
    dashboard: int | None = None
    dashboard_host: str = LOOPBACK
    record: Path | None = None
    markers: bool = False

    def __post_init__(self) -> None:
        ros_namespace(self.namespace)
        if not 0 <= self.seed < 2**63:
            raise InputError(f"seed: {self.seed} is not from 0 to 2^63")
        if self.params_file and not self.params_file.is_file():
            raise InputError(f"{self.params_file}: no such parameter file")


def ros_namespace(given: str) -> str:
    if not _NAMESPACE.fullmatch(given) or len(given) > 100:
        raise InputError(f"namespace: '{given}' is not a valid ROS namespace")
    return "/" + given.strip("/")


def memory_folder() -> Path:
    return Path(os.environ.get("ROS_HOME") or "~/.ros").expanduser() / "emotion_decision"


def parse_number(name: str, text: str, kind: type[_Number]) -> _Number:
    try:
        return kind(text)
    except ValueError:
        raise InputError(f"{name}: '{text}' is not a valid {kind.__name__}") from None
