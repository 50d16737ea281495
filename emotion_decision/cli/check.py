"""`emotion-decision check`"""

import click

from emotion_decision.cli.output import json_option, print_json, print_table
from emotion_decision.errors import InputError


@click.command()
@click.argument("source", metavar="SCENARIO")
@json_option
def check(source: str, as_json: bool) -> None:
    """Validate a scenario and summarise it."""
    from emotion_decision.body.floor import FloorPlan
    from emotion_decision.scenario import BUILT_IN_LEARNERS, load_scenario

    scenario = load_scenario(source)
    if scenario.learning.learner not in BUILT_IN_LEARNERS:
        from emotion_decision.rooms import plugins

        plugins.find(scenario)
    try:
        FloorPlan(scenario).start_poses()
        obstacle = None
    except InputError as error:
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
