"""A plan as a description for `ros2 launch`."""

import atexit
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any

from launch.actions import (
    DeclareLaunchArgument,
    ExecuteProcess,
    OpaqueFunction,
    Shutdown,
    TimerAction,
)
from launch.logging import get_logger

from emotion_decision.errors import InputError, RunError
from emotion_decision.launching.plan import RESTART_DELAY_SECONDS, Plan, Process, Say
from emotion_decision.launching.settings import LOG_LEVELS, RunSettings, parse_number
from launch import LaunchDescription

SHARED = {
    "memory": "",
    "navigator": "",
    "seed": "0",
    "namespace": "",
    "params_file": "",
    "log_level": RunSettings.log_level,
    "dashboard": "",
    "dashboard_host": RunSettings.dashboard_host,
    "record": "",
    "markers": True,
}
"""The defaults of the arguments that both launch files have."""

_SWITCH = ("true", "false", "True", "False")

Planner = Callable[[dict[str, Any], Say], AbstractContextManager[Plan]]

logger = get_logger("emotion_decision")


def described(
    defaults: Mapping[str, str | bool | None], about: Mapping[str, str], planned: Planner
) -> Any:
    """Declare the arguments, of which those with no default are required, and start the plan."""
    switches = [name for name, default in defaults.items() if isinstance(default, bool)]
    choices = {"log_level": LOG_LEVELS, **dict.fromkeys(switches, _SWITCH)}
    arguments = [
        DeclareLaunchArgument(
            name,
            default_value=str(default).lower() if name in switches else default,
            description=about[name],
            choices=choices.get(name),
        )
        for name, default in defaults.items()
    ]

    def start(context: Any) -> list[Any]:
        given: dict[str, Any] = {name: context.launch_configurations[name] for name in defaults}
        held = ExitStack()
        atexit.register(held.close)  # the plan's files must outlast every process
        try:
            given |= {name: given[name].lower() == "true" for name in switches}
            given["seed"] = parse_number("seed", given["seed"], int)
            port = given["dashboard"]
            given["dashboard"] = parse_number("dashboard", port, int) if port else None
            for name in ("memory", "params_file", "record"):
                given[name] = Path(given[name]).expanduser() if given[name] else None
            plan = held.enter_context(planned(given, logger.info))
        except (InputError, RunError) as error:
            logger.error(str(error))
            raise SystemExit(error.status) from None
        return [_executed(process, plan) for process in plan.processes]

    return LaunchDescription([*arguments, OpaqueFunction(function=start)])


def _executed(process: Process, plan: Plan) -> Any:
    def on_exit(event: Any, context: Any) -> Any:
        if context.is_shutdown:
            return None
        ending = f"{process.name} ended with status {event.returncode}"
        if process.earns_a_restart(event.returncode):
            logger.warning(f"{ending}, and is started again")
            return TimerAction(period=RESTART_DELAY_SECONDS, actions=[_executed(process, plan)])
        if process.optional:
            logger.error(f"{ending}; going on without it")
            return None
        if event.returncode or not process.may_end:
            logger.error(f"{ending}, and the run with it")
        return Shutdown(reason=f"{process.name} ended")

    return ExecuteProcess(
        cmd=process.command,
        name=process.name,
        env=plan.environment,
        output="screen",
        on_exit=on_exit,
    )
