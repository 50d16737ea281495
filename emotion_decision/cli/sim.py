"""`emotion-decision sim`"""

import sys
from pathlib import Path
from typing import Any

import click

from emotion_decision.cli.output import json_option, note, print_json, print_table
from emotion_decision.errors import RunError
from emotion_decision.simulation.settings import (
    ABOUT,
    LOG_LEVELS,
    NO_SENSOR_DATA,
    SIMULATORS,
    Settings,
    parse_speed,
)

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("scenario", default=Settings.scenario)
@click.option(
    "--simulator",
    type=click.Choice(SIMULATORS),
    help=ABOUT["simulator"],
    show_default="gazebo, if installed",
)
@click.option("--headless", is_flag=True, help=ABOUT["headless"])
@click.option(
    "--duration", default=Settings.duration, metavar="SIM_SECONDS", help=ABOUT["duration"]
)
@click.option("--speed", default="1", metavar="FACTOR|max", help=ABOUT["speed"])
@click.option("--seed", default=Settings.seed, help=ABOUT["seed"])
@click.option("--memory", type=_FILE, help=ABOUT["memory"])
@click.option("--untrained", is_flag=True, help=ABOUT["untrained"])
@click.option("--namespace", default=Settings.namespace, help=ABOUT["namespace"])
@click.option("--separate", is_flag=True, help=ABOUT["separate"])
@click.option("--network", is_flag=True, help=ABOUT["network"])
@click.option("--params-file", type=_FILE, help=ABOUT["params_file"])
@click.option(
    "--log-level",
    type=click.Choice(LOG_LEVELS),
    default=Settings.log_level,
    help=ABOUT["log_level"],
)
@json_option
def sim(*, speed: str, as_json: bool, **options: Any) -> None:
    """Run a simulator and all the nodes, until Ctrl-C or the duration is over."""
    settings = Settings(speed=parse_speed(speed), **options)
    try:
        summary = _run(settings, as_json)
    except RunError as error:
        # On a loaded machine a stepped Gazebo now and then hangs after its first scan.
        if NO_SENSOR_DATA not in str(error):
            raise
        note("Gazebo did not get going. Starting it once more.")
        summary = _run(settings, as_json)
    (print_json if as_json else _print_summary)(summary)


def _run(settings: Settings, quietly: bool) -> dict[str, Any]:
    from emotion_decision.simulation.plan import planned
    from emotion_decision.simulation.supervisor import supervise

    with planned(settings, note) as plan:
        if quietly:
            return supervise(plan, note)
        from emotion_decision.cli.live_view import live_view, progress_log

        with (live_view if sys.stderr.isatty() else progress_log)(plan) as watch:
            return supervise(plan, _say, watch)


def _say(text: str) -> None:
    print(text, file=sys.stderr)  # which the live view redirects, unlike click's stream


def _print_summary(summary: dict[str, Any]) -> None:
    def counts(key: str) -> str:
        return ", ".join(f"{name} {count}" for name, count in summary[key].items()) or "none"

    if summary.get("wellbeing") is None:
        note("The run ended before the robot had begun to live.")
        return
    print_table(
        {
            "lived": "{sim_seconds:.0f} s in {wall_seconds:.0f} s ({simulator})".format(**summary),
            "wellbeing": "{wellbeing:.2f}, {safe_zone:.1f}% in the safe zone".format(**summary),
            "drove": "{distance_m:.0f} m, with {collisions} collisions".format(**summary),
            "used": counts("uses"),
            "interacted": counts("interactions"),
            "memory": summary["memory"],
        }
    )
