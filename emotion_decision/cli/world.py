"""`emotion-decision world`"""

from pathlib import Path

import click

from emotion_decision.errors import InputError


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def world(source: str, folder: Path) -> None:
    """Write a scenario's Gazebo world and bridge configuration into FOLDER."""
    from emotion_decision.scenario import load_scenario
    from emotion_decision.simulation.gazebo import programs

    scenario = load_scenario(source)
    files = [folder / name for name in programs.FILES]
    if taken := next(filter(Path.exists, files), None):
        raise InputError(f"{taken}: already exists")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        programs.write_files(scenario, folder)
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    click.echo("\n".join(map(str, files)))
