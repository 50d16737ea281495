"""`emotion-decision train`"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import median
from typing import Any

import click

from emotion_decision.cli.output import json_option, note, print_json, print_table
from emotion_decision.errors import InputError

_STEPS = click.IntRange(0, 10**12)
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.option("--learner", type=click.Choice(["thesis"]), default="thesis", help="How it learns.")
@click.option("--social", type=click.Choice(["q"]), default="q", help="How it learns about others.")
@click.option(
    "--steps", type=_STEPS, metavar="N", help="Steps to live.  [default: the rest of the schedule]"
)
@click.option(
    "--measure", type=_STEPS, metavar="M", default=5000, help="Steady steps to measure after them."
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**62),
    metavar="S",
    help="The first seed.  [default: the memory's, or 0]",
)
@click.option(
    "--seeds",
    type=click.IntRange(1, 100_000),
    metavar="K",
    default=1,
    help="Lives, one for each seed.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="J",
    default=1,
    help="Processes to share the lives among.",
)
@click.option("--memory", "memory_file", type=_FILE, help="A memory to go on from.")
@click.option("--save", type=_FILE, help="Where to save the memory, as it is before the measuring.")
@json_option
def train(  # noqa: PLR0913
    *,
    source: str,
    learner: str,
    social: str,
    steps: int | None,
    measure: int,
    seed: int | None,
    seeds: int,
    jobs: int,
    memory_file: Path | None,
    save: Path | None,
    as_json: bool,
) -> None:
    """Live and learn in the room world, then measure."""
    from emotion_decision.experiments.training import Training, train_many
    from emotion_decision.memory import claim, load_memory, mismatches, save_memory
    from emotion_decision.memory.resuming import resumable_seed
    from emotion_decision.rooms.loop import can_compile
    from emotion_decision.scenario import load_scenario

    scenario = load_scenario(source)
    if save and seeds > 1:
        raise InputError("--save keeps one life, and --seeds asks for several")
    with claim(save, scenario) if save else nullcontext():
        memory = load_memory(memory_file, scenario) if memory_file else None
        for mismatch in mismatches(memory, scenario) if memory else []:
            note(f"{memory_file}: {mismatch}")
        if seed is None:
            seed = (resumable_seed(memory, scenario) if memory else None) or 0
        if steps is None:
            steps = max(0, scenario.learning.steps - (memory.age if memory else 0))

        training = Training(scenario, steps, measure, memory, bool(save), can_compile())
        with _progress_bar(seeds * (steps + measure)) as progress:
            lives, rate = train_many(training, range(seed, seed + seeds), jobs, progress)
        if save and lives[0].memory:
            save_memory(save, lives[0].memory)
            note(f"Memory saved to {save}")

    measured = [life.measured for life in lives if measure]
    result = {
        "scenario": scenario.name,
        "learner": learner,
        "social": social,
        "steps": steps,
        "measure": measure,
        "seeds": [life.seed for life in lives],
        "wellbeing": [tally.wellbeing for tally in measured],
        "safe_zone": [tally.safe_zone for tally in measured],
        "lowest_charge": [tally.lowest_charge for tally in measured if scenario.battery],
        "steps_per_second": rate,
    }
    (print_json if as_json else _print_summary)(result)


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int], object] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    # With no thread of its own, the bar is safe to fork beside.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Preparing (the first run compiles)", total=total)
        yield lambda steps: bar.update(task, advance=steps, description="Living", refresh=True)


def _print_summary(result: dict[str, Any]) -> None:
    def spread(values: list[float], unit: str = "") -> str:
        extremes = f" (median; from {min(values):.2f} to {max(values):.2f})"
        return f"{median(values):.2f}{unit}{extremes if len(values) > 1 else ''}"

    lives = len(result["seeds"])
    rows = {
        "scenario": result["scenario"],
        "lives": f"{lives} of {result['steps']:,} steps, then {result['measure']:,} measured",
    }
    for key, unit in (("wellbeing", ""), ("safe_zone", "%"), ("lowest_charge", "")):
        if result[key]:
            rows[key.replace("_", " ")] = spread(result[key], unit)
    print_table({**rows, "speed": f"{result['steps_per_second']:,.0f} steps a second"})
