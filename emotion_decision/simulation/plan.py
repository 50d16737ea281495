"""The processes of a simulation: the one description that `sim` and `sim.launch.py` both start."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from emotion_decision.body.floor import FloorPlan
from emotion_decision.errors import InputError
from emotion_decision.scenario import Scenario, load_scenario
from emotion_decision.simulation.confinement import confined, ros_domain, sole_user
from emotion_decision.simulation.first_memory import provide_memory
from emotion_decision.simulation.gazebo import bindings, programs
from emotion_decision.simulation.settings import Settings, in_lockstep

ROBOT_NODES = ("perception", "drives", "emotion", "behaviour", "body")
SUMMARY_FILE = "summary.json"

Say = Callable[[str], object]


@dataclass(frozen=True)
class Process:
    name: str
    command: list[str]
    is_node: bool = True  # ours, so its output is for the user and it stops before Gazebo does
    may_end: bool = False  # a clean exit is the end of the run, and no fault


@dataclass(frozen=True)
class Plan:
    scenario: Scenario
    simulator: str
    namespace: str
    memory: Path
    folder: Path  # lasts as long as the run
    environment: dict[str, str]
    processes: list[Process]


@contextmanager
def planned(settings: Settings, say: Say) -> Iterator[Plan]:
    """Check everything that can be checked first, and hold the domain while the plan runs."""
    scenario = load_scenario(settings.scenario)
    FloorPlan(scenario).start_poses()
    if find_spec("rclpy") is None:
        raise InputError("ROS 2 is not installed. Source it, or install this package's [ros] extra")
    simulator = _choose_simulator(settings, say)
    environment = dict(os.environ) if settings.network else confined(os.environ)

    with ExitStack() as held:
        domain = ros_domain()
        held.enter_context(sole_user("ROS_DOMAIN_ID", domain, (domain + 1) % 102))
        if simulator == "gazebo":
            partition = environment.setdefault("GZ_PARTITION", f"emotion_decision_{domain}")
            held.enter_context(sole_user("GZ_PARTITION", partition, f"{partition}_2"))
        folder = Path(held.enter_context(TemporaryDirectory(prefix="emotion_decision-")))
        memory = provide_memory(scenario, settings, say)
        ros_args = _ros_arguments(settings, scenario, memory, folder)
        groups = (
            {node: [node] for node in ROBOT_NODES}
            if settings.separate
            else {"robot": [*ROBOT_NODES]}
        )
        processes = [
            Process("world", _nodes([simulator], ros_args), may_end=True),
            *(Process(name, _nodes(nodes, ros_args)) for name, nodes in groups.items()),
        ]
        environment.update(PATH=programs.search_path(), OPENBLAS_NUM_THREADS="1")
        if simulator == "gazebo":
            programs.write_files(scenario, folder, settings.speed)
            processes = [*_gazebo(settings, folder, ros_args, say), *processes]
        yield Plan(
            scenario, simulator, settings.ros_namespace, memory, folder, environment, processes
        )


def _choose_simulator(settings: Settings, say: Say) -> str:
    if settings.simulator == "planar":
        return "planar"
    if lacking := programs.missing():
        if settings.simulator == "gazebo":
            raise InputError(f"{lacking}. {programs.HOW_TO_GET_GAZEBO}")
        say(f"{lacking}, so this is the planar simulator. {programs.HOW_TO_GET_GAZEBO}")
        return "planar"
    if in_lockstep(settings.speed) and not bindings.installed():
        raise InputError(
            "faster than real time, Gazebo is stepped through its Python bindings (gz.transport), "
            "which are not installed. Use a speed of 1, or the planar simulator"
        )
    return "gazebo"


def _ros_arguments(settings: Settings, scenario: Scenario, memory: Path, folder: Path) -> list[str]:
    parameters = {
        "scenario": str(scenario.path),
        "memory": str(memory),
        "seed": settings.seed,
        "speed": settings.speed,
        "duration": settings.duration,
        "use_sim_time": settings.use_sim_time,
        "stamped_cmd_vel": True,
        "reliable_sensors": True,
        "summary_file": str(folder / SUMMARY_FILE),
        "config_file": str(folder / programs.BRIDGE_FILE),
    }
    file = folder / "parameters.yaml"
    document = json.dumps({"/**": {"ros__parameters": parameters}}, ensure_ascii=False)
    file.write_text(document, encoding="utf-8")
    # The last file wins, and the nodes must agree with the world that was built.
    files = [settings.params_file.absolute(), file] if settings.params_file else [file]
    arguments = ["--ros-args", "-r", f"__ns:={settings.ros_namespace}"]
    for path in files:
        arguments += ["--params-file", str(path)]
    return [*arguments, "--log-level", settings.log_level]


def _gazebo(settings: Settings, folder: Path, ros_args: list[str], say: Say) -> Iterator[Process]:
    has_screen = bool(os.environ.get("DISPLAY"))
    server = ["gz", "sim", "-s", "--seed", str(settings.seed % 2**31)]
    server += [] if in_lockstep(settings.speed) else ["-r"]
    server += [] if has_screen else ["--headless-rendering"]
    yield Process(
        "gazebo", _tied([*server, str(folder / programs.WORLD_FILE)], "KILL"), is_node=False
    )

    if not settings.headless and has_screen:
        window = ["gz", "sim", "-g", "--gui-config", str(folder / programs.GUI_FILE)]
        yield Process("window", _tied(window, "KILL"), is_node=False, may_end=True)
    elif not settings.headless:
        say("There is no DISPLAY, so Gazebo runs without its window.")

    if bridge := programs.ros_gz_bridge():
        yield Process("ros_gz_bridge", _tied([str(bridge), *ros_args], "KILL"), is_node=False)
    else:
        yield Process("bridge", _nodes(["bridge"], ros_args), is_node=False)


def _nodes(names: list[str], ros_args: list[str]) -> list[str]:
    return _tied([sys.executable, "-m", "emotion_decision.nodes", *names, *ros_args], "TERM")


def _tied(command: list[str], signal: str) -> list[str]:
    """Have the kernel end the process with its parent, even one that is killed outright."""
    return ["setpriv", "--pdeathsig", signal, *command]
