"""The processes of a run: the one description that a command and its launch file both start."""

import json
import sys
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from emotion_decision.errors import InputError
from emotion_decision.launching.settings import RunSettings, ros_namespace
from emotion_decision.profile import Profile
from emotion_decision.scenario import Scenario

ROBOT_NODES = ("perception", "drives", "emotion", "behaviour", "body")
MOST_RESTARTS_A_MINUTE = 5
RESTART_DELAY_SECONDS = 1.0

Say = Callable[[str], object]


@dataclass
class Process:
    name: str
    command: list[str]
    is_node: bool = True  # ours, so its output is for the user
    stops_last: bool = False  # so that the body's last command still reaches the wheels
    may_end: bool = False  # a clean exit is the end of the run, and no fault
    respawns: bool = False
    optional: bool = False  # the run goes on without it
    causes: Mapping[str, str] = field(default_factory=dict)  # of failure, by what it then prints
    _restarts: deque[float] = field(default_factory=lambda: deque(maxlen=MOST_RESTARTS_A_MINUTE))

    def earns_a_restart(self, status: int) -> bool:
        """Bad input would only be refused again, and a node that keeps dying needs a person."""
        now, recent = time.monotonic(), self._restarts
        too_often = len(recent) == recent.maxlen and now - recent[0] < 60
        recent.append(now)
        return self.respawns and status != InputError.status and not too_often


@dataclass(frozen=True)
class Plan:
    scenario: Scenario
    world: str  # the simulator's or the profile's name
    namespace: str
    memory: Path | None
    folder: Path  # lasts as long as the run
    environment: dict[str, str]
    processes: list[Process]


def require_ros() -> None:
    if find_spec("rclpy") is None:
        raise InputError("ROS 2 is not installed. Source it, or install this package's [ros] extra")


def require_mcap() -> None:
    if find_spec("mcap") is None:
        raise InputError("recordings need a package that rosdep does not have: pip install mcap")


def ros_arguments(
    settings: RunSettings,
    scenario: Scenario,
    profile: Profile,
    folder: Path,
    more: Mapping[str, object],
) -> list[str]:
    parameters = {
        "scenario": str(scenario.path),
        # By name, as nodes that start in a checkout have their own copy of a simulator's.
        "profile": profile.name if profile.is_simulated else str(profile.path),
        **({"navigator": settings.navigator} if settings.navigator else {}),
        "seed": settings.seed,
        "use_sim_time": settings.use_sim_time,
        "mode_file": str(folder / "mode"),
        "record": str(settings.record.absolute()) if settings.record else "",
        **more,
    }
    file = folder / "parameters.yaml"
    document = json.dumps({"/**": {"ros__parameters": parameters}}, ensure_ascii=False)
    file.write_text(document, encoding="utf-8")
    # The last file wins, and the nodes must agree with what was planned.
    files = [settings.params_file.absolute(), file] if settings.params_file else [file]
    arguments = ["--ros-args", "-r", f"__ns:={ros_namespace(settings.namespace)}"]
    for path in files:
        arguments += ["--params-file", str(path)]
    return [*arguments, "--log-level", settings.log_level]


def node_command(names: Sequence[str], ros_args: list[str]) -> list[str]:
    python = ["env", "OPENBLAS_NUM_THREADS=1", sys.executable]
    return tied([*python, "-m", "emotion_decision.nodes", *names, *ros_args], "TERM")


def watchdog_for(profile: Profile, ros_args: list[str]) -> list[Process]:
    command = node_command(["watchdog"], ros_args)
    watchdog = Process("watchdog", command, stops_last=True, respawns=True)
    return [] if profile.command_timeout else [watchdog]


def tied(command: list[str], signal: str) -> list[str]:
    """Have the kernel end the process with its parent, even one that is killed outright."""
    return ["setpriv", "--pdeathsig", signal, *command]
