"""`emotion-decision bench`"""

import os
import shutil
from collections.abc import Iterator
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from emotion_decision.bench.figure import Figure
from emotion_decision.cli.options import require_lab
from emotion_decision.cli.output import json_option, note, print_json

LAB_PARTS = ("rooms", "environments", "scale", "experiments", "planner", "rivals", "temperaments")
PROFILE_PARTS = ("generic", "turtlebot3", "nav2", "turtlebot4")
ROBOT_PARTS = (*PROFILE_PARTS, "day", "sensors", "stops", "kills", "page", "replay")
PARTS = (*LAB_PARTS, "planar", "gazebo", "untrained", "latency", *ROBOT_PARTS)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option(
    "--duration",
    type=click.IntRange(1),
    default=3600,
    metavar="SIM_SECONDS",
    help="Of each long run.",
)
@click.option(
    "--curves",
    type=click.Path(dir_okay=False, path_type=Path),
    default="learning-curves.png",
    help="Where 'rivals' draws its plot.",
)
@json_option
def bench(parts: tuple[str, ...], duration: int, curves: Path, as_json: bool) -> None:
    """Measure the product, and set each figure beside its target. All parts take 90 minutes."""
    figures = []
    with TemporaryDirectory() as folder:
        os.environ["ROS_HOME"] = folder  # these robots' memories are not worth keeping
        for part in parts or PARTS:
            in_lab = part in LAB_PARTS
            place = Path(folder)
            for figure in (
                _measure_lab(part, place, curves) if in_lab else _measure(part, duration, place)
            ):
                figures.append({**asdict(figure), "met": figure.met})
                verdict = figure.target and ("met" if figure.met else "MISSED")
                line = f"{figure.name:<54}{figure.value:>14,.2f}  {figure.target:<8} {verdict}"
                click.echo(line.rstrip(), err=as_json)
    if as_json:
        print_json({"figures": figures})


def _measure(part: str, duration: int, folder: Path) -> Iterator[Figure]:
    from emotion_decision.bench import commands
    from emotion_decision.simulation.gazebo import programs

    if find_spec("rclpy") is None:
        note(f"{part} is left out: ROS 2 is not installed")
    elif part in ("gazebo", "untrained") and (lacking := programs.missing()):
        note(f"{part} is left out: {lacking}")
    elif part in ROBOT_PARTS:
        yield from _measure_robot(part, folder)
    elif part == "untrained":
        yield from commands.from_nothing("gazebo")
    else:
        from emotion_decision.bench import probing

        if part == "latency":
            yield from probing.decision_latency()
            return
        yield from probing.real_time(part, separate=False)
        yield from probing.real_time(part, separate=True)
        yield from commands.long_runs(part, duration, folder)


def _measure_robot(part: str, folder: Path) -> Iterator[Figure]:
    from emotion_decision.bench import deployment

    if part in ("page", "replay"):
        if find_spec("selenium") is None or not shutil.which("chromedriver"):
            note(f"{part} is left out: it needs selenium, Chromium and chromedriver")
            return
        from emotion_decision.bench import viewing

        yield from viewing.live() if part == "page" else viewing.a_day(folder)
    elif part == "day":
        yield from deployment.a_day("turtlebot3")
    elif part == "sensors":
        for separate in (False, True):
            yield from deployment.fast_sensors(separate=separate)
    elif part == "stops":
        yield from deployment.stops()
    elif part == "kills":
        yield from deployment.kills(folder)
    elif deployment.can_imitate(part):
        yield from deployment.four_hours(part)
    else:
        note(f"{part} is left out: its action types are not installed")


def _measure_lab(part: str, folder: Path, curves: Path) -> Iterator[Figure]:
    require_lab("numba", "gymnasium", "pettingzoo", "table_rl", "py_trees")
    from emotion_decision.bench import commands, learners, peers, scale, temperaments

    if part == "rooms":
        yield from commands.training()
        yield from peers.learning()
    elif part == "environments":
        yield from peers.environments()
    elif part == "scale":
        yield from scale.growth(folder)
    elif part == "planner":
        yield from learners.targets(folder)
    elif part == "rivals":
        yield from learners.rivalry(curves)
        note(f"The learning curves are in {curves}")
    elif part == "temperaments":
        yield from temperaments.effects()
    else:
        yield from commands.experiments(folder)
