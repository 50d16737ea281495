"""The processes of a simulation."""

import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from emotion_decision.errors import InputError
from emotion_decision.launching.checking import check_fit
from emotion_decision.launching.claims import ros_domain, sole_driver, sole_user
from emotion_decision.launching.plan import (
    ROBOT_NODES,
    Plan,
    Process,
    Say,
    node_command,
    require_ros,
    ros_arguments,
    tied,
    watchdog_for,
)
from emotion_decision.launching.settings import ros_namespace
from emotion_decision.launching.viewers import viewers
from emotion_decision.profile import Profile, fitted, load_profile, simulated_profile
from emotion_decision.scenario import Scenario, load_scenario
from emotion_decision.simulation.confinement import confined
from emotion_decision.simulation.first_memory import provide_memory
from emotion_decision.simulation.gazebo import bindings, programs
from emotion_decision.simulation.settings import Settings, in_lockstep

SUMMARY_FILE = "summary.json"


@contextmanager
def planned(settings: Settings, say: Say) -> Iterator[Plan]:
    """Check everything that can be checked first, and hold the domain while the plan runs."""
    scenario = load_scenario(settings.scenario)
    profile = load_profile(settings.profile) if settings.profile else simulated_profile(scenario)
    scenario = fitted(scenario, profile)
    _check(scenario, profile, settings.navigator)
    simulator, namespace = (
        _choose_simulator(settings, scenario, say),
        ros_namespace(settings.namespace),
    )
    environment = dict(os.environ) if settings.network else confined(os.environ)
    environment["PATH"] = programs.search_path()

    with ExitStack() as held:
        domain = ros_domain()
        held.enter_context(_sole_simulation("ROS_DOMAIN_ID", domain, (domain + 1) % 102))
        driving = held.enter_context(ExitStack())
        driving.enter_context(sole_driver(namespace))
        if settings.bare:  # no real robot is being driven here, and `robot` is yet to come
            driving.close()
        if simulator == "gazebo":
            partition = environment.setdefault("GZ_PARTITION", f"emotion_decision_{domain}")
            held.enter_context(_sole_simulation("GZ_PARTITION", partition, f"{partition}_2"))
        folder = Path(held.enter_context(TemporaryDirectory(prefix="emotion_decision-")))
        memory = None if settings.bare else provide_memory(scenario, settings, say)
        if settings.bare:
            say(f"Imitating {profile.name} until Ctrl-C. Give other commands --use-sim-time.")
        as_on_a_robot = not profile.is_simulated and settings.speed == 1
        own = {
            "memory": str(memory or ""),
            "on_robot": False,
            "trust_timing": not as_on_a_robot,
            "speed": settings.speed,
            "duration": settings.duration,
            "summary_file": str(folder / SUMMARY_FILE),
            "config_file": str(folder / programs.BRIDGE_FILE),
        }
        ros_args = ros_arguments(settings, scenario, profile, folder, own)
        world = simulator if profile.is_simulated else "imitation"
        processes = [Process("world", node_command([world], ros_args), may_end=True)]
        if not settings.bare:
            processes += _robot(settings, ros_args)
            processes += watchdog_for(profile, ros_args) if as_on_a_robot else []
        processes += viewers(settings, ros_args, environment)
        if simulator == "gazebo":
            programs.write_files(scenario, folder, settings.speed)
            processes = [*_gazebo(settings, folder, ros_args, say), *processes]
        yield Plan(scenario, simulator, namespace, memory, folder, environment, processes)


def summary(plan: Plan, wall_seconds: float) -> dict[str, Any]:
    file = plan.folder / SUMMARY_FILE
    return {
        "scenario": plan.scenario.name,
        "simulator": plan.world,
        "memory": plan.memory and str(plan.memory),
        "wall_seconds": wall_seconds,
        **(json.loads(file.read_bytes()) if file.exists() else {}),
    }


def _check(scenario: Scenario, profile: Profile, navigator: str) -> None:
    check_fit(scenario, profile, navigator).start_poses()
    require_ros()
    if not profile.is_simulated:
        from emotion_decision.nodes.wiring import check_types

        check_types(scenario, profile)


def _sole_simulation(setting: str, value: object, instead: object) -> AbstractContextManager[None]:
    """Two simulations in one ROS domain or Gazebo partition would mix their topics."""
    return sole_user(
        f"{setting}={value}",
        f"another simulation is running with {setting}={value}. To run both, start this "
        f"one, and the tools that watch it, with {setting}={instead}",
    )


def _choose_simulator(settings: Settings, scenario: Scenario, say: Say) -> str:
    if settings.simulator == "planar" or settings.profile:
        return "planar"
    lacking, remedy = programs.missing(), programs.HOW_TO_GET_GAZEBO
    if scenario.is_real_place:
        lacking, remedy = programs.SQUARES_ONLY, ""
    if lacking:
        if settings.simulator == "gazebo":
            raise InputError(f"{lacking}. {remedy}".rstrip())
        say(f"{lacking}, so this is the planar simulator. {remedy}".rstrip())
        return "planar"
    if in_lockstep(settings.speed) and not bindings.installed():
        raise InputError(
            "faster than real time, Gazebo is stepped through its Python bindings (gz.transport), "
            "which are not installed. Use a speed of 1, or the planar simulator"
        )
    return "gazebo"


def _robot(settings: Settings, ros_args: list[str]) -> list[Process]:
    groups = (
        {node: [node] for node in ROBOT_NODES} if settings.separate else {"robot": [*ROBOT_NODES]}
    )
    return [Process(name, node_command(nodes, ros_args)) for name, nodes in groups.items()]


def _gazebo(settings: Settings, folder: Path, ros_args: list[str], say: Say) -> Iterator[Process]:
    outside = partial(Process, is_node=False, stops_last=True, causes=programs.CAUSES)
    has_screen = bool(os.environ.get("DISPLAY"))
    server = ["gz", "sim", "-s", "--seed", str(settings.seed % 2**31)]
    server += [] if in_lockstep(settings.speed) else ["-r"]
    server += [] if has_screen else ["--headless-rendering"]
    yield outside("gazebo", tied([*server, str(folder / programs.WORLD_FILE)], "KILL"))

    if not settings.headless and has_screen:
        window = ["gz", "sim", "-g", "--gui-config", str(folder / programs.GUI_FILE)]
        yield outside("window", tied(window, "KILL"), may_end=True)
    elif not settings.headless:
        say("There is no DISPLAY, so Gazebo runs without its window.")

    if bridge := programs.ros_gz_bridge():
        yield outside("ros_gz_bridge", tied([str(bridge), *ros_args], "KILL"))
    else:
        yield outside("bridge", node_command(["bridge"], ros_args))
