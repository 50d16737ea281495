"""`emotion-decision beliefs`"""

from pathlib import Path

import click

from emotion_decision.cli.output import json_option, print_json


@click.command()
@click.argument("file", metavar="MEMORY", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def beliefs(file: Path, as_json: bool) -> None:
    """Say in plain words what a memory holds."""
    from emotion_decision.memory import load_memory
    from emotion_decision.memory.words import sentences

    memory = load_memory(file)
    said = [sentence for _, sentence in sentences(memory)]
    if as_json:
        print_json({"learner": memory.learner, "age": memory.age, "beliefs": said})
    else:
        click.echo("\n".join([f"After {memory.age:,} steps in {memory.scenario}:", *said]))
