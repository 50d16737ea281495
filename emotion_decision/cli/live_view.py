"""A run's drives, emotions and behaviour, as they change."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from emotion_decision.cli.output import note
from emotion_decision.errors import RunError
from emotion_decision.launching.observer import Latest, observing
from emotion_decision.launching.plan import Plan
from emotion_decision.launching.supervisor import POLL_SECONDS, pause, supervise
from emotion_decision.nodes.messages import Decision, DriveReport, EmotionReport, Percept
from emotion_decision.scenario import Scenario

_BAR_WIDTH = 24

Show = Callable[[Latest | None], None]


def supervise_in_view(plan: Plan) -> float:
    view, lost = live_view if sys.stderr.isatty() else progress_log, False

    def say(text: str) -> None:
        print(text, file=sys.stderr)  # which the live view redirects, unlike click's stream

    def watch() -> None:
        nonlocal lost
        try:
            show(listen())
        except RunError as error:
            if not lost:
                say(f"{error}; going on without the view")
            lost = True
            pause()

    with observing(plan, POLL_SECONDS) as listen, view(plan) as show:
        return supervise(plan, say, watch)


@contextmanager
def live_view(plan: Plan) -> Iterator[Show]:
    """Keep a panel up to date on the terminal."""
    title = Text(f"{plan.scenario.name} ({plan.world})")
    live = Live(console=Console(stderr=True, soft_wrap=True), auto_refresh=False, transient=True)

    def show(latest: Latest | None) -> None:
        shown = _contents(latest, plan.scenario) if latest else Text("Starting...")
        panel = Panel(shown, title=title, subtitle="Ctrl-C saves and stops", width=78)
        live.update(panel, refresh=True)

    with live:
        yield show


@contextmanager
def progress_log(_: Plan) -> Iterator[Show]:
    """Print a line when the behaviour has changed, where the output is no terminal."""
    last = ""

    def show(latest: Latest | None) -> None:
        nonlocal last
        if latest:
            decision = Decision.unpack(latest["behaviour"])
            wellbeing = EmotionReport.unpack(latest["emotions"]).wellbeing
            if (line := f"{decision.chosen.label} ({decision.reason})") != last:
                last = line
                note(f"{_clock(decision.time)}  wellbeing {wellbeing:5.1f}  {line}")

    yield show


def _contents(latest: Latest, scenario: Scenario) -> RenderableType:
    drives, emotions = (
        DriveReport.unpack(latest["drives"]),
        EmotionReport.unpack(latest["emotions"]),
    )
    return Group(
        _whereabouts(Percept.unpack(latest["percepts"]), scenario),
        Text(),
        _feelings(drives, emotions, scenario),
        Text(),
        _choice(Decision.unpack(latest["behaviour"])),
    )


def _whereabouts(percept: Percept, scenario: Scenario) -> Text:
    parts = [_clock(percept.time), f"in {percept.room}"]
    if scenario.battery:
        parts.append(f"battery {percept.charge:.0%}")
    for word, names in (("with", percept.sight.robots), ("holding", percept.event.held)):
        if names:
            parts.append(f"{word} {', '.join(names)}")
    return Text("   ".join(parts))


def _feelings(drives: DriveReport, emotions: EmotionReport, scenario: Scenario) -> Table:
    table = Table.grid("", "", "", "", padding=(0, 2))
    table.columns[2].justify = "right"

    def row(name: str, value: float, share: float, colour: str, remark: str = "") -> None:
        bar = ProgressBar(1, share, _BAR_WIDTH, complete_style=colour, finished_style=colour)
        table.add_row(Text(name), bar, f"{value:.2f}", remark)

    for name, (level, motivation) in drives.drives.items():
        remark = "dominant" if name == drives.dominant else "active" if motivation else ""
        full_bar = 4 * max(1.0, scenario.drives[name].activation)
        row(name, level, level / full_bar, "yellow" if motivation else "blue", remark)
    table.add_row()
    safe = emotions.wellbeing >= scenario.safe_zone
    remark = "" if safe else "outside the safe zone"
    row(
        "wellbeing",
        emotions.wellbeing,
        (emotions.wellbeing - 80) / 20,
        "green" if safe else "red",
        remark,
    )
    for name, value in emotions.emotions.items():
        row(name, value, _share(name, value), "magenta")
    return table


def _share(emotion: str, value: float) -> float:
    return {"mood": (1 + value) / 2, "surprise": value}.get(emotion, value / 4)


def _choice(decision: Decision) -> Table:
    table = Table.grid("", "", "", padding=(0, 2))
    table.columns[1].justify = "right"
    chosen = decision.chosen
    table.add_row(Text(chosen.label), f"{chosen.value:+.2f}", Text(decision.reason), style="bold")
    for rival in decision.runners_up:
        table.add_row(Text(rival.label), f"{rival.value:+.2f}", "", style="dim")
    return table


def _clock(seconds: float) -> str:
    """A simulator counts from 0, and a robot tells the time of day."""
    if seconds > 1e9:
        return time.strftime("%H:%M:%S", time.localtime(seconds))
    return str(timedelta(seconds=int(seconds)))
