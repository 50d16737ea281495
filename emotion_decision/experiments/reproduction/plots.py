"""The thesis' kinds of plots: wellbeing, drives and values over a life, and social tables."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from emotion_decision.experiments import plotting
from emotion_decision.experiments.reproduction.findings import Plot
from emotion_decision.experiments.reproduction.trials import SAMPLE_STEPS, Example, Lives, Probe
from emotion_decision.mind.kernel import Floats
from emotion_decision.scenario import Scenario

BINS = 250


def wellbeing(examples: Mapping[str, Example], caption: str) -> Plot:
    with plotting.figure(len(examples), height=2.3) as (figure, axes):
        for ax, (title, example) in zip(axes, examples.items(), strict=True):
            _envelope(ax, example.wellbeing, "wellbeing")
            ax.axhline(Scenario.safe_zone, color="grey", linestyle=":")
            ax.set(title=f"{title} (seed {example.seed})", xlabel="Thousand steps")
        axes[0].set_ylabel("Wellbeing")
        return _plot(figure, caption)


def drives(examples: Mapping[str, Example], caption: str) -> Plot:
    names = list(next(iter(examples.values())).drives)
    with plotting.figure(len(examples), len(names), height=0.95, sharex="col") as (figure, axes):
        for column, (title, example) in enumerate(examples.items()):
            own = axes[column :: len(examples)]
            for ax, name in zip(own, names, strict=True):
                _envelope(ax, example.drives[name], name)
                ax.set_ylabel("" if column else name)
            own[0].set_title(f"{title} (seed {example.seed})")
            own[-1].set_xlabel("Thousand steps")
        return _plot(figure, caption)


def values(panels: Mapping[str, Lives], probes: Sequence[Probe], caption: str) -> Plot:
    with plotting.figure(len(panels)) as (figure, axes):
        for ax, (title, lives) in zip(axes, panels.items(), strict=True):
            for probe in probes:
                samples = lives.values(probe).T
                steps = np.arange(1, len(samples) + 1) * SAMPLE_STEPS / 1000
                plotting.band(ax, steps, samples, f"{probe[1].action} {probe[1].object}")
            ax.set(title=title, xlabel="Thousand steps")
        axes[0].set_ylabel("Q")
        figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
        return _plot(figure, f"{caption} Median and quartiles over the seeds.")


def comparison(
    panels: Mapping[str, Mapping[str, Sequence[Floats]]],
    levels: Sequence[str],
    published: Mapping[str, Sequence[float | None]],
    caption: str,
) -> Plot:
    """Each panel has series, each with a sample for each level."""
    with plotting.figure(len(panels)) as (figure, axes):
        for ax, (title, series) in zip(axes, panels.items(), strict=True):
            x = np.arange(len(levels))
            for index, (label, samples) in enumerate(series.items()):
                plotting.whiskers(ax, x + 0.2 * (index + 1), samples, label)
            ax.plot(x, np.array(published[title], float), "k*", markersize=7, label="thesis")
            ax.set_xticks(x + 0.1 * len(series), levels)
            ax.set_title(title)
        figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
        return _plot(figure, f"{caption} Median and quartiles over the seeds.")


def replies(examples: Mapping[str, Example], motivation: str, caption: str) -> Plot:
    with plotting.figure(len(examples), height=3.2) as (figure, axes):
        for ax, (title, example) in zip(axes, examples.items(), strict=True):
            table = {
                (f"{cell.action} {cell.object}".strip(), " ".join(reply).strip()): value
                for (need, cell, reply), value in example.tables.by_reply.items()
                if need == motivation
            }
            names = sorted({name for pair in table for name in pair}) or ["wait"]
            matrix = np.array([[table.get((own, reply), 0) for reply in names] for own in names])
            most = np.abs(matrix).max() or 1
            figure.colorbar(ax.pcolormesh(matrix, cmap="RdBu", vmin=-most, vmax=most))
            ticks = np.arange(len(names)) + 0.5
            ax.set_xticks(ticks, names, rotation=60, ha="right")
            ax.set_yticks(ticks, names if ax is axes[0] else [])
            ax.set(title=f"{title} (seed {example.seed})", xlabel="The reply")
        return _plot(figure, caption)


def bars(panels: Mapping[str, Mapping[str, float]], caption: str) -> Plot:
    with plotting.figure(len(panels), sharex=True) as (figure, axes):
        for ax, (title, heights) in zip(axes, panels.items(), strict=True):
            ax.barh(list(heights), list(heights.values()))
            ax.set_title(title)
        return _plot(figure, caption)


def _envelope(ax: Any, series: Floats, name: str) -> None:
    """Draw the range within each short stretch, which keeps every peak in a small file."""
    bins = series.reshape(BINS, -1)
    steps = (np.arange(BINS) + 0.5) * bins.shape[1] / 1000
    ax.fill_between(steps, bins.min(axis=1), bins.max(axis=1), label=name, color="C0", lw=0.5)


def _plot(figure: Any, caption: str) -> Plot:
    svg = io.StringIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format")))
    return Plot(svg.getvalue(), caption)
