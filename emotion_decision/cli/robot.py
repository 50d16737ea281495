"""`emotion-decision robot`"""

from typing import Any

import click

from emotion_decision.cli import options
from emotion_decision.cli.output import note
from emotion_decision.deployment.settings import ABOUT, Settings


@click.command()
@click.argument("scenario")
@options.profile_option
@click.option("--memory", type=options.FILE, help=ABOUT["memory"])
@click.option("--paused", is_flag=True, help=ABOUT["paused"])
@options.sim_time_option
@options.node_options
def robot(**given: Any) -> None:
    """Run all the nodes on a real robot, until Ctrl-C. One that dies is started again."""
    from emotion_decision.deployment.plan import planned

    with planned(Settings(**given), note) as plan:
        from emotion_decision.cli.live_view import supervise_in_view

        supervise_in_view(plan)
