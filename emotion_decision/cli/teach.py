"""`emotion-decision teach` and `emotion-decision examples`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from emotion_decision.cli import options
from emotion_decision.cli.output import json_option, note, print_json, print_table

if TYPE_CHECKING:
    from emotion_decision.teaching.lesson import Lesson
    from emotion_decision.teaching.review import Remark

MOST_SHOWN = 8


@click.command()
@click.argument("source", metavar="EXAMPLES.csv")
@click.option("--target", required=True, metavar="COLUMN", help="The column with the decisions.")
@click.option("--model", type=click.Choice(["backprop", "influence"]), default="backprop")
@click.option("--ignore", multiple=True, metavar="COLUMN", help="A column that is no input.")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Such as neurons=64.")
@click.option("--seed", type=options.SEED, default=0, help="Decides which rows are held out.")
@click.option("--save", type=options.FILE, metavar="ROLE.json", help="Where to save the role.")
@json_option
def teach(settings: tuple[str, ...], save: Path | None, as_json: bool, **given: Any) -> None:
    """Train a role from a table of situations and decisions, and point out doubtful rows."""
    from emotion_decision.roles import ROLES
    from emotion_decision.teaching import lesson as lessons

    if save:
        ROLES.check_writable(save)
    lesson = lessons.teach(settings=options.single_settings(settings), **given)
    remarks = {**lesson.review._asdict(), "disputed": lesson.disputed}
    if save:
        lesson.role.save(save)
        note(f"Role saved to {save}")
    if not as_json:
        _print_lesson(lesson, remarks)
        return
    print_json(
        {
            **{key: getattr(lesson, key) for key in ("accuracy", "examples", "held_out", "twins")},
            "inputs": [each.name for each in lesson.role.inputs],
            "decisions": lesson.role.decisions,
            "confusion": lesson.confusion,
            **{kind: [remark._asdict() for remark in found] for kind, found in remarks.items()},
        }
    )


def _print_lesson(lesson: "Lesson", remarks: dict[str, list["Remark"]]) -> None:
    twins = f", of which {lesson.twins:,} repeat a situation that it was trained on"
    held_out = (
        f"{lesson.held_out:,} rows held out of {lesson.examples:,}{twins * bool(lesson.twins)}"
    )
    print_table(
        {
            "inputs": ", ".join(each.name for each in lesson.role.inputs),
            "accuracy": f"{lesson.accuracy:.1%} on {held_out}",
        }
    )
    names, width = lesson.role.decisions, len(str(lesson.held_out)) + 2
    table = {"The role said:": "".join(f"{at + 1:>{width}}" for at in range(len(names)))}
    for at, (name, counts) in enumerate(zip(names, lesson.confusion, strict=True), 1):
        table[f"{at} {name}"] = "".join(f"{count or '.':>{width}}" for count in counts)
    click.echo()
    print_table(table)
    for kind, found in remarks.items():
        click.echo(f"\n{kind.capitalize()}: {f'{len(found):,}' if found else 'none'}", nl=False)
        for rows, about in found[:MOST_SHOWN]:
            shown = ", ".join(map(str, rows[:MOST_SHOWN])) + ", ..." * (len(rows) > MOST_SHOWN)
            click.echo(f"\n  row{'s' * (len(rows) > 1)} {shown}: {about}", nl=False)
        click.echo("\n  ... and --json has the rest" * (len(found) > MOST_SHOWN), nl=False)
    click.echo()


@click.command()
@click.argument("recording", type=click.Path(exists=True, path_type=Path))
@click.argument("table", metavar="EXAMPLES.csv", type=options.FILE)
@click.option("--scenario", help="For the names, if the recording has no 'layout'.")
@click.option("--namespace", help="Which robot of the recording.")
def examples(recording: Path, table: Path, scenario: str | None, namespace: str | None) -> None:
    """Write a recorded robot's decisions as a table for 'teach --target decision'."""
    from emotion_decision.launching.plan import require_mcap, require_ros
    from emotion_decision.launching.settings import ros_namespace
    from emotion_decision.scenario import load_scenario
    from emotion_decision.viewing.story import layout_of

    require_ros()
    require_mcap()
    from emotion_decision.dashboard.exporting import export_examples

    layout = layout_of(load_scenario(scenario)) if scenario else None
    robot = None if namespace is None else ros_namespace(namespace)
    click.echo(f"{table}: {export_examples(recording, table, robot, layout, note):,} examples")
