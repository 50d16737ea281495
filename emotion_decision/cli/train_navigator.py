"""`emotion-decision train-navigator`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from emotion_decision.cli import options
from emotion_decision.cli.output import json_option, note, print_json, print_table
from emotion_decision.errors import InputError

if TYPE_CHECKING:
    from emotion_decision.simulation.schooling.school import Curve, Schooling

PICTURES = (".png", ".pdf", ".svg")


@click.command("train-navigator")
@click.argument("kind", type=click.Choice(["avoider", "seeker"]))
@click.option("--seed", type=options.SEED, default=0, help="Decides the layouts too.")
@click.option("--goals", type=click.IntRange(0, 100_000), default=40, help="To test it on.")
@click.option("--save", type=options.FILE, metavar="FILE.json", help="For --navigator.")
@click.option("--plot", type=options.FILE, metavar="FILE.png", help="The learning curve.")
@json_option
def train_navigator(
    kind: str, seed: int, goals: int, save: Path | None, plot: Path | None, as_json: bool
) -> None:
    """Learn to steer in the planar simulator, and test that with the safety stop off."""
    from emotion_decision.body.learned.navigator import NAVIGATORS
    from emotion_decision.simulation.schooling.school import school

    if save:
        NAVIGATORS.check_writable(save)
    if plot:
        options.require_lab("matplotlib")
        if (
            plot.exists()
            or plot.suffix.lower() not in PICTURES
            or not plot.absolute().parent.is_dir()
        ):
            raise InputError(f"{plot}: a plot needs a new name that ends in {', '.join(PICTURES)}")
    schooling = school(kind, seed, goals)
    if save:
        schooling.navigator.save(save)
        note(f"Navigator saved to {save}")
    if plot:
        _plot(schooling.curve, kind, plot)
    if as_json:
        print_json({"seconds": schooling.seconds, "curve": schooling.curve, **schooling.results})
    else:
        _print_summary(schooling)


def _plot(curve: "Curve", kind: str, path: Path) -> None:
    from emotion_decision.experiments import plotting

    (_, actions), *measures = curve.items()
    with plotting.figure(len(measures), height=3.2) as (figure, axes):
        for ax, (name, values) in zip(axes, measures, strict=True):
            ax.plot(actions, values, marker="o")
            ax.set(
                xlabel="Actions", ylabel=name.capitalize(), title=f"The {kind}, while it explores"
            )
        try:
            figure.savefig(path, dpi=150)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None


def _print_summary(schooling: "Schooling") -> None:
    def marks(of: dict[str, Any]) -> str:
        pace = ", at {metres:.2f} m and {seconds:.1f} s for each direct metre" * bool(of["reached"])
        return ("{reached} of {goals} goals, {collisions} collisions" + pace).format(**of)

    curve, results = schooling.curve, schooling.results
    each = len(curve["actions"]) // 10
    print_table(
        {name: "".join(f"{v:>8,.0f}" for v in row[each - 1 :: each]) for name, row in curve.items()}
    )
    last = results["last_collision"]
    rows = {
        "trained": f"in {schooling.seconds:.1f} s; "
        + (f"its last collision was action {last:,}" if last else "it never collided")
    }
    if roaming := results.get("roaming"):
        text = "{collisions} collisions in {actions:,} actions, {metres:,.0f} m, {square_metres} m²"
        rows["in a new yard"] = text.format(**roaming)
    click.echo()
    print_table(
        rows | {"in new woods": marks(results["learned"]), "built-in": marks(results["builtin"])}
    )
