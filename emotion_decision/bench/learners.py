"""The planner beside its rivals, on seeds and scenarios that it was not tuned on."""

import json
import time
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from emotion_decision.bench.commands import THESIS
from emotion_decision.bench.figure import Figure
from emotion_decision.experiments import plotting
from emotion_decision.experiments.generating import random_scenario
from emotion_decision.experiments.life import Life
from emotion_decision.experiments.training import Training, train_many
from emotion_decision.experiments.workers import cores, on_cores
from emotion_decision.mind.kernel import Floats
from emotion_decision.scenario import load_scenario

FIRST_SEED = 10_000
TARGETS = {
    "passage": 0.2,
    "passage-good": 0.25,
    "passage-neutral": 1,
    "passage-mixed": 0.5,
    "passage-bad": 17,
}
TUNED = {**THESIS, "learning.rate": 0.3, "learning.exploration": 1, "learning.tell_apart": True}
RIVALS: dict[str, Mapping[str, Any]] = {
    "thesis": THESIS,
    "tuned thesis": TUNED,
    "Dyna-Q+": {"learning.learner": "emotion_decision.bench.rivals:DynaQPlus"},
    "behaviour tree": {"learning.learner": "emotion_decision.bench.rivals:BehaviourTree"},
}
CURVE_ENDS = (100, 250, 500, 1000, 2000, 3500, 5500)


def deficits(
    source: str | Path,
    settings: Mapping[str, Any],
    steps: int = 500,
    measure: int = 5000,
    seeds: int = 100,
) -> Floats:
    training = Training(load_scenario(source, settings), steps, measure)
    lives, _ = train_many(training, range(FIRST_SEED, FIRST_SEED + seeds), cores())
    return np.array([100 - life.measured.wellbeing for life in lives])


def targets(folder: Path) -> Iterator[Figure]:
    for name, most in TARGETS.items():
        found = deficits(name, {}, seeds=1000)
        yield Figure(f"{name}: planner's deficit", _median(found[:100]), at_most=most)
        if name != "passage-bad":
            yield Figure(f"{name}: worst wellbeing of 1,000", 100 - found.max(), at_least=90)
    for name in list(TARGETS)[1:]:
        choosy = {"others.*.accepts": "when_needy"}
        ratio = _median(deficits(name, choosy)) / _best_of_the_thesis(name, choosy)
        yield Figure(f"{name}, when_needy: over the thesis'", ratio, at_most=0.5)

    ratios = []
    for seed in range(FIRST_SEED, FIRST_SEED + 100):
        path = folder / f"random-{seed}.yaml"
        path.write_text(json.dumps(random_scenario(seed)))
        ours, best = _median(deficits(path, {}, seeds=5)), _best_of_the_thesis(path, {}, seeds=5)
        ratios.append(max(ours, 0.01) / max(best, 0.01))
    yield Figure("100 random scenarios: median over the thesis'", _median(ratios), at_most=0.5)
    yield Figure("the same: how many are over a half", sum(ratio > 0.5 for ratio in ratios))

    yield Figure(
        "passage-moved: after the move",
        _median(deficits("passage-moved", {}, 2000, 500)),
        at_most=0.5,
    )
    spans = np.array(
        [span for _, span in on_cores(_first_and_last, range(FIRST_SEED, FIRST_SEED + 20), cores())]
    )
    drift = _median(spans[:, 1]) / _median(spans[:, 0])
    yield Figure("passage-mixed: a million steps' last fifth over first", drift, at_most=1.1)
    for name, settings in (
        ("noise 0.2", {"drives.*.noise": 0.2}),
        ("failure 0.3", {"failure": 0.3}),
    ):
        yield Figure(
            f"passage-mixed, {name}: deficit", _median(deficits("passage-mixed", settings))
        )

    training = Training(load_scenario("passage-mixed"), 500, 5000)
    rate = _median([train_many(training, range(30), jobs=1)[1] for _ in range(5)])
    yield Figure("planner, three others: steps a second", rate, at_least=500_000)
    life, seconds = Life("passage-mixed", compiled=False), []
    for _ in range(2000):
        start = time.perf_counter()
        life.live(1)
        seconds.append(time.perf_counter() - start)
    yield Figure(
        "uncompiled step with its world: p99, ms", 1000 * np.percentile(seconds, 99), at_most=2
    )


def rivalry(curves: Path) -> Iterator[Figure]:
    """Each learner lives 5,500 steps. Draws the learning curves to that file."""
    with plotting.figure(len(TARGETS), height=3.2, sharey=True) as (figure, axes):
        for ax, name in zip(axes, TARGETS, strict=True):
            for title, settings in {"planner": {}, **RIVALS}.items():
                scenario = load_scenario(name, settings)
                Life(scenario).live(0)
                lives = on_cores(
                    partial(_curve, scenario), range(FIRST_SEED, FIRST_SEED + 20), cores()
                )
                lived = np.array([curve for _, curve in lives])
                plotting.band(ax, CURVE_ENDS, np.maximum(lived.T, 0.01), title)
                after_500 = np.average(lived[:, 3:], axis=1, weights=np.diff(CURVE_ENDS[2:]))
                yield Figure(f"{name}, steps 500 to 5,500: {title}", _median(after_500))
            ax.set(title=name, xscale="log", yscale="log", xlabel="Steps")
            for axis in (ax.xaxis, ax.yaxis):
                axis.set_major_formatter("{x:g}")
                axis.set_minor_formatter("")
        axes[0].set_ylabel("Wellbeing deficit")
        figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
        figure.savefig(curves, dpi=110)
    for name in TARGETS:
        yield Figure(f"{name}: best thesis variant after 25,000", _best_of_the_thesis(name, {}))


def _first_and_last(seed: int) -> tuple[float, float]:
    life = Life("passage-mixed", seed)
    _, first, _, last = (life.live(steps) for steps in (500, 200_000, 600_000, 200_000))
    return 100 - first.wellbeing, 100 - last.wellbeing


def _curve(scenario: Any, seed: int) -> list[float]:
    life = Life(scenario, seed)
    return [100 - life.live(end - life.clock).wellbeing for end in CURVE_ENDS]


def _best_of_the_thesis(source: str | Path, settings: Mapping[str, Any], seeds: int = 100) -> float:
    variants = (THESIS, {**THESIS, "learning.social": "average"}, TUNED)
    return min(
        _median(deficits(source, {**settings, **own}, 25_000, seeds=seeds)) for own in variants
    )


def _median(values: Any) -> float:
    return float(np.median(values))
