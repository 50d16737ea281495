"""`emotion-decision report`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from emotion_decision.cli import options
from emotion_decision.cli.output import json_option, note, print_json
from emotion_decision.errors import InputError

if TYPE_CHECKING:
    from emotion_decision.viewing.story import Story

_OURS = "<title>emotion_decision</title>"


@click.command()
@click.argument("source")
@click.option(
    "--out", type=options.FILE, help="The page to write.", show_default="SOURCE's name, as .html"
)
@click.option("--scenario", help="For the floor plan, with a memory or a recording that has none.")
@click.option("--namespace", help="Which robot of a recording.")
@options.steps_option("the scenario's")
@click.option("--seed", type=options.SEED, help="Of the training run.", show_default="0")
@click.option("--memory", type=options.FILE, help="That the training run starts from.")
@options.set_option
@json_option
def report(source: str, out: Path | None, as_json: bool, **given: Any) -> None:
    """Write one self-contained HTML page with a timeline to scrub.

    SOURCE is a recording (.mcap, or a folder from `ros2 bag record`), a memory (.json), or a
    scenario, whose training run is then lived as `train` would live it.
    """
    from emotion_decision.viewing.assembly import report_page

    out = out or Path(f"{Path(source).resolve().stem}.html")
    try:
        if out.exists() and _OURS not in out.read_text(encoding="utf-8", errors="replace")[:2000]:
            raise InputError(f"{out}: exists, and is no report; choose another with --out")
        story = _story(source, **given)
        out.write_text(report_page(vars(story)), encoding="utf-8")
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    for text in story.notes:
        note(text)
    if as_json:
        print_json({"page": str(out), "frames": len(story.frames), "notes": story.notes})
    else:
        click.echo(out)


def _story(source: str, scenario: str | None, namespace: str | None, **training: Any) -> "Story":
    from emotion_decision.experiments.life import Life
    from emotion_decision.launching.plan import require_mcap, require_ros
    from emotion_decision.launching.settings import ros_namespace
    from emotion_decision.memory import load_memory
    from emotion_decision.scenario import load_scenario
    from emotion_decision.viewing import story

    path, described = Path(source), load_scenario(scenario) if scenario else None
    is_recording = path.suffix.lower() == ".mcap" or (path.is_dir() and any(path.glob("*.mcap")))
    is_recording |= (path / "metadata.yaml").is_file()
    if not is_recording and path.suffix.lower() != ".json":
        lived = load_scenario(source, options.single_settings(training["settings"]))
        life = Life(lived, training["seed"], memory=training["memory"])
        return story.of_a_life(life, training["steps"] or life.scenario.learning.steps)
    if any(value not in (None, ()) for value in training.values()):
        raise InputError("--steps, --seed, --memory and --set apply only to a scenario")
    if not is_recording:
        return story.of_a_memory(load_memory(path), described)
    require_ros()
    require_mcap()
    from emotion_decision.dashboard.replay import of_a_recording

    layout = story.layout_of(described) if described else None
    return of_a_recording(path, None if namespace is None else ros_namespace(namespace), layout)
