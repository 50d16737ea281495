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
    from emotion_decision.launching.checking import check_fit, check_learner
    from emotion_decision.profile import load_profile, simulated_profile
    from emotion_decision.scenario import load_scenario

    scenario, obstacle = load_scenario(source), None
    check_learner(scenario)
    if profile:
        check_fit(scenario, load_profile(profile))
    else:
        try:
            check_fit(scenario, simulated_profile(scenario)).start_poses()
        except InputError as error:
            if scenario.is_real_place:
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
