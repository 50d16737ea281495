"""The `emotion-decision` command. Each subcommand imports what it needs only when it runs."""

import gc
from typing import Any

import click

from emotion_decision.cli.beliefs import beliefs
from emotion_decision.cli.bench import bench
from emotion_decision.cli.check import check
from emotion_decision.cli.doctor import doctor
from emotion_decision.cli.mark import keepout, mark
from emotion_decision.cli.report import report
from emotion_decision.cli.reproduce import reproduce
from emotion_decision.cli.robot import robot
from emotion_decision.cli.sim import sim
from emotion_decision.cli.sweep import sweep
from emotion_decision.cli.teach import examples, teach
from emotion_decision.cli.train import train
from emotion_decision.cli.train_navigator import train_navigator
from emotion_decision.cli.world import world
from emotion_decision.errors import InputError, RunError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Importing Numba makes so many lasting objects that sweeping them slows a short run.
        gc.set_threshold(200_000)
        ctx.call_on_close(gc.freeze)
        try:
            return super().invoke(ctx)
        except (InputError, RunError) as error:
            click.echo(f"error: {error}", err=True)
            ctx.exit(error.status)


@click.group(
    cls=_Commands,
    commands=[
        check,
        train,
        beliefs,
        sim,
        world,
        robot,
        doctor,
        mark,
        keepout,
        report,
        teach,
        examples,
        train_navigator,
        sweep,
        reproduce,
        bench,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="emotion_decision")
def main() -> None:
    """Needs, emotions and learned behaviour for mobile robots.

    SCENARIO is a file, or the name of a shipped scenario such as home or passage.
    """
