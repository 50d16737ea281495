"""A robot with needs and emotions, in Gazebo or the planar simulator."""

import atexit
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown
from launch.events.process import ProcessExited
from launch.logging import get_logger

from emotion_decision.errors import InputError, RunError
from emotion_decision.simulation.plan import Process, planned
from emotion_decision.simulation.settings import (
    ABOUT,
    LOG_LEVELS,
    SIMULATORS,
    Settings,
    parse_number,
    parse_speed,
)
from launch import Action, LaunchContext, LaunchDescription

SWITCHES = {
    "headless": "false",
    "untrained": "false",
    "separate": "true",
    "network": "false",
    "use_sim_time": "true",
}
DEFAULTS = {
    "scenario": Settings.scenario,
    "simulator": "gazebo",
    "speed": "1",
    "duration": "0",
    "seed": "0",
    "memory": "",
    "namespace": "",
    "params_file": "",
    "log_level": Settings.log_level,
    **SWITCHES,
}
CHOICES = {
    "simulator": SIMULATORS,
    "log_level": LOG_LEVELS,
    **dict.fromkeys(SWITCHES, ("true", "false", "True", "False")),
}

logger = get_logger("emotion_decision")


def generate_launch_description() -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument(
            name, default_value=default, description=ABOUT[name], choices=CHOICES.get(name)
        )
        for name, default in DEFAULTS.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=start)])


def start(context: LaunchContext) -> list[Action]:
    held = ExitStack()
    atexit.register(held.close)  # the plan's files must outlast every process
    try:
        plan = held.enter_context(
            planned(read_settings(context.launch_configurations), logger.info)
        )
    except (InputError, RunError) as error:
        logger.error(str(error))
        raise SystemExit(error.status) from None
    return [
        ExecuteProcess(
            cmd=process.command,
            name=process.name,
            env=plan.environment,
            output="screen",
            on_exit=partial(end_the_run, process),
        )
        for process in plan.processes
    ]


def read_settings(given: dict[str, str]) -> Settings:
    return Settings(
        **{name: given[name] for name in ("scenario", "simulator", "namespace", "log_level")},
        **{name: given[name].lower() == "true" for name in SWITCHES},
        **{
            name: Path(given[name]).expanduser()
            for name in ("memory", "params_file")
            if given[name]
        },
        speed=parse_speed(given["speed"]),
        duration=parse_number("duration", given["duration"], float),
        seed=parse_number("seed", given["seed"], int),
    )


def end_the_run(process: Process, event: ProcessExited, context: LaunchContext) -> Action | None:
    if context.is_shutdown:
        return None
    if event.returncode or not process.may_end:
        logger.error(f"{process.name} ended with status {event.returncode}, and the run with it")
    return Shutdown(reason=f"{process.name} ended")
