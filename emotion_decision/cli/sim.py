"""`emotion-decision sim`"""

from typing import Any

import click

from emotion_decision.cli.options import FILE, node_options
from emotion_decision.cli.output import json_option, note, print_json, print_table
from emotion_decision.simulation.settings import (
    ABOUT,
    SIMULATORS,
    Settings,
    parse_speed,
)


@click.command()
@click.argument("scenario", default=Settings.scenario)
@click.option(
    "--simulator",
    type=click.Choice(SIMULATORS),
    help=ABOUT["simulator"],
)
@click.option("--headless", is_flag=True, help=ABOUT["headless"])
@click.option(
    "--duration", default=Settings.duration, metavar="SIM_SECONDS", help=ABOUT["duration"]
)
@click.option("--speed", default="1", metavar="FACTOR|max", help=ABOUT["speed"])
@click.option("--memory", type=FILE, help=ABOUT["memory"])
@click.option("--untrained", is_flag=True, help=ABOUT["untrained"])
@click.option("--profile", default="", metavar="NAME_OR_FILE", help=ABOUT["profile"])
@click.option("--bare", is_flag=True, help=ABOUT["bare"])
@click.option("--network", is_flag=True, help=ABOUT["network"])
@node_options
@json_option
def sim(*, speed: str, as_json: bool, **options: Any) -> None:
    """Run a simulator and all the nodes, until Ctrl-C or the duration is over."""
    settings = Settings(speed=parse_speed(speed), **options)
    from emotion_decision.launching.supervisor import supervise
    from emotion_decision.simulation.plan import planned, summary

    with planned(settings, note) as plan:
        if as_json or settings.bare:
            seconds = supervise(plan, note)
        else:
            from emotion_decision.cli.live_view import supervise_in_view

            seconds = supervise_in_view(plan)
        result = summary(plan, seconds)
    if as_json:
        print_json(result)
    elif not settings.bare:
        _print_summary(result)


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
