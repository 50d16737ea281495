"""`emotion-decision train`"""

from contextlib import nullcontext
from pathlib import Path
from statistics import median
from typing import Any

import click

from emotion_decision.cli import options
from emotion_decision.cli.output import json_option, note, print_json, print_table, progress_bar
from emotion_decision.errors import InputError

_AS_IN_THE_SCENARIO = "the scenario's"


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.option("--learner", metavar="NAME", show_default=_AS_IN_THE_SCENARIO, help="How it learns.")
@click.option(
    "--social",
    type=click.Choice(["q", "friend", "foe", "average", "influence"]),
    show_default=_AS_IN_THE_SCENARIO,
    help="How it learns about others.",
)
@options.set_option
@options.steps_option("the rest of the schedule")
@options.measure_option
@click.option(
    "--seed",
    type=options.SEED,
    metavar="S",
    show_default="the memory's, or 0",
    help="The first seed.",
)
@options.seeds_option(1)
@options.jobs_option(1)
@click.option("--memory", "memory_file", type=options.FILE, help="A memory to go on from.")
@click.option(
    "--save", type=options.FILE, help="Where to save the memory, as it is before the measuring."
)
@json_option
def train(  # noqa: PLR0913
    *,
    source: str,
    learner: str | None,
    social: str | None,
    settings: tuple[str, ...],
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
    from emotion_decision.experiments.life import first_seed
    from emotion_decision.experiments.training import Training, train_many
    from emotion_decision.memory import claim, load_memory, mismatches, save_memory, suited
    from emotion_decision.scenario import load_scenario

    chosen = {"learning.learner": learner, "learning.social": social}
    chosen = {key: value for key, value in chosen.items() if value}
    scenario = load_scenario(source, options.single_settings(settings) | chosen)
    if scenario.heeded and not any(other.learns for other in scenario.others.values()):
        note("No other robot learns here, so no opinions come: try 'others.*.learns=true'.")
    if save and seeds > 1:
        raise InputError("--save keeps one life, and --seeds asks for several")
    with claim(save, scenario) if save else nullcontext():
        memory = load_memory(memory_file, scenario) if memory_file else None
        scenario = suited(scenario, memory)
        for mismatch in mismatches(memory, scenario) if memory else []:
            note(f"{memory_file}: {mismatch}")
        seed = first_seed(seed, memory, scenario)
        if steps is None:
            steps = max(0, scenario.learning.steps - (memory.age if memory else 0))

        training = Training(scenario, steps, measure, memory, bool(save))
        with progress_bar(seeds * (steps + measure)) as progress:
            lives, rate = train_many(training, range(seed, seed + seeds), jobs, progress)
        if save and lives[0].memory:
            save_memory(save, lives[0].memory)
            note(f"Memory saved to {save}")

    measured = [life.measured for life in lives if measure]
    result = {
        "scenario": scenario.name,
        "learner": scenario.learning.learner,
        "social": scenario.learning.social,
        "steps": steps,
        "measure": measure,
        "seeds": [life.seed for life in lives],
        "wellbeing": [tally.wellbeing for tally in measured],
        "safe_zone": [tally.safe_zone for tally in measured],
        "lowest_charge": [tally.lowest_charge for tally in measured if scenario.battery],
        "uses": [tally.uses for tally in measured],
        "interactions": [tally.interactions for tally in measured],
        "society": [tally.society._asdict() for tally in measured if tally.society],
        "steps_per_second": rate,
    }
    (print_json if as_json else _print_summary)(result)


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
    for key in ("wellbeing", "hits", "thefts") if result["society"] else ():
        rows[f"society's {key}"] = spread([life[key] for life in result["society"]])
    print_table({**rows, "speed": f"{result['steps_per_second']:,.0f} steps a second"})
