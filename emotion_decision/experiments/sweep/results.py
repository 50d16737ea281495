"""A sweep's table and plots."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from emotion_decision.documents.spreadsheet import as_text, write_sheet
from emotion_decision.experiments import plotting
from emotion_decision.experiments.sweep.journal import Journal
from emotion_decision.experiments.sweep.plan import Cell

MEASURES = {"wellbeing": "Mean wellbeing", "safe_zone": "Steps in the safe zone, %"}
MAX_SERIES = 10
PAGE_WIDTH = 7.0
"""In inches, across both columns of a paper."""

Row = dict[str, Any]


def rows_of(cells: Sequence[Cell], seeds: range, journal: Journal) -> list[Row]:
    """Return one row for each life."""
    return [
        {
            **cell.levels,
            "steps": cell.training.steps,
            "measure": cell.training.measure,
            "seed": seed,
            **journal.lives[cell.key, seed],
        }
        for cell in cells
        for seed in seeds
    ]


def medians(cells: Sequence[Cell], seeds: range, journal: Journal) -> list[Row]:
    def median(cell: Cell, measure: str) -> float:
        return float(np.median([journal.lives[cell.key, seed][measure] for seed in seeds]))

    return [{**cell.levels, **{name: median(cell, name) for name in MEASURES}} for cell in cells]


def write_table(rows: Sequence[Row], path: Path) -> None:
    write_sheet(path, list(dict.fromkeys(column for row in rows for column in row)), rows)


def write_plots(rows: Sequence[Row], cells: Sequence[Cell], folder: Path) -> list[Path]:
    """Plot the measures against each key that varies, with a series for the other keys' values."""
    keys = [key for key in cells[0].levels if len({as_text(c.levels[key]) for c in cells}) > 1]
    for stale in folder.glob("plot-[0-9]*.p[nd][gf]"):
        stale.unlink()
    paths = []
    for number, key in enumerate(keys or ["scenario"], 1):
        with plotting.figure(columns=len(MEASURES), height=3.0, width=PAGE_WIDTH) as (figure, axes):
            others = [other for other in keys if other != key]
            series = _series(rows, others)
            for ax, (measure, label) in zip(axes, MEASURES.items(), strict=True):
                _plot(ax, series, key, measure)
                ax.set(xlabel=_caption(key), ylabel=label)
            if len(series) > 1:
                entries, title = axes[0].get_legend_handles_labels(), _caption(*others)
                figure.legend(*entries, title=title, loc="outside lower center", ncols=3)
            for kind in ("png", "pdf"):
                paths.append(folder / f"plot-{number}.{kind}")
                figure.savefig(paths[-1], dpi=150)
    return paths


def _caption(*keys: str) -> str:
    words = ", ".join(key.removeprefix("learning.") for key in keys)
    return words[:1].upper() + words[1:] if "." not in words else words


def _labels(key: str, values: Iterable[object]) -> dict[str, str]:
    """A learner goes by its class without the file, unless two would then look alike."""
    whole = dict.fromkeys(map(as_text, values))
    short = {text: text.rpartition(":")[2] for text in whole}
    is_clear = key == "learning.learner" and len({*short.values()}) == len(whole)
    return short if is_clear else {text: text for text in whole}


def _series(rows: Sequence[Row], keys: Sequence[str]) -> dict[str, list[Row]]:
    series = defaultdict(list)
    shown = {key: _labels(key, (row[key] for row in rows)) for key in keys}
    for row in rows:
        series[", ".join(shown[key][as_text(row[key])] for key in keys)].append(row)
    return series if len(series) <= MAX_SERIES else {"all other settings": list(rows)}


def _plot(ax: Any, series: dict[str, list[Row]], key: str, measure: str) -> None:
    levels = {as_text(row[key]): row[key] for rows in series.values() for row in rows}
    numeric = all(type(value) in (int, float) for value in levels.values())
    order = sorted(levels, key=levels.__getitem__) if numeric else list(levels)
    for index, (label, rows) in enumerate(series.items()):
        by_level = defaultdict(list)
        for row in rows:
            by_level[as_text(row[key])].append(row[measure])
        samples = [by_level[level] for level in order]
        if numeric:
            plotting.band(ax, [levels[level] for level in order], samples, label, marker="o")
        else:
            shift = 0.6 * ((index + 0.5) / len(series) - 0.5)
            plotting.whiskers(ax, np.arange(len(order)) + shift, samples, label)
    if not numeric:
        labels = list(_labels(key, order).values())
        ax.set_xticks(range(len(order)), labels, rotation=20, ha="right")
    elif 0 < 50 * levels[order[0]] <= levels[order[-1]]:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:g}")
