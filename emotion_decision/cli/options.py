"""Options that several commands share."""

from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from emotion_decision.errors import InputError, RunError
from emotion_decision.launching.settings import ABOUT, LOG_LEVELS, RunSettings

FILE = click.Path(dir_okay=False, path_type=Path)
STEPS = click.IntRange(0, 10**12)
SEED = click.IntRange(0, 2**62)

measure_option = click.option(
    "--measure", type=STEPS, metavar="M", default=5000, help="Steady steps to measure after them."
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a key of the scenario, such as learning.discount=0.5.",
)
profile_option = click.option(
    "--profile", required=True, metavar="NAME_OR_FILE", help=ABOUT["profile"]
)
namespace_option = click.option("--namespace", default="", help=ABOUT["namespace"])
sim_time_option = click.option("--use-sim-time", is_flag=True, help=ABOUT["use_sim_time"])


def node_options(command: Any) -> Any:
    levels = click.Choice(LOG_LEVELS)
    for option in (
        click.option(
            "--log-level", type=levels, default=RunSettings.log_level, help=ABOUT["log_level"]
        ),
        click.option("--params-file", type=FILE, help=ABOUT["params_file"]),
        click.option("--separate", is_flag=True, help=ABOUT["separate"]),
        click.option("--markers", is_flag=True, help=ABOUT["markers"]),
        click.option("--record", type=FILE, help=ABOUT["record"]),
        click.option(
            "--dashboard-host", default=RunSettings.dashboard_host, help=ABOUT["dashboard_host"]
        ),
        click.option("--dashboard", type=int, metavar="PORT", help=ABOUT["dashboard"]),
        namespace_option,
        click.option("--navigator", default="", metavar="NAME_OR_FILE", help=ABOUT["navigator"]),
        click.option("--seed", default=RunSettings.seed, help=ABOUT["seed"]),
    ):
        command = option(command)
    return command


def steps_option(default: str) -> Callable[[Any], Any]:
    return click.option(
        "--steps", type=STEPS, metavar="N", show_default=default, help="Steps to live."
    )


def seeds_option(default: int) -> Callable[[Any], Any]:
    kind = click.IntRange(1, 100_000)
    return click.option(
        "--seeds", type=kind, metavar="K", default=default, help="Lives, one for each seed."
    )


def jobs_option(default: int | None) -> Callable[[Any], Any]:
    return click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="J",
        default=default,
        show_default=True if default else "all cores",
        help="Processes to share the lives among.",
    )


def parse_settings(texts: Iterable[str]) -> dict[str, list[Any]]:
    from emotion_decision.scenario import parse_setting

    settings: dict[str, list[Any]] = {}
    for key, values in map(parse_setting, texts):
        if key in settings:
            raise InputError(f"{key}: is given twice")
        settings[key] = values
    return settings


def single_settings(texts: Iterable[str]) -> dict[str, Any]:
    settings = parse_settings(texts)
    for key, values in settings.items():
        if len(values) > 1:
            raise InputError(f"{key}: takes one value; a list goes in [brackets], decimals use '.'")
    return {key: value for key, (value,) in settings.items()}


def require_lab(*modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise RunError(f"this needs a part of the 'lab' extra: pip install {module}")
