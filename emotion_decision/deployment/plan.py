"""The processes on a real robot."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from emotion_decision.deployment.settings import Settings
from emotion_decision.launching.checking import check_fit
from emotion_decision.launching.claims import sole_driver
from emotion_decision.launching.plan import (
    ROBOT_NODES,
    Plan,
    Process,
    Say,
    node_command,
    require_ros,
    ros_arguments,
    watchdog_for,
)
from emotion_decision.launching.settings import memory_folder, ros_namespace
from emotion_decision.launching.viewers import viewers
from emotion_decision.memory import claim
from emotion_decision.profile import fitted, load_profile
from emotion_decision.scenario import Scenario, load_scenario


@contextmanager
def planned(settings: Settings, say: Say) -> Iterator[Plan]:
    """Check everything that can be checked before anything moves."""
    profile = load_profile(settings.profile)
    scenario = fitted(load_scenario(settings.scenario), profile)
    check_fit(scenario, profile, settings.navigator)
    require_ros()
    from emotion_decision.nodes.wiring import check_types

    check_types(scenario, profile)
    environment = dict(os.environ)
    namespace, on_robot = ros_namespace(settings.namespace), not settings.use_sim_time
    memory = (settings.memory or _usual_memory(scenario, namespace, on_robot=on_robot)).absolute()
    with sole_driver(namespace), TemporaryDirectory(prefix="emotion_decision-") as folder:
        with claim(memory, scenario, on_robot=on_robot) as found:
            say(f"Memory: {memory} ({f'{found.age:,} steps old' if found else 'new'})")
        own = {"memory": str(memory), "on_robot": on_robot, "paused": settings.paused}
        ros_args = ros_arguments(
            settings, scenario, profile, Path(folder), own | {"trust_timing": False}
        )
        # The body is always apart, so that it stops the robot whatever happens to the mind.
        groups = {"mind": ROBOT_NODES[:-1], "body": ROBOT_NODES[-1:]}
        if settings.separate:
            groups = {node: (node,) for node in ROBOT_NODES}
        processes = [
            *(
                Process(n, node_command(nodes, ros_args), respawns=True)
                for n, nodes in groups.items()
            ),
            *watchdog_for(profile, ros_args),
            *viewers(settings, ros_args, environment),
        ]
        yield Plan(scenario, profile.name, namespace, memory, Path(folder), environment, processes)


def _usual_memory(scenario: Scenario, namespace: str, *, on_robot: bool) -> Path:
    folder = memory_folder() / ("robot" if on_robot else "sim") / namespace.lstrip("/")
    return folder / f"{scenario.path.stem}.json"
