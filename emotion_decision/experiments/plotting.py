"""The look of every plot, and the marks that show a median with its spread."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from cycler import cycler
from matplotlib.figure import Figure

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_STYLE = {
    "axes.prop_cycle": cycler(linestyle=["-", "--"]) * cycler(color=_COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9,
    "axes.grid": True,
    "grid.alpha": 0.25,
    "font.size": 9,
    "legend.fontsize": 8,
    "legend.frameon": False,
    "lines.linewidth": 1.2,
    "lines.markersize": 4,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "emotion_decision",
    "text.parse_math": False,  # names are users' text
}


@contextmanager
def figure(
    columns: int = 1, rows: int = 1, height: float = 2.6, width: float = 9.6, **sharing: Any
) -> Iterator[tuple[Figure, list[Any]]]:
    """Yield a figure and its axes, row by row. Draw and save it within the block."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        drawn = Figure(figsize=(width, height * rows), layout="constrained")
        yield drawn, list(drawn.subplots(rows, columns, squeeze=False, **sharing).flat)


def band(ax: Any, x: Any, samples: Iterable[Any], label: str, **style: Any) -> None:
    low, middle, high = _quartiles(samples)
    (line,) = ax.plot(x, middle, label=label, **style)
    ax.fill_between(x, low, high, color=line.get_color(), alpha=0.18, linewidth=0)


def whiskers(ax: Any, x: Any, samples: Iterable[Any], label: str) -> None:
    low, middle, high = _quartiles(samples)
    ax.errorbar(x, middle, [middle - low, high - middle], fmt="o", capsize=3, label=label)


def _quartiles(samples: Iterable[Any]) -> Any:
    return np.transpose([np.percentile(sample, [25, 50, 75]) for sample in samples])
