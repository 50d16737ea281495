"""`emotion-decision check`"""

import click

from emotion_decision.cli.output import json_option, print_json, print_table
from emotion_decision.errors import InputError


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.option("--profile", metavar="NAME_OR_FILE", help="Check it too, and that its robot fits.")
@json_option
def check(source: str, profile: str | None, as_json: bool) -> None:
    """Validate a scenario and summarise it."""
    from emotion_decision.body.places import build_place
    from emotion_decision.profile import SIMULATED, load_profile
    from emotion_decision.scenario import BUILT_IN_LEARNERS, load_scenario

    scenario = load_scenario(source)
    if scenario.learning.learner not in BUILT_IN_LEARNERS:  # importing the mind takes a while
        from emotion_decision.rooms import plugins

        plugins.find(scenario)
    robot = load_profile(profile) if profile else None
    if robot and robot.navigator != "builtin":
        from emotion_decision.body.learned.navigator import steering_for

        steering_for(robot)
    try:
        place, obstacle = build_place(scenario), None
        if robot is None:
            place.start_poses()
        if scenario.is_real_place:
            place.longest_move((robot or load_profile(SIMULATED)).radius)
    except InputError as error:
        if robot or scenario.is_real_place:
            raise
        obstacle = str(error)

    names = {
        part: list(getattr(scenario, part)) for part in ("rooms", "drives", "objects", "others")
    }
    if as_json:
        print_json(
            {
                "name": scenario.name,
                "file": str(scenario.path),
                **names,
                "cannot_simulate": obstacle,
            }
        )
        return
    print_table(
        {
            "scenario": f"{scenario.name} ({scenario.path})",
            **{
                part: f"{len(listed)}: {', '.join(listed)}" if listed else "none"
                for part, listed in names.items()
            },
            "verdict": f"valid for 'train', but not for 'sim': {obstacle}" if obstacle else "valid",
        }
    )
