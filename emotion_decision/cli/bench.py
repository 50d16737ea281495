"""`emotion-decision bench`"""

import os
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from emotion_decision.bench.parts import PARTS
from emotion_decision.cli.output import json_option, note, print_json


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice([*PARTS]))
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
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of CSV files with a 'label' column, for 'networks' to use beside Iris.",
)
@json_option
def bench(parts: tuple[str, ...], as_json: bool, **options: object) -> None:
    """Measure the product, and set each figure beside its target. All parts take hours."""
    figures = []
    with TemporaryDirectory() as folder:
        os.environ["ROS_HOME"] = folder  # these robots' memories are not worth keeping
        for name in parts or PARTS:
            if lacking := PARTS[name].lacking():
                note(f"{name} is left out: {lacking}")
                continue
            for figure in PARTS[name].figures(folder=Path(folder), **options):
                figures.append({"part": name, **asdict(figure), "met": figure.met})
                verdict = figure.target and ("met" if figure.met else "MISSED")
                line = f"{figure.name:<58}{figure.value:>14,.2f}  {figure.target:<8} {verdict}"
                click.echo(line.rstrip(), err=as_json)
    if as_json:
        print_json({"figures": figures})
    else:
        click.echo(f"Targets missed: {sum(not figure['met'] for figure in figures)}")
