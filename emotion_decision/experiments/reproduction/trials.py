"""A trial is a scenario, its settings and the phases of a life. It is lived once for each seed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from emotion_decision.experiments.life import Life
from emotion_decision.experiments.training import in_batches
from emotion_decision.experiments.workers import on_cores
from emotion_decision.memory.tables import NamedTables
from emotion_decision.mind.kernel import Floats
from emotion_decision.mind.options import Cell
from emotion_decision.rooms.life import Progress
from emotion_decision.rooms.minds import table_cells
from emotion_decision.rooms.tally import Tally, Trace
from emotion_decision.scenario import Scenario, load_scenario

SAMPLE_STEPS = 500
FAILING = 70.0
"""A life fails if its mean wellbeing is lower."""

Probe = tuple[str, Cell]
"""A motivation and a cell, whose value is followed."""


def probe(motivation: str, action: str, item: str) -> Probe:
    """Return one step of the usual sequence: go to an object, take it, use it."""
    state = {"go_to": "known", "take": "beside known", "use": "held beside known"}[action]
    return motivation, Cell(action, item, state)


class Phase(NamedTuple):
    steps: int
    retuned: Mapping[str, float] = {}  # arguments of `Life.retune`


LEARN_THEN_LIVE = (Phase(25_000), Phase(5000))


@dataclass(frozen=True)
class Trial:
    name: str
    source: str
    settings: Mapping[str, Any] = field(default_factory=dict, compare=False)
    phases: Sequence[Phase] = field(default=LEARN_THEN_LIVE, compare=False)
    probes: Sequence[Probe] = field(default=(), compare=False)


class Lived(NamedTuple):
    phases: list[Tally]
    values: Floats  # [sample, probe]
    worst: Floats  # [probe], at the end
    feared: list[str]


class Example(NamedTuple):
    """One life in full."""

    seed: int
    wellbeing: Floats
    drives: Mapping[str, Floats]
    tables: NamedTables


@dataclass(frozen=True)
class Lives:
    trial: Trial
    by_seed: Sequence[Lived]

    def each(self, measure: Callable[[Tally], float], phase: int = -1) -> Floats:
        return np.array([measure(life.phases[phase]) for life in self.by_seed])

    def wellbeing(self, phase: int = -1) -> Floats:
        return self.each(lambda tally: tally.wellbeing, phase)

    def safe_zone(self, phase: int = -1) -> Floats:
        return self.each(lambda tally: tally.safe_zone, phase)

    def values(self, probe: Probe) -> Floats:
        """Return one Q by seed and sample."""
        return np.array([life.values[:, self.trial.probes.index(probe)] for life in self.by_seed])

    def worst(self, probe: Probe) -> Floats:
        return np.array([life.worst[self.trial.probes.index(probe)] for life in self.by_seed])

    def example(self, phase: int = -1, quantile: float = 0.5) -> Example:
        """Live again, with a trace, the seed at that rank of wellbeing."""
        seed = int(np.argsort(self.wellbeing(phase))[int(quantile * (len(self.by_seed) - 1))])
        life = Life(_scenario(self.trial), seed)
        traces: list[Trace] = []
        for steps, retuned in self.trial.phases:
            life.retune(**retuned)
            traces += filter(None, [life.live(steps, trace=True).trace])
        drives = np.concatenate([trace.drives for trace in traces]).T
        return Example(
            seed,
            np.concatenate([trace.wellbeing for trace in traces]),
            dict(zip(life.scenario.drives, drives, strict=True)),
            life.memory().tables,
        )


def run(trials: Sequence[Trial], seeds: int, jobs: int, progress: Progress) -> dict[Trial, Lives]:
    Life(_scenario(trials[0])).live(0)
    tasks = [
        (trial, batch)
        for trial in trials
        for batch in in_batches(range(seeds), sum(phase.steps for phase in trial.phases), jobs)
    ]
    lived: dict[tuple[Trial, int], Lived] = {}
    for (trial, batch), lives in on_cores(_live_each, tasks, jobs):
        lived.update(((trial, seed), life) for seed, life in zip(batch, lives, strict=True))
        progress(len(batch))
    return {trial: Lives(trial, [lived[trial, seed] for seed in range(seeds)]) for trial in trials}


@cache
def _scenario(trial: Trial) -> Scenario:
    return load_scenario(trial.source, {"learning.learner": "thesis", **trial.settings})


def _live_each(task: tuple[Trial, Sequence[int]]) -> list[Lived]:
    return [_live(task[0], seed) for seed in task[1]]


def _live(trial: Trial, seed: int) -> Lived:
    scenario = _scenario(trial)
    life = Life(scenario, seed)
    rows = [list(scenario.drives).index(motivation) for motivation, _ in trial.probes]
    columns = [table_cells(scenario).index(cell) for _, cell in trial.probes]
    tallies, samples = [], []

    def sample(_: int) -> None:
        samples.append(life.mind.learner.values[rows, columns])

    for steps, retuned in trial.phases:
        life.retune(**retuned)
        tallies.append(life.live(steps, progress=sample, every=SAMPLE_STEPS if rows else None))
    feared = [name for name, fears in zip(scenario.robots, life.mind.feared, strict=True) if fears]
    return Lived(tallies, np.array(samples), life.mind.learner.worst[columns], feared)
