"""A simulation's drives, emotions and behaviour, as they change."""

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
from emotion_decision.nodes.messages import Decision, DriveReport, EmotionReport, Percept
from emotion_decision.scenario import Scenario
from emotion_decision.simulation.nodes.observer import Observer
from emotion_decision.simulation.plan import Plan

_TOPICS = ("percepts", "drives", "behaviour")
_BAR_WIDTH = 24


@contextmanager
def live_view(observer: Observer, plan: Plan) -> Iterator[Callable[[], object]]:
    """Yield a function that redraws a panel on the terminal."""
    for topic in _TOPICS:
        observer.keep_latest(topic)
    title = Text(f"{plan.scenario.name} in {plan.simulator}")
    with Live(console=Console(stderr=True), auto_refresh=False, transient=True) as live:
        yield lambda: live.update(
            Panel(_contents(observer), title=title, subtitle="Ctrl-C saves and stops", width=78),
            refresh=True,
        )


@contextmanager
def log_progress(observer: Observer, _: Plan) -> Iterator[Callable[[], object]]:
    """Yield a function that prints a line when the behaviour changes, for a log."""
    observer.keep_latest("behaviour")
    last = ""

    def refresh() -> None:
        nonlocal last
        if "behaviour" in observer.latest and observer.emotions:
            decision = Decision.unpack(observer.latest["behaviour"])
            if (line := f"{decision.chosen.label} ({decision.reason})") != last:
                last = line
                note(
                    f"{_clock(decision.time)}  wellbeing {observer.emotions.wellbeing:5.1f}  {line}"
                )

    yield refresh


def _contents(observer: Observer) -> RenderableType:
    latest, scenario = observer.latest, observer.scenario
    if observer.emotions is None or not all(topic in latest for topic in _TOPICS):
        return Text("Starting...")
    return Group(
        _whereabouts(Percept.unpack(latest["percepts"]), scenario),
        Text(),
        _feelings(DriveReport.unpack(latest["drives"]), observer.emotions, scenario),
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
        row(name, value, value / 4, "magenta")
    return table


def _choice(decision: Decision) -> Table:
    table = Table.grid("", "", "", padding=(0, 2))
    table.columns[1].justify = "right"
    chosen = decision.chosen
    table.add_row(Text(chosen.label), f"{chosen.value:+.2f}", Text(decision.reason), style="bold")
    for rival in decision.runners_up:
        table.add_row(Text(rival.label), f"{rival.value:+.2f}", "", style="dim")
    return table


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=int(seconds)))
