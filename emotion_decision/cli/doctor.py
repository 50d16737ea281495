"""`emotion-decision doctor`"""

import click

from emotion_decision.cli import options
from emotion_decision.cli.output import json_option, print_json

_COLOURS = {"ok": "green", "warning": "yellow", "fault": "red"}


@click.command()
@click.argument("source", metavar="[SCENARIO]", required=False)
@options.profile_option
@options.namespace_option
@options.sim_time_option
@click.option("--seconds", type=click.FloatRange(0.5, 600), default=3.0, help="To listen for.")
@json_option
def doctor(
    *,
    source: str | None,
    profile: str,
    namespace: str,
    use_sim_time: bool,
    seconds: float,
    as_json: bool,
) -> None:
    """Check a live robot against a profile, and say what to change. Nothing is commanded."""
    from emotion_decision.launching.plan import require_ros
    from emotion_decision.profile import load_profile
    from emotion_decision.scenario import load_scenario

    robot, scenario = load_profile(profile), load_scenario(source) if source else None
    require_ros()
    from emotion_decision.deployment.doctor import FAULT, examine

    findings = examine(robot, scenario, namespace, seconds, use_sim_time=use_sim_time)
    ready = all(finding.level != FAULT for finding in findings)
    if as_json:
        print_json({"ready": ready, "findings": [finding._asdict() for finding in findings]})
    else:
        width = max(len(finding.subject) for finding in findings)
        for level, subject, text in findings:
            click.echo(
                f"{click.style(f'{level:<8}', fg=_COLOURS[level])} {subject:<{width}}  {text}"
            )
    click.get_current_context().exit(0 if ready else 1)
