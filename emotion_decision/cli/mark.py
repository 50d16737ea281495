"""`emotion-decision mark` and `emotion-decision keepout`"""

from pathlib import Path
from typing import Any

import click

from emotion_decision.cli import options
from emotion_decision.cli.output import note
from emotion_decision.errors import InputError

KINDS = ("room", "forbidden", "corner", "object", "charger")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("kind", type=click.Choice(KINDS, case_sensitive=False))
@click.argument("name")
@click.option("--door", "doors", multiple=True, help="An adjoining room. By default, the nearest.")
@options.profile_option
@options.namespace_option
@options.sim_time_option
def mark(
    file: Path, kind: str, name: str, doors: tuple[str, ...], profile: str, **graph: Any
) -> None:
    """Record the robot's present pose in a scenario FILE, whose comments are kept.

    It becomes a room, a forbidden room, the next corner of a room's outline, or the pose from which
    an object or a charger is used.
    """
    from emotion_decision.deployment.marking import ScenarioFile
    from emotion_decision.launching.checking import check_fit
    from emotion_decision.launching.plan import require_ros
    from emotion_decision.profile import load_profile
    from emotion_decision.scenario import load_scenario

    if not (name.isprintable() and 0 < len(name) <= 60):
        raise InputError(f"{name!r} is not a name of 1 to 60 printable characters")
    robot, scenario = load_profile(profile), ScenarioFile(file)
    require_ros()
    from emotion_decision.deployment.visiting import current_pose

    pose = current_pose(robot, **graph)
    if kind == "corner":
        scenario.mark_corner(name, pose)
    elif kind in ("object", "charger"):
        scenario.mark_object(name, pose, charger=kind == "charger")
    else:
        scenario.mark_room(name, pose, doors, forbidden=kind == "forbidden")
    scenario.save()
    click.echo(f"{kind} {name}: {pose.at.real:.2f}, {pose.at.imag:.2f}, facing {pose.yaw:.2f} rad")
    try:
        check_fit(load_scenario(file), robot)
    except InputError as error:
        note(f"Still to do: {error}")


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.argument("mask", metavar="MASK.yaml", type=options.FILE)
def keepout(source: str, mask: Path) -> None:
    """Write the scenario's forbidden rooms as a mask for Nav2's keepout filter."""
    from emotion_decision.body.places.occupancy import write_mask
    from emotion_decision.body.places.real import RealPlace
    from emotion_decision.scenario import load_scenario

    scenario = load_scenario(source)
    if not scenario.forbidden or not scenario.is_real_place:
        raise InputError(f"{scenario.path}: a mask needs a real place with a forbidden room")
    if mask.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"{mask}: the mask's name must end in .yaml")
    place = RealPlace(scenario)
    click.echo(f"{mask}\n{write_mask(mask, place.map.lattice, place.forbidden_cells())}")
