"""What the thesis published, beside what our seeds gave, and whether the two agree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from emotion_decision.experiments.reproduction.trials import FAILING, Lives
from emotion_decision.mind.kernel import Flags, Floats

AGREES, PARTLY, DIFFERS = "agrees", "partly", "differs"
CLOSE_ENOUGH = 0.01


@dataclass(frozen=True)
class Finding:
    label: str
    published: float | str | None = None
    spread: tuple[float, float, float] | None = None  # the 5th, 50th and 95th percentiles
    share: float | None = None  # the percentage of seeds of which the label is true
    verdict: str | None = None
    most: float | None = None  # of any seed

    def summary(self) -> dict[str, Any]:
        low, median, high = self.spread or (None, None, None)
        numbers = {
            "median": median,
            "low": low,
            "high": high,
            "most": self.most,
            "share": self.share,
        }
        return {
            "label": self.label,
            "published": self.published,
            **numbers,
            "verdict": self.verdict,
        }


def measured(label: str, ours: Floats, published: float | None = None) -> Finding:
    """A published figure is one run, so it is judged by how usual a run of ours it would be."""
    low, quarter, median, three_quarters, high = np.percentile(ours, [5, 25, 50, 75, 95]).tolist()
    verdict = None
    if published is not None:
        close = abs(published - median) <= CLOSE_ENOUGH * abs(published)
        usual, possible = quarter <= published <= three_quarters, low <= published <= high
        verdict = AGREES if close or usual else PARTLY if possible else DIFFERS
    return Finding(label, published, (low, median, high), None, verdict, float(ours.max()))


def indicators(
    label: str, lives: Lives, published: tuple[float, float] | None = None, phase: int = -1
) -> list[Finding]:
    """The thesis' two indicators (section 7.6)."""
    wellbeing, safe_zone = published or (None, None)
    return [
        measured(f"{label}: wellbeing", lives.wellbeing(phase), wellbeing),
        measured(f"{label}: safe zone, %", lives.safe_zone(phase), safe_zone),
    ]


def failure(label: str, lives: Lives) -> Finding:
    spread = measured(label, lives.wellbeing()).spread
    verdict = claim(label, lives.wellbeing() < FAILING).verdict
    return Finding(f"{label}: wellbeing", "fails", spread, verdict=verdict)


def share(label: str, true_of_seed: Flags) -> Finding:
    return Finding(label, share=100 * float(np.mean(true_of_seed)))


def claim(label: str, true_of_seed: Flags) -> Finding:
    """Judge a statement of the thesis by the share of seeds of which it is true."""
    percent = 100 * float(np.mean(true_of_seed))
    verdict = AGREES if percent >= 75 else PARTLY if percent >= 25 else DIFFERS
    return Finding(label, "true", share=percent, verdict=verdict)


class Plot(NamedTuple):
    svg: str
    caption: str


@dataclass(frozen=True)
class Section:
    number: str
    title: str
    method: str
    findings: Sequence[Finding]
    plots: Sequence[Plot]
    discussion: str = ""
    tried: Sequence[Finding] = ()

    @property
    def score(self) -> str:
        counts = Counter(finding.verdict for finding in self.findings)
        words = {AGREES: "agree", PARTLY: "partly", DIFFERS: "differ"}
        return ", ".join(f"{counts[key]} {word}" for key, word in words.items() if counts[key])
