"""`emotion-decision sweep`"""

from pathlib import Path

import click

from emotion_decision.cli import options
from emotion_decision.cli.output import json_option, note, print_json, print_table, progress_bar
from emotion_decision.errors import InputError, RunError


@click.command()
@click.argument("sources", metavar="SCENARIO...", nargs=-1, required=True)
@click.option(
    "--vary",
    multiple=True,
    metavar="KEY=VALUE,VALUE...",
    help="A key of the scenario, or 'steps', and the values to try.",
)
@options.set_option
@options.steps_option("the schedule's length")
@options.measure_option
@click.option("--seed", type=options.SEED, metavar="S", default=0, help="The first seed.")
@options.seeds_option(20)
@options.jobs_option(None)
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="sweep",
    help="The folder for the results. Lives that it already holds are not lived again.",
)
@json_option
def sweep(  # noqa: PLR0913
    *,
    sources: tuple[str, ...],
    vary: tuple[str, ...],
    settings: tuple[str, ...],
    steps: int | None,
    measure: int,
    seed: int,
    seeds: int,
    jobs: int | None,
    scheduler: str | None,
    out: Path,
    as_json: bool,
) -> None:
    """Try every combination of settings over many seeds, and write a table and plots."""
    options.require_lab("matplotlib", *(["distributed"] if scheduler else []))
    from emotion_decision.documents.spreadsheet import as_text
    from emotion_decision.experiments.sweep import journal, plan, running
    from emotion_decision.experiments.workers import cores

    if not measure:
        raise InputError("--measure: a sweep needs at least one step to measure")
    fixed = options.single_settings(settings) | ({} if steps is None else {"steps": steps})
    cells = plan.plan_cells(sources, options.parse_settings(vary), fixed, measure, seeds)
    jobs, numbers = jobs or cores(), range(seed, seed + seeds)

    with journal.open_journal(out) as finished:
        tasks = running.missing(cells, numbers, finished, jobs)
        lacking = sum(len(task.seeds) for task in tasks)
        note(f"{len(cells)} cells of {seeds} seeds: {lacking:,} lives to live.")
        with progress_bar(lacking) as progress:
            for count in running.run(tasks, finished, jobs, scheduler):
                progress(count)

        from emotion_decision.experiments.sweep import results

        rows, table = results.rows_of(cells, numbers, finished), out / "results.csv"
        try:
            results.write_table(rows, table)
            plots = results.write_plots(rows, cells, out)
        except OSError as error:
            raise RunError(f"{error.filename or out}: {error.strerror}") from None
        medians = results.medians(cells, numbers, finished)

    if as_json:
        files = {"table": str(table), "plots": list(map(str, plots))}
        print_json({"cells": medians, "lived": lacking, **files})
        return
    columns = [[key, *(as_text(row[key]) for row in medians)] for key in cells[0].levels]
    widths = [max(map(len, column)) for column in columns]
    header, *labels = ("  ".join(map(str.ljust, row, widths)) for row in zip(*columns, strict=True))
    lines = {header: "median wellbeing, safe zone"}
    for label, row in zip(labels, medians, strict=True):
        lines[label] = "{wellbeing:8.2f} {safe_zone:6.1f}%".format(**row)
    print_table(lines)
    note(f"The table and the plots are in {out}")
