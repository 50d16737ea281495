"""`emotion-decision reproduce`"""

import time
from pathlib import Path

import click

from emotion_decision.cli import options
from emotion_decision.cli.output import json_option, note, print_json, print_table, progress_bar
from emotion_decision.errors import InputError, RunError


@click.command()
@options.seeds_option(100)
@options.jobs_option(None)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="thesis.html",
    help="The report. It replaces an earlier report, and no other file.",
)
@json_option
def reproduce(seeds: int, jobs: int | None, out: Path, as_json: bool) -> None:
    """Run the experiments of the thesis' chapters 8 to 10, and write a report."""
    options.require_lab("numba", "matplotlib")
    from emotion_decision.experiments.reproduction import report, trials
    from emotion_decision.experiments.workers import cores

    start = time.perf_counter()
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        if out.exists() and not report.can_replace(out):
            raise InputError(f"{out}: is not a report, and would be lost; choose another --out")
        out.touch()
    except OSError as error:
        raise InputError(f"{out}: cannot write there: {error.strerror}") from None

    with progress_bar(len(report.TRIALS) * seeds) as progress:
        lives = trials.run(report.TRIALS, seeds, jobs or cores(), progress)
    sections = report.sections(lives)
    try:
        out.write_text(report.page(sections, seeds), encoding="utf-8")
    except OSError as error:
        raise RunError(f"{out}: {error.strerror}") from None

    if as_json:
        findings = [
            {"section": section.number, **finding.summary()}
            for section in sections
            for finding in section.findings
        ]
        seconds = time.perf_counter() - start
        print_json({"report": str(out), "seeds": seeds, "seconds": seconds, "findings": findings})
        return
    print_table({f"{section.number} {section.title}": section.score for section in sections})
    note(f"The report is {out}")
